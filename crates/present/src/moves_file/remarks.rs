//! The notes that say how a table was read, since a wrong guess would give a wrong answer that looks right.

use std::collections::HashSet;

use super::Role;
use super::layout::Layout;
use crate::Note;

pub(super) fn on(layout: &Layout) -> Vec<Note> {
    let reading = layout.sample.reading;
    let mut remarks = Vec::new();
    if reading.columns.is_empty() && !is_headed_by_roles(layout) {
        remarks.push(columns_read(layout) + &advice_on_names(layout).unwrap_or_default());
    }
    if layout.columns[Role::Stock].is_none() && !reading.has_default_stock {
        let once = reading.wording.stock_of_one;
        remarks.push(format!("no stock is given, so each move may repeat; to use each at most once, add {once}"));
    }
    remarks.into_iter().map(Note::OnReading).collect()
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
