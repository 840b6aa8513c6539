//! A wave with one pole at one place, summed root by root, modulo a prime that has those roots.
//!
//! Let ζ have the order j of the period, and let the m other moves a have the sum s. The terms of z = ζ^k and of 1/z
//! share a denominator, so the wave at n is the sum, over k up to j/2, of
//!
//! (z^−n + (−1)^m·z^(n + s)) / ∏ (1 − z^a).
//!
//! Write k = h + l, where h is the start of a block. Then 1 − z^a = ζ^ah·(ζ^−ah − ζ^al), so a factor is the difference
//! of a number for the block and one from a short table. Adding up fractions needs no inverse until the end. That makes
//! m + 4 products for each pair of roots, and the memory does not grow with the period.

use super::periods::Anatomy;
use crate::arith::lanes::{Field, Lanes, MOST_LANES, Scalar};
use crate::arith::narrow::{END_OF_PRIMES, Narrow};
use crate::arith::primes::{LANE_BITS, primes_with_roots, root_of_unity};
use crate::arith::word::{mul_mod, pow_mod};
use crate::error::Result;
use crate::runtime::Meter;

/// The roots in a block. The tables of a dozen moves then fit the first-level cache.
pub(super) const BLOCK: usize = 256;

/// On a cache line, so that no vector straddles two.
#[derive(Clone)]
#[repr(align(64))]
struct Block([f64; BLOCK]);

/// Whether primes for [`Narrow`] are the quicker ones.
const PREFERS_NARROW: bool = cfg!(target_family = "wasm");

/// The primes that have the roots of a period, the best first.
pub(super) fn primes(period: usize) -> impl Iterator<Item = u64> {
    let below = |end: u64| primes_with_roots(period as u64, end);
    let narrow = PREFERS_NARROW.then(|| below(END_OF_PRIMES)).into_iter().flatten();
    narrow.chain(below(1 << LANE_BITS).take_while(|&prime| prime > END_OF_PRIMES))
}

/// The least residue of the sum, modulo one of the [`primes`]. The meter is told of each pair of roots.
#[inline(always)]
pub(super) fn sum<L: Lanes>(
    lanes: L,
    anatomy: &Anatomy,
    place: usize,
    prime: u64,
    meter: &mut Meter<'_>,
) -> Result<u64> {
    if PREFERS_NARROW && prime < END_OF_PRIMES {
        sum_on(Narrow(lanes), anatomy, place, prime, meter)
    } else {
        sum_on(lanes, anatomy, place, prime, meter)
    }
}

#[inline(always)]
fn sum_on<L: Lanes>(lanes: L, anatomy: &Anatomy, place: usize, prime: u64, meter: &mut Meter<'_>) -> Result<u64> {
    let (field, period) = (Field::uniform(lanes, prime), anatomy.wave.period);
    let mut terms = Terms::new(field, anatomy, place, prime);
    let mut sums = Fractions { numerators: Block([0.0; BLOCK]), denominators: Block([1.0; BLOCK]) };
    let mut block = sums.clone();
    for start in (0..=period / 2).step_by(BLOCK) {
        terms.next_block(field, &mut block);
        block.keep_own_roots(anatomy, start, prime);
        for vector in 0..BLOCK / L::WIDTH {
            let (numerator, denominator) = add(field, sums.load(lanes, vector), block.load(lanes, vector));
            lanes.store(numerator, &mut sums.numerators.0[vector * L::WIDTH..]);
            lanes.store(denominator, &mut sums.denominators.0[vector * L::WIDTH..]);
        }
        meter.add(BLOCK)?;
    }

    let mut total = sums.load(lanes, 0);
    for vector in 1..BLOCK / L::WIDTH {
        let (numerator, denominator) = sums.load(lanes, vector);
        total = add(field, total, (field.reduce(numerator), denominator));
    }
    let inverse = field.inverse(total.1, L::WIDTH).expect("no factor is zero at the wave's own roots");
    Ok(field.residues(field.mul(total.0, inverse))[..L::WIDTH].iter().sum::<u64>() % prime)
}

/// A numerator and a denominator.
type Fraction<L> = (<L as Lanes>::Vector, <L as Lanes>::Vector);

/// Denominators are within about p, and the term's numerator within 1.2p. A sum's numerator then stays within 2.4p.
#[inline(always)]
fn add<L: Lanes>(field: Field<L>, sum: Fraction<L>, term: Fraction<L>) -> Fraction<L> {
    (field.mul(sum.0, term.1) + field.mul(term.0, sum.1), field.mul(sum.1, term.1))
}

/// One fraction for each root of a block.
#[derive(Clone)]
struct Fractions {
    numerators: Block,
    denominators: Block,
}

impl Fractions {
    #[inline(always)]
    fn load<L: Lanes>(&self, lanes: L, vector: usize) -> Fraction<L> {
        let place = vector * L::WIDTH;
        (lanes.load(&self.numerators.0[place..]), lanes.load(&self.denominators.0[place..]))
    }

    /// Drops the roots past the middle and those of other waves, and halves the term of −1, which is its own inverse.
    fn keep_own_roots(&mut self, anatomy: &Anatomy, start: usize, prime: u64) {
        let period = anatomy.wave.period;
        let middle = period / 2 - start;
        if middle < BLOCK && period.is_multiple_of(2) {
            let numerator = &mut self.numerators.0[middle];
            *numerator = (*numerator - *numerator % 2.0 * prime as f64) / 2.0;
        }
        let mut drop = |root: usize| (self.numerators.0[root], self.denominators.0[root]) = (0.0, 1.0);
        (middle + 1..BLOCK).for_each(&mut drop);
        for spacing in anatomy.splits.iter().map(|&(cycles, _)| period / cycles as usize) {
            ((spacing - start % spacing) % spacing..BLOCK).step_by(spacing).for_each(&mut drop);
        }
    }
}

/// The powers of ζ that make up the terms: first the two of the numerator, and then one for each move. All are reduced.
struct Terms {
    /// The part that depends on l.
    tables: Vec<Block>,
    /// The part that depends on h, for the next block.
    leads: Vec<f64>,
    /// What takes each lead from one block to the next.
    strides: Vec<f64>,
}

impl Terms {
    #[inline(always)]
    fn new<L: Lanes>(field: Field<L>, anatomy: &Anatomy, place: usize, prime: u64) -> Self {
        let (period, others) = (anatomy.wave.period as u64, anatomy.others());
        let root = root_of_unity(period, prime);
        let (place, sum) = (place as u64, others.iter().map(|shift| shift.step as u64).sum::<u64>());
        let negated = |exponent: u64| period - exponent % period;
        // The multiples of l and of h in each exponent. The numerator takes in the ζ^sh that the factors leave.
        let mut exponents = vec![(negated(place), negated(place + sum)), (place + sum, place)];
        exponents.extend(others.iter().map(|shift| (shift.step as u64, negated(shift.step as u64))));

        let padded = exponents.len().next_multiple_of(MOST_LANES);
        let (mut tables, mut leads, mut strides) =
            (vec![Block([1.0; BLOCK]); exponents.len()], vec![1.0; padded], vec![1.0; padded]);
        leads[1] = if others.len().is_multiple_of(2) { 1.0 } else { -1.0 };
        for (index, &(of_l, of_h)) in exponents.iter().enumerate() {
            fill_with_powers(field, &mut tables[index], pow_mod(root, of_l % period, prime), prime);
            strides[index] = pow_mod(root, mul_mod(of_h, BLOCK as u64, period), prime) as f64;
        }
        Self { tables, leads, strides }
    }

    #[inline(always)]
    fn next_block<L: Lanes>(&mut self, field: Field<L>, block: &mut Fractions) {
        let (lanes, Self { tables, leads, strides }) = (field.lanes, self);
        let (numerators, denominators) = (&mut block.numerators.0, &mut block.denominators.0);
        let (first, second, third) = (lanes.splat(leads[0]), lanes.splat(leads[1]), lanes.splat(leads[2]));
        for vector in 0..BLOCK / L::WIDTH {
            let i = vector * L::WIDTH;
            let (own, inverse) = (lanes.load(&tables[0].0[i..]), lanes.load(&tables[1].0[i..]));
            lanes.store(field.mul(own, first) + field.mul(inverse, second), &mut numerators[i..]);
            lanes.store(third - lanes.load(&tables[2].0[i..]), &mut denominators[i..]);
        }
        for factor in 3..tables.len() {
            let (lead, table) = (lanes.splat(leads[factor]), &tables[factor].0);
            for vector in 0..BLOCK / L::WIDTH {
                let i = vector * L::WIDTH;
                let product = field.mul(lanes.load(&denominators[i..]), lead - lanes.load(&table[i..]));
                lanes.store(product, &mut denominators[i..]);
            }
        }
        for vector in 0..leads.len() / L::WIDTH {
            let i = vector * L::WIDTH;
            lanes.store(field.reduce(field.mul(lanes.load(&leads[i..]), lanes.load(&strides[i..]))), &mut leads[i..]);
        }
    }
}

/// The table starts with 1, and doubles its filled part at each round.
#[inline(always)]
fn fill_with_powers<L: Lanes>(field: Field<L>, Block(table): &mut Block, base: u64, prime: u64) {
    let (lanes, one_lane) = (field.lanes, Field::uniform(Scalar, prime));
    let (mut filled, mut power) = (1, base as f64);
    while filled < BLOCK {
        // What a whole vector spills past a short round is overwritten by the next.
        for vector in 0..filled.div_ceil(L::WIDTH) {
            let product = field.mul(lanes.load(&table[vector * L::WIDTH..]), lanes.splat(power));
            lanes.store(field.reduce(product), &mut table[filled + vector * L::WIDTH..]);
        }
        (filled, power) = (2 * filled, one_lane.mul(power, power));
    }
}

#[cfg(test)]
mod tests {
    use super::super::periods::waves_of;
    use super::*;
    use crate::arith::lanes::on_lanes;
    use crate::runtime::Budget;
    use crate::testing::on_every_backend;

    #[test]
    fn narrow_products_give_the_same_sums() {
        for (limits, moves) in on_every_backend().zip([&[257, 1000][..], &[3, 514, 771, 1009], &[300, 301, 302, 4999]])
        {
            let budget = Budget::new(&limits);
            for wave in waves_of(moves).into_iter().filter(|wave| wave.depth == 1 && wave.period >= BLOCK) {
                let (anatomy, mut meter) = (Anatomy::new(wave, moves), Meter::with_step(&budget, 1e-9));
                for (place, prime) in primes_with_roots(wave.period as u64, END_OF_PRIMES).step_by(50).enumerate() {
                    let place = place % wave.period;
                    let expected = sum_on(Scalar, &anatomy, place, prime, &mut meter).unwrap();
                    let found =
                        on_lanes!(budget.backend(), lanes => sum_on(Narrow(lanes), &anatomy, place, prime, &mut meter));
                    assert_eq!(found.unwrap(), expected, "{moves:?} {prime}");
                }
            }
        }
    }
}
