//! Whole numbers of any size, zero included.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Amount;
use crate::arith::ntt::decimal;
use crate::error::{Error, Remedy, Result, quote};
use crate::runtime::{Budget, Cost, Limits};

/// A whole number of any size that is not negative: a count, a length, a modulus.
///
/// It parses from every spelling that an [`Amount`] does.
///
/// ```
/// let prime: denumerant::Natural = "10^9+7".parse()?;
/// assert_eq!(prime.to_u64(), Some(1_000_000_007));
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) UBig);

impl Natural {
    /// The number, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The decimal digits, as `to_string` gives them, but within `limits` and on as many threads as they allow. That
    /// matters from about a million digits.
    ///
    /// # Errors
    ///
    /// If the work would pass a limit, or is cancelled.
    ///
    /// # Example
    ///
    /// ```
    /// use denumerant::{Limits, Natural};
    ///
    /// let power: Natural = "10^5000".parse()?;
    /// assert_eq!(power.to_decimal(&Limits::default())?.len(), 5001);
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn to_decimal(&self, limits: &Limits) -> Result<String> {
        if self.0.bit_len() < decimal::LEAST_BITS {
            return Ok(self.0.to_string());
        }
        let budget = Budget::new(limits);
        let cost = decimal::cost(self.0.bit_len() as f64, budget.backend());
        let wall = Cost { seconds: cost.seconds / budget.threads_for(cost.seconds) as f64, ..cost };
        budget.admit("writing the number in decimal", wall, &[Remedy::CountModulo])?;
        decimal::digits(&self.0, &budget)
    }

    /// The bytes, least significant first: the bridge to other big-integer types.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into_vec()
    }

    /// The inverse of [`to_le_bytes`](Self::to_le_bytes).
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }
}

impl From<u64> for Natural {
    #[inline]
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl PartialEq<u64> for Natural {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl FromStr for Natural {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let whole = text.parse::<Amount>()?.to_natural();
        whole.ok_or_else(|| Error::invalid(format!("{} must be a whole number, 0 or more", quote(text.trim()))))
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.bit_len() < decimal::LEAST_BITS {
            return fmt::Display::fmt(&self.0, f);
        }
        let limits = Limits::default().max_time(None).threads(Some(NonZeroUsize::MIN));
        f.pad_integral(true, "", &decimal::digits(&self.0, &Budget::new(&limits)).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
