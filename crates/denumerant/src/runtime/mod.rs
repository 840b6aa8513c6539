//! The machine, and what one answer may take of it: limits, the clock, entropy, threads and vector instructions.

mod backend;
mod budget;
pub(crate) mod costs;
pub(crate) mod entropy;
mod limits;
mod meter;
mod threads;
pub(crate) mod turns;
pub(crate) mod units;

pub(crate) use backend::Backend;
pub(crate) use budget::{Budget, Cost, LEAST_SAVING, worth_advice};
pub use limits::{Event, Limits};
pub(crate) use meter::Meter;
/// The standard library's clock, except in a browser, where that one panics.
pub use web_time::Instant;
