//! Sylvester's waves: the count as a sum of residues at roots of unity.
//!
//! count(n) = Σ_z [t^−1] z^−n·e^nt / ∏ (1 − z^a·e^−at), over the roots of unity z with z^a = 1 for some move a. The
//! roots at which that holds for the same m moves make one wave: a polynomial in n with m coefficients, each of which
//! repeats with period j, the greatest common divisor of those moves. Held as rows of j numbers, it needs no root:
//! dividing by 1 − z^a is a prefix sum round the cycles of n → n + a modulo j. For a few targets, a long wave with m = 1
//! is instead summed root by root (`roots`).
//!
//! It suits any target, and moves up to about 10^7. With k moves, a wave costs k·j additions and min(k, j)·j·m² / 2
//! products for each prime, and the number of primes does not depend on the target.

mod cost;
mod cycles;
mod exact;
mod height;
mod kernel;
mod periods;
mod roots;
mod rows;
mod sum;
#[cfg(test)]
mod tests;

use dashu_int::UBig;

use self::cost::{Evaluation, WavePlan};
pub(crate) use self::cost::{Holding, cost_to_evaluate};
pub(crate) use self::exact::Coefficients;
use self::exact::Waves;
pub(crate) use self::sum::evaluate;
use self::sum::{Bigs, WaveSum, Words};
use super::route::{Access, Estimate, Job, Prepared, Route};
use crate::arith::primes::{LANE_BITS, is_prime};
use crate::error::Result;
use crate::model::Method;
use crate::runtime::{Backend, Budget, Cost};

pub(super) const MIXES: Route = Route::new(Method::Waves, &[], estimate, prepare);

/// Up to this move, twice a period fits any `usize`, and the sum of all the moves is exact in a float.
const LARGEST_MOVE: u64 = (1 << 31) - 1;

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    Some(match WordJob::of(job) {
        Some(setting) => cost::estimate(job, &setting.moves, setting.prime).0,
        None => Estimate::OUT_OF_REACH,
    })
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let mut setting = WordJob::of(job).expect("the estimate was admitted");
    setting.evaluation = cost::estimate(job, &setting.moves, setting.prime).1;
    if job.demand.access == Access::Once { Ok(Box::new(setting)) } else { setting.sum(None, budget) }
}

/// A job in machine words. As a prepared route, it finds the waves anew for just the targets of a call.
struct WordJob {
    moves: Vec<u64>,
    modulus: Option<UBig>,
    /// The modulus, if it is a prime that can take the place of all the others.
    prime: Option<u64>,
    bits: f64,
    evaluation: Evaluation,
}

impl WordJob {
    fn of(job: &Job<'_>) -> Option<Self> {
        job.problem.values().next_back().filter(|&largest| *largest <= LARGEST_MOVE.into())?;
        let moves = job.problem.words()?;
        let prime = job.modulus.and_then(|modulus| u64::try_from(modulus).ok()).filter(|&modulus| {
            (moves.len() as u64 + 1..1 << LANE_BITS).contains(&modulus)
                && moves.iter().all(|&value| value < modulus || !value.is_multiple_of(modulus))
                && is_prime(modulus)
        });
        Some(Self { moves, modulus: job.modulus.cloned(), prime, bits: job.bits, evaluation: Evaluation::default() })
    }

    fn sum(&self, targets: Option<&[UBig]>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
        let waves = Waves::new(&self.moves, self.prime, targets, budget)?;
        let (shared, modulus) = (waves.denominator(), self.modulus.as_ref());
        let plan = self.evaluation;
        Ok(match Words::new(&shared, modulus, self.bits) {
            Some(words) => Box::new(WaveSum::new(words, &waves, &shared, targets, plan, budget)?),
            None => Box::new(WaveSum::new(Bigs::new(shared.clone(), modulus), &waves, &shared, targets, plan, budget)?),
        })
    }
}

impl Prepared for WordJob {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        if targets.is_empty() {
            return Ok(());
        }
        if !self.evaluation.is_wave_by_wave {
            return self.sum(Some(targets), budget)?.count(targets, counts, budget);
        }
        let waves = Waves::new(&self.moves, self.prime, Some(targets), budget)?;
        let bigs = Bigs::new(waves.denominator(), self.modulus.as_ref());
        sum::count_wave_by_wave(&bigs, &waves, targets, self.evaluation, counts, budget)
    }
}

/// Every wave in full, each passed through `keep`, in no fixed order. The moves are in rising order, under 2^31, and
/// have no common factor.
pub(crate) fn in_full<T: Send>(
    moves: &[u64],
    holding: Holding,
    budget: &Budget<'_>,
    keep: impl Fn(Coefficients) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    Waves::new(moves, None, None, budget)?.find(holding, budget, keep)
}

/// What [`in_full`] would take, and about how many bits its numerators would have together.
pub(crate) fn cost_in_full(moves: &[u64], holding: Holding, backend: Backend) -> (Cost, f64) {
    let (sizes, waves) = (cost::Sizes::new(moves), periods::waves_of(moves));
    let (mut seconds, mut all_bits) = (0.0, 0.0);
    for &wave in &waves {
        let (bits, period) = (sizes.bits(wave).0, wave.period as f64);
        seconds += WavePlan::in_rows(wave, cost::primes_for(bits)).cost(moves.len(), period, backend).seconds;
        all_bits += bits * period * wave.depth as f64;
    }
    let plans = waves.iter().map(|&wave| WavePlan::in_rows(wave, cost::primes_for(sizes.bits(wave).0)));
    (Cost { seconds, bytes: holding.peak(plans, moves.len(), f64::INFINITY, backend) }, all_bits)
}
