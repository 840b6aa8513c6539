//! Counts for amounts: one, a list or a range.

mod check;
mod counts;
mod engine;
#[cfg(test)]
mod tests;

use dashu_int::UBig;

pub use self::counts::Counts;
use self::counts::Source;
use self::engine::Engine;
use crate::arith::big;
use crate::count::{Access, Demand};
use crate::error::{Error, OptionKind, Remedy, Result};
use crate::model::{Amount, Natural, Question, Targets};
use crate::problem::{NormalForm, SEARCH_PASSES, Unit};
use crate::runtime::{Budget, Cost, Limits};

impl Question {
    /// How many ways total exactly `target`. Target 0 has one way; a negative or unreachable target has none.
    ///
    /// # Errors
    ///
    /// If the modulus is 0, the chosen method cannot count with these options, or the work would pass a limit.
    pub fn count(&self, target: impl Into<Amount>) -> Result<Natural> {
        self.counter()?.count(target)
    }

    /// A counter, which answers many targets on one set-up.
    ///
    /// # Errors
    ///
    /// If the modulus is 0.
    pub fn counter(&self) -> Result<Counter> {
        if self.modulus.as_ref().is_some_and(|modulus| *modulus == 0) {
            return Err(
                Error::invalid("a modulus is 1 or more, not `0`").helped_by(&[Remedy::LeaveOut(OptionKind::Modulus)])
            );
        }
        let (problem, unit) = self.scaled(SEARCH_PASSES)?;
        Ok(Counter { engine: Engine::new(self, NormalForm::new(problem))?, unit, limits: self.limits.clone() })
    }
}

/// Answers many targets of one [`Question`], sharing the set-up among them.
///
/// ```
/// let mut counter = denumerant::Question::default().counter()?;
/// let counts: Vec<_> = counter.range(&"0..30..10".parse()?).collect::<Result<_, _>>()?;
/// assert_eq!(counts, [1, 2, 4, 7]);
/// assert_eq!(counter.count(13)?, 2);
/// # Ok::<(), denumerant::Error>(())
/// ```
pub struct Counter {
    engine: Engine,
    unit: Unit,
    limits: Limits,
}

impl Counter {
    /// The count for one target.
    ///
    /// # Errors
    ///
    /// As [`Question::count`].
    pub fn count(&mut self, target: impl Into<Amount>) -> Result<Natural> {
        let mut counts = Vec::new();
        if let Some(target) = self.unit.exact(&target.into()) {
            self.engine.count_some(&[target], &mut counts, &Budget::lazy(&self.limits))?;
        }
        Ok(Natural(counts.pop().unwrap_or_default()))
    }

    /// The count for each of `targets`, lazily. Quicker than asking one by one, as it plans for many at a time.
    pub fn each<'a>(&'a mut self, targets: &'a [Amount]) -> Counts<'a> {
        Counts::new(self, Source::List(targets))
    }

    /// The count for each target of a range, lazily, in memory that does not grow with their number.
    pub fn range(&mut self, targets: &Targets) -> Counts<'_> {
        Counts::new(self, Source::Range { rest: targets.clone(), done: UBig::ZERO, stage_end: UBig::ZERO })
    }

    /// As [`range`](Self::range), for counts that together make one answer, and so share the limit of time.
    pub(crate) fn range_as_one(&mut self, what: &str, targets: &Targets, budget: &Budget<'_>) -> Result<Counts<'_>> {
        let rising = self.rising(targets);
        let demands = [Demand { access: Access::Once, ..rising.clone() }, rising.clone()];
        match demands.into_iter().filter_map(|demand| self.engine.foresee(demand, budget).ok()).reduce(f64::min) {
            Some(seconds) => {
                let cost = Cost { seconds: seconds / budget.threads_for(seconds) as f64, bytes: 0.0 };
                if !budget.allows(cost) {
                    return Err(budget.refusal(what, cost, &[Remedy::FewerTargets, Remedy::SmallerTarget]));
                }
            }
            None => self.engine.admit(&rising.largest, budget)?,
        }
        let mut counts = self.range(targets);
        counts.started = Some(budget.started());
        Ok(counts)
    }

    fn rising(&self, targets: &Targets) -> Demand {
        let floor = |amount: &Amount| UBig::try_from(self.unit.floor(amount).0).unwrap_or_default();
        Demand {
            smallest: floor(&targets.first),
            largest: floor(&targets.last()),
            targets: big::approx(&targets.len).min(1e100),
            access: Access::Rising,
        }
    }
}

impl std::fmt::Debug for Counter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Counter").finish_non_exhaustive()
    }
}
