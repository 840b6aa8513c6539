//! The caller's callbacks, which hear of notes and progress, and may stop the work by throwing.

use std::cell::Cell;
use std::ops::ControlFlow;

use denumerant::unstable::Ask;
use denumerant::{Event, Limits};
use denumerant_present::Note;
use denumerant_present::request::{Prepared, Request};
use denumerant_present::wording::Wording;
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;

use crate::errors::{Concerning, Failure, Result};
use crate::values::{object, optional, or_null};

/// A quarter of all that a 32-bit address reaches. That leaves room for a list that doubles, and for holes in the heap.
const DEFAULT_MEMORY: u64 = 1 << 30;
/// The limit once it is lifted: no one block of memory can be larger.
const MOST_MEMORY: u64 = 2 << 30;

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
    wording: &'static dyn Wording,
    on_note: OnNote,
    on_progress: Option<Function>,
}

#[derive(Clone)]
enum OnNote {
    Warn,
    Ignore,
    Call(Function),
}

impl Listener {
    pub(crate) fn new(wording: &'static dyn Wording) -> Self {
        Self { wording, on_note: OnNote::Warn, on_progress: None }
    }

    /// Takes a callback, and says whether `name` is that of one.
    pub(crate) fn set(&mut self, name: &str, callback: &JsValue) -> Result<bool> {
        match name {
            "onNote" => {
                self.on_note = optional(callback, function).concerning("on-note")?.map_or(OnNote::Ignore, OnNote::Call);
            }
            "onProgress" => self.on_progress = optional(callback, function).concerning("on-progress")?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A request in its wording, with the default limits of WebAssembly.
    pub(crate) fn request(&self, ask: Ask) -> Request<'static> {
        let mut request = Request::new(ask, self.wording, Limits::default());
        request.cap_memory(DEFAULT_MEMORY);
        request
    }

    /// Prepares a request that reports to these callbacks. The notes are told even if it fails, as they may explain why.
    pub(crate) fn prepare(&self, mut request: Request) -> Result<Prepared> {
        let (listener, mut notes) = (self.clone(), Vec::new());
        request.cap_memory(MOST_MEMORY);
        request.limits = request.limits.watch(move |event| listener.watch(event));
        let prepared = request.prepare(&mut notes);
        self.tell(notes)?;
        Ok(prepared?)
    }

    pub(crate) fn tell(&self, notes: impl IntoIterator<Item = Note>) -> Result {
        notes.into_iter().try_for_each(|note| Ok(self.tell_text(&note.worded(self.wording))?))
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
    fn watch(&self, event: &Event<'_>) -> ControlFlow<()> {
        let outcome = match *event {
            Event::Progress { elapsed, done, .. } => self.tell_progress(elapsed.as_secs_f64(), done),
            Event::Notice(text) => self.tell_text(text),
            Event::Advice(advice) => self.tell_text(&self.wording.message(advice)),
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
