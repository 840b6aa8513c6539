//! The moves from a table, as people and spreadsheets save it.
//!
//! Bytes become text (`source`) and text becomes rows (`rows`). The first rows show the separator, the header and what
//! each column holds (`layout`, `columns`, `headings`, `worth`); then every row becomes a move (`numbers`). Where a
//! file can be read in two ways, it is refused. The message gives the line and how to fix it.

mod columns;
mod headings;
mod layout;
mod numbers;
mod reading;
mod rows;
mod source;
#[cfg(test)]
mod tests;
mod worth;

use std::io::{self, Read};

use denumerant::unstable::quote;
use denumerant::{Amount, Move, Moves};

use self::layout::Layout;
use self::numbers::{Notation, counted_things, is_number, is_stock};
pub use self::reading::{Column, Reading, Role, Wording};
use self::rows::{Row, Separator};
use crate::captions::printable;
use crate::{Error, Note, Result};

/// Reads the moves from a file that the caller has tried to open. `name` is what the messages call the file.
pub fn read(file: io::Result<impl Read>, name: &str, _reading: &Reading, notes: &mut Vec<Note>) -> Result<Moves> {
    let (name, mut bytes) = (printable(name), Vec::new());
    let read = file.and_then(|file| file.take(source::MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Error::io(format_args!("read {name}"), &error))?;
    source::text(bytes, notes).and_then(|text| parse(&text, notes)).map_err(|error| error.within(name))
}

/// A cell of a table that is not text to be split.
#[derive(Clone, Debug)]
pub enum Cell {
    /// Text, which is read as in a CSV file. A blank cell is empty text.
    Text(String),
    /// A number, as an [`Amount`] is written, so that its decimal mark is in no doubt.
    Number(String),
}

/// Reads the moves from a table whose headings are known, such as a data frame. `name` is what the messages call it.
pub fn read_table(
    headings: &[String],
    rows: impl IntoIterator<Item = Vec<Cell>>,
    name: &str,
    reading: &Reading,
    notes: &mut Vec<Note>,
) -> Result<Moves> {
    let mut text = headings.join("\t");
    for row in rows {
        let cells: Vec<_> = row.into_iter().map(|(Cell::Text(text) | Cell::Number(text))| text).collect();
        text += &format!("\n{}", cells.join("\t"));
    }
    read(Ok(text.as_bytes()), name, reading, notes)
}

fn parse(text: &str, notes: &mut Vec<Note>) -> Result<Moves> {
    let layout = Layout::of(text, notes)?;
    // One cell may settle how another is read, so all are seen before any is taken.
    let mut notation = Notation::new(layout.separator == Separator::Comma);
    for row in layout.body(text) {
        let row = row?;
        check(&row, &layout).map_err(|error| row.blame(error))?;
        notation.observe(row.cell(layout.columns.value), row.line).map_err(|error| row.blame(error))?;
    }
    let mut fault = None;
    let moves = Moves::new(layout.body(text).map_while(|row| {
        let item = row.and_then(|row| to_move(&row, &layout, &notation).map_err(|error| row.blame(error)));
        item.map_err(|error| fault = Some(error)).ok()
    }));
    fault.map_or_else(|| Ok(moves?), Err)
}

/// Refuses a row that may not mean what its value, stock and name say.
fn check(row: &Row, layout: &Layout) -> Result {
    let columns = &layout.columns;
    if let Some(label) = row.cells().find(|cell| headings::is_total(cell)) {
        let label = quote(label);
        return Err(Error::invalid(format!("{label} looks like a sum, not a move; delete the row, or rename it")));
    }
    if row.cell(0).starts_with("# ") {
        let (row, remedy) = (row.quoted(), "delete the row, or the space after its `#`");
        return Err(Error::invalid(format!("{row} may be a comment or a move; {remedy}")));
    }
    let holds_a_row = |cell: &&str| cell.lines().skip(1).any(|line| layout.separator.holds_a_number(line));
    if let Some(cell) = row.cells().find(holds_a_row) {
        return Err(Error::invalid(format!("the cell {} runs on over other rows; close its quote", quote(cell))));
    }
    if !layout.fits(row) {
        let remedy = match layout.separator {
            Separator::Spaces => "separate the cells by commas or tabs",
            _ => "put quotes round a cell that holds a comma, or name every column",
        };
        return Err(Error::invalid(format!("{} does not fit the columns above it; {remedy}", row.quoted())));
    }
    let counts = |cell: &str| {
        is_number(cell)
            || counted_things(cell).is_some()
            || (cell.contains(|c: char| c.is_ascii_digit()) && is_stock(cell))
    };
    let is_stray = |&(column, cell): &(usize, &str)| !columns.is_read(column) && counts(cell);
    match row.cells().enumerate().filter(|_| columns.stock.is_none()).find(is_stray) {
        Some((column, cell)) => Err(Error::invalid(format!(
            "{} in {} may be a stock; if so name that column `stock`, and if not delete it",
            quote(cell),
            layout.describe(column),
        ))),
        None => Ok(()),
    }
}

fn to_move(row: &Row, layout: &Layout, notation: &Notation) -> Result<Move> {
    let columns = &layout.columns;
    let mut item = Move::new(notation.value(row.cell(columns.value))?);
    if *item.value() <= Amount::default() {
        // The library gives the reason.
        Moves::new([item.clone()])?;
    }
    if let Some(column) = columns.stock {
        item = item.with_stock(notation.stock(row.cell(column))?);
    }
    Ok(match columns.name.map(|column| row.cell(column)) {
        None | Some("") => item,
        Some(name) => item.named(name),
    })
}
