//! The count as a closed formula: the [waves], written out in full.
//!
//! A wave of period j with m poles gives m terms of j coefficients each. So the coefficients number a little over the
//! sum of the moves, however vast their least common multiple.

pub(crate) mod json;
mod latex;
mod python;
mod rounding;
mod smooth;
#[cfg(test)]
mod tests;
mod text;

use std::cmp::Reverse;

use dashu_int::ops::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
pub(crate) use smooth::{Polynomial, smooth};

use crate::arith::big;
use crate::ask::Ask;
use crate::count::waves::{self, Coefficients, Holding};
use crate::error::{Error, Remedy, Result};
use crate::model::{Amount, Moves, Natural, Question};
use crate::problem::Features;
use crate::problem::Unit;
use crate::runtime::{Budget, Limits, Meter};

/// The largest sum of the moves, once their common factor is divided out.
const MOST_SUM: u32 = 1_000_000;
/// The most digits that the coefficients may be foreseen to have together.
const MOST_DIGITS: f64 = 1e8;
/// A coefficient is held as an integer, and as text that is copied several times while the formula is written out. Each
/// of its primes stands for 15 digits.
const HOLDING: Holding = Holding { coefficient: 120.0, prime: 8.0 + 6.0 * 15.0, other: 0.0 };

/// The number of mixes as an exact formula in the target n: a polynomial, plus terms whose coefficients repeat.
///
/// It prints as plain text. The look of each form may change, except that fields are only ever added to the JSON.
///
/// ```
/// let formula = denumerant::Question::new("1,2".parse()?).formula()?;
/// assert_eq!(formula.count(10)?, 6);
/// assert!(formula.to_string().contains("round(n/2 + 3/4)"));
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    moves: Moves,
    /// The terms are in the target divided by this.
    unit: Unit,
    terms: Vec<Term>,
    /// A multiple of every term's denominator.
    denominator: UBig,
    limits: Limits,
}

/// One term of a [`Formula`], in lowest terms: numerators\[m mod period\] · m^power / denominator, where m is the target
/// divided by the formula's [unit](Formula::unit).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    power: usize,
    numerators: Vec<IBig>,
    denominator: UBig,
}

impl Question {
    /// The count as a closed formula in the target.
    ///
    /// # Errors
    ///
    /// If a move is not positive; if the question has stock or any other option; if the moves, with their common factor divided out, sum to over
    /// 10^6; if the formula would have over about 10^8 digits; or if the work would pass a limit.
    ///
    /// # Example
    ///
    /// ```
    /// assert_eq!(denumerant::Question::default().formula()?.count(20)?, 4);
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn formula(&self) -> Result<Formula> {
        const HELP: &[Remedy] = &[Remedy::FewerMoves, Remedy::SmallerMoves];
        self.only_for(Ask::Formula)?;
        let (problem, unit) = self.scaled(1.0)?;
        Features::NONE.admit("give a formula", problem.features())?;
        let sum: UBig = problem.values().sum();
        let Some(mut moves) = problem.words().filter(|_| sum <= MOST_SUM.into()) else {
            let about = big::log2(&sum) * std::f64::consts::LOG10_2;
            let size = if about < 18.0 { sum.to_string() } else { format!("10^{about:.0}") };
            return Err(Error::over_limit(format!(
                "the formula would have about {size} coefficients (the moves' sum), over the limit of {MOST_SUM}"
            ))
            .helped_by(HELP));
        };
        moves.sort_unstable();
        let budget = Budget::new(&self.limits);
        let (cost, bits) = waves::cost_in_full(&moves, HOLDING, budget.backend());
        let digits = bits * std::f64::consts::LOG10_2;
        if digits > MOST_DIGITS {
            return Err(Error::over_limit(format!(
                "the formula would have about {digits:.1e} digits, over the limit of {MOST_DIGITS:e}"
            ))
            .helped_by(HELP));
        }
        budget.admit("the formula", cost, HELP)?;

        let waves = waves::in_full(&moves, HOLDING, &budget, |wave| Term::all_of(wave, &budget))?;
        let mut terms: Vec<Term> = waves.into_iter().flatten().collect();
        terms.sort_unstable_by_key(|term| (term.period(), Reverse(term.power)));
        let denominator = terms.iter().try_fold(UBig::ONE, |multiple, term| {
            budget.check().map(|()| &term.denominator / (&multiple).gcd(&term.denominator) * multiple)
        })?;
        Ok(Formula { moves: self.moves.clone(), unit, terms, denominator, limits: self.limits.clone() })
    }
}

impl Formula {
    /// The formula's value: how many ways total exactly `target`. A negative or unreachable target has none.
    ///
    /// # Errors
    ///
    /// If the count has so many digits that it would pass the question's limits.
    ///
    /// # Example
    ///
    /// ```
    /// let formula = denumerant::Question::new("0.05, 0.10".parse()?).formula()?;
    /// assert_eq!(formula.count(1)?, 11);
    /// assert_eq!(formula.count(-1)?, 0);
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn count(&self, target: impl Into<Amount>) -> Result<Natural> {
        let Some(target) = self.unit.exact(&target.into()) else { return Ok(Natural::default()) };
        let (budget, powers) = (Budget::new(&self.limits), self.moves.as_slice().len());
        let cost = waves::cost_to_evaluate(powers, &self.denominator, &target);
        budget.admit("the formula's value", cost, &[Remedy::SmallerTarget])?;
        let mut coefficients = vec![IBig::ZERO; powers];
        for terms in self.terms.chunk_by(|a, b| a.period() == b.period()) {
            let place = &target % terms[0].period();
            for term in terms {
                coefficients[term.power] += &term.numerators[place] * (&self.denominator / &term.denominator);
            }
        }
        let value = waves::evaluate(&mut coefficients, &target, |exact| exact, cost.seconds, &mut Meter::new(&budget))?;
        Ok(Natural(value.unsigned_abs() / &self.denominator))
    }

    /// The moves that it counts with.
    ///
    /// # Example
    ///
    /// ```
    /// assert_eq!(denumerant::Question::default().formula()?.moves().as_slice().len(), 3);
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The terms, whose sum is the count: by rising period, and then by falling power. None is zero.
    ///
    /// # Example
    ///
    /// ```
    /// // The count is m/2 + 3/4 + [1, -1][m mod 2]/4.
    /// let formula = denumerant::Question::new("1,2".parse()?).formula()?;
    /// let last = &formula.terms()[2];
    /// assert_eq!((last.power(), last.period(), last.denominator()), (0, 2, 4.into()));
    /// assert!(last.numerators().eq([1.into(), (-1).into()]));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The moves' greatest common divisor. Only its multiples have a way, and the terms are in the target divided by it.
    ///
    /// # Example
    ///
    /// ```
    /// assert_eq!(denumerant::Question::new("0.10, 0.25".parse()?).formula()?.unit().to_string(), "0.05");
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn unit(&self) -> Amount {
        self.unit.amount(1)
    }

    /// The moves' values as they were given. Names are no part of a formula.
    fn values(&self) -> impl Iterator<Item = &Amount> {
        self.moves.as_slice().iter().map(|item| item.value())
    }

    /// The unit as it is written after a slash.
    fn divisor(&self) -> String {
        let unit = self.unit();
        if unit.to_natural().is_none() && unit.is_fraction() { format!("({unit})") } else { unit.to_string() }
    }

    /// The letter that the terms are in: the target n, or m = n / unit.
    fn variable(&self) -> char {
        if self.unit() == 1.into() { 'n' } else { 'm' }
    }
}

impl Term {
    /// The exponent of m.
    pub fn power(&self) -> usize {
        self.power
    }

    /// How many numerators there are. It is 1 for the terms of the polynomial.
    pub fn period(&self) -> usize {
        self.numerators.len()
    }

    /// The numerator for each remainder of m modulo the period, from 0 up. They are whole, and may be negative.
    pub fn numerators(&self) -> impl ExactSizeIterator<Item = Amount> {
        self.numerators.iter().map(|numerator| Amount::new(numerator.clone(), 0))
    }

    /// The denominator that the numerators share.
    pub fn denominator(&self) -> Natural {
        Natural(self.denominator.clone())
    }

    fn all_of(wave: Coefficients, budget: &Budget<'_>) -> Result<Vec<Self>> {
        let mut rows = Vec::from_iter((0..wave.depth).map(|_| Vec::with_capacity(wave.period)));
        for (index, numerator) in wave.numerators.into_iter().enumerate() {
            rows[index % wave.depth].push(numerator);
        }
        let rows = rows.into_iter().enumerate().filter(|(_, row)| !row.iter().all(IBig::is_zero));
        let in_lowest_terms = |(power, mut numerators): (usize, Vec<IBig>)| {
            let common = numerators.iter().fold(wave.denominator.clone(), |common, numerator| common.gcd(numerator));
            numerators.iter_mut().for_each(|numerator| *numerator /= &common);
            budget.check().map(|()| Self { power, numerators, denominator: &wave.denominator / common })
        };
        rows.map(in_lowest_terms).collect()
    }

    /// The sign and size of a coefficient that never changes; `true` stands for minus.
    fn constant(&self) -> Option<(bool, UBig)> {
        let [numerator] = &self.numerators[..] else { return None };
        Some((*numerator < IBig::ZERO, numerator.unsigned_abs()))
    }
}
