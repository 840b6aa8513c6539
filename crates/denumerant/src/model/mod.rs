//! What a question is, and how its parts are read from text.

mod amount;
mod bounds;
mod method;
mod moves;
mod natural;
mod question;
mod syntax;
mod targets;
mod way;

pub use amount::Amount;
pub(crate) use amount::power_of_ten;
pub use bounds::Bounds;
pub use method::Method;
pub use moves::{Move, Moves};
pub use natural::Natural;
pub use question::Question;
pub use targets::Targets;
pub use way::Way;
