//! Arithmetic that knows nothing of moves.

pub(crate) mod big;
pub(crate) mod binomials;
pub(crate) mod crt;
pub(crate) mod euclid;
pub(crate) mod factoring;
pub(crate) mod lanes;
pub(crate) mod lattice;
pub(crate) mod narrow;
pub(crate) mod ntt;
pub(crate) mod polynomial;
pub(crate) mod primes;
pub(crate) mod real;
pub(crate) mod residue_system;
pub(crate) mod ring;
mod strides;
#[cfg(any(test, all(target_arch = "wasm32", target_feature = "simd128")))]
pub(crate) mod unfused;
pub(crate) mod word;
