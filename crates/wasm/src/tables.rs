//! Moves from a table: a file's bytes, or objects as rows. Both are read by the rules of a moves file.

use denumerant_present::binding::{Cell, Records};
use denumerant_present::read::{self, Column, MOST_BYTES};
use denumerant_present::request::{Source, Value};
use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::errors::{Failure, Result};
use crate::numbers;
use crate::values::{self, class, given};

/// Reads the option `columns`: an object from each role to a heading, or to a column's number.
pub(crate) fn columns(roles: &JsValue) -> Result<Value<'static>> {
    if !values::is_record(roles) {
        return Err(Failure::wrong_type("an object from role to heading", roles));
    }
    let column = |column: &JsValue| match column.as_string() {
        Some(heading) => Ok(Column::Heading(heading)),
        None => numbers::saturated(column).map(|number| Column::Number(number.try_into().unwrap_or(usize::MAX))),
    };
    let named = values::fields(roles)?.into_iter().filter(|(_, column)| given(column).is_some());
    named.map(|(role, named)| Ok(Value::Column(role.parse()?, column(&named)?))).collect::<Result<_>>().map(Value::Each)
}

/// Copies no more of a file than it takes to refuse it as too long.
pub(crate) fn file_bytes(file: &JsValue) -> Result<Vec<u8>> {
    let bytes = match &*class(file) {
        "Uint8Array" => file.clone().unchecked_into(),
        "ArrayBuffer" => Uint8Array::new(file),
        _ => return Err(Failure::wrong_type("a Uint8Array, an ArrayBuffer or, in Node, a path", file)),
    };
    Ok(bytes.subarray(0, MOST_BYTES as u32 + 1).to_vec())
}

pub(crate) fn file(bytes: Vec<u8>) -> Source<'static> {
    Source::File(Box::new(move |reading, notes| read::file(Ok(&*bytes), "the file", reading, notes)))
}

/// Each key is a heading. A row that lacks one has a blank cell there.
pub(crate) fn rows(records: &[JsValue]) -> Result<Source<'static>> {
    let mut table = Records::default();
    for (row, record) in records.iter().enumerate() {
        let fields = values::fields(record)?;
        table.admit(row + 1, fields.len())?;
        for (heading, value) in fields {
            let (column, cell) = (table.column(heading), cell(&mut table, &value));
            table.set(row, column, cell);
        }
    }
    Ok(Source::Table(Box::new(|reading, notes| table.read("the table", reading, notes))))
}

/// What is neither text nor a number stands as its own text, since its column may well be ignored.
fn cell(table: &mut Records, value: &JsValue) -> Option<Cell> {
    if let Some(text) = given(value)?.as_string() {
        return Some(Cell::Text(text));
    }
    if let Some(shortest) = value.as_f64().map(|number| number.to_string()) {
        let refusal = numbers::rounding_error(&shortest);
        return table.float(shortest, refusal);
    }
    let known = match Array::is_array(value) {
        true => numbers::stock(value).map(|stock| Cell::Text(stock.to_string())),
        false => numbers::amount(value).map(|number| Cell::Number(number.to_string())),
    };
    match known {
        Ok(cell) => Some(cell),
        Err(_) if class(value) == "Date" => iso_date(value.unchecked_ref()).map(Cell::Text),
        Err(_) => Some(Cell::Text(values::as_text(value))),
    }
}

/// A day is written without a time. It starts at midnight in UTC if it was parsed from `2026-10-01`, and at the local
/// midnight if it was made from three numbers. An invalid date is a blank.
fn iso_date(date: &Date) -> Option<String> {
    const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
    let utc = date.get_time();
    let time = if utc % MILLISECONDS_A_DAY == 0.0 { utc } else { utc - date.get_timezone_offset() * 60_000.0 };
    let shifted = Some(Date::new(&time.into())).filter(|shifted| !shifted.get_time().is_nan())?;
    let text = String::from(shifted.to_iso_string());
    Some(text.split('.').next()?.trim_end_matches("T00:00:00").replace('T', " "))
}
