//! What a meeting costs.
//!
//! The same formulas serve whether the lengths of the lists are known, as they are in a search for the best mix, or only
//! [bounded](Size), as they are when a count is planned.

use super::choices::{ChangeBounds, Choice};
use crate::problem::bound::{self, Bin};
use crate::search::tuning::meet::{
    COUNTED_CHANGE_SECONDS, FILTERED_SUM_SECONDS, LEAST_SLICE, LEAST_SUMS_A_RUN, LISTED_CHANGE_SECONDS, RUN_SECONDS,
    RUNS_TO_BEGIN, SEEK_SECONDS, SORTED_SUM_SECONDS, SORTED_SUMS_A_MIX, SUMS_A_RUN,
};

/// How many changes some choices can make: an upper bound, and an estimate.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) most: f64,
    pub(super) likely: f64,
}

impl Size {
    /// None of the choices is a removal.
    pub(super) fn of<'a>(choices: impl IntoIterator<Item = &'a Choice> + Clone, scope: &ChangeBounds) -> Self {
        let within = |limit: f64, size: fn(&Choice) -> f64| {
            let bin = |choice: &Choice| Bin {
                // The floor keeps the logarithm of a load of 0 finite.
                ln_share: (size(choice) / limit.max(0.5)).ln().max(-200.0),
                ln_choices: (choice.most as f64).ln_1p(),
                moves: 1.0,
            };
            let (nats, tilt) = bound::mixes_up_to(&Vec::from_iter(choices.clone().into_iter().map(bin)));
            // Near the limit the totals are spread about as a normal distribution is, whose peak the bound overlooks.
            Self { most: nats.exp() * 1.001 + 1.0, likely: nats.exp() / (1.0 + (std::f64::consts::TAU * tilt).sqrt()) }
        };
        let by_load = within(scope.loads[1] as f64, |choice| choice.load as f64);
        let by_length =
            if scope.additions[1] < u64::MAX { within(scope.additions[1] as f64, |_| 1.0) } else { by_load };
        Self { most: by_load.most.min(by_length.most), likely: by_load.likely.min(by_length.likely) }
    }
}

pub(super) fn counting_seconds(changes: f64) -> f64 {
    changes * COUNTED_CHANGE_SECONDS
}

pub(super) fn listing_seconds(changes: f64) -> f64 {
    changes * LISTED_CHANGE_SECONDS
}

/// The sums that a slice is meant to have, where the two outer lists have `runs` keys together. Each of those keys takes
/// a run of its inner list into each slice.
pub(super) fn slice_sums(runs: f64) -> f64 {
    LEAST_SLICE.max(SUMS_A_RUN * runs)
}

/// The same for a count or a list. Its lists are only bounded, so its slices are kept smaller, to save memory.
pub(super) fn planned_slice_sums(runs: f64) -> f64 {
    LEAST_SLICE.max(LEAST_SUMS_A_RUN * runs)
}

/// The time for a half of `sums` sums, if it is cut into lists of these lengths.
pub(super) fn cut_seconds([outer, inner]: [f64; 2], sums: f64) -> f64 {
    counting_seconds(outer + inner) + listing_seconds(outer + inner) + outer * sums / LEAST_SLICE * RUN_SECONDS
}

/// The work of joining the two halves over a range of keys.
pub(super) struct Join {
    /// The keys of the two outer lists together.
    pub(super) runs: f64,
    /// The sums of both halves in the range.
    pub(super) sums: f64,
    /// The pairs of sums that meet the window.
    pub(super) mixes: f64,
    /// The right sums that each slice must gather again, because they also meet the slice before it.
    pub(super) overlap: f64,
}

impl Join {
    pub(super) fn seconds(&self) -> f64 {
        let Self { runs, sums, mixes, overlap } = *self;
        let sorted = (SORTED_SUMS_A_MIX * mixes).min(sums) + overlap * sums / slice_sums(runs);
        (runs + RUNS_TO_BEGIN) * SEEK_SECONDS + sums * FILTERED_SUM_SECONDS + sorted * SORTED_SUM_SECONDS
    }
}
