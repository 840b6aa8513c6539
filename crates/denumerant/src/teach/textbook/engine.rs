//! A textbook method behind a [`Counter`](crate::Counter): it keeps its table, window or memo from target to target.

use std::time::Duration;

use dashu_int::UBig;

use super::forecast::Forecast;
use super::recursion::{self, Memo};
use super::run::{Nobody, Observer, Run};
use super::window::RecentCells;
use super::{grid, loops, row};
use crate::error::Result;
use crate::model::Method;
use crate::problem::{NormalForm, Problem};
use crate::runtime::{Budget, Cost, Instant};

/// Answers are handed over at least this often.
const BURST: Duration = Duration::from_millis(50);
/// Answers that are copied from a table are handed over once they take this many words, since no forecast counts them.
const BURST_WORDS: usize = 4096;

pub(crate) struct Textbook {
    pub(crate) method: Method,
    /// The moves in rising order: for the methods without a table, and for forecasts.
    pub(crate) rising: NormalForm,
    /// The moves as given, for the tables. A move that no table could reach is `usize::MAX`.
    given: Vec<usize>,
    modulus: Option<UBig>,
    /// The last row of the latest table.
    row: Vec<UBig>,
    window: Option<RecentCells>,
    memo: Memo,
}

impl Textbook {
    pub(crate) fn new(method: Method, mut problem: Problem, modulus: Option<UBig>) -> Self {
        let given = problem.values().map(|value| usize::try_from(value).unwrap_or(usize::MAX)).collect();
        problem.moves.sort_by(|a, b| a.value.cmp(&b.value));
        Self {
            method,
            rising: NormalForm::new(problem),
            given,
            modulus,
            row: Vec::new(),
            window: None,
            memo: Memo::new(),
        }
    }

    pub(super) fn forecast(&self, target: &UBig) -> Forecast {
        Forecast::new(self.method, &self.rising.free, target, self.modulus.as_ref())
    }

    /// Runs the method, and gives the count, the steps and the cells. A table's target must have been admitted.
    pub(super) fn run(
        &mut self,
        target: &UBig,
        forecast: &Forecast,
        budget: &Budget<'_>,
        observer: impl Observer,
    ) -> Result<(UBig, u64, usize)> {
        let ordered = self.rising.free.ordered;
        let run = &mut Run::new(ordered, self.modulus.as_ref(), forecast.step_seconds, budget, observer);
        let rising = || self.rising.free.values().cloned().collect::<Vec<_>>();
        let count = match self.method {
            Method::Recursion => recursion::count(&rising(), target, None, run)?,
            Method::Memo => recursion::count(&rising(), target, Some(&mut self.memo), run)?,
            Method::Loops => loops::count(&rising(), target, run)?,
            Method::Window => {
                let target = u64::try_from(target).expect("so many steps are never admitted");
                // The window is taken, so that it is not used again after an interruption.
                let ahead = self.window.take().filter(|window| window.total <= target);
                let mut window = ahead.unwrap_or_else(|| RecentCells::new(&self.given, ordered));
                let count = window.count(&self.given, target, run)?;
                self.window = Some(window);
                count
            }
            method => {
                let target = usize::try_from(target).expect("so many cells are never admitted");
                self.row = Vec::new();
                self.row = match method {
                    Method::Grid => grid::counts(&self.given, target, run)?,
                    _ => row::counts(&self.given, target, run)?,
                };
                self.row[target].clone()
            }
        };
        Ok((count, run.steps, run.cells))
    }

    fn admit(&self, target: &UBig, budget: &Budget<'_>) -> Result<Forecast> {
        let forecast = self.forecast(target);
        forecast.admit(self.method, budget)?;
        budget.detail(|| {
            format!("method {}: about {:.0} steps and {:.0} cells", self.method, forecast.steps, forecast.cells)
        });
        Ok(forecast)
    }

    /// The largest of the first few targets that one pass can serve within the limits, and how many those are.
    fn reach<'a>(&self, mut targets: &'a [UBig], budget: &Budget<'_>) -> (&'a UBig, usize) {
        loop {
            let largest = targets.iter().max().expect("there is a target");
            let Forecast { cost, count_bytes, .. } = self.forecast(largest);
            // The window holds each answer twice, to put the answers back in the order of their targets.
            let answers = 2.0 * targets.len() as f64 * count_bytes;
            if targets.len() == 1 || budget.allows(Cost { bytes: cost.bytes + answers, ..cost }) {
                return (largest, targets.len());
            }
            targets = &targets[..targets.len() / 2];
        }
    }

    fn count_by_table(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let known = |row: &[UBig], target: &UBig| row.get(usize::try_from(target).ok()?).cloned();
        if known(&self.row, &targets[0]).is_none() {
            // A table that has to grow is doubled, so that a rising stream costs only a few tables in all.
            let needed = self.reach(targets, budget).0;
            let doubled = UBig::from(2 * self.row.len());
            let end = if doubled > *needed && budget.allows(self.forecast(&doubled).cost) { &doubled } else { needed };
            self.run(end, &self.admit(end, budget)?, budget, Nobody)?;
        }
        let mut words = 0;
        counts.extend(targets.iter().map_while(|target| {
            known(&self.row, target).filter(|_| words < BURST_WORDS).inspect(|count| words += count.as_words().len())
        }));
        Ok(())
    }

    fn count_by_window(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (largest, served) = self.reach(targets, budget);
        let forecast = self.admit(largest, budget)?;
        let mut rising: Vec<&UBig> = targets[..served].iter().collect();
        rising.sort_unstable();
        rising.dedup();
        let found = rising.iter().map(|target| {
            budget.check()?;
            Ok(self.run(target, &forecast, budget, Nobody)?.0)
        });
        let found = found.collect::<Result<Vec<_>>>()?;
        counts.extend(targets[..served].iter().map(|target| found[rising.partition_point(|&t| t < target)].clone()));
        Ok(())
    }

    /// For the methods that start afresh at each target.
    fn count_in_turn(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        // A forecast may take longer than a run, so quick runs share the forecast for their largest target.
        let (largest, served) = self.reach(targets, budget);
        let quick = self.method == Method::Memo || self.forecast(largest).cost.seconds < BURST.as_secs_f64();
        let (largest, served) = if quick { (largest, served) } else { (&targets[0], 1) };
        let (forecast, started, mut found) = (self.admit(largest, budget)?, Instant::now(), Vec::new());
        for target in &targets[..served] {
            // The memo is kept for later targets, until it would leave too little memory for the next target.
            let crowding = 1.0 + self.memo.len() as f64 / forecast.cells.max(1.0);
            if !budget.allows(Cost { seconds: 0.0, bytes: forecast.cost.bytes * crowding }) {
                self.memo = Memo::new();
            }
            match self.run(target, &forecast, budget, Nobody) {
                Ok((count, ..)) => found.push(count),
                Err(error) if found.is_empty() || error.is_cancelled() => return Err(error),
                Err(_) => break,
            }
            if started.elapsed() > BURST {
                break;
            }
        }
        counts.append(&mut found);
        Ok(())
    }

    /// Appends the counts of the first few of `targets`: at least one, unless the first target fails.
    pub(crate) fn count_some(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        match self.method {
            Method::Grid | Method::Row => self.count_by_table(targets, counts, budget),
            Method::Window => self.count_by_window(targets, counts, budget),
            _ => self.count_in_turn(targets, counts, budget),
        }
    }

    /// The estimated seconds for one target, or its refusal.
    pub(crate) fn foresee(&self, target: &UBig, budget: &Budget<'_>) -> Result<f64> {
        let forecast = self.forecast(target);
        if !budget.allows(forecast.cost) {
            forecast.admit(self.method, budget)?;
        }
        Ok(forecast.cost.seconds)
    }
}
