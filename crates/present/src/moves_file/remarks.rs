//! The notes that say how a table was read, since a wrong guess would give a wrong answer that looks right.

use std::collections::HashSet;

use denumerant::unstable::quote;

use super::header::may_be_years;
use super::headings::Heading;
use super::layout::Layout;
use super::rows::Row;
use super::{Column, Role};
use crate::Note;

pub(super) fn on(layout: &Layout) -> Vec<Note> {
    let reading = layout.sample.reading;
    let mut remarks = Vec::new();
    if reading.columns.is_empty() && !is_headed_by_roles(layout) {
        remarks.push(columns_read(layout) + &advice_on_names(layout).unwrap_or_default());
    }
    remarks.extend(on_years(layout));
    let lacks_stock = layout.columns[Role::Stock].is_none() && !reading.has_default_stock && !reading.takes_no_stock;
    let on_stock = lacks_stock.then(|| Note::NoStock(reading.wording.stock_of_one, ignored_stock(layout)));
    remarks.into_iter().map(Note::OnReading).chain(on_stock).collect()
}

/// The option that reads an ignored column which is headed as a stock.
fn ignored_stock(layout: &Layout) -> Option<String> {
    let sample = &layout.sample;
    let is_stock = |column| Heading::of(sample.heading(column)) == Some(Heading::Stock);
    let column = (0..sample.width()).find(|&column| !layout.columns.reads(column) && is_stock(column))?;
    Some((sample.reading.wording.columns)(&[(Role::Stock, sample.name_for(column))]))
}

/// Naming the values by their year makes the row the header.
fn on_years(layout: &Layout) -> Option<String> {
    let (sample, first) = (&layout.sample, &layout.sample.body[0]);
    (sample.header.is_none() && may_be_years(&sample.body, layout.value)).then(|| {
        let name = |role, column| match role {
            Role::Value => Column::from(first.cell(column)),
            _ => sample.name_for(column),
        };
        let named = Role::ALL.into_iter().filter_map(|role| Some((role, name(role, layout.columns[role]?))));
        let options = (sample.reading.wording.columns)(&named.collect::<Vec<_>>());
        format!("{}: {} is read as a move; if it is the header, use {options}", first.place(), first.quoted())
    })
}

/// A note if a value has the stray digits that a program leaves when it prints a binary fraction in full. Such a value
/// is read exactly, so it would miss a target that the rounded value meets.
pub(super) fn on_binary_noise(row: &Row, column: usize) -> Option<Note> {
    /// A binary fraction is right to 15 digits, so noise needs more.
    const MOST_TRUE_DIGITS: usize = 15;
    let cell = Some(row.cell(column)).filter(|cell| cell.len() > MOST_TRUE_DIGITS)?;
    let digits = cell.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count();
    let decimals = cell.rsplit_once(['.', ','])?.1.trim_end_matches('0');
    (digits > MOST_TRUE_DIGITS && (decimals.contains("999999") || decimals.contains("000000"))).then(|| {
        let (place, cell) = (row.place(), quote(cell));
        Note::OnReading(format!("{place}: {cell} is read exactly; if its last digits are a program's noise, round it"))
    })
}

/// Whether every column is headed by a role, and is read in no other.
fn is_headed_by_roles(layout: &Layout) -> bool {
    let sample = &layout.sample;
    (0..sample.width()).all(|column| match sample.heading(column).parse::<Role>() {
        Ok(role) => layout.columns[role] == Some(column) || !layout.columns.reads(column),
        Err(_) => !layout.columns.reads(column) && sample.body.iter().all(|row| row.cell(column).is_empty()),
    })
}

fn columns_read(layout: &Layout) -> String {
    if layout.sample.header.is_none() && layout.sample.width() == 1 {
        return "the moves are read as a list of values".into();
    }
    let part = |role| Some(format!("{role} from {}", layout.sample.describe(layout.columns[role]?)));
    let mut parts: Vec<_> = Role::ALL.into_iter().filter_map(part).collect();
    let last = parts.pop().unwrap_or_default();
    match parts.is_empty() {
        true => format!("each move takes its {last}"),
        false => format!("each move takes its {} and its {last}", parts.join(", its ")),
    }
}

/// Offers the first unread column that tells the most moves apart.
fn advice_on_names(layout: &Layout) -> Option<String> {
    let (sample, columns) = (&layout.sample, layout.columns);
    let distinct = |column: usize| {
        sample.body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect::<HashSet<_>>().len()
    };
    let unread = (0..sample.width()).filter(|&column| columns[Role::Name].is_none() && !columns.reads(column));
    let column = unread.rev().max_by_key(|&column| distinct(column)).filter(|&column| distinct(column) > 0)?;
    let option = (sample.reading.wording.columns)(&[(Role::Name, sample.name_for(column))]);
    Some(format!("; to name the moves, add {option}"))
}
