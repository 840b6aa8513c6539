//! What finding mixes needs.

pub(crate) mod residues;
