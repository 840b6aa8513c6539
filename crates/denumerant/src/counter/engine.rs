//! What stands behind a [`Counter`](super::Counter).

use dashu_int::UBig;

use super::check::Checked;
use crate::count::{Demand, Solver};
use crate::error::Result;
use crate::model::{Method, Question};
use crate::problem::Problem;
use crate::runtime::Budget;
use crate::textbook::{self, Textbook};

/// Counts for whole-number targets, reduced by the question's modulus.
pub(super) trait Engine: Send + Sync {
    /// Appends the counts of the first few of `targets`: at least one, or else that one's error.
    fn count_some(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()>;

    /// The counts of all of `targets`, if they are at hand as words.
    fn count_words(&mut self, _targets: &[u64], _: &Budget<'_>) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }

    /// The method that gave the last counts, if one was needed.
    fn method(&self) -> Option<Method>;

    /// The estimated seconds for `demand` on one plan and one thread, or its refusal.
    fn foresee(&self, demand: Demand, budget: &Budget<'_>) -> Result<f64>;

    /// A hint: these targets come next.
    fn expect_range(&mut self, _stage: &Demand, _: &Budget<'_>) -> Result<()> {
        Ok(())
    }
}

/// `problem` is the question scaled, with its moves in the order given.
pub(super) fn for_question(question: &Question, problem: Problem) -> Result<Box<dyn Engine>> {
    let modulus = question.modulus.clone().map(|modulus| modulus.0);
    let checked = question.check.then(|| (problem.clone(), modulus.clone()));
    let engine: Box<dyn Engine> = match textbook::METHODS.contains(&question.method) {
        true => Box::new(Textbook::for_question(question, problem)?),
        false => Box::new(Solver::new(problem, modulus, question.method)),
    };
    Ok(match checked {
        Some((problem, modulus)) => Box::new(Checked::new(engine, problem, modulus)?),
        None => engine,
    })
}

impl Engine for Solver {
    fn count_some(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        Solver::count_some(self, targets, counts, budget)
    }

    fn count_words(&mut self, targets: &[u64], budget: &Budget<'_>) -> Result<Option<Vec<u64>>> {
        Solver::count_words(self, targets, budget)
    }

    fn method(&self) -> Option<Method> {
        self.last_method
    }

    fn foresee(&self, demand: Demand, budget: &Budget<'_>) -> Result<f64> {
        Solver::foresee(self, demand, budget)
    }

    fn expect_range(&mut self, stage: &Demand, budget: &Budget<'_>) -> Result<()> {
        // If no one plan serves the stage, the solver will plan batch by batch.
        if self.foresee(stage.clone(), budget).is_ok() { self.expect(stage.clone(), budget) } else { Ok(()) }
    }
}

impl Engine for Textbook {
    fn count_some(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        Textbook::count_some(self, targets, counts, budget)
    }

    fn method(&self) -> Option<Method> {
        Some(Textbook::method(self))
    }

    /// Only the largest target is weighed.
    fn foresee(&self, demand: Demand, budget: &Budget<'_>) -> Result<f64> {
        Textbook::foresee(self, &demand.largest, budget)
    }
}
