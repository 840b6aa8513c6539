//! A way, as the `WayParts` of web/package/src/answers.ts.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use denumerant::Way;
use js_sys::{Array, Uint32Array};
use wasm_bindgen::JsValue;

use crate::errors::Result;
use crate::lists::{Gatherer, VALUE_BYTES, long_bytes};
use crate::moves::to_move;
use crate::numbers::to_bigint;
use crate::values::{array, or_null};

/// What JavaScript takes for a way without moves, for each move that is used, and for each place in an array.
const WAY_BYTES: f64 = 12.0 * VALUE_BYTES;
const USED_MOVE_BYTES: f64 = 3.0 * VALUE_BYTES;
const PLACE_BYTES: f64 = 8.0;

/// Hands over the ways of one question. They share one object for each move.
#[derive(Default)]
pub(crate) struct WayConverter {
    moves: BTreeMap<usize, JsValue>,
}

impl WayConverter {
    /// The parts, and the bytes that the way will take.
    pub(crate) fn convert(&mut self, way: &Way) -> Result<(JsValue, f64)> {
        let (text, used) = (way.to_string(), Array::new());
        // The text has two bytes a character once it holds a `×`.
        let mut bytes = WAY_BYTES + 2.0 * text.len() as f64;
        bytes += PLACE_BYTES * (way.uses().len() + way.terms().len()) as f64;
        for (index, uses) in way.uses().iter().enumerate().filter(|(_, uses)| **uses != 0) {
            let item = match self.moves.entry(index) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(to_move(&way.moves().as_slice()[index])?),
            };
            used.push(&Array::of3(&index.into(), item, &to_bigint(uses)?));
            bytes += USED_MOVE_BYTES + long_bytes(uses);
        }
        let sequence = way.sequence().map(|sequence| Vec::from_iter(sequence.iter().map(|&index| index as u32)));
        let parts = [
            text.into(),
            way.total().to_string().into(),
            to_bigint(&way.length())?,
            or_null(way.price().map(|price| price.to_string())),
            or_null(sequence.as_deref().map(Uint32Array::from)),
            or_null(way.names().map(array)),
            way.uses().len().into(),
            used.into(),
        ];
        Ok((array(parts), bytes))
    }
}

pub(crate) fn gather(ways: &mut dyn Iterator<Item = denumerant::Result<Way>>, mut gatherer: Gatherer) -> Result<Array> {
    let mut converter = WayConverter::default();
    for way in ways {
        let (parts, bytes) = converter.convert(&way?)?;
        gatherer.push(&parts, bytes)?;
    }
    Ok(gatherer.finish())
}
