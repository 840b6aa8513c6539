//! How many ways there are.
//!
//! A [`Solver`] reduces the problem for the targets at hand
//! (`reduce`), asks each `route` and `rewrite` for its cost (`plan`), and keeps the cheapest for as long as it serves.

mod cones;
mod fallback;
mod halving;
mod numerator;
mod plan;
mod reduce;
mod rewrite;
mod route;
mod sequences;
mod series;
mod solver;
mod table;
mod taps;
#[cfg(test)]
mod tests;
pub(crate) mod waves;

pub(crate) use plan::Settings;
pub(crate) use route::{Access, Demand};
pub(crate) use solver::Solver;
