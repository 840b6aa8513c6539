//! From a function's arguments to a question.

use std::fs::File;
use std::io::stdin;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use denumerant::{Amount, Bounds, Limits, Moves, Natural, Question};
use denumerant_present::{moves_file, sizes};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{self, OrRaise, wrong_type};
use crate::moves;
use crate::numbers::{Number, Scale, natural};

/// The library's default limit of memory, which a list of answers keeps to as well.
const DEFAULT_MEMORY: u64 = 4 << 30;

/// A question with its options applied. The library refuses any option that the function has no use for.
pub(crate) struct Asked {
    pub(crate) question: Question,
    pub(crate) scale: Scale,
    pub(crate) memory: Option<u64>,
}

impl Asked {
    /// For a question about one target, which is given back in the question's scale.
    pub(crate) fn about<'py>(
        target: &Bound<'py, PyAny>,
        moves: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<(Self, Amount)> {
        let (py, target) = (target.py(), Number::read(target)?);
        let asked = Self::new(py, Some(&target), moves, options)?;
        let target = asked.scale.apply(py, target)?.expect("the scale covers the target");
        Ok((asked, target))
    }

    pub(crate) fn new<'py>(
        py: Python<'py>,
        target: Option<&Number<'py>>,
        moves: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        static DEFAULTS: LazyLock<(Moves, Limits)> =
            LazyLock::new(|| (Moves::default(), Limits::default().watch(errors::watch)));
        let file =
            options.map(|options| options.get_item("moves_file")).transpose()?.flatten().filter(|file| !file.is_none());
        let (moves, scale) = match (moves, file) {
            (Some(_), Some(_)) => return Err(PyValueError::new_err("give either the moves or moves_file, not both")),
            (Some(moves), None) => moves::read(moves, target)?,
            (None, Some(path)) => moves::rescale(py, read_file(path.extract()?)?, target)?,
            (None, None) => moves::rescale(py, DEFAULTS.0.clone(), target)?,
        };
        let (mut question, mut limits, mut memory) = (Question::new(moves), DEFAULTS.1.clone(), Some(DEFAULT_MEMORY));
        for (name, value) in options.into_iter().flatten() {
            let given = Some(&value).filter(|value| !value.is_none());
            match &*name.cast::<PyString>()?.to_cow()? {
                "moves_file" => {}
                "ordered" => question = question.ordered(flag("ordered", &value)?),
                "check" => question = question.check(flag("check", &value)?),
                "length" => question = question.length(moves::bounds("length", &value, Bounds::exactly)?),
                "method" => {
                    let name: String = value.extract().map_err(|_| wrong_type("method is a str", &value))?;
                    question = question.method(name.parse().or_raise()?);
                }
                "mod" if given.is_none() => {}
                "mod" => question = question.modulo(natural("mod", &value)?),
                "threads" => limits = limits.threads(given.map(threads).transpose()?),
                "max_seconds" => limits = limits.max_time(given.map(seconds).transpose()?),
                "max_memory" => {
                    memory = given.map(bytes).transpose()?;
                    limits = limits.max_memory(memory);
                }
                unknown => return Err(PyTypeError::new_err(format!("unexpected keyword argument {unknown:?}"))),
            }
        }
        Ok(Self { question: question.limits(limits), scale, memory })
    }
}

fn read_file(path: PathBuf) -> PyResult<Moves> {
    let mut notes = Vec::new();
    let moves = match path == Path::new("-") {
        true => moves_file::read(Ok(stdin()), "standard input", &Default::default(), &mut notes),
        false => moves_file::read(File::open(&path), &path.to_string_lossy(), &Default::default(), &mut notes),
    };
    notes.iter().try_for_each(|note| errors::log(&note.worded(errors::keyword)))?;
    moves.or_raise()
}

fn flag(name: &str, given: &Bound<'_, PyAny>) -> PyResult<bool> {
    given.extract().map_err(|_| wrong_type(&format!("{name} is True or False"), given))
}

/// The number as a `u64`. Anything larger is as good as no limit.
pub(crate) fn saturated(number: &Natural) -> u64 {
    number.to_u64().unwrap_or(u64::MAX)
}

fn threads(given: &Bound<'_, PyAny>) -> PyResult<NonZeroUsize> {
    let threads = usize::try_from(saturated(&natural("threads", given)?)).unwrap_or(usize::MAX);
    NonZeroUsize::new(threads).ok_or_else(|| no_limit("threads", "a whole number from 1 up"))
}

fn seconds(given: &Bound<'_, PyAny>) -> PyResult<Duration> {
    let seconds: f64 = given.extract().map_err(|_| wrong_type("max_seconds is a number", given))?;
    let seconds = Some(seconds).filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or_else(|| no_limit("max_seconds", "a positive number of seconds"))?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn bytes(given: &Bound<'_, PyAny>) -> PyResult<u64> {
    let bytes = match given.cast::<PyString>() {
        Ok(size) => sizes::bytes(size.to_cow()?.trim()),
        Err(_) => Some(saturated(&natural("max_memory", given)?)).filter(|&bytes| bytes > 0),
    };
    bytes.ok_or_else(|| no_limit("max_memory", "a number of bytes, or a size such as \"512MiB\""))
}

fn no_limit(name: &str, wanted: &str) -> PyErr {
    PyValueError::new_err(format!("{name}: give {wanted}, or None"))
}
