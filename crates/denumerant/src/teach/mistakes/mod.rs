//! What a learner's program gives if it has one of the usual mistakes.
//!
//! Most mistakes answer another question correctly: a loop that runs downwards counts the mixes with a stock of 1.
//! Those are put to the real engine, so they work at any size. The others are run as they are written, in [`programs`].

mod programs;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Duration;

use dashu_int::{IBig, UBig};

use self::programs::Recursion;
use crate::error::Result;
use crate::model::{Amount, Bounds, Method, Move, Moves, Natural, Question};
use crate::runtime::{Budget, Event, Limits};
use crate::teach::textbook::Lesson;

/// A question that the user did not ask may take at most these seconds, and this share of the limit of time.
const ASIDE_SECONDS: f64 = 1.0;
const ASIDE_SHARE: f64 = 1.0 / 48.0;
/// The modulus that programming contests ask for.
const CONTEST_MODULUS: u32 = 1_000_000_007;
/// What programs write for infinity, besides the target plus 1.
const STAND_INS: [i64; 6] = [1_000_000_000, 0x3f3f_3f3f, i32::MAX as i64 - 1, i32::MAX as i64, (1 << 53) - 1, i64::MAX];
/// Up to here, a float holds every whole number.
const EXACT_IN_FLOAT: u64 = 1 << 53;

/// What a program is meant to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    /// The number of mixes.
    Mixes,
    /// The number of sequences.
    Sequences,
    /// The fewest moves, or −1 if there is no way.
    Fewest,
}

/// The usual mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// It answers this question instead.
    Finds(Sought),
    /// Total 0 starts with no way.
    NoSeed,
    /// Each move is used at most once.
    Once,
    /// The memo's key is the total alone.
    MemoByTotal,
    /// The loop over the totals stops before the target.
    StopsShort,
    /// A move must be less than the total to fit.
    StrictFit,
    /// The answer is read one total early.
    OneBefore,
    /// A cell is replaced, not added to.
    Overwrites,
    /// The first move is left out.
    SkipsFirst,
    /// The last move is left out.
    SkipsLast,
    /// Decimals are subtracted as floats.
    FloatAmounts,
    /// Counts are added as floats.
    FloatCounts,
    /// Counts wrap round at this number of bits, with or without a sign.
    Overflow(usize),
    /// Counts are kept modulo 10⁹ + 7.
    Remainder,
    /// The largest move that fits is always taken.
    Greedy,
    /// The table of fewest moves starts at 0, not at infinity.
    NoInfinity,
    /// The move that is taken is not counted.
    NoPlusOne,
    /// The large number that stands in for infinity is given as the answer.
    StandIn,
}

/// What one mistake gives.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The mistake.
    pub mistake: Mistake,
    /// One number for each common way of writing it, or `None` if finding them would take too long.
    pub gives: Option<Vec<Amount>>,
}

/// Finds the right answer to a question.
type Answerer = fn(Question, &Amount, Sought) -> Result<Amount>;

/// The right answers and the wrong ones, for some moves and one target.
#[derive(Debug)]
pub struct Audit {
    answerer: Answerer,
    lesson: Lesson,
    moves: Vec<Move>,
    target: Amount,
    /// The short limits of the questions that the user did not ask.
    aside: Limits,
    /// For each [`Sought`], in order.
    answers: [Option<Amount>; 3],
}

impl Audit {
    pub(crate) fn answered_by(answerer: Answerer, question: &Question, target: &Amount, asked: Sought) -> Result<Self> {
        let (lesson, moves) = (Lesson::new(question, target)?, question.moves.as_slice().to_vec());
        let aside = aside(&question.limits);
        let mut audit = Self { answerer, lesson, moves, target: target.clone(), aside, answers: Default::default() };
        audit.answers[asked as usize] = Some(answerer(question.clone(), target, asked)?);
        for other in [Sought::Mixes, Sought::Sequences, Sought::Fewest].into_iter().filter(|&other| other != asked) {
            audit.answers[other as usize] = audit.ask(&audit.moves, target, other)?;
        }
        Ok(audit)
    }

    /// The right answer. One that was not asked for is missing if it would take long.
    pub fn answer(&self, sought: Sought) -> Option<&Amount> {
        self.answers[sought as usize].as_ref()
    }

    /// How many moves the greedy choice takes, unless it gets stuck.
    pub fn greedy_length(&self) -> Option<Amount> {
        let [length] = <[IBig; 1]>::try_from(self.greedy()).ok()?;
        Some(Amount::new(length, 0))
    }

    fn greedy(&self) -> Vec<IBig> {
        let falling = self.lesson.order(Method::Loops).into_iter().rev().map(|place| self.lesson.value(place).0);
        programs::greedy(falling, self.lesson.target().0)
    }

    /// What each mistake that could be made here gives, the likeliest first.
    pub fn outcomes(&self, sought: Sought) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for mistake in self.possible(sought) {
            let gives = self.gives(mistake, sought)?.map(|mut numbers| {
                numbers.sort_unstable();
                numbers.dedup();
                numbers
            });
            outcomes.push(Outcome { mistake, gives });
        }
        Ok(outcomes)
    }

    fn possible(&self, sought: Sought) -> Vec<Mistake> {
        use Mistake::*;
        let (mixes, is_positive) = (sought == Sought::Mixes, self.lesson.target() != 0);
        let reaches = |least: u64| self.answer(sought).is_some_and(|answer| *answer >= Natural::from(least).into());
        let mistakes = match sought {
            Sought::Fewest => vec![
                (Greedy, true),
                (NoInfinity, is_positive),
                (NoPlusOne, reaches(1)),
                (StandIn, self.answer(sought).is_some_and(Amount::is_negative)),
                (Once, true),
                (Finds(Sought::Mixes), true),
            ],
            _ => vec![
                (Finds(if mixes { Sought::Sequences } else { Sought::Mixes }), true),
                (NoSeed, true),
                (Once, mixes),
                (MemoByTotal, mixes),
                (StopsShort, is_positive),
                (StrictFit, is_positive),
                (OneBefore, is_positive && self.decimals().is_some()),
                (Overwrites, mixes),
                (SkipsFirst, self.moves.len() > 1),
                (SkipsLast, self.moves.len() > 1),
                (Finds(Sought::Fewest), true),
                (FloatAmounts, self.decimals() > Some(0)),
                (Overflow(32), reaches(1 << 31)),
                (Overflow(64), reaches(1 << 63)),
                (FloatCounts, reaches(EXACT_IN_FLOAT + 1)),
                (Remainder, reaches(CONTEST_MODULUS.into())),
            ],
        };
        mistakes.into_iter().filter_map(|(mistake, is_possible)| is_possible.then_some(mistake)).collect()
    }

    fn gives(&self, mistake: Mistake, sought: Sought) -> Result<Option<Vec<Amount>>> {
        let (moves, target, ordered) = (&self.moves[..], &self.target, sought == Sought::Sequences);
        let asked = |moves: &[Move], target| Ok(self.ask(moves, target, sought)?.map(|answer| vec![answer]));
        let whole = |numbers: Vec<IBig>| numbers.into_iter().map(|number| Amount::new(number, 0)).collect();
        let count = || self.answer(sought).and_then(Amount::to_natural).map(|count| count.0);
        let units = |place| self.lesson.value(place).0;
        let (total, bytes) = (self.lesson.target().0, Budget::new(&self.aside).memory());
        let numbers = match mistake {
            Mistake::Finds(other) => return Ok(self.answer(other).map(|answer| vec![answer.clone()])),
            Mistake::Once => {
                let once: Vec<_> = moves.iter().map(|item| item.clone().with_stock(Bounds::at_most(1))).collect();
                return asked(&once, target);
            }
            Mistake::OneBefore => return asked(moves, &(target - &Amount::new(1, self.decimals().unwrap_or(0)))),
            Mistake::SkipsFirst => return asked(&moves[1..], target),
            Mistake::SkipsLast => return asked(&moves[..moves.len() - 1], target),
            Mistake::NoSeed | Mistake::StopsShort | Mistake::StrictFit | Mistake::NoInfinity | Mistake::NoPlusOne => {
                Some(vec![IBig::ZERO])
            }
            // Each pass copies from one move back, so the last pass leads to the remainder by its move, and so on.
            Mistake::Overwrites => {
                let rest = (0..moves.len()).rev().map(units).fold(total, |rest, value| rest % value);
                Some(vec![rest.is_zero().into()])
            }
            Mistake::StandIn => {
                let past_target = target.to_natural().map(|target| (target.0 + 1u8).into());
                Some(STAND_INS.into_iter().map(IBig::from).chain(past_target).collect())
            }
            Mistake::Greedy => Some(self.greedy()),
            Mistake::MemoByTotal => {
                let float = |units: UBig| units.to_f64().value();
                let values = (0..moves.len()).map(units).map(float).collect();
                let recursion = Recursion { ordered, has_memo: true, bytes };
                (total < EXACT_IN_FLOAT.into()).then(|| recursion.counts(values, float(total))).flatten()
            }
            Mistake::FloatAmounts => {
                let float = |amount: &Amount| amount.to_string().parse().expect("a decimal reads as a float");
                let values = moves.iter().map(Move::value).map(float).collect();
                Recursion { ordered, has_memo: false, bytes }.counts(values, float(target))
            }
            Mistake::FloatCounts => programs::row_in_floats((0..moves.len()).map(units), &total, ordered, bytes),
            Mistake::Overflow(bits) => count().map(|count| programs::wrapped(&count, bits)),
            Mistake::Remainder => count().map(|count| vec![(count % CONTEST_MODULUS).into()]),
        };
        Ok(numbers.map(whole))
    }

    /// The most decimals of the moves and the target, unless one is a fraction.
    fn decimals(&self) -> Option<u32> {
        let mut amounts = self.moves.iter().map(Move::value).chain([&self.target]);
        amounts.try_fold(0, |most, amount| (!amount.is_fraction()).then(|| amount.decimals().max(most)))
    }

    /// The answer to another question, if it is quick.
    fn ask(&self, moves: &[Move], target: &Amount, sought: Sought) -> Result<Option<Amount>> {
        let question = Question::new(Moves::new(moves.iter().cloned())?).limits(self.aside.clone());
        match (self.answerer)(question, target, sought) {
            Err(error) if error.is_over_limit() => Ok(None),
            answer => answer.map(Some),
        }
    }
}

/// The user may still cancel such a question, but hears no advice about it.
fn aside(limits: &Limits) -> Limits {
    let seconds = ASIDE_SECONDS.min(Budget::new(limits).seconds() * ASIDE_SHARE);
    let short = limits.clone().max_time(Some(Duration::from_secs_f64(seconds)));
    let Some(watcher) = limits.watcher.clone() else { return short };
    short.watch(move |event| match event {
        Event::Progress { .. } => watcher(event),
        _ => ControlFlow::Continue(()),
    })
}
