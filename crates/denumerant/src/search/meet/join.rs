//! The two halves, slice by slice.
//!
//! The right half holds z = `high` − y, so both halves rise together, and a pair meets the window if x ≤ z ≤ x + width.
//! Where pairs are rare, a filter of bits first drops the sums that have no partner nearby, and only the rest are sorted.

use std::ops::ControlFlow;

use super::buckets;
use super::filter::Filter;
use super::lists::{FourLists, Sum};
use crate::error::Result;
use crate::runtime::{Budget, Meter, costs};
use crate::search::tuning::meet::{SAMPLES_A_PART, SLICE_LEEWAY};

/// Its sums are each outer key plus each inner key.
#[derive(Clone, Copy)]
struct Half<'a, S> {
    outer: &'a [S],
    inner: &'a [S],
}

/// A sum, and the places of its two keys.
#[derive(Clone, Copy)]
pub(super) struct Entry<S> {
    pub(super) sum: S,
    pub(super) outer: u32,
    pub(super) inner: u32,
}

/// For each outer key, how many inner keys leave the sum below some limit; and how many sums that makes.
#[derive(Clone)]
struct Cursors {
    places: Vec<u32>,
    passed: u64,
}

/// The sums of a half from one limit up to another, once `offset` is added to them.
struct Band<'a, S> {
    half: Half<'a, S>,
    offset: S,
    start: Cursors,
    end: Cursors,
}

/// The left sums in a range of keys, and the right sums that may meet them.
pub(super) struct Slice<'a, S> {
    left: Band<'a, S>,
    /// The right sums in the same range, and in that range raised by the width. Any between the two meet all the left.
    near: Band<'a, S>,
    far: Band<'a, S>,
    range: [S; 2],
    width: S,
    /// The sums that were gathered, in rising order, and whether those between `near` and `far` are among them.
    lefts: Vec<Entry<S>>,
    rights: Vec<Entry<S>>,
    gathered: Option<bool>,
    spare: Vec<Entry<S>>,
    filter: Vec<u64>,
}

impl<S: Sum> FourLists<S> {
    fn halves(&self) -> [Half<'_, S>; 2] {
        [0, 2].map(|outer| Half { outer: &self.0[outer].keys, inner: &self.0[outer + 1].keys })
    }

    /// The ends of `parts` ranges, which hold about equally many of the left sums.
    pub(super) fn cuts(&self, parts: usize) -> Vec<S> {
        let [Half { outer, inner }, _] = self.halves();
        let samples = parts * SAMPLES_A_PART;
        // A step that is coprime to most lengths pairs the two lists evenly.
        let sample = |turn: usize| {
            outer[turn * 7919 % outer.len()] + inner[(turn as u64 * inner.len() as u64 / samples as u64) as usize]
        };
        let mut sums = Vec::from_iter((0..samples).map(sample));
        sums.sort_unstable();
        let (first, last) = (outer[0] + inner[0], outer[outer.len() - 1] + inner[inner.len() - 1]);
        [first].into_iter().chain(sums.into_iter().step_by(SAMPLES_A_PART).skip(1)).chain([last + S::of(1)]).collect()
    }

    /// Visits the slices of a part of the left sums, each of about `wanted` sums. The window of keys ends at `offset`.
    pub(super) fn for_each_slice(
        &self,
        part: [S; 2],
        [offset, width]: [S; 2],
        wanted: usize,
        budget: &Budget<'_>,
        mut visit: impl FnMut(&mut Slice<'_, S>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut meter = Meter::with_step(budget, 3.0 * costs::WORD_STEP);
        let [left, right] = self.halves();
        let (left, right) = (Band::new(left, S::default()), || Band::new(right, offset));
        let (lefts, rights, gathered, spare, filter) = Default::default();
        let range = [part[0]; 2];
        let mut slice =
            Slice { left, near: right(), far: right(), range, width, lefts, rights, gathered, spare, filter };
        let mut stride = (part[1] - part[0]).wide();
        while slice.advance(part[1], &mut stride, wanted, &mut meter)? && visit(&mut slice)?.is_continue() {}
        Ok(())
    }
}

impl<S: Sum> Half<'_, S> {
    /// Sets `to` at `limit`, which is not below that of `from`.
    fn seek(&self, from: &Cursors, to: &mut Cursors, limit: S) {
        let (keys, mut passed) = (self.inner, 0);
        for ((&outer, &from), to) in self.outer.iter().zip(&from.places).zip(&mut to.places) {
            // The place is seldom far on, so the range to search in is doubled until it holds the place.
            let (rest, limit, mut reach) = (&keys[from as usize..], limit - outer, 32);
            *to = from;
            if rest.first().is_some_and(|&key| key < limit) {
                while rest.get(reach).is_some_and(|&key| key < limit) {
                    reach *= 4;
                }
                *to += rest[..reach.min(rest.len())].partition_point(|&key| key < limit) as u32;
            }
            passed += u64::from(*to);
        }
        to.passed = passed;
    }

    /// Gives `take` each sum from one cursor to the other, plus `offset`.
    #[inline(always)]
    fn for_each(&self, [start, end]: [&Cursors; 2], offset: S, mut take: impl FnMut(Entry<S>)) {
        for (outer, ((&key, &start), &end)) in (0..).zip(self.outer.iter().zip(&start.places).zip(&end.places)) {
            for (inner, &other) in (start..).zip(&self.inner[start as usize..end as usize]) {
                take(Entry { sum: key + offset + other, outer, inner });
            }
        }
    }
}

impl<'a, S: Sum> Band<'a, S> {
    fn new(half: Half<'a, S>, offset: S) -> Self {
        let cursors = Cursors { places: vec![0; half.outer.len()], passed: 0 };
        Self { half, offset, start: cursors.clone(), end: cursors }
    }

    fn len(&self) -> u64 {
        self.end.passed - self.start.passed
    }

    fn end_at(&mut self, limit: S) {
        self.half.seek(&self.start, &mut self.end, limit - self.offset);
    }

    /// Starts where it ended.
    fn go_on(&mut self) {
        std::mem::swap(&mut self.start, &mut self.end);
    }

    fn start_at(&mut self, limit: S) {
        self.end_at(limit);
        self.go_on();
    }

    fn keep_marked(&self, filter: &Filter<'_, S>, cursors: [&Cursors; 2], kept: &mut Vec<Entry<S>>) {
        self.half.for_each(cursors, self.offset, |entry| {
            if filter.is_marked(entry.sum) {
                kept.push(entry);
            }
        });
    }

    /// The least sum from its start on.
    fn first(&self) -> Option<S> {
        let firsts = self.half.outer.iter().zip(&self.start.places);
        firsts.filter_map(|(&key, &place)| Some(key + self.offset + *self.half.inner.get(place as usize)?)).min()
    }
}

impl<S: Sum> Slice<'_, S> {
    /// Goes to the next slice below `end`, and says whether there is one. `stride` is the range of keys that is likely to
    /// hold the `wanted` number of sums.
    fn advance(&mut self, end: S, stride: &mut i128, wanted: usize, meter: &mut Meter<'_>) -> Result<bool> {
        let runs = 8 * (self.left.start.places.len() + self.near.start.places.len());
        if self.range[0] < self.range[1] {
            [&mut self.left, &mut self.near, &mut self.far].into_iter().for_each(Band::go_on);
        }
        // Each half skips what the other has no partner for.
        self.left.start_at(self.range[1]);
        let Some(first) = self.left.first() else { return Ok(false) };
        self.near.start_at(first);
        let Some(first) = self.near.first().map(|right| first.max(right - self.width)).filter(|&first| first < end)
        else {
            return Ok(false);
        };
        self.left.start_at(first);
        self.near.start_at(first);
        self.far.start_at(first + self.width);
        loop {
            *stride = (*stride).clamp(1, (end - first).wide());
            (self.range, self.gathered) = ([first, first + S::of(*stride)], None);
            self.left.end_at(self.range[1]);
            self.near.end_at(self.range[1]);
            match self.width == S::default() {
                true => self.far.end.clone_from(&self.near.end),
                false => self.far.end_at(self.range[1] + self.width),
            }
            let sums = self.left.len() + self.far.end.passed - self.near.start.passed - self.between();
            let fits = sums <= (SLICE_LEEWAY * wanted) as u64 || *stride == 1;
            *stride = (*stride as f64 * (wanted as f64 / sums as f64).min(4.0)) as i128;
            meter.add(if fits { runs + sums as usize } else { runs })?;
            if fits {
                return Ok(true);
            }
        }
    }

    /// How many right sums surely meet every left sum. In a range of one key, all do.
    fn between(&self) -> u64 {
        match self.range[1] - self.range[0] == S::of(1) {
            true => self.far.end.passed - self.near.start.passed,
            false => self.far.start.passed.saturating_sub(self.near.end.passed),
        }
    }

    /// How many pairs surely meet the window.
    pub(super) fn sure_pairs(&self) -> u128 {
        u128::from(self.left.len()) * u128::from(self.between())
    }

    /// The memory to go through its mixes. Only very many equal sums, or a wide window, make it large.
    pub(super) fn bytes(&self) -> f64 {
        (3 * size_of::<Entry<S>>()) as f64 * (self.left.len() + self.far.end.passed - self.near.start.passed) as f64
    }

    /// How many pairs meet the window.
    pub(super) fn count(&mut self) -> u128 {
        let sure = self.sure_pairs();
        if self.left.len() == 0 || self.between() == self.far.end.passed - self.near.start.passed {
            return sure;
        }
        self.gather(self.between() == 0);
        self.partners().map(|(_, rights)| rights.len() as u128).sum::<u128>() + sure
    }

    /// Gives `take` each mix that meets the window: how far its total is above the first, and its place in each list.
    pub(super) fn for_each_mix(&mut self, mut take: impl FnMut(u128, [u32; 4]) -> Result<()>) -> Result<()> {
        if self.left.len() == 0 || self.far.end.passed == self.near.start.passed {
            return Ok(());
        }
        self.gather(true);
        for (left, rights) in self.partners() {
            for right in rights {
                let excess = (self.width - (right.sum - left.sum)).wide() as u128;
                take(excess, [left.outer, left.inner, right.outer, right.inner])?;
            }
        }
        Ok(())
    }

    /// The left sums that meet the window, rising, each with its partners.
    pub(super) fn matches(&mut self) -> impl Iterator<Item = (&Entry<S>, &[Entry<S>])> {
        self.gather(true);
        self.partners().filter(|(_, rights)| !rights.is_empty())
    }

    /// Each left sum that was gathered, with the right sums that meet it.
    fn partners(&self) -> impl Iterator<Item = (&Entry<S>, &[Entry<S>])> {
        let (mut start, mut end) = (0, 0);
        self.lefts.iter().map(move |left| {
            start += self.rights[start..].iter().take_while(|right| right.sum < left.sum).count();
            end += self.rights[end..].iter().take_while(|right| right.sum <= left.sum + self.width).count();
            (left, &self.rights[start..end])
        })
    }

    fn gather(&mut self, is_whole: bool) {
        if self.gathered.replace(is_whole) == Some(is_whole) {
            return;
        }
        let Self { left, near, far, range: [first, last], width, lefts, rights, spare, filter, .. } = self;
        let (first, width, keys) = (*first, *width, (*last - *first + *width).wide());
        lefts.clear();
        rights.clear();
        let (left_band, right_band) = ([&left.start, &left.end], [&near.start, &far.end]);
        let lens = [left.len(), far.end.passed - near.start.passed];
        if let Some(mut filter) = Filter::new(filter, first, keys, width, lens[0].min(lens[1])).filter(|_| is_whole) {
            // The partners of a left sum are above it, and those of a right sum are below it.
            let mut sides = [(&*left, left_band, &mut *lefts, S::default()), (&*near, right_band, &mut *rights, width)];
            if lens[1] < lens[0] {
                sides.reverse();
            }
            let [(few, few_band, kept_of_few, few_drop), (many, many_band, kept_of_many, many_drop)] = sides;
            match width == S::default() {
                true => few.half.for_each(few_band, few.offset, |entry| filter.mark(entry.sum)),
                false => few.half.for_each(few_band, few.offset, |entry| filter.mark_window(entry.sum - few_drop)),
            }
            many.keep_marked(&filter, many_band, kept_of_many);
            filter.clear();
            kept_of_many.iter().for_each(|entry| filter.mark_window(entry.sum - many_drop));
            few.keep_marked(&filter, few_band, kept_of_few);
        } else {
            left.half.for_each(left_band, left.offset, |entry| lefts.push(entry));
            let edges = [[&near.start, &near.end], [&far.start, &far.end]];
            for &band in if is_whole { std::slice::from_ref(&right_band) } else { &edges[..] } {
                near.half.for_each(band, near.offset, |entry| rights.push(entry));
            }
        }
        for (entries, keys) in [(lefts, keys - width.wide()), (rights, keys)] {
            buckets::sort(entries, spare, keys as u128, |entry| (entry.sum - first).wide() as u128);
        }
    }
}
