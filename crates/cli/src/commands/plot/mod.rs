//! `ways plot`: the counts of a range, as a chart in the terminal or in SVG.

mod axes;
mod bars;
mod svg;

use std::path::PathBuf;

use denumerant::unstable::Chart;

use super::captions::{brief, number, several, the_moves};
use crate::failure::{Failure, Outcome};
use crate::input::one_target;
use crate::options::{CountOptions, MoveOptions, Resources, WayOptions};
use crate::output::Output;
use crate::save::save;
use crate::screen::Screen;
use crate::text::{printable, quote};

#[derive(clap::Args)]
pub(crate) struct Plot {
    /// The targets, as 0..100 or 0..100..5
    #[arg(value_name = "A..B")]
    range: String,
    #[command(flatten)]
    moves: MoveOptions,
    #[command(flatten)]
    way: WayOptions,
    #[command(flatten)]
    counting: CountOptions,
    /// Write the chart as SVG, with the smooth polynomial part; - is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

/// A chart's words.
struct Legend {
    title: String,
    /// What a bar's height is called.
    height: &'static str,
    /// What a count of 0 is called.
    zero: &'static str,
    summary: String,
}

impl Plot {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        let targets = one_target(&self.range)?;
        if let Some(target) = targets.single() {
            let (target, range) = (quote(self.range.trim()), quote(&format!("0..{}", number(target))));
            return Err(Failure::bad_input(format!("{target} is one target; plot takes a range, such as {range}")));
        }
        let question = self.counting.apply(self.way.apply(self.moves.question(&self.resources, false)?)?)?;
        let screen = Screen::new();
        let columns = if self.svg.is_some() { svg::MOST_COLUMNS } else { bars::most_columns(&screen) };
        let chart = Chart::new(&question, &targets, columns)?;
        let legend = self.legend(&the_moves(question.moves()), &chart);
        match &self.svg {
            Some(path) => save(path, &svg::draw(&chart, &chart.smooth_part(&question)?, &legend), output),
            None => output.bytes(bars::draw(&chart, &legend, &screen)).flush(),
        }
    }

    fn legend(&self, moves: &str, chart: &Chart) -> Legend {
        let kind = if self.way.ordered { "Sequences" } else { "Mixes" };
        let given = |words: &str, text: &Option<String>| {
            text.iter().map(|text| format!(", {words} {}", text.trim())).collect::<String>()
        };
        let title = format!(
            "{kind} of {moves}{}{}",
            given("of length", &self.way.length),
            given("modulo", &self.counting.modulus)
        );

        // A remainder of 0 says nothing of whether there is a way.
        let (height, zero, zeros) =
            if self.counting.modulus.is_some() { ("remainder", "zero", "zeros") } else { ("count", "gap", "gaps") };
        let (points, without) =
            chart.columns.iter().fold((0, 0), |sums, column| (sums.0 + column.points, sums.1 + column.zeros));
        let sampled =
            if chart.stride == 1 { String::new() } else { format!(" (one in every {})", brief(&chart.stride, 12)) };
        let mut summary =
            format!("{}{sampled}, {}", several(points, "target", "targets"), several(without, zero, zeros));
        if without < points {
            summary +=
                &format!("; the greatest {height} is {}, at {}", brief(&chart.peak.1, 15), number(&chart.peak.0));
        }
        Legend { title: printable(&title), height, zero, summary }
    }
}
