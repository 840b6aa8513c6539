//! Cones: a few moves of any size.
//!
//! Give move a a random slack w, so that every pole of 1 / ∏ (1 − exp(wt)·x^a) is simple. The count is then the constant
//! term in t of one sum for each move, over the b-th roots of unity z, where b is that move:
//!
//! ```text
//! D(b; r, w; e, l) = (1/b) · Σ z^e · exp(lt) / ∏ (1 − exp(wⱼt)·z^rⱼ).
//! ```
//!
//! Such a Fourier–Dedekind sum is the generating function of a *cone* with the *modulus* b, the *steps* r, the *exponent*
//! e and the *lead* l. Two identities shrink it:
//!
//! - Multiplying e and all the steps by a unit modulo b only permutes the roots. Some unit brings all d steps down to
//!   about b^(1−1/d) (`multiplier`).
//! - If no step is negative and 0 < e ≤ b, the residues of x^(e−1)·exp(lt) / ((1 − x^b)·∏ (1 − exp(wⱼt)·x^rⱼ)) sum to
//!   zero. So D(b) is minus a sum of cones whose moduli are its steps (`tree`). A negative step is first flipped, by
//!   1 / (1 − u) = −u⁻¹ / (1 − u⁻¹).
//!
//! At b = 1 the constant term is a Todd polynomial (`weights`). For a fixed number of moves, the number of such leaves
//! is a power of the number of their digits (`cost`); the target decides only how many primes are needed.

mod cost;
mod few;
mod multiplier;
mod period;
#[cfg(test)]
mod tests;
mod tree;
mod walk;
mod weights;

use self::cost::{TreeSize, WalkPlan};
use super::route::{Access, Estimate, Job, Prepared, Route};
use crate::error::Result;
use crate::model::Method;
use crate::runtime::Budget;

pub(super) const MIXES: Route = Route::new(Method::Cones, &[], estimate, prepare).estimated_by_sampling();

/// A cone's flips are the bits of a word. With this many moves, only tiny ones are within reach anyway.
const MOST_MOVES: usize = 64;

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    let is_few = job.problem.moves.len() <= MOST_MOVES;
    Some(if is_few { Approach::best(job).estimate } else { Estimate::OUT_OF_REACH })
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let Approach { forecast, smaller, .. } = Approach::best(job);
    let direct = smaller.as_ref().unwrap_or(job);
    let prepared: Box<dyn Prepared> = match forecast {
        Some(forecast) => Box::new(walk::TreeWalk::new(direct, forecast, budget)?),
        None => Box::new(few::Few::new(direct)),
    };
    Ok(if smaller.is_some() { Box::new(period::Extrapolation::new(job, prepared)) } else { prepared })
}

struct Approach<'a> {
    estimate: Estimate,
    /// `None` if the moves are too few to need a tree.
    forecast: Option<WalkPlan>,
    /// The job to extrapolate from, if any.
    smaller: Option<Job<'a>>,
}

impl<'a> Approach<'a> {
    fn best(job: &Job<'a>) -> Self {
        let smaller = period::smaller_job(job);
        let seconds = |approach: &Self| approach.estimate.seconds(job.demand.targets);
        let best_at = |size: Option<TreeSize>| {
            let direct = Self::direct(job, size);
            let extrapolated = smaller.as_ref().map(|smaller| {
                let Self { estimate, forecast, .. } = Self::direct(smaller, size);
                Self { estimate: period::estimate(job, estimate), forecast, smaller: Some(smaller.clone()) }
            });
            extrapolated.filter(|other| seconds(other) < seconds(&direct)).unwrap_or(direct)
        };
        let needs_tree = job.problem.moves.len() > few::MOST_MOVES;
        best_at(needs_tree.then(|| TreeSize::probed(job, |size| seconds(&best_at(Some(size))))))
    }

    fn direct(job: &Job<'_>, size: Option<TreeSize>) -> Self {
        let forecast = size.map(|size| WalkPlan::new(job, size));
        let estimate = forecast.as_ref().map_or_else(|| few::estimate(job), |forecast| forecast.estimate);
        Self { estimate, forecast, smaller: None }
    }
}

/// How many targets are worked on together, if each takes `bytes_a_target` meanwhile. A call with more is cut into slices.
fn slice_length(job: &Job<'_>, bytes_a_target: f64) -> f64 {
    /// Enough that the start of a slice costs nothing beside its targets.
    const AMPLE: f64 = 1024.0;
    let wanted = if job.demand.access == Access::Once { job.demand.targets } else { AMPLE };
    wanted.min(job.memory / 8.0 / bytes_a_target).floor().max(1.0)
}
