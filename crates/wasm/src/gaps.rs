//! `gaps`, `frobenius`, `genus` and `apery`.

use denumerant::{Amount, Gaps, Natural};
use denumerant_present::read::Purpose;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::asked::Asked;
use crate::errors::Result;
use crate::lists::Gatherer;
use crate::numbers::to_bigint;
use crate::options::Options;
use crate::values::flag;

/// The totals that no mix reaches, as strings.
#[wasm_bindgen]
pub fn gaps(moves: &JsValue, options: &JsValue) -> Result<Array> {
    let (gaps, mut gatherer) = find(moves, options)?;
    gatherer.expect(&gaps.count())?;
    gather(gaps.iter()?, gatherer)
}

/// The largest gap, or -1.
#[wasm_bindgen]
pub fn frobenius(moves: &JsValue, options: &JsValue) -> Result<String> {
    Ok(find(moves, options)?.0.largest().unwrap_or_else(|| (-1).into()).to_string())
}

/// The number of gaps, as a `bigint`.
#[wasm_bindgen]
pub fn genus(moves: &JsValue, options: &JsValue) -> Result<JsValue> {
    to_bigint(&find(moves, options)?.0.count())
}

/// The Apéry set, as strings.
#[wasm_bindgen]
pub fn apery(moves: &JsValue, options: &JsValue) -> Result<Array> {
    let (gaps, mut gatherer) = find(moves, options)?;
    let totals = gaps.apery()?;
    gatherer.expect(&Natural::from(totals.len() as u64))?;
    gather(totals, gatherer)
}

fn gather(mut totals: impl Iterator<Item = Amount>, mut gatherer: Gatherer) -> Result<Array> {
    totals.try_for_each(|total| gatherer.push_amount(&total))?;
    Ok(gatherer.finish())
}

fn find(moves: &JsValue, options: &JsValue) -> Result<(Gaps, Gatherer)> {
    let options = Options::read(options, &["multiples"])?;
    let among_multiples = options.own("multiples", flag)? == Some(true);
    let asked = Asked::new(moves, options.serving(Purpose::Stockless))?;
    let gaps = if among_multiples { asked.question.gaps_among_multiples() } else { asked.question.gaps() };
    Ok((gaps?, asked.gatherer()))
}
