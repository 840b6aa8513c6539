//! The planner: every route and rewrite is asked for its cost, and the cheapest that keeps to the limits is taken.

mod ranges;
mod windows;

use dashu_int::UBig;

pub(super) use self::windows::WindowSolver;
use super::identities::{self, Part, Role};
use super::route::{Bid, Demand, Estimate, Job, Route};
use crate::error::{Error, OptionKind, Remedy, Result};
use crate::model::Method;
use crate::model::moves::MOST_MOVES;
use crate::problem::{NormalForm, Problem, Shift, bound};
use crate::runtime::{Budget, Cost, costs};

/// The routes that answer small questions come first, since the search ends at one that is cheap enough.
pub(super) const ROUTES: &[Route] = &[
    super::table::MIXES,
    super::sequences::WINDOW,
    super::table::BY_LENGTH,
    super::table::SEQUENCES_OF_ONE_LENGTH,
    super::waves::MIXES,
    super::bostan_mori::MIXES,
    super::bostan_mori::MIXES_BY_LENGTH,
    super::sequences::SPARSE,
    super::sequences::DOUBLING_RESIDUES,
    super::sequences::DOUBLING_EXACT,
    super::series::ROUTE,
    super::series::PARTITIONS,
    super::series::DISTINCT_OR_ODD_PARTS,
    super::search::WALK,
    super::search::MEET,
    // The cones come last, since they may spend a share of the best time so far on sharpening their estimate.
    super::cones::MIXES,
];

/// Roughly what planning itself takes, for a few moves: mostly the logarithms in the bound and in the estimates.
pub(super) const PLANNING_SECONDS: f64 = 1000.0 * costs::FLOAT_FUNCTION;
/// What each move adds to planning: it is copied and sorted, and every route looks at it.
pub(crate) const MOVE_SECONDS: f64 = 6.0 * costs::BIG_OPERATION;
/// Below this, asking another route would cost more than it could save.
const CHEAP_ENOUGH: f64 = PLANNING_SECONDS / 2.0;

/// A search fits every problem, but may take minutes where a table takes a moment. A check waits no longer for it.
const LONGEST_SEARCH_TO_CHECK: f64 = 1.0;

/// How the counts are wanted.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) modulus: Option<UBig>,
    pub(crate) method: Method,
    /// A method to take only if no other keeps to the limits.
    pub(crate) avoid: Option<Method>,
}

/// The best way to meet a demand, not yet set up.
pub(crate) struct Proposal {
    pub(super) demand: Demand,
    pub(super) shift: Shift,
    pub(super) choice: Choice,
    pub(super) estimate: Estimate,
}

pub(super) enum Choice {
    /// No move is left, so only the reduced target 0 may have a way.
    Trivial { at_zero: bool },
    /// A route for the reduced `problem`, whose counts have at most so many `bits`. The `runner_up` stands by if the
    /// route's estimate rests on a sample.
    Route { route: &'static Route, runner_up: Option<Bid>, problem: Problem, bits: f64 },
    /// A rewrite, with a proposal for each of its parts.
    Sum(Vec<(Part, Proposal)>),
    /// A range would have to be written out, and has too many moves for that.
    TooManyMoves,
}

/// The best candidate for a job, which does not yet own the job's problem.
pub(super) enum Candidate {
    /// With the runner-up.
    Route(Bid, Option<Bid>),
    Rewrite(Choice, Estimate),
}

impl Candidate {
    pub(super) fn with_problem(self, problem: Problem, bits: f64) -> (Choice, Estimate) {
        match self {
            Self::Route(Bid { route, estimate }, runner_up) => {
                (Choice::Route { route, runner_up, problem, bits }, estimate)
            }
            Self::Rewrite(choice, estimate) => (choice, estimate),
        }
    }
}

/// The order in which candidates are preferred, the least first: by their standing, and then by their time.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Rank {
    standing: Standing,
    wall_seconds: f64,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Standing {
    Acceptable,
    /// It keeps to the limits, but its method is the one to avoid.
    LastResort,
    /// It would pass a limit. If every candidate would, the refusal gives the estimate of the cheapest.
    OverLimit,
}

impl Rank {
    /// The time that a later candidate has to beat.
    pub(super) fn seconds_to_beat(self) -> f64 {
        if self.standing == Standing::Acceptable { self.wall_seconds } else { f64::INFINITY }
    }
}

impl Settings {
    pub(crate) fn new(modulus: Option<UBig>, method: Method) -> Self {
        Self { modulus, method, avoid: None }
    }

    /// Fails if the chosen method does not count this kind of problem, or if even the cheapest would pass a limit.
    ///
    /// Many refusals are dropped unread, so this does not find out whether another method or modulus would help.
    pub(crate) fn propose(&self, form: &NormalForm, demand: Demand, budget: &Budget<'_>) -> Result<Proposal> {
        self.propose_against(form, demand, f64::INFINITY, budget)
    }

    /// As [`propose`](Self::propose), where the caller has another way that takes so many seconds.
    pub(super) fn propose_against(
        &self,
        form: &NormalForm,
        demand: Demand,
        rival_seconds: f64,
        budget: &Budget<'_>,
    ) -> Result<Proposal> {
        // Sharpening an estimate must not take longer than the attempt that it is for.
        let rival_seconds = rival_seconds.min(budget.attempt_seconds());
        let proposal = self.cheapest(form, demand, rival_seconds, budget).ok_or_else(|| self.unfit(form))?;
        let cost = proposal.estimate.first_answer(&proposal.demand, budget);
        if budget.allows(cost) {
            return Ok(proposal);
        }
        if matches!(proposal.choice, Choice::TooManyMoves) && !cost.bytes.is_finite() {
            let cause = format!("over {MOST_MOVES} moves fit the target, and this count needs them one by one");
            return Err(Error::over_limit(cause).helped_by(&[Remedy::SmallerTarget, Remedy::FewerMoves]));
        }
        let has_several = form.free.moves.len() > 1 || !form.ranges.is_empty();
        let fewer_moves = if has_several { &[Remedy::FewerMoves][..] } else { &[] };
        Err(budget.refusal(&self.describe(&proposal), cost, &[&[Remedy::SmallerTarget], fewer_moves].concat()))
    }

    /// The best candidate, even if it passes a limit; `None` if the chosen method does not count this kind of problem.
    /// `rival_seconds` is the time to beat, such as that of a route for the sum that this problem is a part of.
    pub(super) fn cheapest(
        &self,
        form: &NormalForm,
        demand: Demand,
        rival_seconds: f64,
        budget: &Budget<'_>,
    ) -> Option<Proposal> {
        self.cheapest_as(Role::Whole, form, demand, rival_seconds, budget)
    }

    pub(super) fn cheapest_as(
        &self,
        role: Role,
        form: &NormalForm,
        demand: Demand,
        rival_seconds: f64,
        budget: &Budget<'_>,
    ) -> Option<Proposal> {
        if !form.ranges.is_empty() {
            return self.cheapest_over_ranges(role, form, demand, rival_seconds, budget);
        }
        let (reduced, shift) = form.reduce(&demand.smallest, &demand.largest);
        let problem = match reduced {
            Some(problem) if !problem.moves.is_empty() => problem,
            trivial => {
                let estimate = Estimate { each: 2.0 * costs::INLINE_OPERATION, ..Estimate::FREE };
                return Some(Proposal {
                    demand,
                    shift,
                    choice: Choice::Trivial { at_zero: trivial.is_some() },
                    estimate,
                });
            }
        };
        let bits = bound::bits(&problem, &demand.shifted(&shift).largest);
        let job =
            Job { rival_seconds, ..Job::new(&problem, demand.shifted(&shift), self.modulus.as_ref(), bits, budget) };
        let (choice, estimate) = self.best_candidate(role, ROUTES, job, budget)?.with_problem(problem, bits);
        Some(Proposal { demand, shift, choice, estimate })
    }

    /// The best of these routes and of the rewrites.
    pub(super) fn best_candidate(
        &self,
        role: Role,
        routes: &'static [Route],
        mut job: Job<'_>,
        budget: &Budget<'_>,
    ) -> Option<Candidate> {
        let route = self.best_route(routes, &mut job, budget);
        match self.better_rewrite(role, route.map(|(rank, ..)| rank), &job, budget) {
            Some((choice, estimate)) => Some(Candidate::Rewrite(choice, estimate)),
            None => route.map(|(_, bid, runner_up)| Candidate::Route(bid, runner_up)),
        }
    }

    /// The best route's rank and bid, and the bid to fall back on. It keeps the job's time to beat up to date.
    fn best_route(
        &self,
        routes: &'static [Route],
        job: &mut Job<'_>,
        budget: &Budget<'_>,
    ) -> Option<(Rank, Bid, Option<Bid>)> {
        let mut best: Option<(Rank, Bid, Option<Bid>)> = None;
        for route in routes.iter().filter(|route| [route.method, Method::Auto].contains(&self.method)) {
            let Some(estimate) = route.estimate(job) else { continue };
            let rank = self.rank(Some(route.method), &estimate, &job.demand, budget);
            if best.is_none_or(|(best_rank, ..)| rank < best_rank) {
                let runner_up = best.filter(|(beaten, ..)| route.is_sampled && beaten.standing == Standing::Acceptable);
                best = Some((rank, Bid { route, estimate }, runner_up.map(|(_, bid, _)| bid)));
            }
            job.rival_seconds = job.rival_seconds.min(rank.seconds_to_beat());
            if rank.seconds_to_beat() < CHEAP_ENOUGH {
                break;
            }
        }
        best
    }

    /// The best rewrite, if it outranks the best route.
    fn better_rewrite(
        &self,
        role: Role,
        mut best: Option<Rank>,
        job: &Job<'_>,
        budget: &Budget<'_>,
    ) -> Option<(Choice, Estimate)> {
        if best.is_some_and(|rank| rank.seconds_to_beat() < CHEAP_ENOUGH) {
            return None;
        }
        let mut winner = None;
        for parts in identities::all(job, role) {
            let mut estimate = Estimate::FREE;
            let proposals = parts.into_iter().map(|(part, form)| {
                let proposal =
                    self.cheapest_as(Role::Part, &form, part.demand(&job.demand), job.rival_seconds, budget)?;
                part.add_cost(&mut estimate, &proposal, job);
                Some((part, proposal))
            });
            let Some(sum) = proposals.collect::<Option<_>>().map(Choice::Sum) else { continue };
            let rank = self.rank(sum.method(), &estimate, &job.demand, budget);
            if best.is_none_or(|best| rank < best) {
                (best, winner) = (Some(rank), Some((sum, estimate)));
            }
        }
        winner
    }

    pub(super) fn rank(
        &self,
        method: Option<Method>,
        estimate: &Estimate,
        demand: &Demand,
        budget: &Budget<'_>,
    ) -> Rank {
        let wall_seconds = estimate.on_threads(estimate.seconds(demand.targets), budget);
        let is_long_search = method == Some(Method::Search) && wall_seconds > LONGEST_SEARCH_TO_CHECK;
        let standing = if !budget.can_give(estimate.first_answer(demand, budget)) {
            Standing::OverLimit
        } else if self.avoid.is_some() && (method == self.avoid || is_long_search) {
            Standing::LastResort
        } else {
            Standing::Acceptable
        };
        Rank { standing, wall_seconds }
    }

    /// Refuses a proposal whose memory the machine cannot give.
    pub(crate) fn admit(&self, proposal: &Proposal, budget: &Budget<'_>) -> Result<()> {
        let memory = Cost { seconds: 0.0, bytes: proposal.estimate.bytes };
        budget.admit(&self.describe(proposal), memory, &[Remedy::SmallerTarget, Remedy::FewerMoves])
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

    fn unfit(&self, form: &NormalForm) -> Error {
        let has_stock =
            form.free.has_stock() || !form.required.is_empty() || form.ranges.iter().any(|range| !range.stock.is_any());
        let options = [(form.free.ordered, "sequences"), (!form.length.is_any(), "a length"), (has_stock, "stock")];
        let options = options.iter().filter(|(set, _)| *set).map(|(_, name)| *name).collect::<Vec<_>>().join(" and ");
        Error::invalid(format!("the method {} does not work with {options}", self.method))
            .helped_by(&[Remedy::LeaveOut(OptionKind::Method)])
    }
}

impl Choice {
    fn method(&self) -> Option<Method> {
        match self {
            Self::Trivial { .. } | Self::TooManyMoves => None,
            Self::Route { route, .. } => Some(route.method),
            Self::Sum(parts) => parts.iter().find_map(|(_, proposal)| proposal.method()),
        }
    }
}

impl Proposal {
    /// `None` if the counts need no method.
    pub(crate) fn method(&self) -> Option<Method> {
        self.choice.method()
    }

    /// Whether it would take the same steps with another modulus.
    pub(super) fn ignores_modulus(&self) -> bool {
        match &self.choice {
            Choice::Trivial { .. } | Choice::TooManyMoves => false,
            Choice::Route { route, .. } => route.ignores_modulus || route.method == Method::Search,
            Choice::Sum(parts) => parts.iter().any(|(_, proposal)| proposal.ignores_modulus()),
        }
    }
}
