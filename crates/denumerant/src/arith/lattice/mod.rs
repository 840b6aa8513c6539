//! Lattice reduction.

pub(crate) mod exact;
pub(crate) mod floating;
