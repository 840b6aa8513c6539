//! Numbers, in both directions. Integers cross as bytes, so Python's limit on their conversion to text never applies.

use denumerant::{Amount, Natural, Targets};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyString};

use crate::errors::{OrRaise, wrong_type};

/// Every decimal of so many digits survives the round trip through a float.
const FLOAT_DIGITS: usize = 15;
const NUMBER: &str = "a number is an int, a Decimal, a Fraction, a float or a str";

/// A number as it was given.
pub(crate) enum Number<'py> {
    Decimal(Amount),
    /// A fraction whose decimals never end, such as a third.
    Endless(Bound<'py, PyAny>),
}

pub(crate) fn class<'py>(py: Python<'py>, module: &str, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(module)?.getattr(name)
}

impl<'py> Number<'py> {
    pub(crate) fn read(given: &Bound<'py, PyAny>) -> PyResult<Self> {
        let is = |module, name| given.is_instance(&class(given.py(), module, name)?);
        Ok(Self::Decimal(if given.is_instance_of::<PyBool>() {
            return Err(wrong_type(NUMBER, given));
        } else if let Ok(integer) = given.cast::<PyInt>() {
            from_int(integer)?
        } else if let Ok(float) = given.cast::<PyFloat>() {
            from_float(&float.value().to_string())?
        } else if let Ok(text) = given.cast::<PyString>() {
            text.to_cow()?.parse().or_raise()?
        } else if is("decimal", "Decimal")? {
            given.str()?.to_cow()?.parse().or_raise()?
        } else if is("numbers", "Integral")? {
            from_int(given.call_method0("__index__")?.cast()?)?
        } else if is("numbers", "Rational")? {
            return from_fraction(given);
        } else if is("numbers", "Real")? {
            // NumPy's narrower floats print their own shortest decimal.
            from_float(given.str()?.to_cow()?.trim_end_matches(".0"))?
        } else {
            return Err(wrong_type(NUMBER, given));
        }))
    }
}

pub(crate) fn from_int(integer: &Bound<'_, PyInt>) -> PyResult<Amount> {
    if let Ok(word) = integer.extract::<i64>() {
        return Ok(word.into());
    }
    let magnitude = integer.abs()?;
    let length = magnitude.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
    let bytes = magnitude.call_method1("to_bytes", (length, "little"))?;
    let magnitude = Amount::from(Natural::from_le_bytes(bytes.cast::<PyBytes>()?.as_bytes()));
    Ok(if integer.lt(0)? { -magnitude } else { magnitude })
}

/// A float means its shortest decimal, unless that is so long that it must be a rounding error.
fn from_float(shortest: &str) -> PyResult<Amount> {
    let digits: String = shortest.chars().take_while(|&c| c != 'e').filter(char::is_ascii_digit).collect();
    if digits.trim_matches('0').len() > FLOAT_DIGITS {
        let remedy = "round it, or give an int, a Decimal or a str";
        return Err(PyValueError::new_err(format!("the float {shortest} needs over {FLOAT_DIGITS} digits; {remedy}")));
    }
    shortest.parse().or_raise()
}

fn from_fraction<'py>(given: &Bound<'py, PyAny>) -> PyResult<Number<'py>> {
    let py = given.py();
    let [above, below] = ["numerator", "denominator"].map(|part| given.getattr(part)?.call_method0("__index__"));
    let (above, below) = (above?, below?);
    // A denominator of twos and fives divides ten to the power of its bits.
    let ten = PyInt::new(py, 10);
    let ends_within = |decimals: u64| -> PyResult<bool> { ten.pow(decimals, &below)?.eq(0) };
    let (mut fewest, mut enough) = (0, below.call_method0("bit_length")?.extract::<u64>()?);
    if !ends_within(enough)? {
        return Ok(Number::Endless(class(py, "fractions", "Fraction")?.call1((above, below))?));
    }
    while fewest < enough {
        let middle = (fewest + enough) / 2;
        if ends_within(middle)? { enough = middle } else { fewest = middle + 1 }
    }
    let units = from_int(above.mul(ten.pow(enough, py.None())?)?.floor_div(below)?.cast()?)?;
    Ok(Number::Decimal(format!("{units}e-{enough}").parse().or_raise()?))
}

/// A whole number, 0 or more, for the option `name`.
pub(crate) fn natural(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Natural> {
    let shown = match Number::read(given)? {
        Number::Decimal(amount) => match amount.to_natural() {
            Some(whole) => return Ok(whole),
            None => amount.to_string(),
        },
        Number::Endless(fraction) => fraction_text(&fraction)?,
    };
    Err(PyValueError::new_err(format!("{name}: `{shown}` must be a whole number, 0 or more")))
}

#[inline]
pub(crate) fn to_int<'py>(py: Python<'py>, number: &Natural) -> PyResult<Bound<'py, PyAny>> {
    if let Some(word) = number.to_u64() {
        return Ok(word.into_pyobject(py)?.into_any());
    }
    let bytes = PyBytes::new(py, &number.to_le_bytes());
    py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), (bytes, intern!(py, "little")))
}

/// An `int`, or a `Decimal` if it shows decimals.
pub(crate) fn to_amount<'py>(py: Python<'py>, amount: &Amount) -> PyResult<Bound<'py, PyAny>> {
    if amount.decimals() > 0 {
        return class(py, "decimal", "Decimal")?.call1((amount.to_string(),));
    }
    match amount.to_natural() {
        Some(whole) => to_int(py, &whole),
        None => to_amount(py, &-amount.clone())?.neg(),
    }
}

/// The factor that turns every fraction of a question into a decimal, where one is needed.
pub(crate) struct Scale(Option<Py<PyAny>>);

impl Scale {
    pub(crate) fn covering<'a, 'py: 'a>(numbers: impl Iterator<Item = &'a Number<'py>>) -> PyResult<Self> {
        let mut factor: Option<Bound<'py, PyAny>> = None;
        for number in numbers {
            if let Number::Endless(fraction) = number {
                let below = fraction.getattr("denominator")?;
                factor = Some(class(below.py(), "math", "lcm")?.call1((factor.as_ref().unwrap_or(&below), &below))?);
            }
        }
        Ok(Self(factor.map(Bound::unbind)))
    }

    pub(crate) fn is_one(&self) -> bool {
        self.0.is_none()
    }

    /// `None` for a fraction that the scale does not cover, which no way can total.
    pub(crate) fn apply<'py>(&self, py: Python<'py>, number: Number<'py>) -> PyResult<Option<Amount>> {
        let scaled = match (&self.0, number) {
            (None, number) => number,
            (Some(factor), Number::Endless(fraction)) => from_fraction(&fraction.mul(factor)?)?,
            (Some(factor), Number::Decimal(amount)) => from_fraction(&to_fraction(py, &amount)?.mul(factor)?)?,
        };
        Ok(if let Number::Decimal(amount) = scaled { Some(amount) } else { None })
    }

    pub(crate) fn apply_to_range(&self, py: Python<'_>, range: Targets) -> PyResult<Targets> {
        if self.is_one() {
            return Ok(range);
        }
        let mut targets =
            range.iter().map(|target| self.apply(py, Number::Decimal(target)).map(Option::unwrap_or_default));
        let first = targets.next().expect("a range is never empty")?;
        let Some(second) = targets.next().transpose()? else { return Ok(first.into()) };
        let [start, next] = [&first, &second].map(|target| to_fraction(py, target));
        let (start, next) = (start?, next?);
        let step = next.sub(&start)?;
        let last = step.mul(to_int(py, &range.len())?.sub(1)?)?.add(start)?;
        match (from_fraction(&last)?, from_fraction(&step)?) {
            (Number::Decimal(last), Number::Decimal(step)) => Targets::range(first, last, step).or_raise(),
            _ => unreachable!("sums and multiples of decimals are decimals"),
        }
    }

    /// An amount of the scaled question, in the caller's own terms.
    pub(crate) fn undo<'py>(&self, py: Python<'py>, amount: &Amount) -> PyResult<Bound<'py, PyAny>> {
        match &self.0 {
            Some(factor) => to_fraction(py, amount)?.div(factor),
            None => to_amount(py, amount),
        }
    }

    /// An amount of the scaled question, written in the caller's own terms.
    pub(crate) fn text(&self, py: Python<'_>, amount: &Amount) -> PyResult<String> {
        if self.is_one() { Ok(amount.to_string()) } else { fraction_text(&self.undo(py, amount)?) }
    }

    pub(crate) fn clone_ref(&self, py: Python<'_>) -> Self {
        Self(self.0.as_ref().map(|factor| factor.clone_ref(py)))
    }
}

fn to_fraction<'py>(py: Python<'py>, amount: &Amount) -> PyResult<Bound<'py, PyAny>> {
    class(py, "fractions", "Fraction")?.call1((to_amount(py, amount)?,))
}

/// As `str` would write a `Fraction`, but at any size.
fn fraction_text(fraction: &Bound<'_, PyAny>) -> PyResult<String> {
    let [above, below] = ["numerator", "denominator"].map(|part| from_int(fraction.getattr(part)?.cast()?));
    let (above, below) = (above?, below?);
    Ok(if below == Amount::from(1) { above.to_string() } else { format!("{above}/{below}") })
}
