//! What the packages for Python and JavaScript share, as both take a question as the arguments of a function.

pub mod floats;
mod records;
mod settings;
pub mod wording;

pub use records::{Cell, Records};
pub use settings::Settings;

/// So many targets of an iterable are planned for together.
pub const TARGETS_AT_ONCE: usize = 4096;
