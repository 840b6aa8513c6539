//! The class `Way`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::numbers::{Scale, to_int};

/// One way to reach a total: a mix or, if order matters, a sequence.
///
/// >>> way = fewest(110, {50: 4, 20: 9})
/// >>> way
/// <Way 110 = 50 + 3×20>
/// >>> way.total, way.length, way.uses
/// (110, 4, (1, 3))
#[pyclass(frozen, eq, module = "denumerant")]
pub(crate) struct Way {
    pub(crate) way: denumerant::Way,
    pub(crate) scale: Scale,
}

impl PartialEq for Way {
    fn eq(&self, other: &Self) -> bool {
        self.way == other.way
    }
}

#[pymethods]
impl Way {
    /// What the moves add up to.
    #[getter]
    fn total<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.scale.undo(py, self.way.total())
    }

    /// How many moves there are.
    #[getter]
    fn length<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_int(py, &self.way.length())
    }

    /// How often each move is used, in the order in which the moves were given.
    #[getter]
    fn uses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.way.uses().iter().map(|uses| to_int(py, uses)).collect::<PyResult<Vec<_>>>()?)
    }

    /// The moves one after another, as indices into `uses`; `None` unless order matters.
    #[getter]
    fn sequence<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.way.sequence().map(|sequence| PyTuple::new(py, sequence)).transpose()
    }

    fn __str__(&self) -> String {
        self.way.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Way {} = {}>", self.scale.text(py, self.way.total())?, self.way))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.way.uses(), self.way.sequence()).hash(&mut hasher);
        hasher.finish()
    }
}
