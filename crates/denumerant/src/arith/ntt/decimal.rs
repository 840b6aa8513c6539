//! The decimal digits of a vast number.
//!
//! A number is low + 2^k·high. With both parts and the power already in decimal, that is one product of decimal
//! limbs, so pieces are converted alone and then merged in pairs, with no division. The cost is n·log²n for n digits.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::digits::PRIMES;
use super::{Convolver, LONGEST, Product, Spectrum, channel_seconds, tight_length};
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost, costs};

/// Below this many bits, the big-integer library prints as quickly.
pub(crate) const LEAST_BITS: usize = 12_000;
/// Limbs in a piece that is converted alone.
const PIECE: usize = 32;
/// Up to this many bits, sums of products of 12-digit limbs stay within two primes; past it, limbs have 11 digits.
const MOST_BITS_IN_WIDE_LIMBS: usize = 20_000_000;
/// A product this wide is worth sharing among threads.
const SHARED_WIDTH: usize = 1 << 17;
/// Limbs in one job.
const JOB_LIMBS: usize = 1 << 14;
/// For each limb: Horner's rule within its piece, and adding it from a product with its carry.
const CONVERT_SECONDS: f64 = 40.0 * costs::WORD_STEP;
const CARRY_SECONDS: f64 = costs::MODULAR_PRODUCT;

/// About what [`digits`] takes for a number of so many bits.
pub(crate) fn cost(bits: f64, backend: Backend) -> Cost {
    let limbs = bits.max(0.0) / 38.0;
    if limbs <= PIECE as f64 {
        return Cost { seconds: CONVERT_SECONDS * limbs * (limbs / PIECE as f64).powf(0.4), bytes: 0.0 };
    }
    let level = 4.0 * channel_seconds(limbs, backend) + CARRY_SECONDS * limbs;
    Cost { seconds: CONVERT_SECONDS * limbs + level * (limbs / PIECE as f64).log2(), bytes: 100.0 * limbs }
}

/// The number in decimal.
pub(crate) fn digits(number: &UBig, budget: &Budget<'_>) -> Result<String> {
    match number.bit_len() {
        ..MOST_BITS_IN_WIDE_LIMBS => Limbs::<12>::digits(number, budget),
        bits if bits / 36 <= 2 * LONGEST => Limbs::<11>::digits(number, budget),
        _ => Ok(number.to_string()),
    }
}

/// Numbers in base 10^DIGITS, the least limb first.
pub(super) struct Limbs<const DIGITS: u32>;

impl<const DIGITS: u32> Limbs<DIGITS> {
    const BASE: u64 = 10u64.pow(DIGITS);
    /// 256 to this power fits a piece, as 3.32 < log₂10.
    const PIECE_BYTES: usize = PIECE * DIGITS as usize * 332 / 800;

    pub(super) fn digits(number: &UBig, budget: &Budget<'_>) -> Result<String> {
        let bytes = number.to_le_bytes();
        let mut limbs = vec![0.0; bytes.len().div_ceil(Self::PIECE_BYTES).max(2) * PIECE];
        let cost =
            |seconds_a_limb: f64, limbs: &[f64]| Cost { seconds: seconds_a_limb * limbs.len() as f64, bytes: 0.0 };
        let pieces = cost(CONVERT_SECONDS, &limbs);
        let jobs = bytes.chunks(JOB_LIMBS / PIECE * Self::PIECE_BYTES).zip(limbs.chunks_mut(JOB_LIMBS));
        budget.map(jobs, pieces, |(bytes, limbs)| {
            bytes.chunks(Self::PIECE_BYTES).zip(limbs.chunks_mut(PIECE)).for_each(|(b, limbs)| Self::convert(b, limbs));
            budget.check()
        })?;
        drop(bytes);

        let mut power = vec![0.0; PIECE];
        Self::convert(&[vec![0; Self::PIECE_BYTES], vec![1]].concat(), &mut power);
        let longest = limbs.len().next_power_of_two() / 2;
        let convolver = Convolver::new(PRIMES, longest, budget.backend());
        let mut weight = Spectrum::with_room(2 * PRIMES * longest);
        loop {
            let width = power.len();
            // The last pair may be far shorter than twice the width.
            let length = tight_length(width.min(limbs.len().div_ceil(2)));
            convolver.transform(&power, length, None, &mut weight, budget)?;
            let level = cost(CARRY_SECONDS + 20.0 * costs::VECTOR_PRODUCT, &limbs);
            let merge = |limbs: &mut [f64]| {
                let mut work = Spectrum::default();
                for pair in limbs.chunks_mut(2 * width).filter(|pair| pair.len() > width) {
                    convolver.transform(&pair[width..], length, Some(Product::Times(&weight)), &mut work, budget)?;
                    pair[width..].fill(0.0);
                    Self::add_product(&convolver, &work, pair, budget)?;
                }
                budget.check()
            };
            // A few long pairs share the cores better one by one.
            let job =
                if limbs.len() < 8 * width && width >= SHARED_WIDTH { limbs.len() } else { JOB_LIMBS.max(2 * width) };
            budget.map(limbs.chunks_mut(job), level, merge)?;
            if 2 * width >= limbs.len() {
                break;
            }
            convolver.multiply(&mut weight, Product::Square, budget)?;
            power = vec![0.0; 2 * width];
            Self::add_product(&convolver, &weight, &mut power, budget)?;
        }
        drop((weight, power));
        Self::spell(&limbs, budget)
    }

    /// Horner's rule on 24 bits at a time, so that a limb's product fits a word.
    fn convert(bytes: &[u8], limbs: &mut [f64]) {
        let (mut piece, mut used) = ([0u64; PIECE], 0);
        for group in bytes.chunks(3).rev() {
            let mut carry = group.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
            // Each quotient goes only one limb up, so that no step waits for the one before. Limbs may then pass
            // the base by up to 2^25, which the word still holds.
            for limb in &mut piece[..used] {
                let shifted = *limb << 24;
                (*limb, carry) = (shifted % Self::BASE + carry, shifted / Self::BASE);
            }
            if carry != 0 {
                piece[used] = carry;
                used += 1;
            }
        }
        let mut carry = 0;
        for (limb, value) in limbs.iter_mut().zip(piece) {
            (*limb, carry) = (((value + carry) % Self::BASE) as f64, (value + carry) / Self::BASE);
        }
    }

    /// Adds a product to `limbs`, which hold the sum.
    fn add_product(convolver: &Convolver, product: &Spectrum, limbs: &mut [f64], budget: &Budget<'_>) -> Result<()> {
        let add_part = |(index, limbs): (usize, &mut [f64])| {
            let (places, mut carry) = (index * JOB_LIMBS..index * JOB_LIMBS + limbs.len(), 0);
            let mut rest = limbs;
            convolver.read_whole(product.channels(), places, &mut |terms| {
                carry = Self::add_terms(rest.split_off_mut(..terms.len()).expect("each term has a limb"), terms, carry);
            });
            Ok(carry)
        };
        if limbs.len() <= JOB_LIMBS {
            return add_part((0, limbs)).map(drop);
        }
        let cost = Cost { seconds: CARRY_SECONDS * limbs.len() as f64, bytes: 0.0 };
        let carries = budget.map(limbs.chunks_mut(JOB_LIMBS).enumerate(), cost, add_part)?;
        for (index, mut carry) in carries.into_iter().enumerate() {
            for limb in limbs.iter_mut().skip((index + 1) * JOB_LIMBS) {
                let sum = carry + *limb as u64;
                (*limb, carry) = ((sum % Self::BASE) as f64, sum / Self::BASE);
                if carry == 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Takes a carry into the limbs, and gives the one that leaves them.
    #[inline]
    fn add_terms(limbs: &mut [f64], terms: &[u128], mut carry: u64) -> u64 {
        for place in 0..limbs.len().min(terms.len()) {
            let (quotient, remainder) = Self::divide(terms[place]);
            let sum = remainder + limbs[place] as i64 as u64 + carry;
            (limbs[place], carry) = ((sum % Self::BASE) as i64 as f64, quotient + sum / Self::BASE);
        }
        carry
    }

    /// q and r with term = q·BASE + r and r < 4·BASE, for a term below 2^99.
    #[inline]
    fn divide(term: u128) -> (u64, u64) {
        let reciprocal = const { ((1u128 << 99) / Self::BASE as u128) as u64 };
        let quotient = ((u128::from((term >> 35) as u64) * u128::from(reciprocal)) >> 64) as u64;
        (quotient, (term as u64).wrapping_sub(quotient.wrapping_mul(Self::BASE)))
    }

    fn spell(limbs: &[f64], budget: &Budget<'_>) -> Result<String> {
        let mut text = vec![0; limbs.len() * DIGITS as usize];
        let cost = Cost { seconds: costs::WORD_STEP * text.len() as f64, bytes: 0.0 };
        let jobs = limbs.chunks(JOB_LIMBS).zip(text.rchunks_mut(JOB_LIMBS * DIGITS as usize));
        budget.map(jobs, cost, |(limbs, text)| {
            for (&limb, places) in limbs.iter().zip(text.rchunks_exact_mut(DIGITS as usize)) {
                // Two digits at a time halve the chain of divisions.
                let (mut rest, (odd, pairs)) = (limb as i64 as u64, places.as_rchunks_mut());
                for pair in pairs.iter_mut().rev() {
                    let low = (rest % 100) as u8;
                    (*pair, rest) = ([b'0' + low / 10, b'0' + low % 10], rest / 100);
                }
                odd.fill(b'0' + rest as u8);
            }
            Ok(())
        })?;
        text.drain(..text.iter().position(|&digit| digit != b'0').unwrap_or(text.len() - 1));
        Ok(String::from_utf8(text).expect("digits are ASCII"))
    }
}
