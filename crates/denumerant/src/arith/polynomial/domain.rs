//! Where a computation on polynomials takes place, what it costs there, and the way back to the answer.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{Algebra, Big, Extent, Small};
use crate::arith::big;
use crate::arith::crt::Crt;
use crate::arith::ntt::digits::{DIGIT_SECONDS, PRIMES};
use crate::arith::ntt::{LONGEST, channel_length, channel_seconds};
use crate::arith::primes::{LANE_BITS, PRIME_SECONDS, lane_primes};
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost, costs};

/// A little fewer lane primes than there are.
const MOST_LANE_PRIMES: f64 = 7e5;
/// A transform that takes longer shares its channels among threads.
const LEAST_SHARED_SECONDS: f64 = 20.0 * costs::THREAD;

#[derive(Clone, Debug)]
pub(crate) enum Domain {
    /// Exactly, for answers up to 2^bits: once modulo each of enough lane primes.
    Exact { bits: f64 },
    /// Once, modulo this number.
    Modulo(UBig),
}

/// What the steps of a computation cost in a [`Domain`]. All but the first four are for one modulus and a full block.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    /// How many times the computation runs.
    pub(crate) moduli: f64,
    /// Seconds to find the moduli and their tables.
    pub(crate) setup: f64,
    pub(crate) setup_bytes: f64,
    /// Seconds to turn residues into an answer.
    pub(crate) combine: f64,
    /// Coefficients in a block, once widened.
    pub(crate) block: usize,
    /// Seconds to transform, or to transform back and read.
    pub(crate) transform: f64,
    /// The bytes of one spectrum. The tables of twiddles take no more.
    pub(crate) spectrum_bytes: f64,
    pub(crate) coefficient_bytes: f64,
    /// Seconds to divide one coefficient.
    pub(crate) division: f64,
    /// The most threads that all the moduli keep busy.
    pub(crate) threads: f64,
}

impl Domain {
    /// Whether it takes [`Small`] coefficients, rather than [`Big`].
    pub(crate) fn is_small(&self) -> bool {
        match self {
            Self::Exact { .. } => true,
            Self::Modulo(modulus) => Small::word(modulus).is_some(),
        }
    }

    /// `None` if the extent or the answers are too large.
    pub(crate) fn prices(&self, extent: Extent, backend: Backend) -> Option<Prices> {
        let length = (extent.block <= LONGEST).then(|| channel_length(extent.block))?;
        let small = |primes: usize, block: usize| {
            let (channels, length) = (2.0 * primes as f64, block as f64);
            let transform = channels * channel_seconds(length, backend);
            Prices {
                moduli: 1.0,
                // Finding the roots of unity takes as long as finding the prime.
                setup: 2.0 * PRIME_SECONDS * primes as f64,
                setup_bytes: 0.0,
                combine: 2.0 * costs::INLINE_OPERATION,
                block,
                transform,
                spectrum_bytes: 8.0 * channels * length,
                coefficient_bytes: 8.0,
                division: Small::LEAST_DIVISION_SECONDS,
                threads: if transform > LEAST_SHARED_SECONDS { channels } else { 1.0 },
            }
        };
        match self {
            &Self::Exact { bits } => {
                let moduli = Some(Crt::needed(bits, LANE_BITS)).filter(|&moduli| moduli < MOST_LANE_PRIMES)?;
                let (one, combine, crt) = (small(1, length), Crt::seconds(moduli), Crt::setup(moduli));
                let (setup, threads) = (moduli * one.setup + crt.seconds, moduli.max(one.threads));
                Some(Prices { moduli, setup, setup_bytes: crt.bytes, combine, threads, ..one })
            }
            Self::Modulo(modulus) => match Small::word(modulus) {
                Some(word) => Some(small(Small::lane_primes(word, extent).unwrap_or(1), length)),
                None => {
                    let (packing, length) = Big::layout(modulus, extent)?;
                    let (plain, block) = (small(PRIMES, length), length / packing.slot);
                    let words = modulus.bit_len().div_ceil(64) as f64;
                    let reducing = 2.0 * costs::big_product(words, words) + costs::MODULAR_PRODUCT * words;
                    Some(Prices {
                        block,
                        transform: plain.transform + length as f64 * DIGIT_SECONDS + block as f64 * reducing / 2.0,
                        coefficient_bytes: big::bytes(64.0 * words),
                        division: Big::LEAST_DIVISION_SECONDS + 4.0 * costs::MODULAR_PRODUCT * words,
                        ..plain
                    })
                }
            },
        }
    }

    /// The moduli to work with. Answers are finally reduced by `modulus`, which divides that of the domain.
    pub(crate) fn moduli(&self, modulus: Option<&UBig>, budget: &Budget<'_>) -> Result<Moduli> {
        let (each, crt) = match self {
            &Self::Exact { bits } => {
                let crt = Crt::covering(bits, lane_primes().take_while(|_| budget.check().is_ok()));
                let crt = budget.check().and(crt)?;
                (crt.moduli().iter().map(|&prime| prime.into()).collect(), Some(crt))
            }
            Self::Modulo(modulus) => (vec![modulus.clone()], None),
        };
        let reduce_by = modulus.filter(|&modulus| crt.is_some() || *modulus != each[0]).cloned();
        Ok(Moduli { each, crt, reduce_by })
    }
}

/// The moduli of a [`Domain`], and the way back from residues to answers.
pub(crate) struct Moduli {
    pub(crate) each: Vec<UBig>,
    crt: Option<Crt>,
    reduce_by: Option<UBig>,
}

impl Moduli {
    /// Appends the answer that stands at each of `places` in `rows`, one row for each modulus.
    pub(crate) fn combine<A: Algebra>(
        &self,
        rows: &[Vec<A::Coefficient>],
        places: impl ExactSizeIterator<Item = usize> + Send,
        answers: &mut Vec<UBig>,
        budget: &Budget<'_>,
    ) -> Result<()> {
        let residue = |index: usize, place: usize| A::value(&rows[index][place], &self.each[index]);
        let reduce = |answer| big::reduce(answer, self.reduce_by.as_ref());
        let Some(crt) = &self.crt else {
            answers.extend(places.map(|place| reduce(residue(0, place))));
            return Ok(());
        };
        let cost = Cost { seconds: places.len() as f64 * Crt::seconds(rows.len() as f64), bytes: 0.0 };
        answers.extend(budget.map(places, cost, |place| {
            let word = |index| u64::try_from(residue(index, place)).expect("lane primes are words");
            budget.check()?;
            crt.combine(&(0..rows.len()).map(word).collect::<Vec<_>>()).map(reduce)
        })?);
        Ok(())
    }
}
