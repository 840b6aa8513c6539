//! Answers whole-number targets as they come, keeping a plan for as long as it serves.
//!
//! What will be asked next is unknown, so this is the ski-rental problem: pay for each batch alone, until what has been
//! paid would have bought a set-up that lasts.

use dashu_int::UBig;

use super::plan::{Plan, Proposal, Settings};
use super::route::{Access, Demand};
use super::table;
use crate::arith::big;
use crate::error::Result;
use crate::model::Method;
use crate::problem::Problem;
use crate::runtime::Budget;

/// One call computes for about this long at most, unless a single answer takes longer, so that answers appear soon.
const BURST_SECONDS: f64 = 0.05;
/// Roughly what planning itself takes, for a few moves.
const PLANNING_SECONDS: f64 = 2e-5;

/// Counts for one problem at many targets.
pub(crate) struct Solver {
    problem: Problem,
    settings: Settings,
    plan: Option<Plan>,
    /// The method that gave the last counts.
    pub(crate) last_method: Option<Method>,
    /// Targets answered so far.
    answered: f64,
    /// Estimated seconds spent on targets since a lasting plan was last chosen.
    rent: f64,
}

impl Solver {
    /// The moves may be in any order, or none. `modulus` is at least 1.
    pub(crate) fn new(problem: Problem, modulus: Option<UBig>, method: Method) -> Self {
        Self::with_settings(problem, Settings { modulus, method, avoid: None, must_be_exact: false })
    }

    /// For counts that serve another answer, so that a refusal does not point to a modulus.
    pub(crate) fn exact(problem: Problem) -> Self {
        Self::with_settings(problem, Settings { modulus: None, method: Method::Auto, avoid: None, must_be_exact: true })
    }

    pub(crate) fn with_settings(problem: Problem, settings: Settings) -> Self {
        Self { problem, settings, plan: None, last_method: None, answered: 0.0, rent: 0.0 }
    }

    fn propose(&self, demand: Demand, budget: &Budget<'_>) -> Result<Proposal> {
        self.settings.propose(&self.problem, demand, budget)
    }

    /// Sets up for targets that are known to come. The access is not [`Access::Once`].
    pub(crate) fn expect(&mut self, demand: Demand, budget: &Budget<'_>) -> Result<()> {
        self.plan = None;
        self.plan = Some(self.settings.prepare(self.propose(demand, budget)?, budget)?);
        self.rent = 0.0;
        Ok(())
    }

    /// The estimated seconds for `demand`, or its refusal. Nothing is set up.
    pub(crate) fn foresee(&self, demand: Demand, budget: &Budget<'_>) -> Result<f64> {
        let targets = demand.targets;
        Ok(self.propose(demand, budget)?.estimate.seconds(targets))
    }

    pub(crate) fn count(&mut self, target: &UBig, budget: &Budget<'_>) -> Result<UBig> {
        let mut counts = Vec::with_capacity(1);
        self.count_some(std::slice::from_ref(target), &mut counts, budget)?;
        Ok(counts.swap_remove(0))
    }

    /// Appends the counts of the first few of `targets`: at least one, or else that one's error.
    pub(crate) fn count_some(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let before = counts.len();
        let result = self.serve(targets, counts, budget);
        if result.is_err() {
            // An interrupted plan may be half way through a step.
            self.plan = None;
            counts.truncate(before);
        }
        self.answered += (counts.len() - before) as f64;
        result
    }

    /// All the counts at once, if the present plan has them as words, and soon.
    pub(crate) fn count_words(&mut self, targets: &[u64], budget: &Budget<'_>) -> Result<Option<Vec<u64>>> {
        let ends = [targets.iter().min(), targets.iter().max()].map(|end| UBig::from(end.copied().unwrap_or(0)));
        let is_covered = self.servable(&ends) == ends.len();
        let Some(plan) = self.plan.as_mut().filter(|_| is_covered) else { return Ok(None) };
        let (seconds, is_rising) = (plan.estimate.each * targets.len() as f64, plan.demand.access == Access::Rising);
        if seconds > BURST_SECONDS || (is_rising && !targets.is_sorted()) {
            return Ok(None);
        }
        let counts = plan.count_words(targets, budget);
        match &counts {
            Ok(None) => {}
            Ok(Some(_)) => {
                if is_rising {
                    [_, plan.demand.smallest] = ends;
                }
                self.answered += targets.len() as f64;
                self.rent += seconds;
            }
            Err(_) => self.plan = None,
        }
        counts
    }

    fn serve(&mut self, mut targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        if let Some(count) = self.count_if_tiny(targets) {
            budget.detail(|| "method table, estimated 1 µs".to_owned());
            self.last_method = Some(Method::Table);
            counts.push(count);
            return Ok(());
        }
        let asked = targets.len();
        while self.servable(targets) == 0 {
            let once = match self.propose(Demand::of(targets, Access::Once), budget) {
                Err(error) if targets.len() == 1 || !error.is_over_limit() => return Err(error),
                once => once,
            };
            let lasting = self.lasting_demand(targets);
            let lasting_seconds = match once {
                Ok(_) if self.answered == 0.0 && targets.len() == 1 => None,
                _ => self.propose(lasting.clone(), budget).ok().map(|p| p.estimate.seconds(targets.len() as f64)),
            };
            match once {
                Ok(once) => {
                    let seconds = once.estimate.seconds(targets.len() as f64) + PLANNING_SECONDS;
                    // A long batch is better answered bit by bit, even at some cost.
                    let worth = self.rent + if targets.len() > 1 { 1.25 * seconds } else { seconds };
                    if lasting_seconds.is_none_or(|lasting| lasting > worth) {
                        self.rent += seconds;
                        self.plan = None;
                        self.last_method = once.method();
                        budget.expect(once.estimate.each * targets.len() as f64);
                        return self.settings.prepare(once, budget)?.count(targets, counts, budget);
                    }
                }
                Err(_) if lasting_seconds.is_some() => {}
                // The earlier targets may still be within reach, unless the first is not. With very many moves, each
                // proposal is slow.
                Err(_) => {
                    if targets.len() == asked {
                        self.propose(Demand::of(&targets[..1], Access::Once), budget)?;
                    }
                    budget.check()?;
                    targets = &targets[..targets.len() / 2];
                    continue;
                }
            }
            self.expect(lasting, budget)?;
        }
        let targets = &targets[..self.servable(targets)];
        let plan = self.plan.as_mut().expect("only a plan can serve targets");
        let seconds = plan.estimate.each * targets.len() as f64;
        budget.expect(seconds);
        self.rent += seconds;
        self.last_method = plan.method;
        if plan.demand.access == Access::Rising {
            plan.demand.smallest = targets[targets.len() - 1].clone();
        }
        plan.count(targets, counts, budget)
    }

    /// A first and only target that is counted sooner than it could be planned for.
    fn count_if_tiny(&self, targets: &[UBig]) -> Option<UBig> {
        let is_free_choice = self.settings.method == Method::Auto && self.settings.avoid.is_none();
        let ([target], true) = (targets, is_free_choice && self.answered == 0.0 && self.plan.is_none()) else {
            return None;
        };
        Some(big::reduce(table::count_tiny(&self.problem, target)?.into(), self.settings.modulus.as_ref()))
    }

    /// How many of the first targets the present plan should answer in one call.
    fn servable(&self, targets: &[UBig]) -> usize {
        let Some(Plan { demand, estimate, .. }) = &self.plan else { return 0 };
        // Far more targets have come than were planned for, so a costlier set-up may now pay.
        if demand.access == Access::Any
            && self.answered > 4.0 * demand.targets
            && self.rent > estimate.setup + BURST_SECONDS
        {
            return 0;
        }
        let mut least = &demand.smallest;
        let burst = targets.iter().take((BURST_SECONDS / estimate.each).max(1.0) as usize);
        burst
            .take_while(|&target| {
                let covered = least <= target && *target <= demand.largest;
                if demand.access == Access::Rising {
                    least = target;
                }
                covered
            })
            .count()
    }

    /// A demand that covers `targets` and, on the evidence so far, those to come.
    fn lasting_demand(&self, targets: &[UBig]) -> Demand {
        let Demand { largest, targets, .. } = Demand::of(targets, Access::Any);
        let largest = if self.answered > 0.0 { largest * 2u8 } else { largest };
        Demand { smallest: UBig::ZERO, largest, targets: targets + self.answered, access: Access::Any }
    }
}
