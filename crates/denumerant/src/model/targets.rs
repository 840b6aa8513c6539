//! One target, or an evenly spaced range of them.

use std::str::FromStr;

use dashu_int::{IBig, UBig};

use super::{Amount, Natural, syntax};
use crate::error::{Error, Result, quote};

/// A single target, or an inclusive, rising range of them: `20`, `0..100`, `0..100..5`.
///
/// ```
/// let prices: denumerant::Targets = "0.10..0.20..0.05".parse()?;
/// let all: Vec<String> = prices.iter().map(|price| price.to_string()).collect();
/// assert_eq!(all, ["0.10", "0.15", "0.20"]);
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Targets {
    /// The first target, with the decimals of all of them.
    pub(crate) first: Amount,
    /// In the units of `first`.
    pub(crate) step: UBig,
    /// How many targets there are; at least one.
    pub(crate) len: UBig,
    is_range: bool,
}

impl Targets {
    /// From `first` up to `last`, which is included if the steps reach it.
    ///
    /// # Errors
    ///
    /// If `last` is below `first`, or `step` is not positive.
    pub fn range(first: impl Into<Amount>, last: impl Into<Amount>, step: impl Into<Amount>) -> Result<Self> {
        let (first, last, step) = (first.into(), last.into(), step.into());
        let decimals = first.decimals.max(last.decimals).max(step.decimals);
        let Some(step) = UBig::try_from(step.units_at(decimals)).ok().filter(|step| !step.is_zero()) else {
            let written = quote(&format!("{first}..{last}..{step}"));
            return Err(Error::invalid(format!("the range {written} never rises; give it a positive step")));
        };
        let Ok(width) = UBig::try_from(last.units_at(decimals) - first.units_at(decimals)) else {
            let (written, mended) = (quote(&format!("{first}..{last}")), quote(&format!("{last}..{first}")));
            return Err(Error::invalid(format!("the range {written} runs backwards; write {mended}")));
        };
        let first = Amount::new(first.units_at(decimals), decimals);
        Ok(Self { first, len: width / &step + UBig::ONE, step, is_range: true })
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
        (!self.is_range).then_some(&self.first)
    }

    /// How many targets there are: at least one.
    pub fn len(&self) -> Natural {
        Natural(self.len.clone())
    }

    /// Each target, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = Amount> + Send + Sync + use<> {
        let (step, last) = (IBig::from(self.step.clone()), self.last().units);
        std::iter::successors(Some(self.first.clone()), move |target| {
            (target.units != last).then(|| Amount::new(&target.units + &step, target.decimals))
        })
    }

    pub(crate) fn last(&self) -> Amount {
        Amount::new(&self.first.units + &self.step * (&self.len - UBig::ONE), self.first.decimals)
    }
}

impl<T: Into<Amount>> From<T> for Targets {
    fn from(target: T) -> Self {
        Self { first: target.into(), step: UBig::ONE, len: UBig::ONE, is_range: false }
    }
}

impl FromStr for Targets {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        syntax::range(text.trim())
    }
}
