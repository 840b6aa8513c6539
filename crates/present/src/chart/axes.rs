//! The two axes: where their ticks fall and what they say.

use denumerant::Amount;
use denumerant::unstable::{Chart, Column, log10};

use crate::captions::brief;

/// The scale is logarithmic if the counts gain so many digits over the second half of the range.
const STEEP_DIGITS: f64 = 2.0;
/// Longer counts are measured in a power of ten.
const MOST_PLAIN_DIGITS: f64 = 6.0;
/// Targets of about so many digits, or decimals, are measured in a power of ten.
const MOST_TARGET_DIGITS: f64 = 7.0;
/// A range whose width is so many digits smaller than its ends is measured from its start.
const NARROW_DIGITS: f64 = 4.0;

/// The axis of targets. Position x on it is the target `origin` + x·10^`exponent`.
#[derive(Default)]
pub(super) struct TargetAxis {
    /// Present only if the range is too narrow to be told apart from its start.
    pub(super) origin: Option<Amount>,
    /// 0, unless the targets are very large or very small.
    pub(super) exponent: i64,
    /// The distance from one counted target to the next.
    pub(super) step: f64,
    /// Where the first and the last counted target lie.
    pub(super) ends: [f64; 2],
}

impl TargetAxis {
    pub(super) fn new(chart: &Chart) -> Self {
        let width = log10(&(&chart.last - &(&chart.first - &chart.step)));
        let ends = log10(&chart.first).max(log10(&chart.last));
        let is_narrow = ends - width > NARROW_DIGITS && ends.max(ends - width) >= MOST_TARGET_DIGITS;
        let size = if is_narrow { width } else { ends.max(width) };
        let exponent = if size.abs() < MOST_TARGET_DIGITS { 0 } else { size.floor() as i64 };
        let axis = Self { origin: is_narrow.then(|| chart.first.clone()), exponent, ..Self::default() };
        let (start, step) = (axis.position(&chart.first), axis.length(&chart.step));
        let steps = chart.columns.last().map_or(0, |column| column.points.end - 1);
        Self { step, ends: [start, start + steps as f64 * step], ..axis }
    }

    pub(super) fn position(&self, target: &Amount) -> f64 {
        self.origin.as_ref().map_or_else(|| self.length(target), |origin| self.length(&(target - origin)))
    }

    /// Where the first and the last target of a column lie.
    pub(super) fn span(&self, column: &Column) -> [f64; 2] {
        [column.points.start, column.points.end - 1].map(|point| self.ends[0] + point as f64 * self.step)
    }

    pub(super) fn title(&self) -> String {
        self.origin.as_ref().map_or("target".into(), |origin| format!("target, measured from {}", brief(origin, 30)))
    }

    fn length(&self, amount: &Amount) -> f64 {
        let length = 10f64.powf(log10(amount) - self.exponent as f64);
        if amount.is_negative() { -length } else { length }
    }
}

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
