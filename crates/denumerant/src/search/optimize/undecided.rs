//! The part of a mix that a strategy has yet to decide.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::incumbent::{Incumbent, Mix, Objective, Span};
use super::items::Items;
use super::relaxation::{Leeway, Relaxation};

/// The items whose uses are still to be decided. The uses of a mix are those of `fixed`, and up to a stock more of each.
#[derive(Clone)]
pub(super) struct Undecided {
    /// By falling value.
    pub(super) items: Vec<usize>,
    pub(super) stocks: Vec<IBig>,
    pub(super) fixed: Mix,
}

impl Undecided {
    /// All the items that fit in the total.
    pub(super) fn fitting(items: &Items, incumbent: &Incumbent) -> Self {
        let high = &incumbent.totals.high;
        let first = items.first_within(&(high + &items.credit));
        let stocks = items.most_uses(first, high).collect();
        Self { items: (first..items.values.len()).collect(), stocks, fixed: Mix::default() }
    }

    /// The items that can depart from the relaxation's mix, by these leeways.
    pub(super) fn within(items: &Items, relaxation: &Relaxation, mut leeways: Vec<Leeway>) -> Self {
        leeways.sort_by_key(|leeway| leeway.item);
        let mut least = relaxation.uses.clone();
        leeways.iter().for_each(|leeway| least[leeway.item] -= &leeway.fewer);
        let (undecided, stocks) = leeways.into_iter().map(|leeway| (leeway.item, leeway.fewer + leeway.more)).unzip();
        Self { items: undecided, stocks, fixed: Mix::new(items, least.into_iter().enumerate()) }
    }

    /// The total, the length and perhaps the price of the further uses, each with its open values.
    pub(super) fn sums(&self, items: &Items, incumbent: &Incumbent) -> Vec<(Vec<IBig>, Span)> {
        let chosen = |numbers: &[IBig]| self.items.iter().map(|&item| numbers[item].clone()).collect();
        let mut sums = vec![
            (chosen(&items.values), incumbent.totals.less(&self.fixed.total)),
            (vec![IBig::ONE; self.items.len()], incumbent.lengths.less(&self.fixed.length)),
        ];
        if incumbent.objective == Objective::Cheapest {
            sums.push((chosen(&items.prices), incumbent.prices.less(&self.fixed.price)));
        }
        sums
    }

    /// The value and the stock of each item.
    pub(super) fn moves<'a>(&'a self, items: &'a Items) -> impl DoubleEndedIterator<Item = (&'a IBig, &'a IBig)> {
        self.items.iter().map(|&item| &items.values[item]).zip(&self.stocks)
    }

    /// The lengths of the mixes whose largest moves reach the least total, and whose smallest do not pass the most. They
    /// are few if the moves are large and close.
    pub(super) fn lengths(&self, items: &Items, totals: &Span) -> Option<Span> {
        let Span { low, high } = totals.less(&self.fixed.total);
        let by_largest = lengths_reaching(self.moves(items).map(|(value, stock)| (value.clone(), stock)), low)?;
        let by_smallest = lengths_reaching(self.moves(items).rev().map(|(value, stock)| (-value, stock)), -high)?;
        Some(by_largest.within(&by_smallest).less(&-&self.fixed.length)).filter(|lengths| !lengths.is_empty())
    }

    /// The mix with these further uses of each item.
    pub(super) fn mix(&self, items: &Items, further_uses: Vec<IBig>) -> Mix {
        let mut uses: BTreeMap<usize, IBig> = self.items.iter().copied().zip(further_uses).collect();
        self.fixed.uses.iter().for_each(|(item, fixed)| *uses.entry(*item).or_default() += fixed);
        Mix::new(items, uses)
    }
}

/// The lengths at which the first of these falling values total at least `least`.
fn lengths_reaching<'a>(moves: impl Iterator<Item = (IBig, &'a IBig)>, least: IBig) -> Option<Span> {
    let (mut low, mut length, mut lacking) = ((least <= IBig::ZERO).then_some(IBig::ZERO), IBig::ZERO, least);
    for (value, stock) in moves {
        let next = &lacking - &value * stock;
        if low.is_none() && next <= IBig::ZERO {
            low = Some(&length + (&lacking + &value - 1u8) / &value);
        } else if low.is_some() && next > IBig::ZERO {
            return Some(Span { low: low?, high: length + lacking / value });
        }
        (lacking, length) = (next, length + stock);
    }
    Some(Span { low: low?, high: length })
}
