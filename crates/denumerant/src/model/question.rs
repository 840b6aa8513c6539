//! Everything about a question except its target.

use super::{Bounds, Method, Moves, Natural};
use crate::error::{Error, OptionKind, Remedy, Result};
use crate::runtime::Limits;

/// The moves and the options; its methods ask about a target.
///
/// An option that has no meaning for what is asked is refused by name, never ignored.
///
/// ```
/// use denumerant::{Bounds, Question};
///
/// let dice = Question::new("1..6".parse()?).ordered(true).length(Bounds::exactly(3));
/// assert_eq!(dice.count(10)?, 27);
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub(crate) moves: Moves,
    pub(crate) ordered: bool,
    pub(crate) length: Bounds,
    pub(crate) modulus: Option<Natural>,
    pub(crate) method: Method,
    pub(crate) check: bool,
    pub(crate) limits: Limits,
}

impl Question {
    /// Mixes of these moves, of any length, counted exactly.
    pub fn new(moves: Moves) -> Self {
        Self { moves, ..Self::default() }.limits(Limits::default())
    }

    /// Whether order matters, so that a way is a sequence.
    #[must_use]
    pub fn ordered(self, ordered: bool) -> Self {
        Self { ordered, ..self }
    }

    /// How many moves a way has.
    #[must_use]
    pub fn length(self, length: Bounds) -> Self {
        Self { length, ..self }
    }

    /// Counts modulo any number from 1 up, prime or not.
    #[must_use]
    pub fn modulo(self, modulus: impl Into<Natural>) -> Self {
        Self { modulus: Some(modulus.into()), ..self }
    }

    /// Counts by this method rather than the cheapest.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Whether to count again in an independent way, and fail if the two differ.
    #[must_use]
    pub fn check(self, check: bool) -> Self {
        Self { check, ..self }
    }

    /// The resources for each answer.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: Limits { held: self.moves.working_bytes(), ..limits }, ..self }
    }

    /// The moves, in the order given.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// Whether a way is a sequence.
    #[doc(hidden)]
    pub fn is_ordered(&self) -> bool {
        self.ordered
    }

    /// The limits, as they were given.
    #[doc(hidden)]
    pub fn given_limits(&self) -> Limits {
        Limits { held: 0, ..self.limits.clone() }
    }

    /// Refuses each option that is set and is not among those that `asker` takes.
    pub(crate) fn only_with(&self, asker: impl std::fmt::Display, taken: &[OptionKind]) -> Result<()> {
        let options = [
            (OptionKind::Ordered, "sequences", self.ordered),
            (OptionKind::Length, "a length", !self.length.is_any()),
            (OptionKind::Modulus, "a modulus", self.modulus.is_some()),
            (OptionKind::Method, "a chosen method", self.method != Method::Auto),
            (OptionKind::Check, "a check", self.check),
            (OptionKind::Stock, "stock", self.moves.as_slice().iter().any(|item| !item.stock().is_any())),
        ];
        match options.into_iter().find(|(option, _, is_set)| *is_set && !taken.contains(option)) {
            Some((option, noun, _)) => {
                Err(Error::invalid(format!("{asker} does not work with {noun}")).helped_by(&[Remedy::LeaveOut(option)]))
            }
            None => Ok(()),
        }
    }
}
