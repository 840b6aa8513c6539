//! To and from the integers of `num-bigint`. Numbers cross as bytes, in linear time.

use num_bigint::{BigInt, BigUint, Sign};

use super::integers::{try_from_owned, whole};
use crate::error::{Error, Result};
use crate::model::{Amount, Natural};

impl From<&Natural> for BigUint {
    fn from(number: &Natural) -> Self {
        Self::from_bytes_le(&number.to_le_bytes())
    }
}

impl From<&Natural> for BigInt {
    fn from(number: &Natural) -> Self {
        BigUint::from(number).into()
    }
}

impl From<&BigUint> for Natural {
    fn from(number: &BigUint) -> Self {
        Self::from_le_bytes(&number.to_bytes_le())
    }
}

impl From<&BigUint> for Amount {
    fn from(number: &BigUint) -> Self {
        Natural::from(number).into()
    }
}

impl From<&BigInt> for Amount {
    fn from(number: &BigInt) -> Self {
        let size = Self::from(number.magnitude());
        if number.sign() == Sign::Minus { -size } else { size }
    }
}

macro_rules! from_owned {
    ($($source:ty => $destination:ty),*) => {$(
        impl From<$source> for $destination {
            fn from(number: $source) -> Self {
                Self::from(&number)
            }
        }
    )*};
}
from_owned!(Natural => BigUint, Natural => BigInt, BigUint => Natural, BigUint => Amount, BigInt => Amount);

impl TryFrom<&BigInt> for Natural {
    type Error = Error;

    fn try_from(number: &BigInt) -> Result<Self> {
        Amount::from(number).try_into()
    }
}

impl TryFrom<&Amount> for BigInt {
    type Error = Error;

    fn try_from(amount: &Amount) -> Result<Self> {
        let (sign, size) = whole(amount)?.into_parts();
        let size = Self::from(Natural(size));
        Ok(if sign == dashu_int::Sign::Negative { -size } else { size })
    }
}

impl TryFrom<&Amount> for BigUint {
    type Error = Error;

    fn try_from(amount: &Amount) -> Result<Self> {
        Natural::try_from(amount).map(Self::from)
    }
}

try_from_owned!(BigInt => Natural);
try_from_owned!(Amount => BigInt);
try_from_owned!(Amount => BigUint);
