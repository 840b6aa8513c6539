//! The shape of the table, from its first rows: the header, the columns, and where the moves begin.

use super::columns::Columns;
use super::delimited::Separator;
use super::header::{below_header, find_header, is_header, likely_header, title_rows};
use super::headings::is_total;
use super::numbers::is_number;
use super::rows::{Origin, Row};
use super::sample::{SAMPLE_ROWS, Sample};
use super::table::Table;
use super::{Preview, Reading, Role};
use crate::{Error, Note, Result};

pub(super) struct Layout<'a> {
    table: Table<'a>,
    pub(super) sample: Sample<'a>,
    pub(super) columns: Columns,
    /// The column of values, which every layout has.
    pub(super) value: usize,
    /// What the user should be told of the guesses that were made.
    pub(super) notes: Vec<Note>,
    /// The fewest cells in a row of the sample.
    narrowest: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn of(table: Table<'a>, reading: &'a Reading, preview: &mut Preview) -> Result<Self> {
        let rows = table.rows().take(SAMPLE_ROWS).collect::<Result<Vec<_>>>()?;
        let (above, sample) = match table.origin().is_free_form() {
            true => divide(&rows, reading).inspect_err(|_| preview.show_undivided(&rows, reading))?,
            false => (&[][..], sample_of(table.headings(), &rows, reading)?),
        };
        let mut notes = Vec::new();
        let columns = Columns::choose(&sample, &mut notes);
        preview.show(&sample, columns.as_ref().copied().unwrap_or_default());
        let columns = columns?;
        let value = columns[Role::Value].expect("a table without values is refused");
        notes.extend(check_above(above, &sample, columns)?);
        let narrowest = sample.body.iter().map(Row::len).min().unwrap_or(0);
        Ok(Self { table, sample, columns, value, notes, narrowest })
    }

    /// How the rows are split, and the line of the first move. Two layouts that agree on these have the same rows.
    pub(super) fn start(&self) -> (Origin, u64) {
        (self.table.origin(), self.sample.body[0].line)
    }

    /// The rows that should each be a move.
    pub(super) fn body(&self) -> impl Iterator<Item = Result<Row>> {
        let first_line = self.sample.body[0].line;
        let is_bare_sum = |row: &Row| row.cells().any(is_total) && !is_number(row.cell(self.value));
        let is_passed = move |row: &Row| row.line < first_line || row.is_aside() || is_bare_sum(row);
        self.table.rows().filter(move |row| !row.as_ref().is_ok_and(is_passed))
    }

    /// Whether a spreadsheet worked out the row's value by adding up other cells.
    pub(super) fn has_sum_formula(&self, row: &Row) -> bool {
        self.table.has_sum_formula(row.line, self.value)
    }

    /// Whether the row's cells are surely under their headings. A bare comma or space in a cell pushes the rest aside.
    pub(super) fn fits(&self, row: &Row) -> bool {
        let width = self.sample.header.as_ref().map_or(self.narrowest, Row::len);
        match (row.origin, &self.sample.header) {
            (Origin::Text(Separator::Spaces), _) => row.len() == width,
            (Origin::Text(Separator::Comma), Some(header)) => {
                let unnamed_end = (0..header.len()).rev().take_while(|&column| header.cell(column).is_empty()).count();
                row.len() <= width.max(self.narrowest) && !row.cells().skip(width - unnamed_end).any(is_number)
            }
            // The `000` of `big,1,000` is no stock.
            (Origin::Text(Separator::Comma), None) => {
                let next = row.cell(self.value + 1);
                let is_tail = next.starts_with('0') && next.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
                !is_tail || row.cell(self.value).contains('.')
            }
            _ => true,
        }
    }

    /// Whether a number in an unread column may be there because the row's cells were pushed aside, as the `200.50` of
    /// an unquoted `1,200.50` is.
    pub(super) fn may_be_pushed_aside(&self, row: &Row, column: usize) -> bool {
        let Origin::Text(separator) = row.origin else { return false };
        let is_longer = separator == Separator::Comma && row.len() > self.narrowest;
        let Some(header) = &self.sample.header else { return is_longer };
        let is_thousands = column > 0
            && self.columns.reads(column - 1)
            && row.is_number(column - 1)
            && !row.cell(column - 1).contains('.')
            && row.cell(column).bytes().take_while(u8::is_ascii_digit).count() == 3;
        row.cells().skip(header.len()).any(|cell| !cell.is_empty()) || (is_longer && is_thousands)
    }
}

/// The rows above the header or the first move, and the sample of the rest.
fn divide<'r, 'a>(rows: &'r [Row], reading: &'a Reading) -> Result<(&'r [Row], Sample<'a>)> {
    let headed_at = |place: usize| sample_of(Some(rows[place].clone()), below_header(rows, place), reading);
    // Where the named headings are missing, the refusal lists those that the user would see.
    let seen = || likely_header(rows).filter(|_| reading.names_headings());
    if let Some(place) = find_header(rows, reading).or_else(seen) {
        return Ok((&rows[..place], headed_at(place)?));
    }
    let (above, below) = rows.split_at(title_rows(rows));
    let sample = sample_of(None, below, reading)?;
    let first = &sample.body[0];
    if first.numbers() > 0 {
        return Ok((above, sample));
    }
    let likely = likely_header(rows).and_then(|place| headed_at(place).ok());
    let likely = likely.as_ref().unwrap_or(&sample);
    let offers = likely.offers(Columns::default(), Role::Value, likely.spare_numbers(Columns::default()));
    let remedy = format!("head the column of values with `value`, or name it with {offers}");
    Err(first.refuse(format!("{} is neither a move nor a known header; {remedy}", first.quoted())))
}

fn sample_of<'a>(header: Option<Row>, below: &[Row], reading: &'a Reading) -> Result<Sample<'a>> {
    let body: Vec<Row> = below.iter().filter(|row| !row.is_aside()).cloned().collect();
    match body.is_empty() {
        true => Err(Error::invalid("there are no moves; put a value in each row")),
        false => Ok(Sample { reading, header, body }),
    }
}

/// Refuses rows above the header that look like moves, and notes a row that is passed over but might be one.
fn check_above(above: &[Row], sample: &Sample, columns: Columns) -> Result<Option<Note>> {
    let amounts = [columns[Role::Value], columns[Role::Stock]];
    let is_move = |row: &&Row| amounts.iter().flatten().all(|&column| row.is_number(column));
    let mut strays = above.iter().rev().filter(is_move);
    Ok(match (strays.next().or(above.last()), &sample.header) {
        (Some(row), Some(header)) if is_move(&row) && (row.line + 1 == header.line || strays.next().is_some()) => {
            let remedy = "move it below, or delete it if it is a title";
            return Err(row.refuse(format!("{} looks like a move above the header; {remedy}", row.quoted())));
        }
        (Some(row), header) if is_move(&row) || (header.is_none() && !row.is_comment()) => {
            Some(Note::Title(row.text()))
        }
        (_, Some(header)) if header.origin.is_free_form() && !is_header(header, sample.reading) => {
            Some(Note::OnReading(format!("{} on {} is taken as the header", header.quoted(), header.place())))
        }
        _ => None,
    })
}
