//! The keyword arguments that the functions share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use denumerant::{Aim, Dice, Limits, Question, Tolerance};
use denumerant_present::binding::{Settings, wording};
use denumerant_present::read::{Purpose, Reading};
use denumerant_present::sizes;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{self, OrRaise, wrong_type};
use crate::numbers::{amount, natural, saturated};
use crate::{bounds, tables};

/// The library's default limit of memory, which a list of answers keeps to as well.
const DEFAULT_MEMORY: u64 = 4 << 30;
/// The keywords that say how much a call may use, as opposed to what it asks.
pub(crate) const RESOURCES: [&str; 3] = ["threads", "max_seconds", "max_memory"];

static DEFAULT_LIMITS: LazyLock<Limits> = LazyLock::new(|| Limits::default().watch(errors::watch));

/// The keywords that say where the moves come from.
#[derive(Default)]
pub(crate) struct Source {
    pub(crate) file: Option<PathBuf>,
    pub(crate) dice: Option<Dice>,
    pub(crate) reading: Reading,
}

pub(crate) struct Options {
    pub(crate) source: Source,
    /// `None` in a call without keywords, which is then quicker.
    settings: Option<Settings>,
    limits: Limits,
    pub(crate) memory: Option<u64>,
}

impl Options {
    pub(crate) fn read(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let (mut source, mut limits, mut memory) = (Source::default(), DEFAULT_LIMITS.clone(), Some(DEFAULT_MEMORY));
        source.reading.wording = wording::PYTHON;
        let Some(keywords) = keywords else { return Ok(Self { source, settings: None, limits, memory }) };
        let mut settings = Settings::default();
        for (name, value) in keywords {
            let given = Some(&value).filter(|value| !value.is_none());
            match &*name.cast::<PyString>()?.to_cow()? {
                "moves_file" => source.file = value.extract()?,
                "dice" => source.dice = given.map(|dice| text("dice", dice)?.parse().or_raise()).transpose()?,
                "stock" => source.reading.stock = bounds::stock(&value)?,
                "columns" => source.reading.columns = given.map(tables::columns).transpose()?.unwrap_or_default(),
                "all_rows" => source.reading.all_rows = flag("all_rows", &value)?,
                key @ ("sheet" | "where" | "rows" | "round" | "decimal") => {
                    given.map(|given| tables::set_option(&mut source.reading, key, given)).transpose()?;
                }
                "ordered" => settings.ordered = flag("ordered", &value)?,
                "check" => settings.check = flag("check", &value)?,
                "length" => settings.length = bounds::length(&value)?,
                "method" => settings.method = text("method", &value)?.parse().or_raise()?,
                "mod" => settings.modulus = given.map(|modulus| natural("mod", modulus)).transpose()?,
                "within" => settings.within = given.map(tolerance).transpose()?,
                "at_least" => aim_if(&mut settings, flag("at_least", &value)?, Aim::AtLeast)?,
                "at_most" => aim_if(&mut settings, flag("at_most", &value)?, Aim::AtMost)?,
                "nearest" => aim_if(&mut settings, flag("nearest", &value)?, Aim::Nearest)?,
                "threads" => limits = limits.threads(given.map(threads).transpose()?),
                "max_seconds" => limits = limits.max_time(given.map(seconds).transpose()?),
                "max_memory" => {
                    memory = given.map(bytes).transpose()?;
                    limits = limits.max_memory(memory);
                }
                unknown => return Err(PyTypeError::new_err(format!("unexpected keyword argument {unknown:?}"))),
            }
        }
        source.reading.needs.has_least_length = settings.length.ends().0 != 0;
        Ok(Self { source, settings: Some(settings), limits, memory })
    }

    /// For a question that reads a table in its own way.
    pub(crate) fn serving(mut self, purpose: Purpose) -> Self {
        self.source.reading.needs.purpose = purpose;
        self
    }

    pub(crate) fn are_default(&self) -> bool {
        self.settings.is_none()
    }

    pub(crate) fn apply(self, question: Question) -> Question {
        let question = question.limits(self.limits);
        match self.settings {
            Some(settings) => settings.apply(question),
            None => question,
        }
    }
}

fn aim_if(settings: &mut Settings, is_chosen: bool, aim: Aim) -> PyResult<()> {
    let refusal = || PyValueError::new_err("give at most one of at_least, at_most and nearest");
    settings.aim_if(is_chosen, aim).then_some(()).ok_or_else(refusal)
}

fn flag(name: &str, given: &Bound<'_, PyAny>) -> PyResult<bool> {
    given.extract().map_err(|_| wrong_type(&format!("{name} is True or False"), given))
}

pub(crate) fn text(name: &str, given: &Bound<'_, PyAny>) -> PyResult<String> {
    given.cast::<PyString>().map_err(|_| wrong_type(&format!("{name} is a str"), given))?.extract()
}

fn tolerance(given: &Bound<'_, PyAny>) -> PyResult<Tolerance> {
    match given.cast::<PyString>() {
        Ok(text) => text.to_cow()?.parse().or_raise(),
        Err(_) => amount(given).map(Tolerance::from),
    }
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
