//! `ways [count]`: how many ways reach each target.

use std::time::Instant;

use denumerant::{Amount, Counts, Limits};

use crate::failure::Outcome;
use crate::input::{Batch, TargetList};
use crate::options::{CountOptions, MoveOptions, Resources, WayOptions};
use crate::output::{Format, Output};
use crate::progress;

#[derive(clap::Args)]
pub(crate) struct Count {
    #[command(flatten)]
    targets: TargetList,
    #[command(flatten)]
    moves: MoveOptions,
    #[command(flatten)]
    way: WayOptions,
    #[command(flatten)]
    counting: CountOptions,
    /// How to write the answers; JSON is one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    resources: Resources,
}

impl Count {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        let question = self.moves.question(&self.resources, self.targets.uses_standard_input())?;
        let mut counter = self.counting.apply(self.way.apply(question)?)?.counter()?;
        let limits = self.resources.limits()?;
        let mut writer = Writer { limits, format: self.format, header_is_due: self.format == Format::Csv };
        self.targets.answer(output, |batch, output| match batch {
            Batch::Singles(targets) => {
                writer.write_all(targets.iter().cloned(), targets.len() as f64, counter.each(targets), output)
            }
            Batch::Range(targets) => {
                let len = targets.len().to_u128().map_or(f64::INFINITY, |len| len as f64);
                writer.write_all(targets.iter(), len, counter.range(targets), output)
            }
        })?;
        writer.write_header(output)
    }
}

struct Writer {
    /// For finding the digits of a vast count.
    limits: Limits,
    format: Format,
    /// The header waits for the first answer, so that a refusal leaves the output empty.
    header_is_due: bool,
}

impl Writer {
    fn write_header(&mut self, output: &mut Output) -> Outcome {
        if std::mem::take(&mut self.header_is_due) { output.bytes("target,count").end_line() } else { Ok(()) }
    }

    fn write_all(
        &mut self,
        mut targets: impl Iterator<Item = Amount>,
        len: f64,
        mut counts: Counts<'_>,
        output: &mut Output,
    ) -> Outcome {
        let (started, mut written) = (Instant::now(), 0);
        let mut pause = |more: usize, output: &mut Output| {
            written += more;
            output.flush().map(|()| progress::show_between_answers(started.elapsed(), written as f64 / len))
        };
        let mut unflushed = 0;
        loop {
            // Bare numbers need no target beside them, and so can come in bulk.
            if self.format == Format::Text
                && unflushed == 0
                && let Some(words) = counts.next_words()?
            {
                words.iter().try_for_each(|&word| output.word(word).end_line())?;
                pause(words.len(), output)?;
                continue;
            }
            let Some(count) = counts.next().transpose()? else { return Ok(()) };
            let digits = count.to_u128().is_none().then(|| count.to_decimal(&self.limits)).transpose()?;
            self.write_header(output)?;
            let mut target = || targets.next().expect("each count has its target");
            match self.format {
                Format::Text => &mut *output,
                Format::Csv => output.show(target()).bytes(","),
                Format::Json => output.bytes(r#"{"target":""#).show(target()).bytes(r#"","count":""#),
            };
            match digits {
                Some(digits) => output.bytes(digits),
                None => output.number(&count),
            };
            if self.format == Format::Json {
                output.bytes(r#""}"#);
            }
            output.end_line()?;
            unflushed += 1;
            if !counts.is_ready() {
                pause(std::mem::take(&mut unflushed), output)?;
            }
        }
    }
}
