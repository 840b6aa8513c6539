//! The departures of one pass, in their order, and the bounds that its states must keep to.
//!
//! Every total, length and cost here is a change from the relaxation's mix.

use dashu_int::ops::{Abs, BitTest};
use dashu_int::{IBig, Sign};

use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::runtime::{Cost, costs};
use crate::search::optimize::incumbent::{Mix, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::{Leeway, Rate, Relaxation, cheapest_length};

/// The numbers of a departure, with room for its list to grow.
const NUMBERS_A_DEPARTURE: f64 = 10.0;

/// A change to a mix. Its length is 0 where the lengths are not tracked.
#[derive(Clone, Default)]
pub(super) struct Change<N> {
    pub(super) length: N,
    pub(super) total: N,
    pub(super) cost: N,
}

/// Some uses more or fewer of an item, taken all or not at all.
pub(super) struct Departure {
    item: usize,
    uses: IBig,
    pub(super) change: Change<IBig>,
}

impl Departure {
    /// It changes the total.
    pub(super) fn rate(&self) -> Rate {
        Rate::new(&self.change.cost, &self.change.total)
    }
}

/// Which of two states of one length makes the other needless, if it costs no more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dominance {
    EqualTotal,
    /// One with the same total modulo the pivot's value.
    EqualResidue,
    LowerTotal,
    HigherTotal,
}

pub(super) struct Plan<'a> {
    items: &'a Items,
    pub(super) relaxation: &'a Relaxation,
    /// The highest score that the pass must find.
    pub(super) score: IBig,
    pub(super) departures: Vec<Departure>,
    /// The use of the pivot that raises the total, and how many times it can be taken. Without a pivot, that is never.
    pub(super) pivot: Change<IBig>,
    pub(super) pivot_times: Span,
    pub(super) totals: Span,
    pub(super) lengths: Span,
    /// What all the departures and the pivot can do to the total and to the length.
    pub(super) total_reach: Span,
    pub(super) length_reach: Span,
    pub(super) dominance: Dominance,
    /// No number in the pass is larger.
    pub(super) largest_number: IBig,
    pub(super) bytes: f64,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        items: &'a Items,
        relaxation: &'a Relaxation,
        score: IBig,
        is_open_above: bool,
        turn: &mut Turn,
    ) -> Attempt<Self> {
        let mut core = relaxation.core(&score);
        turn.spend(relaxation.pass_seconds * 8.0 * (core.len() + 8) as f64 / (items.values.len() + 8) as f64)?;
        let own = core.iter().position(|leeway| Some(leeway.item) == relaxation.pivot).map(|place| core.remove(place));

        // The pass can leave the length out if no mix near the relaxation's breaks its bounds.
        let Mix { total, length, .. } = &relaxation.mix;
        let near = Neighbourhood::new(items, relaxation, &core);
        let one = IBig::ONE;
        let near_lengths = reach(near.core.iter().chain(&near.pivot), |_| &one);
        let is_length_tracked = !relaxation.length_rate.cost.is_zero()
            || length + near_lengths.low < items.least_length
            || items.most_length.as_ref().is_some_and(|most| length + near_lengths.high > *most);
        let is_periodic = near.is_periodic && !is_length_tracked;
        let (core, own) = if is_length_tracked { (core, own) } else { (near.core, near.pivot) };

        let all = || core.iter().chain(&own);
        let length_of_a_use = IBig::from(is_length_tracked);
        let total_reach = reach(all(), |item| &items.values[item]);
        let length_reach = reach(all(), |_| &length_of_a_use);
        let change = |item: usize, uses: &IBig| Change {
            length: &length_of_a_use * uses,
            total: &items.values[item] * uses,
            cost: &relaxation.costs[item] * uses,
        };
        let (pivot, pivot_times) = match &own {
            Some(Leeway { item, fewer, more }) if items.values[*item] > IBig::ZERO => {
                (change(*item, &IBig::ONE), Span { low: -fewer, high: more.clone() })
            }
            Some(Leeway { item, fewer, more }) => {
                (change(*item, &IBig::NEG_ONE), Span { low: -more, high: fewer.clone() })
            }
            None => (Change { total: IBig::ONE, ..Change::default() }, Span { low: IBig::ZERO, high: IBig::ZERO }),
        };

        let high = if is_open_above { total_reach.high.clone() } else { &relaxation.totals.high - total };
        let totals = Span { low: &relaxation.totals.low - total, high };
        let lengths = match is_length_tracked {
            true => Span {
                low: &items.least_length - length,
                high: items.most_length.as_ref().map_or(length_reach.high.clone(), |most| most - length),
            },
            false => length_reach.clone(),
        };
        let dominance = if is_periodic {
            Dominance::EqualResidue
        } else if totals.low <= total_reach.low || relaxation.totals.low <= items.least_total {
            Dominance::LowerTotal
        } else if totals.high >= total_reach.high {
            Dominance::HigherTotal
        } else {
            Dominance::EqualTotal
        };

        let cost_reach = reach(all(), |item| &relaxation.costs[item]).width() + (&pivot.cost).abs();
        let largest_cost = cost_reach + ((&relaxation.length_rate.cost).abs() + 1u8) * (length_reach.width() + 1u8);
        let largest_number = (total_reach.width() + &pivot.total) * largest_cost * 4u8;
        let count: usize = core.iter().map(|leeway| leeway.fewer.bit_len() + leeway.more.bit_len()).sum();
        let bytes = count as f64 * NUMBERS_A_DEPARTURE * (size_of::<IBig>() + largest_number.bit_len() / 16) as f64;
        if !turn.budget().can_give(Cost { seconds: 0.0, bytes }) {
            return Err(Stop::Yielded);
        }
        let comparison = 4.0 * costs::multiply_add(largest_number.bit_len() / 2, pivot.total.bit_len());
        turn.spend(count as f64 * (count as f64 + 2.0).log2() * comparison)?;
        let departures = core.iter().flat_map(|Leeway { item, fewer, more }| {
            let uses = batches(more).chain(batches(fewer).map(|uses| -uses));
            uses.map(|uses| Departure { item: *item, change: change(*item, &uses), uses })
        });
        let departures = in_order(departures.collect());
        Ok(Self {
            items,
            relaxation,
            score,
            departures,
            pivot,
            pivot_times,
            totals,
            lengths,
            total_reach,
            length_reach,
            dominance,
            largest_number,
            bytes,
        })
    }

    /// The change to the score that leads to `score`, on the scale of the costs.
    pub(super) fn scaled(&self, score: &IBig) -> IBig {
        (score - &self.relaxation.score) * &self.relaxation.length_rate.per
    }

    /// The greatest cost of a mix whose score is at most `score`.
    pub(super) fn allowance(&self, score: &IBig) -> IBig {
        let Relaxation { length_rate, mix, .. } = self.relaxation;
        self.scaled(score) - &length_rate.cost * (cheapest_length(self.items, length_rate) - &mix.length)
    }

    /// The mix that takes these departures, and uses the pivot so as to change the total by `total`.
    pub(super) fn mix(&self, taken: impl Iterator<Item = usize>, mut total: IBig) -> Mix {
        let mut uses = self.relaxation.uses.clone();
        for departure in taken.map(|index| &self.departures[index]) {
            uses[departure.item] += &departure.uses;
            total -= &departure.change.total;
        }
        if let Some(pivot) = self.relaxation.pivot {
            uses[pivot] += total / &self.items.values[pivot];
        }
        Mix::new(self.items, uses.into_iter().enumerate())
    }
}

/// The leeways that are enough if the length does not bind.
///
/// Some best mix is then within 2Δ + 1 uses of the fractional one, where Δ is the largest size of a value (Eisenbrand and
/// Weismantel). The pivot need only make up for what the other items do to the total.
struct Neighbourhood {
    core: Vec<Leeway>,
    pivot: Option<Leeway>,
    /// Whether the pivot's stock can always make up for them.
    is_periodic: bool,
}

impl Neighbourhood {
    fn new(items: &Items, relaxation: &Relaxation, core: &[Leeway]) -> Self {
        let sizes =
            core.iter().map(|leeway| leeway.item).chain(relaxation.pivot).map(|item| (&items.values[item]).abs());
        let radius = sizes.fold(IBig::ONE, IBig::max) * 2u8 + 2u8;
        let near = |uses: &IBig| uses.min(&radius).clone();
        let core: Vec<Leeway> = core
            .iter()
            .map(|leeway| Leeway { item: leeway.item, fewer: near(&leeway.fewer), more: near(&leeway.more) })
            .collect();
        let Some(item) = relaxation.pivot else { return Self { core, pivot: None, is_periodic: false } };

        let (value, others) = (&items.values[item], reach(core.iter(), |item| &items.values[item]));
        let [to_lower, to_raise] = [others.high, others.low].map(|total| (total / value).abs() + 2u8);
        let (fewer, more) = if *value > IBig::ZERO { (to_lower, to_raise) } else { (to_raise, to_lower) };
        let used = &relaxation.uses[item];
        let spare = items.stocks[item].as_ref().map_or(more.clone(), |stock| stock - used);
        let is_periodic = fewer <= *used && more <= spare;
        Self { core, pivot: Some(Leeway { item, fewer: fewer.min(used.clone()), more: more.min(spare) }), is_periodic }
    }
}

/// The least and the most that the leeways can add to a sum with these weights.
fn reach<'a>(leeways: impl Iterator<Item = &'a Leeway>, weight: impl Fn(usize) -> &'a IBig) -> Span {
    leeways.fold(Span { low: IBig::ZERO, high: IBig::ZERO }, |Span { low, high }, leeway| {
        let weight = weight(leeway.item);
        let (down, up) = (-weight * &leeway.fewer, weight * &leeway.more);
        let (down, up) = if weight.sign() == Sign::Negative { (up, down) } else { (down, up) };
        Span { low: low + down, high: high + up }
    })
}

/// 1, 2, 4, … and a rest. Their subsets add up to every number from 0 to `uses`.
fn batches(uses: &IBig) -> impl Iterator<Item = IBig> + '_ {
    (0..uses.bit_len()).map(move |doubling| (IBig::ONE << doubling).min(uses - (IBig::ONE << doubling) + 1u8))
}

/// Those that leave the total alone go first. The others raise it and lower it in turn, each at the best rate left.
fn in_order(departures: Vec<Departure>) -> Vec<Departure> {
    let (mut order, others): (Vec<_>, Vec<_>) = departures.into_iter().partition(|next| next.change.total.is_zero());
    let (mut up, mut down): (Vec<_>, Vec<_>) = others.into_iter().partition(|next| next.change.total > IBig::ZERO);
    up.sort_by(|a, b| a.rate().compare(&b.rate()));
    down.sort_by(|a, b| b.rate().compare(&a.rate()));
    let mut down = down.into_iter();
    for next in up {
        order.push(next);
        order.extend(down.next());
    }
    order.extend(down);
    order
}
