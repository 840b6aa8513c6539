//! The least total that the moves reach in each residue class of one of them.
//!
//! With m among the moves, a total t is reached exactly when t ≥ least[t mod m]. A further move a lowers each entry to
//! the minimum of least[r − j·a] + j·a over all j. The round robin of Böcker and Lipták walks the cycles of a to find
//! it; here the steps a, 2a, 4a, … are applied to the whole table in turn, so that memory is read in order and in
//! vectors. Once a step changes nothing, no later one can.
//!
//! A move costs at most m·log₂m additions, and far fewer once the table is nearly settled. An entry is held as its
//! quotient by m, which is less than the largest move, in the narrowest word that fits.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

use crate::arith::lanes::on_lanes;
use crate::error::{Remedy, Result};
use crate::runtime::{Budget, Cost, Meter};
use crate::search::tuning::residues::{BLOCK, SECONDS_A_BYTE};

const REMEDIES: &[Remedy] = &[Remedy::SmallerLeastMove];

/// A number in a table of least costs.
pub(crate) trait TableEntry: Clone + Ord + Default + Into<UBig> + TryFrom<UBig> {
    /// The caller rules out overflow.
    fn plus(&self, other: &Self) -> Self;
    /// Lowers it to `other`, if that is less.
    fn lower(&mut self, other: &Self);
    fn sum(cells: &[Self]) -> UBig;
}

macro_rules! word_cells {
    ($($word:ty)*) => {$(
        impl TableEntry for $word {
            #[inline(always)]
            fn plus(&self, other: &Self) -> Self {
                self.wrapping_add(*other)
            }

            #[inline(always)]
            fn lower(&mut self, other: &Self) {
                *self = (*self).min(*other);
            }

            fn sum(cells: &[Self]) -> UBig {
                let half = |shift: u32| cells.iter().map(|&cell| u128::from((u128::from(cell) >> shift) as u64)).sum::<u128>();
                (UBig::from(half(u64::BITS)) << u64::BITS as usize) + half(0)
            }
        }
    )*};
}
word_cells!(u32 u64 u128);

impl TableEntry for UBig {
    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn lower(&mut self, other: &Self) {
        if other < self {
            self.clone_from(other);
        }
    }

    fn sum(cells: &[Self]) -> UBig {
        cells.iter().sum()
    }
}

/// Lowers `cells[r + shift]` to `cells[r] + costs[0]` or, where that wraps round, `cells[r] + costs[1]`.
/// Says whether any changed. A cell may be read after it is lowered, so the step may be taken more than once.
pub(crate) fn relax<C: TableEntry>(
    cells: &mut [C],
    shift: usize,
    costs: [&C; 2],
    budget: &Budget,
    meter: &mut Meter,
) -> Result<bool> {
    #[inline(always)]
    fn block<C: TableEntry>(cells: &mut [C], from: usize, to: usize, cost: &C, sums: &mut [C]) -> bool {
        // Most blocks of a nearly settled table need no writing.
        let mut lowered = 0;
        for (source, cell) in cells[from..][..sums.len()].iter().zip(&cells[to..]) {
            lowered |= u32::from(source.plus(cost) < *cell);
        }
        if lowered == 0 {
            return false;
        }
        for (sum, cell) in sums.iter_mut().zip(&cells[from..]) {
            *sum = cell.plus(cost);
        }
        for (cell, sum) in cells[to..].iter_mut().zip(&*sums) {
            cell.lower(sum);
        }
        true
    }

    let (unwrapped, backend) = (cells.len() - shift, budget.backend());
    let mut sums = vec![C::default(); BLOCK.min(cells.len())];
    let mut changed = false;
    for (from, to, len, cost) in [(0, shift, unwrapped, costs[0]), (unwrapped, 0, shift, costs[1])] {
        for done in (0..len).step_by(BLOCK) {
            let sums = &mut sums[..BLOCK.min(len - done)];
            changed |= on_lanes!(backend, _ => block(cells, from + done, to + done, cost, sums));
            // A big cell takes as long as many words.
            meter.add(sums.len() * if std::mem::needs_drop::<C>() { 256 } else { 1 })?;
        }
    }
    Ok(changed)
}

/// For each residue, the quotient of its least total.
#[derive(Clone, Debug)]
struct Quotients<C> {
    quotients: Vec<C>,
    /// Stands for a class that is not reached. It is at least the largest move, and can be doubled without overflow.
    unreached: C,
}

#[derive(Clone, Debug)]
enum AnyWidth {
    Narrow(Quotients<u32>),
    Word(Quotients<u64>),
    Wide(Quotients<u128>),
    Big(Quotients<UBig>),
}

macro_rules! on_row {
    ($rows:expr, $row:ident => $body:expr) => {
        match $rows {
            AnyWidth::Narrow($row) => $body,
            AnyWidth::Word($row) => $body,
            AnyWidth::Wide($row) => $body,
            AnyWidth::Big($row) => $body,
        }
    };
}

fn cell<C: TableEntry>(number: UBig) -> C {
    C::try_from(number).unwrap_or_else(|_| unreachable!("the cells are wide enough"))
}

impl<C: TableEntry> Quotients<C> {
    fn quotient(&self, residue: usize) -> Option<UBig> {
        Some(&self.quotients[residue]).filter(|&quotient| *quotient != self.unreached).cloned().map(C::into)
    }

    fn highest_and_gaps(&self) -> (UBig, UBig) {
        let top = self.quotients.iter().max().expect("the modulus is positive");
        let residue = self.quotients.iter().rposition(|quotient| quotient == top).expect("it is there");
        (top.clone().into() * self.quotients.len() + residue, C::sum(&self.quotients))
    }

    /// The largest that its cells are wide enough for.
    fn largest_move(&self) -> UBig {
        self.unreached.clone().into()
    }

    fn widened<W: TableEntry>(&self, unreached: W) -> Quotients<W> {
        let quotients = (0..self.quotients.len()).map(|r| self.quotient(r).map_or_else(|| unreached.clone(), cell));
        Quotients { quotients: quotients.collect(), unreached }
    }

    fn add(&mut self, value: &UBig, budget: &Budget, meter: &mut Meter) -> Result<()> {
        let modulus = self.quotients.len();
        for doubling in 0..modulus.bit_len() {
            let (quotient, shift) = (value << doubling).div_rem(modulus);
            if quotient >= self.largest_move() {
                break;
            }
            let costs = [&cell(quotient.clone()), &cell(quotient + 1u8)];
            if !relax(&mut self.quotients, shift, costs, budget, meter)? {
                break;
            }
        }
        Ok(())
    }
}

/// Which totals some moves reach, when there is no stock and no length.
#[derive(Clone, Debug)]
pub(crate) struct Residues(AnyWidth);

impl Residues {
    /// What a table takes, for `moves` moves of up to `largest`.
    pub(crate) fn cost(modulus: f64, moves: usize, largest: &UBig) -> Cost {
        let (cell_bytes, slowness) = match largest.bit_len() {
            ..32 => (4, 1.0),
            32..64 => (8, 1.0),
            64..128 => (16, 2.0),
            bits => (bits / 7 + 48, 5.0),
        };
        let bytes = modulus * cell_bytes as f64;
        // With j moves in the table, the next is used about m^(1/j) times at most.
        let steps = moves as f64 + (modulus + 1.0).log2() * (1.0 + (moves as f64).ln_1p());
        Cost { seconds: bytes * steps * slowness * SECONDS_A_BYTE, bytes }
    }

    /// The table of the one move `modulus`, which is best the smallest.
    pub(crate) fn new(modulus: &UBig, budget: &Budget) -> Result<Self> {
        let cost = Self::cost(crate::arith::big::approx(modulus), 0, &UBig::ONE);
        budget.admit("the table of residues", Cost { seconds: 0.0, ..cost }, REMEDIES)?;
        let unreached = u32::MAX / 2;
        let mut quotients = vec![unreached; usize::try_from(modulus).expect("it fits in memory")];
        quotients[0] = 0;
        Ok(Self(AnyWidth::Narrow(Quotients { quotients, unreached })))
    }

    /// Adds a move. One that the others already add up to costs nothing.
    pub(crate) fn add(&mut self, value: &UBig, budget: &Budget) -> Result<()> {
        if self.reaches(value) {
            return Ok(());
        }
        let cost = Self::cost(self.modulus() as f64, 1, value);
        if *value > on_row!(&self.0, row => row.largest_move()) {
            // The old row, at most as large, is held until the new one is made.
            budget.admit("the table of residues", Cost { seconds: 0.0, bytes: cost.bytes * 1.5 }, REMEDIES)?;
            self.0 = on_row!(&self.0, row => match value.bit_len() {
                ..64 => AnyWidth::Word(row.widened(u64::MAX / 2)),
                64..128 => AnyWidth::Wide(row.widened(u128::MAX / 2)),
                _ => AnyWidth::Big(row.widened(value << 8)),
            });
        }
        let mut meter = Meter::with_step(budget, cost.bytes * SECONDS_A_BYTE / self.modulus() as f64);
        on_row!(&mut self.0, row => row.add(value, budget, &mut meter))?;
        budget.check()
    }

    pub(crate) fn modulus(&self) -> usize {
        on_row!(&self.0, row => row.quotients.len())
    }

    /// The least total in the class of `residue`, which is below the modulus; `None` if none is reached.
    pub(crate) fn least(&self, residue: usize) -> Option<UBig> {
        on_row!(&self.0, row => row.quotient(residue)).map(|quotient| quotient * self.modulus() + residue)
    }

    /// The highest of the least totals, and how many totals are not reached. Every class must be reached.
    pub(crate) fn highest_and_gaps(&self) -> (UBig, UBig) {
        on_row!(&self.0, row => row.highest_and_gaps())
    }

    pub(crate) fn reaches(&self, total: &UBig) -> bool {
        match u64::try_from(total) {
            Ok(total) => self.reaches_word(total),
            Err(_) => self.least(total % self.modulus()).is_some_and(|least| least <= *total),
        }
    }

    #[inline]
    pub(crate) fn reaches_word(&self, total: u64) -> bool {
        let modulus = self.modulus() as u64;
        let (quotient, residue) = (total / modulus, (total % modulus) as usize);
        match &self.0 {
            AnyWidth::Narrow(row) => u64::from(row.quotients[residue]) <= quotient.min(u64::from(row.unreached - 1)),
            rows => on_row!(rows, row => row.quotient(residue)).is_some_and(|least| least <= quotient.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{cases, edgy, on_every_backend};

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn agrees_with_walking_the_cycles(
            modulus in edgy(1200),
            moves in prop::collection::vec((edgy(3000), prop::sample::select(&[0, 0, 0, 20, 31, 63, 127, 200][..])), 0..4),
        ) {
            let moves: Vec<UBig> = moves.iter().map(|&(low, bits)| (UBig::ONE << bits) - 1u8 + low).collect();
            let mut expected = vec![None; modulus as usize];
            expected[0] = Some(UBig::ZERO);
            for (value, start) in moves.iter().flat_map(|value| (0..modulus).map(move |start| (value, start))) {
                let mut total = expected[start as usize].clone();
                while let Some(next) = total.map(|total| total + value) {
                    let least = &mut expected[(&next % modulus) as usize];
                    total = least.as_ref().is_none_or(|least| next < *least).then(|| least.insert(next).clone());
                }
            }
            for limits in on_every_backend() {
                let budget = Budget::new(&limits);
                let mut residues = Residues::new(&modulus.into(), &budget).unwrap();
                moves.iter().for_each(|value| residues.add(value, &budget).unwrap());
                for (residue, least) in expected.iter().enumerate() {
                    prop_assert_eq!(&residues.least(residue), least);
                    prop_assert_eq!(residues.reaches(&residue.into()), *least == Some(residue.into()));
                }
            }
        }
    }
}
