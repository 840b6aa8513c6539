//! The counts of every suffix of the moves, in the memory of one.
//!
//! A cell holds the mixes that complete a state (used, rest). A move a joins by the pass cell(u, r) += cell(u + 1, r − a),
//! and the same pass run backwards with a subtraction takes it out again. So the moves join smallest first, and leave
//! largest first, as ranks need them. A stock s is the pass of s + 1 uses, the other way round. The cells wrap round at
//! the width of the whole count, which no difference that is asked for exceeds.
//!
//! The pass of a move a leaves out the rests above n − u·a, since the u moves before it are no smaller. With at most L
//! moves it also leaves out those above (L − u)·a, which have no mix.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::cells::Cells;
use super::mixes::SuffixCounts;
use crate::arith::big;
use crate::error::{Remedy, Result};
use crate::problem::{Feature, Features, Problem, ScaledMove, bound};
use crate::runtime::{Budget, Cost, Meter, units};
use crate::search::walk::suffixes::State;

/// Of fewer moves, all are expected to join.
const MANY_MOVES: usize = 16;

pub(super) struct Grid<'a> {
    problem: &'a Problem,
    cells: Cells,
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

/// About the largest move that must join, for ranks that pass over 2^−`rarity` of the list.
///
/// In a mix that is drawn at random, a move a is used with a chance of about e^(−t·a), for the t of the [`bound`]. So the
/// mixes that use any move beyond some value are few.
fn largest_to_join(problem: &Problem, total: &UBig, rarity: f64) -> f64 {
    if problem.moves.len() < MANY_MOVES {
        return f64::INFINITY;
    }
    let rising = Vec::from_iter(problem.moves.iter().rev().cloned());
    let longest = problem.length.most().map_or(f64::INFINITY, big::approx).max(1.0);
    let scale = big::approx(total) / bound::tilt(&rising, total).min(longest);
    // The uses of the moves beyond a add up to about this many times the chance of a itself.
    let spacing = big::approx(&problem.moves[0].value) / problem.moves.len() as f64;
    let weight = (scale / spacing).min(longest).max(1.0);
    scale * (weight.ln() + rarity * std::f64::consts::LN_2 + 1.0)
}

/// The binary logarithm of how many times `rank` goes into `count`.
pub(super) fn rarity(rank: &UBig, count: &UBig) -> f64 {
    (big::log2(count) - big::log2(rank).max(0.0)).max(0.0)
}

impl<'a> Grid<'a> {
    pub(super) const HANDLES: Features = Features::of(&[Feature::Length, Feature::Stock]);

    /// About what it takes, for a count that is `bits` long, and ranks that pass over 2^−`rarity` of the list.
    pub(super) fn cost(problem: &Problem, total: &UBig, bits: f64, rarity: f64) -> Cost {
        let (deepest, is_open_ended) = deepest(problem, total);
        let (layers, totals) = (big::approx(&deepest) + 1.0, big::approx(total) + 1.0);
        if !(totals * layers * bits.max(1.0)).is_finite() {
            return Cost { seconds: f64::INFINITY, bytes: f64::INFINITY };
        }
        let largest = largest_to_join(problem, total, rarity);
        let changed = |item: &ScaledMove| {
            let value = big::approx(&item.value);
            let top = if is_open_ended { totals } else { totals.min((layers - 1.0) * value + 1.0) };
            let touched = layers.min((top / value).floor());
            let passes = if item.stock.is_any() { 2.0 } else { 4.0 };
            if value > largest { 0.0 } else { passes * touched * (top - value * (touched + 1.0) / 2.0) }
        };
        Cells::cost(totals * layers, bits, problem.moves.iter().map(changed).sum())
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
        let cost = Self::cost(problem, total, big::log2(count), rarity(&(count - wanted), count));
        budget.admit("the table of counts", cost, &[Remedy::SmallerTarget, Remedy::FewerMoves])?;
        budget.detail(|| format!("ranking on a table of {}", units::bytes(cost.bytes)));
        let index = |number: &UBig| usize::try_from(number).expect("it fits in memory");
        let (deepest, is_open_ended) = deepest(problem, total);
        let (reach, layers, level) = (index(total), index(&deepest) + 1, problem.moves.len());
        let (totals, meter) = (reach + 1, Meter::new(budget));
        let cells = Cells::new(layers * totals, count.bit_len());
        let mut grid = Self { problem, cells, totals, layers, is_open_ended, level, is_lifted: false, reach, meter };
        for layer in index(problem.length.least())..layers {
            grid.cells.set_to_one(layer * totals);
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
        self.layer(used).map_or(UBig::ZERO, |layer| self.cells.get(layer * self.totals + rest))
    }

    fn layer(&self, used: usize) -> Option<usize> {
        (used < self.layers || self.is_open_ended).then(|| used.min(self.layers - 1))
    }

    fn pass_of_stock<const ADD: bool>(&mut self) -> Result<()> {
        let stock = self.problem.moves[self.level].stock.most();
        stock.map_or(Ok(()), |stock| self.pass::<ADD>(&(stock + UBig::ONE)))
    }

    /// Divides by 1 − x^(`uses`·a), where a is the first move, or, if not `ADD`, multiplies by it.
    fn pass<const ADD: bool>(&mut self, uses: &UBig) -> Result<()> {
        let shift = usize::try_from(uses * &self.problem.moves[self.level].value).unwrap_or(usize::MAX);
        if shift > self.reach {
            return Ok(());
        }
        let [uses, value] = [uses, &self.problem.moves[self.level].value]
            .map(|number| usize::try_from(number).expect("it is at most the shift"));
        let total = self.totals - 1;
        let top = if self.is_open_ended { total } else { total.min(value.saturating_mul(self.layers - 1)) };
        let layers = top.checked_sub(shift).map_or(0, |spare| self.layers.min(spare / value + 1));
        for step in 0..layers {
            // An addition reads cells that it has already changed, and a subtraction reads those that it has not.
            let layer = if ADD { layers - 1 - step } else { step };
            let Some(source) = self.layer(layer + uses) else { continue };
            let cells = self.reach.min(top - layer * value) + 1 - shift;
            self.cells.pass::<ADD>(layer * self.totals + shift, source * self.totals, cells, &mut self.meter)?;
        }
        Ok(())
    }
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
        if more >= *fewer { more - fewer } else { self.cells.unwrapped(IBig::from(more) - fewer) }
    }
}
