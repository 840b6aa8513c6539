//! What the methods share while they look for one mix: the region still open, the best so far, and their turns.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::shelf::Shelf;
use crate::error::Error;
use crate::runtime::Budget;

/// The estimated seconds between looks at the clock.
const CHECK_EVERY: f64 = 5e-4;

/// An inclusive range, which is empty if its ends cross.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub(super) low: IBig,
    pub(super) high: IBig,
}

impl Span {
    pub(super) fn contains(&self, number: &IBig) -> bool {
        self.low <= *number && *number <= self.high
    }

    pub(super) fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub(super) fn width(&self) -> IBig {
        &self.high - &self.low
    }
}

/// What makes one mix better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Fewer moves. There is just one total.
    Shortest,
    Lowest,
    Highest,
}

#[derive(Clone, Debug)]
pub(super) struct Mix {
    /// For each place on the shelf.
    pub(super) uses: Vec<IBig>,
    pub(super) total: IBig,
    pub(super) length: IBig,
}

/// Any mix that is better than `best` has its total and its length in these spans.
#[derive(Clone, Debug)]
pub(super) struct Hunt {
    pub(super) goal: Goal,
    pub(super) totals: Span,
    pub(super) lengths: Span,
    pub(super) best: Option<Mix>,
}

impl Hunt {
    pub(super) fn new(shelf: &Shelf, goal: Goal, totals: Span) -> Self {
        let fitting = shelf.values.last().map_or(IBig::ZERO, |smallest| &totals.high / smallest);
        let high = shelf.most_length.clone().filter(|most| *most < fitting).unwrap_or(fitting);
        Self { goal, totals, lengths: Span { low: shelf.least_length.clone(), high }, best: None }
    }

    pub(super) fn is_over(&self) -> bool {
        self.totals.is_empty() || self.lengths.is_empty()
    }

    /// Keeps a mix from the open region, and closes the region to all that are no better.
    pub(super) fn record(&mut self, mix: Mix) {
        debug_assert!(self.totals.contains(&mix.total) && self.lengths.contains(&mix.length));
        match self.goal {
            Goal::Shortest => self.lengths.high = &mix.length - 1u8,
            Goal::Lowest => self.totals.high = &mix.total - 1u8,
            Goal::Highest => self.totals.low = &mix.total + 1u8,
        }
        self.best = Some(mix);
    }

    /// The scores that are open: lengths or totals, by the goal.
    pub(super) fn scores(&mut self) -> &mut Span {
        if self.goal == Goal::Shortest { &mut self.lengths } else { &mut self.totals }
    }

    /// Closes the `count` best scores, which no mix has.
    pub(super) fn rule_out(&mut self, count: &IBig) {
        match self.goal {
            Goal::Highest => self.totals.high -= count,
            _ => self.scores().low += count,
        }
    }

    /// The best total that is open.
    pub(super) fn first_total(&self) -> &IBig {
        if self.goal == Goal::Highest { &self.totals.high } else { &self.totals.low }
    }

    /// What one of its numbers takes in memory.
    pub(super) fn number_bytes(&self) -> f64 {
        (size_of::<IBig>() + self.totals.high.bit_len() / 8) as f64
    }
}

/// Why a method left a hunt unfinished.
#[derive(Debug)]
pub(super) enum Stop {
    /// Its turn is over, or it can tell no more.
    Yielded,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Attempt<T = ()> = Result<T, Stop>;

/// An allowance of work. It is counted in estimated seconds, not by the clock, so that every run gives the same mix.
pub(super) struct Turn<'a> {
    pub(super) budget: &'a Budget<'a>,
    allowed: f64,
    spent: f64,
    next_check: f64,
}

impl<'a> Turn<'a> {
    pub(super) fn new(budget: &'a Budget<'a>, allowed: f64) -> Self {
        Self { budget, allowed, spent: 0.0, next_check: CHECK_EVERY }
    }

    pub(super) fn allowed(&self) -> f64 {
        self.allowed
    }

    pub(super) fn spent(&self) -> f64 {
        self.spent
    }

    /// Call it before the work.
    #[inline]
    pub(super) fn spend(&mut self, seconds: f64) -> Attempt {
        if self.spent + seconds > self.allowed {
            return Err(Stop::Yielded);
        }
        self.spent += seconds;
        if self.spent > self.next_check {
            self.next_check = self.spent + CHECK_EVERY;
            self.budget.check()?;
        }
        Ok(())
    }
}

/// About what it takes to multiply numbers of these sizes, or to undo that by division.
pub(super) fn product_seconds(bits: usize, other_bits: usize) -> f64 {
    const INLINE_BITS: usize = 128;
    if bits + other_bits <= INLINE_BITS {
        return 1.5e-8;
    }
    let words = |bits: usize| (bits / 64 + 1) as f64;
    let (short, long) = (words(bits.min(other_bits)), words(bits.max(other_bits)));
    6e-8 + 1.5e-9 * long * short.min(6.0 * short.sqrt())
}
