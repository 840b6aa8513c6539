//! The one way for methods to take turns, where it cannot be foreseen which will finish first.
//!
//! Each round is longer than the last by a fixed factor, so the whole takes a small multiple of what the quickest
//! method would take alone. A turn is counted in estimated seconds rather than by the clock, so that every run of a
//! search ends with the same mix.

use super::budget::MOST_SECONDS;
use super::{Budget, Meter};
use crate::error::{Error, Result};

const GROWTH: f64 = 3.0;
/// No estimate is this many times too high.
const LONGEST_TURN: f64 = 100.0;

/// One method for a task, whose state is an `S`.
pub(crate) struct Strategy<S, T = ()> {
    pub(crate) name: &'static str,
    /// The length of its turns, relative to those of the others.
    pub(crate) share: f64,
    /// Works until it has the answer or the turn is over. What it keeps in the state is there for its next turn.
    pub(crate) run: fn(&mut S, &mut Turn<'_>) -> Attempt<T>,
}

/// The strategy that finished, and what it spent in its last turn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Win {
    pub(crate) name: &'static str,
    pub(crate) seconds: f64,
}

/// Why a strategy stopped without an answer.
#[derive(Debug)]
pub(crate) enum Stop {
    /// Its turn is over, or it can do no more for now.
    Yielded,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Attempt<T = ()> = Result<T, Stop>;

/// The answer of an attempt, or `None` if it yielded.
#[inline]
pub(crate) fn unless_yielded<T>(attempt: Attempt<T>) -> Result<Option<T>> {
    match attempt {
        Ok(answer) => Ok(Some(answer)),
        Err(Stop::Yielded) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// [Shares](Turn::share) a [whole](Turn::whole) turn among `strategies`. `None` if none of them uses its turns.
pub(crate) fn take_turns<S, T>(
    strategies: &[Strategy<S, T>],
    state: &mut S,
    first_turn_seconds: f64,
    budget: &Budget<'_>,
) -> Result<Option<T>> {
    Ok(unless_yielded(Turn::whole(budget).share(strategies, state, first_turn_seconds))?.map(|(answer, _)| answer))
}

/// An allowance of work, in estimated seconds.
pub(crate) struct Turn<'a> {
    meter: Meter<'a>,
    allowed: f64,
    spent: f64,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(crate) fn new(budget: &'a Budget<'a>, allowed: f64) -> Self {
        Self { meter: Meter::new(budget), allowed, spent: 0.0 }
    }

    /// A turn so long that any work which uses it runs into the limit of time first.
    pub(crate) fn whole(budget: &'a Budget<'a>) -> Self {
        Self::new(budget, LONGEST_TURN * budget.seconds().clamp(1.0, MOST_SECONDS))
    }

    pub(crate) fn budget(&self) -> &'a Budget<'a> {
        self.meter.budget()
    }

    pub(crate) fn spent(&self) -> f64 {
        self.spent
    }

    #[inline]
    pub(crate) fn left(&self) -> f64 {
        self.allowed - self.spent
    }

    /// Call it before the work. It yields if the work does not fit in what is left of the turn.
    #[inline]
    pub(crate) fn spend(&mut self, seconds: f64) -> Attempt {
        if self.spent + seconds > self.allowed {
            return Err(Stop::Yielded);
        }
        self.spent += seconds;
        Ok(self.meter.spend(seconds)?)
    }

    /// Gives each strategy a part of this turn, round after round, until one finishes.
    pub(crate) fn share<S, T>(
        &mut self,
        strategies: &[Strategy<S, T>],
        state: &mut S,
        first_turn_seconds: f64,
    ) -> Attempt<(T, Win)> {
        let (whole, mut seconds) = (self.allowed, first_turn_seconds);
        loop {
            let is_last_round = seconds > self.left();
            for strategy in strategies {
                let spent_before = self.spent;
                self.allowed = whole.min(self.spent + seconds * strategy.share);
                let attempt = (strategy.run)(state, self);
                self.allowed = whole;
                if !matches!(attempt, Err(Stop::Yielded)) {
                    return attempt
                        .map(|answer| (answer, Win { name: strategy.name, seconds: self.spent - spent_before }));
                }
            }
            self.budget().check()?;
            if is_last_round {
                return Err(Stop::Yielded);
            }
            seconds *= GROWTH;
        }
    }

    /// Gives the rest of the turn to work that knows nothing of turns, as its limit of time by the clock. It yields if
    /// that work is refused or overruns.
    pub(crate) fn run_timed<T>(&mut self, work: impl FnOnce(&Budget<'_>) -> Result<T>) -> Attempt<T> {
        let budget = self.budget().cut_to(self.left());
        let result = work(&budget);
        self.spent += budget.elapsed().as_secs_f64();
        match result {
            Err(error) if error.is_over_limit() => {
                Err(self.budget().check().map_or_else(Stop::Failed, |()| Stop::Yielded))
            }
            result => Ok(result?),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::runtime::{Cost, Limits};

    /// Needs a turn of one second. The state is the work that it has wasted.
    const SLOW: Strategy<f64, &str> = Strategy {
        name: "slow",
        share: 1.0,
        run: |wasted, turn| turn.spend(1.0).inspect_err(|_| *wasted += turn.left()).map(|()| "slow"),
    };
    const IDLE: Strategy<f64, &str> = Strategy { name: "idle", share: 1.0, run: |_, _| Err(Stop::Yielded) };

    #[test]
    fn turns_grow_until_one_is_long_enough() {
        let (limits, mut wasted) = (Limits::default(), 0.0);
        assert_eq!(take_turns(&[IDLE, SLOW], &mut wasted, 1e-4, &Budget::new(&limits)).unwrap(), Some("slow"));
        assert!(wasted < 1.5, "{wasted}");
        assert_eq!(take_turns(&[IDLE], &mut wasted, 1e-4, &Budget::new(&limits)).unwrap(), None);
    }

    #[test]
    fn timed_work_yields_at_the_end_of_its_turn_but_fails_at_the_limit() {
        let endless = |budget: &Budget<'_>| std::iter::repeat(()).try_for_each(|()| budget.check());
        let long = |budget: &Budget<'_>| budget.admit("it", Cost { seconds: 1.0, bytes: 0.0 }, &[]);
        let (ample, hasty) = (Limits::default(), Limits::default().max_time(Some(Duration::from_millis(1))));
        assert!(matches!(Turn::new(&Budget::new(&ample), 1e-3).run_timed(endless), Err(Stop::Yielded)));
        assert!(matches!(Turn::new(&Budget::new(&ample), 0.5).run_timed(long), Err(Stop::Yielded)));
        assert!(Turn::new(&Budget::new(&ample), 2.0).run_timed(long).is_ok());
        assert!(matches!(Turn::new(&Budget::new(&hasty), 100.0).run_timed(endless), Err(Stop::Failed(_))));
    }
}
