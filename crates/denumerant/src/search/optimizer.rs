//! The best mix of a total, and the nearest total that has a mix.
//!
//! These problems are NP-hard, and each strategy has inputs that defeat it. Which is quickest cannot be foreseen, so
//! they take turns and share one incumbent. Each ends only with a proof.

use dashu_int::IBig;
use dashu_int::ops::{DivEuclid, DivRemEuclid};

use super::branch_and_bound::BranchAndBound;
use super::incumbent::{Goal, Incumbent, Mix, Span};
use super::items::Items;
use super::lattice::Lattice;
use super::tables::Tables;
use crate::error::{Error, OptionKind, Remedy};
use crate::problem::{NormalForm, Uses};
use crate::runtime::turns::{Attempt, Strategy, Turn, Win};
use crate::runtime::units;

/// What the items add to the memory of the moves.
pub(crate) const BYTES_A_MOVE: u64 = 140;
/// Enough for branch and bound to settle most tills.
const FIRST_TURN_SECONDS: f64 = 1e-4;

/// One search, and what it inherits from the earlier ones.
struct Optimization<'a> {
    optimizer: &'a mut Optimizer,
    incumbent: Incumbent,
}

impl Optimization<'_> {
    const STRATEGIES: [Strategy<Self>; 3] = [
        // For small moves, however many. It goes first, since a table that is already made answers at once.
        Strategy {
            name: "a table",
            share: 1.0,
            run: |Self { optimizer, incumbent }, turn| optimizer.tables.run(&optimizer.items, incumbent, turn),
        },
        // For everyday questions.
        Strategy {
            name: "branch and bound",
            share: 1.0,
            run: |Self { optimizer, incumbent }, turn| {
                let allowed = turn.left();
                let attempt = optimizer.branch_and_bound.run(&optimizer.items, incumbent, turn);
                // A turn that it has no memory for counts too, so that a table is still made in the end.
                optimizer.tables.credit += if attempt.is_ok() { allowed - turn.left() } else { allowed };
                attempt
            },
        },
        // For few moves, however large. Where it takes a turn at all, it is by far the likeliest to finish.
        Strategy {
            name: "lattice reduction",
            share: 4.0,
            run: |Self { optimizer, incumbent }, turn| {
                let allowed = turn.left();
                let attempt = optimizer.lattice.run(&optimizer.items, incumbent, turn);
                optimizer.tables.credit += allowed - turn.left();
                attempt
            },
        },
    ];
}

/// Searches one normal form for many targets. The totals that it takes and gives are free totals.
pub(crate) struct Optimizer {
    items: Items,
    tables: Tables,
    branch_and_bound: BranchAndBound,
    lattice: Lattice,
    /// The last run of totals that was found to have no mix. Many targets in a row often lie in one such gap.
    gap: Span,
    last_win: Win,
    serves_a_walk: bool,
}

impl Optimizer {
    /// `None` if the stock and the length leave no mix at all.
    pub(crate) fn new(form: &NormalForm) -> Option<Self> {
        Some(Self {
            items: Items::new(form)?,
            tables: Tables::default(),
            branch_and_bound: BranchAndBound::default(),
            lattice: Lattice::default(),
            gap: Span { low: IBig::ONE, high: IBig::ZERO },
            last_win: Win::default(),
            serves_a_walk: false,
        })
    }

    /// For a walk, which asks it about one total after another and can try single totals by itself.
    pub(crate) fn for_a_walk(self) -> Self {
        Self { serves_a_walk: true, ..self }
    }

    /// The free uses in a shortest mix of this total.
    pub(crate) fn shortest(&mut self, total: &IBig, form: &NormalForm, turn: &mut Turn) -> Attempt<Option<Uses>> {
        let (total, rest) = total.div_rem_euclid(&self.items.factor);
        if !rest.is_zero() || total < self.items.least_total || self.is_past_most(&total) || self.gap.contains(&total) {
            return Ok(None);
        }
        let totals = Span { low: total.clone(), high: total };
        let mix = self.solve(Goal::Shortest, totals.clone(), turn)?;
        if mix.is_none() {
            self.note_gap(totals);
        }
        Ok(mix.map(|mix| self.items.share_out(mix.uses, form)))
    }

    /// The highest total of a mix, up to `limit`.
    pub(crate) fn highest_to(&mut self, limit: &IBig, turn: &mut Turn) -> Attempt<Option<IBig>> {
        let limit = limit.div_euclid(&self.items.factor);
        let total = if limit < self.items.least_total {
            None
        } else if self.is_past_most(&(&limit + 1u8)) {
            self.items.most_total.clone()
        } else {
            // Adding a move or changing one leads from the least total to the most, in steps of at most the largest move.
            let low = (&limit - &self.items.values[0]).max(self.items.least_total.clone());
            let high = if self.gap.contains(&limit) { &self.gap.low - 1u8 } else { limit.clone() };
            let total = self.solve(Goal::Highest, Span { low, high }, turn)?.map(|mix| mix.total);
            total.inspect(|total| self.note_gap(Span { low: total + 1u8, high: limit }))
        };
        Ok(total.map(|total| total * &self.items.factor))
    }

    /// The lowest total of a mix, from `limit` up. Past `last`, it need not look.
    pub(crate) fn lowest_from(&mut self, limit: &IBig, last: Option<&IBig>, turn: &mut Turn) -> Attempt<Option<IBig>> {
        let limit = -(-limit).div_euclid(&self.items.factor);
        let total = if self.is_past_most(&limit) {
            None
        } else if limit <= self.items.least_total {
            Some(self.items.least_total.clone())
        } else {
            let low = if self.gap.contains(&limit) { &self.gap.high + 1u8 } else { limit.clone() };
            let high =
                last.map(|last| last / &self.items.factor).into_iter().fold(&limit + &self.items.values[0], IBig::min);
            let total = self.solve(Goal::Lowest, Span { low, high }, turn)?.map(|mix| mix.total);
            total.inspect(|total| self.note_gap(Span { low: limit, high: total - 1u8 }))
        };
        Ok(total.map(|total| total * &self.items.factor))
    }

    /// Why even the longest turn ended with no answer.
    pub(crate) fn refusal(&mut self) -> Error {
        // Those turns were not used, so they must not pay for a table for a later target.
        self.tables.credit = 0.0;
        let remedies = [Remedy::FewerMoves, Remedy::SmallerTarget, Remedy::Raise(OptionKind::MaxMemory)];
        Error::over_limit("no search for the best mix fits in the memory").helped_by(&remedies)
    }

    fn is_past_most(&self, total: &IBig) -> bool {
        self.items.most_total.as_ref().is_some_and(|most| total > most)
    }

    fn note_gap(&mut self, gap: Span) {
        if gap.is_empty() {
            return;
        }
        let touches = !self.gap.is_empty() && gap.low <= &self.gap.high + 1u8 && self.gap.low <= &gap.high + 1u8;
        self.gap = match touches {
            true => Span { low: gap.low.min(self.gap.low.clone()), high: gap.high.max(self.gap.high.clone()) },
            false => gap,
        };
    }

    fn solve(&mut self, goal: Goal, totals: Span, turn: &mut Turn) -> Attempt<Option<Mix>> {
        let (last, mut strategies) = (self.last_win, Optimization::STRATEGIES);
        let (mut strategies, mut first_turn) = (&mut strategies[..], FIRST_TURN_SECONDS);
        if self.serves_a_walk {
            // A table would grow with the list. Neighbouring searches are alike, so the last winner goes first.
            strategies = &mut strategies[1..];
            strategies.sort_by_key(|strategy| strategy.name != last.name);
            first_turn = first_turn.max(2.0 * last.seconds / strategies[0].share);
        }
        let mut task = Optimization { incumbent: Incumbent::new(&self.items, goal, totals), optimizer: self };
        let ((), win) = turn.share(strategies, &mut task, first_turn)?;
        // A run of quick targets that one strategy settles is told of once.
        if !task.optimizer.serves_a_walk && (win.name != last.name || win.seconds > 10.0 * FIRST_TURN_SECONDS) {
            turn.budget()
                .detail(|| format!("settled by {}, in a turn of about {}", win.name, units::seconds(win.seconds)));
        }
        task.optimizer.last_win = win;
        Ok(task.incumbent.best)
    }
}
