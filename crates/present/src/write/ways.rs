//! Lists of ways, random draws, and the columns of a way.

use std::collections::HashMap;
use std::ops::ControlFlow;

use denumerant::unstable::{Instant, quote};
use denumerant::{Natural, Question, Samples, Way, Ways};

use super::terms::WayText;
use super::{Format, Writer};
use crate::captions::{printable, totals_meeting};
use crate::request::Prepared;
use crate::{Error, ErrorKind, Result};

impl Writer<'_> {
    /// At most `limit` of the ways.
    pub(super) fn list(self, prepared: &Prepared, mut ways: Ways, limit: u64) -> Result {
        let Prepared { question, wanted, .. } = prepared;
        let (targets, mut text) = (wanted.target()?.clone(), WayText::new(question, self.format));
        let with_total = targets.single().is_none() || question.has_window();
        self.table(headings(question), |writer| {
            let (mut written, mut flush_error) = (0, None);
            while written < limit {
                let flush = || {
                    flush_error = writer.flush().err();
                    if flush_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                match ways.advance(flush) {
                    Ok(Some((way, unchanged))) => writer.way(way, unchanged, with_total, &mut text)?,
                    Ok(None) => break,
                    Err(error) => return Err(flush_error.unwrap_or_else(|| error.into())),
                }
                written += 1;
            }
            // Ways may exist although none was written. The memory of this list is freed before another is made.
            drop(ways);
            let may_be_left_out = wanted.skip != 0 || limit == 0;
            let exists = written > 0 || (may_be_left_out && question.list(targets)?.next().transpose()?.is_some());
            if exists { Ok(()) } else { Err(no_way(prepared)) }
        })
    }

    /// `draws` random ways.
    pub(super) fn sample(self, prepared: &Prepared, mut samples: Samples, draws: u64) -> Result {
        let question = &prepared.question;
        let (mut text, started) = (WayText::new(question, self.format), Instant::now());
        // Even where no way is wanted, one is drawn to learn whether any exists.
        let mut first = Some(samples.next().ok_or_else(|| no_way(prepared))?);
        let with_total = question.has_window();
        self.table(headings(question), |writer| {
            for written in 1..=draws {
                let Some(way) = first.take().or_else(|| samples.next()) else { break };
                writer.way(&way?, 0, with_total, &mut text)?;
                if !samples.is_ready() {
                    writer.flush()?;
                    writer.sink.progress(started.elapsed(), written as f64 / draws as f64);
                }
            }
            Ok(())
        })
    }

    /// A way's record. Its first `unchanged` terms are those of the way written last. Text may show the total first.
    #[inline(always)]
    fn way(&mut self, way: &Way, unchanged: usize, with_total: bool, text: &mut WayText) -> Result {
        self.record(
            #[inline(always)]
            |writer| {
                if writer.format != Format::Text {
                    return writer.way_fields(Some(way), text);
                }
                if with_total {
                    writer.buffer.bytes(text.total(way)).bytes(" = ");
                }
                writer.buffer.bytes(text.terms(way, unchanged).unwrap_or(b"(no moves)"));
                if text.is_priced {
                    writer.price_after_terms(way);
                }
            },
        )
    }

    /// Kept out of line, so that the loop over ways without prices stays small.
    #[inline(never)]
    pub(super) fn price_after_terms(&mut self, way: &Way) {
        if let Some(price) = way.price() {
            self.buffer.bytes(" @ ").amount(&price);
        }
    }

    /// The fields of a way in JSON or CSV, which are blank if there is none. They match [`headings`].
    pub(super) fn way_fields(&mut self, way: Option<&Way>, text: &mut WayText) {
        let Some(way) = way else { return self.blank_way_fields(text) };
        self.field("total", |buffer| buffer.bytes(text.total(way)));
        self.field("length", |buffer| buffer.number(&way.length()));
        if text.is_priced
            && let Some(price) = way.price()
        {
            self.field("price", |buffer| buffer.amount(&price));
        }
        self.array("uses", way.uses());
        if !text.json_names.is_empty() {
            let used = text.json_names.iter().zip(way.uses()).filter(|(_, uses)| uses.to_u64() != Some(0));
            self.strings("names", used.filter_map(|(name, _)| name.as_deref()));
        }
        match way.sequence() {
            Some(_) if self.format == Format::Csv => self.cell(text.terms(way, 0).unwrap_or_default()),
            Some(sequence) => self.array("sequence", sequence.iter().map(|&index| Natural::from(index as u64))),
            None => {}
        }
    }

    fn blank_way_fields(&mut self, text: &WayText) {
        self.blank("total", 1);
        self.blank("length", 1);
        if text.is_priced {
            self.blank("price", 1);
        }
        self.blank("uses", text.moves.as_slice().len());
        if !text.json_names.is_empty() {
            self.blank("names", 0);
        }
    }
}

/// The columns of a way. A move's heading gets a number if it would repeat, as readers of CSV keep one column of a name.
pub(super) fn headings(question: &Question) -> impl Iterator<Item = String> {
    let leading = ["total", "length"].into_iter().chain(question.moves().is_priced().then_some("price"));
    let mut times: HashMap<String, usize> =
        leading.clone().chain(["target", "sequence"]).map(|own| (own.into(), 1)).collect();
    let moves = question.moves().as_slice().iter().map(move |item| {
        let mut heading = item.name().map_or_else(|| item.value().to_string(), printable);
        while let Some(times) = times.get_mut(&heading) {
            *times += 1;
            heading = format!("{heading} ({times})");
        }
        times.insert(heading.clone(), 1);
        heading
    });
    leading.map(String::from).chain(moves).chain(question.is_ordered().then(|| "sequence".into()))
}

fn no_way(Prepared { question, wanted, .. }: &Prepared) -> Error {
    Error::new(
        ErrorKind::NoWay,
        format!("no way reaches {}", totals_meeting(question, quote(wanted.target_text.trim()))),
    )
}
