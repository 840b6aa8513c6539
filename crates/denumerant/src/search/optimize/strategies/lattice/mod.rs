//! Lenstra's method (1983): few moves of any size, with any stock and length.
//!
//! The uses, the total, the length and the price are linear forms in the mix, and their bounds cut out a polytope. Measure each
//! form by its width over the polytope, and the polytope is nearly round. Reduce the lattice of mixes in that measure:
//! then either the polytope holds a lattice point near its middle, or it meets only a few of the layers across the last
//! basis vector, each a problem of one dimension less. Bisection on the score turns "is there a mix?" into "the best".
//!
//! For a fixed number of moves the cost is polynomial in the digits. All arithmetic is exact, and a poor basis costs
//! only time.

mod polytope;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use self::polytope::Polytope;
use crate::arith::lattice::exact::Basis;
use crate::runtime::Cost;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::optimize::incumbent::{Incumbent, Mix, Objective};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;
use crate::search::optimize::undecided::Undecided;
use crate::search::tuning::lattice::{LEAST_TURN, MOST_LAYERS};

/// Its recursion goes one level deeper for each move.
const MOST_MOVES: usize = 150;

/// The basis is kept from turn to turn and from target to target, since the next is seldom far from it.
#[derive(Default)]
pub(super) struct Lattice {
    basis: Basis,
    /// The items that the basis is for.
    items: Vec<usize>,
}

/// Yields unless the turn and the memory can serve a lattice of `moves` moves.
fn admit(moves: usize, incumbent: &Incumbent, turn: &Turn) -> Attempt {
    // A table of numbers at each depth, and the determinants of the reduction.
    let bits = incumbent.totals.high.bit_len() + incumbent.prices.width().bit_len();
    let bytes = 4.0 * (moves as f64 + 3.0).powi(3) * (size_of::<IBig>() + bits / 8) as f64;
    let is_served = moves <= MOST_MOVES
        && turn.left() >= LEAST_TURN * (moves as f64).powi(4)
        && turn.budget().allows(Cost { seconds: 0.0, bytes });
    if is_served { Ok(()) } else { Err(Stop::Yielded) }
}

/// The place of the form that an objective speaks of, among the [sums](Undecided::sums).
fn scored_sum(objective: Objective) -> usize {
    match objective {
        Objective::Lowest | Objective::Highest => 0,
        Objective::Shortest => 1,
        Objective::Cheapest => 2,
    }
}

impl Lattice {
    /// Searches among all the items, which have positive values and no prices.
    pub(super) fn run(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        admit(items.values.len() - items.first_within(&incumbent.totals.high), incumbent, turn)?;
        let undecided = Undecided::fitting(items, incumbent);
        let sums = undecided.sums(items, incumbent);
        let Some(mut whole) = Polytope::new(&undecided.stocks, &sums, turn)? else { return Ok(()) };
        let span = whole.span(undecided.items.len() + scored_sum(incumbent.objective), turn)?;
        let (low, high) =
            if incumbent.objective == Objective::Highest { (-span.high, -span.low) } else { (span.low, span.high) };
        incumbent.rule_out_below(low);
        incumbent.keep_up_to(high);
        bisect(incumbent, |part| self.find(items, &undecided, part, turn))
    }

    /// Searches among the items that the relaxation leaves undecided. They may be few even if the items are many.
    pub(super) fn run_on_core(
        &mut self,
        items: &Items,
        relaxation: &Relaxation,
        incumbent: &mut Incumbent,
        turn: &mut Turn,
    ) -> Attempt {
        bisect(incumbent, |part| {
            turn.spend(relaxation.pass_seconds)?;
            let undecided = Undecided::within(items, relaxation, relaxation.core(&part.scores().high));
            admit(undecided.items.len(), part, turn)?;
            self.find(items, &undecided, part, turn)
        })
    }

    /// Some mix in the open region of `part`.
    fn find(
        &mut self,
        items: &Items,
        undecided: &Undecided,
        part: &Incumbent,
        turn: &mut Turn,
    ) -> Attempt<Option<Mix>> {
        let (sums, moves) = (undecided.sums(items, part), undecided.items.len());
        let Some(polytope) = Polytope::new(&undecided.stocks, &sums, turn)? else { return Ok(None) };
        if self.items != undecided.items {
            // The forms of a mix are its uses, and then its sums.
            self.basis =
                Basis::new((0..moves).map(|item| sums.iter().map(|(slopes, _)| slopes[item].clone()).collect()));
            self.items.clone_from(&undecided.items);
        }
        let (score, objective) = (moves + scored_sum(part.objective), part.objective);
        let point = Layers { basis: &mut self.basis, score, objective }.find(polytope, true, turn)?;
        Ok(point.map(|forms| undecided.mix(items, forms)))
    }
}

/// Finds the best mix, given a way to `find` any mix of a part of the open region.
fn bisect(incumbent: &mut Incumbent, mut find: impl FnMut(&Incumbent) -> Attempt<Option<Mix>>) -> Attempt {
    let (mut ruled_out, mut is_whole_due) = (IBig::ZERO, false);
    while !incumbent.is_proven() {
        let scores = incumbent.scores();
        let open = scores.width() + 1u8;
        let count = if is_whole_due { open } else { scores_to_try(&ruled_out, &open, incumbent.best.is_some()) };
        let mut part = Incumbent { best: None, ..incumbent.clone() };
        part.keep_up_to(&scores.low + &count - 1u8);
        let mix = find(&part)?;
        // Where mixes are sparse, one found by bisection is likely the best: asking for any better ends it.
        is_whole_due = mix.is_some() && !is_whole_due;
        match mix {
            Some(mix) => incumbent.record(mix),
            None => {
                incumbent.rule_out_below(scores.low + &count);
                ruled_out += count;
            }
        }
    }
    Ok(())
}

/// How many of the best open scores to try next. It finds the size of the answer first, and then its digits.
fn scores_to_try(ruled_out: &IBig, open: &IBig, is_bracketed: bool) -> IBig {
    let count = match (ruled_out.bit_len(), open.bit_len()) {
        _ if !is_bracketed => ruled_out * ruled_out,
        (low, high) if high > low + 2 => IBig::ONE << low.midpoint(high),
        _ => open >> 1,
    };
    count.clamp(IBig::ONE, open.clone())
}

struct Layers<'a> {
    basis: &'a mut Basis,
    /// The form that the objective speaks of.
    score: usize,
    objective: Objective,
}

impl Layers<'_> {
    /// The forms at some lattice point of the polytope, whose directions are the first vectors of the basis.
    fn find(&mut self, mut polytope: Polytope, is_new: bool, turn: &mut Turn) -> Attempt<Option<Vec<IBig>>> {
        let Some(last) = polytope.dimension().checked_sub(1) else { return Ok(Some(polytope.point())) };
        let mut layers = if is_new { None } else { Some(polytope.slice_by(self.basis.coordinate(last), turn)?) };
        if layers.as_ref().is_none_or(|layers| last > 0 && layers.width() >= MOST_LAYERS.into()) {
            let Some(widths) = polytope.widths(turn)? else { return Ok(None) };
            self.basis.reduce(last + 1, &widths, turn)?;
            layers = None;
        }
        let layers = layers.map_or_else(|| polytope.slice_by(self.basis.coordinate(last), turn), Ok)?;

        // On a line the best point is at an end. Otherwise the middle layers are the largest.
        let start = match last {
            0 if (*self.basis.form(0, self.score) > IBig::ZERO) == (self.objective == Objective::Highest) => {
                layers.high.clone()
            }
            0 => layers.low.clone(),
            _ => (&layers.low + &layers.high + 1u8) >> 1,
        };
        let outwards = std::iter::successors(Some(IBig::ZERO), |offset| {
            Some(if *offset < IBig::ZERO { -offset } else { -offset - 1u8 })
        });
        for layer in outwards.map(|offset| offset + &start).take_while(|layer| layers.contains(layer)) {
            let slice = polytope.slice_at(&layer, turn)?;
            if let Some(point) = self.find(slice, false, turn)? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }
}
