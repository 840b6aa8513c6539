//! Rows that may be the sum of the rows above them.
//!
//! Equality alone proves nothing, as the moves 1, 2 and 3 show. So the row must also stand out: by a label that speaks
//! of a total, by a missing label, or by a spreadsheet's formula.

use denumerant::Amount;

use super::Role;
use super::headings::mentions_total;
use super::layout::Layout;
use super::rows::{Origin, Row};
use crate::Note;

/// The search ends after this many rows, or at a sum of this many characters, so that it never takes long.
const MOST_ROWS: usize = 10_000;
const MOST_CHARS: usize = 80;

pub(super) struct Sums<'a> {
    layout: &'a Layout<'a>,
    /// The column that tells the rows apart.
    label: Option<usize>,
    rows_left: usize,
    /// The rows since the last subtotal.
    group: Run,
    /// Every row that is not a sum.
    all: Run,
    /// How many cells of the previous row are filled.
    filled: usize,
    first: Option<Row>,
    found: usize,
}

#[derive(Default)]
struct Run {
    negated_sum: Amount,
    rows: usize,
}

impl Run {
    fn add(&mut self, value: &Amount) {
        *self = Self { negated_sum: &self.negated_sum - value, rows: self.rows + 1 };
    }

    /// How many rows add up to `value`: all or none.
    fn rows_totalling(&self, value: &Amount) -> usize {
        if -self.negated_sum.clone() == *value { self.rows } else { 0 }
    }
}

impl<'a> Sums<'a> {
    pub(super) fn new(layout: &'a Layout<'a>) -> Self {
        let first = &layout.sample.body[0];
        let unread = (0..first.len()).find(|&column| !layout.columns.reads(column) && !first.cell(column).is_empty());
        let is_bare_list = layout.sample.width() == 1 && first.origin != Origin::Sheet;
        Self {
            layout,
            label: layout.columns[Role::Name].or(unread),
            rows_left: if is_bare_list { 0 } else { MOST_ROWS },
            group: Run::default(),
            all: Run::default(),
            filled: 0,
            first: None,
            found: 0,
        }
    }

    /// Takes the next row, whose move has this value.
    pub(super) fn observe(&mut self, row: &Row, value: &Amount) {
        let Some(rows_left) = self.rows_left.checked_sub(1) else { return };
        let rows = self.group.rows_totalling(value).max(self.all.rows_totalling(value));
        let lacks_label = self.label.is_some_and(|label| row.cell(label).is_empty()) && row.filled() < self.filled;
        let is_declared = rows > 0 && (row.cells().any(mentions_total) || self.layout.has_sum_formula(row));
        if is_declared || (rows > 1 && lacks_label) {
            self.first.get_or_insert_with(|| row.clone());
            self.found += 1;
        } else {
            self.all.add(value);
        }
        // A repeat of one row is too little for a note, but it may still be the subtotal that ends a group.
        match is_declared || (rows > 0 && lacks_label) {
            true => self.group = Run::default(),
            false => self.group.add(value),
        }
        self.filled = row.filled();
        self.rows_left = if self.all.negated_sum.to_string().len() > MOST_CHARS { 0 } else { rows_left };
    }

    pub(super) fn note(self) -> Option<Note> {
        let row = self.first?;
        let others = match self.found - 1 {
            0 => String::new(),
            more => format!(", and {more} more like it"),
        };
        Some(Note::OnReading(format!(
            "{}: {} is read as a move, but it equals the sum of rows above it; if it is a total, delete the row{others}",
            row.place(),
            row.quoted()
        )))
    }
}
