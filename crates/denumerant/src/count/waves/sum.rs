//! Adding the waves up at a target.
//!
//! Over a denominator D that they all share, the waves' coefficients add up to one polynomial with whole coefficients,
//! whose value is D times the count. So the count modulo M needs only that value modulo M·D.

use std::sync::{Mutex, PoisonError};

use dashu_int::ops::{DivRem, RemEuclid};
use dashu_int::{IBig, UBig};

use super::cost::{self, Evaluation, Holding};
use super::exact::{Coefficients, Waves};
use crate::arith::big;
use crate::count::route::Prepared;
use crate::error::{Error, Result};
use crate::runtime::{Budget, Cost, Meter, costs};

/// Numbers in which the polynomial is summed and evaluated.
pub(super) trait Arithmetic: Send + Sync {
    type Number: Clone + Default + Send + Sync;

    fn number(&self, exact: IBig) -> Self::Number;
    fn add(sum: &mut Self::Number, term: &Self::Number);
    /// The count, from the polynomial's coefficients. They may be overwritten. The meter is told of `seconds` in all.
    fn count(
        &self,
        coefficients: &mut [Self::Number],
        target: &UBig,
        seconds: f64,
        meter: &mut Meter<'_>,
    ) -> Result<UBig>;
}

/// Machine words, which are ten times quicker where they will do.
pub(super) enum Words {
    /// Modulo 2^128, where the odd part of D has an inverse, and the count is left shifted by D's twos.
    Wrapping { inverse: u128, twos: usize, modulus: Option<UBig> },
    /// Modulo M·D, which is under 2^63.
    Modular { ring: u64, denominator: u64 },
}

impl Words {
    /// For counts up to 2^bits.
    pub(super) fn new(denominator: &UBig, modulus: Option<&UBig>, bits: f64) -> Option<Self> {
        if let Some(ring) = modulus.and_then(|modulus| i64::try_from(modulus * denominator).ok()) {
            return Some(Self::Modular { ring: ring as u64, denominator: denominator.try_into().ok()? });
        }
        let twos = denominator.trailing_zeros().filter(|&twos| bits + (twos as f64) < 128.0)?;
        let odd = low_bits(&(denominator >> twos));
        // Each of Newton's steps doubles the correct bits, from 3.
        let inverse =
            (0..6).fold(odd, |inverse, _| inverse.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(inverse))));
        Some(Self::Wrapping { inverse, twos, modulus: modulus.cloned() })
    }
}

fn low_bits(number: &UBig) -> u128 {
    number & u128::MAX
}

impl Arithmetic for Words {
    type Number = u128;

    fn number(&self, exact: IBig) -> u128 {
        match self {
            Self::Wrapping { .. } => (exact & IBig::from(u128::MAX)).try_into().expect("it has 128 bits"),
            &Self::Modular { ring, .. } => i64::rem_euclid(exact % ring as i64, ring as i64) as u128,
        }
    }

    #[inline]
    fn add(sum: &mut u128, term: &u128) {
        *sum = sum.wrapping_add(*term);
    }

    #[inline]
    fn count(&self, coefficients: &mut [u128], target: &UBig, seconds: f64, meter: &mut Meter<'_>) -> Result<UBig> {
        meter.spend(seconds)?;
        let falling = coefficients.iter().rev();
        Ok(match self {
            Self::Wrapping { inverse, twos, modulus } => {
                let target = low_bits(target);
                let value = falling.fold(0u128, |value, &next| value.wrapping_mul(target).wrapping_add(next));
                big::reduce((value.wrapping_mul(*inverse) >> twos).into(), modulus.as_ref())
            }
            &Self::Modular { ring, denominator } => {
                let target = u128::from(target % ring);
                let value = falling.fold(0, |value, next| (value * target + next) % u128::from(ring));
                (value as u64 / denominator).into()
            }
        })
    }
}

/// Big integers, exact or modulo M·D.
pub(super) struct Bigs {
    denominator: UBig,
    ring: Option<IBig>,
}

impl Bigs {
    pub(super) fn new(denominator: UBig, modulus: Option<&UBig>) -> Self {
        Self { ring: modulus.map(|modulus| (modulus * &denominator).into()), denominator }
    }

    fn reduce(&self, number: IBig) -> IBig {
        match &self.ring {
            Some(ring) => number.rem_euclid(ring).into(),
            None => number,
        }
    }
}

impl Arithmetic for Bigs {
    type Number = IBig;

    fn number(&self, exact: IBig) -> IBig {
        exact
    }

    #[inline]
    fn add(sum: &mut IBig, term: &IBig) {
        *sum += term;
    }

    fn count(&self, coefficients: &mut [IBig], target: &UBig, seconds: f64, meter: &mut Meter<'_>) -> Result<UBig> {
        let value = evaluate(coefficients, target, |number| self.reduce(number), seconds, meter)?;
        match UBig::try_from(value).map(|value| value.div_rem(&self.denominator)) {
            Ok((count, rest)) if rest.is_zero() => Ok(count),
            _ => Err(Error::disagreement("the waves do not add up to a whole number; please report this")),
        }
    }
}

/// Appends the counts at `targets`, keeping no wave: each is evaluated at every target as soon as it is found. That takes
/// more products than adding the coefficients first, but only one number for each target.
pub(super) fn count_wave_by_wave(
    bigs: &Bigs,
    waves: &Waves<'_>,
    targets: &[UBig],
    evaluation: Evaluation,
    counts: &mut Vec<UBig>,
    budget: &Budget<'_>,
) -> Result<()> {
    let values = Mutex::new(vec![IBig::ZERO; targets.len()]);
    let holding = Holding { coefficient: 0.0, prime: 0.0, other: evaluation.bytes };
    waves.find(holding, budget, |Coefficients { period, depth, numerators, denominator }| {
        let (cofactor, mut meter) = (&bigs.denominator / &denominator, Meter::new(budget));
        for (index, target) in targets.iter().enumerate() {
            let place = if targets.len() < period { index } else { target % period };
            let (row, seconds) =
                (&numerators[place * depth..][..depth], cost::cost_to_evaluate(depth, &denominator, target).seconds);
            let value =
                evaluate(&mut row.to_vec(), target, |number| bigs.reduce(number), seconds, &mut meter)? * &cofactor;
            values.lock().unwrap_or_else(PoisonError::into_inner)[index] += value;
            meter.spend(costs::big_product(1.0, big::words(&cofactor)))?;
        }
        Ok(())
    })?;
    for value in values.into_inner().unwrap_or_else(PoisonError::into_inner) {
        counts.push(bigs.count(&mut [value], &UBig::ZERO, 0.0, &mut Meter::new(budget))?);
        budget.check()?;
    }
    Ok(())
}

/// A polynomial's value, by Estrin's scheme: joining terms in pairs keeps the products balanced, and so subquadratic.
/// There is at least one coefficient, and they are overwritten. The meter is told of `seconds` in all.
pub(crate) fn evaluate(
    mut coefficients: &mut [IBig],
    at: &UBig,
    reduce: impl Fn(IBig) -> IBig,
    seconds: f64,
    meter: &mut Meter<'_>,
) -> Result<IBig> {
    let level_seconds = seconds / f64::from(coefficients.len().next_power_of_two().ilog2());
    let mut power = reduce(at.clone().into());
    while coefficients.len() > 1 {
        let pairs = coefficients.len().div_ceil(2);
        for pair in 0..pairs {
            let high = coefficients.get_mut(2 * pair + 1).map(std::mem::take).unwrap_or_default();
            coefficients[pair] = reduce(high * &power + std::mem::take(&mut coefficients[2 * pair]));
            meter.spend(level_seconds / pairs as f64)?;
        }
        coefficients = &mut coefficients[..pairs];
        if pairs > 1 {
            power = reduce(power.sqr().into());
        }
    }
    Ok(reduce(std::mem::take(&mut coefficients[0])))
}

/// A whole wave over the shared denominator: for each place, a number for each power.
struct WholeWave<N> {
    period: usize,
    depth: usize,
    numbers: Vec<N>,
}

/// The sum of the waves.
pub(super) struct WaveSum<A: Arithmetic> {
    arithmetic: A,
    whole_waves: Vec<WholeWave<A::Number>>,
    /// If the targets were known: for each, the sum of the waves that were too long to keep.
    picked: Vec<Vec<A::Number>>,
    evaluation: Evaluation,
}

impl<A: Arithmetic> WaveSum<A> {
    /// If `targets` are given, it counts just those, in one call.
    pub(super) fn new(
        arithmetic: A,
        waves: &Waves<'_>,
        shared: &UBig,
        targets: Option<&[UBig]>,
        evaluation: Evaluation,
        budget: &Budget<'_>,
    ) -> Result<Self> {
        let picked = Mutex::new(vec![Vec::new(); targets.map_or(0, <[_]>::len)]);
        let holding =
            cost::holding_of_sums(std::mem::needs_drop::<A::Number>().then(|| big::log2(shared)), evaluation.bytes);
        let whole_waves = waves.find(holding, budget, |Coefficients { period, depth, numerators, denominator }| {
            let cofactor = shared / denominator;
            let mut meter = Meter::with_step(budget, costs::big_product(2.0, big::words(&cofactor)));
            let is_whole = numerators.len() == period * depth;
            let mut scaled = numerators.into_iter().map(|numerator| arithmetic.number(numerator * &cofactor));
            let mut numbers = Vec::with_capacity(if is_whole { period * depth } else { depth });
            for place in 0..scaled.len() / depth {
                numbers.extend(scaled.by_ref().take(depth));
                meter.add(depth)?;
                if !is_whole {
                    let sums = &mut picked.lock().unwrap_or_else(PoisonError::into_inner)[place];
                    sums.reserve_exact(depth.saturating_sub(sums.len()));
                    sums.resize(depth.max(sums.len()), A::Number::default());
                    add_all::<A>(sums, &numbers);
                    numbers.clear();
                }
            }
            Ok(is_whole.then_some(WholeWave { period, depth, numbers }))
        })?;
        let mut whole_waves: Vec<_> = whole_waves.into_iter().flatten().collect();
        whole_waves.sort_unstable_by_key(|wave| wave.period);
        Ok(Self {
            arithmetic,
            whole_waves,
            picked: picked.into_inner().unwrap_or_else(PoisonError::into_inner),
            evaluation,
        })
    }

    /// `first` is the place of the first of `targets` among those of the call.
    fn count_run(&self, first: usize, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (smooth, periodic) = self.whole_waves.split_first().expect("period 1 is always kept");
        let (mut coefficients, mut meter) = (smooth.numbers.clone(), Meter::new(budget));
        for (index, target) in (first..).zip(targets) {
            coefficients.clone_from_slice(&smooth.numbers);
            let word = usize::try_from(target);
            for WholeWave { period, depth, numbers } in periodic {
                let place = word.map_or_else(|_| target % period, |word| word % period);
                add_all::<A>(&mut coefficients, &numbers[place * depth..][..*depth]);
            }
            add_all::<A>(&mut coefficients, self.picked.get(index).map_or(&[], Vec::as_slice));
            counts.push(self.arithmetic.count(&mut coefficients, target, self.evaluation.seconds, &mut meter)?);
        }
        meter.report()
    }
}

#[inline]
fn add_all<A: Arithmetic>(sums: &mut [A::Number], terms: &[A::Number]) {
    for power in 0..terms.len() {
        A::add(&mut sums[power], &terms[power]);
    }
}

impl<A: Arithmetic> Prepared for WaveSum<A> {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let run = Meter::steps_at_a_stretch(self.evaluation.seconds);
        if targets.len() <= run {
            counts.reserve(targets.len());
            return self.count_run(0, targets, counts, budget);
        }
        let bytes = budget.job_bytes(self.evaluation.bytes, self.evaluation.peak_bytes);
        let cost = Cost { seconds: targets.len() as f64 * self.evaluation.seconds, bytes };
        let found = budget.map(targets.chunks(run).enumerate(), cost, |(index, targets)| {
            let mut counts = Vec::with_capacity(targets.len());
            self.count_run(index * run, targets, &mut counts, budget).map(|()| counts)
        })?;
        counts.extend(found.into_iter().flatten());
        Ok(())
    }
}
