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

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemEuclid};

use super::hunt::{Attempt, Goal, Hunt, Mix, Stop, Turn, product_seconds};
use super::paths::{Layout, Paths, Shape, Step, UNREACHED};
use super::shelf::Shelf;
use crate::error::Result;
use crate::runtime::{Budget, Cost, units};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Totals,
    Residues { pivot: usize },
    Excesses,
}

/// What a table knows of one total, within the lengths of a hunt.
enum Verdict {
    Shortest(Mix),
    NoMix,
    /// No mix is shorter than this.
    AtLeast(IBig),
    Unknown,
}

/// At most one table of each kind.
#[derive(Default)]
pub(super) struct Tables(Vec<Table>);

struct Table {
    kind: Kind,
    paths: Paths,
    /// By residue: what the whole stock of the larger moves totals beyond as many pivots.
    surplus: IBig,
}

impl Tables {
    /// Goes through the open totals, the best first, for as long as some table can judge them.
    pub(super) fn run(&self, shelf: &Shelf, hunt: &mut Hunt, turn: &mut Turn) -> Attempt {
        let seconds = 4.0 * product_seconds(hunt.totals.high.bit_len(), u32::BITS as usize);
        'totals: while !hunt.is_over() {
            for table in &self.0 {
                turn.spend(seconds)?;
                match table.judge(shelf, hunt, turn)? {
                    Verdict::Shortest(mix) => {
                        hunt.record(mix);
                        return Ok(());
                    }
                    Verdict::NoMix if hunt.goal == Goal::Shortest => return Ok(()),
                    Verdict::NoMix => {
                        hunt.rule_out(&IBig::ONE);
                        continue 'totals;
                    }
                    Verdict::AtLeast(length) if hunt.goal == Goal::Shortest && length > hunt.lengths.low => {
                        hunt.lengths.low = length;
                    }
                    Verdict::AtLeast(_) | Verdict::Unknown => {}
                }
            }
            return Err(Stop::Yielded);
        }
        Ok(())
    }

    /// Makes the cheapest table that may help, if it takes no more than `seconds`; gives what it did take.
    pub(super) fn extend(&mut self, shelf: &Shelf, hunt: &Hunt, seconds: f64, budget: &Budget) -> Result<Option<f64>> {
        let kinds = [Kind::Totals, Kind::Residues { pivot: greedy_stop(shelf, hunt.first_total()) }, Kind::Excesses];
        let plans = kinds.into_iter().filter_map(|kind| self.plan(kind, shelf, hunt, budget));
        let cheapest = plans.min_by(|a, b| a.2.seconds.total_cmp(&b.2.seconds));
        let Some((kind, layout, cost)) = cheapest.filter(|(.., cost)| cost.seconds <= seconds) else { return Ok(None) };
        self.add(kind, layout, shelf, budget).map(|()| Some(cost.seconds))
    }

    pub(super) fn plan(&self, kind: Kind, shelf: &Shelf, hunt: &Hunt, budget: &Budget) -> Option<(Kind, Layout, Cost)> {
        let held = self.0.iter().find(|table| table.kind == kind).map_or(0, |table| table.paths.cells());
        let others: f64 =
            self.0.iter().filter(|table| !table.gives_way_to(kind)).map(|table| table.paths.bytes()).sum();
        let smallest = shelf.values.last()?;
        let (shape, needed, base) = match kind {
            Kind::Totals => (Shape::Line, &hunt.totals.high + 1u8, &IBig::ZERO),
            Kind::Excesses if shelf.least_length.is_zero() => return None,
            Kind::Excesses => (Shape::Line, &hunt.totals.high + 1u8 - smallest * &shelf.least_length, smallest),
            Kind::Residues { pivot } => {
                small(&shelf.values[0])?;
                (Shape::Ring, shelf.values[pivot].clone(), &shelf.values[pivot])
            }
        };
        let needed = Some(small(&needed)? as usize).filter(|&needed| needed > held)?;
        let step = |(place, (value, stock)): (usize, (&IBig, &Option<IBig>))| {
            let size = small(&if value > base { value - base } else { base - value }).filter(|&size| size > 0)?;
            Some(Step { place, size, stock: stock.as_ref().and_then(small).unwrap_or(UNREACHED) })
        };
        let mut steps: Vec<Step> = shelf.values.iter().zip(&shelf.stocks).enumerate().filter_map(step).collect();
        steps.sort_by_key(|step| std::cmp::Reverse(step.size));
        // A line doubles, so that rising targets remake it only a few times.
        [needed.max(2 * held).min(UNREACHED as usize), needed].into_iter().find_map(|cells| {
            let layout = Layout { shape, cells, steps: steps.clone() };
            let cost = layout.cost();
            budget.allows(Cost { bytes: cost.bytes + others, ..cost }).then_some((kind, layout, cost))
        })
    }

    pub(super) fn add(&mut self, kind: Kind, layout: Layout, shelf: &Shelf, budget: &Budget) -> Result<()> {
        self.0.retain(|table| !table.gives_way_to(kind));
        let (name, larger) = match kind {
            Kind::Totals => ("totals", 0),
            Kind::Excesses => ("excesses", 0),
            Kind::Residues { pivot } => ("residues", pivot),
        };
        let cost = layout.cost();
        budget.admit("the table for the fewest moves", cost, &[])?;
        budget.detail(|| format!("a table of {} {name}, estimated at {}", layout.cells, units::seconds(cost.seconds)));
        let stocks = shelf.values.iter().zip(shelf.stocks[..larger].iter().flatten());
        let surplus = stocks.fold(IBig::ZERO, |sum, (value, stock)| sum + (value - &shelf.values[larger]) * stock);
        self.0.push(Table { kind, paths: Paths::new(layout, budget)?, surplus });
        Ok(())
    }
}

impl Table {
    fn gives_way_to(&self, kind: Kind) -> bool {
        std::mem::discriminant(&self.kind) == std::mem::discriminant(&kind)
    }

    fn judge(&self, shelf: &Shelf, hunt: &Hunt, turn: &mut Turn) -> Attempt<Verdict> {
        let (total, lengths) = (hunt.first_total(), &hunt.lengths);
        let cell_of = |sum: &IBig| usize::try_from(sum).ok().filter(|&cell| cell < self.paths.cells());
        let (cell, length) = match self.kind {
            Kind::Totals => {
                let Some(cell) = cell_of(total) else { return Ok(Verdict::Unknown) };
                (cell, self.paths.cost(cell).map(IBig::from))
            }
            Kind::Residues { pivot } => {
                let (negated_length, rest) = (&self.surplus - total).div_rem_euclid(&shelf.values[pivot]);
                let cell = usize::try_from(rest).expect("it is less than the pivot");
                (cell, self.paths.cost(cell).map(|laps| laps - negated_length))
            }
            Kind::Excesses => {
                let (smallest, mut length) = (&shelf.values[shelf.values.len() - 1], lengths.low.clone());
                loop {
                    turn.spend(4.0 * product_seconds(total.bit_len(), smallest.bit_len()))?;
                    let excess = total - &length * smallest;
                    if excess < IBig::ZERO || length > lengths.high {
                        return Ok(Verdict::NoMix);
                    }
                    let Some(cell) = cell_of(&excess) else { return Ok(Verdict::Unknown) };
                    if self.paths.cost(cell).is_some_and(|moves| length >= moves.into()) {
                        break (cell, Some(length));
                    }
                    length += 1u8;
                }
            }
        };
        Ok(match length.filter(|length| *length <= lengths.high) {
            None => Verdict::NoMix,
            Some(length) if length < lengths.low => Verdict::Unknown,
            Some(length) => match self.uses(cell, &length, shelf) {
                Some(uses) => Verdict::Shortest(Mix { uses, total: total.clone(), length }),
                None => Verdict::AtLeast(length),
            },
        })
    }

    /// The mix of `length` moves that a cell stands for, unless the move that fills it up is out of stock.
    fn uses(&self, cell: usize, length: &IBig, shelf: &Shelf) -> Option<Vec<IBig>> {
        let (larger, filler) = match self.kind {
            Kind::Residues { pivot } => (pivot, pivot),
            Kind::Totals | Kind::Excesses => (0, shelf.values.len() - 1),
        };
        let mut uses: Vec<IBig> = shelf.stocks[..larger].iter().flatten().cloned().collect();
        uses.resize(shelf.values.len(), IBig::ZERO);
        self.paths.trace(cell, |place, count| if place < larger { uses[place] -= count } else { uses[place] += count });
        let rest = uses.iter().fold(length.clone(), |rest, uses| rest - uses);
        uses[filler] += rest;
        (uses[filler] >= IBig::ZERO && shelf.stocks[filler].as_ref().is_none_or(|stock| uses[filler] <= *stock))
            .then_some(uses)
    }
}

/// The first move whose whole stock, after that of the larger ones, would pass `total`; or else the last.
pub(super) fn greedy_stop(shelf: &Shelf, total: &IBig) -> usize {
    let mut left = total.clone();
    let stops = |(value, stock): (&IBig, &Option<IBig>)| {
        stock.as_ref().is_none_or(|stock| {
            left -= value * stock;
            left < IBig::ZERO
        })
    };
    shelf.values.iter().zip(&shelf.stocks).position(stops).unwrap_or(shelf.values.len() - 1)
}

fn small(number: &IBig) -> Option<u32> {
    u32::try_from(number).ok().filter(|&number| number < UNREACHED)
}
