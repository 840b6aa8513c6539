//! A mix that meets the lower bound, where the moves are numerous enough to make such mixes common.
//!
//! At one length, most of the mix is fixed so that little slack is left, and only a *core* of moves near the end of the
//! greedy fill may depart (Balas and Zemel, 1980). Four lists of N changes each give N⁴ mixes, and a slice of the meeting
//! is enough to find one that meets the target. So moves of size a take about ∛a steps. The core grows until a mix is likely.

use std::rc::Rc;

use dashu_int::IBig;

use super::horowitz_sahni::fixed_length::FixedLength;
use super::horowitz_sahni::{Job, formulating_seconds};
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::optimize::incumbent::{Incumbent, Objective, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::{Relaxation, cheapest_length};
use crate::search::optimize::undecided::Undecided;
use crate::search::tuning::balas_zemel::{AMPLE_LENGTH, FIRST_MOVES, SEARCH_IN_LISTS, SLACK_IN_LOADS};

/// A core with more moves would make lists that are too long to hold.
const MOST_MOVES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct BalasZemel {
    /// The least length that may still give a mix, and the size of the next core.
    length: IBig,
    moves: usize,
    /// The load of the last core's lists.
    load: i128,
    job: Option<Job>,
}

impl BalasZemel {
    /// A search for the cheapest mix has a relaxation.
    pub(super) fn run(
        &mut self,
        items: &Items,
        relaxation: Option<&Relaxation>,
        incumbent: &mut Incumbent,
        turn: &mut Turn,
    ) -> Attempt {
        while !incumbent.is_proven() {
            self.search(items, incumbent, turn)?;
            if !incumbent.is_proven() {
                self.widen(items, relaxation, incumbent, turn)?;
            }
        }
        Ok(())
    }

    fn search(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        let Some(job) = &mut self.job else { return Ok(()) };
        let most_seconds = SEARCH_IN_LISTS * job.meeting.list_seconds;
        while job.meeting.seconds_to_a_mix().is_some_and(|seconds| seconds <= most_seconds) {
            job.meeting.advance(turn)?;
        }
        job.mix(items).into_iter().for_each(|mix| incumbent.offer(mix));
        self.job = None;
        Ok(())
    }

    /// Makes the lists of larger and larger cores, until one is likely to hold a mix.
    fn widen(
        &mut self,
        items: &Items,
        relaxation: Option<&Relaxation>,
        incumbent: &Incumbent,
        turn: &mut Turn,
    ) -> Attempt {
        let seconds = formulating_seconds(items, incumbent);
        turn.spend(seconds)?;
        let (undecided, totals, lengths) = best_region(items, relaxation, incumbent).ok_or(Stop::Yielded)?;
        self.length = lengths.low.max(self.length.clone());
        let pool = (self.length <= lengths.high).then(|| FixedLength::new(items, &undecided, &self.length, &totals));
        let (pool, undecided) = (pool.flatten().ok_or(Stop::Yielded)?, Rc::new(undecided));
        while self.moves < MOST_MOVES {
            turn.spend(seconds / 2.0)?;
            let moves = self.moves.max(FIRST_MOVES);
            let load = pool.lowered_to(SLACK_IN_LOADS * self.load).load_of(moves);
            let formulation = pool.lowered_to(SLACK_IN_LOADS * load).by_core(moves, load);
            let job = Job::new(formulation, &undecided, turn)?.ok_or(Stop::Yielded)?;
            // A core that may lose half of the slack in each list holds nearly all the mixes of its length.
            let is_last = load >= pool.most_slack() / 2;
            (self.load, self.moves) = (load, if is_last { moves } else { moves + moves / 4 });
            self.length += u8::from(is_last);
            if is_last || job.meeting.seconds_to_a_mix().is_some() {
                self.job = Some(job);
                return Ok(());
            }
        }
        Err(Stop::Yielded)
    }
}

/// Items, totals and lengths whose every mix has the lowest open score. For the shortest mix, that holds only for the
/// first length, but a mix of a later length is still worth having.
fn best_region(
    items: &Items,
    relaxation: Option<&Relaxation>,
    incumbent: &Incumbent,
) -> Option<(Undecided, Span, Span)> {
    let (mut best, score) = (incumbent.clone(), incumbent.scores().low);
    if incumbent.objective != Objective::Shortest {
        best.keep_up_to(score.clone());
    }
    let undecided = match relaxation {
        None => Undecided::fitting(items, &best),
        Some(relaxation) => {
            best.totals = best.totals.within(&relaxation.totals_up_to(&score));
            if !relaxation.length_rate.cost.is_zero() {
                let length = cheapest_length(items, &relaxation.length_rate);
                best.lengths = best.lengths.within(&Span { low: length.clone(), high: length.clone() });
            }
            Undecided::within(items, relaxation, relaxation.ties())
        }
    };
    let mut lengths = undecided.lengths(items, &best.totals)?.within(&best.lengths);
    if best.is_proven() || lengths.is_empty() {
        return None;
    }
    if incumbent.objective != Objective::Shortest {
        lengths.low += (lengths.width() / 2u8).min(AMPLE_LENGTH.into());
    }
    Some((undecided, best.totals, lengths))
}
