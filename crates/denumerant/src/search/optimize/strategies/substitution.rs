//! Substituting away a length that binds, so that the [`ExpandingCore`] gets a problem with a total alone.
//!
//! Let one item, the *filler*, make up the length. Each use of another item then takes the place of a use of the filler,
//! and counts with the difference of their values and of their weights. A shorter mix uses a blank item, of no value or
//! weight. That leaves out the filler's stock, so the best mix stands only if it keeps to that stock, as it mostly does at
//! a huge target. Otherwise its score is a lower bound.

use dashu_int::IBig;

use super::expanding_core::ExpandingCore;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::optimize::incumbent::{Incumbent, Mix, Objective, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;

/// One search's try at it.
#[derive(Default)]
pub(super) struct Substitution {
    is_out_of_stock: bool,
}

impl Substitution {
    pub(super) fn run(
        &mut self,
        items: &Items,
        relaxation: &Relaxation,
        incumbent: &mut Incumbent,
        turn: &mut Turn,
    ) -> Attempt {
        if incumbent.is_proven() {
            return Ok(());
        }
        let is_due = !self.is_out_of_stock && !relaxation.length_rate.cost.is_zero();
        let filler = relaxation.freest_item().filter(|_| is_due).ok_or(Stop::Yielded)?;
        turn.spend(2.0 * relaxation.pass_seconds)?;
        let (weights, length) = (incumbent.objective.weights(items), incumbent.lengths.high.clone());
        let (value, weight) = (&items.values[filler], &weights[filler]);

        // The blank has the index after the last item.
        let others = items.most_uses(0, &incumbent.totals.high).enumerate().filter(|(item, _)| *item != filler);
        let others = others.map(|(item, most)| (item, &items.values[item] - value, most, &weights[item] - weight));
        let blank = (items.values.len(), -value, incumbent.lengths.width(), -weight);
        let differences = Items::of_any_length(others.chain([blank]).collect());
        let (full_total, full_score) = (value * &length, weight * &length);
        let totals = Span { low: &incumbent.totals.low - &full_total, high: &incumbent.totals.high - &full_total };
        let mut shorn = Incumbent::new(&differences, Objective::Cheapest, totals);
        shorn.keep_up_to(incumbent.scores().high - &full_score);
        if let Some(relaxation) = Relaxation::new(&differences, &mut shorn, turn)? {
            ExpandingCore::default().run(&differences, &relaxation, &mut shorn, turn)?;
        }
        let Some(best) = shorn.best else { return Ok(()) };

        let (mut uses, filling) = (vec![IBig::ZERO; items.values.len() + 1], length - best.length);
        best.uses.into_iter().for_each(|(item, count)| uses[differences.origin(item)] = count.into());
        incumbent.rule_out_below(best.price + full_score);
        self.is_out_of_stock =
            filling < IBig::ZERO || items.stocks[filler].as_ref().is_some_and(|stock| filling > *stock);
        if self.is_out_of_stock {
            return Err(Stop::Yielded);
        }
        uses[filler] = filling;
        incumbent.record(Mix::new(items, (0..items.values.len()).zip(uses)));
        Ok(())
    }
}
