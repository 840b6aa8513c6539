//! The moves of a file or of pasted cells, and the view of how they were read.

use denumerant::Moves;
use denumerant_present::read::{self, Preview, PreviewColumn, PreviewRow, Reading, Rows, Setting};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::{View, words};
use crate::errors::{Concerning, Result};
use crate::options::Options;
use crate::values::{self, array, object, or_null};

/// The rows that are in view at once. web/playground/src/engine/protocol.ts has the same number.
const PREVIEW_ROWS: usize = 50;

/// Also says whether the values have decimal commas.
pub(super) fn read(bytes: Vec<u8>, mut reading: Reading, options: &Options, view: &View) -> Result<(Moves, bool)> {
    let whole = |number: &JsValue| number.as_f64().unwrap_or_default() as usize;
    options.own("settings", settings)?.into_iter().flatten().for_each(|setting| reading.set(setting));
    let unticked = options.own("unticked", |rows| Ok(Array::from(rows).iter().map(|row| whole(&row)).collect()))?;
    reading.unticked = unticked.unwrap_or_default();
    let first = options.own("page", |page| Ok(whole(page)))?.unwrap_or_default().saturating_mul(PREVIEW_ROWS);

    let mut preview = Preview { wanted: first..first.saturating_add(PREVIEW_ROWS), ..Preview::default() };
    let mut notes = Vec::new();
    let moves = read::with_preview(bytes, &reading, &mut notes, &mut preview);
    let parts = [
        ("sheets", array(preview.sheets)),
        ("sheet", or_null(preview.sheet)),
        ("columns", array(preview.columns.into_iter().map(column))),
        ("rowCount", preview.row_count.into()),
        ("rows", array(preview.rows.into_iter().map(row))),
        ("chosenRows", or_null(chosen_rows(&reading).map(|rows| rows.to_string()))),
        ("hasDecimalComma", preview.has_decimal_comma.into()),
        ("notes", array(notes.iter().map(|note| note.worded(words::label)))),
        ("moves", or_null(moves.as_ref().ok().map(|moves| moves.as_slice().len()))),
    ];
    view.show("preview", object(parts))?;
    options.listener.tell(notes)?;
    Ok((moves.concerning("movesFile")?, preview.has_decimal_comma))
}

/// Each is a key and its text.
fn settings(pairs: &JsValue) -> Result<Vec<Setting>> {
    let setting = |pair: Array| Ok(Setting::parse(&values::text(&pair.get(0))?, &values::text(&pair.get(1))?)?);
    Array::from(pairs).iter().map(|pair| setting(Array::from(&pair))).collect()
}

/// The ticked rows, for the command and Python, which have no ticks.
fn chosen_rows(Reading { rows, unticked, .. }: &Reading) -> Option<Rows> {
    let rows = rows.clone().or_else(|| (!unticked.is_empty()).then(|| Rows::starting_at(1)))?;
    Some(rows.without(unticked.iter().copied()))
}

fn column(column: PreviewColumn) -> JsValue {
    object([
        ("name", column.name.to_string().into()),
        ("heading", column.heading.into()),
        ("roles", array(column.roles.iter().map(|role| role.name()))),
        ("texts", array(column.texts)),
    ])
}

fn row(row: PreviewRow) -> JsValue {
    let left_out = or_null(row.left_out.map(|reason| reason.name()));
    object([("number", row.number.into()), ("cells", array(row.cells)), ("leftOut", left_out)])
}
