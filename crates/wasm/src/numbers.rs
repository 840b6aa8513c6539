//! Numbers, stock and lengths, in both directions. A long `bigint` crosses in hexadecimal, which takes linear time.

use denumerant::unstable::quote;
use denumerant::{Amount, Bounds, Natural};
use denumerant_present::binding::floats;
use js_sys::{Array, BigInt};
use wasm_bindgen::prelude::*;

use crate::errors::{Failure, Result};
use crate::values::{array, optional, or_null};

/// A number of any type that the functions take.
pub(crate) fn amount(given: &JsValue) -> Result<Amount> {
    if let Some(number) = given.as_f64() {
        from_number(number)
    } else if let Some(text) = given.as_string() {
        Ok(text.parse()?)
    } else if given.is_bigint() {
        from_bigint(given.unchecked_ref())
    } else {
        Err(Failure::wrong_type("a bigint, a number or a string", given))
    }
}

/// A `number` means its shortest decimal, without binary noise.
pub(crate) fn from_number(number: f64) -> Result<Amount> {
    const LEAST_LONG_NUMBER: f64 = 10u64.pow(floats::SOUND_DIGITS as u32) as f64;
    if number.fract() == 0.0 && number.abs() < LEAST_LONG_NUMBER {
        return Ok((number as i64).into());
    }
    if number.is_infinite() {
        return Err(Failure::invalid("Infinity is no amount; for an open end or no limit, give null"));
    }
    let shortest = number.to_string();
    if let Some(short) = floats::without_noise(&shortest) {
        return Ok(short);
    }
    rounding_error(&shortest).map_or_else(|| Ok(shortest.parse()?), |refusal| Err(Failure::invalid(refusal)))
}

/// Why a `number` with this shortest decimal is taken for a rounding error, if it is.
pub(crate) fn rounding_error(shortest: &str) -> Option<String> {
    let (most, remedy) = (floats::SOUND_DIGITS, "round it, or give a bigint or a string");
    let refusal = || format!("the number {shortest} needs over {most} digits; {remedy}");
    (floats::significant_digits(shortest) > most).then(refusal)
}

fn from_bigint(integer: &BigInt) -> Result<Amount> {
    let text = String::from(integer.to_string(16).map_err(JsValue::from)?);
    let (is_negative, digits) = text.strip_prefix('-').map_or((false, &*text), |digits| (true, digits));
    let digit = |&digit: &u8| char::from(digit).to_digit(16).unwrap_or_default() as u8;
    let byte = |pair: &[u8]| pair.iter().map(digit).fold(0, |high, low| high << 4 | low);
    let magnitude = Amount::from(Natural::from_le_bytes(&Vec::from_iter(digits.as_bytes().rchunks(2).map(byte))));
    Ok(if is_negative { -magnitude } else { magnitude })
}

/// A whole number, 0 or more.
pub(crate) fn natural(given: &JsValue) -> Result<Natural> {
    let amount = amount(given)?;
    let refusal = || Failure::invalid(format!("{} must be a whole number, 0 or more", quote(&amount.to_string())));
    amount.to_natural().ok_or_else(refusal)
}

/// A whole number as a `u64`. Anything larger is as good as no limit.
pub(crate) fn saturated(given: &JsValue) -> Result<u64> {
    Ok(natural(given)?.to_u64().unwrap_or(u64::MAX))
}

/// One number is the most uses.
pub(crate) fn stock(given: &JsValue) -> Result<Bounds> {
    match given.as_string() {
        Some(text) => Ok(Bounds::parse_stock(&text)?),
        None => bounds(given, Bounds::at_most),
    }
}

/// One number is the exact length.
pub(crate) fn length(given: &JsValue) -> Result<Bounds> {
    match given.as_string() {
        Some(text) if text.contains("..") => Ok(text.parse()?),
        _ => bounds(given, Bounds::exactly),
    }
}

/// A pair `[least, most]`, or one number, which means `single`.
fn bounds(given: &JsValue, single: fn(Natural) -> Bounds) -> Result<Bounds> {
    let Some(pair) = given.dyn_ref::<Array>() else { return natural(given).map(single) };
    if pair.length() != 2 {
        return Err(Failure::invalid("give a pair [least, most], with null for an open end"));
    }
    Ok(Bounds::new(optional(&pair.get(0), natural)?.unwrap_or_default(), optional(&pair.get(1), natural)?)?)
}

/// The shortest form that [`stock`] reads back: the most uses, or else a pair.
pub(crate) fn to_stock(stock: &Bounds) -> Result<JsValue> {
    let (least, most) = stock.ends();
    match most.as_ref().map(to_bigint).transpose()? {
        Some(most) if least == 0 => Ok(most),
        most => Ok(array([to_bigint(&least)?, or_null(most)])),
    }
}

pub(crate) fn to_bigint(number: &Natural) -> Result<JsValue> {
    if let Some(word) = number.to_u64() {
        return Ok(word.into());
    }
    let bytes = number.to_le_bytes();
    let digits = bytes.iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
    let mut text = String::with_capacity(2 + 2 * bytes.len());
    text.extend("0x".chars().chain(digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))));
    let too_long = |_| {
        let bits = 8 * bytes.len() as u64;
        Failure::over_limit(format!("the answer has about {bits} bits, more than a bigint of this JavaScript holds"))
    };
    BigInt::new(&text.into()).map(JsValue::from).map_err(too_long)
}

/// For an amount that is a whole number.
pub(crate) fn to_signed_bigint(whole: &Amount) -> Result<JsValue> {
    match whole.to_natural() {
        Some(magnitude) => to_bigint(&magnitude),
        None => Ok(-to_bigint(&(-whole.clone()).to_natural().unwrap_or_default())?),
    }
}
