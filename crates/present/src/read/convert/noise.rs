//! The stray digits that a program leaves when it prints a binary fraction in full, as in `64.09999999999999`.

use denumerant::Amount;

/// The least size that is no noise by itself.
pub(super) const LEAST_SIZE: f64 = 1e-9;
/// Every decimal of this many digits survives the round trip through a 64-bit float.
pub const SOUND_DIGITS: usize = 15;

/// The digits of a decimal from its first to its last that is not zero. It may have an exponent.
pub fn significant_digits(decimal: &str) -> usize {
    let mantissa = decimal.split(['e', 'E']).next().unwrap_or_default();
    mantissa.trim_matches(|c| !matches!(c, '1'..='9')).bytes().filter(u8::is_ascii_digit).count()
}

/// The nearest float, for judging sizes only.
pub(super) fn size(amount: &Amount) -> f64 {
    let (text, part) = (amount.to_fraction().to_string(), |part: &str| part.parse().unwrap_or(f64::NAN));
    match text.split_once('/') {
        Some((numerator, denominator)) => (part(numerator) / part(denominator)).abs(),
        None => part(&text).abs(),
    }
}

/// Whether two numbers differ by no more than noise.
pub(super) fn are_near(one: &Amount, other: &Amount) -> bool {
    size(&(one - other)) <= LEAST_SIZE.max(size(one) * 1e-15)
}

/// The decimal of at most four places that `amount` stands for, if its other digits are noise.
pub fn denoised(amount: &Amount) -> Option<Amount> {
    const MOST_PLACES: u32 = 4;
    /// The least float has fewer decimals.
    const MOST_DECIMALS: u32 = 400;
    let may_be_noise = (MOST_PLACES + 1..MOST_DECIMALS).contains(&amount.decimals())
        && (13..=17).contains(&significant_digits(&amount.to_string()));
    (0..=MOST_PLACES)
        .filter(|_| may_be_noise)
        .map(|places| amount.rounded(places))
        .find(|short| are_near(amount, short))
}

/// A stored decimal to the digits that a spreadsheet works with. The digits after them are noise too.
pub(super) fn as_a_sheet_holds(stored: &str) -> Option<Amount> {
    let is_long = stored.contains('.') && significant_digits(stored) > SOUND_DIGITS;
    let float: f64 = stored.parse().ok().filter(|_| is_long)?;
    format!("{float:.*e}", SOUND_DIGITS - 1).parse::<f64>().ok()?.to_string().parse().ok()
}
