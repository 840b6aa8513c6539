//! The caller's callbacks, which hear of notes and progress, and may stop the work by throwing.

use std::cell::Cell;
use std::ops::ControlFlow;

use denumerant::Event;
use denumerant_present::{Note, OptionNames};
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;

use crate::errors::{Failure, Result, option_name};
use crate::values::{object, optional, or_null};

thread_local! {
    /// What a callback threw while the library was at work.
    static INTERRUPTION: Cell<Option<JsValue>> = const { Cell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, catch)]
    fn warn(text: &str) -> Result<(), JsValue>;
}

#[derive(Clone)]
pub(crate) struct Listener {
    /// What notes call the options.
    pub(crate) names: OptionNames,
    on_note: OnNote,
    on_progress: Option<Function>,
}

#[derive(Clone)]
enum OnNote {
    Warn,
    Ignore,
    Call(Function),
}

impl Default for Listener {
    fn default() -> Self {
        Self { names: option_name, on_note: OnNote::Warn, on_progress: None }
    }
}

impl Listener {
    pub(crate) fn set_on_note(&mut self, callback: &JsValue) -> Result {
        self.on_note = optional(callback, function)?.map_or(OnNote::Ignore, OnNote::Call);
        Ok(())
    }

    pub(crate) fn set_on_progress(&mut self, callback: &JsValue) -> Result {
        self.on_progress = optional(callback, function)?;
        Ok(())
    }

    pub(crate) fn tell(&self, notes: impl IntoIterator<Item = Note>) -> Result {
        notes.into_iter().try_for_each(|note| Ok(self.tell_text(&note.worded(self.names))?))
    }

    fn tell_text(&self, note: &str) -> Result<(), JsValue> {
        match &self.on_note {
            OnNote::Warn => warn(&format!("denumerant: {note}")),
            OnNote::Ignore => Ok(()),
            OnNote::Call(callback) => call(callback, &note.into()),
        }
    }

    pub(crate) fn tell_progress(&self, seconds: f64, done: Option<f64>) -> Result<(), JsValue> {
        let Some(callback) = &self.on_progress else { return Ok(()) };
        call(callback, &object([("seconds", seconds.into()), ("done", or_null(done))]))
    }

    /// Passes on an event of the library.
    pub(crate) fn watch(&self, event: &Event<'_>) -> ControlFlow<()> {
        let outcome = match *event {
            Event::Progress { elapsed, done, .. } => self.tell_progress(elapsed.as_secs_f64(), done),
            Event::Notice(text) => self.tell_text(text),
            Event::Advice(advice) => self.tell_text(&advice.worded(self.names)),
            _ => Ok(()),
        };
        let Err(thrown) = outcome else { return ControlFlow::Continue(()) };
        INTERRUPTION.set(Some(thrown));
        ControlFlow::Break(())
    }
}

fn function(value: &JsValue) -> Result<Function> {
    value.dyn_ref().cloned().ok_or_else(|| Failure::wrong_type("a function", value))
}

fn call(callback: &Function, argument: &JsValue) -> Result<(), JsValue> {
    Reflect::apply(callback, &JsValue::UNDEFINED, &Array::of1(argument)).map(drop)
}

pub(crate) fn take_interruption() -> Option<JsValue> {
    INTERRUPTION.take()
}

/// Throws what a callback threw, if the work came to its end before it could be stopped.
#[wasm_bindgen(js_name = throwIfInterrupted)]
pub fn throw_if_interrupted() -> Result {
    take_interruption().map_or(Ok(()), |thrown| Err(thrown.into()))
}
