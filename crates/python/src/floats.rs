//! What a float means: its shortest decimal without binary noise, unless that is so long that it must be a rounding
//! error.
//!
//! How long is too long depends on the type. Every decimal of 15 digits survives the round trip through Python's float,
//! but only 6 digits survive NumPy's `float32`, and only 3 its `float16`.

use denumerant::Amount;
use denumerant_present::binding::floats::{SOUND_DIGITS, significant_digits, without_noise};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt};

use crate::errors::OrRaise;
use crate::numbers::{class, from_ratio, imported_class};

pub(crate) struct Float {
    pub(crate) shortest: String,
    /// The name of its type and the digits that the type holds, if the decimal has too many.
    excess: Option<(String, usize)>,
}

/// `None` unless it is a float of Python's or of NumPy's.
pub(crate) fn read(given: &Bound<'_, PyAny>) -> PyResult<Option<Float>> {
    if let Ok(float) = given.cast::<PyFloat>() {
        return Ok(Some(Float::like_python(float.value().to_string())));
    }
    if given.is_instance_of::<PyInt>() {
        return Ok(None);
    }
    match imported_class(given.py(), "numpy", "floating")? {
        Some(floating) if given.is_instance(&floating)? => Float::of_numpy(given).map(Some),
        _ => Ok(None),
    }
}

impl Float {
    /// For a number that is judged as Python's float is.
    pub(crate) fn like_python(shortest: String) -> Self {
        Self::of_type(shortest, "float", SOUND_DIGITS)
    }

    /// For a number of the type `name`, which holds every decimal of `most` digits.
    pub(crate) fn of_type(shortest: String, name: &str, most: usize) -> Self {
        let excess = (significant_digits(&shortest) > most).then(|| (name.into(), most));
        Self { shortest, excess }
    }

    fn of_numpy(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, kind) = (given.py(), given.get_type());
        // Unlike `str`, this does not depend on NumPy's print options.
        let without_point = PyDict::from_sequence(&[("trim", "-")].into_pyobject(py)?)?;
        let format = class(py, "numpy", "format_float_positional")?;
        let shortest: String = format.call((given,), Some(&without_point))?.extract()?;
        let Ok(decimal) = shortest.parse::<Amount>() else { return Ok(Self { shortest, excess: None }) };

        let held: usize = class(py, "numpy", "finfo")?.call1((&kind,))?.getattr("precision")?.extract()?;
        // A whole number whose last places were filled with zeros may only seem short: `float16(8192)` prints as 8190.
        let most = held - usize::from(decimal.decimals() == 0);
        let is_exact = || -> PyResult<bool> {
            let (numerator, denominator) = given.call_method0("as_integer_ratio")?.extract()?;
            Ok(from_ratio(&numerator, &denominator)? == decimal)
        };
        let is_sound = significant_digits(&shortest) <= most || is_exact()?;
        Ok(Self { shortest, excess: (!is_sound).then_some((kind.name()?.to_string(), most)) })
    }

    /// Why it is taken for a rounding error, if it is.
    pub(crate) fn refusal(&self) -> Option<String> {
        let (kind, most) = self.excess.as_ref()?;
        let remedy = "round it, or give an int, a Decimal or a str";
        Some(format!("the {kind} {} needs over {most} digits; {remedy}", self.shortest))
    }

    pub(crate) fn to_amount(&self) -> PyResult<Amount> {
        if let Some(short) = without_noise(&self.shortest) {
            return Ok(short);
        }
        self.refusal().map_or_else(|| self.shortest.parse().or_raise(), |refusal| Err(PyValueError::new_err(refusal)))
    }
}
