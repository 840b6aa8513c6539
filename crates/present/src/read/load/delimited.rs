//! From text to rows of cells.

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use super::grid::{Cell, Grid, Origin, Place};
use super::{MOST_CELL_BYTES, Separator};
use crate::read::convert::figure::is_mixed_number;
use crate::{Error, Result};

/// Adds the rows of `text` to `grid`, until it has more than `most_rows`. The text must end in a line break.
pub(super) fn split(text: &str, separator: Separator, most_rows: usize, grid: &mut Grid) -> Result {
    let mut reader = ReaderBuilder::new().delimiter(separator.0).terminator(Terminator::Any(b'\n')).build();
    let mut unquoted = Vec::new();
    let (mut rest, mut line, mut row, mut column) = (text, 1, 1, 0);
    // Where spaces separate the cells, the word that waits for the rest of its cell.
    let mut held = String::new();
    while grid.len() <= most_rows {
        if column == 0 {
            let empty_lines = rest.bytes().take_while(|&byte| byte == b'\n').count();
            (rest, line, row) = (&rest[empty_lines..], line + empty_lines, line + empty_lines);
        }
        if rest.is_empty() {
            break;
        }
        // People put a space between a separator and a quote, which would hide the quote from the reader.
        if rest.starts_with(' ') && separator != Separator::SPACES && rest.trim_start_matches(' ').starts_with('"') {
            rest = rest.trim_start_matches(' ');
        }
        let (mut cell, read) = if rest.starts_with('"') {
            unquoted.resize(text.len().min(MOST_CELL_BYTES) + 1, 0);
            let (ReadFieldResult::Field { .. }, read, written) = reader.read_field(rest.as_bytes(), &mut unquoted)
            else {
                return Err(open_quote(line));
            };
            check_quotes(&rest[..read - 1], line)?;
            line += rest[..read - 1].matches('\n').count();
            (str::from_utf8(&unquoted[..written]).expect("only quotes were taken out of the text"), read)
        } else {
            // A cell without quotes need not be copied.
            let end = rest.bytes().position(|byte| byte == separator.0 || byte == b'\n').expect("the last line ends");
            (&rest[..end], end + 1)
        };
        let record_end = rest.as_bytes()[read - 1] == b'\n';
        // Programs write `="007"` to keep a spreadsheet from changing the cell.
        if cell.starts_with('=') {
            cell = cell.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(cell);
        }
        (rest, line) = (&rest[read..], line + usize::from(record_end));
        if separator != Separator::SPACES {
            grid.add(row, column, Cell::Text(cell))?;
            column += 1;
        } else if !cell.is_empty() {
            let next = if record_end {
                ""
            } else {
                rest.trim_start_matches(' ').split([' ', '\n']).next().unwrap_or_default()
            };
            let is_unfinished = held.is_empty() && !next.is_empty() && (cell == "#" || is_mixed_number(cell, next));
            held.extend([" ", cell]);
            if !is_unfinished {
                grid.add(row, column, Cell::Text(&std::mem::take(&mut held)))?;
                column += 1;
            }
        }
        if record_end {
            grid.set_written_cells(row, std::mem::take(&mut column));
        }
    }
    Ok(())
}

/// A quote that never closes swallows the lines after it, up to the quote that opens a later cell.
fn check_quotes(raw: &str, line: usize) -> Result {
    let inside = || raw[1..].trim_end_matches([' ', '\t']).strip_suffix('"');
    let is_closed = !raw.contains('\n') || inside().is_some_and(|inside| !inside.replace("\"\"", "").contains('"'));
    if is_closed { Ok(()) } else { Err(open_quote(line)) }
}

fn open_quote(line: usize) -> Error {
    Error::invalid("a quote opens here and never closes; close it").within(Place(Origin::Text(Separator::NONE), line))
}
