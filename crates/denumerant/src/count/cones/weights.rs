//! The value of a twig, modulo one prime in each lane.
//!
//! The lead l is carried as Λ = 2l − Σ w, which flipping a step leaves alone. The child on the side of step r, whose
//! slack is w, has the slacks r·wⱼ − w·rⱼ and the lead r·Λ − w·(2e − Σ values). These are r times the true ones, which
//! only rescales t and so saves a division. A leaf is then
//!
//! ```text
//! (−1/2)^d / ∏ wⱼ · [t^d] exp(Λt) · ∏ (wⱼt / sinh wⱼt),
//! ```
//!
//! a polynomial in Λ with every other term missing. Only Λ depends on the target, so the coefficients are found once.
//!
//! Over the integers all of this is exact, so it holds modulo any prime that divides no leaf's ∏ wⱼ. That one test also
//! catches a prime that divides a modulus, since every slack below is then a multiple of it.

use dashu_int::{IBig, UBig};

use super::multiplier::least_residue;
use super::tree::{Cone, Twig};
use crate::arith::Backend;
use crate::arith::lanes::{Field, Lanes, MOST_LANES, on_lanes};
use crate::arith::word::{self, inverse_mod, mul_mod, pow_mod};

/// One residue a lane, of either sign.
pub(super) type Residues = [f64; MOST_LANES];

/// So many products of reduced numbers can be added to a reduced sum.
const TERMS_BETWEEN_REDUCTIONS: usize = 8;

/// The primes of one vector, the moves' random slacks, and the constants of a leaf.
pub(super) struct Draw {
    pub(super) primes: Vec<u64>,
    slacks: Vec<Residues>,
    terms: Vec<Term<Residues>>,
}

/// The constants that go with t^(2i).
#[derive(Clone, Copy, Default)]
struct Term<V> {
    /// i times the coefficient in ln(t / sinh t).
    logarithm: V,
    /// 1 / i.
    reciprocal: V,
    /// (−1/2)^d / (d − 2i)!.
    scale: V,
}

impl Draw {
    /// The primes exceed the number of moves.
    pub(super) fn new(primes: &[u64], moves: usize) -> Self {
        let (d, mut slacks) = (moves - 1, vec![Residues::default(); moves]);
        let mut terms = vec![Term::<Residues>::default(); d / 2 + 1];
        let words: Vec<u64> = (0..moves).map(|_| word::fresh()).collect();
        for (lane, &prime) in primes.iter().enumerate() {
            slacks.iter_mut().zip(&words).for_each(|(slack, word)| slack[lane] = (word % prime) as f64);
            let mul = |a, b| mul_mod(a, b, prime);
            let (mut reciprocals, mut over_factorials) = (vec![0, 1], vec![1, 1]);
            for i in 2..=moves {
                reciprocals.push(mul(prime - prime / i as u64, reciprocals[(prime % i as u64) as usize]));
                over_factorials.push(mul(over_factorials[i - 1], reciprocals[i]));
            }
            let (halves, mut logarithm) = (pow_mod(prime / 2, d as u64, prime), vec![0]);
            for (i, term) in terms.iter_mut().enumerate() {
                if i > 0 {
                    // Newton's identity, for sinh t / t = Σ t^(2i) / (2i + 1)!.
                    let earlier: u64 = (1..i).map(|j| mul(logarithm[j], over_factorials[2 * (i - j) + 1])).sum();
                    logarithm.push(prime - (earlier + mul(i as u64, over_factorials[2 * i + 1])) % prime);
                }
                term.logarithm[lane] = logarithm[i] as f64;
                term.reciprocal[lane] = reciprocals[i] as f64;
                term.scale[lane] = mul(halves, over_factorials[d - 2 * i]) as f64;
            }
        }
        Self { primes: primes.to_vec(), slacks, terms }
    }

    /// `None` if a leaf's slack is zero modulo one of the primes.
    pub(super) fn weigh(&self, backend: Backend, cone: &Cone, twig: &Twig) -> Option<Box<dyn Weights>> {
        on_lanes!(backend, lanes => Some(Box::new(weigh(lanes, self, cone, twig)?) as Box<dyn Weights>))
    }
}

/// All of a twig's value that does not depend on the target.
pub(super) trait Weights: Send + Sync {
    /// Adds the value at each target to its sum, which stays reduced.
    fn add(&self, cone: &Cone, twig: &Twig, targets: &[UBig], sums: &mut [Residues]);
    fn bytes(&self) -> usize;
}

struct InLanes<L: Lanes> {
    field: Field<L>,
    primes: Vec<u64>,
    root_lead: L::Vector,
    /// The step r and the slack w that lead to each cone of the path, and then to each further fork of the twig.
    edges: Vec<[L::Vector; 2]>,
    /// For each leaf, the slack that leads to it and then its coefficients, the highest first.
    leaves: Vec<L::Vector>,
}

/// Reduced.
#[inline(always)]
fn from_word<L: Lanes>(field: Field<L>, word: i64) -> L::Vector {
    field.reduce(field.lanes.splat(word as f64))
}

/// Reduced.
#[inline(always)]
fn from_big<L: Lanes>(field: Field<L>, primes: &[u64], number: &IBig) -> L::Vector {
    field.reduce(field.lanes.load(&residues_of(number, primes)))
}

fn residues_of(number: &IBig, primes: &[u64]) -> Residues {
    match i64::try_from(number) {
        Ok(word) if word.unsigned_abs() >> f64::MANTISSA_DIGITS == 0 => [word as f64; MOST_LANES],
        _ => std::array::from_fn(|lane| primes.get(lane).map_or(0.0, |&prime| (number % prime as i64) as f64)),
    }
}

/// A child's slack, reduced, given the step and slack that lead to it and those in the same place of its parent.
#[inline(always)]
fn moved<L: Lanes>(field: Field<L>, edge: [L::Vector; 2], step: L::Vector, slack: L::Vector) -> L::Vector {
    field.reduce(field.mul(edge[0], slack) - field.mul(edge[1], step))
}

#[inline(always)]
fn flip<L: Lanes>(lanes: L, slacks: &mut [L::Vector], flips: u64) {
    for (j, slack) in slacks.iter_mut().enumerate() {
        *slack = *slack * lanes.splat([1.0, -1.0][(flips >> j & 1) as usize]);
    }
}

#[inline(always)]
fn weigh<L: Lanes>(lanes: L, draw: &Draw, cone: &Cone, twig: &Twig) -> Option<InLanes<L>> {
    let (field, zero, d) = (Field::new(lanes, &draw.primes), lanes.splat(0.0), draw.slacks.len() - 1);
    let (mut slacks, mut root_lead) = (vec![zero; twig.steps.len().max(d + 1)], zero);
    for (slack, drawn) in slacks.iter_mut().zip(&draw.slacks) {
        *slack = field.reduce(lanes.load(drawn));
        root_lead = field.reduce(root_lead - *slack);
    }
    let mut edges = Vec::with_capacity(cone.path.len() + twig.forks.len());
    for (stem, side) in &cone.path {
        flip(lanes, &mut slacks[..d], stem.flips);
        let edge = [from_big(field, &draw.primes, &stem.values[*side]), slacks[*side]];
        for (slack, value) in slacks.iter_mut().zip(&stem.values) {
            *slack = moved(field, edge, from_big(field, &draw.primes, value), *slack);
        }
        // The child's own slack is now 0, as its modulus's should be.
        slacks.swap(*side, d);
        edges.push(edge);
    }

    flip(lanes, &mut slacks[..d], twig.forks[0].flips);
    for (index, fork) in twig.forks.iter().enumerate().skip(1) {
        let (parent, side) = (fork.place.fork as usize, fork.place.side as usize);
        let (earlier, own) = slacks[..(index + 1) * d].split_at_mut(index * d);
        let (steps, parents) = (&twig.steps[parent * d..], &earlier[parent * d..]);
        let edge = [from_word(field, fork.modulus), parents[side]];
        for ((own, &step), &slack) in own.iter_mut().zip(steps).zip(parents) {
            *own = moved(field, edge, from_word(field, step), slack);
        }
        own[side] = field.reduce(field.mul(edge[1], from_word(field, -twig.forks[parent].modulus)));
        flip(lanes, own, fork.flips);
        edges.push(edge);
    }
    let leaves = weigh_leaves(field, draw, twig, &slacks)?;
    Some(InLanes { field, primes: draw.primes.clone(), root_lead, edges, leaves })
}

#[inline(always)]
fn weigh_leaves<L: Lanes>(field: Field<L>, draw: &Draw, twig: &Twig, slacks: &[L::Vector]) -> Option<Vec<L::Vector>> {
    let (lanes, d, length) = (field.lanes, draw.slacks.len() - 1, draw.terms.len());
    let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
    let mut terms = Vec::with_capacity(length);
    for Term { logarithm, reciprocal, scale } in &draw.terms {
        terms.push(Term {
            logarithm: lanes.load(logarithm),
            reciprocal: lanes.load(reciprocal),
            scale: lanes.load(scale),
        });
    }

    // Each stage runs over all the leaves, so that the processor always has independent products at hand.
    // The first leaves the power sums Σ wⱼ^(2i) in the places of the coefficients, and ±∏ wⱼ in that of the first.
    let mut leaves = vec![zero; twig.leaves.len() * (length + 1)];
    for (leaf, place) in leaves.chunks_exact_mut(length + 1).zip(&twig.leaves) {
        let (parent, side) = (place.fork as usize, place.side as usize);
        let (fork, steps, parents) = (&twig.forks[parent], &twig.steps[parent * d..][..d], &slacks[parent * d..][..d]);
        let (edge, mut product) = (parents[side], lanes.splat([1.0, -1.0][usize::from(fork.is_negative)]));
        for j in 0..d {
            // In the leaf's own place, w − w·(1 + modulus) is the slack that the parent's modulus gets.
            let step = steps[j] + i64::from(j == side) * fork.modulus;
            let slack = field.reduce(parents[j] - field.mul(edge, from_word(field, step)));
            product = field.mul(product, slack);
            let square = field.mul(slack, slack);
            let mut power = square;
            leaf[2] = leaf[2] + square;
            for sum in &mut leaf[3..] {
                power = field.mul(power, square);
                *sum = *sum + power;
            }
            if j % TERMS_BETWEEN_REDUCTIONS == TERMS_BETWEEN_REDUCTIONS - 1 {
                for sum in &mut leaf[2..] {
                    *sum = field.reduce(*sum);
                }
            }
        }
        (leaf[0], leaf[1]) = (edge, product);
    }

    // Montgomery's trick: one inversion for all the leaves.
    let (mut befores, mut product) = (Vec::with_capacity(twig.leaves.len()), one);
    for leaf in leaves.chunks_exact(length + 1) {
        befores.push(product);
        product = field.mul(product, leaf[1]);
    }
    let mut inverse = lanes.load(&inverses(field.residues(product), &draw.primes)?);
    let (mut logarithm, mut series) = (vec![zero; length], vec![zero; length]);
    for (leaf, &before) in leaves.chunks_exact_mut(length + 1).zip(&befores).rev() {
        series[0] = field.mul(inverse, before);
        inverse = field.mul(inverse, leaf[1]);
        leaf[1] = field.mul(series[0], terms[0].scale);
        for i in 1..length {
            logarithm[i] = field.mul(field.reduce(leaf[i + 1]), terms[i].logarithm);
            let mut sum = zero;
            for j in (1..=i).rev() {
                sum = sum + field.mul(logarithm[j], series[i - j]);
                if j % TERMS_BETWEEN_REDUCTIONS == 1 {
                    sum = field.reduce(sum);
                }
            }
            series[i] = field.mul(sum, terms[i].reciprocal);
            leaf[i + 1] = field.mul(series[i], terms[i].scale);
        }
    }
    Some(leaves)
}

fn inverses(residues: [u64; MOST_LANES], primes: &[u64]) -> Option<Residues> {
    let mut inverses = Residues::default();
    for (lane, &prime) in primes.iter().enumerate() {
        inverses[lane] = inverse_mod(residues[lane], prime)? as f64;
    }
    Some(inverses)
}

impl<L: Lanes> InLanes<L> {
    /// `forks` is room for each fork's exponent e, lead Λ and 2e − Σ values.
    #[inline(always)]
    fn value(
        &self,
        cone: &Cone,
        twig: &Twig,
        target: &UBig,
        forks: &mut Vec<(i64, L::Vector, L::Vector)>,
    ) -> L::Vector {
        let (field, d) = (self.field, twig.steps.len() / twig.forks.len());
        let (mut exponent, mut lead) = (-IBig::from(target.clone()), self.root_lead);
        for ((stem, _), &edge) in cone.path.iter().zip(&self.edges) {
            exponent = stem.exponent(exponent);
            lead = moved(field, edge, from_big(field, &self.primes, &(&exponent + &exponent - &stem.sum)), lead);
        }
        let first = &twig.forks[0];
        let exponent = first.exponent(least_residue(&exponent, first.modulus as u64) as i64);
        forks.clear();
        forks.push((exponent, lead, from_word(field, 2 * exponent - first.sum)));
        for (fork, &edge) in twig.forks[1..].iter().zip(&self.edges[cone.path.len()..]) {
            let (exponent, lead, excess) = forks[fork.place.fork as usize];
            let exponent = fork.exponent(exponent);
            forks.push((exponent, moved(field, edge, excess, lead), from_word(field, 2 * exponent - fork.sum)));
        }

        let mut sum = field.lanes.splat(0.0);
        for (leaf, place) in self.leaves.chunks_exact(d / 2 + 2).zip(&twig.leaves) {
            let (_, lead, excess) = forks[place.fork as usize];
            let lead = lead - field.mul(leaf[0], excess);
            // The lead is within 1.1p, its square within p, and the value within 2.3p.
            let (square, mut value) = (field.mul(lead, lead), leaf[1]);
            for &coefficient in &leaf[2..] {
                value = field.mul(value, square) + coefficient;
            }
            sum = field.reduce(sum + if d % 2 == 1 { field.mul(value, lead) } else { value });
        }
        sum
    }
}

impl<L: Lanes> Weights for InLanes<L> {
    fn add(&self, cone: &Cone, twig: &Twig, targets: &[UBig], sums: &mut [Residues]) {
        let (lanes, mut forks) = (self.field.lanes, Vec::with_capacity(twig.forks.len()));
        lanes.vectorize(
            #[inline(always)]
            || {
                for (target, sum) in targets.iter().zip(sums) {
                    lanes.store(self.field.reduce(lanes.load(sum) + self.value(cone, twig, target, &mut forks)), sum);
                }
            },
        );
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.edges[..]) + size_of_val(&self.leaves[..])
    }
}
