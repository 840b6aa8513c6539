//! The mixes with fractional uses, explored by the simplex method in whole numbers.
//!
//! Every form is held as a function of a few free ones, over a common denominator. That is the determinant of the free
//! forms, so each division in a pivot is exact (Edmonds). The current point is always inside, and the free forms are
//! whole there. Ties go to the lowest form, which rules out cycling (Bland).

use std::rc::Rc;

use dashu_int::ops::{Abs, BitTest, DivEuclid};
use dashu_int::{IBig, Sign};

use crate::runtime::costs::multiply_add;
use crate::runtime::turns::{Attempt, Turn};
use crate::search::optimize::incumbent::Span;

/// One form, times the denominator: its value at the current point, and its slope along each free form.
#[derive(Clone)]
struct Form {
    value: IBig,
    slopes: Vec<IBig>,
}

/// The forms are the uses of each move, the total, the length, perhaps the price, and last the coordinate that it is sliced by.
#[derive(Clone)]
pub(super) struct Polytope {
    rows: Vec<Form>,
    denominator: IBig,
    free: Vec<usize>,
    /// For the first forms; the others have none.
    bounds: Rc<Vec<Span>>,
}

impl Polytope {
    /// Each move's uses go from 0 to its stock. Each of the `sums` is a form with its bounds. `None` if it is empty.
    pub(super) fn new(stocks: &[IBig], sums: &[(Vec<IBig>, Span)], turn: &mut Turn) -> Attempt<Option<Self>> {
        let moves = stocks.len();
        let uses = (0..moves).map(|place| (0..moves).map(|other| IBig::from(place == other)).collect());
        let slopes = uses.chain(sums.iter().map(|(slopes, _)| slopes.clone()));
        let rows = slopes.map(|slopes| Form { value: IBig::ZERO, slopes }).collect();
        let bounds = Rc::new(stocks.iter().map(|stock| Span { low: IBig::ZERO, high: stock.clone() }).collect());
        let mut polytope = Self { rows, denominator: IBig::ONE, free: (0..moves).collect(), bounds };
        for (form, (_, span)) in (moves..).zip(sums) {
            let is_low = polytope.rows[form].value < &span.low * &polytope.denominator;
            let is_high = polytope.rows[form].value > &span.high * &polytope.denominator;
            if (is_low || is_high) && !polytope.go_to(form, if is_low { &span.low } else { &span.high }, turn)? {
                return Ok(None);
            }
            Rc::make_mut(&mut polytope.bounds).push(span.clone());
        }
        Ok(Some(polytope))
    }

    /// How many slices are still to be made.
    pub(super) fn dimension(&self) -> usize {
        self.free.len()
    }

    /// The bounded forms at the current point, rounded down.
    pub(super) fn point(&self) -> Vec<IBig> {
        self.rows[..self.bounds.len()].iter().map(|row| &row.value / &self.denominator).collect()
    }

    /// The whole values that a form takes.
    pub(super) fn span(&mut self, form: usize, turn: &mut Turn) -> Attempt<Span> {
        self.push(form, Sign::Negative, None, turn)?;
        let low = -(-&self.rows[form].value).div_euclid(&self.denominator);
        self.push(form, Sign::Positive, None, turn)?;
        Ok(Span { low, high: (&self.rows[form].value).div_euclid(&self.denominator) })
    }

    /// The width of each bounded form; `None` if one takes no whole value.
    pub(super) fn widths(&mut self, turn: &mut Turn) -> Attempt<Option<Vec<IBig>>> {
        let mut widths = Vec::with_capacity(self.bounds.len());
        for form in 0..self.bounds.len() {
            match self.span(form, turn)? {
                span if span.is_empty() => return Ok(None),
                span => widths.push(span.width()),
            }
        }
        Ok(Some(widths))
    }

    /// Makes this combination of the uses the coordinate, and gives its whole values.
    pub(super) fn slice_by(&mut self, weights: &[IBig], turn: &mut Turn) -> Attempt<Span> {
        turn.spend(self.pivot_seconds())?;
        let combined = |part: &dyn Fn(&Form) -> &IBig| {
            self.rows.iter().zip(weights).fold(IBig::ZERO, |sum, (row, weight)| sum + part(row) * weight)
        };
        let slopes = (0..self.free.len()).map(|column| combined(&|row| &row.slopes[column])).collect();
        let row = Form { value: combined(&|row| &row.value), slopes };
        self.rows.truncate(self.bounds.len());
        self.rows.push(row);
        self.span(self.bounds.len(), turn)
    }

    /// The part where the coordinate is `layer`, one of its values.
    pub(super) fn slice_at(&self, layer: &IBig, turn: &mut Turn) -> Attempt<Self> {
        let (mut slice, coordinate) = (self.clone(), self.bounds.len());
        let arrived = slice.go_to(coordinate, layer, turn)?;
        debug_assert!(arrived);
        let column = slice.rows[coordinate].slopes.iter().position(|slope| !slope.is_zero());
        let column = column.expect("the coordinates are independent");
        if slice.free[column] != coordinate {
            slice.pivot(coordinate, column, layer, turn)?;
        }
        slice.rows.pop();
        slice.free.swap_remove(column);
        slice.rows.iter_mut().for_each(|row| drop(row.slopes.swap_remove(column)));
        Ok(slice)
    }

    /// Moves to a point where a form without bounds is `goal`, if there is one.
    fn go_to(&mut self, form: usize, goal: &IBig, turn: &mut Turn) -> Attempt<bool> {
        let distance = goal * &self.denominator - &self.rows[form].value;
        Ok(distance.is_zero() || self.push(form, distance.sign(), Some(goal), turn)?)
    }

    /// Moves a form as far as it goes in a direction, and says whether it stopped at `goal`.
    fn push(&mut self, form: usize, direction: Sign, goal: Option<&IBig>, turn: &mut Turn) -> Attempt<bool> {
        let bounds = Rc::clone(&self.bounds);
        let end = |other: usize, direction: Sign| match bounds.get(other) {
            Some(span) => Some(if direction == Sign::Positive { &span.high } else { &span.low }),
            None => goal.filter(|_| other == form),
        };
        loop {
            let room = |other: usize, end: &IBig| (end * &self.denominator - &self.rows[other].value).abs();
            let slopes = &self.rows[form].slopes;
            let helps = |&column: &usize| {
                let (free, slope) = (self.free[column], &slopes[column]);
                !slope.is_zero() && end(free, direction * slope.sign()).is_some_and(|end| !room(free, end).is_zero())
            };
            let Some(column) = (0..self.free.len()).filter(helps).min_by_key(|&column| self.free[column]) else {
                return Ok(false);
            };
            let along = direction * slopes[column].sign();
            let stops = self.rows.iter().enumerate().filter(|(_, row)| !row.slopes[column].is_zero());
            let stops = stops.filter_map(|(other, row)| {
                let end = end(other, along * row.slopes[column].sign())?;
                Some((other, end, room(other, end), row.slopes[column].clone().abs()))
            });
            let nearest = stops.min_by(|a, b| (&a.2 * &b.3).cmp(&(&b.2 * &a.3)));
            let (other, end, ..) = nearest.expect("the free form itself has a bound");
            self.pivot(other, column, end, turn)?;
            if goal.is_some_and(|goal| self.rows[form].value == goal * &self.denominator) {
                return Ok(true);
            }
        }
    }

    /// Moves along `column` until `form` is `value`, and makes that form free instead.
    fn pivot(&mut self, form: usize, column: usize, value: &IBig, turn: &mut Turn) -> Attempt {
        turn.spend(self.pivot_seconds())?;
        let mut pivot = self.rows[form].clone();
        pivot.value -= value * &self.denominator;
        let sign = pivot.slopes[column].sign();
        let (old, new) = (&self.denominator, pivot.slopes[column].clone() * sign);
        for row in &mut self.rows {
            let factor = std::mem::take(&mut row.slopes[column]) * sign;
            let entries = row.slopes.iter_mut().zip(&pivot.slopes).enumerate().filter(|(other, _)| *other != column);
            for (entry, across) in entries.map(|(_, pair)| pair).chain([(&mut row.value, &pivot.value)]) {
                if !(entry.is_zero() && (factor.is_zero() || across.is_zero())) {
                    *entry = (&*entry * &new - &factor * across) / old;
                }
            }
            row.slopes[column] = factor;
        }
        (self.denominator, self.free[column]) = (new, form);
        Ok(())
    }

    fn pivot_seconds(&self) -> f64 {
        let (rows, free, bits) = (self.rows.len(), self.free.len(), self.denominator.bit_len());
        let value_bits = self.rows[self.bounds.len().saturating_sub(2)].value.bit_len();
        let slopes = ((rows - free + 1) * free) as f64 * multiply_add(bits, bits);
        3.0 * (slopes + 2.0 * rows as f64 * multiply_add(value_bits, bits))
    }
}
