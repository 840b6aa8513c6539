//! The number-theoretic transform modulo one prime p < 2^50, on floating-point lanes.
//!
//! Node i of a binary tree holds a polynomial modulo x^2h − wᵢ², and splits it into its remainders modulo x^h − wᵢ
//! (node 2i) and x^h + wᵢ (node 2i + 1). So w₀ = 1, w₂ᵢ² = wᵢ and w₂ᵢ₊₁² = −wᵢ, whatever the length. At the leaves a
//! product of polynomials is a product of residues, and the order of the leaves is of no account.
//!
//! Comments give sizes in multiples of p. Twiddles are within 1/2, so one times a value within A is within
//! 1/2 + 3A/16. No value may pass 8.

use super::places;
use crate::arith::lanes::{Field, Lanes, MOST_LANES, Scalar, on_lanes};
use crate::arith::primes::root_of_unity;
use crate::arith::word::{mul_mod, pow_mod};
use crate::runtime::Backend;

/// The shortest transform: four of the widest vectors.
pub(super) const SHORTEST: usize = 4 * MOST_LANES;
/// A node this long stays in the first-level cache, and is finished level by level.
const CACHED: usize = 1024;
/// The longest table. Working out further twiddles is cheaper than the memory for them.
const TABLE: usize = 1 << 16;

/// The least residue as the nearest to zero.
pub(crate) fn balanced(residue: u64, modulus: u64) -> f64 {
    if residue > modulus / 2 { -((modulus - residue) as f64) } else { residue as f64 }
}

/// One direction of the transform, for nodes from 0 on that together hold up to twice some length.
pub(super) struct Twiddles {
    prime: u64,
    backend: Backend,
    /// wᵢ, or its inverse.
    table: Vec<f64>,
    /// The same for multiples of [`TABLE`]. If i and j share no bit, then wᵢ₊ⱼ = wᵢ·wⱼ.
    coarse: Vec<f64>,
}

impl Twiddles {
    /// `2 * longest` divides `prime - 1`.
    pub(super) fn new(prime: u64, longest: usize, inverted: bool, backend: Backend) -> Self {
        let order = 2 * longest as u64;
        let root = pow_mod(root_of_unity(order, prime), if inverted { order - 1 } else { 1 }, prime);
        let squares = std::iter::successors(Some(root), |&root| Some(mul_mod(root, root, prime)));
        let roots: Vec<u64> = squares.take(longest.ilog2() as usize).collect();

        let (coarse, fine) = roots.split_at(roots.len().saturating_sub(TABLE.ilog2() as usize));
        Self { prime, backend, table: products(fine, prime, backend), coarse: products(coarse, prime, backend) }
    }

    /// The r for which a node holds its polynomial modulo a power of x less r. The direction is forward.
    pub(super) fn point(&self, node: usize) -> f64 {
        if node.is_multiple_of(2) { self.table[node / 2] } else { -self.table[node / 2] }
    }

    /// From coefficients within 1.5 to values within 7.
    pub(super) fn forward(&self, data: &mut [f64], node: usize) {
        let (length, parts) = (data.len(), self.parts(data.len()));
        if parts == 1 {
            return self.with_table(node, length, |node, table| {
                on_lanes!(self.backend, lanes => finish_forward(Field::uniform(lanes, self.prime), data, node, table));
            });
        }
        self.pass::<true>(data, node, parts);
        data.chunks_exact_mut(length / parts).zip(parts * node..).for_each(|(part, node)| self.forward(part, node));
    }

    /// From values within 2 to coefficients within 2, times the length.
    pub(super) fn inverse(&self, data: &mut [f64], node: usize) {
        let (length, parts) = (data.len(), self.parts(data.len()));
        if parts == 1 {
            return self.with_table(node, length, |node, table| {
                on_lanes!(self.backend, lanes => begin_inverse(Field::uniform(lanes, self.prime), data, node, table));
            });
        }
        data.chunks_exact_mut(length / parts).zip(parts * node..).for_each(|(part, node)| self.inverse(part, node));
        self.pass::<false>(data, node, parts);
    }

    /// How many ways a node splits, or 1 if it is finished in one go. Only the root can split in two.
    fn parts(&self, length: usize) -> usize {
        match (length.ilog2() - self.backend.width().ilog2()) % 2 {
            1 => 2,
            _ if length > CACHED => 4,
            _ => 1,
        }
    }

    /// Between a node and its parts. Nodes this long are few enough for the table to hold their twiddles.
    fn pass<const FORWARD: bool>(&self, data: &mut [f64], node: usize, parts: usize) {
        on_lanes!(self.backend, lanes => match parts {
            2 => two_way::<_, FORWARD>(Field::uniform(lanes, self.prime), data, self.table[node]),
            _ => four_way::<_, FORWARD>(Field::uniform(lanes, self.prime), data, data.len(), node, &self.table),
        });
    }

    /// Runs `work` with a table that holds the twiddles of a short node and all below it, and the node's number there.
    #[inline]
    fn with_table(&self, node: usize, length: usize, work: impl FnOnce(usize, &[f64])) {
        let mut own;
        let (node, table) = if (node + 1) * length / 2 <= self.table.len() {
            (node, &self.table[..])
        } else {
            own = [0.0; CACHED];
            self.work_out(node, &mut own[..length]);
            (1, &own[..])
        };
        work(node, table);
    }

    /// The twiddles from `node` down, in the places of those from node 1 down.
    fn work_out(&self, node: usize, table: &mut [f64]) {
        let one = Field::uniform(Scalar, self.prime);
        // Lower levels come last, and overwrite what a whole vector spills into them.
        on_lanes!(self.backend, lanes => for level in 0..table.len().ilog2() {
            let first = one.mul(self.coarse[(node << level) / TABLE], self.table[(node << level) % TABLE]);
            let known = &self.table[..MOST_LANES.max(1 << level)];
            scale(Field::uniform(lanes, self.prime), known, first, &mut table[1 << level..]);
        });
    }
}

/// Every product of some of `roots`; bit k of a place says whether it takes the kth from the last.
fn products(roots: &[u64], prime: u64, backend: Backend) -> Vec<f64> {
    let mut table = vec![0.0; 1 << roots.len()];
    table[0] = 1.0;
    for (level, &root) in roots.iter().rev().enumerate() {
        let (known, fresh) = table.split_at_mut(1 << level);
        let backend = if known.len() < MOST_LANES { Backend::Scalar } else { backend };
        on_lanes!(backend, lanes => scale(Field::uniform(lanes, prime), known, balanced(root, prime), fresh));
    }
    table
}

#[inline(always)]
fn scale<L: Lanes>(field: Field<L>, values: &[f64], factor: f64, products: &mut [f64]) {
    let lanes = field.lanes;
    for i in places::<L>(values.len()) {
        lanes.store(field.reduce(field.mul_by(lanes.load(&values[i..]), lanes.splat(factor))), &mut products[i..]);
    }
}

#[inline(always)]
fn finish_forward<L: Lanes>(field: Field<L>, data: &mut [f64], node: usize, table: &[f64]) {
    let (mut length, mut first) = (data.len(), node);
    while length > 4 * L::WIDTH {
        four_way::<_, true>(field, data, length, first, table);
        (length, first) = (length / 4, first * 4);
    }
    four_way::<_, true>(field, data, 4 * L::WIDTH, first, table);
    // From 3 the levels within vectors reach 4.1, 5.4 and 6.9.
    across_lanes::<_, 2, true>(field, data, node, table);
    across_lanes::<_, 4, true>(field, data, node, table);
    across_lanes::<_, 8, true>(field, data, node, table);
}

#[inline(always)]
fn begin_inverse<L: Lanes>(field: Field<L>, data: &mut [f64], node: usize, table: &[f64]) {
    across_lanes::<_, 8, false>(field, data, node, table);
    across_lanes::<_, 4, false>(field, data, node, table);
    across_lanes::<_, 2, false>(field, data, node, table);
    let (mut length, mut first) = (4 * L::WIDTH, node * (data.len() / (4 * L::WIDTH)));
    four_way::<_, false>(field, data, 4 * L::WIDTH, first, table);
    while length < data.len() {
        (length, first) = (length * 4, first / 4);
        four_way::<_, false>(field, data, length, first, table);
    }
}

#[inline(always)]
fn split<L: Lanes>(field: Field<L>, low: L::Vector, high: L::Vector, twiddle: L::Vector) -> (L::Vector, L::Vector) {
    let turned = field.mul_by(high, twiddle);
    (low + turned, low - turned)
}

#[inline(always)]
fn join<L: Lanes>(field: Field<L>, left: L::Vector, right: L::Vector, twiddle: L::Vector) -> (L::Vector, L::Vector) {
    (left + right, field.mul_by(left - right, twiddle))
}

/// One level of one node.
#[inline(always)]
fn two_way<L: Lanes, const FORWARD: bool>(field: Field<L>, data: &mut [f64], twiddle: f64) {
    let (lanes, twiddle) = (field.lanes, field.lanes.splat(twiddle));
    let (lows, highs) = data.split_at_mut(data.len() / 2);
    for i in places::<L>(lows.len()) {
        let (low, high) = (&mut lows[i..], &mut highs[i..]);
        let (a, b) = (lanes.load(low), lanes.load(high));
        let (a, b) = if FORWARD { split(field, a, b, twiddle) } else { join(field, a, b, twiddle) };
        lanes.store(if FORWARD { a } else { field.reduce(a) }, low);
        lanes.store(b, high);
    }
}

/// Two levels of the nodes of this length, numbered from `first`. Values stay within 3 forward, and within 2 back.
#[inline(always)]
fn four_way<L: Lanes, const FORWARD: bool>(
    field: Field<L>,
    data: &mut [f64],
    length: usize,
    first: usize,
    table: &[f64],
) {
    let lanes = field.lanes;
    let (nodes, quarter) = (data.len() >> length.ilog2(), length / 4);
    let (parents, children) = (&table[first..][..nodes], &table[2 * first..].as_chunks().0[..nodes]);
    for node in 0..nodes {
        let [left, right] = children[node];
        let (parent, left, right) = (lanes.splat(parents[node]), lanes.splat(left), lanes.splat(right));
        let (front, back) = data[node * length..][..4 * quarter].split_at_mut(2 * quarter);
        let ((q0, q1), (q2, q3)) = (front.split_at_mut(quarter), back.split_at_mut(quarter));
        for i in places::<L>(quarter) {
            let (q0, q1, q2, q3) = (&mut q0[i..], &mut q1[i..], &mut q2[i..], &mut q3[i..]);
            let (a, b, c, d) = (lanes.load(q0), lanes.load(q1), lanes.load(q2), lanes.load(q3));
            let ((a, b), (c, d)) = if FORWARD {
                // a and c come to 1.57, b and d to 4.07, and the results to 1.57 + 1.27.
                let ((a, c), (b, d)) = (split(field, field.reduce(a), c, parent), split(field, b, d, parent));
                (split(field, a, b, left), split(field, c, d, right))
            } else {
                // a and c come to 4, b and d to 1.25, and a − c to 8, which leaves 2.
                let ((a, b), (c, d)) = (join(field, a, b, left), join(field, c, d, right));
                let ((a, c), (b, d)) = (join(field, a, c, parent), join(field, b, d, parent));
                ((field.reduce(a), field.reduce(b)), (c, d))
            };
            lanes.store(a, q0);
            lanes.store(b, q1);
            lanes.store(c, q2);
            lanes.store(d, q3);
        }
    }
}

/// The level at which a pair of vectors holds `NODES` nodes, if there is one.
#[inline(always)]
fn across_lanes<L: Lanes, const NODES: usize, const FORWARD: bool>(
    field: Field<L>,
    data: &mut [f64],
    node: usize,
    table: &[f64],
) {
    if NODES > L::WIDTH {
        return;
    }
    let (lanes, half, pairs) = (field.lanes, L::WIDTH / NODES, data.len() / (2 * L::WIDTH));
    let twiddles = &table.as_chunks::<NODES>().0[node * pairs..][..pairs];
    for (index, twiddles) in twiddles.iter().enumerate() {
        let mut repeated = [0.0; MOST_LANES];
        for lane in 0..L::WIDTH {
            repeated[lane] = twiddles[lane / half];
        }
        let (front, back) = data[index * 2 * L::WIDTH..][..2 * L::WIDTH].split_at_mut(L::WIDTH);
        let (a, b, twiddle) = (lanes.load(front), lanes.load(back), lanes.load(&repeated));
        let (a, b) = if FORWARD {
            let (lows, highs) = exchange(lanes, a, b, half);
            split(field, lows, highs, twiddle)
        } else {
            let (lows, highs) = join(field, a, b, twiddle);
            exchange(lanes, field.reduce(lows), highs, half)
        };
        lanes.store(a, front);
        lanes.store(b, back);
    }
}

/// Swaps the odd groups of lanes in `a` with the even ones in `b`. That gathers the low halves of their nodes in one
/// vector and the high halves in the other, and puts them back.
#[inline(always)]
fn exchange<L: Lanes>(lanes: L, a: L::Vector, b: L::Vector, group: usize) -> (L::Vector, L::Vector) {
    let (mut first, mut second) = ([0.0; MOST_LANES], [0.0; MOST_LANES]);
    lanes.store(a, &mut first);
    lanes.store(b, &mut second);
    for lane in 0..L::WIDTH {
        if lane & group != 0 {
            (first[lane], second[lane - group]) = (second[lane - group], first[lane]);
        }
    }
    (lanes.load(&first), lanes.load(&second))
}
