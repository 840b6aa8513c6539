//! Polynomials and power series modulo any number, multiplied a block of coefficients at a time.

mod big;
mod domain;
pub(crate) mod power_series;
mod small;

use dashu_int::UBig;

pub(crate) use self::big::Big;
pub(crate) use self::domain::{Domain, Moduli, Prices};
pub(crate) use self::small::Small;
use super::ntt::{Convolver, Product, Spectrum};
use crate::error::Result;
use crate::runtime::{Backend, Budget};

/// The largest products that an [`Algebra`] must hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The longest block.
    pub(crate) block: usize,
    /// The most products of coefficients in one sum.
    pub(crate) products: usize,
}

/// Arithmetic on polynomials modulo one number.
///
/// A factor has up to two blocks of coefficients, and the first two blocks of a product can be read. What lies past
/// them may wrap round, so if a factor of two blocks meets one of one block, only the second block is right.
pub(crate) trait Algebra: Sized + Send + Sync + 'static {
    type Coefficient: Clone + Default + Send + Sync;
    /// The least that dividing one coefficient takes.
    const LEAST_DIVISION_SECONDS: f64;

    /// The extent is one that [`Domain::prices`] accepts.
    fn new(modulus: &UBig, extent: Extent, backend: Backend) -> Self;
    fn convolver(&self) -> &Convolver;
    /// The longest block that costs no more than `block` does.
    fn widen(&self, block: usize) -> usize;

    fn coefficient(&self, number: i64) -> Self::Coefficient;
    /// The least residue.
    fn value(coefficient: &Self::Coefficient, modulus: &UBig) -> UBig;

    fn add(&self, sums: &mut [Self::Coefficient], terms: &[Self::Coefficient]);
    fn negate(&self, coefficients: &mut [Self::Coefficient]);
    /// `factor` divides both the modulus and the coefficient.
    fn divide_exactly(coefficient: &mut Self::Coefficient, factor: usize);
    /// Each divisor is coprime to the modulus.
    fn divide(&self, coefficients: &mut [Self::Coefficient], divisors: &[u32]);

    /// With a `product`, leaves that in `spectrum`, ready to read.
    fn transform(
        &self,
        coefficients: &[Self::Coefficient],
        block: usize,
        product: Option<Product<'_>>,
        spectrum: &mut Spectrum,
        budget: &Budget<'_>,
    ) -> Result<()>;

    /// The coefficients of a product, from `first` on.
    fn read(
        &self,
        product: &Spectrum,
        first: usize,
        coefficients: &mut [Self::Coefficient],
        budget: &Budget<'_>,
    ) -> Result<()>;
}
