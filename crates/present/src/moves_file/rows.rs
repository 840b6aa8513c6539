//! From text to rows of cells.

use csv::StringRecord;
use denumerant::unstable::quote;

use super::numbers::is_number;
use crate::{Error, Result};

/// As many columns as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Tab,
    Semicolon,
    Comma,
    Spaces,
    /// Each line is one cell.
    None,
}

impl Separator {
    /// In order of preference: the earlier separators are rarer inside a cell.
    pub(super) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Spaces];

    pub(super) fn symbol(self) -> char {
        match self {
            Self::Tab => '\t',
            Self::Semicolon => ';',
            Self::Comma => ',',
            Self::Spaces => ' ',
            // No carriage return is left in the text.
            Self::None => '\r',
        }
    }

    /// Whether a raw line would have several cells, with a number among them.
    pub(super) fn holds_a_number(self, line: &str) -> bool {
        line.contains(self.symbol()) && line.split(self.symbol()).any(|cell| is_number(clean(cell)))
    }

    /// The rows that are not blank.
    pub(super) fn split(self, text: &str) -> impl Iterator<Item = Result<Row>> {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(self.symbol() as u8).terminator(csv::Terminator::Any(b'\n'));
        let mut reader = reader.from_reader(text.as_bytes());
        let mut record = StringRecord::new();
        std::iter::from_fn(move || {
            loop {
                // The reader's position is before the empty lines that it passes over.
                let start = reader.position().clone();
                let empty_lines =
                    text.as_bytes()[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
                let line = start.line() + empty_lines as u64;
                if !reader.read_record(&mut record).expect("the text is UTF-8, and rows may differ in length") {
                    return None;
                }
                if record.len() > MOST_COLUMNS {
                    let message = format!("line {line} has over {MOST_COLUMNS} cells; put one move on a line");
                    return Some(Err(Error::invalid(message)));
                }
                let cells = record.iter().map(clean).filter(|cell| self != Self::Spaces || !cell.is_empty());
                let row = Row { line, cells: cells.collect(), separator: self };
                if row.filled() > 0 && !row.cell(0).starts_with("```") {
                    return Some(Ok(row));
                }
            }
        })
    }
}

/// The cell without padding, and without the quotes that a space after the separator hides from the reader.
fn clean(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}'));
    let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
    unquoted.filter(|inner| is_number(inner) || !inner.contains('"')).unwrap_or(cell)
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// The line where the row starts, counted from 1.
    pub(super) line: u64,
    cells: StringRecord,
    separator: Separator,
}

impl Row {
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

    pub(super) fn numbers(&self) -> usize {
        self.cells().filter(|cell| is_number(cell)).count()
    }

    /// A `#` also starts names and a spreadsheet's errors, so a comment has a space after it and is no row of data.
    pub(super) fn is_comment(&self) -> bool {
        match self.separator {
            Separator::Spaces => self.cell(0) == "#",
            _ => (self.cell(0) == "#" || self.cell(0).starts_with("# ")) && self.numbers() == 0,
        }
    }

    pub(super) fn text(&self) -> String {
        self.cells().collect::<Vec<_>>().join(&self.separator.symbol().to_string())
    }

    pub(super) fn quoted(&self) -> String {
        quote(&self.text())
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        error.within(format_args!("line {}", self.line))
    }

    pub(super) fn refuse(&self, message: String) -> Error {
        self.blame(Error::invalid(message))
    }
}
