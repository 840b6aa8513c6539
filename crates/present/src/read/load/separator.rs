//! What separates the cells of a text, judged by its first rows.

use super::grid::{Grid, Origin, Row};
use super::{SAMPLE_ROWS, delimited};
use crate::Result;
use crate::read::convert::figure::{Figure, is_digits, is_number};
use crate::read::words::headings::Heading;
use crate::read::words::is_same;
use crate::read::{Column, Doubt, Mark, Reading, Role, Setting};

const SYMBOLS: [char; 4] = [',', ';', '\t', '|'];

/// An ASCII character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Separator(pub(crate) u8);

impl Separator {
    pub(crate) const COMMA: Self = Self(b',');
    /// One or more.
    pub(crate) const SPACES: Self = Self(b' ');
    /// Each line is one cell, since no carriage return is left in the text.
    pub(crate) const NONE: Self = Self(b'\r');
    /// The earlier separators are rarer inside a cell.
    const USUAL: [Self; 5] = [Self(b'\t'), Self(b';'), Self(b'|'), Self::COMMA, Self::SPACES];
}

pub(super) fn grid(text: &str, reading: &Reading) -> Result<Grid> {
    let whole = |text, separator| {
        let mut grid = Grid::new(Origin::Text(separator));
        grid.reserve_for(text, separator);
        delimited::split(text, separator, usize::MAX, &mut grid).map(|()| grid)
    };
    // A spreadsheet obeys this first line. Its line break stays, so that the lines keep their numbers.
    let (first_line, _) = text.split_once('\n').unwrap_or_default();
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', symbol, rest @ ..] = first_line.trim_matches('"').as_bytes()
        && symbol.is_ascii()
        && *symbol != b'"'
        && rest.iter().all(|byte| b",;".contains(byte))
    {
        return whole(&text[first_line.len()..], Separator(*symbol));
    }
    let sample = |separator| {
        let mut grid = Grid::new(Origin::Text(separator));
        // A fault in the sample shows again when the whole text is split.
        _ = delimited::split(text, separator, SAMPLE_ROWS, &mut grid);
        grid
    };
    if let Some(is_sure) = is_one_column(&sample(Separator::NONE), reading) {
        let grid = whole(text, Separator::NONE)?;
        return if is_sure {
            Ok(grid)
        } else {
            one_number_or_several(&grid, reading).map_or(Ok(grid), |doubt| Err(doubt.into()))
        };
    }
    let (mut best, mut most) = (Separator::NONE, 0);
    for separator in Separator::USUAL {
        // A tab or a space beside a lone cell is only padding.
        let cells = |row: Row| if separator.0.is_ascii_whitespace() { row.filled() } else { row.written_cells() };
        let is_telling =
            |row: &Row| cells(*row) > 1 && (row.has_numbers() || row.texts().filter_map(Heading::of).count() > 1);
        let score = sample(separator).rows().filter(is_telling).count();
        // Spaces are found inside the cells of every other kind of table.
        if score > most * if separator == Separator::SPACES { 2 } else { 1 } {
            (best, most) = (separator, score);
        }
    }
    whole(text, best)
}

/// Whether each line may be one number, although numbers may hold commas and spaces; and if so, whether that is sure.
fn is_one_column(lines: &Grid, reading: &Reading) -> Option<bool> {
    let differs =
        |(_, column): &(Role, Column)| matches!(column, Column::Number(2..1000)) || *column != reading.columns[0].1;
    if reading.columns.iter().any(differs) {
        return None;
    }
    let first = lines.rows().position(Row::has_numbers)?;
    let body = || lines.rows().skip(first).filter(|row| !row.is_remark());
    let is_named = |line: &str| reading.columns.iter().any(|(_, column)| is_same(&column.to_string(), line));
    let names_columns = |line: Row| line.text(0).split(SYMBOLS).filter_map(Heading::of).count() > 1;
    if lines.rows().any(|line| names_columns(line) && !is_named(line.text(0))) {
        return None;
    }
    let mut is_headed = false;
    for line in lines.rows().take(first) {
        let text = line.text(0);
        let is_split = text.contains(SYMBOLS) && !is_named(text);
        let words = |text: &str| text.split_whitespace().count();
        let heads_words = words(text) > 1 && text.split_whitespace().all(|word| Heading::of(word).is_some());
        let is_next_to_numbers = line.number() + 1 == lines.row(first).number() && !line.is_remark();
        if (is_split && is_next_to_numbers)
            || (heads_words && !is_named(text) && body().all(|row| words(row.text(0)) == words(text)))
        {
            return None;
        }
        // `coins` may be a title over two columns.
        let claims = |heading: Heading| heading.claims_values() && heading != Heading::Thing;
        is_headed |= is_named(text) || (!is_split && !line.is_remark() && Heading::of(text).is_some_and(claims));
    }
    let is_text = |row: Row| !row.text(0).contains(|c: char| c.is_ascii_digit());
    let (numbers, others) = body().fold((0, 0), |(numbers, others), row| match row.has_numbers() {
        true => (numbers + 1, others),
        false => (numbers, others + usize::from(!is_text(row))),
    });
    (others == 0 || (is_headed && numbers >= others)).then_some(is_headed || reading.decimal.is_some())
}

/// The doubt about lines such as `50,4`, unless some line can only be one number.
fn one_number_or_several(lines: &Grid, reading: &Reading) -> Option<Doubt> {
    let is_split = |row: &Row| row.text(0).contains([',', ' ']);
    let numbers = || lines.rows().filter(|row| row.has_numbers());
    let first = lines.rows().filter(is_split).find(|row| row.has_numbers())?;
    let could_be_cells = |row: Row| {
        let mut cells = row.text(0).split([',', ' ']);
        let is_count = |cell: &str| cell == "0" || (!cell.starts_with('0') && is_digits(cell));
        // Nobody has a stock of zeros, but programs head two columns with `0,1`.
        let is_value = |value: &str| is_number(value) && value.contains(|c| matches!(c, '1'..='9'));
        (row.number() == first.number() && row.text(0) == "0,1")
            || (cells.next().is_some_and(is_value) && cells.all(is_count))
    };
    if !numbers().all(could_be_cells) {
        return None;
    }
    let mut doubt = Doubt::at(first, format!("{} may be one number or several", first.quoted()));
    if numbers().all(|row| is_split(&row)) {
        let orders: &[_] = match reading.looks_for_prices() {
            true => &[[Role::Value, Role::Price], [Role::Price, Role::Value]],
            false => &[[Role::Value, Role::Stock], [Role::Name, Role::Value]],
        };
        for &[first, second] in orders {
            let settings =
                [(first, 1), (second, 2)].map(|(role, number)| Setting::Column(role, Column::Number(number)));
            doubt = doubt.offer(format!("read a {first} and its {second}"), settings);
        }
    }
    let figures = || numbers().filter_map(|row| Figure::of(row.text(0)));
    let (has_commas, one_number) = (first.text(0).contains(','), "read one number");
    if has_commas && figures().all(|figure| figure.with_comma.is_some()) {
        doubt = doubt.offer(format!("{one_number} with decimals"), [Setting::Decimal(Mark::Comma)]);
    }
    if figures().all(|figure| figure.with_point.is_some()) {
        doubt = doubt.offer(format!("{one_number} with thousands"), [Setting::Decimal(Mark::Point)]);
    }
    Some(doubt)
}
