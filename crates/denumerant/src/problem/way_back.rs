//! A question in normal form, and the way back from what a search finds to the user's moves and amounts.

use dashu_int::IBig;

use super::{NormalForm, SEARCH_PASSES, Unit, Uses};
use crate::error::Result;
use crate::model::{Amount, Moves, Natural, Question, Way};
use crate::runtime::Limits;

/// One way, by the places of a normal form.
#[derive(Clone, Debug)]
pub(crate) enum Pick {
    /// The free uses.
    Mix(Uses),
    Sequence(Vec<usize>),
}

/// A question that is ready for a search. Its moves go largest first, and equal values as given.
pub(crate) struct NormalQuestion {
    pub(crate) form: NormalForm,
    /// For each place, the index of its move as given.
    pub(crate) given: Vec<usize>,
    pub(crate) unit: Unit,
    pub(crate) moves: Moves,
    pub(crate) limits: Limits,
}

impl NormalQuestion {
    pub(crate) fn new(question: &Question) -> Result<Self> {
        let (mut problem, unit) = question.scaled(SEARCH_PASSES)?;
        let mut given: Vec<usize> = (0..problem.moves.len()).collect();
        given.sort_by(|&a, &b| problem.moves[b].value.cmp(&problem.moves[a].value));
        problem.moves.sort_by(|a, b| b.value.cmp(&a.value));
        let (moves, limits) = (question.moves.clone(), question.limits.clone());
        Ok(Self { form: NormalForm::new(problem), given, unit, moves, limits })
    }

    /// The highest free total that does not pass `target`, and whether it meets it.
    pub(crate) fn free_total(&self, target: &Amount) -> (IBig, bool) {
        let (units, is_exact) = self.unit.floor(target);
        (units - &self.form.required_total, is_exact)
    }

    /// The total of a way with this free total, shown with at least so many decimals.
    pub(crate) fn amount(&self, free_total: impl Into<IBig>, decimals: u32) -> Amount {
        self.unit.amount(free_total.into() + &self.form.required_total, decimals)
    }

    /// A way with no terms yet.
    pub(crate) fn blank(&self, total: Amount) -> Way {
        let way = Way::mix(&self.moves, total, vec![Natural::default(); self.given.len()]);
        if self.form.free.ordered { way.in_order(Vec::new()) } else { way }
    }

    pub(crate) fn way(&self, total: Amount, pick: &Pick) -> Way {
        match pick {
            Pick::Mix(free) => {
                let mut uses = vec![Natural::default(); self.given.len()];
                free.iter().chain(&self.form.required).for_each(|(place, more)| uses[self.given[*place]].0 += more);
                Way::mix(&self.moves, total, uses)
            }
            Pick::Sequence(places) => {
                let mut way = self.blank(total);
                places.iter().for_each(|&place| way.push_move(self.given[place]));
                way
            }
        }
    }
}
