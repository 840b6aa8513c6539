//! Reading a product: from its channels to its terms.
//!
//! The low half of the terms is half the sum of a prime's two channels, and the high half is half their difference.
//! Garner's rule then writes a term as d₀ + p₀·(d₁ + p₁·d₂), each digit being the nearest to zero.

use std::ops::Range;

use super::transform::SHORTEST;
use super::{Convolver, MOST_PRIMES, Spectrum, balanced, places};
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
                    evaluate(Field::uniform(lanes, modulus), &mut digits[..primes], &radices, wanted.end);
                });
            }
            let filled = terms.split_off_mut(..wanted.len()).expect("the tiles cover just the terms");
            filled.copy_from_slice(&digits[0][wanted]);
        });
    }

    /// Gives each of the terms in `span` in turn. There are two primes, and no term is negative.
    #[inline]
    pub(super) fn read_whole(&self, product: &Spectrum, span: Range<usize>, mut take: impl FnMut(u128)) {
        let radix = i128::from(self.primes[0] as i64);
        self.for_each_tile(product, span, |digits, wanted| {
            for i in wanted {
                take((i128::from(whole(digits[0][i])) + radix * i128::from(whole(digits[1][i]))) as u128);
            }
        });
    }

    /// Finds the digits of the terms in `span`, a tile at a time, and says which part of each tile is wanted.
    #[inline]
    fn for_each_tile(&self, product: &Spectrum, span: Range<usize>, mut take: impl FnMut(&mut Digits, Range<usize>)) {
        let mut digits = [[0.0; TILE]; MOST_PRIMES];
        let mut next = span.start;
        while next < span.end {
            let start = next - next % SHORTEST;
            let end = (start + TILE).min(span.end).min((start | (product.length - 1)) + 1);
            self.find_digits(product, start..end.next_multiple_of(SHORTEST), &mut digits);
            take(&mut digits, next - start..end - start);
            next = end;
        }
    }

    fn find_digits(&self, product: &Spectrum, span: Range<usize>, digits: &mut Digits) {
        let (length, first) = (product.length, span.start & (product.length - 1));
        let sign = if span.start < length { 1.0 } else { -1.0 };
        on_lanes!(self.backend, lanes => for (i, &prime) in self.primes.iter().enumerate() {
            let field = Field::uniform(lanes, prime);
            let (earlier, later) = digits.split_at_mut(i);
            let digit = &mut later[0][..span.len()];
            let (cyclic, negacyclic) = (&product.channels[2 * i], &product.channels[2 * i + 1]);
            // The inverse of twice the length, which divides p − 1.
            let scale = -(((prime - 1) >> (length.ilog2() + 1)) as f64);
            unfold(field, &cyclic.values(length)[first..], &negacyclic.values(length)[first..], sign, scale, digit);
            for (j, earlier) in earlier.iter().enumerate() {
                remove(field, earlier, self.inverses[i][j], digit);
            }
        });
    }
}

/// A whole number within 2^51, without the range checks of a cast.
#[inline(always)]
fn whole(number: f64) -> i64 {
    /// Floats near this are one apart.
    const OFFSET: f64 = (3u64 << 51) as f64;
    (number + OFFSET).to_bits().wrapping_sub(OFFSET.to_bits()).cast_signed()
}

#[inline(always)]
fn unfold<L: Lanes>(field: Field<L>, cyclic: &[f64], negacyclic: &[f64], sign: f64, scale: f64, terms: &mut [f64]) {
    let (lanes, cyclic, negacyclic) = (field.lanes, &cyclic[..terms.len()], &negacyclic[..terms.len()]);
    for i in places::<L>(terms.len()) {
        let sum = lanes.load(&cyclic[i..]) + lanes.splat(sign) * lanes.load(&negacyclic[i..]);
        lanes.store(field.reduce(field.mul(sum, lanes.splat(scale))), &mut terms[i..]);
    }
}

/// Subtracts an earlier digit, and divides by its prime.
#[inline(always)]
fn remove<L: Lanes>(field: Field<L>, digits: &[f64], inverse: f64, terms: &mut [f64]) {
    let lanes = field.lanes;
    for i in places::<L>(terms.len()) {
        let difference = lanes.load(&terms[i..]) - lanes.load(&digits[i..]);
        lanes.store(field.reduce(field.mul(difference, lanes.splat(inverse))), &mut terms[i..]);
    }
}

/// Horner's rule on the first `terms` span, leaving the results in the first digit.
#[inline(always)]
fn evaluate<L: Lanes>(field: Field<L>, digits: &mut [[f64; TILE]], radices: &[f64], terms: usize) {
    let lanes = field.lanes;
    for place in places::<L>(terms.next_multiple_of(SHORTEST)) {
        let mut value = field.reduce(lanes.load(&digits[digits.len() - 1][place..]));
        for i in (0..digits.len() - 1).rev() {
            value = field.reduce(field.mul(value, lanes.splat(radices[i])) + lanes.load(&digits[i][place..]));
        }
        lanes.store(value, &mut digits[0][place..]);
    }
}
