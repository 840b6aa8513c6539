//! Primes that fit a word.

use super::factoring::prime_factors;
use super::word::{mul_mod, pow_mod};
use crate::runtime::costs;

/// Every lane prime is below 2^50, so that products are exact in floating point (see [`super::lanes`]).
pub(crate) const LANE_BITS: u32 = 50;
/// Every lane prime is 1 modulo 2^26, so that it has transforms up to that length.
pub(crate) const LANE_TWO_POWER: u32 = 26;

/// Finding one large prime: about a dozen modular powers of a hundred products each.
pub(crate) const PRIME_SECONDS: f64 = 1300.0 * costs::MODULAR_PRODUCT;

const SMALL: [u64; 18] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];

/// Miller–Rabin on Sinclair's seven bases, which no composite below 2^64 passes.
pub(crate) fn is_prime(n: u64) -> bool {
    if n < 2 || has_small_factor(n) {
        return SMALL.contains(&n);
    }
    let twos = (n - 1).trailing_zeros();
    [2, 325, 9375, 28178, 450775, 9780504, 1795265022].iter().filter(|&base| base % n != 0).all(|base| {
        let odd_power = pow_mod(base % n, (n - 1) >> twos, n);
        let mut squares = std::iter::successors(Some(odd_power), |&x| Some(mul_mod(x, x, n))).take(twos as usize);
        odd_power == 1 || squares.any(|x| x == n - 1)
    })
}

fn has_small_factor(n: u64) -> bool {
    SMALL.iter().any(|&prime| n.is_multiple_of(prime))
}

/// The primes c·2^26 + 1 between 2^48 and 2^50, largest first: over 700,000 of them.
pub(crate) fn lane_primes() -> impl Iterator<Item = u64> + Clone {
    lane_primes_below(1 << (LANE_BITS - LANE_TWO_POWER))
}

/// The lane prime that a random word picks. It is smaller than every prime that an exact count of under 10^7 bits uses.
pub(crate) fn random_lane_prime(random: u64) -> u64 {
    let quarter = 1 << (LANE_BITS - LANE_TWO_POWER - 2);
    lane_primes_below(2 * quarter - random % (quarter / 2)).next().expect("primes are not that sparse")
}

fn lane_primes_below(multiplier: u64) -> impl Iterator<Item = u64> + Clone {
    let least = 1 << (LANE_BITS - LANE_TWO_POWER - 2);
    (least..multiplier).rev().map(|c| (c << LANE_TWO_POWER) + 1).filter(|&n| !has_small_factor(n) && is_proth_prime(n))
}

/// The primes below `end` that have roots of unity of this order, largest first.
pub(crate) fn primes_with_roots(order: u64, end: u64) -> impl Iterator<Item = u64> {
    (1..(end - 1) / order).rev().map(move |c| c * order + 1).filter(|&n| is_prime(n))
}

/// A residue of just this order, which divides `prime - 1`.
pub(crate) fn root_of_unity(order: u64, prime: u64) -> u64 {
    let factors = prime_factors(&order.into(), u64::MAX);
    let is_primitive = |&root: &u64| factors.iter().all(|factor| pow_mod(root, order / factor, prime) != 1);
    (2..).map(|base| pow_mod(base, (prime - 1) / order, prime)).find(is_primitive).expect("a primitive root serves")
}

/// Proth: n = c·2^k + 1 with c < 2^k is prime if a^((n−1)/2) ≡ −1 for some a. A prime gives ±1 for every a.
fn is_proth_prime(n: u64) -> bool {
    let decisive = SMALL[1..].iter().map(|&a| pow_mod(a, n / 2, n)).find(|&power| power != 1);
    decisive.map_or_else(|| is_prime(n), |power| power == n - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trial_division() {
        for n in 0..20_000u64 {
            assert_eq!(is_prime(n), n > 1 && (2..=n.isqrt()).all(|d| n % d != 0), "{n}");
        }
        assert!(is_prime((1 << 61) - 1) && is_prime(u64::MAX - 58));
        // Strong pseudoprimes to the first several prime bases.
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
    }

    #[test]
    fn roots_of_unity_have_just_their_order() {
        for order in (1..200).chain([8192, 30_030]) {
            let prime = primes_with_roots(order, 1 << LANE_BITS).next().unwrap();
            let root = root_of_unity(order, prime);
            let mut powers = std::iter::successors(Some(root), |&power| Some(mul_mod(power, root, prime)));
            assert!(prime < 1 << LANE_BITS && powers.position(|power| power == 1) == Some(order as usize - 1));
        }
    }

    #[test]
    fn lane_primes_are_prime_and_suit_transforms() {
        for prime in lane_primes().take(300).chain([0, u64::MAX].map(random_lane_prime)) {
            assert!(is_prime(prime) && prime < 1 << LANE_BITS && prime % (1 << LANE_TWO_POWER) == 1, "{prime}");
        }
    }
}
