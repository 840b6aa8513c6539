//! Errors as exceptions and notes as log records, in Python's words; and Ctrl-C as a cancellation.

use std::cell::Cell;
use std::ffi::CString;
use std::io;
use std::ops::ControlFlow;

use denumerant::Event;
use denumerant_present::wording::{Python as InPython, Wording};
use denumerant_present::{Error, ErrorKind, Note};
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

/// Logs each note. Unlike a warning, a log record cannot be made to end the call.
pub(crate) fn log(notes: impl IntoIterator<Item = Note>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| log_text(&note.worded(&InPython)))
}

fn log_text(note: &str) -> PyResult<()> {
    Python::attach(|py| {
        py.import("logging")?
            .call_method1("getLogger", ("denumerant",))?
            .call_method1("warning", ("%s", note))
            .map(drop)
    })
}

fn warn(text: &str) -> PyResult<()> {
    Python::attach(|py| PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 1))
}

/// Hears the library's events, on the thread that asked, and lets Python handle its signals meanwhile.
pub(crate) fn watch(event: &Event<'_>) -> ControlFlow<()> {
    match *event {
        Event::Progress { .. } => hear_signals(),
        Event::Notice(text) => stop_on_exception(warn(text)),
        Event::Advice(advice) => stop_on_exception(log_text(&<dyn Wording>::message(&InPython, advice))),
        _ => ControlFlow::Continue(()),
    }
}

/// Runs Python's signal handlers. If one raises an exception, the work should stop.
pub(crate) fn hear_signals() -> ControlFlow<()> {
    stop_on_exception(Python::attach(|py| py.check_signals()))
}

/// Keeps the exception, for [`OrRaise`] to raise in place of the error that the stopped work gives.
fn stop_on_exception(outcome: PyResult<()>) -> ControlFlow<()> {
    let Err(interruption) = outcome else { return ControlFlow::Continue(()) };
    INTERRUPTION.set(Some(interruption));
    ControlFlow::Break(())
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        if let Some(interruption) = INTERRUPTION.take() {
            return Err(interruption);
        }
        self.map_err(Into::into).map_err(|error: Error| match (error.kind, error.worded(&InPython)) {
            (ErrorKind::Invalid | ErrorKind::NoWay, message) => PyValueError::new_err(message),
            (ErrorKind::OverLimit, message) => LimitError::new_err(message),
            (ErrorKind::Disagreement, message) => PyArithmeticError::new_err(message),
            // PyO3 picks the subclass of `OSError`.
            (ErrorKind::System(kind), message) => io::Error::new(kind, message).into(),
        })
    }
}

/// "`wanted`, not list".
pub(crate) fn wrong_type(wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let name = given.get_type().name().map_or_else(|_| "that".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("{wanted}, not {name}"))
}
