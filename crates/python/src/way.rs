//! The class `Way`.

use std::hash::{Hash, Hasher};

use denumerant::Moves;
use denumerant::unstable::way_from_parts;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::OrRaise;
use crate::numbers::{amount, class, natural, to_amount, to_int, to_written};
use crate::one_move::{Move, from_moves, to_moves};

/// One way to reach a total: a mix or, if order matters, a sequence.
///
/// >>> way = fewest(110, {50: 4, 20: 9})
/// >>> way
/// <Way 110 = 50 + 3×20>
/// >>> way.total, way.length, way.uses
/// (110, 4, (1, 3))
/// >>> way.items()
/// [(Move(50, stock=4), 1), (Move(20, stock=9), 3)]
#[pyclass(frozen, eq, hash, module = "denumerant")]
pub(crate) struct Way {
    pub(crate) way: denumerant::Way,
    /// The moves as the caller gave them, if those of the way differ.
    pub(crate) given: Option<Moves>,
}

impl Way {
    /// The object, and the bytes that it takes in a list.
    pub(crate) fn into_item(self, py: Python<'_>) -> PyResult<(Bound<'_, PyAny>, usize)> {
        let bytes = size_of::<Self>() + size_of_val(self.way.uses()) + size_of_val(self.way.terms());
        Ok((Bound::new(py, self)?.into_any(), bytes))
    }
}

impl PartialEq for Way {
    fn eq(&self, other: &Self) -> bool {
        self.way == other.way
    }
}

impl Hash for Way {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.way.hash(state);
    }
}

#[pymethods]
impl Way {
    /// What the moves add up to.
    #[getter]
    fn total<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_amount(py, self.way.total())
    }

    /// How many moves there are.
    #[getter]
    fn length<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_int(py, &self.way.length())
    }

    /// What the moves cost; `None` unless every move of the question has a price.
    #[getter]
    fn price<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.way.price().map(|price| to_amount(py, &price)).transpose()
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

    /// Each `Move` that is used, with its number of uses, in the order in which the moves were given.
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Move, Bound<'py, PyAny>)>> {
        let moves = self.given.as_ref().unwrap_or(self.way.moves()).as_slice();
        let used = moves.iter().zip(self.way.uses()).filter(|(_, uses)| **uses != 0);
        used.map(|(item, uses)| Ok((Move(item.clone()), to_int(py, uses)?))).collect()
    }

    /// The fields of the command's JSON, as Python's numbers and lists: `total`, `length` and `uses`, with `price`,
    /// `names` and `sequence` where they apply.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("total", self.total(py)?)?;
        fields.set_item("length", self.length(py)?)?;
        if let Some(price) = self.price(py)? {
            fields.set_item("price", price)?;
        }
        fields.set_item("uses", self.uses(py)?.to_list())?;
        if let Some(names) = self.way.names() {
            fields.set_item("names", names)?;
        }
        if let Some(sequence) = self.way.sequence() {
            fields.set_item("sequence", sequence)?;
        }
        Ok(fields)
    }

    fn __str__(&self) -> String {
        self.way.to_string()
    }

    fn __repr__(&self) -> String {
        let price = self.way.price().map(|price| format!(" @ {price}")).unwrap_or_default();
        format!("<Way {} = {}{price}>", self.way.total(), self.way)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (moves, given) = (to_moves(py, self.way.moves())?, self.given.as_ref().map(|given| to_moves(py, given)));
        let parts = (moves, given.transpose()?, to_written(py, self.way.total())?, self.uses(py)?, self.sequence(py)?);
        Ok((class(py, "denumerant._native", "_restore_way")?, parts.into_pyobject(py)?))
    }
}

/// Rebuilds a pickled `Way`. Stored pickles name this function, so its name and its arguments must stay.
#[pyfunction(name = "_restore_way")]
pub(crate) fn restore_way(
    moves: Vec<Bound<'_, Move>>,
    given: Option<Vec<Bound<'_, Move>>>,
    total: &Bound<'_, PyAny>,
    uses: Vec<Bound<'_, PyAny>>,
    sequence: Option<Vec<usize>>,
) -> PyResult<Way> {
    let uses = uses.iter().map(|uses| natural("uses", uses)).collect::<PyResult<_>>()?;
    let way = way_from_parts(&from_moves(&moves)?, amount(total)?, uses, sequence).or_raise()?;
    Ok(Way { way, given: given.as_deref().map(from_moves).transpose()? })
}
