//! The class `Formula`.

use std::hash::{Hash, Hasher};

use denumerant::unstable::{Ask, OPTIONS, Scope};
use denumerant_present::wording::snake_case;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::asked::{Object, Options, of_moves};
use crate::errors::OrRaise;
use crate::numbers::{amount, class, to_amount, to_int};
use crate::one_move::to_moves;

/// The part of the package that is written in Python.
const TERMS_MODULE: &str = "denumerant._terms";

impl Formula {
    /// `options` are those of the call that found it.
    pub(crate) fn new(py: Python<'_>, formula: denumerant::Formula, options: Options<'_, '_>) -> PyResult<Self> {
        let resources = PyDict::new(py);
        for name in OPTIONS.iter().filter(|option| option.scope == Scope::Limit).map(|limit| snake_case(limit.key)) {
            if let Some(value) = options.map(|options| options.get_item(&name)).transpose()?.flatten() {
                resources.set_item(name, value)?;
            }
        }
        Ok(Self { formula, resources: resources.unbind() })
    }
}

/// Rebuilds a pickled `Formula`. Stored pickles name this function, so its name and its arguments must stay.
#[pyfunction(name = "_restore_formula")]
pub(crate) fn restore_formula<'py>(moves: &Bound<'py, PyAny>, resources: &Bound<'py, PyDict>) -> Object<'py> {
    of_moves(moves.py(), Ask::Formula, None, Some(moves), Some(resources))
}

/// A closed formula for the count. Call it with a target, or print it; a notebook shows it as mathematics.
///
/// >>> halves = formula([1, 2])
/// >>> halves
/// <Formula for the moves 1, 2>
/// >>> halves(10**30)
/// 500000000000000000000000000001
/// >>> halves.terms[-1]
/// Term(power=0, period=2, numerators=(1, -1), denominator=4)
#[pyclass(frozen, eq, hash, module = "denumerant")]
pub(crate) struct Formula {
    formula: denumerant::Formula,
    /// The limits that it was found within. A pickle holds these and the moves, which take far less room than the terms.
    resources: Py<PyDict>,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.formula.moves() == other.formula.moves()
    }
}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.formula.moves().as_slice().hash(state);
    }
}

#[pymethods]
impl Formula {
    fn __call__<'py>(&self, target: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, target) = (target.py(), amount(target)?);
        to_int(py, &py.detach(|| self.formula.count(target)).or_raise()?)
    }

    /// The `Term`s, whose sum is the count: by rising period, and then by falling power.
    #[getter]
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let term_class = class(py, TERMS_MODULE, "Term")?;
        let to_term = |term: &denumerant::Term| {
            let numerators = term.numerators().map(|numerator| to_amount(py, &numerator));
            let numerators = PyTuple::new(py, numerators.collect::<PyResult<Vec<_>>>()?)?;
            term_class.call1((term.power(), term.period(), numerators, to_int(py, &term.denominator())?))
        };
        PyTuple::new(py, self.formula.terms().iter().map(to_term).collect::<PyResult<Vec<_>>>()?)
    }

    /// The moves' greatest common divisor. Only its multiples have a way, and the terms are in the target divided by it.
    #[getter]
    fn unit<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_amount(py, &self.formula.unit())
    }

    /// The formula as a SymPy expression in `symbol`, which is `Symbol("n")` unless given. It holds for n ≥ 0; where
    /// the unit is 1, n must be whole.
    #[pyo3(signature = (symbol=None))]
    fn sympy<'py>(&self, py: Python<'py>, symbol: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyAny>> {
        class(py, TERMS_MODULE, "to_sympy")?.call1((self.terms(py)?, self.unit(py)?, symbol))
    }

    /// The formula in LaTeX, for a document that loads amsmath.
    fn latex(&self, py: Python<'_>) -> String {
        py.detach(|| self.formula.to_latex())
    }

    /// The source of a standalone module that defines `count(n)`.
    fn python(&self, py: Python<'_>) -> String {
        py.detach(|| self.formula.to_python())
    }

    fn _repr_latex_(&self, py: Python<'_>) -> String {
        format!("$${}$$", self.latex(py))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.formula.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let parts = (to_moves(py, self.formula.moves())?, self.resources.bind(py).copy()?);
        Ok((class(py, "denumerant._native", "_restore_formula")?, parts.into_pyobject(py)?))
    }

    fn __repr__(&self) -> String {
        const MOST_SHOWN: usize = 12;
        let moves = self.formula.moves().as_slice();
        let values: Vec<_> = moves.iter().take(MOST_SHOWN).map(|item| item.value().to_string()).collect();
        format!("<Formula for the moves {}{}>", values.join(", "), if moves.len() > MOST_SHOWN { ", …" } else { "" })
    }
}
