//! From one way to the next, by search.
//!
//! `levels` knows what the smaller moves can still reach, `mixes` searches depth first, `sequences` asks that search
//! which move may come next, and `leap` finds the next total that has a way.

mod leap;
mod levels;
mod memo;
mod mixes;
mod number;
mod pace;
mod sequences;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

pub(super) use self::levels::{Levels, State, Verdict};
use self::mixes::MixWalk;
pub(super) use self::mixes::first_mix;
use self::number::Number;
use self::pace::Pace;
pub(super) use self::pace::{Vigil, rationed, unless_over_limit};
use self::sequences::SequenceWalk;
use super::inventory::{Inventory, Pick, Setting};
use super::window::Window;
use crate::error::{Remedy, Result};
use crate::model::Way;
use crate::runtime::{Budget, Cost};

/// A search that is at one way at a time. Its totals are free totals, up to its ceiling.
pub(super) trait Walk: Send + Sync {
    /// Goes to the first way of `total`, and says whether there is one.
    fn start(&mut self, inventory: &Inventory, total: &UBig, pace: &mut Pace<'_>) -> Result<bool>;
    /// Goes to the next way of the same total, and says whether there is one.
    fn step(&mut self, pace: &mut Pace<'_>) -> Result<bool>;
    /// Goes to a way that was found otherwise.
    fn land(&mut self, total: &UBig, pick: &Pick);
    /// The least total from `least` up that has a way, or the first past the ceiling. `None` if `steps` are too few.
    fn leap(&self, least: &UBig, steps: u64, pace: &mut Pace<'_>) -> Result<Option<UBig>>;
    /// Turns the way that it wrote last into the present one, and says how many terms were kept.
    fn write(&mut self, setting: &Setting, way: &mut Way) -> usize;
    fn pick(&self) -> Pick;
}

/// A walk for the first totals of `window`, and its ceiling. It works in machine words for as long as they serve.
pub(super) fn new(inventory: &Inventory, window: &Window, budget: &Budget) -> Result<(Box<dyn Walk>, UBig)> {
    // No sum in the search is more than the ceiling for each move, and twice more.
    let moves = inventory.free.moves.len();
    let word_ceiling = UBig::from(u64::MAX / (moves as u64 + 2));
    if window.total <= word_ceiling {
        let ceiling = word_ceiling.min(window.last.clone());
        return Ok((in_numbers::<u64>(inventory, &ceiling, budget)?, ceiling));
    }
    // Squaring keeps the numbers in proportion to the totals, however far the window goes.
    let ceiling = (&window.total << window.total.bit_len()).min(window.last.clone());
    Ok((in_numbers::<UBig>(inventory, &ceiling, budget)?, ceiling))
}

fn in_numbers<N: Number>(inventory: &Inventory, ceiling: &UBig, budget: &Budget) -> Result<Box<dyn Walk>> {
    let levels = Levels::<N>::of(inventory, ceiling, budget)?;
    Ok(match inventory.ordered {
        true => Box::new(SequenceWalk::new(inventory, levels, budget)?),
        false => Box::new(MixWalk::new(levels)),
    })
}

/// Refuses a search that has no room for so many `numbers` up to `ceiling`.
fn admit<N: Number>(numbers: usize, ceiling: &UBig, budget: &Budget) -> Result<()> {
    let bytes = numbers as f64 * N::of(ceiling).bytes() as f64;
    budget.admit("the search", Cost { seconds: 0.0, bytes }, &[Remedy::SmallerTarget, Remedy::FewerMoves])
}
