//! `ways sample`: ways drawn uniformly at random.

use std::time::Instant;

use denumerant::Natural;

use crate::failure::{Failure, Outcome};
use crate::input::one_target;
use crate::options::{MoveOptions, Resources, WayOptions, parse};
use crate::output::{Format, Output};
use crate::progress;
use crate::text::quote;
use crate::way::WayWriter;

#[derive(clap::Args)]
pub(crate) struct Sample {
    /// A number (20, 27.30, 10^18)
    target: String,
    #[command(flatten)]
    moves: MoveOptions,
    #[command(flatten)]
    way: WayOptions,
    /// How many ways to draw, each from all of them [default: 1]
    #[arg(long, value_name = "N")]
    draws: Option<String>,
    /// A whole number; the same one gives the same draws [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// How to write the ways; JSON is one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    resources: Resources,
}

impl Sample {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        let Some(target) = one_target(&self.target)?.single().cloned() else {
            return Err(Failure::bad_input(format!(
                "sample takes one target, not the range {}",
                quote(self.target.trim())
            )));
        };
        // No run is long enough to write more.
        let draws =
            parse::<Natural>("--draws", self.draws.as_deref())?.map_or(1, |draws| draws.to_u64().unwrap_or(u64::MAX));
        let seed = parse("--seed", self.seed.as_deref())?;
        let question = self.way.apply(self.moves.question(&self.resources, false)?)?;
        let mut writer = WayWriter::new(question.moves(), self.way.ordered, self.format);

        let (mut samples, started) = (question.sample(target, draws.max(1), seed)?, Instant::now());
        let mut next = Some(samples.next().ok_or_else(|| Failure::no_way(&self.target))?).filter(|_| draws > 0);
        let mut written = 0u64;
        while let Some(way) = next {
            writer.line(&way?, 0, false, output)?;
            written += 1;
            if !samples.is_ready() {
                output.flush()?;
                progress::show_between_answers(started.elapsed(), written as f64 / draws as f64);
            }
            next = samples.next();
        }
        writer.header("", output)
    }
}
