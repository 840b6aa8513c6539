//! Sums and differences of least residues, singly or a stride at a time.
//!
//! The modulus is at most half the word's range, so a sum never wraps, and subtracting the modulus turns the top bit on
//! just when the sum was already reduced. Modulus 0 stands for the whole range, and the same steps then simply wrap.
//!
//! The vectors are spelt out. Left to itself, the compiler turns a loop over strides into gathers and scatters on
//! AVX-512, which are ten times slower.

use std::fmt::Debug;
use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, i64x8, u32x16, u64x8};

use super::lanes::{Fused, Scalar};

/// Cells in one step of a vector loop. A nearer source would be read back before its store has settled.
pub(crate) const STRIDE: usize = 16;

/// The values of a parameter `SUBTRACTS`.
pub(super) const ADD: bool = false;
pub(super) const SUBTRACT: bool = true;

type Stride<W> = [W; STRIDE];

/// `u32` or `u64`.
pub(crate) trait Word: Copy + Debug + Default + Eq + Into<u64> + Send + Sync + 'static {
    /// The low bits of `number`.
    fn truncate(number: u64) -> Self;
    /// The sum or the difference.
    fn combine<const SUBTRACTS: bool>(self, other: Self, modulus: Self) -> Self;
    /// The same for each cell, in place.
    fn combine_on<S: Simd, const SUBTRACTS: bool>(
        simd: S,
        cells: &mut Stride<Self>,
        others: &Stride<Self>,
        modulus: Self,
    );
}

macro_rules! word {
    ($word:ty, $vector:ident, $signed:ident) => {
        impl Word for $word {
            #[inline(always)]
            fn truncate(number: u64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn combine<const SUBTRACTS: bool>(self, other: Self, modulus: Self) -> Self {
                let low =
                    if SUBTRACTS { self.wrapping_sub(other) } else { self.wrapping_add(other).wrapping_sub(modulus) };
                select_unpredictable(low.cast_signed() < 0, low.wrapping_add(modulus), low)
            }

            #[inline(always)]
            fn combine_on<S: Simd, const SUBTRACTS: bool>(
                simd: S,
                cells: &mut Stride<Self>,
                others: &Stride<Self>,
                modulus: Self,
            ) {
                for vector in 0..STRIDE / $vector::<S>::LEN {
                    let places = vector * $vector::<S>::LEN..(vector + 1) * $vector::<S>::LEN;
                    let a = $vector::from_slice(simd, &cells[places.clone()]);
                    let b = $vector::from_slice(simd, &others[places.clone()]);
                    let (low, high) = if SUBTRACTS { (a - b, a - b + modulus) } else { (a + b - modulus, a + b) };
                    // WebAssembly selects in three instructions, but has one for the lesser of two `u32`.
                    let least = match cfg!(target_family = "wasm") && Self::BITS == 32 {
                        true => low.min(high),
                        false => low.bitcast::<$signed<S>>().simd_lt(0).select(high, low),
                    };
                    least.store_slice(&mut cells[places]);
                }
            }
        }
    };
}
word!(u32, u32x16, i32x16);
word!(u64, u64x8, i64x8);

/// A back end's way with a stride.
pub(super) trait StrideLanes: Copy {
    fn combine<W: Word, const SUBTRACTS: bool>(self, cells: &mut Stride<W>, others: &Stride<W>, modulus: W);
}

impl<S: Simd> StrideLanes for Fused<S> {
    #[inline(always)]
    fn combine<W: Word, const SUBTRACTS: bool>(self, cells: &mut Stride<W>, others: &Stride<W>, modulus: W) {
        W::combine_on::<S, SUBTRACTS>(self.0, cells, others, modulus);
    }
}

impl StrideLanes for Scalar {
    #[inline(always)]
    fn combine<W: Word, const SUBTRACTS: bool>(self, cells: &mut Stride<W>, others: &Stride<W>, modulus: W) {
        for place in 0..STRIDE {
            cells[place] = cells[place].combine::<SUBTRACTS>(others[place], modulus);
        }
    }
}
