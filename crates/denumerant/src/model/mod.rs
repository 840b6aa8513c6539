//! What a question is, and how its parts are read from text.

mod amount;
mod bounds;
mod limits;
mod method;
mod moves;
mod natural;
mod problem;
mod question;
mod syntax;
mod targets;

pub use amount::Amount;
pub use bounds::Bounds;
pub use limits::{Event, Limits};
pub use method::Method;
pub use moves::{Move, Moves};
pub use natural::Natural;
pub(crate) use problem::{Problem, ScaledMove, Unit};
pub use question::Question;
pub use targets::Targets;
