//! Which prime to shrink the target by at each step, and what that will cost.
//!
//! A step by q divides the moves that are multiples of q for free, and pays in the numerator's length for the others.
//! So each step takes the prime with the least work for each bit of the target that it removes.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::arith::residue_system::Shape;
use crate::arith::ring::STRIDE;
use crate::arith::{big, factoring};
use crate::count::route::Job;
use crate::count::table::{ROW_BYTE_SECONDS, SINGLE_CELL_SECONDS};
use crate::error::{Remedy, Result};
use crate::runtime::{Budget, Cost, costs};

/// Primes up to this bound are looked for in the largest moves.
const LARGEST_RADIX: usize = 1 << 12;
/// A forecast follows at most this many moves, each standing for its neighbours.
pub(super) const MOST_SAMPLED: usize = 128;
/// A forecast gives up after handling this many words of vast moves.
const MOST_PLANNING_WORDS: f64 = 2e7;
/// Starting a pass, and its cells before the first whole vector and after the last.
const PASS_SECONDS: f64 = 20.0 * costs::WORD_STEP;

pub(super) struct RadixStep {
    pub(super) radix: usize,
    /// The moves that the radix does not divide, rising.
    pub(super) moves: Vec<usize>,
}

pub(super) struct Schedule {
    pub(super) opening: Vec<RadixStep>,
    /// The step by 2 that repeats until the target is 0.
    pub(super) steady: RadixStep,
    pub(super) work: Workload,
}

/// The work for the largest target and one modulus.
#[derive(Clone, Copy, Default)]
pub(super) struct Workload {
    /// Cells that vector passes write.
    pub(super) cells: f64,
    /// Cells that are written one at a time.
    single_cells: f64,
    passes: f64,
    /// The most cells in the numerator.
    pub(super) longest: f64,
    pub(super) planning_seconds: f64,
    pub(super) schedule_bytes: f64,
}

impl Workload {
    pub(super) fn cost(&self, shape: Shape) -> Cost {
        let bytes = self.longest * shape.word_bytes();
        let passes = self.cells * shape.word_bytes() * costs::pass_byte(bytes) + self.passes * PASS_SECONDS;
        Cost { seconds: passes + self.single_cells * SINGLE_CELL_SECONDS + bytes * ROW_BYTE_SECONDS, bytes }
    }

    fn add(&mut self, step: &Self, times: f64) {
        self.cells += step.cells * times;
        self.single_cells += step.single_cells * times;
        self.passes += step.passes * times;
        self.longest = self.longest.max(step.longest);
    }
}

impl Schedule {
    /// About the work that [`new`](Self::new) would find; `None` if it is far beyond reach.
    pub(super) fn forecast(job: &Job<'_>) -> Option<Workload> {
        let moves = job.problem.moves.len();
        let sampled = moves.min(MOST_SAMPLED);
        // From the largest down, one move from each of equal stretches. Its place in the stretch follows the golden
        // ratio, so that the sample has its share of each power of two.
        let offset = |i: usize| (i as f64 * 0.618_033_988_75).fract();
        let place = |i: usize| moves - 1 - ((i as f64 + offset(i)) * moves as f64 / sampled as f64) as usize;
        let values = (0..sampled).rev().map(|i| job.problem.moves[place(i)].value.clone());
        let mut scheduler = Scheduler::new(job, values.collect(), moves as f64 / sampled as f64);
        while scheduler.opening_step().is_some() {
            if scheduler.words > MOST_PLANNING_WORDS || scheduler.work.longest > 1e15 {
                return None;
            }
        }
        Some(scheduler.finish().1).filter(|work| work.longest <= 1e15)
    }

    pub(super) fn new(job: &Job<'_>, budget: &Budget<'_>) -> Result<Self> {
        let mut scheduler = Scheduler::new(job, job.problem.values().cloned().collect(), 1.0);
        let mut opening = Vec::new();
        while let Some(step) = scheduler.opening_step() {
            opening.push(step);
            budget.check()?;
        }
        let (steady, work) = scheduler.finish();
        // The forecast saw only a sample of the moves.
        let bytes = work.cost(Shape::of(job.bits, job.modulus)).bytes;
        budget.admit("halving", Cost { seconds: 0.0, bytes }, &[Remedy::SmallerTarget, Remedy::SmallerMoves])?;
        Ok(Self { opening, steady, work })
    }
}

struct Scheduler {
    radices: Vec<usize>,
    /// The moves as they now stand, rising, with none beyond the target.
    values: Vec<UBig>,
    /// How many moves each value stands for.
    weight: f64,
    /// The binary logarithm of what is left of the largest target.
    target_bits: f64,
    /// The most cells in the numerator between steps.
    cells: f64,
    words: f64,
    work: Workload,
}

impl Scheduler {
    fn new(job: &Job<'_>, values: Vec<UBig>, weight: f64) -> Self {
        let mut radices: Vec<usize> =
            job.problem.values().rev().take(2).flat_map(small_prime_factors).chain([2]).collect();
        radices.sort_unstable();
        radices.dedup();
        // Rounded up, so that no move within the target is ever dropped.
        let target_bits = big::log2(&job.demand.largest) * (1.0 + 1e-9) + 1e-6;
        Self { radices, values, weight, target_bits, cells: 1.0, words: 0.0, work: Workload::default() }
    }

    /// Takes the best step, unless the best is the steady step by 2.
    fn opening_step(&mut self) -> Option<RadixStep> {
        let words = self.values.iter().map(|value| (value.bit_len() / 64 + 4) as f64).sum::<f64>();
        self.words += words * (self.radices.len() + 1) as f64;
        let steps = self.radices.iter().map(|&radix| self.step_by(radix));
        let offers = steps.filter(|step| step.radix == 2 || step.moves.len() < self.values.len()).map(|step| {
            let work = self.work_of(&step).0;
            // A step that leaves the numerator as short as it was is still not free.
            ((work.cells + 4.0 * work.single_cells + 50.0 * work.passes) / (step.radix as f64).log2(), step)
        });
        let step = offers.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
        if step.moves.len() == self.values.len() {
            return None;
        }
        self.take(&step, 1.0);
        self.work.schedule_bytes += 32.0 + 8.0 * self.weight * step.moves.len() as f64;
        self.values.iter_mut().filter(|value| &**value % step.radix == 0).for_each(|value| *value /= step.radix);
        self.values.retain(|value| big::log2(value) <= self.target_bits);
        self.values.sort();
        Some(step)
    }

    /// The steady step, and all the work.
    fn finish(mut self) -> (RadixStep, Workload) {
        let steady = self.step_by(2);
        let mut previous = 0.0;
        while self.target_bits >= 0.0 {
            // Once the numerator has settled, the steps are alike until the target comes within its reach.
            let is_settled = self.cells <= previous * 1.01;
            previous = self.cells;
            let alike = if is_settled { (self.target_bits - (4.0 * self.cells).log2()).floor() } else { 1.0 };
            self.take(&steady, alike.max(1.0));
        }
        // A numerator that counts as settled may still grow by a hundredth, and by a cell at each rounding.
        self.work.longest = 1.02 * self.work.longest + 8.0;
        // Scheduling divides each word of each move by a radix, and copies it.
        self.work.planning_seconds = (costs::MODULAR_PRODUCT + costs::INLINE_OPERATION) * self.words * self.weight;
        (steady, self.work)
    }

    fn step_by(&self, radix: usize) -> RadixStep {
        let moves = self.values.iter().filter(|&value| value % radix != 0);
        RadixStep { radix, moves: moves.map(|value| value.try_into().unwrap_or(usize::MAX)).collect() }
    }

    /// The work of one step, and the cells that it leaves.
    fn work_of(&self, step: &RadixStep) -> (Workload, f64) {
        let (most, q) = (self.target_bits.exp2() + 1.0, step.radix as f64);
        let (mut work, mut cells) = (Workload { passes: 1.0, ..Workload::default() }, self.cells.min(most));
        for &a in step.moves.iter().take_while(|&&a| (a as f64) < most) {
            cells = (cells + self.weight * (q - 1.0) * a as f64).min(most);
            // The new cells are cleared too, so a pass costs the whole row.
            let written = self.weight * cells;
            work.cells += written;
            work.passes += self.weight;
            if step.radix > 2 {
                *(if a < STRIDE { &mut work.single_cells } else { &mut work.cells }) += written;
            }
        }
        work.longest = cells;
        work.single_cells += cells / q;
        (work, (cells / q).ceil())
    }

    fn take(&mut self, step: &RadixStep, times: f64) {
        let (work, cells) = self.work_of(step);
        self.work.add(&work, times);
        self.cells = cells;
        self.target_bits -= times * (step.radix as f64).log2() * (1.0 - 1e-9);
    }
}

fn small_prime_factors(value: &UBig) -> impl Iterator<Item = usize> {
    factoring::prime_factors(value, LARGEST_RADIX as u64).into_iter().map(|prime| prime as usize)
}
