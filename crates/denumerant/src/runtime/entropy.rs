//! Random bits from the operating system.
//!
//! They are asked for each time. A generator that was seeded once would repeat itself in every process forked later.

use crate::error::{Error, Result};

pub(crate) fn bytes(len: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; len];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::system(format!("the system gives no random numbers: {error}")))?;
    Ok(bytes)
}

pub(crate) fn words(len: usize) -> Result<Vec<u64>> {
    Ok(bytes(8 * len)?.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect())
}

pub(crate) fn word() -> Result<u64> {
    Ok(words(1)?[0])
}
