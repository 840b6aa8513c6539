//! The reciprocal and the exponential of a power series, a block at a time.
//!
//! With θ = x·d/dx, both solve a recurrence: f = 1 + s·f gives f = 1/(1 − s), and θf = s·f gives f = exp(Σ sⱼxʲ/j).
//! Let f₀ be the first block of m coefficients, and r what the finished blocks add to block k of s·f. Then block k is
//! f₀·r for the reciprocal. For the exponential it is f₀·v, where (km + θ)·v = r/f₀.
//!
//! Every block is transformed once, so r is a sum of pointwise products. A block takes five transforms or seven, and
//! the first comes from the same method on fewer coefficients.

use super::{Algebra, Extent, Prices};
use crate::arith::ntt::{Product, Spectrum, TRANSFORM_START};
use crate::error::Result;
use crate::runtime::{Budget, Cost, costs};

/// More blocks mean shorter transforms and a cheaper first block, but more pointwise products.
const MOST_BLOCKS: usize = 12;
/// Coefficients that are divided in one batch.
const DIVISIONS: usize = 1 << 12;
/// A sum of products reads two spectra for each product.
const POINTWISE_BYTE: f64 = 2.0 * costs::CACHED_BYTE;
/// Finding a first block, however short, takes a few hundred tiny transforms.
const HEAD_SECONDS: f64 = 250.0 * TRANSFORM_START;

/// Which recurrence a series solves.
#[derive(Clone, Copy)]
pub(crate) enum Recurrence<'a> {
    /// f = 1 + s·f.
    Reciprocal,
    /// θf = s·f. `shared` holds every prime factor of the modulus that is below the length, and each of their powers
    /// below the length divides the modulus. The solution is then one of several.
    Exponential { shared: &'a [u64] },
}

/// What a series of this length asks of its algebra.
pub(crate) fn extent(length: usize) -> Extent {
    Extent { block: length.div_ceil(MOST_BLOCKS), products: 2 * length }
}

impl Recurrence<'_> {
    /// For one modulus. `given` is how many coefficients s has.
    pub(crate) fn cost(self, given: usize, length: usize, prices: &Prices) -> Cost {
        let blocks = length.div_ceil(prices.block) as f64;
        let spans = (given.div_ceil(prices.block) as f64).min(blocks);
        let (transforms, heads, division) = match self {
            Self::Reciprocal => (4.0, 1.0, 0.0),
            Self::Exponential { .. } => (6.0, 1.7, prices.division),
        };
        let pointwise = spans * (blocks - spans / 2.0) * prices.spectrum_bytes * POINTWISE_BYTE;
        let transforms = (transforms * (blocks - 1.0 + heads) + spans) * prices.transform;
        // Beside the series, the first block and its reciprocal are held, and one batch of divisions.
        let coefficients = (length + 2 * prices.block.min(length / 4)) as f64;
        let dividing = 40 * DIVISIONS.min(prices.block);
        Cost {
            seconds: HEAD_SECONDS * heads + transforms + pointwise + length as f64 * division,
            bytes: (blocks + spans + 4.0) * prices.spectrum_bytes
                + coefficients * prices.coefficient_bytes
                + dividing as f64,
        }
    }
}

/// Spectra that one series after another can reuse.
#[derive(Default)]
pub(crate) struct Workspace {
    /// Of blocks i and i + 1 of s together.
    spans: [Spectrum; MOST_BLOCKS],
    /// Of each finished block of f.
    blocks: [Spectrum; MOST_BLOCKS],
    head_reciprocal: Spectrum,
    work: Spectrum,
}

impl Workspace {
    /// Turns s into f. Only the first `given` coefficients of s can differ from zero, and the very first is zero.
    pub(crate) fn solve<A: Algebra>(
        &mut self,
        algebra: &A,
        recurrence: Recurrence<'_>,
        series: &mut [A::Coefficient],
        given: usize,
        budget: &Budget<'_>,
    ) -> Result<()> {
        let length = series.len();
        if length == 1 {
            series[0] = algebra.coefficient(1);
            return Ok(());
        }
        let block = algebra.widen(length.div_ceil(MOST_BLOCKS)).min(length.div_ceil(4));
        let mut head = series[..block].to_vec();
        self.solve(algebra, recurrence, &mut head, given, budget)?;
        if let Recurrence::Exponential { .. } = recurrence {
            let mut reciprocal = head.clone();
            reciprocal[0] = A::Coefficient::default();
            algebra.negate(&mut reciprocal);
            self.solve(algebra, Recurrence::Reciprocal, &mut reciprocal, block, budget)?;
            algebra.transform(&reciprocal, block, None, &mut self.head_reciprocal, budget)?;
        }

        let Self { spans, blocks, head_reciprocal, work } = self;
        let spans = &mut spans[..given.min(length - block).div_ceil(block).max(1)];
        for (start, span) in (0..).step_by(block).zip(spans.iter_mut()) {
            algebra.transform(&series[start..length.min(start + 2 * block)], block, None, span, budget)?;
        }
        series[..block].swap_with_slice(&mut head);
        drop(head);

        for (finished, start) in (block..length).step_by(block).enumerate() {
            let (known, rest) = series.split_at_mut(start);
            let next = &mut rest[..block.min(length - start)];
            algebra.transform(&known[start - block..], block, None, &mut blocks[finished], budget)?;
            let pairs: Vec<_> = spans.iter().zip(blocks[..=finished].iter().rev()).collect();
            algebra.convolver().multiply(work, Product::Sum(&pairs), budget)?;
            algebra.read(work, block, next, budget)?;
            if let Recurrence::Exponential { shared } = recurrence {
                algebra.transform(next, block, Some(Product::Times(head_reciprocal)), work, budget)?;
                algebra.read(work, 0, next, budget)?;
                integrate(algebra, next, start, shared, budget)?;
            }
            algebra.transform(next, block, Some(Product::Times(&blocks[0])), work, budget)?;
            algebra.read(work, 0, next, budget)?;
        }
        budget.check()
    }
}

/// Divides each coefficient by its exponent, the first being `start`.
fn integrate<A: Algebra>(
    algebra: &A,
    coefficients: &mut [A::Coefficient],
    start: usize,
    shared: &[u64],
    budget: &Budget<'_>,
) -> Result<()> {
    let cost = Cost { seconds: coefficients.len() as f64 * A::LEAST_DIVISION_SECONDS, bytes: 0.0 };
    let divide = |(index, batch): (usize, &mut [A::Coefficient])| {
        let first = start + index * DIVISIONS;
        let mut divisors: Vec<u32> = (first as u32..(first + batch.len()) as u32).collect();
        for prime in shared.iter().map(|&prime| prime as usize) {
            for place in (first.next_multiple_of(prime) - first..batch.len()).step_by(prime) {
                while divisors[place].is_multiple_of(prime as u32) {
                    divisors[place] /= prime as u32;
                    A::divide_exactly(&mut batch[place], prime);
                }
            }
        }
        algebra.divide(batch, &divisors);
        budget.check()
    };
    budget.map(coefficients.chunks_mut(DIVISIONS).enumerate(), cost, divide).map(drop)
}
