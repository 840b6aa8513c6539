//! The moves, from each of the forms that Python gives them in.

use denumerant::Moves;
use denumerant::unstable::{MOST_MOVES, leading_moves};
use denumerant_present::request::Source;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyInt, PyList, PyMapping, PyRange, PyRangeMethods, PyString, PyTuple};

use crate::errors::{OrRaise, wrong_type};
use crate::numbers::{amount, is_endless_fraction};
use crate::one_move::Move;
use crate::{bounds, frames, tables};

/// Reading stops just past the library's limit, so that the library refuses the moves and an endless iterable ends too.
const MOST_READ: usize = MOST_MOVES + 1;
const MOVES: &str = "the moves are an iterable of numbers or of Moves, a {value: stock} mapping, a table or a str";

/// Sets `has_fraction` if a bare value is a `Fraction` that is no decimal. The other values then print as fractions too.
#[inline]
pub(crate) fn read<'py>(
    given: &Bound<'py, PyAny>,
    has_columns: bool,
    has_fraction: &mut bool,
) -> PyResult<Source<'py>> {
    if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_cow()?;
        return given.py().detach(|| text.parse()).or_raise().map(Source::Written);
    }
    if given.is_instance_of::<PyBytes>() || given.is_instance_of::<PyByteArray>() {
        return Err(wrong_type(MOVES, given));
    }
    if let Some(text) = given.cast::<PyRange>().ok().and_then(long_range) {
        return text.parse().or_raise().map(Source::Listed);
    }
    // Asking whether something is a mapping or a data frame takes longer than a small count.
    let is_sequence =
        given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyRange>();
    let stocks = if is_sequence { None } else { given.cast::<PyMapping>().ok() };
    if !is_sequence
        && stocks.is_none()
        && let Some(table) = frames::read(given, has_columns)?
    {
        return Ok(table);
    }
    let mut items = given.try_iter().map_err(|_| wrong_type(MOVES, given))?.take(MOST_READ).peekable();
    if let Some(Ok(first)) = items.peek()
        && !first.is_instance_of::<PyInt>()
        && tables::is_record(first)
    {
        return tables::records(given.py(), items);
    }
    collect(items, stocks, has_fraction).map(Source::Listed)
}

/// A long, rising range as the library writes it, so that it stays a range.
fn long_range(range: &Bound<'_, PyRange>) -> Option<String> {
    const LEAST_LEN: usize = 1000;
    let (first, step, len) = (range.start().ok()?, range.step().ok()?, range.len().ok()?);
    (step > 0 && len >= LEAST_LEN)
        .then(|| format!("{first}..{}..{step}", first as i128 + step as i128 * (len as i128 - 1)))
}

fn collect<'py>(
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    stocks: Option<&Bound<'py, PyMapping>>,
    has_fraction: &mut bool,
) -> PyResult<Moves> {
    let mut moves = Vec::new();
    for given in items {
        let given = given?;
        let item = match given.cast_exact::<Move>() {
            Ok(item) => item.get().0.clone(),
            Err(_) => {
                let value = amount(&given)?;
                *has_fraction |= is_endless_fraction(&given, &value);
                denumerant::Move::new(value)
            }
        };
        moves.push(match stocks.map(|stocks| bounds::stock(&stocks.get_item(&given)?)).transpose()?.flatten() {
            Some(stock) => item.with_stock(stock),
            None => item,
        });
    }
    Moves::new(moves).or_raise()
}

/// The same moves, with each decimal written as a fraction in lowest terms.
pub(crate) fn as_fractions(moves: &Moves) -> denumerant::Result<Moves> {
    let as_fraction = |item: &denumerant::Move| match item.value().decimals() {
        0 => item.clone(),
        _ => item.with_value(item.value().to_fraction()),
    };
    if moves.need_a_target() || leading_moves(moves).iter().all(|item| item.value().decimals() == 0) {
        return Ok(moves.clone());
    }
    Moves::new(moves.all()?.iter().map(as_fraction))
}
