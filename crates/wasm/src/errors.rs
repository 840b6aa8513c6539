//! Errors in JavaScript's words. They are thrown as plain objects, from which web/package/src/engine.ts makes classes.

use denumerant::{OptionKind, Remedy};
use denumerant_present::{Error, ErrorKind};
use wasm_bindgen::prelude::*;

use crate::listener;
use crate::values::{array, class, object, or_null};

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Why a call gives no answer.
pub struct Failure {
    cause: Box<Cause>,
    /// The argument or option that was being read.
    argument: Option<String>,
}

enum Cause {
    Refusal(Error),
    WrongType(String),
    /// The caller's own code threw this.
    Thrown(JsValue),
}

impl Failure {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Error::invalid(message).into()
    }

    pub(crate) fn over_limit(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::OverLimit, message).into()
    }

    pub(crate) fn type_error(message: String) -> Self {
        Cause::WrongType(message).into()
    }

    /// The error and the argument that it concerns, if the question was refused.
    pub(crate) fn refusal(&self) -> Option<(&Error, Option<&str>)> {
        let Cause::Refusal(error) = &*self.cause else { return None };
        Some((error, self.argument.as_deref()))
    }

    /// "give `wanted`, not a boolean".
    pub(crate) fn wrong_type(wanted: &str, given: &JsValue) -> Self {
        let kind = match given.js_typeof().as_string().unwrap_or_default() {
            _ if given.is_null() => "null".into(),
            kind if kind == "undefined" => kind,
            kind if kind == "object" => format!("an object of the class {}", class(given)),
            kind => format!("a {kind}"),
        };
        Self::type_error(format!("give {wanted}, not {kind}"))
    }
}

/// Says which argument or option an error concerns.
pub(crate) trait Concerning<T> {
    /// `argument` is `target`, `targets`, `moves`, `options` or the name of an option.
    fn concerning(self, argument: &str) -> Result<T>;
}

impl<T, E: Into<Failure>> Concerning<T> for Result<T, E> {
    fn concerning(self, argument: &str) -> Result<T> {
        self.map_err(|error| Failure { argument: Some(argument.into()), ..error.into() })
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause: Box::new(cause), argument: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Cause::Refusal(error).into()
    }
}

impl From<denumerant::Error> for Failure {
    fn from(error: denumerant::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Cause::Thrown(thrown).into()
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        let place = match failure.argument.as_deref() {
            None => String::new(),
            Some(argument @ ("target" | "targets" | "moves" | "options")) => format!("{argument}: "),
            Some(option) => format!("options.{option}: "),
        };
        // If a callback threw, the failure is only that the work was stopped.
        match listener::take_interruption().map_or(*failure.cause, Cause::Thrown) {
            Cause::Thrown(thrown) => object([("kind", "thrown".into()), ("thrown", thrown)]),
            Cause::WrongType(message) => with_message("type", &(place + &message), Self::UNDEFINED),
            Cause::Refusal(error) => {
                let kind = match error.kind {
                    ErrorKind::Invalid | ErrorKind::NoWay => "invalid",
                    ErrorKind::OverLimit => "limit",
                    ErrorKind::Disagreement => "disagreement",
                    ErrorKind::System(_) => "system",
                };
                with_message(kind, &(place + &error.worded(option_name)), details(&error, failure.argument))
            }
        }
    }
}

fn with_message(kind: &str, message: &str, details: JsValue) -> JsValue {
    object([("kind", kind.into()), ("message", message.into()), ("details", details)])
}

fn details(error: &Error, argument: Option<String>) -> JsValue {
    let remedies = error.refusal().map(denumerant::Error::remedies).unwrap_or_default();
    let estimate = error.refusal().and_then(denumerant::Error::estimate);
    let estimate = estimate.map(|cost| object([("seconds", cost.seconds.into()), ("bytes", cost.bytes.into())]));
    object([
        ("reason", error.cause().into()),
        ("argument", or_null(argument)),
        ("remedies", array(remedies.iter().copied().map(remedy))),
        ("estimate", or_null(estimate)),
    ])
}

#[warn(clippy::wildcard_enum_match_arm, reason = "every remedy of the library needs a name here")]
fn remedy(remedy: Remedy) -> JsValue {
    let argument_of =
        |option| if option == OptionKind::Stock { Some("stock") } else { option_name(option).strip_prefix("options.") };
    let (action, argument) = match remedy {
        Remedy::LeaveOut(option) => ("leaveOut", argument_of(option)),
        Remedy::Give(option) => ("give", argument_of(option)),
        Remedy::Raise(option) => ("raise", argument_of(option)),
        Remedy::RaiseBothLimits => ("raiseBothLimits", None),
        Remedy::CountModulo => ("give", Some("mod")),
        Remedy::PrimeModulus => ("givePrime", Some("mod")),
        Remedy::AmongMultiples => ("give", Some("multiples")),
        Remedy::SmallerTarget => ("smallerTarget", Some("target")),
        Remedy::FewerTargets => ("fewerTargets", Some("targets")),
        Remedy::FewerMoves => ("fewerMoves", Some("moves")),
        Remedy::SmallerMoves => ("smallerMoves", Some("moves")),
        Remedy::SmallerLeastMove => ("smallerLeastMove", Some("moves")),
        Remedy::StockOfOne => ("giveOne", Some("stock")),
        Remedy::UnlimitedStock => ("giveUnlimited", Some("stock")),
        Remedy::OneLength => ("giveSingle", Some("length")),
        _ => ("other", None),
    };
    object([("action", action.into()), ("argument", or_null(argument))])
}

/// JavaScript's name for each option of the library.
#[warn(clippy::wildcard_enum_match_arm, reason = "every option of the library needs a name here")]
pub(crate) fn option_name(option: OptionKind) -> &'static str {
    match option {
        OptionKind::Ordered => "options.ordered",
        OptionKind::Length => "options.length",
        OptionKind::Stock => "the stock",
        OptionKind::Modulus => "options.mod",
        OptionKind::Method => "options.method",
        OptionKind::Check => "options.check",
        OptionKind::Multiples => "options.multiples",
        OptionKind::AtLeast => "options.atLeast",
        OptionKind::AtMost => "options.atMost",
        OptionKind::Nearest => "options.nearest",
        OptionKind::Within => "options.within",
        OptionKind::Dice => "options.dice",
        OptionKind::DefaultStock => "options.stock",
        OptionKind::MaxMemory => "options.maxMemory",
        OptionKind::MaxTime => "options.maxSeconds",
        _ => "another option",
    }
}

/// Makes a panic throw its message. Otherwise it would be the same bare trap as running out of memory.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(with_message("panic", &panic.to_string(), JsValue::UNDEFINED))
    }));
}
