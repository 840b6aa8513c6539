//! What a page works through when the user's own table is too large for it.

use denumerant::unstable::Lesson;
use denumerant::{Method, Moves, Question};

use crate::captions::{number, the_moves};
use crate::lesson::subject::Subject;
use crate::{Error, Result};

/// The largest table that a page holds.
const MOST_TOTAL: u64 = 250;
pub(super) const MOST_CELLS: u64 = 2600;
/// An example has a total of about this many units, unless its moves need more.
const HANDY_TOTAL: u64 = 40;
/// An example that cannot have all the moves has at most this many.
const HANDY_MOVES: usize = 8;

/// A smaller total, in whose ways each of its moves is used.
pub(super) struct Example {
    pub(super) subject: Subject,
    /// Where each of its moves is among the user's.
    pub(super) places: Vec<usize>,
}

impl Example {
    /// `None` if the user's own table fits. The example has all the moves if it can, and otherwise the smallest few.
    pub(super) fn instead_of(own: &Subject) -> Result<Option<Self>> {
        let rising = own.lesson.order(Method::Loops);
        if own.lesson.target().to_u64().is_some_and(|target| target < columns(rising.len())) {
            return Ok(None);
        }
        for kept in [rising.len()].into_iter().chain((1..rising.len().min(HANDY_MOVES + 1)).rev()) {
            if let Some(example) = Self::of(own, &rising[..kept])? {
                return Ok(Some(example));
            }
        }
        Err(Error::over_limit(format!(
            "a page holds {MOST_CELLS} cells and totals up to {MOST_TOTAL}, and no way with these moves fits; \
             use fewer or smaller moves, or ask for the lesson as text"
        )))
    }

    fn of(own: &Subject, rising: &[usize]) -> Result<Option<Self>> {
        let (moves, mut places) = (own.question.moves().as_slice(), rising.to_vec());
        places.sort_unstable();
        let kept = Moves::new(places.iter().map(|&place| moves[place].clone()))?;
        let question = Question::new(kept).limits(own.question.given_limits());
        // With a move for its target, a lesson takes its unit from the moves alone.
        let lesson = Lesson::new(&question, moves[rising[rising.len() - 1]].value())?;
        let values: Vec<u64> = (0..places.len()).map(|i| lesson.value(i).to_u64().unwrap_or(u64::MAX)).collect();

        let totals = (0..columns(places.len())).take_while(|&total| lesson.amount(total) < own.target);
        let mut has_way: Vec<bool> = Vec::new();
        let mut using_all = Vec::new();
        for total in totals {
            let is_used = |&value: &u64| total.checked_sub(value).is_some_and(|rest| has_way[rest as usize]);
            using_all.extend(values.iter().all(is_used).then_some(total));
            has_way.push(total == 0 || values.iter().any(is_used));
        }
        let Some(&total) = using_all.iter().rfind(|&&total| total <= HANDY_TOTAL).or(using_all.first()) else {
            return Ok(None);
        };
        let subject = Subject { question, target: lesson.amount(total), ordered: false, lesson: lesson.up_to(total) };
        Ok(Some(Self { subject, places }))
    }

    /// Says that it is an example, and what it leaves out.
    pub(super) fn remark(&self, own: &Subject) -> String {
        let (target, total) = (number(&own.target), number(&self.subject.target));
        let moves = match self.places.len() == own.question.moves().as_slice().len() {
            true => "with the same moves".into(),
            false => format!("with only {}, as there is no room for more", the_moves(self.subject.question.moves())),
        };
        format!(
            "The table for {target} is too large for a page, so the page works a smaller example: {total}, {moves}."
        )
    }
}

/// How many totals, counting 0, fit in a table of so many moves.
fn columns(moves: usize) -> u64 {
    (MOST_CELLS / (moves as u64 + 1)).min(MOST_TOTAL + 1)
}
