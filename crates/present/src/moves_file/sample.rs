//! The first rows of a table, by which its columns are judged, and the words in which messages speak of them.

use denumerant::unstable::quote;

use super::columns::Columns;
use super::header::columns_headed;
use super::rows::{Origin, Row};
use super::{Column, Reading, Role};
use crate::Error;

/// The number of rows by which the shape is judged.
pub(super) const SAMPLE_ROWS: usize = 200;
/// The most readings that one refusal offers.
const MOST_OFFERS: usize = 3;

pub(super) struct Sample<'a> {
    pub(super) reading: &'a Reading,
    pub(super) header: Option<Row>,
    /// The first rows that should be moves. There is at least one.
    pub(super) body: Vec<Row>,
}

impl Sample<'_> {
    pub(super) fn width(&self) -> usize {
        self.body.iter().chain(&self.header).map(Row::len).max().unwrap_or(0)
    }

    /// The heading is blank if there is no header.
    pub(super) fn heading(&self, column: usize) -> &str {
        self.header.as_ref().map_or("", |header| header.cell(column))
    }

    pub(super) fn holds_numbers(&self, column: usize) -> bool {
        self.body.iter().any(|row| row.is_number(column))
    }

    pub(super) fn holds_only_numbers(&self, column: usize) -> bool {
        self.body.iter().all(|row| row.is_number(column))
    }

    pub(super) fn describe(&self, column: usize) -> String {
        match self.heading(column) {
            "" => format!("column {}", column + 1),
            heading => format!("the column {}", quote(heading)),
        }
    }

    /// A refusal that concerns whole columns, at the header or else at the first move.
    pub(super) fn refuse(&self, message: String) -> Error {
        self.header.as_ref().unwrap_or(&self.body[0]).refuse(message)
    }

    /// How the user can name a column: by its heading if that is easy to type and means no other, or else by number.
    pub(super) fn name_for(&self, column: usize) -> Column {
        let heading = self.heading(column);
        let is_plain = !heading.is_empty() && quote(heading) == format!("`{heading}`");
        let header = self.header.as_ref().filter(|header| is_plain && columns_headed(header, heading).count() == 1);
        match (header.map(|header| header.origin), Column::from(heading)) {
            (Some(_), name @ Column::Heading(_)) => name,
            // In a program's table, a number means the heading that it spells.
            (Some(Origin::Program), number) if number.to_string() == heading => number,
            (Some(Origin::Program), _) => Column::Heading(heading.to_owned()),
            _ => Column::Number(column + 1),
        }
    }

    /// The options that read the table in this way. Naming the values leaves every other column unread, so all the
    /// roles are named, and a role that the question needs but that has no column yet gets a column of numbers.
    pub(super) fn options(&self, mut columns: Columns) -> String {
        for role in [Role::Value].into_iter().chain(self.reading.wants_prices.then_some(Role::Price)) {
            let spare = self.spare_numbers(columns).next();
            columns[role] = columns[role].or(spare);
        }
        let named = Role::ALL.into_iter().filter_map(|role| Some((role, self.name_for(columns[role]?))));
        (self.reading.wording.columns)(&named.collect::<Vec<_>>())
    }

    /// The options that give a role to each of some columns in turn. If there is no such column, they are an example.
    pub(super) fn offers(&self, columns: Columns, role: Role, among: impl IntoIterator<Item = usize>) -> String {
        let offers = among.into_iter().take(MOST_OFFERS).map(|column| self.options(columns.with(role, column)));
        match offers.collect::<Vec<_>>() {
            offers if offers.is_empty() => (self.reading.wording.columns)(&[(role, Column::any())]),
            offers => offers.join(", or "),
        }
    }

    /// The columns of numbers that have no role.
    pub(super) fn spare_numbers(&self, columns: Columns) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(move |&column| !columns.reads(column) && self.holds_numbers(column))
    }
}

/// Names for a message, cut short if there are very many.
pub(super) fn listed(mut names: impl Iterator<Item = String>) -> String {
    const MOST_NAMES: usize = 60;
    let shown = names.by_ref().take(MOST_NAMES).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
