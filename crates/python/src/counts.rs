//! `count`, `counts` and `chance`.

use denumerant::{Counts, Natural, Targets};
use denumerant_present::binding::TARGETS_AT_ONCE;
use denumerant_present::read::Purpose;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyRange, PyString};

use crate::asked::Asked;
use crate::errors::{OrRaise, wrong_type};
use crate::lists::Gatherer;
use crate::numbers::{amount, from_int, to_fraction, to_int};
use crate::options::Options;

/// How many ways total exactly `target`. The moves are 3, 5 and 10 unless given.
///
/// With `within`, `at_least` or `at_most`, it counts the ways to all the totals that those allow.
/// Other options: `ordered`, `length`, `dice`, `mod`, `method`, `check`, and those that every function takes.
///
/// >>> count(20)
/// 4
/// >>> count(10**18, [1, 2, 5], mod=10**9 + 7)
/// 50000141
/// >>> count(10, range(1, 7), ordered=True, length=3)
/// 27
/// >>> count(100, [60, 40, 99.50, -20, 120], stock=1, within="1%")
/// 3
#[pyfunction]
#[pyo3(signature = (target, moves=None, **options))]
pub(crate) fn count<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, (asked, target)) = (target.py(), Asked::about(target, moves, Options::read(options)?)?);
    to_int(py, &py.detach(|| asked.question.count(target)).or_raise()?)
}

/// The count for each of `targets`, on one set-up: an iterable of numbers, or text such as "0..100..5".
///
/// It takes the options of `count`.
///
/// >>> counts(range(0, 31, 10))
/// [1, 2, 4, 7]
/// >>> counts([0.5, "1.00"], [0.05, 0.10, 0.25])
/// [10, 29]
#[pyfunction]
#[pyo3(signature = (targets, moves=None, **options))]
pub(crate) fn counts<'py>(
    targets: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let py = targets.py();
    let asked = Asked::new(py, moves, Options::read(options)?)?;
    let mut counter = py.detach(|| asked.question.counter()).or_raise()?;
    let mut gatherer = Gatherer::new(py, asked.memory);
    if let Some(range) = range(targets)? {
        range.require_step().or_raise()?;
        gatherer.admit_all(&range.len())?;
        gather(counter.range(&range), &mut gatherer)?;
        return Ok(gatherer.list);
    }
    let items = targets.try_iter().ok().filter(|_| !targets.is_instance_of::<PyBytes>());
    let mut items = items.ok_or_else(|| wrong_type("the targets are an iterable of numbers or a str", targets))?;
    loop {
        let batch =
            items.by_ref().take(TARGETS_AT_ONCE).map(|target| amount(&target?)).collect::<PyResult<Vec<_>>>()?;
        if batch.is_empty() {
            return Ok(gatherer.list);
        }
        gather(counter.each(&batch), &mut gatherer)?;
    }
}

/// The probability that a random draw meets `target`, as a `Fraction`.
///
/// Moves with a stock are physical copies, such as cards. Moves without one are drawn independently, `length` times.
/// It takes the options of `count`, but for `mod`.
///
/// >>> chance(15, dice="2d6+1d8", at_least=True)
/// Fraction(7, 36)
/// >>> chance(10, range(1, 7), length=3)
/// Fraction(1, 8)
/// >>> chance(20, "1..9:4, 10:16", length=2)
/// Fraction(20, 221)
#[pyfunction]
#[pyo3(signature = (target, moves=None, **options))]
pub(crate) fn chance<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, (asked, target)) =
        (target.py(), Asked::about(target, moves, Options::read(options)?.serving(Purpose::Shares))?);
    let chance = py.detach(|| asked.question.chance(target)).or_raise()?;
    to_fraction(to_int(py, chance.count())?, chance.of())
}

fn gather(mut counts: Counts<'_>, gatherer: &mut Gatherer<'_>) -> PyResult<()> {
    let py = gatherer.list.py();
    while let Some(words) = py.detach(|| counts.next_words()).or_raise()? {
        gatherer.extend_with_words(words)?;
    }
    gatherer.extend(counts, |count: Natural| {
        let object = to_int(py, &count)?;
        let bytes = if count.to_u64().is_some() { 0 } else { object.call_method0("__sizeof__")?.extract()? };
        Ok((object, bytes))
    })
}

/// Text, or a rising `range` that is not empty, as the library's range.
pub(crate) fn range(given: &Bound<'_, PyAny>) -> PyResult<Option<Targets>> {
    if let Ok(text) = given.cast::<PyString>() {
        return text.to_cow()?.parse().map(Some).or_raise();
    }
    if !given.is_instance_of::<PyRange>() || !given.is_truthy()? || given.getattr("step")?.lt(0)? {
        return Ok(None);
    }
    let [first, last, step] =
        [given.get_item(0), given.get_item(-1), given.getattr("step")].map(|part| from_int(part?.cast()?));
    Targets::range(first?, last?, step?).map(Some).or_raise()
}
