//! All the mixes of one total, depth first: the most uses of the largest move come first.
//!
//! The search holds only the moves that are used, so a step costs the same among thousands of moves. Beyond the bounds
//! of the [`Suffixes`], it prunes by what it learns from its dead ends. Once those have cost as much as the tables of
//! residues would, it builds one for each suffix; without stock or length, no dead end is entered after that. With
//! stock, the rows of [`Reachable`] totals do the same. It also remembers each state that led nowhere.
//!
//! When its turn ends it pauses, and the same call then goes on from where it was.

use dashu_int::UBig;

use super::cache::Cache;
use super::number::Number;
use super::reachable::Reachable;
use super::suffixes::{State, Suffixes, Verdict};
use crate::arith::big;
use crate::error::{Result, unless_over_limit};
use crate::problem::Uses;
use crate::runtime::Budget;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::residues::Residues;
use crate::search::tuning::walk::{MOST_TABLE_BYTES, STEPS_A_DEAD_END};

/// A move that is used.
pub(crate) struct Frame<N> {
    pub(crate) level: usize,
    pub(crate) uses: N,
    before: State<N>,
}

/// What the search is doing. While it is paused, its last frame is the choice that it tried last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    PausedInStart,
    PausedInStep,
}

pub(crate) struct DepthFirst<N> {
    pub(crate) suffixes: Suffixes<N>,
    pub(crate) frames: Vec<Frame<N>>,
    phase: Phase,
    /// How many of the first frames belong to the last mix that was found.
    proven: usize,
    /// For a state, the first level whose suffix is known not to complete it.
    dead: Cache<State<N>, usize>,
    dead_ends: u64,
    /// For the last levels, in reverse, which of `tables` holds for the suffix.
    table_of: Vec<usize>,
    tables: Vec<Residues>,
    tables_are_built: bool,
    reachable: Reachable,
}

impl<N: Number> DepthFirst<N> {
    pub(crate) fn new(suffixes: Suffixes<N>, budget: &Budget) -> Self {
        let dead = Cache::new(2 * suffixes.ceiling.bytes(), budget.memory());
        let (frames, table_of, tables) = Default::default();
        Self {
            suffixes,
            frames,
            phase: Phase::Idle,
            proven: 0,
            dead,
            dead_ends: 0,
            table_of,
            tables,
            tables_are_built: false,
            reachable: Reachable::default(),
        }
    }

    /// Goes to the first mix that completes `state`, and says whether there is one.
    pub(crate) fn start(&mut self, state: State<N>, turn: &mut Turn<'_>) -> Attempt<bool> {
        let found = if self.phase == Phase::PausedInStart && self.frames[0].before == state {
            self.go_on(turn)
        } else {
            self.forget_mix();
            turn.spend(self.suffixes.step_seconds)?;
            let is_open = self.is_open(0, &state);
            if !is_open || state.rest.is_zero() {
                return Ok(is_open);
            }
            self.search(0, None, state, turn)
        };
        self.phase = if found.is_err() { Phase::PausedInStart } else { Phase::Idle };
        Ok(found?.is_some())
    }

    /// Goes to the next mix, and says how many frames it has in common with the last.
    #[inline(always)]
    pub(crate) fn step(&mut self, turn: &mut Turn<'_>) -> Attempt<Option<usize>> {
        if self.phase == Phase::Idle {
            // The smallest move's uses follow from the others'.
            self.frames.pop_if(|frame| frame.level + 1 == self.suffixes.len());
            self.proven = self.frames.len().saturating_sub(1);
        }
        let found = self.go_on(turn);
        self.phase = if found.is_err() { Phase::PausedInStep } else { Phase::Idle };
        found
    }

    /// Goes to a mix of `total` that was found in some other way.
    pub(crate) fn land(&mut self, total: &UBig, mix: &Uses) {
        self.forget_mix();
        let (suffixes, mut state, mut level) = (&self.suffixes, State::whole(total), 0);
        for (place, uses) in mix {
            level = (level..suffixes.len()).find(|&level| suffixes[level].place == *place).expect("the move is usable");
            let after = suffixes.after(level, &N::of(uses), &state);
            self.frames.push(Frame { level, uses: N::of(uses), before: std::mem::replace(&mut state, after) });
        }
    }

    fn forget_mix(&mut self) {
        self.frames.clear();
        (self.phase, self.proven) = (Phase::Idle, 0);
    }

    /// Tries fewer uses of the last frame's move.
    #[inline(always)]
    fn go_on(&mut self, turn: &mut Turn<'_>) -> Attempt<Option<usize>> {
        let Some(frame) = self.frames.pop() else { return Ok(None) };
        self.search(frame.level, Some(frame.uses), frame.before, turn)
    }

    #[cold]
    fn pause(&mut self, tried_last: Frame<N>, stop: Stop) -> Stop {
        self.frames.push(tried_last);
        stop
    }

    /// Goes on from a choice at `level`, where `tried` uses and all greater numbers are done with.
    #[inline(always)]
    fn search(
        &mut self,
        mut level: usize,
        mut tried: Option<N>,
        mut state: State<N>,
        turn: &mut Turn<'_>,
    ) -> Attempt<Option<usize>> {
        loop {
            if let Some((chosen, uses, after)) = self.choose(level, tried, &state, turn)? {
                self.frames.push(Frame { level: chosen, uses, before: state });
                if after.rest.is_zero() {
                    return Ok(Some(self.proven));
                }
                if chosen + 2 == self.suffixes.len() {
                    // An open state of the last level is a way.
                    let smallest = &self.suffixes[chosen + 1].value;
                    // A division is slow, and the smallest move is often 1.
                    let uses = if *smallest > N::ONE { after.rest.over(smallest) } else { after.rest.clone() };
                    self.frames.push(Frame { level: chosen + 1, uses, before: after });
                    return Ok(Some(self.proven));
                }
                (level, tried, state) = (chosen + 1, None, after);
                continue;
            }
            let Some(frame) = self.frames.pop() else { return Ok(None) };
            if self.frames.len() < self.proven {
                self.proven = self.frames.len();
            } else if let Err(stop) = self.learn(frame.level + 1, &state, turn) {
                return Err(self.pause(frame, stop));
            }
            (level, tried, state) = (frame.level, Some(frame.uses), frame.before);
        }
    }

    /// The next move to use, how often, and the state after that.
    #[inline(always)]
    fn choose(
        &mut self,
        mut level: usize,
        mut tried: Option<N>,
        state: &State<N>,
        turn: &mut Turn<'_>,
    ) -> Attempt<Option<(usize, N, State<N>)>> {
        let suffixes = &self.suffixes;
        // The state is known to be open at this level.
        let open = level;
        loop {
            let mut uses = match tried.take() {
                Some(tried) => tried.excess_over(&suffixes[level].stride),
                None => {
                    level = suffixes.first_usable(level, state);
                    if level != open && !self.is_open(level, state) {
                        return Ok(None);
                    }
                    suffixes.first_uses(level, state).unwrap_or(N::ZERO)
                }
            };
            while !uses.is_zero() {
                let after = suffixes.after(level, &uses, state);
                match self.verdict(level + 1, &after) {
                    Verdict::Open => return Ok(Some((level, uses, after))),
                    Verdict::Closed => {
                        if let Err(stop) = turn.spend(suffixes.step_seconds) {
                            return Err(self.pause(Frame { level, uses, before: state.clone() }, stop));
                        }
                    }
                    Verdict::Short => return Ok(None),
                }
                uses = uses.excess_over(&suffixes[level].stride);
            }
            level += 1;
        }
    }

    #[inline(always)]
    fn is_open(&self, level: usize, state: &State<N>) -> bool {
        self.suffixes.is_open(level, state) && !(self.dead_ends > 0 && self.is_known_dead(level, state))
    }

    #[inline(always)]
    fn verdict(&self, level: usize, state: &State<N>) -> Verdict {
        match self.suffixes.verdict(level, state) {
            Verdict::Open if self.dead_ends > 0 && self.is_known_dead(level, state) => Verdict::Closed,
            verdict => verdict,
        }
    }

    #[inline(never)]
    fn is_known_dead(&self, level: usize, state: &State<N>) -> bool {
        let table = self.table_of.get((self.suffixes.len() - level).wrapping_sub(1)).map(|&table| &self.tables[table]);
        table.is_some_and(|table| !table.reaches(&state.rest.big()))
            || self.reachable.rules_out(self.suffixes.len() - level, &state.rest.big())
            || (!self.dead.is_empty() && self.dead.get(&self.suffixes.key(state)).is_some_and(|first| first <= level))
    }

    /// Takes note that the suffix from `level` cannot complete `state`.
    #[inline(never)]
    fn learn(&mut self, level: usize, state: &State<N>, turn: &mut Turn<'_>) -> Attempt {
        // The last two levels are settled sooner than they are looked up.
        if level + 2 < self.suffixes.len() {
            self.dead.insert(self.suffixes.key(state), level);
        }
        self.dead_ends += 1;
        if self.dead_ends.is_power_of_two() {
            if !self.tables_are_built {
                unless_over_limit(self.build_tables(turn.budget()))?;
            }
            self.extend_rows(state, turn.budget())?;
        }
        turn.spend(STEPS_A_DEAD_END * self.suffixes.step_seconds)
    }

    fn wasted_seconds(&self) -> f64 {
        self.dead_ends as f64 * STEPS_A_DEAD_END * self.suffixes.step_seconds
    }

    /// Without a stock that can run out, the residues say as much as the rows would.
    #[cold]
    fn extend_rows(&mut self, state: &State<N>, budget: &Budget) -> Result<()> {
        let (total, wasted_seconds) =
            (&self.frames.first().map_or(state, |first| &first.before).rest, self.wasted_seconds());
        let moves = (0..self.suffixes.len()).rev().map(|level| &self.suffixes[level]);
        if moves.clone().all(|item| item.stock >= total.over(&item.value)) {
            return Ok(());
        }
        let moves = moves.map(|item| (item.value.big(), Some(item.stock.big())));
        self.reachable.extend(moves, &total.big(), wasted_seconds, budget)
    }

    /// Builds the tables of residues, if the dead ends so far have cost as much.
    #[cold]
    fn build_tables(&mut self, budget: &Budget) -> Result<()> {
        let value = |level: usize| self.suffixes[level].value.big();
        let (moves, smallest) = (self.suffixes.len(), value(self.suffixes.len() - 1));
        let cost = Residues::cost(big::approx(&smallest), moves, &value(0));
        let most_tables = (MOST_TABLE_BYTES.min(budget.memory() / 4.0) / cost.bytes) as usize;
        if smallest.is_one() || most_tables < 2 || cost.seconds > self.wasted_seconds() {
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
    pub(crate) fn mix(&self) -> Uses {
        self.frames.iter().map(|frame| (self.suffixes[frame.level].place, frame.uses.big())).collect()
    }
}
