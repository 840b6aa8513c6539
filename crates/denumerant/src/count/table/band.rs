//! A table over lengths and totals, holding only the cells that can matter.
//!
//! A cell matters if ℓ moves can have its total, and if the moves still to come can bring it to a target.

use std::ops::Range;

use dashu_int::UBig;

use crate::arith::big;
use crate::arith::ring::Word;
use crate::count::route::Job;

/// An estimate looks at this many rows or moves, each of which stands for its neighbours.
pub(super) const SAMPLES: usize = 32;

/// Which totals each length holds.
#[derive(Clone, Copy)]
pub(super) struct Band {
    smallest_move: i128,
    largest_move: i128,
    pub(super) first_target: i128,
    pub(super) last_target: i128,
    pub(super) shortest: usize,
    pub(super) longest: usize,
}

impl Band {
    /// `None` if the numbers are too large to index.
    pub(super) fn of(job: &Job<'_>) -> Option<Self> {
        let (problem, small) = (job.problem, |number: &UBig| isize::try_from(number).ok().map(|number| number as i128));
        let (smallest_move, largest_move) = (small(problem.values().next()?)?, small(problem.values().next_back()?)?);
        let (first_target, last_target) = (small(&job.demand.smallest)?, small(&job.demand.largest)?);
        let all_stock: f64 =
            problem.moves.iter().map(|item| item.stock.most().map_or(f64::INFINITY, big::approx)).sum();
        let most = problem.length.most().map_or(f64::INFINITY, big::approx).min(all_stock);
        let longest = i32::try_from((last_target / smallest_move).min(most as i128)).ok()? as usize;
        let shortest = i32::try_from(problem.length.least()).ok()? as usize;
        Some(Self { smallest_move, largest_move, first_target, last_target, shortest, longest })
    }

    /// The totals that matter at `length`, if no move still to come exceeds `largest_move`.
    pub(super) fn totals_with(&self, length: usize, largest_move: i128) -> Range<i128> {
        let (highest, length, longest) = (self.highest_useful(length), length as i128, self.longest as i128);
        let low = (length * self.smallest_move).max(self.first_target - (longest - length) * largest_move);
        let high = (length * self.largest_move).min(highest);
        low..low.max(high + 1)
    }

    /// The highest total from which a way of `length` can grow to the shortest length without passing the last target.
    pub(super) fn highest_useful(&self, length: usize) -> i128 {
        self.last_target - self.shortest.saturating_sub(length) as i128 * self.smallest_move
    }

    pub(super) fn totals(&self, length: usize) -> Range<i128> {
        self.totals_with(length, self.largest_move)
    }

    /// About how many cells there are, counting a row's bookkeeping as two cells.
    pub(super) fn cells(&self) -> f64 {
        sampled_sum(self.longest + 1, |length| width(&self.totals(length)) + 2.0)
    }
}

pub(super) fn width(totals: &Range<i128>) -> f64 {
    (totals.end - totals.start).max(0) as f64
}

/// About the sum of `term` over `0..len`.
pub(super) fn sampled_sum(len: usize, term: impl Fn(usize) -> f64) -> f64 {
    let samples = len.min(SAMPLES);
    let stride = len as f64 / samples.max(1) as f64;
    (0..samples).map(|i| term(((i as f64 + 0.5) * stride) as usize) * stride).sum()
}

/// The cells of a [`Band`], row after row. At first there is one way, of length 0 and total 0.
pub(super) struct Cells<W> {
    band: Band,
    cells: Vec<W>,
    /// Where each row starts, and where the last one ends.
    starts: Vec<usize>,
}

impl<W: Word> Cells<W> {
    pub(super) fn new(band: Band, one: W) -> Self {
        let mut starts = Vec::with_capacity(band.longest + 2);
        starts.push(0);
        for length in 0..=band.longest {
            starts.push(starts[length] + width(&band.totals(length)) as usize);
        }
        let mut cells = vec![W::default(); starts[band.longest + 1]];
        cells[..starts[1]].fill(one);
        Self { band, cells, starts }
    }

    /// The first total of a row, and its cells.
    pub(super) fn row(&mut self, length: usize) -> (i128, &mut [W]) {
        (self.band.totals(length).start, &mut self.cells[self.starts[length]..self.starts[length + 1]])
    }

    /// The cells of `length` from total `floor` up, lined up with the cells that have `uses` fewer moves of value `a`.
    pub(super) fn beside(&mut self, length: usize, uses: usize, a: usize, floor: i128) -> (&mut [W], &[W]) {
        let (earlier, later) = self.cells.split_at_mut(self.starts[length]);
        let row = &mut later[..self.starts[length + 1] - self.starts[length]];
        let source = &earlier[self.starts[length - uses]..self.starts[length - uses + 1]];
        let (first, source_first) = (self.band.totals(length).start, self.band.totals(length - uses).start);
        let skipped = (floor - first).clamp(0, row.len() as i128);
        align(&mut row[skipped as usize..], source, source_first + uses as i128 * a as i128 - first - skipped)
    }
}

/// The parts of `row` and `source` that meet when `source` starts at place `offset` of `row`, and what follows them.
pub(super) fn align<'a, 'b, W>(row: &'a mut [W], source: &'b [W], offset: i128) -> (&'a mut [W], &'b [W]) {
    let skipped = offset.clamp(0, row.len() as i128) as usize;
    (&mut row[skipped..], &source[(-offset).clamp(0, source.len() as i128) as usize..])
}
