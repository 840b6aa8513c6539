//! The totals that no mix reaches.
//!
//! If every move but a is a multiple of d, a total t is reached exactly when (t − c·a)/d is reached by a and the other
//! moves divided by d, where c < d makes that quotient whole. So the largest gap is d·F + (d − 1)·a and the number of
//! gaps is d·N + (d − 1)(a − 1)/2, with F and N those of the divided moves (Johnson; Rødseth). That settles two moves
//! outright. Three that remain go to [`three`], and more to a table of [`Residues`] of the smallest.

mod factors;
#[cfg(test)]
mod tests;
mod three;

use std::fmt;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use self::factors::Factor;
use crate::arith::{big, euclid};
use crate::error::{Error, Remedy, Result, quote};
use crate::model::{Amount, Natural, Question};
use crate::problem::Unit;
use crate::runtime::{Budget, Cost, Limits, Meter, costs, units};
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
    /// The moves that then remain, rising, and their table if it was needed.
    core: Vec<UBig>,
    residues: Option<Residues>,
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
        question.only_with("gaps", &[])?;
        let budget = Budget::new(&question.limits);
        let (problem, unit) = question.scaled(1.0)?;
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
            _ => {
                let residues = table(&core, &budget)?;
                let (highest, count) = residues.highest_and_gaps();
                (Summary { largest: IBig::from(highest) - &core[0], count }, Some(residues))
            }
        };
        let summary = factors.iter().rfold(summary, |summary, factor| factor.restore(summary));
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
    /// If that needs a table that would pass a limit, as for three moves of many digits.
    pub fn iter(&self) -> Result<impl Iterator<Item = Amount> + Send + Sync + '_> {
        let budget = Budget::new(&self.limits);
        let made = if self.residues.is_none() { Some(table(&self.core, &budget)?) } else { None };
        let inverses = self.factors.iter().map(|factor| inverse(&factor.exception, &factor.divisor, &budget));
        let inverses: Vec<UBig> = inverses.collect::<Result<_>>()?;
        let reaches = move |total: &UBig| {
            let mut steps = self.factors.iter().zip(&inverses);
            let rest = steps.try_fold(total.clone(), |total, (factor, inverse)| factor.divide(total, inverse));
            rest.is_some_and(|rest| made.iter().chain(&self.residues).all(|residues| residues.reaches(&rest)))
        };
        // At least half of the totals up to the largest gap are gaps, so testing each is no waste.
        let end = UBig::try_from(&self.summary.largest + 1u8).unwrap_or_default();
        let totals = std::iter::successors(Some(UBig::ONE), |total| Some(total + 1u8));
        let gaps =
            totals.take_while(move |total| *total < end).filter(move |total| *total < self.smallest || !reaches(total));
        Ok(gaps.map(|gap| self.unit.amount(gap)))
    }
}

impl fmt::Debug for Gaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gaps").field("largest", &self.largest()).field("count", &self.count()).finish()
    }
}

/// The table of residues for moves in rising order.
fn table(moves: &[UBig], budget: &Budget) -> Result<Residues> {
    let modulus = big::approx(&moves[0]);
    // Once the first few moves have no common factor, they reach every total past the product of their least and
    // their largest. So a move beyond that product adds nothing.
    let mut divisor = UBig::ZERO;
    let last_needed = moves.iter().find(|&value| {
        divisor = big::gcd_of([&divisor, value]);
        divisor.is_one()
    });
    let beyond = &moves[0] * last_needed.expect("the moves have no common factor");
    let moves = &moves[..moves.partition_point(|value| *value <= beyond)];
    // At most one move in each class is of use.
    let largest = &moves[moves.len() - 1];
    let mut cost = Residues::cost(modulus, moves.len().min(modulus as usize) - 1, largest);
    // A table of big integers is copied, in whole or in part, while a move is added.
    cost.bytes *= if largest.bit_len() < u128::BITS as usize { 1.0 } else { 2.0 };
    // The number of moves changes the table's time, but not its size.
    let remedies = [Remedy::SmallerLeastMove, Remedy::FewerMoves];
    budget.admit("the table of residues", cost, &remedies[..if cost.bytes <= budget.memory() { 2 } else { 1 }])?;
    budget.detail(|| format!("a table of {} residues, estimated at {}", moves[0], units::seconds(cost.seconds)));
    let (mut residues, mut meter) = (Residues::new(&moves[0], budget)?, Meter::new(budget));
    for value in &moves[1..] {
        // The table meters its own passes, but not the look-up by which it passes over a move.
        meter.spend(costs::SCATTERED_READ + costs::MODULAR_PRODUCT * value.as_words().len() as f64)?;
        residues.add(value, budget)?;
    }
    Ok(residues)
}

/// The x below `modulus` with `number`·x ≡ 1. The two have no common factor.
fn inverse(number: &UBig, modulus: &UBig, budget: &Budget) -> Result<UBig> {
    let rest = number % modulus;
    euclid::admit_euclid(rest.bit_len(), 2.0, budget)?;
    Ok(big::inverse_mod(&rest, modulus))
}
