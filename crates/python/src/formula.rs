//! `formula`, and its class.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::asked::Asked;
use crate::errors::OrRaise;
use crate::numbers::{Number, to_int};

/// The count as a closed formula in n: a polynomial plus periodic terms.
///
/// >>> formula([3, 5, 10])(20)
/// 4
#[pyfunction]
#[pyo3(signature = (moves=None, **options))]
pub(crate) fn formula<'py>(
    py: Python<'py>,
    moves: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Formula> {
    let Asked { question, scale, .. } = Asked::new(py, None, moves, options)?;
    if !scale.is_one() {
        return Err(PyValueError::new_err("a formula needs moves that are decimals; multiply out their denominators"));
    }
    py.detach(|| question.formula()).map(Formula).or_raise()
}

/// A closed formula for the count. Call it with a target, or print it; a notebook shows it as mathematics.
///
/// >>> halves = formula([1, 2])
/// >>> halves
/// <Formula for the moves 1, 2>
/// >>> halves(10**30)
/// 500000000000000000000000000001
#[pyclass(frozen, module = "denumerant")]
pub(crate) struct Formula(denumerant::Formula);

#[pymethods]
impl Formula {
    fn __call__<'py>(&self, target: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = target.py();
        let Number::Decimal(target) = Number::read(target)? else { return to_int(py, &0.into()) };
        to_int(py, &py.detach(|| self.0.count(target)).or_raise()?)
    }

    /// The formula in LaTeX, for a document that loads amsmath.
    fn latex(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_latex())
    }

    /// The source of a standalone module that defines `count(n)`.
    fn python(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_python())
    }

    fn _repr_latex_(&self, py: Python<'_>) -> String {
        format!("$${}$$", self.latex(py))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn __repr__(&self) -> String {
        const MOST_SHOWN: usize = 12;
        let moves = self.0.moves().as_slice();
        let values: Vec<_> = moves.iter().take(MOST_SHOWN).map(|item| item.value().to_string()).collect();
        format!("<Formula for the moves {}{}>", values.join(", "), if moves.len() > MOST_SHOWN { ", …" } else { "" })
    }
}
