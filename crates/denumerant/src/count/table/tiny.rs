//! The plain table on one word, for a question so small that planning would take longer than counting.

use dashu_int::UBig;

use crate::problem::{Features, NormalForm};

/// A few microseconds of additions.
const MOST_ADDITIONS: usize = 4000;

/// `None` unless the problem has no features, is tiny, and every cell fits.
pub(in crate::count) fn count_tiny(form: &NormalForm, target: &UBig) -> Option<u64> {
    let (problem, target) = (&form.free, usize::try_from(target).ok()?);
    if target >= MOST_ADDITIONS / (problem.moves.len() + 1) || !Features::NONE.covers(form.features()) {
        return None;
    }
    let mut row = vec![0u64; target + 1];
    row[0] = 1;
    for a in problem.values().filter_map(|value| usize::try_from(value).ok()) {
        for total in a..=target {
            row[total] = row[total].checked_add(row[total - a])?;
        }
    }
    Some(row[target])
}
