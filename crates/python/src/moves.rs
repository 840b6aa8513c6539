//! Moves, stock and lengths, from the forms that Python gives them in.

use denumerant::{Bounds, Move, Moves, Natural};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList, PyMapping, PyRange, PyString, PyTuple};

use crate::errors::{OrRaise, wrong_type};
use crate::numbers::{Number, Scale, natural};

/// Reading stops just past the library's limit, so that the library refuses the moves and an endless iterable ends too.
const MOST_READ: usize = 2_000_001;
const MOVES: &str = "the moves are an iterable of numbers, a {value: stock} mapping or a str";

/// The moves, scaled so that they and `target` are decimals.
pub(crate) fn read<'py>(given: &Bound<'py, PyAny>, target: Option<&Number<'py>>) -> PyResult<(Moves, Scale)> {
    if let Ok(text) = given.cast::<PyString>() {
        return rescale(given.py(), text.to_cow()?.parse().or_raise()?, target);
    }
    if given.is_instance_of::<PyBytes>() || given.is_instance_of::<PyByteArray>() {
        return Err(wrong_type(MOVES, given));
    }
    // Asking whether something is a mapping takes longer than a small count.
    let is_sequence = given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>();
    let stocks = if is_sequence { None } else { given.cast::<PyMapping>().ok() };
    let items = given.try_iter().map_err(|_| wrong_type(MOVES, given))?.take(MOST_READ).map(|value| {
        let value = value?;
        let stock = stocks.map(|stocks| bounds("stock", &stocks.get_item(&value)?, Bounds::at_most)).transpose()?;
        Ok((Number::read(&value)?, stock.unwrap_or_default(), None))
    });
    build(given.py(), items.collect::<PyResult<_>>()?, target)
}

/// Moves that are decimals already, scaled for a target that may not be.
pub(crate) fn rescale<'py>(py: Python<'py>, moves: Moves, target: Option<&Number<'py>>) -> PyResult<(Moves, Scale)> {
    let scale = Scale::covering(target.into_iter())?;
    if scale.is_one() {
        return Ok((moves, scale));
    }
    let items =
        moves.as_slice().iter().map(|item| (Number::Decimal(item.value().clone()), item.stock().clone(), item.name()));
    build(py, items.collect(), target)
}

fn build<'py>(
    py: Python<'py>,
    items: Vec<(Number<'py>, Bounds, Option<&str>)>,
    target: Option<&Number<'py>>,
) -> PyResult<(Moves, Scale)> {
    let scale = Scale::covering(items.iter().map(|(value, ..)| value).chain(target))?;
    let mut moves = Vec::with_capacity(items.len());
    for (value, stock, name) in items {
        let value = scale.apply(py, value)?.expect("the scale covers every move");
        // A scaled move still prints as it was given.
        let shown = (!scale.is_one()).then(|| scale.text(py, &value)).transpose()?;
        if let Some(shown) = shown.as_ref().filter(|_| value.is_negative()) {
            return Err(PyValueError::new_err(format!("the move `{shown}` is not positive; leave it out")));
        }
        let item = Move::new(value).with_stock(stock);
        moves.push(match name.or(shown.as_deref()) {
            Some(name) => item.named(name),
            None => item,
        });
    }
    Ok((Moves::new(moves).or_raise()?, scale))
}

/// `None`, a `(least, most)` pair, a `range`, text such as `"2..5"`, or one number, which means `single`.
pub(crate) fn bounds(name: &str, given: &Bound<'_, PyAny>, single: fn(Natural) -> Bounds) -> PyResult<Bounds> {
    let end = |end: &Bound<'_, PyAny>| (!end.is_none()).then(|| natural(name, end)).transpose();
    let (least, most) = if let Ok(pair) = given.cast::<PyTuple>() {
        let (least, most) =
            pair.extract().map_err(|_| PyValueError::new_err(format!("{name}: give a pair (least, most)")))?;
        (end(&least)?, end(&most)?)
    } else if given.is_instance_of::<PyRange>() {
        if !given.is_truthy()? || given.getattr("step")?.ne(1)? {
            return Err(PyValueError::new_err(format!("{name}: give a range of step 1 that is not empty")));
        }
        (end(&given.get_item(0)?)?, end(&given.get_item(-1)?)?)
    } else if let Some(text) = given.extract::<String>().ok().filter(|text| text.contains("..")) {
        return text.parse().or_raise();
    } else {
        return Ok(end(given)?.map(single).unwrap_or_default());
    };
    Bounds::new(least.unwrap_or_default(), most).or_raise()
}
