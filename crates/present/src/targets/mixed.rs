//! Two words that may be one mixed number, as `1 3/8` may.

use denumerant::Natural;
use denumerant::unstable::quote;

use crate::Error;

/// A whole number and a proper fraction that only white space keeps apart.
pub struct SplitNumber<'a> {
    whole: &'a str,
    fraction: &'a str,
}

impl<'a> SplitNumber<'a> {
    /// Finds one where the word `before` ends and the word `after` starts. Nobody writes a mixed number as `0 1/2` or
    /// `1 3/2`, so those are not in doubt.
    pub fn between(before: &'a str, after: &'a str) -> Option<Self> {
        let fraction = after.split([',', ':', '@', ']']).next()?.split("..").next()?;
        let (numerator, denominator) = fraction.split_once('/')?;
        let whole = before.rsplit([',', '=', '[', ' ']).next()?.rsplit("..").next()?;
        let unsigned = whole.strip_prefix('-').unwrap_or(whole);
        if plain(unsigned)? == 0 || plain(numerator)? >= plain(denominator)? {
            return None;
        }
        Some(Self { whole, fraction })
    }

    /// The refusal, which shows how to write each reading.
    pub fn refusal(&self) -> Error {
        let Self { whole, fraction } = self;
        let sign = if whole.starts_with('-') { "-" } else { "+" };
        let [written, one, two] = [" ", sign, ", "].map(|between| quote(&format!("{whole}{between}{fraction}")));
        Error::invalid(format!("{written} is in doubt; write {one} for one number, or {two} for two"))
    }
}

/// The value of bare digits.
fn plain(text: &str) -> Option<Natural> {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_').then(|| text.parse().ok())?
}
