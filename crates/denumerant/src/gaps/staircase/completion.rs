//! Buchberger's completion, on relations.
//!
//! A mix that contains the positive parts of two relations can be lowered by either, and the two results differ by the
//! difference of the relations. That difference is reduced by the relations so far, and what is left is a new one.
//! When every difference reduces to nothing, the relations are a Gröbner basis.
//!
//! A new relation is paired only with the lowest steps as seen from its own (Gebauer and Möller), and with none that
//! shares no move with it (Buchberger). The differences are taken by the total of their positive part, the least first,
//! so that few relations are made needless by later ones.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use dashu_int::{IBig, UBig};

use super::points::{Ranked, Sieve, is_below};
use super::uses::Uses;
use super::{FEW_AXES, MOST_AXES, Relation, admit_bytes};
use crate::arith::lattice::floating::{Entry, Wide};
use crate::runtime::costs;
use crate::runtime::turns::{Attempt, Stop, Turn, unless_yielded};

/// A vector that doubles holds its old entries and the new room together for a moment.
const GROWING_ROOM: f64 = 3.0;
/// A row is also held among the ranks, in the result, and twice by a caller that goes down by levels.
const COPIES_OF_A_ROW: f64 = 6.0;
/// A reduction takes the first step that fits this many times, and then the one that goes farthest. Otherwise two short
/// steps that each make room for the other could alternate for as long as the numbers are large.
const HASTY_LOWERINGS: u64 = 12;

/// Two rows whose difference is yet to be reduced.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    /// It rises with the total of the difference's positive part.
    priority: u64,
    rows: [u32; 2],
}

struct Completion<T, const N: usize> {
    moves: Vec<Wide>,
    /// The rows of every relation that was ever kept, since a pair may still need one that is no longer a step.
    entries: Vec<T>,
    entry_bytes: f64,
    /// The steps, and the row of each.
    steps: Ranked<T, N>,
    rows: Vec<u32>,
    pairs: BinaryHeap<Reverse<Pair>>,
    sieve: Sieve<N>,
}

/// The relations of the steps of the lattice that `relations` generate. It also yields if there are too many to rank.
pub(super) fn complete(relations: &[Relation], moves: &[UBig], turn: &mut Turn) -> Attempt<Vec<Relation>> {
    let [in_words, at_any_size] = if moves.len() <= FEW_AXES {
        [Completion::<i64, FEW_AXES>::run, Completion::<IBig, FEW_AXES>::run]
    } else {
        [Completion::<i64, MOST_AXES>::run, Completion::<IBig, MOST_AXES>::run]
    };
    unless_yielded(in_words(relations, moves, turn))?.map_or_else(|| at_any_size(relations, moves, turn), Ok)
}

impl<T: Uses, const N: usize> Completion<T, N> {
    /// It also yields if a number does not fit a `T`.
    fn run(relations: &[Relation], moves: &[UBig], turn: &mut Turn) -> Attempt<Vec<Relation>> {
        let mut completion = Self {
            moves: moves.iter().map(|value| IBig::from(value.clone()).approx()).collect(),
            entries: Vec::new(),
            entry_bytes: 0.0,
            steps: Ranked::new(moves.len()),
            rows: Vec::new(),
            pairs: BinaryHeap::new(),
            sieve: Sieve::default(),
        };
        // Each given relation waits for its turn as the difference between itself and nothing.
        let (mut relation, mut previous) = (vec![T::default(); moves.len() + 1], Vec::new());
        let nothing = completion.add_row(&relation, turn)?;
        for given in relations {
            let given = given.iter().map(|entry| T::try_from(entry.clone()).map_err(|_| Stop::Yielded));
            let row = completion.add_row(&given.collect::<Attempt<Vec<T>>>()?, turn)?;
            completion.add_pair([nothing, row], &mut relation, turn)?;
        }
        while let Some(Reverse(pair)) = completion.pairs.pop() {
            completion.difference(pair.rows, &mut relation, turn)?;
            // Many pairs have the same difference, and then the same priority too.
            if relation != previous {
                previous.clone_from(&relation);
                if completion.reduce(&mut relation, turn)? {
                    completion.keep(&mut relation, turn)?;
                }
            }
        }
        Ok(completion.rows.iter().map(|&row| completion.row(row).iter().cloned().map(T::into).collect()).collect())
    }

    fn row(&self, row: u32) -> &[T] {
        let width = self.moves.len() + 1;
        &self.entries[row as usize * width..][..width]
    }

    fn add_row(&mut self, relation: &[T], turn: &Turn) -> Attempt<u32> {
        self.entry_bytes += relation.iter().map(|entry| entry.bytes() + size_of::<IBig>() as f64).sum::<f64>();
        let pair_bytes = (self.pairs.len() * size_of::<Pair>()) as f64;
        admit_bytes(COPIES_OF_A_ROW * self.entry_bytes + GROWING_ROOM * pair_bytes, turn.budget())?;
        let row = u32::try_from(self.entries.len() / relation.len()).map_err(|_| Stop::Yielded)?;
        self.entries.extend_from_slice(relation);
        Ok(row)
    }

    fn difference(&self, rows: [u32; 2], relation: &mut [T], turn: &mut Turn) -> Attempt {
        relation.clone_from_slice(self.row(rows[0]));
        take(relation, self.row(rows[1]), &1.into(), turn)?;
        orient(relation);
        Ok(())
    }

    fn add_pair(&mut self, rows: [u32; 2], scratch: &mut [T], turn: &mut Turn) -> Attempt {
        self.difference(rows, scratch, turn)?;
        // The bits of positive floats are in the order of their values.
        self.pairs.push(Reverse(Pair { priority: self.positive_total(scratch).ln().to_bits(), rows }));
        Ok(())
    }

    /// Lowers both sides of an oriented relation until neither contains a step. Says whether anything is left.
    fn reduce(&self, relation: &mut [T], turn: &mut Turn) -> Attempt<bool> {
        let mut lowerings = 0;
        while self.lower(relation, &mut lowerings, turn)? {
            if !orient(relation) {
                return Ok(false);
            }
        }
        // Lowering the earlier side leaves it the earlier, and can only cancel uses of the later.
        relation.iter_mut().for_each(T::negate);
        while self.lower(relation, &mut lowerings, turn)? {}
        Ok(orient(relation))
    }

    /// Takes a step out of the positive part as often as it fits. Says whether there was one.
    fn lower(&self, relation: &mut [T], lowerings: &mut u64, turn: &mut Turn) -> Attempt<bool> {
        let (point, zero) = (self.steps.point_below(relation), T::default());
        let mut steps = self.steps.points.iter().zip(&self.rows);
        let mut fitting = steps.by_ref().filter(|(step, _)| is_below(step, &point)).map(|(_, &row)| {
            let used = self.row(row)[..self.moves.len()].iter().zip(&*relation).filter(|(uses, _)| **uses > zero);
            (self.row(row), used.map(|(uses, held)| held.quotient(uses)).min().expect("a step uses some move"))
        });
        *lowerings += 1;
        let mut chosen = fitting.next();
        if *lowerings > HASTY_LOWERINGS {
            let distance = |(row, times): &(&[T], T)| self.positive_total(row) * times.size();
            for other in fitting {
                turn.spend(other.0.iter().map(|entry| entry.seconds(&other.1)).sum())?;
                chosen = chosen.filter(|chosen| distance(chosen) >= distance(&other)).or(Some(other));
            }
        }
        turn.spend((self.rows.len() - steps.len()) as f64 * costs::WORD_STEP)?;
        chosen.map_or(Ok(false), |(row, times)| take(relation, row, &times, turn).map(|()| true))
    }

    /// About the total of the positive part, and at least 1.
    fn positive_total(&self, relation: &[T]) -> Wide {
        let positive = relation.iter().zip(&self.moves).filter(|(uses, _)| **uses > T::default());
        positive.fold(Wide::from(1.0), |total, (uses, &value)| total + uses.size() * value)
    }

    /// Makes a step of a reduced relation, which is then overwritten.
    fn keep(&mut self, relation: &mut [T], turn: &mut Turn) -> Attempt {
        let row = self.add_row(relation, turn)?;
        let new = self.steps.make_point(relation).ok_or(Stop::Yielded)?;
        let (points, mut partners) = (&mut self.steps.points, Vec::new());
        let compared = self.sieve.lowest(points, &new, |place, _| {
            if points[place].iter().zip(&new).any(|(&old, &new)| old > 0 && new > 0) {
                partners.push(self.rows[place]);
            }
        });
        // A step that contains the new one is needless, but its relation lives on in their difference.
        let mut start = 0;
        while let Some(offset) = points[start..].iter().position(|old| is_below(&new, old)) {
            start += offset;
            points.remove(start);
            partners.push(self.rows.remove(start));
        }
        points.push(new);
        self.rows.push(row);
        turn.spend((3 * compared + self.steps.ranks() / 4) as f64 * costs::WORD_STEP)?;
        partners.into_iter().try_for_each(|partner| self.add_pair([row, partner], relation, turn))
    }
}

fn take<T: Uses>(relation: &mut [T], other: &[T], times: &T, turn: &mut Turn) -> Attempt {
    turn.spend(other.iter().map(|entry| entry.seconds(times)).sum())?;
    relation.iter_mut().zip(other).try_for_each(|(entry, other)| entry.take(other, times)).ok_or(Stop::Yielded)
}

/// Makes the positive part the later side: by total, which is the last entry, and then by the uses from last to first.
/// Says whether any entry is not zero.
fn orient<T: Uses>(relation: &mut [T]) -> bool {
    let sign = relation.iter().rev().map(|entry| entry.cmp(&T::default())).find(|sign| sign.is_ne());
    if sign == Some(Ordering::Less) {
        relation.iter_mut().for_each(T::negate);
    }
    sign.is_some()
}
