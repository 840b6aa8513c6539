//! The two axes: where their ticks fall and what they say.

use denumerant::unstable::Chart;

use crate::commands::captions::brief;

/// The scale is logarithmic if the counts gain so many digits over the second half of the range.
const STEEP_DIGITS: f64 = 2.0;
/// Longer counts are measured in a power of ten.
const MOST_PLAIN_DIGITS: f64 = 6.0;

/// The axis of counts, from `bottom` up `ticks` steps.
pub(super) struct CountAxis {
    pub(super) is_logarithmic: bool,
    /// On a linear axis, 1 stands for 10^exponent.
    exponent: i64,
    pub(super) bottom: f64,
    pub(super) step: f64,
    pub(super) ticks: usize,
}

impl CountAxis {
    pub(super) fn new(chart: &Chart, most_ticks: usize) -> Self {
        let highest =
            |columns: usize| chart.columns[..columns].iter().fold(f64::NEG_INFINITY, |most, c| most.max(c.most));
        let (midway, most) = (highest(chart.columns.len().div_ceil(2)), highest(chart.columns.len()).max(0.0));
        let is_logarithmic = midway.is_finite() && most - midway > STEEP_DIGITS;
        let exponent = if is_logarithmic || most < MOST_PLAIN_DIGITS { 0 } else { most as i64 };
        let mut axis = Self { is_logarithmic, exponent, bottom: 0.0, step: 1.0, ticks: 1 };

        let least = if is_logarithmic { chart.columns.iter().fold(most, |least, c| least.min(c.least)) } else { 0.0 };
        // A logarithm's rounding must not add a tick.
        let top = axis.position(most) * (1.0 - 1e-12);
        axis.step = round_step((top - least) / most_ticks as f64).max(if exponent == 0 { 1.0 } else { 0.0 });
        axis.bottom = (least / axis.step).floor() * axis.step;
        axis.ticks = (((top - axis.bottom) / axis.step).ceil() as usize).max(1);
        axis
    }

    pub(super) fn top(&self) -> f64 {
        self.bottom + self.step * self.ticks as f64
    }

    /// Where a count lies, given its decimal logarithm.
    pub(super) fn position(&self, height: f64) -> f64 {
        if self.is_logarithmic { height } else { 10f64.powf(height - self.exponent as f64) }
    }

    pub(super) fn label(&self, position: f64) -> String {
        match self.is_logarithmic {
            true if position < MOST_PLAIN_DIGITS => tick(10f64.powf(position), 0),
            true => format!("1e{position:.0}"),
            false => tick(position, self.exponent),
        }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// The text for `position`·10^`exponent`, without a float's stray digits.
pub(super) fn tick(position: f64, exponent: i64) -> String {
    let rounded = if position.abs() < 1e-13 { 0.0 } else { format!("{position:.9e}").parse().unwrap_or(position) };
    let scientific = format!("{rounded:e}");
    match scientific.split_once('e').map(|(digits, power)| (digits, power.parse::<i64>())) {
        Some((digits, Ok(power))) if exponent != 0 && rounded != 0.0 => format!("{digits}e{}", power + exponent),
        _ => rounded.to_string(),
    }
}

/// What the axis of targets measures.
pub(super) fn target_title(chart: &Chart) -> String {
    chart.origin.as_ref().map_or("target".into(), |origin| format!("target, measured from {}", brief(origin, 30)))
}

/// Where the first and the last target lie.
pub(super) fn target_span(chart: &Chart) -> [f64; 2] {
    [chart.columns[0].span[0], chart.columns[chart.columns.len() - 1].span[1]]
}
