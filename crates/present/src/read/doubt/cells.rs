//! Cells of a text that may not be under their headings. A bare separator in a cell pushes the rest of its row aside,
//! as in `A,1,200.50`.

use denumerant::unstable::quote;

use super::{Suspects, Suspicion};
use crate::read::choose::{Columns, Selection, Table};
use crate::read::convert::figure::{is_number, short_decimal};
use crate::read::load::{Origin, Row, SAMPLE_ROWS, Separator};
use crate::read::words::headings::Heading;
use crate::read::{Purpose, Role};

/// Suspects a row without a value if it may have its value in another cell.
pub(crate) fn suspect_misplaced(table: &Table, row: Row, suspects: &mut Suspects) {
    let Origin::Text(separator) = table.origin() else { return };
    let has_other_separator = |text: &str| {
        let after_comma = text.rsplit_once(',').filter(|(before, _)| !before.ends_with(char::is_numeric));
        (text.contains([';', '\t']) && text.split([';', '\t']).any(|part| is_number(part.trim())))
            || after_comma.is_some_and(|(_, after)| short_decimal(after).is_some())
    };
    // A knapsack's file may give its size and its capacity on lines of their own.
    let is_of_instance = table.reading.needs.purpose == Purpose::Knapsack && row.filled() <= 2;
    // Where spaces separate the cells, a blank one leaves no trace.
    let is_short = separator == Separator::SPACES || (!table.has_header() && row.written_cells() == 1);
    if (is_short && !is_of_instance && row.has_numbers()) || (row.filled() == 1 && row.texts().any(has_other_separator))
    {
        suspects.say(row, Suspicion::Unreadable, "has a number, but not among the values");
    }
}

pub(super) fn suspect_misfits(table: &Table, columns: Columns, selection: &Selection, suspects: &mut Suspects) {
    let Origin::Text(separator) = table.origin() else { return };
    // Some programs end every row but the header with a separator.
    let narrowest = selection.kept().take(SAMPLE_ROWS).map(Row::written_cells).min().unwrap_or(0);
    let usual = match separator {
        Separator::SPACES => table.header.or_else(|| selection.kept().nth(1)).map_or(narrowest, Row::len),
        _ => table.header.map_or(0, Row::written_cells).max(narrowest),
    };
    let has_numbers_from =
        |row: Row, start: usize| (start..row.len()).any(|column| !columns.reads(column) && row.is_number(column));
    let fits = |row: Row| match (separator, table.header) {
        (Separator::SPACES, _) => row.len() == usual,
        (Separator::COMMA, Some(header)) => {
            row.written_cells() <= usual && row.len() <= header.written_cells() && !has_numbers_from(row, header.len())
        }
        (Separator::COMMA, None) => !has_numbers_from(row, usual),
        (_, Some(header)) => !has_numbers_from(row, header.written_cells()),
        (_, None) => true,
    };
    let amounts = [Role::Value, Role::Credit, Role::Stock, Role::Price].into_iter().filter_map(|role| columns[role]);
    let splittable: Vec<usize> =
        amounts.filter(|&column| separator == Separator::COMMA && may_spill(table, columns, column)).collect();
    // Nearly every row has just the header's cells, and needs no closer look.
    let headings = table.header.map(Row::len).filter(|_| splittable.is_empty());
    for row in selection.kept().filter(|row| Some(row.written_cells()) != headings || row.len() != row.written_cells())
    {
        // The `000` of `big,1,000` is no number of its own.
        let has_tail =
            |&column: &usize| !table.has_header() && row.text(column + 1).starts_with('0') && joins_next(row, column);
        let split = splittable.iter().copied().find(|&column| joins_next(row, column));
        if !fits(row) {
            suspects.say(row, Suspicion::MayBeMisread, "does not fit the columns, as if a cell lacked its quotes");
        } else if let Some(column) =
            split.or(columns[Role::Value].filter(|_| separator == Separator::COMMA).filter(has_tail))
        {
            let joined = || quote(&[row.text(column), row.text(column + 1)].join(","));
            suspects
                .add(row, Suspicion::MayBeMisread, || format!("{} may be one number that lacks its quotes", joined()));
        }
    }
}

/// Whether the next column has no numbers but those that could be the ends of this column's. A split row need not be
/// longer than the others, since it may lack its last cell.
fn may_spill(table: &Table, columns: Columns, column: usize) -> bool {
    let next = column + 1;
    let is_free = next < table.width() && (!columns.reads(next) || columns[Role::Name] == Some(next));
    let has_text = || table.sample().any(|row| !row.text(next).is_empty() && !row.is_number(next));
    let is_headed_as_numbers = || {
        let headings = [Heading::Value, Heading::Money, Heading::Price, Heading::Stock, Heading::Identifier];
        table.profiles[next].heading.is_some_and(|heading| headings.contains(&heading))
    };
    let is_unlike_a_column = || table.sample().any(|row| row.text(next).is_empty() || row.text(next).contains('.'));
    is_free
        && table.sample().all(|row| !row.is_number(next) || joins_next(row, column))
        && (has_text() || (!is_headed_as_numbers() && is_unlike_a_column()))
}

/// Whether a cell and the next would be one number with a comma for its thousands.
fn joins_next(row: Row, column: usize) -> bool {
    let (head, tail) = (row.text(column), row.text(column + 1));
    tail.bytes().take_while(u8::is_ascii_digit).count() == 3
        && !head.contains('.')
        && (1..=3).contains(&head.bytes().filter(u8::is_ascii_digit).count())
        && is_number(&format!("{head},{tail}"))
}
