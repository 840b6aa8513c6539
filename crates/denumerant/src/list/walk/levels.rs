//! What arithmetic alone says of the totals that the smaller moves can still reach.
//!
//! The moves are taken largest first, one to a *level*; a level's *suffix* is its move and all the smaller ones. A
//! suffix can make up a rest only if its common factor divides the rest, and if the rest lies between the least and the
//! greatest total that its stock gives in the moves that the length leaves. Each test takes a few operations, or a
//! binary search where stock and length meet, and together they are exact for the last two levels.

use dashu_int::UBig;

use super::memo::{Key, mix};
use super::number::Number;
use crate::arith::big;
use crate::error::Result;
use crate::list::inventory::Inventory;
use crate::runtime::Budget;

/// The numbers of a level, and those that a search holds for it.
const NUMBERS_A_LEVEL: usize = 14;

pub(in crate::list) struct Level<N> {
    pub(in crate::list) place: usize,
    pub(in crate::list) value: N,
    /// No more than fits under the ceiling.
    pub(in crate::list) stock: N,
    /// Only every so many uses leave a rest that the next level's factor divides.
    pub(in crate::list) stride: N,
    /// Of value / factor, modulo the stride.
    inverse: N,
    /// The total and the length of the suffix's whole stock.
    capacity: N,
    pub(super) uses: N,
    /// The greatest common divisor of the suffix.
    factor: N,
    /// Where the length is exact, that of the suffix's differences; else 0.
    spread: N,
    /// Whether the suffix is so close together that totals of one length end before those of the next begin.
    is_close: bool,
}

/// What is left to make up, and how many moves are used. Those are counted only where there is a length.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::list) struct State<N> {
    pub(in crate::list) rest: N,
    pub(in crate::list) used: N,
}

impl<N: Number> Key for State<N> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(mix(0, self.used.digest()), self.rest.digest())
    }
}

/// Whether a suffix may make up a rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::list) enum Verdict {
    Open,
    Closed,
    /// Closed, and it would stay so with fewer uses of the move before.
    Short,
}

pub(in crate::list) struct Levels<N> {
    /// The last stands for no moves.
    levels: Vec<Level<N>>,
    smallest: N,
    shortest: N,
    longest: Option<N>,
    has_length: bool,
    pub(super) ceiling: N,
    /// What one step of a search weighs, against one in machine words.
    pub(super) weight: u64,
    /// The limit in bytes.
    pub(super) memory: f64,
}

impl<N> std::ops::Index<usize> for Levels<N> {
    type Output = Level<N>;

    #[inline(always)]
    fn index(&self, level: usize) -> &Level<N> {
        &self.levels[level]
    }
}

impl<N: Number> Levels<N> {
    /// For the free uses, in totals up to `ceiling`.
    pub(in crate::list) fn of(inventory: &Inventory, ceiling: &UBig, budget: &Budget) -> Result<Self> {
        super::admit::<N>(NUMBERS_A_LEVEL * inventory.usable(ceiling).count(), ceiling, budget)?;
        let within = |number: &UBig| N::of(number.min(&(ceiling + UBig::ONE)));
        let moves = inventory.usable(ceiling);
        let moves = moves
            .map(|(place, item)| (place, N::of(&item.value), N::of(item.stock.most().unwrap_or(ceiling).min(ceiling))));
        let length = &inventory.free.length;
        let longest = length.most().filter(|most| *most < ceiling).map(N::of);
        Ok(Self::new(moves.collect(), within(length.least()), longest, N::of(ceiling), budget.memory()))
    }

    /// The same, with each level's stock as `stock` gives it, in totals up to `ceiling`.
    pub(super) fn restocked(&self, ceiling: &N, stock: impl Fn(usize) -> N) -> Self {
        let fitting = (self.first_within(0, ceiling)..self.len()).map(|level| (level, stock(level)));
        let moves = fitting.filter(|(_, stock)| !stock.is_zero());
        let moves = moves.map(|(level, stock)| (self[level].place, self[level].value.clone(), stock)).collect();
        Self::new(moves, self.shortest.clone(), self.longest.clone(), ceiling.clone(), self.memory)
    }

    fn new(moves: Vec<(usize, N, N)>, shortest: N, longest: Option<N>, ceiling: N, memory: f64) -> Self {
        let smallest = moves.last().map_or(N::ONE, |(_, value, _)| value.clone());
        let is_exact = longest.as_ref() == Some(&shortest);
        let [value, stock, stride, inverse, capacity, uses, factor, spread] = [N::ZERO; 8];
        let mut levels = Vec::with_capacity(moves.len() + 1);
        levels.push(Level { place: 0, value, stock, stride, inverse, capacity, uses, factor, spread, is_close: false });
        for (place, value, stock) in moves.into_iter().rev() {
            let next = &levels[levels.len() - 1];
            let stock = stock.min(ceiling.over(&value));
            let factor = next.factor.gcd(&value);
            let stride = next.factor.over(&factor).max(N::ONE);
            let difference = value.minus(&smallest);
            levels.push(Level {
                place,
                inverse: N::of(&big::inverse_mod(&value.over(&factor).big(), &stride.big())),
                capacity: next.capacity.plus(&stock.times(&value)),
                uses: next.uses.plus(&stock),
                spread: if is_exact && !difference.is_zero() { next.spread.gcd(&difference) } else { N::ZERO },
                is_close: !difference.is_zero() && difference < smallest,
                value,
                stock,
                stride,
                factor,
            });
        }
        levels.reverse();
        let (has_length, weight) = (longest.is_some() || !shortest.is_zero(), ceiling.bytes() as u64 / 8);
        Self { levels, smallest, shortest, longest, has_length, ceiling, weight, memory }
    }

    /// The number of moves.
    #[inline(always)]
    pub(in crate::list) fn len(&self) -> usize {
        self.levels.len() - 1
    }

    /// The state after so many uses of a level's move.
    #[inline(always)]
    pub(in crate::list) fn after(&self, level: usize, uses: &N, state: &State<N>) -> State<N> {
        let used = if self.has_length { state.used.plus(uses) } else { N::ZERO };
        State { rest: state.rest.minus(&uses.times(&self[level].value)), used }
    }

    /// The inverse of [`after`](Self::after).
    #[inline(always)]
    pub(in crate::list) fn before(&self, level: usize, uses: &N, state: &State<N>) -> State<N> {
        let used = if self.has_length { state.used.minus(uses) } else { N::ZERO };
        State { rest: state.rest.plus(&uses.times(&self[level].value)), used }
    }

    /// One state for all that have the same completions.
    #[inline(always)]
    pub(super) fn key(&self, state: &State<N>) -> State<N> {
        let used = if self.longest.is_some() { &state.used } else { (&state.used).min(&self.shortest) };
        State { rest: state.rest.clone(), used: used.clone() }
    }

    /// How many more moves there must be.
    #[inline(always)]
    pub(super) fn need(&self, used: &N) -> N {
        self.shortest.excess_over(used)
    }

    /// How many more moves there may be.
    #[inline(always)]
    pub(super) fn room(&self, used: &N) -> Option<N> {
        self.longest.as_ref().map(|longest| longest.minus(used))
    }

    /// The first level from `level` on whose move is at most `value`.
    #[inline(always)]
    pub(super) fn first_within(&self, level: usize, value: &N) -> usize {
        if self[level].value <= *value {
            return level;
        }
        // Distinct values fall by 1 or more a level, and where they fall by just that, this is the answer.
        let guess = level.saturating_add(self[level].value.minus(value).digest() as usize).min(self.len());
        match self[guess].value <= *value && self[guess - 1].value > *value {
            true => guess,
            false => level + self.levels[level..].partition_point(|other| other.value > *value),
        }
    }

    /// The first level from `level` on that leaves room for the moves that the length needs. The state is open.
    #[inline(always)]
    pub(super) fn first_usable(&self, level: usize, state: &State<N>) -> usize {
        if !self.has_length {
            return self.first_within(level, &state.rest);
        }
        let others = self.need(&state.used).excess_over(&N::ONE);
        self.first_within(level, &state.rest.minus(&self.least_total(&others)))
    }

    /// The total of so many of the smallest moves. There are enough of them.
    #[inline]
    pub(super) fn least_total(&self, length: &N) -> N {
        if length.is_zero() || *length <= self[self.len() - 1].stock {
            return length.times(&self.smallest);
        }
        let whole = self.levels.partition_point(|level| level.uses >= *length);
        self[whole].capacity.plus(&length.minus(&self[whole].uses).times(&self[whole - 1].value))
    }

    /// The total of up to so many of a suffix's largest moves.
    fn greatest_total(&self, level: usize, length: &N) -> N {
        let first = &self[level];
        if *length <= first.stock {
            return length.times(&first.value);
        }
        first.capacity.minus(&self.least_total(&first.uses.excess_over(length)))
    }

    /// The fewest moves of a suffix that total `least` or more, if any do.
    pub(super) fn fewest(&self, level: usize, least: &N) -> Option<N> {
        let first = &self[level];
        if least.is_zero() || *least > first.capacity {
            return least.is_zero().then_some(N::ZERO);
        }
        let spare = first.capacity.minus(least);
        let last = &self[self.levels.partition_point(|other| other.capacity > spare) - 1];
        Some(first.uses.minus(&last.uses).plus(&last.capacity.minus(&spare).over_up(&last.value)))
    }

    /// Judges all but the common factor.
    #[inline(always)]
    pub(in crate::list) fn verdict(&self, level: usize, state: &State<N>) -> Verdict {
        let (first, rest) = (&self[level], &state.rest);
        if *rest > first.capacity {
            Verdict::Short
        } else if self.has_length {
            self.verdict_on_length(level, state)
        } else if (*rest < self.smallest && !rest.is_zero()) || (first.is_close && self.is_between_lengths(level, rest))
        {
            Verdict::Closed
        } else {
            Verdict::Open
        }
    }

    #[inline(never)]
    fn is_between_lengths(&self, level: usize, rest: &N) -> bool {
        self.greatest_total(level, &rest.over(&self.smallest)) < *rest
    }

    fn verdict_on_length(&self, level: usize, state: &State<N>) -> Verdict {
        let (first, rest, need) = (&self[level], &state.rest, self.need(&state.used));
        if need > first.uses || self.room(&state.used).is_some_and(|room| self.greatest_total(level, &room) < *rest) {
            return Verdict::Short;
        }
        let is_off_the_spread = || !rest.minus(&need.times(&self.smallest)).modulo(&first.spread).is_zero();
        let is_closed = self.least_total(&need) > *rest
            || (*rest < self.smallest && !rest.is_zero())
            || (first.spread > N::ONE && is_off_the_spread())
            || (first.is_close && self.is_between_lengths(level, rest));
        if is_closed { Verdict::Closed } else { Verdict::Open }
    }

    #[inline(always)]
    pub(in crate::list) fn factor_divides(&self, level: usize, rest: &N) -> bool {
        self[level].factor <= N::ONE || rest.modulo(&self[level].factor).is_zero()
    }

    /// The most uses of a level's move that leave enough of the rest for the length. Some number of them does.
    #[inline(always)]
    pub(super) fn most_uses(&self, level: usize, state: &State<N>) -> N {
        let most = state.rest.over(&self[level].value).min(self[level].stock.clone());
        if self.has_length { self.most_uses_in_length(level, most, state) } else { most }
    }

    fn most_uses_in_length(&self, level: usize, most: N, state: &State<N>) -> N {
        let (value, rest, need) = (&self[level].value, &state.rest, self.need(&state.used));
        let most = self.room(&state.used).map_or(most.clone(), |room| room.min(most));
        if most.times(value).plus(&self.least_total(&need.excess_over(&most))) <= *rest {
            return most;
        }
        // Trade uses of this move for the smallest ones: all of those from the level `whole` on, and some of the last.
        let fits = |other: &Level<N>| {
            let uses = need.excess_over(&other.uses);
            uses.is_zero() || (uses <= most && uses.times(value).plus(&other.capacity) <= *rest)
        };
        let whole = level + self.levels[level..].partition_point(fits);
        let (partial, need) = (&self[whole - 1].value, need.minus(&self[whole].uses));
        rest.minus(&self[whole].capacity).minus(&need.times(partial)).over(&value.minus(partial))
    }

    /// The most uses that also leave a rest which the next level's factor divides, if any do. The state is open.
    #[inline(always)]
    pub(in crate::list) fn first_uses(&self, level: usize, state: &State<N>) -> Option<N> {
        let (most, Level { stride, inverse, factor, .. }) = (self.most_uses(level, state), &self[level]);
        if *stride == N::ONE {
            return Some(most);
        }
        let least = if *factor == N::ONE { state.rest.clone() } else { state.rest.over(factor) };
        let least = least.times_modulo(inverse, stride);
        (least <= most).then(|| most.minus(&most.minus(&least).modulo(stride)))
    }
}
