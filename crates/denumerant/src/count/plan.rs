//! The planner: every route and rewrite is asked for its cost, and the cheapest that keeps to the limits is taken.

use dashu_int::UBig;

use super::fallback::{self, Bid};
use super::reduce::{Shift, reduce};
use super::rewrite::{self, Part};
use super::route::{Access, Demand, Estimate, Job, Prepared, Route};
use crate::arith::big;
use crate::error::{Error, OptionKind, Remedy, Result};
use crate::model::Method;
use crate::problem::{Problem, bound};
use crate::runtime::{Budget, Cost, units};

/// The routes that answer small questions come first, since the search ends at one that is cheap enough.
pub(super) const ROUTES: &[Route] = &[
    super::table::MIXES,
    super::sequences::WINDOW,
    super::table::MIXES_BY_LENGTH,
    super::table::SEQUENCES_BY_LENGTH,
    super::table::SEQUENCES_OF_ONE_LENGTH,
    super::waves::MIXES,
    super::halving::MIXES,
    super::halving::MIXES_BY_LENGTH,
    super::sequences::SPARSE,
    super::sequences::DOUBLING_RESIDUES,
    super::sequences::DOUBLING_EXACT,
    super::series::ROUTE,
    super::series::PARTITIONS,
    // Last: it spends a share of the best estimate so far on its own, and falls back on that route if it overruns.
    super::cones::MIXES,
];

/// Seconds below which asking another route would cost more than it could save.
const CHEAP_ENOUGH: f64 = 1e-5;

/// How the counts are wanted.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) modulus: Option<UBig>,
    pub(crate) method: Method,
    /// A method to take only if no other keeps to the limits.
    pub(crate) avoid: Option<Method>,
    /// Whether the asker has no use for a count modulo a number.
    pub(crate) must_be_exact: bool,
}

/// The best way to meet a demand, not yet set up.
pub(crate) struct Proposal {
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
        /// The route to fall back on, if the estimate is unsure.
        runner_up: Option<Bid>,
        problem: Problem,
        bits: f64,
    },
    Sum(Vec<(Part, Proposal)>),
}

/// A proposal that is set up.
pub(super) struct Plan {
    pub(super) demand: Demand,
    pub(super) estimate: Estimate,
    pub(super) method: Option<Method>,
    shift: Shift,
    prepared: Box<dyn Prepared>,
}

impl Settings {
    /// Fails if the chosen method does not count this kind of problem, or if even the cheapest would pass a limit.
    pub(crate) fn propose(&self, problem: &Problem, demand: Demand, budget: &Budget<'_>) -> Result<Proposal> {
        let proposal = self.cheapest(problem, demand, f64::INFINITY, budget).ok_or_else(|| self.unfit(problem))?;
        let cost = first_answer(&proposal.estimate, &proposal.demand, budget);
        if budget.allows(cost) {
            Ok(proposal)
        } else {
            // A modulus shortens the numbers, which is no help where the moves themselves are out of reach.
            let help = self.help(problem.ordered || cost.seconds.is_finite());
            Err(budget.refusal(&self.describe(&proposal), cost, &help))
        }
    }

    /// `rival_seconds` is what the best plan so far would take, for the question that this problem is a part of.
    fn cheapest(&self, problem: &Problem, demand: Demand, rival_seconds: f64, budget: &Budget<'_>) -> Option<Proposal> {
        let reduced = reduce(problem, &demand);
        let shift = reduced.shift;
        let problem = match reduced.problem {
            Some(problem) if !problem.moves.is_empty() => problem,
            trivial => {
                let estimate = Estimate { setup: 0.0, each: 1e-8, bytes: 0.0, threads: 1.0 };
                return Some(Proposal {
                    demand,
                    shift,
                    choice: Choice::Trivial { at_zero: trivial.is_some() },
                    estimate,
                });
            }
        };
        let bits = bound::bits(&problem, &shift.demand(&demand).largest);
        let mut job = Job { rival_seconds, ..self.job(&problem, shift.demand(&demand), bits, budget) };
        let rank = |method: Option<Method>, estimate: &Estimate| {
            let refused = !budget.allows(first_answer(estimate, &demand, budget));
            (
                refused,
                !refused && method.is_some() && method == self.avoid,
                wall_seconds(estimate, demand.targets, budget),
            )
        };
        let (mut best_rank, mut best_route, mut best_sum) = (None, None, None);
        let mut improves = |method, estimate: &Estimate| {
            let rank = rank(method, estimate);
            let better = best_rank.is_none_or(|best| rank < best);
            best_rank = if better { Some(rank) } else { best_rank };
            // Its seconds, if it would do.
            (better, Some(rank.2).filter(|_| !rank.0 && !rank.1))
        };

        let (mut best_would_do, mut runner_up) = (false, None);
        'search: {
            for route in ROUTES.iter().filter(|route| [route.method, Method::Auto].contains(&self.method)) {
                let Some(estimate) = route.estimate(&job) else { continue };
                let (better, seconds) = improves(Some(route.method), &estimate);
                if better {
                    runner_up = best_route.filter(|_| best_would_do && route.is_sampled);
                    (best_route, best_would_do) = (Some((route, estimate)), seconds.is_some());
                }
                job.rival_seconds = seconds.unwrap_or(f64::INFINITY).min(job.rival_seconds);
                if seconds.is_some_and(|seconds| seconds < CHEAP_ENOUGH) {
                    break 'search;
                }
            }
            for parts in rewrite::all(&job) {
                let Some((parts, estimate)) = self.cheapest_sum(parts, &job, budget) else { continue };
                if improves(method_of(&parts), &estimate).0 {
                    best_sum = Some((Choice::Sum(parts), estimate));
                }
            }
        }
        let by_route =
            || best_route.map(|(route, estimate)| (Choice::Route { route, runner_up, problem, bits }, estimate));
        let (choice, estimate) = best_sum.or_else(by_route)?;
        Some(Proposal { demand, shift, choice, estimate })
    }

    fn cheapest_sum(
        &self,
        parts: Vec<(Part, Problem)>,
        job: &Job<'_>,
        budget: &Budget<'_>,
    ) -> Option<(Vec<(Part, Proposal)>, Estimate)> {
        let mut total = Estimate { setup: 0.0, each: 0.0, bytes: 0.0, threads: 1.0 };
        let proposals = parts.into_iter().map(|(part, problem)| {
            let proposal = self.cheapest(&problem, part.demand(&job.demand), job.rival_seconds, budget)?;
            part.add_cost(&mut total, &proposal.estimate, job);
            Some((part, proposal))
        });
        Some((proposals.collect::<Option<_>>()?, total))
    }

    pub(super) fn prepare(&self, proposal: Proposal, budget: &Budget<'_>) -> Result<Plan> {
        let Estimate { setup, bytes, .. } = proposal.estimate;
        budget.admit(&self.describe(&proposal), Cost { seconds: 0.0, bytes }, &self.help(true))?;
        budget.expect(setup);
        if let Some(method) = proposal.method() {
            let seconds = proposal.estimate.seconds(proposal.demand.targets);
            budget.detail(|| {
                format!("method {method}, estimated {} and {}", units::seconds(seconds), units::bytes(bytes))
            });
        }
        self.set_up(proposal, budget)
    }

    fn set_up(&self, proposal: Proposal, budget: &Budget<'_>) -> Result<Plan> {
        let method = proposal.method();
        let Proposal { demand, shift, choice, estimate } = proposal;
        let prepared = match choice {
            Choice::Trivial { at_zero } => Box::new(Trivial(big::reduce(at_zero.into(), self.modulus.as_ref()))),
            Choice::Route { route, runner_up, problem, bits } => {
                let job = self.job(&problem, shift.demand(&demand), bits, budget);
                match runner_up {
                    Some(runner_up) => fallback::prepare((route, estimate), runner_up, &job, budget)?,
                    None => (route.prepare)(&job, budget)?,
                }
            }
            Choice::Sum(parts) => {
                let plans = parts.into_iter().map(|(part, proposal)| Ok((part, self.set_up(proposal, budget)?)));
                rewrite::prepare(plans.collect::<Result<_>>()?, self.modulus.clone(), budget)?
            }
        };
        Ok(Plan { demand, estimate, method, shift, prepared })
    }

    fn job<'a>(&'a self, problem: &'a Problem, demand: Demand, bits: f64, budget: &Budget<'_>) -> Job<'a> {
        Job::new(problem, demand, self.modulus.as_ref(), bits, budget)
    }

    fn describe(&self, proposal: &Proposal) -> String {
        match (self.method, proposal.method()) {
            (Method::Auto, Some(method)) if proposal.estimate.setup.is_finite() => {
                format!("the cheapest method, {method},")
            }
            (Method::Auto, _) => "even the cheapest method".to_owned(),
            (forced, _) => format!("the method {forced}"),
        }
    }

    fn help(&self, modulus_helps: bool) -> Vec<Remedy> {
        let helps = [
            (self.method != Method::Auto, Remedy::LeaveOut(OptionKind::Method)),
            (modulus_helps && self.modulus.is_none() && !self.must_be_exact, Remedy::CountModulo),
            (true, Remedy::SmallerTarget),
            (true, Remedy::FewerMoves),
        ];
        helps.iter().filter(|(applies, _)| *applies).map(|(_, help)| *help).collect()
    }

    fn unfit(&self, problem: &Problem) -> Error {
        let options =
            [(problem.ordered, "order"), (!problem.length.is_any(), "a length"), (problem.has_stock(), "stock")];
        let options = options.iter().filter(|(set, _)| *set).map(|(_, name)| *name).collect::<Vec<_>>().join(" and ");
        Error::invalid(format!("the method {} does not count with {options}", self.method))
            .helped_by(&[Remedy::LeaveOut(OptionKind::Method)])
    }
}

/// The time limit holds for each answer, and the first bears the set-up.
fn first_answer(estimate: &Estimate, demand: &Demand, budget: &Budget<'_>) -> Cost {
    Cost { seconds: wall_seconds(estimate, demand.at_once(), budget), bytes: estimate.bytes }
}

fn wall_seconds(estimate: &Estimate, targets: f64, budget: &Budget<'_>) -> f64 {
    // Sizes past the range of a float can leave ∞ − ∞ or 0·∞, which `min` turns into ∞.
    let seconds = estimate.seconds(targets).min(f64::INFINITY);
    seconds / estimate.threads.min(budget.threads_for(seconds) as f64).max(1.0)
}

fn method_of(parts: &[(Part, Proposal)]) -> Option<Method> {
    parts.iter().find_map(|(_, proposal)| proposal.method())
}

impl Proposal {
    /// `None` if the counts need no method.
    pub(crate) fn method(&self) -> Option<Method> {
        match &self.choice {
            Choice::Trivial { .. } => None,
            Choice::Route { route, .. } => Some(route.method),
            Choice::Sum(parts) => method_of(parts),
        }
    }
}

impl Plan {
    /// See [`Prepared::count_words`].
    pub(super) fn count_words(&mut self, targets: &[u64], budget: &Budget<'_>) -> Result<Option<Vec<u64>>> {
        if self.shift.is_identity() { self.prepared.count_words(targets, budget) } else { Ok(None) }
    }

    /// Appends a count for each target. They keep to the demand, except that for [`Access::Once`] any order will do.
    pub(super) fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        if self.demand.access == Access::Once && !targets.is_sorted() {
            let (mut sorted, mut found) = (targets.to_vec(), Vec::new());
            sorted.sort_unstable();
            sorted.dedup();
            self.count(&sorted, &mut found, budget)?;
            counts.extend(targets.iter().map(|target| found[sorted.partition_point(|other| other < target)].clone()));
            return Ok(());
        }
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
