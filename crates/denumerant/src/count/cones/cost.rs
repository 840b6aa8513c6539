//! What a walk will take.
//!
//! The size of a tree of random moves follows a formula, but moves with small relations among them can have a tree
//! that is smaller by any factor. So a small share of the time at stake is spent on probes (Knuth's estimator): a probe
//! goes down one path, taking each child with a chance that rises with its typical size, and counts what it meets
//! divided by the chance of meeting it. The probes are seeded and their work is counted, not timed, so plans repeat.

use std::cell::Cell;
use std::f64::consts::LN_2;

use super::multiplier::{Chooser, as_word, typical_leaves};
use super::tree::{Cone, TWIG_LEAVES};
use super::weights::Residues;
use crate::arith::big;
use crate::arith::crt::Crt;
use crate::arith::primes::{LANE_BITS, is_prime};
use crate::count::route::{Access, Estimate, Job};

/// Probes may take this share of the time that the answer is so far expected to take, up to so many seconds.
const PROBING_SHARE: f64 = 0.1;
const MOST_PROBING_SECONDS: f64 = 0.1;
/// Once every root has been probed, further rounds only sharpen the estimate, and get this share.
const SHARPENING_SHARE: f64 = 0.02;
/// A child is taken in proportion to this power of its typical size, as the children in small trees differ less.
const FAVOUR: f64 = 0.7;
const MOST_ROUNDS: usize = 16;
/// Seconds that a fork near the root takes for each of its steps, besides the choice of its multiplier.
const STEM_STEP_SECONDS: f64 = 3e-7;
/// Seconds of choosing multipliers, for each leaf of a typical tree.
const TYPICAL_CHOOSING_SECONDS: f64 = 7e-8;
/// Seconds before the first twig, and for each prime.
const START_SECONDS: f64 = 4e-5;
const PRIME_SECONDS: f64 = 4e-6;
/// A larger tree is walked again for each batch of targets.
const MOST_KEPT_BYTES: f64 = (256 << 20) as f64;
/// The user's prime is tried if a draw of slacks is less likely than this to fail.
const MOST_RISK: f64 = 0.05;

/// The size of a tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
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
pub(super) struct Forecast {
    pub(super) estimate: Estimate,
    pub(super) leaves: f64,
    pub(super) rates: Rates,
    /// The job's modulus, if it can serve as the only prime.
    pub(super) users_prime: Option<u64>,
    /// The bytes in which to keep the tree; 0 if it is not to be kept.
    pub(super) room: usize,
    /// What the twig in hand takes.
    pub(super) twig_bytes: f64,
    /// The typical leaves of a cone that, in this tree, is about as large as a twig should be.
    pub(super) typical_twig: f64,
}

impl Forecast {
    pub(super) fn new(job: &Job<'_>, size: Size) -> Self {
        let (d, width) = (job.problem.moves.len() as f64 - 1.0, job.backend.width() as f64);
        let words = |number| big::log2(number).max(0.0) / 64.0;
        let (target_words, move_words) =
            (words(&job.demand.largest), job.problem.values().map(words).fold(0.0, f64::max));
        // Without vectors, a product takes several conversions to and from integers.
        let product = if width > 1.0 { 1.3e-9 } else { 3e-9 };
        let rates = Rates {
            grow: 7e-8 + 5e-9 * d + size.choosing / size.leaves,
            weigh: product * (50.0 + 6.0 * d + 0.3 * d * d),
            add: product * (3.0 + 1.6 * d),
            reach: 2e-7
                + 3e-9 * width * (target_words + move_words)
                + 3.0 * super::product_seconds(target_words, move_words),
        };

        let is_suitable = |&prime: &u64| {
            let divides_none = || job.problem.values().all(|value| value % prime != 0);
            prime >> LANE_BITS == 0 && size.leaves * d < MOST_RISK * prime as f64 && is_prime(prime) && divides_none()
        };
        let users_prime = job.modulus.and_then(|modulus| u64::try_from(modulus).ok()).filter(is_suitable);
        let primes = if users_prime.is_some() { 1.0 } else { Crt::needed(job.bits, LANE_BITS) };
        let vectors = (primes / width).ceil();

        let twigs = size.tops + 3.0 * size.leaves / TWIG_LEAVES;
        // A small tree is small at every level, so its leaves are about a fixed power of the typical ones.
        let typical_twig = TWIG_LEAVES.powf((size.typical.ln() / size.leaves.ln()).max(1.0));
        let weighing = size.leaves * rates.weigh + twigs * (2e-7 * width + d * rates.reach / 2.0);
        let growing = size.leaves * rates.grow + twigs * d * STEM_STEP_SECONDS;
        let (start, walk) =
            (START_SECONDS + primes * PRIME_SECONDS + 10.0 * Crt::seconds(primes), growing + vectors * weighing);
        let each = vectors * (size.leaves * rates.add + twigs * rates.reach) + Crt::seconds(primes);

        let leaf_bytes = |vectors: f64| 8.0 * (12.0 + d + vectors * width * (d / 2.0 + 4.0));
        let kept_bytes = size.leaves * leaf_bytes(vectors) + twigs * 500.0 * vectors;
        let room = (3.0 * kept_bytes).max(1e5).min(job.memory / 2.0).min(MOST_KEPT_BYTES);
        let is_once = job.demand.access == Access::Once;
        let is_kept = !is_once && 1.25 * kept_bytes < room;
        let twig_bytes = size.leaves.min(3.0 * TWIG_LEAVES) * leaf_bytes(2.0);
        let sums = 2.0 * vectors * size_of::<Residues>() as f64 * if is_once { job.demand.targets } else { 1.0 };
        let bytes = twig_bytes + sums + primes * (200.0 + 40.0 * d) + if is_kept { room } else { 0.0 };

        let (setup, each) = if is_once || is_kept { (start + walk, each) } else { (start, each + walk) };
        let estimate = Estimate { setup, each, bytes, threads: size.leaves };
        Self {
            estimate,
            leaves: size.leaves,
            rates,
            users_prime,
            room: if is_kept { room as usize } else { 0 },
            twig_bytes,
            typical_twig,
        }
    }
}

impl Size {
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

        let chooser = Chooser::new(dimension, &moves[dimension].value);
        let (roots, mut prober) =
            (Cone::roots(job.problem.values().cloned()), Prober { chooser, spent: 0.0.into(), chance: 0.5 });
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
    chooser: Chooser,
    spent: Cell<f64>,
    /// In [0, 1). Steps of the golden ratio spread it more evenly than chance would.
    chance: f64,
}

impl Prober {
    fn spend(&self, seconds: f64, allowance: f64) -> Result<(), ()> {
        self.spent.set(self.spent.get() + seconds);
        if self.spent.get() <= allowance { Ok(()) } else { Err(()) }
    }

    /// `None` once the probes have taken `allowance` seconds.
    fn probe(&mut self, root: &Cone, allowance: f64) -> Option<Size> {
        self.chance = (self.chance + 0.618_033_988_749_895).fract();
        let (mut cone, mut copies, mut size, mut chance) = (root.clone(), 1.0, Size::default(), self.chance);
        loop {
            if size.tops == 0.0 && as_word(cone.modulus()).is_some() {
                size.tops = copies;
            }
            if cone.modulus().is_one() {
                return Some(Size { leaves: copies, typical: root.typical_leaves(), ..size });
            }
            self.spend(self.chooser.dimension as f64 * STEM_STEP_SECONDS, allowance).ok()?;
            let before = self.spent.get();
            let mut children = cone.fork(&self.chooser, |seconds| self.spend(seconds, allowance)).ok()?;
            size.choosing += copies * (self.spent.get() - before);
            let sizes: Vec<f64> = children.iter().map(|child| child.typical_leaves().powf(FAVOUR)).collect();
            let total: f64 = sizes.iter().sum();
            let (mut side, mut rest) = (0, chance * total);
            while side + 1 < sizes.len() && rest >= sizes[side] {
                rest -= sizes[side];
                side += 1;
            }
            // Where the chance fell within the child is a chance again.
            chance = (rest / sizes[side]).fract();
            copies *= total / sizes[side];
            cone = children.swap_remove(side);
        }
    }
}
