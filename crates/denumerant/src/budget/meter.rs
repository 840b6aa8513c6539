//! Looking at the clock now and then, from an inner loop.

use super::Budget;
use crate::error::Result;

/// About a millisecond of vector additions.
const CELLS_BETWEEN_CHECKS: usize = 1 << 22;
/// What any call costs, in cells, however few it reports.
const CALL_CELLS: usize = 64;

/// Counts the cells that a loop writes, and reports them to the budget in batches.
pub(crate) struct Meter<'a> {
    budget: &'a Budget<'a>,
    cell_seconds: f64,
    cells: usize,
    calls: usize,
}

impl<'a> Meter<'a> {
    /// For work that is estimated at `seconds` for `cells` cells.
    pub(crate) fn new(budget: &'a Budget<'a>, seconds: f64, cells: f64) -> Self {
        Self { budget, cell_seconds: seconds / cells.max(1.0), cells: 0, calls: 0 }
    }

    #[inline]
    pub(crate) fn add(&mut self, cells: usize) -> Result<()> {
        self.cells += cells;
        self.calls += 1;
        if self.cells + CALL_CELLS * self.calls < CELLS_BETWEEN_CHECKS {
            return Ok(());
        }
        self.calls = 0;
        self.budget.spend(std::mem::take(&mut self.cells) as f64 * self.cell_seconds)
    }
}
