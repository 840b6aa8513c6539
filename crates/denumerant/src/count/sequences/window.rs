//! The sliding window: c(n) = Σ c(n − a) for each total in turn.
//!
//! A total costs one addition for each lone move and three for each run of evenly spaced moves. Best for small targets
//! and ranges from near 0. Unless targets come in any order, only as many counts are held as the largest move spans.

use dashu_int::UBig;

use super::lags;
use crate::arith::big;
use crate::arith::residue_system::Shape;
use crate::arith::ring::Ring;
use crate::count::route::{Access, Estimate, Job, Prepared, Route};
use crate::count::taps::{EvenRun, Taps};
use crate::error::Result;
use crate::model::Method;
use crate::problem::Feature::Order;
use crate::runtime::{Budget, Meter, costs};

pub(in crate::count) const ROUTE: Route = Route::new(Method::Table, &[Order], estimate, prepare);

/// The totals in one step. A move at least this large is added to all of them at once, on vectors.
const BLOCK: usize = 64;
/// One addition of words modulo a number: by itself, and as one lane of a vector.
const WORD_ALONE: f64 = 1.2 * costs::WORD_STEP;
const WORD_IN_ROW: f64 = WORD_ALONE / 4.0;
/// One addition of big counts in place, within the cache: the call, and each word.
const BIG_CALL: f64 = 1.6 * costs::INLINE_OPERATION;
const BIG_LIMB: f64 = 0.55 * costs::BIG_WORD;

/// How the counts are held, and what a total costs.
struct WindowLayout {
    taps: Taps,
    /// The modulus of a [`Ring`], if counts fit a word.
    word_modulus: Option<u64>,
    /// The most counts held at once.
    capacity: usize,
    /// The average time for one total.
    total_seconds: f64,
    count_bytes: f64,
}

impl WindowLayout {
    fn of(job: &Job<'_>) -> Option<Self> {
        let taps = Taps::new(&lags(job)?);
        let totals = u64::try_from(&job.demand.largest).ok().filter(|&largest| largest < 1 << 62)? + 1;
        let reach = taps.reach() as u64;
        let ahead = if job.demand.access == Access::Any { totals } else { totals.min(reach / 2 + 4 * BLOCK as u64) };
        let capacity = usize::try_from(reach + ahead).ok()?;

        let small_modulus = job.modulus.and_then(|modulus| u64::try_from(modulus).ok()).filter(|&m| m < 1 << 63);
        let word_modulus = (Shape::of(job.bits, job.modulus).moduli == 1.0).then(|| small_modulus.unwrap_or(0));
        let far = taps.singles.iter().filter(|&&lag| lag >= BLOCK).count() as f64;
        let near = (taps.singles.len() + 3 * taps.runs.len() + 1) as f64 - far;
        let (total_seconds, count_bytes) = if word_modulus.is_some() {
            (near * WORD_ALONE + far * WORD_IN_ROW, 8.0)
        } else {
            // Exact counts grow steadily, and so are half their final size on average.
            let most = job.modulus.map_or(f64::INFINITY, big::log2);
            let addition = BIG_CALL + BIG_LIMB * (job.bits / 2.0).min(most) / 64.0;
            let held = if job.demand.access == Access::Any { job.bits / 2.0 } else { job.bits }.min(most);
            let reducing = if most < job.bits { 1.5 } else { 1.0 };
            ((near + far + 2.0) * addition * reducing, 48.0 + held / 7.0)
        };
        Some(Self { taps, word_modulus, capacity, total_seconds, count_bytes })
    }
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    if !job.problem.ordered {
        return None;
    }
    let Some(layout) = WindowLayout::of(job) else { return Some(Estimate::OUT_OF_REACH) };
    let demand = &job.demand;
    // A range pays for its part of the row as it goes.
    let ahead = if demand.access == Access::Rising { demand.span() } else { 0.0 };
    let sums: f64 = layout.taps.runs.iter().map(|run| run.step as f64).sum();
    let bytes = (layout.capacity as f64 + sums) * layout.count_bytes;
    let printing = job.printing();
    Some(Estimate {
        setup: (big::approx(&demand.largest) - ahead) * layout.total_seconds + bytes * costs::FRESH_BYTE,
        each: 2.0 * costs::INLINE_OPERATION + printing.seconds + ahead * layout.total_seconds / demand.targets,
        bytes: bytes + printing.bytes,
        threads: 1.0,
    })
}

fn prepare(job: &Job<'_>, _: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let layout = WindowLayout::of(job).expect("the estimate was finite");
    let modulus = job.modulus.cloned();
    Ok(match layout.word_modulus {
        Some(word) => Box::new(SlidingWindow::new(layout, Ring::<u64>::new(word, job.backend), modulus)),
        None => Box::new(SlidingWindow::new(layout, BigAdder(modulus.clone()), modulus)),
    })
}

/// Addition of counts, exact or modulo a number.
trait Adder: Send + Sync {
    type Count: Clone + Default + Into<UBig> + Send + Sync;

    fn one(&self) -> Self::Count;
    fn add_to(&self, sum: &mut Self::Count, term: &Self::Count);
    /// Subtracts a `term` that was added to `sum` before.
    fn take_from(&self, sum: &mut Self::Count, term: &Self::Count);

    fn add_to_each(&self, sums: &mut [Self::Count], terms: &[Self::Count]) {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| self.add_to(sum, term));
    }
}

impl Adder for Ring<u64> {
    type Count = u64;

    fn one(&self) -> u64 {
        Ring::one(*self)
    }

    #[inline]
    fn add_to(&self, sum: &mut u64, term: &u64) {
        *sum = self.add(*sum, *term);
    }

    #[inline]
    fn take_from(&self, sum: &mut u64, term: &u64) {
        *sum = self.sub(*sum, *term);
    }

    fn add_to_each(&self, sums: &mut [u64], terms: &[u64]) {
        self.add_row(sums, terms);
    }
}

/// Big counts, and their modulus.
struct BigAdder(Option<UBig>);

impl Adder for BigAdder {
    type Count = UBig;

    fn one(&self) -> UBig {
        big::reduce(UBig::ONE, self.0.as_ref())
    }

    fn add_to(&self, sum: &mut UBig, term: &UBig) {
        *sum += term;
        if let Some(modulus) = self.0.as_ref().filter(|&modulus| *sum >= *modulus) {
            *sum -= modulus;
        }
    }

    fn take_from(&self, sum: &mut UBig, term: &UBig) {
        if let Some(modulus) = self.0.as_ref().filter(|_| *sum < *term) {
            *sum += modulus;
        }
        *sum -= term;
    }
}

/// What a run has added to each of the latest `step` counts, in a circular buffer.
struct RunSums<C> {
    run: EvenRun,
    sums: Vec<C>,
    oldest: usize,
}

struct SlidingWindow<A: Adder> {
    layout: WindowLayout,
    adder: A,
    modulus: Option<UBig>,
    /// The counts of the totals just below `end`. Negative totals are held too, with no ways.
    row: Vec<A::Count>,
    end: u64,
    reach: usize,
    runs: Vec<RunSums<A::Count>>,
}

impl<A: Adder> SlidingWindow<A> {
    fn new(layout: WindowLayout, adder: A, modulus: Option<UBig>) -> Self {
        let reach = layout.taps.reach();
        let mut row = Vec::with_capacity(layout.capacity);
        row.resize(reach, A::Count::default());
        row.push(adder.one());
        let sums = |&run: &EvenRun| RunSums { run, sums: vec![A::Count::default(); run.step], oldest: 0 };
        let runs = layout.taps.runs.iter().map(sums).collect();
        Self { layout, adder, modulus, row, end: 1, reach, runs }
    }

    /// Appends the counts of the next `totals` totals, which are at most a block.
    fn step(&mut self, totals: usize) {
        let Self { layout, adder, row, runs, .. } = self;
        if row.len() + totals > layout.capacity {
            row.drain(..row.len() - self.reach);
        }
        let start = row.len();
        row.resize(start + totals, A::Count::default());
        let (near, far) = layout.taps.singles.split_at(layout.taps.singles.partition_point(|&lag| lag < BLOCK));
        let (known, fresh) = row.split_at_mut(start);
        for &lag in far {
            adder.add_to_each(fresh, &known[start - lag..]);
        }
        for place in start..start + totals {
            let mut count = std::mem::take(&mut row[place]);
            for &lag in near.iter().rev() {
                adder.add_to(&mut count, &row[place - lag]);
            }
            for RunSums { run, sums, oldest } in runs.iter_mut() {
                let sum = &mut sums[*oldest];
                adder.take_from(sum, &row[place - run.end]);
                adder.add_to(sum, &row[place - run.first]);
                adder.add_to(&mut count, sum);
                *oldest = if *oldest + 1 == run.step { 0 } else { *oldest + 1 };
            }
            row[place] = count;
        }
        self.end += totals as u64;
    }
}

impl<A: Adder> Prepared for SlidingWindow<A> {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let most_totals = Meter::steps_at_a_stretch(self.layout.total_seconds).min(BLOCK) as u64;
        let mut meter = Meter::with_step(budget, self.layout.total_seconds);
        let total = |target: &UBig| u64::try_from(target).expect("it is within the row");
        let furthest = targets.iter().map(total).max().unwrap_or(0);
        for total in targets.iter().map(total) {
            while total >= self.end {
                let totals = most_totals.min(furthest + 1 - self.end);
                self.step(totals as usize);
                meter.add(totals as usize)?;
            }
            let count = self.row[self.row.len() - (self.end - total) as usize].clone().into();
            // A word may hold the exact count, under a larger modulus.
            counts.push(big::reduce(count, self.modulus.as_ref().filter(|_| self.layout.word_modulus == Some(0))));
        }
        Ok(())
    }
}
