//! A row of cells, from whichever reader.

use std::fmt;

use csv::StringRecord;
use denumerant::unstable::quote;

use super::delimited::{Separator, is_mixed_number};
use super::numbers::{Forms, is_number};
use crate::Error;

/// As many columns as a spreadsheet has.
pub(super) const MOST_COLUMNS: usize = 16_384;

/// The kind of table that a row is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Text(Separator),
    Sheet,
    /// A JSON array, or one object a line.
    Json,
    /// A table that a program holds, such as a data frame.
    Program,
}

impl Origin {
    /// Whether people lay out such a table, so that it may have titles and comments, and its header must be found.
    pub(super) fn is_free_form(self) -> bool {
        matches!(self, Self::Text(_) | Self::Sheet)
    }
}

/// Where a row is, as a message says it.
#[derive(Clone, Copy)]
pub(super) struct Place(pub(super) Origin, pub(super) u64);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(_, 0) => f.write_str("the headings"),
            Self(Origin::Text(_), line) => write!(f, "line {line}"),
            Self(Origin::Json, item) => write!(f, "item {item}"),
            Self(Origin::Sheet | Origin::Program, row) => write!(f, "row {row}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// The line where the row starts, counted from 1. Headings that stand apart from the rows have 0.
    pub(super) line: u64,
    pub(super) origin: Origin,
    pub(super) forms: Forms,
    pub(super) cells: StringRecord,
    /// The columns, in rising order, whose cells were stored as numbers and not as text.
    pub(super) stored_numbers: Vec<usize>,
    /// The line of a quote in this row that never closes.
    pub(super) open_quote: Option<u64>,
}

impl Row {
    pub(super) fn new(Place(origin, line): Place, forms: Forms, cells: StringRecord) -> Self {
        Self { line, origin, forms, cells, stored_numbers: Vec::new(), open_quote: None }
    }

    /// A missing cell is blank.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// How many cells are not blank.
    pub(super) fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    pub(super) fn is_stored_number(&self, column: usize) -> bool {
        self.stored_numbers.binary_search(&column).is_ok()
    }

    pub(super) fn is_number(&self, column: usize) -> bool {
        let cell = self.cell(column);
        // Where spaces separate the cells, `92 5/8` was kept together because it is a number.
        let is_joined = self.origin == Origin::Text(Separator::Spaces)
            && cell.split_once(' ').is_some_and(|(whole, fraction)| is_mixed_number(whole, fraction));
        self.is_stored_number(column) || if is_joined { Forms::All } else { self.forms }.is_number(cell)
    }

    pub(super) fn numbers(&self) -> usize {
        (0..self.len()).filter(|&column| self.is_number(column)).count()
    }

    /// A `#` also starts names and a spreadsheet's errors, so a comment has a space after it and is no row of data.
    pub(super) fn is_comment(&self) -> bool {
        match self.origin {
            Origin::Text(Separator::Spaces) => self.cell(0) == "#",
            origin => {
                origin.is_free_form() && (self.cell(0) == "#" || self.cell(0).starts_with("# ")) && self.numbers() == 0
            }
        }
    }

    /// Whether the row is a comment, or the line that tells a spreadsheet the separator.
    pub(super) fn is_aside(&self) -> bool {
        self.is_comment()
            || (self.line == 1 && self.filled() == 1 && self.cell(0).len() <= 5 && self.cell(0).starts_with("sep="))
    }

    pub(super) fn text(&self) -> String {
        match self.origin {
            Origin::Text(separator) => self.cells().collect::<Vec<_>>().join(&separator.symbol().to_string()),
            _ => self.cells().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(", "),
        }
    }

    pub(super) fn quoted(&self) -> String {
        quote(&self.text())
    }

    pub(super) fn place(&self) -> Place {
        Place(self.origin, self.line)
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        if self.line == 0 { error } else { error.within(self.place()) }
    }

    pub(super) fn refuse(&self, message: String) -> Error {
        self.blame(Error::invalid(message))
    }
}

/// The cell without padding.
pub(super) fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}'))
}

/// The cell without padding, and without the quotes that a space after the separator hides from the reader of text.
pub(super) fn clean(cell: &str) -> &str {
    let cell = trim(cell);
    let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    unquoted.filter(|inner| is_number(inner) || !inner.contains('"')).unwrap_or(cell)
}
