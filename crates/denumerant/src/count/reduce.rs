//! Reductions that hold for a count, at targets up to a known largest.

use dashu_int::UBig;
use dashu_int::ops::DivRem;

use super::route::Demand;
use crate::model::Bounds;
use crate::problem::{Problem, ScaledMove};

/// A simpler problem with the same counts, and the way from a target of the original to one of its own.
pub(super) struct Reduced {
    /// `None` if no target has a way. If it has no moves, only its target 0 has one.
    pub(super) problem: Option<Problem>,
    pub(super) shift: Shift,
}

/// Target n of the original is target (n − offset) / factor of the reduced problem.
pub(super) struct Shift {
    offset: UBig,
    factor: UBig,
    /// No larger target has a way.
    ceiling: Option<UBig>,
}

impl Shift {
    pub(super) fn is_identity(&self) -> bool {
        self.offset.is_zero() && self.factor.is_one() && self.ceiling.is_none()
    }

    /// `None` if the target has no way.
    pub(super) fn apply(&self, target: &UBig) -> Option<UBig> {
        let is_within = *target >= self.offset && self.ceiling.as_ref().is_none_or(|ceiling| target <= ceiling);
        let (quotient, remainder) = is_within.then(|| (target - &self.offset).div_rem(&self.factor))?;
        remainder.is_zero().then_some(quotient)
    }

    pub(super) fn demand(&self, demand: &Demand) -> Demand {
        let floor = |target: &UBig| {
            let target = self.ceiling.as_ref().map_or(target, |ceiling| ceiling.min(target));
            (target.max(&self.offset) - &self.offset) / &self.factor
        };
        Demand { smallest: floor(&demand.smallest), largest: floor(&demand.largest), ..*demand }
    }
}

/// The largest total that the stock and the length allow, if they set one.
fn ceiling(problem: &Problem) -> Option<UBig> {
    let by_stock = problem.moves.iter().map(|item| Some(item.stock.most()? * &item.value)).sum::<Option<UBig>>();
    let by_length = problem.length.most().and_then(|most| Some(most * problem.values().max()?));
    by_stock.into_iter().chain(by_length).min()
}

pub(super) fn reduce(original: &Problem, demand: &Demand) -> Reduced {
    let ceiling = ceiling(original).filter(|ceiling| *ceiling < demand.largest);
    let largest = &ceiling.clone().unwrap_or_else(|| demand.largest.clone());
    let required = original.moves.iter().filter(|item| !item.stock.least().is_zero());
    let (least_total, least_length) = required.fold((UBig::ZERO, UBig::ZERO), |(total, length), item| {
        (total + &item.value * item.stock.least(), length + item.stock.least())
    });
    let no_way = || Reduced { problem: None, shift: Shift { offset: UBig::ZERO, factor: UBig::ONE, ceiling: None } };
    let Some(free_length) =
        original.length.after(&least_length).filter(|_| (&least_total).max(&demand.smallest) <= largest)
    else {
        return no_way();
    };

    // A mix is its required moves and then any smaller mix; a sequence is not, as its required moves have places.
    let free_total = largest - &least_total;
    let keep = |item: &ScaledMove| {
        let free = item.stock.after(item.stock.least())?;
        let binds = |most: &&UBig| {
            free_length.most().is_none_or(|length| *most < length) && (*most + UBig::ONE) * &item.value <= free_total
        };
        let least = if original.ordered { item.stock.least().clone() } else { UBig::ZERO };
        let unusable = item.value > free_total || [&free, &free_length].iter().any(|b| b.most() == Some(&UBig::ZERO));
        let most = free.most().filter(binds).map(|most| most + &least);
        (!unusable || !least.is_zero())
            .then(|| ScaledMove { value: item.value.clone(), stock: item.stock.changed_to(least, most) })
    };
    let mut moves = Vec::with_capacity(original.moves.len());
    moves.extend(original.moves.iter().filter_map(keep));
    moves.sort_by(|a, b| a.value.cmp(&b.value));

    let (offset, length) = if original.ordered { (UBig::ZERO, &original.length) } else { (least_total, &free_length) };
    let longest = moves.first().map_or(UBig::ZERO, |smallest| (largest - &offset) / &smallest.value);
    if *length.least() > longest {
        return no_way();
    }
    let length = Bounds::between(length.least().clone(), length.most().filter(|most| **most < longest).cloned());
    let mut problem = Problem { moves, length, ordered: original.ordered };
    let factor = problem.divide_out_common_factor();
    Reduced { problem: Some(problem), shift: Shift { offset, factor, ceiling } }
}
