//! The one table that stands between the readers and the choice of columns.

use csv::StringRecord;
use denumerant::unstable::{MOST_MOVES, too_many_moves};

use super::delimited::{Separator, refuse_open_quote};
use super::numbers::Forms;
use super::rows::{MOST_COLUMNS, Origin, Place, Row, trim};
use super::sample::SAMPLE_ROWS;
use super::source::{MOST_BYTES, MOST_LINE_BYTES, MOST_LINES};
use crate::{Error, Result};

/// A cell of a table that is not text to be split.
#[derive(Clone, Debug)]
pub enum Cell {
    /// Text, which is read as in a CSV file. A blank cell is empty text.
    Text(String),
    /// A number, as an [`Amount`](denumerant::Amount) is written, so that its decimal mark is in no doubt.
    Number(String),
}

/// Rows that can be gone through many times.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    store: Store<'a>,
    forms: Forms,
}

#[derive(Clone, Copy)]
enum Store<'a> {
    /// Text is split again for each pass, which takes less memory than keeping its cells.
    Text(&'a str, Separator),
    Grid(&'a Grid),
}

impl<'a> Table<'a> {
    pub(super) fn of_text(text: &'a str, separator: Separator, forms: Forms) -> Self {
        Self { store: Store::Text(text, separator), forms }
    }

    pub(super) fn of_grid(grid: &'a Grid, forms: Forms) -> Self {
        Self { store: Store::Grid(grid), forms }
    }

    pub(super) fn origin(self) -> Origin {
        match self.store {
            Store::Text(_, separator) => Origin::Text(separator),
            Store::Grid(grid) => grid.origin,
        }
    }

    /// The headings, if they stand apart from the rows.
    pub(super) fn headings(self) -> Option<Row> {
        let Store::Grid(Grid { headings, origin, .. }) = self.store else { return None };
        let cells = headings.iter().map(|heading| trim(heading)).collect();
        (!headings.is_empty()).then(|| Row::new(Place(*origin, 0), self.forms, cells))
    }

    pub(super) fn has_sum_formula(self, line: u64, column: usize) -> bool {
        matches!(self.store, Store::Grid(grid) if grid.sum_formulas.binary_search(&(line, column)).is_ok())
    }

    /// The rows that are not blank.
    pub(super) fn rows(self) -> Box<dyn Iterator<Item = Result<Row>> + 'a> {
        match self.store {
            Store::Text(text, separator) => {
                let rows = separator.split(text, self.forms);
                Box::new(rows.map(|row| row.and_then(|row| refuse_open_quote(&row).map(|()| row))))
            }
            Store::Grid(grid) => Box::new(grid.rows(self.forms).map(Ok)),
        }
    }
}

/// The cells of a workbook, of JSON or of a program's table. Blank cells take no room, however far apart the others are.
pub(super) struct Grid {
    origin: Origin,
    pub(super) headings: Vec<String>,
    /// The text of all the cells, end to end.
    text: String,
    cells: Vec<StoredCell>,
    /// How many rows are not blank.
    filled_rows: usize,
    /// The line and the column of each cell whose formula adds up other cells, in rising order.
    pub(super) sum_formulas: Vec<(u64, usize)>,
    /// The size that the table would have as CSV, which bounds the work of going through its rows.
    size: usize,
}

struct StoredCell {
    line: u32,
    /// Where its text ends. It starts where the text of the cell before it ends.
    end: u32,
    column: u16,
    is_number: bool,
}

impl Grid {
    pub(super) fn new(origin: Origin) -> Self {
        Self {
            origin,
            headings: Vec::new(),
            text: String::new(),
            cells: Vec::new(),
            filled_rows: 0,
            sum_formulas: Vec::new(),
            size: 0,
        }
    }

    pub(super) fn of_records(headings: &[String], rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<Self> {
        let mut grid = Self::new(Origin::Program);
        headings.iter().try_for_each(|heading| grid.add_heading(heading).map(drop))?;
        for (row, line) in rows.into_iter().zip(1..) {
            row.iter().enumerate().try_for_each(|(column, cell)| grid.add(line, column, cell))?;
        }
        Ok(grid)
    }

    /// Gives the new heading's column.
    pub(super) fn add_heading(&mut self, heading: &str) -> Result<usize> {
        self.make_room(0, self.headings.len(), heading, 1)?;
        self.headings.push(heading.to_owned());
        Ok(self.headings.len() - 1)
    }

    /// Cells must come row by row, and from left to right. `line` counts from 1, and `column` from 0.
    pub(super) fn add(&mut self, line: usize, column: usize, cell: &Cell) -> Result {
        let (Cell::Text(text) | Cell::Number(text)) = cell;
        let separators = match self.cells.last().map(|last| (last.line as usize, usize::from(last.column))) {
            Some(last) if last >= (line, column) => {
                let error = Error::invalid("the cells are out of order; save the file again");
                return Err(error.within(Place(self.origin, line as u64)));
            }
            _ if trim(text).is_empty() => return self.make_room(line, 0, text, 0),
            Some((last_line, last_column)) if last_line == line => column - last_column,
            _ => {
                self.filled_rows += 1;
                column + 1
            }
        };
        // Titles and the header are rows too.
        if self.filled_rows > MOST_MOVES + SAMPLE_ROWS {
            return Err(too_many_moves().into());
        }
        self.make_room(line, column, text, separators)?;
        self.text.push_str(trim(text));
        let (line, column, end) = (line as u32, column as u16, self.text.len() as u32);
        self.cells.push(StoredCell { line, end, column, is_number: matches!(cell, Cell::Number(_)) });
        Ok(())
    }

    fn make_room(&mut self, line: usize, column: usize, text: &str, separators: usize) -> Result {
        self.size += text.len() + separators;
        let excess = match () {
            () if line > MOST_LINES => format!("over {MOST_LINES} rows; use fewer moves"),
            () if column >= MOST_COLUMNS => format!("over {MOST_COLUMNS} columns; put one move in a row"),
            () if text.len() > MOST_LINE_BYTES => format!("a cell of over {} MiB; shorten it", MOST_LINE_BYTES >> 20),
            () if self.size > MOST_BYTES => {
                format!("over {} MiB of cells; keep only the columns that are read, side by side", MOST_BYTES >> 20)
            }
            () => return Ok(()),
        };
        Err(Error::over_limit(format!("the table has {excess}")))
    }

    fn rows(&self, forms: Forms) -> impl Iterator<Item = Row> {
        let mut start = 0;
        self.cells.chunk_by(|cell, next| cell.line == next.line).map(move |cells| {
            let mut row = Row::new(Place(self.origin, cells[0].line.into()), forms, StringRecord::new());
            for cell in cells {
                let (column, end) = (usize::from(cell.column), cell.end as usize);
                (row.len()..column).for_each(|_| row.cells.push_field(""));
                row.cells.push_field(&self.text[std::mem::replace(&mut start, end)..end]);
                row.stored_numbers.extend(cell.is_number.then_some(column));
            }
            row
        })
    }
}
