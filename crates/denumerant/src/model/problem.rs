//! The scaled question: whole numbers, with the moves' common factor divided out.

use dashu_int::ops::{DivRem, DivRemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::amount::power_of_ten;
use super::{Amount, Bounds, Question};
use crate::arith::big;

/// A move whose value is a positive whole number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScaledMove {
    pub(crate) value: UBig,
    pub(crate) stock: Bounds,
}

/// Which ways count, in whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) moves: Vec<ScaledMove>,
    pub(crate) length: Bounds,
    pub(crate) ordered: bool,
}

impl Problem {
    /// Mixes of any length, with no stock.
    pub(crate) fn plain(values: impl IntoIterator<Item: Into<UBig>>) -> Self {
        let moves = values.into_iter().map(|value| ScaledMove { value: value.into(), stock: Bounds::ANY }).collect();
        Self { moves, length: Bounds::ANY, ordered: false }
    }

    pub(crate) fn is_plain(&self) -> bool {
        !self.ordered && self.length.is_any() && !self.has_stock()
    }

    pub(crate) fn has_stock(&self) -> bool {
        self.moves.iter().any(|item| !item.stock.is_any())
    }

    pub(crate) fn values(&self) -> impl DoubleEndedIterator<Item = &UBig> + ExactSizeIterator + Clone {
        self.moves.iter().map(|item| &item.value)
    }

    /// The values as machine words, if all fit.
    pub(crate) fn words(&self) -> Option<Vec<u64>> {
        self.values().map(|value| u64::try_from(value).ok()).collect()
    }

    /// Divides the values by their greatest common divisor, and returns it.
    pub(crate) fn divide_out_common_factor(&mut self) -> UBig {
        // The smallest first, since the gcd of two vast numbers is slow.
        let factor = big::gcd_of(self.values().min().into_iter().chain(self.values())).max(UBig::ONE);
        if !factor.is_one() {
            self.moves.iter_mut().for_each(|item| item.value /= &factor);
        }
        factor
    }
}

/// The amount that 1 stands for in a [`Problem`]: the moves' greatest common divisor.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    /// The unit times 10^decimals.
    size: UBig,
    decimals: u32,
}

impl Unit {
    /// How many units `amount` is; `None` if it is negative or no multiple, so that no way reaches it.
    #[inline]
    pub(crate) fn exact(&self, amount: &Amount) -> Option<UBig> {
        if amount.decimals == self.decimals {
            let units = UBig::try_from(amount.units.clone()).ok()?;
            if self.size.is_one() {
                return Some(units);
            }
            let (whole, rest) = units.div_rem(&self.size);
            return rest.is_zero().then_some(whole);
        }
        let (whole, exact) = self.floor(amount);
        UBig::try_from(whole).ok().filter(|_| exact)
    }

    /// The quick case of [`exact`](Self::exact): the unit is the last decimal place, and so many fit a word.
    #[inline]
    pub(crate) fn unscaled_word(&self, amount: &Amount) -> Option<u64> {
        u64::try_from(&amount.units).ok().filter(|_| amount.decimals == self.decimals && self.size.is_one())
    }

    /// The most whole units that do not exceed `amount`, and whether they equal it.
    pub(crate) fn floor(&self, amount: &Amount) -> (IBig, bool) {
        let decimals = self.decimals.max(amount.decimals);
        let size = IBig::from(&self.size * power_of_ten(decimals - self.decimals));
        let (whole, rest) = amount.units_at(decimals).div_rem_euclid(size);
        (whole, rest.is_zero())
    }

    /// So many units, shown with the moves' decimals or with `decimals`, whichever are more.
    pub(crate) fn amount(&self, units: impl Into<IBig>, decimals: u32) -> Amount {
        let decimals = decimals.max(self.decimals);
        Amount::new(Amount::new(units.into() * &self.size, self.decimals).units_at(decimals), decimals)
    }
}

impl Question {
    /// The question in whole numbers. Every move is kept, in the order given.
    pub(crate) fn scaled(&self) -> (Problem, Unit) {
        let decimals = self.moves.decimals();
        let moves = self.moves.as_slice().iter();
        let moves = moves
            .map(|item| ScaledMove {
                value: item.value().units_at(decimals).unsigned_abs(),
                stock: item.stock().clone(),
            })
            .collect();
        let mut problem = Problem { moves, length: self.length.clone(), ordered: self.ordered };
        let size = problem.divide_out_common_factor();
        (problem, Unit { size, decimals })
    }
}
