//! The shape of the table, from its first rows: the separator, the header, and where the moves begin.

use denumerant::unstable::quote;

use super::columns::Columns;
use super::headings::{Heading, is_total};
use super::numbers::{is_number, is_unit};
use super::rows::{Row, Separator};
use crate::{Error, Note, Result};

/// The number of rows by which the shape is judged.
const SAMPLE_ROWS: usize = 200;

pub(super) struct Layout {
    pub(super) separator: Separator,
    pub(super) columns: Columns,
    header: Option<Row>,
    first_line: u64,
    /// The fewest cells in a row of the sample.
    narrowest: usize,
}

impl Layout {
    pub(super) fn of(text: &str, notes: &mut Vec<Note>) -> Result<Self> {
        let lines = sample(text, Separator::None)?;
        if is_one_column(text, &lines)? {
            return Self::with(Separator::None, &lines, notes);
        }
        let (mut best, mut most) = ((Separator::None, lines), 0);
        for separator in Separator::ALL {
            let rows = sample(text, separator)?;
            // A tab or a space beside a lone cell is only padding.
            let is_split = |row: &Row| (if separator.symbol().is_whitespace() { row.filled() } else { row.len() }) > 1;
            let score = rows.iter().filter(|row| is_split(row) && (row.numbers() > 0 || is_header(row))).count();
            // Spaces are found inside the cells of every other kind of table.
            if score > most * if separator == Separator::Spaces { 2 } else { 1 } {
                (best, most) = ((separator, rows), score);
            }
        }
        Self::with(best.0, &best.1, notes)
    }

    fn with(separator: Separator, rows: &[Row], notes: &mut Vec<Note>) -> Result<Self> {
        let place = find_header(rows);
        let header = place.map(|place| rows[place].clone());
        let (above, below) = match place {
            Some(place) => (&rows[..place], below_header(rows, place)),
            None => rows.split_at(title_rows(rows)),
        };
        let body: Vec<Row> = below.iter().filter(|row| !is_aside(row)).cloned().collect();
        let Some(first) = body.first() else {
            return Err(Error::invalid("there are no moves; put a value on each line"));
        };
        let columns = match &header {
            Some(header) => Columns::named(header, &body, notes)?,
            None if first.numbers() == 0 => {
                let (row, remedy) =
                    (first.quoted(), "head the column of values with `value`, and any stock with `stock`");
                return Err(first.refuse(format!("{row} is neither a move nor a known header; {remedy}")));
            }
            None => Columns::unnamed(&body)?,
        };
        columns.check_units(&body)?;
        let is_move = |row: &&Row| {
            [Some(columns.value), columns.stock].iter().flatten().all(|&column| is_number(row.cell(column)))
        };
        let mut strays = above.iter().rev().filter(is_move);
        match (strays.next().or(above.last()), &header) {
            (Some(row), Some(header)) if is_move(&row) && (row.line + 1 == header.line || strays.next().is_some()) => {
                let remedy = "move it below, or delete it if it is a title";
                return Err(row.refuse(format!("{} looks like a move above the header; {remedy}", row.quoted())));
            }
            (Some(row), _) if is_move(&row) || (header.is_none() && !row.is_comment()) => {
                notes.push(Note::Title(row.text()));
            }
            _ => {}
        }
        let narrowest = body.iter().map(Row::len).min().unwrap_or(0);
        Ok(Self { separator, columns, header, first_line: first.line, narrowest })
    }

    /// The rows that should each be a move.
    pub(super) fn body<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Result<Row>> + 'a {
        let is_bare_sum = |row: &Row| row.cells().any(is_total) && !is_number(row.cell(self.columns.value));
        let is_passed = move |row: &Row| row.line < self.first_line || is_aside(row) || is_bare_sum(row);
        self.separator.split(text).filter(move |row| !row.as_ref().is_ok_and(is_passed))
    }

    /// Whether the row's cells are surely under their headings. A bare comma or space in a cell pushes the rest aside.
    pub(super) fn fits(&self, row: &Row) -> bool {
        let width = self.header.as_ref().map_or(self.narrowest, Row::len);
        match (self.separator, &self.header) {
            (Separator::Spaces, _) => row.len() == width,
            (Separator::Comma, Some(header)) => {
                let unnamed_end = (0..header.len()).rev().take_while(|&column| header.cell(column).is_empty()).count();
                row.len() <= width.max(self.narrowest) && !row.cells().skip(width - unnamed_end).any(is_number)
            }
            // The `000` of `big,1,000` is no stock.
            (Separator::Comma, None) => {
                let next = row.cell(self.columns.value + 1);
                let is_tail = next.starts_with('0') && next.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
                !is_tail || row.cell(self.columns.value).contains('.')
            }
            _ => true,
        }
    }

    pub(super) fn describe(&self, column: usize) -> String {
        match self.header.as_ref().map(|header| header.cell(column)) {
            None | Some("") => format!("column {}", column + 1),
            Some(heading) => format!("the column {}", quote(heading)),
        }
    }
}

fn sample(text: &str, separator: Separator) -> Result<Vec<Row>> {
    separator.split(text).take(SAMPLE_ROWS).collect()
}

/// Whether a row is a comment, or the line that tells a spreadsheet the separator.
fn is_aside(row: &Row) -> bool {
    row.is_comment()
        || (row.line == 1 && row.filled() == 1 && row.cell(0).len() <= 5 && row.cell(0).starts_with("sep="))
}

fn is_header(row: &Row) -> bool {
    row.cells().filter_map(Heading::of).any(Heading::may_be_values) && row.numbers() == 0
}

/// A title may hold a heading's word too, so the header is the last such row before the numbers under it begin.
fn find_header(rows: &[Row]) -> Option<usize> {
    let mut found: Option<usize> = None;
    for (place, row) in rows.iter().enumerate() {
        let heads_values = |column| found.and_then(|place| Heading::of(rows[place].cell(column)));
        let is_data = |(column, cell)| is_number(cell) && heads_values(column).is_some_and(Heading::may_be_values);
        if row.cells().enumerate().any(is_data) {
            break;
        }
        // A comment of several words is no header, though `# value,stock` is a header.
        if is_header(row) && !(row.is_comment() && row.cells().skip(1).any(|cell| Heading::of(cell).is_none())) {
            found = Some(place);
        }
    }
    found
}

/// The rows below the header, without the row of units that may follow it.
fn below_header(rows: &[Row], place: usize) -> &[Row] {
    let has_units = rows.get(place + 1).is_some_and(|row| row.cells().all(is_unit));
    &rows[place + 1 + usize::from(has_units)..]
}

/// How many rows are titles in a file without a header. A title could be a mistyped move, so it must be a lone cell of
/// text with a blank line after it, or else several words above a single column.
fn title_rows(rows: &[Row]) -> usize {
    let is_title = |row: &&Row| row.filled() == 1 && row.cell(0).starts_with(char::is_alphabetic) && row.numbers() == 0;
    let titles = rows.iter().take_while(|row| is_title(row) || is_aside(row)).count();
    let is_set_off = titles > 0 && rows.get(titles).is_some_and(|next| next.line > rows[titles - 1].line + 1);
    let is_phrase = |row: &Row| row.cell(0).contains(' ') && !row.cell(0).contains(|c: char| c.is_ascii_digit());
    let is_bare = |row: &Row| row.len() == 1 && row.numbers() == 1 && !row.cell(0).contains([' ', ',']);
    let heads_a_column = titles > 0 && is_phrase(&rows[titles - 1]) && rows[titles..].iter().all(is_bare);
    if is_set_off || heads_a_column { titles } else { 0 }
}

/// Whether each line is one number, although numbers may hold commas and spaces.
fn is_one_column(text: &str, lines: &[Row]) -> Result<bool> {
    let names_columns = |row: &Row| row.cell(0).split(',').filter_map(Heading::of).count() > 1;
    if lines.iter().take_while(|row| row.is_comment()).any(names_columns) {
        return Ok(false);
    }
    let start = match find_header(lines).filter(|&place| !lines[place].cell(0).contains([',', ';', '\t'])) {
        // `coins` may be a title over two columns.
        Some(place) if Heading::of(lines[place].cell(0)) == Some(Heading::Thing) => place + 1,
        Some(place) => {
            let mut body = below_header(lines, place).iter().filter(|row| !is_aside(row));
            return Ok(body
                .find(|row| row.numbers() > 0 || row.cell(0).contains([',', ';', '\t']))
                .is_some_and(|row| row.numbers() > 0));
        }
        None => title_rows(lines),
    };
    let body = || lines[start..].iter().filter(|row| !is_aside(row));
    if !body().all(|row| row.numbers() > 0) {
        return Ok(false);
    }
    let could_be_cells = |row: &Row| {
        let mut cells = row.cell(0).split([',', ' ']);
        let is_count = |cell: &str| cell == "0" || (!cell.starts_with('0') && cell.parse::<u128>().is_ok());
        cells.next().is_some_and(|value| is_number(value) && value.contains(|c| matches!(c, '1'..='9')))
            && cells.all(is_count)
    };
    let first_line = body().next().map_or(0, |row| row.line);
    let all = || Separator::None.split(text).flatten().filter(|row| row.line >= first_line && !is_aside(row));
    match all().find(|row| row.cell(0).contains([',', ' '])) {
        Some(row) if all().all(|row| could_be_cells(&row)) => Err(row.refuse(format!(
            "{} may be one number or several; put one move on a line, under a first line `value` or `value{}stock`",
            row.quoted(),
            if row.cell(0).contains(',') { ',' } else { ' ' },
        ))),
        _ => Ok(true),
    }
}
