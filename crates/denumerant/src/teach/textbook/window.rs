//! `window`: the grid, column by column, keeping only the cells that will be read again.
//!
//! The row of a move of value a is read a totals back and never further, so the memory is the sum of the moves,
//! whatever the target. Sequences read only the last row, as far back as the largest move.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::run::{Cell, Observer, Run};
use crate::error::Result;

pub(super) struct RecentCells {
    /// Each row's latest cells, the newest first.
    recent: Vec<VecDeque<UBig>>,
    /// How many cells each row keeps.
    reach: Vec<u64>,
    held: usize,
    /// The total that comes next.
    pub(super) total: u64,
}

impl RecentCells {
    pub(super) fn new(moves: &[usize], ordered: bool) -> Self {
        let mut reach: Vec<u64> = moves.iter().map(|&value| value as u64).collect();
        if ordered {
            let largest = reach.iter().copied().max().unwrap_or(0);
            reach = (1..=moves.len()).map(|i| if i == moves.len() { largest } else { 0 }).collect();
        }
        Self { recent: vec![VecDeque::new(); moves.len()], reach, held: 0, total: 0 }
    }

    /// Slides on to `target`, which is not behind the window, and gives its count.
    pub(super) fn count(&mut self, moves: &[usize], target: u64, run: &mut Run<'_, impl Observer>) -> Result<UBig> {
        let mut ways = UBig::ZERO;
        for total in self.total..=target {
            ways = if total == 0 { run.one() } else { UBig::ZERO };
            for (row, &value) in moves.iter().enumerate() {
                let from = if run.ordered { moves.len() - 1 } else { row };
                let with = self.recent[from].get(value - 1);
                let with = with.map(|with| (Cell::new(from + 1, total - value as u64), with));
                ways = run.fill(Cell::new(row + 1, total), &ways, with)?;
                self.keep(row, &ways);
            }
        }
        self.total = target + 1;
        run.hold(self.held);
        Ok(ways)
    }

    fn keep(&mut self, row: usize, ways: &UBig) {
        let recent = &mut self.recent[row];
        if (recent.len() as u64) < self.reach[row] {
            self.held += 1;
        } else if recent.pop_back().is_none() {
            return;
        }
        recent.push_front(ways.clone());
    }
}
