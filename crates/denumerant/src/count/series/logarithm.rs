//! The logarithmic derivative of the generating function of mixes.
//!
//! x·d/dx of −log(1 − x^a) is a·(x^a + x^2a + …). So coefficient j is the sum of the moves that divide j, less that of
//! the powers d = a·(stock + 1) that divide j: a sieve, done a cache-sized segment at a time.

use dashu_int::UBig;

use crate::error::Result;
use crate::problem::Problem;
use crate::runtime::{Budget, Cost, costs};

const SEGMENT: usize = 1 << 15;
/// Seconds for one addition of the sieve.
const ADDITION: f64 = 1.5 * costs::WORD_STEP;

/// Each factor (1 − x^power)^(−times), as `(power, times)`, for powers below `length`.
fn factors(problem: &Problem, length: usize) -> impl Iterator<Item = (usize, i64)> {
    let within = move |power: &UBig| usize::try_from(power).ok().filter(|&power| power < length);
    let stocked =
        problem.moves.iter().filter_map(move |item| within(&((item.stock.most()? + UBig::ONE) * &item.value)));
    problem.values().filter_map(within).map(|a| (a, 1)).chain(stocked.map(|d| (d, -1)))
}

/// What [`derivative`] takes.
pub(super) fn cost(problem: &Problem, length: usize) -> Cost {
    let (terms, powers) = (length as f64, factors(problem, length).map(|(power, _)| power as f64));
    let (count, additions) = powers.fold((0.0, 0.0), |(count, sum), power| (count + 1.0, sum + terms / power));
    // Equal moves are merged, so there are no more additions than for every move up to the length.
    let sieving = ADDITION * additions.min(terms * (1.0 + terms.ln()));
    let listing = 8.0 * costs::INLINE_OPERATION * problem.moves.len() as f64;
    // Sorting the factors takes as much memory again, but is over before the sums are made.
    let factor_bytes = count * size_of::<(usize, i64)>() as f64;
    Cost { seconds: sieving + listing, bytes: factor_bytes + factor_bytes.max(8.0 * terms) }
}

/// The first `length` coefficients.
pub(super) fn derivative(problem: &Problem, length: usize, budget: &Budget<'_>) -> Result<Vec<i64>> {
    let mut weights = Vec::with_capacity(factors(problem, length).count());
    weights.extend(factors(problem, length).map(|(power, times)| (power, power as i64 * times)));
    weights.sort_by_key(|&(power, _)| power);
    weights.dedup_by(|later, earlier| {
        earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
        later.0 == earlier.0
    });
    weights.retain(|&(_, weight)| weight != 0);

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
