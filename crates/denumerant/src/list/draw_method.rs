//! The choice of how a sample's random numbers become ways.
//!
//! Diagrams and shuffles number the ways in orders of their own. A seed must give the same draws under any limits, so
//! the question alone decides whether they are used. A list and ranking agree on the order, so they bid against each
//! other. The time to list is only a guess, so listing gives way once it has taken as long as its rival would.

use dashu_int::UBig;

use super::cursor::{Cursor, go_on};
use super::rank::{self, Diagrams, Ranker, Shuffles};
use super::walk;
use crate::choose::{Auction, Bid};
use crate::count::Solver;
use crate::error::{Result, unless_over_limit};
use crate::problem::{Feature, Features, NormalForm, Pick, Window};
use crate::runtime::Budget;
use crate::runtime::turns::{Turn, unless_yielded};

/// Up to this many ways may be listed once, and then drawn from the list.
const FEW_WAYS: usize = 1 << 16;
/// What listing bids, since its real time cannot be foreseen.
const QUICK_SECONDS: f64 = 0.01;
/// Before the count, listing is tried for no longer than this, so that a refusal still comes soon.
const MOST_LISTING_SECONDS: f64 = 0.4;
/// Ranking takes at least this many times as long as one count.
const COUNTS_A_RANK: f64 = 3.0;
/// The most memory for the ways that are held at a time.
pub(super) const MOST_BYTES: f64 = (64 << 20) as f64;
/// Draws are made in batches that share a set-up. The first has this many.
pub(super) const FIRST_BATCH: u64 = 64;

/// A way, and its free total.
pub(super) type Found = (UBig, Pick);

/// How a number below the count becomes a way.
pub(super) enum DrawMethod {
    List(Vec<Found>),
    Ranks,
    Shuffles(Shuffles),
    Diagrams(Box<Diagrams>),
}

/// Counts the ways of a window, and chooses the method for this number of `draws`.
pub(super) fn count_and_choose(
    form: &NormalForm,
    window: &Window,
    draws: u64,
    budget: &Budget<'_>,
) -> Result<(UBig, DrawMethod)> {
    if window.is_empty() {
        return Ok((UBig::ZERO, DrawMethod::Ranks));
    }
    let (total, features) = (&window.first, form.features().with_if(!window.len().is_one(), Feature::Window));
    if Diagrams::HANDLES.covers(features)
        && let Some(diagrams) = Diagrams::if_best(form, total, budget)?
    {
        return Ok((diagrams.numbers(), DrawMethod::Diagrams(diagrams.into())));
    }
    let ways = Population { form, window, features };
    let count = match ways.count(budget)? {
        (count, DrawMethod::Ranks) => count,
        listed => return Ok(listed),
    };
    let needs_shuffles =
        form.free.ordered && Shuffles::HANDLES.covers(features) && rank::fitting_rows(form, total).is_none();
    let ranking = || {
        rank::advise_on_grid(form, total, &count, draws.min(FIRST_BATCH) as usize, budget);
        Ok(DrawMethod::Ranks)
    };
    let method = if count <= FEW_WAYS.into() {
        let counting_seconds = budget.elapsed().as_secs_f64();
        let ranking_seconds = if needs_shuffles || count <= draws.into() {
            f64::INFINITY
        } else if ways.is_foreseeable() && counting_seconds <= QUICK_SECONDS {
            counting_seconds
        } else {
            MOST_LISTING_SECONDS + COUNTS_A_RANK * counting_seconds
        };
        ways.list_or(ranking_seconds, f64::INFINITY, &budget.renewed(), DrawMethod::List, ranking)?
    } else if needs_shuffles {
        DrawMethod::Shuffles(Shuffles::new(form, total, budget)?)
    } else {
        ranking()?
    };
    Ok((count, method))
}

/// The ways that a sample is drawn from.
struct Population<'a> {
    form: &'a NormalForm,
    window: &'a Window,
    features: Features,
}

impl Population<'_> {
    /// Whether the count is one plan of the planner, which has an estimate.
    fn is_foreseeable(&self) -> bool {
        Solver::HANDLES.covers(self.features)
    }

    /// The number of ways. The method is a list if listing them was sooner than counting.
    fn count(&self, budget: &Budget<'_>) -> Result<(UBig, DrawMethod)> {
        let (Self { form, window, .. }, mut ranker) = (self, Ranker::new(self.form));
        let seconds = if self.is_foreseeable() {
            unless_over_limit(ranker.foresee(&window.first, budget))?.unwrap_or(f64::INFINITY)
        } else {
            let attempt = Turn::new(budget, QUICK_SECONDS).run_timed(|budget| ranker.count_window(window, budget));
            match unless_yielded(attempt)? {
                Some(count) => return Ok((count, DrawMethod::Ranks)),
                None => f64::INFINITY,
            }
        };
        budget.check()?;
        let listed = |list: Vec<Found>| (list.len().into(), DrawMethod::List(list));
        self.list_or(seconds, MOST_LISTING_SECONDS.min(budget.seconds() / 2.0), budget, listed, || {
            if self.is_foreseeable() && seconds > QUICK_SECONDS {
                rank::foresee(form, &window.first, &budget.renewed())?;
            }
            Ok((ranker.count_window(window, budget)?, DrawMethod::Ranks))
        })
    }

    /// Lets listing bid against a `rival` that counts, and takes `rival_seconds`. If listing wins, it gets one turn of at
    /// most `longest_turn` seconds, and its list goes to `listed`.
    fn list_or<T>(
        &self,
        rival_seconds: f64,
        longest_turn: f64,
        budget: &Budget<'_>,
        listed: impl Fn(Vec<Found>) -> T,
        mut rival: impl FnMut() -> Result<T>,
    ) -> Result<T> {
        enum Bidder {
            Rival,
            Listing,
        }
        let mut auction = Auction::new(self.features);
        auction.ask(Ranker::HANDLES.and(&[Feature::Window]), |_| Some(Bid::new(Bidder::Rival, rival_seconds, Ok(()))));
        if auction.has_bid() {
            auction
                .ask(walk::HANDLES.and(&[Feature::Window]), |_| Some(Bid::new(Bidder::Listing, QUICK_SECONDS, Ok(()))));
        }
        auction.run("sample", |bidder, _| match bidder {
            Bidder::Rival => rival().map(Some),
            Bidder::Listing => {
                let list = match rival_seconds.min(longest_turn) {
                    f64::INFINITY => self.list_if_few(budget)?,
                    seconds => unless_yielded(Turn::new(budget, seconds).run_timed(|budget| self.list_if_few(budget)))?
                        .flatten(),
                };
                Ok(list.map(&listed))
            }
        })
    }

    fn list_if_few(&self, budget: &Budget<'_>) -> Result<Option<Vec<Found>>> {
        let (mut cursor, mut list) = (Cursor::new(self.form, self.window.clone())?, Vec::new());
        let mut room = MOST_BYTES.min(budget.memory() / 2.0);
        while cursor.find(self.form, budget, &mut go_on)? {
            budget.check()?;
            let (total, pick) = cursor.pick();
            // The list may have twice the room that it needs.
            room -= (2 * size_of::<Found>() + size_of_val(total.as_words())) as f64
                + match &pick {
                    Pick::Mix(mix) => mix.iter().map(|term| size_of_val(term) + size_of_val(term.1.as_words())).sum(),
                    Pick::Sequence(places) => size_of_val(&places[..]),
                } as f64;
            if list.len() == FEW_WAYS || room < 0.0 {
                return Ok(None);
            }
            list.push((total, pick));
        }
        Ok(Some(list))
    }
}
