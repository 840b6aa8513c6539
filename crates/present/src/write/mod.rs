//! Answers as text, JSON or CSV.

mod best;
mod buffer;
mod counts;
mod spreadsheet;
mod terms;
mod ways;
mod writer;

use std::fmt::Display;

use denumerant::Formula;
pub use writer::{Format, Sink, Writer};

use crate::request::{Answer, Prepared};
use crate::targets::TargetReader;
use crate::{Result, chart, lesson};

impl Writer<'_> {
    /// Writes the answer to `prepared`. `feed` gives the targets, if the question takes many.
    pub fn answer(self, prepared: &Prepared, answer: Answer, feed: impl FnOnce(&mut TargetReader) -> Result) -> Result {
        let Prepared { question, wanted, .. } = prepared;
        match answer {
            Answer::Counts(counter) => self.counts(question, *counter, feed),
            Answer::Chances(outcomes, all) => self.chances(question, *outcomes, all, feed),
            Answer::Best(choosing) => self.best(question, choosing, feed),
            Answer::List(ways, limit) => self.list(prepared, *ways, limit),
            Answer::Samples(samples, draws) => self.sample(prepared, *samples, draws),
            Answer::Gaps(gaps) => self.column("gap", gaps.iter()?),
            Answer::Apery(gaps) => self.column("apery", gaps.apery()?),
            Answer::Number(figure) => self.column(figure.name, [figure.value]),
            Answer::Total(figure) => self.column(figure.name, [figure.value]),
            Answer::Formula(formula) => self.formula(&formula),
            Answer::Plot => {
                let bars = chart::bars(prepared, &self.sink.screen())?;
                self.document(&bars)
            }
            Answer::Lesson(topic, got) => {
                let (target, screen) = (&wanted.target_text, self.sink.screen());
                self.document(&match got {
                    Some(got) => lesson::diagnosis(question, target, topic, &got, screen)?,
                    None => lesson::text(question, target, topic, screen)?,
                })
            }
        }
    }

    fn formula(self, formula: &Formula) -> Result {
        let text = match self.format {
            Format::Json => formula.to_json(),
            Format::Latex => formula.to_latex_document(),
            Format::Python => formula.to_python(),
            Format::Text | Format::Csv => formula.to_string(),
        };
        self.document(&if text.ends_with('\n') { text } else { text + "\n" })
    }

    fn document(mut self, text: &str) -> Result {
        self.buffer.bytes(text);
        self.flush()
    }

    /// Records of one number each.
    #[inline(always)]
    fn column(self, name: &str, numbers: impl IntoIterator<Item: Display>) -> Result {
        self.table([name], |writer| {
            numbers.into_iter().try_for_each(|n| writer.record(|writer| writer.field(name, |buffer| buffer.show(n))))
        })
    }
}
