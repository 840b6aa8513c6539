//! Rademacher's series for the number of partitions.
//!
//! With C = π·√(24n − 1)/6 and U(x) = cosh x − sinh x / x,
//!
//! p(n) = 4/(24n − 1) · Σₖ U(C/k) · Σₗ (−1)ˡ·cos(π·(6l + 1)/6k),
//!
//! where l runs over the roots of 3l² + l + 2n modulo 2k (Selberg's form). Term k has about 1/k of the count's digits,
//! and its exponential is a k-th root of the first one.

use std::f64::consts::{LOG2_E, PI};

use dashu_int::UBig;

use super::{GUARD_BITS, enough_terms, precision, rounded_sum};
use crate::arith::factoring;
use crate::arith::real::{self, Real, Reals};
use crate::arith::word::{inverse_mod, square_root_mod};
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost, costs};

fn exponent(n: f64) -> f64 {
    PI * (24.0 * n - 1.0).max(0.0).sqrt() / 6.0
}

/// No number up to n has more than 2^this partitions.
pub(in crate::count) fn bits(n: f64) -> f64 {
    exponent(n) * LOG2_E
}

pub(super) fn seconds(n: f64, backend: Backend) -> f64 {
    const OPERATIONS_FOR_CONSTANTS: f64 = 1000.0;
    const OPERATIONS_A_BIT: f64 = 10.0;
    // The first few terms take long products. The others are short, and their number goes with the bits.
    let bits = bits(n);
    2.0 * bits.sqrt() * real::product_seconds(bits, backend)
        + (OPERATIONS_FOR_CONSTANTS + OPERATIONS_A_BIT * bits) * costs::BIG_OPERATION
}

/// For n from 2 up.
pub(super) fn partitions(n: u64, budget: &Budget<'_>) -> Result<UBig> {
    let (size, terms) = (n as f64, enough_terms(|terms| remainder(n as f64, terms)));
    // An error in C is a relative error in e^C, so C needs as many bits again as its whole part has.
    let finest = bits(size) as usize + 2 * GUARD_BITS;
    let reals = Reals::new(finest, budget);
    let pi = reals.pi(finest)?;
    let c = reals.times(&pi, &reals.square_root(24 * n - 1, finest)?, finest)?.over_word(6, finest);
    let (inverse_c, inverse_exp) = (reals.inverse_root(&c, 1, finest)?, reals.exp(&-c, finest)?);

    let term = |k: u64| {
        let cosines = cosines(n, k);
        if cosines.is_empty() {
            return Ok(Real::default());
        }
        let (x, factor) = (exponent(size) / k as f64, 4.0 / (24.0 * size - 1.0));
        let weight = cosines.iter().map(|(_, weight)| weight.abs()).sum::<i64>() as f64;
        let Some(bits) = precision(x * LOG2_E + (factor * weight).log2(), terms) else {
            let cosine = |&(angle, weight): &(u64, i64)| weight as f64 * (PI * angle as f64 / (6 * k) as f64).cos();
            return Ok(Real::from_float(factor * (x.cosh() - x.sinh() / x) * cosines.iter().map(cosine).sum::<f64>()));
        };
        let mut sum = Real::default();
        for (angle, weight) in cosines {
            sum = sum.plus(&reals.chebyshev_root(3 * k, angle, &pi, bits)?.times_word(weight), bits);
        }
        // 2·U(x) = eˣ + e⁻ˣ − (eˣ − e⁻ˣ)/x, where e⁻ˣ is so small that its first bits are enough.
        let rising = reals.inverse_root(&inverse_exp, k, bits)?;
        let falling = reals.inverse_root(&rising, 1, GUARD_BITS.saturating_sub((x * LOG2_E) as usize))?;
        let difference = falling.plus(&-rising.clone(), bits).times_word(k as i64);
        let twice_u = rising.plus(&falling, bits).plus(&reals.times(&difference, &inverse_c, bits)?, bits);
        Ok(reals.times(&twice_u, &sum, bits)?.over_word(24 * n - 1, bits).shifted(1))
    };
    let cost = Cost { seconds: seconds(size, budget.backend()), bytes: real::working_bytes(finest as f64) };
    rounded_sum(terms, cost, budget, &term)
}

/// Rademacher's bound on what is left after this number of `terms`.
fn remainder(n: f64, terms: f64) -> f64 {
    44.0 * PI * PI / (225.0 * (3.0 * terms).sqrt())
        + PI / 75.0 * (2.0 * terms / (n - 1.0)).sqrt() * (PI / terms * (2.0 * n / 3.0).sqrt()).sinh()
}

/// The sum over l for term k, as pairs (a, w) that stand for w·cos(π·a/6k). Each a is odd, at most 3k, and comes once.
fn cosines(n: u64, k: u64) -> Vec<(u64, i64)> {
    let acute = |l: u64| {
        let (angle, sign) = ((6 * l + 1).min(12 * k - 6 * l - 1), if l.is_multiple_of(2) { 1 } else { -1 });
        if angle > 3 * k { (6 * k - angle, -sign) } else { (angle, sign) }
    };
    let mut cosines = Vec::from_iter(roots(n, 2 * k).into_iter().map(acute));
    cosines.sort_unstable();
    let merged = cosines.chunk_by(|a, b| a.0 == b.0).map(|equal| (equal[0].0, equal.iter().map(|term| term.1).sum()));
    merged.filter(|&(_, weight)| weight != 0).collect()
}

/// The roots of 3l² + l + 2n modulo a number. Those for its largest prime come from a square root. Each further prime
/// is small, so the ways to lift a root by it are simply tried.
pub(super) fn roots(n: u64, modulus: u64) -> Vec<u64> {
    let primes = factoring::prime_factors(&modulus.into(), u64::MAX);
    let (mut roots, mut solved) = (vec![0], 1);
    if let Some(&prime) = primes.last().filter(|&&prime| prime > 3) {
        // (6l + 1)² = 1 − 24n.
        let Some(root) = square_root_mod(prime - (24 * n - 1) % prime, prime) else { return Vec::new() };
        let sixth = inverse_mod(6, prime).expect("the prime is over 3");
        (roots, solved) = ([prime + root, 2 * prime - root].map(|root| (root - 1) * sixth % prime).into(), prime);
        roots.dedup();
    }
    for prime in primes {
        while (modulus / solved).is_multiple_of(prime) {
            let lifts = roots.iter().flat_map(|root| (0..prime).map(move |times| root + times * solved));
            roots = lifts.filter(|l| (l * (3 * l + 1) + 2 * n).is_multiple_of(solved * prime)).collect();
            solved *= prime;
        }
    }
    roots
}
