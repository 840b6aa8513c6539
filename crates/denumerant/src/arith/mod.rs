//! Arithmetic that knows nothing of moves.

pub(crate) mod big;
pub(crate) mod binomials;
pub(crate) mod crt;
pub(crate) mod euclid;
pub(crate) mod lanes;
pub(crate) mod lll;
pub(crate) mod ntt;
pub(crate) mod planes;
pub(crate) mod polynomial;
pub(crate) mod primes;
pub(crate) mod ring;
mod strides;
pub(crate) mod word;
