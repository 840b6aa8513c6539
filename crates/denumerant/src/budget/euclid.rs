//! Greatest common divisors take quadratic time and cannot be interrupted, so they are admitted beforehand.

use dashu_int::ops::BitTest;

use super::{Budget, Cost};
use crate::error::Result;
use crate::model::Question;

/// A greatest common divisor takes this times the square of the words.
const EUCLID_SECONDS: f64 = 3e-9;
/// So many passes over the moves prepare a search: for their common factor, and those of their tails and differences.
pub(crate) const SEARCH_PASSES: f64 = 4.0;

/// Admits as much work as Euclid's algorithm takes so many times on numbers of this size.
pub(crate) fn admit_euclid(bits: usize, times: f64, budget: &Budget) -> Result<()> {
    let seconds = times * EUCLID_SECONDS * (bits as f64 / 64.0).powi(2);
    budget.admit("Euclid's algorithm on these moves", Cost { seconds, bytes: bits as f64 }, "use shorter moves")
}

/// Admits the moves' memory, and so many passes over them for a common factor. Of two numbers, the shorter sets
/// the time.
pub(crate) fn admit_passes(question: &Question, passes: f64) -> Result<()> {
    if question.limits.memory.is_some_and(|most| most < question.limits.held) {
        let cost = Cost { seconds: 0.0, bytes: 1.0 };
        return Err(Budget::new(&question.limits).refusal("the moves alone", cost, "leave out some of them"));
    }
    let sizes = question.moves.as_slice().iter().map(|item| item.value().units.bit_len());
    let (_, second) = sizes.fold((0, 0), |(first, second), bits| (bits.max(first), bits.min(first).max(second)));
    if second <= u128::BITS as usize {
        return Ok(());
    }
    admit_euclid(second, passes, &Budget::new(&question.limits))
}
