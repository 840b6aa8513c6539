//! Which waves a list of moves has.

use std::collections::BTreeMap;

use crate::arith::factoring::divisors;
use crate::arith::word::gcd;

/// The part of the count that comes from the roots of unity z at which z^a = 1 for one and the same set of moves, the
/// wave's poles. It is a polynomial in the target, whose coefficients repeat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wave {
    /// The greatest common divisor of the poles.
    pub(super) period: usize,
    /// How many poles there are, and so how many coefficients.
    pub(super) depth: usize,
}

/// How a move acts on the rows of one wave.
#[derive(Clone, Copy)]
pub(super) struct MoveInWave {
    pub(super) value: u64,
    /// The value modulo the period: 0 for a pole.
    pub(super) step: usize,
    /// Into how many cycles the step splits the period.
    pub(super) cycles: usize,
}

/// The waves, by rising period. The moves are in rising order.
pub(super) fn waves_of(moves: &[u64]) -> Vec<Wave> {
    // For each divisor of a move: the greatest common divisor of the moves that it divides, and how many they are.
    let mut multiples = BTreeMap::new();
    for equal in moves.chunk_by(|a, b| a == b) {
        for divisor in divisors(equal[0]) {
            let (common, depth) = multiples.entry(divisor).or_insert((equal[0], 0));
            *common = if *common == divisor { divisor } else { gcd(*common, equal[0]) };
            *depth += equal.len();
        }
    }
    let periods = multiples.into_iter().filter(|&(divisor, (common, _))| common == divisor);
    periods.map(|(period, (_, depth))| Wave { period: period as usize, depth }).collect()
}

/// A wave, and how the moves act on it.
pub(super) struct Anatomy {
    pub(super) wave: Wave,
    /// Every move, by rising step: the poles come first.
    shifts: Vec<MoveInWave>,
    /// Each number of cycles that a move other than a pole has, with how many moves have it.
    pub(super) splits: Vec<(u64, u64)>,
}

impl Anatomy {
    pub(super) fn new(wave: Wave, moves: &[u64]) -> Self {
        let period = wave.period as u64;
        let mut shifts: Vec<_> =
            moves.iter().map(|&value| MoveInWave { value, step: (value % period) as usize, cycles: 0 }).collect();
        shifts.sort_by_key(|shift| shift.step);
        let mut splits: Vec<(u64, u64)> = Vec::new();
        for class in shifts[wave.depth..].chunk_by_mut(|a, b| a.step == b.step) {
            let cycles = gcd(period, class[0].step as u64);
            class.iter_mut().for_each(|shift| shift.cycles = cycles as usize);
            match splits.iter_mut().find(|split| split.0 == cycles) {
                Some(split) => split.1 += class.len() as u64,
                None => splits.push((cycles, class.len() as u64)),
            }
        }
        Self { wave, shifts, splits }
    }

    pub(super) fn moves(&self) -> &[MoveInWave] {
        &self.shifts
    }

    pub(super) fn poles(&self) -> &[MoveInWave] {
        &self.shifts[..self.wave.depth]
    }

    pub(super) fn others(&self) -> &[MoveInWave] {
        &self.shifts[self.wave.depth..]
    }

    /// Whether the roots of this order, a divisor of the period, are the wave's.
    pub(super) fn has_order(&self, order: u64) -> bool {
        self.splits.iter().all(|(cycles, _)| !cycles.is_multiple_of(order))
    }

    /// Pairs (d, w): the wave's roots are the d-th roots of unity, taken w times, for all the pairs together.
    pub(super) fn root_sets(&self) -> Vec<(u64, i64)> {
        let mut sets: Vec<(u64, i64)> = Vec::new();
        for order in divisors(self.wave.period as u64).into_iter().rev() {
            let taken: i64 = sets.iter().filter(|set| set.0.is_multiple_of(order)).map(|set| set.1).sum();
            sets.extend(Some((order, i64::from(self.has_order(order)) - taken)).filter(|set| set.1 != 0));
        }
        sets
    }
}
