//! The one error type.

use std::fmt;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. The message names the cause and what would help; its wording may change.
#[derive(Clone, Debug)]
pub struct Error(Box<(Kind, String)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Invalid,
    OverLimit,
    Cancelled,
    Disagreement,
}

impl Error {
    /// The input is malformed or ambiguous, or its options do not go together.
    pub fn is_invalid(&self) -> bool {
        self.0.0 == Kind::Invalid
    }

    /// The question is sound, but answering it would pass a limit of size, time or memory.
    pub fn is_over_limit(&self) -> bool {
        self.0.0 == Kind::OverLimit
    }

    /// The [watcher](crate::Limits::watch) asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.0 == Kind::Cancelled
    }

    /// Two computations of one count differed: a fault in this crate or in the machine.
    pub fn is_disagreement(&self) -> bool {
        self.0.0 == Kind::Disagreement
    }

    #[cold]
    fn new(kind: Kind, message: String) -> Self {
        Self(Box::new((kind, message)))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Kind::Invalid, message.into())
    }

    pub(crate) fn over_limit(message: impl Into<String>) -> Self {
        Self::new(Kind::OverLimit, message.into())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(Kind::Cancelled, "cancelled".into())
    }

    pub(crate) fn disagreement(message: impl Into<String>) -> Self {
        Self::new(Kind::Disagreement, message.into())
    }

    /// The same error, led by the place where it arose.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.0.0, format!("{place}: {}", self.0.1))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// A user's text as a message shows it: in backticks, cut short, with nothing that a terminal would obey.
pub(crate) fn quote(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    let mut quoted = String::from("`");
    for c in text.chars().take(MOST_CHARS) {
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(MOST_CHARS).is_some() {
        quoted.push('…');
    }
    quoted + "`"
}
