//! Answers as text, JSON or CSV. Each question is a method of [`Writer`].

mod best;
mod buffer;
mod counts;
mod spreadsheet;
mod terms;
mod ways;
mod writer;

use std::fmt::Display;

use denumerant::{Formula, Gaps, Question};
pub use writer::{Format, Sink, Writer};

use crate::Result;

/// The written forms of a formula.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "`Formula` describes each")]
pub enum Notation {
    Text,
    Json,
    LatexDocument,
    Python,
}

/// The formula for the count, with a line end after it.
pub fn formula(question: &Question, notation: Notation) -> Result<String> {
    let write = match notation {
        Notation::Text => Formula::to_string,
        Notation::Json => Formula::to_json,
        Notation::LatexDocument => Formula::to_latex_document,
        Notation::Python => Formula::to_python,
    };
    let text = write(&question.formula()?);
    Ok(if text.ends_with('\n') { text } else { text + "\n" })
}

impl Writer<'_> {
    /// Every gap, in rising order.
    pub fn gaps(self, gaps: &Gaps) -> Result {
        self.column("gap", gaps.iter()?)
    }

    /// The largest gap, or -1 if there is none.
    pub fn largest_gap(self, gaps: &Gaps) -> Result {
        self.column("largest", [gaps.largest().unwrap_or((-1).into())])
    }

    /// The number of gaps.
    pub fn gap_count(self, gaps: &Gaps) -> Result {
        self.column("count", [gaps.count()])
    }

    /// The least total for each remainder modulo the smallest move.
    pub fn apery(self, gaps: &Gaps) -> Result {
        self.column("apery", gaps.apery()?)
    }

    /// Records of one number each.
    #[inline(always)]
    fn column(self, name: &str, numbers: impl IntoIterator<Item: Display>) -> Result {
        self.table([name], |writer| {
            numbers.into_iter().try_for_each(|n| writer.record(|writer| writer.field(name, |buffer| buffer.show(n))))
        })
    }
}
