//! Greatest common divisors take quadratic time and cannot be interrupted, so they are admitted beforehand.

use crate::error::{Remedy, Result};
use crate::runtime::{Budget, Cost, costs};

/// Admits as much work as Euclid's algorithm takes so many times on numbers of this size.
pub(crate) fn admit_euclid(bits: usize, times: f64, budget: &Budget) -> Result<()> {
    let cost = Cost { seconds: times * costs::big_gcd(bits as f64 / 64.0), bytes: bits as f64 };
    budget.admit("Euclid's algorithm on these moves", cost, &[Remedy::SmallerMoves])
}
