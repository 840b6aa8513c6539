//! A table that a program holds, gathered cell by cell and then read by the rules of a moves file.

use std::collections::BTreeMap;

use denumerant::{Amount, Move, Moves};

use crate::moves_file::{self, Cell, Reading};
use crate::{Error, ErrorKind, Note, Result};

/// The most cells, which take about a gigabyte while they are read. A 32-bit program has less room.
const MOST_CELLS: usize = if usize::BITS > 32 { 20_000_000 } else { 5_000_000 };
const BLANK: Cell = Cell::Text(String::new());

/// A cell that is never set is blank.
#[derive(Default)]
pub struct Records {
    headings: Vec<String>,
    /// The index of each heading that was asked for by [`Records::column`].
    columns: BTreeMap<String, usize>,
    /// The blank cells at the end of a row may be left out.
    rows: Vec<Vec<Cell>>,
    /// The floats that look like rounding errors, each with its refusal. They matter only if a move is made of one.
    doubtful: BTreeMap<Amount, String>,
}

impl Records {
    /// Refuses a table that would have so many rows, and at least so many columns, if it is too large.
    pub fn admit(&self, rows: usize, columns: usize) -> Result {
        if rows.saturating_mul(columns.max(self.headings.len())) <= MOST_CELLS {
            return Ok(());
        }
        let message = format!("the table has over {MOST_CELLS} cells; keep only the columns of the moves");
        Err(Error::new(ErrorKind::OverLimit, message))
    }

    /// Adds a column, even if another has the same heading, and gives its index.
    pub fn add_column(&mut self, heading: String) -> usize {
        self.headings.push(heading);
        self.headings.len() - 1
    }

    /// The index of the column with this heading, which is added if it is new.
    pub fn column(&mut self, heading: String) -> usize {
        *self.columns.entry(heading).or_insert_with_key(|heading| {
            self.headings.push(heading.clone());
            self.headings.len() - 1
        })
    }

    /// `None` is a blank cell.
    pub fn set(&mut self, row: usize, column: usize, cell: Option<Cell>) {
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), BLANK);
        cells[column] = cell.unwrap_or(BLANK);
    }

    /// The cell for a float, given its shortest decimal and, if it looks like a rounding error, its refusal.
    pub fn float(&mut self, shortest: String, refusal: Option<String>) -> Option<Cell> {
        let Ok(number) = shortest.parse() else {
            return (!shortest.eq_ignore_ascii_case("nan")).then_some(Cell::Text(shortest));
        };
        self.doubtful.extend(refusal.map(|refusal| (number, refusal)));
        Some(Cell::Number(shortest))
    }

    /// `name` is what a message calls the table.
    pub fn read(self, name: &str, reading: &Reading, notes: &mut Vec<Note>) -> Result<Moves> {
        let moves = moves_file::read_table(&self.headings, self.rows, name, reading, notes)?;
        let doubt = |item: &Move| self.doubtful.get(item.value()).or_else(|| self.doubtful.get(item.price()?));
        match moves.as_slice().iter().find_map(doubt) {
            Some(refusal) => Err(Error::invalid(refusal).within(name)),
            None => Ok(moves),
        }
    }
}
