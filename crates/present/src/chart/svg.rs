//! The chart in SVG. It brings its own background, so it reads on a light page or a dark one.

use denumerant::unstable::Column;
use plotters::prelude::*;

use super::Plot;
use super::axes::{CountAxis, tick};
use crate::Result;
use crate::request::Prepared;

const MOST_COLUMNS: usize = 400;
const SIZE: (u32, u32) = (900, 480);
const FONT: &str = "system-ui, Helvetica, Arial, sans-serif";
/// A longer title is set smaller.
const MOST_TITLE_CHARS: usize = 66;
/// About the width of a character in the legend.
const LEGEND_CHAR_PIXELS: i32 = 7;

const INK: RGBColor = RGBColor(0x1d, 0x23, 0x30);
const SOFT_INK: RGBColor = RGBColor(0x5b, 0x63, 0x73);
const RULE: RGBColor = RGBColor(0xe6, 0xe8, 0xee);
const COUNT: RGBColor = RGBColor(0x2f, 0x62, 0xc4);
const UNDER: RGBColor = RGBColor(0xc3, 0xd5, 0xf5);
const SMOOTH: RGBColor = RGBColor(0xe0, 0x8a, 0x00);
const GAP: RGBColor = RGBColor(0xd1, 0x2f, 0x3f);

/// The counts of a range in SVG, with their smooth polynomial part if there is one.
pub fn svg(prepared: &Prepared) -> Result<String> {
    let plot = Plot::new(prepared, MOST_COLUMNS)?;
    let (smooth, mut svg) = (plot.chart.smooth_part(&prepared.question)?, String::new());
    paint(&plot, &smooth, &mut svg).expect("drawing into a string succeeds");
    // The two characters that are printable, but that XML forbids.
    Ok(svg.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

fn paint(plot: &Plot, smooth: &[f64], svg: &mut String) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let (chart, targets, area) = (&plot.chart, &plot.targets, &SVGBackend::with_string(svg, SIZE).into_drawing_area());
    let font = |size: f64, colour: &RGBColor| (FONT, size).into_font().color(colour);
    area.fill(&WHITE)?;
    let shrink = (MOST_TITLE_CHARS as f64 / plot.title.chars().count() as f64).min(1.0);
    area.draw_text(&plot.title, &font(25.0 * shrink, &INK), (24, 20))?;
    area.draw_text(&plot.summary, &font(16.0, &SOFT_INK), (24, 49))?;

    // Plotters' own legend measures its text, which in a browser needs a document that a worker does not have.
    let mut legend_end = 24;
    let mut add_to_legend = |label: &str| {
        let start = legend_end;
        legend_end += 48 + LEGEND_CHAR_PIXELS * label.len() as i32;
        area.draw_text(label, &font(16.0, &INK), (start + 24, 76)).map(|()| (start + 9, 81))
    };

    let axis = CountAxis::new(chart, 7);
    let [first, last] = targets.ends;
    let room = targets.step.max((last - first) / 100.0) * 0.8;
    let mut canvas = ChartBuilder::on(area)
        .margin(14)
        .margin_top(104)
        .margin_right(36)
        .x_label_area_size(50)
        .y_label_area_size(44 + 8 * axis.label(axis.top()).len() as u32)
        .build_cartesian_2d(first - room..last + room, axis.bottom..axis.top())?;
    canvas
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(RULE)
        .axis_style(SOFT_INK)
        .label_style(font(16.0, &SOFT_INK))
        .axis_desc_style(font(17.0, &INK))
        .x_labels((chart.columns.len() + 1).min(11))
        .y_labels(axis.ticks + 1)
        .x_label_formatter(&|&position| tick(position, targets.exponent))
        .y_label_formatter(&|&position| axis.label(position))
        .x_desc(targets.title())
        .y_desc(if axis.is_logarithmic { "ways (logarithmic scale)" } else { "ways" })
        .draw()?;

    let height = |height: f64| axis.position(height).clamp(axis.bottom, axis.top());
    let middle = |column: &Column| (targets.span(column)[0] + targets.span(column)[1]) / 2.0;
    let reached = || chart.columns.iter().filter(|column| column.most > f64::NEG_INFINITY);
    let is_dense = chart.columns.len() > MOST_COLUMNS / 3;
    // A bar up to the least count of each column; then a dot on it, or a band up to the greatest count.
    let half_width = targets.step * if is_dense { 0.5 } else { 0.3 };
    let bar = |column: &Column, from: f64, to: f64, colour: RGBColor| {
        Rectangle::new(
            [(targets.span(column)[0] - half_width, from), (targets.span(column)[1] + half_width, to)],
            colour.filled(),
        )
    };
    canvas.draw_series(reached().map(|column| bar(column, axis.bottom, height(column.least), UNDER)))?;
    let spread = reached().filter(|column| column.least < column.most);
    canvas.draw_series(spread.map(|column| bar(column, height(column.least), height(column.most), COUNT)))?;
    canvas.draw_series(
        reached().map(|c| Circle::new((middle(c), height(c.most)), if is_dense { 2 } else { 3 }, COUNT.filled())),
    )?;
    area.draw(&Circle::new(add_to_legend(plot.height)?, 3, COUNT.filled()))?;

    let [start, end] = [(&chart.first).max(&0.into()), &chart.last].map(|target| targets.position(target));
    let position = |piece: usize| start + (end - start) * piece as f64 / (smooth.len() - 1) as f64;
    let smooth: Vec<_> = smooth.iter().enumerate().map(|(piece, &height)| (position(piece), height)).collect();
    // The curve breaks off where it leaves the chart.
    let inside = |point: &(f64, f64)| (axis.bottom..=axis.top()).contains(&axis.position(point.1));
    let stretches: Vec<_> = smooth.split(|point| !inside(point)).filter(|stretch| stretch.len() > 1).collect();
    if !stretches.is_empty() {
        let pen = SMOOTH.stroke_width(2);
        let curve = |stretch: &&[(f64, f64)]| {
            PathElement::new(stretch.iter().map(|&(x, y)| (x, height(y))).collect::<Vec<_>>(), pen)
        };
        canvas.draw_series(stretches.iter().map(curve))?;
        let (x, y) = add_to_legend("smooth polynomial part")?;
        area.draw(&PathElement::new([(x - 9, y), (x + 9, y)], pen))?;
    }

    let gaps: Vec<_> = chart.columns.iter().filter(|column| column.zeros > 0).collect();
    if !gaps.is_empty() {
        let (size, pen) = (if is_dense { 3 } else { 4 }, GAP.stroke_width(2));
        canvas.draw_series(gaps.iter().map(|column| Cross::new((middle(column), axis.bottom), size, pen)))?;
        area.draw(&Cross::new(add_to_legend(plot.zero)?, 4, pen))?;
    }
    area.present()
}
