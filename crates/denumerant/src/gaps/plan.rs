//! The choice between the table and the staircase.
//!
//! The table's cost is known beforehand, but the staircase's only for random moves. So where the staircase promises
//! to be much quicker it gets one turn, and the table follows if that turn was too short.

use dashu_int::UBig;

use super::{Summary, staircase, table};
use crate::error::{Error, Result, unless_over_limit};
use crate::runtime::Budget;
use crate::runtime::turns::{Turn, unless_yielded};
use crate::search::residues::Residues;

/// The staircase is tried if it is usually so many times quicker than the table.
const LEAST_SPEEDUP: f64 = 3.0;
/// Its turn is then this share of the table's time.
const SHARE_OF_TABLE: f64 = 0.5;
/// The turn takes at most this share of the time that the table would leave, since it may overrun its estimate.
const SHARE_OF_SPARE_TIME: f64 = 0.25;
/// Moves with a pattern can have very few steps, so they get this long before they are refused on the usual cost.
const TRIAL_SECONDS: f64 = 0.5;

/// The summary of four or more moves in rising order, and their table if it was made.
pub(super) fn summary(core: &[UBig], budget: &Budget) -> Result<(Summary, Option<Residues>)> {
    let useful = table::useful(core);
    let moves = &core[..useful.len().max(staircase::LEAST_MOVES)];
    if moves.len() <= staircase::MOST_MOVES {
        let (table, usual) = (table::cost(useful), staircase::usual_cost(moves));
        let attempt = |mut turn| unless_yielded(staircase::summary(moves, &mut turn));
        let summary = if budget.can_give(table) {
            let seconds =
                (SHARE_OF_TABLE * table.seconds).min(SHARE_OF_SPARE_TIME * (budget.seconds() - table.seconds));
            if LEAST_SPEEDUP * usual.seconds < table.seconds {
                unless_over_limit(attempt(Turn::new(budget, seconds)))?.flatten()
            } else {
                None
            }
        } else if budget.allows(usual) {
            budget.expect(usual.seconds);
            let too_many = || Error::over_limit(format!("{} has too many steps", staircase::NAME));
            Some(attempt(Turn::whole(budget))?.ok_or_else(|| too_many().helped_by(staircase::REMEDIES))?)
        } else {
            let summary = unless_over_limit(attempt(Turn::new(budget, TRIAL_SECONDS)))?.flatten();
            // The refusal is that of the quicker method.
            if summary.is_none() && usual.seconds < table.seconds {
                return Err(budget.refusal(staircase::NAME, usual, staircase::REMEDIES));
            }
            summary
        };
        if let Some(summary) = summary {
            return Ok((summary, None));
        }
    }
    let residues = table::new(useful, budget)?;
    Ok((table::summary(&residues), Some(residues)))
}
