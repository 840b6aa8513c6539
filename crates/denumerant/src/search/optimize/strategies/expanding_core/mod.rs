//! Dynamic programming over the departures from the relaxation's mix: many moves, with any values and prices.
//!
//! A *state* is the change in total and in cost that some departures make. The departures are taken in the order of
//! their cost per unit, upwards and downwards in turn, and each doubles the list of states. A state is dropped if another
//! dominates it, or if the departures that remain cannot bring it to an open score. That is Pisinger's expanding core
//! (1997), here for any window of totals, and with the length as part of the state where it can bind.
//!
//! The uses of the pivot are no part of a state, but are worked out for each. Where its stock cannot run out, totals
//! matter only modulo its value, so the target's size costs nothing (Gomory's group problem).
//!
//! A pass assumes that the best score is near the lower bound, which keeps the core and the list small. If it finds no
//! such mix, the next assumes less.

mod list;
mod plan;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use self::list::Outcome;
use self::plan::Plan;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::optimize::incumbent::Incumbent;
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;

/// What the passes of one search know of one another.
#[derive(Default)]
pub(super) struct ExpandingCore {
    last_seconds: f64,
    /// Whether the last pass took little longer than the one before, so that the next can be bolder.
    is_level: bool,
    /// A pass up to this score ran out of memory.
    cramped_at: Option<IBig>,
}

impl ExpandingCore {
    pub(super) fn run(
        &mut self,
        items: &Items,
        relaxation: &Relaxation,
        incumbent: &mut Incumbent,
        turn: &mut Turn,
    ) -> Attempt {
        while !incumbent.is_proven() {
            let (open, spent_before) = (incumbent.scores(), turn.spent());
            let further = (&open.low - &relaxation.least_score) * if self.is_level { 3u8 } else { 1 };
            let score = (open.low + further).min(open.high);
            if self.cramped_at.as_ref().is_some_and(|cramped| *cramped <= score) {
                return Err(Stop::Yielded);
            }
            let plan = Plan::new(items, relaxation, score.clone(), incumbent.is_open_above, turn)?;
            let outcome = match plan.largest_number.bit_len() {
                ..=60 => list::search::<i64>(&plan, incumbent, turn),
                61..=124 => list::search::<i128>(&plan, incumbent, turn),
                _ => list::search::<IBig>(&plan, incumbent, turn),
            };
            match outcome? {
                Outcome::Finished => incumbent.rule_out_below(score + 1u8),
                Outcome::OutOfMemory => self.cramped_at = Some(score),
            }
            let seconds = turn.spent() - spent_before;
            (self.is_level, self.last_seconds) = (seconds < 1.5 * self.last_seconds, seconds);
        }
        Ok(())
    }
}
