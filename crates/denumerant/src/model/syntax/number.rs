//! Numbers.
//!
//! ```text
//! sum     = [sign] product {sign product}
//! product = power {"*" power}
//! power   = literal ["^" digits]
//! literal = (digits ["." digits] | "." digits) [("e" | "E") [sign] digits]
//! ```
//!
//! The size of each result is known before it is computed, so that a vast one is refused at once.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::error::{Error, Result, quote};
use crate::model::Amount;
use crate::model::amount::power_of_ten;

/// The most digits in a number.
const MOST_DIGITS: f64 = 1_000_000.0;
/// The most digits after the point.
const MOST_DECIMALS: f64 = 10_000.0;
/// The most digits in all the steps of one expression, so that a long sum of vast terms is refused too.
const MOST_DIGITS_OF_WORK: f64 = 10.0 * MOST_DIGITS;

pub(in crate::model) fn number(text: &str) -> Result<Amount> {
    if let Ok(word) = text.parse::<u64>() {
        return Ok(word.into());
    }
    let mut reader = Reader { text, rest: text, work: 0.0 };
    let sum = reader.sum()?;
    if reader.rest.is_empty() { Ok(sum) } else { Err(reader.malformed()) }
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    work: f64,
}

/// The decimal logarithm of the units.
fn magnitude(amount: &Amount) -> f64 {
    big::log2(&(&amount.units).unsigned_abs()).max(0.0) * std::f64::consts::LOG10_2
}

impl Reader<'_> {
    fn sum(&mut self) -> Result<Amount> {
        let negative = self.sign() == Some(true);
        let mut sum = self.product()?;
        if negative {
            sum = -sum;
        }
        while let Some(negative) = self.sign() {
            let term = if negative { -self.product()? } else { self.product()? };
            let decimals = sum.decimals.max(term.decimals);
            self.admit(magnitude(&sum).max(magnitude(&term)), decimals.into())?;
            sum = Amount::new(sum.units_at(decimals) + term.units_at(decimals), decimals);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Amount> {
        let mut product = self.power()?;
        while self.take(&['*']) {
            let factor = self.power()?;
            let decimals = product.decimals + factor.decimals;
            self.admit(magnitude(&product) + magnitude(&factor), decimals.into())?;
            product = Amount::new(product.units * factor.units, decimals);
        }
        Ok(product)
    }

    fn power(&mut self) -> Result<Amount> {
        let base = self.literal()?;
        if !self.take(&['^']) {
            return Ok(base);
        }
        if self.rest.starts_with(['-', '−']) {
            return Err(self.refuse("has a negative power; write a decimal, as in 0.01 or 1e-2"));
        }
        let exponent = self.exponent()?;
        if self.rest.starts_with('^') {
            return Err(self.refuse("can be read in two ways; work out one of its powers"));
        }
        self.admit(magnitude(&base) * exponent, f64::from(base.decimals) * exponent)?;
        // Only 0 and 1 are admitted with an exponent that the cast saturates, and their powers are all alike.
        let units =
            if base.units <= IBig::ONE && exponent > 0.0 { base.units } else { base.units.pow(exponent as usize) };
        Ok(Amount::new(units, base.decimals * exponent as u32))
    }

    fn literal(&mut self) -> Result<Amount> {
        let mut digits = if self.rest.starts_with('.') { String::new() } else { self.digits()? };
        let mut decimals = 0.0;
        if self.take(&['.']) {
            let fraction = self.digits()?;
            decimals = fraction.len() as f64;
            digits += &fraction;
        }
        if self.take(&['e', 'E']) {
            let negative = self.sign() == Some(true);
            decimals -= if negative { -self.exponent()? } else { self.exponent()? };
        }
        let zeros = (-decimals).max(0.0);
        self.admit(digits.len() as f64 - 1.0 + zeros, decimals)?;
        let units: UBig = digits.parse().map_err(|_| self.malformed())?;
        Ok(Amount::new(units * power_of_ten(zeros as u32), decimals.max(0.0) as u32))
    }

    /// A whole exponent. It is exact as far as any that is admitted.
    fn exponent(&mut self) -> Result<f64> {
        Ok(self.digits()?.parse::<u64>().unwrap_or(u64::MAX) as f64)
    }

    /// One or more digits, with single underscores between them.
    fn digits(&mut self) -> Result<String> {
        let end = self.rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(self.rest.len());
        let (digits, rest) = self.rest.split_at(end);
        if digits.split('_').any(str::is_empty) {
            return Err(self.malformed());
        }
        self.rest = rest;
        Ok(digits.replace('_', ""))
    }

    /// Takes a sign, and says whether it is a minus.
    fn sign(&mut self) -> Option<bool> {
        if self.take(&['-', '−']) { Some(true) } else { self.take(&['+']).then_some(false) }
    }

    fn take(&mut self, symbols: &[char]) -> bool {
        self.rest.strip_prefix(symbols).map(|rest| self.rest = rest).is_some()
    }

    fn admit(&mut self, magnitude: f64, decimals: f64) -> Result<()> {
        self.work += magnitude + decimals.max(0.0);
        let excess = if decimals > MOST_DECIMALS {
            format!("has over {MOST_DECIMALS} decimals; round it")
        } else if magnitude > MOST_DIGITS + 0.5 {
            format!("is past the largest number, 10^{MOST_DIGITS}; use a smaller one")
        } else if self.work > MOST_DIGITS_OF_WORK {
            format!("takes over {MOST_DIGITS_OF_WORK} digits to work out; use fewer terms")
        } else {
            return Ok(());
        };
        Err(Error::over_limit(format!("{} {excess}", quote(self.text))))
    }

    fn malformed(&self) -> Error {
        self.refuse(match () {
            () if self.text.contains("**") => "is not a number; write a power with ^, as in 10^18",
            () if self.text.contains(',') => "is not a number; leave out its commas, and use a point for decimals",
            () if self.text.contains(['$', '€', '£', '¥']) => "is not a number; leave out the currency sign",
            () => "is not a number; write one like 20, 10_000, 27.30, 1e18 or 10^9+7",
        })
    }

    fn refuse(&self, reason: &str) -> Error {
        Error::invalid(format!("{} {reason}", quote(self.text)))
    }
}
