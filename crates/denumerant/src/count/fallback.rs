//! A budget of work for a route whose estimate rests on sampling, and so can be far too low.
//!
//! If the route is still at work after the time that the runner-up would have needed, the runner-up takes over for
//! good. A misjudged question then costs about twice the best time, and no more.

use dashu_int::UBig;

use super::route::{Demand, Estimate, Job, Prepared, Route};
use crate::error::{Remedy, Result};
use crate::problem::Problem;
use crate::runtime::turns::{Stop, Turn};
use crate::runtime::{Budget, Cost};

/// A route that takes this many times its own estimate may only be on a slow or busy machine, and so may one that takes
/// no more than these seconds. The runner-up would fare no better.
const ORDINARY_OVERRUN: f64 = 3.0;
const ORDINARY_SECONDS: f64 = 0.01;

/// A route and its estimate for some job.
pub(super) type Bid = (&'static Route, Estimate);

struct Fallback {
    /// `None` once it has overrun, until the runner-up is set up.
    prepared: Option<Box<dyn Prepared>>,
    /// The favourite's estimate, until it overruns.
    favourite: Option<Estimate>,
    runner_up: Bid,
    // The job, for the runner-up.
    problem: Problem,
    demand: Demand,
    modulus: Option<UBig>,
    bits: f64,
}

/// Sets up `favourite`, to give way to `runner_up` if it overruns.
pub(super) fn prepare(favourite: Bid, runner_up: Bid, job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let patience = patience(&favourite.1, &runner_up.1, job.demand.targets);
    let prepared = within(patience, budget, |budget| (favourite.0.prepare)(job, budget))?;
    Ok(Box::new(Fallback {
        favourite: prepared.is_some().then_some(favourite.1),
        prepared,
        runner_up,
        problem: job.problem.clone(),
        demand: job.demand.clone(),
        modulus: job.modulus.cloned(),
        bits: job.bits,
    }))
}

fn within<T>(seconds: f64, budget: &Budget<'_>, work: impl FnOnce(&Budget<'_>) -> Result<T>) -> Result<Option<T>> {
    match Turn::new(budget, seconds).run_timed(work) {
        Ok(answer) => Ok(Some(answer)),
        Err(Stop::Yielded) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn patience(favourite: &Estimate, runner_up: &Estimate, targets: f64) -> f64 {
    runner_up.seconds(targets).max(ORDINARY_OVERRUN * favourite.seconds(targets)).max(ORDINARY_SECONDS)
}

impl Fallback {
    fn set_up_runner_up(&self, targets: f64, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
        let (route, estimate) = self.runner_up;
        budget.detail(|| format!("that took longer than estimated, so method {} takes over", route.method));
        let what = format!("the method {}", route.method);
        budget.admit(
            &what,
            Cost { seconds: 0.0, bytes: estimate.bytes },
            &[Remedy::SmallerTarget, Remedy::FewerMoves],
        )?;
        budget.expect(estimate.seconds(targets));
        (route.prepare)(&Job::new(&self.problem, self.demand.clone(), self.modulus.as_ref(), self.bits, budget), budget)
    }
}

impl Prepared for Fallback {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        if let (Some(favourite), Some(prepared)) = (&self.favourite, &mut self.prepared) {
            let (before, patience) = (counts.len(), patience(favourite, &self.runner_up.1, targets.len() as f64));
            if within(patience, budget, |budget| prepared.count(targets, counts, budget))?.is_some() {
                return Ok(());
            }
            counts.truncate(before);
            (self.favourite, self.prepared) = (None, None);
        }
        let prepared = match self.prepared.take() {
            Some(prepared) => prepared,
            None => self.set_up_runner_up(targets.len() as f64, budget)?,
        };
        self.prepared.insert(prepared).count(targets, counts, budget)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::count::{Access, table};
    use crate::{Limits, Method};

    /// Gives one wrong count, and then never ends.
    struct Endless;

    impl Prepared for Endless {
        fn count(&mut self, _: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
            counts.push(UBig::ZERO);
            loop {
                budget.check()?;
            }
        }
    }

    const SLOW_TO_COUNT: Route = Route::new(Method::Cones, |_| None, |_, _| Ok(Box::new(Endless)));
    const SLOW_TO_PREPARE: Route = Route::new(
        Method::Cones,
        |_| None,
        |_, budget| Endless.count(&[], &mut Vec::new(), budget).map(|()| Box::new(Endless) as _),
    );

    fn counts(favourite: &'static Route, limits: &Limits) -> Result<Vec<UBig>> {
        let (problem, targets, budget) =
            (Problem::plain([3u8, 5, 10]), [13u8, 20].map(UBig::from), Budget::new(limits));
        let job = Job::new(&problem, Demand::of(&targets, Access::Any), None, 8.0, &budget);
        let (estimate, mut counts) = (table::MIXES.estimate(&job).unwrap(), Vec::new());
        let mut prepared = prepare((favourite, estimate), (&table::MIXES, estimate), &job, &budget)?;
        targets.chunks(1).try_for_each(|target| prepared.count(target, &mut counts, &budget))?;
        Ok(counts)
    }

    #[test]
    fn the_runner_up_takes_over_but_the_limit_holds() {
        for favourite in [&SLOW_TO_COUNT, &SLOW_TO_PREPARE] {
            assert_eq!(counts(favourite, &Limits::default()).unwrap(), [2u8, 4].map(UBig::from));
            let hasty = Limits::default().max_time(Some(Duration::from_millis(1)));
            assert!(counts(favourite, &hasty).unwrap_err().is_over_limit());
        }
    }
}
