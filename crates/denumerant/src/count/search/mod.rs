//! Counting by search, where the mixes are few however large the moves are.
//!
//! Sequences are counted by adding up the shuffles of each mix.

mod meet;
mod shuffles;
mod walk;

pub(super) use meet::{MEET, Meet};
pub(super) use walk::WALK;
