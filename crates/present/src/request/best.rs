//! The best mixes for each target, and the notes that go with them.

use denumerant::{Amount, Chooser, Goal, Question, Way};

use crate::{Note, Result};

/// What the best mixes are best at. The moves may depend on the targets, so the search starts only once those are known.
#[derive(Clone, Copy, Debug)]
pub struct Choosing {
    /// What ranks the mixes.
    pub goal: Goal,
    /// The most mixes for each target.
    pub most: usize,
}

/// Finds the best mixes of one question, on one set-up for all its targets.
pub struct BestMixes {
    /// The question with the moves and prices that the mixes are made of.
    pub question: Question,
    choosing: Choosing,
    chooser: Chooser,
    /// A note on a mix that was found, until it is taken.
    note: Option<Note>,
    has_noted: bool,
}

impl Choosing {
    /// `targets` must hold the farthest target if the moves [need one](denumerant::Moves::need_a_target).
    pub fn start(self, question: &Question, targets: impl IntoIterator<Item = Amount>) -> Result<BestMixes> {
        let question = question.up_to(&question.farthest(targets))?.for_goal(self.goal)?.into_owned();
        Ok(BestMixes { chooser: question.chooser()?, question, choosing: self, note: None, has_noted: false })
    }
}

impl BestMixes {
    /// The mixes for `target`, the best first.
    pub fn of(&mut self, target: &Amount) -> Result<impl Iterator<Item = denumerant::Result<Way>> + use<'_>> {
        let Self { question, choosing: Choosing { goal, most }, chooser, note, has_noted } = self;
        let mut is_first = true;
        Ok(chooser.best(*goal, target)?.take(*most).inspect(move |way| {
            if let (Ok(way), true, false) = (way, std::mem::take(&mut is_first), *has_noted) {
                *note = Note::on_best(question, *goal, way);
                *has_noted = note.is_some();
            }
        }))
    }

    /// A note on the mixes that have been taken. Each is given once.
    pub fn take_note(&mut self) -> Option<Note> {
        self.note.take()
    }

    /// The note for a target that has no mix. It may take two more searches.
    pub fn why_none(&mut self, target: &Amount) -> Note {
        Note::on_no_mix(&self.question, self.choosing.goal, target, &mut self.chooser)
    }
}
