//! Telling a float that was written down from one that holds a rounding error.

/// Every decimal of so many digits survives the round trip through a 64-bit float.
pub const SOUND_DIGITS: usize = 15;

/// The digits of a decimal from its first to its last that is not zero. It may have an exponent.
pub fn significant_digits(decimal: &str) -> usize {
    let digits: String = decimal.chars().take_while(|&c| c != 'e').filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').len()
}
