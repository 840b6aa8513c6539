//! What it takes to walk through the mixes of a total, and to add up their shuffles.
//!
//! All rests on the most uses that each move can have. Stock bounds them, and so does a length L: for any one move p,
//! Σ uses · (value − p) = total − L · p, so the moves above p and those below it must nearly balance.

use dashu_int::{IBig, UBig};

use super::wilson::TRIAL_LIMIT;
use super::{MOVE_SECONDS, ShuffleSum, Wilson, exact, residues};
use crate::arith::big;
use crate::model::Bounds;
use crate::problem::{NormalForm, bound};
use crate::runtime::{Cost, costs};

/// Writing out the uses of a mix, and choosing how to find its term.
const MIX_SECONDS: f64 = 5.0 * costs::BIG_OPERATION;
/// The numbers as long as the modulus that a sum holds at a time, with the room for their products.
const RESIDUES_HELD: f64 = 32.0;

/// A move, and the most free uses that it has in any mix.
struct Limit<'a> {
    value: &'a UBig,
    most: UBig,
}

/// The limit of each move, for free totals between two ends. The moves go largest first.
fn limits<'a>(form: &'a NormalForm, ends: [&UBig; 2]) -> Vec<Limit<'a>> {
    let length = &form.free.length;
    let mut limits = Vec::from_iter(form.free.moves.iter().map(|item| {
        let bounds = item.stock.most().into_iter().chain(length.most());
        Limit { value: &item.value, most: bounds.cloned().fold(ends[1] / &item.value, UBig::min) }
    }));
    if !length.is_any() {
        for pivot in [0, limits.len() - 1] {
            balance(&mut limits, pivot, length, ends);
        }
        let commonest = (0..limits.len()).max_by_key(|&place| &limits[place].most).expect("there is a move");
        balance(&mut limits, commonest, length, ends);
    }
    limits
}

/// Lowers the limits on each side of the move at `pivot` to what the other side and the length can make up for.
fn balance(limits: &mut [Limit<'_>], pivot: usize, length: &Bounds, [smallest, largest]: [&UBig; 2]) {
    let pivot = limits[pivot].value;
    let gap = |limit: &Limit<'_>| limit.value.max(pivot) - limit.value.min(pivot);
    let side = |is_above: bool| {
        let side = limits.iter().filter(|limit| (limit.value > pivot) == is_above);
        IBig::from(side.map(|limit| &limit.most * gap(limit)).sum::<UBig>())
    };
    let room_above = Some(side(false) + largest - length.least() * pivot);
    let room_below = length.most().map(|most| side(true) + most * pivot - smallest);
    for limit in limits.iter_mut().filter(|limit| limit.value != pivot) {
        if let Some(room) = if limit.value > pivot { &room_above } else { &room_below } {
            limit.most = (UBig::try_from(room.clone()).unwrap_or_default() / gap(limit)).min(limit.most.clone());
        }
    }
}

/// A quotient of numbers of any size, as a float.
fn ratio(above: &UBig, below: &UBig) -> f64 {
    (big::log2(above) - big::log2(below)).exp2()
}

/// The choices of one move's uses, over a whole walk.
struct Level {
    choices: f64,
    /// The factors in the ratio from one choice to the next.
    factors: f64,
}

/// A level for each move but the smallest, whose uses follow from the others'. None has over `most_choices`.
fn levels(limits: &[Limit<'_>], length: &Bounds, most_choices: f64) -> Vec<Level> {
    let [.., second, smallest] = limits else { return Vec::new() };
    let gap = second.value - smallest.value;
    // A use of a move makes way for the smallest move, or, to keep a length, for a trade of the two smallest.
    let unit = if length.only().is_some() && !gap.is_zero() { (&gap).min(smallest.value) } else { smallest.value };
    let mut smaller_total: UBig = limits.iter().map(|limit| &limit.most * limit.value).sum();
    let mut choices = 1.0;
    let level = |(place, limit): (usize, &Limit<'_>)| {
        smaller_total -= &limit.most * limit.value;
        let (mut spread, mut stride) = (big::approx(&limit.most).min(ratio(&smaller_total, limit.value)), 1.0);
        if place + 2 == limits.len() {
            stride = ratio(smallest.value, &big::quick_common_divisor(&[smallest.value.clone(), gap.clone()]));
            if let Some(most) = length.most().filter(|_| !gap.is_zero()) {
                spread = spread.min(ratio(&((most - length.least()) * smallest.value), &gap));
            }
        }
        // The smaller moves' uses also go back to where they began, which doubles the factors of a sweep of them.
        let sweeps = if choices > 1.0 || place + 2 < limits.len() { 2.0 } else { 1.0 };
        choices = (choices * ((spread / stride).round() + 1.0)).min(most_choices);
        Level { choices, factors: 2.0 * sweeps * stride * ratio(limit.value, unit) }
    };
    limits[..limits.len() - 1].iter().enumerate().map(level).collect()
}

/// The plan for the sum of one total, and its cost.
pub(in crate::count::search) struct Forecast {
    /// The choices that the walk tries.
    pub(in crate::count::search) choices: f64,
    /// For the shuffles alone.
    pub(in crate::count::search) cost: Cost,
    /// No answer has more bits.
    pub(in crate::count::search) bits: f64,
    /// The modulus, unless it is longer than the exact count.
    modulus: Option<UBig>,
    wilson: Option<Wilson>,
}

impl Forecast {
    /// For free totals between two ends, whose counts are known to be at most `bits` long. There is a move, and
    /// the moves go largest first.
    pub(in crate::count::search) fn new(
        form: &NormalForm,
        ends: [&UBig; 2],
        bits: f64,
        modulus: Option<&UBig>,
    ) -> Self {
        let (limits, longest) = (limits(form, ends), form.longest(ends[1]));
        let most_uses = form.all_uses(&limits.iter().map(|limit| limit.most.clone()).enumerate().collect());
        let all_uses: UBig = most_uses.iter().sum();
        let others = (&all_uses - most_uses.iter().max().expect("there is a move")).min(longest.clone());
        let (longest, moves) = (longest.min(all_uses), limits.len());
        let bits = bits.min(bound::bits_of_shuffles(&others, &longest, moves));

        let modulus = modulus.filter(|modulus| big::log2(modulus) < bits);
        // Factoring the modulus must be a small part of what it may save.
        let wilson = modulus.filter(|_| others > TRIAL_LIMIT.into());
        let wilson = wilson.and_then(|modulus| Wilson::new(modulus, &longest, moves));
        let (start, factor, term, end) = match modulus {
            None => (exact::cost_of_bits(&others, &longest, bits), exact::factor_seconds(&longest, bits), 0.0, 0.0),
            Some(modulus) => {
                let factor = residues::factor_seconds(modulus, &longest);
                let mut start = Cost { seconds: 2.0 * big::approx(&others) * factor, bytes: 0.0 };
                if let Some(Wilson { cost, .. }) = &wilson {
                    start = Cost { seconds: start.seconds.min(cost.seconds), ..*cost };
                }
                start.bytes += RESIDUES_HELD * big::bytes(big::log2(modulus) + big::log2(&longest).max(0.0));
                (start, factor, residues::term_seconds(modulus), residues::inverse_seconds(modulus))
            }
        };

        let levels = levels(&limits, &form.free.length, form.bits_of_mixes(ends[1]).exp2());
        let (mut ratios, mut mixes) = (0.0, 1.0);
        for level in &levels {
            // The first choice of a level comes with a change of the level before it.
            ratios += (level.choices - mixes).max(0.0) * (level.factors * factor).min(start.seconds);
            mixes = level.choices;
        }
        let seconds = start.seconds + ratios + mixes * (MIX_SECONDS + moves as f64 * MOVE_SECONDS + term) + end;
        let bytes = start.bytes + 4.0 * moves as f64 * big::bytes(big::log2(&longest));
        let bits = modulus.map_or(bits, big::log2);
        Self { choices: mixes, cost: Cost { seconds, bytes }, bits, modulus: modulus.cloned(), wilson }
    }

    /// An empty sum. It may give a count that is not yet reduced by the modulus.
    pub(in crate::count::search) fn into_sum(self) -> ShuffleSum {
        self.modulus.map_or_else(ShuffleSum::exact, |modulus| ShuffleSum::modulo(&modulus, self.wilson))
    }
}
