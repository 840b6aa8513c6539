//! What stands behind a [`Counter`](super::Counter) that counts each target as a span of totals: where a target is a
//! window, a move is not positive, or copies are drawn.

use dashu_int::UBig;

use crate::count::{Draws, Tally};
use crate::error::Result;
use crate::model::{Aim, Amount, Question, Tolerance};
use crate::problem::Unit;
use crate::runtime::Budget;

pub(super) struct Windows {
    counted: Counted,
    aim: Aim,
    within: Option<Tolerance>,
}

pub(super) enum Counted {
    Ways(Box<Tally>),
    Draws(Draws),
}

impl Windows {
    pub(super) fn new(counted: Counted, question: &Question) -> Self {
        Self { counted, aim: question.aim, within: question.within.clone() }
    }

    pub(super) fn count(&mut self, target: &Amount, unit: &Unit, budget: &Budget<'_>) -> Result<UBig> {
        budget.start();
        let span = unit.span(target, self.aim, self.within.as_ref());
        match &mut self.counted {
            Counted::Ways(tally) => tally.count(&span.map(|end| Some(tally.form().free_total(end?))), budget),
            Counted::Draws(draws) => draws.count(&span, budget),
        }
    }

    /// The count for all totals together.
    pub(super) fn count_all(&mut self, budget: &Budget<'_>) -> Result<UBig> {
        match &mut self.counted {
            Counted::Ways(tally) => tally.all_ways(budget),
            Counted::Draws(draws) => draws.count(&[None, None], budget),
        }
    }
}
