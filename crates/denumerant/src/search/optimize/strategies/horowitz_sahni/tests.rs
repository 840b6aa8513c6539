//! Each way to meet in the middle, by itself, against a table of all totals and lengths.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::rc::Rc;

use dashu_int::IBig;
use proptest::prelude::*;

use super::all_lengths::AllLengths;
use super::fixed_length::FixedLength;
use super::{HorowitzSahni, Job};
use crate::problem::NormalQuestion;
use crate::runtime::Budget;
use crate::runtime::turns::Turn;
use crate::search::optimize::incumbent::{Incumbent, Objective, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;
use crate::search::optimize::strategies::balas_zemel::BalasZemel;
use crate::search::optimize::strategies::tests::score;
use crate::search::optimize::undecided::Undecided;
use crate::testing::{bounds, cases};
use crate::{Amount, Bounds, Limits, Move, Moves, Question};

const OBJECTIVES: [(Objective, i64); 5] = [
    (Objective::Shortest, 0),
    (Objective::Lowest, 0),
    (Objective::Highest, 0),
    (Objective::Cheapest, 1),
    (Objective::Cheapest, -1),
];

/// From the value, the stock and the price of each move. A `price_sign` of 0 leaves out the prices.
fn items(moves: &[(IBig, Bounds, i64)], length: Bounds, price_sign: i64) -> Option<Items> {
    let stocked =
        moves.iter().map(|(value, stock, _)| Move::new(Amount::new(value.clone(), 0)).with_stock(stock.clone()));
    let question = NormalQuestion::new(&Question::new(Moves::new(stocked).unwrap()).length(length)).unwrap();
    let prices = question.given.iter().filter(|_| price_sign != 0).map(|&index| (moves[index].2 * price_sign).into());
    Items::new(&question.form, &Vec::from_iter(prices))
}

/// The best score of each length among the open mixes.
fn best_by_length(items: &Items, open: &Incumbent) -> BTreeMap<IBig, IBig> {
    let (weights, mut table) = (open.objective.weights(items), BTreeMap::from([([IBig::ZERO; 2], IBig::ZERO)]));
    for (item, most) in items.most_uses(0, &open.totals.high).enumerate() {
        for ([total, length], score) in table.clone() {
            for uses in 1..=u32::try_from(&most).unwrap() {
                let score = &score + &weights[item] * uses;
                let known = table.entry([&total + &items.values[item] * uses, &length + uses]).or_insert(score.clone());
                *known = score.min(known.clone());
            }
        }
    }
    let mut mixes = Vec::from_iter(table);
    mixes.retain(|([total, length], _)| open.totals.contains(total) && open.lengths.contains(length));
    mixes.sort_by(|(_, a), (_, b)| b.cmp(a));
    mixes.into_iter().map(|([_, length], score)| (length, score)).collect()
}

fn checked_score(found: Incumbent, items: &Items, open: &Incumbent) -> Option<IBig> {
    assert!(found.best.iter().all(|mix| open.totals.contains(&mix.total)));
    score(found, items)
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn the_meetings_agree_with_a_table(
        moves in prop::collection::vec((prop_oneof![3 => 1..30i64, 1 => -15..3i64], 0..2i64, 1..4u64, 0..25i64), 1..9),
        length in prop_oneof![Just(Bounds::ANY), bounds(9)],
        shift in prop::sample::select(&[0, 0, 30, 70][..]),
        (percent, width) in (0..101u8, prop_oneof![Just(0), 0..6u32, 0..200u32]),
        (objective, price_sign) in prop::sample::select(&OBJECTIVES[..]),
    ) {
        let moves = moves.iter().map(|&(value, jitter, stock, price)| ((IBig::from(value) << shift) + jitter, Bounds::at_most(stock), price));
        let Some(items) = items(&Vec::from_iter(moves), length, price_sign) else { return Ok(()) };
        let range = items.most_total.as_ref().unwrap() - &items.least_total;
        let low = &items.least_total + (((range * percent / 100u8) >> shift) << shift);
        let start = Incumbent::new(&items, objective, Span { high: &low + (IBig::from(width) << shift), low });
        prop_assume!(!start.is_proven());
        let by_length = best_by_length(&items, &start);
        let (expected, limits) = (by_length.values().min().cloned(), Limits::default());
        let budget = Budget::new(&limits);
        let turn = &mut Turn::whole(&budget);

        let mut open = start.clone();
        let relaxation = if price_sign == 0 { None } else { Relaxation::new(&items, &mut open, turn).unwrap() };
        if price_sign != 0 && relaxation.is_none() {
            prop_assert_eq!(expected, None);
            return Ok(());
        }
        let (mut whole, mut met, mut cored) = (open.clone(), open.clone(), open.clone());
        let mut passes = AllLengths::default();
        while passes.prepare(&items, relaxation.as_ref(), &mut whole, turn).unwrap().is_some() && !whole.is_proven() {
            passes.run(&items, &mut whole, turn).unwrap();
        }
        prop_assert_eq!(&checked_score(whole, &items, &start), &expected, "the whole, for {:?}", start);
        HorowitzSahni::default().run(&items, relaxation.as_ref(), &mut met, turn).unwrap();
        prop_assert_eq!(&checked_score(met, &items, &start), &expected, "the meetings, for {:?}", start);

        // A core may give up, but what it finds must be a mix, and what it proves must be true.
        let end = BalasZemel::default().run(&items, relaxation.as_ref(), &mut cored, turn);
        let found = checked_score(cored, &items, &start);
        prop_assert!(end.is_err() || found == expected, "{:?}, for {:?}", found, start);

        let undecided = Rc::new(Undecided::fitting(&items, &start));
        let possible = undecided.lengths(&items, &start.totals).map(|lengths| lengths.within(&start.lengths));
        for length in (0..25).map(IBig::from).filter(|_| objective == Objective::Shortest) {
            let is_possible = possible.as_ref().is_some_and(|possible| possible.contains(&length));
            prop_assert!(is_possible || !by_length.contains_key(&length));
            let Some(pool) = is_possible.then(|| FixedLength::new(&items, &undecided, &length, &start.totals)).flatten() else { continue };
            for formulation in [pool.by_departures()].into_iter().chain(pool.by_positions().filter(|_| length < 10.into())) {
                let mut found = start.clone();
                Job::new(formulation, &undecided, turn).unwrap().unwrap().run(&items, &mut found, turn).unwrap();
                prop_assert_eq!(checked_score(found, &items, &start), by_length.get(&length).cloned(), "{:?}", start);
            }
        }
    }

    #[test]
    fn packs_without_stock_agree_with_a_table(
        packs in prop::collection::vec((4..40i64, 0..12i64), 1..7),
        (target, width) in (0..4000usize, prop_oneof![Just(0), 0..50usize]),
        price_sign in prop::sample::select(&[1, -1][..]),
    ) {
        let moves = packs.iter().map(|&(value, markup)| (value.into(), Bounds::ANY, 3 * value + markup));
        let items = items(&Vec::from_iter(moves), Bounds::ANY, price_sign).unwrap();
        let mut least = vec![None; target + width + 1];
        least[0] = Some(IBig::ZERO);
        for (value, price) in items.values.iter().map(|value| usize::try_from(value).unwrap()).zip(&items.prices) {
            for total in value..least.len() {
                let taken = least[total - value].as_ref().map(|before| before + price);
                least[total] = least[total].take().into_iter().chain(taken).min();
            }
        }
        let start = Incumbent::new(&items, Objective::Cheapest, Span { low: target.into(), high: (target + width).into() });
        let (limits, mut met) = (Limits::default(), start.clone());
        let budget = Budget::new(&limits);
        if let Some(relaxation) = Relaxation::new(&items, &mut met, &mut Turn::whole(&budget)).unwrap() {
            let attempt = HorowitzSahni::default().run(&items, Some(&relaxation), &mut met, &mut Turn::new(&budget, 0.02));
            // Packs of equal rates have too many mixes for it.
            prop_assume!(attempt.is_ok());
        }
        prop_assert_eq!(checked_score(met, &items, &start), least.drain(target..).flatten().min());
    }
}

/// `count` amounts below 2^bits with no pattern, largest first.
fn amounts(count: usize, bits: u32) -> Vec<u64> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let mut amounts =
        Vec::from_iter(std::iter::successors(Some(7), next).skip(1).take(count).map(|state| state >> (64 - bits)));
    amounts.sort_unstable_by(|a, b| b.cmp(a));
    amounts
}

fn once_each(amounts: &[u64], price: fn(u64) -> u64) -> Question {
    let moves = amounts.iter().map(|&value| Move::new(value).with_stock(Bounds::at_most(1)).with_price(price(value)));
    Question::new(Moves::new(moves).unwrap())
}

#[test]
fn a_planted_mix_is_found_on_any_number_of_threads() {
    // Totals of this size are so sparse that no other mix is as short.
    for (count, step) in [(38, 2), (120, 21)] {
        let amounts = amounts(count, 56);
        let planted = Vec::from_iter((0..count).step_by(step));
        for threads in [1, 3] {
            let question = once_each(&amounts, |_| 1).limits(Limits::default().threads(NonZeroUsize::new(threads)));
            let way = question.fewest(planted.iter().map(|&index| amounts[index]).sum::<u64>()).unwrap().unwrap();
            assert_eq!(way.terms(), planted);
        }
    }
}

#[test]
fn a_core_meets_the_bound_among_many_moves() {
    let amounts = amounts(300, 32);
    // One less than the 101 largest moves make without the very largest: too much for 99, with ample slack for 100.
    let target = amounts[1..101].iter().sum::<u64>() - 1;
    let ways = [1, 3].map(|threads| {
        let limits = Limits::default().threads(NonZeroUsize::new(threads));
        once_each(&amounts, |_| 1).limits(limits).fewest(target).unwrap().unwrap()
    });
    assert!(amounts[..99].iter().sum::<u64>() < target);
    assert_eq!((ways[0].length(), &ways[0]), (100.into(), &ways[1]));

    // No 201 moves fit, so no mix is worth more than a full knapsack of 200.
    let capacity = amounts[100..].iter().sum::<u64>() + amounts[99] - 1;
    let way = once_each(&amounts, |value| value + (1 << 29)).knapsack(capacity).unwrap().unwrap();
    assert_eq!(way.price(), Some((capacity + (200 << 29)).into()));
}
