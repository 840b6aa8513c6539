//! A stand-by for a route whose estimate rests on sampling, and so can be far too low.
//!
//! That route, the favourite, has the first turn, as long as the runner-up would need. If it has not finished by then,
//! the runner-up takes over for good. A misjudged question then costs about twice the best time, and no more.

use dashu_int::UBig;

use super::route::{Demand, Job, Prepared, Quote};
use crate::error::{Remedy, Result};
use crate::model::Method;
use crate::problem::Problem;
use crate::runtime::turns::{Attempt, Strategy, Turn, take_turns};
use crate::runtime::{Budget, Cost};

/// A route that takes this many times its own estimate may only be on a slow or busy machine, and so may one that takes
/// no more than these seconds. The runner-up would fare no better.
const ORDINARY_OVERRUN: f64 = 3.0;
const ORDINARY_SECONDS: f64 = 0.01;

struct Fallback {
    favourite: Quote,
    runner_up: Quote,
    has_given_way: bool,
    /// Whichever route is at work, once it is set up.
    prepared: Option<Box<dyn Prepared>>,
    // The job, for setting up either route.
    problem: Problem,
    demand: Demand,
    modulus: Option<UBig>,
    bits: f64,
}

/// `favourite`, to give way to `runner_up` if it overruns. Its set-up is a part of its first turn.
pub(super) fn prepare(favourite: Quote, runner_up: Quote, job: &Job<'_>) -> Box<dyn Prepared> {
    let (problem, demand, modulus, bits) = (job.problem.clone(), job.demand.clone(), job.modulus.cloned(), job.bits);
    Box::new(Fallback { favourite, runner_up, has_given_way: false, prepared: None, problem, demand, modulus, bits })
}

impl Fallback {
    /// After a failure nothing stays set up, since the route may be half way through a step.
    fn count_by(&mut self, Quote { route, .. }: Quote, targets: &[UBig], budget: &Budget<'_>) -> Result<Vec<UBig>> {
        let job = || Job::new(&self.problem, self.demand.clone(), self.modulus.as_ref(), self.bits, budget);
        let mut prepared = self.prepared.take().map_or_else(|| (route.prepare)(&job(), budget), Ok)?;
        let mut counts = Vec::with_capacity(targets.len());
        prepared.count(targets, &mut counts, budget)?;
        self.prepared = Some(prepared);
        Ok(counts)
    }
}

/// A call for the counts of some targets.
type Call<'a> = (&'a mut Fallback, &'a [UBig]);

fn by_favourite((fallback, targets): &mut Call<'_>, turn: &mut Turn<'_>) -> Attempt<Vec<UBig>> {
    turn.run_timed(|budget| fallback.count_by(fallback.favourite, targets, budget))
}

/// The runner-up's estimate can be trusted, so it works to the end, whatever the length of its turn.
fn by_runner_up((fallback, targets): &mut Call<'_>, turn: &mut Turn<'_>) -> Attempt<Vec<UBig>> {
    let (Quote { route, estimate }, budget) = (fallback.runner_up, turn.budget());
    budget.detail(|| format!("that took longer than estimated, so method {} takes over", route.method));
    let memory = Cost { seconds: 0.0, bytes: estimate.bytes };
    budget.admit(&format!("the method {}", route.method), memory, &[Remedy::SmallerTarget, Remedy::FewerMoves])?;
    budget.expect(estimate.seconds(targets.len() as f64));
    fallback.has_given_way = true;
    Ok(fallback.count_by(fallback.runner_up, targets, budget)?)
}

impl Prepared for Fallback {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        if self.has_given_way {
            return self.count_by(self.runner_up, targets, budget).map(|found| counts.extend(found));
        }
        // The set-up serves all the targets of the job.
        let served = if self.prepared.is_none() { self.demand.targets } else { targets.len() as f64 };
        let [favourite, runner_up] = [self.favourite, self.runner_up].map(|quote| quote.estimate.seconds(served));
        let first_turn = runner_up.max(ORDINARY_OVERRUN * favourite).max(ORDINARY_SECONDS);
        let strategies = [
            Strategy { name: "the favourite", share: 1.0, run: by_favourite },
            Strategy { name: "the runner-up", share: 1.0, run: by_runner_up },
        ];
        let found = take_turns(&strategies, &mut (self, targets), first_turn, budget)?;
        counts.extend(found.expect("the runner-up never yields"));
        Ok(())
    }

    fn stand_in(&self) -> Option<Method> {
        self.has_given_way.then_some(self.runner_up.route.method)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Limits;
    use crate::count::route::Route;
    use crate::count::{Access, table};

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

    const SLOW_TO_COUNT: Route = Route::new(Method::Cones, &[], |_| None, |_, _| Ok(Box::new(Endless)));
    const SLOW_TO_PREPARE: Route = Route::new(
        Method::Cones,
        &[],
        |_| None,
        |_, budget| Endless.count(&[], &mut Vec::new(), budget).map(|()| Box::new(Endless) as _),
    );

    fn counts(favourite: &'static Route, limits: &Limits) -> Result<Vec<UBig>> {
        let (problem, targets, budget) =
            (Problem::plain([3u8, 5, 10]), [13u8, 20].map(UBig::from), Budget::new(limits));
        let job = Job::new(&problem, Demand::of(&targets, Access::Any), None, 8.0, &budget);
        let (estimate, mut counts) = (table::MIXES.estimate(&job).unwrap(), Vec::new());
        let mut prepared =
            prepare(Quote { route: favourite, estimate }, Quote { route: &table::MIXES, estimate }, &job);
        targets.chunks(1).try_for_each(|target| prepared.count(target, &mut counts, &budget))?;
        assert_eq!(prepared.stand_in(), Some(Method::Table));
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
