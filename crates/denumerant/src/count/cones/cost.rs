//! What a walk will take.
//!
//! The size of a tree of random moves follows a formula, but moves with small relations among them can have a tree
//! that is smaller by any factor. So a small share of the time at stake is spent on probes (Knuth's estimator): a probe
//! goes down one path, taking each child with a chance that rises with its typical size, and counts what it meets
//! divided by the chance of meeting it. The probes are seeded and their work is counted, not timed, so plans repeat.

use std::f64::consts::LN_2;

use super::multiplier::{UnitChooser, as_word, typical_leaves};
use super::tree::{Cone, TwigLimits};
use super::weights::LaneResidues;
use crate::arith::big;
use crate::arith::crt::Crt;
use crate::arith::primes::{LANE_BITS, PRIME_SECONDS, is_prime};
use crate::count::route::{Access, Estimate, Job};
use crate::runtime::costs;

/// Probes may take this share of the time that the answer is so far expected to take, up to this many seconds.
const PROBING_SHARE: f64 = 0.1;
const MOST_PROBING_SECONDS: f64 = 0.1;
/// Once every root has been probed, further rounds only sharpen the estimate, and may take this share.
const SHARPENING_SHARE: f64 = 0.02;
/// A child is taken in proportion to this power of its typical size, as the children in small trees differ less.
const FAVOUR: f64 = 0.7;
const MOST_ROUNDS: usize = 16;
/// What a fork near the root takes for each of its steps, besides the choice of its multiplier.
const STEM_STEP_SECONDS: f64 = 10.0 * costs::BIG_OPERATION;
/// Choosing multipliers, for each leaf of a typical tree.
const TYPICAL_CHOOSING_SECONDS: f64 = 70.0 * costs::WORD_STEP;
/// The time before the first twig, which is mostly the logarithms and powers in the auction's table.
const START_SECONDS: f64 = 2000.0 * costs::FLOAT_FUNCTION;
/// The leaves that a twig should have, so that its weights stay in the cache.
const TWIG_LEAVES: f64 = 3000.0;
/// A twig may grow to this many times those leaves in [size](TwigLimits::size), and always to the least size.
const TWIG_ALLOWANCE: f64 = 9.0;
const LEAST_TWIG_SIZE: f64 = 400.0;
/// A larger tree is walked again for each batch of targets.
const MOST_KEPT_BYTES: f64 = (256 << 20) as f64;
/// The user's prime is tried if a draw of slacks is less likely than this to fail.
const MOST_RISK: f64 = 0.05;

/// The size of a tree.
#[derive(Clone, Copy, Default)]
pub(super) struct TreeSize {
    leaves: f64,
    /// The leaves that random moves as large would have.
    typical: f64,
    /// The largest cones whose modulus is a word. Each makes at least one twig.
    tops: f64,
    /// Seconds spent on choosing multipliers.
    choosing: f64,
}

/// Seconds for the parts of a walk.
pub(super) struct Rates {
    /// For a leaf.
    pub(super) grow: f64,
    /// For a leaf and a vector of primes.
    pub(super) weigh: f64,
    /// For a leaf, a vector of primes and a target.
    pub(super) add: f64,
    /// For a twig, a vector of primes and a target: the path from the root.
    pub(super) reach: f64,
}

/// How a job is to be walked.
pub(super) struct WalkPlan {
    pub(super) estimate: Estimate,
    pub(super) leaves: f64,
    pub(super) rates: Rates,
    /// The job's modulus, if it can serve as the only prime.
    pub(super) users_prime: Option<u64>,
    /// The bytes in which to keep the tree; 0 if it is not to be kept.
    pub(super) room: usize,
    pub(super) twig_limits: TwigLimits,
    /// How many targets share one walk.
    pub(super) slice_length: usize,
    /// The bytes that each thread takes.
    pub(super) thread_bytes: f64,
}

impl WalkPlan {
    pub(super) fn new(job: &Job<'_>, size: TreeSize) -> Self {
        let (d, width) = (job.problem.moves.len() as f64 - 1.0, job.backend.width() as f64);
        let target_words = big::words(&job.demand.largest);
        let move_words = job.problem.values().map(big::words).fold(0.0, f64::max);
        // A product comes with a load and a sum. Without vectors, it takes several conversions to and from integers too.
        let product = costs::VECTOR_PRODUCT * if width > 1.0 { 1.85 } else { 4.3 };
        let rates = Rates {
            grow: (12.0 + 0.8 * d) * costs::MODULAR_PRODUCT + size.choosing / size.leaves,
            weigh: product * (50.0 + 6.0 * d + 0.3 * d * d),
            add: product * (3.0 + 1.6 * d),
            reach: 5.0 * costs::BIG_OPERATION
                + 3.0 * costs::WORD_STEP * width * (target_words + move_words)
                + 3.0 * costs::big_product(target_words, move_words),
        };

        let is_suitable = |&prime: &u64| {
            let divides_none = || job.problem.values().all(|value| value % prime != 0);
            prime >> LANE_BITS == 0 && size.leaves * d < MOST_RISK * prime as f64 && is_prime(prime) && divides_none()
        };
        let users_prime = job.modulus.and_then(|modulus| u64::try_from(modulus).ok()).filter(is_suitable);
        let primes = if users_prime.is_some() { 1.0 } else { Crt::needed(job.bits, LANE_BITS) };
        let vectors = (primes / width).ceil();

        // A leaf takes its place, its share of the steps, and some vectors. A fork takes at most twice as much.
        let leaf_bytes = |vectors: f64| 96.0 + 12.0 * d + vectors * 8.0 * width * (d / 2.0 + 4.0);
        let wanted_size = TWIG_ALLOWANCE * TWIG_LEAVES;
        let fitting_size = wanted_size.min(job.memory / 4.0 / leaf_bytes(1.0)).max(LEAST_TWIG_SIZE);
        let twig_leaves = fitting_size / TWIG_ALLOWANCE;
        let twig_size = fitting_size.min(3.0 * size.leaves).max(LEAST_TWIG_SIZE);
        // A small tree is small at every level, so its leaves are about a fixed power of the typical ones.
        let typical_leaves = twig_leaves.powf((size.typical.ln() / size.leaves.ln()).max(1.0));

        let twigs = size.tops + 3.0 * size.leaves / twig_leaves;
        // Each twig inverts one number for each prime, in about 33 steps of Euclid's algorithm.
        let inverting = 33.0 * costs::MODULAR_PRODUCT * width;
        let weighing = size.leaves * rates.weigh + twigs * (inverting + d * rates.reach / 2.0);
        let walk = size.leaves * rates.grow + twigs * d * STEM_STEP_SECONDS + vectors * weighing;
        let start = START_SECONDS + primes * PRIME_SECONDS / 2.0 + Crt::setup(primes).seconds;
        let each = vectors * (size.leaves * rates.add + twigs * rates.reach) + Crt::seconds(primes);

        let kept_bytes = size.leaves * leaf_bytes(vectors) + twigs * 500.0 * vectors;
        let room = (3.0 * kept_bytes).max(1e5).min(job.memory / 2.0).min(MOST_KEPT_BYTES);
        let is_once = job.demand.access == Access::Once;
        let room = if !is_once && 1.25 * kept_bytes < room { room } else { 0.0 };
        // Each thread adds to sums of its own, and then adds those to the shared ones.
        let sums_a_target = vectors * size_of::<LaneResidues>() as f64;
        let slice_length = super::slice_length(job, 2.0 * sums_a_target);
        let sums = slice_length * sums_a_target;
        // The lattice and the stems on the way to a twig, and the exponents that a target has there.
        let stems = 4.0 * (d + 2.0).powi(2) * big::bytes(64.0 * move_words) + 12.0 * big::bytes(64.0 * target_words);
        let thread_bytes = twig_size * leaf_bytes(1.0) + stems + sums;
        let draws = Crt::setup(primes).bytes + vectors * (500.0 + 160.0 * d);

        let (setup, each) = match () {
            () if is_once => (start + walk * (job.demand.targets / slice_length).ceil(), each),
            () if room > 0.0 => (start + walk, each),
            () => (start, each + walk),
        };
        Self {
            estimate: Estimate { setup, each, bytes: thread_bytes + sums + draws + room, threads: size.leaves },
            leaves: size.leaves,
            rates,
            users_prime,
            room: room as usize,
            twig_limits: TwigLimits { typical_leaves, size: twig_size as usize },
            slice_length: slice_length as usize,
            thread_bytes,
        }
    }
}

impl TreeSize {
    fn typical(leaves: f64) -> Self {
        Self { leaves, typical: leaves, tops: 1.0, choosing: leaves * TYPICAL_CHOOSING_SECONDS }
    }

    fn plus(self, share: f64, other: Self) -> Self {
        Self {
            leaves: self.leaves + share * other.leaves,
            typical: self.typical + share * other.typical,
            tops: self.tops + share * other.tops,
            choosing: self.choosing + share * other.choosing,
        }
    }

    /// The size of the job's tree, as far as it pays to find out. `seconds` is what the answers would take at a size.
    pub(super) fn probed(job: &Job<'_>, seconds: impl Fn(Self) -> f64) -> Self {
        let (moves, dimension) = (&job.problem.moves, job.problem.moves.len() - 1);
        let typical = |value| Self::typical(typical_leaves(dimension, big::log2(value) * LN_2));
        let mut sizes: Vec<Self> = job.problem.values().map(typical).collect();
        let total = |sizes: &[Self]| sizes.iter().fold(Self::default(), |total, &size| total.plus(1.0, size));
        let allowance = |share: f64, sizes: &[Self]| {
            (share * seconds(total(sizes)).min(job.rival_seconds)).min(MOST_PROBING_SECONDS)
        };
        if allowance(PROBING_SHARE, &sizes) < START_SECONDS {
            return total(&sizes);
        }

        let auction = UnitChooser::new(dimension, &moves[dimension].value);
        let (roots, mut prober) =
            (Cone::roots(job.problem.values().cloned()), Prober { auction, spent: 0.0, chance: 0.5 });
        for round in 1..=MOST_ROUNDS {
            let allowance = allowance(if round == 1 { PROBING_SHARE } else { SHARPENING_SHARE }, &sizes);
            for (root, size) in roots.iter().zip(&mut sizes).rev() {
                let Some(found) = prober.probe(root, allowance) else { return total(&sizes) };
                let share = 1.0 / round as f64;
                *size = Self::default().plus(1.0 - share, *size).plus(share, found);
            }
        }
        total(&sizes)
    }
}

struct Prober {
    auction: UnitChooser,
    spent: f64,
    /// The number in [0, 1) that picks a path. Steps of the golden ratio spread it more evenly than random draws would.
    chance: f64,
}

impl Prober {
    /// `None` once the probes have taken `allowance` seconds.
    fn probe(&mut self, root: &Cone, allowance: f64) -> Option<TreeSize> {
        self.chance = (self.chance + 0.618_033_988_749_895).fract();
        let (mut cone, mut copies, mut size, mut chance) = (root.clone(), 1.0, TreeSize::default(), self.chance);
        loop {
            if size.tops == 0.0 && as_word(cone.modulus()).is_some() {
                size.tops = copies;
            }
            if cone.modulus().is_one() {
                return Some(TreeSize { leaves: copies, typical: root.typical_leaves(), ..size });
            }
            self.spent += self.auction.dimension as f64 * STEM_STEP_SECONDS;
            let before = self.spent;
            let spend = |seconds| {
                self.spent += seconds;
                if self.spent <= allowance { Ok(()) } else { Err(()) }
            };
            let mut children = cone.fork(&self.auction, spend).ok()?;
            size.choosing += copies * (self.spent - before);
            let sizes: Vec<f64> = children.iter().map(|child| child.typical_leaves().powf(FAVOUR)).collect();
            let total: f64 = sizes.iter().sum();
            let (mut side, mut rest) = (0, chance * total);
            while side + 1 < sizes.len() && rest >= sizes[side] {
                rest -= sizes[side];
                side += 1;
            }
            // The place where the number fell within the child's share is again uniform, and serves for the next fork.
            chance = (rest / sizes[side]).fract();
            copies *= total / sizes[side];
            cone = children.swap_remove(side);
        }
    }
}
