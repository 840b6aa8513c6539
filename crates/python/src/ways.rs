//! `fewest`, `mixes` and `sample`: the functions that give ways.

use denumerant::{Aim, Targets};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyRange};

use crate::asked::{Asked, saturated};
use crate::counts::range;
use crate::errors::OrRaise;
use crate::lists::Gatherer;
use crate::numbers::{Scale, natural};
use crate::way::Way;

/// A mix with the fewest moves that totals `target`, or `None` if there is none.
///
/// `at_least`, `at_most` or `nearest` allow another total: the closest wins, then the fewest moves, then the lower total.
/// Options: `length`, and those that every function takes.
///
/// >>> fewest(6)
/// <Way 6 = 2×3>
/// >>> fewest(7) is None
/// True
/// >>> fewest(12001, [250, 500, 1000, 2000, 5000], at_least=True)
/// <Way 12250 = 2×5000 + 2000 + 250>
#[pyfunction]
#[pyo3(signature = (target, moves=None, *, at_least=false, at_most=false, nearest=false, **options))]
pub(crate) fn fewest<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    at_least: bool,
    at_most: bool,
    nearest: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Option<Way>> {
    let aim = match (at_least, at_most, nearest) {
        (false, false, false) => Aim::Exactly,
        (true, false, false) => Aim::AtLeast,
        (false, true, false) => Aim::AtMost,
        (false, false, true) => Aim::Nearest,
        _ => return Err(PyValueError::new_err("give at most one of at_least, at_most and nearest")),
    };
    let (py, (Asked { question, scale, .. }, target)) = (target.py(), Asked::about(target, moves, options)?);
    let best = py.detach(|| question.chooser()?.fewest(target, aim)).or_raise()?;
    Ok(best.map(|way| Way { way, scale }))
}

/// Every way that totals `target`, lazily: the most uses of the largest move first. A `range` is a window of totals.
///
/// `skip` jumps over so many ways without walking them, and `limit` stops after so many.
/// Options: `ordered`, `length`, and those that every function takes.
///
/// >>> list(mixes(13))
/// [<Way 13 = 10 + 3>, <Way 13 = 2×5 + 3>]
/// >>> next(mixes(10**18, skip=10**30)).uses
/// (4581432847546245, 715241906610005, 98267949192431124)
#[pyfunction]
#[pyo3(signature = (target, moves=None, *, skip=None, limit=None, **options))]
pub(crate) fn mixes<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    skip: Option<&Bound<'py, PyAny>>,
    limit: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Ways> {
    let py = target.py();
    let (asked, targets) = match range(target)? {
        Some(window) => {
            let asked = Asked::new(py, None, moves, options)?;
            let window = asked.scale.apply_to_range(py, window)?;
            (asked, window)
        }
        None if target.is_instance_of::<PyRange>() => {
            return Err(PyValueError::new_err("a window of totals must rise, and hold at least one"));
        }
        None => Asked::about(target, moves, options).map(|(asked, target)| (asked, Targets::from(target)))?,
    };
    let skip = skip.map(|skip| natural("skip", skip)).transpose()?;
    let left = limit.map_or(Ok(u64::MAX), |limit| natural("limit", limit).map(|limit| saturated(&limit)))?;
    let mut ways = py.detach(|| asked.question.list(targets)).or_raise()?;
    py.detach(|| skip.map_or(Ok(()), |skip| ways.jump(skip))).or_raise()?;
    Ok(Ways { ways, left, scale: asked.scale })
}

/// The iterator that `mixes` gives.
#[pyclass(module = "denumerant")]
pub(crate) struct Ways {
    ways: denumerant::Ways,
    left: u64,
    scale: Scale,
}

#[pymethods]
impl Ways {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Way>> {
        // A consumer written in C, such as `list`, would never look for Ctrl-C itself.
        py.check_signals()?;
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        let way = py.detach(|| self.ways.next().transpose()).or_raise()?;
        Ok(way.map(|way| Way { way, scale: self.scale.clone_ref(py) }))
    }
}

/// `draws` ways (one unless given) that total `target`, each drawn exactly uniformly; none if there is no way.
///
/// A `seed` gives the same draws on every platform. Options: `ordered`, `length`, and those that every function takes.
///
/// >>> rolls = sample(10, range(1, 7), ordered=True, length=3, draws=2, seed=1)
/// >>> [(roll.total, roll.length) for roll in rolls]
/// [(10, 3), (10, 3)]
#[pyfunction]
#[pyo3(signature = (target, moves=None, *, draws=None, seed=None, **options))]
pub(crate) fn sample<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    draws: Option<&Bound<'py, PyAny>>,
    seed: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, (asked, target)) = (target.py(), Asked::about(target, moves, options)?);
    let draws = draws.map_or(Ok(1), |draws| natural("draws", draws).map(|draws| saturated(&draws)))?;
    let seed = seed.map(|seed| natural("seed", seed)).transpose()?;
    let mut gatherer = Gatherer::new(py, asked.memory);
    gatherer.admit(draws as f64)?;
    let samples = py.detach(|| asked.question.sample(target, draws, seed)).or_raise()?;
    gatherer.extend(samples, |way| {
        let bytes = size_of::<Way>() + size_of_val(way.uses()) + size_of_val(way.terms());
        Ok((Bound::new(py, Way { way, scale: asked.scale.clone_ref(py) })?.into_any(), bytes))
    })?;
    Ok(gatherer.list)
}
