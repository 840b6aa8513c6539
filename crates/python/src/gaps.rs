//! `gaps`, `frobenius`, `genus` and `apery`.

use denumerant::{Amount, Gaps};
use denumerant_present::read::Purpose;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList};

use crate::asked::Asked;
use crate::errors::OrRaise;
use crate::lists::Gatherer;
use crate::numbers::{to_amount, to_int};
use crate::options::Options;

/// The totals that no mix reaches, in rising order.
///
/// Moves with a common factor need `multiples=True`, which speaks of that factor's multiples only.
///
/// >>> gaps([3, 5, 10])
/// [1, 2, 4, 7]
/// >>> gaps([20, 50], multiples=True)
/// [10, 30]
#[pyfunction]
#[pyo3(signature = (moves=None, *, multiples=false, **options))]
pub(crate) fn gaps<'py>(
    py: Python<'py>,
    moves: Option<&Bound<'py, PyAny>>,
    multiples: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let (asked, gaps) = find(py, moves, multiples, options)?;
    let gatherer = Gatherer::new(py, asked.memory);
    gatherer.admit_all(&gaps.count())?;
    gather(gatherer, py.detach(|| gaps.iter()).or_raise()?)
}

/// The largest total that no mix reaches, or -1 if there is none. It takes what `gaps` takes.
///
/// >>> frobenius([6, 9, 20])
/// 43
#[pyfunction]
#[pyo3(signature = (moves=None, *, multiples=false, **options))]
pub(crate) fn frobenius<'py>(
    py: Python<'py>,
    moves: Option<&Bound<'py, PyAny>>,
    multiples: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (_, gaps) = find(py, moves, multiples, options)?;
    gaps.largest().map_or_else(|| Ok(PyInt::new(py, -1).into_any()), |largest| to_amount(py, &largest))
}

/// How many totals no mix reaches. It takes what `gaps` takes.
///
/// >>> genus([6, 9, 20])
/// 22
#[pyfunction]
#[pyo3(signature = (moves=None, *, multiples=false, **options))]
pub(crate) fn genus<'py>(
    py: Python<'py>,
    moves: Option<&Bound<'py, PyAny>>,
    multiples: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    to_int(py, &find(py, moves, multiples, options)?.1.count())
}

/// The least total that is reached for each remainder modulo the smallest move, in order of remainder: the Apéry set.
/// It takes what `gaps` takes.
///
/// >>> apery([3, 5, 6])
/// [0, 10, 5]
#[pyfunction]
#[pyo3(signature = (moves=None, *, multiples=false, **options))]
pub(crate) fn apery<'py>(
    py: Python<'py>,
    moves: Option<&Bound<'py, PyAny>>,
    multiples: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyList>> {
    let (asked, gaps) = find(py, moves, multiples, options)?;
    let (gatherer, totals) = (Gatherer::new(py, asked.memory), py.detach(|| gaps.apery()).or_raise()?);
    gatherer.admit(totals.len() as f64)?;
    gather(gatherer, totals)
}

fn gather(mut gatherer: Gatherer<'_>, totals: impl Iterator<Item = Amount> + Send) -> PyResult<Bound<'_, PyList>> {
    let py = gatherer.list.py();
    let bytes = |total: &Amount| if total.decimals() > 0 || total.is_fraction() { 80 } else { 0 };
    gatherer.extend(totals.map(Ok), |total| Ok((to_amount(py, &total)?, bytes(&total))))?;
    Ok(gatherer.list)
}

fn find<'py>(
    py: Python<'py>,
    moves: Option<&Bound<'py, PyAny>>,
    multiples: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<(Asked, Gaps)> {
    let asked = Asked::new(py, moves, Options::read(options)?.serving(Purpose::Stockless))?;
    let question = &asked.question;
    let gaps = py.detach(|| if multiples { question.gaps_among_multiples() } else { question.gaps() }).or_raise()?;
    Ok((asked, gaps))
}
