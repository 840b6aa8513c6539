//! Which totals each suffix of the moves reaches with its stock, as a row of bits.
//!
//! A search that asks these rows enters no dead end, unless the length rules a mix out. A row is the one before it,
//! shifted by 1, 2, 4, … uses of its move, so it costs a few passes over a bit for each total. Rows are added, from the
//! last move backwards, for as long as the search's dead ends have cost more than the rows have.

use dashu_int::UBig;

use crate::error::Result;
use crate::runtime::{Budget, Cost, costs};
use crate::search::tuning::walk::MOST_ROW_BYTES;

const WORD_BITS: u64 = u64::BITS as u64;

#[derive(Default)]
pub(super) struct Reachable {
    /// For the last move, the last two, and so on. A row ends at the limit, or else at its greatest total.
    rows: Vec<Vec<u64>>,
    /// The rows know nothing of higher totals.
    limit: u64,
    spent: Cost,
}

impl Reachable {
    /// Whether the last `moves` moves are known not to make up `total`.
    #[inline]
    pub(super) fn rules_out(&self, moves: usize, total: &UBig) -> bool {
        let Some(row) = self.rows.get(moves.wrapping_sub(1)) else { return false };
        let is_reached =
            |total: u64| row.get((total / WORD_BITS) as usize).is_some_and(|word| word >> (total % WORD_BITS) & 1 == 1);
        u64::try_from(total).is_ok_and(|total| total <= self.limit && !is_reached(total))
    }

    /// Adds the rows that `wasted_seconds` pay for, for a search of `total`. The `moves` come last first, each with the
    /// size of its value and its stock.
    #[cold]
    pub(super) fn extend(
        &mut self,
        moves: impl Iterator<Item = (UBig, Option<UBig>)>,
        total: &UBig,
        wasted_seconds: f64,
        budget: &Budget<'_>,
    ) -> Result<()> {
        let Some(total) = u64::try_from(total).ok().filter(|&total| total < u64::MAX / 4) else { return Ok(()) };
        if total > self.limit {
            // The totals of a window rise, so there is room for the next ones.
            (self.rows, self.limit, self.spent.bytes) = (Vec::new(), total + total / 8, 0.0);
        }
        for (value, stock) in moves.skip(self.rows.len()) {
            let value = u64::try_from(value).unwrap_or(u64::MAX);
            let fitting = self.limit.checked_div(value).unwrap_or(0);
            let stock = stock.and_then(|stock| u64::try_from(stock).ok()).map_or(fitting, |stock| stock.min(fitting));
            let before = self.rows.last().map_or(&[1][..], Vec::as_slice);
            let words = (before.len() as u64 + (stock * value).div_ceil(WORD_BITS)).min(self.limit / WORD_BITS + 1);
            let (bytes, passes) = (8.0 * words as f64, f64::from(u64::BITS - stock.leading_zeros()));
            let seconds = self.spent.seconds + bytes * (costs::FRESH_BYTE + passes * costs::WORD_STEP / 8.0);
            let spent = Cost { seconds, bytes: self.spent.bytes + bytes + size_of::<Vec<u64>>() as f64 };
            if seconds > wasted_seconds || spent.bytes > MOST_ROW_BYTES.min(budget.memory() / 4.0) {
                break;
            }
            let mut row = vec![0; words as usize];
            row[..before.len()].copy_from_slice(before);
            let (mut left, mut uses) = (stock, 1);
            while left > 0 {
                add_shifted(&mut row, uses * value);
                left -= uses;
                uses = left.min(2 * uses);
            }
            self.rows.push(row);
            self.spent = spent;
            budget.check()?;
        }
        Ok(())
    }
}

/// Sets each bit that is `shift` above a set one. It goes downwards, so that no bit is shifted twice.
fn add_shifted(row: &mut [u64], shift: u64) {
    let (words, bits) = ((shift / WORD_BITS) as usize, shift % WORD_BITS);
    for from in (0..row.len().saturating_sub(words)).rev() {
        let below = if from > 0 { row[from - 1] } else { 0 };
        row[from + words] |= ((u128::from(row[from]) << WORD_BITS | u128::from(below)) >> (WORD_BITS - bits)) as u64;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Limits;
    use crate::testing::{cases, edgy};

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn agrees_with_trying_every_use(
            moves in prop::collection::vec((prop_oneof![Just(0), edgy(300)], prop::option::of(0..12u64)), 1..6),
            total in edgy(700),
        ) {
            let (limits, mut rows) = (Limits::default(), Reachable::default());
            for wasted_seconds in [1e-7, 1.0] {
                let moves = moves.iter().map(|&(value, stock)| (value.into(), stock.map(UBig::from)));
                rows.extend(moves, &total.into(), wasted_seconds, &Budget::new(&limits)).unwrap();
            }
            let mut reached = Vec::from_iter((0..=total).map(|total| total == 0));
            for (taken, &(value, stock)) in moves.iter().enumerate() {
                let uses = |total: u64| 0..=stock.unwrap_or(total).min(total / value.max(1));
                reached = (0..=total).map(|total| uses(total).any(|uses| reached[(total - uses * value) as usize])).collect();
                prop_assert!((0..=total).all(|total| rows.rules_out(taken + 1, &total.into()) != reached[total as usize]));
            }
        }
    }
}
