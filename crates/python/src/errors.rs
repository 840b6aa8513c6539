//! The library's errors as exceptions, and Ctrl-C as a cancellation.

use std::cell::Cell;
use std::ffi::CString;
use std::ops::ControlFlow;

use denumerant::Event;
use pyo3::exceptions::{PyArithmeticError, PyRuntimeError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    denumerant,
    LimitError,
    PyRuntimeError,
    "The question is sound, but answering it would pass a limit of size, time or memory."
);

thread_local! {
    /// The exception that cancelled the work on this thread.
    static INTERRUPTION: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Hears the library's events, on the thread that asked, and lets Python handle its signals meanwhile.
pub(crate) fn watch(event: &Event<'_>) -> ControlFlow<()> {
    let outcome = match *event {
        Event::Progress { .. } => Python::attach(|py| py.check_signals()),
        Event::Notice(text) => {
            Python::attach(|py| PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 1))
        }
        _ => Ok(()),
    };
    let Err(interruption) = outcome else { return ControlFlow::Continue(()) };
    INTERRUPTION.set(Some(interruption));
    ControlFlow::Break(())
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for denumerant::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        if let Some(interruption) = INTERRUPTION.take() {
            return Err(interruption);
        }
        self.map_err(|error| match error.to_string() {
            message if error.is_invalid() => PyValueError::new_err(message),
            message if error.is_over_limit() => LimitError::new_err(message),
            message => PyArithmeticError::new_err(message),
        })
    }
}

/// "`wanted`, not list".
pub(crate) fn wrong_type(wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let name = given.get_type().name().map_or_else(|_| "that".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("{wanted}, not {name}"))
}
