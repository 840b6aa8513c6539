//! How large a wave's coefficients can be, and what can divide them. Both are proven, so the residues make them exact.
//!
//! With m poles, the coefficient of n^i is Σ_z z^−n · G_s(z) / i! over the product of the poles, where s + i = m − 1
//! and G_s is the coefficient of t^s in
//!
//! G = ∏_poles at / (1 − e^−at) · ∏_others 1 / (1 − w) · 1 / (1 + w·(1 − e^−at) / (1 − w)), with w = z^a.

use std::f64::consts::PI;

use dashu_int::UBig;

use super::periods::{Anatomy, Wave};
use crate::arith::big;
use crate::arith::factoring::{divisors, prime_powers};
use crate::arith::primes::is_prime;
use crate::arith::word::gcd;
use crate::error::Result;
use crate::runtime::{Budget, Meter, costs};

/// Primes with their exponents.
pub(super) type Factored = Vec<(u64, u64)>;

pub(super) fn multiply_out(number: &Factored) -> UBig {
    big::product(number.iter().map(|&(prime, exponent)| UBig::from(prime).pow(exponent as usize)))
}

/// A multiple of the coefficients' denominators, once the product of the poles is set aside.
///
/// Count how often a prime p divides a denominator. The factorials in G and i! add at most 1 / (p − 1) for each power
/// of t or n. A factor 1 − w is a unit unless w's order is a power q of p, when it adds 1 / φ(q); it comes once for its
/// move, and at most once more for each power of t. The sum over z is rational, so the total may be rounded down.
pub(super) fn excess(anatomy: &Anatomy) -> Factored {
    let (period, degree) = (anatomy.wave.period as u64, anatomy.wave.depth as u64 - 1);
    let orders: Vec<u64> = divisors(period).into_iter().filter(|&order| anatomy.has_order(order)).collect();
    let of_period = prime_powers(period).map(|(prime, power)| {
        // In units of 1 / φ(power).
        let units = |&order: &u64| {
            let shares = anatomy.splits.iter().filter_map(|&(cycles, moves)| {
                let order_of_w = order / gcd(order, cycles);
                power.is_multiple_of(order_of_w).then(|| (power / order_of_w, moves))
            });
            let (all, most) = shares.fold((0, 0), |(all, most), (share, moves)| (all + share * moves, share.max(most)));
            all + degree * (power / prime + most)
        };
        (prime, orders.iter().map(units).max().unwrap_or(0) / (power - power / prime))
    });
    let of_factorials = (2..=degree + 1).filter(|&n| !period.is_multiple_of(n) && is_prime(n));
    of_period.chain(of_factorials.map(|prime| (prime, degree / (prime - 1)))).collect()
}

/// log₂ of a bound on Σ_z |G_s(z)| / peak, for moves with this sum and this largest.
///
/// Cauchy's estimate on the circle |t| = θ / (sum·r), where r = max(1, period / 4) is at least every 1 / |1 − w|.
/// If θ ≤ sum / (2·largest), each factor of G is within 1 / (1 − x) of its value at 0, where x = 1.3·θ·a / sum ≤ 0.65.
/// Together they make at most 2^(3.05·θ).
pub(super) fn growth_bits(wave: Wave, sum: f64, largest: f64) -> f64 {
    let (period, degree) = (wave.period as f64, wave.depth as f64 - 1.0);
    let theta = (degree / 2.0).min(sum / (2.0 * largest));
    let circle = if wave.depth == 1 { 0.0 } else { degree * (sum * (period / 4.0).max(1.0) / theta).log2() };
    period.log2() + circle + 3.05 * theta + 1.0
}

/// log₂ of a bound on the peak, the largest ∏ 1 / |1 − w| at any root of the wave: if w^q = 1, then |1 − w| ≥ 4 / q.
pub(super) fn quick_peak_bits(anatomy: &Anatomy) -> f64 {
    let bits =
        |&(cycles, moves): &(u64, u64)| moves as f64 * ((anatomy.wave.period as u64 / cycles) as f64 / 4.0).log2();
    anatomy.splits.iter().map(bits).sum()
}

/// A bound on the peak from trying every root. Few factors are small at one root, so it is far lower for many moves.
pub(super) fn peak_bits(anatomy: &Anatomy, budget: &Budget<'_>) -> Result<f64> {
    /// More than a factor loses to rounding, in bits.
    const ROUNDING: f64 = 1e-4;
    /// The roots whose sums are held at a time.
    const BLOCK: usize = 4096;
    let (period, mut meter) = (anatomy.wave.period, Meter::with_step(budget, costs::WORD_STEP));
    // The −∞ at w = 1 rules out the roots of other waves.
    let mut factor_bits = vec![f32::NEG_INFINITY; period];
    for turn in 1..=period / 2 {
        let bits = -((2.0 * (PI * turn as f64 / period as f64).sin()) as f32).log2();
        (factor_bits[turn], factor_bits[period - turn]) = (bits, bits);
        meter.spend(costs::FLOAT_FUNCTION)?;
    }
    let classes = anatomy.others().chunk_by(|a, b| a.step == b.step);
    let mut classes: Vec<_> = classes.map(|class| (class[0].step, class.len() as f64, 0usize)).collect();
    let mut peak = f64::NEG_INFINITY;
    // Conjugate roots give the same product.
    for first in (0..period / 2).step_by(BLOCK) {
        let mut sums = vec![0.0; BLOCK.min(period / 2 - first)];
        for (step, moves, last_turn) in &mut classes {
            let mut turn = *last_turn;
            for sum in &mut sums {
                turn = wrap(turn + *step, period);
                *sum += *moves * f64::from(factor_bits[turn]);
            }
            *last_turn = turn;
            meter.add(sums.len())?;
        }
        peak = sums.into_iter().fold(peak, f64::max);
    }
    Ok(peak + ROUNDING * anatomy.others().len() as f64)
}

/// A place below twice the period, brought below the period without a branch.
#[inline(always)]
pub(super) fn wrap(place: usize, period: usize) -> usize {
    place.min(place.wrapping_sub(period))
}
