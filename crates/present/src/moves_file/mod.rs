//! The moves from a table, as people, spreadsheets and programs save it.
//!
//! Three readers make a `table` of `rows`: text (`source`, `delimited`, `separator`), a `workbook` and `json`. A
//! `sample` of the first rows shows the `header` and what each column holds (`layout`, `columns`, `guess`, `headings`,
//! `worth`). Then every row becomes a move (`body`, `notation`, `numbers`, `fractions`), and `remarks` tell the user how
//! the table was read. `sums` and `split` watch for rows that are not what they seem. Where a table can be read in two
//! ways, it is refused. The message gives the line and how to fix it.

mod body;
mod columns;
mod delimited;
mod fractions;
mod guess;
mod header;
mod headings;
mod json;
mod layout;
mod notation;
mod numbers;
mod reading;
mod remarks;
mod rows;
mod sample;
mod separator;
mod source;
mod split;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod workbook;
mod worth;

use std::io::{self, Read};

use denumerant::Moves;

use self::layout::Layout;
use self::numbers::Forms;
pub use self::reading::{Column, Reading, Role, Wording};
pub use self::table::Cell;
use self::table::{Grid, Table};
use crate::captions::printable;
use crate::{Error, ErrorKind, Note, Result};

/// Reads the moves from a file that the caller has tried to open. `name` is what the messages call the file.
pub fn read(file: io::Result<impl Read>, name: &str, reading: &Reading, notes: &mut Vec<Note>) -> Result<Moves> {
    let (name, mut bytes) = (printable(name), Vec::new());
    let read = file.and_then(|file| file.take(source::MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Error::io(format_args!("read {name}"), &error))?;
    from_bytes(bytes, reading, notes).map_err(|error| error.within(name))
}

/// Reads the moves from a table whose headings are known, such as a data frame. `name` is what the messages call it.
///
/// A column's number means the heading that it spells, if there is one or if all the headings are numbers.
pub fn read_table(
    headings: &[String],
    rows: impl IntoIterator<Item = Vec<Cell>>,
    name: &str,
    reading: &Reading,
    notes: &mut Vec<Note>,
) -> Result<Moves> {
    let are_numbers = headings.iter().all(|heading| numbers::is_plain(heading));
    let mut reading = reading.clone();
    for (_, column) in &mut reading.columns {
        if are_numbers || headings.contains(&column.to_string()) {
            *column = Column::Heading(column.to_string());
        }
    }
    let reading = &reading;
    let grid = refuse_sheet(reading).and_then(|()| Grid::of_records(headings, rows));
    grid.and_then(|grid| from_grid(&grid, reading, notes)).map_err(|error| error.within(printable(name)))
}

fn from_bytes(bytes: Vec<u8>, reading: &Reading, notes: &mut Vec<Note>) -> Result<Moves> {
    if bytes.starts_with(workbook::SIGNATURE) {
        let (place, grid) = workbook::read(&bytes, reading)?;
        drop(bytes);
        return from_grid(&grid, reading, notes).map_err(|error| error.within(place));
    }
    let text = source::text(bytes, notes)?;
    refuse_sheet(reading)?;
    if !json::may_be_json(&text) {
        return from_text(&text, reading, notes);
    }
    match json::read(&text) {
        Ok(grid) => from_grid(&grid, reading, notes).map_err(|error| error.within("JSON")),
        // A title or a name may start with a bracket, as `[1] small,5` does. But the pieces of damaged JSON would
        // pass for columns that are picked by number.
        Err(error) if error.kind == ErrorKind::Invalid && !reading.has_numbered_columns() => {
            let mut text_notes = Vec::new();
            let moves = from_text(&text, reading, &mut text_notes).map_err(|_| error)?;
            notes.append(&mut text_notes);
            Ok(moves)
        }
        Err(error) => Err(error),
    }
}

fn refuse_sheet(reading: &Reading) -> Result {
    match reading.sheet {
        Some(_) => Err(Error::invalid(format!("only a workbook has sheets; leave out {}", reading.wording.sheet))),
        None => Ok(()),
    }
}

fn from_text(text: &str, reading: &Reading, notes: &mut Vec<Note>) -> Result<Moves> {
    source::check_lines(text)?;
    from_table(|forms| Ok(Table::of_text(text, separator::choose(text, forms, reading)?, forms)), reading, notes)
}

fn from_grid(grid: &Grid, reading: &Reading, notes: &mut Vec<Note>) -> Result<Moves> {
    from_table(|forms| Ok(Table::of_grid(grid, forms)), reading, notes)
}

/// `1/2` and `(200)` are often names. So they help to find the columns only where the user has named the column of
/// values, or where the table cannot be read without them.
fn from_table<'a>(
    table: impl Fn(Forms) -> Result<Table<'a>>,
    reading: &'a Reading,
    notes: &mut Vec<Note>,
) -> Result<Moves> {
    let lay_out = |forms| Layout::of(table(forms)?, reading);
    if reading.column(Role::Value).is_some() {
        return body::moves(lay_out(Forms::All)?, notes);
    }
    let Ok(layout) = lay_out(Forms::Decimal) else { return body::moves(lay_out(Forms::All)?, notes) };
    let (earlier_notes, start) = (notes.len(), layout.start());
    body::moves(layout, notes).or_else(|error| match lay_out(Forms::All) {
        Ok(other) if other.start() != start => {
            notes.truncate(earlier_notes);
            body::moves(other, notes)
        }
        _ => Err(error),
    })
}
