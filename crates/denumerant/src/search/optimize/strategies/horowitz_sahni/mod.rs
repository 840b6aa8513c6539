//! The best mix by [meeting in the middle](crate::search::meet) (Horowitz and Sahni, 1974): numbers of up to 120 bits, and
//! few mixes to choose from.
//!
//! - [`AllLengths`] takes all the moves at once, for any objective. It suits up to about 55.
//! - [`Deepening`] finds the shortest mix among many moves, one length after another.
//!
//! The cost of a meeting is known once its lists are made, so it begins only in a turn that is nearly long enough.

mod all_lengths;
mod deepening;
pub(super) mod fixed_length;
mod reduced_costs;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid};

use self::all_lengths::AllLengths;
use self::deepening::Deepening;
use crate::runtime::costs;
use crate::runtime::turns::{Attempt, Stop, Turn, unless_yielded};
use crate::search::meet::{BestMeeting, MeetingGoal};
use crate::search::optimize::incumbent::{Incumbent, Mix, Objective};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;
use crate::search::optimize::undecided::Undecided;
use crate::search::tuning::horowitz_sahni::{MOST_TURNS, OPERATIONS_AN_ITEM, QUICK_IN_LISTS, SHARE_FOR_LENGTHS};

/// Longer numbers do not fit the keys.
const MOST_BITS: usize = 120;

/// A search among the changes to a mix. The items of its choices are places among the undecided items.
pub(super) struct Formulation {
    wanted: MeetingGoal,
    /// The further uses of each undecided item before any change.
    uses: Vec<IBig>,
    filling: Filling,
}

/// What one undecided item makes up after a change.
enum Filling {
    Nothing,
    /// The length that the mix had before.
    Length(usize),
    /// The total nearest to `end`, from below or from above.
    Total {
        place: usize,
        end: IBig,
        is_below: bool,
    },
}

/// A [`Formulation`] whose lists are made.
pub(super) struct Job {
    pub(super) meeting: BestMeeting,
    undecided: Rc<Undecided>,
    uses: Vec<IBig>,
    filling: Filling,
    /// Whether it ends with the first mix that it finds.
    takes_any: bool,
}

impl Job {
    /// `None` if the lists are too long for now.
    pub(super) fn new(formulation: Formulation, undecided: &Rc<Undecided>, turn: &mut Turn) -> Attempt<Option<Self>> {
        let Formulation { wanted, uses, filling } = formulation;
        let takes_any = wanted.quarters.iter().flat_map(|quarter| &quarter.choices).all(|choice| choice.score == 0);
        let meeting = unless_yielded(BestMeeting::new(wanted, turn))?;
        Ok(meeting.map(|meeting| Self { meeting, undecided: undecided.clone(), uses, filling, takes_any }))
    }

    fn likely_seconds(&self) -> f64 {
        self.meeting.seconds_to_a_mix().filter(|_| self.takes_any).unwrap_or_else(|| self.meeting.seconds_left())
    }

    /// Whether it is nearly as quick as its lists were, so that the lists of another formulation cannot repay themselves.
    fn is_quick(&self) -> bool {
        self.likely_seconds() < QUICK_IN_LISTS * self.meeting.list_seconds
    }

    /// Searches on for as long as the end is in sight, and offers the best mix so far.
    fn run(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        let (mut attempt, most_seconds) = (Ok(()), MOST_TURNS * turn.left());
        while attempt.is_ok() && !self.meeting.is_finished() {
            attempt =
                if self.likely_seconds() <= most_seconds { self.meeting.advance(turn) } else { Err(Stop::Yielded) };
        }
        self.mix(items).into_iter().for_each(|mix| incumbent.offer(mix));
        attempt
    }

    pub(super) fn mix(&self, items: &Items) -> Option<Mix> {
        let (taken, mut uses) = (self.meeting.best()?, self.uses.clone());
        for (choice, count) in taken {
            let change = if choice.is_removal { -i64::from(count) } else { count.into() };
            choice.item.into_iter().for_each(|place| uses[place] += change);
            if let Filling::Length(place) = self.filling {
                uses[place] -= change;
            }
        }
        if let Filling::Total { place, end, is_below } = &self.filling {
            let rest = end - self.undecided.mix(items, uses.clone()).total;
            let value = &items.values[self.undecided.items[*place]];
            uses[*place] += if *is_below { rest.div_euclid(value) } else { -(-rest).div_euclid(value) };
        }
        Some(self.undecided.mix(items, uses))
    }
}

/// The meetings of one search that end in a proof.
#[derive(Default)]
pub(super) struct HorowitzSahni {
    whole: AllLengths,
    lengths: Deepening,
}

impl HorowitzSahni {
    /// A search for the cheapest mix has a relaxation.
    pub(super) fn run(
        &mut self,
        items: &Items,
        relaxation: Option<&Relaxation>,
        incumbent: &mut Incumbent,
        turn: &mut Turn,
    ) -> Attempt {
        while !incumbent.is_proven() {
            let whole_seconds = self.whole.prepare(items, relaxation, incumbent, turn)?;
            if incumbent.objective == Objective::Shortest {
                let most_seconds = whole_seconds.map_or(f64::INFINITY, |seconds| SHARE_FOR_LENGTHS * seconds);
                self.lengths.run(items, incumbent, most_seconds, turn)?;
            }
            if !incumbent.is_proven() {
                self.whole.run(items, incumbent, turn)?;
            }
        }
        Ok(())
    }
}

/// About what it takes to formulate a meeting.
pub(super) fn formulating_seconds(items: &Items, incumbent: &Incumbent) -> f64 {
    let bits = incumbent.totals.high.bit_len().max(items.credit.bit_len());
    (items.values.len() as f64 + 10.0) * OPERATIONS_AN_ITEM * costs::multiply_add(bits, bits / 2)
}

fn narrow(number: &IBig) -> Option<i128> {
    i128::try_from(number).ok().filter(|_| number.bit_len() <= MOST_BITS)
}

/// No list can take a choice more often than a word can count.
fn word(count: impl TryInto<u64>) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}
