//! What the strategies share while they look for the best mix: the best so far, and the region that is still open.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::items::Items;
use crate::problem::Uses;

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

/// A mix of the [`Items`].
#[derive(Clone, Debug)]
pub(super) struct Mix {
    pub(super) uses: Uses,
    pub(super) total: IBig,
    pub(super) length: IBig,
}

impl Mix {
    /// From the uses of every item, starting with item `first`.
    pub(super) fn from_dense(first: usize, uses: Vec<IBig>, total: IBig, length: IBig) -> Self {
        let used = (first..).zip(uses).filter(|(_, uses)| !uses.is_zero());
        Self { uses: used.map(|(item, uses)| (item, uses.unsigned_abs())).collect(), total, length }
    }
}

/// The best mix so far. Any better mix has its total and its length in these spans.
#[derive(Clone, Debug)]
pub(super) struct Incumbent {
    pub(super) goal: Goal,
    pub(super) totals: Span,
    pub(super) lengths: Span,
    pub(super) best: Option<Mix>,
}

impl Incumbent {
    pub(super) fn new(items: &Items, goal: Goal, totals: Span) -> Self {
        let fitting = items.values.last().map_or(IBig::ZERO, |smallest| &totals.high / smallest);
        let high = items.most_length.clone().filter(|most| *most < fitting).unwrap_or(fitting);
        Self { goal, totals, lengths: Span { low: items.least_length.clone(), high }, best: None }
    }

    /// Whether no better mix is possible.
    pub(super) fn is_proven(&self) -> bool {
        self.totals.is_empty() || self.lengths.is_empty()
    }

    /// Keeps a mix from the open region, and closes the region to all mixes that are no better.
    pub(super) fn record(&mut self, mix: Mix) {
        debug_assert!(self.totals.contains(&mix.total) && self.lengths.contains(&mix.length));
        match self.goal {
            Goal::Shortest => self.lengths.high = &mix.length - 1u8,
            Goal::Lowest => self.totals.high = &mix.total - 1u8,
            Goal::Highest => self.totals.low = &mix.total + 1u8,
        }
        self.best = Some(mix);
    }

    /// The open values of what the goal ranks by: lengths or totals.
    pub(super) fn scores(&mut self) -> &mut Span {
        if self.goal == Goal::Shortest { &mut self.lengths } else { &mut self.totals }
    }

    /// Closes the `count` best scores, once it is known that no mix has them.
    pub(super) fn rule_out(&mut self, count: &IBig) {
        match self.goal {
            Goal::Highest => self.totals.high -= count,
            _ => self.scores().low += count,
        }
    }

    /// The best total that is still open.
    pub(super) fn first_total(&self) -> &IBig {
        if self.goal == Goal::Highest { &self.totals.high } else { &self.totals.low }
    }
}
