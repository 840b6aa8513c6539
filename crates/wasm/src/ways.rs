//! The object behind the iterator of `mixes`.

use std::ops::ControlFlow;

use wasm_bindgen::prelude::*;

use crate::errors::Result;
use crate::way::WayConverter;

/// The ways that are still to come, and how many of them `limit` allows.
#[wasm_bindgen]
pub struct Ways {
    ways: denumerant::Ways,
    left: u64,
    converter: WayConverter,
}

impl Ways {
    pub(crate) fn new(ways: denumerant::Ways, left: u64) -> Self {
        Self { ways, left, converter: WayConverter::default() }
    }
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
