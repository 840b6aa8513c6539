//! Mixes by rank, where some moves are zero or negative.
//!
//! As in `mixes`, the mixes that use the first move at least c times come first, so inverting their count gives its
//! uses. The counts are those of a [`Tally`], which many ranks share where they ask about the same stock and length.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::invert::invert;
use crate::count::Tally;
use crate::error::Result;
use crate::model::Bounds;
use crate::problem::Feature::{Length, Required, Signs, Stock};
use crate::problem::{Features, NormalForm, Problem, Uses};
use crate::runtime::Budget;

pub(super) const HANDLES: Features = Features::of(&[Length, Stock, Required, Signs]);

/// A rank on its way down the moves.
struct Descent {
    rank: UBig,
    rest: IBig,
    /// The length that is left.
    length: Bounds,
    uses: Vec<UBig>,
}

pub(super) fn unrank(form: &NormalForm, total: &UBig, ranks: Vec<UBig>, budget: &Budget) -> Result<Vec<Uses>> {
    let (mut suffix, rest) = (form.whole(), form.total(total.clone()));
    let begin = |rank| Descent { rank, rest: rest.clone(), length: form.length.clone(), uses: Vec::new() };
    let mut descents: Vec<Descent> = ranks.into_iter().map(begin).collect();
    while !suffix.moves.is_empty() {
        let least_total = NormalForm::with_signs(Problem { length: Bounds::ANY, ..suffix.clone() }).total(0);
        let mut first_move = FirstMove { suffix: &suffix, least_total, last: None };
        let mut alike: Vec<&mut Descent> = descents.iter_mut().collect();
        alike.sort_by(|a, b| (a.length.least(), a.length.most()).cmp(&(b.length.least(), b.length.most())));
        alike.into_iter().try_for_each(|descent| first_move.settle(descent, budget))?;
        suffix.moves.remove(0);
    }
    Ok(descents.into_iter().map(|descent| form.free_uses(descent.uses)).collect())
}

struct FirstMove<'a> {
    suffix: &'a Problem<IBig>,
    least_total: IBig,
    /// The stock and the length that were last asked about, and their tally.
    last: Option<([Bounds; 2], Tally)>,
}

impl FirstMove<'_> {
    /// Decides its uses. The rank becomes the rank among the mixes with those uses.
    fn settle(&mut self, descent: &mut Descent, budget: &Budget) -> Result<()> {
        let (value, stock) = (&self.suffix.moves[0].value, &self.suffix.moves[0].stock);
        let fitting = || ((&descent.rest - &self.least_total) / value).unsigned_abs() + stock.least();
        let most = stock.most().cloned().into_iter().chain((*value > IBig::ZERO).then(fitting)).min();
        let most = most.expect("a move that is not positive is bounded");
        let mut in_highest = |numbers: &UBig| self.with_at_least(&(&most + 1u8 - numbers), descent, budget);
        let spare = &most - stock.least();
        let beyond_least = if spare.is_zero() { UBig::ZERO } else { in_highest(&spare)? };
        let (numbers, passed) = match beyond_least <= descent.rank {
            true => (spare, beyond_least),
            false => invert(&descent.rank, Default::default(), (spare, beyond_least), in_highest)?,
        };
        let uses = most - numbers;
        descent.rank -= passed;
        descent.rest -= value * &uses;
        descent.length = descent.length.after(&uses).expect("some mix has so many uses");
        descent.uses.push(uses);
        Ok(())
    }

    /// The mixes that complete a descent, and use this move at least `uses` times.
    fn with_at_least(&mut self, uses: &UBig, descent: &Descent, budget: &Budget) -> Result<UBig> {
        let first = &self.suffix.moves[0];
        let (Some(stock), Some(length)) = (first.stock.after(uses), descent.length.after(uses)) else {
            return Ok(UBig::ZERO);
        };
        budget.check()?;
        let key = [stock.clone(), length.clone()];
        if self.last.as_ref().is_none_or(|(last, _)| *last != key) {
            let mut problem = Problem { length, ..self.suffix.clone() };
            problem.moves[0].stock = stock;
            self.last = Some((key, Tally::exact(NormalForm::with_signs(problem))));
        }
        let (_, tally) = self.last.as_mut().expect("it was just made");
        tally.count_one(tally.form().free_total(&descent.rest - &first.value * uses), budget)
    }
}
