//! `--moves-file`: the moves from a table, as people and spreadsheets save it.
//!
//! Bytes become text (`source`) and text becomes rows (`rows`). The first rows show the separator, the header and what
//! each column holds (`layout`, `columns`, `headings`, `worth`); then every row becomes a move (`numbers`). Where a
//! file can be read in two ways, it is refused with the line and the mend.

mod columns;
mod headings;
mod layout;
mod numbers;
mod rows;
mod source;
#[cfg(test)]
mod tests;
mod worth;

use std::path::Path;

use denumerant::{Amount, Move, Moves};

use self::layout::Layout;
use self::numbers::{Notation, counted_things, is_number, is_stock};
use self::rows::{Row, Separator};
use crate::failure::{Failure, Outcome};
use crate::text::{printable, quote};

/// Whether the path stands for standard input.
pub(crate) fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub(crate) fn read(path: &Path) -> Outcome<Moves> {
    let name = if is_standard_input(path) { "standard input".into() } else { printable(&path.to_string_lossy()) };
    decode(source::read(path, &name)?).map_err(|failure| failure.within(name))
}

pub(crate) fn decode(bytes: Vec<u8>) -> Outcome<Moves> {
    parse(&source::decode(bytes)?)
}

fn parse(text: &str) -> Outcome<Moves> {
    let layout = Layout::of(text)?;
    // One cell may settle how another is read, so all are seen before any is taken.
    let mut notation = Notation::new(layout.separator == Separator::Comma);
    for row in layout.body(text) {
        let row = row?;
        check(&row, &layout).map_err(|failure| row.blame(failure))?;
        notation.observe(row.cell(layout.columns.value), row.line).map_err(|failure| row.blame(failure))?;
    }
    let mut fault = None;
    let moves = Moves::new(layout.body(text).map_while(|row| {
        let item = row.and_then(|row| to_move(&row, &layout, &notation).map_err(|failure| row.blame(failure)));
        item.map_err(|failure| fault = Some(failure)).ok()
    }));
    fault.map_or_else(|| Ok(moves?), Err)
}

/// Refuses a row that may not mean what its value, stock and name say.
fn check(row: &Row, layout: &Layout) -> Outcome {
    let columns = &layout.columns;
    if let Some(label) = row.cells().find(|cell| headings::is_total(cell)) {
        let label = quote(label);
        return Err(Failure::bad_input(format!("{label} looks like a sum, not a move; delete the row, or rename it")));
    }
    if row.cell(0).starts_with("# ") {
        let (row, mend) = (row.quoted(), "delete the row, or the space after its `#`");
        return Err(Failure::bad_input(format!("{row} may be a comment or a move; {mend}")));
    }
    let holds_a_row = |cell: &&str| cell.lines().skip(1).any(|line| layout.separator.holds_a_number(line));
    if let Some(cell) = row.cells().find(holds_a_row) {
        return Err(Failure::bad_input(format!("the cell {} runs on over other rows; close its quote", quote(cell))));
    }
    if !layout.fits(row) {
        let mend = match layout.separator {
            Separator::Spaces => "separate the cells by commas or tabs",
            _ => "put quotes round a cell that holds a comma, or name every column",
        };
        return Err(Failure::bad_input(format!("{} does not fit the columns above it; {mend}", row.quoted())));
    }
    let counts = |cell: &str| {
        is_number(cell)
            || counted_things(cell).is_some()
            || (cell.contains(|c: char| c.is_ascii_digit()) && is_stock(cell))
    };
    let is_stray = |&(column, cell): &(usize, &str)| !columns.is_read(column) && counts(cell);
    match row.cells().enumerate().filter(|_| columns.stock.is_none()).find(is_stray) {
        Some((column, cell)) => Err(Failure::bad_input(format!(
            "{} in {} may be a stock; if so name that column `stock`, and if not delete it",
            quote(cell),
            layout.describe(column),
        ))),
        None => Ok(()),
    }
}

fn to_move(row: &Row, layout: &Layout, notation: &Notation) -> Outcome<Move> {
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
