//! The depth-first searches, and the bounds that prune them.
//!
//! [`depth_first`] takes positive moves, and [`signed`] takes moves of any sign. [`suffixes`] and [`reachable`] say what
//! the smaller moves can still add up to.

pub(crate) mod cache;
pub(crate) mod depth_first;
pub(crate) mod number;
mod reachable;
pub(crate) mod signed;
pub(crate) mod suffixes;
