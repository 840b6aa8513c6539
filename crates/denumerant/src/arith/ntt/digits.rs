//! Products of polynomials whose coefficients are big integers, and so of big integers alone.
//!
//! Each coefficient is cut into digits and given a slot wide enough for the digits of a product (Kronecker's
//! substitution). One convolution on two primes then does all the work, and carries stay within a slot.

use dashu_int::{UBig, Word};

use super::{BITS_A_PRIME, Convolver, LONGEST, Product, Spectrum, channel_length};
use crate::error::Result;
use crate::runtime::{Budget, Cost, costs};

/// How many primes a convolver needs here.
pub(crate) const PRIMES: usize = 2;
/// Digits stay well within half a prime.
const WIDEST_DIGIT: u32 = 48;
/// Seconds a digit for cutting and for carrying.
pub(crate) const DIGIT_SECONDS: f64 = 2.5 * costs::WORD_STEP;
/// Digits in one job.
const JOB_DIGITS: usize = 1 << 15;

/// How coefficients are laid out as digits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packing {
    digit_bits: u32,
    /// Digits from one coefficient to the next.
    pub(crate) slot: usize,
}

impl Packing {
    /// For coefficients of at most `bits` bits, and sums of at most `products` products of two of them.
    /// `None` if no transform is long enough for even one.
    pub(crate) fn new(bits: f64, products: f64) -> Option<Self> {
        let digits = |digit_bits: u32| (bits / f64::from(digit_bits)).ceil().max(1.0);
        let room = |digit_bits: u32| (1u64 << (PRIMES as u32 * BITS_A_PRIME - 2 * digit_bits)) as f64;
        let digit_bits = (24..=WIDEST_DIGIT).rev().find(|&width| digits(width) * products <= room(width))?;
        (digits(digit_bits) <= LONGEST as f64).then(|| Self { digit_bits, slot: 2 * digits(digit_bits) as usize - 1 })
    }

    /// The length of the channels for a product with so many coefficients; `None` if it is too long.
    pub(crate) fn length(self, coefficients: usize) -> Option<usize> {
        let half = coefficients.checked_mul(self.slot)?.div_ceil(2);
        (half <= LONGEST).then(|| channel_length(half))
    }

    /// As [`Convolver::transform`].
    pub(crate) fn transform(
        self,
        convolver: &Convolver,
        coefficients: &[UBig],
        length: usize,
        product: Option<Product<'_>>,
        spectrum: &mut Spectrum,
        budget: &Budget<'_>,
    ) -> Result<()> {
        // The last slot needs no room for a product.
        let mut digits = vec![0.0; (coefficients.len() * self.slot).saturating_sub(self.slot / 2)];
        let (cost, batch) = (self.cost(coefficients.len()), JOB_DIGITS.div_ceil(self.slot));
        budget.map(coefficients.chunks(batch).zip(digits.chunks_mut(batch * self.slot)), cost, |(batch, digits)| {
            batch.iter().zip(digits.chunks_mut(self.slot)).for_each(|(number, slot)| self.cut(number, slot));
            Ok(())
        })?;
        convolver.transform(&digits, length, product, spectrum, budget)
    }

    /// Sets `coefficients` to those of a product from `first` on, each as `finish` leaves it.
    pub(crate) fn read(
        self,
        convolver: &Convolver,
        product: &Spectrum,
        first: usize,
        coefficients: &mut [UBig],
        finish: impl Fn(UBig) -> UBig + Sync,
        budget: &Budget<'_>,
    ) -> Result<()> {
        let (cost, batch) = (self.cost(coefficients.len()), JOB_DIGITS.div_ceil(self.slot));
        let read_batch = |(index, coefficients): (usize, &mut [UBig])| {
            let start = (first + index * batch) * self.slot;
            let places = start..start + coefficients.len() * self.slot;
            let (mut coefficients, mut carrier, mut left) = (coefficients.iter_mut(), Carrier::default(), self.slot);
            convolver.read_whole(product, places, |term| {
                carrier.push(term, self.digit_bits);
                left -= 1;
                if left == 0 {
                    *coefficients.next().expect("each slot has one") = finish(carrier.take(self.digit_bits));
                    left = self.slot;
                }
            });
            budget.check()
        };
        budget.map(coefficients.chunks_mut(batch).enumerate(), cost, read_batch).map(drop)
    }

    fn cost(self, coefficients: usize) -> Cost {
        Cost { seconds: (coefficients * self.slot) as f64 * DIGIT_SECONDS, bytes: 0.0 }
    }

    fn cut(self, number: &UBig, slot: &mut [f64]) {
        let (mut words, mut held, mut held_bits) = (number.as_words().iter(), 0u128, 0);
        for digit in &mut slot[..self.slot.div_ceil(2)] {
            while held_bits < self.digit_bits {
                held |= u128::from(words.next().copied().unwrap_or(0)) << held_bits;
                held_bits += Word::BITS;
            }
            *digit = (held as i64 & ((1 << self.digit_bits) - 1)) as f64;
            (held, held_bits) = (held >> (self.digit_bits % 64), held_bits - self.digit_bits);
        }
        debug_assert!(held == 0 && words.len() == 0, "the number fits its slot");
    }
}

/// Builds a number from oversized digits, the least first.
#[derive(Default)]
struct Carrier {
    words: Vec<Word>,
    carry: u128,
    /// Final bits that do not yet fill a word.
    held: u128,
    held_bits: u32,
}

impl Carrier {
    #[inline]
    fn push(&mut self, term: u128, digit_bits: u32) {
        let sum = self.carry + term;
        self.carry = sum >> (digit_bits % 64);
        self.held |= u128::from(sum as u64 & ((1 << digit_bits) - 1)) << (self.held_bits % 64);
        self.held_bits += digit_bits;
        while self.held_bits >= Word::BITS {
            self.words.push(self.held as Word);
            (self.held, self.held_bits) = (self.held >> Word::BITS, self.held_bits - Word::BITS);
        }
    }

    /// The number so far, leaving the carrier empty.
    fn take(&mut self, digit_bits: u32) -> UBig {
        while self.carry != 0 || self.held != 0 {
            self.push(0, digit_bits);
        }
        let number = UBig::from_words(&self.words);
        self.words.clear();
        self.held_bits = 0;
        number
    }
}
