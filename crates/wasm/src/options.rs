//! The options that the functions share.

use std::time::Duration;

use denumerant::unstable::quote;
use denumerant::{Aim, Dice, Limits, Question, Tolerance};
use denumerant_present::binding::{Settings, wording};
use denumerant_present::read::{Purpose, Reading};
use denumerant_present::sizes;
use wasm_bindgen::prelude::*;

use crate::errors::{Concerning, Failure, Result};
use crate::listener::Listener;
use crate::values::{self, flag, given, optional, text};
use crate::{numbers, tables};

/// A quarter of all that a 32-bit address reaches. That leaves room for a list that doubles, and for holes in the heap.
const DEFAULT_MEMORY: u64 = 1 << 30;
/// The limit once it is lifted: no one block of memory can be larger.
const MOST_MEMORY: u64 = 2 << 30;

/// The options that say where the moves come from.
#[derive(Default)]
pub(crate) struct Source {
    pub(crate) file: Option<Vec<u8>>,
    pub(crate) dice: Option<Dice>,
    pub(crate) reading: Reading,
}

#[derive(Default)]
pub(crate) struct Options {
    pub(crate) source: Source,
    pub(crate) listener: Listener,
    /// The limit in bytes, which an array of answers keeps to as well.
    pub(crate) memory: u64,
    limits: Limits,
    settings: Settings,
    /// The options that belong to one function alone.
    own: Vec<(String, JsValue)>,
}

impl Options {
    /// `own` names the options that only this function takes. It reads them with [`Options::own`].
    pub(crate) fn read(record: &JsValue, own: &[&str]) -> Result<Self> {
        let mut options = Self { memory: DEFAULT_MEMORY, ..Self::default() };
        options.source.reading.wording = wording::JAVASCRIPT;
        let Some(record) = given(record) else { return Ok(options) };
        if !values::is_record(record) || values::inherits(record) {
            return Err(Failure::wrong_type("a plain object", record)).concerning("options");
        }
        for (name, value) in values::fields(record)? {
            if own.contains(&&*name) {
                options.own.push((name, value));
            } else if !value.is_undefined() && !options.set(&name, &value).concerning(&name)? {
                return Err(unknown(&name)).concerning("options");
            }
        }
        options.source.reading.needs.has_least_length = options.settings.length.ends().0 != 0;
        Ok(options)
    }

    /// For a question that reads a table in its own way.
    pub(crate) fn serving(mut self, purpose: Purpose) -> Self {
        self.source.reading.needs.purpose = purpose;
        self
    }

    /// Says whether there is an option of that name.
    fn set(&mut self, name: &str, value: &JsValue) -> Result<bool> {
        let Self { source, settings, .. } = self;
        match name {
            "movesFile" => source.file = optional(value, tables::file_bytes)?,
            "dice" => source.dice = optional(value, |dice| Ok(text(dice)?.parse()?))?,
            "stock" => source.reading.stock = optional(value, numbers::stock)?,
            "columns" => source.reading.columns = optional(value, tables::columns)?.unwrap_or_default(),
            "allRows" => source.reading.all_rows = flag(value)?,
            "sheet" | "where" | "rows" | "round" | "decimal" => {
                optional(value, |value| tables::set_option(&mut source.reading, name, value))?;
            }
            "ordered" => settings.ordered = flag(value)?,
            "check" => settings.check = flag(value)?,
            "length" => settings.length = optional(value, numbers::length)?.unwrap_or_default(),
            "method" => settings.method = optional(value, |method| Ok(text(method)?.parse()?))?.unwrap_or_default(),
            "mod" => settings.modulus = optional(value, numbers::natural)?,
            "within" => settings.within = optional(value, tolerance)?,
            "atLeast" => aim_if(settings, Aim::AtLeast, value)?,
            "atMost" => aim_if(settings, Aim::AtMost, value)?,
            "nearest" => aim_if(settings, Aim::Nearest, value)?,
            // There is one thread, which is within any limit.
            "threads" => _ = optional(value, numbers::positive)?,
            "maxSeconds" => self.limits = self.limits.clone().max_time(optional(value, seconds)?),
            "maxMemory" => self.memory = optional(value, bytes)?.unwrap_or(u64::MAX).min(MOST_MEMORY),
            "onNote" => self.listener.set_on_note(value)?,
            "onProgress" => self.listener.set_on_progress(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// One of the function's own options, if it is given.
    pub(crate) fn own<T>(&self, name: &str, read: impl FnOnce(&JsValue) -> Result<T>) -> Result<Option<T>> {
        let value = self.own.iter().find(|option| option.0 == name);
        value.map_or(Ok(None), |(_, value)| optional(value, read).concerning(name))
    }

    pub(crate) fn apply(self, question: Question) -> Question {
        let listener = self.listener;
        let limits = self.limits.max_memory(Some(self.memory)).watch(move |event| listener.watch(event));
        self.settings.apply(question.limits(limits))
    }
}

fn aim_if(settings: &mut Settings, aim: Aim, is_chosen: &JsValue) -> Result {
    let refusal = || Failure::invalid("give at most one of atLeast, atMost and nearest");
    settings.aim_if(flag(is_chosen)?, aim).then_some(()).ok_or_else(refusal)
}

fn unknown(name: &str) -> Failure {
    let hint = if name.contains('_') { "; names are in camel case, such as atLeast" } else { "" };
    Failure::type_error(format!("this function has no option {}{hint}", quote(name)))
}

fn tolerance(given: &JsValue) -> Result<Tolerance> {
    match given.as_string() {
        Some(text) => Ok(text.parse()?),
        None => numbers::amount(given).map(Tolerance::from),
    }
}

fn seconds(given: &JsValue) -> Result<Duration> {
    match given.as_f64().ok_or_else(|| Failure::wrong_type("a number", given))? {
        seconds if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err(Failure::invalid("give a positive number of seconds, or null for no limit")),
    }
}

fn bytes(given: &JsValue) -> Result<u64> {
    let bytes = match (given.as_string(), given.as_f64()) {
        (Some(size), _) => sizes::bytes(size.trim()),
        (_, Some(number)) => Some(number as u64),
        _ => Some(numbers::saturated(given)?),
    };
    let refusal = || Failure::invalid("give a number of bytes, a size such as \"512MiB\", or null for no limit");
    bytes.filter(|&bytes| bytes > 0).ok_or_else(refusal)
}
