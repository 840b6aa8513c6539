//! The top of a table as the reader saw it, for a front end that lets the user pick the columns by sight.

use super::columns::Columns;
use super::header::likely_header;
use super::rows::Row;
use super::sample::Sample;
use super::{Column, Reading, Role};
use crate::captions::shortened;

const MOST_ROWS: usize = 4;
const MOST_COLUMNS: usize = 200;
const MOST_CELL_CHARS: usize = 40;

/// What a reading made out of a file. It has no columns if the file is no table.
#[derive(Debug, Default)]
pub struct Preview {
    /// The names of a workbook's sheets.
    pub sheets: Vec<String>,
    /// The one of them that was read.
    pub sheet: Option<String>,
    /// From left to right.
    pub columns: Vec<PreviewColumn>,
}

/// The top of one column.
#[derive(Debug)]
pub struct PreviewColumn {
    /// How a [`Reading`] names it.
    pub name: Column,
    /// Blank if the table has no header.
    pub heading: String,
    /// The parts of a move that it was read as.
    pub roles: Vec<Role>,
    /// Its cells in the first rows of moves, printable and cut short.
    pub cells: Vec<String>,
}

impl Preview {
    pub(super) fn show(&mut self, sample: &Sample, columns: Columns) {
        let top = |column| PreviewColumn {
            name: sample.name_for(column),
            heading: shortened(sample.heading(column), MOST_CELL_CHARS),
            roles: Role::ALL.into_iter().filter(|&role| columns[role] == Some(column)).collect(),
            cells: sample.body.iter().take(MOST_ROWS).map(|row| shortened(row.cell(column), MOST_CELL_CHARS)).collect(),
        };
        let is_shown = |&column: &usize| column < MOST_COLUMNS || columns.reads(column);
        self.columns = (0..sample.width()).filter(is_shown).map(top).collect();
    }

    /// For rows among which the reader found no header and no first move.
    pub(super) fn show_undivided(&mut self, rows: &[Row], reading: &Reading) {
        let header = likely_header(rows);
        let body = rows[header.map_or(0, |place| place + 1)..].to_vec();
        if !body.is_empty() {
            self.show(&Sample { reading, header: header.map(|place| rows[place].clone()), body }, Columns::default());
        }
    }

    pub(super) fn forget_roles(&mut self) {
        self.columns.iter_mut().for_each(|column| column.roles.clear());
    }
}
