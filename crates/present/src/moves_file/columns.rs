//! Which columns hold the values, the stock, the names and the prices: as the user has named them, or else by `guess`.

use std::ops::{Index, IndexMut};

use denumerant::unstable::quote;

use super::numbers::is_measure;
use super::sample::{Sample, listed};
use super::{Column, Role, guess};
use crate::{Error, Note, Result};

/// The column of each role, counted from 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Columns([Option<usize>; Role::ALL.len()]);

impl Index<Role> for Columns {
    type Output = Option<usize>;

    fn index(&self, role: Role) -> &Option<usize> {
        &self.0[role as usize]
    }
}

impl IndexMut<Role> for Columns {
    fn index_mut(&mut self, role: Role) -> &mut Option<usize> {
        &mut self.0[role as usize]
    }
}

impl Columns {
    /// The result has a column of values, and a column of prices if the question needs one.
    pub(super) fn choose(sample: &Sample, notes: &mut Vec<Note>) -> Result<Self> {
        let named = Self::named(sample)?;
        let columns = match &sample.header {
            _ if named[Role::Value].is_some() => named,
            Some(header) => guess::by_headings(sample, header, named, notes)?,
            None => guess::by_cells(sample, named)?,
        };
        if sample.reading.wants_prices && columns[Role::Price].is_none() {
            let guessed_stock = columns[Role::Stock].filter(|_| named[Role::Stock].is_none());
            let offers = sample.offers(columns, Role::Price, sample.spare_numbers(columns).chain(guessed_stock));
            return Err(sample.refuse(format!("no column is known to hold the prices; name one with {offers}")));
        }
        match columns.mixed_units(sample) {
            Some(doubt) if named[Role::Value].is_some() => notes.push(Note::OnReading(doubt)),
            Some(doubt) => {
                let remedy =
                    format!("write all the values in one, or ignore that column with {}", sample.options(columns));
                return Err(Error::invalid(format!("{doubt}; {remedy}")));
            }
            None => {}
        }
        Ok(columns)
    }

    pub(super) fn reads(self, column: usize) -> bool {
        self.0.contains(&Some(column))
    }

    /// The same columns, but with `column` in this role and in no other.
    pub(super) fn with(self, role: Role, column: usize) -> Self {
        let mut columns = Self(self.0.map(|other| other.filter(|&other| other != column)));
        columns[role] = Some(column);
        columns
    }

    fn named(sample: &Sample) -> Result<Self> {
        let mut columns = Self::default();
        for (role, name) in &sample.reading.columns {
            let column = match name.places_in(sample.header.as_ref())[..] {
                [column] if column < sample.width() => column,
                [] | [_] => return Err(unknown(sample, *role, name)),
                ref rivals => {
                    let (name, offers) = (quote(&name.to_string()), sample.offers(columns, *role, rivals.to_vec()));
                    return Err(sample.refuse(format!("{} columns are headed {name}; use {offers}", rivals.len())));
                }
            };
            if let Some(other) = columns[*role].replace(column).filter(|&other| other != column) {
                let (both, offers) = (
                    [other, column].map(|column| sample.describe(column)).join(" and "),
                    sample.offers(columns, *role, [other, column]),
                );
                return Err(Error::invalid(format!("the {role} is given both {both}; use {offers}")));
            }
        }
        Ok(columns)
    }

    /// Says where an unread column of currencies or units has two that differ.
    fn mixed_units(self, sample: &Sample) -> Option<String> {
        (0..sample.body[0].len()).filter(|&column| !self.reads(column)).find_map(|column| {
            let rows = || sample.body.iter().filter(|row| !row.cell(column).is_empty());
            let first = rows().next().filter(|_| rows().all(|row| is_measure(row.cell(column))))?;
            let row = rows().find(|row| !row.cell(column).eq_ignore_ascii_case(first.cell(column)))?;
            let (unit, other) = (quote(row.cell(column)), quote(first.cell(column)));
            Some(format!("{}: {unit} and {other} on {} differ in unit", row.place(), first.place()))
        })
    }
}

/// Refuses a column that the table does not have, with the columns that it has.
fn unknown(sample: &Sample, role: Role, name: &Column) -> Error {
    let missing = match name {
        Column::Heading(heading) => format!("no column is headed {}", quote(heading)),
        Column::Number(number) => format!("there is no column {number}"),
    };
    let known = match &sample.header {
        Some(header) => {
            format!("the headings are {}", listed(header.cells().filter(|cell| !cell.is_empty()).map(quote)))
        }
        None => format!("there is no header, and the columns count from 1 to {}", sample.width()),
    };
    let suits = |&column: &usize| match role {
        Role::Name => !sample.holds_numbers(column) && !sample.body[0].cell(column).is_empty(),
        _ => sample.holds_numbers(column),
    };
    let example = sample.name_for((0..sample.width()).find(suits).unwrap_or(0));
    let example = (sample.reading.wording.columns)(&[(role, example)]);
    Error::invalid(format!("{missing}; {known}; name one as in {example}"))
}
