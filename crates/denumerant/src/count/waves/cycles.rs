//! Dividing a row by 1 − z^a: finding g with g(x) − g(x − a) = f(x) round the period, and a mean of 0 on each cycle.
//!
//! A walk round the cycles does it in one pass, but misses the cache at every step of a long row. So a long row is
//! first folded. Prefix sums with stride a, which do not wrap round, leave the same problem on the last a cells, with
//! another step; its solution is then added to all the other cells. The sizes fall as in Euclid's algorithm, and every
//! pass reads memory in order.

use super::height::wrap;
use super::periods::MoveInWave;
use super::rows::{self, BLOCK, Cell, number, product};
use crate::arith::lanes::{Field, Lanes};
use crate::error::Result;
use crate::runtime::Meter;

/// This many loose cells may be added to a reduced one.
const LAZY_SUMS: usize = 7;
/// A row of at most this many cells stays in the core's own cache, and is walked.
pub(super) const MOST_WALKED: usize = 1 << 13;
/// With a shorter stride each sum of a fold would wait for the one before, and a walk would not miss the cache anyway.
pub(super) const LEAST_STRIDE: usize = 32;

/// Cells are loose, before and after. `means` is scratch space.
#[inline(always)]
pub(super) fn divide_by_shift<L: Lanes>(
    field: Field<L>,
    row: &mut [Cell<L>],
    shift: &MoveInWave,
    over_period: Cell<L>,
    means: &mut Vec<Cell<L>>,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let (mut folds, mut rest) = (Vec::new(), Stretch { start: 0, len: row.len(), step: shift.step });
    while rest.len > MOST_WALKED && rest.stride() >= LEAST_STRIDE {
        rest.fold(field, row, meter)?;
        folds.push(rest);
        rest = rest.remainder();
    }
    // Below a fold this is not quite the reciprocal of a cycle's length. That only adds a constant to each cycle.
    let over_length = product(field, over_period, number(field, shift.cycles as f64));
    if rest.step > 0 {
        let cells = &mut row[rest.start..][..rest.len];
        walk(field, cells, &MoveInWave { step: rest.step, ..*shift }, over_length, means, meter)?;
    }
    while let Some(part) = folds.pop() {
        if folds.is_empty() {
            part.unfolded_means(field, row, shift.cycles, over_length, means, meter)?;
            subtract_means::<L>(part.split(row).0, means);
        }
        part.unfold(field, row, meter)?;
    }
    Ok(())
}

/// The problem on some cells of a row.
#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    len: usize,
    step: usize,
}

impl Stretch {
    /// A step of over half the length is a shorter one backwards, for which everything is mirrored.
    #[inline(always)]
    fn is_forward(self) -> bool {
        self.step <= self.len / 2
    }

    #[inline(always)]
    fn stride(self) -> usize {
        self.step.min(self.len - self.step)
    }

    /// The problem that folding leaves.
    #[inline(always)]
    fn remainder(self) -> Self {
        let len = self.stride();
        match self.is_forward() {
            true => Self { start: self.start + self.len - len, len, step: (len - self.len % len) % len },
            false => Self { start: self.start, len, step: self.len % len },
        }
    }

    /// The remainder's cells, the whole copies of them that unfolding adds to, and the copy that is cut short, with the
    /// cell of the remainder at which it starts.
    #[inline(always)]
    fn split<C>(self, row: &mut [C]) -> (&mut [C], &mut [C], (&mut [C], usize)) {
        let (cells, stride, short) = (&mut row[self.start..][..self.len], self.stride(), self.len % self.stride());
        if self.is_forward() {
            let (body, remainder) = cells.split_at_mut(self.len - stride);
            let (whole, cut) = body.split_at_mut(body.len() - short);
            (remainder, whole, (cut, 0))
        } else {
            let (remainder, body) = cells.split_at_mut(stride);
            let (cut, whole) = body.split_at_mut(short);
            (remainder, whole, (cut, stride - short))
        }
    }

    #[inline(always)]
    fn fold<L: Lanes>(self, field: Field<L>, row: &mut [Cell<L>], meter: &mut Meter<'_>) -> Result<()> {
        let (cells, stride) = (&mut row[self.start..][..self.len], self.stride());
        let mut done = stride;
        while done < self.len {
            let run = stride.min(BLOCK).min(self.len - done);
            if self.is_forward() {
                let (before, after) = cells.split_at_mut(done);
                add(field, &mut after[..run], &before[done - stride..], meter)?;
            } else {
                let (before, after) = cells.split_at_mut(self.len - done);
                add(field, &mut before[self.len - done - run..], &after[stride - run..], meter)?;
            }
            done += run;
        }
        Ok(())
    }

    #[inline(always)]
    fn unfold<L: Lanes>(self, field: Field<L>, row: &mut [Cell<L>], meter: &mut Meter<'_>) -> Result<()> {
        let (remainder, whole, (cut, first)) = self.split(row);
        for copy in whole.chunks_exact_mut(remainder.len()) {
            add(field, copy, remainder, meter)?;
        }
        add(field, cut, &remainder[first..], meter)
    }

    /// The mean that each cycle would have once unfolded. Every piece starts at a multiple of `cycles`.
    #[inline(always)]
    fn unfolded_means<L: Lanes>(
        self,
        field: Field<L>,
        row: &mut [Cell<L>],
        cycles: usize,
        over_length: Cell<L>,
        sums: &mut Vec<Cell<L>>,
        meter: &mut Meter<'_>,
    ) -> Result<()> {
        let (remainder, whole, (cut, first)) = self.split(row);
        sums.clear();
        sums.resize(LEAST_STRIDE.next_multiple_of(cycles), field.lanes.splat(0.0));
        add_rows(field, sums, remainder, meter)?;
        let copies = number(field, (self.len / remainder.len()) as f64);
        for sum in sums.iter_mut() {
            *sum = product(field, *sum, copies);
        }
        for piece in [&remainder[first..][..cut.len()], cut, whole] {
            add_rows(field, sums, piece, meter)?;
        }
        let (means, more) = sums.split_at_mut(cycles);
        add_rows(field, means, more, meter)?;
        for mean in means {
            *mean = product(field, *mean, over_length);
        }
        sums.truncate(cycles);
        rows::reduce(field, remainder);
        Ok(())
    }
}

/// Adds the first cells of `source` to `cells`, and reduces them.
#[inline(always)]
fn add<L: Lanes>(field: Field<L>, cells: &mut [Cell<L>], source: &[Cell<L>], meter: &mut Meter<'_>) -> Result<()> {
    let source = &source[..cells.len()];
    for index in 0..cells.len() {
        cells[index] = field.reduce(cells[index] + source[index]);
    }
    meter.add(cells.len() / 2)
}

/// Cuts `cells` into rows as long as `sums`, and adds them all to it. The sums are reduced, before and after.
#[inline(always)]
fn add_rows<L: Lanes>(field: Field<L>, sums: &mut [Cell<L>], cells: &[Cell<L>], meter: &mut Meter<'_>) -> Result<()> {
    for few in cells.chunks(sums.len() * LAZY_SUMS) {
        for row in few.chunks(sums.len()) {
            for index in 0..row.len().min(sums.len()) {
                sums[index] = sums[index] + row[index];
            }
        }
        rows::reduce(field, sums);
        meter.add(0)?;
    }
    Ok(())
}

#[inline(always)]
fn subtract_means<L: Lanes>(row: &mut [Cell<L>], means: &[Cell<L>]) {
    if let [mean] = *means {
        for cell in row {
            *cell = *cell - mean;
        }
    } else {
        for cells in row.chunks_exact_mut(means.len()) {
            for index in 0..means.len() {
                cells[index] = cells[index] - means[index];
            }
        }
    }
}

/// Prefix sums round each cycle, less the cycle's mean.
#[inline(always)]
fn walk<L: Lanes>(
    field: Field<L>,
    row: &mut [Cell<L>],
    shift: &MoveInWave,
    over_length: Cell<L>,
    means: &mut Vec<Cell<L>>,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let length = row.len() / shift.cycles;
    means.clear();
    for start in 0..shift.cycles {
        let zero = field.lanes.splat(0.0);
        let mut walk = CycleWalk::<L> { place: start, prefix: zero, total: zero };
        for _ in 0..length / LAZY_SUMS {
            walk.advance(field, row, shift.step, LAZY_SUMS);
            meter.add(LAZY_SUMS)?;
        }
        walk.advance(field, row, shift.step, length % LAZY_SUMS);
        meter.add(length % LAZY_SUMS)?;
        means.push(product(field, walk.total, over_length));
    }
    subtract_means::<L>(row, means);
    Ok(())
}

/// A prefix sum on its way round a cycle.
struct CycleWalk<L: Lanes> {
    place: usize,
    prefix: Cell<L>,
    /// The sum of the prefixes so far.
    total: Cell<L>,
}

impl<L: Lanes> CycleWalk<L> {
    /// The cells of one call are summed apart from the prefix, so that only the last waits for a reduction.
    #[inline(always)]
    fn advance(&mut self, field: Field<L>, row: &mut [Cell<L>], step: usize, cells: usize) {
        let (before, mut gained) = (self.prefix, field.lanes.splat(0.0));
        let mut prefixes = gained;
        for _ in 0..cells {
            gained = gained + row[self.place];
            self.prefix = field.reduce(before + gained);
            row[self.place] = self.prefix;
            prefixes = prefixes + self.prefix;
            self.place = wrap(self.place + step, row.len());
        }
        self.total = field.reduce(self.total + prefixes);
    }
}
