//! What each column holds, judged by its heading and its first cells.

use crate::read::convert::figure::{Figure, is_digits, short_decimal};
use crate::read::convert::is_worded_stock;
use crate::read::load::{Cell, Row, SAMPLE_ROWS};
use crate::read::words::headings::Heading;
use crate::read::words::labels::{TotalLabel, is_date, is_identifier};
use crate::read::words::units::is_currency;

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Blank,
    /// Whole numbers, fractions or measures.
    Numbers,
    /// Numbers, of which some have decimals or a currency.
    Money,
    /// Stocks such as `1..7`, or counts such as `2 pairs`.
    Counts,
    /// The numbers of the rows: 1, 2, 3 and so on.
    Numbering,
    Identifiers,
    Dates,
    Text,
}

pub(crate) struct Profile {
    pub(crate) heading: Option<Heading>,
    pub(crate) content: Content,
    /// Whether any of its first cells is a number.
    pub(crate) has_numbers: bool,
}

/// The profile of each of `width` columns.
pub(super) fn of_columns<'a>(headings: &[&str], width: usize, body: impl Iterator<Item = Row<'a>>) -> Vec<Profile> {
    /// The most cells that are judged in all, however wide the table is.
    const MOST_CELLS: usize = 200_000;
    let most = (MOST_CELLS / width.max(1)).min(SAMPLE_ROWS);
    let (mut samples, mut unfilled) = (vec![Vec::new(); width], width);
    for row in body.filter(|row| !row.is_remark()) {
        let is_alone = width > 1 && row.filled() == 1;
        for (column, sample) in samples.iter_mut().enumerate().take(row.len()).filter(|(_, sample)| sample.len() < most)
        {
            // The labels of totals, footers and the headings of groups say nothing of their column.
            let is_label = || is_alone || TotalLabel::of(row.text(column)) >= TotalLabel::Word;
            if !row.is_blank(column) && (row.is_number(column) || !is_label()) {
                sample.push(row);
                unfilled -= usize::from(sample.len() == most);
            }
        }
        if unfilled == 0 {
            break;
        }
    }
    let profile = |(column, sample): (usize, &Vec<Row>)| {
        let heading = headings.get(column).copied().and_then(Heading::of);
        let has_numbers = sample.iter().any(|row| row.is_number(column));
        Profile { heading, content: content(sample, column, heading), has_numbers }
    };
    samples.iter().enumerate().map(profile).collect()
}

fn content(sample: &[Row], column: usize, heading: Option<Heading>) -> Content {
    let texts = || sample.iter().map(|row| row.text(column));
    let are_most = |count: usize| 2 * count > sample.len();
    let numbers = sample.iter().filter(|row| row.is_number(column)).count();
    let is_count = |text: &&str| {
        let counts_things = |(number, word): (&str, &str)| is_digits(number) && word.chars().all(char::is_alphabetic);
        is_worded_stock(text) || text.split_once(' ').is_some_and(counts_things)
    };
    let counts = texts().filter(is_count).count();
    let is_headed_as_serial =
        heading == Some(Heading::Identifier) && texts().any(|text| text.contains(char::is_numeric));
    // What a heading says of numbers outweighs how they look.
    let is_unheaded = heading.is_none_or(|heading| matches!(heading, Heading::Name | Heading::Other));
    match () {
        () if sample.is_empty() => Content::Blank,
        () if are_most(texts().filter(|text| is_date(text)).count()) || heading == Some(Heading::Date) => {
            Content::Dates
        }
        () if is_headed_as_serial && !sample.iter().any(|&row| is_money(row, column)) => Content::Identifiers,
        () if 2 * numbers >= sample.len() => match () {
            () if sample.iter().any(|&row| is_money(row, column)) => Content::Money,
            () if is_unheaded => of_whole_numbers(&Vec::from_iter(texts())),
            () => Content::Numbers,
        },
        () if counts > 0 && are_most(numbers + counts) => Content::Counts,
        () if are_most(texts().filter(|text| is_identifier(text)).count()) => Content::Identifiers,
        () => Content::Text,
    }
}

fn is_money(row: Row, column: usize) -> bool {
    let figure = match row.cell(column) {
        // Programs write whole numbers as `7.0`.
        Cell::Text(text) | Cell::Number(text) if text.strip_suffix(".0").is_some_and(is_digits) => None,
        Cell::Text(text) | Cell::Number(text) => Figure::of(text),
        Cell::Formatted { shown, .. } => Figure::of_shown(shown),
        Cell::Uncomputed => None,
    };
    figure.is_some_and(|figure| is_currency(&figure.label) || figure.spellings().all(|number| number.contains('.')))
}

/// Tells amounts from the whole numbers that only stand for rows or for days.
fn of_whole_numbers(texts: &[&str]) -> Content {
    let whole = |text: &&str| short_decimal(text.strip_suffix('.').unwrap_or(text)).map(|(digits, _)| digits);
    let Some(numbers) = texts.iter().map(whole).collect::<Option<Vec<i64>>>() else { return Content::Numbers };
    let is_date = |day: &i64| matches!((day / 10_000, day / 100 % 100, day % 100), (1950..2100, 1..=12, 1..=31));
    let shares_start =
        |text: &&str| text.len() == texts[0].len() && text.len() >= 4 && text.get(..2) == texts[0].get(..2);
    let is_padded = |text: &&str| text.len() > 1 && text.starts_with('0');
    match numbers[..] {
        _ if numbers.iter().all(is_date) => Content::Dates,
        [0 | 1, _, ..] if numbers.windows(2).all(|pair| pair[1] == pair[0] + 1) => Content::Numbering,
        [_, _, ..] if texts.iter().all(shares_start) && numbers.iter().any(|number| number % 5 != 0) => {
            Content::Identifiers
        }
        _ if texts.iter().all(is_padded) => Content::Identifiers,
        _ => Content::Numbers,
    }
}
