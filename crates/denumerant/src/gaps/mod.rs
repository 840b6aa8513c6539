//! The totals that no mix reaches.
//!
//! If every move but a is a multiple of d, a total t is reached exactly when (t − c·a)/d is reached by a and the other
//! moves divided by d, where c < d makes that quotient whole. So the largest gap is d·F + (d − 1)·a and the number of
//! gaps is d·N + (d − 1)(a − 1)/2, with F and N those of the divided moves (Rødseth). That settles two moves
//! outright. Three that remain go to [`three`], and more to the [`staircase`] or to a [`table`] of the residues of
//! the smallest, as [`plan`] decides.

mod factors;
mod plan;
mod staircase;
mod table;
#[cfg(test)]
mod tests;
mod three;

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use self::factors::Factor;
use crate::arith::{big, euclid};
use crate::ask::Ask;
use crate::error::{Error, Remedy, Result, quote};
use crate::model::{Amount, Natural, Question};
use crate::problem::Unit;
use crate::runtime::{Budget, Cost, Limits};
use crate::search::residues::Residues;

/// The formulas hold a few dozen numbers, some as long as several moves together. This is their memory, as a
/// multiple of the largest move's.
const WORKING_NUMBERS: f64 = 60.0;

impl Question {
    /// The positive totals that no mix reaches. Totals go in steps of 1 or, with decimals, of the last place shown.
    ///
    /// # Errors
    ///
    /// If the moves have a common factor, so that the gaps never end; if the question has stock or any other option; or
    /// if the work would pass a limit.
    ///
    /// # Example
    ///
    /// ```
    /// let nuggets = denumerant::Question::new("6, 9, 20".parse()?).gaps()?;
    /// assert_eq!(nuggets.largest(), Some(43.into()));
    /// assert_eq!(nuggets.count(), 22);
    /// assert!(nuggets.iter()?.skip(4).take(3).eq([5, 7, 8].map(Into::into)));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn gaps(&self) -> Result<Gaps> {
        Gaps::new(self, false)
    }

    /// As [`gaps`](Self::gaps), but among the multiples of the moves' greatest common divisor.
    ///
    /// # Errors
    ///
    /// If the question has stock or any other option, or the work would pass a limit.
    ///
    /// # Example
    ///
    /// ```
    /// let notes = denumerant::Question::new("20, 50".parse()?).gaps_among_multiples()?;
    /// assert!(notes.iter()?.eq([10, 30].map(Into::into)));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn gaps_among_multiples(&self) -> Result<Gaps> {
        Gaps::new(self, true)
    }
}

/// The totals that no mix reaches, from [`Question::gaps`].
pub struct Gaps {
    summary: Summary,
    /// In the order in which they were divided out.
    factors: Vec<Factor>,
    /// The moves that then remain, rising, and their table once it is needed.
    core: Vec<UBig>,
    residues: OnceLock<Residues>,
    smallest: UBig,
    unit: Unit,
    limits: Limits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Summary {
    /// −1 if there is no gap.
    largest: IBig,
    count: UBig,
}

impl Gaps {
    fn new(question: &Question, among_multiples: bool) -> Result<Self> {
        question.only_for(Ask::Gaps)?;
        let budget = Budget::new(&question.limits);
        let (problem, unit) = question.scaled(1.0)?;
        let features = problem.features();
        factors::HANDLES.admit("find the gaps", features)?;
        let step = unit.amount(1);
        if !(among_multiples || step.units.is_one() || step == 1.into()) {
            let step = quote(&step.to_string());
            return Err(Error::invalid(format!("every move is a multiple of {step}, so the gaps never end"))
                .helped_by(&[Remedy::AmongMultiples]));
        }
        let mut core: Vec<UBig> = problem.moves.into_iter().map(|item| item.value).collect();
        let smallest = core.iter().min().cloned().unwrap_or_default();
        let bytes = WORKING_NUMBERS * big::bytes(core.iter().map(big::log2).fold(0.0, f64::max));
        budget.admit("the gaps of these moves", Cost { seconds: 0.0, bytes }, &[Remedy::SmallerMoves])?;
        let factors = factors::divide_out(&mut core, &budget)?;
        let (summary, residues) = match &core[..] {
            [_] => (Summary { largest: IBig::NEG_ONE, count: UBig::ZERO }, None),
            [a, b, c] => (three::summary(a, b, c, &budget)?, None),
            _ => plan::summary(&core, features, &budget)?,
        };
        let summary = factors.iter().rfold(summary, |summary, factor| factor.restore(summary));
        let residues = residues.map_or_else(OnceLock::new, OnceLock::from);
        Ok(Self { summary, factors, core, residues, smallest, unit, limits: question.limits.clone() })
    }

    /// The largest gap, the Frobenius number; `None` if there is no gap.
    pub fn largest(&self) -> Option<Amount> {
        (!self.summary.count.is_zero()).then(|| self.unit.amount(self.summary.largest.clone()))
    }

    /// How many gaps there are: the genus.
    pub fn count(&self) -> Natural {
        Natural(self.summary.count.clone())
    }

    /// Each gap in rising order, lazily.
    ///
    /// # Errors
    ///
    /// If that needs a table that would pass a limit, as for three or more moves of many digits.
    pub fn iter(&self) -> Result<impl Iterator<Item = Amount> + Send + Sync + '_> {
        let budget = Budget::new(&self.limits);
        let residues = self.residues(&budget)?;
        let inverses = self.factors.iter().map(|factor| inverse(&factor.exception, &factor.divisor, &budget));
        let inverses: Vec<UBig> = inverses.collect::<Result<_>>()?;
        let reaches = move |total: &UBig| {
            let mut steps = self.factors.iter().zip(&inverses);
            let rest = steps.try_fold(total.clone(), |total, (factor, inverse)| factor.divide(total, inverse));
            rest.is_some_and(|rest| residues.reaches(&rest))
        };
        // At least half of the totals up to the largest gap are gaps, so testing each is no waste.
        let end = UBig::try_from(&self.summary.largest + 1u8).unwrap_or_default();
        let totals = std::iter::successors(Some(UBig::ONE), |total| Some(total + 1u8));
        let gaps =
            totals.take_while(move |total| *total < end).filter(move |total| *total < self.smallest || !reaches(total));
        Ok(gaps.map(|gap| self.unit.amount(gap)))
    }

    /// The Apéry set: the least total that is reached for each remainder modulo the smallest move, in order of
    /// remainder. The remainders go in the same steps as the gaps.
    ///
    /// # Errors
    ///
    /// If its table would pass a limit. That has one entry for each remainder.
    ///
    /// # Example
    ///
    /// ```
    /// let gaps = denumerant::Question::new("3, 5, 6".parse()?).gaps()?;
    /// assert!(gaps.apery()?.eq([0, 10, 5].map(Into::into)));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn apery(&self) -> Result<impl ExactSizeIterator<Item = Amount> + Send + Sync + '_> {
        let residues = if self.factors.is_empty() {
            Cow::Borrowed(self.residues(&Budget::new(&self.limits))?)
        } else {
            let held = self.residues.get().map_or(0.0, |_| table::cost(table::useful(&self.core)).bytes);
            let moves = factors::multiply_in(self.core.clone(), &self.factors);
            Cow::Owned(table::new(table::useful(&moves), &Budget::new(&self.limits.holding(held)))?)
        };
        let remainders = 0..residues.modulus();
        Ok(remainders
            .map(move |remainder| self.unit.amount(residues.least(remainder).expect("every class is reached"))))
    }

    /// The table of the moves that remain once the factors are divided out.
    fn residues(&self, budget: &Budget) -> Result<&Residues> {
        if let Some(residues) = self.residues.get() {
            return Ok(residues);
        }
        let residues = table::new(table::useful(&self.core), budget)?;
        Ok(self.residues.get_or_init(|| residues))
    }
}

impl fmt::Debug for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gaps").field("largest", &self.largest()).field("count", &self.count()).finish()
    }
}

/// The x below `modulus` with `number`·x ≡ 1. The two have no common factor.
fn inverse(number: &UBig, modulus: &UBig, budget: &Budget) -> Result<UBig> {
    let rest = number % modulus;
    euclid::admit_euclid(rest.bit_len(), 2.0, budget)?;
    Ok(big::inverse_mod(&rest, modulus))
}
