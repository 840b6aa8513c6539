//! The choice of a unit modulo b that makes a cone's steps small.
//!
//! The multiples of d steps modulo b form a lattice of determinant b^(d−1), so it has points with entries near
//! b^(1−1/d). Every unit gives the right count; the choice decides only the size of the tree.

use std::convert::Infallible;

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::arith::lattice::floating::{self, Entry, FLOAT_BITS};
use crate::arith::{big, word};
use crate::runtime::costs;

/// The mean of ln(b^(1−1/d) / step) over the chosen steps of random cones, as measured.
const LUCK: f64 = 1.16;
/// Keeps sums of sizes finite.
const MOST_LEAVES: f64 = 1e200;
/// The table of sizes has 2^this entries for each doubling of the modulus.
const TABLE_FRACTION_BITS: u32 = 3;
/// Sums of three rows are tried among this many of the shortest.
const ROWS_IN_TRIPLES: usize = 4;

/// The leaves under a random cone with `dimension` steps, given the logarithm of its modulus.
///
/// Each level has d times as many cones, and shrinks ln b + d·[`LUCK`] by the factor 1 − 1/d.
pub(super) fn typical_leaves(dimension: usize, ln_modulus: f64) -> f64 {
    let d = dimension as f64;
    (1.0 + ln_modulus / (d * LUCK)).powf(d.ln() / (d / (d - 1.0)).ln()).min(MOST_LEAVES)
}

/// Chooses multipliers for cones of one dimension.
pub(super) struct UnitChooser {
    pub(super) dimension: usize,
    /// Up to this modulus, trying every multiplier is quicker than reducing a lattice.
    most_searched: u64,
    /// [`typical_leaves`], at the [`place`] of each modulus.
    sizes: Vec<f32>,
    /// The same for each step that a search can meet.
    small_sizes: Vec<f32>,
}

/// Where a modulus stands in the table: the leading bits of a float.
#[inline]
fn place(modulus: f64) -> usize {
    (((modulus + 1.0).to_bits() - 1f64.to_bits()) >> (f64::MANTISSA_DIGITS - 1 - TABLE_FRACTION_BITS)) as usize
}

impl UnitChooser {
    /// For moduli up to `largest`.
    pub(super) fn new(dimension: usize, largest: &UBig) -> Self {
        let size = |place: u64| {
            let bits = 1f64.to_bits() + (place << (f64::MANTISSA_DIGITS - 1 - TABLE_FRACTION_BITS));
            let modulus = f64::from_bits(bits) - 1.0;
            if modulus < 1.0 { 0.0 } else { typical_leaves(dimension, modulus.ln()).min(1e36) as f32 }
        };
        let places = (largest.bit_len().min(FLOAT_BITS) as u64 + 1) << TABLE_FRACTION_BITS;
        let most_searched = u64::try_from(largest).unwrap_or(u64::MAX).min(24 * (dimension * dimension) as u64);
        let sizes: Vec<f32> = (0..places).map(size).collect();
        let small_sizes = (0..=most_searched / 2).map(|step| sizes[place(step as f64)]).collect();
        Self { dimension, most_searched, sizes, small_sizes }
    }

    #[inline]
    fn size(&self, step: f64) -> f32 {
        self.sizes[place(step.abs()).min(self.sizes.len() - 1)]
    }

    /// About how long [`for_words`](Self::for_words) takes.
    pub(super) fn word_seconds(&self, modulus: u64) -> f64 {
        let d = self.dimension as f64;
        if modulus <= self.most_searched {
            // Each of half the multipliers takes one look-up for each step.
            (40.0 + 0.6 * d * modulus as f64) * costs::WORD_STEP
        } else {
            // Each bit of the modulus takes about d steps of the reduction, on rows of d floats.
            5.0 * costs::WORD_STEP * d * d * (d + 4.0).sqrt() * f64::from(modulus.ilog2())
        }
    }

    /// A unit in `1..modulus`, or 1. The steps are least residues.
    pub(super) fn for_words(&self, modulus: u64, steps: &[u64]) -> u64 {
        match modulus {
            // The only units are ±1.
            ..=4 | 6 => 1,
            _ if modulus <= self.most_searched => self.search(modulus, steps),
            _ => {
                let least = |label: &f64| (*label as i64).rem_euclid(modulus as i64) as u64;
                let centred = |&step: &u64| step as f64 - if 2 * step > modulus { modulus as f64 } else { 0.0 };
                let Ok(label) = best_label(
                    &(modulus as f64),
                    [1.0].into_iter().chain(steps.iter().filter(|&&step| step != 0).map(centred)).collect(),
                    |&entry| self.size(entry).into(),
                    |label| word::gcd(modulus, least(label)) == 1,
                    || Ok::<_, Infallible>(()),
                );
                least(&label)
            }
        }
    }

    fn search(&self, modulus: u64, steps: &[u64]) -> u64 {
        let (mut multiples, mut best) = ([0; super::MOST_MOVES], (f32::INFINITY, 1));
        for multiplier in 1..=modulus / 2 {
            let mut size = 0.0;
            for (multiple, &step) in multiples.iter_mut().zip(steps) {
                let sum = *multiple + step;
                *multiple = sum.min(sum.wrapping_sub(modulus));
                size += self.small_sizes[(modulus - *multiple).min(*multiple) as usize];
            }
            if size < best.0 && word::gcd(modulus, multiplier) == 1 {
                best = (size, multiplier);
            }
        }
        best.1
    }

    /// A unit of any size or sign. The steps are centred residues. `work` is told the seconds of each step.
    pub(super) fn for_any<Stop>(
        &self,
        modulus: &IBig,
        steps: &[IBig],
        mut work: impl FnMut(f64) -> Result<(), Stop>,
    ) -> Result<IBig, Stop> {
        let (d, bits) = (self.dimension as f64, modulus.bit_len());
        if let Some(modulus) = as_word(modulus) {
            work(self.word_seconds(modulus))?;
            let steps: Vec<u64> = steps.iter().map(|step| least_residue(step, modulus)).collect();
            return Ok(self.for_words(modulus, &steps).into());
        }
        let gcd_seconds = |bits: usize| costs::big_gcd(bits as f64 / 64.0);
        let step_bits = steps.iter().map(BitTest::bit_len).max().unwrap_or(0);
        if 2 * step_bits + 2 < bits {
            // Two multiples this short are parallel, as the modulus divides their minors.
            work(gcd_seconds(step_bits))?;
            if big::gcd_of(&steps.iter().map(UnsignedAbs::unsigned_abs).collect::<Vec<_>>()).is_one() {
                return Ok(IBig::ONE);
            }
        }
        let words = bits as f64 / 64.0;
        // A step of the reduction updates a row of big integers, and projects it on the other rows in wide floats.
        let step_seconds = d * ((2.7 + 0.5 * d) * costs::BIG_OPERATION + 5.0 * costs::BIG_WORD * words);
        // The choice among the rows, whose gcds cannot be interrupted.
        work(d * d * step_seconds + gcd_seconds(bits))?;
        best_label(
            modulus,
            [IBig::ONE].into_iter().chain(steps.iter().filter(|step| !step.is_zero()).cloned()).collect(),
            |entry| if entry.is_zero() { 0.0 } else { typical_leaves(self.dimension, entry.approx().ln()) },
            |label| modulus.gcd(label).is_one(),
            || work(step_seconds),
        )
    }
}

/// The modulus, if it has at most [`FLOAT_BITS`] bits.
pub(super) fn as_word(modulus: &IBig) -> Option<u64> {
    u64::try_from(modulus).ok().filter(|word| word >> FLOAT_BITS == 0)
}

/// The least residue modulo a word.
pub(super) fn least_residue(number: &IBig, modulus: u64) -> u64 {
    let remainder = number % modulus as i64;
    (if remainder < 0 { remainder + modulus as i64 } else { remainder }) as u64
}

/// The unit that makes the steps smallest, among the multipliers that lattice reduction suggests.
///
/// A row is a multiplier, its label, and then the steps times that multiplier. `first` is the row of the label 1.
fn best_label<E: Entry, Stop>(
    modulus: &E,
    first: Vec<E>,
    size: impl Fn(&E) -> f64,
    is_unit: impl Fn(&E) -> bool,
    step: impl FnMut() -> Result<(), Stop>,
) -> Result<E, Stop> {
    let total_size = |row: &[E]| row[1..].iter().map(&size).sum::<f64>();
    let (width, mut best) = (first.len(), (total_size(&first), first[0].clone()));
    let rows = floating::short_multiples(first, modulus, step)?;

    let mut consider = |row: &[E]| {
        let size = total_size(row);
        if size < best.0 && is_unit(&row[0]) {
            best = (size, row[0].clone());
        }
    };
    let combine = |sum: &mut [E], row: &[E], sign: f64, other: &[E]| {
        sum.clone_from_slice(row);
        sum.iter_mut().zip(other).for_each(|(entry, other)| entry.subtract(sign.into(), other));
    };
    let signed_rows =
        |below: usize| rows.chunks(width).take(below).enumerate().flat_map(|row| [(row, 1.0), (row, -1.0)]);
    let mut sums = vec![E::default(); 2 * width];
    let (pair, triple) = sums.split_at_mut(width);
    for (i, row) in rows.chunks(width).enumerate() {
        consider(row);
        for ((j, second), sign) in signed_rows(i) {
            combine(pair, row, sign, second);
            consider(pair);
            for ((_, third), sign) in signed_rows(if i < ROWS_IN_TRIPLES { j } else { 0 }) {
                combine(triple, pair, sign, third);
                consider(triple);
            }
        }
    }
    Ok(best.1)
}
