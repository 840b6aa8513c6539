//! Meeting in the middle: the mixes of a window of totals, in about the square root of the time to try them all.
//!
//! Split the moves in two halves. A mix meets the window just when the sum x of its left half and the sum y of its right
//! half have `low` ≤ x + y ≤ `high`, and sorting the sums finds all such pairs (Horowitz and Sahni, 1974). Neither half is
//! ever held whole. Each is the sums of two short sorted lists, from which any range of it can be made (Schroeppel and
//! Shamir, 1981). So the work goes slice by slice, within the cache and on any number of threads.
//!
//! The cost depends on the number of mixes and not on the size of the moves. That suits up to about 60 amounts, or a
//! dozen masses with many decimals.

mod best;
mod buckets;
mod choices;
mod join;
mod parts;
mod split;
mod sums;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashu_int::UBig;

pub(crate) use self::best::{BestMeeting, Wanted};
pub(crate) use self::choices::{Choice, Group, Scope};
use self::join::Halves;
pub(crate) use self::split::Split;
use crate::error::{Error, Remedy, Result, unless_over_limit};
use crate::runtime::{Budget, Cost};

const REMEDIES: &[Remedy] = &[Remedy::FewerMoves, Remedy::SmallerTarget];

/// A mix as one number, in which each move has some bits. Of two mixes, the greater code comes first in a list.
pub(crate) type Code = UBig;

/// The lists of sums for one [`Split`]. It takes any window within the one that was split for.
pub(crate) struct Meeting {
    pub(crate) split: Split,
    halves: AnyWidth,
}

enum AnyWidth {
    Word(Halves<i64>),
    Wide(Halves<i128>),
}

macro_rules! on_halves {
    ($meeting:expr, $halves:ident => $body:expr) => {
        match &$meeting.halves {
            AnyWidth::Word($halves) => $body,
            AnyWidth::Wide($halves) => $body,
        }
    };
}

/// A mix of a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    /// How far its total is above the window's first.
    pub(crate) excess: u128,
    /// Its code, if codes are short. Otherwise its places in the four lists, which lie far apart in memory.
    packed: u128,
}

impl Meeting {
    pub(crate) fn new(split: Split, budget: &Budget<'_>) -> Result<Self> {
        budget.admit("meeting in the middle", split.set_up(), REMEDIES)?;
        let halves = match split.is_wide {
            false => AnyWidth::Word(Halves::new(&split, budget)?),
            true => AnyWidth::Wide(Halves::new(&split, budget)?),
        };
        Ok(Self { split, halves })
    }

    #[inline]
    pub(crate) fn code(&self, mix: &Match) -> Code {
        match self.split.has_short_codes() {
            true => mix.packed.into(),
            false => self.codes([0, 32, 64, 96].map(|shift| (mix.packed >> shift) as u32)).into_iter().sum(),
        }
    }

    #[inline]
    fn codes(&self, places: [u32; 4]) -> [&Code; 4] {
        on_halves!(self, halves => halves.codes(places))
    }

    #[inline]
    fn pack(&self, excess: u128, places: [u32; 4]) -> Match {
        let packed = match self.split.has_short_codes() {
            true => self.codes(places).into_iter().flat_map(u128::try_from).sum(),
            false => places.into_iter().rfold(0, |packed, place| packed << 32 | u128::from(place)),
        };
        Match { excess, packed }
    }

    /// How many mixes have a free total from one end to the other.
    pub(crate) fn count(&self, ends: [&UBig; 2], budget: &Budget<'_>) -> Result<UBig> {
        let counts = on_halves!(self, halves => {
            halves.fold(&self.split, ends, budget, |sum: &mut u128, slice| {
                *sum += slice.count();
                Ok(())
            })
        });
        Ok(counts?.into_iter().sum::<u128>().into())
    }

    /// Those mixes in the order of the list; `None` if they take more than so many bytes.
    pub(crate) fn list(&self, ends: [&UBig; 2], bytes: f64, budget: &Budget<'_>) -> Result<Option<Vec<Match>>> {
        // A growing list has up to twice the room that it needs, and is copied as it is sorted.
        let most = (bytes / (3.5 * size_of::<Match>() as f64 + self.split.code_bytes())) as usize;
        let (found, too_many) = (AtomicUsize::new(0), || Error::over_limit("there are too many mixes to hold"));
        let parts = on_halves!(self, halves => halves.fold(&self.split, ends, budget, |list: &mut Vec<Match>, slice| {
            let (before, room) = (list.len(), most.saturating_sub(found.load(Relaxed)));
            (slice.sure_pairs() <= room as u128).then_some(()).ok_or_else(too_many)?;
            slice.for_each_mix(|excess, places| {
                (list.len() - before < room).then(|| list.push(self.pack(excess, places))).ok_or_else(too_many)
            })?;
            found.fetch_add(list.len() - before, Relaxed);
            Ok(())
        }));
        let Some(mut parts) = unless_over_limit(parts)? else { return budget.check().map(|()| None) };
        let mut list = if parts.len() == 1 { parts.remove(0) } else { parts.concat() };
        drop(parts);
        let totals = u128::try_from(ends[1] - ends[0]).expect("the ends are close") + 1;
        buckets::sort(&mut list, &mut Vec::new(), totals, |mix| mix.excess);
        for ties in list.chunk_by_mut(|a, b| a.excess == b.excess).filter(|ties| ties.len() > 1) {
            ties.sort_by_cached_key(|mix| Reverse(self.code(mix)));
        }
        Ok(Some(list))
    }

    /// The sum of `weight` over those mixes.
    pub(crate) fn sum(
        &self,
        ends: [&UBig; 2],
        weight: impl Fn(&Code) -> Result<UBig> + Sync,
        budget: &Budget<'_>,
    ) -> Result<UBig> {
        let sums = on_halves!(self, halves => halves.fold(&self.split, ends, budget, |sum: &mut UBig, slice| {
            budget.admit("meeting in the middle", Cost { seconds: 0.0, bytes: slice.bytes() }, REMEDIES)?;
            slice.for_each_mix(|_, places| weight(&halves.codes(places).into_iter().sum()).map(|weight| *sum += weight))
        }));
        Ok(sums?.into_iter().sum())
    }
}
