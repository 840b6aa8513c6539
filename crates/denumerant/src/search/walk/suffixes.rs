//! The bounds by which every search prunes: what the smaller moves can still reach, by arithmetic alone.
//!
//! The moves are taken largest first, one to a *level*; a level's *suffix* is its move and all the smaller ones. A
//! suffix can make up a rest only if its common factor divides the rest, and if the rest lies between the least and the
//! greatest total that its stock gives in the moves that the length leaves. Each test takes a few operations, or a
//! binary search where stock and length meet, and together they are exact for the last two levels.

use dashu_int::UBig;

use super::cache::{Key, mix};
use super::number::Number;
use crate::arith::big;
use crate::error::{Remedy, Result};
use crate::model::Bounds;
use crate::problem::NormalForm;
use crate::runtime::{Budget, Cost, costs};

/// The numbers of a suffix, and those that a search holds for its level.
const NUMBERS_A_LEVEL: usize = 14;

/// One move, and what it can do together with all the smaller ones.
pub(crate) struct Suffix<N> {
    pub(crate) place: usize,
    pub(crate) value: N,
    /// No more uses than fit under the ceiling.
    pub(crate) stock: N,
    /// The step between the numbers of uses that leave a rest which the next suffix's factor divides.
    pub(crate) stride: N,
    /// The inverse of value / factor, modulo the stride.
    inverse: N,
    /// The total and the length of the suffix's whole stock.
    capacity: N,
    pub(crate) length: N,
    /// The greatest common divisor of the suffix's values, and that of their differences.
    factor: N,
    spacing: N,
    /// Whether the values are so close together that totals of one length may end before those of the next begin.
    is_close: bool,
}

/// What is left to make up, and how many moves are used. The moves are counted only where the length has a bound.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct State<N> {
    pub(crate) rest: N,
    pub(crate) used: N,
}

impl<N: Number> State<N> {
    /// Before any move is used.
    pub(crate) fn whole(total: &UBig) -> Self {
        Self { rest: N::of(total), used: N::ZERO }
    }
}

impl<N: Number> Key for State<N> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(mix(0, self.used.digest()), self.rest.digest())
    }
}

/// Whether a suffix may make up a rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Open,
    Closed,
    /// Closed, since the suffix is too small. Fewer uses of the move before it would not help.
    Short,
}

/// The suffixes of some moves, by level, for totals up to a ceiling.
pub(crate) struct Suffixes<N> {
    /// The last stands for no moves.
    suffixes: Vec<Suffix<N>>,
    smallest: N,
    /// The bounds on the length of a mix, and whether there are any.
    shortest: N,
    longest: Option<N>,
    has_length: bool,
    pub(crate) ceiling: N,
    /// About what one test of a suffix takes.
    pub(crate) step_seconds: f64,
}

impl<N> std::ops::Index<usize> for Suffixes<N> {
    type Output = Suffix<N>;

    #[inline(always)]
    fn index(&self, level: usize) -> &Suffix<N> {
        &self.suffixes[level]
    }
}

impl<N: Number> Suffixes<N> {
    /// For the free uses of a normal form whose moves go largest first.
    pub(crate) fn of(form: &NormalForm, ceiling: &UBig, budget: &Budget) -> Result<Self> {
        let moves = form.usable(ceiling).map(|(place, item)| (place, &item.value, item.stock.most()));
        Self::new(moves, &form.free.length, ceiling, budget)
    }

    /// Each move is a place, a value up to the ceiling, and perhaps a stock.
    pub(crate) fn new<'a>(
        moves: impl DoubleEndedIterator<Item = (usize, &'a UBig, Option<&'a UBig>)> + Clone,
        length: &Bounds,
        ceiling: &UBig,
        budget: &Budget,
    ) -> Result<Self> {
        let count = moves.clone().count();
        let bytes = (NUMBERS_A_LEVEL * count) as f64 * N::of(ceiling).bytes() as f64;
        budget.admit("the search", Cost { seconds: 0.0, bytes }, &[Remedy::SmallerTarget, Remedy::FewerMoves])?;
        let within = |number: &UBig| N::of(number.min(ceiling));
        let moves = moves.map(|(place, value, stock)| (place, N::of(value), within(stock.unwrap_or(ceiling))));
        let shortest = N::of(length.least().min(&(ceiling + UBig::ONE)));
        let longest = length.most().filter(|most| *most < ceiling).map(N::of);
        Ok(Self::build(moves, count, shortest, longest, N::of(ceiling)))
    }

    /// The same, with each level's stock as `stock` gives it, in totals up to `ceiling`.
    pub(crate) fn restocked(&self, ceiling: &N, stock: impl Fn(usize) -> N) -> Self {
        let fitting = self.first_within(0, ceiling)..self.len();
        let moves = fitting.clone().map(|level| (self[level].place, self[level].value.clone(), stock(level)));
        let moves = moves.filter(|(.., stock)| !stock.is_zero());
        Self::build(moves, fitting.len(), self.shortest.clone(), self.longest.clone(), ceiling.clone())
    }

    /// There are at most `count` moves.
    fn build(
        moves: impl DoubleEndedIterator<Item = (usize, N, N)>,
        count: usize,
        shortest: N,
        longest: Option<N>,
        ceiling: N,
    ) -> Self {
        let mut rising = moves.rev().peekable();
        let smallest = rising.peek().map_or(N::ONE, |(_, value, _)| value.clone());
        let [value, stock, stride, inverse, capacity, length, factor, spacing] = [N::ZERO; 8];
        let mut suffixes = Vec::with_capacity(count + 1);
        suffixes.push(Suffix {
            place: 0,
            value,
            stock,
            stride,
            inverse,
            capacity,
            length,
            factor,
            spacing,
            is_close: false,
        });
        for (place, value, stock) in rising {
            let next = &suffixes[suffixes.len() - 1];
            let stock = stock.min(ceiling.over(&value));
            let factor = next.factor.gcd(&value);
            let stride = next.factor.over(&factor).max(N::ONE);
            let difference = value.minus(&smallest);
            suffixes.push(Suffix {
                place,
                inverse: N::of(&big::inverse_mod(&value.over(&factor).big(), &stride.big())),
                capacity: next.capacity.plus(&stock.times(&value)),
                length: next.length.plus(&stock),
                spacing: if difference.is_zero() { N::ZERO } else { next.spacing.gcd(&difference) },
                is_close: !difference.is_zero() && difference < smallest,
                value,
                stock,
                stride,
                factor,
            });
        }
        suffixes.reverse();
        let step_seconds = 2.0 * costs::big_product(ceiling.words(), suffixes[0].value.words());
        let has_length = longest.is_some() || !shortest.is_zero();
        Self { suffixes, smallest, shortest, longest, has_length, ceiling, step_seconds }
    }

    /// The number of moves.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.suffixes.len() - 1
    }

    /// The state after a level's move is used `uses` times.
    #[inline(always)]
    pub(crate) fn after(&self, level: usize, uses: &N, state: &State<N>) -> State<N> {
        let used = if self.has_length { state.used.plus(uses) } else { N::ZERO };
        State { rest: state.rest.minus(&uses.times(&self[level].value)), used }
    }

    /// The inverse of [`after`](Self::after).
    #[inline(always)]
    pub(crate) fn before(&self, level: usize, uses: &N, state: &State<N>) -> State<N> {
        let used = if self.has_length { state.used.minus(uses) } else { N::ZERO };
        State { rest: state.rest.plus(&uses.times(&self[level].value)), used }
    }

    /// The same state for all states that have the same completions.
    #[inline(always)]
    pub(crate) fn key(&self, state: &State<N>) -> State<N> {
        let used = if self.longest.is_some() { &state.used } else { (&state.used).min(&self.shortest) };
        State { rest: state.rest.clone(), used: used.clone() }
    }

    /// How many more moves there must be.
    #[inline(always)]
    pub(crate) fn need(&self, used: &N) -> N {
        self.shortest.excess_over(used)
    }

    /// How many more moves there may be.
    #[inline(always)]
    pub(crate) fn room(&self, used: &N) -> Option<N> {
        self.longest.as_ref().map(|longest| longest.minus(used))
    }

    /// The first level from `level` on whose move is at most `value`.
    #[inline(always)]
    pub(crate) fn first_within(&self, level: usize, value: &N) -> usize {
        if self[level].value <= *value {
            return level;
        }
        // Distinct values fall by 1 or more a level, and where they fall by just that, this is the answer.
        let guess = level.saturating_add(self[level].value.minus(value).digest() as usize).min(self.len());
        match self[guess].value <= *value && self[guess - 1].value > *value {
            true => guess,
            false => level + self.suffixes[level..].partition_point(|other| other.value > *value),
        }
    }

    /// The first level from `level` on that leaves room for the moves that the length needs. The state is open.
    #[inline(always)]
    pub(crate) fn first_usable(&self, level: usize, state: &State<N>) -> usize {
        if !self.has_length {
            return self.first_within(level, &state.rest);
        }
        let others = self.need(&state.used).excess_over(&N::ONE);
        self.first_within(level, &state.rest.minus(&self.least_total(&others)))
    }

    /// The total of the `length` smallest moves. The stock has that many.
    #[inline]
    pub(crate) fn least_total(&self, length: &N) -> N {
        if length.is_zero() || *length <= self[self.len() - 1].stock {
            return length.times(&self.smallest);
        }
        let whole = self.suffixes.partition_point(|level| level.length >= *length);
        self[whole].capacity.plus(&length.minus(&self[whole].length).times(&self[whole - 1].value))
    }

    /// The greatest total of up to `length` moves of a suffix.
    fn greatest_total(&self, level: usize, length: &N) -> N {
        let first = &self[level];
        if *length <= first.stock {
            return length.times(&first.value);
        }
        first.capacity.minus(&self.least_total(&first.length.excess_over(length)))
    }

    /// The fewest moves of a suffix that total `least` or more, if any do.
    #[inline]
    pub(crate) fn fewest(&self, level: usize, least: &N) -> Option<N> {
        let first = &self[level];
        if least.is_zero() || *least > first.capacity {
            return least.is_zero().then_some(N::ZERO);
        }
        let spare = first.capacity.minus(least);
        if spare >= self[level + 1].capacity {
            return Some(least.over_up(&first.value));
        }
        let last = &self[self.suffixes.partition_point(|other| other.capacity > spare) - 1];
        Some(first.length.minus(&last.length).plus(&last.capacity.minus(&spare).over_up(&last.value)))
    }

    /// Applies every test but that of the common factor, which stepping by the stride keeps to.
    #[inline(always)]
    pub(crate) fn verdict(&self, level: usize, state: &State<N>) -> Verdict {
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
        if need > first.length || self.room(&state.used).is_some_and(|room| self.greatest_total(level, &room) < *rest) {
            return Verdict::Short;
        }
        let is_closed = self.least_total(&need) > *rest
            || (*rest < self.smallest && !rest.is_zero())
            || (self.longest.as_ref() == Some(&self.shortest) && !self.spacing_allows(level, rest, &N::ZERO, &need))
            || (first.is_close && self.is_between_lengths(level, rest));
        if is_closed { Verdict::Closed } else { Verdict::Open }
    }

    /// Whether a suffix may make up the rest of a state.
    #[inline(always)]
    pub(crate) fn is_open(&self, level: usize, state: &State<N>) -> bool {
        self.verdict(level, state) == Verdict::Open && self.divisors_allow(level, &state.rest, &N::ZERO, None)
    }

    /// Whether a suffix's common divisors allow a total that is at most `width` below `rest`, perhaps in an exact
    /// number of moves.
    #[inline(always)]
    pub(crate) fn divisors_allow(&self, level: usize, rest: &N, width: &N, length: Option<&N>) -> bool {
        (self[level].factor <= N::ONE || rest.modulo(&self[level].factor) <= *width)
            && length.is_none_or(|length| self.spacing_allows(level, rest, width, length))
    }

    /// Each of the `length` moves is the smallest plus a multiple of the spacing. That many of the smallest fit in `rest`.
    #[inline(always)]
    fn spacing_allows(&self, level: usize, rest: &N, width: &N, length: &N) -> bool {
        let spacing = &self[level].spacing;
        *spacing <= N::ONE || rest.minus(&length.times(&self.smallest)).modulo(spacing) <= *width
    }

    #[inline(always)]
    fn fitting_uses(&self, level: usize, rest: &N) -> N {
        rest.over(&self[level].value).min(self[level].stock.clone())
    }

    /// The most uses of a level's move, up to `room`, that leave enough of `rest` for `need` moves in all. That many of
    /// the smallest moves fit in `rest`.
    #[inline]
    pub(crate) fn most_uses(&self, level: usize, rest: &N, need: &N, room: Option<N>) -> N {
        let value = &self[level].value;
        let most = room.into_iter().fold(self.fitting_uses(level, rest), N::min);
        if most.times(value).plus(&self.least_total(&need.excess_over(&most))) <= *rest {
            return most;
        }
        // Trade uses of this move for the smallest ones: all of those from the level `whole` on, and some of the last.
        let fits = |other: &Suffix<N>| {
            let uses = need.excess_over(&other.length);
            uses.is_zero() || (uses <= most && uses.times(value).plus(&other.capacity) <= *rest)
        };
        let whole = level + self.suffixes[level..].partition_point(fits);
        let (partial, need) = (&self[whole - 1].value, need.minus(&self[whole].length));
        rest.minus(&self[whole].capacity).minus(&need.times(partial)).over(&value.minus(partial))
    }

    /// The most uses that the length allows and that leave a multiple of the next suffix's factor, if any do. The state
    /// is open.
    #[inline(always)]
    pub(crate) fn first_uses(&self, level: usize, state: &State<N>) -> Option<N> {
        let Suffix { stride, inverse, factor, .. } = &self[level];
        let most = match self.has_length {
            true => self.most_uses(level, &state.rest, &self.need(&state.used), self.room(&state.used)),
            false => self.fitting_uses(level, &state.rest),
        };
        if *stride == N::ONE {
            return Some(most);
        }
        let least = if *factor == N::ONE { state.rest.clone() } else { state.rest.over(factor) };
        let least = least.times_modulo(inverse, stride);
        (least <= most).then(|| most.minus(&most.minus(&least).modulo(stride)))
    }
}
