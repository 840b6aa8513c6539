//! Two words that may be one number, as `1 3/8` and `1 050` may.

use denumerant::Natural;
use denumerant::unstable::quote;

use crate::Error;

/// Two parts of a number that only white space keeps apart.
pub struct SplitNumber<'a> {
    first: &'a str,
    /// A proper fraction, or a group of thousands with the rest of its number.
    second: &'a str,
}

impl<'a> SplitNumber<'a> {
    /// Finds one where the word `before` ends and the word `after` starts.
    pub fn between(before: &'a str, after: &'a str) -> Option<Self> {
        let second = after.split([',', ':', '@', ']', ' ']).next()?.split("..").next()?;
        let last_number = |text: &'a str| text.rsplit([',', '=', '[', ' ']).next()?.rsplit("..").next();
        if is_later_group(second) {
            let first = last_number(before.trim_end_matches(','))?;
            let is_number = first.trim_start_matches(['-', '−', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
            return is_number.then_some(Self { first, second });
        }
        let (first, (numerator, denominator)) = (last_number(before)?, second.split_once('/')?);
        // Nobody writes a mixed number as `0 1/2` or `1 3/2`, so those are not in doubt.
        let is_mixed = plain(first.strip_prefix('-').unwrap_or(first))? != 0 && plain(numerator)? < plain(denominator)?;
        is_mixed.then_some(Self { first, second })
    }

    /// Whether the one number would be a whole number and a fraction.
    pub fn is_mixed(&self) -> bool {
        !is_later_group(self.second)
    }

    /// The refusal, which shows how to write each reading.
    pub fn refusal(&self) -> Error {
        let Self { first, second } = self;
        let (one, two) = match self.is_mixed() {
            true if first.starts_with('-') => (format!("{first}-{second}"), format!("{first}, {second}")),
            true => (format!("{first}+{second}"), format!("{first}, {second}")),
            false => {
                let (leading, rest) = second.split_at(2);
                (format!("{first}{second}"), format!("{first} {}{rest}", leading.trim_start_matches('0')))
            }
        };
        let [written, one, two] = [format!("{first} {second}"), one, two].map(|text| quote(&text));
        Error::invalid(format!("{written} is in doubt; write {one} for one number, or {two} for two"))
    }
}

/// Whether `text` is three digits that begin with 0, perhaps with decimals. Only a group of thousands needs that zero.
fn is_later_group(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9'] | [b'0', b'0'..=b'9', b'0'..=b'9', b'.', ..])
}

/// The value of bare digits.
fn plain(text: &str) -> Option<Natural> {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_').then(|| text.parse().ok())?
}
