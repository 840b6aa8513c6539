//! The chart in text: bars of block characters, to an eighth of a line.

use anstyle::{AnsiColor, Style};
use denumerant::unstable::Column;

use super::Plot;
use super::axes::{CountAxis, round_step, tick};
use crate::request::Prepared;
use crate::{Result, Screen};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The columns that are kept free for the counts' labels.
const MARGIN: usize = 12;
/// The lines that are kept free for the title, the axis, the summary and the next prompt.
const OTHER_LINES: usize = 8;
const MOST_BAR_WIDTH: usize = 4;

/// The counts of a range as bars that fit `screen`.
pub fn bars(prepared: &Prepared, screen: &Screen) -> Result<String> {
    let plot = Plot::new(prepared, screen.columns - MARGIN)?;
    let (chart, targets) = (&plot.chart, &plot.targets);
    let lines = screen.lines.saturating_sub(OTHER_LINES).clamp(6, 30);
    let axis = CountAxis::new(chart, (lines / 3).min(5));
    let lines_in_tick = (lines / axis.ticks).max(1);
    let labels: Vec<String> = (0..=axis.ticks).map(|tick| axis.label(axis.bottom + tick as f64 * axis.step)).collect();
    let margin = labels.iter().map(String::len).max().unwrap_or(0);

    // Wide bars have a space between them.
    let width = ((screen.columns - MARGIN) / chart.columns.len()).min(MOST_BAR_WIDTH);
    let across = |glyph: &dyn Fn(&Column) -> char, between: char| -> String {
        let bar =
            |column| (0..width).map(move |place| if width > 2 && place + 1 == width { between } else { glyph(column) });
        chart.columns.iter().flat_map(bar).collect()
    };
    // Every count but 0 gets at least an eighth of a line.
    let eighths = |column: &Column| match (axis.position(column.most) - axis.bottom) / axis.step {
        _ if column.most == f64::NEG_INFINITY => 0,
        ticks => ((ticks * lines_in_tick as f64 * 8.0).round() as usize).max(1),
    };

    let scale = if axis.is_logarithmic { " (logarithmic scale)" } else { "" };
    let mut text = screen.paint(Style::new().bold(), screen.wrap(&format!("{}{scale}", plot.title)));
    for line in (0..axis.ticks * lines_in_tick).rev() {
        let (label, edge) = match (line + 1) % lines_in_tick {
            0 => (labels[(line + 1) / lines_in_tick].as_str(), '┤'),
            _ => ("", '│'),
        };
        let bars = across(&|column| EIGHTHS[eighths(column).saturating_sub(8 * line).min(8)], ' ');
        text += &format!("{label:>margin$} {edge}{}\n", screen.paint(AnsiColor::Cyan.on_default(), bars.trim_end()));
    }
    let floor = across(&|column| if column.zeros > 0 { '×' } else { '─' }, '─');
    let floor = floor.replace('×', &screen.paint(AnsiColor::Red.on_default(), '×'));
    text += &format!("{:>margin$} └{floor}\n", labels[0]);
    text += &format!("{:margin$}  {}\n", "", target_labels(&plot, width, screen.columns.saturating_sub(margin + 2)));

    let mut notes = vec![format!("{}.", plot.summary)];
    notes.extend(targets.origin.is_some().then(|| format!("The axis is the {}.", targets.title())));
    let is_shared = chart.columns.iter().any(|column| column.points.end - column.points.start > 1);
    notes.extend(is_shared.then(|| format!("A bar is the greatest {} among its targets.", plot.height)));
    notes.extend(floor.contains('×').then(|| format!("× marks a {}.", plot.zero)));
    Ok(text + &screen.wrap(&notes.join(" ")))
}

/// Round targets, each starting under its bar.
fn target_labels(Plot { chart, targets, .. }: &Plot, width: usize, room: usize) -> String {
    const COLUMNS_IN_TICK: usize = 8;
    let [first, last] = targets.ends;
    let ticks = (chart.columns.len() * width / COLUMNS_IN_TICK).max(2);
    let step = round_step(((last - first) / ticks as f64).max(targets.step * (1.0 - 1e-9)));
    let slack = (targets.step / 2.0).min(step / 1000.0);
    let rounds = ((first - slack) / step).ceil() as i64..=((last + slack) / step).floor() as i64;
    let positions: Vec<f64> = if rounds.is_empty() { vec![first] } else { rounds.map(|n| n as f64 * step).collect() };

    let mut line = String::new();
    for position in positions {
        let column = chart.columns.partition_point(|column| targets.span(column)[1] + targets.step / 2.0 < position);
        let label = tick(position, targets.exponent);
        let start = (column * width).min(room.saturating_sub(label.len()));
        if line.is_empty() || line.len() < start {
            line = format!("{line:start$}{label}");
        }
    }
    line
}
