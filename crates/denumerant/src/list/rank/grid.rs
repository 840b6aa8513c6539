//! The counts of every suffix of the moves, in the memory of one.
//!
//! A cell holds the mixes that complete a state (used, rest). A move a joins by the pass cell(u, r) += cell(u + 1, r − a),
//! and the same pass run backwards with a subtraction takes it out again. So the moves join smallest first, and leave
//! largest first, as ranks need them. A stock s is the pass of s + 1 uses, the other way round. The cells wrap round at
//! the width of the whole count, which no difference that is asked for exceeds.

use dashu_int::{UBig, Word};

use super::mixes::SuffixCounts;
use crate::arith::big;
use crate::error::{Remedy, Result};
use crate::model::Bounds;
use crate::problem::Problem;
use crate::runtime::{Budget, Cost, Meter, costs, units};
use crate::search::suffixes::State;

/// One word of a pass, with its carry.
const SECONDS_A_WORD: f64 = 1.5 * costs::BIG_WORD;

pub(super) struct Grid<'a> {
    problem: &'a Problem,
    words: Vec<Word>,
    /// The words of a cell.
    width: usize,
    /// The cells of a layer.
    totals: usize,
    /// There is a layer for each number of moves used. If no length is too long, the last stands for all greater ones.
    layers: usize,
    is_open_ended: bool,
    /// The first move that is in the grid, and whether its stock is lifted.
    level: usize,
    is_lifted: bool,
    /// The greatest rest that is still needed. The passes leave out the cells beyond it.
    reach: usize,
    meter: Meter<'a>,
}

/// The greatest length that needs a layer of its own, and whether longer mixes are allowed.
fn deepest(problem: &Problem, total: &UBig) -> (UBig, bool) {
    let longest = problem.moves.last().map_or(UBig::ZERO, |smallest| total / &smallest.value);
    match problem.length.most().filter(|most| **most < longest) {
        Some(most) => (most.clone(), false),
        None => (problem.length.least().clone(), true),
    }
}

impl<'a> Grid<'a> {
    /// The most that it takes, for a count of so many bits.
    pub(super) fn cost(problem: &Problem, total: &UBig, bits: f64) -> Cost {
        let layers = big::approx(&deepest(problem, total).0) + 1.0;
        let (totals, width) = (big::approx(total) + 1.0, (bits / f64::from(Word::BITS)).floor() + 1.0);
        let bytes = totals * layers * width * size_of::<Word>() as f64;
        if !bytes.is_finite() {
            return Cost { seconds: f64::INFINITY, bytes };
        }
        let passes = |stock: &Bounds| if stock.is_any() { 2.0 } else { 4.0 };
        let cells: f64 =
            problem.moves.iter().map(|item| passes(&item.stock) * (totals - big::approx(&item.value))).sum();
        Cost { seconds: cells * layers * width * SECONDS_A_WORD + bytes * costs::FRESH_BYTE / 2.0, bytes }
    }

    /// Lets the moves join until they have `wanted` of the `count` ways of `total`. Also gives the level of the last to
    /// join, and how many ways they have.
    pub(super) fn new(
        problem: &'a Problem,
        total: &UBig,
        count: &UBig,
        wanted: &UBig,
        budget: &'a Budget<'a>,
    ) -> Result<(Self, usize, UBig)> {
        let cost = Self::cost(problem, total, big::log2(count));
        budget.admit("the table of counts", cost, &[Remedy::SmallerTarget, Remedy::FewerMoves])?;
        budget.detail(|| format!("ranking on a table of {}", units::bytes(cost.bytes)));
        let index = |number: &UBig| usize::try_from(number).expect("it fits in memory");
        let (deepest, is_open_ended) = deepest(problem, total);
        let (width, reach, layers) = (count.as_words().len(), index(total), index(&deepest) + 1);
        let (words, level, totals) = (vec![0; layers * (reach + 1) * width], problem.moves.len(), reach + 1);
        let mut grid = Self {
            problem,
            words,
            width,
            totals,
            layers,
            is_open_ended,
            level,
            is_lifted: false,
            reach,
            meter: Meter::with_step(budget, SECONDS_A_WORD),
        };
        for layer in index(problem.length.least())..layers {
            grid.words[layer * totals * width] = 1;
        }
        loop {
            let (held, level) = (grid.cell(0, reach), grid.level);
            if held >= *wanted {
                return Ok((grid, level, held));
            }
            grid.level -= 1;
            grid.pass::<true>(&UBig::ONE)?;
            grid.pass_of_stock::<false>()?;
        }
    }

    fn cell(&self, used: usize, rest: usize) -> UBig {
        match self.layer(used) {
            Some(layer) => UBig::from_words(&self.words[(layer * self.totals + rest) * self.width..][..self.width]),
            None => UBig::ZERO,
        }
    }

    fn layer(&self, used: usize) -> Option<usize> {
        (used < self.layers || self.is_open_ended).then(|| used.min(self.layers - 1))
    }

    fn pass_of_stock<const ADD: bool>(&mut self) -> Result<()> {
        let stock = self.problem.moves[self.level].stock.most();
        stock.map_or(Ok(()), |stock| self.pass::<ADD>(&(stock + UBig::ONE)))
    }

    /// Divides by 1 − (so many uses of the first move) or, if not `ADD`, multiplies by it.
    fn pass<const ADD: bool>(&mut self, uses: &UBig) -> Result<()> {
        let shift = usize::try_from(uses * &self.problem.moves[self.level].value).unwrap_or(usize::MAX);
        if shift > self.reach {
            return Ok(());
        }
        let (uses, width) = (usize::try_from(uses).expect("it is at most the shift"), self.width);
        let cells = self.reach + 1 - shift;
        for step in 0..self.layers {
            // An addition reads cells that it has already changed, and a subtraction reads those that it has not.
            let layer = if ADD { self.layers - 1 - step } else { step };
            let Some(source) = self.layer(layer + uses) else { continue };
            let (to, from) = ((layer * self.totals + shift) * width, source * self.totals * width);
            let block = Meter::steps_at_a_stretch(width as f64 * SECONDS_A_WORD);
            for done in (0..cells).step_by(block) {
                let len = block.min(cells - done);
                let start = width * if ADD { done } else { cells - done - len };
                combine::<ADD>(&mut self.words, to + start, from + start, len, width);
                self.meter.add(len * width)?;
            }
        }
        Ok(())
    }
}

/// Adds so many cells from the word `from` on to those from `to` on, first to last; or subtracts them, last to first.
fn combine<const ADD: bool>(words: &mut [Word], to: usize, from: usize, cells: usize, width: usize) {
    let words = std::cell::Cell::from_mut(words).as_slice_of_cells();
    let (targets, sources) = (&words[to..][..cells * width], &words[from..][..cells * width]);
    let one = |(target, source): (&[std::cell::Cell<Word>], &[std::cell::Cell<Word>])| {
        let mut carry = false;
        for (target, source) in target.iter().zip(source) {
            let step = if ADD { Word::overflowing_add } else { Word::overflowing_sub };
            let (partial, first) = step(target.get(), source.get());
            let (word, second) = step(partial, carry.into());
            target.set(word);
            carry = first | second;
        }
    };
    let pairs = targets.chunks_exact(width).zip(sources.chunks_exact(width));
    if ADD { pairs.for_each(one) } else { pairs.rev().for_each(one) }
}

impl SuffixCounts for Grid<'_> {
    fn enter(&mut self, level: usize, rest: &UBig, _: usize, _: &Budget) -> Result<()> {
        self.reach = rest.try_into().expect("it is within the grid");
        loop {
            if !std::mem::replace(&mut self.is_lifted, true) {
                self.pass_of_stock::<true>()?;
            }
            if self.level == level {
                return Ok(());
            }
            self.pass::<false>(&UBig::ONE)?;
            (self.level, self.is_lifted) = (self.level + 1, false);
        }
    }

    fn count(&mut self, state: &State<UBig>, _: &Budget) -> Result<UBig> {
        let index = |number: &UBig| usize::try_from(number).expect("it is within the grid");
        Ok(self.cell(index(&state.used), index(&state.rest)))
    }

    fn difference(&self, more: UBig, fewer: &UBig) -> UBig {
        if more >= *fewer { more - fewer } else { more + (UBig::ONE << (self.width * Word::BITS as usize)) - fewer }
    }
}
