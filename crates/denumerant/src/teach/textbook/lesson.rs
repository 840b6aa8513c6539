//! One question, to be worked by each textbook method in view of the reader.

use dashu_int::UBig;

use super::engine::Textbook;
use super::fewest::{self, Fewest};
use super::run::{Nobody, Run, Step};
use crate::ask::Ask;
use crate::error::{Error, Result};
use crate::model::{Amount, Method, Move, Moves, Natural, Question, Scale};
use crate::problem::{Problem, Unit};
use crate::runtime::{Budget, Instant, Limits};

/// A table up to this whole target has a column for every whole number, as it would on a blackboard.
const MOST_UNSCALED: u64 = 40;
/// A method that is run only to be measured may take at most these seconds and bytes.
const MEASURING_SECONDS: f64 = 0.5;
const MEASURING_BYTES: f64 = (256 << 20) as f64;
/// A page measures twelve runs, which together must stay well within the limit of time.
const MEASURING_SHARE: f64 = 1.0 / 24.0;
/// The search for a fault of the greedy choice goes past the target for at most this many steps.
const MOST_SEARCH_STEPS: usize = 1 << 20;

/// The moves and one target, in whole units.
#[derive(Clone, Debug)]
pub struct Lesson {
    problem: Problem,
    target: UBig,
    unit: Unit,
    limits: Limits,
    started: Option<Instant>,
}

/// What a method takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// Calls made, cells worked out, or remainders tested.
    pub steps: f64,
    /// The most cells, calls or counters held at once.
    pub cells: f64,
    /// Whether the method was run. If not, the figures are a forecast, and may be infinite.
    pub measured: bool,
}

impl Lesson {
    /// Fails if the target is negative, or the question has options that the textbook lacks.
    pub fn new(question: &Question, target: &Amount) -> Result<Self> {
        question.only_for(Ask::Explain)?;
        if target.is_negative() {
            return Err(Error::invalid("no way reaches a negative target, so there is no working; give 0 or more"));
        }
        // The unit divides the target too, so that the table has a column for it.
        let small = target.to_natural().and_then(|target| target.to_u64()).is_some_and(|n| n <= MOST_UNSCALED);
        let one = (small && *question.moves.scale() == Scale::WHOLE).then(|| Amount::from(1));
        let extra = [Some(target.clone()).filter(|target| *target != Amount::default()), one];
        let given = question.moves.all()?;
        let moves = Moves::new(given.iter().cloned().chain(extra.into_iter().flatten().map(Move::new)))?;
        let question = &Question { moves, ..question.clone() };
        let (mut problem, unit) = question.scaled(1.0)?;
        super::HANDLES.admit("teach", problem.features())?;
        problem.moves.truncate(given.len());
        let target = unit.exact(target).expect("the unit divides the target");
        Ok(Self { problem, target, unit, limits: question.limits.clone(), started: None })
    }

    /// The same lesson, about sequences or about mixes.
    #[must_use]
    pub fn ordered(mut self, ordered: bool) -> Self {
        self.problem.ordered = ordered;
        self
    }

    /// The same lesson, with `target` as its target, in units.
    #[must_use]
    pub fn up_to(self, target: u64) -> Self {
        Self { target: target.into(), ..self }
    }

    /// The same lesson, with one limit of time for all of its runs, counted from `started`.
    #[must_use]
    pub fn timed_from(self, started: Instant) -> Self {
        Self { started: Some(started), ..self }
    }

    /// The target, in units.
    pub fn target(&self) -> Natural {
        Natural(self.target.clone())
    }

    /// The value of the move that was given at this place, in units.
    pub fn value(&self, place: usize) -> Natural {
        Natural(self.problem.moves[place].value.clone())
    }

    /// The amount that a number of `units` stands for.
    pub fn amount(&self, units: impl Into<Natural>) -> Amount {
        self.unit.amount(units.into().0)
    }

    /// The places of the moves, in the order in which `method` numbers them: as given for a table, else rising.
    pub fn order(&self, method: Method) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.problem.moves.len()).collect();
        if matches!(method, Method::Recursion | Method::Memo | Method::Loops) {
            places.sort_by_key(|&place| &self.problem.moves[place].value);
        }
        places
    }

    /// The bytes that a run of `method` leaves for its observer, perhaps infinite.
    pub fn spare_bytes(&self, method: Method) -> f64 {
        Budget::new(&self.limits).memory() - self.textbook(method).forecast(&self.target).cost.bytes
    }

    /// Runs one of the [`METHODS`](super::METHODS) and shows each step to `observer`. Fails past a limit.
    pub fn trace(&self, method: Method, observer: impl FnMut(Step)) -> Result<(Natural, Effort)> {
        let (budget, mut textbook) = (self.budget()?, self.textbook(method));
        let forecast = textbook.forecast(&self.target);
        forecast.admit(method, &budget)?;
        let (count, steps, cells) = textbook.run(&self.target, &forecast, &budget, to_the_end(observer))?;
        Ok((Natural(count), Effort { steps: steps as f64, cells: cells as f64, measured: true }))
    }

    /// At most the first `most` steps, however long the whole run would be. A table must still fit the limits.
    pub fn opening(&self, method: Method, most: usize) -> Result<Vec<Step>> {
        let (budget, mut textbook) = (self.budget()?, self.textbook(method));
        let forecast = textbook.forecast(&self.target);
        if matches!(method, Method::Grid | Method::Row | Method::Window) {
            forecast.admit(method, &budget)?;
        }
        let mut steps = Vec::new();
        let see = |step| (steps.len() < most).then(|| steps.push(step)).ok_or_else(Error::cancelled);
        match textbook.run(&self.target, &forecast, &budget, see) {
            Err(error) if steps.len() < most => Err(error),
            _ => Ok(steps),
        }
    }

    /// Measures a method if that is quick, and otherwise forecasts it.
    pub fn effort(&self, method: Method) -> Result<Effort> {
        let (budget, mut textbook) = (self.budget()?, self.textbook(method));
        let forecast = textbook.forecast(&self.target);
        let seconds = MEASURING_SECONDS.min(budget.seconds() * MEASURING_SHARE);
        let quick = forecast.cost.seconds <= seconds && forecast.cost.bytes <= MEASURING_BYTES;
        if !(quick && budget.allows(forecast.cost)) {
            return Ok(Effort { steps: forecast.steps, cells: forecast.cells, measured: false });
        }
        let (_, steps, cells) = textbook.run(&self.target, &forecast, &budget, Nobody)?;
        Ok(Effort { steps: steps as f64, cells: cells as f64, measured: true })
    }

    /// Runs the table of fewest moves and shows each step to `observer`. Fails past a limit.
    pub fn fewest(&self, observer: impl FnMut(Step)) -> Result<Fewest> {
        let budget = self.budget()?;
        // Its cells are single words, as they are for a count modulo a small number.
        let forecast = Textbook::new(Method::Row, self.problem.clone(), Some(UBig::ONE)).forecast(&self.target);
        forecast.admit(Method::Row, &budget)?;
        let word = |number: &UBig| usize::try_from(number).unwrap_or(usize::MAX);
        let (moves, target): (Vec<_>, _) = (self.problem.values().map(word).collect(), word(&self.target));

        let run = &mut Run::new(false, None, forecast.step_seconds, &budget, to_the_end(observer));
        let mut table = fewest::table(&moves, target, run)?;
        let run = &mut Run::new(false, None, forecast.step_seconds, &budget, Nobody);
        // Where 1 is a move, any first fault lies below the sum of the two largest.
        let further = moves.iter().max().map_or(0, |largest| largest.saturating_mul(2));
        let has_room = ((table.len() as f64 + further as f64) * size_of_val(&table[0]) as f64) < budget.memory();
        if target < further && further <= MOST_SEARCH_STEPS / moves.len() && has_room {
            table = fewest::table(&moves, further, run)?;
        }
        fewest::judge(&moves, &table, target, run)
    }

    fn budget(&self) -> Result<Budget<'_>> {
        let budget = Budget::since(&self.limits, self.started);
        budget.check().map(|()| budget)
    }

    fn textbook(&self, method: Method) -> Textbook {
        Textbook::new(method, self.problem.clone(), None)
    }
}

/// An observer that never stops the run.
fn to_the_end(mut observer: impl FnMut(Step)) -> impl FnMut(Step) -> Result<()> {
    move |step| {
        observer(step);
        Ok(())
    }
}
