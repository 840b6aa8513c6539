//! The planner: every route is asked for its cost, and the cheapest that keeps to the limits is taken.

use dashu_int::UBig;

use super::reduce::{Shift, reduce};
use super::route::{Access, Demand, Estimate, Job, Prepared, Route};
use super::{bound, sequences, table};
use crate::arith::big;
use crate::budget::{Budget, Cost, units};
use crate::error::{Error, Result};
use crate::model::{Method, Problem};

const ROUTES: &[Route] = &[table::ROUTE, sequences::WINDOW];

/// What is to be counted, and by which methods.
pub(super) struct Request {
    pub(super) problem: Problem,
    pub(super) modulus: Option<UBig>,
    pub(super) method: Method,
}

/// The best route for a demand, not yet set up.
pub(super) struct Proposal<'a> {
    request: &'a Request,
    demand: Demand,
    shift: Shift,
    choice: Choice,
    pub(super) estimate: Estimate,
}

enum Choice {
    /// No move is left: only the reduced target 0 may have a way.
    Trivial {
        at_zero: bool,
    },
    Route {
        route: &'static Route,
        problem: Problem,
        bits: f64,
    },
}

/// A route that is set up.
pub(super) struct Plan {
    pub(super) demand: Demand,
    pub(super) estimate: Estimate,
    shift: Shift,
    prepared: Box<dyn Prepared>,
}

impl Request {
    /// Fails if no route counts this kind of problem, or if even the cheapest would pass a limit.
    pub(super) fn propose(&self, demand: Demand, budget: &Budget<'_>) -> Result<Proposal<'_>> {
        let reduced = reduce(&self.problem, &demand.largest);
        let shift = reduced.shift;
        let problem = match reduced.problem {
            Some(problem) if !problem.moves.is_empty() => problem,
            trivial => {
                let estimate = Estimate { setup: 0.0, each: 1e-8, bytes: 0.0, threads: 1.0 };
                let choice = Choice::Trivial { at_zero: trivial.is_some() };
                return Ok(Proposal { request: self, demand, shift, choice, estimate });
            }
        };
        let bits = bound::bits(&problem, &shift.demand(&demand).largest);
        let job = self.job(&problem, shift.demand(&demand), bits, budget);
        let offers = ROUTES
            .iter()
            .filter(|route| self.method == route.method || self.method == Method::Auto)
            .filter_map(|route| Some((route, (route.estimate)(&job)?)));
        let rank = |(_, estimate): &(&Route, Estimate)| {
            let refused = !budget.allows(first_answer(estimate, &demand, budget));
            (refused, wall_seconds(estimate, demand.targets, budget))
        };
        let cheapest = offers.min_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("an estimate is a number"));
        let Some((route, estimate)) = cheapest else { return Err(self.unfit(&problem)) };
        let cost = first_answer(&estimate, &demand, budget);
        if !budget.allows(cost) {
            return Err(budget.refusal(&self.describe(route), cost, &self.help()));
        }
        Ok(Proposal { request: self, demand, shift, choice: Choice::Route { route, problem, bits }, estimate })
    }

    fn job<'a>(&'a self, problem: &'a Problem, demand: Demand, bits: f64, budget: &Budget<'_>) -> Job<'a> {
        Job {
            problem,
            demand,
            modulus: self.modulus.as_ref(),
            bits,
            backend: budget.backend(),
            memory: budget.memory(),
        }
    }

    fn describe(&self, route: &Route) -> String {
        match self.method {
            Method::Auto => format!("the cheapest method, {},", route.method),
            forced => format!("--method {forced}"),
        }
    }

    fn help(&self) -> String {
        let helps = [
            (self.method != Method::Auto, "leave out --method"),
            (self.modulus.is_none(), "count modulo a number with --mod"),
            (true, "try a smaller target or fewer moves"),
        ];
        helps.iter().filter(|(applies, _)| *applies).map(|(_, help)| *help).collect::<Vec<_>>().join(", ")
    }

    fn unfit(&self, problem: &Problem) -> Error {
        let options =
            [(problem.ordered, "--ordered"), (!problem.length.is_any(), "--length"), (problem.has_stock(), "stock")];
        let options = options.iter().filter(|(set, _)| *set).map(|(_, name)| *name).collect::<Vec<_>>().join(" and ");
        Error::invalid(format!("--method {} does not count with {options}; leave out --method", self.method))
    }
}

/// The time limit holds for each answer, and the first bears the set-up.
fn first_answer(estimate: &Estimate, demand: &Demand, budget: &Budget<'_>) -> Cost {
    let targets = if demand.access == Access::Once { demand.targets } else { 1.0 };
    Cost { seconds: wall_seconds(estimate, targets, budget), bytes: estimate.bytes }
}

fn wall_seconds(estimate: &Estimate, targets: f64, budget: &Budget<'_>) -> f64 {
    let seconds = estimate.seconds(targets);
    seconds / estimate.threads.min(budget.threads_for(seconds) as f64).max(1.0)
}

impl Proposal<'_> {
    pub(super) fn prepare(self, budget: &Budget<'_>) -> Result<Plan> {
        let Self { request, demand, shift, choice, estimate } = self;
        let prepared = match choice {
            Choice::Trivial { at_zero } => Box::new(Trivial(big::reduce(at_zero.into(), request.modulus.as_ref()))),
            Choice::Route { route, problem, bits } => {
                budget.admit(
                    &request.describe(route),
                    Cost { seconds: 0.0, bytes: estimate.bytes },
                    &request.help(),
                )?;
                budget.expect(estimate.setup);
                budget.detail(|| {
                    let (seconds, bytes) = (estimate.seconds(demand.targets), estimate.bytes);
                    format!(
                        "method {}, estimated {} and {}",
                        route.method,
                        units::seconds(seconds),
                        units::bytes(bytes)
                    )
                });
                (route.prepare)(&request.job(&problem, shift.demand(&demand), bits, budget), budget)?
            }
        };
        Ok(Plan { demand, estimate, shift, prepared })
    }
}

impl Plan {
    /// Appends a count for each target. They keep to the demand.
    pub(super) fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        budget.expect(self.estimate.each * targets.len() as f64);
        if self.shift.is_identity() {
            return self.prepared.count(targets, counts, budget);
        }
        let shifted: Vec<_> = targets.iter().map(|target| self.shift.apply(target)).collect();
        let (reachable, mut found): (Vec<_>, _) = (shifted.iter().flatten().cloned().collect(), Vec::new());
        if !reachable.is_empty() {
            self.prepared.count(&reachable, &mut found, budget)?;
        }
        let mut found = found.into_iter();
        counts.extend(shifted.iter().map(|target| target.as_ref().and_then(|_| found.next()).unwrap_or_default()));
        Ok(())
    }
}

/// The count at 0; every other is 0.
struct Trivial(UBig);

impl Prepared for Trivial {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, _: &Budget<'_>) -> Result<()> {
        counts.extend(targets.iter().map(|target| if target.is_zero() { self.0.clone() } else { UBig::ZERO }));
        Ok(())
    }
}
