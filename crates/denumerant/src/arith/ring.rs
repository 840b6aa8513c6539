//! Rows of words under addition modulo one number: the inner loops of the methods that only add.

use std::ops::Range;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::lanes::on_lanes;
use super::strides::{ADD, SUBTRACT, StrideLanes};
pub(crate) use super::strides::{STRIDE, Word};
use crate::runtime::Backend;

/// Addition modulo one number, on least residues.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring<W> {
    modulus: W,
    backend: Backend,
}

impl<W: Word> Ring<W> {
    /// `modulus` is at most half the range of `W`, or 0 for the whole range.
    pub(crate) fn new(modulus: u64, backend: Backend) -> Self {
        debug_assert!(modulus <= 1 << (8 * size_of::<W>() - 1));
        Self { modulus: W::truncate(modulus), backend }
    }

    pub(crate) fn one(self) -> W {
        W::truncate((self.modulus.into() != 1).into())
    }

    pub(crate) fn residue(self, number: &IBig) -> W {
        let modulus = IBig::from(if self.modulus.into() == 0 { 1 << 64 } else { u128::from(self.modulus.into()) });
        W::truncate(number.rem_euclid(modulus).try_into().expect("it is below the modulus"))
    }

    #[inline(always)]
    pub(crate) fn add(self, a: W, b: W) -> W {
        a.combine::<ADD>(b, self.modulus)
    }

    #[inline(always)]
    pub(crate) fn sub(self, a: W, b: W) -> W {
        a.combine::<SUBTRACT>(b, self.modulus)
    }

    /// `row[i] += other[i]`, as far as both reach.
    pub(crate) fn add_row(self, row: &mut [W], other: &[W]) {
        self.combine_rows::<ADD>(row, other);
    }

    /// `row[i] -= other[i]`, as far as both reach.
    pub(crate) fn sub_row(self, row: &mut [W], other: &[W]) {
        self.combine_rows::<SUBTRACT>(row, other);
    }

    fn combine_rows<const SUBTRACTS: bool>(self, row: &mut [W], other: &[W]) {
        on_lanes!(self.backend, _ => for (cell, &other) in row.iter_mut().zip(other) {
            *cell = cell.combine::<SUBTRACTS>(other, self.modulus);
        });
    }

    /// `row[i] += factor · other[i]`, as far as both reach.
    ///
    /// Shoup's method: with f = ⌊factor·2^64 / m⌋, ⌊f·x / 2^64⌋ is the quotient of factor·x by m, or one less.
    pub(crate) fn add_multiple(self, row: &mut [W], other: &[W], factor: W) {
        let (factor, modulus): (u64, u64) = (factor.into(), self.modulus.into());
        let scaled = (u128::from(factor) << 64).checked_div(modulus.into()).unwrap_or(0) as u64;
        for (cell, &other) in row.iter_mut().zip(other) {
            let quotient = ((u128::from(scaled) * u128::from(other.into())) >> 64) as u64;
            let product = factor.wrapping_mul(other.into()).wrapping_sub(quotient.wrapping_mul(modulus));
            *cell = self.add(*cell, W::truncate(product.min(product.wrapping_sub(modulus))));
        }
    }

    /// Divides the series in `row` by 1 − x^shift: `row[i] += row[i - shift]`, going up.
    pub(crate) fn divide_by_one_minus(self, row: &mut [W], shift: usize) {
        let first = shift.min(row.len());
        let aligned = if shift < STRIDE { first..first } else { aligned_strides(row, first) };
        self.singly::<ADD>(row, shift, first..aligned.start);
        on_lanes!(self.backend, lanes => self.by_strides::<ADD>(lanes, row, shift, starts(&aligned)));
        self.singly::<ADD>(row, shift, aligned.end..row.len());
    }

    /// Multiplies the series in `row` by 1 + x^shift.
    pub(crate) fn multiply_by_one_plus(self, row: &mut [W], shift: usize) {
        self.multiply::<ADD>(row, shift);
    }

    /// Multiplies the series in `row` by 1 − x^shift.
    pub(crate) fn multiply_by_one_minus(self, row: &mut [W], shift: usize) {
        self.multiply::<SUBTRACT>(row, shift);
    }

    fn multiply<const SUBTRACTS: bool>(self, row: &mut [W], shift: usize) {
        let first = shift.min(row.len());
        let aligned = aligned_strides(row, first);
        self.singly::<SUBTRACTS>(row, shift, (aligned.end..row.len()).rev());
        on_lanes!(self.backend, lanes => self.by_strides::<SUBTRACTS>(lanes, row, shift, starts(&aligned).rev()));
        self.singly::<SUBTRACTS>(row, shift, (first..aligned.start).rev());
    }

    /// `row[i] ± row[i - shift]` at each of `places`.
    #[inline(always)]
    fn singly<const SUBTRACTS: bool>(self, row: &mut [W], shift: usize, places: impl Iterator<Item = usize>) {
        for place in places {
            row[place] = row[place].combine::<SUBTRACTS>(row[place - shift], self.modulus);
        }
    }

    /// The same for a stride from each of `starts`. A stride is read before it is written, so its source may overlap it.
    #[inline(always)]
    fn by_strides<const SUBTRACTS: bool>(
        self,
        lanes: impl StrideLanes,
        row: &mut [W],
        shift: usize,
        starts: impl Iterator<Item = usize>,
    ) {
        for start in starts {
            let cells = &mut row[start - shift..start + STRIDE];
            let source = *cells.first_chunk().expect("it holds a stride");
            lanes.combine::<W, SUBTRACTS>(cells.last_chunk_mut().expect("it holds a stride"), &source, self.modulus);
        }
    }
}

/// The longest span of whole strides, from `first` on, that starts on a cache line. A store that straddles two lines
/// takes twice as long.
#[inline(always)]
fn aligned_strides<W>(row: &[W], first: usize) -> Range<usize> {
    let start = first.saturating_add(row[first..].as_ptr().align_offset(64)).min(row.len());
    start..row.len() - (row.len() - start) % STRIDE
}

#[inline(always)]
fn starts(strides: &Range<usize>) -> impl DoubleEndedIterator<Item = usize> + use<> {
    let first = strides.start;
    (0..strides.len() / STRIDE).map(move |stride| first + stride * STRIDE)
}
