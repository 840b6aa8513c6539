//! The fewest moves, by the one-row table with a minimum for the sum; and the greedy choice, to set against it.

use super::run::{Cell, Observer, Run, Step};
use crate::error::Result;

/// The best mix and the greedy one, for one total. Uses follow the order in which the moves were given.
#[derive(Clone, Debug)]
pub struct Contest {
    /// In the lesson's units.
    pub total: usize,
    /// The uses of a mix with the fewest moves, if any mix reaches the total.
    pub best: Option<Vec<usize>>,
    /// The uses that come of always taking the largest move that fits.
    pub greedy: Vec<usize>,
    /// What the greedy choice leaves unpaid.
    pub left: usize,
}

/// What the table of fewest moves shows.
#[derive(Clone, Debug)]
pub struct Fewest {
    /// At the target.
    pub target: Contest,
    /// At the least total where the greedy choice is not the best, if the table has one.
    pub first_fault: Option<Contest>,
    /// The last total of the table, which may run past the target in search of a fault.
    pub searched: usize,
}

/// The fewest moves for each total up to `target`.
pub(super) fn table(moves: &[usize], target: usize, run: &mut Run<'_, impl Observer>) -> Result<Vec<Option<usize>>> {
    let mut fewest = vec![None; target + 1];
    fewest[0] = Some(0);
    for (i, &value) in (1..).zip(moves) {
        for total in value..=target {
            run.step()?;
            let (without, with) = (fewest[total], fewest[total - value].map(|length| length + 1));
            fewest[total] = without.into_iter().chain(with).min();
            run.show(|| Step::Least { cell: Cell::new(i, total), without, with, fewest: fewest[total] })?;
        }
    }
    Ok(fewest)
}

/// Sets the greedy choice against a finished [`table`].
pub(super) fn judge(
    moves: &[usize],
    fewest: &[Option<usize>],
    target: usize,
    run: &mut Run<'_, impl Observer>,
) -> Result<Fewest> {
    let mut falling: Vec<usize> = (0..moves.len()).collect();
    falling.sort_by_key(|&i| std::cmp::Reverse(moves[i]));
    let starts_best = |total: usize, value: usize| fewest[total - value].map(|length| length + 1) == fewest[total];

    let contest = |total: usize| {
        let (mut greedy, mut left) = (vec![0; moves.len()], total);
        let (mut best, mut rest) = (vec![0; moves.len()], total);
        for &i in &falling {
            (greedy[i], left) = (left / moves[i], left % moves[i]);
            while fewest[rest].is_some() && moves[i] <= rest && starts_best(rest, moves[i]) {
                best[i] += 1;
                rest -= moves[i];
            }
        }
        Contest { total, best: fewest[total].map(|_| best), greedy, left }
    };

    // Greedy is right below its first fault, so that is the first total where its first move starts no best mix.
    let mut first_fault = None;
    for total in 1..fewest.len() {
        run.tick()?;
        let largest = falling.get(falling.partition_point(|&i| moves[i] > total));
        if largest.is_some_and(|&i| !starts_best(total, moves[i])) {
            first_fault = Some(contest(total));
            break;
        }
    }
    Ok(Fewest { target: contest(target), first_fault, searched: fewest.len() - 1 })
}
