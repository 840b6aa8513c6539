//! The bound on the time and memory that a workbook may take. A few bytes of one can stand for gigabytes.

use super::super::MOST_BYTES;
use super::too_large;
use crate::Result;

/// About the memory that a style, a sheet or the like takes, apart from its texts.
const BYTES_A_RECORD: usize = 128;
/// The memory that a grid takes for a cell, blank or not, apart from its text.
const BYTES_A_CELL: usize = 4;

/// The bytes that are left.
pub(super) struct Budget {
    unpacked: usize,
    cells: usize,
}

impl Budget {
    pub(super) fn new() -> Self {
        Self { unpacked: MOST_BYTES, cells: MOST_BYTES }
    }

    /// Pays for bytes that are unpacked or scanned.
    pub(super) fn unpack(&mut self, bytes: usize) -> Result {
        spend(&mut self.unpacked, bytes, "unpacks to")
    }

    /// Pays for records that are kept while the workbook is open.
    pub(super) fn keep(&mut self, records: usize) -> Result {
        self.unpack(records.saturating_mul(BYTES_A_RECORD))
    }

    /// Pays for `count` cells of a grid, which hold `bytes` of text in all.
    #[inline]
    pub(super) fn fill(&mut self, count: usize, bytes: usize) -> Result {
        spend(&mut self.cells, count.saturating_mul(BYTES_A_CELL).saturating_add(bytes), "has cells that take")
    }
}

#[inline]
fn spend(left: &mut usize, bytes: usize, verb: &str) -> Result {
    *left = left.checked_sub(bytes).ok_or_else(|| too_large(format_args!("{verb} over {} MiB", MOST_BYTES >> 20)))?;
    Ok(())
}
