//! Arithmetic modulo primes so small that a product of two residues is exact in an `f64`.
//!
//! It takes twice as many primes. That pays in WebAssembly, where a product modulo a large prime takes four times the
//! instructions.

use super::lanes::Lanes;

/// The primes are below this, and the factors of a product within 1.4 times it.
pub(crate) const END_OF_PRIMES: u64 = 1 << 26;

/// The vectors of another back end. Only [`Field::mul`](super::lanes::Field::mul) is quicker.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<L>(pub(crate) L);

impl<L: Lanes> Lanes for Narrow<L> {
    const WIDTH: usize = L::WIDTH;
    type Vector = L::Vector;

    #[inline(always)]
    fn vectorize<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.0.vectorize(kernel)
    }

    #[inline(always)]
    fn splat(self, value: f64) -> L::Vector {
        self.0.splat(value)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> L::Vector {
        self.0.load(values)
    }

    #[inline(always)]
    fn store(self, vector: L::Vector, values: &mut [f64]) {
        self.0.store(vector, values);
    }

    #[inline(always)]
    fn mul_by(a: L::Vector, b: L::Vector, share: L::Vector, prime: L::Vector) -> L::Vector {
        L::mul_by(a, b, share, prime)
    }

    #[inline(always)]
    fn mul_mod(a: L::Vector, b: L::Vector, prime: L::Vector, reciprocal: L::Vector) -> L::Vector {
        L::reduce(a * b, prime, reciprocal)
    }

    #[inline(always)]
    fn reduce(a: L::Vector, prime: L::Vector, reciprocal: L::Vector) -> L::Vector {
        L::reduce(a, prime, reciprocal)
    }
}
