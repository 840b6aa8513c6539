//! The count as a closed formula.

mod smooth;

pub(crate) use smooth::{Polynomial, smooth};
