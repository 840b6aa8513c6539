//! Hagis's series for the number of partitions into distinct parts.
//!
//! With z = π·√(48n + 2)/12 and the Bessel function I₁,
//!
//! q(n) = π/√(24n + 1) · Σ Aₖ/k · I₁(z/k), over odd k.
//!
//! Aₖ is a Kloosterman sum: ± Σ cos(2π·c·((2h)⁻¹ − (24n + 1)·h)/m) over the h below k that are prime to it. Here m = k
//! and c = 24⁻¹ modulo m or, where 3 divides k, m = 3k and c = 8⁻¹. The sign is + where k is ±1 modulo 8.

use std::f64::consts::{LOG2_E, PI, TAU};

use dashu_int::UBig;

use super::{GUARD_BITS, enough_terms, precision, rounded_sum};
use crate::arith::real::{self, Real, Reals};
use crate::arith::word::inverse_mod;
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost, costs};

fn argument(n: f64) -> f64 {
    PI * (48.0 * n + 2.0).sqrt() / 12.0
}

pub(super) fn bits(n: f64) -> f64 {
    argument(n) * LOG2_E
}

pub(super) fn seconds(n: f64, _: Backend) -> f64 {
    const ANGLE_SECONDS: f64 = 12.0 * costs::MODULAR_PRODUCT + costs::FLOAT_FUNCTION;
    // Each odd k has up to k/2 angles. The Bessel series take about a step for each bit, on numbers of those bits.
    let (last, bits) = (450.0 + 0.3 * n.sqrt(), bits(n));
    last * last / 8.0 * ANGLE_SECONDS + bits * (bits / 64.0 * 10.0 * costs::BIG_WORD + 30.0 * costs::BIG_OPERATION)
}

pub(super) fn distinct_partitions(n: u64, budget: &Budget<'_>) -> Result<UBig> {
    let (z, factor) = (argument(n as f64), PI / (24.0 * n as f64 + 1.0).sqrt());
    // Weil's bound is |Aₖ| ≤ d(k)·√k, for the number of divisors d, and k·I₁(z/k) falls as k rises. By
    // partial summation, the d(k)/k^1.5 of the odd k past N add up to less than 0.75·(ln N + 6)/√N.
    let terms = enough_terms(|last| factor * 0.75 * last.sqrt() * (last.ln() + 6.0) * bessel(z / last)).div_ceil(2);
    let finest = bits(n as f64) as usize + 3 * GUARD_BITS;
    let reals = Reals::new(finest, budget);
    let pi = reals.pi(finest)?;
    // I₁(x) = x/2 · Σ (x²/4)ʲ / (j!·(j + 1)!), and π/√(24n + 1) · z/2 = π²·√2/24.
    let pi_squared = reals.times(&pi, &pi, finest)?;
    let quarter_square = pi_squared.times_word(24 * n as i64 + 1).over_word(288, finest);
    let leading = reals.times(&pi_squared, &reals.square_root(2, finest)?, finest)?.over_word(24, finest);

    let term = |index: u64| {
        let k = 2 * index - 1;
        let (x, (modulus, weight)) = (z / k as f64, (modulus(k), weight(k)));
        budget.check()?;
        // Aₖ/k is at most 1. The bound has a factor k for the roundings in a sum of k floats.
        let Some(bits) = precision(x * LOG2_E + (factor * k as f64).log2(), terms) else {
            let sum: f64 = angles(n, k).map(|angle| (TAU * angle as f64 / modulus as f64).cos()).sum();
            return Ok(Real::from_float(factor * weight as f64 * sum / k as f64 * bessel(x)));
        };
        let series = reals.series(&quarter_square.over_word(k * k, bits + 32), |j| j * (j + 1), bits)?;
        let size = reals.times(&series, &leading, bits)?.over_word(k * k, bits).times_word(weight);
        reals.times(&size, &cosine_sum(angles(n, k), modulus, &pi, &reals, bits)?, bits)
    };
    let cost = Cost { seconds: seconds(n as f64, budget.backend()), bytes: real::working_bytes(finest as f64) };
    rounded_sum(terms, cost, budget, &term)
}

fn modulus(k: u64) -> u64 {
    if k.is_multiple_of(3) { 3 * k } else { k }
}

/// The sign of Aₖ, doubled where h and k − h are two terms with one cosine.
fn weight(k: u64) -> i64 {
    (if matches!(k % 8, 1 | 7) { 1 } else { -1 }) * if k == 1 { 1 } else { 2 }
}

/// The angles of Aₖ for h up to k/2, in m-ths of a turn, and at most half a turn.
fn angles(n: u64, k: u64) -> impl Iterator<Item = u64> {
    let m = modulus(k);
    let (scale, slope) = (inverse_mod(if m == k { 24 } else { 8 }, m).expect("they are coprime"), m - (24 * n + 1) % m);
    (0..=k / 2).filter_map(move |h| {
        let angle = (inverse_mod(2 * h, m)? + slope * h) % m * scale % m;
        Some(angle.min(m - angle))
    })
}

/// Σ cos(2π·angle/m), by Clenshaw's recurrence, which needs just one cosine.
fn cosine_sum(angles: impl Iterator<Item = u64>, m: u64, pi: &Real, reals: &Reals<'_>, bits: usize) -> Result<Real> {
    let mut times = vec![0u32; m as usize / 2 + 1];
    angles.for_each(|angle| times[angle as usize] += 1);
    if m == 1 {
        return Ok(Real::whole(times[0]));
    }
    // The recurrence's numbers grow to m², and it magnifies their errors by as much.
    let bits = bits + 4 * (m.ilog2() as usize + 1);
    let cosine = reals.cos(&pi.over_word(m, bits).shifted(1), bits)?;
    let (mut next, mut after_next) = (Real::default(), Real::default());
    for (angle, &times) in times.iter().enumerate().rev() {
        let product = reals.times(&next, &cosine, bits)?.shifted(isize::from(angle > 0));
        let sum = product.plus(&-after_next, bits).plus(&Real::whole(times), bits);
        (next, after_next) = (sum, next);
    }
    Ok(next)
}

/// I₁(x) for a positive x; ∞ if it is past the range of a float.
fn bessel(x: f64) -> f64 {
    let (mut sum, mut term, mut j) = (0.0, x / 2.0, 0.0);
    while sum + term > sum {
        j += 1.0;
        (sum, term) = (sum + term, term * x * x / (4.0 * j * (j + 1.0)));
    }
    sum
}
