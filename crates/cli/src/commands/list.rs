//! `ways list`: every way, streamed.

use std::ops::ControlFlow;

use denumerant::{Natural, Ways};

use crate::failure::{Failure, Outcome};
use crate::input::one_target;
use crate::options::{MoveOptions, Resources, WayOptions, parse};
use crate::output::{Format, Output};
use crate::way::WayWriter;

#[derive(clap::Args)]
pub(crate) struct List {
    /// A number (20, 27.30, 10^18), or a range (10..13) for a window of totals
    target: String,
    #[command(flatten)]
    moves: MoveOptions,
    #[command(flatten)]
    way: WayOptions,
    /// Write no more than N ways
    #[arg(long, value_name = "N")]
    limit: Option<String>,
    /// Leave out the first N ways, without going through them
    #[arg(long, value_name = "N")]
    skip: Option<String>,
    /// How to write the ways; JSON is one object a line
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    resources: Resources,
}

impl List {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        let targets = one_target(&self.target)?;
        // No run is long enough to write more.
        let limit =
            parse::<Natural>("--limit", self.limit.as_deref())?.and_then(|most| most.to_u64()).unwrap_or(u64::MAX);
        let skip = parse::<Natural>("--skip", self.skip.as_deref())?.unwrap_or_default();
        let question = self.way.apply(self.moves.question(&self.resources, false)?)?;
        let mut writer = WayWriter::new(question.moves(), self.way.ordered, self.format);

        let mut ways = question.list(targets.clone())?;
        if limit > 0 {
            ways.jump(skip.clone())?;
        }
        let written = write_all(ways, limit, targets.single().is_none(), &mut writer, output)?;
        let ways_were_left_out = skip != 0 || limit == 0;
        if written == 0 && (!ways_were_left_out || question.list(targets)?.next().transpose()?.is_none()) {
            return Err(Failure::no_way(&self.target));
        }
        writer.header("", output)
    }
}

/// Says how many ways it wrote.
fn write_all(
    mut ways: Ways,
    limit: u64,
    with_total: bool,
    writer: &mut WayWriter,
    output: &mut Output,
) -> Outcome<u64> {
    for written in 0..limit {
        let mut failure = None;
        let flush = || {
            failure = output.flush().err();
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match ways.advance(flush) {
            Ok(Some((way, unchanged))) => writer.line(way, unchanged, with_total, output)?,
            Ok(None) => return Ok(written),
            Err(error) => return Err(failure.unwrap_or_else(|| error.into())),
        }
    }
    Ok(limit)
}
