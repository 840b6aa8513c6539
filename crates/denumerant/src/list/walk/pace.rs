//! Keeping a search to its limits without slowing it: most ways are found before the clock is ever read.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::runtime::{Budget, Event, Instant, Limits};

/// A search pauses each time that its steps pass a multiple of 2 to this power.
const PAUSE_BITS: u32 = 14;
/// A search that has stalled for so long gives counting as long a turn.
const FIRST_STALL: Duration = Duration::from_micros(500);

/// Watches over the search for one answer.
pub(in crate::list) struct Vigil<'a> {
    limits: &'a Limits,
    budget: OnceCell<Budget<'a>>,
    /// When the present stall began, and how long it must last for counting to be tried.
    stall: Cell<Option<(Instant, Duration)>>,
}

impl<'a> Vigil<'a> {
    #[inline(always)]
    pub(in crate::list) fn new(limits: &'a Limits) -> Self {
        Self { limits, budget: OnceCell::new(), stall: Cell::new(None) }
    }

    /// For the search of another way, towards the same answer.
    pub(in crate::list) fn again(&self) -> &Self {
        self.stall.set(None);
        self
    }

    pub(in crate::list) fn budget(&self) -> &Budget<'a> {
        self.budget.get_or_init(|| Budget::new(self.limits))
    }

    #[inline(always)]
    pub(in crate::list) fn pace<'b>(
        &'b self,
        steps: &'b mut u64,
        pause: &'b mut dyn FnMut() -> Result<()>,
    ) -> Pace<'b> {
        Pace { steps, pause, vigil: self }
    }

    /// Checks the limits, and now and then gives `count` a turn. If that succeeds, its result goes to `counted` and
    /// the search is stopped with an error.
    pub(in crate::list) fn pause<T>(
        &self,
        on_delay: &mut dyn FnMut() -> ControlFlow<()>,
        counted: &mut Option<T>,
        count: impl FnOnce(&Budget) -> Result<T>,
    ) -> Result<()> {
        self.budget().check()?;
        if on_delay().is_break() {
            return Err(Error::cancelled());
        }
        let (since, due) = self.stall.get().unwrap_or_else(|| (Instant::now(), FIRST_STALL));
        let stalled = since.elapsed();
        self.stall.set(Some((since, due)));
        if stalled < due {
            return Ok(());
        }
        let turn = self.limits.time.map_or(stalled, |most| stalled.min(most.saturating_sub(stalled)));
        *counted = unless_over_limit(count(&Budget::new(&rationed(self.limits, turn))))?;
        self.stall.set(counted.is_none().then(|| (since, 2 * since.elapsed())));
        if counted.is_some() { Err(Error::cancelled()) } else { Ok(()) }
    }
}

trait Lender {
    fn lend(&self) -> &Budget<'_>;
}

impl Lender for Vigil<'_> {
    fn lend(&self) -> &Budget<'_> {
        self.budget()
    }
}

/// Counts the steps of a search, and pauses it.
pub(in crate::list) struct Pace<'a> {
    steps: &'a mut u64,
    pause: &'a mut dyn FnMut() -> Result<()>,
    vigil: &'a dyn Lender,
}

impl Pace<'_> {
    #[inline(always)]
    pub(super) fn tick(&mut self, steps: u64) -> Result<()> {
        let before = *self.steps;
        *self.steps += steps;
        if (before ^ *self.steps) >> PAUSE_BITS == 0 { Ok(()) } else { (self.pause)() }
    }

    pub(super) fn budget(&self) -> &Budget<'_> {
        self.vigil.lend()
    }
}

/// The limits for an attempt that may well be given up, and so is not reported on.
pub(in crate::list) fn rationed(limits: &Limits, turn: Duration) -> Limits {
    let rationed = limits.clone().max_time(Some(limits.time.map_or(turn, |most| most.min(turn))));
    let Some(watcher) = limits.watcher.as_ref().map(Arc::clone) else { return rationed };
    rationed.watch(move |event| match *event {
        Event::Progress { elapsed, .. } => watcher(&Event::Progress { elapsed, done: None }),
        _ => ControlFlow::Continue(()),
    })
}

/// The result of an attempt, or `None` if it was given up.
pub(in crate::list) fn unless_over_limit<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Err(error) if error.is_over_limit() => Ok(None),
        attempt => attempt.map(Some),
    }
}
