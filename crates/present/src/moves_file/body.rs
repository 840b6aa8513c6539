//! From each row of the table to a move.

use denumerant::unstable::{MOST_MOVES, quote, too_many_moves};
use denumerant::{Move, Moves};

use super::delimited::Separator;
use super::headings::{is_price, is_total};
use super::layout::Layout;
use super::notation::Notation;
use super::numbers::{counted_things, is_stock};
use super::rows::{Origin, Row};
use super::split::Suspect;
use super::sums::Sums;
use super::{Role, remarks};
use crate::{Error, Note, Result};

pub(super) fn moves(mut layout: Layout, notes: &mut Vec<Note>) -> Result<Moves> {
    notes.append(&mut layout.notes);
    let mut values = Notation::new(Role::Value, layout.value);
    let mut prices = layout.columns[Role::Price].map(|column| Notation::new(Role::Price, column));
    let (suspects, mut split, mut noise) = (Suspect::all_in(&layout), None, None);
    // One cell may settle how another is read, so all are seen before any is taken.
    for (earlier_moves, row) in layout.body().enumerate() {
        let row = row?;
        if earlier_moves == MOST_MOVES {
            return Err(too_many_moves().into());
        }
        check(&row, &layout).map_err(|error| row.blame(error))?;
        for suspect in &suspects {
            split = split.or(suspect.check(&row)?);
        }
        for notation in [&mut values].into_iter().chain(&mut prices) {
            notation.observe(&row).map_err(|error| row.blame(error))?;
        }
        noise = noise.or_else(|| remarks::on_binary_noise(&row, layout.value));
    }
    let (mut sums, mut fault) = (Sums::new(&layout), None);
    let moves = Moves::new(layout.body().map_while(|row| {
        let to_move = |row: Row| {
            let item = to_move(&row, &layout, &values, prices.as_ref()).map_err(|error| row.blame(error))?;
            sums.observe(&row, item.value());
            Ok(item)
        };
        row.and_then(to_move).map_err(|error| fault = Some(error)).ok()
    }));
    let moves = fault.map_or_else(|| Ok(moves?), Err)?;
    notes.extend(remarks::on(&layout).into_iter().chain(noise).chain(split).chain(sums.note()));
    Ok(moves)
}

/// Refuses a row that may not mean what its cells say.
fn check(row: &Row, layout: &Layout) -> Result {
    if let Some(label) = label_of_a_sum(row, layout) {
        let label = quote(label);
        return Err(Error::invalid(format!("{label} looks like a sum, not a move; delete the row, or rename it")));
    }
    if row.origin.is_free_form() && row.cell(0).starts_with("# ") {
        let (row, remedy) = (row.quoted(), "delete the row, or the space after its `#`");
        return Err(Error::invalid(format!("{row} may be a comment or a move; {remedy}")));
    }
    if let Origin::Text(separator) = row.origin {
        let is_move = |line| separator.numbers_in(line).any(|column| column == layout.value || !is_named(layout));
        if let Some(cell) = row.cells().find(|cell| cell.lines().skip(1).any(is_move)) {
            return Err(Error::invalid(format!("the cell {} runs on over other rows; close its quote", quote(cell))));
        }
    }
    if !layout.fits(row) {
        return Err(misfit(row));
    }
    check_unread_numbers(row, layout)
}

/// Whether the user has named the column of values, so that the columns without a role raise no doubt.
fn is_named(layout: &Layout) -> bool {
    layout.sample.reading.column(Role::Value).is_some()
}

/// A row of sums has little but its label and its numbers. In a full row, a `Total` in an ignored column is data.
fn label_of_a_sum<'a>(row: &'a Row, layout: &Layout) -> Option<&'a str> {
    /// A group's name, the label and the sum.
    const MOST_CELLS_OF_A_SUM: usize = 3;
    let column = row.cells().position(is_total)?;
    let is_full = row.filled() > MOST_CELLS_OF_A_SUM && row.filled() >= layout.sample.body[0].filled();
    let follows_text = (0..column).any(|other| !row.cell(other).is_empty() && other != layout.value);
    let is_data = is_named(layout) && !layout.columns.reads(column) && is_full && follows_text;
    (!is_data).then(|| row.cell(column))
}

fn misfit(row: &Row) -> Error {
    let remedy = match row.origin {
        Origin::Text(Separator::Spaces) => "separate the cells by commas or tabs",
        _ => "put quotes round a cell that holds the separator, or give every column a heading",
    };
    Error::invalid(format!("{} does not fit the columns above it; {remedy}", row.quoted()))
}

/// An unread number may be the stock, unless the user has settled the stock. Then it may still show a misplaced cell.
fn check_unread_numbers(row: &Row, layout: &Layout) -> Result {
    let (sample, columns) = (&layout.sample, layout.columns);
    if columns[Role::Stock].is_some() && !is_named(layout) {
        return Ok(());
    }
    let counts = |&column: &usize| {
        let cell = row.cell(column);
        row.is_number(column)
            || counted_things(cell).is_some()
            || (cell.contains(|c: char| c.is_ascii_digit()) && is_stock(cell))
    };
    let mut unread = (0..row.len()).filter(|&column| !columns.reads(column));
    if is_named(layout) || sample.reading.has_default_stock {
        let is_misplaced = unread.any(|column| layout.may_be_pushed_aside(row, column) && counts(&column));
        return if is_misplaced { Err(misfit(row)) } else { Ok(()) };
    }
    let Some(column) = unread.find(counts) else { return Ok(()) };
    let role =
        if columns[Role::Price].is_none() && is_price(sample.heading(column)) { Role::Price } else { Role::Stock };
    let once = match sample.reading.takes_no_stock {
        true => String::new(),
        false => format!(", or {} for each move at most once", sample.reading.wording.stock_of_one),
    };
    Err(Error::invalid(format!(
        "{} in {} may be a {role}; if so use {}, and if not use {}{once}",
        quote(row.cell(column)),
        sample.describe(column),
        sample.options(columns.with(role, column)),
        sample.options(columns),
    )))
}

fn to_move(row: &Row, layout: &Layout, values: &Notation, prices: Option<&Notation>) -> Result<Move> {
    let (sample, columns) = (&layout.sample, layout.columns);
    let mut item = Move::new(values.amount(row)?);
    // Without a header, a missing stock may show that the other rows were wrongly split.
    let is_sure_of_stock = sample.header.is_some() || sample.reading.column(Role::Stock).is_some();
    let takes_default =
        |&column: &usize| sample.reading.has_default_stock && is_sure_of_stock && row.cell(column).is_empty();
    if let Some(column) = columns[Role::Stock].filter(|column| !takes_default(column)) {
        item = item.with_stock(values.stock(row, column)?);
    }
    if let Some(name) = columns[Role::Name].map(|column| row.cell(column)).filter(|name| !name.is_empty()) {
        item = item.named(name);
    }
    if let Some(price) = prices.map(|prices| prices.amount(row)).transpose()? {
        let is_refused = price.is_negative() || price.is_fraction();
        item = item.with_price(price);
        if is_refused {
            // The library gives the reason.
            Moves::new([item.clone()])?;
        }
    }
    Ok(item)
}
