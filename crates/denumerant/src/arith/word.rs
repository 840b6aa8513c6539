//! Modular arithmetic on single words, for set-up rather than inner loops.

use num_modular::{ModularCoreOps, ModularPow};

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[inline]
pub(crate) fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
    // WebAssembly has no wide product. Floats give the quotient to within 2^6, and the low words then give the rest.
    if cfg!(target_family = "wasm") && a.max(b) < modulus && modulus >> 56 == 0 {
        let quotient = (a as i64 as f64 * b as i64 as f64 / modulus as i64 as f64) as i64 as u64;
        return a.wrapping_mul(b).wrapping_sub(quotient.wrapping_mul(modulus)).cast_signed().rem_euclid(modulus as i64)
            as u64;
    }
    a.mulm(b, &modulus)
}

pub(crate) fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    if cfg!(target_family = "wasm") {
        let step = |power, bit: u32| match mul_mod(power, power, modulus) {
            square if exponent >> bit & 1 == 1 => mul_mod(square, base, modulus),
            square => square,
        };
        return (0..u64::BITS - exponent.leading_zeros()).rev().fold(1 % modulus, step);
    }
    base.powm(exponent, &modulus)
}

/// The x in `0..modulus` with a·x ≡ 1; `None` if `a` shares a factor with `modulus`.
///
/// It takes one division a step, where `num-modular` takes three, and some series need one inverse for each term.
pub(crate) fn inverse_mod(a: u64, modulus: u64) -> Option<u64> {
    // Euclid's algorithm. The cofactors of `a` alternate in sign, so only their sizes are kept.
    let (mut remainders, mut cofactors, mut negative) = ((modulus, a % modulus), (0, 1), true);
    while remainders.1 != 0 {
        let quotient = remainders.0 / remainders.1;
        remainders = (remainders.1, remainders.0 % remainders.1);
        cofactors = (cofactors.1, cofactors.0 + quotient * cofactors.1);
        negative = !negative;
    }
    (remainders.0 == 1).then(|| if negative { (modulus - cofactors.0) % modulus } else { cofactors.0 })
}

/// A square root modulo an odd prime, if there is one, by the method of Tonelli and Shanks.
pub(crate) fn square_root_mod(square: u64, prime: u64) -> Option<u64> {
    let (square, twos) = (square % prime, (prime - 1).trailing_zeros());
    let (odd, times) = ((prime - 1) >> twos, |a, b| mul_mod(a, b, prime));
    // The order of an odd-th power is 2^this, and it is the greatest possible just for a number that is no square.
    let order = |power: u64| std::iter::successors(Some(power), |&x| Some(times(x, x))).take_while(|&x| x > 1).count();
    let half = pow_mod(square, odd / 2, prime);
    // root² = square·excess all along, and each round lowers the order of the excess.
    let (mut root, mut excess) = (times(half, square), times(times(half, half), square));
    if excess <= 1 || order(excess) == twos as usize {
        return (excess <= 1).then_some(root);
    }
    let generator = (2..prime).map(|base| pow_mod(base, odd, prime)).find(|&power| order(power) == twos as usize)?;
    while excess != 1 {
        let factor = pow_mod(generator, 1 << (twos as usize - order(excess) - 1), prime);
        (root, excess) = (times(root, factor), times(excess, times(factor, factor)));
    }
    Some(root)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn square_roots_exist_just_for_squares() {
        for (prime, a) in [3, 5, 7, 17, 97, 257].into_iter().flat_map(|prime| (0..prime).map(move |a| (prime, a))) {
            let is_square = (0..prime).any(|root| root * root % prime == a);
            assert_eq!(square_root_mod(a, prime).map(|root| root * root % prime), is_square.then_some(a), "{prime}");
        }
    }

    #[test]
    fn inverses_exist_just_for_units() {
        let small = (1..40).flat_map(|modulus| (0..50).map(move |a| (a, modulus)));
        for (a, modulus) in small.chain([(u64::MAX - 1, u64::MAX), (2, u64::MAX), (u64::MAX, 1 << 63)]) {
            let product = inverse_mod(a, modulus).map(|inverse| mul_mod(a, inverse, modulus));
            assert_eq!(product, (gcd(a, modulus) == 1).then_some(1 % modulus), "{a} modulo {modulus}");
        }
    }
}
