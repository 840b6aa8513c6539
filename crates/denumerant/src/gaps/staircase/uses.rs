//! The numbers in a relation.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::arith::big;
use crate::arith::lattice::floating::{Entry, Wide};
use crate::runtime::costs;

/// An entry of a relation: a word for as long as that is enough, or else an integer of any size.
pub(super) trait Uses: Clone + Default + Ord + Into<IBig> + TryFrom<IBig> + From<i8> {
    /// Takes away `times` copies of `other`. `None` if the result, or its negative, does not fit.
    fn take(&mut self, other: &Self, times: &Self) -> Option<()>;
    fn negate(&mut self);
    /// Both are positive.
    fn quotient(&self, divisor: &Self) -> Self;
    fn size(&self) -> Wide;
    fn bytes(&self) -> f64;
    /// What it takes to be multiplied by `times` and taken away.
    fn seconds(&self, times: &Self) -> f64;
}

impl Uses for i64 {
    #[inline]
    fn take(&mut self, other: &Self, times: &Self) -> Option<()> {
        *self = self.checked_sub(other.checked_mul(*times)?).filter(|&rest| rest != Self::MIN)?;
        Some(())
    }

    #[inline]
    fn negate(&mut self) {
        *self = -*self;
    }

    #[inline]
    fn quotient(&self, divisor: &Self) -> Self {
        // It is nearly always 1, and a division is slow.
        if self - divisor < *divisor { 1 } else { self / divisor }
    }

    #[inline]
    fn size(&self) -> Wide {
        (*self as f64).into()
    }

    fn bytes(&self) -> f64 {
        size_of::<Self>() as f64
    }

    #[inline]
    fn seconds(&self, _: &Self) -> f64 {
        10.0 * costs::WORD_STEP
    }
}

impl Uses for IBig {
    fn take(&mut self, other: &Self, times: &Self) -> Option<()> {
        if times.is_one() {
            *self -= other;
        } else {
            *self -= other * times;
        }
        Some(())
    }

    fn negate(&mut self) {
        *self = -std::mem::take(self);
    }

    fn quotient(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn size(&self) -> Wide {
        self.approx()
    }

    fn bytes(&self) -> f64 {
        big::bytes(self.bit_len() as f64)
    }

    fn seconds(&self, times: &Self) -> f64 {
        2.0 * costs::BIG_OPERATION + costs::multiply_add(self.bit_len(), times.bit_len())
    }
}
