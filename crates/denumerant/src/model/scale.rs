//! What the units of an amount are: tenths, hundredths and so on, or the parts of a fraction.

use std::sync::Arc;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Amount;

/// The most digits after the point, and the most in a denominator.
pub(super) const MOST_DECIMALS: usize = 10_000;

/// The denominator of an amount, and how the amount is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// The number of digits after the point.
    Decimals(u32),
    /// As `11/8`.
    Fraction(Arc<UBig>),
    /// As `1+3/8`, or `-1-3/8`.
    Mixed(Arc<UBig>),
}

impl Default for Scale {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl Scale {
    pub(crate) const WHOLE: Self = Self::Decimals(0);

    pub(crate) fn fraction(denominator: UBig) -> Self {
        Self::Fraction(denominator.into())
    }

    pub(crate) fn is_fraction(&self) -> bool {
        !matches!(self, Self::Decimals(_))
    }

    pub(crate) fn denominator(&self) -> UBig {
        match self {
            Self::Decimals(decimals) => power_of_ten(*decimals),
            Self::Fraction(denominator) | Self::Mixed(denominator) => UBig::clone(denominator),
        }
    }

    /// About how many digits it adds to a whole number.
    pub(crate) fn digits(&self) -> usize {
        match self {
            Self::Decimals(decimals) => *decimals as usize,
            Self::Fraction(denominator) | Self::Mixed(denominator) => denominator.bit_len() * 3 / 10,
        }
    }

    /// The coarsest scale that holds the amounts of both. It is a fraction if either is one.
    #[inline]
    pub(crate) fn common(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Decimals(decimals), Self::Decimals(others)) => Self::Decimals(*decimals.max(others)),
            _ => {
                let (one, other) = (self.denominator(), other.denominator());
                Self::fraction(&other / (&one).gcd(&other) * one)
            }
        }
    }

    /// The scale of a product.
    pub(crate) fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Decimals(decimals), Self::Decimals(others)) => Self::Decimals(decimals + others),
            _ => Self::fraction(self.denominator() * other.denominator()),
        }
    }

    /// An amount of `units`, as a result is shown: with all the decimals, or as a fraction in lowest terms.
    #[inline]
    pub(crate) fn amount(&self, units: impl Into<IBig>) -> Amount {
        let units = units.into();
        if !self.is_fraction() {
            return Amount { units, scale: self.clone() };
        }
        let (units, denominator) = lowest_terms(units, self.denominator());
        Amount { units, scale: Self::fraction(denominator) }
    }
}

pub(super) fn lowest_terms(numerator: IBig, denominator: UBig) -> (IBig, UBig) {
    let factor = (&numerator).unsigned_abs().gcd(&denominator);
    (numerator / &factor, denominator / factor)
}

pub(crate) fn power_of_ten(exponent: u32) -> UBig {
    10u64.checked_pow(exponent).map_or_else(|| UBig::from(10u8).pow(exponent as usize), UBig::from)
}
