//! `ways gaps`: the totals that no mix reaches.

use std::fmt::Display;

use crate::failure::Outcome;
use crate::options::{MoveOptions, Resources};
use crate::output::{Format, Output};

#[derive(clap::Args)]
pub(crate) struct Gaps {
    #[command(flatten)]
    moves: MoveOptions,
    /// Only the largest gap (the Frobenius number), or -1 if there is none
    #[arg(long, conflicts_with = "count")]
    largest: bool,
    /// Only the number of gaps (the genus)
    #[arg(long)]
    count: bool,
    /// Speak only of the multiples of the moves' common factor
    #[arg(long)]
    multiples: bool,
    /// How to write the answers; JSON is one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    resources: Resources,
}

impl Gaps {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        let question = self.moves.question(&self.resources, false)?;
        let gaps = if self.multiples { question.gaps_among_multiples() } else { question.gaps() }?;
        if self.largest {
            self.write("largest", [gaps.largest().unwrap_or((-1).into())], output)
        } else if self.count {
            self.write("count", [gaps.count()], output)
        } else {
            self.write("gap", gaps.iter()?, output)
        }
    }

    fn write(&self, field: &str, numbers: impl IntoIterator<Item: Display>, output: &mut Output) -> Outcome {
        if self.format == Format::Csv {
            output.bytes(field).end_line()?;
        }
        numbers.into_iter().try_for_each(|number| match self.format {
            Format::Text | Format::Csv => output.show(number).end_line(),
            Format::Json => output.bytes(r#"{""#).bytes(field).bytes(r#"":""#).show(number).bytes(r#""}"#).end_line(),
        })
    }
}
