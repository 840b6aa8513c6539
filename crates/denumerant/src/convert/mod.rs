//! Conversions between this crate's types and those of the standard library and of other crates.

#[cfg(feature = "num-bigint")]
mod bigint;
mod integers;
pub(crate) mod parts;
#[cfg(feature = "serde")]
mod serde;
#[cfg(test)]
mod tests;
