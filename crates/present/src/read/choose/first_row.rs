//! In a table without a header, the first row may still be no move.

use super::header::may_be_numbered_header;
use super::{LeftOut, Table};
use crate::read::Purpose;
use crate::read::convert::Values;
use crate::read::convert::figure::short_decimal;
use crate::read::doubt::{Suspects, Suspicion};

/// Leaves the row out if it gives a knapsack's size and capacity, and suspects it if it may be that or a header.
pub(super) fn judge(table: &Table, values: &Values, fates: &mut [Option<LeftOut>], suspects: &mut Suspects) {
    let mut rows = table.body().zip(fates).filter(|(row, _)| !row.is_remark());
    let (Some((first, fate)), Some((second, _))) = (rows.next(), rows.next()) else { return };
    if table.has_header() || table.reading.all_rows || fate.is_some() || values.is_blank(first) {
        return;
    }
    if table.reading.needs.purpose == Purpose::Knapsack && first.filled() <= 2 {
        // Some files end with their capacity or their best mix, on a line of another length.
        let rest = [second].into_iter().chain(rows.map(|(row, _)| row));
        let items = rest.filter(|&row| row.len() == second.len() && !values.is_blank(row)).count();
        let cells = Vec::from_iter(first.texts().filter(|text| !text.is_empty()));
        let is_count = |text: &str| short_decimal(text) == Some((items as i64, 0));
        let is_target = |text: &str| text.parse().is_ok_and(|number| table.reading.needs.targets.contains(&number));
        if matches!(cells[..], [a, b] if (is_count(a) && is_target(b)) || (is_count(b) && is_target(a))) {
            *fate = Some(LeftOut::Remark);
            return;
        } else if cells.into_iter().any(is_count) {
            suspects.say(first, Suspicion::MayBeNoMove, "may give the number of the rows below it");
        }
    }
    if may_be_numbered_header(first, second) {
        suspects.say(first, Suspicion::MayBeNoMove, "may be a header");
    }
}
