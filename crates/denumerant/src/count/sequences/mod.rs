//! Counts of sequences, with no stock and of any length.
//!
//! A sequence ends in some move a, so c(0) = 1 and c(n) = Σ c(n − a): the counts are the coefficients of 1/Q, where
//! Q = 1 − Σ x^a.

mod exact;
mod lone;
mod residues;
mod sparse;
mod tail;
#[cfg(test)]
mod tests;
mod window;

pub(super) use self::exact::ROUTE as DOUBLING_EXACT;
pub(super) use self::residues::ROUTE as DOUBLING_RESIDUES;
pub(super) use self::sparse::ROUTE as SPARSE;
pub(super) use self::window::ROUTE as WINDOW;
use super::route::Job;

/// The values, rising, if all are small enough to index a row.
fn lags(job: &Job<'_>) -> Option<Vec<usize>> {
    job.problem.values().map(|value| usize::try_from(value).ok().filter(|&lag| lag < usize::MAX / 64)).collect()
}
