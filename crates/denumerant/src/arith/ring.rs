//! Rows of words under addition modulo one number: the inner loops of the methods that only add.
//!
//! The modulus is at most half the word's range, so a sum never wraps, and subtracting the modulus turns the top bit on
//! just when the sum was already reduced. Modulus 0 stands for the whole range, and the same steps then simply wrap.

use std::cell::Cell;
use std::fmt::Debug;
use std::ops::Range;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::lanes::{Backend, on_lanes};

/// Cells in one step of a vector loop. A nearer source would be read back before its store has settled.
pub(crate) const STRIDE: usize = 16;

/// Seconds for a cell that is written without vectors, on the reference machine.
pub(crate) const SINGLE_CELL_SECONDS: f64 = 8e-10;
/// Seconds for a byte of memory that is touched for the first time.
pub(crate) const FRESH_BYTE_SECONDS: f64 = 4e-10;

/// Seconds for a byte of a vector pass, when the rows in play take so many bytes: by the cache that they fit.
pub(crate) fn seconds_a_byte(bytes_in_play: f64) -> f64 {
    match bytes_in_play {
        ..4e5 => 1.9e-11,
        ..2e7 => 2.8e-11,
        _ => 7e-11,
    }
}

/// `u32` or `u64`.
pub(crate) trait Word: Copy + Debug + Default + Eq + Into<u64> + Send + Sync + 'static {
    /// The low bits of `number`.
    fn truncate(number: u64) -> Self;
    fn add_mod(self, other: Self, modulus: Self) -> Self;
    fn sub_mod(self, other: Self, modulus: Self) -> Self;
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            #[inline(always)]
            fn truncate(number: u64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn add_mod(self, other: Self, modulus: Self) -> Self {
                let sum = self.wrapping_add(other);
                let less = sum.wrapping_sub(modulus);
                std::hint::select_unpredictable(less.cast_signed() < 0, sum, less)
            }

            #[inline(always)]
            fn sub_mod(self, other: Self, modulus: Self) -> Self {
                let difference = self.wrapping_sub(other);
                std::hint::select_unpredictable(
                    difference.cast_signed() < 0,
                    difference.wrapping_add(modulus),
                    difference,
                )
            }
        }
    };
}
word!(u32);
word!(u64);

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
        a.add_mod(b, self.modulus)
    }

    #[inline(always)]
    pub(crate) fn sub(self, a: W, b: W) -> W {
        a.sub_mod(b, self.modulus)
    }

    /// `row[i] += other[i]`, as far as both reach.
    pub(crate) fn add_row(self, row: &mut [W], other: &[W]) {
        on_lanes!(self.backend, _ => for (cell, &other) in row.iter_mut().zip(other) {
            *cell = self.add(*cell, other);
        });
    }

    /// `row[i] -= other[i]`, as far as both reach.
    pub(crate) fn sub_row(self, row: &mut [W], other: &[W]) {
        on_lanes!(self.backend, _ => for (cell, &other) in row.iter_mut().zip(other) {
            *cell = self.sub(*cell, other);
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
        let (targets, sources) = shifted(row, shift);
        let aligned = if shift < STRIDE { 0..0 } else { aligned_strides(targets) };
        let singly = |places: Range<usize>| {
            for (target, source) in targets[places.clone()].iter().zip(&sources[places]) {
                target.set(self.add(target.get(), source.get()));
            }
        };
        singly(0..aligned.start);
        on_lanes!(self.backend, _ => update(strides(targets, sources, aligned.clone()), self.modulus, W::add_mod));
        singly(aligned.end..targets.len());
    }

    /// Multiplies the series in `row` by 1 + x^shift.
    pub(crate) fn multiply_by_one_plus(self, row: &mut [W], shift: usize) {
        on_lanes!(self.backend, _ => update_going_down(row, shift, self.modulus, W::add_mod));
    }

    /// Multiplies the series in `row` by 1 − x^shift.
    pub(crate) fn multiply_by_one_minus(self, row: &mut [W], shift: usize) {
        on_lanes!(self.backend, _ => update_going_down(row, shift, self.modulus, W::sub_mod));
    }
}

type Stride<W> = [Cell<W>; STRIDE];

/// The cells from `shift` on, and as many from the start.
#[inline(always)]
fn shifted<W>(row: &mut [W], shift: usize) -> (&[Cell<W>], &[Cell<W>]) {
    let cells = Cell::from_mut(row).as_slice_of_cells();
    let shift = shift.min(cells.len());
    (&cells[shift..], &cells[..cells.len() - shift])
}

/// The longest span of whole strides that starts on a vector's boundary. A store that straddles one takes twice as long.
#[inline(always)]
fn aligned_strides<W>(targets: &[Cell<W>]) -> Range<usize> {
    let start = targets.as_ptr().align_offset(32).min(targets.len());
    start..targets.len() - (targets.len() - start) % STRIDE
}

#[inline(always)]
fn strides<'a, W>(
    targets: &'a [Cell<W>],
    sources: &'a [Cell<W>],
    places: Range<usize>,
) -> impl DoubleEndedIterator<Item = (&'a Stride<W>, &'a Stride<W>)> {
    targets[places.clone()].as_chunks().0.iter().zip(sources[places].as_chunks().0)
}

/// Reads both strides of a pair before it writes, so they may overlap.
#[inline(always)]
fn update<'a, W: Word>(
    strides: impl Iterator<Item = (&'a Stride<W>, &'a Stride<W>)>,
    modulus: W,
    operation: impl Fn(W, W, W) -> W,
) {
    for (targets, sources) in strides {
        let mut results = [W::default(); STRIDE];
        for i in 0..STRIDE {
            results[i] = operation(targets[i].get(), sources[i].get(), modulus);
        }
        for i in 0..STRIDE {
            targets[i].set(results[i]);
        }
    }
}

#[inline(always)]
fn update_going_down<W: Word>(row: &mut [W], shift: usize, modulus: W, operation: impl Fn(W, W, W) -> W + Copy) {
    let (targets, sources) = shifted(row, shift);
    let aligned = aligned_strides(targets);
    let singly = |places: Range<usize>| {
        for (target, source) in targets[places.clone()].iter().zip(&sources[places]).rev() {
            target.set(operation(target.get(), source.get(), modulus));
        }
    };
    singly(aligned.end..targets.len());
    update(strides(targets, sources, aligned.clone()).rev(), modulus, operation);
    singly(0..aligned.start);
}
