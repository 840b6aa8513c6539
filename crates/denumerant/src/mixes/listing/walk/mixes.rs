//! The mixes of one total, depth first.
//!
//! The search holds only the moves that are used, so a step costs the same among thousands of moves. Beyond what the
//! levels say, it prunes by what it learns from its dead ends. Once those have cost as much as the tables of residues
//! would, it builds one for each suffix; without stock or length, no dead end is entered after that. And it remembers
//! each state that led nowhere, which fills in the table of reachable states just where that is needed.

use dashu_int::UBig;

use super::levels::{Levels, State, Verdict};
use super::memo::{Memo, mix};
use super::number::Number;
use super::{Pace, Vigil, Walk, unless_over_limit};
use crate::arith::big;
use crate::budget::Budget;
use crate::error::Result;
use crate::mixes::Way;
use crate::mixes::listing::inventory::{Inventory, Pick, Setting};
use crate::mixes::residues::Residues;

/// About what a dead end costs.
const SECONDS_A_DEAD_END: f64 = 5e-8;
/// The tables of residues take no more; the suffixes that are left over go without.
const MOST_TABLE_BYTES: f64 = (256 << 20) as f64;

/// A move that is used.
struct Frame<N> {
    level: usize,
    uses: N,
    before: State<N>,
}

pub(super) struct Search<N> {
    pub(super) levels: Levels<N>,
    frames: Vec<Frame<N>>,
    /// So many frames are those of the last mix that was found.
    proven: usize,
    /// For a state, the first level whose suffix is known not to complete it.
    dead: Memo<State<N>, usize>,
    dead_ends: u64,
    /// For the last levels, in reverse, which of `tables` holds for the suffix.
    table_of: Vec<usize>,
    tables: Vec<Residues>,
    tables_are_built: bool,
}

impl<N: Number> Search<N> {
    pub(super) fn new(levels: Levels<N>) -> Self {
        let hash = |state: &State<N>| mix(mix(0, state.used.digest()), state.rest.digest());
        let dead = Memo::new(2 * levels.ceiling.bytes(), levels.memory, hash);
        let (frames, table_of, tables) = Default::default();
        Self { levels, frames, proven: 0, dead, dead_ends: 0, table_of, tables, tables_are_built: false }
    }

    /// Goes to the first mix that completes `state`, and says whether there is one.
    pub(super) fn start(&mut self, state: State<N>, pace: &mut Pace<'_>) -> Result<bool> {
        self.frames.clear();
        self.proven = 0;
        pace.tick(self.levels.weight)?;
        if !self.is_open(0, &state) {
            return Ok(false);
        }
        Ok(state.rest.is_zero() || self.search(0, None, state, pace)?.is_some())
    }

    /// Goes to the next mix, and says how many frames it has in common with the last.
    #[inline]
    fn step(&mut self, pace: &mut Pace<'_>) -> Result<Option<usize>> {
        // The smallest move's uses follow from the others'.
        self.frames.pop_if(|frame| frame.level + 1 == self.levels.len());
        let Some(frame) = self.frames.pop() else { return Ok(None) };
        self.proven = self.frames.len();
        self.search(frame.level, Some(frame.uses), frame.before, pace)
    }

    /// Goes on from a choice at `level`, where `tried` uses and all greater numbers are done with.
    #[inline]
    fn search(
        &mut self,
        mut level: usize,
        mut tried: Option<N>,
        mut state: State<N>,
        pace: &mut Pace<'_>,
    ) -> Result<Option<usize>> {
        loop {
            if let Some((chosen, uses, after)) = self.choose(level, tried, &state, pace)? {
                self.frames.push(Frame { level: chosen, uses, before: state });
                if after.rest.is_zero() {
                    return Ok(Some(self.proven));
                }
                (level, tried, state) = (chosen + 1, None, after);
                continue;
            }
            let Some(frame) = self.frames.pop() else { return Ok(None) };
            if self.frames.len() >= self.proven {
                self.learn(frame.level + 1, &state, pace)?;
            } else {
                self.proven = self.frames.len();
            }
            (level, tried, state) = (frame.level, Some(frame.uses), frame.before);
        }
    }

    /// The next move to use, how often, and the state after that.
    #[inline]
    fn choose(
        &self,
        mut level: usize,
        mut tried: Option<N>,
        state: &State<N>,
        pace: &mut Pace<'_>,
    ) -> Result<Option<(usize, N, State<N>)>> {
        let levels = &self.levels;
        // The state is known to be open at this level.
        let open = level;
        loop {
            let mut uses = match tried.take() {
                Some(tried) => tried.excess_over(&levels[level].stride),
                None => {
                    level = levels.first_usable(level, state);
                    if level != open && !self.is_open(level, state) {
                        return Ok(None);
                    }
                    levels.first_uses(level, state).unwrap_or(N::ZERO)
                }
            };
            while !uses.is_zero() {
                let after = levels.after(level, &uses, state);
                match self.verdict(level + 1, &after) {
                    Verdict::Open => return Ok(Some((level, uses, after))),
                    Verdict::Closed => pace.tick(levels.weight)?,
                    Verdict::Short => return Ok(None),
                }
                uses = uses.excess_over(&levels[level].stride);
            }
            level += 1;
        }
    }

    #[inline]
    fn is_open(&self, level: usize, state: &State<N>) -> bool {
        self.verdict(level, state) == Verdict::Open && self.levels.factor_divides(level, &state.rest)
    }

    #[inline]
    fn verdict(&self, level: usize, state: &State<N>) -> Verdict {
        match self.levels.verdict(level, state) {
            Verdict::Open if self.dead_ends > 0 && self.is_known_dead(level, state) => Verdict::Closed,
            verdict => verdict,
        }
    }

    fn is_known_dead(&self, level: usize, state: &State<N>) -> bool {
        let table = self.table_of.get((self.levels.len() - level).wrapping_sub(1)).map(|&table| &self.tables[table]);
        table.is_some_and(|table| !table.reaches(&state.rest.big()))
            || (!self.dead.is_empty() && self.dead.get(&self.levels.key(state)).is_some_and(|first| first <= level))
    }

    /// Takes note that the suffix from `level` cannot complete `state`.
    fn learn(&mut self, level: usize, state: &State<N>, pace: &mut Pace<'_>) -> Result<()> {
        // The last two levels are settled sooner than they are looked up.
        if level + 2 < self.levels.len() {
            self.dead.insert(self.levels.key(state), level);
        }
        self.dead_ends += 1;
        if self.dead_ends.is_power_of_two() && !self.tables_are_built {
            unless_over_limit(self.build_tables(pace.budget()))?;
        }
        pace.tick(4 * self.levels.weight)
    }

    /// Builds the tables of residues, if the dead ends so far have cost as much.
    #[cold]
    fn build_tables(&mut self, budget: &Budget) -> Result<()> {
        let value = |level: usize| self.levels[level].value.big();
        let (moves, smallest) = (self.levels.len(), value(self.levels.len() - 1));
        let cost = Residues::cost(big::approx(&smallest), moves, &value(0));
        let most_tables = (MOST_TABLE_BYTES.min(budget.memory() / 4.0) / cost.bytes) as usize;
        if smallest.is_one() || most_tables < 2 || cost.seconds > self.dead_ends as f64 * SECONDS_A_DEAD_END {
            return Ok(());
        }
        self.tables_are_built = true;
        let mut table = Residues::new(&smallest, budget)?;
        for level in (0..moves).rev() {
            if self.tables.is_empty() || !table.reaches(&value(level)) {
                if self.tables.len() == most_tables {
                    break;
                }
                table.add(&value(level), budget)?;
                self.tables.push(table.clone());
            }
            self.table_of.push(self.tables.len() - 1);
        }
        Ok(())
    }

    /// The present mix.
    pub(super) fn mix(&self) -> Vec<(usize, UBig)> {
        self.frames.iter().map(|frame| (self.levels[frame.level].place, frame.uses.big())).collect()
    }
}

/// The free uses of the first mix of a free total, if there is one.
pub(in crate::mixes::listing) fn first_mix(
    inventory: &Inventory,
    total: &UBig,
    budget: &Budget,
) -> Result<Option<Vec<(usize, UBig)>>> {
    let mut search = Search::new(Levels::<UBig>::of(inventory, total, budget)?);
    let state = State { rest: total.clone(), used: UBig::ZERO };
    let found = search.start(state, &mut Vigil::new(budget.limits()).pace(&mut 0, &mut || budget.check()))?;
    Ok(found.then(|| search.mix()))
}

pub(super) struct MixWalk<N> {
    search: Search<N>,
    /// For each frame that is as it was last written, how many terms the way has up to it.
    written: Vec<usize>,
}

impl<N: Number> MixWalk<N> {
    pub(super) fn new(levels: Levels<N>) -> Self {
        Self { search: Search::new(levels), written: Vec::new() }
    }
}

impl<N: Number> Walk for MixWalk<N> {
    fn start(&mut self, _: &Inventory, total: &UBig, pace: &mut Pace<'_>) -> Result<bool> {
        self.written.clear();
        self.search.start(State { rest: N::of(total), used: N::ZERO }, pace)
    }

    fn step(&mut self, pace: &mut Pace<'_>) -> Result<bool> {
        let kept = self.search.step(pace)?;
        self.written.truncate(kept.unwrap_or(0));
        Ok(kept.is_some())
    }

    fn land(&mut self, total: &UBig, pick: &Pick) {
        let Pick::Mix(mix) = pick else { unreachable!("order does not matter here") };
        let Search { levels, frames, .. } = &mut self.search;
        let (mut state, mut level) = (State { rest: N::of(total), used: N::ZERO }, 0);
        frames.clear();
        for (place, uses) in mix {
            level = (level..levels.len()).find(|&level| levels[level].place == *place).expect("the move is usable");
            let after = levels.after(level, &N::of(uses), &state);
            frames.push(Frame { level, uses: N::of(uses), before: std::mem::replace(&mut state, after) });
        }
        self.written.clear();
    }

    fn leap(&self, least: &UBig, steps: u64, pace: &mut Pace<'_>) -> Result<Option<UBig>> {
        super::leap::least_total_from(&self.search.levels, least, steps, pace)
    }

    fn write(&mut self, setting: &Setting, way: &mut Way) -> usize {
        let Search { levels, frames, .. } = &self.search;
        let (kept, terms) = (self.written.len(), self.written.last().copied().unwrap_or(0));
        way.keep_terms(terms);
        let mut required = &setting.inventory.required[..];
        if !required.is_empty() && kept > 0 {
            let last_kept = levels[frames[kept - 1].level].place;
            required = &required[required.partition_point(|(place, _)| *place <= last_kept)..];
        }
        for frame in &frames[kept..] {
            let (place, mut uses) = (levels[frame.level].place, frame.uses.big());
            while let Some(((other, least), later)) = required.split_first().filter(|((other, _), _)| *other <= place) {
                if *other == place {
                    uses += least;
                } else {
                    way.push_term(setting.given[*other], least.clone());
                }
                required = later;
            }
            way.push_term(setting.given[place], uses);
            self.written.push(way.terms().len());
        }
        required.iter().for_each(|(place, least)| way.push_term(setting.given[*place], least.clone()));
        terms
    }

    fn pick(&self) -> Pick {
        Pick::Mix(self.search.mix())
    }
}
