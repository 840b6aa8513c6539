//! The values that a stock of 0 takes out of a list's ranges, as in `1..9,4:0`.
//!
//! A range is cut into the pieces between its holes, so that a long one is still not written out. The entry that made
//! a hole is no move either. A stock of 0 on a value that no range has is left as it is.

use std::collections::BTreeSet;
use std::ops::Bound::{Included, Unbounded};

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};

use super::move_list::{Entry, collect};
use crate::error::{Error, Result};
use crate::model::ranges::open_range_refused;
use crate::model::{Amount, Bounds};

/// The most machine words in all the values that are tried against ranges.
const MOST_WORDS_TRIED: usize = 10_000_000;

#[derive(Default)]
pub(super) struct Holes {
    values: BTreeSet<Amount>,
    words_tried: usize,
}

impl Entry<'_> {
    fn makes_holes(&self) -> bool {
        self.name.is_none() && self.stock.as_ref().and_then(Bounds::most).is_some_and(UBig::is_zero)
    }

    fn may_have_holes(&self) -> bool {
        self.values.single().is_none() && !self.makes_holes()
    }

    /// The part of a range from the value at `start` to the one before `end`, or else to the range's own end.
    fn piece(&self, start: &UBig, end: Option<&UBig>) -> Option<Self> {
        let mut piece = self.clone();
        piece.values.first.units += &self.values.step * start;
        piece.is_open &= end.is_none();
        if !piece.is_open {
            piece.values.len = end.unwrap_or(&self.values.len) - start;
        }
        (!piece.values.len.is_zero()).then_some(piece)
    }
}

impl Holes {
    /// The holes that `entries` make in one another. An entry with a fault is left for the caller to refuse.
    pub(super) fn among<'a>(entries: impl Iterator<Item = Result<Entry<'a>>> + Clone) -> Result<Self> {
        let entries = entries.map_while(Result::ok);
        let (makers, ranges) = (entries.clone().filter(Entry::makes_holes), entries.filter(Entry::may_have_holes));
        if makers.clone().next().is_none() || ranges.clone().next().is_none() {
            return Ok(Self::default());
        }
        let ended = |maker: Entry<'a>| match maker.is_open {
            true => Err(open_range_refused(maker.text, "a stock of 0 beside another range")),
            false => Ok(maker),
        };
        let values = collect(makers.map(ended))?.all()?.iter().map(|item| item.value().clone()).collect();
        let (mut candidates, mut values) = (Self { values, words_tried: 0 }, BTreeSet::new());
        for range in ranges {
            values.extend(candidates.places_in(&range)?.iter().map(|place| range.values.at(place)));
        }
        Ok(Self { values, words_tried: 0 })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// What is left of `entry`.
    pub(super) fn cut<'a>(&mut self, entry: Entry<'a>) -> Result<impl Iterator<Item = Entry<'a>> + use<'a>> {
        let places = if entry.may_have_holes() || entry.makes_holes() { self.places_in(&entry)? } else { Vec::new() };
        let mut start = UBig::ZERO;
        Ok(places.into_iter().map(Some).chain([None]).filter_map(move |end| {
            let piece = entry.piece(&start, end.as_ref());
            start = end.unwrap_or_default() + 1u8;
            piece
        }))
    }

    /// After how many steps `entry` meets each of the values, in rising order.
    fn places_in(&mut self, entry: &Entry<'_>) -> Result<Vec<UBig>> {
        let [first, last] = entry.values.ends();
        let step = Amount { units: entry.values.step.clone().into(), scale: first.scale.clone() };
        let mut places = Vec::new();
        for value in self.values.range((Included(&first), if entry.is_open { Unbounded } else { Included(&last) })) {
            let scale = first.scale.common(&value.scale);
            let distance = (value.units_at(&scale) - first.units_at(&scale)).unsigned_abs();
            self.words_tried += 1 + distance.bit_len().max(first.units.bit_len()) / 64;
            if self.words_tried > MOST_WORDS_TRIED {
                return Err(Error::over_limit("too many values are taken out of ranges; list the moves that are left"));
            }
            let (place, rest) = distance.div_rem(step.units_at(&scale).unsigned_abs());
            places.extend(rest.is_zero().then_some(place));
        }
        Ok(places)
    }
}
