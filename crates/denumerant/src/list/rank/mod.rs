//! The way at a given place in the list, by counting the ways before it.
//!
//! A way's *rank* is the number of ways of its total that come before it.

mod grid;
mod invert;
mod mixes;
mod rows;
mod sequences;
mod shuffles;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use self::invert::invert;
pub(super) use self::sequences::fits_rows;
pub(super) use self::shuffles::Shuffles;
use super::inventory::{Inventory, Pick};
use super::walk::{first_mix, unless_over_limit};
use super::window::Window;
use crate::count::{Access, Demand, Solver};
use crate::error::{Error, Result};
use crate::model::Bounds;
use crate::problem::ScaledMove;
use crate::runtime::Budget;

/// Only the end of a longer sequence is ranked, if that has ways enough.
const SHORT_SEQUENCE: usize = 64;

/// A place in a list: so many ways after the first of a window.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) window: Window,
    pub(super) rank: UBig,
}

impl Position {
    pub(super) fn after(&self, ways: &UBig) -> Self {
        Self { window: self.window.clone(), rank: &self.rank + ways }
    }
}

/// The same place, in a window that starts at its total or is empty. It is refused for ways that have a length, and for
/// any sequence but the first of a total.
///
/// With the window's step as one more move, the mixes of a total are all those of that total and the ones before it.
pub(super) fn locate(inventory: &Inventory, position: &Position, budget: &Budget) -> Result<Position> {
    let Position { window, rank } = position;
    if !inventory.free.length.is_any() || (inventory.ordered && !rank.is_zero()) {
        return Err(Error::over_limit("these ways cannot be counted over a window"));
    }
    let mut problem = inventory.free.clone();
    problem.moves.push(ScaledMove { value: window.step.clone(), stock: Bounds::ANY });
    let mut solver = Solver::exact(problem);
    let mut before = |totals: &UBig| match &window.total + totals * &window.step {
        end if end < window.step => Ok(UBig::ZERO),
        end => budget.check().and_then(|()| solver.count(&(end - &window.step), budget)),
    };
    let (earlier, len) = (before(&UBig::ZERO)?, window.len());
    let mut ways_of = |totals: &UBig| Ok(before(totals)? - &earlier);

    // The far end of the window may be much harder to count than the place that is sought.
    let (mut low, mut window) = ((UBig::ZERO, UBig::ZERO), window.clone());
    while low.0 < len {
        let totals = (&low.0 << (low.0.bit_len() / 8 + 1)).clamp(UBig::ONE, len.clone());
        let ways = ways_of(&totals)?;
        if ways > *rank {
            let (totals, ways) = invert(rank, low, (totals, ways), ways_of)?;
            window.total += totals * &window.step;
            return Ok(Position { window, rank: rank - ways });
        }
        low = (totals, ways);
    }
    window.drop_all();
    Ok(Position { window, rank: UBig::ZERO })
}

/// Counts and ranks the ways of an inventory. Its totals are free totals.
pub(super) struct Ranker<'a> {
    inventory: &'a Inventory,
    solver: Solver,
    /// Whether counting over a window is still worth a try.
    may_locate: bool,
}

impl<'a> Ranker<'a> {
    pub(super) fn new(inventory: &'a Inventory) -> Self {
        Self { inventory, solver: Solver::exact(inventory.whole()), may_locate: true }
    }

    /// The estimated seconds for a [`count`](Self::count), or its refusal.
    pub(super) fn foresee(&self, total: &UBig, budget: &Budget) -> Result<f64> {
        self.solver.foresee(Demand::of(&[total + &self.inventory.required_total], Access::Once), budget)
    }

    pub(super) fn count(&mut self, total: &UBig, budget: &Budget) -> Result<UBig> {
        let inventory = self.inventory;
        if inventory.ordered && sequences::has_few_mixes(inventory, total, self.foresee(total, budget).ok()) {
            return Ok(Shuffles::new(inventory, total, budget)?.count());
        }
        self.solver.count(&(total + &inventory.required_total), budget)
    }

    /// The way at `position`, and the same place in a window that starts at its total. Where it is not found at once,
    /// just the same place in a shorter window.
    pub(super) fn seek(&mut self, mut position: Position, budget: &Budget) -> Result<(Position, Option<Pick>)> {
        if self.may_locate && position.window.len() > UBig::ONE {
            let located = unless_over_limit(locate(self.inventory, &position, budget))?;
            self.may_locate = located.is_some();
            position = located.unwrap_or(position);
        }
        let Position { window, rank } = &mut position;
        if window.is_empty() {
            return Ok((position, None));
        }
        if let Some(pick) = self.pick_by_its_end(&window.total, rank, budget)? {
            return Ok((position, Some(pick)));
        }
        let count = self.count(&window.total, budget)?;
        if *rank < count {
            let pick = unrank(self.inventory, &window.total, &count, vec![rank.clone()], budget)?.pop();
            return Ok((position, pick));
        }
        *rank -= count;
        window.drop_first();
        Ok((position, None))
    }

    /// A long sequence of low rank begins as the first one does.
    fn pick_by_its_end(&self, total: &UBig, rank: &UBig, budget: &Budget) -> Result<Option<Pick>> {
        let inventory = self.inventory;
        let longest = inventory.usable(total).last().map_or(UBig::ZERO, |(_, smallest)| total / &smallest.value);
        if !inventory.ordered || longest + &inventory.required_length <= SHORT_SEQUENCE.into() {
            return Ok(None);
        }
        let Some(mix) = first_mix(inventory, total, budget)? else { return Ok(None) };
        let mut sequence = inventory.spell_out(&mix, budget)?;
        let mut start = sequence.len();
        while let Some(shorter) = start.checked_sub((sequence.len() - start).max(SHORT_SEQUENCE / 8)) {
            start = shorter;
            let (end, total) = inventory.after(&sequence[..start], total).expect("a sequence begins so");
            let count = Ranker::new(&end).count(&total, budget)?;
            if *rank < count {
                sequence.truncate(start);
                sequence.extend(sequences::unrank(&end, &total, &count, vec![rank.clone()], budget)?.remove(0));
                return Ok(Some(Pick::Sequence(sequence)));
            }
        }
        Ok(None)
    }
}

/// Refuses what [`unrank`] would, without waiting for the count.
pub(super) fn foresee(inventory: &Inventory, total: &UBig, budget: &Budget) -> Result<()> {
    if inventory.ordered {
        return rows::Rows::new(inventory, total)
            .filter(|_| fits_rows(inventory, total))
            .map_or(Ok(()), |rows| rows.admit(budget));
    }
    mixes::grid_is_sooner(&inventory.within(total), total, inventory.bits_of_mixes(total), 1, budget).map(drop)
}

/// The ways of these ranks, among the `count` of a free total. They share one set-up.
pub(super) fn unrank(
    inventory: &Inventory,
    total: &UBig,
    count: &UBig,
    ranks: Vec<UBig>,
    budget: &Budget,
) -> Result<Vec<Pick>> {
    Ok(match inventory.ordered {
        true => sequences::unrank(inventory, total, count, ranks, budget)?.into_iter().map(Pick::Sequence).collect(),
        false => mixes::unrank(inventory, total, count, ranks, budget)?.into_iter().map(Pick::Mix).collect(),
    })
}
