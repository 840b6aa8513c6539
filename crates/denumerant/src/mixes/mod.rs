//! The ways themselves, rather than their number.

mod fewest;
pub(crate) mod residues;
mod way;

pub use fewest::{Aim, Chooser};
pub use way::Way;
