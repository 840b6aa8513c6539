//! The relations from which the completion starts.

use dashu_int::ops::{Abs, BitTest, DivEuclid};
use dashu_int::{IBig, UBig};

use super::{Relation, admit_bytes};
use crate::arith::big;
use crate::arith::lattice::exact::Basis;
use crate::runtime::turns::{Attempt, Turn};
use crate::runtime::{Cost, costs};

/// What the reduction takes for this number of `moves`, each at most `bits` long.
pub(super) fn cost(moves: usize, bits: usize) -> Cost {
    let (moves, bits) = (moves as f64, bits as f64);
    // The largest numbers are the determinants of the orthogonalization, and there is one for each pair of moves.
    let bytes = moves * moves * (8.0 * big::bytes(2.0 * bits) + big::bytes(4.0 * moves * bits));
    let seconds = moves * moves * bits * (8.0 * costs::BIG_OPERATION + bits / 1000.0 * costs::BIG_WORD);
    Cost { seconds, bytes }
}

/// A reduced basis of the relations.
///
/// Its *level* n is the coarser lattice in which each shorter vector is doubled until its size is n bits.
pub(super) struct Lattice {
    moves: Vec<IBig>,
    vectors: Vec<Vector>,
}

struct Vector {
    relation: Relation,
    /// The combination of the uses of all the moves that gives this vector's coefficient.
    coordinate: Vec<IBig>,
    /// The bits of the greatest total that it has of one move.
    size: usize,
}

impl Lattice {
    pub(super) fn new(moves: &[UBig], turn: &mut Turn) -> Attempt<Self> {
        let (len, bits) = (moves.len(), moves[moves.len() - 1].bit_len());
        admit_bytes(cost(len, bits).bytes, turn.budget())?;
        let moves: Vec<IBig> = moves.iter().cloned().map(IBig::from).collect();
        // Uses are weighed by their move, which keeps uneven moves easy. The total outweighs the longest relation that a
        // reduced basis can have, so only the last vector keeps a total.
        let heaviest = bits + moves[0].bit_len() + 2 * len;
        let widths = moves.iter().map(|value| IBig::ONE << (heaviest - value.bit_len()));
        let widths: Vec<IBig> = widths.chain([IBig::ZERO]).collect();
        let mut basis = Basis::new(moves.iter().map(|value| vec![value.clone()]));
        basis.reduce(len, &widths, turn)?;

        let vectors = (0..len).filter(|&vector| basis.form(vector, len).is_zero()).map(|vector| {
            let uses = (1..len).map(|axis| basis.form(vector, axis).clone());
            let relation: Relation = uses.chain([-basis.form(vector, 0)]).collect();
            let used = relation.iter().zip(&moves[1..]).filter(|(uses, _)| !uses.is_zero());
            let size = used.map(|(uses, value)| uses.bit_len() + value.bit_len()).max().unwrap_or(0);
            Vector { relation, coordinate: basis.coordinate(vector).to_vec(), size }
        });
        Ok(Self { vectors: vectors.collect(), moves })
    }

    /// The highest level that is the whole lattice, and the lowest at which all vectors have one size.
    pub(super) fn levels(&self) -> (usize, usize) {
        self.vectors
            .iter()
            .fold((usize::MAX, 0), |(least, most), vector| (least.min(vector.size), most.max(vector.size)))
    }

    pub(super) fn basis(&self, level: usize) -> impl Iterator<Item = Relation> {
        let doubled = move |vector: &Vector| {
            vector.relation.iter().map(|uses| uses << level.saturating_sub(vector.size)).collect()
        };
        self.vectors.iter().map(doubled)
    }

    /// The basis of a level, and then one of its relations that is positive throughout. That one lets every move be
    /// taken back, so the completion reaches all relations and needs no saturation.
    pub(super) fn generators(&self, level: usize, turn: &mut Turn) -> Attempt<Vec<Relation>> {
        let (moves, mut relations) = (&self.moves, self.basis(level).collect::<Vec<_>>());
        let (len, bits) = (moves.len(), moves[moves.len() - 1].bit_len());
        // Rounding to the lattice moves a point by at most half of each vector, so this point stays positive. It is
        // multiplied by the smallest move, whose own uses are a fraction that makes the total zero.
        let reach = |axis: usize| relations.iter().map(|relation| (&relation[axis]).abs()).sum::<IBig>() / 2u8 + 1u8;
        let uses: Vec<IBig> = (0..len - 1).map(reach).collect();
        let point: Vec<IBig> =
            [-dot(&uses, &moves[1..])].into_iter().chain(uses.iter().map(|n| n * &moves[0])).collect();
        let mut positive = vec![IBig::ZERO; len];
        for (vector, relation) in self.vectors.iter().zip(&relations) {
            turn.spend(2.0 * len as f64 * costs::multiply_add(bits, bits))?;
            let divisor = &moves[0] << level.saturating_sub(vector.size);
            let times = (dot(&vector.coordinate, &point) + (&divisor >> 1)).div_euclid(divisor);
            positive.iter_mut().zip(relation).for_each(|(sum, entry)| *sum += entry * &times);
        }
        relations.push(positive);
        Ok(relations)
    }
}

fn dot(left: &[IBig], right: &[IBig]) -> IBig {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
