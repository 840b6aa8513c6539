//! The logarithmic derivative of the generating function of mixes.
//!
//! x·d/dx of −log(1 − x^a) is a·(x^a + x^2a + …). So coefficient j is the sum of the moves that divide j, less that of
//! the powers d = a·(stock + 1) that divide j: a sieve, done a cache-sized segment at a time.

use dashu_int::UBig;

use crate::error::Result;
use crate::problem::Problem;
use crate::runtime::{Budget, Cost};

const SEGMENT: usize = 1 << 15;
/// Seconds for one addition of the sieve.
const ADDITION: f64 = 1.5e-9;

/// Each factor (1 − x^power)^(−times), as `(power, times)`, for powers below `length`.
fn factors(problem: &Problem, length: usize) -> impl Iterator<Item = (usize, i64)> {
    let within = move |power: &UBig| usize::try_from(power).ok().filter(|&power| power < length);
    let stocked =
        problem.moves.iter().filter_map(move |item| within(&((item.stock.most()? + UBig::ONE) * &item.value)));
    problem.values().filter_map(within).map(|a| (a, 1)).chain(stocked.map(|d| (d, -1)))
}

pub(super) fn seconds(problem: &Problem, length: usize) -> f64 {
    let additions = factors(problem, length).map(|(power, _)| length as f64 / power as f64).sum::<f64>();
    // Equal moves are merged, so there are no more additions than for every move up to the length.
    ADDITION * additions.min(length as f64 * (1.0 + (length as f64).ln())) + 4e-8 * problem.moves.len() as f64
}

/// The first `length` coefficients.
pub(super) fn derivative(problem: &Problem, length: usize, budget: &Budget<'_>) -> Result<Vec<i64>> {
    let mut factors: Vec<_> = factors(problem, length).collect();
    factors.sort_by_key(|&(power, _)| power);
    let merge = |equal: &[(usize, i64)]| (equal[0].0, equal[0].0 as i64 * equal.iter().map(|(_, n)| n).sum::<i64>());
    let weights: Vec<_> = factors.chunk_by(|a, b| a.0 == b.0).map(merge).filter(|&(_, weight)| weight != 0).collect();

    let mut sums = vec![0; length];
    let cost =
        Cost { seconds: ADDITION * weights.iter().map(|&(power, _)| (length / power) as f64).sum::<f64>(), bytes: 0.0 };
    budget.map(sums.chunks_mut(SEGMENT).enumerate(), cost, |(index, sums)| {
        sieve(&weights, index * SEGMENT, sums);
        budget.check()
    })?;
    Ok(sums)
}

/// Adds each weight at the multiples of its power, in the segment that begins at `start`.
fn sieve(weights: &[(usize, i64)], start: usize, sums: &mut [i64]) {
    let end = start + sums.len();
    // Most large powers miss a segment, so those are found by their multiplier instead.
    let (small, mut large) = weights.split_at(weights.partition_point(|&(power, _)| power < 4 * end.isqrt()));
    for &(power, weight) in small {
        let mut place = start.max(1).next_multiple_of(power) - start;
        while let Some(sum) = sums.get_mut(place) {
            *sum += weight;
            place += power;
        }
    }
    for multiplier in 1.. {
        let most = (end - 1) / multiplier;
        large = &large[..large.partition_point(|&(power, _)| power <= most)];
        if large.is_empty() {
            break;
        }
        for &(power, weight) in large.iter().rev() {
            let Some(place) = (power * multiplier).checked_sub(start) else { break };
            sums[place] += weight;
        }
    }
}
