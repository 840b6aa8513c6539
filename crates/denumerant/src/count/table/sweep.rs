//! One plane of the table, computed as a wavefront.
//!
//! Running each pass over the whole row would stream it through the cache k times. Instead all passes advance together,
//! a block at a time. A pass for move a still needs the last a cells that it wrote, so the next pass trails it by a.
//! Only the cells between the first pass and the last are alive: a window as wide as the moves' sum.

use std::sync::Arc;

use dashu_int::UBig;

use crate::arith::ring::{Ring, Word};
use crate::budget::Meter;
use crate::count::route::{Access, Job};
use crate::error::Result;

/// How far the passes advance in one step: half of a first-level cache, in the wider word.
const BLOCK: u64 = 2048;

/// The passes of a table, which all its planes share.
pub(super) struct Passes {
    /// Each a of a divisor 1 − x^a, rising.
    pub(super) divisors: Vec<usize>,
    /// Each d of a factor 1 − x^d, rising.
    pub(super) factors: Vec<usize>,
    /// The row has the totals below this.
    pub(super) cells: u64,
    pub(super) numerator_cells: usize,
    /// The sum of the divisors.
    pub(super) window: u64,
    /// The most cells held at once.
    pub(super) capacity: usize,
}

impl Passes {
    /// `None` if the row is too long to index.
    pub(super) fn of(job: &Job<'_>) -> Option<Self> {
        let cells = u64::try_from(&job.demand.largest).ok().filter(|&largest| largest < 1 << 62)? + 1;
        let index = |number: &UBig| usize::try_from(number).ok();
        let mut divisors = job.problem.values().map(index).collect::<Option<Vec<_>>>()?;
        let stocked = job.problem.moves.iter().filter_map(|item| Some((item.stock.most()? + UBig::ONE) * &item.value));
        let mut factors = stocked.map(|power| index(&power)).collect::<Option<Vec<_>>>()?;
        factors.sort_unstable();
        cancel(&mut divisors, &mut factors);

        let sum = |shifts: &[usize]| {
            shifts.iter().try_fold(0u64, |sum, &a| sum.checked_add(a as u64).filter(|&sum| sum < 1 << 62))
        };
        let (window, numerator_cells) = (sum(&divisors)?, sum(&factors).map_or(cells, |degree| cells.min(degree + 1)));
        // The slack sets how seldom the window has to slide back to the start of its buffer.
        let sliding = (window + window / 2 + 8 * BLOCK).max(numerator_cells);
        let capacity = if job.demand.access == Access::Any { cells } else { cells.min(sliding) };
        let (numerator_cells, capacity) = (numerator_cells.try_into().ok()?, capacity.try_into().ok()?);
        Some(Self { divisors, factors, cells, numerator_cells, window, capacity })
    }

    /// How many cells the passes write in all.
    pub(super) fn written(&self) -> f64 {
        let dividing: f64 = self.divisors.iter().map(|&a| self.cells as f64 - a as f64).sum();
        dividing + self.factors.len() as f64 * self.numerator_cells as f64
    }

    /// How far the front of the wave travels in all.
    pub(super) fn work_span(&self) -> f64 {
        (self.cells + self.window) as f64
    }
}

/// Removes what two rising lists have in common: with one of each of 1..n, only the odd moves are left to divide by.
fn cancel(divisors: &mut Vec<usize>, factors: &mut Vec<usize>) {
    let mut rest = std::mem::take(factors).into_iter().peekable();
    divisors.retain(|&a| {
        factors.extend(std::iter::from_fn(|| rest.next_if(|&d| d < a)));
        rest.next_if_eq(&a).is_none()
    });
    factors.extend(rest);
}

pub(super) struct Sweep<W> {
    passes: Arc<Passes>,
    ring: Ring<W>,
    row: Vec<W>,
    /// The total that `row[0]` stands for.
    base: u64,
    /// Where the first pass would have got to, were the row endless.
    front: u64,
    /// The first pass that has not reached the end of the row, and how far it trails the front.
    active: (usize, u64),
    /// The cells below this are final.
    finished: u64,
}

impl<W: Word> Sweep<W> {
    /// Starts from the numerator.
    pub(super) fn new(passes: Arc<Passes>, ring: Ring<W>, meter: &mut Meter<'_>) -> Result<Self> {
        let mut row = Vec::with_capacity(passes.capacity);
        row.push(ring.one());
        for &d in &passes.factors {
            row.resize(row.len().saturating_add(d).min(passes.numerator_cells), W::default());
            ring.multiply_by_one_minus(&mut row, d);
            meter.add(row.len())?;
        }
        Ok(Self { passes, ring, row, base: 0, front: 0, active: (0, 0), finished: 0 })
    }

    /// The share of the plane's work that is needed before `total` can be read.
    pub(super) fn share_left_before(&self, total: u64) -> f64 {
        if total < self.finished {
            0.0
        } else {
            (total + self.passes.window).saturating_sub(self.front) as f64 / self.passes.work_span()
        }
    }

    /// The cell of each total. Unless the whole row is held, no total may be smaller than an earlier one.
    pub(super) fn read(&mut self, totals: &[u64], meter: &mut Meter<'_>) -> Result<Vec<W>> {
        let mut cells = Vec::with_capacity(totals.len());
        for &total in totals {
            while total >= self.finished {
                meter.add(self.step() as usize)?;
            }
            cells.push(self.row[(total - self.base) as usize]);
        }
        Ok(cells)
    }

    /// Advances every pass by a block, and returns how many cells that wrote.
    fn step(&mut self) -> u64 {
        self.front += BLOCK;
        self.extend();
        let Passes { divisors, cells, .. } = &*self.passes;
        let (first, mut lag) = self.active;
        let (mut written, mut end) = (1, self.front.min(*cells));
        for (pass, &shift) in divisors.iter().enumerate().skip(first) {
            let a = shift as u64;
            end = self.front.saturating_sub(lag).min(*cells);
            if end == 0 {
                break;
            }
            let start = (self.front - BLOCK).saturating_sub(lag).max(a);
            if start < end {
                let span = (start - a - self.base) as usize..(end - self.base) as usize;
                self.ring.divide_by_one_minus(&mut self.row[span], shift);
                written += end - start;
            }
            lag += a;
            if end == *cells {
                self.active = (pass + 1, lag);
            }
        }
        self.finished = end;
        written
    }

    /// Makes the row reach the front, first dropping the cells behind the window if the buffer is full.
    fn extend(&mut self) {
        let end = self.front.min(self.passes.cells);
        if end - self.base > self.passes.capacity as u64 {
            let oldest = self.front - BLOCK - self.passes.window;
            self.row.drain(..(oldest - self.base) as usize);
            self.base = oldest;
        }
        self.row.resize(self.row.len().max((end - self.base) as usize), W::default());
    }
}
