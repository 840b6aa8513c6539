//! Which waves a list of moves has.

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

/// A move, as one wave sees it.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub(super) value: u64,
    /// The value modulo the period: 0 for a pole.
    pub(super) step: usize,
    /// Into how many cycles that step splits the period.
    pub(super) cycles: usize,
}

/// The waves of moves in rising order, by rising period.
pub(super) fn waves_of(moves: &[u64]) -> Vec<Wave> {
    let mut multiples = Vec::new();
    for equal in moves.chunk_by(|a, b| a == b) {
        multiples.extend(divisors(equal[0]).into_iter().map(|divisor| (divisor, equal[0], equal.len())));
    }
    multiples.sort_unstable_by_key(|&(divisor, ..)| divisor);
    let wave = |poles: &[(u64, u64, usize)]| {
        let period = poles[0].0;
        let common = poles.iter().fold(0, |common, pole| if common == period { common } else { gcd(common, pole.1) });
        (common == period).then(|| Wave { period: period as usize, depth: poles.iter().map(|pole| pole.2).sum() })
    };
    multiples.chunk_by(|a, b| a.0 == b.0).filter_map(wave).collect()
}

/// A wave, and how the moves act on it.
pub(super) struct Anatomy {
    pub(super) wave: Wave,
    /// Every move, by rising step: the poles come first.
    shifts: Vec<Shift>,
    /// Each number of cycles that a move other than a pole has, with how many moves have it.
    pub(super) splits: Vec<(u64, u64)>,
}

impl Anatomy {
    pub(super) fn new(wave: Wave, moves: &[u64]) -> Self {
        let period = wave.period as u64;
        let mut shifts: Vec<_> =
            moves.iter().map(|&value| Shift { value, step: (value % period) as usize, cycles: 0 }).collect();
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

    pub(super) fn moves(&self) -> &[Shift] {
        &self.shifts
    }

    pub(super) fn poles(&self) -> &[Shift] {
        &self.shifts[..self.wave.depth]
    }

    pub(super) fn others(&self) -> &[Shift] {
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

/// The primes of a number under 2^32, each with its exponent.
pub(super) fn factors(number: u64) -> Vec<(u64, u32)> {
    let mut rest = u32::try_from(number).expect("larger moves are out of reach");
    let mut found = Vec::new();
    for trial in [2, 3].into_iter().chain((5u32..).step_by(6).flat_map(|n| [n, n + 2])) {
        if u64::from(trial).pow(2) > rest.into() {
            break;
        }
        let mut exponent = 0;
        while rest.is_multiple_of(trial) {
            (rest, exponent) = (rest / trial, exponent + 1);
        }
        found.extend((exponent > 0).then_some((trial.into(), exponent)));
    }
    found.extend((rest > 1).then_some((rest.into(), 1)));
    found
}

/// Every divisor, each after all of its own.
pub(super) fn divisors(number: u64) -> Vec<u64> {
    let mut divisors = vec![1];
    for (prime, exponent) in factors(number) {
        for index in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[index] * prime);
        }
    }
    divisors
}
