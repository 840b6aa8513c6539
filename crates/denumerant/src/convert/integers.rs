//! To and from the built-in integer types.
//!
//! `u64` must stay the only integer type with a `From` for [`Natural`]. With a second, the compiler would no longer
//! infer the type of a bare literal, and `.modulo(1000)` would not compile. So even `u32` has only a `TryFrom`.

use dashu_int::{IBig, UBig};

use crate::error::{Error, Result, quote};
use crate::model::{Amount, Natural};

/// The amount as an integer. Decimals that are all zero do not stand in the way.
pub(super) fn whole(amount: &Amount) -> Result<IBig> {
    let whole = match amount.is_negative() {
        true => (-amount.clone()).to_natural().map(|size| -IBig::from(size.0)),
        false => amount.to_natural().map(|size| size.0.into()),
    };
    whole.ok_or_else(|| Error::invalid(format!("{} is not a whole number", quote(&amount.to_string()))))
}

fn natural(number: IBig) -> Result<Natural> {
    UBig::try_from(number).map(Natural).map_err(|_| Error::invalid("a negative number is not a natural number"))
}

/// The message leaves the number out, since a count may have millions of digits.
fn out_of_range(integer: &str) -> Error {
    Error::invalid(format!("the number does not fit the type {integer}"))
}

impl TryFrom<&Amount> for Natural {
    type Error = Error;

    fn try_from(amount: &Amount) -> Result<Self> {
        natural(whole(amount)?)
    }
}

/// Adds the conversion of an owned value, where that of a reference exists.
macro_rules! try_from_owned {
    ($source:ty => $destination:ty) => {
        impl TryFrom<$source> for $destination {
            type Error = Error;

            fn try_from(number: $source) -> Result<Self> {
                Self::try_from(&number)
            }
        }
    };
}
#[cfg(feature = "num-bigint")]
pub(super) use try_from_owned;

try_from_owned!(Amount => Natural);

macro_rules! to_integers {
    ($($integer:ident)*) => {$(
        impl TryFrom<&Natural> for $integer {
            type Error = Error;

            fn try_from(number: &Natural) -> Result<Self> {
                Self::try_from(&number.0).map_err(|_| out_of_range(stringify!($integer)))
            }
        }

        impl TryFrom<&Amount> for $integer {
            type Error = Error;

            fn try_from(amount: &Amount) -> Result<Self> {
                Self::try_from(whole(amount)?).map_err(|_| out_of_range(stringify!($integer)))
            }
        }

        try_from_owned!(Natural => $integer);
        try_from_owned!(Amount => $integer);
    )*};
}
to_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! natural_from_integers {
    ($($integer:ident)*) => {$(
        impl TryFrom<$integer> for Natural {
            type Error = Error;

            fn try_from(number: $integer) -> Result<Self> {
                natural(number.into())
            }
        }
    )*};
}
natural_from_integers!(u8 u16 u32 u128 usize i8 i16 i32 i64 i128 isize);
