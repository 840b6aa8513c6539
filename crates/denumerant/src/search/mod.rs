//! What finding mixes needs.
//!
//! Every search takes a [normal form](crate::problem::NormalForm) whose moves go largest first, and prunes by the
//! bounds of [`suffixes`]. [`depth_first`] gives all the mixes of a total in order. The [`optimizer`] gives the best
//! one, or the nearest total that has one.

mod branch_and_bound;
pub(crate) mod cache;
pub(crate) mod depth_first;
mod filler;
mod halves;
mod incumbent;
mod items;
mod lattice;
pub(crate) mod meet;
pub(crate) mod number;
pub(crate) mod optimizer;
mod paths;
mod reachable;
mod relaxation;
pub(crate) mod residues;
mod sides;
pub(crate) mod signed;
mod states;
mod strategies;
pub(crate) mod suffixes;
mod tables;
#[cfg(test)]
mod tests;
mod undecided;
