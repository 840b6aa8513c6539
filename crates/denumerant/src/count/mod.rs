//! How many ways there are.
//!
//! A [`Counter`] turns amounts into whole numbers for a [`Solver`]. That reduces the problem for the targets at hand
//! (`reduce`), asks each [`route`] for its cost (`plan`), and keeps the cheapest for as long as it serves.

mod bound;
mod counter;
mod engine;
mod plan;
mod reduce;
mod route;
mod sequences;
mod solver;
mod table;
#[cfg(test)]
mod tests;

pub use counter::{Counter, Counts};
pub(crate) use route::{Access, Demand};
pub(crate) use solver::Solver;
