//! Dropping the sums that have no partner nearby, before the rest are sorted.

use super::lists::Sum;
use crate::search::tuning::meet::{FILTER_BITS_A_SUM, FILTER_CELLS_A_WINDOW};

/// A bit for each cell of a range of keys, which says whether a sum in that cell may have a partner.
pub(super) struct Filter<'a, S> {
    bits: &'a mut [u64],
    first: S,
    width: S,
    /// A cell has 2^shift keys.
    shift: u32,
}

impl<'a, S: Sum> Filter<'a, S> {
    /// For a range of `keys` keys from `first` on. `None` if the windows of `sums` sums would cover most of that range.
    pub(super) fn new(bits: &'a mut Vec<u64>, first: S, keys: i128, width: S, sums: u64) -> Option<Self> {
        (i128::from(sums) <= keys / (width.wide() + 1)).then_some(())?;
        let (cells, log2) = ((FILTER_BITS_A_SUM * sums as usize).next_power_of_two(), |number: i128| {
            i128::BITS - number.leading_zeros()
        });
        let shift = log2(keys).saturating_sub(cells.ilog2()).max(log2(width.wide() / FILTER_CELLS_A_WINDOW));
        bits.clear();
        bits.resize(cells.div_ceil(64), 0);
        Some(Self { bits, first, width, shift })
    }

    #[inline(always)]
    fn cell(&self, sum: S) -> usize {
        ((sum - self.first) >> self.shift).word() as usize
    }

    #[inline(always)]
    fn mark_cell(&mut self, cell: usize) {
        self.bits[cell / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, sum: S) {
        self.mark_cell(self.cell(sum));
    }

    /// Marks the sums from `low` to `low` + width.
    #[inline(always)]
    pub(super) fn mark_window(&mut self, low: S) {
        (self.cell(low.max(self.first))..=self.cell(low + self.width)).for_each(|cell| self.mark_cell(cell));
    }

    #[inline(always)]
    pub(super) fn is_marked(&self, sum: S) -> bool {
        let cell = self.cell(sum);
        self.bits[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub(super) fn clear(&mut self) {
        self.bits.fill(0);
    }
}
