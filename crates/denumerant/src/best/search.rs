//! Branch and bound: the most uses of the largest move first.
//!
//! With n moves to go, the rest of a mix totals no more than the n largest that are in stock and no less than the n
//! smallest, and is a multiple of their common divisor. The first mix tried is the greedy one, so a till or a set of
//! packs takes a few dozen steps, at any target. The worst case is exponential.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, RemEuclid};

use super::hunt::{Attempt, Goal, Hunt, Mix, Stop, Turn, product_seconds};
use super::shelf::Shelf;
use crate::runtime::Cost;

/// The products, or their like, in one step.
const PRODUCTS_A_STEP: f64 = 10.0;
/// The numbers that are held for each move.
const NUMBERS_A_MOVE: f64 = 5.0;

pub(super) fn bytes(shelf: &Shelf, hunt: &Hunt) -> f64 {
    (shelf.values.len() - shelf.first_within(&hunt.totals.high)) as f64 * NUMBERS_A_MOVE * hunt.number_bytes()
}

pub(super) fn run(shelf: &Shelf, hunt: &mut Hunt, turn: &mut Turn) -> Attempt {
    let first = shelf.first_within(&hunt.totals.high);
    let moves = (shelf.values.len() - first) as f64;
    let product = product_seconds(hunt.totals.high.bit_len(), shelf.values.get(first).map_or(0, BitTest::bit_len));
    if !turn.budget.allows(Cost { seconds: 0.0, bytes: bytes(shelf, hunt) }) {
        return Err(Stop::Yielded);
    }
    let mut search = Search::new(shelf, first);
    for place in first..shelf.values.len() {
        turn.spend(3.0 * product)?;
        search.stock_up(place, &hunt.totals.high);
    }
    while !hunt.is_over() {
        turn.spend(PRODUCTS_A_STEP * product)?;
        if hunt.totals.contains(&search.total) && hunt.lengths.contains(&search.length) {
            turn.spend(moves * product / 4.0)?;
            hunt.record(search.mix());
        } else if !search.advance(hunt) {
            break;
        }
    }
    Ok(())
}

/// Places count from the largest move that fits.
struct Search<'a> {
    shelf: &'a Shelf,
    first: usize,
    values: &'a [IBig],
    /// How many moves are in stock before each place, and their total.
    counts: Vec<IBig>,
    sums: Vec<IBig>,
    /// The places decided so far and their uses; those skipped have none.
    chosen: Vec<(usize, IBig)>,
    total: IBig,
    length: IBig,
}

impl<'a> Search<'a> {
    fn new(shelf: &'a Shelf, first: usize) -> Self {
        let (values, zero) = (&shelf.values[first..], || vec![IBig::ZERO]);
        Self { shelf, first, values, counts: zero(), sums: zero(), chosen: vec![], total: 0.into(), length: 0.into() }
    }

    fn stock_up(&mut self, shelf_place: usize, highest: &IBig) {
        let (place, stock) = (shelf_place - self.first, self.shelf.most_uses(shelf_place, highest));
        self.sums.push(&self.sums[place] + &stock * &self.values[place]);
        self.counts.push(&self.counts[place] + stock);
    }

    fn mix(&self) -> Mix {
        let mut uses = vec![IBig::ZERO; self.shelf.values.len()];
        self.chosen.iter().for_each(|(place, chosen)| uses[self.first + place] = chosen.clone());
        Mix { uses, total: self.total.clone(), length: self.length.clone() }
    }

    /// Goes to the next partial mix, if there is one.
    fn advance(&mut self, hunt: &Hunt) -> bool {
        let next = self.chosen.last().map_or(0, |(place, _)| place + 1);
        let (spare, room) = (&hunt.totals.high - &self.total, &hunt.lengths.high - &self.length);
        if room >= IBig::ZERO && self.falls_short(next, &room, hunt) {
            // Fewer uses of the last move chosen would fall shorter still.
            if let Some((place, uses)) = self.chosen.pop() {
                self.total -= &uses * &self.values[place];
                self.length -= uses;
            }
        } else if room > IBig::ZERO {
            let place = next + self.values[next..].partition_point(|value| *value > spare);
            if place < self.values.len()
                && self.divisors_allow(place, &spare, &room, hunt)
                && let Some(uses) = self.first_uses(place, &spare, room, hunt)
            {
                self.total += &uses * &self.values[place];
                self.length += &uses;
                self.chosen.push((place, uses));
                return true;
            }
        }
        while self.chosen.pop_if(|(_, uses)| uses.is_zero()).is_some() {}
        let Some((place, uses)) = self.chosen.last_mut() else { return false };
        *uses -= 1u8;
        self.total -= &self.values[*place];
        self.length -= 1u8;
        true
    }

    /// Whether the moves from `place` on, `room` of them at most, cannot make up the total or the length.
    fn falls_short(&self, place: usize, room: &IBig, hunt: &Hunt) -> bool {
        let end = &self.counts[place] + room;
        let last = place + self.counts[place + 1..].partition_point(|count| *count <= end);
        let mut most = &self.total + &self.sums[last] - &self.sums[place];
        if let Some(value) = self.values.get(last) {
            most += (end - &self.counts[last]) * value;
        }
        most < hunt.totals.low
            || (self.length < hunt.lengths.low && self.count_from(place) + &self.length < hunt.lengths.low)
    }

    fn count_from(&self, place: usize) -> IBig {
        &self.counts[self.values.len()] - &self.counts[place]
    }

    fn divisors_allow(&self, place: usize, spare: &IBig, room: &IBig, hunt: &Hunt) -> bool {
        let (divisor, spacing) = (&self.shelf.divisors[self.first + place], &self.shelf.spacings[self.first + place]);
        let misses = |rest: &IBig, divisor: &IBig| IBig::from(rest.rem_euclid(divisor)) > hunt.totals.width();
        // At a fixed length, each move is the smallest plus a multiple of the spacing.
        let is_spaced = hunt.lengths.low == hunt.lengths.high && *spacing > IBig::ONE;
        (divisor.is_one() || !misses(spare, divisor))
            && !(is_spaced && misses(&(spare - room * &self.values[self.values.len() - 1]), spacing))
    }

    /// The uses of `place` to try first: the most that fit or, for the last move, the best.
    fn first_uses(&self, place: usize, spare: &IBig, room: IBig, hunt: &Hunt) -> Option<IBig> {
        let (value, lacking) = (&self.values[place], &hunt.lengths.low - &self.length);
        let mut uses = (spare / value).min(room).min(&self.counts[place + 1] - &self.counts[place]);
        if lacking > IBig::ZERO {
            uses = uses.min(self.most_leaving_room(place, spare, &lacking)?);
        }
        if place + 1 == self.values.len() && hunt.goal != Goal::Highest {
            let enough = (&hunt.totals.low - &self.total + value - 1u8) / value;
            uses = uses.min(enough.max(lacking));
        }
        (uses >= IBig::ZERO).then_some(uses)
    }

    /// The most uses of `place` after which the smallest moves can still make up `lacking` moves within `spare`.
    fn most_leaving_room(&self, place: usize, spare: &IBig, lacking: &IBig) -> Option<IBig> {
        let (value, end) = (&self.values[place], self.values.len());
        // What is left over if all the moves from `tail` on are used, and `value` for the rest.
        let left = |tail: usize| spare - (lacking - self.count_from(tail)) * value - &self.sums[end] + &self.sums[tail];
        let (mut fits, mut fails) = (place, end + 1);
        while fits + 1 < fails {
            let tail = fits.midpoint(fails);
            *(if left(tail) >= IBig::ZERO { &mut fits } else { &mut fails }) = tail;
        }
        (fits > place).then(|| match self.values.get(fits) {
            Some(replaced) => lacking - self.count_from(fits) + left(fits) / (value - replaced),
            None => spare / value,
        })
    }
}
