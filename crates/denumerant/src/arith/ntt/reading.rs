//! Reading a product: from its channels to its terms.
//!
//! The low half of the terms is half the sum of a prime's two channels, and the high half is half their difference.
//! Garner's rule then writes a term as d₀ + p₀·(d₁ + p₁·d₂), each digit being the nearest to zero.

use std::ops::Range;

use super::transform::SHORTEST;
use super::{Convolver, MOST_PRIMES, Spectrum, balanced};
use crate::arith::lanes::{Field, Lanes, on_lanes};

/// How many terms are read at a time.
pub(crate) const TILE: usize = 128;

type Digits = [[f64; TILE]; MOST_PRIMES];

impl Convolver {
    /// The terms from `first` on, each within `modulus / 2 + 2`. The modulus is below 2^50.
    pub(crate) fn read_modulo(&self, product: &Spectrum, first: usize, modulus: u64, mut terms: &mut [f64]) {
        let mut radices = [0.0; MOST_PRIMES];
        radices.iter_mut().zip(&self.primes).for_each(|(radix, prime)| *radix = balanced(prime % modulus, modulus));
        let primes = self.primes.len();
        self.for_each_tile(product, first..first + terms.len(), |digits, wanted| {
            if self.primes != [modulus] {
                on_lanes!(self.backend, lanes => {
                    evaluate(Field::new(lanes, &[modulus]), &mut digits[..primes], &radices, wanted.end);
                });
            }
            let filled = terms.split_off_mut(..wanted.len()).expect("the tiles cover just the terms");
            filled.copy_from_slice(&digits[0][wanted]);
        });
    }

    /// Gives each of the terms at `places` in turn. There are two primes, and no term is negative.
    #[inline]
    pub(super) fn read_whole(&self, product: &Spectrum, places: Range<usize>, mut take: impl FnMut(u128)) {
        let radix = i128::from(self.primes[0] as i64);
        self.for_each_tile(product, places, |digits, wanted| {
            for (&low, &high) in digits[0][wanted.clone()].iter().zip(&digits[1][wanted]) {
                take((i128::from(low as i64) + radix * i128::from(high as i64)) as u128);
            }
        });
    }

    /// Finds the digits of the terms at `places`, a tile at a time, and says which part of each tile is wanted.
    #[inline]
    fn for_each_tile(&self, product: &Spectrum, places: Range<usize>, mut take: impl FnMut(&mut Digits, Range<usize>)) {
        let mut digits = [[0.0; TILE]; MOST_PRIMES];
        let mut next = places.start;
        while next < places.end {
            let start = next - next % SHORTEST;
            let end = (start + TILE).min(places.end).min((start | (product.length - 1)) + 1);
            self.find_digits(product, start..end.next_multiple_of(SHORTEST), &mut digits);
            take(&mut digits, next - start..end - start);
            next = end;
        }
    }

    fn find_digits(&self, product: &Spectrum, places: Range<usize>, digits: &mut Digits) {
        let (length, first) = (product.length, places.start & (product.length - 1));
        let sign = if places.start < length { 1.0 } else { -1.0 };
        on_lanes!(self.backend, lanes => for (i, &prime) in self.primes.iter().enumerate() {
            let field = Field::new(lanes, &[prime]);
            let (earlier, later) = digits.split_at_mut(i);
            let digit = &mut later[0][..places.len()];
            let (cyclic, negacyclic) = (&product.channels[2 * i], &product.channels[2 * i + 1]);
            // The inverse of twice the length, which divides p − 1.
            let scale = -(((prime - 1) >> (length.ilog2() + 1)) as f64);
            unfold(field, &cyclic.values(length)[first..], &negacyclic.values(length)[first..], sign, scale, digit);
            for (earlier, &inverse) in earlier.iter().zip(&self.inverses[i]) {
                remove(field, earlier, inverse, digit);
            }
        });
    }
}

#[inline(always)]
fn unfold<L: Lanes>(field: Field<L>, cyclic: &[f64], negacyclic: &[f64], sign: f64, scale: f64, terms: &mut [f64]) {
    let (lanes, channels) = (field.lanes, cyclic.chunks_exact(L::WIDTH).zip(negacyclic.chunks_exact(L::WIDTH)));
    for (term, (a, b)) in terms.chunks_exact_mut(L::WIDTH).zip(channels) {
        let sum = lanes.load(a) + lanes.splat(sign) * lanes.load(b);
        lanes.store(field.reduce(field.mul(sum, lanes.splat(scale))), term);
    }
}

/// Subtracts an earlier digit, and divides by its prime.
#[inline(always)]
fn remove<L: Lanes>(field: Field<L>, digits: &[f64], inverse: f64, terms: &mut [f64]) {
    let lanes = field.lanes;
    for (term, digit) in terms.chunks_exact_mut(L::WIDTH).zip(digits.chunks_exact(L::WIDTH)) {
        lanes.store(field.reduce(field.mul(lanes.load(term) - lanes.load(digit), lanes.splat(inverse))), term);
    }
}

/// Horner's rule on the first `terms` places, leaving the results in the first digit.
#[inline(always)]
fn evaluate<L: Lanes>(field: Field<L>, digits: &mut [[f64; TILE]], radices: &[f64], terms: usize) {
    let lanes = field.lanes;
    for place in (0..terms).step_by(L::WIDTH) {
        let mut value = field.reduce(lanes.load(&digits[digits.len() - 1][place..]));
        for (digit, &radix) in digits[..digits.len() - 1].iter().zip(radices).rev() {
            value = field.reduce(field.mul(value, lanes.splat(radix)) + lanes.load(&digit[place..]));
        }
        lanes.store(value, &mut digits[0][place..]);
    }
}
