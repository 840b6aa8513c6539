//! Which totals meet a target: on which side of it they may lie, and how far away.

use std::fmt;
use std::str::FromStr;

use dashu_int::ops::UnsignedAbs;

use super::{Amount, Scale};
use crate::error::{Error, Result, quote};

/// On which side of the target a total may lie. A [`Tolerance`] says how far from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aim {
    /// Only the target itself or, with a tolerance, the totals on both sides of it.
    #[default]
    Exactly,
    /// The target or more.
    AtLeast,
    /// The target or less.
    AtMost,
    /// Any total, and the nearest wins. It is only for choosing the best mix.
    Nearest,
}

/// How far a total may be from the target: an amount, or a share of the target's size.
///
/// It parses from a number, which may end in `%` or `ppm` (parts per million).
///
/// ```
/// let invoices = denumerant::Question::new("99.50:1, 60.25:1, 40.10:1".parse()?);
/// assert_eq!(invoices.clone().within(1).count(100)?, 2);
/// assert_eq!(invoices.within("0.4%".parse::<denumerant::Tolerance>()?).count(100)?, 1);
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tolerance {
    pub(crate) size: Amount,
    share: Option<Share>,
}

/// A suffix, and the decimal places by which it moves the point.
type Share = (&'static str, u32);
const SHARES: [Share; 2] = [("%", 2), ("ppm", 6)];

impl Tolerance {
    pub(crate) fn validate(&self) -> Result<()> {
        match self.size.is_negative() {
            true => Err(Error::invalid(format!("a tolerance is 0 or more, not {}", quote(&self.to_string())))),
            false => Ok(()),
        }
    }

    /// How far from `target` a total may be.
    fn radius(&self, target: &Amount) -> Amount {
        let Some((_, places)) = self.share else { return self.size.clone() };
        let scale = self.size.scale.times(&target.scale).times(&Scale::Decimals(places));
        Amount { units: &self.size.units * (&target.units).unsigned_abs(), scale }
    }
}

impl Aim {
    /// The least and the greatest total that meet `target`; `None` where there is no end.
    pub(crate) fn ends(self, target: &Amount, within: Option<&Tolerance>) -> [Option<Amount>; 2] {
        let radius = within.map(|within| within.radius(target));
        let (below, above) = (radius.as_ref().map(|radius| target - radius), radius.map(|radius| target - &-radius));
        let target = || Some(target.clone());
        match self {
            Self::Exactly => [below.or_else(target), above.or_else(target)],
            Self::AtLeast => [target(), above],
            Self::AtMost => [below, target()],
            Self::Nearest => [below, above],
        }
    }
}

impl<T: Into<Amount>> From<T> for Tolerance {
    fn from(size: T) -> Self {
        Self { size: size.into(), share: None }
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let share = SHARES.into_iter().find(|(suffix, _)| text.ends_with(suffix));
        let number = &text[..text.len() - share.map_or(0, |(suffix, _)| suffix.len())];
        let size = number.parse().map_err(|error: Error| match error.is_invalid() {
            true => Error::invalid(format!("{} is no tolerance; write one like 0.05, 0.1% or 5ppm", quote(text))),
            false => error,
        })?;
        let tolerance = Self { size, share };
        tolerance.validate().map(|()| tolerance)
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.size, self.share.map_or("", |(suffix, _)| suffix))
    }
}
