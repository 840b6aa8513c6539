//! Telling a float that was written down from one that holds a rounding error.

use denumerant::Amount;

use crate::read::noise::denoised;
pub use crate::read::noise::{SOUND_DIGITS, significant_digits};

/// The short decimal that a float stands for, if the rest of its `shortest` decimal is binary noise. By itself a tiny
/// number may well be meant, so it is never taken for zero.
pub fn without_noise(shortest: &str) -> Option<Amount> {
    /// Noise has more digits than this.
    const MOST_SHORT_BYTES: usize = 13;
    let long = Some(shortest).filter(|shortest| shortest.len() > MOST_SHORT_BYTES)?;
    denoised(&long.parse().ok()?).filter(|short| *short != Amount::default())
}
