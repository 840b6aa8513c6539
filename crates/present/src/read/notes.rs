//! The notes that tell what was done with a table. None of them stands in for a refusal.

use super::choose::{Columns, LeftOut, Selection, Table, for_offer};
use super::{Role, Setting};
use crate::Note;
use crate::captions::{printable, several};

pub(super) fn on(table: &Table, columns: Columns, selection: &Selection) -> impl Iterator<Item = Note> {
    [columns_read(table, columns), left_out(selection)].into_iter().flatten().map(Note::OnReading)
}

/// Says which columns were guessed, unless their headings are the roles themselves.
fn columns_read(table: &Table, columns: Columns) -> Option<String> {
    let is_headed_by_role = |column| {
        table.heading(column).parse().is_ok_and(|role| columns[role] == Some(column) || !columns.reads(column))
    };
    if table.reading.column(Role::Value).is_some()
        || table.is_bare_list()
        || table.filled_columns().all(is_headed_by_role)
    {
        return None;
    }
    let part = |role| Some(format!("its {role} from {}", table.describe(columns[role]?)));
    let mut parts: Vec<_> = Role::ALL.into_iter().filter_map(part).collect();
    let last = parts.pop()?;
    let parts = if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) };
    let names = for_offer(table, columns)[Role::Name].filter(|_| columns[Role::Name].is_none());
    let advice =
        names.map(|column| table.reading.wording.settings(&[Setting::Column(Role::Name, table.name_for(column))]));
    let advice = advice.map(|option| format!("; to name the moves, give {}", printable(&option)));
    Some(format!("each move takes {parts}{}", advice.unwrap_or_default()))
}

/// Counts the rows that were left out unasked.
pub(super) fn left_out(selection: &Selection) -> Option<String> {
    let kinds = [
        (LeftOut::Hidden, "hidden row", "hidden rows"),
        (LeftOut::Blank, "row without a value", "rows without a value"),
        (LeftOut::Total, "total", "totals"),
        (LeftOut::Zero, "row of 0", "rows of 0"),
    ];
    let counted = |(kind, one, many)| {
        let count = selection.fates.iter().filter(|&&fate| fate == Some(kind)).count();
        (count > 0).then(|| several(count, one, many))
    };
    let counts: Vec<String> = kinds.into_iter().filter_map(counted).collect();
    (!counts.is_empty()).then(|| format!("left out: {}", counts.join(", ")))
}
