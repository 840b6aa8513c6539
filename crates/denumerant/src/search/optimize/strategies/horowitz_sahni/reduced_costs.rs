//! The cheapest mix, by its departures from the relaxation's mix, where the length has no bounds.
//!
//! The price is at least the lower bound plus the reduced costs of the departures. So each list holds only the departures
//! whose reduced costs fit in the gap, which are far fewer than all the mixes of the core.
//!
//! If the pivot is in ample stock, as for packs at a large target, it makes up the total. The other moves then need only
//! meet the target modulo its value p (Gomory, 1965). That takes about p mixes, which halves of about √p sums give.

use dashu_int::IBig;
use dashu_int::ops::{Abs, RemEuclid};

use super::{Filling, Formulation, narrow, word};
use crate::search::meet::{ChangeBounds, Choice, MeetingGoal, Quarter};
use crate::search::optimize::incumbent::{Incumbent, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;
use crate::search::optimize::undecided::Undecided;
use crate::search::tuning::horowitz_sahni::OUTER_SHARE_BY_REDUCED_COSTS;

pub(super) struct Departures<'a> {
    items: &'a Items,
    relaxation: &'a Relaxation,
    core: &'a Undecided,
    /// The further uses of each item of the core in the relaxation's mix.
    uses: Vec<IBig>,
    /// Their keys are totals, their loads are reduced costs, and their scores are prices.
    choices: Vec<Choice>,
    scope: ChangeBounds,
}

impl<'a> Departures<'a> {
    /// For the mixes up to a score, which has this core. `None` if the length has bounds, or the numbers are too long.
    pub(super) fn new(items: &'a Items, relaxation: &'a Relaxation, core: &'a Undecided, score: &IBig) -> Option<Self> {
        (items.least_length.is_zero() && items.most_length.is_none()).then_some(())?;
        let (rate, mut fixed) = (&relaxation.total_rate, core.fixed.uses.iter().peekable());
        let (mut uses, mut choices) = (Vec::new(), Vec::new());
        for (place, (&item, stock)) in core.items.iter().zip(&core.stocks).enumerate() {
            while fixed.next_if(|(other, _)| *other < item).is_some() {}
            let least =
                fixed.next_if(|(other, _)| *other == item).map_or(IBig::ZERO, |(_, least)| least.clone().into());
            let fewer = &relaxation.uses[item] - least;
            let load = narrow(&(&relaxation.costs[item] * &rate.per - &rate.cost * &items.values[item]).abs())?;
            for (sign, most) in [(-1, word(&fewer)), (1, word(stock - &fewer))] {
                let (key, score) = (sign * narrow(&items.values[item])?, sign * narrow(&items.prices[item])?);
                choices.push(Choice { item: Some(place), is_removal: sign < 0, most, key, load, score });
            }
            uses.push(fewer);
        }
        let loads = [0, narrow(&relaxation.gap(score))?];
        let scope = ChangeBounds { loads, additions: [0, u64::MAX], most_removals: u64::MAX };
        Some(Self { items, relaxation, core, uses, choices, scope })
    }

    pub(super) fn by_totals(self, totals: &Span, incumbent: &Incumbent) -> Option<Formulation> {
        let Span { low, high } = totals.less(&self.relaxation.mix.total);
        let window = [narrow(&low)?, narrow(&high)?];
        let least_score = narrow(&(incumbent.scores().low - &self.relaxation.score))?;
        let quarters = Quarter::share_out(self.choices, self.scope, OUTER_SHARE_BY_REDUCED_COSTS);
        let wanted = MeetingGoal::new(quarters, window, least_score);
        Some(Formulation { wanted, uses: self.uses, filling: Filling::Nothing })
    }

    /// `None` if the pivot may run out. The scores are reduced costs here.
    pub(super) fn by_residues(&self, totals: &Span, incumbent: &Incumbent) -> Option<Formulation> {
        let Self { items, relaxation, .. } = self;
        let (pivot, rate) = (relaxation.pivot?, &relaxation.total_rate.cost);
        let (place, value) = (self.core.items.binary_search(&pivot).ok()?, &items.values[pivot]);
        let period = narrow(value).filter(|&period| period > 0)?;
        // What the other moves can take from the total, and add to it.
        let (mut reach, mut choices) = ([value * 2u8, value * 2u8], Vec::new());
        for choice in self.choices.iter().filter(|choice| choice.item != Some(place)) {
            // Any `period` uses can be swapped for uses of the pivot at no cost, so fewer are enough.
            let most = choice.most.min(word(period - 1));
            reach[usize::from(choice.key > 0)] += IBig::from(choice.key.abs()) * most;
            choices.push(Choice { most, key: choice.key.rem_euclid(period), score: choice.load, ..*choice });
        }
        let spare = items.stocks[pivot].as_ref().map(|stock| stock - &relaxation.uses[pivot]);
        if &relaxation.uses[pivot] * value < reach[1] || spare.is_some_and(|spare| spare * value < reach[0]) {
            return None;
        }
        // Each unit between the total and the end that binds costs the rate.
        let is_below = *rate < IBig::ZERO;
        let (end, key) = if is_below { (&totals.high, 1) } else { (&totals.low, period - 1) };
        let (most, load) = (word(totals.width().min(value - 1u8)), narrow(&rate.abs())?);
        choices.push(Choice { item: None, is_removal: false, most, key, load, score: load });

        let mut quarters = Quarter::share_out(choices, self.scope, OUTER_SHARE_BY_REDUCED_COSTS);
        let residue = narrow(&(end - &relaxation.mix.total).rem_euclid(value).into())?;
        let window = [Quarter::reduce_modulo(&mut quarters, period, residue); 2];
        let least_score = narrow(&relaxation.gap(&incumbent.scores().low))?;
        let wanted = MeetingGoal::new(quarters, window, least_score);
        Some(Formulation {
            wanted,
            uses: self.uses.clone(),
            filling: Filling::Total { place, end: end.clone(), is_below },
        })
    }
}
