//! One mix with the fewest moves for each target.

use std::time::Duration;

use denumerant::unstable::Instant;
use denumerant::{Aim, Amount, Question, Way};

use super::terms::WayText;
use super::ways::headings;
use super::{Format, Writer};
use crate::targets::{Batch, TargetReader};
use crate::{Error, ErrorKind, Note, Result};

/// The first answers are flushed one by one, in case the next takes long. Later answers are flushed at intervals.
const PROMPT_ANSWERS: u64 = 64;
const FLUSH_EVERY: Duration = Duration::from_millis(50);

impl Writer<'_> {
    /// The best mix for each target that `feed` gives. A target without a mix gets a note, and the run goes on; it then
    /// ends in an error that has no message.
    pub fn fewest(mut self, question: &Question, aim: Aim, feed: impl FnOnce(&mut TargetReader) -> Result) -> Result {
        let (mut chooser, mut text) = (question.chooser()?, self.way_text(question));
        let (mut written, mut flushed, mut outcome) = (0, Instant::now(), Ok(()));
        let mut answer = |writer: &mut Self, target: &Amount| {
            let way = chooser.fewest(target, aim)?;
            writer.record(|writer| writer.choice(target, way.as_ref(), &mut text))?;
            written += 1;
            if way.is_none() || written <= PROMPT_ANSWERS || flushed.elapsed() > FLUSH_EVERY {
                writer.flush()?;
                flushed = Instant::now();
            }
            if way.is_none() {
                let mut nearest = |aim| chooser.fewest(target, aim).map(|way| way.map(|way| way.total().clone()));
                let totals = nearest(Aim::AtMost).and_then(|below| Ok([below, nearest(Aim::AtLeast)?]));
                writer.sink.note(Note::NoMix(target.clone(), aim, totals));
                outcome = Err(Error::new(ErrorKind::NoWay, ""));
            }
            Ok(())
        };
        self.table(["target".into()].into_iter().chain(headings(question)), |writer| {
            TargetReader::run(feed, |batch| match batch {
                Batch::Singles(targets) => targets.iter().try_for_each(|target| answer(writer, target)),
                Batch::Range(targets) => targets.iter().try_for_each(|target| answer(writer, &target)),
                Batch::Pause => writer.flush(),
            })
        })?;
        outcome
    }

    fn choice(&mut self, target: &Amount, way: Option<&Way>, text: &mut WayText) {
        if self.format != Format::Text {
            self.field("target", |buffer| buffer.show(target));
            return self.way_fields(way, text);
        }
        let Some(way) = way else { return self.buffer.0.extend(b"none") };
        let length = way.length();
        self.buffer.number(&length).bytes(if length == 1 { " move" } else { " moves" });
        if way.total() != target {
            self.buffer.show(format_args!(" for {} ({:+})", way.total(), way.total() - target));
        }
        if let Some(terms) = text.terms(way, 0) {
            self.buffer.bytes(": ").bytes(terms);
        }
    }
}
