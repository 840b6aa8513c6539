//! The ways themselves, rather than their number.

mod fewest;
mod listing;
pub(crate) mod residues;
mod way;

pub use fewest::{Aim, Chooser};
pub use listing::{Samples, Ways};
pub use way::Way;
