//! The next total that has a way, by branch and bound: for windows with long empty stretches.
//!
//! To make up a shortfall, a suffix needs at least as many moves as its largest ones would. So many of its smallest
//! ones are a lower bound on what it adds.

use dashu_int::UBig;

use super::Pace;
use super::levels::{Levels, State};
use super::number::Number;
use crate::error::Result;

/// The least total from `least` up that has a way, or the first past the ceiling. `None` if `steps` are too few.
pub(super) fn least_total_from<N: Number>(
    levels: &Levels<N>,
    least: &UBig,
    steps: u64,
    pace: &mut Pace<'_>,
) -> Result<Option<UBig>> {
    let (least, ceiling) = (N::of(least), &levels.ceiling);
    let (mut best, unbeatable) = (ceiling.plus(&N::ONE), least_addition(levels, 0, &least, &N::ZERO));
    // For each level down to the present one, its uses and the state before them, whose rest is up to the ceiling.
    let mut frames: Vec<(N, State<N>)> = Vec::new();
    let mut state = State { rest: ceiling.clone(), used: N::ZERO };
    for _ in 0..steps.div_ceil(levels.weight) {
        pace.tick(levels.weight)?;
        let (level, sum) = (frames.len(), ceiling.minus(&state.rest));
        let shortfall = least.excess_over(&sum);
        match least_addition(levels, level, &shortfall, &state.used).map(|addition| addition.plus(&sum)) {
            // Fewer uses of the move before would fall short too.
            None => _ = frames.pop(),
            Some(total) if total >= best => {}
            Some(total) if shortfall.is_zero() => best = total,
            Some(_) => {
                let for_length = levels.need(&state.used).excess_over(&levels[level + 1].uses);
                let enough = shortfall.over_up(&levels[level].value).max(for_length);
                let below_best = State { rest: best.minus(&sum).minus(&N::ONE), used: state.used.clone() };
                frames.push((levels.most_uses(level, &below_best).min(enough).plus(&N::ONE), state));
            }
        }
        while frames.pop_if(|(uses, _)| uses.is_zero()).is_some() {}
        let depth = frames.len();
        let Some((uses, before)) = frames.last_mut().filter(|_| Some(&best) != unbeatable.as_ref()) else {
            return Ok(Some(best.big()));
        };
        *uses = uses.minus(&N::ONE);
        state = levels.after(depth - 1, uses, before);
    }
    Ok(None)
}

/// A lower bound on what a suffix adds to cover `shortfall` in the length that is left; `None` if it cannot.
/// It is exact if there is no shortfall.
fn least_addition<N: Number>(levels: &Levels<N>, level: usize, shortfall: &N, used: &N) -> Option<N> {
    let length = levels.fewest(level, shortfall)?.max(levels.need(used));
    let fits = length <= levels[level].uses && levels.room(used).is_none_or(|room| length <= room);
    fits.then(|| levels.least_total(&length).max(shortfall.clone()))
}
