//! The choice between the table and the staircase.
//!
//! The table's cost is known beforehand, but the staircase's only for random moves. So where the staircase promises
//! to be much quicker it gets one turn, and the table follows if that turn was too short.

use dashu_int::UBig;

use super::{Summary, staircase, table};
use crate::choose::{Auction, Bid};
use crate::error::{Error, Result, unless_over_limit};
use crate::problem::Features;
use crate::runtime::Budget;
use crate::runtime::turns::{Turn, unless_yielded};
use crate::search::residues::Residues;

/// The staircase is tried if it is usually this many times quicker than the table.
const LEAST_SPEEDUP: f64 = 3.0;
/// Its turn is then this share of the table's time.
const SHARE_OF_TABLE: f64 = 0.5;
/// The turn takes at most this share of the time that the table would leave, since it may overrun its estimate.
const SHARE_OF_SPARE_TIME: f64 = 0.25;
/// Moves with a pattern can have very few steps, so they get this long before they are refused on the usual cost.
const TRIAL_SECONDS: f64 = 0.5;

enum GapMethod {
    Table,
    Staircase,
}

/// The summary of four or more moves in rising order, and their table if it was made.
pub(super) fn summary(core: &[UBig], features: Features, budget: &Budget) -> Result<(Summary, Option<Residues>)> {
    let useful = table::useful(core);
    let moves = &core[..useful.len().max(staircase::LEAST_MOVES)];
    let has_staircase = moves.len() <= staircase::MOST_MOVES;
    let attempt = |mut turn| unless_yielded(staircase::summary(moves, &mut turn));
    let trial = |seconds| unless_over_limit(attempt(Turn::new(budget, seconds))).map(Option::flatten);

    let mut auction = Auction::new(features);
    auction.ask(table::HANDLES, |_| {
        Some(Bid::new(GapMethod::Table, table::cost(useful).seconds, table::vet(useful, budget)))
    });
    auction.ask(staircase::HANDLES, |table_seconds| {
        let usual = has_staircase.then(|| staircase::usual_cost(moves))?;
        let handicap = if table_seconds.is_finite() { LEAST_SPEEDUP } else { 1.0 };
        let verdict = budget.vet(staircase::NAME, usual, staircase::REMEDIES);
        Some(Bid::new(GapMethod::Staircase, handicap * usual.seconds, verdict))
    });
    if has_staircase
        && auction.is_over_limit()
        && let Some(summary) = trial(TRIAL_SECONDS)?
    {
        return Ok((summary, None));
    }
    auction.run("find the gaps", |method, table_seconds| match (method, table_seconds) {
        (GapMethod::Table, _) => {
            table::new(useful, budget).map(|residues| Some((table::summary(&residues), Some(residues))))
        }
        (GapMethod::Staircase, Some(table_seconds)) => {
            let seconds =
                (SHARE_OF_TABLE * table_seconds).min(SHARE_OF_SPARE_TIME * (budget.seconds() - table_seconds));
            Ok(trial(seconds)?.map(|summary| (summary, None)))
        }
        (GapMethod::Staircase, None) => {
            budget.expect(staircase::usual_cost(moves).seconds);
            let too_many = || Error::over_limit(format!("{} has too many steps", staircase::NAME));
            let summary = attempt(Turn::whole(budget))?.ok_or_else(|| too_many().helped_by(staircase::REMEDIES))?;
            Ok(Some((summary, None)))
        }
    })
}
