//! From text to rows of cells.

use std::io::Read;

use csv::StringRecord;

use super::fractions::is_bare_fraction;
use super::numbers::{Forms, is_number};
use super::rows::{MOST_COLUMNS, Origin, Place, Row, clean};
use crate::{Error, Result};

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

    /// The columns that would hold numbers if a raw line with several cells were a row.
    pub(super) fn numbers_in(self, line: &str) -> impl Iterator<Item = usize> {
        let cells = line.split(self.symbol()).enumerate();
        let is_split = line.contains(self.symbol());
        cells.filter(move |(_, cell)| is_split && is_number(clean(cell))).map(|(column, _)| column)
    }

    /// The rows that are not blank.
    pub(super) fn split(self, text: &str, forms: Forms) -> impl Iterator<Item = Result<Row>> {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(self.symbol() as u8).terminator(csv::Terminator::Any(b'\n'));
        // The reader does not report an open quote. Any other row ends by the first of these added line ends.
        let mut reader = reader.from_reader(text.as_bytes().chain(&b"\n\n"[..]));
        let mut record = StringRecord::new();
        std::iter::from_fn(move || {
            loop {
                // The reader's position is before the empty lines that it passes over.
                let start = reader.position().clone();
                let rest = text.get(start.byte() as usize..)?;
                let empty_lines = rest.bytes().take_while(|&byte| byte == b'\n').count();
                let line = start.line() + empty_lines as u64;
                if !reader.read_record(&mut record).expect("the text is UTF-8, and rows may differ in length") {
                    return None;
                }
                if record.len() > MOST_COLUMNS {
                    let message = format!("line {line} has over {MOST_COLUMNS} cells; put one move on a line");
                    return Some(Err(Error::invalid(message)));
                }
                let mut row = Row::new(Place(Origin::Text(self), line), forms, self.cells(&record));
                if reader.position().line() > line + 1 {
                    let length = (reader.position().byte() - start.byte()) as usize;
                    let raw = &rest[empty_lines..length.min(rest.len())];
                    row.open_quote = self.open_quote(&record, raw, length > rest.len() + 1).map(|lines| line + lines);
                }
                if row.open_quote.is_some() || (row.filled() > 0 && !row.cell(0).starts_with("```")) {
                    return Some(Ok(row));
                }
            }
        })
    }

    fn cells(self, record: &StringRecord) -> StringRecord {
        let mut cells = StringRecord::with_capacity(record.as_slice().len(), record.len());
        let mut words = record.iter().map(clean).filter(|cell| self != Self::Spaces || !cell.is_empty()).peekable();
        while let Some(word) = words.next() {
            match words.next_if(|next| self == Self::Spaces && is_mixed_number(word, next)) {
                Some(fraction) => cells.push_field(&format!("{word} {fraction}")),
                None => cells.push_field(word),
            }
        }
        cells
    }

    /// If a row of several lines has a quote that never closes, how many lines into the row it opens. Such a quote
    /// runs to the end of the text, or to the quote that opens a cell of a later row.
    fn open_quote(self, record: &StringRecord, raw: &str, runs_to_the_end: bool) -> Option<u64> {
        let (mut lines, mut rest) = (0, raw);
        for (column, cell) in record.iter().enumerate().filter(|(_, cell)| cell.contains('\n')) {
            if runs_to_the_end && column + 1 == record.len() {
                return Some(lines);
            }
            let line_ends = cell.matches('\n').count();
            rest = rest.splitn(line_ends + 1, '\n').last()?;
            // Of the quotes on the cell's last line, the first that is not doubled ends the quoting.
            let last_line = rest.lines().next()?.replace("\"\"", "_");
            let (before, after) = last_line.split_once('"')?;
            let opens_a_cell = before.is_empty() || before.ends_with(self.symbol());
            if opens_a_cell && !clean(after.split(self.symbol()).next()?).is_empty() {
                return Some(lines);
            }
            lines += line_ends as u64;
        }
        None
    }
}

/// Whether two words are one number, as `92 5/8` is. With a mark for inches, the fraction is still no name.
pub(super) fn is_mixed_number(whole: &str, fraction: &str) -> bool {
    let fraction = fraction.trim_end_matches(['"', '″']);
    is_bare_fraction(fraction) && Forms::All.is_number(&format!("{whole} {fraction}")) && is_number(whole)
}

/// Refuses a row that has swallowed the lines after it.
pub(super) fn refuse_open_quote(row: &Row) -> Result {
    let Some(line) = row.open_quote else { return Ok(()) };
    let error = Error::invalid("a quote opens here and never closes; close it, or delete it");
    Err(error.within(Place(row.origin, line)))
}
