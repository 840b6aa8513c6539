//! Power series: the count for every total up to the target, in time that hardly depends on the moves.
//!
//! Mixes are the coefficients of exp(log F), and log F is a sum over the moves that a sieve finds. Sequences are those
//! of 1/(1 − Σ x^a). Either takes n·log n for a target n: once for a modulus, or once for each 50 bits of an exact
//! count. Best for very many moves.

mod guard;
mod logarithm;
mod partitions;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

pub(super) use self::partitions::{ALL as PARTITIONS, DISTINCT_OR_ODD as DISTINCT_OR_ODD_PARTS, bits_of_partitions};
use super::route::{Access, Estimate, Job, Prepared, Route};
use crate::arith::polynomial::power_series::{self, Recurrence, Workspace};
use crate::arith::polynomial::{Algebra, Big, Domain, Moduli, Small};
use crate::arith::{big, factoring};
use crate::error::{Remedy, Result};
use crate::model::Method;
use crate::problem::Feature::{Order, Stock};
use crate::runtime::{Budget, Cost, Meter, costs};

pub(super) const ROUTE: Route = Route::new(Method::Series, &[Order, Stock], estimate, prepare);

/// Longer than any transform allows, and short enough for exponents to fit 32 bits.
const TOO_LONG: usize = 1 << 30;

/// Where the series is found, and at what cost.
struct SeriesPlan {
    domain: Domain,
    /// The primes that have guard digits.
    shared: Vec<u64>,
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

/// The modulus, if the series is divided by its exponents there, and so may need guard digits.
fn guarded_modulus<'a>(job: &Job<'a>) -> Option<&'a UBig> {
    useful_modulus(job).filter(|_| !job.problem.ordered)
}

impl SeriesPlan {
    /// `shared` holds the known prime factors of the guarded modulus that are below the length.
    fn cheapest(job: &Job<'_>, length: usize, shared: Vec<u64>) -> Option<Self> {
        let sieve = if job.problem.ordered { Cost::default() } else { logarithm::cost(job.problem, length) };
        let exact = Self::of(job, length, sieve, Domain::Exact { bits: job.bits }, Vec::new());
        let widened = useful_modulus(job).map(|modulus| guard::widened(modulus, &shared, length));
        let modular = widened.and_then(|modulus| Self::of(job, length, sieve, Domain::Modulo(modulus), shared));
        let rank = |Self { estimate, .. }: &Self| (estimate.bytes > job.memory, estimate.seconds(job.demand.targets));
        exact.into_iter().chain(modular).min_by(|a, b| rank(a).partial_cmp(&rank(b)).expect("an estimate is a number"))
    }

    fn of(job: &Job<'_>, length: usize, sieve: Cost, domain: Domain, shared: Vec<u64>) -> Option<Self> {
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
            setup: sieve.seconds + prices.setup + prices.moduli * per_modulus.seconds + bytes * costs::FRESH_BYTE,
            each: prices.combine + job.printing().seconds,
            bytes: bytes.max(sieve.bytes) + prices.setup_bytes + job.printing().bytes,
            threads: prices.threads,
        };
        Some(Self { domain, shared, per_modulus, estimate })
    }
}

fn recurrence(ordered: bool, shared: &[u64]) -> Recurrence<'_> {
    if ordered { Recurrence::Reciprocal } else { Recurrence::Exponential { shared } }
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    if job.features.has(Order) && job.features.has(Stock) {
        return None;
    }
    let scheme = length(job).and_then(|length| {
        let likely_primes = |modulus| factoring::prime_factors(modulus, length.min(guard::QUICK_SEARCH) as u64);
        SeriesPlan::cheapest(job, length, guarded_modulus(job).map(likely_primes).unwrap_or_default())
    });
    Some(scheme.map_or(Estimate::OUT_OF_REACH, |scheme| scheme.estimate))
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let length = length(job).expect("the estimate was finite");
    let mut meter = Meter::new(budget);
    let all_primes = |modulus| factoring::try_prime_factors(modulus, length as u64, |seconds| meter.spend(seconds));
    let shared = guarded_modulus(job).map(all_primes).transpose()?.unwrap_or_default();
    // A factor of the modulus that the estimate did not look for may have raised the cost.
    let remedies = [Remedy::SmallerTarget].into_iter().chain(shared.first().map(|_| Remedy::PrimeModulus));
    let scheme = SeriesPlan::cheapest(job, length, shared);
    let bytes = scheme.as_ref().map_or(f64::INFINITY, |scheme| scheme.estimate.bytes);
    budget.admit("the series", Cost { seconds: 0.0, bytes }, &Vec::from_iter(remedies))?;
    let scheme = scheme.expect("it was admitted");

    let given = if job.problem.ordered {
        moves_by_value(job, length)
    } else {
        logarithm::derivative(job.problem, length, budget)?
    };
    let prepared = if scheme.domain.is_small() { Series::<Small>::prepared } else { Series::<Big>::prepared };
    prepared(job, scheme, given, budget)
}

/// The coefficients of Σ x^a.
fn moves_by_value(job: &Job<'_>, length: usize) -> Vec<i64> {
    let values =
        || job.problem.values().filter_map(|value| usize::try_from(value).ok()).filter(|&value| value < length);
    let mut moves = vec![0; values().next_back().map_or(0, |largest| largest + 1)];
    values().for_each(|value| moves[value] += 1);
    moves
}

struct Series<A: Algebra> {
    scheme: SeriesPlan,
    moduli: Moduli,
    /// The series s of the recurrence, without its final zeros.
    given: Option<Vec<i64>>,
    length: usize,
    ordered: bool,
    /// A total, and for each modulus every count from that total on. `None` if the targets come in one call: the series
    /// then waits for them, and keeps only their counts.
    kept: Option<(usize, Vec<Vec<A::Coefficient>>)>,
}

impl<A: Algebra> Series<A> {
    fn prepared(job: &Job<'_>, scheme: SeriesPlan, given: Vec<i64>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
        let (moduli, length) = (scheme.domain.moduli(job.modulus, budget)?, index(&job.demand.largest) + 1);
        let mut series = Self { scheme, moduli, given: Some(given), length, ordered: job.problem.ordered, kept: None };
        if job.demand.access != Access::Once {
            let first = index(&job.demand.smallest);
            series.kept = Some((first, series.solve(|row| row[first..].to_vec(), budget)?));
        }
        Ok(Box::new(series))
    }

    /// Finds the row of counts for each modulus, and gives what `keep` takes from each row.
    fn solve(
        &mut self,
        keep: impl Fn(&[A::Coefficient]) -> Vec<A::Coefficient> + Sync,
        budget: &Budget<'_>,
    ) -> Result<Vec<Vec<A::Coefficient>>> {
        let (SeriesPlan { shared, per_modulus, .. }, moduli) = (&self.scheme, &self.moduli.each);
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

        // Fresh memory costs about as much as the transforms, so a thread reuses its memory for its next modulus.
        let spare = Mutex::new(Vec::<(Workspace, Vec<A::Coefficient>)>::new());
        let spare = || spare.lock().expect("nothing panics while it is held");
        let bytes = budget.job_bytes(per_modulus.bytes, self.scheme.estimate.bytes);
        let cost = Cost { seconds: per_modulus.seconds * moduli.len() as f64, bytes };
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

impl<A: Algebra> Prepared for Series<A> {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        if let Some((first, rows)) = &self.kept {
            return self.moduli.combine::<A>(rows, targets.iter().map(|total| index(total) - first), counts, budget);
        }
        let rows = self.solve(|row| targets.iter().map(|total| row[index(total)].clone()).collect(), budget)?;
        self.moduli.combine::<A>(&rows, 0..targets.len(), counts, budget)
    }
}
