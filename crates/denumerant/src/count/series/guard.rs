//! Guard digits, which let the exponential divide by numbers that share a factor with the modulus.
//!
//! Suppose pᵉ divides M, and pᵍ is the largest power of p up to n. Work modulo pᵉ⁺ᵍ, and take any solution f̃ of
//! θf = s·f so far. Then θf̃/f̃ = s + pᵉ⁺ᵍ·t for some whole t, so f̃ is the true f times exp(Σ pᵉ⁺ᵍ·tⱼxʲ/j). Each j ≤ n
//! leaves pᵉ in its term, so that factor is whole and is 1 modulo pᵉ. Hence f̃ ≡ f modulo pᵉ; and as the product goes
//! on solving the equation, the next division is always possible.

use dashu_int::UBig;

use crate::arith::primes::is_prime;
use crate::error::Result;
use crate::runtime::Budget;

/// An estimate looks no further than this for factors.
pub(super) const QUICK_SEARCH: usize = 64;

/// The prime factors of `modulus` below `limit`.
pub(super) fn shared_primes(modulus: &UBig, limit: usize, budget: Option<&Budget<'_>>) -> Result<Vec<usize>> {
    let (mut shared, mut rest, mut candidates) = (Vec::new(), modulus.clone(), (2..3).chain((3..).step_by(2)));
    while !rest.is_one() {
        let prime = match u64::try_from(&rest) {
            Ok(word) if is_prime(word) => usize::try_from(word).ok().filter(|&prime| prime < limit),
            _ => first_factor(&rest, candidates.by_ref().take_while(|&candidate| candidate < limit), budget)?,
        };
        let Some(prime) = prime else { break };
        rest.remove(&prime.into());
        shared.push(prime);
    }
    Ok(shared)
}

fn first_factor(
    number: &UBig,
    candidates: impl Iterator<Item = usize>,
    budget: Option<&Budget<'_>>,
) -> Result<Option<usize>> {
    for candidate in candidates {
        if number % candidate == 0 {
            return Ok(Some(candidate));
        }
        budget.filter(|_| candidate % 256 == 1).map_or(Ok(()), Budget::check)?;
    }
    Ok(None)
}

/// `modulus` with the guard digits for a series of this length.
pub(super) fn widened(modulus: &UBig, shared: &[usize], length: usize) -> UBig {
    shared.iter().map(|&prime| UBig::from(prime.pow((length - 1).ilog(prime)))).product::<UBig>() * modulus
}
