//! What the waves take, in time and memory.

use dashu_int::UBig;

use super::cycles::MOST_WALKED;
use super::height::growth_bits;
use super::periods::{Wave, waves_of};
use crate::arith::big;
use crate::arith::crt::Crt;
use crate::arith::primes::LANE_BITS;
use crate::count::route::{Access, Estimate, Job};
use crate::runtime::{Backend, Cost};

// Seconds for one vector.
const PRODUCT: f64 = 1.0e-9;
/// A cell of a prefix sum, by the cells of the row: in the core's own cache, in the shared one, and beyond.
const WALK: [(usize, f64); 3] = [(MOST_WALKED, 2e-9), (1 << 19, 2.5e-9), (usize::MAX, 8e-9)];
/// Starting a short loop.
const LOOP: f64 = 2e-9;
/// What the scalar back end takes for one lane, against a vector.
const SCALAR_SLOWDOWN: f64 = 2.5;

// Seconds for other steps.
const WAVE: f64 = 8e-6;
const MOVE_IN_WAVE: f64 = 5e-8;
const SINE: f64 = 2e-8;
const PRIME: f64 = 1e-5;
const FRESH_BYTE: f64 = 8e-10;
const BIG_OPERATION: f64 = 3e-8;
/// The plain table, for each move and total.
const TABLE_CELL: f64 = 2e-10;

/// Past this many seconds the waves are not worth listing.
const HOPELESS: f64 = 1e5;
/// A big integer, beside its digits.
const BIG_BYTES: f64 = 40.0;

/// What the kernel does for one wave and one vector of primes.
pub(super) struct Work {
    seconds: f64,
    /// Cells written.
    pub(super) steps: f64,
    /// Cells held.
    cells: f64,
}

impl Work {
    pub(super) fn of(wave: Wave, moves: usize) -> Self {
        Self::by(wave, moves, Self::prefers_logarithm(wave, moves))
    }

    pub(super) fn prefers_logarithm(wave: Wave, moves: usize) -> bool {
        wave.depth > 1 && Self::by(wave, moves, true).seconds < Self::by(wave, moves, false).seconds
    }

    fn by(wave: Wave, moves: usize, logarithm: bool) -> Self {
        let (period, depth, moves) = (wave.period as f64, wave.depth as f64, moves as f64);
        let (others, pairs) = (moves - depth, depth * (depth - 1.0) / 2.0);
        let (walks, products, loops, cells) = if logarithm {
            let classes = period.min(others + 1.0);
            let products = (period + 1.0) * period * pairs + 1.5 * (moves + classes * period) * (depth - 1.0);
            (others, products, period * (period * (depth - 1.0) + classes) + 20.0 * depth, 3.0 * depth + 1.0)
        } else {
            let products = (others * period + 4.0) * pairs + others * period * (depth - 1.0) / 2.0;
            (others * depth, products, others * pairs + 20.0 * depth, depth + 0.5)
        };
        let walk = WALK.iter().find(|(cells, _)| wave.period <= *cells).map_or(0.0, |(_, seconds)| *seconds);
        let seconds = (walks + 1.0) * (period * walk + 10.0 * LOOP) + products * PRODUCT + loops * LOOP;
        Self { seconds, steps: walks * period + products, cells: cells * period + 2.0 * moves }
    }

    pub(super) fn cost(&self, backend: Backend) -> Cost {
        let slowdown = if backend.width() == 1 { SCALAR_SLOWDOWN } else { 1.0 };
        Cost { seconds: self.seconds * slowdown, bytes: self.cells * 8.0 * backend.width() as f64 }
    }
}

/// How many primes make numbers of so many bits, and either sign, exact.
pub(super) fn primes_for(bits: f64) -> f64 {
    Crt::needed(bits + 2.0, LANE_BITS)
}

/// The back end for a wave, and how many of its vectors so many primes fill. A long row waits on memory, so that wider
/// vectors would only take more of it.
pub(super) fn vectors(wave: Wave, primes: f64, widest: Backend) -> (Backend, f64) {
    let backend = widest.narrowed(if wave.period > MOST_WALKED { 1 } else { primes as usize });
    (backend, (primes / backend.width() as f64).ceil())
}

/// Finding a wave's coefficients at so many places, from so many primes.
pub(super) fn of_wave(wave: Wave, moves: usize, primes: f64, places: f64, backend: Backend) -> Cost {
    let (backend, vectors) = vectors(wave, primes, backend);
    let (kernel, numbers) = (Work::of(wave, moves).cost(backend), places * wave.depth as f64);
    let combining = (numbers + 10.0) * Crt::seconds(primes) + numbers * 3.0 * BIG_OPERATION;
    Cost {
        seconds: WAVE + moves as f64 * MOVE_IN_WAVE + vectors * kernel.seconds + combining,
        bytes: kernel.bytes + numbers * (16.0 * primes + BIG_BYTES),
    }
}

/// Bounding a wave. Every root is tried unless the quick bound is small.
fn measuring(wave: Wave, moves: usize) -> f64 {
    let (period, others) = (wave.period as f64, (moves - wave.depth) as f64);
    let is_scanned = others * (period / 4.0).log2() > 3.0 * f64::from(LANE_BITS);
    WAVE + moves as f64 * MOVE_IN_WAVE
        + if is_scanned { period / 2.0 * (SINE + others.min(period) * PRODUCT) } else { 0.0 }
}

/// The moves, summed up for guessing how many bits their waves have.
pub(super) struct Sizes<'a> {
    moves: &'a [u64],
    sum: f64,
    /// Σ log₂ a over the first so many moves.
    bits_before: Vec<f64>,
}

impl<'a> Sizes<'a> {
    pub(super) fn new(moves: &'a [u64]) -> Self {
        let sums = moves.iter().scan(0.0, |sum, &value| {
            *sum += (value as f64).log2();
            Some(*sum)
        });
        Self { moves, sum: moves.iter().sum::<u64>() as f64, bits_before: [0.0].into_iter().chain(sums).collect() }
    }

    /// Near the proven bound, which takes too long to find for an estimate.
    pub(super) fn likely_bits(&self, wave: Wave) -> f64 {
        let (period, depth) = (wave.period as f64, wave.depth as f64);
        let others = self.moves.len() as f64 - depth;
        let excess = (depth - 1.0) * depth.log2() + 1.5 * self.moves.len() as f64 * period.log2() / period;
        // The peak is where many factors are small by chance, or at the first root, where every small move's is.
        let by_chance = period.log2() + 2.0 * (others * period.ln()).sqrt();
        let small = self.moves.partition_point(|&value| 6 * value < wave.period as u64);
        let at_first_root = small as f64 * (period / std::f64::consts::TAU).log2() - self.bits_before[small];
        let peak = by_chance.max(at_first_root).min(others * (period / 4.0).log2());
        excess + peak + growth_bits(wave, self.sum, self.moves[self.moves.len() - 1] as f64)
    }

    /// The bits of the denominator that all the waves share.
    pub(super) fn denominator_bits(&self) -> f64 {
        let moves = self.moves.len() as f64;
        self.bits_before[self.moves.len()] + moves * moves.log2()
    }
}

/// `prime` is the modulus, if the kernel can work with it.
pub(super) fn estimate(job: &Job<'_>, moves: &[u64], prime: Option<u64>) -> Estimate {
    let rough = rough(job, moves, prime);
    let table_seconds = TABLE_CELL * moves.len() as f64 * big::approx(&job.demand.largest);
    if rough.setup > HOPELESS.min(100.0 * table_seconds).max(1e-3) || rough.bytes > job.memory {
        return rough;
    }
    let (sizes, waves) = (Sizes::new(moves), waves_of(moves));
    let numbers = Numbers::of(job, &sizes, prime);
    let picks = if job.demand.access == Access::Once { job.demand.targets } else { f64::INFINITY };
    let mut total = Estimate { setup: 0.0, each: numbers.evaluation.seconds, bytes: 0.0, threads: 1.0 };
    let (mut running_bytes, mut most_primes, mut longest, mut deepest_picked) = (0.0f64, 0.0f64, 0.0f64, 0.0f64);
    for &wave in &waves {
        let primes = if prime.is_some() { 1.0 } else { primes_for(sizes.likely_bits(wave)) };
        let (places, depth) = (picks.min(wave.period as f64), wave.depth as f64);
        let cost = of_wave(wave, moves.len(), primes, places, job.backend);
        total.setup += cost.seconds + places * (depth * numbers.scaling(primes) + numbers.remainder);
        total.setup += if prime.is_some() { 0.0 } else { measuring(wave, moves.len()) };
        if places < wave.period as f64 {
            deepest_picked = deepest_picked.max(depth);
        } else {
            total.each += numbers.remainder + depth * numbers.addition;
            total.bytes += places * depth * numbers.cell_bytes(primes);
        }
        running_bytes = running_bytes.max(cost.bytes);
        most_primes = most_primes.max(primes);
        longest = longest.max(cost.seconds / vectors(wave, primes, job.backend).1);
    }
    total.threads = (total.setup / longest).max(1.0);
    total.setup += most_primes * PRIME + running_bytes * FRESH_BYTE;
    total.bytes += running_bytes + numbers.evaluation.bytes;
    if deepest_picked > 0.0 {
        total.bytes += picks * deepest_picked * numbers.cell_bytes(most_primes);
    }
    total
}

/// From the polynomial part and one wave for each value, with no factoring. Seldom over the true cost.
fn rough(job: &Job<'_>, moves: &[u64], prime: Option<u64>) -> Estimate {
    let (count, largest) = (moves.len(), moves[moves.len() - 1]);
    let primes = if prime.is_some() { 1.0 } else { primes_for(count as f64 * (count as f64 * largest as f64).log2()) };
    let smooth = of_wave(Wave { period: 1, depth: count }, count, primes, 1.0, job.backend);
    let values = moves.chunk_by(|a, b| a == b);
    let (cells, distinct) =
        values.fold((0.0, 0.0), |(cells, distinct), equal| (cells + equal[0] as f64, distinct + 1.0));
    let widest = Work::of(Wave { period: largest as usize, depth: 1 }, distinct as usize).cost(job.backend.narrowed(1));
    let setup = smooth.seconds + widest.seconds * cells / largest as f64;
    Estimate { setup, each: 1e-8 * count as f64, bytes: smooth.bytes.max(widest.bytes), threads: distinct }
}

/// The arithmetic that turns coefficients into counts.
struct Numbers {
    /// Of a coefficient over the shared denominator, beyond its own; `None` if machine words will do.
    extra_words: Option<f64>,
    addition: f64,
    /// The target modulo a period.
    remainder: f64,
    /// Of the polynomial, at one target.
    evaluation: Cost,
}

impl Numbers {
    fn of(job: &Job<'_>, sizes: &Sizes<'_>, prime: Option<u64>) -> Self {
        let (moves, denominator) = (sizes.moves.len() as f64, sizes.denominator_bits() / 64.0);
        let target = words(&job.demand.largest);
        let ring = job.modulus.map_or(f64::INFINITY, |modulus| words(modulus) + denominator);
        let twos = moves + sizes.moves.iter().map(|value| f64::from(value.trailing_zeros())).sum::<f64>();
        let remainder = 4e-9 + 2e-9 * target;
        if prime.is_some() || ring < 1.0 || job.bits + twos < 127.0 {
            let evaluation = Cost { seconds: 1e-8 + remainder + 4e-9 * moves, bytes: 0.0 };
            return Self { extra_words: None, addition: 1e-9, remainder, evaluation };
        }
        let evaluation = evaluation(moves, denominator, target, ring);
        Self {
            extra_words: Some(denominator),
            addition: BIG_OPERATION / 2.0 + 1e-9 * denominator,
            remainder,
            evaluation,
        }
    }

    fn scaling(&self, primes: f64) -> f64 {
        multiplication(primes, self.extra_words.unwrap_or(1.0)) + self.addition
    }

    fn cell_bytes(&self, primes: f64) -> f64 {
        self.extra_words.map_or(16.0, |words| BIG_BYTES + 8.0 * (words + primes))
    }
}

/// Evaluating a polynomial with so many coefficients, over this denominator, exactly.
pub(crate) fn cost_to_evaluate(coefficients: usize, denominator: &UBig, target: &UBig) -> Cost {
    evaluation(coefficients as f64, words(denominator), words(target), f64::INFINITY)
}

/// The denominator, the target and the ring's modulus are given by their words.
fn evaluation(coefficients: f64, denominator: f64, target: f64, ring: f64) -> Cost {
    let (mut seconds, mut terms, mut power) = (4.0 * BIG_OPERATION, coefficients, target.min(ring));
    let reductions = if ring < target * coefficients { 3.0 } else { 1.0 };
    while terms > 1.0 {
        terms = (terms / 2.0).ceil();
        seconds += (terms + 0.5) * reductions * multiplication(power, (power + denominator).min(ring));
        power = (2.0 * power).min(ring);
    }
    let result = (target * coefficients + denominator).min(ring);
    seconds += 2.0 * (multiplication(denominator, result) + multiplication(ring.min(target), target));
    Cost { seconds, bytes: 8.0 * (12.0 * result + coefficients * denominator) }
}

fn words(number: &UBig) -> f64 {
    big::log2(number).max(1.0) / 64.0
}

/// Seconds to multiply numbers of so many words: by the schoolbook, by Karatsuba's method or by a transform.
fn multiplication(a: f64, b: f64) -> f64 {
    let short = a.min(b).max(1.0);
    BIG_OPERATION + a.max(b) * (1e-9 * short).min(6e-9 * short.powf(0.585)).min(7e-8 * (short + 2.0).log2())
}
