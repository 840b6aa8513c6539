//! Adding the waves up at a target.
//!
//! Over a denominator D that they all share, the waves' coefficients add up to one polynomial with whole coefficients,
//! whose value is D times the count. So the count modulo M needs only that value modulo M·D.

use std::sync::{Mutex, PoisonError};

use dashu_int::ops::{DivRem, RemEuclid};
use dashu_int::{IBig, UBig};

use super::exact::{Coefficients, Waves};
use crate::arith::big;
use crate::count::route::Prepared;
use crate::error::{Error, Result};
use crate::runtime::{Budget, Cost};

/// About how long a job of several targets takes.
const JOB_SECONDS: f64 = 5e-4;

/// Numbers in which the polynomial is summed and evaluated.
pub(super) trait Arithmetic: Send + Sync {
    type Number: Clone + Default + Send + Sync;

    fn number(&self, exact: IBig) -> Self::Number;
    fn add(sum: &mut Self::Number, term: &Self::Number);
    /// The count, from the polynomial's coefficients. They may be overwritten.
    fn count(&self, coefficients: &mut [Self::Number], target: &UBig, budget: &Budget<'_>) -> Result<UBig>;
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
        let (sign, size) = exact.into_parts();
        match (self, sign) {
            (Self::Wrapping { .. }, dashu_int::Sign::Positive) => low_bits(&size),
            (Self::Wrapping { .. }, dashu_int::Sign::Negative) => low_bits(&size).wrapping_neg(),
            (Self::Modular { ring, .. }, dashu_int::Sign::Positive) => (size % ring).into(),
            (Self::Modular { ring, .. }, dashu_int::Sign::Negative) => (ring - size % ring).into(),
        }
    }

    #[inline]
    fn add(sum: &mut u128, term: &u128) {
        *sum = sum.wrapping_add(*term);
    }

    #[inline]
    fn count(&self, coefficients: &mut [u128], target: &UBig, _: &Budget<'_>) -> Result<UBig> {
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

    fn count(&self, coefficients: &mut [IBig], target: &UBig, budget: &Budget<'_>) -> Result<UBig> {
        let value = evaluate(coefficients, target, |number| self.reduce(number), budget)?;
        match UBig::try_from(value).map(|value| value.div_rem(&self.denominator)) {
            Ok((count, rest)) if rest.is_zero() => Ok(count),
            _ => Err(Error::disagreement("the waves do not add up to a whole number; please report this")),
        }
    }
}

/// A polynomial's value, by Estrin's scheme: joining terms in pairs keeps the products balanced, and so subquadratic.
/// There is at least one coefficient, and they are overwritten.
pub(crate) fn evaluate(
    mut coefficients: &mut [IBig],
    at: &UBig,
    reduce: impl Fn(IBig) -> IBig,
    budget: &Budget<'_>,
) -> Result<IBig> {
    /// A product of fewer words is quicker than a look at the clock is worth.
    const LONG_WORDS: usize = 64;
    let mut power = reduce(at.clone().into());
    while coefficients.len() > 1 {
        let pairs = coefficients.len().div_ceil(2);
        for pair in 0..pairs {
            let high = coefficients.get_mut(2 * pair + 1).map(std::mem::take).unwrap_or_default();
            coefficients[pair] = reduce(high * &power + std::mem::take(&mut coefficients[2 * pair]));
            if power.as_sign_words().1.len() > LONG_WORDS {
                budget.check()?;
            }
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
pub(super) struct Sum<A: Arithmetic> {
    arithmetic: A,
    tables: Vec<WholeWave<A::Number>>,
    /// If the targets were known: for each, the sum of the waves that were too long to keep.
    picked: Vec<Vec<A::Number>>,
    /// Estimated seconds for one target.
    each: f64,
}

impl<A: Arithmetic> Sum<A> {
    /// If `targets` are given, it counts just those, in one call.
    pub(super) fn new(
        arithmetic: A,
        waves: &Waves<'_>,
        shared: &UBig,
        targets: Option<&[UBig]>,
        each: f64,
        budget: &Budget<'_>,
    ) -> Result<Self> {
        let picked = Mutex::new(vec![Vec::new(); targets.map_or(0, <[_]>::len)]);
        let tables = waves.find(targets, budget, |Coefficients { period, depth, numerators, denominator }| {
            let cofactor = shared / denominator;
            let scale = |(index, numerator): (usize, IBig)| {
                if index % 1024 == 1023 {
                    budget.check()?;
                }
                Ok(arithmetic.number(numerator * &cofactor))
            };
            let mut numbers = numerators.into_iter().enumerate().map(scale).collect::<Result<Vec<_>>>()?;
            if numbers.len() == period * depth {
                numbers.shrink_to_fit();
                return Ok(Some(WholeWave { period, depth, numbers }));
            }
            let mut picked = picked.lock().unwrap_or_else(PoisonError::into_inner);
            for (sums, terms) in picked.iter_mut().zip(numbers.chunks_exact(depth)) {
                sums.resize(depth.max(sums.len()), A::Number::default());
                add_all::<A>(sums, terms);
            }
            Ok(None)
        })?;
        let mut tables: Vec<_> = tables.into_iter().flatten().collect();
        tables.sort_unstable_by_key(|table| table.period);
        Ok(Self { arithmetic, tables, picked: picked.into_inner().unwrap_or_else(PoisonError::into_inner), each })
    }

    /// `first` is the place of the first of `targets` among those of the call.
    fn count_run(&self, first: usize, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (smooth, periodic) = self.tables.split_first().expect("period 1 is always kept");
        let mut coefficients = smooth.numbers.clone();
        for (index, target) in (first..).zip(targets) {
            coefficients.clone_from_slice(&smooth.numbers);
            let word = usize::try_from(target);
            for WholeWave { period, depth, numbers } in periodic {
                let place = word.map_or_else(|_| target % period, |word| word % period);
                add_all::<A>(&mut coefficients, &numbers[place * depth..][..*depth]);
            }
            add_all::<A>(&mut coefficients, self.picked.get(index).map_or(&[], Vec::as_slice));
            counts.push(self.arithmetic.count(&mut coefficients, target, budget)?);
        }
        budget.spend(targets.len() as f64 * self.each)
    }
}

#[inline]
fn add_all<A: Arithmetic>(sums: &mut [A::Number], terms: &[A::Number]) {
    for power in 0..terms.len() {
        A::add(&mut sums[power], &terms[power]);
    }
}

impl<A: Arithmetic> Prepared for Sum<A> {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let run = (JOB_SECONDS / self.each).max(1.0) as usize;
        if targets.len() <= run {
            counts.reserve(targets.len());
            return self.count_run(0, targets, counts, budget);
        }
        let cost = Cost { seconds: targets.len() as f64 * self.each, bytes: 0.0 };
        let found = budget.map(targets.chunks(run).enumerate(), cost, |(index, targets)| {
            let mut counts = Vec::with_capacity(targets.len());
            self.count_run(index * run, targets, &mut counts, budget).map(|()| counts)
        })?;
        counts.extend(found.into_iter().flatten());
        Ok(())
    }
}
