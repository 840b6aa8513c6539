//! Lenstra's method (1983): few moves of any size, with any stock and length.
//!
//! The uses, the total and the length are linear forms in the mix, and their bounds cut out a polytope. Measure each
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
use super::incumbent::{Goal, Incumbent, Mix, Span};
use super::items::Items;
use crate::arith::lattice::exact::Basis;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::runtime::{Cost, costs};

/// A turn is of no use unless it is this many seconds times the fourth power of the number of moves.
const LEAST_TURN: f64 = 40.0 * costs::INLINE_OPERATION;
/// Its recursion goes one level deeper for each move.
const MOST_MOVES: usize = 150;
/// With more layers than this, a basis that was reduced for a larger polytope is reduced again.
const MOST_LAYERS: u8 = 6;

/// The basis is kept from turn to turn and from target to target, since the next is seldom far from it.
#[derive(Default)]
pub(super) struct Lattice(Basis);

impl Lattice {
    pub(super) fn run(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        let first = items.first_within(&incumbent.totals.high);
        let values = &items.values[first..];
        let moves = values.len() as f64;
        // A table of numbers at each depth, and the determinants of the reduction.
        let bytes = 4.0 * (moves + 3.0).powi(3) * (size_of::<IBig>() + incumbent.totals.high.bit_len() / 8) as f64;
        if values.len() > MOST_MOVES
            || turn.left() < LEAST_TURN * moves.powi(4)
            || !turn.budget().allows(Cost { seconds: 0.0, bytes })
        {
            return Err(Stop::Yielded);
        }
        if self.0.len() != values.len() {
            // The forms of a mix are its uses, and then its total and its length.
            self.0 = Basis::new(values.iter().map(|value| vec![value.clone(), IBig::ONE]));
        }
        let most_uses = |(value, stock): (&IBig, &Option<IBig>)| {
            stock.iter().cloned().fold(&incumbent.totals.high / value, IBig::min)
        };
        let stocks = values.iter().zip(&items.stocks[first..]).map(most_uses);
        let stocks: Vec<Span> = stocks.map(|high| Span { low: IBig::ZERO, high }).collect();
        let polytope = |incumbent: &Incumbent, turn: &mut Turn| {
            Polytope::new(values, &stocks, &incumbent.totals, &incumbent.lengths, turn)
        };
        let score = values.len() + usize::from(incumbent.goal == Goal::Shortest);

        let Some(mut whole) = polytope(incumbent, turn)? else { return Ok(()) };
        *incumbent.scores() = whole.span(score, turn)?;
        let (mut ruled_out, mut is_whole_due) = (IBig::ZERO, false);
        while !incumbent.is_proven() {
            let open = incumbent.scores().width() + 1u8;
            let count = match is_whole_due {
                true => open.clone(),
                false => scores_to_try(&ruled_out, &open, incumbent.best.is_some()),
            };
            let mut part = Incumbent { best: None, ..incumbent.clone() };
            match incumbent.goal {
                Goal::Highest => part.totals.low += &open - &count,
                _ => part.scores().high -= &open - &count,
            }
            let mut layers = Layers { basis: &mut self.0, score, goal: incumbent.goal };
            let point = match polytope(&part, turn)? {
                Some(polytope) => layers.find(polytope, true, turn)?,
                None => None,
            };
            // Where mixes are sparse, one found by bisection is likely the best: asking for any better ends it.
            is_whole_due = point.is_some() && !is_whole_due;
            match point {
                Some(mut forms) => {
                    let (length, total) = (forms.remove(values.len() + 1), forms.remove(values.len()));
                    incumbent.record(Mix::from_dense(first, forms, total, length));
                }
                None => {
                    incumbent.rule_out(&count);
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
