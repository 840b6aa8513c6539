//! The one error type, and the messages that it shares with advice.
//!
//! A message is a cause in plain words, and remedies as data. No cause names an option, since the command, Python and
//! Rust each have their own names for those.

use std::fmt;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. The message names the cause and what would help; its wording may change.
#[derive(Clone, Debug)]
pub struct Error(Box<(Kind, Message)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Invalid,
    OverLimit,
    Cancelled,
    Disagreement,
    /// The operating system failed to give something.
    System,
}

/// What stands in the way of an answer, and what would help. Its wording may change.
#[derive(Clone, Debug)]
pub struct Message {
    cause: String,
    remedies: Vec<Remedy>,
    estimate: Option<Estimate>,
}

/// What some refused work was foreseen to take. Both figures are rough, and may change between releases.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The time, to compare with [`Limits::max_time`](crate::Limits::max_time).
    pub seconds: f64,
    /// The memory, to compare with [`Limits::max_memory`](crate::Limits::max_memory).
    pub bytes: f64,
}

/// An option of a question or of its limits, as a [`Remedy`] names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionKind {
    /// [`Question::ordered`](crate::Question::ordered).
    Ordered,
    /// [`Question::length`](crate::Question::length).
    Length,
    /// [`Move::with_stock`](crate::Move::with_stock).
    Stock,
    /// [`Question::modulo`](crate::Question::modulo).
    Modulus,
    /// [`Question::method`](crate::Question::method).
    Method,
    /// [`Question::check`](crate::Question::check).
    Check,
    /// [`Question::gaps_among_multiples`](crate::Question::gaps_among_multiples).
    Multiples,
    /// [`Aim::AtLeast`](crate::Aim::AtLeast).
    AtLeast,
    /// [`Aim::AtMost`](crate::Aim::AtMost).
    AtMost,
    /// [`Aim::Nearest`](crate::Aim::Nearest).
    Nearest,
    /// [`Question::within`](crate::Question::within).
    Within,
    /// [`Question::dice`](crate::Question::dice).
    Dice,
    /// [`Moves::with_stock`](crate::Moves::with_stock): the stock of the moves that have none of their own.
    DefaultStock,
    /// [`Limits::max_memory`](crate::Limits::max_memory).
    MaxMemory,
    /// [`Limits::max_time`](crate::Limits::max_time).
    MaxTime,
}

/// A change to the question that would help. Which remedies an error has may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Ask without this option.
    LeaveOut(OptionKind),
    /// Ask with this option.
    Give(OptionKind),
    /// Raise this limit.
    Raise(OptionKind),
    /// Raise the limits of memory and of time together.
    RaiseBothLimits,
    /// Count modulo a number instead of exactly.
    CountModulo,
    /// Count modulo a prime instead of the modulus that was given.
    PrimeModulus,
    /// Ask for the gaps among the multiples of the moves' common factor.
    AmongMultiples,
    /// Ask about a smaller target.
    SmallerTarget,
    /// Ask about fewer targets at a time.
    FewerTargets,
    /// Use fewer moves.
    FewerMoves,
    /// Use smaller moves.
    SmallerMoves,
    /// Make the smallest move smaller.
    SmallerLeastMove,
    /// Give the moves a stock of 1.
    StockOfOne,
    /// Say that the moves' stock is unlimited.
    UnlimitedStock,
    /// Ask about one length instead of several.
    OneLength,
}

impl OptionKind {
    fn rust_name(self) -> &'static str {
        match self {
            Self::Ordered => "Question::ordered",
            Self::Length => "Question::length",
            Self::Stock => "Move::with_stock",
            Self::Modulus => "Question::modulo",
            Self::Method => "Question::method",
            Self::Check => "Question::check",
            Self::Multiples => "Question::gaps_among_multiples",
            Self::AtLeast => "Aim::AtLeast",
            Self::AtMost => "Aim::AtMost",
            Self::Nearest => "Aim::Nearest",
            Self::Within => "Question::within",
            Self::Dice => "Question::dice",
            Self::DefaultStock => "Moves::with_stock",
            Self::MaxMemory => "Limits::max_memory",
            Self::MaxTime => "Limits::max_time",
        }
    }
}

impl Remedy {
    /// As a request, with `name` for the front end's name of each option.
    #[doc(hidden)]
    pub fn worded(self, name: fn(OptionKind) -> &'static str) -> String {
        let stock = |text: &str, in_rust: &str| match name(OptionKind::DefaultStock) {
            method if method.contains("::") => format!("{method}({in_rust})"),
            option => option_with_value(option, text),
        };
        match self {
            Self::LeaveOut(option) => format!("leave out {}", name(option)),
            Self::Give(option) => format!("give {}", name(option)),
            Self::Raise(option) => format!("raise {}", name(option)),
            Self::RaiseBothLimits => format!("raise {} and {}", name(OptionKind::MaxMemory), name(OptionKind::MaxTime)),
            Self::CountModulo => format!("count modulo a number with {}", name(OptionKind::Modulus)),
            Self::PrimeModulus => format!("give {} a prime", name(OptionKind::Modulus)),
            Self::AmongMultiples => format!("use {} for those among its multiples", name(OptionKind::Multiples)),
            Self::SmallerTarget => "try a smaller target".into(),
            Self::FewerTargets => "try fewer targets".into(),
            Self::FewerMoves => "use fewer moves".into(),
            Self::SmallerMoves => "use smaller moves".into(),
            Self::SmallerLeastMove => "make the smallest move smaller".into(),
            Self::StockOfOne => format!("give {} to use each move at most once", stock("1", "Bounds::at_most(1)")),
            Self::UnlimitedStock => format!("give {} to let moves repeat", stock("unlimited", "Bounds::default()")),
            Self::OneLength => format!("give {} one number", name(OptionKind::Length)),
        }
    }
}

/// An option with a value, as a front end writes it. A name that ends in `=` is a keyword, and a name with a dot is a
/// field of an object. Their values are quoted, unless they are numbers.
pub fn option_with_value(option: &str, value: &str) -> String {
    let literal = if value.parse::<u64>().is_ok() { value.into() } else { format!("\"{value}\"") };
    match option {
        keyword if keyword.ends_with('=') => format!("{keyword}{literal}"),
        field if field.contains('.') => format!("{field} = {literal}"),
        flag => format!("{flag} {value}"),
    }
}

/// As a request, such as `raise Limits::max_memory`. Its wording may change.
impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(OptionKind::rust_name))
    }
}

impl Message {
    pub(crate) fn new(cause: impl Into<String>, remedies: &[Remedy]) -> Self {
        Self { cause: cause.into(), remedies: remedies.to_vec(), estimate: None }
    }

    /// The changes that it advises. Each would help by itself.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }

    /// What stands in the way, without the remedies.
    #[doc(hidden)]
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The cause and the remedies in one sentence, with `name` for the front end's name of each option.
    #[doc(hidden)]
    pub fn worded(&self, name: fn(OptionKind) -> &'static str) -> String {
        let remedies: Vec<String> = self.remedies.iter().map(|remedy| remedy.worded(name)).collect();
        match &remedies[..] {
            [] => self.cause.clone(),
            [only] => format!("{}; {only}", self.cause),
            [others @ .., last] => format!("{}; {}, or {last}", self.cause, others.join(", ")),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(OptionKind::rust_name))
    }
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

    /// The changes that the message advises, if any. Each would help by itself.
    ///
    /// # Example
    ///
    /// ```
    /// use denumerant::{OptionKind, Question, Remedy};
    ///
    /// let error = Question::default().ordered(true).formula().unwrap_err();
    /// assert_eq!(error.remedies(), [Remedy::LeaveOut(OptionKind::Ordered)]);
    /// ```
    pub fn remedies(&self) -> &[Remedy] {
        self.message().remedies()
    }

    /// What the work would have taken, if it was refused beforehand for its time or memory.
    ///
    /// # Example
    ///
    /// ```
    /// use denumerant::{Limits, Method, Question};
    ///
    /// let cramped = Question::new("1000003, 10000019".parse()?).limits(Limits::default().max_memory(Some(1 << 20)));
    /// let error = cramped.method(Method::Table).count(100_000_000).unwrap_err();
    /// assert!(error.estimate().unwrap().bytes > 1e6);
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn estimate(&self) -> Option<Estimate> {
        self.0.1.estimate
    }

    /// For a front end to word in its own way.
    #[doc(hidden)]
    pub fn message(&self) -> &Message {
        &self.0.1
    }

    #[cold]
    fn new(kind: Kind, cause: String) -> Self {
        Self(Box::new((kind, Message::new(cause, &[]))))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(Kind::Invalid, cause.into())
    }

    pub(crate) fn endless_ways() -> Self {
        Self::invalid("there are infinitely many ways, since neither the stock nor the length sets an end to them")
            .helped_by(&[OptionKind::DefaultStock, OptionKind::Length].map(Remedy::Give))
    }

    pub(crate) fn over_limit(cause: impl Into<String>) -> Self {
        Self::new(Kind::OverLimit, cause.into())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(Kind::Cancelled, "cancelled".into())
    }

    pub(crate) fn disagreement(cause: impl Into<String>) -> Self {
        Self::new(Kind::Disagreement, cause.into())
    }

    pub(crate) fn system(cause: impl Into<String>) -> Self {
        Self::new(Kind::System, cause.into())
    }

    /// The same error, with what the refused work would have taken.
    pub(crate) fn estimated_at(mut self, estimate: Estimate) -> Self {
        self.0.1.estimate = Some(estimate);
        self
    }

    /// The same error, with further remedies.
    pub(crate) fn helped_by(mut self, remedies: &[Remedy]) -> Self {
        self.0.1.remedies.extend(remedies);
        self
    }

    /// The same error, with these remedies in place of its own.
    pub(crate) fn helped_only_by(mut self, remedies: Vec<Remedy>) -> Self {
        self.0.1.remedies = remedies;
        self
    }

    /// The same error, with more to say after its cause.
    pub(crate) fn followed_by(mut self, more: impl fmt::Display) -> Self {
        self.0.1.cause = format!("{}; {more}", self.0.1.cause);
        self
    }

    /// The same error, led by the place where it arose.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.1.cause = format!("{place}: {}", self.0.1.cause);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// The result of work that the caller can do without; `None` if it was refused for a limit.
pub(crate) fn unless_over_limit<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_over_limit() => Ok(None),
        result => result.map(Some),
    }
}

/// A user's text as a message shows it: in backticks, cut short, with nothing that a terminal would obey.
pub fn quote(text: &str) -> String {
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
