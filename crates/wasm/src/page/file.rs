//! The moves of a file or of pasted cells, and the view of how they were read.

use std::cell::Cell;
use std::rc::Rc;

use denumerant_present::read::{self, Preview, PreviewColumn, PreviewRow, Reading, Rows};
use denumerant_present::request::{Request, Source, Value};
use denumerant_present::wording::Page;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::View;
use crate::errors::Result;
use crate::listener::Listener;
use crate::values::{array, field, object, or_null};

/// The rows that are in view at once. web/playground/src/engine/protocol.ts has the same number.
const PREVIEW_ROWS: usize = 50;

/// Gives the request the file's moves, and says whether their values have decimal commas.
pub(super) fn read(
    request: &mut Request,
    bytes: Vec<u8>,
    form: &JsValue,
    listener: &Listener,
    view: &View,
) -> Result<bool> {
    let whole = |number: JsValue| number.as_f64().unwrap_or_default() as usize;
    let unticked = Array::from(&field(form, "unticked")?).iter().map(whole).collect();
    let first = whole(field(form, "page")?).saturating_mul(PREVIEW_ROWS);

    let seen = Rc::new(Cell::default());
    let keeps = Rc::clone(&seen);
    let file = Source::File(Box::new(move |reading, notes| {
        let reading = Reading { unticked, ..reading.clone() };
        let mut preview = Preview { wanted: first..first.saturating_add(PREVIEW_ROWS), ..Preview::default() };
        let moves = read::with_preview(bytes, &reading, notes, &mut preview);
        keeps.set((preview, chosen_rows(&reading)));
        moves
    }));
    request.set("moves-file", Value::Source(file))?;
    let mut notes = Vec::new();
    let moves = request.moves(&mut notes).map(|moves| moves.map(|moves| moves.as_slice().len()));

    let (preview, chosen): (Preview, Option<Rows>) = seen.take();
    let parts = [
        ("sheets", array(preview.sheets)),
        ("sheet", or_null(preview.sheet)),
        ("columns", array(preview.columns.into_iter().map(column))),
        ("rowCount", preview.row_count.into()),
        ("rows", array(preview.rows.into_iter().map(row))),
        ("chosenRows", or_null(chosen.map(|rows| rows.to_string()))),
        ("hasDecimalComma", preview.has_decimal_comma.into()),
        ("notes", array(notes.iter().map(|note| note.worded(&Page)))),
        ("moves", or_null(moves.as_ref().ok().copied().flatten())),
    ];
    view.show("preview", object(parts))?;
    listener.tell(notes)?;
    Ok(moves.map(|_| preview.has_decimal_comma)?)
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
