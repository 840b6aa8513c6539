//! The first step: from a file's bytes to a grid of cells.

mod grid;
mod workbook;

pub use self::grid::Cell;
pub(crate) use self::grid::{Grid, Origin};

/// Room for the most moves, each with a stock and a name.
pub const MOST_BYTES: usize = 64 << 20;
/// Room for a number of the most digits.
const MOST_CELL_BYTES: usize = 4 << 20;
/// The blank cells inside a row count too.
const MOST_CELLS: usize = 20_000_000;
/// As many columns as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;
/// Room for the most moves, with a blank line after each.
const MOST_LINES: usize = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {}
