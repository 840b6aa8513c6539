//! A table that a program holds, gathered cell by cell and then read by the rules of a moves file.

use std::collections::BTreeMap;

use denumerant::{Amount, Move, Moves};

use crate::read::{self, Grid, Origin, Reading, Rounding};
use crate::{Error, ErrorKind, Note, Result};

/// The most cells, which take about a gigabyte while they are read. A 32-bit program has less room.
const MOST_CELLS: usize = if usize::BITS > 32 { 20_000_000 } else { 5_000_000 };
const BLANK: Cell = Cell::Text(String::new());

/// What a cell holds.
#[derive(Clone, Debug)]
pub enum Cell {
    /// Text, which is read as in a CSV file.
    Text(String),
    /// A number, as an [`Amount`] is written.
    Number(String),
}

/// A table without headings is a bare list. A cell that is never set is blank.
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
    /// Refuses a table of `rows` rows and at least `columns` columns, if that is too large.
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
        let grid = grid(&self.headings, self.rows).map_err(|error| error.within(name))?;
        let moves = read::grid(&grid, name, reading, notes)?;
        let doubt = |item: &Move| {
            let amounts = [Some(item.value().clone()), Some(-item.value().clone()), item.price().cloned()];
            amounts.into_iter().flatten().find_map(|amount| self.doubtful.get(&amount))
        };
        let is_judged = !self.doubtful.is_empty() && reading.rounding != Some(Rounding::None);
        match moves.as_slice().iter().take_while(|_| is_judged).find_map(doubt) {
            Some(refusal) => Err(Error::invalid(refusal).within(name)),
            None => Ok(moves),
        }
    }
}

fn grid(headings: &[String], rows: Vec<Vec<Cell>>) -> Result<Grid> {
    let mut grid = Grid::new(Origin::Program);
    headings.iter().try_for_each(|heading| grid.add_heading(heading).map(drop))?;
    for (cells, row) in rows.into_iter().zip(1..) {
        cells.iter().enumerate().try_for_each(|(column, cell)| match cell {
            Cell::Text(text) => grid.add(row, column, read::Cell::Text(text)),
            Cell::Number(number) => grid.add(row, column, read::Cell::Number(number)),
        })?;
    }
    Ok(grid)
}
