//! A mix with the fewest moves, at the target or as near to it as can be.
//!
//! The search is the [`Optimizer`]'s. This module ranks the totals that an [`Aim`] allows.

#[cfg(test)]
mod tests;

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use crate::error::{OptionKind, Result};
use crate::model::{Aim, Amount, Question, Way};
use crate::problem::{NormalQuestion, Pick};
use crate::runtime::Budget;
use crate::runtime::turns::{Attempt, Turn, unless_yielded};
use crate::search::optimizer::{self, Optimizer};

impl Question {
    /// A mix with the fewest moves that totals exactly `target`, within the stock and the length; `None` if there is
    /// no mix. For other totals, or for many targets, use a [`chooser`](Self::chooser).
    ///
    /// # Errors
    ///
    /// If the question has an option that is only for counts or sequences, or the work passes a limit.
    ///
    /// # Example
    ///
    /// ```
    /// let cash_machine = denumerant::Question::new("50:4, 20:9".parse()?);
    /// assert_eq!(cash_machine.fewest(110)?.unwrap().to_string(), "50 + 3×20");
    /// assert_eq!(cash_machine.fewest(30)?, None);
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn fewest(&self, target: impl Into<Amount>) -> Result<Option<Way>> {
        self.chooser()?.fewest(target, Aim::Exactly)
    }

    /// A chooser, which finds the fewest moves for many targets on one set-up.
    ///
    /// # Errors
    ///
    /// If the question has an option that is only for counts or sequences, or the set-up would pass a limit.
    pub fn chooser(&self) -> Result<Chooser> {
        self.only_with("fewest", &[OptionKind::Length, OptionKind::Stock])?;
        let mut question = self.clone();
        question.limits.held += optimizer::BYTES_A_MOVE * self.moves.as_slice().len() as u64;
        let question = NormalQuestion::new(&question)?;
        Ok(Chooser { optimizer: Optimizer::new(&question.form), question })
    }
}

/// Finds mixes with the fewest moves for one [`Question`], sharing the set-up among targets.
///
/// ```
/// use denumerant::{Aim, Question};
///
/// let mut packs = Question::new("250, 500, 1000, 2000, 5000".parse()?).chooser()?;
/// let order = packs.fewest(12_001, Aim::AtLeast)?.unwrap();
/// assert_eq!(format!("{} = {order}", order.total()), "12250 = 2×5000 + 2000 + 250");
/// assert_eq!(packs.fewest(12_001, Aim::Exactly)?, None);
/// # Ok::<(), denumerant::Error>(())
/// ```
pub struct Chooser {
    /// `None` if the stock and the length leave no mix at all.
    optimizer: Option<Optimizer>,
    question: NormalQuestion,
}

impl Chooser {
    /// The best mix among those whose total `aim` allows for `target`; `None` if there is none. Which of several equally
    /// good mixes it gives may depend on the targets asked before.
    ///
    /// # Errors
    ///
    /// If the work passes a limit. It never settles for a mix that is not the best.
    pub fn fewest(&mut self, target: impl Into<Amount>, aim: Aim) -> Result<Option<Way>> {
        let Self { optimizer: Some(optimizer), question } = self else { return Ok(None) };
        let (target, budget) = (target.into(), Budget::new(&question.limits));
        let attempt = fewest(question, optimizer, &target, aim, &mut Turn::whole(&budget));
        unless_yielded(attempt)?.ok_or_else(|| optimizer.refusal())
    }
}

fn fewest(
    question: &NormalQuestion,
    optimizer: &mut Optimizer,
    target: &Amount,
    aim: Aim,
    turn: &mut Turn,
) -> Attempt<Option<Way>> {
    let amount = |total: &IBig| question.amount(total.clone(), target);
    let shortest = |optimizer: &mut Optimizer, total: &IBig, turn: &mut Turn| -> Attempt<Option<Way>> {
        Ok(optimizer.shortest(total, &question.form, turn)?.map(|uses| question.way(amount(total), &Pick::Mix(uses))))
    };

    let (floor, is_exact) = question.free_total(target);
    let exact = if is_exact { shortest(optimizer, &floor, turn)? } else { None };
    if exact.is_some() || aim == Aim::Exactly {
        return Ok(exact);
    }
    let below = if aim == Aim::AtLeast { None } else { optimizer.highest_to(&floor, turn)? };
    let above = if aim == Aim::AtMost { None } else { optimizer.lowest_from(&(floor + 1u8), None, turn)? };
    let distance = |total: &IBig| (&amount(total) - target).units.unsigned_abs();
    let least = below.iter().chain(&above).map(distance).min();
    let mut ways = Vec::new();
    for total in below.iter().chain(&above).filter(|total| Some(distance(total)) == least) {
        ways.extend(shortest(optimizer, total, turn)?);
    }
    Ok(ways.into_iter().min_by_key(Way::length))
}

impl fmt::Debug for Chooser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chooser").field("moves", &self.question.moves).finish_non_exhaustive()
    }
}
