//! Power series: the count for every total up to the target, in time that hardly depends on the moves.
//!
//! Mixes are the coefficients of exp(log F), and log F is a sum over the moves that a sieve finds. Sequences are those
//! of 1/(1 − Σ x^a). Either takes n·log n for a target n: once for a modulus, or once for each 50 bits of an exact
//! count. Best for very many moves.

mod guard;
mod logarithm;
mod rademacher;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

pub(super) use self::rademacher::ROUTE as PARTITIONS;
use super::route::{Access, Estimate, Job, Prepared, Route};
use crate::arith::big;
use crate::arith::ntt::FRESH_BYTE;
use crate::arith::polynomial::power_series::{self, Recurrence, Workspace};
use crate::arith::polynomial::{Algebra, Big, Domain, Moduli, Small};
use crate::error::{Remedy, Result};
use crate::model::Method;
use crate::runtime::{Budget, Cost};

pub(super) const ROUTE: Route = Route::new(Method::Series, estimate, prepare);

/// Longer than any transform allows, and short enough for exponents to fit 32 bits.
const TOO_LONG: usize = 1 << 30;

/// Where the series is found, and at what cost.
struct Scheme {
    domain: Domain,
    /// The primes that have guard digits.
    shared: Vec<usize>,
    per_modulus: Cost,
    estimate: Estimate,
}

fn length(job: &Job<'_>) -> Option<usize> {
    usize::try_from(&job.demand.largest).ok().filter(|&largest| largest < TOO_LONG).map(|largest| largest + 1)
}

/// The modulus, unless it is so long that counting exactly must be cheaper.
fn useful_modulus<'a>(job: &Job<'a>) -> Option<&'a UBig> {
    job.modulus.filter(|modulus| (modulus.bit_len() as f64) < job.bits.max(64.0))
}

impl Scheme {
    /// With a budget, all the factors of the modulus are sought; without, only the likely ones.
    fn cheapest(job: &Job<'_>, length: usize, budget: Option<&Budget<'_>>) -> Result<Option<Self>> {
        let sieve = if job.problem.ordered { 0.0 } else { logarithm::seconds(job.problem, length) };
        let mut schemes = Vec::from_iter(Self::of(job, length, sieve, Domain::Exact { bits: job.bits }, Vec::new()));
        if let Some(modulus) = useful_modulus(job) {
            let limit = if budget.is_some() { length } else { length.min(guard::QUICK_SEARCH) };
            let shared = if job.problem.ordered { Vec::new() } else { guard::shared_primes(modulus, limit, budget)? };
            let domain = Domain::Modulo(guard::widened(modulus, &shared, length));
            schemes.extend(Self::of(job, length, sieve, domain, shared));
        }
        let rank = |Self { estimate, .. }: &Self| (estimate.bytes > job.memory, estimate.seconds(job.demand.targets));
        Ok(schemes.into_iter().min_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("an estimate is a number")))
    }

    fn of(job: &Job<'_>, length: usize, sieve: f64, domain: Domain, shared: Vec<usize>) -> Option<Self> {
        let (prices, demand) = (domain.prices(power_series::extent(length), job.backend)?, &job.demand);
        let given = match job.problem.ordered {
            true => big::approx(job.problem.values().next_back()?).min(length as f64 - 1.0) as usize + 1,
            false => length,
        };
        let per_modulus = recurrence(job.problem.ordered, &shared).cost(given, length, &prices);
        let span = big::approx(&(&demand.largest - &demand.smallest)) + 1.0;
        let kept = if demand.access == Access::Once { demand.targets } else { span };
        let is_in_place = prices.moduli == 1.0 && given == length && domain.is_small();
        let bytes = per_modulus.bytes
            + if is_in_place { 0.0 } else { 8.0 * given as f64 }
            + prices.moduli * kept * prices.coefficient_bytes;
        let estimate = Estimate {
            setup: sieve + prices.setup + prices.moduli * per_modulus.seconds + bytes * FRESH_BYTE,
            each: prices.combine + job.printing().seconds,
            bytes: bytes + prices.setup_bytes + job.printing().bytes,
            threads: prices.threads,
        };
        Some(Self { domain, shared, per_modulus, estimate })
    }
}

fn recurrence(ordered: bool, shared: &[usize]) -> Recurrence<'_> {
    if ordered { Recurrence::Reciprocal } else { Recurrence::Exponential { shared } }
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    if !job.problem.length.is_any() || job.problem.ordered && job.problem.has_stock() {
        return None;
    }
    let scheme = length(job).and_then(|length| Scheme::cheapest(job, length, None).ok()?);
    Some(scheme.map_or(Estimate::OUT_OF_REACH, |scheme| scheme.estimate))
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let length = length(job).expect("the estimate was finite");
    // A factor of the modulus that the estimate did not look for may have raised the cost.
    let scheme = Scheme::cheapest(job, length, Some(budget))?;
    let bytes = scheme.as_ref().map_or(f64::INFINITY, |scheme| scheme.estimate.bytes);
    budget.admit("the series", Cost { seconds: 0.0, bytes }, &[Remedy::SmallerTarget, Remedy::PrimeModulus])?;
    let scheme = scheme.expect("it was admitted");

    let given = if job.problem.ordered {
        moves_by_value(job, length)
    } else {
        logarithm::derivative(job.problem, length, budget)?
    };
    let (moduli, is_small) = (scheme.domain.moduli(job.modulus, budget)?, scheme.domain.is_small());
    let series = Series { scheme, moduli, given: Some(given), length, ordered: job.problem.ordered };
    if is_small { series.prepared::<Small>(job, budget) } else { series.prepared::<Big>(job, budget) }
}

/// The coefficients of Σ x^a.
fn moves_by_value(job: &Job<'_>, length: usize) -> Vec<i64> {
    let mut moves = Vec::new();
    for value in job.problem.values().filter_map(|value| usize::try_from(value).ok()).filter(|&value| value < length) {
        moves.resize(value + 1, 0);
        moves[value] += 1;
    }
    moves
}

struct Series {
    scheme: Scheme,
    moduli: Moduli,
    /// The series s of the recurrence, without its final zeros.
    given: Option<Vec<i64>>,
    length: usize,
    ordered: bool,
}

impl Series {
    fn prepared<A: Algebra>(mut self, job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
        if job.demand.access == Access::Once {
            return Ok(Box::new(Pending::<A>(self, std::marker::PhantomData)));
        }
        let first = index(&job.demand.smallest);
        let rows = self.solve::<A>(|row| row[first..].to_vec(), budget)?;
        Ok(Box::new(KeptCounts::<A> { moduli: self.moduli, first, rows }))
    }

    /// What `keep` takes from each modulus's row of counts.
    fn solve<A: Algebra>(
        &mut self,
        keep: impl Fn(&[A::Coefficient]) -> Vec<A::Coefficient> + Sync,
        budget: &Budget<'_>,
    ) -> Result<Vec<Vec<A::Coefficient>>> {
        let (Scheme { shared, per_modulus, .. }, moduli) = (&self.scheme, &self.moduli.each);
        let given = self.given.take().expect("the series is solved once");
        let (terms, algebra) =
            (given.len(), |modulus| A::new(modulus, power_series::extent(self.length), budget.backend()));
        let run = |algebra: &A, workspace: &mut Workspace, row: &mut Vec<A::Coefficient>| {
            row.reserve_exact(self.length - terms);
            row.resize(self.length, A::Coefficient::default());
            workspace.solve(algebra, recurrence(self.ordered, shared), row, terms, budget)
        };
        if let [modulus] = &moduli[..] {
            let algebra = algebra(modulus);
            let mut row = given.into_iter().map(|number| algebra.coefficient(number)).collect();
            run(&algebra, &mut Workspace::default(), &mut row)?;
            return Ok(vec![keep(&row)]);
        }

        // Fresh memory costs about as much as the transforms, so each thread passes its own from one modulus to the next.
        let spare = Mutex::new(Vec::<(Workspace, Vec<A::Coefficient>)>::new());
        let spare = || spare.lock().expect("nothing panics while it is held");
        // What is kept stays in memory beside the running moduli.
        let share = budget.memory() / (budget.memory() - self.scheme.estimate.bytes + per_modulus.bytes);
        let cost =
            Cost { seconds: per_modulus.seconds * moduli.len() as f64, bytes: per_modulus.bytes * share.max(1.0) };
        budget.map_alike(moduli.iter(), cost, |modulus| {
            let (algebra, (mut workspace, mut row)) = (algebra(modulus), spare().pop().unwrap_or_default());
            row.clear();
            row.extend(given.iter().map(|&number| algebra.coefficient(number)));
            run(&algebra, &mut workspace, &mut row)?;
            let kept = keep(&row);
            spare().push((workspace, row));
            budget.spend(per_modulus.seconds).map(|()| kept)
        })
    }
}

fn index(total: &UBig) -> usize {
    total.try_into().expect("it is within the series")
}

/// Waits for its targets, and then keeps only those from each modulus.
struct Pending<A>(Series, std::marker::PhantomData<A>);

impl<A: Algebra> Prepared for Pending<A> {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let rows = self.0.solve::<A>(|row| targets.iter().map(|total| row[index(total)].clone()).collect(), budget)?;
        self.0.moduli.combine::<A>(&rows, 0..targets.len(), counts, budget)
    }
}

/// Every count from `first` on, for each modulus.
struct KeptCounts<A: Algebra> {
    moduli: Moduli,
    first: usize,
    rows: Vec<Vec<A::Coefficient>>,
}

impl<A: Algebra> Prepared for KeptCounts<A> {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        self.moduli.combine::<A>(&self.rows, targets.iter().map(|total| index(total) - self.first), counts, budget)
    }
}
