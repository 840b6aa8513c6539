//! The shuffles of a mix of any size, modulo a number whose prime powers are small.
//!
//! Let F(n) be the product of the numbers up to n that the prime p does not divide. Then n! is a power of p times
//! F(n) · F(n / p) · F(n / p²) ⋯, with each quotient rounded down. Modulo a power P of p, F(n + P) ≡ F(P) · F(n), and by
//! Wilson's theorem F(P) is −1, or 1 if P is a multiple of 8. So one sweep up to P gives every factorial. For P = p
//! this is Lucas's theorem.

use dashu_int::ops::{BitTest, DivRem};
use dashu_int::{IBig, UBig};

use super::{Mix, residues};
use crate::arith::crt::Crt;
use crate::arith::word::{inverse_mod, mul_mod, pow_mod};
use crate::arith::{big, factoring, primes};
use crate::error::Result;
use crate::runtime::{Cost, Meter, costs};

/// All prime factors of the modulus but one must be below this.
pub(super) const TRIAL_LIMIT: u64 = 1 << 16;
/// A longer modulus would take too long to try.
const MOST_MODULUS_BITS: usize = 1024;

pub(super) struct Wilson {
    /// Each prime of the modulus, and its highest power in it.
    powers: Vec<(u64, u64)>,
    /// The most for one mix.
    pub(super) cost: Cost,
    /// The cost of starting afresh, as a number of factors of a ratio.
    pub(super) factors_of_a_start: f64,
}

impl Wilson {
    /// For mixes of this number of `moves`, up to `length`. `None` if the modulus is not found to be a product of prime
    /// powers that fit a word.
    pub(super) fn new(modulus: &UBig, length: &UBig, moves: usize) -> Option<Self> {
        if modulus.is_one() || modulus.bit_len() > MOST_MODULUS_BITS {
            return None;
        }
        let (mut rest, mut powers) = (modulus.clone(), Vec::new());
        for prime in factoring::prime_factors(modulus, TRIAL_LIMIT) {
            powers.push((prime, prime.checked_pow(rest.remove(&prime.into())? as u32)?));
        }
        if !rest.is_one() {
            powers.push(u64::try_from(rest).ok().filter(|&rest| primes::is_prime(rest)).map(|prime| (prime, prime))?);
        }
        let mut cost = Cost { seconds: Crt::setup(powers.len() as f64).seconds, bytes: 0.0 };
        for &(prime, power) in &powers {
            let quotients = (moves + 1) as f64 * (big::log2(length).max(0.0) / (prime as f64).log2() + 1.0);
            let quotient_seconds = 4.0 * costs::BIG_OPERATION + big::words(length) * costs::MODULAR_PRODUCT;
            let sweep = (power as f64).min(big::approx(length));
            cost.seconds += quotients * quotient_seconds + sweep * costs::MODULAR_PRODUCT;
            cost.bytes = cost.bytes.max(3.0 * quotients * size_of::<(u64, bool)>() as f64);
        }
        Some(Self { powers, cost, factors_of_a_start: cost.seconds / residues::factor_seconds(modulus, length) })
    }

    /// The shuffles of a mix: the residue of the part that is coprime to the modulus, and each prime with its exponent.
    pub(super) fn shuffles(&self, mix: &Mix, meter: &mut Meter<'_>) -> Result<(UBig, Vec<(u64, i64)>)> {
        let parts = self.powers.iter().map(|&(prime, power)| without_prime(mix, prime, power, meter));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let exponents = Vec::from_iter(self.powers.iter().zip(&parts).map(|(power, part)| (power.0, part.1)));
        let without_any = |(&(prime, power), &(residue, _)): (&(u64, u64), &(u64, i64))| {
            let others = exponents.iter().filter(|(other, _)| *other != prime);
            let others = others.map(|&(other, exponent)| pow_mod(other % power, exponent as u64, power));
            divided(residue, others.fold(1, |product, other| mul_mod(product, other, power)), power)
        };
        let residues = Vec::from_iter(self.powers.iter().zip(&parts).map(without_any));
        Ok((Crt::new(self.powers.iter().map(|power| power.1).collect()).combine(&residues)?, exponents))
    }
}

fn divided(residue: u64, divisor: u64, modulus: u64) -> u64 {
    mul_mod(residue, inverse_mod(divisor, modulus).expect("the prime was left out"), modulus)
}

/// The shuffles of a mix with every factor `prime` taken out, modulo `power`, and how many such factors there were.
fn without_prime(mix: &Mix, prime: u64, power: u64, meter: &mut Meter<'_>) -> Result<(u64, i64)> {
    // Each n below the power whose F(n) is needed, and whether that divides.
    let (mut needed, mut exponent, mut has_odd_periods) = (Vec::new(), IBig::ZERO, false);
    for (number, divides) in mix.uses.iter().map(|uses| (uses, true)).chain([(&mix.length, false)]) {
        let mut quotient = number.clone();
        while !quotient.is_zero() {
            meter.spend(quotient.as_words().len() as f64 * costs::MODULAR_PRODUCT)?;
            let (periods, rest) = (&quotient).div_rem(power);
            has_odd_periods ^= periods.bit(0);
            needed.push((rest, divides));
            quotient /= prime;
            if divides { exponent -= &quotient } else { exponent += &quotient }
        }
    }
    needed.sort_unstable();
    let mut fraction = [if has_odd_periods && !power.is_multiple_of(8) { power - 1 } else { 1 }, 1];
    let (mut reached, mut product, mut next_multiple) = (0, 1, prime);
    for (number, divides) in needed {
        while reached < number {
            reached += 1;
            match reached == next_multiple {
                true => next_multiple += prime,
                false => product = mul_mod(product, reached, power),
            }
            meter.spend(costs::MODULAR_PRODUCT)?;
        }
        fraction[usize::from(divides)] = mul_mod(fraction[usize::from(divides)], product, power);
    }
    Ok((divided(fraction[0], fraction[1], power), exponent.try_into().expect("it counts the carries of a sum")))
}
