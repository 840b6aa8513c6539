//! Coefficients modulo a number below 2^50, as floats within half of it (and 2 units).
//!
//! A prime modulus with enough roots of unity is transformed as it is. For any other, the product is found exactly on
//! as few lane primes as hold it.

use dashu_int::UBig;

use super::{Algebra, Extent};
use crate::arith::lanes::{Field, Lanes, MOST_LANES, on_lanes};
use crate::arith::ntt::{BITS_A_PRIME, Convolver, Product, Spectrum, TILE, balanced, channel_length};
use crate::arith::primes::{LANE_BITS, is_prime};
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost, costs};

/// Coefficients in one job of reading.
const JOB: usize = 256 * TILE;
/// Reading one coefficient from the channels of a product.
const READ_SECONDS: f64 = 3.0 * costs::VECTOR_PRODUCT;

pub(crate) struct Small {
    modulus: u64,
    convolver: Convolver,
    backend: Backend,
}

impl Small {
    /// The modulus, if it is small enough.
    pub(super) fn word(modulus: &UBig) -> Option<u64> {
        u64::try_from(modulus).ok().filter(|&word| word < 1 << LANE_BITS)
    }

    /// How many lane primes products take; `None` if the modulus itself serves.
    pub(super) fn lane_primes(modulus: u64, extent: Extent) -> Option<usize> {
        let bits = 2.0 * (modulus as f64 / 2.0 + 2.0).log2() + (extent.products as f64).log2();
        (!suits(modulus, channel_length(extent.block))).then(|| (bits / f64::from(BITS_A_PRIME)) as usize + 1)
    }
}

fn suits(modulus: u64, length: usize) -> bool {
    modulus % (2 * length as u64) == 1 && is_prime(modulus)
}

impl Algebra for Small {
    type Coefficient = f64;
    const LEAST_DIVISION_SECONDS: f64 = 4.0 * costs::VECTOR_PRODUCT;

    fn new(modulus: &UBig, extent: Extent, backend: Backend) -> Self {
        let (modulus, longest) = (u64::try_from(modulus).expect("it is small"), channel_length(extent.block));
        let convolver = match Self::lane_primes(modulus, extent) {
            Some(primes) => Convolver::new(primes, longest, backend),
            None => Convolver::on_primes(vec![modulus], longest, backend),
        };
        Self { modulus, convolver, backend }
    }

    fn convolver(&self) -> &Convolver {
        &self.convolver
    }

    fn widen(&self, block: usize) -> usize {
        channel_length(block)
    }

    #[inline]
    fn coefficient(&self, number: i64) -> f64 {
        if number.unsigned_abs() <= self.modulus / 2 {
            return number as f64;
        }
        balanced(number.rem_euclid(self.modulus as i64) as u64, self.modulus)
    }

    #[inline]
    fn value(&coefficient: &f64, modulus: &UBig) -> UBig {
        ((coefficient as i64).rem_euclid(i64::try_from(modulus).expect("it is small")) as u64).into()
    }

    fn add(&self, sums: &mut [f64], terms: &[f64]) {
        let modulus = self.modulus as f64;
        on_lanes!(self.backend, _ => for (sum, term) in sums.iter_mut().zip(terms) {
            let whole = *sum + term;
            *sum = if whole.abs() > modulus / 2.0 { whole - modulus.copysign(whole) } else { whole };
        });
    }

    #[inline]
    fn negate(&self, coefficients: &mut [f64]) {
        coefficients.iter_mut().for_each(|coefficient| *coefficient = -*coefficient);
    }

    fn divide_exactly(coefficient: &mut f64, factor: usize) {
        *coefficient /= factor as f64;
    }

    fn divide(&self, coefficients: &mut [f64], divisors: &[u32]) {
        let mut factors: Vec<f64> = divisors.iter().map(|&divisor| self.coefficient(divisor.into())).collect();
        let mut values = coefficients.to_vec();
        for numbers in [&mut factors, &mut values] {
            numbers.resize(divisors.len().next_multiple_of(MOST_LANES), 1.0);
        }
        on_lanes!(self.backend, lanes => divide(Field::uniform(lanes, self.modulus), &mut values, &factors));
        coefficients.copy_from_slice(&values[..divisors.len()]);
    }

    fn transform(
        &self,
        coefficients: &[f64],
        block: usize,
        product: Option<Product<'_>>,
        spectrum: &mut Spectrum,
        budget: &Budget<'_>,
    ) -> Result<()> {
        self.convolver.transform(coefficients, channel_length(block), product, spectrum, budget)
    }

    fn read(&self, product: &Spectrum, first: usize, coefficients: &mut [f64], budget: &Budget<'_>) -> Result<()> {
        let cost = Cost { seconds: coefficients.len() as f64 * READ_SECONDS, bytes: 0.0 };
        let read = |(index, part)| {
            self.convolver.read_modulo(product, first + index * JOB, self.modulus, part);
            Ok(())
        };
        budget.map(coefficients.chunks_mut(JOB).enumerate(), cost, read).map(drop)
    }
}

/// The two slices are equally long, and fill whole vectors.
#[inline(always)]
fn divide<L: Lanes>(field: Field<L>, values: &mut [f64], divisors: &[f64]) {
    let (lanes, mut inverses) = (field.lanes, Vec::with_capacity(2 * divisors.len() / L::WIDTH));
    for vector in divisors.chunks_exact(L::WIDTH) {
        inverses.push(lanes.load(vector));
    }
    field.invert_all(&mut inverses, L::WIDTH).expect("the divisors are units");
    for (index, vector) in values.chunks_exact_mut(L::WIDTH).enumerate() {
        lanes.store(field.reduce(field.mul(lanes.load(vector), inverses[index])), vector);
    }
}
