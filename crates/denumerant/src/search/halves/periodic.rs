//! The cheapest mix where the move of the best price per unit is in ample stock, as for packs at a large target.
//!
//! That move, the pivot, makes up the total, so the other moves need only meet the target modulo its value p. The price is
//! the lower bound plus their reduced costs (Gomory, 1965). So each list holds the departures whose reduced costs fit in
//! the gap, by their residues. About p mixes are needed to meet the target, and halves of about √p sums give so many.

use dashu_int::IBig;
use dashu_int::ops::{Abs, RemEuclid};

use super::{Filling, Frame, OUTER_SHARE, narrow, word};
use crate::search::incumbent::{Incumbent, Span};
use crate::search::items::Items;
use crate::search::meet::{Choice, Group, Scope, Wanted};
use crate::search::relaxation::Relaxation;
use crate::search::undecided::Undecided;

/// The mixes up to a score, among its core and its totals. `None` if the length or the pivot's stock may bind, or the
/// numbers are too long.
pub(super) fn frame(
    items: &Items,
    relaxation: &Relaxation,
    (score, core, totals): (&IBig, &Undecided, &Span),
    incumbent: &Incumbent,
) -> Option<Frame> {
    let pivot = relaxation.pivot.filter(|_| items.least_length.is_zero() && items.most_length.is_none())?;
    let (period, rate) = (Some(&items.values[pivot]).filter(|value| **value > IBig::ZERO)?, &relaxation.total_rate);
    let residue = |total: &IBig| narrow(&total.rem_euclid(period).into());
    let (mut uses, mut choices) = (Vec::new(), Vec::new());
    // What the other moves can take from the total and add to it.
    let mut reach = [period * 2u8, period * 2u8];
    let mut fixed = core.fixed.uses.iter().peekable();
    for (place, (&item, stock)) in core.items.iter().zip(&core.stocks).enumerate() {
        while fixed.next_if(|(other, _)| *other < item).is_some() {}
        let fewer = fixed.next_if(|(other, _)| *other == item).map_or(IBig::ZERO, |(_, fixed)| -fixed.as_ibig());
        let fewer = fewer + &relaxation.uses[item];
        let reduced = (&relaxation.costs[item] * &rate.per - &rate.cost * &items.values[item]).abs();
        for (is_removal, most) in [(true, fewer.clone()), (false, stock - &fewer)] {
            // So many uses as the period can give way to the pivot at no cost.
            let value = &items.values[item];
            let (most, change) = (most.min(period - 1u8), if is_removal { -value } else { value.clone() });
            if item != pivot && most > IBig::ZERO {
                reach[usize::from(change > IBig::ZERO)] += (&change).abs() * &most;
                let (key, load) = (residue(&change)?, narrow(&reduced)?);
                choices.push(Choice { item: Some(place), is_removal, most: word(most), key, load, score: load });
            }
        }
        uses.push(fewer);
    }
    let spare = items.stocks[pivot].as_ref().map(|stock| stock - &relaxation.uses[pivot]);
    if &relaxation.uses[pivot] * period < reach[1] || spare.is_some_and(|spare| spare * period < reach[0]) {
        return None;
    }
    // Each unit between the total and the end that binds costs the rate.
    let is_below = rate.cost < IBig::ZERO;
    let (end, step) = if is_below { (&totals.high, IBig::ONE) } else { (&totals.low, IBig::NEG_ONE) };
    let (most, load) = (word(totals.width().min(period - 1u8)), narrow(&(&rate.cost).abs())?);
    choices.push(Choice { item: None, is_removal: false, most, key: residue(&step)?, load, score: load });

    let loads = [0, narrow(&relaxation.gap(score))?];
    let scope = Scope { loads, additions: [0, u64::MAX], most_removals: u64::MAX };
    let mut groups = Group::share_out(choices, scope, OUTER_SHARE);
    let sum = Group::reduce_modulo(&mut groups, narrow(period)?, residue(&(end - &relaxation.mix.total))?);
    let least_score = narrow(&relaxation.gap(&incumbent.scores().low))?;
    let wanted = Wanted { groups, window: [sum; 2], least_left: i128::MIN, least_score, share_choices: false };
    let place = core.items.binary_search(&pivot).ok()?;
    Some(Frame { wanted, uses, filling: Filling::Total { place, end: end.clone(), is_below } })
}
