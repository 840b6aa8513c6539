//! `fewest`, `cheapest` and `knapsack`: the functions that choose the best mixes.

use denumerant::Goal;
use denumerant_present::Note;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::asked::Asked;
use crate::errors::{OrRaise, log};
use crate::lists::Gatherer;
use crate::numbers::{natural, saturated};
use crate::options::Options;
use crate::way::Way;

/// A mix with the fewest moves that totals `target`, or `None` if there is none. `best=N` gives a list of the N best.
///
/// `at_least`, `at_most` or `nearest` allow another total: the closest wins, then the fewest moves, then the lower total.
/// With `within`, the fewest moves come first, unless `nearest` is given.
/// Options: those four, `length`, and those that every function takes.
///
/// >>> fewest(6)
/// <Way 6 = 2×3>
/// >>> fewest(7) is None
/// True
/// >>> fewest(12001, [250, 500, 1000, 2000, 5000], at_least=True)
/// <Way 12250 = 2×5000 + 2000 + 250>
/// >>> fewest(20, best=2)
/// [<Way 20 = 2×10>, <Way 20 = 10 + 2×5>]
#[pyfunction]
#[pyo3(signature = (target, moves=None, *, best=None, **options))]
pub(crate) fn fewest<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    best: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    choose(Goal::Fewest, target, moves, best, options)
}

/// A mix of the least price that totals `target`, or `None` if there is none. Every move needs a price.
///
/// It takes what `fewest` takes. The least price wins; with `nearest`, the closest total comes first.
///
/// >>> cheapest(1050, [Move(100, price="0.40"), Move(500, price=1)], at_least=True)
/// <Way 1100 = 2×500 + 100 @ 2.40>
#[pyfunction]
#[pyo3(signature = (target, moves=None, *, best=None, **options))]
pub(crate) fn cheapest<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    best: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    choose(Goal::Cheapest, target, moves, best, options)
}

/// A mix of the greatest price whose total is at most `target`, or `None` if there is none.
///
/// If no move has a price, each price is the value. If no move has a stock, give `stock=1` or `stock="unlimited"`.
/// `best=N` gives a list of the N best. Options: `length`, and those that every function takes.
///
/// >>> knapsack(10, "tent=6@30, stove=5@22, lamp=4@16, rope=3@9", stock=1)
/// <Way 10 = tent + lamp @ 46>
#[pyfunction]
#[pyo3(signature = (target, moves=None, *, best=None, **options))]
pub(crate) fn knapsack<'py>(
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    best: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    choose(Goal::Knapsack, target, moves, best, options)
}

fn choose<'py>(
    goal: Goal,
    target: &Bound<'py, PyAny>,
    moves: Option<&Bound<'py, PyAny>>,
    best: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, most, options) = (target.py(), best.map(number_of_mixes).transpose()?, Options::read(options)?);
    let (asked, target) = Asked::about(target, moves, options.serving(goal.into()))?;
    let question = &*py.detach(|| asked.question.up_to(&target)).or_raise()?;
    let Some(most) = most else {
        let way = py.detach(|| question.chooser()?.best(goal, target)?.next().transpose()).or_raise()?;
        log(way.as_ref().and_then(|way| Note::on_best(question, goal, way)))?;
        return way.map(|way| asked.way(way)).into_bound_py_any(py);
    };
    let mut chooser = py.detach(|| question.chooser()).or_raise()?;
    let ways = py.detach(|| chooser.best(goal, target)).or_raise()?;
    let mut gatherer = Gatherer::new(py, asked.memory);
    gatherer.extend(ways.take(most), |way| asked.way(way).into_item(py))?;
    if let Some(first) = gatherer.list.iter().next() {
        log(Note::on_best(question, goal, &first.cast::<Way>()?.get().way))?;
    }
    Ok(gatherer.list.into_any())
}

fn number_of_mixes(best: &Bound<'_, PyAny>) -> PyResult<usize> {
    match saturated(&natural("best", best)?) {
        0 => Err(PyValueError::new_err("best: give a whole number from 1 up, or None")),
        most => Ok(most.try_into().unwrap_or(usize::MAX)),
    }
}
