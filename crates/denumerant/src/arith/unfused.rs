//! The back end for WebAssembly, whose vectors have no fused multiply-add and no wide integer product.
//!
//! A whole number x within 2^53 is cut into x₁ + x₀, where x₁ is a multiple of 2^26 and |x₀| ≤ 2^25. Products of such
//! pieces are exact in an `f64`. So a·b − q·p is the sum of three exact parts, in which nearly everything cancels:
//!
//! ```text
//! (a₁b₁ − q₁p₁)  +  (a₁b₀ + a₀b₁ − q₁p₀ − q₀p₁)  +  (a₀b₀ − q₀p₀).
//! ```
//!
//! For |a·b| ≤ 2^102, the first is worked in multiples of 2^52, the second in fewer than 2^53 multiples of 2^26, and the
//! third stays within 2^51. The quotient q is that of the fused back ends, and so the results are the same.

use fearless_simd::prelude::*;

use super::lanes::{Fused, Lanes};

/// Floats near this one are 2^26 apart, so adding it rounds to a multiple of that.
const ROUNDER: f64 = (3u128 << 77) as f64;

/// The widest vectors of a back end that lacks fused multiply-add.
#[derive(Clone, Copy)]
pub(crate) struct Unfused<S>(pub(crate) S);

impl<S: Simd> Unfused<S> {
    /// x₁ and x₀.
    #[inline(always)]
    fn cut(x: S::f64s) -> (S::f64s, S::f64s) {
        let high = x + ROUNDER - ROUNDER;
        (high, x - high)
    }

    /// a·b less `prime` times the whole number nearest to `quotient`.
    #[inline(always)]
    fn remainder(a: S::f64s, b: S::f64s, quotient: S::f64s, prime: S::f64s) -> S::f64s {
        let ((a1, a0), (b1, b0), (p1, p0)) = (Self::cut(a), Self::cut(b), Self::cut(prime));
        let (q1, q0) = Self::cut(quotient.round_ties_even());
        (a1 * b1 - q1 * p1) + ((a1 * b0 + a0 * b1) - (q1 * p0 + q0 * p1)) + (a0 * b0 - q0 * p0)
    }
}

impl<S: Simd> Lanes for Unfused<S> {
    const WIDTH: usize = S::f64s::LEN;
    type Vector = S::f64s;

    #[inline(always)]
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, value: f64) -> S::f64s {
        Fused(self.0).splat(value)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> S::f64s {
        Fused(self.0).load(values)
    }

    #[inline(always)]
    fn store(self, vector: S::f64s, values: &mut [f64]) {
        Fused(self.0).store(vector, values);
    }

    #[inline(always)]
    fn mul_by(a: S::f64s, b: S::f64s, share: S::f64s, prime: S::f64s) -> S::f64s {
        Self::remainder(a, b, a * share, prime)
    }

    #[inline(always)]
    fn mul_mod(a: S::f64s, b: S::f64s, prime: S::f64s, reciprocal: S::f64s) -> S::f64s {
        Self::remainder(a, b, a * b * reciprocal, prime)
    }

    /// q·p may pass 2^53, where only even numbers are exact. q·(p − 1) is even, or else just q.
    #[inline(always)]
    fn reduce(a: S::f64s, prime: S::f64s, reciprocal: S::f64s) -> S::f64s {
        let quotient = (a * reciprocal).round_ties_even();
        a - quotient * (prime - 1.0) - quotient
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod strides {
    use std::arch::wasm32::*;

    use fearless_simd::WasmSimd128;

    use super::Unfused;
    use crate::arith::strides::{STRIDE, StrideLanes, Word};

    impl StrideLanes for Unfused<WasmSimd128> {
        #[inline(always)]
        fn combine<W: Word, const SUBTRACTS: bool>(self, cells: &mut [W; STRIDE], others: &[W; STRIDE], modulus: W) {
            if size_of::<W>() < size_of::<u64>() {
                return W::combine_on::<_, SUBTRACTS>(self.0, cells, others, modulus);
            }
            // The module is compiled for size, so no loop would be unrolled.
            macro_rules! pairs_at {
                ($($place:literal)*) => { $(combine_pair::<W, SUBTRACTS>(&mut cells[$place..], &others[$place..], modulus);)* };
            }
            const { assert!(STRIDE == 16) };
            pairs_at!(0 2 4 6 8 10 12 14);
        }
    }

    #[inline(always)]
    fn combine_pair<W: Word, const SUBTRACTS: bool>(cells: &mut [W], others: &[W], modulus: W) {
        let [a, b] = [u64x2(cells[0].into(), cells[1].into()), u64x2(others[0].into(), others[1].into())];
        let modulus = u64x2_splat(modulus.into());
        let low = if SUBTRACTS { u64x2_sub(a, b) } else { u64x2_sub(u64x2_add(a, b), modulus) };
        // x86 has no arithmetic shift of 64-bit lanes before AVX-512, so the sign is spread from the upper halves.
        let is_negative = i32x4_shr(i32x4_shuffle::<1, 1, 3, 3>(low, low), 31);
        let least = u64x2_add(low, v128_and(modulus, is_negative));
        cells[0] = W::truncate(u64x2_extract_lane::<0>(least));
        cells[1] = W::truncate(u64x2_extract_lane::<1>(least));
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;

    use super::*;
    use crate::arith::lanes::{Field, MOST_LANES};
    use crate::arith::primes::lane_primes;
    use crate::testing::cases;

    /// The two kinds of product, and `a` reduced.
    fn results<L: Lanes>(lanes: L, prime: u64, a: i64, b: i64) -> [f64; 3] {
        let (field, a, b) = (Field::uniform(lanes, prime), lanes.splat(a as f64), lanes.splat(b as f64));
        [field.mul(a, b), field.mul_by(a, b), field.reduce(a)].map(|result| {
            let mut held = [0.0; MOST_LANES];
            lanes.store(result, &mut held);
            held[0]
        })
    }

    proptest! {
        #![proptest_config(cases(5000))]

        #[test]
        fn gives_what_fused_instructions_give(
            prime in prop::sample::select(vec![2, 3, 998_244_353, (1 << 50) - 27, lane_primes().next().unwrap()]),
            (a, bits) in (-1i64 << 53..=1 << 53, prop_oneof![Just(0), 0..5u32, 0..53u32]),
            share in prop_oneof![-1.0..1.0f64, Just(1.0), Just(-1.0)],
        ) {
            let a = a >> bits;
            let largest = ((i128::from(prime) << 52) / i128::from(a.abs().max(1))).min(1 << 53);
            let b = (share * largest as f64) as i64;
            for (a, b) in [(a, b), (b, a)] {
                let (unfused, fused) = dispatch!(Level::new(), simd => {
                    (results(Unfused(simd), prime, a, b), results(Fused(simd), prime, a, b))
                });
                prop_assert_eq!(unfused, fused);
            }
        }
    }
}
