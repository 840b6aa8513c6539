//! Adding up the mixes under a staircase.
//!
//! Take the steps by rising uses of one move. Above each mix of the other moves stands a column, which ends at the
//! first step that the mix contains. So the columns that one step ends are equally high, and their feet are the mixes
//! that contain that step and no earlier one. Those lie under a smaller staircase, with one move fewer.
//!
//! This cuts the whole into boxes, about one for each outer corner. The cuts are made on ranks, and the numbers
//! themselves appear only in the sums.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::points::{Point, Sieve};
use super::{FEW_AXES, MOST_AXES, Relation, admit_bytes};
use crate::arith::big;
use crate::runtime::costs;
use crate::runtime::turns::{Attempt, Turn};

/// How many mixes there are, twice the sum of their totals, and the greatest total.
#[derive(Default)]
pub(super) struct Sums {
    pub(super) mixes: UBig,
    pub(super) twice_sum: UBig,
    pub(super) greatest: UBig,
}

/// The uses of one move that some step has, in rising order from 0, and the totals of those uses.
struct Axis {
    value: UBig,
    uses: Vec<UBig>,
    totals: Vec<UBig>,
}

/// No step contains another. `None` if the mixes under them are endless.
pub(super) fn under(steps: Vec<Relation>, moves: &[UBig], turn: &mut Turn) -> Attempt<Option<Sums>> {
    let (len, move_bits) = (moves.len(), moves[moves.len() - 1].bit_len());
    let entries = steps.into_iter().flat_map(|relation| relation.into_iter().take(len));
    let entries: Vec<UBig> = entries.map(|uses| uses.try_into().unwrap_or_default()).collect();
    let is_limited =
        |axis| entries.chunks(len).any(|step| (0..len).all(|other| step[other].is_zero() != (other == axis)));
    if !(0..len).all(is_limited) {
        return Ok(None);
    }
    let bits = entries.iter().map(BitTest::bit_len).max().unwrap_or(0);
    let entry_bytes = 3.0 * big::bytes(bits as f64) + big::bytes((bits + move_bits) as f64) + 16.0 * MOST_AXES as f64;
    admit_bytes(entries.len() as f64 * entry_bytes, turn.budget())?;

    let (mut axes, mut ranks) = (Vec::new(), vec![0; entries.len()]);
    for (axis, value) in moves.iter().enumerate() {
        let mut places: Vec<usize> = (axis..entries.len()).step_by(len).collect();
        places.sort_unstable_by_key(|&place| &entries[place]);
        let (mut uses, mut totals) = (vec![UBig::ZERO], vec![UBig::ZERO]);
        for place in places {
            if uses.last() != Some(&entries[place]) {
                turn.spend(costs::multiply_add(bits, move_bits))?;
                uses.push(entries[place].clone());
                totals.push(&entries[place] * value);
            }
            ranks[place] = u16::try_from(uses.len() - 1).expect("the completion had ranks for these and more");
        }
        axes.push(Axis { value: value.clone(), uses, totals });
    }
    let column_seconds = 2.0 * costs::BIG_OPERATION + 3.0 * costs::multiply_add(bits, 2 * move_bits);
    let staircase = Staircase { axes, column_seconds };
    let whole = if len <= FEW_AXES { Staircase::whole::<FEW_AXES> } else { Staircase::whole::<MOST_AXES> };
    whole(&staircase, &ranks, turn).map(Some)
}

struct Staircase {
    axes: Vec<Axis>,
    column_seconds: f64,
}

impl Staircase {
    fn whole<const N: usize>(&self, ranks: &[u16], turn: &mut Turn) -> Attempt<Sums> {
        let point = |ranks: &[u16]| std::array::from_fn(|axis| ranks.get(axis).copied().unwrap_or(0));
        let mut steps: Vec<Point<N>> = ranks.chunks(self.axes.len()).map(point).collect();
        self.sums(&mut steps, &[0; N], &mut vec![Vec::new(); self.axes.len() - 1], &mut Sieve::default(), turn)
    }

    /// For the mixes that contain `floor` and none of `steps`, which are at or above it and do not contain one another.
    /// Only the axes on which some step is above the floor count. `smaller` has room for the steps of each smaller
    /// staircase.
    fn sums<const N: usize>(
        &self,
        steps: &mut [Point<N>],
        floor: &Point<N>,
        smaller: &mut [Vec<Point<N>>],
        sieve: &mut Sieve<N>,
        turn: &mut Turn,
    ) -> Attempt<Sums> {
        let (lowest, smaller) = smaller.split_first_mut().expect("there are two axes or more");
        let axis = least_used_axis(steps, floor);
        steps.sort_unstable_by_key(|step| step[axis]);
        let mut sums = Sums::default();
        for (place, step) in steps.iter().enumerate().filter(|(_, step)| step[axis] > floor[axis]) {
            turn.spend(self.column_seconds)?;
            let feet = if smaller.is_empty() {
                let other =
                    (0..N).position(|other| steps[place - 1][other] > step[other]).expect("neither contains the other");
                self.axes[other].column(step[other], steps[place - 1][other])
            } else {
                // No earlier step is higher on this axis, so raising them to this step takes the axis out of play.
                lowest.clear();
                let compared = sieve.lowest(&steps[..place], step, |_, point| lowest.push(point));
                turn.spend(2.0 * compared as f64 * costs::WORD_STEP)?;
                self.sums(lowest, step, smaller, sieve, turn)?
            };
            sums.add_product(feet, self.axes[axis].column(floor[axis], step[axis]));
        }
        Ok(sums)
    }
}

/// The axis on which the fewest steps, but at least one, are above the floor. It makes the fewest columns.
fn least_used_axis<const N: usize>(steps: &[Point<N>], floor: &Point<N>) -> usize {
    let above = |axis: usize| steps.iter().filter(|step| step[axis] > floor[axis]).count();
    (0..N).min_by_key(|&axis| above(axis).wrapping_sub(1)).expect("there are axes")
}

impl Axis {
    /// The uses of this move from the rank `low` up to, but without, the rank `high`.
    #[inline]
    fn column(&self, low: u16, high: u16) -> Sums {
        let (low, high) = (usize::from(low), usize::from(high));
        let (mixes, greatest) = (&self.uses[high] - &self.uses[low], &self.totals[high] - &self.value);
        Sums { twice_sum: (&self.totals[low] + &greatest) * &mixes, mixes, greatest }
    }
}

impl Sums {
    /// Adds every mix that joins one of `feet` to one of `column`.
    #[inline]
    fn add_product(&mut self, feet: Self, column: Self) {
        self.twice_sum += feet.twice_sum * &column.mixes + column.twice_sum * &feet.mixes;
        self.mixes += feet.mixes * column.mixes;
        self.greatest = std::mem::take(&mut self.greatest).max(feet.greatest + column.greatest);
    }
}
