//! What the waves take, in time and memory.

use dashu_int::UBig;

use super::cycles::MOST_WALKED;
use super::height::growth_bits;
use super::periods::{Wave, waves_of};
use super::roots;
use crate::arith::big;
use crate::arith::crt::Crt;
use crate::arith::primes::{LANE_BITS, PRIME_SECONDS};
use crate::count::route::{Access, Estimate, Job};
use crate::runtime::{Backend, Cost, costs};

/// A product of vectors, with its load, its store and its share of the reductions.
const PRODUCT: f64 = 1.4 * costs::VECTOR_PRODUCT;
/// Starting a short loop.
const LOOP: f64 = 2.0 * costs::WORD_STEP;
/// What the scalar back end takes for one lane, against a vector.
const SCALAR_SLOWDOWN: f64 = 2.5;
/// The small allocations and inversions that every wave needs, and sorting one move into a wave.
const WAVE: f64 = 270.0 * costs::BIG_OPERATION;
const MOVE_IN_WAVE: f64 = 8.0 * costs::MODULAR_PRODUCT;

/// Past this many seconds the waves are not worth listing.
const HOPELESS_SECONDS: f64 = 1e5;
/// Nor are they if another method is this many times quicker, which is more than threads could make up for.
const HOPELESS_RATIO: f64 = 100.0;
/// Below this many seconds they are always listed.
const QUICK_SECONDS: f64 = 1e-3;

/// What is known of a wave before it is found, and more for each of its poles.
const WAVE_BYTES: f64 = 500.0;
const POLE_BYTES: f64 = 16.0;
/// For each move, while a wave is found.
const MOVE_BYTES: f64 = 100.0;

/// What the kernel does for one wave and one vector of primes.
pub(super) struct KernelWork {
    seconds: f64,
    /// Cells written.
    pub(super) steps: f64,
    /// Cells held.
    cells: f64,
}

impl KernelWork {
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
        // A cell of a prefix sum, for rows in the core's own cache, in the shared cache, and in main memory.
        let walk = match wave.period {
            ..=MOST_WALKED => 2.0 * PRODUCT,
            period if period <= 1 << 19 => 2.5 * PRODUCT,
            _ => costs::SCATTERED_READ,
        };
        let seconds = (walks + 1.0) * (period * walk + 10.0 * LOOP) + products * PRODUCT + loops * LOOP;
        Self { seconds, steps: walks * period + products, cells: cells * period + 6.0 * depth + 2.0 * moves }
    }

    pub(super) fn cost(&self, backend: Backend) -> Cost {
        let slowdown = if backend.width() == 1 { SCALAR_SLOWDOWN } else { 1.0 };
        Cost { seconds: self.seconds * slowdown, bytes: self.cells * 8.0 * backend.width() as f64 }
    }
}

/// How many primes determine a number of either sign that is `bits` long.
pub(super) fn primes_for(bits: f64) -> f64 {
    Crt::needed(bits + 2.0, LANE_BITS)
}

/// The back end for a wave, and how many of its vectors the `primes` fill. A long row waits on memory, so wider
/// vectors would take more memory and save no time.
pub(super) fn vectors(wave: Wave, primes: f64, widest: Backend) -> (Backend, f64) {
    let backend = widest.narrowed(if wave.period > MOST_WALKED { 1 } else { primes as usize });
    (backend, (primes / backend.width() as f64).ceil())
}

/// One sum over the roots of a wave, for one place and one prime.
pub(super) fn of_root_sum(wave: Wave, moves: usize, backend: Backend) -> Cost {
    let (period, moves) = (wave.period as f64, moves as f64);
    let product = if backend.width() == 1 { SCALAR_SLOWDOWN * PRODUCT } else { costs::VECTOR_PRODUCT };
    // Finding the prime and its root, two modular powers for each move, and the inverses at the end.
    let start = 2.0 * PRIME_SECONDS + (period.sqrt() / 3.0 + 60.0 * moves + 400.0) * costs::MODULAR_PRODUCT;
    let vectors = (period / 2.0 + 2.0 * roots::BLOCK as f64) / backend.width() as f64;
    Cost { seconds: start + vectors * (moves + 4.0) * product, bytes: (moves + 1.0) * 8.0 * roots::BLOCK as f64 }
}

/// How one wave is found, and from how many primes.
#[derive(Clone, Copy)]
pub(super) struct WavePlan {
    pub(super) wave: Wave,
    pub(super) primes: f64,
    /// Whether it is summed root by root, rather than held in rows.
    pub(super) by_roots: bool,
}

impl WavePlan {
    pub(super) fn in_rows(wave: Wave, primes: f64) -> Self {
        Self { wave, primes, by_roots: false }
    }

    /// Into how many equal jobs its work divides.
    pub(super) fn jobs(self, backend: Backend) -> f64 {
        if self.by_roots { self.primes } else { vectors(self.wave, self.primes, backend).1 }
    }

    /// What it takes to find the wave's coefficients at this number of `places`.
    pub(super) fn cost(self, moves: usize, places: f64, backend: Backend) -> Cost {
        let Self { wave, primes, by_roots } = self;
        let job = if by_roots {
            let sum = of_root_sum(wave, moves, backend);
            Cost { seconds: places * sum.seconds, ..sum }
        } else {
            KernelWork::of(wave, moves).cost(vectors(wave, primes, backend).0)
        };
        let numbers = places * wave.depth as f64;
        let combining = (numbers + 10.0) * Crt::seconds(primes) + numbers * 3.0 * costs::BIG_OPERATION;
        // Each number is held as its residues and as an integer, which is listed twice.
        let number_bytes = 8.0 * primes + big::bytes(primes * f64::from(LANE_BITS)) + size_of::<UBig>() as f64;
        let held = numbers * number_bytes + 8.0 * places + Crt::setup(primes).bytes + moves as f64 * MOVE_BYTES;
        Cost {
            seconds: WAVE + moves as f64 * MOVE_IN_WAVE + self.jobs(backend) * job.seconds + combining,
            bytes: job.bytes + held,
        }
    }
}

/// What the user of the waves holds in memory.
#[derive(Clone, Copy)]
pub(crate) struct Holding {
    /// The bytes for each coefficient that it keeps, and more for each prime that the coefficient took.
    pub(crate) coefficient: f64,
    pub(crate) prime: f64,
    /// The bytes that do not depend on the waves.
    pub(crate) other: f64,
}

impl Holding {
    /// The most bytes on one thread.
    ///
    /// A wave whose period is within `targets` is kept whole. The others are added up, in one sum for each target.
    pub(super) fn peak(self, plans: impl Iterator<Item = WavePlan>, moves: usize, targets: f64, on: Backend) -> f64 {
        let (mut kept, mut running, mut sum) = (self.other, 0.0f64, 0.0f64);
        for plan @ WavePlan { wave, primes, .. } in plans {
            let (period, depth) = (wave.period as f64, wave.depth as f64);
            let place = depth * (self.coefficient + self.prime * primes);
            kept += WAVE_BYTES + depth * POLE_BYTES + if period <= targets { period * place } else { 0.0 };
            sum = sum.max(if period <= targets { 0.0 } else { place + size_of::<Vec<u8>>() as f64 });
            running = running.max(plan.cost(moves, period.min(targets), on).bytes);
        }
        kept + running + if sum > 0.0 { (targets + 1.0) * sum } else { 0.0 }
    }
}

/// Seconds to bound the coefficients of a wave. Every root is tried unless the quick bound is small.
fn measuring(wave: Wave, moves: usize) -> f64 {
    let (period, others) = (wave.period as f64, (moves - wave.depth) as f64);
    let is_scanned = others * (period / 4.0).log2() > 3.0 * f64::from(LANE_BITS);
    WAVE + moves as f64 * MOVE_IN_WAVE
        + if is_scanned { period / 2.0 * (costs::FLOAT_FUNCTION + others.min(period) * costs::WORD_STEP) } else { 0.0 }
}

/// The moves, summed up for guessing how many bits their waves have.
pub(super) struct Sizes<'a> {
    moves: &'a [u64],
    sum: f64,
    /// At index i, Σ log₂ a over the first i moves.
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

    /// The bits that the proven bound is likely to give, and the most that it could give before every root is tried.
    /// The bound itself takes too long to find for an estimate.
    pub(super) fn bits(&self, wave: Wave) -> (f64, f64) {
        let (period, depth) = (wave.period as f64, wave.depth as f64);
        let others = self.moves.len() as f64 - depth;
        let excess = (depth - 1.0) * depth.log2() + 1.5 * self.moves.len() as f64 * period.log2() / period;
        // The peak is where many factors are small by chance, or at the first root, where every small move's is.
        let by_chance = period.log2() + 2.0 * (others * period.ln()).sqrt();
        let small = self.moves.partition_point(|&value| 6 * value < wave.period as u64);
        let at_first_root = small as f64 * (period / std::f64::consts::TAU).log2() - self.bits_before[small];
        let quick_peak = others * (period / 4.0).log2();
        let rest = excess + growth_bits(wave, self.sum, self.moves[self.moves.len() - 1] as f64);
        (rest + by_chance.max(at_first_root).min(quick_peak), rest + quick_peak)
    }

    /// The quicker way to find a wave for this number of `targets`. Rows can work modulo the user's `prime` alone.
    pub(super) fn plan(&self, wave: Wave, targets: f64, prime: Option<u64>, backend: Backend) -> WavePlan {
        let (moves, places) = (self.moves.len(), targets.min(wave.period as f64));
        let (likely_bits, quick_bits) = self.bits(wave);
        let rows = WavePlan::in_rows(wave, if prime.is_some() { 1.0 } else { primes_for(likely_bits) });
        if wave.depth > 1 || wave.period < roots::BLOCK {
            return rows;
        }
        // Trying every root for a lower bound would take longer than the primes that it saves.
        let roots = WavePlan { wave, primes: primes_for(quick_bits), by_roots: true };
        let seconds = |plan: WavePlan| plan.cost(moves, places, backend).seconds;
        let bounding = if prime.is_some() { 0.0 } else { measuring(wave, moves) };
        if seconds(roots) < seconds(rows) + bounding { roots } else { rows }
    }

    /// The plan with the primes to allow memory for: a margin over the likely bits, and then any that fill the last
    /// vector for free.
    fn with_most_primes(&self, plan: WavePlan, backend: Backend) -> WavePlan {
        let (likely, quick) = self.bits(plan.wave);
        let (backend, vectors) = vectors(plan.wave, primes_for(1.1 * likely), backend);
        let filled = if plan.by_roots { f64::INFINITY } else { vectors * backend.width() as f64 };
        WavePlan { primes: filled.min(primes_for(1.1 * quick)), ..plan }
    }

    /// The bits of the denominator that all the waves share.
    pub(super) fn denominator_bits(&self) -> f64 {
        let moves = self.moves.len() as f64;
        self.bits_before[self.moves.len()] + moves * moves.log2()
    }
}

/// What one target takes once the waves are found.
#[derive(Clone, Copy, Default)]
pub(super) struct Evaluation {
    pub(super) seconds: f64,
    pub(super) bytes: f64,
    /// The bytes of the whole job, on one thread.
    pub(super) peak_bytes: f64,
    /// Whether the waves must be evaluated one by one for want of memory. `bytes` is then for all the targets.
    pub(super) is_wave_by_wave: bool,
}

/// `prime` is the modulus, if the kernel can work with it.
pub(super) fn estimate(job: &Job<'_>, moves: &[u64], prime: Option<u64>) -> (Estimate, Evaluation) {
    let picks = if job.demand.access == Access::Once { job.demand.targets } else { f64::INFINITY };
    let rough = rough(job, moves, prime, picks);
    let hopeless = (HOPELESS_RATIO * job.rival_seconds).clamp(QUICK_SECONDS, HOPELESS_SECONDS);
    if rough.setup > hopeless || rough.bytes > job.memory {
        return (rough, Evaluation { seconds: rough.each, ..Evaluation::default() });
    }
    let sizes = Sizes::new(moves);
    let plans: Vec<_> = waves_of(moves).into_iter().map(|wave| sizes.plan(wave, picks, prime, job.backend)).collect();
    let numbers = Numbers::of(job, &sizes, prime);
    let mut total = Estimate { setup: 0.0, each: numbers.evaluation.seconds, bytes: 0.0, threads: 1.0 };
    let (mut running_bytes, mut most_primes, mut longest) = (0.0f64, 0.0f64, 0.0f64);
    for &plan @ WavePlan { wave, primes, by_roots } in &plans {
        let (places, depth) = (picks.min(wave.period as f64), wave.depth as f64);
        let cost = plan.cost(moves.len(), places, job.backend);
        total.setup += cost.seconds + places * (depth * numbers.scaling(primes) + numbers.remainder);
        total.setup += if prime.is_some() || by_roots { 0.0 } else { measuring(wave, moves.len()) };
        total.each += if places < wave.period as f64 { 0.0 } else { numbers.remainder + depth * numbers.addition };
        running_bytes = running_bytes.max(cost.bytes);
        most_primes = most_primes.max(primes);
        longest = longest.max(cost.seconds / plan.jobs(job.backend));
    }
    total.threads = (total.setup / longest).max(1.0);
    total.setup += most_primes * PRIME_SECONDS + running_bytes * costs::FRESH_BYTE;
    let roomy = |&plan: &WavePlan| if prime.is_some() { plan } else { sizes.with_most_primes(plan, job.backend) };
    total.bytes = numbers.holding.peak(plans.iter().map(roomy), moves.len(), picks, job.backend);
    let mut plan = Evaluation { seconds: total.each, bytes: numbers.evaluation.bytes, ..Evaluation::default() };
    if total.bytes + picks * big::bytes(job.answer_bits()) > job.memory && job.demand.access == Access::Once {
        let (target, denominator) = (big::words(&job.demand.largest), sizes.denominator_bits() / 64.0);
        let value = (target * moves.len() as f64 + denominator).min(numbers.ring) + denominator;
        let other =
            picks * big::bytes(64.0 * value) + evaluation(moves.len() as f64, denominator, target, numbers.ring).bytes;
        let holding = Holding { coefficient: 0.0, prime: 0.0, other };
        let bytes = holding.peak(plans.iter().map(roomy), moves.len(), picks, job.backend);
        if bytes < total.bytes {
            let each = plans.iter().map(roomy).map(|WavePlan { wave, primes, .. }| {
                evaluation(wave.depth as f64, primes, target, numbers.ring).seconds + numbers.scaling(primes)
            });
            total = Estimate { each: each.sum(), bytes, ..total };
            plan = Evaluation { bytes: other, is_wave_by_wave: true, ..plan };
        }
    }
    (total, Evaluation { peak_bytes: total.bytes, ..plan })
}

/// From the polynomial part and one wave for each value, with no factoring. It is seldom over the true cost, so
/// it serves only to rule the waves out.
fn rough(job: &Job<'_>, moves: &[u64], prime: Option<u64>, picks: f64) -> Estimate {
    let (count, largest) = (moves.len(), moves[moves.len() - 1]);
    let primes = if prime.is_some() { 1.0 } else { primes_for(count as f64 * (count as f64 * largest as f64).log2()) };
    let smooth = WavePlan::in_rows(Wave { period: 1, depth: count }, primes).cost(count, 1.0, job.backend);
    let values = moves.chunk_by(|a, b| a == b);
    let (cells, distinct) =
        values.fold((0.0, 0.0), |(cells, distinct), equal| (cells + equal[0] as f64, distinct + 1.0));
    let longest = Wave { period: largest as usize, depth: 1 };
    let rows = KernelWork::of(longest, distinct as usize).cost(job.backend.narrowed(1));
    let sum = of_root_sum(longest, distinct as usize, job.backend);
    let sums = picks * primes_for(distinct * (largest as f64 / 4.0).log2().max(0.0));
    let widest = if sums * sum.seconds < rows.seconds { Cost { seconds: sums * sum.seconds, ..sum } } else { rows };
    let setup = smooth.seconds + widest.seconds * cells / largest as f64;
    let (each, bytes) = (2.0 * costs::INLINE_OPERATION * count as f64, smooth.bytes.max(widest.bytes));
    Estimate { setup, each, bytes, threads: HOPELESS_RATIO.min(distinct) }
}

/// The arithmetic that turns coefficients into counts.
struct Numbers {
    /// How many words scaling to the shared denominator adds to a coefficient.
    extra_words: f64,
    /// Seconds to add one coefficient to a sum.
    addition: f64,
    /// Seconds to find the target modulo a period.
    remainder: f64,
    /// Evaluating the polynomial at one target.
    evaluation: Cost,
    holding: Holding,
    /// The words of the modulus times the shared denominator; ∞ for exact counts.
    ring: f64,
}

impl Numbers {
    fn of(job: &Job<'_>, sizes: &Sizes<'_>, prime: Option<u64>) -> Self {
        let (moves, denominator) = (sizes.moves.len() as f64, sizes.denominator_bits() / 64.0);
        let target = big::words(&job.demand.largest);
        let ring = job.modulus.map_or(f64::INFINITY, |modulus| big::words(modulus) + denominator);
        let twos = moves + sizes.moves.iter().map(|value| f64::from(value.trailing_zeros())).sum::<f64>();
        let spare_bits =
            if prime.is_some() { f64::INFINITY } else { (64.0 * (1.0 - ring)).max(127.0 - job.bits - twos) };
        let remainder = (4.0 + 2.0 * target) * costs::WORD_STEP;
        let (extra_words, addition, evaluation) = if spare_bits > 0.0 {
            let seconds = (2.0 + 0.8 * moves) * costs::INLINE_OPERATION + remainder;
            (1.0, costs::WORD_STEP, Cost { seconds, bytes: 0.0 })
        } else {
            let addition = costs::BIG_OPERATION / 2.0 + costs::BIG_WORD * denominator;
            (denominator, addition, evaluation(moves, denominator, target, ring))
        };
        // The denominator is a guess, so words must fit with bits to spare before their smaller memory is counted on.
        let holding = holding_of_sums((spare_bits <= moves).then_some(sizes.denominator_bits()), evaluation.bytes);
        Self { extra_words, addition, remainder, evaluation, holding, ring }
    }

    fn scaling(&self, primes: f64) -> f64 {
        costs::big_product(primes, self.extra_words).max(costs::BIG_OPERATION) + self.addition
    }
}

/// For adding the waves up in big integers over a denominator of `denominator_bits`, or else in words.
pub(super) fn holding_of_sums(denominator_bits: Option<f64>, other: f64) -> Holding {
    match denominator_bits {
        Some(bits) => Holding { coefficient: big::bytes(bits.max(129.0)), prime: 8.0, other },
        None => Holding { coefficient: size_of::<u128>() as f64, prime: 0.0, other },
    }
}

/// Evaluating a polynomial with this number of `coefficients`, over this denominator, exactly.
pub(crate) fn cost_to_evaluate(coefficients: usize, denominator: &UBig, target: &UBig) -> Cost {
    evaluation(coefficients as f64, big::words(denominator), big::words(target), f64::INFINITY)
}

/// The denominator, the target and the ring's modulus are given by their words.
fn evaluation(coefficients: f64, denominator: f64, target: f64, ring: f64) -> Cost {
    // Signs and sums make even a short product cost a whole operation.
    let product = |a: f64, b: f64| costs::big_product(a, b).max(costs::BIG_OPERATION);
    let (mut seconds, mut terms, mut power) = (4.0 * costs::BIG_OPERATION, coefficients, target.min(ring));
    let reductions = if ring < target * coefficients { 3.0 } else { 1.0 };
    while terms > 1.0 {
        terms = (terms / 2.0).ceil();
        seconds += (terms + 0.5) * reductions * product(power, (power + denominator).min(ring));
        power = (2.0 * power).min(ring);
    }
    let result = (target * coefficients + denominator).min(ring);
    seconds += 2.0 * (product(denominator, result) + product(ring.min(target), target));
    let term = big::bytes(64.0 * (2.0 * denominator + target.min(ring)));
    Cost { seconds, bytes: 8.0 * (12.0 * result + 3.0 * target) + coefficients * term }
}
