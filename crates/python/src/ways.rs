//! `mixes` and `sample`: the functions that go through the ways.

use std::cell::RefCell;
use std::time::Duration;

use denumerant::{Moves, Targets};
use parking_lot::ReentrantMutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyRange};

use crate::asked::Asked;
use crate::counts::range;
use crate::errors::OrRaise;
use crate::lists::Gatherer;
use crate::numbers::{natural, saturated};
use crate::options::Options;
use crate::way::Way;

/// How long a thread waits for its turn at an iterator before it looks for Ctrl-C.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Every way that totals `target`, lazily: the most uses of the largest move first.
///
/// A `range` is a window of totals, and so is text: "99..101" means every total between its ends, whatever its decimals.
/// `skip` jumps over so many ways without walking them, and `limit` stops after so many.
/// Options: `ordered`, `length`, `within`, `at_least`, `at_most`, and those that every function takes.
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
    let (py, options) = (target.py(), Options::read(options)?);
    let (asked, targets) = match range(target)? {
        Some(window) => (Asked::new(py, moves, options)?, window),
        None if target.is_instance_of::<PyRange>() => {
            return Err(PyValueError::new_err("a window of totals must rise, and hold at least one"));
        }
        None => Asked::about(target, moves, options).map(|(asked, target)| (asked, Targets::from(target)))?,
    };
    let skip = skip.map(|skip| natural("skip", skip)).transpose()?;
    let left = limit.map_or(Ok(u64::MAX), |limit| natural("limit", limit).map(|limit| saturated(&limit)))?;
    let mut ways = py.detach(|| asked.question.list(targets)).or_raise()?;
    py.detach(|| skip.map_or(Ok(()), |skip| ways.jump(skip))).or_raise()?;
    Ok(Ways { rest: ReentrantMutex::new(RefCell::new(Rest { ways, left })), given: asked.given })
}

/// The iterator that `mixes` gives. Threads may share it, and each way then goes to one of them.
#[pyclass(frozen, module = "denumerant")]
pub(crate) struct Ways {
    /// A signal's handler may ask for a way while its own thread is finding one. A plain mutex would then hang.
    rest: ReentrantMutex<RefCell<Rest>>,
    given: Option<Moves>,
}

/// The ways that are still to come, and how many of them `limit` allows.
struct Rest {
    ways: denumerant::Ways,
    left: u64,
}

impl Rest {
    fn next(&mut self) -> PyResult<Option<denumerant::Way>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.ways.next().transpose().or_raise()
    }
}

#[pymethods]
impl Ways {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Way>> {
        let next_in_turn = || {
            let rest = self.rest.try_lock_for(LONGEST_WAIT)?;
            let running = |_| PyValueError::new_err("the iterator is already running on this thread");
            Some(rest.try_borrow_mut().map_err(running).and_then(|mut rest| rest.next()))
        };
        loop {
            // A consumer written in C, such as `list`, would never look for Ctrl-C itself.
            py.check_signals()?;
            if let Some(way) = py.detach(next_in_turn) {
                return Ok(way?.map(|way| Way { way, given: self.given.clone() }));
            }
        }
    }
}

/// `draws` ways (one unless given) that total `target`, each drawn exactly uniformly; none if there is no way.
///
/// A `seed` gives the same draws on every platform. It takes the options of `mixes`, but for `skip` and `limit`.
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
    let (py, (asked, target)) = (target.py(), Asked::about(target, moves, Options::read(options)?)?);
    let draws = draws.map_or(Ok(1), |draws| natural("draws", draws).map(|draws| saturated(&draws)))?;
    let seed = seed.map(|seed| natural("seed", seed)).transpose()?;
    let mut gatherer = Gatherer::new(py, asked.memory);
    gatherer.admit(draws as f64)?;
    let samples = py.detach(|| asked.question.sample(target, draws, seed)).or_raise()?;
    gatherer.extend(samples, |way| asked.way(way).into_item(py))?;
    Ok(gatherer.list)
}
