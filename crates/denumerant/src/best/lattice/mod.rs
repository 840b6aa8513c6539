//! Lenstra's method: few moves of any size, with any stock and length.
//!
//! The uses, the total and the length are linear forms in the mix, and their bounds cut out a polytope. Measure each
//! form by its width over the polytope, and the polytope is nearly round. Reduce the lattice of mixes in that measure:
//! then either the polytope holds a lattice point near its middle, or it meets only a few of the layers across the last
//! basis vector, each a problem of one dimension less. Bisection on the score turns "is there a mix?" into "the best".
//!
//! For a fixed number of moves the cost is polynomial in the digits. All arithmetic is exact, and a poor basis costs
//! only time.

mod basis;
mod polytope;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use self::basis::Basis;
use self::polytope::Polytope;
use super::hunt::{Attempt, Goal, Hunt, Mix, Span, Stop, Turn};
use super::shelf::Shelf;
use crate::runtime::Cost;

/// A turn is of no use unless it is this many seconds times the fourth power of the number of moves.
const LEAST_TURN: f64 = 2e-7;
/// Also the depth of the recursion.
const MOST_MOVES: usize = 150;
/// With more layers than this, a basis that was reduced for a larger polytope is reduced again.
const MOST_LAYERS: u8 = 6;

/// The basis is kept from turn to turn and from target to target, since the next is seldom far from it.
#[derive(Default)]
pub(super) struct Lattice(Basis);

impl Lattice {
    pub(super) fn run(&mut self, shelf: &Shelf, hunt: &mut Hunt, turn: &mut Turn) -> Attempt {
        let first = shelf.first_within(&hunt.totals.high);
        let values = &shelf.values[first..];
        let moves = values.len() as f64;
        // A table of numbers at each depth, and the determinants of the reduction.
        let bytes = 4.0 * (moves + 3.0).powi(3) * hunt.number_bytes();
        if values.len() > MOST_MOVES
            || turn.allowed() < LEAST_TURN * moves.powi(4)
            || !turn.budget.allows(Cost { seconds: 0.0, bytes })
        {
            return Err(Stop::Yielded);
        }
        if self.0.len() != values.len() {
            self.0 = Basis::new(values);
        }
        let stocks = (first..shelf.values.len()).map(|place| shelf.most_uses(place, &hunt.totals.high));
        let stocks: Vec<Span> = stocks.map(|high| Span { low: IBig::ZERO, high }).collect();
        let polytope = |hunt: &Hunt, turn: &mut Turn| Polytope::new(values, &stocks, &hunt.totals, &hunt.lengths, turn);
        let score = values.len() + usize::from(hunt.goal == Goal::Shortest);

        let Some(mut whole) = polytope(hunt, turn)? else { return Ok(()) };
        *hunt.scores() = whole.span(score, turn)?;
        let (mut ruled_out, mut is_whole_due) = (IBig::ZERO, false);
        while !hunt.is_over() {
            let open = hunt.scores().width() + 1u8;
            let count = match is_whole_due {
                true => open.clone(),
                false => scores_to_try(&ruled_out, &open, hunt.best.is_some()),
            };
            let mut part = Hunt { best: None, ..hunt.clone() };
            match hunt.goal {
                Goal::Highest => part.totals.low += &open - &count,
                _ => part.scores().high -= &open - &count,
            }
            let mut layers = Layers { basis: &mut self.0, score, goal: hunt.goal };
            let point = match polytope(&part, turn)? {
                Some(polytope) => layers.find(polytope, true, turn)?,
                None => None,
            };
            // Where mixes are sparse, one found by bisection is likely the best: asking for any better ends it.
            is_whole_due = point.is_some() && !is_whole_due;
            match point {
                Some(mut forms) => {
                    let (length, total) = (forms.remove(values.len() + 1), forms.remove(values.len()));
                    let uses = std::iter::repeat_n(IBig::ZERO, first).chain(forms).collect();
                    hunt.record(Mix { uses, total, length });
                }
                None => {
                    hunt.rule_out(&count);
                    ruled_out += count;
                }
            }
        }
        Ok(())
    }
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
    /// The form that the goal speaks of.
    score: usize,
    goal: Goal,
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
            0 if (*self.basis.form(0, self.score) > IBig::ZERO) == (self.goal == Goal::Highest) => layers.high.clone(),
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
