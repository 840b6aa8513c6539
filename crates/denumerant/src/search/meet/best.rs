//! The change of the lowest score among those that meet a window: one change from each of four [quarters](Quarter).
//!
//! The partners of the rising left sums are a sliding range of the right sums, so a queue of rising scores gives the best
//! partner of each. The search goes part by part, so it can pause when its turn ends, and stop at a score that is known
//! to be the best.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::choices::{Choice, Quarter};
use super::costing::{counting_seconds, listing_seconds};
use super::join::{Entry, Slice};
use super::lists::{AnyLists, FourLists, Sum, Width, on_lists};
use super::parts::{Part, WindowedLists};
use crate::error::Result;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::runtime::{Budget, Cost, Meter, costs};
use crate::search::tuning::meet::{BYTES_A_SUM, LISTS_SHARE, MOST_MISSED_MIXES, MOST_PARTS_AT_ONCE, SET_UP_SECONDS};

/// What is searched for.
pub(crate) struct MeetingGoal {
    /// The outer and the inner quarter of the left half, and those of the right.
    pub(crate) quarters: [Quarter; 4],
    /// The least and the most that the keys may add up to.
    pub(crate) window: [i128; 2],
    /// No smaller left sum need be tried.
    pub(crate) least_left: i128,
    /// No change has a lower score, so the search ends at this one.
    pub(crate) least_score: i128,
    /// Whether the quarters have the same choices, whose `most` then holds for all of them together. They have no scores.
    pub(crate) share_choices: bool,
}

impl MeetingGoal {
    /// The changes of the lowest score, one from each quarter, whose keys add up to a sum within `window`. No change has a
    /// lower score than `least_score`.
    pub(crate) fn new(quarters: [Quarter; 4], window: [i128; 2], least_score: i128) -> Self {
        Self { quarters, window, least_left: i128::MIN, least_score, share_choices: false }
    }

    fn sample<'a, S: Sum>(&self, lists: &'a FourLists<S>) -> WindowedLists<'a, S> {
        WindowedLists { keys: lists.keys(), window: self.window }
    }
}

/// A search under way.
pub(crate) struct BestMeeting {
    wanted: MeetingGoal,
    lists: AnyLists,
    /// What is still to be searched. The last part is next.
    parts: Vec<Part>,
    parts_at_once: usize,
    best: Option<Found>,
    missed_mixes: f64,
    searched_seconds: f64,
    pub(crate) list_seconds: f64,
    /// The memory of the lists, and that of one thread at work.
    bytes: [f64; 2],
}

/// A score, and the place of its change in each list.
type Found = (i128, [u32; 4]);

enum Outcome {
    Searched(Option<Found>),
    TooCrowded,
}

impl BestMeeting {
    /// Yields if the lists would be too long for the turn or the memory, or their numbers for two words.
    pub(crate) fn new(wanted: MeetingGoal, turn: &mut Turn) -> Attempt<Self> {
        turn.spend(SET_UP_SECONDS)?;
        let ends = wanted.window.map(|end| (end as f64).abs());
        let width = Width::of(&wanted.quarters, ends[0] + ends[1]).ok_or(Stop::Yielded)?;
        let (budget, change_bytes) = (turn.budget(), width.bytes_a_change() as f64);
        // A few searches may be under way at once.
        let memory = budget.memory() / 4.0;
        let most = (LISTS_SHARE * turn.left() / listing_seconds(1.0)).min(memory / change_bytes) as usize;
        let mut counts = [0; 4];
        for (list, quarter) in wanted.quarters.iter().enumerate() {
            // The left half is never much the longer.
            let room = (most - counts.iter().sum::<usize>()) / if list < 2 { 2 } else { 1 };
            let count = quarter.count(room).filter(|&count| count <= room);
            turn.spend(counting_seconds(count.unwrap_or(room) as f64))?;
            counts[list] = count.ok_or(Stop::Yielded)?;
        }
        let changes = counts.iter().sum::<usize>() as f64;
        if !budget.can_give(Cost { seconds: 0.0, bytes: changes * change_bytes }) {
            return Err(Stop::Yielded);
        }
        turn.spend(listing_seconds(changes))?;
        let lists = AnyLists::new(&wanted.quarters, counts, width, budget)?;

        let slice = on_lists!(lists, lists => wanted.sample(lists).slice());
        let sums = (counts[0] as f64 * counts[1] as f64) + (counts[2] as f64 * counts[3] as f64);
        let bytes = [changes * change_bytes, slice.min(sums) * BYTES_A_SUM];
        let fits = budget.can_give(Cost { seconds: 0.0, bytes: bytes[0] + bytes[1] + 2.0 * memory.min(bytes[0]) });
        fits.then_some(()).ok_or(Stop::Yielded)?;
        Ok(Self {
            parts: on_lists!(lists, lists => wanted.sample(lists).first_parts(wanted.least_left)),
            wanted,
            lists,
            parts_at_once: 1,
            best: None,
            missed_mixes: 0.0,
            searched_seconds: 0.0,
            list_seconds: SET_UP_SECONDS + listing_seconds(changes),
            bytes,
        })
    }

    /// Whether the [best change](Self::best) so far is the best of all.
    pub(crate) fn is_finished(&self) -> bool {
        self.parts.is_empty()
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.searched_seconds > 0.0
    }

    /// About what the rest of the search takes.
    pub(crate) fn seconds_left(&self) -> f64 {
        self.parts.iter().map(|part| part.seconds).sum()
    }

    /// About how long it takes to find the next change that meets the window; `None` if there is probably none.
    pub(crate) fn seconds_to_a_mix(&self) -> Option<f64> {
        let (mut seconds, mut lacking) = (0.0, 1.0);
        for part in self.parts.iter().rev().take_while(|_| self.missed_mixes < MOST_MISSED_MIXES) {
            seconds += part.seconds * (lacking / part.mixes).min(1.0);
            lacking -= part.mixes;
            if lacking <= 0.0 {
                return Some(seconds);
            }
        }
        None
    }

    /// The choices of the best change so far, and how often it takes each.
    pub(crate) fn best(&self) -> Option<Vec<(&Choice, u32)>> {
        let choice = |(list, place, count): (usize, usize, u32)| (&self.wanted.quarters[list].choices[place], count);
        self.best.map(|(_, places)| self.lists.taken(places).map(choice).collect())
    }

    /// Searches some more parts, on all threads. It yields if the turn has no room for one.
    pub(crate) fn advance(&mut self, turn: &mut Turn) -> Attempt {
        let (mut jobs, mut seconds) = (Vec::new(), 0.0);
        while jobs.len() < self.parts_at_once {
            on_lists!(self.lists, lists => self.wanted.sample(lists).trim_last(&mut self.parts, self.searched_seconds));
            let Some(part) = self.parts.pop_if(|part| seconds + part.seconds < 0.99 * turn.left()) else { break };
            seconds += part.seconds;
            jobs.push(part);
        }
        if jobs.is_empty() {
            return self.is_finished().then_some(()).ok_or(Stop::Yielded);
        }
        self.parts_at_once = (2 * self.parts_at_once).min(MOST_PARTS_AT_ONCE);

        // A job that ends the search lets the later jobs stop, but not the earlier: the first in order must win.
        let (budget, last_needed) = (turn.budget(), AtomicUsize::new(usize::MAX));
        let (least_score, [list_bytes, job_bytes]) = (self.wanted.least_score, self.bytes);
        let ends_search = |outcome: &Outcome| match outcome {
            Outcome::Searched(found) => found.is_some_and(|(score, _)| score <= least_score),
            Outcome::TooCrowded => true,
        };
        let cost = Cost { seconds, bytes: budget.job_bytes(job_bytes, 3.0 * list_bytes + job_bytes) };
        let outcomes = budget.map(jobs.iter().enumerate(), cost, |(index, part)| {
            let is_needed = || index <= last_needed.load(Relaxed);
            let outcome = on_lists!(self.lists, lists => self.search(lists, part, &is_needed, budget))?;
            if ends_search(&outcome) {
                last_needed.fetch_min(index, Relaxed);
            }
            Ok(outcome)
        })?;
        for (part, outcome) in jobs.iter().zip(outcomes) {
            turn.spend(part.seconds)?;
            self.searched_seconds += part.seconds;
            self.missed_mixes += part.mixes;
            let Outcome::Searched(found) = outcome else {
                // It can never finish now.
                self.parts = vec![Part::endless()];
                return Err(Stop::Yielded);
            };
            self.best = self.best.into_iter().chain(found).min_by_key(|(score, _)| *score);
            if ends_search(&outcome) {
                self.parts.clear();
                break;
            }
        }
        Ok(())
    }

    fn search<S: Sum>(
        &self,
        lists: &FourLists<S>,
        part: &Part,
        is_needed: &dyn Fn() -> bool,
        budget: &Budget,
    ) -> Result<Outcome> {
        let (mut best, mut is_crowded, [low, high]) = (None::<Found>, false, self.wanted.window);
        if is_needed() {
            let (window, slice) = ([high, high - low].map(S::of), self.wanted.sample(lists).slice() as usize);
            lists.for_each_slice(part.range.map(S::of), window, slice, budget, |slice| {
                is_crowded = slice.bytes() > self.bytes[1];
                if !is_crowded {
                    let found =
                        if self.wanted.share_choices { self.first_in(slice, budget)? } else { best_in(lists, slice) };
                    best = best.into_iter().chain(found).min_by_key(|(score, _)| *score);
                }
                let is_done =
                    is_crowded || !is_needed() || best.is_some_and(|(score, _)| score <= self.wanted.least_score);
                Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
        }
        Ok(if is_crowded { Outcome::TooCrowded } else { Outcome::Searched(best) })
    }

    /// The first change that takes no choice too often.
    fn first_in<S: Sum>(&self, slice: &mut Slice<'_, S>, budget: &Budget) -> Result<Option<Found>> {
        let mut meter = Meter::with_step(budget, 2.0 * costs::BIG_OPERATION);
        for (left, rights) in slice.matches() {
            meter.add(rights.len())?;
            for places in rights.iter().map(|right| [left.outer, left.inner, right.outer, right.inner]) {
                let times = |place| self.lists.taken(places).filter(move |other| other.1 == place).map(|other| other.2);
                let is_in_stock = |(list, place, _): (usize, usize, u32)| {
                    u64::from(times(place).sum::<u32>()) <= self.wanted.quarters[list].choices[place].most
                };
                if self.lists.taken(places).all(is_in_stock) {
                    return Ok(Some((0, places)));
                }
            }
        }
        Ok(None)
    }
}

fn best_in<S: Sum>(lists: &FourLists<S>, slice: &mut Slice<'_, S>) -> Option<Found> {
    let score =
        |half: usize, entry: &Entry<S>| lists.0[2 * half].score(entry.outer) + lists.0[2 * half + 1].score(entry.inner);
    let (mut best, mut queue) = (None::<Found>, VecDeque::<(S, &Entry<S>)>::new());
    for (left, rights) in slice.matches() {
        // The last in the queue has the greatest sum that was seen so far.
        let seen = queue.back().map_or(0, |(_, last)| rights.partition_point(|right| right.sum <= last.sum));
        for right in &rights[seen..] {
            let own = score(1, right);
            queue.truncate(queue.partition_point(|(other, _)| *other < own));
            queue.push_back((own, right));
        }
        queue.drain(..queue.partition_point(|(_, right)| right.sum < left.sum));
        let (right_score, right) = queue[0];
        let whole = (score(0, left) + right_score).wide();
        if best.is_none_or(|(best, _)| whole < best) {
            best = Some((whole, [left.outer, left.inner, right.outer, right.inner]));
        }
    }
    best
}
