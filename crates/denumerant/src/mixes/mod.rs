//! The ways themselves, rather than their number.

pub(crate) mod residues;
mod way;

pub use way::Way;
