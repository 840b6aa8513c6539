//! Numbers.
//!
//! ```text
//! sum     = [sign] term {sign term}
//! term    = product ["/" power]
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
use crate::model::scale::MOST_DECIMALS;
use crate::model::{Amount, Scale, power_of_ten};

/// The most digits in a number.
const MOST_DIGITS: f64 = 1_000_000.0;
/// The most digits in all the steps of one expression, so that a long sum of vast terms is refused too.
const MOST_DIGITS_OF_WORK: f64 = 10.0 * MOST_DIGITS;

/// What to do with a time such as `10:00`.
pub(super) const TIMES_IN_SECONDS: &str =
    "write all times in seconds, in the target and in the moves, since `3:53` is a move of 3 with a stock of 53";

pub(in crate::model) fn number(text: &str) -> Result<Amount> {
    if let Ok(word) = text.parse::<u64>() {
        return Ok(word.into());
    }
    let mut reader = Reader { text, rest: text, work: 0.0 };
    let sum = reader.sum()?;
    if !reader.rest.is_empty() {
        return Err(reader.malformed());
    }
    if sum.is_fraction() { as_mixed_number(sum, text) } else { Ok(sum) }
}

/// Whether it is a whole number in plain digits.
pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
}

/// A fraction in plain digits that is less than 1, as the end of a mixed number is.
pub(super) fn proper_fraction(text: &str) -> Option<Amount> {
    let is_plain = text.split_once('/').is_some_and(|(above, below)| is_digits(above) && is_digits(below));
    is_plain.then(|| number(text).ok())?.filter(|fraction| *fraction < 1.into())
}

/// If `text` is a whole number and a proper fraction, its `sum` keeps that form. A rule or a drawing writes 92⅝ as
/// `92-5/8`, and a reader may take `-1+3/8` for −1⅜, so those are refused.
fn as_mixed_number(sum: Amount, text: &str) -> Result<Amount> {
    let unsigned = text.trim_start_matches(['+', '-', '−']);
    let Some((whole, rest)) = unsigned.split_once(['+', '-', '−']).filter(|(whole, _)| is_digits(whole)) else {
        return Ok(sum);
    };
    let Some(fraction) = proper_fraction(rest) else { return Ok(sum) };
    let mixed = match (text.starts_with(['-', '−']), unsigned.contains('+')) {
        (false, true) | (true, false) => {
            let scale = Scale::Mixed(fraction.scale.denominator().into());
            return Ok(Amount { units: sum.units_at(&scale), scale });
        }
        (false, false) => format!("{whole}+{rest}"),
        (true, true) => format!("-{whole}-{rest}"),
    };
    let [text, mixed, sum] = [text, &mixed, &sum.to_string()].map(quote);
    Err(Error::invalid(format!("{text} is in doubt; write {mixed} for the mixed number, or {sum} for the difference")))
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
        let mut sum = self.term()?;
        if negative {
            sum = -sum;
        }
        while let Some(negative) = self.sign() {
            let term = if negative { self.term()? } else { -self.term()? };
            self.admit(magnitude(&sum).max(magnitude(&term)), sum.scale.common(&term.scale).digits() as f64)?;
            sum = &sum - &term;
        }
        Ok(sum)
    }

    fn term(&mut self) -> Result<Amount> {
        let numerator = self.product()?;
        if !self.take(&['/']) {
            return Ok(numerator);
        }
        let denominator = self.power()?;
        self.admit(0.0, magnitude(&denominator))?;
        if numerator.decimals() > 0 || denominator.decimals() > 0 {
            return Err(self.refuse("has a fraction with decimals; write it in whole numbers, as in 3/8"));
        } else if denominator.units.is_zero() {
            return Err(self.refuse("divides by zero"));
        } else if self.rest.starts_with(['/', '*']) {
            return Err(self.refuse("can be read in two ways; write one numerator over one denominator"));
        }
        Ok(Amount { units: numerator.units, scale: Scale::fraction(denominator.units.unsigned_abs()) })
    }

    fn product(&mut self) -> Result<Amount> {
        let mut product = self.power()?;
        while self.take(&['*']) {
            let factor = self.power()?;
            let decimals = product.decimals() + factor.decimals();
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
        self.admit(magnitude(&base) * exponent, f64::from(base.decimals()) * exponent)?;
        let decimals = base.decimals() * exponent as u32;
        // Only 0 and 1 are admitted with an exponent that the cast saturates, and their powers are all alike.
        let units =
            if base.units <= IBig::ONE && exponent > 0.0 { base.units } else { base.units.pow(exponent as usize) };
        Ok(Amount::new(units, decimals))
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
        let excess = if decimals > MOST_DECIMALS as f64 {
            format!("has over {MOST_DECIMALS} decimals, or digits in its denominator; round it")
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
        if self.text.contains(':') {
            return self.refuse(&format!("is not a number; {TIMES_IN_SECONDS}"));
        }
        self.refuse(match () {
            () if self.text.contains("**") => "is not a number; write a power as 1e18, or with ^ as in \"10^18\"",
            () if self.text.contains(',') => "is not a number; leave out its commas, and use a point for decimals",
            () if self.text.contains(['$', '€', '£', '¥']) => "is not a number; leave out the currency sign",
            () => "is not a number; write one like 20, 10_000, 27.30, 3/8, 1e18 or 1e9+7",
        })
    }

    fn refuse(&self, reason: &str) -> Error {
        Error::invalid(format!("{} {reason}", quote(self.text)))
    }
}
