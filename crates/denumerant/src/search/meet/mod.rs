//! Meeting in the middle: the mixes of a window of totals, in about the square root of the time to try them all.
//!
//! MeetingPlan the moves in two halves. A mix meets the window just when the sum x of its left half and the sum y of its right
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
mod plan;
mod sums;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashu_int::UBig;

pub(crate) use self::best::{BestMeeting, Wanted};
pub(crate) use self::choices::{Choice, Quarter, Scope};
use self::join::FourLists;
pub(crate) use self::plan::MeetingPlan;
use crate::error::{Error, Remedy, Result, unless_over_limit};
use crate::problem::Uses;
use crate::runtime::{Budget, Cost};

const REMEDIES: &[Remedy] = &[Remedy::FewerMoves, Remedy::SmallerTarget];
/// A window with too many mixes is tried again with so many times fewer totals.
const NARROWING: u128 = 16;

/// A mix as one number, in which each move has some bits. Of two mixes, the greater code comes first in a list.
pub(crate) type Code = UBig;

/// The lists of sums for one [`MeetingPlan`]. It takes any window within the one that was split for.
pub(crate) struct Meeting {
    pub(crate) plan: MeetingPlan,
    halves: AnyWidth,
}

enum AnyWidth {
    Word(FourLists<i64>),
    Wide(FourLists<i128>),
}

macro_rules! on_halves {
    ($meeting:expr, $halves:ident => $body:expr) => {
        match &$meeting.halves {
            AnyWidth::Word($halves) => $body,
            AnyWidth::Wide($halves) => $body,
        }
    };
}

/// The mixes of a window, in the order of the list. Each is one number: how far its total is above the window's first,
/// and below that either its code, inverted so that it sorts rightly, or its place in each of the four lists.
pub(crate) struct Matches {
    pub(crate) meeting: Meeting,
    mixes: Vec<u128>,
    packing: Packing,
}

#[derive(Clone, Copy)]
struct Packing {
    low_bits: u32,
    /// The bits of each place, unless there is room for the code. Places lead to reads from far apart in memory.
    place_bits: Option<[u32; 4]>,
}

impl Matches {
    /// How far the total of the mix at `index` is above the window's first; `None` past the last mix.
    #[inline]
    pub(crate) fn excess(&self, index: usize) -> Option<u128> {
        self.mixes.get(index).map(|mix| mix >> self.packing.low_bits)
    }

    #[inline]
    pub(crate) fn code(&self, index: usize) -> Code {
        self.meeting.unpack(self.mixes[index], self.packing)
    }

    pub(crate) fn uses(&self, index: usize) -> Uses {
        self.meeting.plan.uses(&self.code(index))
    }
}

impl Meeting {
    pub(crate) fn new(plan: MeetingPlan, budget: &Budget<'_>) -> Result<Self> {
        budget.admit("meeting in the middle", plan.set_up(), REMEDIES)?;
        let halves = match plan.is_wide {
            false => AnyWidth::Word(FourLists::new(&plan, budget)?),
            true => AnyWidth::Wide(FourLists::new(&plan, budget)?),
        };
        Ok(Self { plan, halves })
    }

    /// For a window of so many totals; `None` if they leave no room.
    fn packing(&self, totals: u128) -> Option<Packing> {
        let (room, place_bits) =
            (totals.leading_zeros(), on_halves!(self, halves => halves.keys().map(|keys| keys.len().ilog2() + 1)));
        let by_code = u32::try_from(self.plan.code_bits).ok().map(|low_bits| Packing { low_bits, place_bits: None });
        let by_places = Packing { low_bits: place_bits.iter().sum(), place_bits: Some(place_bits) };
        by_code.into_iter().chain([by_places]).find(|packing| packing.low_bits < room)
    }

    #[inline]
    fn unpack(&self, mut mix: u128, Packing { low_bits, place_bits }: Packing) -> Code {
        let Some(place_bits) = place_bits else { return (!mix & ((1 << low_bits) - 1)).into() };
        let take = |bits: u32| {
            let place = mix as u32 & ((1 << bits) - 1);
            mix >>= bits;
            place
        };
        self.codes(place_bits.map(take)).into_iter().sum()
    }

    #[inline]
    fn codes(&self, places: [u32; 4]) -> [&Code; 4] {
        on_halves!(self, halves => halves.codes(places))
    }

    #[inline]
    fn pack(&self, excess: u128, places: [u32; 4], Packing { low_bits, place_bits }: Packing) -> u128 {
        match place_bits {
            Some(bits) => {
                places.into_iter().zip(bits).rfold(excess, |mix, (place, bits)| mix << bits | u128::from(place))
            }
            None => {
                ((excess + 1) << low_bits) - 1 - self.codes(places).into_iter().flat_map(u128::try_from).sum::<u128>()
            }
        }
    }

    /// How many mixes have a free total from one end to the other.
    pub(crate) fn count(&self, ends: [&UBig; 2], budget: &Budget<'_>) -> Result<UBig> {
        let counts = on_halves!(self, halves => {
            halves.fold(&self.plan, ends, budget, |sum: &mut u128, slice| {
                *sum += slice.count();
                Ok(())
            })
        });
        Ok(counts?.into_iter().sum::<u128>().into())
    }

    /// Those mixes, and the last total that they cover. If the mixes take more than so many bytes, it covers only the first
    /// totals of the window. `None` if even one total has too many.
    pub(crate) fn list(
        self,
        [low, high]: [&UBig; 2],
        bytes: f64,
        budget: &Budget<'_>,
    ) -> Result<Option<(Matches, UBig)>> {
        let mut totals = u128::try_from(high - low).expect("the keys fit two words") + 1;
        loop {
            let high = low + (totals - 1);
            if let Some(packing) = self.packing(totals)
                && let Some(mut mixes) = self.find([low, &high], packing, bytes, budget)?
            {
                buckets::sort(&mut mixes, &mut Vec::new(), totals << packing.low_bits, |&mix| mix);
                let alike = |a: &u128, b: &u128| packing.place_bits.is_some() && (a ^ b) >> packing.low_bits == 0;
                mixes
                    .chunk_by_mut(alike)
                    .for_each(|ties| ties.sort_by_cached_key(|&mix| Reverse(self.unpack(mix, packing))));
                return Ok(Some((Matches { meeting: self, mixes, packing }, high)));
            } else if totals == 1 {
                return Ok(None);
            }
            totals = totals.div_ceil(NARROWING);
        }
    }

    /// The packed mixes, in no order; `None` if they take more than so many bytes.
    fn find(&self, ends: [&UBig; 2], packing: Packing, bytes: f64, budget: &Budget<'_>) -> Result<Option<Vec<u128>>> {
        // A growing list has up to twice the room that it needs, and is copied as it is sorted.
        let sorting = packing.place_bits.map_or(0.0, |_| 2.0 * size_of::<Code>() as f64 + self.plan.code_bytes());
        let most = (bytes / (3.0 * size_of::<u128>() as f64 + sorting)) as usize;
        let (found, too_many) = (AtomicUsize::new(0), || Error::over_limit("there are too many mixes to hold"));
        let parts = on_halves!(self, halves => halves.fold(&self.plan, ends, budget, |list: &mut Vec<u128>, slice| {
            let (before, room) = (list.len(), most.saturating_sub(found.load(Relaxed)));
            (slice.sure_pairs() <= room as u128).then_some(()).ok_or_else(too_many)?;
            slice.for_each_mix(|excess, places| {
                (list.len() - before < room).then(|| list.push(self.pack(excess, places, packing))).ok_or_else(too_many)
            })?;
            found.fetch_add(list.len() - before, Relaxed);
            Ok(())
        }));
        let Some(mut parts) = unless_over_limit(parts)? else { return budget.check().map(|()| None) };
        Ok(Some(if parts.len() == 1 { parts.remove(0) } else { parts.concat() }))
    }

    /// The sum of `weight` over those mixes.
    pub(crate) fn sum(
        &self,
        ends: [&UBig; 2],
        weight: impl Fn(&Code) -> Result<UBig> + Sync,
        budget: &Budget<'_>,
    ) -> Result<UBig> {
        let sums = on_halves!(self, halves => halves.fold(&self.plan, ends, budget, |sum: &mut UBig, slice| {
            budget.admit("meeting in the middle", Cost { seconds: 0.0, bytes: slice.bytes() }, REMEDIES)?;
            slice.for_each_mix(|_, places| weight(&halves.codes(places).into_iter().sum()).map(|weight| *sum += weight))
        }));
        Ok(sums?.into_iter().sum())
    }
}
