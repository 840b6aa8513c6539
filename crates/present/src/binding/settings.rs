//! The options that go to the question as they are.

use denumerant::{Aim, Bounds, Method, Natural, Question, Tolerance};

/// The library refuses any of these that the function has no use for.
#[derive(Default)]
#[expect(missing_docs, reason = "each is the option of a question with the same name")]
pub struct Settings {
    pub ordered: bool,
    pub check: bool,
    pub length: Bounds,
    pub method: Method,
    pub modulus: Option<Natural>,
    pub within: Option<Tolerance>,
    aim: Aim,
}

impl Settings {
    /// Takes the aim if it is chosen. Says whether that was possible, which it is not after another aim.
    #[must_use]
    pub fn aim_if(&mut self, is_chosen: bool, aim: Aim) -> bool {
        !is_chosen || std::mem::replace(&mut self.aim, aim) == Aim::Exactly
    }

    /// The question with these options.
    #[inline]
    pub fn apply(self, mut question: Question) -> Question {
        if let Some(modulus) = self.modulus {
            question = question.modulo(modulus);
        }
        if let Some(within) = self.within {
            question = question.within(within);
        }
        question.ordered(self.ordered).check(self.check).length(self.length).method(self.method).aim(self.aim)
    }
}
