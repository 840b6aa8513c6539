//! From amounts to whole numbers without a common factor, and back.

use dashu_int::ops::{BitTest, DivRem, DivRemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{Problem, ScaledMove};
use crate::arith::euclid::admit_euclid;
use crate::error::{Remedy, Result};
use crate::model::{Amount, Question, power_of_ten};
use crate::runtime::{Budget, Cost};

/// The passes of Euclid's algorithm that prepare a plan or a search: for the common factor of the moves, and for those
/// of their suffixes and differences.
pub(crate) const SEARCH_PASSES: f64 = 4.0;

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
    ///
    /// It admits so many passes of Euclid's algorithm over the moves: its own, and those that the caller will make.
    pub(crate) fn scaled(&self, euclid_passes: f64) -> Result<(Problem, Unit)> {
        self.admit_moves(euclid_passes)?;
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
        Ok((problem, Unit { size, decimals }))
    }

    /// Admits the memory of the moves, and the search for their common factors.
    fn admit_moves(&self, euclid_passes: f64) -> Result<()> {
        if self.limits.memory.is_some_and(|most| most < self.limits.held) {
            let cost = Cost { seconds: 0.0, bytes: 1.0 };
            return Err(Budget::new(&self.limits).refusal("the moves alone", cost, &[Remedy::FewerMoves]));
        }
        // Of two numbers, the shorter sets the time of Euclid's algorithm.
        let sizes = self.moves.as_slice().iter().map(|item| item.value().units.bit_len());
        let (_, second) = sizes.fold((0, 0), |(first, second), bits| (bits.max(first), bits.min(first).max(second)));
        if second <= u128::BITS as usize {
            return Ok(());
        }
        admit_euclid(second, euclid_passes, &Budget::new(&self.limits))
    }
}
