//! What only the playground needs. The npm package does not export it.
//!
//! The page hands over its form as the options of the package's functions, and a few more. An answer goes back in
//! parts as they are found, so that a slow part holds up no other. web/playground/src/engine/protocol.ts has their
//! shapes.

mod commas;
mod counts;
mod downloads;
mod file;
mod form;
mod formula;
mod gaps;
mod source;
mod ways;
mod words;

use denumerant::Method;
use denumerant_present::chart::{self, Written};
use denumerant_present::lesson::{self, Got, Topic};
use denumerant_present::targets;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use self::form::Form;
use crate::errors::{Concerning, Failure, Result};
use crate::values::{object, or_null};

/// Answers the question of `form`, by calling `show` with the name and the value of each part.
#[wasm_bindgen(js_name = showAnswer)]
pub fn show_answer(form: &JsValue, show: Function) -> Result {
    let view = View(show);
    view.showing_refusal(Form::read(form, &view).and_then(|form| answer(&form, &view)))
}

/// As `show_answer`, but the answer is one part: the text of a file in `format`.
#[cfg(feature = "full")]
#[wasm_bindgen(js_name = showDownload)]
pub fn show_download(form: &JsValue, format: &str, show: Function) -> Result {
    let view = View(show);
    view.showing_refusal(Form::read(form, &view).and_then(|form| downloads::write(&form, format, &view)))
}

fn answer(form: &Form, view: &View) -> Result {
    match (form.text("ask"), form.goal) {
        ("count", _) => counts::count(form, view),
        // The page only wants to know whether the moves can be read.
        ("moves", _) => Ok(()),
        // The small module that gives the first answer has only the count. The linker drops all that follows.
        _ if !cfg!(feature = "full") => Err(Failure::invalid("this engine only counts")).concerning("ask"),
        (_, Some(goal)) => ways::best(form, goal, view),
        ("chance", _) => counts::chance(form, view),
        ("list", _) => ways::list(form, view),
        ("sample", _) => ways::sample(form, view),
        ("gaps", _) => gaps::show(form, view),
        ("formula", _) => formula::show(&form.question.formula()?, view),
        ("plot", _) => plot(form, view),
        ("lesson", _) => teach(form, view),
        _ => Err(Failure::invalid("there is no such question")).concerning("ask"),
    }
}

fn plot(form: &Form, view: &View) -> Result {
    let written = Written { range: form.text("range"), length: form.given("length"), modulus: form.given("mod") };
    targets::number_or_range(written.range).concerning("range")?;
    let svg = match chart::svg(&form.question, &written) {
        // Whatever the library does not refuse itself is a fault of the range.
        Err(error) if error.refusal().is_none() => Err(error).concerning("range")?,
        svg => svg?,
    };
    view.show("plot", svg)
}

fn teach(form: &Form, view: &View) -> Result {
    form.target()?;
    let topic = if form.text("topic") == "fewest" { Topic::Fewest } else { Topic::Count(Method::Row) };
    let got = form.given("got").map(str::parse::<Got>).transpose().concerning("got")?;
    // The page says itself if it works through a smaller example.
    let (page, _) = lesson::page(&form.question, form.text("target"), topic, got.as_ref(), "")?;
    view.show("lesson", page)
}

/// Where the parts of an answer go.
struct View(Function);

impl View {
    fn show(&self, part: &str, value: impl Into<JsValue>) -> Result {
        self.0.call2(&JsValue::UNDEFINED, &part.into(), &value.into())?;
        Ok(())
    }

    /// A sentence that starts with its `figure`, if it has one.
    fn headline(&self, figure: Option<String>, words: impl Into<String>) -> Result {
        self.show("headline", object([("figure", or_null(figure)), ("words", words.into().into())]))
    }

    fn showing_refusal(&self, outcome: Result) -> Result {
        let Err(failure) = outcome else { return Ok(()) };
        match failure.refusal() {
            Some((error, field)) => self.show("refusal", words::refusal(error, field)),
            None => Err(failure),
        }
    }
}
