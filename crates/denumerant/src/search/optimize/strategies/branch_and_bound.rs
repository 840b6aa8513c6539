//! Branch and bound: the most uses of the largest move first, pruned by the bounds of the [`Suffixes`].
//!
//! The first mix tried is the greedy one, so a till or a set of packs takes a few dozen steps, at any target. The worst
//! case is exponential.
//!
//! Where some values are not positive, it takes one length after another, the shortest first. At a fixed length, adding
//! the same amount to every value changes only the target, and makes all the values positive.

use dashu_int::ops::{BitTest, DivEuclid};
use dashu_int::{IBig, UBig};

use crate::error::unless_over_limit;
use crate::model::Bounds;
use crate::runtime::costs;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::optimize::incumbent::{Incumbent, Mix, Objective, Span};
use crate::search::optimize::items::Items;
use crate::search::tuning::branch_and_bound::{SET_UP_SECONDS, STEPS_A_NODE};
use crate::search::walk::number::{Number, word_ceiling};
use crate::search::walk::suffixes::Suffixes;

/// The suffixes are kept from target to target, for as long as they serve.
#[derive(Default)]
pub(super) struct BranchAndBound {
    in_words: Option<Suffixes<u64>>,
    in_big: Option<Suffixes<UBig>>,
}

impl BranchAndBound {
    pub(super) fn run(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        if incumbent.objective == Objective::Cheapest {
            self.find_any(items, incumbent, turn)
        } else if let Some(lift) = items.lift() {
            self.run_by_length(items, &lift, incumbent, turn)
        } else {
            self.run_on_positive(items, incumbent, turn)
        }
    }

    /// It knows nothing of prices, but it can give the other strategies a first mix, or prove that there is none.
    fn find_any(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        if incumbent.best.is_some() {
            return Err(Stop::Yielded);
        }
        let mut any = Incumbent { objective: Objective::Lowest, ..incumbent.clone() };
        let attempt = self.run(items, &mut any, turn);
        match (any.best, attempt) {
            (Some(mix), Ok(()) | Err(Stop::Yielded)) => {
                incumbent.record(Mix::new(items, mix.uses.into_iter().map(|(item, uses)| (item, uses.into()))));
                Err(Stop::Yielded)
            }
            (_, attempt) => attempt,
        }
    }

    fn run_by_length(&mut self, items: &Items, lift: &IBig, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        turn.spend(items.values.len() as f64 * SET_UP_SECONDS)?;
        let lifted = items.lifted(lift);
        let needed = -(-&incumbent.totals.low).div_euclid(items.largest_gain().max(IBig::ONE));
        incumbent.lengths.low = needed.max(incumbent.lengths.low.clone());
        while !incumbent.is_proven() {
            turn.spend(SET_UP_SECONDS + 4.0 * costs::multiply_add(incumbent.lengths.low.bit_len(), lift.bit_len()))?;
            let (length, added) = (incumbent.lengths.low.clone(), &incumbent.lengths.low * lift);
            let totals = Span {
                low: (&incumbent.totals.low + &added).max(length.clone()),
                high: &incumbent.totals.high + &added,
            };
            let lengths = Span { low: length.clone(), high: length };
            let mut part = Incumbent { totals, lengths, best: None, prices: incumbent.prices.clone(), ..*incumbent };
            let attempt = self.run_on_positive(&lifted, &mut part, turn);
            if let Some(mix) = part.best {
                incumbent.record(Mix { total: &mix.total - added, ..mix });
            }
            attempt?;
            incumbent.lengths.low += 1u8;
        }
        Ok(())
    }

    fn run_on_positive(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        if incumbent.is_proven() {
            Ok(())
        } else if unsigned(&incumbent.totals.high) * 2u8 <= word_ceiling(items.values.len()) {
            run_in(&mut self.in_words, items, incumbent, turn)
        } else {
            run_in(&mut self.in_big, items, incumbent, turn)
        }
    }
}

fn unsigned(number: &IBig) -> &UBig {
    number.as_ubig().expect("values, stocks and open spans are not negative")
}

fn run_in<N: Number>(
    kept: &mut Option<Suffixes<N>>,
    items: &Items,
    incumbent: &mut Incumbent,
    turn: &mut Turn,
) -> Attempt {
    let highest = unsigned(&incumbent.totals.high);
    if kept.as_ref().is_none_or(|suffixes| suffixes.ceiling < N::of(highest)) {
        // Doubling the ceiling means that rising targets need only a few set-ups.
        let ceiling = highest * 2u8;
        let fitting = items.first_within(ceiling.as_ibig())..items.values.len();
        turn.spend(fitting.len() as f64 * SET_UP_SECONDS)?;
        let moves =
            fitting.map(|item| (item, unsigned(&items.values[item]), items.stocks[item].as_ref().map(unsigned)));
        *kept = None;
        *kept = unless_over_limit(Suffixes::new(moves, &Bounds::ANY, &ceiling, turn.budget()))?;
    }
    let suffixes = kept.as_ref().ok_or(Stop::Yielded)?;
    let mut node = Node { suffixes, chosen: Vec::new(), total: N::ZERO, length: N::ZERO };
    while !incumbent.is_proven() {
        let ends = |span: &Span| [&span.low, &span.high].map(|end| N::of(unsigned(end)));
        let open = Region {
            objective: incumbent.objective,
            totals: ends(&incumbent.totals),
            lengths: ends(&incumbent.lengths),
        };
        while !open.holds(&node) {
            turn.spend(STEPS_A_NODE * suffixes.step_seconds)?;
            if !node.advance(&open) {
                return Ok(());
            }
        }
        turn.spend(node.chosen.len() as f64 * suffixes.step_seconds)?;
        incumbent.record(node.mix());
    }
    Ok(())
}

/// The incumbent's open region, in the numbers of the search: the least and the most of each.
struct Region<N> {
    objective: Objective,
    totals: [N; 2],
    lengths: [N; 2],
}

impl<N: Number> Region<N> {
    fn holds(&self, node: &Node<'_, N>) -> bool {
        let is_within = |[low, high]: &[N; 2], number: &N| low <= number && number <= high;
        is_within(&self.totals, &node.total) && is_within(&self.lengths, &node.length)
    }
}

/// A partial mix.
struct Node<'a, N> {
    suffixes: &'a Suffixes<N>,
    /// The levels that are decided so far, and their uses. Those that were skipped have none.
    chosen: Vec<(usize, N)>,
    total: N,
    length: N,
}

impl<N: Number> Node<'_, N> {
    fn mix(&self) -> Mix {
        let used = self.chosen.iter().filter(|(_, uses)| !uses.is_zero());
        let uses = used.map(|(level, uses)| (self.suffixes[*level].place, uses.big())).collect();
        Mix { uses, total: self.total.big().into(), length: self.length.big().into(), price: IBig::ZERO }
    }

    /// Goes from a node outside the region to the next one, if there is one.
    fn advance(&mut self, open: &Region<N>) -> bool {
        if self.total <= open.totals[1] && self.length <= open.lengths[1] {
            let next = self.chosen.last().map_or(0, |(level, _)| level + 1);
            let needed = self.moves_needed(next, open);
            if needed.is_none() {
                // Fewer uses of the move that was chosen last would fall shorter still.
                if let Some((level, uses)) = self.chosen.pop() {
                    self.take_back(level, &uses);
                }
            } else if let Some((level, uses)) = needed.and_then(|needed| self.first_choice(next, needed, open)) {
                self.total = self.total.plus(&uses.times(&self.suffixes[level].value));
                self.length = self.length.plus(&uses);
                self.chosen.push((level, uses));
                return true;
            }
        }
        while self.chosen.pop_if(|(_, uses)| uses.is_zero()).is_some() {}
        let Some((level, uses)) = self.chosen.pop() else { return false };
        self.chosen.push((level, uses.minus(&N::ONE)));
        self.take_back(level, &N::ONE);
        true
    }

    fn take_back(&mut self, level: usize, uses: &N) {
        self.total = self.total.minus(&uses.times(&self.suffixes[level].value));
        self.length = self.length.minus(uses);
    }

    /// The fewest moves of a suffix that reach the least total and the least length; `None` if the stock or the
    /// greatest length does not allow that many.
    fn moves_needed(&self, level: usize, open: &Region<N>) -> Option<N> {
        let for_total = self.suffixes.fewest(level, &open.totals[0].excess_over(&self.total))?;
        let needed = for_total.max(open.lengths[0].excess_over(&self.length));
        (needed <= self.suffixes[level].length && needed <= open.lengths[1].minus(&self.length)).then_some(needed)
    }

    /// The first level from `next` on whose move fits, and the uses of it to try first. `needed` is the fewest moves
    /// that the levels from `next` on must add.
    fn first_choice(&self, next: usize, needed: N, open: &Region<N>) -> Option<(usize, N)> {
        let Self { suffixes, total, length, .. } = self;
        let (spare, room) = (open.totals[1].minus(total), open.lengths[1].minus(length));
        let level = suffixes.first_within(next, &spare);
        let needed = if level == next { Some(needed) } else { self.moves_needed(level, open) };
        let needed = needed.filter(|needed| suffixes.least_total(needed) <= spare)?;
        let (width, exact_length) = (open.totals[1].minus(&open.totals[0]), (needed == room).then_some(&room));
        if !suffixes.divisors_allow(level, &spare, &width, exact_length) {
            return None;
        }
        let most = suffixes.most_uses(level, &spare, &needed, Some(room));
        if open.objective == Objective::Highest {
            return Some((level, most));
        }
        // A use beyond what the total and the length call for could be left out, or changed for a smaller move.
        let for_total = open.totals[0].excess_over(total).over_up(&suffixes[level].value);
        let for_length = open.lengths[0].excess_over(length).excess_over(&suffixes[level + 1].length);
        Some((level, most.min(for_total.max(for_length))))
    }
}
