//! Lattice reduction.

pub(crate) mod floating;
