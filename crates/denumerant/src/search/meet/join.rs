//! The two halves, slice by slice.
//!
//! The right half holds z = `high` − y, so both halves rise together, and a pair meets the window if x ≤ z ≤ x + width.
//! Where pairs are rare, a filter of bits first drops the sums that have no partner nearby, and only the rest are sorted.

use std::ops::ControlFlow;

use dashu_int::UBig;

use super::plan::SLICE_LEEWAY;
use super::sums::{Sum, Sums, narrow};
use super::{Code, MeetingPlan, buckets};
use crate::error::Result;
use crate::runtime::{Budget, Cost, Meter, costs};

/// The filter has at least so many bits for each sum that it is made from, but no more than so many for a window.
const BITS_A_SUM: usize = 24;
const CELLS_A_WINDOW: i128 = 4;
/// A long search is cut in so many parts for each thread, since the parts take unequally long.
const PARTS_A_THREAD: usize = 8;
const SAMPLES_A_PART: usize = 16;

pub(super) struct FourLists<S> {
    left: Half<S>,
    right: Half<S>,
}

/// Its sums are each outer key plus each inner key.
struct Half<S> {
    outer: Sums<S>,
    inner: Sums<S>,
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
    half: &'a Half<S>,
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
    pub(super) fn new(plan: &MeetingPlan, budget: &Budget<'_>) -> Result<Self> {
        let half = |side: usize, sign: i128| -> Result<Half<S>> {
            let list = |list: usize| Sums::new(plan, &plan.lists[2 * side + list], sign, budget);
            Ok(Half { outer: list(0)?, inner: list(1)? })
        };
        Ok(Self { left: half(0, 1)?, right: half(1, -1)? })
    }

    /// From the rising keys of the four lists, of which the last two are negated. Its mixes have no codes.
    pub(super) fn of_keys(keys: Vec<Vec<S>>) -> Self {
        let mut lists = keys.into_iter().map(|keys| Sums { keys, codes: Vec::new() });
        let mut next = || lists.next().expect("there are four lists");
        Self { left: Half { outer: next(), inner: next() }, right: Half { outer: next(), inner: next() } }
    }

    pub(super) fn keys(&self) -> [&[S]; 4] {
        [&self.left.outer, &self.left.inner, &self.right.outer, &self.right.inner].map(|list| &list.keys[..])
    }

    /// The codes that add up to that of a mix, given its place in each list.
    #[inline]
    pub(super) fn codes(&self, places: [u32; 4]) -> [&Code; 4] {
        let lists = [&self.left.outer, &self.left.inner, &self.right.outer, &self.right.inner];
        [0, 1, 2, 3].map(|list| &lists[list].codes[places[list] as usize])
    }

    /// Lets `visit` add each slice of a window of free totals to a result. There is one result for each part of the work.
    pub(super) fn fold<T: Default + Send>(
        &self,
        plan: &MeetingPlan,
        [low, high]: [&UBig; 2],
        budget: &Budget<'_>,
        visit: impl Fn(&mut T, &mut Slice<'_, S>) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let (offset, width) = (S::of(narrow(high + &plan.key_offset)), S::of(narrow(high - low)));
        let seconds = plan.search_seconds(width.wide() as f64 + 1.0);
        let threads = budget.threads_for(seconds);
        let cuts = self.left.cuts(if threads > 1 { threads * PARTS_A_THREAD } else { 1 });
        let cost = Cost { seconds, bytes: budget.job_bytes(plan.slice_bytes(), plan.set_up().bytes) };
        budget.map(cuts.windows(2), cost, |part| {
            let mut result = T::default();
            let visit = |slice: &mut Slice<'_, S>| visit(&mut result, slice).map(ControlFlow::Continue);
            self.for_each_slice([part[0], part[1]], [offset, width], plan.slice(), budget, visit)?;
            Ok(result)
        })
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
        let (left, right) = (Band::new(&self.left, S::default()), || Band::new(&self.right, offset));
        let (lefts, rights, gathered, spare, filter) = Default::default();
        let range = [part[0]; 2];
        let mut slice =
            Slice { left, near: right(), far: right(), range, width, lefts, rights, gathered, spare, filter };
        let mut stride = (part[1] - part[0]).wide();
        while slice.advance(part[1], &mut stride, wanted, &mut meter)? && visit(&mut slice)?.is_continue() {}
        Ok(())
    }
}

impl<S: Sum> Half<S> {
    /// The ends of so many ranges, each with about as many of its sums.
    fn cuts(&self, parts: usize) -> Vec<S> {
        let (outer, inner) = (&self.outer.keys, &self.inner.keys);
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

    /// Sets `to` at `limit`, which is not below that of `from`.
    fn seek(&self, from: &Cursors, to: &mut Cursors, limit: S) {
        let (keys, mut passed) = (&self.inner.keys, 0);
        for ((&outer, &from), to) in self.outer.keys.iter().zip(&from.places).zip(&mut to.places) {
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
        for (outer, ((&key, &start), &end)) in (0..).zip(self.outer.keys.iter().zip(&start.places).zip(&end.places)) {
            for (inner, &other) in (start..).zip(&self.inner.keys[start as usize..end as usize]) {
                take(Entry { sum: key + offset + other, outer, inner });
            }
        }
    }
}

impl<'a, S: Sum> Band<'a, S> {
    fn new(half: &'a Half<S>, offset: S) -> Self {
        let cursors = Cursors { places: vec![0; half.outer.keys.len()], passed: 0 };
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

    /// The least sum from its start on.
    fn first(&self) -> Option<S> {
        let firsts = self.half.outer.keys.iter().zip(&self.start.places);
        firsts.filter_map(|(&key, &place)| Some(key + self.offset + *self.half.inner.keys.get(place as usize)?)).min()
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

    /// So many pairs surely meet the window.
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
            filter.keep_marked(many, many_band, kept_of_many);
            filter.bits.fill(0);
            kept_of_many.iter().for_each(|entry| filter.mark_window(entry.sum - many_drop));
            filter.keep_marked(few, few_band, kept_of_few);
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

/// A bit for each cell of a range of keys, which says whether a sum in that cell may have a partner.
struct Filter<'a, S> {
    bits: &'a mut [u64],
    first: S,
    width: S,
    /// A cell has 2^shift keys.
    shift: u32,
}

impl<'a, S: Sum> Filter<'a, S> {
    /// For so many `keys` from the `first`; `None` if the windows of so many sums would cover most of them.
    fn new(bits: &'a mut Vec<u64>, first: S, keys: i128, width: S, sums: u64) -> Option<Self> {
        (i128::from(sums) <= keys / (width.wide() + 1)).then_some(())?;
        let (cells, log2) =
            ((BITS_A_SUM * sums as usize).next_power_of_two(), |number: i128| i128::BITS - number.leading_zeros());
        let shift = log2(keys).saturating_sub(cells.ilog2()).max(log2(width.wide() / CELLS_A_WINDOW));
        bits.clear();
        bits.resize(cells.div_ceil(64), 0);
        Some(Self { bits, first, width, shift })
    }

    #[inline(always)]
    fn cell(&self, sum: S) -> usize {
        ((sum - self.first) >> self.shift).word() as usize
    }

    #[inline(always)]
    fn mark_cell(&mut self, cell: usize) {
        self.bits[cell / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    fn mark(&mut self, sum: S) {
        self.mark_cell(self.cell(sum));
    }

    /// Marks the sums from `low` to `low` + width.
    #[inline(always)]
    fn mark_window(&mut self, low: S) {
        (self.cell(low.max(self.first))..=self.cell(low + self.width)).for_each(|cell| self.mark_cell(cell));
    }

    fn keep_marked(&self, band: &Band<'_, S>, cursors: [&Cursors; 2], kept: &mut Vec<Entry<S>>) {
        band.half.for_each(cursors, band.offset, |entry| {
            let cell = self.cell(entry.sum);
            if self.bits[cell / 64] >> (cell % 64) & 1 == 1 {
                kept.push(entry);
            }
        });
    }
}
