//! Tables: the count for every total up to the target, and for every length where that matters.

mod band;
mod lengths;
mod mixes;
mod passes;
mod power;
mod sweep;
mod tiny;

pub(super) use lengths::{MIXES_BY_LENGTH, SEQUENCES_BY_LENGTH};
pub(super) use mixes::MIXES;
pub(super) use power::SEQUENCES_OF_ONE_LENGTH;
pub(super) use tiny::count_tiny;
