//! The mixes of one total, depth first.
//!
//! The search holds only the moves that are used, so a step costs the same among thousands of moves. Beyond what the
//! levels say, it prunes by what it learns from its dead ends. Once those have cost as much as the tables of residues
//! would, it builds one for each suffix; without stock or length, no dead end is entered after that. And it remembers
//! each state that led nowhere, which fills in the table of reachable states just where that is needed.

use dashu_int::UBig;

use super::levels::{Levels, State, Verdict};
use super::memo::Memo;
use super::number::Number;
use super::{Pace, Vigil, Walk, unless_over_limit};
use crate::arith::big;
use crate::error::Result;
use crate::list::inventory::{Inventory, Pick, Setting};
use crate::model::Way;
use crate::runtime::Budget;
use crate::search::residues::Residues;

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
        let dead = Memo::new(2 * levels.ceiling.bytes(), levels.memory);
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
    #[inline(always)]
    fn step(&mut self, pace: &mut Pace<'_>) -> Result<Option<usize>> {
        // The smallest move's uses follow from the others'.
        if self.frames.last().is_some_and(|frame| frame.level + 1 == self.levels.len()) {
            self.frames.pop();
        }
        let Some(frame) = self.frames.pop() else { return Ok(None) };
        self.proven = self.frames.len();
        self.search(frame.level, Some(frame.uses), frame.before, pace)
    }

    /// Goes on from a choice at `level`, where `tried` uses and all greater numbers are done with.
    #[inline(always)]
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
                if chosen + 2 == self.levels.len() {
                    // An open state of the last level is a way.
                    let uses = after.rest.over(&self.levels[chosen + 1].value);
                    self.frames.push(Frame { level: chosen + 1, uses, before: after });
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
    #[inline(always)]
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

    #[inline(always)]
    fn is_open(&self, level: usize, state: &State<N>) -> bool {
        self.verdict(level, state) == Verdict::Open && self.levels.factor_divides(level, &state.rest)
    }

    #[inline(always)]
    fn verdict(&self, level: usize, state: &State<N>) -> Verdict {
        match self.levels.verdict(level, state) {
            Verdict::Open if self.dead_ends > 0 && self.is_known_dead(level, state) => Verdict::Closed,
            verdict => verdict,
        }
    }

    #[inline(never)]
    fn is_known_dead(&self, level: usize, state: &State<N>) -> bool {
        let table = self.table_of.get((self.levels.len() - level).wrapping_sub(1)).map(|&table| &self.tables[table]);
        table.is_some_and(|table| !table.reaches(&state.rest.big()))
            || (!self.dead.is_empty() && self.dead.get(&self.levels.key(state)).is_some_and(|first| first <= level))
    }

    /// Takes note that the suffix from `level` cannot complete `state`.
    #[inline(never)]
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
pub(in crate::list) fn first_mix(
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
    /// So many frames are as they were last written.
    written: usize,
}

impl<N: Number> MixWalk<N> {
    pub(super) fn new(levels: Levels<N>) -> Self {
        Self { search: Search::new(levels), written: 0 }
    }

    /// Writes the frames after the first `kept`, merged with the required uses. Says how many terms were kept.
    #[inline(never)]
    fn write_with_required(&self, kept: usize, setting: &Setting, way: &mut Way) -> usize {
        let Search { levels, frames, .. } = &self.search;
        let (mut required, mut terms) = (&setting.inventory.required[..], 0);
        for (depth, frame) in frames.iter().enumerate() {
            let place = levels[frame.level].place;
            let (earlier, rest) = required.split_at(required.partition_point(|(other, _)| *other < place));
            let least = rest.first().filter(|(other, _)| *other == place).map(|(_, least)| least);
            required = &rest[usize::from(least.is_some())..];
            if depth < kept {
                terms += earlier.len() + 1;
                continue;
            } else if depth == kept {
                way.keep_terms(terms);
            }
            earlier.iter().for_each(|(place, least)| way.push_term(setting.given[*place], least.clone()));
            way.push_term(setting.given[place], frame.uses.big() + least.unwrap_or(&UBig::ZERO));
        }
        if kept == frames.len() {
            way.keep_terms(terms);
        }
        required.iter().for_each(|(place, least)| way.push_term(setting.given[*place], least.clone()));
        terms
    }
}

impl<N: Number> Walk for MixWalk<N> {
    fn start(&mut self, _: &Inventory, total: &UBig, pace: &mut Pace<'_>) -> Result<bool> {
        self.written = 0;
        self.search.start(State { rest: N::of(total), used: N::ZERO }, pace)
    }

    fn step(&mut self, pace: &mut Pace<'_>) -> Result<bool> {
        let kept = self.search.step(pace)?;
        self.written = self.written.min(kept.unwrap_or(0));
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
        self.written = 0;
    }

    fn leap(&self, least: &UBig, steps: u64, pace: &mut Pace<'_>) -> Result<Option<UBig>> {
        super::leap::least_total_from(&self.search.levels, least, steps, pace)
    }

    fn write(&mut self, setting: &Setting, way: &mut Way) -> usize {
        let Search { levels, frames, .. } = &self.search;
        let kept = std::mem::replace(&mut self.written, frames.len());
        if !setting.inventory.required.is_empty() {
            return self.write_with_required(kept, setting, way);
        }
        way.keep_terms(kept);
        for frame in &frames[kept..] {
            way.push_term(setting.given[levels[frame.level].place], frame.uses.big());
        }
        kept
    }

    fn pick(&self) -> Pick {
        Pick::Mix(self.search.mix())
    }
}
