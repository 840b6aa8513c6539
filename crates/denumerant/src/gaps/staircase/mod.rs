//! A few moves of any size, by the staircase of their lattice.
//!
//! Let m be the smallest move. Two mixes of the other moves leave the same remainder modulo m exactly when they differ
//! by a *relation*: whole numbers of uses, of either sign, whose total is a multiple of m. Order the mixes by total and
//! then lexicographically, and give each relation the sign that makes its positive part the later of its two sides. A
//! mix that contains such a positive part is not the first in its class. So each relation cuts a *step* out of the
//! mixes, and the first mix of every class lies under the staircase that the steps form.
//!
//! [`lattice`] finds short relations, [`completion`] adds more until they are a Gröbner basis, and [`volume`] adds up
//! the mixes under the staircase. There are m classes, so finding exactly m mixes proves that their totals are the least
//! in each class. The largest gap is then the greatest of them less m, and the number of gaps is the sum of their
//! quotients by m.
//!
//! Each further move gives three or four times as many steps, and the time goes with the square of their
//! number. The size of the moves hardly changes that number, but some families of moves have far more steps or far fewer.

mod completion;
mod lattice;
mod points;
#[cfg(test)]
mod tests;
mod uses;
mod volume;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use self::completion::complete;
use self::lattice::Lattice;
use super::Summary;
use crate::error::{Error, OptionKind, Remedy, Result};
use crate::problem::Features;
use crate::runtime::turns::{Attempt, Strategy, Turn};
use crate::runtime::{Budget, Cost, costs};

pub(super) const HANDLES: Features = Features::NONE;
/// There is an axis for each move but the smallest. The ranks of a step fill one vector, or else two.
const FEW_AXES: usize = 8;
const MOST_AXES: usize = 16;
pub(super) const LEAST_MOVES: usize = 3;
pub(super) const MOST_MOVES: usize = MOST_AXES + 1;
pub(super) const NAME: &str = "the staircase of these moves";
pub(super) const REMEDIES: &[Remedy] = &[Remedy::FewerMoves, Remedy::SmallerMoves];
/// Four random moves have about this many steps, and each further move multiplies them by `GROWTH`.
const STEPS_OF_FOUR: f64 = 12.0;
const GROWTH: f64 = 3.5;
/// There are fewer steps if the smallest move has fewer bits than this for each axis.
const AMPLE_BITS: f64 = 7.0;
/// The work for each step, and for each pair of steps.
const STEP_SECONDS: f64 = 10_000.0 * costs::WORD_STEP;
const PAIR_SECONDS: f64 = 20.0 * costs::WORD_STEP;
/// A basis whose vectors differ in size by up to this many bits is completed at once.
const EVEN_BITS: usize = 6;
const FIRST_TURN_SECONDS: f64 = 1e6 * costs::WORD_STEP;

/// The uses of the moves after the smallest, and then their total divided by the smallest.
type Relation = Vec<IBig>;

/// What random moves of this number and size take. They are in rising order.
pub(super) fn usual_cost(moves: &[UBig]) -> Cost {
    let share = (moves[0].bit_len() as f64 / (moves.len() - 1) as f64 / AMPLE_BITS).min(1.0);
    let steps = STEPS_OF_FOUR * GROWTH.powi(moves.len() as i32 - 4) * share * share.sqrt();
    let lattice = lattice::cost(moves.len(), moves[moves.len() - 1].bit_len());
    Cost { seconds: lattice.seconds + steps * (STEP_SECONDS + steps * PAIR_SECONDS), ..lattice }
}

/// There are from [`LEAST_MOVES`] to [`MOST_MOVES`] moves, in rising order and with no common factor.
pub(super) fn summary(moves: &[UBig], turn: &mut Turn) -> Attempt<Summary> {
    let steps = steps(Lattice::new(moves, turn)?, &moves[1..], turn)?;
    prove(steps, moves, turn)
}

/// The summary of the mixes under the steps, provided that each step is a true relation, and that there is exactly one
/// mix for each remainder. So the answer does not rest on how the steps were found.
fn prove(steps: Vec<Relation>, moves: &[UBig], turn: &mut Turn) -> Attempt<Summary> {
    let (smallest, others, count) = (&moves[0], &moves[1..], steps.len());
    let is_true = |step: &Relation| {
        let total: IBig = step.iter().zip(others).map(|(uses, value)| uses * value).sum();
        let is_oriented = step.iter().rev().find(|entry| !entry.is_zero()).is_some_and(|entry| *entry > IBig::ZERO);
        is_oriented && total == &step[others.len()] * smallest
    };
    let are_true = steps.iter().all(is_true);
    let Some(under) = volume::under(steps, others, turn)?.filter(|under| are_true && under.mixes == *smallest) else {
        return Err(
            Error::disagreement("the staircase does not hold one mix for each remainder; please report this").into()
        );
    };
    turn.budget().detail(|| format!("a staircase of {count} steps, proved to hold one mix for each remainder"));
    Ok(Summary {
        largest: IBig::from(under.greatest) - smallest,
        count: (under.twice_sum / smallest + 1u8 - smallest) / 2u8,
    })
}

/// The state of the completion by levels: the steps of `level`, once it has begun.
struct Descent<'a> {
    lattice: Lattice,
    moves: &'a [UBig],
    level: usize,
    steps: Vec<Relation>,
}

/// The relations of all the steps.
///
/// Where some relations are far shorter than others, as for moves that are close together, the completion may improve a
/// long one by a short one at a time, for as long as the numbers are large. Going down by levels avoids that, since each
/// level's steps are near those of the last. But there may be many levels, so the two take turns.
fn steps(lattice: Lattice, moves: &[UBig], turn: &mut Turn) -> Attempt<Vec<Relation>> {
    let (finest, coarsest) = lattice.levels();
    let mut descent = Descent::new(lattice, moves);
    if coarsest <= finest + EVEN_BITS {
        return descent.at_once(turn);
    }
    let strategies = [
        Strategy { name: "at once", share: 1.0, run: Descent::at_once },
        Strategy { name: "by levels", share: 1.0, run: Descent::by_levels },
    ];
    Ok(turn.share(&strategies, &mut descent, FIRST_TURN_SECONDS)?.0)
}

impl<'a> Descent<'a> {
    fn new(lattice: Lattice, moves: &'a [UBig]) -> Self {
        Self { level: lattice.levels().1, lattice, moves, steps: Vec::new() }
    }

    fn at_once(&mut self, turn: &mut Turn) -> Attempt<Vec<Relation>> {
        complete(&self.lattice.generators(0, turn)?, self.moves, turn)
    }

    fn by_levels(&mut self, turn: &mut Turn) -> Attempt<Vec<Relation>> {
        if self.steps.is_empty() {
            self.steps = complete(&self.lattice.generators(self.level, turn)?, self.moves, turn)?;
        }
        while self.level > self.lattice.levels().0 {
            let level = self.level - 1;
            let relations: Vec<Relation> = self.lattice.basis(level).chain(self.steps.iter().cloned()).collect();
            (self.steps, self.level) = (complete(&relations, self.moves, turn)?, level);
        }
        Ok(std::mem::take(&mut self.steps))
    }
}

fn admit_bytes(bytes: f64, budget: &Budget) -> Result<()> {
    // The memory grows as the work goes on, so a refusal has no estimate of the whole to give.
    if bytes > budget.memory() {
        let error = Error::over_limit(format!("{NAME} would pass the limit of memory"));
        return Err(error.helped_by(REMEDIES).helped_by(&[Remedy::Raise(OptionKind::MaxMemory)]));
    }
    budget.admit(NAME, Cost { seconds: 0.0, bytes }, REMEDIES)
}
