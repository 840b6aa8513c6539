//! `mixes` and `sample`: the functions that go through the ways.

use std::ops::ControlFlow;

use denumerant::Targets;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::asked::Asked;
use crate::errors::{Concerning, Result};
use crate::numbers::{amount, natural, saturated};
use crate::options::Options;
use crate::way::{self, WayConverter};

/// The ways that are still to come, and how many of them `limit` allows.
#[wasm_bindgen]
pub struct Ways {
    ways: denumerant::Ways,
    left: u64,
    converter: WayConverter,
}

/// The target may be a range, as text.
#[wasm_bindgen]
pub fn mixes(target: &JsValue, moves: &JsValue, options: &JsValue) -> Result<Ways> {
    let options = Options::read(options, &["skip", "limit"])?;
    let (skip, limit) = (options.own("skip", natural)?, options.own("limit", saturated)?);
    let targets = match target.as_string() {
        Some(text) => text.parse().concerning("target")?,
        None => Targets::from(amount(target).concerning("target")?),
    };
    let mut ways = Asked::new(moves, options)?.question.list(targets)?;
    if let Some(skip) = skip {
        ways.jump(skip)?;
    }
    Ok(Ways { ways, left: limit.unwrap_or(u64::MAX), converter: WayConverter::default() })
}

#[wasm_bindgen]
impl Ways {
    /// The parts of the next way, or `undefined` after the last.
    pub fn advance(&mut self) -> Result<JsValue> {
        if self.left == 0 {
            return Ok(JsValue::UNDEFINED);
        }
        self.left -= 1;
        match self.ways.advance(|| ControlFlow::Continue(()))? {
            Some((way, _)) => Ok(self.converter.convert(way)?.0),
            None => Ok(JsValue::UNDEFINED),
        }
    }
}

/// The parts of each way that is drawn.
#[wasm_bindgen]
pub fn sample(target: &JsValue, moves: &JsValue, options: &JsValue) -> Result<Array> {
    let options = Options::read(options, &["draws", "seed"])?;
    let (draws, seed) = (options.own("draws", saturated)?.unwrap_or(1), options.own("seed", natural)?);
    let (asked, target) = Asked::about(target, moves, options)?;
    let mut gatherer = asked.gatherer();
    gatherer.expect(&draws.into())?;
    way::gather(&mut asked.question.sample(target, draws, seed)?, gatherer)
}
