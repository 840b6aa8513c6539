//! What separates the cells of a text, judged by its first rows.

use super::delimited::Separator;
use super::header::{below_header, find_header, is_header, title_rows};
use super::headings::Heading;
use super::numbers::Forms;
use super::rows::Row;
use super::sample::SAMPLE_ROWS;
use super::{Column, Reading, Role};
use crate::Result;

pub(super) fn choose(text: &str, forms: Forms, reading: &Reading) -> Result<Separator> {
    let sample = |separator: Separator| separator.split(text, forms).take(SAMPLE_ROWS).collect::<Result<Vec<_>>>();
    if !reading.needs_several_columns() && is_one_column(text, &sample(Separator::None)?, forms, reading)? {
        return Ok(Separator::None);
    }
    let (mut best, mut most) = (Separator::None, 0);
    for separator in Separator::ALL {
        // A tab or a space beside a lone cell is only padding.
        let is_split = |row: &Row| (if separator.symbol().is_whitespace() { row.filled() } else { row.len() }) > 1;
        let is_telling = |row: &&Row| is_split(row) && (row.numbers() > 0 || is_header(row, reading));
        let score = sample(separator)?.iter().filter(is_telling).count();
        // Spaces are found inside the cells of every other kind of table.
        if score > most * if separator == Separator::Spaces { 2 } else { 1 } {
            (best, most) = (separator, score);
        }
    }
    Ok(best)
}

/// Whether each line is one number, although numbers may hold commas and spaces.
fn is_one_column(text: &str, lines: &[Row], forms: Forms, reading: &Reading) -> Result<bool> {
    let names_columns = |row: &Row| row.cell(0).split(',').filter_map(Heading::of).count() > 1;
    if lines.iter().take_while(|row| row.is_comment()).any(names_columns) {
        return Ok(false);
    }
    let is_one_cell = |&place: &usize| reading.names_headings() || !lines[place].cell(0).contains([',', ';', '\t']);
    let start = match find_header(lines, reading).filter(is_one_cell) {
        // `coins` may be a title over two columns, and so may words that only stand above a numbered column.
        Some(place) if !reading.names_headings() && may_be_a_title(&lines[place], reading) => place + 1,
        Some(place) => {
            let mut body = below_header(lines, place).iter().filter(|row| !row.is_aside());
            return Ok(body
                .find(|row| row.numbers() > 0 || row.cell(0).contains([',', ';', '\t']))
                .is_some_and(|row| row.numbers() > 0));
        }
        None => title_rows(lines),
    };
    let body = || lines[start..].iter().filter(|row| !row.is_aside());
    if !body().all(|row| row.numbers() > 0) {
        return Ok(false);
    }
    let could_be_cells = |row: &Row| {
        let mut cells = row.cell(0).split([',', ' ']);
        let is_count = |cell: &str| cell == "0" || (!cell.starts_with('0') && cell.parse::<u128>().is_ok());
        cells.next().is_some_and(|value| forms.is_number(value) && value.contains(|c| matches!(c, '1'..='9')))
            && cells.all(is_count)
    };
    let first_line = body().next().map_or(0, |row| row.line);
    let all = || Separator::None.split(text, forms).flatten().filter(|row| row.line >= first_line && !row.is_aside());
    match all().find(|row| row.cell(0).contains([',', ' '])) {
        Some(row) if all().all(|row| could_be_cells(&row)) => {
            let second = if reading.wants_prices { Role::Price } else { Role::Stock };
            let options = (reading.wording.columns)(&[(Role::Value, Column::Number(1)), (second, Column::Number(2))]);
            Err(row.refuse(format!(
                "{} may be one number or several; put one move on a line, under a first line `value` or \
                 `value{}{second}`, or use {options}",
                row.quoted(),
                if row.cell(0).contains(',') { ',' } else { ' ' },
            )))
        }
        _ => Ok(true),
    }
}

fn may_be_a_title(line: &Row, reading: &Reading) -> bool {
    Heading::of(line.cell(0)) == Some(Heading::Thing) || !is_header(line, reading)
}
