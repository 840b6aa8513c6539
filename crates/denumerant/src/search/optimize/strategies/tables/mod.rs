//! Tables that answer many totals at once, for any number of moves that are not too large.
//!
//! - **By total**: the fewest moves for each total up to the target t, in about k·t steps for k moves.
//! - **By residue**: take a pivot move p, and start from the whole stock of the larger moves and none of the smaller.
//!   Each departure from that, one use fewer of a larger move a or one more of a smaller, adds |a − p| to p times the
//!   length. So the least sum of such differences in the right class modulo p bounds the length from below, and
//!   attains it if the uses left for p are in stock. They are, at a huge target, when p is where the greedy fill stops.
//!   It takes about k·p steps, whatever the target.
//! - **By excess**, when the length has a least: a mix of n moves is n times the smallest move s, with t − n·s paid by
//!   at most n of the differences a − s.

mod paths;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemEuclid};

use self::paths::{Layout, PathStep, Paths, Topology, UNREACHED};
use crate::error::Result;
use crate::runtime::costs::multiply_add;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::runtime::{Budget, Cost, LEAST_SAVING, units};
use crate::search::optimize::incumbent::{Incumbent, Mix};
use crate::search::optimize::items::Items;
use crate::search::tuning::tables::PLANNING_SECONDS_AN_ITEM;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableKind {
    Totals,
    Residues { pivot: usize },
    Excesses,
}

/// What a table knows of one total, within the open lengths.
enum Finding {
    Shortest(Mix),
    NoMix,
    /// No mix is shorter than this.
    AtLeast(IBig),
    Unknown,
}

/// At most one table of each kind.
#[derive(Default)]
pub(super) struct Tables {
    made: Vec<PathTable>,
    /// What the other strategies have spent, over all targets so far. A table is made once it costs no more than this.
    pub(super) credit: f64,
    /// The credit at which to plan a table again, after a plan that cost too much.
    next_plan: f64,
    has_advised: bool,
}

struct PathTable {
    kind: TableKind,
    paths: Paths,
    /// By residue: what the whole stock of the larger moves totals beyond as many pivots.
    surplus: IBig,
}

impl Tables {
    /// Asks the tables that are made, and makes more for as long as the credit pays for them.
    pub(super) fn run(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        let planning_seconds = PLANNING_SECONDS_AN_ITEM * items.values.len() as f64;
        loop {
            match self.consult(items, incumbent, turn) {
                Err(Stop::Yielded)
                    if self.credit > self.next_plan.max(planning_seconds) && !items.values.is_empty() => {}
                attempt => return attempt,
            }
            let Some(seconds) = self.extend(items, incumbent, self.credit, turn.budget())? else {
                self.next_plan = 1.25 * self.credit;
                return Err(Stop::Yielded);
            };
            (self.credit, self.next_plan) = (self.credit - seconds, 0.0);
        }
    }

    /// Goes through the open totals, the best first, for as long as some table can judge them.
    pub(super) fn consult(&self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        let seconds = 4.0 * multiply_add(incumbent.totals.high.bit_len(), u32::BITS as usize);
        'totals: while !incumbent.is_proven() {
            for table in &self.made {
                turn.spend(seconds)?;
                match table.judge(items, incumbent, turn)? {
                    Finding::Shortest(mix) => incumbent.record(mix),
                    Finding::NoMix => {}
                    Finding::AtLeast(length) if incumbent.totals.low == incumbent.totals.high => {
                        incumbent.lengths.low = length;
                        continue;
                    }
                    Finding::AtLeast(_) | Finding::Unknown => continue,
                }
                incumbent.drop_first_total();
                continue 'totals;
            }
            return Err(Stop::Yielded);
        }
        Ok(())
    }

    /// Makes the cheapest table that may help, if it takes no more than `seconds`; gives its estimated seconds.
    fn extend(&mut self, items: &Items, incumbent: &Incumbent, seconds: f64, budget: &Budget) -> Result<Option<f64>> {
        let cheapest = |budget: &Budget| {
            let pivot = greedy_stop(items, incumbent.first_total());
            let kinds = [TableKind::Totals, TableKind::Residues { pivot }, TableKind::Excesses];
            let plans = kinds.into_iter().filter_map(|kind| self.plan(kind, items, incumbent, budget));
            plans.min_by(|(.., a), (.., b)| a.seconds.total_cmp(&b.seconds))
        };
        let Some((kind, layout, cost)) = cheapest(budget).filter(|(.., cost)| cost.seconds <= seconds) else {
            if seconds > LEAST_SAVING && !self.has_advised {
                let roomy = cheapest(&Budget::new(&budget.limits().clone().max_memory(None)));
                self.has_advised = roomy.is_some_and(|(.., cost)| budget.advise_if_cramped(seconds, cost));
            }
            return Ok(None);
        };
        self.add(kind, layout, items, budget).map(|()| Some(cost.seconds))
    }

    pub(super) fn plan(
        &self,
        kind: TableKind,
        items: &Items,
        incumbent: &Incumbent,
        budget: &Budget,
    ) -> Option<(TableKind, Layout, Cost)> {
        let held = self.made.iter().find(|table| table.kind == kind).map_or(0, |table| table.paths.cells());
        let others: f64 =
            self.made.iter().filter(|table| !table.gives_way_to(kind)).map(|table| table.paths.bytes()).sum();
        let smallest = items.values.last()?;
        let (topology, needed, base) = match kind {
            TableKind::Totals => (Topology::Line, &incumbent.totals.high + 1u8, &IBig::ZERO),
            TableKind::Excesses if items.least_length.is_zero() => return None,
            TableKind::Excesses => {
                (Topology::Line, &incumbent.totals.high + 1u8 - smallest * &items.least_length, smallest)
            }
            TableKind::Residues { pivot } => {
                small(&items.values[0])?;
                (Topology::Ring, items.values[pivot].clone(), &items.values[pivot])
            }
        };
        let needed = Some(small(&needed)? as usize).filter(|&needed| needed > held)?;
        let step = |(item, (value, stock)): (usize, (&IBig, &Option<IBig>))| {
            let size = small(&if value > base { value - base } else { base - value }).filter(|&size| size > 0)?;
            Some(PathStep { item, size, stock: stock.as_ref().and_then(small).unwrap_or(UNREACHED) })
        };
        let mut steps: Vec<PathStep> = items.values.iter().zip(&items.stocks).enumerate().filter_map(step).collect();
        steps.sort_by_key(|step| std::cmp::Reverse(step.size));
        // A line doubles, so that rising targets remake it only a few times.
        [needed.max(2 * held).min(UNREACHED as usize), needed].into_iter().find_map(|cells| {
            let layout = Layout { topology, cells, steps: steps.clone() };
            let cost = layout.cost();
            budget.allows(Cost { bytes: cost.bytes + others, ..cost }).then_some((kind, layout, cost))
        })
    }

    pub(super) fn add(&mut self, kind: TableKind, layout: Layout, items: &Items, budget: &Budget) -> Result<()> {
        self.made.retain(|table| !table.gives_way_to(kind));
        let (name, larger) = match kind {
            TableKind::Totals => ("totals", 0),
            TableKind::Excesses => ("excesses", 0),
            TableKind::Residues { pivot } => ("residues", pivot),
        };
        let cost = layout.cost();
        budget.admit("the table for the fewest moves", cost, &[])?;
        budget.detail(|| format!("a table of {} {name}, estimated at {}", layout.cells, units::seconds(cost.seconds)));
        let stocks = items.values.iter().zip(items.stocks[..larger].iter().flatten());
        let surplus = stocks.fold(IBig::ZERO, |sum, (value, stock)| sum + (value - &items.values[larger]) * stock);
        self.made.push(PathTable { kind, paths: Paths::new(layout, budget)?, surplus });
        Ok(())
    }
}

impl PathTable {
    fn gives_way_to(&self, kind: TableKind) -> bool {
        std::mem::discriminant(&self.kind) == std::mem::discriminant(&kind)
    }

    fn judge(&self, items: &Items, incumbent: &Incumbent, turn: &mut Turn) -> Attempt<Finding> {
        let (total, lengths) = (incumbent.first_total(), &incumbent.lengths);
        let cell_of = |sum: &IBig| usize::try_from(sum).ok().filter(|&cell| cell < self.paths.cells());
        let (cell, length) = match self.kind {
            TableKind::Totals => {
                let Some(cell) = cell_of(total) else { return Ok(Finding::Unknown) };
                (cell, self.paths.cost(cell).map(IBig::from))
            }
            TableKind::Residues { pivot } => {
                let (negated_length, rest) = (&self.surplus - total).div_rem_euclid(&items.values[pivot]);
                let cell = usize::try_from(rest).expect("it is less than the pivot");
                (cell, self.paths.cost(cell).map(|laps| laps - negated_length))
            }
            TableKind::Excesses => {
                let (smallest, mut length) = (&items.values[items.values.len() - 1], lengths.low.clone());
                loop {
                    turn.spend(4.0 * multiply_add(total.bit_len(), smallest.bit_len()))?;
                    let excess = total - &length * smallest;
                    if excess < IBig::ZERO || length > lengths.high {
                        return Ok(Finding::NoMix);
                    }
                    let Some(cell) = cell_of(&excess) else { return Ok(Finding::Unknown) };
                    if self.paths.cost(cell).is_some_and(|moves| length >= moves.into()) {
                        break (cell, Some(length));
                    }
                    length += 1u8;
                }
            }
        };
        Ok(match length.filter(|length| *length <= lengths.high) {
            None => Finding::NoMix,
            Some(length) if length < lengths.low => Finding::Unknown,
            Some(length) => match self.uses(cell, &length, items) {
                Some(uses) => Finding::Shortest(Mix::new(items, uses.into_iter().enumerate())),
                None => Finding::AtLeast(length),
            },
        })
    }

    /// The mix of `length` moves that a cell stands for, unless the move that fills it up is out of stock.
    fn uses(&self, cell: usize, length: &IBig, items: &Items) -> Option<Vec<IBig>> {
        let (larger, filler) = match self.kind {
            TableKind::Residues { pivot } => (pivot, pivot),
            TableKind::Totals | TableKind::Excesses => (0, items.values.len() - 1),
        };
        let mut uses: Vec<IBig> = items.stocks[..larger].iter().flatten().cloned().collect();
        uses.resize(items.values.len(), IBig::ZERO);
        self.paths.trace(cell, |place, count| if place < larger { uses[place] -= count } else { uses[place] += count });
        let rest = uses.iter().fold(length.clone(), |rest, uses| rest - uses);
        uses[filler] += rest;
        (uses[filler] >= IBig::ZERO && items.stocks[filler].as_ref().is_none_or(|stock| uses[filler] <= *stock))
            .then_some(uses)
    }
}

/// The first move whose whole stock, after that of the larger ones, would pass `total`; or else the last.
fn greedy_stop(items: &Items, total: &IBig) -> usize {
    let mut left = total.clone();
    let stops = |(value, stock): (&IBig, &Option<IBig>)| {
        stock.as_ref().is_none_or(|stock| {
            left -= value * stock;
            left < IBig::ZERO
        })
    };
    items.values.iter().zip(&items.stocks).position(stops).unwrap_or(items.values.len() - 1)
}

fn small(number: &IBig) -> Option<u32> {
    u32::try_from(number).ok().filter(|&number| number < UNREACHED)
}
