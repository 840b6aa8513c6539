//! The moves from a table, as people, spreadsheets and programs save it.

#![allow(dead_code, unused_imports)]

mod load;
mod reading;
mod settings;

pub use self::load::{Cell, MOST_BYTES};
pub use self::reading::{Needs, Purpose, Reading, Wording};
pub use self::settings::{Column, Filter, Mark, Role, Rounding, Rows, Setting};
