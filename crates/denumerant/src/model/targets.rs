//! One target, or an evenly spaced range of them.

use std::str::FromStr;

use dashu_int::{IBig, UBig};

use super::{Amount, Natural, syntax};
use crate::error::{Error, Result, quote};

/// A single target, or an inclusive, rising range of them: `20`, `0..100`, `0..100..5`.
///
/// A range that is written without a step goes in steps of 1, but to a [list](super::Question::list) it means every
/// total between its ends. If those have decimals or are fractions, it is only for a list.
///
/// ```
/// let prices: denumerant::Targets = "0.10..0.20..0.05".parse()?;
/// let all: Vec<String> = prices.iter().map(|price| price.to_string()).collect();
/// assert_eq!(all, ["0.10", "0.15", "0.20"]);
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Targets {
    /// The first target, in the scale of all of them.
    pub(crate) first: Amount,
    /// In the units of `first`.
    pub(crate) step: UBig,
    /// How many targets there are; at least one.
    pub(crate) len: UBig,
    written: Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Written {
    AsNumber,
    WithStep,
    WithoutStep,
}

impl Targets {
    /// From `first` up to `last`, which is included if the steps reach it.
    ///
    /// # Errors
    ///
    /// If `last` is below `first`, or `step` is not positive.
    pub fn range(first: impl Into<Amount>, last: impl Into<Amount>, step: impl Into<Amount>) -> Result<Self> {
        let (first, last, step) = (first.into(), last.into(), step.into());
        let scale = first.scale.common(&last.scale).common(&step.scale);
        let Some(step) = UBig::try_from(step.units_at(&scale)).ok().filter(|step| !step.is_zero()) else {
            let written = quote(&format!("{first}..{last}..{step}"));
            return Err(Error::invalid(format!("the range {written} never rises; give it a positive step")));
        };
        let Ok(width) = UBig::try_from(last.units_at(&scale) - first.units_at(&scale)) else {
            let (written, mended) = (quote(&format!("{first}..{last}")), quote(&format!("{last}..{first}")));
            return Err(Error::invalid(format!("the range {written} runs backwards; write {mended}")));
        };
        let first = Amount { units: first.units_at(&scale), scale };
        Ok(Self { first, len: width / &step + UBig::ONE, step, written: Written::WithStep })
    }

    /// Its step is the least that its ends can show, so that it reaches the last.
    pub(super) fn without_step(first: Amount, last: Amount) -> Result<Self> {
        let step = first.scale.common(&last.scale).amount(1);
        Ok(Self { written: Written::WithoutStep, ..Self::range(first, last, step)? })
    }

    /// Whether it stands for every total between its ends, where totals are listed.
    pub(crate) fn is_without_step(&self) -> bool {
        self.written == Written::WithoutStep
    }

    /// Refuses a range whose targets are in doubt, as those of `0.5..2.5` are.
    pub fn require_step(&self) -> Result<()> {
        if !self.is_without_step() || self.first.scale.denominator().is_one() || self.len.is_zero() {
            return Ok(());
        }
        let range = format!("{}..{}", self.at(&UBig::ZERO), self.last());
        let [range, mended] = [&range, &format!("{range}..{}", self.first.scale.amount(1))].map(|text| quote(text));
        Err(Error::invalid(format!("the range {range} is not in whole numbers, so give its step: {mended}")))
    }

    /// Reads a word that may hold commas, where only one reading is possible: `1,000,000` is a million, and `20,13,0`
    /// is three targets.
    ///
    /// # Errors
    ///
    /// If it is malformed, or has two readings, as `1,000` and `27,30` do.
    pub fn parse_list(word: &str) -> Result<Vec<Self>> {
        syntax::target_list(word.trim())
    }

    /// The target, unless this is a range (even a range of one).
    pub fn single(&self) -> Option<&Amount> {
        (self.written == Written::AsNumber).then_some(&self.first)
    }

    /// How many targets there are: at least one.
    pub fn len(&self) -> Natural {
        Natural(self.len.clone())
    }

    /// Each target, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = Amount> + Send + Sync + use<> {
        let (Amount { units, scale }, step) = (self.first.clone(), IBig::from(self.step.clone()));
        let last = &units + &step * (&self.len - UBig::ONE);
        let later = std::iter::successors(Some(units), move |units| (*units != last).then(|| units + &step)).skip(1);
        std::iter::once(self.at(&UBig::ZERO)).chain(later.map(move |units| scale.amount(units)))
    }

    /// The target after `steps` steps.
    pub(crate) fn at(&self, steps: &UBig) -> Amount {
        self.single().cloned().unwrap_or_else(|| self.first.scale.amount(&self.first.units + &self.step * steps))
    }

    /// The greatest target.
    pub(crate) fn last(&self) -> Amount {
        self.at(&(&self.len - UBig::ONE))
    }

    /// The least target and the greatest.
    pub fn ends(&self) -> [Amount; 2] {
        [self.first.clone(), self.last()]
    }
}

impl<T: Into<Amount>> From<T> for Targets {
    fn from(target: T) -> Self {
        Self { first: target.into(), step: UBig::ONE, len: UBig::ONE, written: Written::AsNumber }
    }
}

impl FromStr for Targets {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        syntax::window(text.trim())
    }
}
