//! Which row is the header, in a table that may have titles or an account's details above it, or no header at all.

use crate::read::load::{Grid, Origin, Row, SAMPLE_ROWS};
use crate::read::words::headings::Heading;
use crate::read::words::is_same;
use crate::read::words::labels::{TotalLabel, is_year};
use crate::read::words::units::is_unit_of_column;
use crate::read::{Column, Reading};

/// The index of the header, and of the first row below it or below the titles.
pub(super) fn find(grid: &Grid, reading: &Reading) -> (Option<usize>, usize) {
    if !grid.origin.is_free_form() {
        return (None, 0);
    }
    let rows: Vec<Row> = grid.rows().take(SAMPLE_ROWS).collect();
    let has_numbers: Vec<bool> = rows.iter().map(|row| !row.is_remark() && row.has_numbers()).collect();
    let is_title = |row: &Row| row.is_remark() || (row.filled() == 1 && !row.has_numbers() && !starts_with_digit(*row));
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    let is_left_out = |row: &Row| reading.rows.as_ref().is_some_and(|rows| !rows.contains(row.number()));
    let numbered = || {
        let (first, second) = (rows.get(titles)?, rows.get(titles + 1)?);
        // An unnamed index leaves the first heading blank.
        let is_sure = is_left_out(first) || (first.text(0).is_empty() && first.text(1) == "0");
        (is_sure && may_be_numbered_header(*first, *second)).then_some(titles)
    };
    match named(&rows, &has_numbers, reading).or_else(|| likeliest(&rows, &has_numbers)).or_else(numbered) {
        Some(header) => {
            (Some(header), header + 1 + usize::from(rows.get(header + 1).is_some_and(|&row| is_of_units(row))))
        }
        None => (None, titles),
    }
}

/// The row with the headings that the user has named. A title may have their words too, so it is the last such row
/// before the numbers begin.
fn named(rows: &[Row], has_numbers: &[bool], reading: &Reading) -> Option<usize> {
    let has_headings = |&index: &usize| {
        let row = rows[index];
        let mut headings = reading.columns.iter().filter_map(|(_, column)| column.heading_among(row.len())).peekable();
        headings.peek().is_some() && headings.all(|heading| row.texts().any(|text| is_same(text, &heading)))
    };
    let (mut found, mut has_passed_numbers): (Option<usize>, _) = (None, false);
    for index in 0..rows.len() {
        // A line of an account's details may have a heading's word and its number side by side.
        let is_better = |found: usize| match has_numbers[found] {
            true => !has_numbers[index],
            false => !has_passed_numbers && !has_numbers[index] && rows[index].filled() >= rows[found].filled(),
        };
        if has_headings(&index) && found.is_none_or(is_better) {
            (found, has_passed_numbers) = (Some(index), false);
        } else {
            has_passed_numbers |= has_numbers[index];
        }
    }
    found
}

/// How much a row is like a header. The fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    has_several_cells: bool,
    claims_values: bool,
    known_headings: usize,
    filled: usize,
}

/// The row that a person would take for the header.
fn likeliest(rows: &[Row], has_numbers: &[bool]) -> Option<usize> {
    /// The details of an account, above its table, may have headings of their own over this many rows, and over any
    /// number of totals and balances.
    const MOST_DETAILS: usize = 2;
    let mut best: Option<(usize, Likeness)> = None;
    // The rows with numbers since the best, and the most cells that any such row has had.
    let (mut passed, mut widest_numbers) = (Vec::<Row>::new(), 0);
    for (index, &row) in rows.iter().enumerate() {
        let next = (index + 1..rows.len()).find(|&next| has_numbers[next]).map(|next| rows[next]);
        let is_better = |likeness: &Likeness| match best {
            None => likeness.filled > widest_numbers || (likeness.claims_values && next.is_some()),
            Some((_, best)) if passed.is_empty() => {
                *likeness > best || (*likeness == best && (best.known_headings > 0 || !best.has_several_cells))
            }
            Some((_, best)) => {
                let entries = passed.iter().filter(|row| TotalLabel::of(row.text(0)) == TotalLabel::None);
                let is_of_details = !best.claims_values || entries.count() <= MOST_DETAILS;
                is_of_details && likeness.claims_values && likeness.filled > best.filled
            }
        };
        let is_a_footer = next.is_none() && widest_numbers > 0;
        match likeness(row, next).filter(|_| !is_a_footer).filter(is_better) {
            Some(likeness) => (best, passed) = (Some((index, likeness)), Vec::new()),
            None if has_numbers[index] => {
                passed.push(row);
                widest_numbers = widest_numbers.max(row.filled());
            }
            None => {}
        }
    }
    best.map(|(index, _)| index)
}

/// `None` if the row cannot be a header. `next` is the next row with numbers.
fn likeness(row: Row, next: Option<Row>) -> Option<Likeness> {
    /// The words of a wider row are not worth the time.
    const MOST_HEADINGS: usize = 300;
    let (filled, mut numbers) = (row.filled(), (0..row.len()).filter(|&column| row.is_number(column)));
    let years = numbers.try_fold(0, |years, column| is_year(row.text(column)).then_some(years + 1))?;
    let headings: Vec<Heading> = row.texts().take(MOST_HEADINGS).filter_map(Heading::of).collect();
    let claims_values = headings.iter().any(|heading| heading.claims_values());
    // A comment is no header, though `# value,stock` is one.
    let is_prose = row.is_remark() && (headings.len() < filled || filled == 1);
    let is_a_title = filled == 1 && {
        let heads_numbers = next.is_none_or(|next| next.is_number(row.len() - 1));
        let is_alone =
            next.is_none_or(|next| next.filled() == 1) && !row.texts().any(|text| text.contains(char::is_numeric));
        !(heads_numbers
            && (is_alone || (claims_values && headings != [Heading::Thing] && row.origin() == Origin::Sheet)))
    };
    let may_have_years = claims_values && filled - years > 1;
    (!is_prose && !is_a_title && (years == 0 || may_have_years) && (!is_of_units(row) || filled == 1))
        .then_some(Likeness { has_several_cells: filled > 1, claims_values, known_headings: headings.len(), filled })
}

fn is_of_units(row: Row) -> bool {
    row.texts().all(|text| is_unit_of_column(&text.to_lowercase()))
}

/// A title cannot start with a digit, since it could be a mistyped move.
fn starts_with_digit(row: Row) -> bool {
    row.texts().any(|text| text.starts_with(char::is_numeric))
}

/// Whether the first row of a table may be a header after all: of years, or of the numbers 0, 1, 2 and so on that
/// programs give to columns without names.
pub(super) fn may_be_numbered_header(first: Row, second: Row) -> bool {
    let numbers: Vec<usize> = (0..first.len()).filter(|&column| first.is_number(column)).collect();
    let counts_from_zero =
        numbers.iter().zip(0..).all(|(&column, place): (_, usize)| first.text(column) == place.to_string());
    let are_years = numbers.iter().all(|&column| is_year(first.text(column)))
        && !numbers.iter().all(|&column| is_year(second.text(column)));
    match numbers[..] {
        [] => false,
        // By itself, 2000 is far more often an amount.
        [only] => {
            first.len() > 1 && ((are_years && first.text(only) != "2000") || (counts_from_zero && first.filled() == 1))
        }
        _ => are_years || (counts_from_zero && numbers.len() == first.filled()),
    }
}

impl Column {
    /// The heading that this stands for. A year that is beyond the table's width is a heading, and no column's number.
    pub(super) fn heading_among(&self, width: usize) -> Option<String> {
        const LEAST_YEAR: usize = 1000;
        match *self {
            Self::Number(number) if number < LEAST_YEAR || number <= width => None,
            _ => Some(self.to_string()),
        }
    }
}
