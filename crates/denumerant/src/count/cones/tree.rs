//! The tree of cones, which depends on the moves alone.
//!
//! A cone forks into one child for each of its nonzero steps. The child's modulus is that step, and its steps are the
//! others, with the parent's modulus in the place of its own. Near the root the numbers can have any size and the
//! forks are [`Stem`]s. Once a cone is small, all that is under it is grown at once, in words, as a [`Twig`].

use std::sync::Arc;

use dashu_int::ops::{Abs, BitTest, RemEuclid};
use dashu_int::{IBig, Sign};

use super::multiplier::{UnitChooser, as_word, least_residue, typical_leaves};
use crate::arith::big;
use crate::arith::lattice::floating::Entry;
use crate::runtime::costs;

/// Which cones become twigs.
#[derive(Clone, Copy)]
pub(super) struct TwigLimits {
    /// A cone is tried as a twig if a typical cone of its modulus has at most this many leaves.
    pub(super) typical_leaves: f64,
    /// A twig whose leaves and twice its forks come to more than this is given up, and its cone forks instead.
    pub(super) size: usize,
}

/// A fork near the root.
pub(super) struct Stem {
    /// The steps' sizes, then the modulus. At the root, the moves.
    pub(super) values: Vec<IBig>,
    /// Bit j is set if step j came out negative.
    pub(super) flips: u64,
    /// The sum of the values.
    pub(super) sum: IBig,
    /// The multiplier, and the sizes of the negative steps less 1. The root has neither.
    turn: Option<(IBig, IBig)>,
}

impl Stem {
    fn new(values: Vec<IBig>, flips: u64, turn: Option<(IBig, IBig)>) -> Arc<Self> {
        Arc::new(Self { sum: values.iter().sum(), values, flips, turn })
    }

    /// This fork's exponent, from its parent's: in `1..=modulus`.
    pub(super) fn exponent(&self, parents: IBig) -> IBig {
        let Some((multiplier, offset)) = &self.turn else { return parents };
        IBig::from((parents * multiplier + offset).rem_euclid(&self.values[self.values.len() - 1])) + IBig::ONE
    }
}

/// A cone, known by the side that it takes at each fork from the root.
#[derive(Clone)]
pub(super) struct Cone {
    pub(super) path: Vec<(Arc<Stem>, usize)>,
}

impl Cone {
    /// One cone for each move.
    pub(super) fn roots(moves: impl Iterator<Item: Into<IBig>>) -> Vec<Self> {
        let root = Stem::new(moves.map(Into::into).collect(), 0, None);
        (0..root.values.len()).map(|side| Self { path: vec![(root.clone(), side)] }).collect()
    }

    fn parent(&self) -> (&[IBig], usize) {
        let (stem, side) = &self.path[self.path.len() - 1];
        (&stem.values, *side)
    }

    pub(super) fn modulus(&self) -> &IBig {
        let (values, side) = self.parent();
        &values[side]
    }

    fn steps(&self) -> impl Iterator<Item = &IBig> {
        let (values, side) = self.parent();
        let dimension = values.len() - 1;
        (0..dimension).map(move |j| &values[if j == side { dimension } else { j }])
    }

    pub(super) fn typical_leaves(&self) -> f64 {
        typical_leaves(self.parent().0.len() - 1, self.modulus().approx().ln())
    }

    /// The children of a cone whose modulus is not 1. `work` is told the seconds of each step.
    pub(super) fn fork<Stop>(
        &self,
        auction: &UnitChooser,
        mut work: impl FnMut(f64) -> Result<(), Stop>,
    ) -> Result<Vec<Self>, Stop> {
        let (modulus, half) = (self.modulus(), self.modulus() >> 1);
        let words = |number: &IBig| number.as_sign_words().1.len() as f64;
        let division = |step| 2.0 * costs::big_product((words(step) - words(modulus)).max(0.0), words(modulus));
        work(self.steps().map(division).sum())?;
        let centred = |number: &IBig| IBig::from((number + &half).rem_euclid(modulus)) - &half;
        let steps: Vec<IBig> = self.steps().map(centred).collect();
        let multiplier = auction.for_any(modulus, &steps, work)?;
        let (mut values, mut flips, mut offset) = (Vec::with_capacity(steps.len() + 1), 0, IBig::NEG_ONE);
        for (j, step) in steps.iter().map(|step| centred(&(step * &multiplier))).enumerate() {
            if step.sign() == Sign::Negative {
                flips |= 1 << j;
                offset -= &step;
            }
            values.push(step.abs());
        }
        values.push(modulus.clone());
        let stem = Stem::new(values, flips, Some((multiplier, offset)));
        let sides = (0..steps.len()).filter(|&side| !stem.values[side].is_zero());
        Ok(sides.map(|side| Self { path: [&self.path[..], &[(stem.clone(), side)]].concat() }).collect())
    }

    /// The memory of the path. A stem is shared by its children, so counting the last for each allows for all.
    pub(super) fn bytes(&self) -> usize {
        let values = self.parent().0;
        let largest = values.iter().map(BitTest::bit_len).max().unwrap_or(0);
        size_of_val(&self.path[..]) + size_of::<Stem>() + (values.len() + 3) * big::bytes(largest as f64) as usize
    }

    /// The whole tree under this cone, if it is small enough.
    pub(super) fn twig(&self, auction: &UnitChooser, limits: TwigLimits) -> Option<Twig> {
        let is_exact = |&modulus: &u64| (modulus * auction.dimension as u64) >> f64::MANTISSA_DIGITS == 0;
        let modulus =
            as_word(self.modulus()).filter(is_exact).filter(|_| self.typical_leaves() <= limits.typical_leaves)?;
        let steps = self.steps().map(|step| least_residue(step, modulus)).collect();
        // Every fork but the root changes the sign, and so does each flip.
        let signs: u32 = self.path[1..].iter().map(|(stem, _)| 1 + stem.flips.count_ones()).sum();
        Twig::grow(auction, modulus, steps, signs % 2 == 1, limits.size)
    }
}

/// Where a cone of a twig hangs.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) fork: u32,
    pub(super) side: u32,
}

/// A fork in a twig.
pub(super) struct Fork {
    /// Unused in the first fork, which hangs from the cone.
    pub(super) place: Place,
    pub(super) modulus: i64,
    /// The sum of the modulus and the steps' sizes. It is exact in a float.
    pub(super) sum: i64,
    pub(super) flips: u64,
    /// Whether its children are subtracted from the count.
    pub(super) is_negative: bool,
    multiplier: i64,
    /// multiplier / modulus.
    ratio: f64,
    /// The sizes of the negative steps less 1, as a least residue.
    offset: i64,
}

impl Fork {
    /// multiplier · `word` + `plus`, as a least residue. `plus` is a least residue too.
    #[inline(always)]
    fn times(&self, word: i64, plus: i64) -> i64 {
        // The quotient is below 2^48 and errs by under 1/8, so this is 1 or 2 more than its floor.
        let quotient = (word as f64 * self.ratio + 1.25) as i64;
        let less = word.wrapping_mul(self.multiplier).wrapping_sub(quotient.wrapping_mul(self.modulus));
        let raise = |number: i64| number + (self.modulus & (number >> 63));
        raise(raise(less + plus))
    }

    /// This fork's exponent, from its parent's: in `1..=modulus`.
    #[inline(always)]
    pub(super) fn exponent(&self, parents: i64) -> i64 {
        self.times(parents, self.offset) + 1
    }
}

/// A small cone and all that is under it.
#[derive(Default)]
pub(super) struct Twig {
    /// Each after its parent.
    pub(super) forks: Vec<Fork>,
    /// The steps' sizes, fork by fork.
    pub(super) steps: Vec<i64>,
    /// The cones of modulus 1.
    pub(super) leaves: Vec<Place>,
}

impl Twig {
    fn grow(
        auction: &UnitChooser,
        modulus: u64,
        mut steps: Vec<u64>,
        is_negative: bool,
        most_size: usize,
    ) -> Option<Self> {
        let (mut twig, dimension) = (Self::default(), steps.len());
        twig.push(auction, Place { fork: 0, side: 0 }, modulus, &steps, is_negative);
        if modulus == 1 {
            // Modulo 1 a step of 1 is as good as any, and gives the fork its one leaf.
            (twig.steps[0], twig.forks[0].sum) = (1, 2);
        }
        let mut fork = 0;
        while let Some(&Fork { modulus: parents, is_negative, .. }) = twig.forks.get(fork) {
            for side in 0..dimension {
                let (place, values) = (Place { fork: fork as u32, side: side as u32 }, &twig.steps[fork * dimension..]);
                match values[side] as u64 {
                    0 => {}
                    1 => twig.leaves.push(place),
                    modulus => {
                        steps.iter_mut().zip(values).for_each(|(step, &value)| *step = value as u64 % modulus);
                        steps[side] = parents as u64 % modulus;
                        twig.push(auction, place, modulus, &steps, is_negative);
                    }
                }
            }
            if twig.leaves.len() + 2 * twig.forks.len() > most_size {
                return None;
            }
            fork += 1;
        }
        Some(twig)
    }

    fn push(&mut self, auction: &UnitChooser, place: Place, modulus: u64, steps: &[u64], is_negative: bool) {
        let (multiplier, modulus) = (auction.for_words(modulus, steps) as i64, modulus as i64);
        let ratio = multiplier as f64 / modulus as f64;
        let mut fork =
            Fork { place, modulus, sum: modulus, flips: 0, is_negative, multiplier, ratio, offset: modulus - 1 };
        self.steps.extend(steps.iter().enumerate().map(|(j, &step)| {
            let residue = fork.times(step as i64, 0);
            let (size, is_flipped) = (residue.min(modulus - residue), 2 * residue > modulus);
            fork.flips |= u64::from(is_flipped) << j;
            fork.offset += i64::from(is_flipped) * size;
            fork.sum += size;
            size
        }));
        fork.offset %= modulus;
        fork.is_negative ^= fork.flips.count_ones().is_multiple_of(2);
        self.forks.push(fork);
    }

    pub(super) fn bytes(&self) -> usize {
        2 * (size_of_val(&self.forks[..]) + size_of_val(&self.steps[..]) + size_of_val(&self.leaves[..]))
    }
}
