//! Sums of shuffles modulo any number M.
//!
//! A ratio's denominator may share a factor with M, and then has no inverse. So a term is held as a fraction that is
//! coprime to M, times powers of some *bases*: pairwise coprime numbers that have the primes of M between them. M need
//! not be factored. It is the first base, and a base is split whenever a factor of a ratio shares only a part of it.
//!
//! The term and the sum have one denominator, so there is a single inverse, at the end.

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::Gcd;

use super::{Mix, Terms, Wilson};
use crate::arith::{big, primes};
use crate::error::Result;
use crate::runtime::{Meter, costs};

/// The greatest common divisor of two words.
const WORD_GCD_SECONDS: f64 = 100.0 * costs::WORD_STEP;

/// One product modulo M, of a residue and a number that is `words` long.
fn product_seconds(modulus: &UBig, words: f64) -> f64 {
    let length = big::words(modulus).max(1.0);
    3.0 * costs::big_product(length, words.max(1.0)) + costs::INLINE_OPERATION
}

/// What a term takes beside the factors of its ratio.
pub(super) fn term_seconds(modulus: &UBig) -> f64 {
    4.0 * product_seconds(modulus, big::words(modulus))
}

/// What one [piece](super::Run::pieces) of a ratio takes, for mixes of this length.
fn piece_seconds(modulus: &UBig, length: &UBig) -> f64 {
    let words = big::words(length);
    let gcd = WORD_GCD_SECONDS * big::words(modulus).max(1.0) + costs::big_gcd(words.min(big::words(modulus)));
    2.0 * product_seconds(modulus, words) + if modulus.as_words().len() > 1 { gcd } else { 0.0 }
}

/// The same for one factor, of which a piece may hold several.
pub(super) fn factor_seconds(modulus: &UBig, length: &UBig) -> f64 {
    piece_seconds(modulus, length) / (64.0 / big::log2(length).max(8.0)).floor().max(1.0)
}

/// What it takes to give a sum.
pub(super) fn inverse_seconds(modulus: &UBig) -> f64 {
    4.0 * WORD_GCD_SECONDS * big::words(modulus).max(1.0) + 2.0 * costs::big_gcd(big::words(modulus))
}

/// One base, and its exponent in the term. That may be negative half way through a ratio.
struct Base {
    value: UBig,
    exponent: i64,
    /// A base that is known to be prime needs no greatest common divisors.
    is_prime: bool,
}

impl Base {
    fn new(value: UBig, exponent: i64) -> Self {
        Self { is_prime: u64::try_from(&value).is_ok_and(primes::is_prime), value, exponent }
    }
}

/// Divides a number by `factor` as often as it can, and says how often.
fn remove(number: &mut UBig, factor: &UBig) -> i64 {
    number.remove(factor).unwrap_or(0) as i64
}

pub(super) struct ResidueSum {
    modulus: UBig,
    divisor: ConstDivisor,
    wilson: Option<Wilson>,
    bases: Vec<Base>,
    /// The numerators of the last term, without its bases, and of the sum.
    term: UBig,
    sum: UBig,
    denominator: UBig,
    term_seconds: f64,
}

impl ResidueSum {
    pub(super) fn new(modulus: &UBig, wilson: Option<Wilson>) -> Self {
        let bases = Vec::from_iter((!modulus.is_one()).then(|| Base::new(modulus.clone(), 0)));
        let (divisor, term_seconds) = (ConstDivisor::new(modulus.clone()), term_seconds(modulus));
        let (modulus, term, sum, denominator) = (modulus.clone(), UBig::ONE, UBig::ZERO, UBig::ONE);
        Self { modulus, divisor, wilson, bases, term, sum, denominator, term_seconds }
    }

    /// Moves what `piece` shares with the modulus to the exponents, with this sign, and gives the rest of it.
    fn strip(&mut self, mut piece: UBig, sign: i64) -> UBig {
        let mut index = 0;
        while let Some(base) = self.bases.get_mut(index) {
            let common = match base.is_prime {
                true if (&piece % &base.value).is_zero() => base.value.clone(),
                true => UBig::ONE,
                false => (&piece).gcd(&base.value),
            };
            if common.is_one() {
                index += 1;
            } else if common == base.value {
                base.exponent += sign * remove(&mut piece, &common);
            } else {
                let base = self.bases.swap_remove(index);
                self.bases.extend(split(base, common));
            }
        }
        piece
    }

    fn add_term(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        // A prime power that divides the shuffles of k moves is below their length to the k, so the powers are short.
        let powers = self.bases.iter().filter(|base| base.exponent != 0);
        let powers = powers.map(|base| base.value.pow(base.exponent.try_into().expect("a term is a whole number")));
        self.sum += powers.fold(self.term.clone(), |term, power| term * power % &self.divisor);
        meter.spend(self.term_seconds)
    }
}

/// Pairwise coprime bases whose powers make up that of `base`, given a proper divisor of it.
fn split(base: Base, divisor: UBig) -> Vec<Base> {
    let mut open = vec![(base.value / &divisor, base.exponent), (divisor, base.exponent)];
    let mut coprime: Vec<(UBig, i64)> = Vec::new();
    while let Some((mut value, exponent)) = open.pop() {
        let mut shared = coprime.iter().map(|(other, _)| other.gcd(&value)).enumerate();
        if let Some((index, common)) = shared.find(|(_, common)| !common.is_one()) {
            let (mut other, other_exponent) = coprime.swap_remove(index);
            let joint = exponent * remove(&mut value, &common) + other_exponent * remove(&mut other, &common);
            open.extend([(value, exponent), (other, other_exponent), (common, joint)]);
        } else if !value.is_one() {
            coprime.push((value, exponent));
        }
    }
    coprime.into_iter().map(|(value, exponent)| Base::new(value, exponent)).collect()
}

impl Terms for ResidueSum {
    fn factors_of_a_start(&self, mix: &Mix) -> f64 {
        let by_wilson = |wilson: &Wilson| wilson.factors_of_a_start;
        (2.0 * big::approx(&mix.others())).min(self.wilson.as_ref().map_or(f64::INFINITY, by_wilson))
    }

    fn start(&mut self, mix: &Mix, meter: &mut Meter<'_>) -> Result<()> {
        let factors = 2.0 * big::approx(&mix.others());
        if let Some(wilson) = self.wilson.as_ref().filter(|wilson| wilson.factors_of_a_start < factors) {
            let (coprime, powers) = wilson.shuffles(mix, meter)?;
            let base = |(prime, exponent): (u64, i64)| Base { value: prime.into(), exponent, is_prime: true };
            self.bases = powers.into_iter().map(base).collect();
            self.term = coprime * &self.denominator % &self.divisor;
            return self.add_term(meter);
        }
        self.bases.iter_mut().for_each(|base| base.exponent = 0);
        self.term = self.denominator.clone();
        self.step(&mix.without_others(), mix, meter)
    }

    fn step(&mut self, last: &Mix, next: &Mix, meter: &mut Meter<'_>) -> Result<()> {
        let mut over = UBig::ONE;
        for run in last.ratio_to(next) {
            for piece in run.pieces() {
                let words = piece.as_words().len() + self.bases.len();
                meter.spend(words as f64 * self.term_seconds / 4.0)?;
                let piece = self.strip(piece, if run.divides { -1 } else { 1 });
                let product = if run.divides { &mut over } else { &mut self.term };
                *product = &*product * piece % &self.divisor;
            }
        }
        self.sum = &self.sum * &over % &self.divisor;
        self.denominator = &self.denominator * over % &self.divisor;
        self.add_term(meter)
    }

    fn take(&mut self, meter: &mut Meter<'_>) -> Result<UBig> {
        meter.spend(inverse_seconds(&self.modulus))?;
        Ok(std::mem::take(&mut self.sum) * big::inverse_mod(&self.denominator, &self.modulus) % &self.divisor)
    }
}
