//! What is left to choose once the uses that the stock demands are taken.

use dashu_int::ops::{DivRemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::model::Natural;
use crate::problem::{Problem, ScaledMove};

/// What a shelf adds to the memory of the moves.
pub(super) const BYTES_A_MOVE: u64 = 140;

/// Distinct values, largest first, each used from zero times up to its stock. Totals are in steps: a mix of the shelf
/// with total t is a mix of the problem with total `taken` + t·`step`.
pub(super) struct Shelf {
    pub(super) values: Vec<IBig>,
    pub(super) stocks: Vec<Option<IBig>>,
    pub(super) least_length: IBig,
    pub(super) most_length: Option<IBig>,
    /// Both ends are reached.
    pub(super) least_total: IBig,
    pub(super) most_total: Option<IBig>,
    /// For each place, the greatest common divisor of the values from there on.
    pub(super) divisors: Vec<IBig>,
    /// Likewise of their differences.
    pub(super) spacings: Vec<IBig>,
    taken: IBig,
    step: IBig,
    /// The moves as given, each with its place on the shelf if it can be used further.
    given: Vec<(ScaledMove, Option<usize>)>,
}

impl Shelf {
    /// `None` if no mix has an allowed length.
    pub(super) fn new(problem: Problem) -> Option<Self> {
        let demanded = problem.moves.iter().fold(UBig::ZERO, |sum, item| sum + item.stock.least());
        let taken = problem.moves.iter().fold(IBig::ZERO, |sum, item| sum + item.stock.least() * &item.value);
        let length = problem.length.after(&demanded)?;

        let mut given: Vec<_> = problem.moves.into_iter().map(|item| (item, None)).collect();
        let mut usable: Vec<_> = given.iter_mut().filter(|(item, _)| spare(item) != Some(IBig::ZERO)).collect();
        usable.sort_unstable_by(|a, b| b.0.value.cmp(&a.0.value));
        let step = big::gcd_of(usable.iter().map(|(item, _)| &item.value)).max(UBig::ONE);
        let (mut values, mut stocks) = (Vec::with_capacity(usable.len()), Vec::with_capacity(usable.len()));
        for equals in usable.chunk_by_mut(|a, b| a.0.value == b.0.value) {
            equals.iter_mut().for_each(|(_, place)| *place = Some(values.len()));
            values.push(IBig::from(&equals[0].0.value / &step));
            stocks.push(equals.iter().try_fold(IBig::ZERO, |sum, (item, _)| Some(sum + spare(item)?)));
        }

        let (least_length, most_length) = (IBig::from(length.least().clone()), length.most().cloned().map(IBig::from));
        let items = || values.iter().zip(&stocks);
        let least_total = Some(fill(items().rev(), &least_length)).filter(|(_, short)| short.is_zero())?.0;
        let most_total = match &most_length {
            Some(length) => Some(fill(items(), length).0),
            None => items().try_fold(IBig::ZERO, |sum, (value, stock)| Some(sum + value * stock.as_ref()?)),
        };
        let smallest = values.last().cloned().unwrap_or_default();
        Some(Self {
            divisors: divisors_of_tails(values.iter().cloned()),
            spacings: divisors_of_tails(values.iter().map(|value| value - &smallest)),
            values,
            stocks,
            least_length,
            most_length,
            least_total,
            most_total,
            taken,
            step: step.into(),
            given,
        })
    }

    /// The first place whose value is at most `total`.
    pub(super) fn first_within(&self, total: &IBig) -> usize {
        self.values.partition_point(|value| value > total)
    }

    /// How often the move at `place` can be used without passing `total`.
    pub(super) fn most_uses(&self, place: usize, total: &IBig) -> IBig {
        let fitting = total / &self.values[place];
        self.stocks[place].as_ref().filter(|&stock| *stock < fitting).cloned().unwrap_or(fitting)
    }

    /// The most steps within a total of the problem, and whether they equal it.
    pub(super) fn steps_in(&self, units: IBig) -> (IBig, bool) {
        let (steps, rest) = (units - &self.taken).div_rem_euclid(&self.step);
        (steps, rest.is_zero())
    }

    pub(super) fn units_in(&self, steps: &IBig) -> IBig {
        steps * &self.step + &self.taken
    }

    /// The uses of the problem's moves. Among equal values, the first given is used up first.
    pub(super) fn as_given(&self, mut uses: Vec<IBig>) -> Vec<Natural> {
        let share = |(item, place): &(ScaledMove, Option<usize>)| {
            let Some(left) = place.map(|place| &mut uses[place]) else { return Natural(item.stock.least().clone()) };
            let share = spare(item).filter(|spare| spare < left).unwrap_or_else(|| left.clone());
            *left -= &share;
            Natural(share.unsigned_abs() + item.stock.least())
        };
        self.given.iter().map(share).collect()
    }
}

/// The uses that the stock allows beyond those that it demands.
fn spare(item: &ScaledMove) -> Option<IBig> {
    item.stock.most().map(|most| (most - item.stock.least()).into())
}

/// The total of the first `length` moves, and by how many the stock falls short of that length.
fn fill<'a>(items: impl Iterator<Item = (&'a IBig, &'a Option<IBig>)>, length: &IBig) -> (IBig, IBig) {
    items.fold((IBig::ZERO, length.clone()), |(total, left), (value, stock)| {
        let uses = stock.as_ref().map_or(&left, |stock| stock.min(&left));
        (total + value * uses, &left - uses)
    })
}

fn divisors_of_tails(numbers: impl DoubleEndedIterator<Item = IBig>) -> Vec<IBig> {
    let mut divisor = UBig::ZERO;
    let running = numbers.rev().map(|number| {
        divisor = big::gcd_of([&divisor, &number.unsigned_abs()]);
        IBig::from(divisor.clone())
    });
    let mut divisors: Vec<_> = running.collect();
    divisors.reverse();
    divisors
}
