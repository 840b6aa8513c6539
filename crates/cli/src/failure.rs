//! Every way for a run to end early, and its exit code.

use std::fmt::Display;
use std::io;

use denumerant::unstable::OptionKind;

use crate::messages;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    code: u8,
    message: Option<String>,
}

const NO_WAY: u8 = 1;
const BAD_INPUT: u8 = 2;
const OVER_LIMIT: u8 = 3;
const FAULT: u8 = 4;

impl Failure {
    /// The run is over and all is well: help was shown, or the reader of the output has gone.
    pub(crate) const FINISHED: Self = Self { code: 0, message: None };
    /// No way exists, and the command has said so.
    pub(crate) const NO_WAY: Self = Self { code: NO_WAY, message: None };
    /// The arguments are wrong, and the parser has said so.
    pub(crate) const USAGE: Self = Self { code: BAD_INPUT, message: None };

    /// No way reaches a target, or any of a range.
    pub(crate) fn no_way(target: &str) -> Self {
        Self { code: NO_WAY, message: Some(format!("no way reaches {}", crate::text::quote(target.trim()))) }
    }

    pub(crate) fn bad_input(message: impl Display) -> Self {
        Self { code: BAD_INPUT, message: Some(message.to_string()) }
    }

    pub(crate) fn over_limit(message: impl Display) -> Self {
        Self { code: OVER_LIMIT, message: Some(message.to_string()) }
    }

    /// `action` completes "cannot …", as in "read standard input".
    pub(crate) fn io(action: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::FINISHED,
            _ => Self { code: FAULT, message: Some(format!("cannot {action}: {error}")) },
        }
    }

    /// The same failure, led by the option or line where it arose.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: self.message.map(|message| format!("{place}: {message}")), ..self }
    }

    /// The exit code and the message.
    pub(crate) fn into_parts(self) -> (u8, String) {
        (self.code, self.message.unwrap_or_default())
    }

    /// Writes the message, and gives the exit code.
    pub(crate) fn report(self) -> u8 {
        if let Some(message) = self.message {
            messages::error(message);
        }
        self.code
    }
}

impl From<denumerant::Error> for Failure {
    fn from(error: denumerant::Error) -> Self {
        let code = match () {
            () if error.is_invalid() => BAD_INPUT,
            () if error.is_over_limit() => OVER_LIMIT,
            () => FAULT,
        };
        Self { code, message: Some(error.message().worded(flag)) }
    }
}

/// The command's name for each option of the library.
pub(crate) fn flag(option: OptionKind) -> &'static str {
    match option {
        OptionKind::Ordered => "--ordered",
        OptionKind::Length => "--length",
        OptionKind::Stock => "the stock",
        OptionKind::Modulus => "--mod",
        OptionKind::Method => "--method",
        OptionKind::Check => "--check",
        OptionKind::Multiples => "--multiples",
        OptionKind::AtLeast => "--at-least",
        OptionKind::AtMost => "--at-most",
        OptionKind::MaxMemory => "--max-memory",
        OptionKind::MaxTime => "--max-seconds",
    }
}
