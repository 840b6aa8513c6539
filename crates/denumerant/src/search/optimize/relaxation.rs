//! The best mix with fractional uses, and how far a good mix with whole uses can depart from it.
//!
//! Take any rate λ for a unit of the total and μ for a move of the length, and let an item's *reduced cost* be its weight
//! in the score less λ times its value, less μ. Then
//!
//! ```text
//! score = λ·total + μ·length + Σ reduced cost·uses.
//! ```
//!
//! Each term is least at one end of its range, and those ends add up to a lower bound. Every use that departs from its
//! end adds the size of its reduced cost to that bound. So only the items of small reduced cost, the *core*, can depart in
//! a mix whose score is near the bound.
//!
//! The best λ comes from Dantzig's greedy fill, by weight per unit of value. Where that fill breaks a bound on the length,
//! the best μ comes from Newton's method, with one fill for each step. All arithmetic is exact.

use std::cmp::Ordering;

use dashu_int::ops::{Abs, BitTest, DivEuclid, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, Sign};

use super::incumbent::{Incumbent, Mix, Span};
use super::items::Items;
use crate::arith::big;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::runtime::{Cost, costs};
use crate::search::tuning::optimize::MANY_USES;

/// The numbers that the relaxation and the strategies that use it hold for each item.
const NUMBERS_AN_ITEM: f64 = 10.0;

/// The fraction `cost` / `per`: the score for one unit of a total or a length. `per` is positive.
#[derive(Clone, Debug)]
pub(super) struct Rate {
    pub(super) cost: IBig,
    pub(super) per: IBig,
}

impl Rate {
    pub(super) const ZERO: Self = Self { cost: IBig::ZERO, per: IBig::ONE };

    /// `per` has either sign, but is not 0.
    pub(super) fn new(cost: &IBig, per: &IBig) -> Self {
        Self { cost: cost.clone() * per.sign(), per: per.abs() }
    }

    /// A number that rises with the rate, apart from rounding.
    fn rough_order(&self) -> i64 {
        let size = big::approx(&(&self.cost).unsigned_abs()) / big::approx(&(&self.per).unsigned_abs());
        // Floats that are not negative are in the order of their bits. Numbers beyond floats all count as 0.
        let order = if size.is_nan() { 0 } else { size.to_bits() as i64 };
        if self.cost < IBig::ZERO { -order } else { order }
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        (&self.cost * &other.per).cmp(&(&other.cost * &self.per))
    }
}

/// How many uses fewer or more than in the relaxation's mix an item can have.
pub(super) struct Leeway {
    pub(super) item: usize,
    pub(super) fewer: IBig,
    pub(super) more: IBig,
}

/// A solved relaxation.
pub(super) struct Relaxation {
    /// The totals that it was solved for.
    pub(super) totals: Span,
    /// Its mix, in which the pivot's uses are rounded towards the lower total.
    pub(super) uses: Vec<IBig>,
    pub(super) mix: Mix,
    pub(super) score: IBig,
    /// The item that sets λ. There is none if the total does not bind.
    pub(super) pivot: Option<usize>,
    /// μ.
    pub(super) length_rate: Rate,
    /// Each item's weight less μ, times the denominator of μ.
    pub(super) costs: Vec<IBig>,
    /// λ, on the scale of the costs.
    pub(super) total_rate: Rate,
    /// No mix has a lower score.
    pub(super) least_score: IBig,
    /// About what one pass over the items takes.
    pub(super) pass_seconds: f64,
    /// About the memory of it and of a strategy that uses it.
    pub(super) bytes: f64,
    most_uses: Vec<IBig>,
    /// The lower bound, and the sizes of the reduced costs with their items, rising. Both are times both denominators.
    bound: IBig,
    reduced_costs: Vec<(IBig, usize)>,
}

impl Relaxation {
    /// Also closes the incumbent's scores below the bound. `None` if not even a fractional mix exists.
    pub(super) fn new(items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt<Option<Self>> {
        let (weights, count) = (incumbent.objective.weights(items), items.values.len() as f64);
        let [value_bits, weight_bits] =
            [&items.values, &weights].map(|numbers| numbers.iter().map(BitTest::bit_len).max().unwrap_or(0));
        let bits = 2 * value_bits + weight_bits;
        let total_bits = incumbent.totals.high.bit_len().max(items.credit.bit_len());
        let bytes = NUMBERS_AN_ITEM * count * (size_of::<IBig>() + bits.max(total_bits) / 8) as f64;
        if !turn.budget().can_give(Cost { seconds: 0.0, bytes }) {
            return Err(Stop::Yielded);
        }
        let pass_seconds = (count + 8.0) * 4.0 * costs::multiply_add(total_bits, bits);
        let (comparison, rounds) = (2.0 * costs::multiply_add(bits, value_bits), (count + 1.0).log2());
        let exact_rounds = if bits < f64::MAX_EXP as usize { 1.0 } else { rounds };
        let sort_seconds = count * (exact_rounds * comparison + rounds * 4.0 * costs::WORD_STEP);

        let (most_uses, mut totals) = (loose_most_uses(items, &incumbent.totals.high), incumbent.totals.clone());
        if incumbent.is_open_above {
            totals.high = items.values.iter().zip(&most_uses).map(|(value, most)| (value * most).max(IBig::ZERO)).sum();
        }
        let fill_seconds = 2.0 * pass_seconds + sort_seconds;
        let greedy = Greedy { items, weights: &weights, most_uses: &most_uses, totals: &totals, fill_seconds };
        let Some((length_rate, Fill { uses, pivot, .. })) = greedy.best_fill(turn)? else { return Ok(None) };

        let costs = greedy.costs(&length_rate);
        let total_rate = pivot.map_or(Rate::ZERO, |pivot| Rate::new(&costs[pivot], &items.values[pivot]));
        let total = if total_rate.cost < IBig::ZERO { &totals.high } else { &totals.low };
        let length = cheapest_length(items, &length_rate);
        let mut bound = &total_rate.cost * total + &total_rate.per * &length_rate.cost * length;
        let mut reduced_costs = Vec::new();
        for (item, cost) in costs.iter().enumerate().filter(|(item, _)| !most_uses[*item].is_zero()) {
            let reduced = cost * &total_rate.per - &total_rate.cost * &items.values[item];
            bound += &reduced * &uses[item];
            reduced_costs.push((reduced.abs(), item));
        }
        reduced_costs.sort_unstable();
        let least_score = -(-&bound).div_euclid(&total_rate.per * &length_rate.per);
        incumbent.rule_out_below(least_score.clone());
        Ok(Some(Self {
            mix: Mix::new(items, uses.iter().cloned().enumerate()),
            score: weights.iter().zip(&uses).map(|(weight, uses)| weight * uses).sum(),
            totals,
            uses,
            pivot,
            length_rate,
            costs,
            total_rate,
            least_score,
            pass_seconds,
            bytes,
            most_uses,
            bound,
            reduced_costs,
        }))
    }

    /// An item whose uses can change at no cost, if any can: the pivot, or else one like it.
    pub(super) fn freest_item(&self) -> Option<usize> {
        self.pivot.or(self.reduced_costs.first().map(|(_, item)| *item))
    }

    /// The items that can depart from its mix in a mix with a score up to `score`, which is at least the least.
    pub(super) fn core(&self, score: &IBig) -> Vec<Leeway> {
        self.leeways(self.gap(score))
    }

    /// The items that can depart from its mix at no cost.
    pub(super) fn ties(&self) -> Vec<Leeway> {
        self.leeways(IBig::ZERO)
    }

    /// The totals that a mix with a score up to `score` can have.
    pub(super) fn totals_up_to(&self, score: &IBig) -> Span {
        let (Span { low, high }, rate) = (&self.totals, &self.total_rate.cost);
        match rate.cmp(&IBig::ZERO) {
            Ordering::Less => Span { low: high + self.gap(score) / rate, high: high.clone() },
            Ordering::Equal => self.totals.clone(),
            Ordering::Greater => Span { low: low.clone(), high: low + self.gap(score) / rate },
        }
    }

    /// The length of the fractional mix, rounded down, if the length does not bind and the pivot's uses may be fractional.
    pub(super) fn length_rounded_down(&self, items: &Items) -> Option<IBig> {
        let pivot = self.pivot.filter(|_| self.length_rate.cost.is_zero())?;
        Some(&self.mix.length - u8::from(items.values[pivot] < IBig::ZERO))
    }

    /// How far a score is above the bound, on the scale of the reduced costs.
    pub(super) fn gap(&self, score: &IBig) -> IBig {
        score * &self.total_rate.per * &self.length_rate.per - &self.bound
    }

    fn leeways(&self, gap: IBig) -> Vec<Leeway> {
        let core = self.reduced_costs.iter().take_while(|(reduced, _)| *reduced <= gap);
        core.map(|(reduced, item)| {
            let afforded = |uses: IBig| if reduced.is_zero() { uses } else { uses.min(&gap / reduced) };
            let (uses, most) = (&self.uses[*item], &self.most_uses[*item]);
            Leeway { item: *item, fewer: afforded(uses.clone()), more: afforded(most - uses) }
        })
        .collect()
    }
}

/// For each item, at least the most uses within a total. An item that fits very often gets one use more than fits, if its
/// stock and the length allow that. Otherwise the fill would pass it by, and it could never be the pivot that it should be.
fn loose_most_uses(items: &Items, total: &IBig) -> Vec<IBig> {
    let loosened = |(most, stock): (IBig, &Option<IBig>)| {
        let has_more = most >= MANY_USES.into() && stock.iter().chain(&items.most_length).all(|limit| *limit > most);
        most + u8::from(has_more)
    };
    items.most_uses(0, total).zip(&items.stocks).map(loosened).collect()
}

/// The allowed length that costs least at this rate.
pub(super) fn cheapest_length<'a>(items: &'a Items, rate: &Rate) -> &'a IBig {
    items.most_length.as_ref().filter(|_| rate.cost < IBig::ZERO).unwrap_or(&items.least_length)
}

/// A best fractional mix, whatever its length.
struct Fill {
    /// The whole part of each item's uses.
    uses: Vec<IBig>,
    pivot: Option<usize>,
    /// The score and the length of the fractional mix, each times `denominator`.
    score: IBig,
    length: IBig,
    denominator: IBig,
}

impl Fill {
    fn compare_length(&self, length: &IBig) -> Ordering {
        self.length.cmp(&(length * &self.denominator))
    }

    /// Its score less `rate` times its length, times the rate's denominator.
    fn cost_at(&self, rate: &Rate) -> Rate {
        Rate::new(&(&self.score * &rate.per - &rate.cost * &self.length), &self.denominator)
    }
}

struct Greedy<'a> {
    items: &'a Items,
    weights: &'a [IBig],
    most_uses: &'a [IBig],
    totals: &'a Span,
    fill_seconds: f64,
}

impl Greedy<'_> {
    fn costs(&self, length_rate: &Rate) -> Vec<IBig> {
        self.weights.iter().map(|weight| weight * &length_rate.per - &length_rate.cost).collect()
    }

    /// The best μ, and the fill that goes with it.
    fn best_fill(&self, turn: &mut Turn) -> Attempt<Option<(Rate, Fill)>> {
        let Some(first) = self.fill(self.weights, turn)? else { return Ok(None) };
        let Items { least_length, most_length, .. } = self.items;
        let (length, side) = match most_length {
            Some(most) if first.compare_length(most).is_gt() => (most, Ordering::Greater),
            _ if first.compare_length(least_length).is_lt() => (least_length, Ordering::Less),
            _ => return Ok(Some((Rate::ZERO, first))),
        };
        // Two fills bracket the length. The next rate is the one at which they cost the same.
        let extreme = self.fill(&vec![IBig::from(side as i8); self.weights.len()], turn)?;
        let Some(mut allowed) = extreme.filter(|fill| fill.compare_length(length) != side) else { return Ok(None) };
        let mut forbidden = first;
        loop {
            let cost = &forbidden.score * &allowed.denominator - &allowed.score * &forbidden.denominator;
            let per = &forbidden.length * &allowed.denominator - &allowed.length * &forbidden.denominator;
            let factor = (&cost).gcd(&per);
            let rate = Rate::new(&(cost / &factor), &(per / &factor));
            let Some(fill) = self.fill(&self.costs(&rate), turn)? else { return Ok(None) };
            if fill.cost_at(&rate).compare(&allowed.cost_at(&rate)).is_ge() {
                return Ok(Some((rate, fill)));
            }
            let end = if fill.compare_length(length) == side { &mut forbidden } else { &mut allowed };
            *end = fill;
        }
    }

    /// Starts from the lowest total, and raises it by the cheapest units first, for as long as that pays or is needed.
    fn fill(&self, costs: &[IBig], turn: &mut Turn) -> Attempt<Option<Fill>> {
        turn.spend(self.fill_seconds)?;
        let (values, Span { low, high }) = (&self.items.values, self.totals);
        let (mut uses, mut total, mut rates) = (vec![IBig::ZERO; values.len()], IBig::ZERO, Vec::new());
        for (item, value) in values.iter().enumerate().filter(|(item, _)| !self.most_uses[*item].is_zero()) {
            if (if value.is_zero() { &costs[item] } else { value }).sign() == Sign::Negative {
                uses[item] = self.most_uses[item].clone();
                total += value * &uses[item];
            }
            rates.extend((!value.is_zero()).then(|| (Rate::new(&costs[item], value), item)));
        }
        // After a sort by floats, the exact sort has little more to do than to check the order.
        rates.sort_by_cached_key(|(rate, _)| rate.rough_order());
        rates.sort_by(|(a, _), (b, _)| a.compare(b));

        let (mut pivot, mut rest, mut denominator) = (None, IBig::ZERO, IBig::ONE);
        for (rate, item) in rates {
            let room = if rate.cost < IBig::ZERO { high } else { low } - &total;
            if room < IBig::ZERO {
                break;
            }
            let (whole, sign) = (&rate.per * &self.most_uses[item], values[item].sign());
            if whole > room {
                total += &room;
                let (fitting, left) = room.div_rem(&rate.per);
                uses[item] += fitting * sign;
                (pivot, rest, denominator) = (Some(item), left * sign, rate.per);
                break;
            }
            total += whole;
            uses[item] += self.most_uses[item].clone() * sign;
        }
        let whole_score: IBig = self.weights.iter().zip(&uses).map(|(weight, uses)| weight * uses).sum();
        let score = whole_score * &denominator + pivot.map_or(IBig::ZERO, |pivot| &self.weights[pivot] * &rest);
        let length = uses.iter().sum::<IBig>() * &denominator + rest;
        Ok(self.totals.contains(&total).then_some(Fill { uses, pivot, score, length, denominator }))
    }
}
