//! Sequences by rank: those that begin with each move are counted, largest move first.

use dashu_int::UBig;

use super::Ranker;
use super::rows::Rows;
use crate::error::Result;
use crate::list::inventory::Inventory;
use crate::runtime::Budget;

/// What counting the shuffles of a mix takes, at worst.
const SECONDS_A_MIX: f64 = 1e-6;
/// Most mixes share their states with others, so a count that no method offers is still tried for so many seconds' worth.
const HOPEFUL_SECONDS: f64 = 1e3;

/// A bound on what it takes to go through the mixes.
fn seconds_by_mixes(inventory: &Inventory, total: &UBig) -> f64 {
    inventory.bits_of_mixes(total).exp2() * SECONDS_A_MIX
}

/// Whether going through the mixes is sooner than a count that takes `seconds`, or than none at all.
pub(super) fn has_few_mixes(inventory: &Inventory, total: &UBig, seconds: Option<f64>) -> bool {
    seconds_by_mixes(inventory, total) < seconds.unwrap_or(HOPEFUL_SECONDS)
}

/// Whether rows of counts are the way to rank. That depends on the question alone, never on its limits.
pub(in crate::list) fn fits_rows(inventory: &Inventory, total: &UBig) -> bool {
    Rows::new(inventory, total).is_some_and(|rows| rows.cost().seconds < seconds_by_mixes(inventory, total).max(1e-3))
}

pub(super) fn unrank(
    inventory: &Inventory,
    total: &UBig,
    count: &UBig,
    ranks: Vec<UBig>,
    budget: &Budget,
) -> Result<Vec<Vec<usize>>> {
    match Rows::new(inventory, total).filter(|_| fits_rows(inventory, total)) {
        Some(rows) => rows.unrank(count, ranks, budget),
        None => ranks.into_iter().map(|rank| count_each_start(inventory, total, rank, budget)).collect(),
    }
}

/// With stock, what follows a start depends on all of it, so each start is a question of its own.
fn count_each_start(inventory: &Inventory, total: &UBig, mut rank: UBig, budget: &Budget) -> Result<Vec<usize>> {
    let mut sequence = Vec::new();
    let (mut left, mut total) = inventory.after(&[], total).expect("there is a way");
    'moves: while !(total.is_zero() && left.required.is_empty()) {
        for place in 0..left.free.moves.len() {
            budget.check()?;
            let Some((next, rest)) = left.after(&[place], &total) else { continue };
            let count = Ranker::new(&next).count(&rest, budget)?;
            if rank < count {
                sequence.push(place);
                (left, total) = (next, rest);
                continue 'moves;
            }
            rank -= count;
        }
        unreachable!("the rank is below the count");
    }
    Ok(sequence)
}
