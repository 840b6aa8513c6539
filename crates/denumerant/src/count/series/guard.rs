//! Guard digits, which let the exponential divide by numbers that share a factor with the modulus.
//!
//! Suppose pᵉ divides M, and pᵍ is the largest power of p up to n. Work modulo pᵉ⁺ᵍ, and take any solution f̃ of
//! θf = s·f so far. Then θf̃/f̃ = s + pᵉ⁺ᵍ·t for some whole t, so f̃ is the true f times exp(Σ pᵉ⁺ᵍ·tⱼxʲ/j). Each j ≤ n
//! leaves pᵉ in its term, so that factor is whole and is 1 modulo pᵉ. Hence f̃ ≡ f modulo pᵉ; and as the product goes
//! on solving the equation, the next division is always possible.

use dashu_int::UBig;

/// An estimate looks for factors of the modulus only below this.
pub(super) const QUICK_SEARCH: usize = 64;

/// `modulus` with the guard digits for a series of this length. `shared` holds its prime factors below the length.
pub(super) fn widened(modulus: &UBig, shared: &[u64], length: usize) -> UBig {
    shared.iter().map(|&prime| UBig::from(prime.pow((length as u64 - 1).ilog(prime)))).product::<UBig>() * modulus
}
