//! How many ways reach each target.

use denumerant::unstable::Instant;
use denumerant::{Amount, Counts, Limits, Question};

use super::{Format, Writer};
use crate::Result;
use crate::targets::{Batch, TargetReader};

impl Writer<'_> {
    /// The count for each target that `feed` gives.
    pub fn counts(self, question: &Question, feed: impl FnOnce(&mut TargetReader) -> Result) -> Result {
        let (mut counter, limits) = (question.counter()?, question.given_limits());
        self.table(["target", "count"], |writer| {
            TargetReader::run(feed, |batch| match batch {
                Batch::Singles(all) => writer.batch(all.iter().cloned(), all.len() as f64, counter.each(all), &limits),
                Batch::Range(range) => {
                    let len = range.len().to_u128().map_or(f64::INFINITY, |len| len as f64);
                    writer.batch(range.iter(), len, counter.range(range), &limits)
                }
                Batch::Pause => writer.flush(),
            })
        })
    }

    /// Writes the counts of `len` targets. The limits are for finding the digits of a vast count.
    fn batch(
        &mut self,
        mut targets: impl Iterator<Item = Amount>,
        len: f64,
        mut counts: Counts,
        limits: &Limits,
    ) -> Result {
        let (started, mut written, mut flushed) = (Instant::now(), 0, 0);
        loop {
            // Bare numbers need no target beside them, and so can come in bulk.
            if self.format == Format::Text
                && written == flushed
                && let Some(words) = counts.next_words()?
            {
                words.iter().for_each(|&word| self.buffer.word(word).0.push(b'\n'));
                written += words.len() as u64;
            } else {
                let Some(count) = counts.next().transpose()? else { return Ok(()) };
                let digits = count.to_u128().is_none().then(|| count.to_decimal(limits)).transpose()?;
                self.record(|writer| {
                    if writer.format != Format::Text {
                        let target = targets.next().expect("each count has its target");
                        writer.field("target", |buffer| buffer.show(target));
                    }
                    writer.field("count", |buffer| match &digits {
                        Some(digits) => buffer.bytes(digits),
                        None => buffer.number(&count),
                    });
                })?;
                written += 1;
            }
            if !counts.is_ready() {
                self.flush()?;
                self.sink.progress(started.elapsed(), written as f64 / len);
                flushed = written;
            }
        }
    }
}
