//! Multiplying a row by many binomials 1 ± x^a, on several threads.
//!
//! After some passes, a cell depends only on those within the sum of their shifts below it. So a long row is cut into
//! tiles, and each goes through a group of passes on its own, beside a copy of the cells below it that
//! it depends on: its halo.

use super::ring::{Ring, Word};
use crate::error::Result;
use crate::runtime::Meter;

/// A halo is worked on twice, so a tile is at least this many times as long, unless a single shift is too long.
const TILE_TO_HALO: usize = 6;

/// The sign of x^a.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

/// Multiplies the polynomial in `row` by 1 ± x^a for each shift a, and keeps at most `cells` terms.
pub(crate) fn multiply<W: Word>(
    row: &mut Vec<W>,
    ring: Ring<W>,
    sign: Sign,
    mut shifts: &[usize],
    cells: usize,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let passes = Multiplier { ring, sign };
    while !shifts.is_empty() {
        let threads = meter.threads_for(row.len() as f64 * shifts.len() as f64);
        let (group, halo) = first_group(shifts, row.len() / (TILE_TO_HALO * threads));
        shifts = &shifts[group.len()..];
        row.resize(row.len().saturating_add(halo).min(cells), W::default());
        let written = row.len() as f64 * group.len() as f64;
        let tiles = meter.threads_for(written).min(row.len() / halo / 2);
        if tiles > 1 && meter.budget().has_ample_room(((row.capacity() + (tiles - 1) * halo) * size_of::<W>()) as f64) {
            passes.on_tiles(group, halo, tiles, row, meter)?;
        } else {
            passes.on_tile(group, &mut [], row, meter)?;
        }
    }
    Ok(())
}

/// The first shifts whose sum is within `most`, but at least one, and their sum.
fn first_group(shifts: &[usize], most: usize) -> (&[usize], usize) {
    let (mut len, mut sum) = (1, shifts[0]);
    while let Some(more) = shifts.get(len).and_then(|shift| sum.checked_add(*shift)).filter(|&more| more <= most) {
        (len, sum) = (len + 1, more);
    }
    (&shifts[..len], sum)
}

#[derive(Clone, Copy)]
struct Multiplier<W> {
    ring: Ring<W>,
    sign: Sign,
}

impl<W: Word> Multiplier<W> {
    /// `halo` is the sum of the shifts, and no more than half a tile.
    fn on_tiles(self, shifts: &[usize], halo: usize, tiles: usize, row: &mut [W], meter: &Meter<'_>) -> Result<()> {
        // The first tile has no halo, and so takes more of the row.
        let (written, len) = (row.len() as f64 * shifts.len() as f64, (row.len() - halo / 2) / tiles);
        let (mut rest, mut jobs) = (row, Vec::with_capacity(tiles));
        for _ in 1..tiles {
            let tile;
            (rest, tile) = rest.split_at_mut(rest.len() - len);
            jobs.push((rest[rest.len() - halo..].to_vec(), tile));
        }
        jobs.push((Vec::new(), rest));
        meter.spread(jobs, written, |(mut halo, tile), meter| self.on_tile(shifts, &mut halo, tile, meter))
    }

    /// The halo is empty for the tile that starts the row.
    fn on_tile(self, shifts: &[usize], mut halo: &mut [W], tile: &mut [W], meter: &mut Meter<'_>) -> Result<()> {
        for &shift in shifts {
            self.pass(tile, shift);
            if let Some(below) = halo.len().checked_sub(shift) {
                match self.sign {
                    Sign::Plus => self.ring.add_row(tile, &halo[below..]),
                    Sign::Minus => self.ring.sub_row(tile, &halo[below..]),
                }
                self.pass(halo, shift);
                halo = &mut halo[shift..];
            }
            meter.add(tile.len())?;
        }
        Ok(())
    }

    fn pass(self, cells: &mut [W], shift: usize) {
        match self.sign {
            Sign::Plus => self.ring.multiply_by_one_plus(cells, shift),
            Sign::Minus => self.ring.multiply_by_one_minus(cells, shift),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use proptest::prelude::*;

    use super::*;
    use crate::runtime::Budget;
    use crate::testing::{cases, edgy, on_every_backend};

    const MODULUS: u64 = 1_000_003;

    proptest! {
        #![proptest_config(cases(60))]

        #[test]
        fn tiles_give_the_product_term_by_term(
            first in prop::collection::vec(0..MODULUS, 1..600),
            shifts in prop::collection::vec(edgy(200).prop_map(|shift| shift as usize), 0..20),
            cells in prop_oneof![Just(usize::MAX), 1..1500usize],
            (sign, factor) in prop::sample::select(&[(Sign::Plus, 1), (Sign::Minus, MODULUS - 1)][..]),
            threads in 1..6usize,
        ) {
            let first = &first[..first.len().min(cells)];
            let expected = shifts.iter().fold(first.to_vec(), |row, &shift| {
                let term = |power: Option<usize>| power.and_then(|power| row.get(power)).copied().unwrap_or(0);
                let powers = 0..cells.min(row.len() + shift);
                powers.map(|power| (term(Some(power)) + factor * term(power.checked_sub(shift))) % MODULUS).collect()
            });
            for limits in on_every_backend() {
                let limits = limits.threads(NonZeroUsize::new(threads));
                let (budget, mut row) = (Budget::new(&limits), first.to_vec());
                // A second a cell makes the shortest row worth sharing.
                let mut meter = Meter::with_step(&budget, 1.0);
                multiply(&mut row, Ring::new(MODULUS, budget.backend()), sign, &shifts, cells, &mut meter).unwrap();
                prop_assert_eq!(&row, &expected);
            }
        }
    }
}
