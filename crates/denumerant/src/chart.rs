//! The counts of a range, boiled down to a chart's few columns. Heights are decimal logarithms, so any count fits.

use std::f64::consts::LOG10_2;
use std::time::Duration;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::error::Result;
use crate::formula::{Polynomial, smooth};
use crate::model::{Amount, Natural, Question, Targets};
use crate::runtime::Budget;

/// Of a longer range, only evenly spaced samples are counted.
const MOST_POINTS: u64 = 20_000_000;
const SAMPLES: u32 = 2000;
/// Samples lie one more than a multiple of this apart, so that they meet every phase of a period up to 10.
const PERIODS: u32 = 2520;
/// Targets of about so many digits, or decimals, are measured in a power of ten.
const MOST_PLAIN_DIGITS: f64 = 7.0;
/// A range whose width is so many digits smaller than its ends is measured from its start.
const NARROW_DIGITS: f64 = 4.0;
/// The smooth part is drawn in so many straight pieces, and gets this long.
const PIECES: u32 = 64;
const FRACTION_BITS: usize = 16;
const SMOOTH_TIME: Duration = Duration::from_secs(2);

/// Neighbouring targets that share a column.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    /// Where the first and the last of them lie on the axis.
    pub span: [f64; 2],
    /// How many they are.
    pub points: u64,
    /// How many of them have a count of 0.
    pub zeros: u64,
    /// The height of their least count other than 0; +∞ if there is none.
    pub least: f64,
    /// The height of their greatest count; −∞ if that is 0.
    pub most: f64,
}

/// A chart of counts. Position x on its axis is the target `origin` + x·10^`exponent`.
#[derive(Clone, Debug)]
pub struct Chart {
    /// From left to right.
    pub columns: Vec<Column>,
    /// Present only if the range is too narrow to be told apart from its start.
    pub origin: Option<Amount>,
    /// 0, unless the targets are very large or very small.
    pub exponent: i64,
    /// The distance on the axis from one counted target to the next.
    pub step: f64,
    /// One target in so many was counted.
    pub stride: Natural,
    /// The first target with the greatest count, and that count.
    pub peak: (Amount, Natural),
    targets: Targets,
    /// What the counts took of the limit of time.
    spent: Duration,
}

impl Chart {
    /// Counts `targets` into at most `most_columns` columns. Fails as a count does; the limit of time is for them all.
    pub fn new(question: &Question, targets: &Targets, most_columns: usize) -> Result<Self> {
        let budget = Budget::new(&question.limits);
        let mut chart = Self::empty(targets);
        let points = u64::try_from(&chart.targets.len).expect("a longer range is thinned");
        let columns = points.min(most_columns.max(1) as u64);
        let start = chart.position(&chart.targets.first.units);

        let mut counter = question.counter()?;
        let (mut counts, mut peak) = (counter.range_as_one("the chart", &chart.targets, &budget)?, 0);
        budget.expect(1.0);
        for column in 0..columns {
            let (first, end) = (column * points / columns, (column + 1) * points / columns);
            let (mut zeros, mut least, mut most) = (0, f64::INFINITY, f64::NEG_INFINITY);
            for point in first..end {
                if !counts.is_ready() {
                    budget.check()?;
                }
                let count = counts.next().expect("each target has its count")?;
                let height = big::log2(&count.0) * LOG10_2;
                if count.0.is_zero() {
                    zeros += 1;
                } else {
                    (least, most) = (least.min(height), most.max(height));
                }
                if count > chart.peak.1 {
                    (peak, chart.peak.1) = (point, count);
                }
            }
            let span = [first, end - 1].map(|point| start + point as f64 * chart.step);
            chart.columns.push(Column { span, points: end - first, zeros, least, most });
            budget.spend(1.0 / columns as f64)?;
        }
        chart.peak.0 = chart.target(peak);
        chart.spent = budget.started().elapsed();
        Ok(chart)
    }

    /// Positions and heights along the count's polynomial part; the height is NaN where that is negative. There are
    /// none unless the question is about plain mixes, counted exactly. If it takes long, it is left out with a notice.
    pub fn smooth_part(&self, question: &Question) -> Result<Vec<(f64, f64)>> {
        let left = question.limits.time.map_or(SMOOTH_TIME, |time| time.saturating_sub(self.spent));
        let limits = question.limits.clone().max_time(Some(left.min(SMOOTH_TIME)));
        let budget = Budget::new(&limits);
        match self.curve(question, &budget) {
            Err(error) if error.is_over_limit() => {
                budget.notice("the smooth part is left out, as it would take too long");
                Ok(Vec::new())
            }
            curve => curve,
        }
    }

    fn curve(&self, question: &Question, budget: &Budget<'_>) -> Result<Vec<(f64, f64)>> {
        let (problem, unit) = question.scaled(1.0)?;
        let (first, last) = (self.targets.first.units.clone().max(IBig::ZERO), self.targets.last().units);
        if !problem.is_plain() || question.modulus.is_some() || first >= last {
            return Ok(Vec::new());
        }
        let Polynomial { numerators, denominator } = smooth(&problem, budget)?;
        let (start, end) = (self.position(&first), self.position(&last));
        let point = |piece: u32| {
            // Horner's rule, at a target with FRACTION_BITS binary places.
            let units = ((&first * (PIECES - piece) + &last * piece) << FRACTION_BITS) / PIECES;
            let (target, _) = unit.floor(&Amount::new(units, self.targets.first.decimals));
            let mut sum = IBig::ZERO;
            for (done, numerator) in numerators.iter().rev().enumerate() {
                budget.check()?;
                sum = sum * &target + (numerator << (FRACTION_BITS * done));
            }
            let scale = big::log2(&denominator) + (FRACTION_BITS * (numerators.len() - 1)) as f64;
            let height = UBig::try_from(sum).map_or(f64::NAN, |sum| (big::log2(&sum) - scale) * LOG10_2);
            Ok((start + (end - start) * f64::from(piece) / f64::from(PIECES), height))
        };
        (0..=PIECES).map(point).collect()
    }

    /// The axis, with no columns yet.
    fn empty(targets: &Targets) -> Self {
        let mut targets = targets.clone();
        let mut stride = UBig::ONE;
        if targets.len > MOST_POINTS.into() {
            stride = &targets.len / (SAMPLES * PERIODS) * PERIODS + 1u8;
            targets.len = (&targets.len - 1u8) / &stride + 1u8;
            targets.step *= &stride;
        }
        let (first, last) = (&targets.first, targets.last());
        let digits = |units: &IBig| big::log2(&units.unsigned_abs()) * LOG10_2 - f64::from(first.decimals);
        let width = digits(&(&last.units - &first.units + &targets.step));
        let ends = digits(&first.units).max(digits(&last.units));
        let is_narrow = ends - width > NARROW_DIGITS && ends.max(ends - width) >= MOST_PLAIN_DIGITS;
        let size = if is_narrow { width } else { ends.max(width) };
        let mut chart = Self {
            columns: Vec::new(),
            origin: is_narrow.then(|| first.clone()),
            exponent: if size.abs() < MOST_PLAIN_DIGITS { 0 } else { size.floor() as i64 },
            step: 0.0,
            stride: Natural(stride),
            peak: Default::default(),
            targets,
            spent: Duration::ZERO,
        };
        chart.step = chart.length(&chart.targets.step.clone().into());
        chart
    }

    fn target(&self, point: u64) -> Amount {
        Amount::new(&self.targets.first.units + &self.targets.step * point, self.targets.first.decimals)
    }

    fn position(&self, units: &IBig) -> f64 {
        if self.origin.is_some() { self.length(&(units - &self.targets.first.units)) } else { self.length(units) }
    }

    /// So many of the targets' units, on the axis.
    fn length(&self, units: &IBig) -> f64 {
        let digits = big::log2(&units.unsigned_abs()) * LOG10_2;
        let length = 10f64.powf(digits - f64::from(self.targets.first.decimals) - self.exponent as f64);
        if *units < IBig::ZERO { -length } else { length }
    }
}
