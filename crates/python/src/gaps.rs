//! `gaps`, `frobenius` and `genus`.

use denumerant::Gaps;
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
    let mut gatherer = Gatherer::new(py, asked.memory);
    gatherer.admit_all(&gaps.count())?;
    let each = py.detach(|| gaps.iter()).or_raise()?;
    let bytes = |gap: &denumerant::Amount| if gap.decimals() > 0 || gap.is_fraction() { 80 } else { 0 };
    gatherer.extend(each.map(Ok), |gap| Ok((to_amount(py, &gap)?, bytes(&gap))))?;
    Ok(gatherer.list)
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

fn find<'py>(
    py: Python<'py>,
    moves: Option<&Bound<'py, PyAny>>,
    multiples: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<(Asked, Gaps)> {
    let asked = Asked::new(py, moves, Options::read(options)?.taking_no_stock())?;
    let question = &asked.question;
    let gaps = py.detach(|| if multiples { question.gaps_among_multiples() } else { question.gaps() }).or_raise()?;
    Ok((asked, gaps))
}
