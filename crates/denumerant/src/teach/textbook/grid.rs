//! `grid`: the table over moves and totals, in k·n steps and as many cells.

use dashu_int::UBig;

use super::run::{Cell, Observer, Run};
use crate::error::Result;

/// The count for each total up to `target`: the last row of the table.
pub(super) fn counts(moves: &[usize], target: usize, run: &mut Run<'_, impl Observer>) -> Result<Vec<UBig>> {
    let (last, ordered) = (moves.len(), run.ordered);
    let mut ways = (0..=last).map(|_| run.zeros(target)).collect::<Result<Vec<_>>>()?;
    run.hold((last + 1) * (target + 1));
    ways[0][0] = run.one();

    let mut fill = |(i, total): (usize, usize)| {
        let from = if ordered { last } else { i };
        let with = total.checked_sub(moves[i - 1]).map(|rest| (Cell::new(from, rest), &ways[from][rest]));
        ways[i][total] = run.fill(Cell::new(i, total), &ways[i - 1][total], with)?;
        Ok(())
    };
    if ordered {
        // Every cell reads the last row, so the columns are finished one by one.
        (0..=target).try_for_each(|total| (1..=last).try_for_each(|i| fill((i, total))))?;
    } else {
        (1..=last).try_for_each(|i| (0..=target).try_for_each(|total| fill((i, total))))?;
    }
    Ok(ways.swap_remove(last))
}
