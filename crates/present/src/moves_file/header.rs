//! Which row is the header, in a table that may have titles above it or no header at all.

use super::headings::{Heading, is_price};
use super::numbers::is_unit;
use super::rows::Row;
use super::{Column, Reading, Role};

/// Whether a row has the headings that the user has named or, if there are none, a known heading for the values.
pub(super) fn is_header(row: &Row, reading: &Reading) -> bool {
    let mut named = reading.columns.iter().filter_map(|(_, column)| column.heading_in(row)).peekable();
    match named.peek() {
        Some(_) => named.all(|heading| columns_headed(row, &heading).next().is_some()),
        None => row.cells().any(|cell| may_head_amounts(cell, reading)) && row.numbers() == 0,
    }
}

fn may_head_amounts(cell: &str, reading: &Reading) -> bool {
    Heading::of(cell).is_some_and(Heading::may_be_values) || (reading.wants_prices && is_price(cell))
}

/// The columns with this heading, in any case and however it is spaced or wrapped.
pub(super) fn columns_headed(header: &Row, heading: &str) -> impl Iterator<Item = usize> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.split_whitespace().flat_map(|word| word.chars().flat_map(char::to_lowercase).chain([' ']))
    }
    (0..header.len()).filter(move |&column| letters(header.cell(column)).eq(letters(heading)))
}

/// A title may hold a heading's word too, so the header is the last such row before the numbers under it begin.
pub(super) fn find_header(rows: &[Row], reading: &Reading) -> Option<usize> {
    let (mut found, mut amounts) = (None, Vec::new());
    for (place, row) in rows.iter().enumerate() {
        if amounts.iter().any(|&column| row.is_number(column)) {
            break;
        }
        // A comment of several words is no header, though `# value,stock` is a header.
        let is_prose = || row.is_comment() && row.cells().skip(1).any(|cell| Heading::of(cell).is_none());
        if is_header(row, reading) && (reading.names_headings() || !is_prose()) {
            found = Some(place);
            amounts = match reading.column(Role::Value) {
                Some(column) => column.places_in(Some(row)),
                None => (0..row.len()).filter(|&column| may_head_amounts(row.cell(column), reading)).collect(),
            };
        }
    }
    found.or_else(|| above_numbered_values(rows, reading))
}

/// Where the user gives the values' column by number, the row with a word just above its first number is the header.
fn above_numbered_values(rows: &[Row], reading: &Reading) -> Option<usize> {
    let Some(&Column::Number(number)) = reading.column(Role::Value).filter(|_| !reading.names_headings()) else {
        return None;
    };
    let column = number.checked_sub(1)?;
    let first_move = rows.iter().position(|row| row.is_number(column) && !row.is_aside())?;
    let place = rows[..first_move].iter().rposition(|row| !row.is_aside())?;
    let header = &rows[place];
    // Other headings may be numbers, as years are. But under a row that is as full, this is a move with a bad value.
    let is_first_full_row = || rows[..place].iter().all(|row| row.is_aside() || row.filled() < header.filled());
    let has_word = header.cell(column).starts_with(|c: char| !c.is_numeric());
    (has_word && (header.numbers() == 0 || is_first_full_row())).then_some(place)
}

/// Whether the first row of a table without a header may be a header after all, with a year over the values.
pub(super) fn may_be_years(rows: &[Row], value: usize) -> bool {
    let is_year = |cell: &str| cell.len() == 4 && matches!(cell.parse(), Ok(1950..2100));
    let [first, second, ..] = rows else { return false };
    // By itself, 2000 is far more often an amount.
    let is_telling = first.numbers() > 1 || (first.filled() > 1 && first.cell(value) != "2000");
    is_telling
        && is_year(first.cell(value))
        && !is_year(second.cell(value))
        && (0..first.len()).all(|column| !first.is_number(column) || is_year(first.cell(column)))
}

/// The row that a person would take for the header, whatever its words. It serves only to word a refusal.
pub(super) fn likely_header(rows: &[Row]) -> Option<usize> {
    let is_likely = |&place: &usize| rows[place].numbers() == 0 && rows[place + 1].numbers() > 0;
    let likely = (0..rows.len().saturating_sub(1)).filter(is_likely);
    likely.rev().max_by_key(|&place| rows[place].filled()).or_else(|| find_header(rows, &Reading::default()))
}

/// The rows below the header, without the row of units that may follow it.
pub(super) fn below_header(rows: &[Row], place: usize) -> &[Row] {
    let has_units = rows.get(place + 1).is_some_and(|row| row.cells().all(is_unit));
    &rows[place + 1 + usize::from(has_units)..]
}

/// How many rows are titles in a file without a header. A title could be a mistyped move, so it must be a lone cell of
/// text with a blank line after it, or else several words above a single column.
pub(super) fn title_rows(rows: &[Row]) -> usize {
    let is_title = |row: &&Row| row.filled() == 1 && row.cell(0).starts_with(char::is_alphabetic) && row.numbers() == 0;
    let titles = rows.iter().take_while(|row| is_title(row) || row.is_aside()).count();
    let is_set_off = titles > 0 && rows.get(titles).is_some_and(|next| next.line > rows[titles - 1].line + 1);
    let is_phrase = |row: &Row| row.cell(0).contains(' ') && !row.cell(0).contains(|c: char| c.is_ascii_digit());
    let is_bare = |row: &Row| row.len() == 1 && row.numbers() == 1 && !row.cell(0).contains([' ', ',']);
    let heads_a_column = titles > 0 && is_phrase(&rows[titles - 1]) && rows[titles..].iter().all(is_bare);
    if is_set_off || heads_a_column { titles } else { 0 }
}

impl Column {
    /// The heading that this stands for. A year that is beyond the row's width is a heading, and no column's number.
    pub(super) fn heading_in(&self, row: &Row) -> Option<String> {
        const LEAST_YEAR: usize = 1000;
        match *self {
            Self::Number(number) if number < LEAST_YEAR || number <= row.len() => None,
            _ => Some(self.to_string()),
        }
    }

    /// The columns, counted from 0, that this may mean.
    pub(super) fn places_in(&self, header: Option<&Row>) -> Vec<usize> {
        match (header.and_then(|header| Some((header, self.heading_in(header)?))), self) {
            (Some((header, heading)), _) => columns_headed(header, &heading).collect(),
            (None, Self::Number(number)) => number.checked_sub(1).into_iter().collect(),
            (None, Self::Heading(_)) => Vec::new(),
        }
    }
}
