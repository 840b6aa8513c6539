//! The free moves as a search for the best mix takes them.
//!
//! Moves of equal value are one *item*, since a best mix can use either. Without that, a search would try every way of
//! sharing the uses among them.

use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::problem::{NormalForm, Uses};

/// Distinct values, largest first, each used from zero times up to its stock.
pub(super) struct Items {
    pub(super) values: Vec<IBig>,
    pub(super) stocks: Vec<Option<IBig>>,
    pub(super) least_length: IBig,
    pub(super) most_length: Option<IBig>,
    /// Some mix has each of these two totals.
    pub(super) least_total: IBig,
    pub(super) most_total: Option<IBig>,
    /// The common factor that was divided out: a total t of the items is the free total t·`factor`.
    pub(super) factor: IBig,
    /// For each item, the place of its first move.
    places: Vec<usize>,
}

impl Items {
    /// `None` if no mix has an allowed length.
    pub(super) fn new(form: &NormalForm) -> Option<Self> {
        let (mut values, mut stocks, mut places) = (Vec::new(), Vec::<Option<IBig>>::new(), Vec::new());
        let factor = big::gcd_of(form.in_stock().map(|(_, item)| &item.value)).max(UBig::ONE);
        for (place, item) in form.in_stock() {
            let (value, stock) = (IBig::from(&item.value / &factor), item.stock.most().cloned().map(IBig::from));
            if let Some(shared) = stocks.last_mut().filter(|_| values.last() == Some(&value)) {
                *shared = shared.take().zip(stock).map(|(shared, stock)| shared + stock);
            } else {
                values.push(value);
                stocks.push(stock);
                places.push(place);
            }
        }

        let length = Some(&form.free.length).filter(|_| !form.is_overfull())?;
        let (least_length, most_length) = (IBig::from(length.least().clone()), length.most().cloned().map(IBig::from));
        let items = || values.iter().zip(&stocks);
        let least_total = Some(fill(items().rev(), &least_length)).filter(|(_, short)| short.is_zero())?.0;
        let most_total = match &most_length {
            Some(length) => Some(fill(items(), length).0),
            None => items().try_fold(IBig::ZERO, |sum, (value, stock)| Some(sum + value * stock.as_ref()?)),
        };
        Some(Self { values, stocks, least_length, most_length, least_total, most_total, factor: factor.into(), places })
    }

    /// The first item whose value is at most `total`.
    pub(super) fn first_within(&self, total: &IBig) -> usize {
        self.values.partition_point(|value| value > total)
    }

    /// The uses of the moves, given those of the items. Among equal values, the first move is used up first.
    pub(super) fn share_out(&self, mix: Uses, form: &NormalForm) -> Uses {
        let mut shares = Uses::new();
        for (item, mut left) in mix {
            for (place, equal) in form.free.moves.iter().enumerate().skip(self.places[item]) {
                let share = equal.stock.most().map_or(&left, |stock| stock.min(&left)).clone();
                left -= &share;
                shares.extend((!share.is_zero()).then_some((place, share)));
                if left.is_zero() {
                    break;
                }
            }
        }
        shares
    }
}

/// The total of the first `length` moves, and by how many moves the stock falls short of that length.
fn fill<'a>(items: impl Iterator<Item = (&'a IBig, &'a Option<IBig>)>, length: &IBig) -> (IBig, IBig) {
    items.fold((IBig::ZERO, length.clone()), |(total, left), (value, stock)| {
        let uses = stock.as_ref().map_or(&left, |stock| stock.min(&left));
        (total + value * uses, &left - uses)
    })
}
