//! Amounts that a bare comma may have split, as in `A,$1,200.50` under `Invoice,Amount,Note`.
//!
//! Such a row need not be longer than the others, since it may lack its last cell. What gives it away is a number in
//! a column that otherwise has none.

use denumerant::unstable::quote;

use super::Role;
use super::delimited::Separator;
use super::layout::Layout;
use super::numbers::is_plain;
use super::rows::{Origin, Row};
use crate::{Note, Result};

/// A column of amounts whose next column has no numbers of its own.
pub(super) struct Suspect {
    column: usize,
    next_has_text: bool,
    has_decimals: bool,
    /// Whether the user has had unread numbers ignored. A table that needs no such option gets only a note.
    may_refuse: bool,
}

impl Suspect {
    pub(super) fn all_in(layout: &Layout) -> Vec<Self> {
        let (body, columns, reading) = (&layout.sample.body, layout.columns, layout.sample.reading);
        let is_suspect = |&column: &usize| {
            body[0].origin == Origin::Text(Separator::Comma)
                && column + 1 < layout.sample.width()
                && (!columns.reads(column + 1) || columns[Role::Name] == Some(column + 1))
                && body.iter().all(|row| !row.is_number(column + 1) || joins_next(row, column))
        };
        let amounts = [Role::Value, Role::Stock, Role::Price].into_iter().filter_map(|role| columns[role]);
        let suspect = |column: usize| Self {
            column,
            next_has_text: body.iter().any(|row| !row.cell(column + 1).is_empty() && !row.is_number(column + 1)),
            has_decimals: body.iter().any(|row| row.cell(column).contains('.')),
            may_refuse: reading.column(Role::Value).is_some() || reading.has_default_stock,
        };
        amounts.filter(is_suspect).map(suspect).collect()
    }

    /// Refuses a row whose amount is very likely split, and notes one whose amount may be.
    pub(super) fn check(&self, row: &Row) -> Result<Option<Note>> {
        if !joins_next(row, self.column) {
            return Ok(None);
        }
        let (head, tail) = (row.cell(self.column), row.cell(self.column + 1));
        let has_lost_decimals = tail.contains('.') && (self.has_decimals || !is_plain(head));
        let doubt = || format!("{} may be one number; if so put quotes round it", quote(&format!("{head},{tail}")));
        if self.may_refuse && self.next_has_text && tail.contains('.') {
            return Err(row.refuse(format!("{}, and if not give {} a decimal point", doubt(), quote(head))));
        }
        let note = || Note::OnReading(format!("{}: {}, since it is read as {}", row.place(), doubt(), quote(head)));
        Ok((self.next_has_text || has_lost_decimals).then(note))
    }
}

/// Whether a cell and the next would be one number with a comma for its thousands.
fn joins_next(row: &Row, column: usize) -> bool {
    let (head, tail) = (row.cell(column), row.cell(column + 1));
    tail.bytes().take_while(u8::is_ascii_digit).count() == 3
        && !head.contains('.')
        && row.is_number(column)
        && row.forms.is_number(&format!("{head},{tail}"))
        && head.bytes().filter(u8::is_ascii_digit).count() <= 3
}
