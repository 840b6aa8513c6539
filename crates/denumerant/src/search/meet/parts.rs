//! Cutting a search for the best mix into ranges of left sums, with the likeliest to hold a mix first.
//!
//! The sums in a range are estimated from a sample of each outer list. The cuts depend on the lists alone, so the first
//! mix is the same on any number of threads.

use super::costing::{Join, slice_sums};
use super::lists::Sum;
use crate::search::tuning::meet::{
    FILTERED_SUM_SECONDS, FIRST_PARTS, LEAST_SUMS_A_PART, MOST_SLICES_A_PART, PART_SHARE, SUMS_A_RUN,
};

#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Its left sums are from the first of these up to, but without, the second.
    pub(super) range: [i128; 2],
    /// About how many left sums, and how many right sums that can meet them, lie below each end.
    lefts: [f64; 2],
    rights: [f64; 2],
    pub(super) seconds: f64,
    /// About how many mixes it has, if the sums have no pattern.
    pub(super) mixes: f64,
}

impl Part {
    /// A part that no turn has room for.
    pub(super) fn endless() -> Self {
        Self { range: [0; 2], lefts: [0.0; 2], rights: [0.0; 2], seconds: f64::INFINITY, mixes: 0.0 }
    }

    fn sums(&self) -> [f64; 2] {
        [self.lefts, self.rights].map(|[start, end]| end - start)
    }

    /// The sums to go through. Where one half has none, the other is skipped.
    fn size(&self) -> f64 {
        let [lefts, rights] = self.sums();
        if lefts.min(rights) > 0.0 { lefts + rights } else { 0.0 }
    }

    fn can_be_cut(&self, size: f64) -> bool {
        self.size() > size && self.range[1] - self.range[0] > 1
    }

    fn promise(&self) -> f64 {
        self.mixes / self.seconds
    }
}

/// The four sorted lists, and the window that their sums must meet.
pub(super) struct WindowedLists<'a, S> {
    pub(super) keys: [&'a [S]; 4],
    pub(super) window: [i128; 2],
}

impl<S: Sum> WindowedLists<'_, S> {
    fn runs(&self) -> f64 {
        (self.keys[0].len() + self.keys[2].len()) as f64
    }

    /// The sums that a slice is meant to have.
    pub(super) fn slice(&self) -> f64 {
        slice_sums(self.runs())
    }

    /// About how many sums of a half are below a limit.
    fn below(&self, half: usize, limit: i128) -> f64 {
        let (outer, inner) = (self.keys[2 * half], self.keys[2 * half + 1]);
        let samples = (outer.len() / 16).clamp(24, 512).min(outer.len());
        let run = |sample: usize| {
            let place = (2 * sample as u64 + 1) * outer.len() as u64 / (2 * samples as u64);
            let limit = S::of(limit) - outer[place as usize];
            inner.partition_point(|&key| key < limit) as f64
        };
        (0..samples).map(run).sum::<f64>() * outer.len() as f64 / samples as f64
    }

    fn part(&self, range: [i128; 2]) -> Part {
        let lefts = range.map(|end| self.below(0, end));
        let rights = [range[0] - self.window[1], range[1] - self.window[0]].map(|end| self.below(1, end));
        let part = Part { range, lefts, rights, seconds: 0.0, mixes: 0.0 };
        let ([lefts, rights], size) = (part.sums(), part.size());
        let width = (self.window[1] - self.window[0]) as f64;
        let partners = rights * (width + 1.0) / ((range[1] - range[0]) as f64 + width);
        let join = Join { runs: self.runs(), sums: size, mixes: lefts * partners, overlap: partners };
        Part { seconds: join.seconds(), mixes: join.mixes, ..part }
    }

    /// The more promising half is the second.
    fn halves(&self, Part { range: [first, end], .. }: Part) -> [Part; 2] {
        let mut halves = [[first, first.midpoint(end)], [first.midpoint(end), end]].map(|range| self.part(range));
        halves.sort_by(|a, b| a.promise().total_cmp(&b.promise()));
        halves
    }

    /// Parts that cover the left sums from `least` on which can meet the window. The most promising is the last.
    pub(super) fn first_parts(&self, least: i128) -> Vec<Part> {
        if self.keys.iter().any(|keys| keys.is_empty()) {
            return Vec::new();
        }
        let [firsts, lasts] = [self.keys.map(|keys| keys[0].wide()), self.keys.map(|keys| keys[keys.len() - 1].wide())];
        let first = (firsts[0] + firsts[1]).max(firsts[2] + firsts[3] + self.window[0]).max(least);
        let last = (lasts[0] + lasts[1]).min(lasts[2] + lasts[3] + self.window[1]);
        let mut parts = Vec::from_iter((first <= last).then(|| self.part([first, last + 1])));
        while parts.len() < FIRST_PARTS {
            let large = parts.iter().enumerate().filter(|(_, part)| part.can_be_cut(self.least_part()));
            let Some((largest, _)) = large.max_by(|(_, a), (_, b)| a.size().total_cmp(&b.size())) else { break };
            let halves = self.halves(parts.swap_remove(largest));
            parts.extend(halves);
        }
        parts.sort_by(|a, b| a.promise().total_cmp(&b.promise()));
        parts
    }

    fn least_part(&self) -> f64 {
        LEAST_SUMS_A_PART.max(SUMS_A_RUN * self.runs())
    }

    /// Cuts the last part until it is small enough to be one job, in a search that has gone on for `searched_seconds`.
    pub(super) fn trim_last(&self, parts: &mut Vec<Part>, searched_seconds: f64) {
        let size = PART_SHARE * searched_seconds / FILTERED_SUM_SECONDS;
        let size = size.clamp(self.least_part(), MOST_SLICES_A_PART * self.slice());
        while let Some(part) = parts.pop_if(|part| part.can_be_cut(size)) {
            parts.extend(self.halves(part));
        }
    }
}
