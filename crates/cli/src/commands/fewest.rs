//! `ways fewest`: one mix with the fewest moves for each target.

use std::time::{Duration, Instant};

use denumerant::{Aim, Amount, Chooser, Way};

use crate::failure::{Failure, Outcome};
use crate::input::{Batch, TargetList};
use crate::messages;
use crate::options::{MoveOptions, Resources, parse};
use crate::output::{Format, Output};
use crate::way::WayWriter;

/// So many answers are written one by one, in case the next takes long. Later ones wait for the clock.
const PROMPT_ANSWERS: u64 = 64;
const FLUSH_EVERY: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(crate) struct Fewest {
    #[command(flatten)]
    targets: TargetList,
    #[command(flatten)]
    moves: MoveOptions,
    /// If no mix totals the target, take the nearest total above it
    #[arg(long, group = "aim")]
    at_least: bool,
    /// If no mix totals the target, take the nearest total below it
    #[arg(long, group = "aim")]
    at_most: bool,
    /// If no mix totals the target, take the nearest total; a tie goes to fewer moves, then to the lower total
    #[arg(long, group = "aim")]
    nearest: bool,
    /// How many moves the mix may have: N, A..B, A.. or ..B
    #[arg(long, value_name = "N")]
    length: Option<String>,
    /// How to write the answers; JSON is one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    resources: Resources,
}

impl Fewest {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        let question = self.moves.question(&self.resources, self.targets.uses_standard_input())?;
        let question = question.length(parse("--length", self.length.as_deref())?.unwrap_or_default());
        let mut answers = Answers {
            chooser: question.chooser()?,
            aim: self.aim(),
            format: self.format,
            writer: WayWriter::new(question.moves(), false, self.format),
            written: 0,
            flushed: Instant::now(),
            outcome: Ok(()),
        };
        self.targets.answer(output, |batch, output| match batch {
            Batch::Singles(targets) => targets.iter().try_for_each(|target| answers.give(target, output)),
            Batch::Range(targets) => targets.iter().try_for_each(|target| answers.give(&target, output)),
        })?;
        answers.writer.header("target,", output).and(answers.outcome)
    }

    fn aim(&self) -> Aim {
        let flags = [(self.at_least, Aim::AtLeast), (self.at_most, Aim::AtMost), (self.nearest, Aim::Nearest)];
        flags.into_iter().find_map(|(is_set, aim)| is_set.then_some(aim)).unwrap_or(Aim::Exactly)
    }
}

struct Answers {
    chooser: Chooser,
    aim: Aim,
    format: Format,
    writer: WayWriter,
    written: u64,
    flushed: Instant,
    /// How the run ends, once every target is answered.
    outcome: Outcome,
}

impl Answers {
    fn give(&mut self, target: &Amount, output: &mut Output) -> Outcome {
        let way = self.chooser.fewest(target, self.aim)?;
        self.write(target, way.as_ref(), output)?;
        self.written += 1;
        if way.is_none() || self.written <= PROMPT_ANSWERS || self.flushed.elapsed() > FLUSH_EVERY {
            output.flush()?;
            self.flushed = Instant::now();
        }
        if way.is_none() {
            self.outcome = Err(Failure::NO_WAY);
            messages::note(self.why_none(target));
        }
        Ok(())
    }

    fn write(&mut self, target: &Amount, way: Option<&Way>, output: &mut Output) -> Outcome {
        self.writer.header("target,", output)?;
        match (self.format, way) {
            (Format::Text, Some(way)) => {
                let length = way.length();
                output.number(&length).bytes(if length == 1 { " move" } else { " moves" });
                if way.total() != target {
                    output.show(format_args!(" for {} ({:+})", way.total(), way.total() - target));
                }
                if length != 0 {
                    self.writer.fields(Some(way), output.bytes(": "));
                }
            }
            (Format::Text, None) => self.writer.fields(None, output),
            (Format::Csv, _) => self.writer.fields(way, output.show(target).bytes(",")),
            (Format::Json, _) => {
                self.writer.fields(way, output.bytes(r#"{"target":""#).show(target).bytes(r#"","#));
                output.bytes("}");
            }
        }
        output.end_line()
    }

    fn why_none(&mut self, target: &Amount) -> String {
        let mut nearest = |aim| self.chooser.fewest(target, aim).map(|way| way.map(|way| way.total().clone()));
        let neighbours = nearest(Aim::AtMost).and_then(|below| Ok((below, nearest(Aim::AtLeast)?)));
        let reason = match neighbours {
            Ok((Some(below), Some(above))) => {
                format!("the nearest totals are {below} (--at-most) and {above} (--at-least)")
            }
            Ok((Some(below), None)) => format!("the highest total is {below} (--at-most)"),
            Ok((None, Some(above))) => format!("the lowest total is {above} (--at-least)"),
            Ok((None, None)) => "the stock and --length allow no mix at all".into(),
            Err(error) => format!("the nearest totals were not found: {error}"),
        };
        let side = match self.aim {
            Aim::AtLeast => " or more",
            Aim::AtMost => " or less",
            _ => "",
        };
        format!("no mix totals {target}{side}; {reason}")
    }
}
