//! What the packages for Python and JavaScript share, as both take a question as the arguments of a function.

pub mod floats;
mod keywords;
mod records;

pub use keywords::{Keywords, is_keyword};
pub use records::{Cell, Records};

/// The number of targets from an iterable that are planned for together.
pub const TARGETS_AT_ONCE: usize = 4096;
