//! All the mixes of one total where some moves are zero or negative, depth first and in the order of the list.
//!
//! The [`Suffixes`](super::suffixes) need values that fall in size, which reversed moves do not. Here each bound on what
//! the later moves can add is linear in the uses u of the present move, so together they leave one interval of u. The
//! later moves' common factor then leaves evenly spaced values of u. The bounds are exact for the last move. A state that
//! led nowhere is remembered, and dead ends pay for rows of [`Reachable`] totals.

use dashu_int::ops::{BitTest, DivEuclid, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::cache::{Cache, Key, mix};
use super::number::Number;
use super::reachable::Reachable;
use crate::arith::big;
use crate::error::{Remedy, Result};
use crate::problem::Problem;
use crate::runtime::turns::{Attempt, Turn};
use crate::runtime::{Budget, Cost, costs};
use crate::search::tuning::walk::OPERATIONS_A_SIGNED_STEP;

/// The numbers of a level and of its decision.
const NUMBERS_A_LEVEL: f64 = 16.0;

/// One move, and what those after it can do. Only the uses beyond a move's least are counted. `None` is no end.
struct Level {
    value: IBig,
    spare: Option<IBig>,
    later: Later,
    /// The common factor of this move and the later ones, and the step between uses that keep to the later ones'.
    factor: IBig,
    stride: IBig,
    /// The inverse of value / factor, modulo the stride.
    inverse: IBig,
}

#[derive(Clone)]
struct Later {
    least_total: IBig,
    most_total: Option<IBig>,
    most_length: Option<IBig>,
    /// The most uses of the moves that are not positive.
    most_not_positive: IBig,
    /// Each is 0 if there is no such move.
    largest: IBig,
    smallest_positive: IBig,
    factor: UBig,
}

/// What is left to make up from a level on. The moves are counted only where the length has a bound.
#[derive(Clone, Default, PartialEq, Eq)]
struct Rest {
    level: usize,
    total: IBig,
    used: IBig,
}

impl Key for Rest {
    fn hash(&self) -> u64 {
        let digest = |number: &IBig| number.unsigned_abs().digest();
        mix(mix(mix(0, self.level as u64), digest(&self.used)), digest(&self.total))
    }
}

struct Decision {
    before: Rest,
    uses: IBig,
    fewest: IBig,
}

/// When its turn ends it pauses, and [`advance`](Self::advance) then goes on from where it was.
pub(crate) struct SignedSearch {
    levels: Vec<Level>,
    least_uses: Vec<UBig>,
    least_total: IBig,
    /// The bounds on the uses beyond the least, in all.
    need: IBig,
    room: Option<IBig>,
    /// The levels that were passed over have none.
    decisions: Vec<Decision>,
    /// The state to go down from; `None` while the search is on its way back up.
    next: Option<Rest>,
    /// How many of the first decisions have led to a mix.
    fruitful: usize,
    dead: Cache<Rest, ()>,
    dead_ends: u64,
    reachable: Reachable,
    step_seconds: f64,
}

impl SignedSearch {
    /// The moves go largest first, and each that is not positive has a greatest stock. No total has more `bits`.
    pub(crate) fn new(problem: &Problem<IBig>, bits: usize, budget: &Budget<'_>) -> Result<Self> {
        let sizes = problem.moves.iter().map(|item| item.value.bit_len() + item.stock.most().map_or(0, UBig::bit_len));
        let bits = sizes.fold(bits, usize::max);
        let bytes = NUMBERS_A_LEVEL * problem.moves.len() as f64 * big::bytes(bits as f64);
        budget.admit("the search", Cost { seconds: 0.0, bytes }, &[Remedy::SmallerTarget, Remedy::FewerMoves])?;

        let [least_total, most_not_positive, largest, smallest_positive] = [IBig::ZERO; 4];
        let (most_total, most_length, factor) = (Some(IBig::ZERO), Some(IBig::ZERO), UBig::ZERO);
        let mut later =
            Later { least_total, most_total, most_length, most_not_positive, largest, smallest_positive, factor };
        let mut levels = Vec::with_capacity(problem.moves.len());
        for item in problem.moves.iter().rev() {
            let spare = item.stock.most().map(|most| IBig::from(most - item.stock.least()));
            levels.push(Level::new(item.value.clone(), spare, &mut later));
        }
        levels.reverse();
        let least_uses = Vec::from_iter(problem.moves.iter().map(|item| item.stock.least().clone()));
        let required: UBig = least_uses.iter().sum();
        Ok(Self {
            least_total: problem.moves.iter().map(|item| &item.value * item.stock.least()).sum(),
            need: problem.length.least().as_ibig() - &required,
            room: problem.length.most().map(|most| most.as_ibig() - &required),
            levels,
            least_uses,
            decisions: Vec::new(),
            next: None,
            fruitful: 0,
            dead: Cache::new(3 * big::bytes(bits as f64) as usize, budget.memory()),
            dead_ends: 0,
            reachable: Reachable::default(),
            step_seconds: OPERATIONS_A_SIGNED_STEP * costs::multiply_add(bits, u64::BITS as usize),
        })
    }

    /// Goes to just before the first mix of `total`.
    pub(crate) fn begin(&mut self, total: &IBig) {
        self.decisions.clear();
        (self.next, self.fruitful) = (Some(Rest { total: total - &self.least_total, ..Rest::default() }), 0);
    }

    /// Goes to a mix of `total` that was found in some other way.
    pub(crate) fn land(&mut self, total: &IBig, uses: &[UBig]) {
        self.begin(total);
        for (level, uses) in uses.iter().enumerate() {
            let before = self.next.take().expect("each decision leaves a rest");
            let (fewest, _) = self.choices(&before).expect("it is a mix");
            self.push(Decision { before, uses: uses.as_ibig() - &self.least_uses[level], fewest });
        }
        (self.next, self.fruitful) = (None, self.decisions.len());
    }

    /// Goes to the next mix, and says whether there is one.
    pub(crate) fn advance(&mut self, turn: &mut Turn<'_>) -> Attempt<bool> {
        loop {
            turn.spend(self.step_seconds)?;
            if let Some(mut before) = self.next.take() {
                before.level = self.first_usable(&before);
                if before.level < self.levels.len() {
                    if let Some((fewest, uses)) = self.choices(&before).filter(|_| !self.is_known_dead(&before)) {
                        self.push(Decision { before, uses, fewest });
                    }
                } else if before.total.is_zero() && before.used >= self.need {
                    self.fruitful = self.decisions.len();
                    return Ok(true);
                }
                continue;
            }
            let Some(mut decision) = self.decisions.pop() else { return Ok(false) };
            decision.uses -= &self.levels[decision.before.level].stride;
            if decision.uses >= decision.fewest {
                self.push(decision);
            } else if self.fruitful > self.decisions.len() {
                self.fruitful = self.decisions.len();
            } else {
                self.learn(decision.before, turn.budget())?;
            }
        }
    }

    /// The first level whose move is not too large to be used at all, even with the most negative moves after it.
    fn first_usable(&self, Rest { level, total, used }: &Rest) -> usize {
        let [first, .., last] = &self.levels[*level..] else { return *level };
        let least = match self.room.as_ref().map(|room| room - used) {
            Some(room) if room.is_zero() => return self.levels.len(),
            Some(room) if last.value < IBig::ZERO => ((room - 1u8) * &last.value).max(first.later.least_total.clone()),
            _ => first.later.least_total.clone(),
        };
        // A negative move may be used many times, so only the positive ones are passed over.
        let largest = (total - least).max(IBig::ZERO);
        level + self.levels[*level..].partition_point(|level| level.value > largest)
    }

    /// How far a rest is above the least total of its moves. With the negative ones reversed, it is their total.
    fn free_total(&self, rest: &Rest) -> UBig {
        let Level { value, spare, later, .. } = &self.levels[rest.level];
        let own = spare.as_ref().filter(|_| *value < IBig::ZERO).map_or(IBig::ZERO, |spare| spare * value);
        UBig::try_from(&rest.total - &later.least_total - own).unwrap_or_default()
    }

    fn is_known_dead(&self, rest: &Rest) -> bool {
        self.dead_ends > 0
            && (self.reachable.rules_out(self.levels.len() - rest.level, &self.free_total(rest))
                || self.dead.get(rest).is_some())
    }

    fn learn(&mut self, dead: Rest, budget: &Budget<'_>) -> Result<()> {
        self.dead_ends += 1;
        if self.dead_ends.is_power_of_two() {
            let total = self.free_total(self.decisions.first().map_or(&dead, |first| &first.before));
            let size = |number: &IBig| number.unsigned_abs();
            let moves = self.levels.iter().rev().map(|level| (size(&level.value), level.spare.as_ref().map(size)));
            self.reachable.extend(moves, &total, 2.0 * self.dead_ends as f64 * self.step_seconds, budget)?;
        }
        self.dead.insert(dead, ());
        Ok(())
    }

    /// The uses of each move in the present mix.
    pub(crate) fn uses(&self) -> impl Iterator<Item = UBig> {
        let mut decisions = self.decisions.iter().peekable();
        self.least_uses.iter().enumerate().map(move |(level, least)| {
            let decision = decisions.next_if(|decision| decision.before.level == level);
            decision.map_or_else(|| least.clone(), |decision| (&decision.uses + least).unsigned_abs())
        })
    }

    fn push(&mut self, decision: Decision) {
        let Decision { before: Rest { level, total, used }, uses, .. } = &decision;
        let used = if self.room.is_some() { used + uses } else { (used + uses).min(self.need.clone().max(IBig::ZERO)) };
        self.next = Some(Rest { level: level + 1, total: total - uses * &self.levels[*level].value, used });
        self.decisions.push(decision);
    }

    /// The fewest and the most uses that the bounds allow, if any. The most keeps to the stride.
    fn choices(&self, Rest { level, total, used }: &Rest) -> Option<(IBig, IBig)> {
        let Level { value, spare, later, factor, stride, inverse } = &self.levels[*level];
        let (need, mut uses) = (&self.need - used, Interval { fewest: IBig::ZERO, most: spare.clone() });
        // The later moves must add `total` − u·`value`, in `need` − u to `room` − u moves.
        uses.keep(value.clone(), total - &later.least_total)?;
        if let Some(most) = &later.most_total {
            uses.keep(-value, most - total)?;
        }
        if let Some(most) = &later.most_length {
            uses.keep(IBig::NEG_ONE, most - &need)?;
        }
        if need > IBig::ZERO {
            let (smallest, positive) = (&later.smallest_positive, &need - &later.most_not_positive);
            uses.keep(value - smallest, total - &later.least_total - positive * smallest)?;
        }
        if let Some(room) = self.room.as_ref().map(|room| room - used) {
            let lowest = self.levels[self.levels.len() - 1].value.clone().min(IBig::ZERO);
            uses.keep(&later.largest - value, &room * &later.largest - total)?;
            uses.keep(value - &lowest, total - &room * &lowest)?;
            uses.keep(IBig::ONE, room)?;
        }
        let mut most = uses.most.expect("a move without a stock is positive, so the total bounds it");
        if !factor.is_zero() {
            (total % factor).is_zero().then_some(())?;
            most -= (&most - total / factor * inverse).rem_euclid(stride);
        }
        (uses.fewest <= most).then_some((uses.fewest, most))
    }
}

impl Level {
    /// Adds its move to `later`.
    fn new(value: IBig, spare: Option<IBig>, later: &mut Later) -> Self {
        let before = later.clone();
        let factor =
            if value.is_zero() { later.factor.clone() } else { Number::gcd(&later.factor, &(&value).unsigned_abs()) };
        let stride = if later.factor.is_zero() { UBig::ONE } else { &later.factor / &factor };
        let inverse = match stride.is_one() {
            true => UBig::ZERO,
            false => big::inverse_mod(&(&value / &factor).rem_euclid(stride.as_ibig()), &stride),
        };
        later.most_length = later.most_length.take().zip(spare.as_ref()).map(|(length, spare)| length + spare);
        if value > IBig::ZERO {
            later.most_total = later.most_total.take().zip(spare.as_ref()).map(|(total, spare)| total + spare * &value);
            later.largest = value.clone();
            if later.smallest_positive.is_zero() {
                later.smallest_positive = value.clone();
            }
        } else {
            let spare = spare.as_ref().expect("a move that is not positive is bounded");
            later.least_total += spare * &value;
            later.most_not_positive += spare;
        }
        later.factor = factor.clone();
        Self { value, spare, later: before, factor: factor.into(), stride: stride.into(), inverse: inverse.into() }
    }
}

/// The uses of a move that are still possible.
struct Interval {
    fewest: IBig,
    most: Option<IBig>,
}

impl Interval {
    /// Keeps the uses u with `slope`·u ≤ `limit`; `None` if it is plain that there are none.
    fn keep(&mut self, slope: IBig, limit: IBig) -> Option<()> {
        if slope.is_zero() {
            return (limit >= IBig::ZERO).then_some(());
        } else if slope > IBig::ZERO {
            self.most = Some(self.most.take().into_iter().fold(limit.div_euclid(slope), IBig::min));
        } else {
            self.fewest = std::mem::take(&mut self.fewest).max(-limit.div_euclid(-slope));
        }
        Some(())
    }
}
