//! Coefficients modulo a number of any size, as least residues.

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::BitTest;

use super::{Algebra, Extent};
use crate::arith::ntt::digits::{PRIMES, Packing};
use crate::arith::ntt::{Convolver, Product, Spectrum};
use crate::arith::word::{inverse_mod, mul_mod};
use crate::error::Result;
use crate::runtime::{Backend, Budget, costs};

pub(crate) struct Big {
    modulus: UBig,
    reducer: ConstDivisor,
    packing: Packing,
    convolver: Convolver,
}

impl Big {
    /// The layout of coefficients and the length of the channels; `None` if products would be too long.
    pub(super) fn layout(modulus: &UBig, extent: Extent) -> Option<(Packing, usize)> {
        let packing = Packing::new(modulus.bit_len() as f64, extent.products as f64)?;
        Some((packing, packing.length(2 * extent.block)?))
    }

    fn length(&self, block: usize) -> usize {
        self.packing.length(2 * block).expect("the block is within the extent")
    }
}

impl Algebra for Big {
    type Coefficient = UBig;
    const LEAST_DIVISION_SECONDS: f64 = 5.0 * costs::BIG_OPERATION;

    fn new(modulus: &UBig, extent: Extent, backend: Backend) -> Self {
        let (packing, longest) = Self::layout(modulus, extent).expect("the extent was priced");
        let convolver = Convolver::new(PRIMES, longest, backend);
        Self { modulus: modulus.clone(), reducer: ConstDivisor::new(modulus.clone()), packing, convolver }
    }

    fn convolver(&self) -> &Convolver {
        &self.convolver
    }

    fn widen(&self, block: usize) -> usize {
        self.length(block) / self.packing.slot
    }

    fn coefficient(&self, number: i64) -> UBig {
        let mut size = [UBig::from(number.unsigned_abs()) % &self.reducer];
        if number < 0 {
            self.negate(&mut size);
        }
        std::mem::take(&mut size[0])
    }

    fn value(coefficient: &UBig, _: &UBig) -> UBig {
        coefficient.clone()
    }

    fn add(&self, sums: &mut [UBig], terms: &[UBig]) {
        for (sum, term) in sums.iter_mut().zip(terms) {
            *sum += term;
            if *sum >= self.modulus {
                *sum -= &self.modulus;
            }
        }
    }

    fn negate(&self, coefficients: &mut [UBig]) {
        for coefficient in coefficients.iter_mut().filter(|coefficient| !coefficient.is_zero()) {
            *coefficient = &self.modulus - &*coefficient;
        }
    }

    fn divide_exactly(coefficient: &mut UBig, factor: usize) {
        *coefficient /= factor;
    }

    /// Adds the multiple of the modulus that makes the division exact.
    fn divide(&self, coefficients: &mut [UBig], divisors: &[u32]) {
        for (coefficient, divisor) in coefficients.iter_mut().zip(divisors.iter().map(|&divisor| u64::from(divisor))) {
            let inverse = inverse_mod(&self.modulus % divisor, divisor).expect("the divisors are units");
            *coefficient += &self.modulus * mul_mod(divisor - &*coefficient % divisor, inverse, divisor);
            *coefficient /= divisor;
        }
    }

    fn transform(
        &self,
        coefficients: &[UBig],
        block: usize,
        product: Option<Product<'_>>,
        spectrum: &mut Spectrum,
        budget: &Budget<'_>,
    ) -> Result<()> {
        self.packing.transform(&self.convolver, coefficients, self.length(block), product, spectrum, budget)
    }

    fn read(&self, product: &Spectrum, first: usize, coefficients: &mut [UBig], budget: &Budget<'_>) -> Result<()> {
        self.packing.read(&self.convolver, product, first, coefficients, |sum| sum % &self.reducer, budget)
    }
}
