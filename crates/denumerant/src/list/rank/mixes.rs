//! Mixes by rank.
//!
//! The mixes that use the largest move a at least c times number count(n − c·a), with the length less c. They come
//! first in the list, so inverting that count gives the uses of a; then the next move is the largest. Many ranks go
//! down the moves together, so that only one suffix's counts are held at a time.

use dashu_int::UBig;

use super::grid::{Grid, rarity};
use super::invert::invert;
use crate::arith::big;
use crate::choose::{Auction, Bid};
use crate::count::{Access, Demand, MOVE_SECONDS, Solver};
use crate::error::{Remedy, Result};
use crate::model::Bounds;
use crate::problem::Feature::{Length, Required, Stock};
use crate::problem::{Features, NormalForm, Problem, ScaledMove, Uses};
use crate::runtime::{Budget, Cost, Meter, costs};
use crate::search::walk::suffixes::State;

pub(super) const HANDLES: Features = Features::of(&[Length, Stock, Required]);
const REMEDIES: &[Remedy] = &[Remedy::SmallerTarget, Remedy::FewerMoves];

/// About this many counts settle the uses of one move.
const PROBES: f64 = 12.0;
/// Making a solver and planning its count.
const PLANNING_SECONDS: f64 = 1000.0 * costs::BIG_OPERATION;

/// The counts of one suffix of the moves after another, largest move first.
pub(super) trait SuffixCounts {
    /// Goes to the suffix from `level` on, with no stock for its first move. This number of `ranks` will ask about
    /// rests up to `rest`.
    fn enter(&mut self, level: usize, rest: &UBig, ranks: usize, budget: &Budget) -> Result<()>;
    /// The mixes of the suffix that complete a state, or a number that serves as well in a difference.
    fn count(&mut self, state: &State<UBig>, budget: &Budget) -> Result<UBig>;
    /// The difference of two counts, which is at most the number of all the ways.
    fn difference(&self, more: UBig, fewer: &UBig) -> UBig {
        more - fewer
    }
}

/// A rank on its way down the moves.
struct PartialMix {
    rank: UBig,
    state: State<UBig>,
    mix: Uses,
}

enum CountSource {
    Grid,
    Solvers,
}

/// Refuses what [`unrank`] would for a rank in the middle of the list, without waiting for the count.
pub(super) fn foresee(form: &NormalForm, total: &UBig, budget: &Budget) -> Result<()> {
    let problem = form.within(total);
    choose_source(&problem, total, Grid::cost(&problem, total, form.bits_of_mixes(total), 1.0), 1, budget).map(drop)
}

/// Where the counts for this number of `ranks` come from soonest: from a grid of the given cost, or from the planner.
fn choose_source(problem: &Problem, total: &UBig, grid: Cost, ranks: usize, budget: &Budget) -> Result<CountSource> {
    let mut auction = Auction::new(problem.features());
    auction.ask(Grid::HANDLES, |_| {
        Some(Bid::new(CountSource::Grid, grid.seconds, budget.vet("the table of counts", grid, REMEDIES)))
    });
    auction.ask(Solver::HANDLES, |grid_seconds| {
        let forecast =
            (grid_seconds >= PLANNING_SECONDS).then(|| Solvers::new(problem).foresee(total, ranks, budget))?;
        Some(Bid::foreseen(CountSource::Solvers, forecast))
    });
    auction.choose("rank")
}

/// Says so if the limit of memory rules out a grid that would find this number of `ranks` far sooner.
pub(in crate::list) fn advise_on_grid(form: &NormalForm, total: &UBig, count: &UBig, ranks: usize, budget: &Budget) {
    if !HANDLES.covers(form.features()) {
        return;
    }
    let problem = form.within(total);
    let grid = Grid::cost(&problem, total, big::log2(count), (ranks as f64 + 1.0).log2());
    if grid.bytes > budget.memory()
        && let Ok(seconds) =
            Solvers::new(&problem).foresee(total, ranks, &Budget::new(&budget.limits().clone().max_time(None)))
    {
        budget.advise_if_cramped(seconds, grid);
    }
}

pub(super) fn unrank(
    form: &NormalForm,
    total: &UBig,
    count: &UBig,
    mut ranks: Vec<UBig>,
    budget: &Budget,
) -> Result<Vec<Uses>> {
    let places: Vec<usize> = form.usable(total).map(|(place, _)| place).collect();
    let problem = form.within(total);
    let lowest = ranks.iter().min().unwrap_or(count);
    let grid = Grid::cost(&problem, total, big::log2(count), rarity(lowest, count));
    if let CountSource::Solvers = choose_source(&problem, total, grid, ranks.len(), budget)? {
        return descend(&problem, &places, 0, total, ranks, &mut Solvers::new(&problem), budget);
    }
    // The mixes that use a large move come first, so the grid needs only those moves that a lower rank reaches.
    let wanted = count - lowest;
    let (mut grid, first, held) = Grid::new(&problem, total, count, &wanted, budget)?;
    let passed = count - held;
    ranks.iter_mut().for_each(|rank| *rank -= &passed);
    descend(&problem, &places, first, total, ranks, &mut grid, budget)
}

fn descend(
    problem: &Problem,
    places: &[usize],
    first: usize,
    total: &UBig,
    ranks: Vec<UBig>,
    suffixes: &mut dyn SuffixCounts,
    budget: &Budget,
) -> Result<Vec<Uses>> {
    let mut meter = Meter::with_step(budget, PROBES * 4.0 * costs::BIG_OPERATION);
    let state = State::whole(total);
    let mut partials: Vec<_> =
        ranks.into_iter().map(|rank| PartialMix { rank, state: state.clone(), mix: Vec::new() }).collect();
    for (level, item) in problem.moves.iter().enumerate().skip(first) {
        let is_last = level + 1 == problem.moves.len();
        let rest = partials.iter().map(|partial| &partial.state.rest).max().cloned().unwrap_or_default();
        if rest < item.value {
            continue;
        }
        if !is_last {
            suffixes.enter(level, &rest, partials.len(), budget)?;
        }
        for partial in partials.iter_mut().filter(|partial| partial.state.rest >= item.value) {
            meter.add(1)?;
            let uses = match is_last {
                true => &partial.state.rest / &item.value,
                false => partial.settle(item, suffixes, budget)?,
            };
            if !uses.is_zero() {
                partial.state = after(&partial.state, item, &uses);
                partial.mix.push((places[level], uses));
            }
        }
    }
    Ok(partials.into_iter().map(|partial| partial.mix).collect())
}

fn after(state: &State<UBig>, item: &ScaledMove, uses: &UBig) -> State<UBig> {
    State { rest: &state.rest - uses * &item.value, used: &state.used + uses }
}

impl PartialMix {
    /// The uses of the suffix's first move, which fits at least once. The rank becomes the rank among the
    /// mixes with those uses.
    fn settle(&mut self, item: &ScaledMove, suffixes: &mut dyn SuffixCounts, budget: &Budget) -> Result<UBig> {
        let fitting = &self.state.rest / &item.value;
        let most = item.stock.most().map_or(&fitting, |stock| stock.min(&fitting));
        let too_many = most + UBig::ONE;
        let past_stock = match too_many <= fitting {
            true => suffixes.count(&after(&self.state, item, &too_many), budget)?,
            false => UBig::ZERO,
        };
        // The mixes in which the move's uses are among the highest `numbers` possible values.
        let mut in_highest = |numbers: &UBig| {
            let count = suffixes.count(&after(&self.state, item, &(&too_many - numbers)), budget)?;
            Ok(suffixes.difference(count, &past_stock))
        };
        let using_any = (most.clone(), in_highest(most)?);
        let (numbers, passed) = match using_any.1 <= self.rank {
            true => using_any,
            false => invert(&self.rank, Default::default(), using_any, in_highest)?,
        };
        self.rank -= passed;
        Ok(most - numbers)
    }
}

/// The planner's counts, for targets that are too large for a grid.
struct Solvers<'a> {
    problem: &'a Problem,
    level: usize,
    /// A number of moves used, and the solver for the length that is left after them.
    solver: Option<(UBig, Solver)>,
}

impl<'a> Solvers<'a> {
    fn new(problem: &'a Problem) -> Self {
        Self { problem, level: 0, solver: None }
    }

    fn solver(&self, length: Bounds) -> Solver {
        let mut moves = self.problem.moves[self.level..].to_vec();
        moves.iter_mut().take(1).for_each(|first| first.stock = Bounds::ANY);
        Solver::exact(NormalForm::new(Problem { moves, length, ordered: false }))
    }

    fn demand(rest: &UBig, ranks: usize) -> Demand {
        Demand { smallest: UBig::ZERO, largest: rest.clone(), targets: PROBES * ranks as f64, access: Access::Any }
    }

    /// The first level whose move is at most twice the mean of the longest mix.
    fn typical_level(&self, total: &UBig) -> usize {
        let Problem { moves, length, .. } = self.problem;
        let value = length.most().map_or(total.clone(), |most| total * 2u8 / most.max(&UBig::ONE));
        moves.partition_point(|item| item.value > value).min(moves.len() - 1)
    }

    /// The estimated seconds for all the moves. It fails if they would pass a limit.
    fn foresee(&self, total: &UBig, ranks: usize, budget: &Budget) -> Result<f64> {
        let (solver, demand) = (self.solver(self.problem.length.clone()), Self::demand(total, ranks));
        let planning = PLANNING_SECONDS + MOVE_SECONDS * self.problem.moves.len() as f64;
        let once = |solver: &Solver| solver.foresee(Demand::of(std::slice::from_ref(total), Access::Once), budget);
        // With a length, all the moves may be far easier to count than fewer, whose largest is then a real bound.
        let later = (!self.problem.length.is_any() && self.problem.moves.len() > 2)
            .then(|| Self { level: self.typical_level(total), ..Self::new(self.problem) })
            .map_or(Ok(0.0), |later| once(&later.solver(self.problem.length.clone())))?;
        let once = once(&solver)?.max(later) + planning;
        let one_by_one = once * demand.targets.min(big::approx(total) + 1.0);
        let shared = if self.problem.length.is_any() { solver.foresee(demand, budget).ok() } else { None };
        // The later suffixes are ever cheaper.
        let levels = 1.0 + self.problem.moves.len() as f64 / 4.0;
        let seconds = levels * shared.map_or(one_by_one, |shared| one_by_one.min(shared + planning));
        budget.vet("a count for each move", Cost { seconds, bytes: 0.0 }, REMEDIES).map(|()| seconds)
    }
}

impl SuffixCounts for Solvers<'_> {
    fn enter(&mut self, level: usize, rest: &UBig, ranks: usize, budget: &Budget) -> Result<()> {
        (self.level, self.solver) = (level, None);
        if self.problem.length.is_any() {
            let (mut solver, demand) = (self.solver(Bounds::ANY), Self::demand(rest, ranks));
            let once = solver.foresee(Demand::of(std::slice::from_ref(rest), Access::Once), budget)? + PLANNING_SECONDS;
            if solver.foresee(demand.clone(), budget).is_ok_and(|shared| shared < once * demand.targets) {
                solver.expect(demand, budget)?;
            }
            self.solver = Some((UBig::ZERO, solver));
        }
        Ok(())
    }

    fn count(&mut self, state: &State<UBig>, budget: &Budget) -> Result<UBig> {
        let length = &self.problem.length;
        let Some(left) = length.after(&state.used) else { return Ok(UBig::ZERO) };
        let used = if length.most().is_some() { &state.used } else { length.least().min(&state.used) };
        if self.solver.as_ref().is_none_or(|(served, _)| served != used) {
            budget.check()?;
            self.solver = Some((used.clone(), self.solver(left)));
        }
        self.solver.as_mut().expect("it was just made").1.count(&state.rest, budget)
    }
}
