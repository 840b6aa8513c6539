//! A mix with the fewest moves, at the target or as near to it as can be.
//!
//! The problem is NP-hard, and each method has inputs that defeat it: [`search`] suits everyday questions, [`tables`]
//! suit small moves however many, and [`lattice`] suits few moves however large. Which is quickest cannot be foreseen,
//! so [`solver`] gives them turns of growing length. Each ends only with a proof.

mod hunt;
mod lattice;
mod paths;
mod search;
mod shelf;
mod solver;
mod tables;
#[cfg(test)]
mod tests;

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use self::shelf::Shelf;
use self::solver::Solver;
use crate::error::{OptionKind, Result};
use crate::model::{Amount, Moves, Question, Way};
use crate::problem::Unit;
use crate::runtime::{Budget, Limits};

/// Which totals will do for a target. The nearest of them wins, then the fewest moves, then the lower total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aim {
    /// Only the target itself.
    #[default]
    Exactly,
    /// The target or more.
    AtLeast,
    /// The target or less.
    AtMost,
    /// Any total.
    Nearest,
}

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
        question.limits.held += shelf::BYTES_A_MOVE * self.moves.as_slice().len() as u64;
        let (problem, unit) = question.scaled(crate::problem::SEARCH_PASSES)?;
        let solver = Shelf::new(problem).map(Solver::new);
        Ok(Chooser { solver, unit, moves: question.moves, limits: question.limits })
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
    solver: Option<Solver>,
    unit: Unit,
    moves: Moves,
    limits: Limits,
}

impl Chooser {
    /// The best mix among those whose total `aim` allows for `target`; `None` if there is none. Which of several equally
    /// good mixes it gives may depend on the targets asked before.
    ///
    /// # Errors
    ///
    /// If the work passes a limit. It never settles for a mix that is not the best.
    pub fn fewest(&mut self, target: impl Into<Amount>, aim: Aim) -> Result<Option<Way>> {
        let Self { solver: Some(solver), unit, moves, limits } = self else { return Ok(None) };
        let (target, budget) = (target.into(), Budget::new(limits));
        let (units, is_whole) = unit.floor(&target);
        let (floor, is_step) = solver.shelf().steps_in(units);
        let way = |solver: &mut Solver, steps: &IBig| -> Result<Option<Way>> {
            Ok(solver.shortest(steps, &budget)?.map(|uses| {
                let total = unit.amount(solver.shelf().units_in(steps), target.decimals);
                Way::mix(moves, total, solver.shelf().as_given(uses))
            }))
        };

        let exact = if is_whole && is_step { way(solver, &floor)? } else { None };
        if exact.is_some() || aim == Aim::Exactly {
            return Ok(exact);
        }
        let below = if aim == Aim::AtLeast { None } else { solver.highest_to(&floor, &budget)? };
        let above = if aim == Aim::AtMost { None } else { solver.lowest_from(&(floor + 1u8), &budget)? };
        let distance = |steps: &IBig| (&unit.amount(solver.shelf().units_in(steps), 0) - &target).units.unsigned_abs();
        let totals: Vec<_> = below.iter().chain(&above).map(|steps| (distance(steps), steps)).collect();
        let least = totals.iter().map(|(distance, _)| distance).min();
        let mut ways = Vec::new();
        for (_, steps) in totals.iter().filter(|(distance, _)| Some(distance) == least) {
            ways.extend(way(solver, steps)?);
        }
        Ok(ways.into_iter().min_by_key(Way::length))
    }
}

impl fmt::Debug for Chooser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chooser").field("moves", &self.moves).finish_non_exhaustive()
    }
}
