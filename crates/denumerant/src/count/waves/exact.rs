//! From residues to each wave's exact coefficients.
//!
//! Every wave has its own denominator and its own bound, so it takes only the primes that it needs itself. Their number
//! does not depend on the target, and for most waves they fit one vector.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use super::cost::{self, Holding, KernelWork, Sizes, WavePlan};
use super::height::{self, Factored};
use super::kernel::{self, Request};
use super::periods::{Anatomy, Wave, waves_of};
use super::roots;
use crate::arith::big;
use crate::arith::crt::Crt;
use crate::arith::lanes::on_lanes;
use crate::arith::primes::lane_primes;
use crate::arith::word::{inverse_mod, mul_mod, pow_mod};
use crate::error::{Remedy, Result};
use crate::runtime::{Budget, Cost, Meter, costs};

/// Numbers that one job combines from their residues.
const NUMBERS_IN_JOB: usize = 64;

/// A wave's coefficients at some places.
pub(crate) struct Coefficients {
    pub(crate) period: usize,
    /// How many powers of the target there are, from the 0th.
    pub(crate) depth: usize,
    /// For each place, one for each power.
    pub(crate) numerators: Vec<IBig>,
    pub(crate) denominator: UBig,
}

/// All the waves of some moves, ready to be found.
pub(super) struct Waves<'a> {
    moves: &'a [u64],
    /// If there is a prime, numerators are residues modulo it, and denominators are 1.
    prime: Option<u64>,
    /// A wave is found at the remainders of these if they are fewer than its period, and else at every place.
    targets: Option<&'a [UBig]>,
    measured: Vec<Measured>,
}

struct Measured {
    plan: WavePlan,
    excess: Factored,
    /// No numerator's size reaches 2^bits.
    bits: u64,
}

impl<'a> Waves<'a> {
    /// The moves are in rising order and have no common factor. `prime` divides none, and exceeds their number.
    pub(super) fn new(
        moves: &'a [u64],
        prime: Option<u64>,
        targets: Option<&'a [UBig]>,
        budget: &Budget<'_>,
    ) -> Result<Self> {
        let (waves, sizes) = (waves_of(moves), Sizes::new(moves));
        let picks = targets.map_or(f64::INFINITY, |targets| targets.len() as f64);
        let (sum, largest) = (moves.iter().sum::<u64>() as f64, moves[moves.len() - 1] as f64);
        let measure = |wave: Wave| {
            let plan = sizes.plan(wave, picks, prime, budget.backend());
            if prime.is_some() && !plan.by_roots {
                return Ok(Measured { plan, excess: Vec::new(), bits: 0 });
            }
            budget.check()?;
            let anatomy = Anatomy::new(wave, moves);
            let excess = height::excess(&anatomy);
            let excess_bits: f64 = excess.iter().map(|&(prime, times)| times as f64 * (prime as f64).log2()).sum();
            let bits = excess_bits + height::growth_bits(wave, sum, largest);
            let mut peak = height::quick_peak_bits(&anatomy);
            let lanes = |bits: f64| {
                let (backend, vectors) = cost::vectors(wave, cost::primes_for(bits), budget.backend());
                vectors * backend.width() as f64
            };
            if !plan.by_roots && lanes(bits + peak) > lanes(bits) {
                peak = height::peak_bits(&anatomy, budget)?;
            }
            let bits = (bits + peak).max(0.0) as u64 + 1;
            Ok(Measured { plan: WavePlan { primes: cost::primes_for(bits as f64), ..plan }, excess, bits })
        };
        let scanning = Cost { seconds: costs::WORD_STEP * sum * moves.len() as f64 / 5.0, bytes: 4.0 * largest };
        Ok(Self { moves, prime, targets, measured: budget.map(waves.into_iter().rev(), scanning, measure)? })
    }

    /// A multiple of every wave's denominator.
    pub(super) fn denominator(&self) -> UBig {
        if self.prime.is_some() {
            return UBig::ONE;
        }
        let mut excess = BTreeMap::new();
        for &(prime, times) in self.measured.iter().flat_map(|measured| &measured.excess) {
            excess.entry(prime).and_modify(|most: &mut u64| *most = times.max(*most)).or_insert(times);
        }
        height::multiply_out(&excess.into_iter().collect()) * big::product(self.moves.iter().map(|&value| value.into()))
    }

    /// Finds each wave and hands it to `keep`, in no fixed order.
    pub(super) fn find<T: Send>(
        &self,
        holding: Holding,
        budget: &Budget<'_>,
        keep: impl Fn(Coefficients) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (backend, targets) = (budget.backend(), self.targets);
        let picks = targets.map_or(usize::MAX, <[_]>::len);
        let cost_of =
            |Measured { plan, .. }: &Measured| plan.cost(self.moves.len(), picks.min(plan.wave.period) as f64, backend);
        let mut jobs: Vec<_> = self.measured.iter().map(|measured| (measured, cost_of(measured))).collect();
        jobs.sort_by(|a, b| b.1.seconds.total_cmp(&a.1.seconds));
        let seconds = jobs.iter().map(|job| job.1.seconds).sum();
        let bytes = jobs.iter().map(|job| job.1.bytes).fold(0.0, f64::max);
        // The plan could only guess at the bounds, so the work is admitted again now that they are known.
        let plans = self.measured.iter().map(|measured| measured.plan);
        let peak = holding.peak(plans.clone(), self.moves.len(), picks as f64, backend);
        let threads = budget.threads_for(seconds) as f64;
        let cost = Cost { seconds: seconds / threads, bytes: peak };
        if !budget.allows(cost) {
            return Err(budget.refusal("the waves", cost, &[Remedy::FewerMoves, Remedy::SmallerMoves]));
        }

        // A few more than are foreseen, since later primes are smaller.
        let most_primes =
            plans.filter(|plan| !plan.by_roots).map(|plan| plan.primes).fold(0.0, f64::max) as usize * 51 / 50 + 1;
        let primes = match self.prime {
            Some(prime) => vec![prime],
            None => {
                lane_primes().take(most_primes).map(|prime| budget.check().map(|()| prime)).collect::<Result<_>>()?
            }
        };
        let run = |(measured, _): (&Measured, Cost)| {
            let period = measured.plan.wave.period;
            let places: Vec<usize> = match targets.filter(|_| picks < period) {
                Some(targets) => targets.iter().map(|target| target % period).collect(),
                None => (0..period).collect(),
            };
            keep(self.coefficients(measured, &places, &primes, peak, budget)?)
        };
        // A wave that would hold up the rest spreads its own primes over the threads.
        let is_long = |job: &(&Measured, Cost)| {
            job.1.seconds * 4.0 * threads > seconds && job.0.plan.jobs(backend) > 2.0 * threads
        };
        let (long, short): (Vec<_>, Vec<_>) = jobs.into_iter().partition(is_long);
        let mut kept = long.into_iter().map(run).collect::<Result<Vec<_>>>()?;
        let seconds = short.iter().map(|job| job.1.seconds).sum();
        kept.extend(budget.map(short.into_iter(), Cost { seconds, bytes: budget.job_bytes(bytes, peak) }, run)?);
        Ok(kept)
    }

    /// `peak` is the most bytes that all the work takes on one thread.
    fn coefficients(
        &self,
        measured: &Measured,
        places: &[usize],
        supply: &[u64],
        peak: f64,
        budget: &Budget<'_>,
    ) -> Result<Coefficients> {
        budget.check()?;
        let Measured { plan: WavePlan { wave: wave @ Wave { period, depth }, by_roots, .. }, bits, .. } = *measured;
        let anatomy = Anatomy::new(wave, self.moves);
        let poles = anatomy.poles().iter().map(|pole| pole.value);
        if let Some(prime) = self.prime.filter(|_| !by_roots) {
            let over_poles = inverse_mod(poles.fold(1, |product, pole| mul_mod(product, pole, prime)), prime);
            let scales = [over_poles.expect("the prime divides no move")];
            let found =
                residues(&Request { anatomy: &anatomy, places, primes: supply, scales: &scales }, peak, budget)?;
            let numerators = found[0].iter().map(|&residue| IBig::from(residue as i64)).collect();
            return Ok(Coefficients { period, depth, numerators, denominator: UBig::ONE });
        }

        // Adding 2^bits makes every numerator positive.
        let crt = match by_roots {
            true => Crt::covering(bits as f64 + 1.0, roots::primes(period))?,
            false => Crt::covering(bits as f64 + 1.0, supply.iter().copied())?,
        };
        let (primes, offset) = (crt.moduli(), IBig::ONE << bits as usize);
        let offsets: Vec<u64> = primes.iter().map(|&prime| pow_mod(2, bits, prime)).collect();
        let excess = height::multiply_out(&measured.excess);
        let scales: Vec<u64> = primes.iter().map(|&prime| &excess % prime).collect();
        let request = Request { anatomy: &anatomy, places, primes, scales: &scales };
        let found = if by_roots { root_sums(&request, peak, budget)? } else { residues(&request, peak, budget)? };

        let (numbers, each) = (places.len() * depth, Crt::seconds(primes.len() as f64));
        let combine = |first: usize| {
            let job = first..numbers.min(first + NUMBERS_IN_JOB);
            let (mut shifted, mut numerators) = (Vec::with_capacity(primes.len()), Vec::with_capacity(job.len()));
            for number in job {
                let residues = found.iter().flat_map(|vector| {
                    let lanes = vector.len() / numbers;
                    &vector[number * lanes..][..lanes]
                });
                let shift = |(&residue, (&prime, &offset)): (&f64, (&u64, &u64))| {
                    (residue as i64 + offset as i64).rem_euclid(prime as i64) as u64
                };
                shifted.clear();
                shifted.extend(residues.zip(primes.iter().zip(&offsets)).map(shift));
                numerators.push(crt.combine(&shifted)? - &offset);
            }
            budget.spend(numerators.len() as f64 * each).map(|()| numerators)
        };
        let combining = Cost { seconds: numbers as f64 * each, bytes: 0.0 };
        let mut numerators = Vec::with_capacity(numbers);
        numerators.extend(budget.map((0..numbers).step_by(NUMBERS_IN_JOB), combining, combine)?.into_iter().flatten());
        let denominator = excess * big::product(poles.map(UBig::from));
        let Some(prime) = self.prime else { return Ok(Coefficients { period, depth, numerators, denominator }) };
        let inverse = inverse_mod(denominator % prime, prime).expect("the prime divides no move");
        numerators.iter_mut().for_each(|numerator| *numerator = &*numerator * inverse % IBig::from(prime));
        Ok(Coefficients { period, depth, numerators, denominator: UBig::ONE })
    }
}

/// As [`residues`], for a wave with one pole and primes that have its roots. Each prime makes a vector of its own.
fn root_sums(request: &Request<'_>, peak: f64, budget: &Budget<'_>) -> Result<Vec<Vec<f64>>> {
    let Request { anatomy, places, primes, scales } = *request;
    let one = cost::of_root_sum(anatomy.wave, anatomy.moves().len(), budget.backend());
    let seconds = one.seconds * (primes.len() * places.len()) as f64;
    let all = Cost { seconds, bytes: budget.job_bytes(one.bytes, peak) };
    budget.map(primes.iter().zip(scales), all, |(&prime, &scale)| {
        let mut meter = Meter::with_step(budget, one.seconds / (anatomy.wave.period / 2) as f64);
        let at_place = |&place: &usize| {
            budget.check()?;
            let sum = on_lanes!(budget.backend(), lanes => roots::sum(lanes, anatomy, place, prime, &mut meter))?;
            Ok(mul_mod(sum, scale, prime) as f64)
        };
        places.iter().map(at_place).collect()
    })
}

/// The kernel's result for each vector of the request's primes, which may be many.
fn residues(request: &Request<'_>, peak: f64, budget: &Budget<'_>) -> Result<Vec<Vec<f64>>> {
    let (wave, moves) = (request.anatomy.wave, request.anatomy.moves().len());
    let ((backend, _), work) =
        (cost::vectors(wave, request.primes.len() as f64, budget.backend()), KernelWork::of(wave, moves));
    let vectors = request.primes.chunks(backend.width()).zip(request.scales.chunks(backend.width()));
    let one = work.cost(backend);
    let all = Cost { seconds: one.seconds * vectors.len() as f64, bytes: budget.job_bytes(one.bytes, peak) };
    budget.map(vectors, all, |(primes, scales)| {
        budget.check()?;
        let (request, mut meter) =
            (Request { primes, scales, ..*request }, Meter::with_step(budget, one.seconds / work.steps));
        on_lanes!(backend, lanes => kernel::coefficients(lanes, &request, &mut meter))
    })
}
