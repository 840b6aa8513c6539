//! Coefficients modulo a number below 2^50, as floats within half of it (and 2 units).
//!
//! A prime modulus with enough roots of unity is transformed as it is. For any other, the product is found exactly on
//! as few lane primes as hold it.

use dashu_int::UBig;

use super::{Algebra, Extent};
use crate::arith::lanes::{Field, Lanes, MOST_LANES, on_lanes};
use crate::arith::ntt::{BITS_A_PRIME, Convolver, Product, Spectrum, TILE, balanced, channel_length};
use crate::arith::primes::{LANE_BITS, is_prime};
use crate::arith::word::inverse_mod;
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost};

/// Coefficients in one job of reading, and the seconds for each.
const JOB: usize = 256 * TILE;
const READ_SECONDS: f64 = 2e-9;
/// Independent chains of products in a batch of divisions: enough to keep the multipliers busy.
const CHAINS: usize = 2 * MOST_LANES;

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
    const LEAST_DIVISION_SECONDS: f64 = 3e-9;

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

    fn negate(&self, coefficients: &mut [f64]) {
        coefficients.iter_mut().for_each(|coefficient| *coefficient = -*coefficient);
    }

    fn divide_exactly(coefficient: &mut f64, factor: usize) {
        *coefficient /= factor as f64;
    }

    fn divide(&self, coefficients: &mut [f64], divisors: &[u32]) {
        let mut rows = vec![[[1.0; CHAINS]; 2]; coefficients.len().div_ceil(CHAINS)];
        for (row, (coefficients, divisors)) in
            rows.iter_mut().zip(coefficients.chunks(CHAINS).zip(divisors.chunks(CHAINS)))
        {
            row[0][..coefficients.len()].copy_from_slice(coefficients);
            row[1].iter_mut().zip(divisors).for_each(|(place, &divisor)| *place = self.coefficient(divisor.into()));
        }
        on_lanes!(self.backend, lanes => divide_rows(Field::uniform(lanes, self.modulus), self.modulus, &mut rows));
        for (coefficients, row) in coefficients.chunks_mut(CHAINS).zip(&rows) {
            coefficients.copy_from_slice(&row[0][..coefficients.len()]);
        }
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

/// Divides the first half of each row by its second, with one inversion for each column (Montgomery's trick):
/// a value over its divisor is the value, times the earlier divisors, over all the divisors so far.
#[inline(always)]
fn divide_rows<L: Lanes>(field: Field<L>, modulus: u64, rows: &mut [[[f64; CHAINS]; 2]]) {
    let mut running = [1.0; CHAINS];
    for row in rows.iter_mut() {
        scale_row(field, row, &mut running);
    }
    for product in &mut running {
        let inverse = inverse_mod((*product as i64).rem_euclid(modulus as i64) as u64, modulus);
        *product = balanced(inverse.expect("the divisors are units"), modulus);
    }
    for row in rows.iter_mut().rev() {
        scale_row(field, row, &mut running);
    }
}

#[inline(always)]
fn scale_row<L: Lanes>(field: Field<L>, [values, divisors]: &mut [[f64; CHAINS]; 2], running: &mut [f64; CHAINS]) {
    let lanes = field.lanes;
    for vector in 0..CHAINS / L::WIDTH {
        let lane = vector * L::WIDTH;
        let factor = lanes.load(&running[lane..]);
        lanes.store(field.reduce(field.mul(lanes.load(&values[lane..]), factor)), &mut values[lane..]);
        lanes.store(field.mul(factor, lanes.load(&divisors[lane..])), &mut running[lane..]);
    }
}
