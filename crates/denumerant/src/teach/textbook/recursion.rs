//! `recursion`: use the largest allowed move again, or never again. `memo`: the same, remembered.
//!
//! For k fixed moves the recursion makes O(n^k) calls, one or two for each mix that totals n or less; only for
//! sequences is it exponential. With a memo, none of the k·n different calls is worked out twice.
//!
//! The calls wait on a stack of our own, as the machine's would overflow long before a million levels.

use std::collections::HashMap;

use dashu_int::UBig;

use super::run::{Cell, Observer, Run, Step};
use crate::error::Result;
use crate::model::Natural;

pub(super) type Memo = HashMap<Cell, UBig>;

enum Task {
    Call(Cell),
    /// This call's own calls have returned: add their answers.
    Add(Cell),
}

/// The moves are in rising order.
pub(super) fn count(
    moves: &[UBig],
    target: &UBig,
    mut memo: Option<&mut Memo>,
    run: &mut Run<'_, impl Observer>,
) -> Result<UBig> {
    let ordered = run.ordered;
    let use_again = |cell: &Cell| {
        let (value, total) = (&moves[cell.moves - 1], &cell.total.0);
        (value <= total).then(|| Cell::new(if ordered { moves.len() } else { cell.moves }, total - value))
    };
    let never_again = |cell: &Cell| Cell { moves: cell.moves - 1, total: cell.total.clone() };

    let mut tasks = vec![Task::Call(Cell::new(moves.len(), target.clone()))];
    let mut answers: Vec<UBig> = Vec::new();
    let mut depth = 0;
    while let Some(task) = tasks.pop() {
        match task {
            Task::Call(cell) => {
                run.step()?;
                run.hold(depth + 1 + memo.as_ref().map_or(0, |memo| memo.len()));
                if cell.total == 0 || cell.moves == 0 {
                    let ways = if cell.total == 0 { run.one() } else { UBig::ZERO };
                    run.show(|| Step::Base { cell, ways: Natural(ways.clone()) })?;
                    answers.push(ways);
                } else if let Some(ways) = memo.as_ref().and_then(|memo| memo.get(&cell)) {
                    run.show(|| Step::Recall { cell, ways: Natural(ways.clone()) })?;
                    answers.push(ways.clone());
                } else {
                    run.show(|| Step::Open { cell: cell.clone() })?;
                    let (with, without) = (use_again(&cell), never_again(&cell));
                    tasks.extend([Task::Add(cell), Task::Call(without)]);
                    tasks.extend(with.map(Task::Call));
                    depth += 1;
                }
            }
            Task::Add(cell) => {
                run.tick()?;
                let mut returned = || answers.pop().expect("each call leaves an answer");
                let (without, with) = (returned(), use_again(&cell).map(|called| (called, returned())));
                let ways = run.add(cell.clone(), &without, with.as_ref().map(|(from, ways)| (from.clone(), ways)))?;
                if let Some(memo) = &mut memo {
                    memo.insert(cell, ways.clone());
                }
                answers.push(ways);
                depth -= 1;
            }
        }
    }
    Ok(answers.swap_remove(0))
}
