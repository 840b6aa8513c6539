//! `row`: the grid, with each row written over the one before; k·n steps and n cells.
//!
//! With the moves in the outer loop, a way takes its moves in one fixed order, so each mix is counted once. With the
//! loops swapped, any move may follow any other, and the same line counts sequences.

use dashu_int::UBig;

use super::run::{Cell, Observer, Run};
use crate::error::Result;

/// The count for each total up to `target`.
pub(super) fn counts(moves: &[usize], target: usize, run: &mut Run<'_, impl Observer>) -> Result<Vec<UBig>> {
    let mut ways = run.zeros(target)?;
    run.hold(ways.len());
    ways[0] = run.one();

    if run.ordered {
        for total in 1..=target {
            for (i, &value) in (1..).zip(moves) {
                run.tick()?;
                if let Some(rest) = total.checked_sub(value) {
                    let with = (Cell::new(moves.len(), rest), &ways[rest]);
                    ways[total] = run.fill(Cell::new(i, total), &ways[total], Some(with))?;
                }
            }
        }
    } else {
        for (i, &value) in (1..).zip(moves) {
            for total in value..=target {
                let with = (Cell::new(i, total - value), &ways[total - value]);
                ways[total] = run.fill(Cell::new(i, total), &ways[total], Some(with))?;
            }
        }
    }
    Ok(ways)
}
