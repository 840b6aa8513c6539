//! The column that names the moves. Names are of use only if they tell the moves apart.

use std::collections::HashSet;

use super::{Columns, Content, Table};
use crate::read::Role;
use crate::read::load::Row;

/// The columns, with better names for `rows` if the user has not chosen the names and there are better ones.
pub(crate) fn names<'a>(table: &Table<'a>, columns: Columns, rows: impl Iterator<Item = Row<'a>> + Clone) -> Columns {
    let is_wanted = columns[Role::Name].is_some() || table.reading.needs.always_names;
    if is_wanted { telling(table, columns, rows, table.reading.needs.always_names) } else { columns }
}

/// As [`names`], for a reading that a doubt or a note offers.
pub(crate) fn for_offer(table: &Table, columns: Columns) -> Columns {
    telling(table, columns, table.sample().filter(|row| row.filled() > 2 || table.width() <= 2), false)
}

fn telling<'a>(
    table: &Table<'a>,
    mut columns: Columns,
    rows: impl Iterator<Item = Row<'a>> + Clone,
    may_be_dates: bool,
) -> Columns {
    let is_fit = |&column: &usize| !columns.reads(column) && (may_be_dates || table.content(column) != Content::Dates);
    let others: Vec<usize> = table.labels().into_iter().filter(is_fit).collect();
    if table.reading.column(Role::Name).is_some() || others.is_empty() {
        return columns;
    }
    let tells_apart = |&column: &usize| {
        let mut seen = HashSet::from([""]);
        rows.clone().all(|row| seen.insert(row.text(column)))
    };
    // A name may be missing, but it is only a repeated one that misleads.
    let repeats = |column: usize| {
        let mut seen = HashSet::new();
        !rows.clone().map(|row| row.text(column)).all(|name| name.is_empty() || seen.insert(name))
    };
    if columns[Role::Name].is_none_or(repeats) {
        columns[Role::Name] = others.into_iter().find(tells_apart).or(columns[Role::Name]);
    }
    columns
}
