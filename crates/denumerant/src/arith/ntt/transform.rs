//! The number-theoretic transform modulo one prime p < 2^50, on floating-point lanes.
//!
//! Node i of a binary tree holds a polynomial modulo x^2h − wᵢ², and splits it into its remainders modulo x^h − wᵢ
//! (node 2i) and x^h + wᵢ (node 2i + 1). So w₀ = 1, w₂ᵢ² = wᵢ and w₂ᵢ₊₁² = −wᵢ, whatever the length. At the leaves a
//! product of polynomials is a product of residues, and the order of the leaves is of no account.
//!
//! Comments give sizes in multiples of p. Twiddles are within 1/2, so one times a value within A is within
//! 1/2 + 3A/16. No value may pass 8.

use crate::arith::lanes::{Backend, Field, Lanes, MOST_LANES, on_lanes};
use crate::arith::word::{mul_mod, pow_mod};

/// The shortest transform: two of the widest vectors.
pub(super) const SHORTEST: usize = 2 * MOST_LANES;
/// A node this long stays in the first-level cache, and is finished level by level.
const CACHED: usize = 1024;

/// The least residue as the nearest to zero.
pub(crate) fn balanced(residue: u64, modulus: u64) -> f64 {
    if residue > modulus / 2 { -((modulus - residue) as f64) } else { residue as f64 }
}

/// One direction of the transform, for nodes 0 and 1 of any power of two up to a length.
pub(super) struct Twiddles {
    prime: u64,
    backend: Backend,
    /// wᵢ, or its inverse.
    table: Vec<f64>,
}

impl Twiddles {
    /// `2 * longest` divides `prime - 1`.
    pub(super) fn new(prime: u64, longest: usize, inverted: bool, backend: Backend) -> Self {
        let order = 2 * longest as u64;
        let is_primitive = |&root: &u64| pow_mod(root, order / 2, prime) == prime - 1;
        let root = (2..).map(|base| pow_mod(base, (prime - 1) / order, prime)).find(is_primitive);
        let root = pow_mod(root.expect("half of all bases serve"), if inverted { order - 1 } else { 1 }, prime);
        let squares = std::iter::successors(Some(root), |&root| Some(mul_mod(root, root, prime)));
        let roots: Vec<u64> = squares.take(longest.ilog2() as usize).collect();

        let mut table = vec![0.0; longest];
        table[0] = 1.0;
        for (level, &root) in roots.iter().rev().enumerate() {
            let (known, fresh) = table.split_at_mut(1 << level);
            let root = balanced(root, prime);
            let backend = if known.len() < MOST_LANES { Backend::Scalar } else { backend };
            on_lanes!(backend, lanes => scale(Field::new(lanes, &[prime]), known, root, fresh));
        }
        Self { prime, backend, table }
    }

    /// From coefficients within 1.5 to values within 1/2 (and 2 units).
    pub(super) fn forward(&self, data: &mut [f64], node: usize) {
        let (table, length) = (&self.table[..], data.len());
        let parts = self.parts(length);
        on_lanes!(self.backend, lanes => {
            let field = Field::new(lanes, &[self.prime]);
            match parts {
                1 => finish_forward(field, data, node, table),
                2 => two_way::<_, true>(field, data, table[node]),
                _ => four_way::<_, true>(field, data, length, node, table),
            }
        });
        if parts > 1 {
            data.chunks_exact_mut(length / parts).zip(parts * node..).for_each(|(part, node)| self.forward(part, node));
        }
    }

    /// From values within 2 to coefficients within 2, times the length.
    pub(super) fn inverse(&self, data: &mut [f64], node: usize) {
        let (table, length) = (&self.table[..], data.len());
        let parts = self.parts(length);
        if parts > 1 {
            data.chunks_exact_mut(length / parts).zip(parts * node..).for_each(|(part, node)| self.inverse(part, node));
        }
        on_lanes!(self.backend, lanes => {
            let field = Field::new(lanes, &[self.prime]);
            match parts {
                1 => begin_inverse(field, data, node, table),
                2 => two_way::<_, false>(field, data, table[node]),
                _ => four_way::<_, false>(field, data, length, node, table),
            }
        });
    }

    /// How many ways a node splits, or 1 if it is finished in one go. Only the root can split in two.
    fn parts(&self, length: usize) -> usize {
        match (length.ilog2() - self.backend.width().ilog2()) % 2 {
            1 => 2,
            _ if length > CACHED => 4,
            _ => 1,
        }
    }
}

#[inline(always)]
fn scale<L: Lanes>(field: Field<L>, values: &[f64], factor: f64, products: &mut [f64]) {
    let lanes = field.lanes;
    for (value, product) in values.chunks_exact(L::WIDTH).zip(products.chunks_exact_mut(L::WIDTH)) {
        lanes.store(field.reduce(field.mul(lanes.load(value), lanes.splat(factor))), product);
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
    // From 3 the levels within vectors reach 4.1, 5.4 and 6.9, and the last of them reduces.
    across_lanes::<_, 2, true>(field, data, node, table);
    across_lanes::<_, 4, true>(field, data, node, table);
    across_lanes::<_, 8, true>(field, data, node, table);
    if L::WIDTH == 1 {
        for value in data.chunks_exact_mut(1) {
            field.lanes.store(field.reduce(field.lanes.load(value)), value);
        }
    }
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
    let turned = field.mul(high, twiddle);
    (low + turned, low - turned)
}

#[inline(always)]
fn join<L: Lanes>(field: Field<L>, left: L::Vector, right: L::Vector, twiddle: L::Vector) -> (L::Vector, L::Vector) {
    (left + right, field.mul(left - right, twiddle))
}

/// One level of one node.
#[inline(always)]
fn two_way<L: Lanes, const FORWARD: bool>(field: Field<L>, data: &mut [f64], twiddle: f64) {
    let (lanes, twiddle) = (field.lanes, field.lanes.splat(twiddle));
    let (lows, highs) = data.split_at_mut(data.len() / 2);
    for (low, high) in lows.chunks_exact_mut(L::WIDTH).zip(highs.chunks_exact_mut(L::WIDTH)) {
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
    let twiddles = table[first..].iter().zip(table[2 * first..].as_chunks().0);
    for (node, (&parent, &[left, right])) in data.chunks_exact_mut(length).zip(twiddles) {
        let (parent, left, right) = (lanes.splat(parent), lanes.splat(left), lanes.splat(right));
        let (front, back) = node.split_at_mut(length / 2);
        let ((q0, q1), (q2, q3)) = (front.split_at_mut(length / 4), back.split_at_mut(length / 4));
        let front = q0.chunks_exact_mut(L::WIDTH).zip(q1.chunks_exact_mut(L::WIDTH));
        let back = q2.chunks_exact_mut(L::WIDTH).zip(q3.chunks_exact_mut(L::WIDTH));
        for ((q0, q1), (q2, q3)) in front.zip(back) {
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

/// The level at which a pair of vectors holds `NODES` nodes, if there is one. Interleaving the pair puts the low
/// halves of its nodes in one vector and their high halves in the other, with the nodes taking turns.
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
    let lanes = field.lanes;
    let twiddles = &table[node * (data.len() / (2 * L::WIDTH)) * NODES..];
    for (pair, twiddles) in data.chunks_exact_mut(2 * L::WIDTH).zip(twiddles.as_chunks::<NODES>().0) {
        let mut repeated = [0.0; MOST_LANES];
        for lane in 0..L::WIDTH {
            repeated[lane] = twiddles[lane % NODES];
        }
        let (twiddle, (front, back)) = (lanes.load(&repeated), pair.split_at_mut(L::WIDTH));
        let (a, b) = (lanes.load(front), lanes.load(back));
        let (a, b) = if FORWARD {
            let (lows, highs) = L::interleave(a, b);
            let (a, b) = split(field, lows, highs, twiddle);
            if NODES == L::WIDTH { (field.reduce(a), field.reduce(b)) } else { (a, b) }
        } else {
            let (lows, highs) = join(field, a, b, twiddle);
            L::deinterleave(field.reduce(lows), highs)
        };
        lanes.store(a, front);
        lanes.store(b, back);
    }
}
