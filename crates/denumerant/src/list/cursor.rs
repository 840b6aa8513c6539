//! A place in the list. It moves by a walk, which counting takes over from where that is sooner.

use std::ops::ControlFlow;
use std::time::Duration;

use dashu_int::UBig;

use super::inventory::{Pick, Setting};
use super::rank::{self, Position, Ranker};
use super::walk::{self, Vigil, Walk, rationed};
use super::window::Window;
use crate::arith::big;
use crate::error::{Error, Result};
use crate::model::Way;
use crate::runtime::{Budget, Cost, Instant};

/// The least that it takes to walk past one way.
const SECONDS_A_WAY: f64 = 2e-8;
/// So few ways are walked past without a thought of counting.
const FEW_WAYS: u8 = 16;
/// Walking and counting take turns, each first for this long at least.
const FIRST_TURN: Duration = Duration::from_millis(1);
/// After so many steps over totals that have no way, the next that has one is searched for.
const FIRST_LEAP_STEPS: u64 = 64;

pub(super) fn go_on() -> ControlFlow<()> {
    ControlFlow::Continue(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The window's first total is not begun.
    Before,
    /// The walk is at the next way.
    Landed,
    /// The walk is at the way that was found last.
    Within,
}

pub(super) struct Cursor {
    /// That of the next way, but for `walked`.
    position: Position,
    walked: u64,
    phase: Phase,
    total_is_new: bool,
    walk: Option<Box<dyn Walk>>,
    /// The walk serves totals up to this.
    ceiling: UBig,
    steps: u64,
    /// Where counting has led, while the walk that it overtook is being stopped.
    landing: Option<(Position, Option<Pick>)>,
}

impl Cursor {
    pub(super) fn new(window: Window) -> Self {
        let position = Position { window, rank: UBig::ZERO };
        Self {
            position,
            walked: 0,
            phase: Phase::Before,
            total_is_new: true,
            walk: None,
            ceiling: UBig::ZERO,
            steps: 0,
            landing: None,
        }
    }

    /// The way that was found last.
    pub(super) fn pick(&self) -> Pick {
        self.walk.as_ref().expect("it found a way").pick()
    }

    /// Turns the way that was written last into the one that was found last, and says how many terms were kept.
    #[inline(always)]
    pub(super) fn write(&mut self, setting: &Setting, way: &mut Way) -> usize {
        if self.total_is_new {
            self.total_is_new = false;
            way.set_total(setting.amount(&self.position.window.total));
        }
        self.walk.as_mut().expect("it found a way").write(setting, way)
    }

    pub(super) fn close(&mut self) {
        self.position.window.drop_all();
        self.phase = Phase::Before;
    }

    /// Goes to the next way, and says whether there is one.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        setting: &Setting,
        vigil: &Vigil<'_>,
        on_delay: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<bool> {
        if self.phase == Phase::Within && self.walk_on(setting, vigil, on_delay)? {
            self.walked += 1;
            return Ok(true);
        }
        self.find_afresh(setting, vigil, on_delay)
    }

    #[inline(never)]
    fn find_afresh(
        &mut self,
        setting: &Setting,
        vigil: &Vigil<'_>,
        on_delay: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<bool> {
        let (mut leap_steps, mut last_leap) = (FIRST_LEAP_STEPS, self.steps);
        while self.phase != Phase::Landed {
            if self.phase == Phase::Before {
                if self.position.window.is_empty() {
                    return Ok(false);
                }
                self.equip(setting, vigil)?;
                if self.steps - last_leap >= leap_steps {
                    if !self.leap(setting, 2 * leap_steps, vigil, on_delay)? {
                        leap_steps *= 2;
                    }
                    last_leap = self.steps;
                    continue;
                }
            }
            if self.walk_on(setting, vigil, on_delay)? {
                break;
            }
        }
        self.phase = Phase::Within;
        self.walked += 1;
        Ok(true)
    }

    /// Lets the walk look for the next way of the window's first total, and says whether it found one.
    #[inline(always)]
    fn walk_on(
        &mut self,
        setting: &Setting,
        vigil: &Vigil<'_>,
        on_delay: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<bool> {
        let Self { position, walked, phase, walk, steps, landing, .. } = self;
        let walk = walk.as_mut().expect("it is equipped");
        let mut pause = || {
            vigil.pause(on_delay, landing, |budget| {
                Ranker::new(&setting.inventory).seek(position.after(&(*walked).into()), budget)
            })
        };
        let mut pace = vigil.pace(steps, &mut pause);
        let found = match phase {
            Phase::Before => walk.start(&setting.inventory, &position.window.total, &mut pace),
            _ => walk.step(&mut pace),
        };
        if matches!(found, Ok(true)) { Ok(true) } else { self.pass_on(found.err(), setting, vigil).map(|()| false) }
    }

    /// The walk has run out of ways, or has been stopped.
    #[cold]
    fn pass_on(&mut self, stop: Option<Error>, setting: &Setting, vigil: &Vigil<'_>) -> Result<()> {
        match (stop, self.landing.take()) {
            (None, _) => {
                self.position.window.drop_first();
                self.begin_total();
                Ok(())
            }
            (Some(_), Some((position, pick))) => self.land(setting, position, pick, vigil),
            (Some(error), None) => Err(error),
        }
    }

    fn begin_total(&mut self) {
        (self.position.rank, self.walked, self.phase, self.total_is_new) = (UBig::ZERO, 0, Phase::Before, true);
    }

    /// Makes sure of a walk that serves the window's first total.
    fn equip(&mut self, setting: &Setting, vigil: &Vigil<'_>) -> Result<()> {
        if self.walk.is_none() || self.ceiling < self.position.window.total {
            let (walk, ceiling) = walk::new(&setting.inventory, &self.position.window, vigil.budget())?;
            (self.walk, self.ceiling) = (Some(walk), ceiling);
        }
        Ok(())
    }

    /// Drops totals that have no way, and says whether `steps` were enough to find them.
    #[cold]
    fn leap(
        &mut self,
        setting: &Setting,
        steps: u64,
        vigil: &Vigil<'_>,
        on_delay: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<bool> {
        let (position, mut located) = (&self.position, None);
        let mut pause =
            || vigil.pause(on_delay, &mut located, |budget| rank::locate(&setting.inventory, position, budget));
        let walk = self.walk.as_ref().expect("it is equipped");
        let leap = walk.leap(&position.window.total, steps, &mut vigil.pace(&mut self.steps, &mut pause));
        match (leap, located) {
            (Ok(Some(total)), _) => self.position.window.drop_below(&total),
            (Ok(None), _) => return Ok(false),
            (Err(_), Some(position)) => self.position = position,
            (Err(error), None) => return Err(error),
        }
        Ok(true)
    }

    /// Goes to where counting has led: a way, or else the start of a total.
    #[cold]
    fn land(&mut self, setting: &Setting, position: Position, pick: Option<Pick>, vigil: &Vigil<'_>) -> Result<()> {
        self.position.window = position.window;
        self.begin_total();
        if let Some(pick) = pick {
            self.equip(setting, vigil)?;
            self.walk.as_mut().expect("it is equipped").land(&self.position.window.total, &pick);
            (self.position.rank, self.phase) = (position.rank, Phase::Landed);
        }
        Ok(())
    }

    /// Counting and walking take ever longer turns, so that neither need be foreseen.
    pub(super) fn jump(&mut self, setting: &Setting, mut left: UBig) -> Result<()> {
        let (vigil, mut ranker) = (Vigil::new(&setting.limits), Ranker::new(&setting.inventory));
        let mut turn = FIRST_TURN;
        while !left.is_zero() && !self.position.window.is_empty() {
            vigil.budget().check()?;
            let walking = Cost { seconds: big::approx(&left) * SECONDS_A_WAY, bytes: 0.0 };
            turn = turn.max(Duration::try_from_secs_f64(walking.seconds).unwrap_or(Duration::MAX));
            let sought = self.position.after(&(&left + self.walked));
            let counted = match vigil.budget().allows(walking) {
                false => Some(ranker.seek(sought, vigil.budget()).map_err(explain_jump)?),
                true if left <= FEW_WAYS.into() && turn == FIRST_TURN => None,
                true => walk::unless_over_limit(ranker.seek(sought, &Budget::new(&rationed(&setting.limits, turn))))?,
            };
            if let Some((position, pick)) = counted {
                left = if pick.is_some() { UBig::ZERO } else { position.rank.clone() };
                self.land(setting, position, pick, &vigil)?;
                // The walk passes over totals that have no way.
                if !left.is_zero() && self.find(setting, vigil.again(), &mut go_on)? {
                    left -= UBig::ONE;
                }
            } else {
                left -= self.walk_past(setting, u64::try_from(&left).unwrap_or(u64::MAX), turn, &vigil)?;
                turn = turn.saturating_mul(4);
            }
        }
        Ok(())
    }

    /// Passes up to `most` ways, for about as long as `turn`, and says how many.
    fn walk_past(&mut self, setting: &Setting, most: u64, turn: Duration, vigil: &Vigil<'_>) -> Result<u64> {
        const WAYS_BETWEEN_CHECKS: u64 = 64;
        let (started, mut passed) = (Instant::now(), 0);
        while passed < most && self.find(setting, vigil.again(), &mut go_on)? {
            passed += 1;
            if passed % WAYS_BETWEEN_CHECKS == 0 && (vigil.budget().check().is_err() || started.elapsed() > turn) {
                break;
            }
        }
        Ok(passed)
    }
}

fn explain_jump(error: Error) -> Error {
    if error.is_over_limit() { error.within("to skip so many ways, they must be counted") } else { error }
}
