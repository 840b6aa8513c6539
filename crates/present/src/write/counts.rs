//! How many ways reach each target, as a number or as a share of all the ways.

use denumerant::unstable::{Instant, chance_from_parts};
use denumerant::{Amount, Counter, Counts, Limits, Natural, Question};

use super::{Format, Writer};
use crate::Result;
use crate::targets::{Batch, TargetReader};

/// The number of all the outcomes, of which a chance is a share.
struct AllWays {
    count: Natural,
    digits: String,
}

impl Writer<'_> {
    /// The count for each target that `feed` gives.
    pub(super) fn counts(
        self,
        question: &Question,
        counter: Counter,
        feed: impl FnOnce(&mut TargetReader) -> Result,
    ) -> Result {
        self.table(["target", "count"], |writer| writer.batches(counter, None, &question.given_limits(), feed))
    }

    /// The chance of each target that `feed` gives, among `all` outcomes.
    pub(super) fn chances(
        self,
        question: &Question,
        outcomes: Counter,
        all: Natural,
        feed: impl FnOnce(&mut TargetReader) -> Result,
    ) -> Result {
        let limits = question.given_limits();
        let all = AllWays { digits: all.to_decimal(&limits)?, count: all };
        self.table(["target", "count", "of", "chance"], |writer| writer.batches(outcomes, Some(&all), &limits, feed))
    }

    fn batches(
        &mut self,
        mut counter: Counter,
        of: Option<&AllWays>,
        limits: &Limits,
        feed: impl FnOnce(&mut TargetReader) -> Result,
    ) -> Result {
        TargetReader::run(feed, |batch| match batch {
            Batch::Singles(all) => self.batch(all.iter().cloned(), all.len() as f64, counter.each(all), of, limits),
            Batch::Range(range) => {
                let len = range.len().to_u128().map_or(f64::INFINITY, |len| len as f64);
                self.batch(range.iter(), len, counter.range(range), of, limits)
            }
            Batch::Pause => self.flush(),
        })
    }

    /// Writes the counts of `len` targets, or their shares `of` all the ways. The limits are for finding the digits of
    /// a vast count.
    fn batch(
        &mut self,
        mut targets: impl Iterator<Item = Amount>,
        len: f64,
        mut counts: Counts,
        of: Option<&AllWays>,
        limits: &Limits,
    ) -> Result {
        let (started, mut written, mut flushed) = (Instant::now(), 0, 0);
        loop {
            // Bare numbers need no target beside them, and so can come in bulk.
            if self.format == Format::Text
                && of.is_none()
                && written == flushed
                && let Some(words) = counts.next_words()?
            {
                words.iter().for_each(|&word| self.buffer.word(word).0.push(b'\n'));
                written += words.len() as u64;
            } else {
                let Some(count) = counts.next().transpose()? else { return Ok(()) };
                let target = (self.format != Format::Text).then(|| targets.next().expect("each count has its target"));
                match of {
                    Some(all) => self.chance(target, count, all, limits)?,
                    None => self.count(target, &count, limits, |_| {})?,
                }
                written += 1;
            }
            if !counts.is_ready() {
                self.flush()?;
                self.sink.progress(started.elapsed(), written as f64 / len);
                flushed = written;
            }
        }
    }

    /// The record of a count, to which `more` may add fields. Text shows no target.
    #[inline(always)]
    fn count(
        &mut self,
        target: Option<Amount>,
        count: &Natural,
        limits: &Limits,
        more: impl FnOnce(&mut Self),
    ) -> Result {
        let digits = count.to_u128().is_none().then(|| count.to_decimal(limits)).transpose()?;
        self.record(|writer| {
            if let Some(target) = target {
                writer.field("target", |buffer| buffer.show(target));
            }
            writer.field("count", |buffer| match &digits {
                Some(digits) => buffer.bytes(digits),
                None => buffer.number(count),
            });
            more(writer);
        })
    }

    fn chance(&mut self, target: Option<Amount>, count: Natural, all: &AllWays, limits: &Limits) -> Result {
        let chance = chance_from_parts(count.clone(), all.count.clone());
        if self.format == Format::Text {
            return self.record(|writer| _ = writer.buffer.show(chance));
        }
        self.count(target, &count, limits, |writer| {
            writer.field("of", |buffer| buffer.bytes(&all.digits));
            writer.field("chance", |buffer| buffer.bytes(chance.decimal()));
        })
    }
}
