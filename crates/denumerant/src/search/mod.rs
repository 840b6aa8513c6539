//! Finding mixes, in three ways.
//!
//! - [`walk`] goes through the mixes of one total in order, depth first.
//! - [`meet`] finds the mixes of a window of totals by meeting in the middle.
//! - [`optimize`] finds the best mix, or the nearest total that has a mix. Its strategies use the other two.
//!
//! Every search takes a [normal form](crate::problem::NormalForm) whose moves go largest first.

pub(crate) mod meet;
pub(crate) mod optimize;
pub(crate) mod residues;
mod tuning;
pub(crate) mod walk;
