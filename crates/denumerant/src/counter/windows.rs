//! What stands behind a [`Counter`](super::Counter) where a target is a window of totals, or a move is not positive.

use dashu_int::UBig;

use crate::count::Tally;
use crate::error::Result;
use crate::model::{Aim, Amount, Question, Tolerance};
use crate::problem::Unit;
use crate::runtime::Budget;

pub(super) struct Windows {
    pub(super) tally: Tally,
    aim: Aim,
    within: Option<Tolerance>,
}

impl Windows {
    pub(super) fn new(tally: Tally, question: &Question) -> Self {
        Self { tally, aim: question.aim, within: question.within.clone() }
    }

    pub(super) fn count(&mut self, target: &Amount, unit: &Unit, budget: &Budget<'_>) -> Result<UBig> {
        budget.start();
        let span = unit.span(target, self.aim, self.within.as_ref());
        self.tally.count(&span.map(|end| Some(self.tally.form().free_total(end?))), budget)
    }
}
