//! Turns among the methods, until one of them finishes.
//!
//! Each round is longer than the last by a fixed factor, so the whole takes a small multiple of what the best method
//! would take alone. A table is made once the other methods have spent as much as it costs, over all targets so far.

use dashu_int::IBig;

use super::hunt::{Attempt, Goal, Hunt, Mix, Span, Stop, Turn};
use super::lattice::Lattice;
use super::search;
use super::shelf::Shelf;
use super::tables::Tables;
use crate::error::{Remedy, Result};
use crate::runtime::{Budget, Cost, units};

/// In estimated seconds; enough for the search to settle most tills.
const FIRST_TURN: f64 = 1e-4;
const TURN_GROWTH: f64 = 3.0;
/// How much longer the lattice's turns are than the search's, where it has any. It is by far the likelier to finish.
const LATTICE_SHARE: f64 = 4.0;
/// A turn of so many times the limit of time would have run into that limit, had any method taken it.
const LONGEST_TURN: f64 = 100.0;
/// Planning the tables, for each move.
const PLAN_SECONDS: f64 = 2e-6;

pub(super) struct Solver {
    shelf: Shelf,
    tables: Tables,
    lattice: Lattice,
    /// The estimated seconds that a table might have saved.
    credit: f64,
    /// The credit at which to think of a table again.
    next_plan: f64,
    /// Totals that no mix has, as last found: a run of targets often lies in one such gap.
    gap: Span,
}

impl Solver {
    pub(super) fn new(shelf: Shelf) -> Self {
        let (gap, next_plan) = (Span { low: IBig::ONE, high: IBig::ZERO }, PLAN_SECONDS * shelf.values.len() as f64);
        Self { shelf, tables: Tables::default(), lattice: Lattice::default(), credit: 0.0, next_plan, gap }
    }

    pub(super) fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// The uses in a shortest mix of this total.
    pub(super) fn shortest(&mut self, total: &IBig, budget: &Budget) -> Result<Option<Vec<IBig>>> {
        if *total < self.shelf.least_total || self.is_past_most(total) || self.gap.contains(total) {
            return Ok(None);
        }
        let totals = Span { low: total.clone(), high: total.clone() };
        let mix = self.solve(Goal::Shortest, totals.clone(), budget)?;
        if mix.is_none() {
            self.note_gap(totals);
        }
        Ok(mix.map(|mix| mix.uses))
    }

    /// The highest total of a mix, up to `limit`.
    pub(super) fn highest_to(&mut self, limit: &IBig, budget: &Budget) -> Result<Option<IBig>> {
        if *limit < self.shelf.least_total {
            return Ok(None);
        }
        if self.is_past_most(&(limit + 1u8)) {
            return Ok(self.shelf.most_total.clone());
        }
        // Adding a move or changing one leads from the least total to the most, in steps of at most the largest move.
        let low = (limit - &self.shelf.values[0]).max(self.shelf.least_total.clone());
        let high = if self.gap.contains(limit) { &self.gap.low - 1u8 } else { limit.clone() };
        let total = self.solve(Goal::Highest, Span { low, high }, budget)?.map(|mix| mix.total);
        Ok(total.inspect(|total| self.note_gap(Span { low: total + 1u8, high: limit.clone() })))
    }

    /// The lowest total of a mix, from `limit` up.
    pub(super) fn lowest_from(&mut self, limit: &IBig, budget: &Budget) -> Result<Option<IBig>> {
        if self.is_past_most(limit) {
            return Ok(None);
        }
        if *limit <= self.shelf.least_total {
            return Ok(Some(self.shelf.least_total.clone()));
        }
        let low = if self.gap.contains(limit) { &self.gap.high + 1u8 } else { limit.clone() };
        let totals = Span { low, high: limit + &self.shelf.values[0] };
        let total = self.solve(Goal::Lowest, totals, budget)?.map(|mix| mix.total);
        Ok(total.inspect(|total| self.note_gap(Span { low: limit.clone(), high: total - 1u8 })))
    }

    fn is_past_most(&self, total: &IBig) -> bool {
        self.shelf.most_total.as_ref().is_some_and(|most| total > most)
    }

    fn note_gap(&mut self, gap: Span) {
        if gap.is_empty() {
            return;
        }
        let touches = !self.gap.is_empty() && gap.low <= &self.gap.high + 1u8 && self.gap.low <= &gap.high + 1u8;
        self.gap = match touches {
            true => Span { low: gap.low.min(self.gap.low.clone()), high: gap.high.max(self.gap.high.clone()) },
            false => gap,
        };
    }

    fn solve(&mut self, goal: Goal, totals: Span, budget: &Budget) -> Result<Option<Mix>> {
        let mut hunt = Hunt::new(&self.shelf, goal, totals);
        let mut seconds = FIRST_TURN;
        while !self.round(&mut hunt, seconds, budget)? {
            budget.check()?;
            seconds *= TURN_GROWTH;
            if seconds > LONGEST_TURN * budget.seconds().clamp(1.0, 1e10) {
                // No method has the memory to start.
                self.credit = 0.0;
                let bytes = search::bytes(&self.shelf, &hunt);
                let help = &[Remedy::FewerMoves, Remedy::SmallerTarget];
                return Err(budget.refusal("the search for the fewest moves", Cost { seconds: 0.0, bytes }, help));
            }
        }
        Ok(hunt.best)
    }

    /// Whether some method finished in its turn.
    fn round(&mut self, hunt: &mut Hunt, seconds: f64, budget: &Budget) -> Result<bool> {
        let Self { shelf, tables, lattice, credit, next_plan, .. } = self;
        let finishes = |method: &str, attempt: Attempt, turn: &Turn| match attempt {
            Ok(()) => {
                budget.detail(|| format!("settled by {method}, in a turn of about {}", units::seconds(turn.spent())));
                Ok(true)
            }
            Err(Stop::Yielded) => Ok(false),
            Err(Stop::Failed(error)) => Err(error),
        };
        loop {
            let mut turn = Turn::new(budget, seconds);
            if finishes("a table", tables.run(shelf, hunt, &mut turn), &turn)? {
                return Ok(true);
            }
            if *credit < *next_plan || shelf.values.is_empty() {
                break;
            }
            let cost = tables.extend(shelf, hunt, *credit, budget)?;
            *credit -= cost.unwrap_or(0.0);
            if cost.is_none() {
                *next_plan = *credit * 1.25;
                break;
            }
            *next_plan = PLAN_SECONDS * shelf.values.len() as f64;
        }

        let mut turn = Turn::new(budget, seconds);
        let attempt = search::run(shelf, hunt, &mut turn);
        *credit += if attempt.is_ok() { turn.spent() } else { seconds };
        if finishes("branch and bound", attempt, &turn)? {
            return Ok(true);
        }
        let mut turn = Turn::new(budget, seconds * LATTICE_SHARE);
        let attempt = lattice.run(shelf, hunt, &mut turn);
        *credit += turn.spent();
        finishes("lattice reduction", attempt, &turn)
    }
}
