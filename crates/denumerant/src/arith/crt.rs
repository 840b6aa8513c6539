//! The Chinese remainder theorem: one big number from its residues.
//!
//! With M the product of the moduli, x ≡ Σ cᵢ·M/mᵢ (mod M), where cᵢ ≡ xᵢ / (M/mᵢ) (mod mᵢ). A tree of products forms
//! the sum in the time of a few multiplications a level.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::word::{inverse_mod, mul_mod};
use crate::error::{Error, Remedy, Result};
use crate::runtime::{Cost, costs};

/// How far past a proven bound [`Crt::covering`] reaches. A wrong residue then goes unnoticed once in 2^24 times.
const SPARE_BITS: f64 = 24.0;

/// Pairwise coprime moduli, ready to combine residues.
pub(crate) struct Crt {
    moduli: Vec<u64>,
    /// The inverse of M/mᵢ modulo mᵢ.
    weights: Vec<u64>,
    /// The moduli, then their products in pairs, and so on up to M alone.
    products: Vec<Vec<UBig>>,
    /// No true result has more bits than this.
    most_bits: usize,
}

impl Crt {
    /// For any number below the product of `moduli`, of which there is at least one.
    pub(crate) fn new(moduli: Vec<u64>) -> Self {
        let mut products = vec![moduli.iter().map(|&modulus| UBig::from(modulus)).collect::<Vec<_>>()];
        while let Some(level) = products.last().filter(|level| level.len() > 1) {
            products.push(level.chunks(2).map(|pair| pair.iter().product()).collect());
        }
        // Going down, each node holds M over its own product, modulo that product.
        let mut cofactors = vec![UBig::ONE];
        for level in products.iter().rev().skip(1) {
            let cofactor = |i: usize| match level.get(i ^ 1) {
                Some(sibling) => &cofactors[i / 2] % &level[i] * sibling % &level[i],
                None => cofactors[i / 2].clone(),
            };
            cofactors = (0..level.len()).map(cofactor).collect();
        }
        let weight = |(cofactor, &modulus): (&UBig, &u64)| inverse_mod(cofactor % modulus, modulus);
        let weights = cofactors.iter().zip(&moduli).map(weight).collect::<Option<_>>().expect("the moduli are coprime");
        Self { moduli, weights, products, most_bits: usize::MAX }
    }

    /// Takes enough of `supply` for any number up to 2^bits, and some bits to spare as a check.
    pub(crate) fn covering(bits: f64, supply: impl IntoIterator<Item = u64>) -> Result<Self> {
        let (mut moduli, mut covered) = (Vec::new(), 0.0);
        for modulus in supply {
            moduli.push(modulus);
            covered += (modulus as f64).log2();
            if covered >= bits + SPARE_BITS {
                return Ok(Self { most_bits: bits as usize + 1, ..Self::new(moduli) });
            }
        }
        Err(Error::over_limit("the count has more digits than this method can hold").helped_by(&[Remedy::FewerMoves]))
    }

    /// How many moduli of `modulus_bits` bits [`covering`](Self::covering) would take. For estimates.
    pub(crate) fn needed(bits: f64, modulus_bits: u32) -> f64 {
        ((bits + SPARE_BITS) / (f64::from(modulus_bits) - 0.01)).ceil()
    }

    /// About how long one [`combine`](Self::combine) takes with so many moduli.
    pub(crate) fn seconds(moduli: f64) -> f64 {
        // The top of the tree takes most of the time, until products are so long that every level costs as much.
        let levels = (moduli.log2() - 7.0).max(2.0);
        (moduli - 1.0).max(1.0) * costs::BIG_OPERATION + levels * costs::big_product(moduli, moduli)
    }

    /// What [`new`](Self::new) takes with so many moduli. The bytes leave room for combining too.
    pub(crate) fn setup(moduli: f64) -> Cost {
        Cost { seconds: 10.0 * Self::seconds(moduli), bytes: 500.0 * moduli }
    }

    pub(crate) fn moduli(&self) -> &[u64] {
        &self.moduli
    }

    /// The least number with these residues, one for each modulus. Fails if it passes the bound that was given.
    pub(crate) fn combine(&self, residues: &[u64]) -> Result<UBig> {
        debug_assert_eq!(residues.len(), self.moduli.len());
        let top = self.products.len() - 1;
        let number = self.sum_below(top, 0, residues) % &self.products[top][0];
        if number.bit_len() > self.most_bits {
            return Err(Error::disagreement("the residues of a count disagree with its bound; please report this"));
        }
        Ok(number)
    }

    /// Σ cᵢ·P/mᵢ over the moduli under one node, whose product is P.
    fn sum_below(&self, level: usize, node: usize, residues: &[u64]) -> UBig {
        let Some(below) = level.checked_sub(1) else {
            return mul_mod(residues[node], self.weights[node], self.moduli[node]).into();
        };
        let (left, right) = (2 * node, 2 * node + 1);
        let sum = self.sum_below(below, left, residues);
        match self.products[below].get(right) {
            Some(product) => sum * product + self.sum_below(below, right, residues) * &self.products[below][left],
            None => sum,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::primes::lane_primes;

    fn residues(number: &UBig, crt: &Crt) -> Vec<u64> {
        crt.moduli().iter().map(|&modulus| number % modulus).collect()
    }

    #[test]
    fn recovers_every_size_up_to_the_bound() {
        for bits in (0..700).step_by(7).chain([20_000]) {
            let crt = Crt::covering(bits as f64, lane_primes()).unwrap();
            for number in [UBig::ZERO, UBig::ONE << bits, (UBig::ONE << bits) / 3u8] {
                assert_eq!(crt.combine(&residues(&number, &crt)).unwrap(), number);
            }
        }
    }

    #[test]
    fn a_wrong_residue_is_noticed() {
        let crt = Crt::covering(200.0, lane_primes()).unwrap();
        let mut residues = residues(&UBig::from(12345u32), &crt);
        residues[2] += 1;
        assert!(crt.combine(&residues).unwrap_err().is_disagreement());
    }
}
