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
use super::tree::{Cone, Place, Twig};
use crate::arith::lanes::{Field, Lanes, MOST_LANES, on_lanes};
use crate::arith::word::{mul_mod, pow_mod};
use crate::runtime::Backend;

/// One residue a lane, of either sign.
pub(super) type LaneResidues = [f64; MOST_LANES];

/// This many terms within p can be added to a reduced sum.
const TERMS_BETWEEN_REDUCTIONS: usize = 7;
/// Leaves go through each step this many at a time, since a product's latency is that of several independent ones.
const BLOCK: usize = 8;

/// One vector for each leaf of a block.
type Block<L> = [<L as Lanes>::Vector; BLOCK];

/// The primes of one vector, the moves' random slacks, and the constants of a leaf.
pub(super) struct Draw {
    pub(super) primes: Vec<u64>,
    slacks: Vec<LaneResidues>,
    terms: Vec<LeafConstants<LaneResidues>>,
}

/// The constants that go with t^(2i).
#[derive(Clone, Copy, Default)]
struct LeafConstants<V> {
    /// i times the coefficient in ln(t / sinh t).
    logarithm: V,
    /// 1 / i.
    reciprocal: V,
    /// (−1/2)^d / (d − 2i)!.
    scale: V,
}

impl Draw {
    /// There is a `random` word for each move, and the primes exceed their number.
    pub(super) fn new(primes: &[u64], random: &[u64]) -> Self {
        let moves = random.len();
        let (d, mut slacks) = (moves - 1, vec![LaneResidues::default(); moves]);
        let mut terms = vec![LeafConstants::<LaneResidues>::default(); d / 2 + 1];
        for (lane, &prime) in primes.iter().enumerate() {
            slacks.iter_mut().zip(random).for_each(|(slack, word)| slack[lane] = (word % prime) as f64);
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
    fn add(&self, cone: &Cone, twig: &Twig, targets: &[UBig], sums: &mut [LaneResidues]);
    fn bytes(&self) -> usize;
}

struct InLanes<L: Lanes> {
    field: Field<L>,
    primes: Vec<u64>,
    root_lead: L::Vector,
    /// The step r and the slack w that lead to each cone of the path, and then to each further fork of the twig.
    edges: Vec<[L::Vector; 2]>,
    /// For each block of leaves, the slacks that lead to them and then their coefficients, the highest first.
    leaves: Vec<Block<L>>,
}

/// The word in every lane, reduced.
#[inline(always)]
fn from_word<L: Lanes>(field: Field<L>, word: i64) -> L::Vector {
    field.reduce(field.lanes.splat(word as f64))
}

/// The number in every lane, reduced.
#[inline(always)]
fn from_big<L: Lanes>(field: Field<L>, primes: &[u64], number: &IBig) -> L::Vector {
    field.reduce(field.lanes.load(&residues_of(number, primes)))
}

fn residues_of(number: &IBig, primes: &[u64]) -> LaneResidues {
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
            *own = moved(field, edge, lanes.splat(step as f64), slack);
        }
        own[side] = field.reduce(field.mul(edge[1], from_word(field, -twig.forks[parent].modulus)));
        flip(lanes, own, fork.flips);
        edges.push(edge);
    }
    let leaves = weigh_leaves(field, draw, twig, &slacks)?;
    Some(InLanes { field, primes: draw.primes.clone(), root_lead, edges, leaves })
}

/// The places of a block of leaves. The last block is filled up with its last leaf.
#[inline(always)]
fn padded(places: &[Place]) -> [Place; BLOCK] {
    std::array::from_fn(|n| places[n.min(places.len() - 1)])
}

#[inline(always)]
fn weigh_leaves<L: Lanes>(field: Field<L>, draw: &Draw, twig: &Twig, slacks: &[L::Vector]) -> Option<Vec<Block<L>>> {
    let (lanes, d, length) = (field.lanes, draw.slacks.len() - 1, draw.terms.len());
    let (zeros, blocks) = ([lanes.splat(0.0); BLOCK], twig.leaves.len().div_ceil(BLOCK));
    let (mut leaves, mut products) =
        (Vec::with_capacity(blocks * (length + 1)), Vec::with_capacity(2 * blocks * BLOCK));
    let (mut own, mut logarithm) = (vec![zeros; d], vec![zeros; length]);
    for places in twig.leaves.chunks(BLOCK) {
        let (mut edges, mut product) = (zeros, zeros);
        for (n, place) in padded(places).into_iter().enumerate() {
            let (parent, side) = (place.fork as usize, place.side as usize);
            let (fork, steps, parents) =
                (&twig.forks[parent], &twig.steps[parent * d..][..d], &slacks[parent * d..][..d]);
            (edges[n], product[n]) = (parents[side], lanes.splat([1.0, -1.0][usize::from(fork.is_negative)]));
            // The step that leads to a leaf is 1. Its slacks are within 1.1p, and their squares within p.
            for j in 0..d {
                own[j][n] = parents[j] - field.mul(edges[n], lanes.splat(steps[j] as f64));
            }
            own[side][n] = field.mul(edges[n], lanes.splat(-fork.modulus as f64));
        }
        // First the power sums Σ wⱼ^(2i), then the logarithm of the product, and then its exponential.
        logarithm.fill(zeros);
        for (j, own) in own.iter().enumerate() {
            product = multiply(field, product, *own);
            let square = multiply(field, *own, *own);
            let mut power = square;
            for (i, sum) in logarithm.iter_mut().enumerate().skip(1) {
                if i > 1 {
                    power = multiply(field, power, square);
                }
                accumulate(field, sum, power, d - 1 - j);
            }
        }
        products.extend(product);
        leaves.extend([edges, [lanes.splat(1.0); BLOCK]]);
        for (i, term) in draw.terms.iter().enumerate().skip(1) {
            logarithm[i] = multiply(field, logarithm[i], [lanes.load(&term.logarithm); BLOCK]);
            let mut sum = logarithm[i];
            for j in (1..i).rev() {
                accumulate(field, &mut sum, multiply(field, logarithm[j], leaves[leaves.len() - j]), j - 1);
            }
            leaves.push(if i > 1 { multiply(field, sum, [lanes.load(&term.reciprocal); BLOCK]) } else { sum });
        }
    }

    field.invert_all(&mut products, draw.primes.len())?;
    for (leaf, &inverse) in leaves.chunks_exact_mut(length + 1).zip(products.as_chunks().0) {
        for (coefficient, term) in leaf[1..].iter_mut().zip(&draw.terms) {
            *coefficient = multiply(field, multiply(field, *coefficient, inverse), [lanes.load(&term.scale); BLOCK]);
        }
    }
    Some(leaves)
}

#[inline(always)]
fn multiply<L: Lanes>(field: Field<L>, mut block: Block<L>, other: Block<L>) -> Block<L> {
    for n in 0..BLOCK {
        block[n] = field.mul(block[n], other[n]);
    }
    block
}

/// Adds a term, with `remain` more to come. The sum is reduced as often as it must be, and at the end.
#[inline(always)]
fn accumulate<L: Lanes>(field: Field<L>, sum: &mut Block<L>, term: Block<L>, remain: usize) {
    for n in 0..BLOCK {
        sum[n] = sum[n] + term[n];
    }
    if remain.is_multiple_of(TERMS_BETWEEN_REDUCTIONS) {
        for sum in sum {
            *sum = field.reduce(*sum);
        }
    }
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
        for (leaf, places) in self.leaves.chunks_exact(d / 2 + 2).zip(twig.leaves.chunks(BLOCK)) {
            let mut leads = leaf[0];
            for (n, place) in padded(places).into_iter().enumerate() {
                let (_, lead, excess) = forks[place.fork as usize];
                leads[n] = lead - field.mul(leads[n], excess);
            }
            // A lead is within 1.1p, its square within p, and a value within 2.3p.
            let (squares, mut values) = (multiply(field, leads, leads), leaf[1]);
            for coefficients in &leaf[2..] {
                for n in 0..BLOCK {
                    values[n] = field.mul(values[n], squares[n]) + coefficients[n];
                }
            }
            if d % 2 == 1 {
                values = multiply(field, values, leads);
            }
            for &value in &values[..places.len()] {
                sum = sum + field.reduce(value);
            }
            sum = field.reduce(sum);
        }
        sum
    }
}

impl<L: Lanes> Weights for InLanes<L> {
    fn add(&self, cone: &Cone, twig: &Twig, targets: &[UBig], sums: &mut [LaneResidues]) {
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
