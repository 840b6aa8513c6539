//! The number of sequences of one mix: (Σ uses)! / ∏ uses!.
//!
//! The factorial of the most frequent move cancels, so the cost grows only with the uses of the others.

use dashu_int::UBig;

use crate::arith::big;
use crate::error::{Remedy, Result};
use crate::problem::{NormalForm, ScaledMove, Uses};
use crate::runtime::{Budget, Cost, costs};

/// For a mix of this length, with so many uses beside those of its most frequent move.
fn cost(others: &UBig, length: &UBig) -> Cost {
    let factors = big::approx(others);
    let words = (factors * big::log2(length).max(1.0) / 64.0).max(1.0);
    let seconds = 8.0 * costs::big_product(words, words) + 2.0 * factors * costs::BIG_OPERATION;
    Cost { seconds, bytes: 64.0 * (words + factors) }
}

/// The most that it takes for any mix of up to this free total.
pub(super) fn greatest_cost(form: &NormalForm, total: &UBig) -> Cost {
    let most_uses = |item: &ScaledMove| item.stock.most().into_iter().cloned().fold(total / &item.value, UBig::min);
    let (uses, longest) = (Vec::from_iter(form.free.moves.iter().map(most_uses)), form.longest(total));
    let others = uses.iter().sum::<UBig>() - uses.iter().max().unwrap_or(&UBig::ZERO) + &form.required_length;
    let Cost { seconds, bytes } = cost((&others).min(&longest), &longest);
    Cost { seconds: seconds + uses.len() as f64 * costs::BIG_OPERATION, bytes }
}

/// For the mix with these free uses.
pub(super) fn of_mix(form: &NormalForm, free: &Uses, budget: &Budget<'_>) -> Result<UBig> {
    let mut uses = form.all_uses(free);
    uses.sort_unstable();
    let most = uses.pop().unwrap_or_default();
    let others: UBig = uses.iter().sum();
    let cost = cost(&others, &(&most + &others));
    if !budget.can_give(cost) {
        return Err(budget.refusal("counting the shuffles", cost, &[Remedy::SmallerTarget]));
    }
    let up_to = |number: &UBig| 1..=u64::try_from(number).expect("it was admitted");
    let orders = big::product(up_to(&others).map(|place| &most + place));
    budget.spend(cost.seconds)?;
    Ok(orders / big::product(uses.iter().flat_map(up_to).map(UBig::from)))
}
