//! Residues modulo primes below 2^50, several at once in the floating-point lanes of a vector.
//!
//! A residue is a whole number of either sign, held exactly in an `f64`. For a product, h = fl(a·b) and
//! q = round(h/p); fused multiply-adds give a·b − h and h − q·p exactly, and their sum is a·b − q·p. Without fused
//! instructions the same remainder comes from wrapping integer products, so every back end keeps the same bounds.
//!
//! A kernel is generic over [`Lanes`], marked `#[inline(always)]` with all that it calls, and entered through
//! [`on_lanes!`]. Anything that is not inlined, closures too, is compiled without the vector instructions.

use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::word::inverse_mod;
use crate::runtime::Backend;

impl Backend {
    /// The narrowest vector back end that holds so many residues, or else this one. Idle lanes take time and memory.
    pub(crate) fn narrowed(self, residues: usize) -> Self {
        let fits = |other: &Self| (residues.max(2)..self.width()).contains(&other.width());
        Self::all().filter(fits).last().unwrap_or(self)
    }

    /// How many residues a vector holds.
    pub(crate) fn width(self) -> usize {
        fn width_of<L: Lanes>(_: L) -> usize {
            L::WIDTH
        }
        on_lanes!(self, lanes => width_of(lanes))
    }
}

/// `on_lanes!(backend, lanes => kernel(lanes, …))` compiles the expression for each back end and runs the chosen one.
/// Plain loops in it are vectorised too.
macro_rules! on_lanes {
    ($backend:expr, $lanes:pat => $body:expr) => {{
        use $crate::arith::lanes::Lanes;
        use $crate::runtime::Backend;
        match $backend {
            Backend::Scalar => $crate::arith::lanes::on_lanes!(@run $crate::arith::lanes::Scalar, $lanes => $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Backend::Avx2(simd) => $crate::arith::lanes::on_lanes!(@run $crate::arith::lanes::Fused(simd), $lanes => $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Backend::Avx512(simd) => $crate::arith::lanes::on_lanes!(@run $crate::arith::lanes::Fused(simd), $lanes => $body),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(simd) => $crate::arith::lanes::on_lanes!(@run $crate::arith::lanes::Fused(simd), $lanes => $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Simd128(simd) => $crate::arith::lanes::on_lanes!(@run $crate::arith::unfused::Unfused(simd), $lanes => $body),
        }
    }};
    (@run $token:expr, $lanes:pat => $body:expr) => {{
        let token = $token;
        let $lanes = token;
        Lanes::vectorize(token, #[inline(always)] || $body)
    }};
}
pub(crate) use on_lanes;

/// Proof that a back end is there, and its operations on vectors of `f64`.
pub(crate) trait Lanes: Copy + Send + Sync {
    const WIDTH: usize;
    type Vector: Copy
        + Send
        + Sync
        + Add<Output = Self::Vector>
        + Sub<Output = Self::Vector>
        + Mul<Output = Self::Vector>
        + Neg<Output = Self::Vector>;

    /// Runs an `#[inline(always)]` closure with this back end's instructions, as inside a job on another thread.
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R;
    fn splat(self, value: f64) -> Self::Vector;
    /// From the first `WIDTH` values.
    fn load(self, values: &[f64]) -> Self::Vector;
    /// To the first `WIDTH` values.
    fn store(self, vector: Self::Vector, values: &mut [f64]);
    /// See [`Field::mul_by`].
    fn mul_by(a: Self::Vector, b: Self::Vector, share: Self::Vector, prime: Self::Vector) -> Self::Vector;
    /// See [`Field::mul`].
    fn mul_mod(a: Self::Vector, b: Self::Vector, prime: Self::Vector, reciprocal: Self::Vector) -> Self::Vector;
    /// See [`Field::reduce`].
    fn reduce(a: Self::Vector, prime: Self::Vector, reciprocal: Self::Vector) -> Self::Vector;
}

/// The widest vectors of a back end that has fused multiply-add.
#[derive(Clone, Copy)]
pub(crate) struct Fused<S>(pub(crate) S);

impl<S: Simd> Lanes for Fused<S> {
    const WIDTH: usize = S::f64s::LEN;
    type Vector = S::f64s;

    #[inline(always)]
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.0.vectorize(kernel)
    }

    #[inline(always)]
    fn splat(self, value: f64) -> S::f64s {
        S::f64s::splat(self.0, value)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> S::f64s {
        S::f64s::from_slice(self.0, &values[..Self::WIDTH])
    }

    #[inline(always)]
    fn store(self, vector: S::f64s, values: &mut [f64]) {
        vector.store_slice(&mut values[..Self::WIDTH]);
    }

    #[inline(always)]
    fn mul_by(a: S::f64s, b: S::f64s, share: S::f64s, prime: S::f64s) -> S::f64s {
        let high = a * b;
        (-(a * share).round_ties_even()).mul_add_precise(prime, high) + a.mul_sub_precise(b, high)
    }

    #[inline(always)]
    fn mul_mod(a: S::f64s, b: S::f64s, prime: S::f64s, reciprocal: S::f64s) -> S::f64s {
        let high = a * b;
        Self::reduce(high, prime, reciprocal) + a.mul_sub_precise(b, high)
    }

    #[inline(always)]
    fn reduce(a: S::f64s, prime: S::f64s, reciprocal: S::f64s) -> S::f64s {
        (-(a * reciprocal).round_ties_even()).mul_add_precise(prime, a)
    }
}

/// One lane, on integer instructions.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Scalar {
    /// `exact`, known modulo 2^64, less the multiple of `prime` nearest to `rough`.
    #[inline(always)]
    fn remainder(exact: i64, rough: f64, prime: f64, reciprocal: f64) -> f64 {
        let quotient = rough * reciprocal;
        exact.wrapping_sub(((quotient + 0.5f64.copysign(quotient)) as i64).wrapping_mul(prime as i64)) as f64
    }
}

impl Lanes for Scalar {
    const WIDTH: usize = 1;
    type Vector = f64;

    #[inline(always)]
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> f64 {
        values[0]
    }

    #[inline(always)]
    fn store(self, vector: f64, values: &mut [f64]) {
        values[0] = vector;
    }

    #[inline(always)]
    fn mul_by(a: f64, b: f64, share: f64, prime: f64) -> f64 {
        Self::remainder((a as i64).wrapping_mul(b as i64), a, prime, share)
    }

    #[inline(always)]
    fn mul_mod(a: f64, b: f64, prime: f64, reciprocal: f64) -> f64 {
        Self::remainder((a as i64).wrapping_mul(b as i64), a * b, prime, reciprocal)
    }

    #[inline(always)]
    fn reduce(a: f64, prime: f64, reciprocal: f64) -> f64 {
        Self::remainder(a as i64, a, prime, reciprocal)
    }
}

/// The most lanes of any back end.
pub(crate) const MOST_LANES: usize = 8;

/// Arithmetic modulo one prime p < 2^50 in each lane. Sums are plain `+` and `-`, exact while they stay within 2^53,
/// which is at least 8p.
#[derive(Clone, Copy)]
pub(crate) struct Field<L: Lanes> {
    pub(crate) lanes: L,
    prime: L::Vector,
    reciprocal: L::Vector,
}

impl<L: Lanes> Field<L> {
    /// One prime a lane; if there are too few, the last fills the rest.
    #[inline(always)]
    pub(crate) fn new(lanes: L, primes: &[u64]) -> Self {
        let primes: [f64; MOST_LANES] = std::array::from_fn(|lane| primes[lane.min(primes.len() - 1)] as f64);
        Self { lanes, prime: lanes.load(&primes), reciprocal: lanes.load(&primes.map(f64::recip)) }
    }

    /// a·b, for |a·b| ≤ 2^52·p (so for 4p²) and |a|, |b| ≤ 2^53. The result is within p/2 + 3·|a·b|/2^53: under 7p/8 if both are
    /// within p, and under 2p always.
    #[inline(always)]
    pub(crate) fn mul(self, a: L::Vector, b: L::Vector) -> L::Vector {
        L::mul_mod(a, b, self.prime, self.reciprocal)
    }

    /// The same prime in every lane.
    #[inline(always)]
    pub(crate) fn uniform(lanes: L, prime: u64) -> Self {
        Self { lanes, prime: lanes.splat(prime as f64), reciprocal: lanes.splat((prime as f64).recip()) }
    }

    /// As [`mul`](Self::mul), but the quotient does not wait for the product: quicker when `b` is known early.
    #[inline(always)]
    pub(crate) fn mul_by(self, a: L::Vector, b: L::Vector) -> L::Vector {
        L::mul_by(a, b, b * self.reciprocal, self.prime)
    }

    /// Any whole number within 2^53, brought to within p/2 + 2.
    #[inline(always)]
    pub(crate) fn reduce(self, a: L::Vector) -> L::Vector {
        L::reduce(a, self.prime, self.reciprocal)
    }

    /// The least residue of each lane, in the first `L::WIDTH` places.
    #[inline(always)]
    pub(crate) fn residues(self, a: L::Vector) -> [u64; MOST_LANES] {
        let (mut values, mut primes) = ([0.0; MOST_LANES], [1.0; MOST_LANES]);
        self.lanes.store(a, &mut values);
        self.lanes.store(self.prime, &mut primes);
        std::array::from_fn(|lane| (values[lane] as i64).rem_euclid(primes[lane] as i64) as u64)
    }

    /// The inverse in each of the first `used` lanes, as a least residue; `None` if one of them has none.
    #[inline(always)]
    pub(crate) fn inverse(self, a: L::Vector, used: usize) -> Option<L::Vector> {
        let (residues, mut values) = (self.residues(a), [0.0; MOST_LANES]);
        self.lanes.store(self.prime, &mut values);
        for lane in 0..MOST_LANES {
            values[lane] = if lane < used { inverse_mod(residues[lane], values[lane] as u64)? as f64 } else { 0.0 };
        }
        Some(self.lanes.load(&values))
    }

    /// Inverts each of `values`, which are within p, by one [`inverse`](Self::inverse) of their product (Montgomery's
    /// trick). The partial products form a tree, so that none waits for the one before. They are left after the values.
    #[inline(always)]
    pub(crate) fn invert_all(self, values: &mut Vec<L::Vector>, used: usize) -> Option<()> {
        let count = values.len();
        for pair in 0..count - 1 {
            values.push(self.mul(values[2 * pair], values[2 * pair + 1]));
        }
        values[2 * count - 2] = self.inverse(values[2 * count - 2], used)?;
        for pair in (0..count - 1).rev() {
            let (inverse, left, right) = (values[count + pair], values[2 * pair], values[2 * pair + 1]);
            (values[2 * pair], values[2 * pair + 1]) = (self.mul(inverse, right), self.mul(inverse, left));
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::arith::primes::lane_primes;
    use crate::testing::cases;

    /// The product as it is held, and its least residue.
    #[inline(always)]
    fn product<L: Lanes>(lanes: L, prime: u64, a: i64, b: i64) -> (f64, u64) {
        let field = Field::new(lanes, &[prime]);
        let (product, mut held) = (field.mul(lanes.splat(a as f64), lanes.splat(b as f64)), [0.0; MOST_LANES]);
        lanes.store(product, &mut held);
        (held[0], field.residues(field.reduce(product))[L::WIDTH - 1])
    }

    proptest! {
        #![proptest_config(cases(2000))]

        #[test]
        fn products_are_exact_and_bounded(
            prime in prop::sample::select(lane_primes().take(3).chain([3, 998_244_353]).collect::<Vec<_>>()),
            shares in prop::array::uniform2(prop_oneof![-2.0..2.0f64, Just(2.0), Just(-2.0), Just(0.5), Just(1.0)]),
            offsets in prop::array::uniform2(0..3i64),
        ) {
            let [a, b] = [0, 1].map(|i| (shares[i] * prime as f64) as i64 - offsets[i] * shares[i].signum() as i64);
            for backend in Backend::all() {
                let (held, residue) = on_lanes!(backend, lanes => product(lanes, prime, a, b));
                prop_assert_eq!(i128::from(residue), (i128::from(a) * i128::from(b)).rem_euclid(prime.into()));
                prop_assert!(held.abs() <= prime as f64 / 2.0 + 3.0 * (a as f64 * b as f64).abs() / 2f64.powi(53));
            }
        }
    }
}
