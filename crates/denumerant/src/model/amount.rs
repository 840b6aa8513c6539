//! Exact decimal numbers.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use dashu_int::ops::{DivRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::{Natural, syntax};
use crate::error::{Error, Result};

/// An exact decimal number of any size: a target, a total, or the value of a move.
///
/// It parses from `10000`, `10_000`, `27.30`, `1e18`, or a signed sum of products of powers such as `2*10^5+7`. It
/// prints with the decimals that it was given, and compares by value.
///
/// ```
/// use denumerant::Amount;
///
/// let price: Amount = "27.30".parse()?;
/// assert_eq!(price.to_string(), "27.30");
/// assert_eq!("2^10-24".parse::<Amount>()?, Amount::from(1000));
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Amount {
    /// The number times 10^decimals.
    pub(crate) units: IBig,
    pub(crate) decimals: u32,
}

impl Amount {
    #[inline]
    pub(crate) fn new(units: impl Into<IBig>, decimals: u32) -> Self {
        Self { units: units.into(), decimals }
    }

    /// How many digits it shows after the point.
    pub fn decimals(&self) -> u32 {
        self.decimals
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.units.sign() == Sign::Negative
    }

    /// The same number, if it is whole and not negative.
    pub fn to_natural(&self) -> Option<Natural> {
        let (whole, fraction) = UBig::try_from(self.units.clone()).ok()?.div_rem(power_of_ten(self.decimals));
        fraction.is_zero().then_some(Natural(whole))
    }

    /// The number times 10^decimals, where `decimals` is at least its own.
    #[inline]
    pub(crate) fn units_at(&self, decimals: u32) -> IBig {
        match decimals - self.decimals {
            0 => self.units.clone(),
            more => &self.units * power_of_ten(more),
        }
    }
}

pub(crate) fn power_of_ten(exponent: u32) -> UBig {
    10u64.checked_pow(exponent).map_or_else(|| UBig::from(10u8).pow(exponent as usize), UBig::from)
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Amount {
            #[inline]
            fn from(number: $integer) -> Self {
                Self::new(number, 0)
            }
        }
    )*};
}
from_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl From<Natural> for Amount {
    fn from(number: Natural) -> Self {
        Self::new(number.0, 0)
    }
}

impl From<&Amount> for Amount {
    fn from(amount: &Amount) -> Self {
        amount.clone()
    }
}

impl std::ops::Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.units, self.decimals)
    }
}

/// The difference has the most decimals of the two.
impl std::ops::Sub for &Amount {
    type Output = Amount;

    fn sub(self, other: Self) -> Amount {
        let decimals = self.decimals.max(other.decimals);
        Amount::new(self.units_at(decimals) - other.units_at(decimals), decimals)
    }
}

impl Ord for Amount {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.decimals == other.decimals {
            return self.units.cmp(&other.units);
        }
        let decimals = self.decimals.max(other.decimals);
        self.units_at(decimals).cmp(&other.units_at(decimals))
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Amount {}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        syntax::number(text.trim())
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.decimals == 0 {
            return fmt::Display::fmt(&self.units, f);
        }
        let decimals = self.decimals as usize;
        let mut digits = (&self.units).unsigned_abs().to_string();
        digits.insert_str(0, &"0".repeat((decimals + 1).saturating_sub(digits.len())));
        digits.insert(digits.len() - decimals, '.');
        f.pad_integral(!self.is_negative(), "", &digits)
    }
}

impl fmt::Debug for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
