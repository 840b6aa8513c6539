//! Exact series for the partitions of one number, which need no smaller count and no list of the moves.
//!
//! `rademacher` counts all partitions, and `hagis` those into distinct parts, which are as many as those into odd parts.
//! Each series stops where its remainder is proven to be below [`REMAINDER`]. A term is found in `f64` if it is so small
//! that all such terms together err by under 2^−8, and else with [`GUARD_BITS`] after the point. So rounding the sum
//! gives the count.

mod hagis;
mod rademacher;
#[cfg(test)]
mod tests;

use std::ops::Range;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

pub(in crate::count) use self::rademacher::bits as bits_of_partitions;
use crate::arith::big;
use crate::arith::real::{self, Real};
use crate::count::route::{Estimate, Job, Prepared, Route};
use crate::error::{Error, Result};
use crate::model::Method;
use crate::problem::Feature::{Ranges, Stock};
use crate::problem::Progression;
use crate::runtime::{Backend, Budget, Cost};

pub(in crate::count) const ALL: Route =
    Route::new(Method::Series, &[Ranges], |job| RADEMACHER.estimate(job), |job, _| RADEMACHER.prepare(job))
        .ignoring_modulus();
pub(in crate::count) const DISTINCT_OR_ODD: Route =
    Route::new(Method::Series, &[Ranges, Stock], |job| HAGIS.estimate(job), |job, _| HAGIS.prepare(job))
        .ignoring_modulus();

const RADEMACHER: Series = Series {
    counts: |moves| moves.step.is_one(),
    bits: rademacher::bits,
    seconds: rademacher::seconds,
    count: rademacher::partitions,
};
const HAGIS: Series = Series {
    counts: |moves| {
        if moves.step.is_one() { moves.is_distinct() } else { moves.step == 2u8.into() && moves.stock.is_any() }
    },
    bits: hagis::bits,
    seconds: hagis::seconds,
    count: hagis::distinct_partitions,
};

/// Up to this target 48·n is exact in `f64`, and the terms are fewer than 2^24.
const LARGEST: u64 = 1 << 47;
const REMAINDER: f64 = 0.24;
const GUARD_BITS: usize = 64;
/// A term in `f64` errs by under 2^−44 of its bound, so those bounds may add up to 2^36.
const FLOAT_BITS: f64 = 36.0;
/// The binary places of the sum.
const PLACES: usize = 48;
/// One job has at most this many terms.
const MOST_TERMS_IN_JOB: u64 = 256;

#[derive(Clone, Copy)]
struct Series {
    /// Whether it counts these moves, which start at 1 and never end.
    counts: fn(&Progression) -> bool,
    /// A bound on the bits of the count for a target.
    bits: fn(f64) -> f64,
    seconds: fn(f64, Backend) -> f64,
    count: fn(u64, &Budget<'_>) -> Result<UBig>,
}

impl Series {
    fn estimate(&self, job: &Job<'_>) -> Option<Estimate> {
        job.range.as_ref().filter(|moves| moves.first.is_one() && moves.len.is_none() && (self.counts)(moves))?;
        if job.demand.largest > LARGEST.into() {
            return Some(Estimate::OUT_OF_REACH);
        }
        let [smallest, largest] = [&job.demand.smallest, &job.demand.largest].map(big::approx);
        Some(Estimate {
            setup: 0.0,
            each: (self.seconds)(smallest.midpoint(largest), job.backend) + job.printing().seconds,
            bytes: self.bytes(largest),
            threads: job.demand.targets,
        })
    }

    fn bytes(&self, target: f64) -> f64 {
        real::working_bytes((self.bits)(target))
    }

    fn prepare(self, job: &Job<'_>) -> Result<Box<dyn Prepared>> {
        Ok(Box::new(PreparedSeries { series: self, modulus: job.modulus.cloned() }))
    }
}

struct PreparedSeries {
    series: Series,
    modulus: Option<UBig>,
}

impl Prepared for PreparedSeries {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let sizes = || targets.iter().map(big::approx);
        let seconds = sizes().map(|target| (self.series.seconds)(target, budget.backend())).sum();
        let cost = Cost { seconds, bytes: self.series.bytes(sizes().fold(0.0, f64::max)) };
        counts.extend(budget.map(targets.iter(), cost, |target| {
            let count = match target.try_into().expect("it is at most the largest target") {
                0 | 1 => UBig::ONE,
                target => (self.series.count)(target, budget)?,
            };
            Ok(big::reduce(count, self.modulus.as_ref()))
        })?);
        Ok(())
    }
}

/// The precision for one term among `terms`, if its size is at most 2^`log_bound`; `None` if `f64` will do.
fn precision(log_bound: f64, terms: u64) -> Option<usize> {
    (log_bound + (terms as f64).log2() > FLOAT_BITS).then(|| log_bound as usize + GUARD_BITS)
}

/// A number of terms that leaves a small enough `remainder`: the least, if that bound falls steadily.
fn enough_terms(remainder: impl Fn(f64) -> f64) -> u64 {
    let suffices = |terms: u64| remainder(terms as f64) < REMAINDER;
    let ample = (4..u64::BITS).map(|power| 1 << power).find(|&terms| suffices(terms)).expect("the bound falls to zero");
    (0..ample.ilog2())
        .rev()
        .fold(ample, |terms, power| if suffices(terms - (1 << power)) { terms - (1 << power) } else { terms })
}

/// The whole number that the terms from 1 to `terms` add up to. `cost` is that of them all.
fn rounded_sum(
    terms: u64,
    cost: Cost,
    budget: &Budget<'_>,
    term: &(dyn Fn(u64) -> Result<Real> + Sync),
) -> Result<UBig> {
    // The first terms are by far the longest, so the jobs grow.
    let job =
        |first: u64| (first <= terms).then(|| first..(terms + 1).min(first + first.div_ceil(8).min(MOST_TERMS_IN_JOB)));
    let jobs: Vec<Range<u64>> = std::iter::successors(job(1), |last| job(last.end)).collect();
    let share = cost.seconds / jobs.len() as f64;
    let sums = budget.map(jobs.into_iter(), cost, |job| {
        let sum = job.map(|k| Ok(term(k)?.in_units_of(-(PLACES as isize)))).sum::<Result<IBig>>()?;
        budget.spend(share).map(|()| sum)
    })?;
    let sum: IBig = sums.into_iter().rev().sum();
    let nearest = (&sum + (IBig::ONE << (PLACES - 1))) >> PLACES;
    if (sum - (&nearest << PLACES)).unsigned_abs().bit_len() > PLACES - 2 {
        return Err(Error::disagreement("a series for partitions is not near a whole number; please report this"));
    }
    Ok(nearest.unsigned_abs())
}
