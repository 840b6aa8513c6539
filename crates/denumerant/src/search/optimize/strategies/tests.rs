//! The strategies for the best mix, each against the others. `best` holds the optimizer as a whole to brute force.

use dashu_int::IBig;
use proptest::prelude::*;

use super::branch_and_bound::BranchAndBound;
use super::cardinality_bound::CardinalityBound;
use super::expanding_core::ExpandingCore;
use super::lattice::Lattice;
use super::substitution::Substitution;
use super::tables::{TableKind, Tables};
use crate::problem::NormalQuestion;
use crate::runtime::Budget;
use crate::runtime::turns::{Stop, Turn};
use crate::search::optimize::incumbent::{Incumbent, Objective, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;
use crate::testing::{CANCEL, bounds, cases, edgy, listening, on_every_backend, tight};
use crate::{Bounds, Limits, Move, Moves, Question};

fn items(moves: impl IntoIterator<Item = (u64, Bounds)>, length: Bounds) -> Option<Items> {
    let moves = Moves::new(moves.into_iter().map(|(value, stock)| Move::new(value).with_stock(stock))).unwrap();
    Items::new(&NormalQuestion::new(&Question::new(moves).length(length)).unwrap().form, &[])
}

/// The best score that a finished search found, after checking its mix.
pub(super) fn score(incumbent: Incumbent, items: &Items) -> Option<IBig> {
    let mix = incumbent.best?;
    assert_eq!(mix.uses.iter().map(|(item, uses)| uses * &items.values[*item]).sum::<IBig>(), mix.total);
    assert_eq!(mix.uses.iter().map(|(_, uses)| uses.as_ibig()).sum::<IBig>(), mix.length);
    assert!(
        mix.uses.iter().all(|(item, uses)| items.stocks[*item].as_ref().is_none_or(|stock| uses.as_ibig() <= stock))
    );
    assert!(mix.length >= items.least_length && items.most_length.as_ref().is_none_or(|most| mix.length <= *most));
    let weights = incumbent.objective.weights(items);
    Some(mix.uses.iter().map(|(item, uses)| uses * &weights[*item]).sum())
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_strategies_agree(
        moves in prop::collection::vec((edgy(150), bounds(12)), 1..7),
        length in bounds(30),
        searches in prop::collection::vec((0..900u32, 0..60u32, prop::sample::select(&[Objective::Shortest, Objective::Lowest, Objective::Highest][..])), 4),
        pivot in 0..3usize,
    ) {
        let Some(items) = items(moves, length).filter(|items| !items.values.is_empty()) else { return Ok(()) };
        let pivot = pivot.min(items.stocks.iter().position(Option::is_none).unwrap_or(items.stocks.len() - 1));
        let (limits, mut branching, mut lattice) = (Limits::default(), BranchAndBound::default(), Lattice::default());
        let budget = Budget::new(&limits);
        for (above_least, width, objective) in searches {
            let low = &items.least_total + above_least;
            let high = &low + if objective == Objective::Shortest && width % 2 == 0 { 0 } else { width };
            let start = Incumbent::new(&items, objective, Span { low, high });
            let (mut branched, mut reduced) = (start.clone(), start.clone());
            branching.run(&items, &mut branched, &mut Turn::whole(&budget)).unwrap();
            lattice.run(&items, &mut reduced, &mut Turn::whole(&budget)).unwrap();
            let expected = score(branched, &items);
            prop_assert_eq!(&score(reduced, &items), &expected, "the lattice, for {:?}", start);

            for (limits, kind) in on_every_backend().flat_map(|limits| {
                [TableKind::Totals, TableKind::Residues { pivot }, TableKind::Excesses].map(|kind| (limits.clone(), kind))
            }) {
                let (budget, mut tables, mut tabled) = (Budget::new(&limits), Tables::default(), start.clone());
                let Some((_, layout, _)) = tables.plan(kind, &items, &tabled, &budget) else { continue };
                tables.add(kind, layout, &items, &budget).unwrap();
                if let Err(Stop::Yielded) = tables.consult(&items, &mut tabled, &mut Turn::whole(&budget)) {
                    prop_assert!(kind != TableKind::Totals || !items.least_length.is_zero());
                    branching.run(&items, &mut tabled, &mut Turn::whole(&budget)).unwrap();
                }
                prop_assert_eq!(&score(tabled, &items), &expected, "{:?}, for {:?}", kind, start);
            }
        }
    }
}

/// The scores that the strategies which start from the relaxation find: the states, the filler and the lattice.
fn scores_from_the_relaxation(items: &Items, start: &Incumbent) -> [Option<IBig>; 3] {
    let (limits, mut stated) = (Limits::default(), start.clone());
    let budget = Budget::new(&limits);
    let turn = &mut Turn::whole(&budget);
    let Some(relaxation) = Relaxation::new(items, &mut stated, turn).unwrap() else { return [None, None, None] };
    let (mut filled, mut reduced) = (stated.clone(), stated.clone());
    if Substitution::default().run(items, &relaxation, &mut filled, turn).is_err() {
        ExpandingCore::default().run(items, &relaxation, &mut filled, turn).unwrap();
    }
    ExpandingCore::default().run(items, &relaxation, &mut stated, turn).unwrap();
    Lattice::default().run_on_core(items, &relaxation, &mut reduced, turn).unwrap();
    [stated, filled, reduced].map(|incumbent| score(incumbent, items))
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn the_strategies_for_signs_and_prices_agree(
        moves in prop::collection::vec((prop_oneof![1..40i64, -20..20i64], bounds(12), 0..30i64), 1..6),
        length in prop_oneof![Just(Bounds::ANY), bounds(30)],
        (above_least, width) in (0..400u32, prop_oneof![Just(0), 0..40u32, Just(1000)]),
        (objective, price_sign) in prop::sample::select(&[
            (Objective::Shortest, 0), (Objective::Lowest, 0), (Objective::Highest, 0), (Objective::Cheapest, 1), (Objective::Cheapest, -1),
        ][..]),
        // Wide prices take the states through each of their integer types.
        price_bits in prop::sample::select(&[0, 0, 60, 130][..]),
        is_huge: bool,
    ) {
        let stocked = moves.iter().map(|(value, stock, _)| {
            Move::new(*value).with_stock(if *value > 0 || stock.most().is_some() { stock.clone() } else { Bounds::at_most(5) })
        });
        let question = NormalQuestion::new(&Question::new(Moves::new(stocked).unwrap()).length(length.clone())).unwrap();
        let prices = question.given.iter().map(|&index| ((IBig::from(moves[index].2) << price_bits) + index) * price_sign);
        let prices = Vec::from_iter(prices.filter(|_| objective == Objective::Cheapest));
        let Some(items) = Items::new(&question.form, &prices) else { return Ok(()) };
        let is_huge = is_huge && length.is_any() && items.most_total.is_none();
        let low = &items.least_total + above_least + (IBig::from(is_huge) << 70);
        let mut totals = Span { high: &low + width, low };
        if width == 1000 {
            totals = Span { low: items.least_total.clone(), high: totals.low };
        }
        let start = Incumbent::new(&items, objective, totals);
        prop_assume!(!start.is_proven());

        let [stated, filled, reduced] = scores_from_the_relaxation(&items, &start);
        prop_assert_eq!([&stated, &filled], [&reduced; 2], "{:?}", start);
        if objective != Objective::Cheapest && !is_huge {
            let (limits, mut branched) = (Limits::default(), start.clone());
            BranchAndBound::default().run(&items, &mut branched, &mut Turn::whole(&Budget::new(&limits))).unwrap();
            prop_assert_eq!(score(branched, &items), stated, "{:?}", start);
        }
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_states_and_the_sides_agree_with_a_table_on_many_items(
        goods in prop::collection::vec((1..60usize, 0..8i64), 20..60),
        capacity in 0..900usize,
        is_exact: bool,
        (charge, noise) in (prop::sample::select(&[0, 30, -1][..]), 0..2i64),
    ) {
        let moves = Moves::new(goods.iter().map(|(value, _)| Move::new(*value).with_stock(Bounds::at_most(1)))).unwrap();
        let question = NormalQuestion::new(&Question::new(moves)).unwrap();
        let prices = Vec::from_iter(question.given.iter().map(|&index| -IBig::from(goods[index].0 as i64 + charge + noise * goods[index].1)));
        let items = Items::new(&question.form, &prices).unwrap();
        let mut least = vec![None; capacity + 1];
        least[0] = Some(IBig::ZERO);
        for ((value, stock), price) in items.values.iter().zip(&items.stocks).zip(&items.prices) {
            let [value, stock] = [value, stock.as_ref().unwrap()].map(|number| usize::try_from(number).unwrap());
            for total in (0..stock).flat_map(|_| (value..=capacity).rev()) {
                let taken = least[total - value].as_ref().map(|before| before + price);
                least[total] = least[total].take().into_iter().chain(taken).min();
            }
        }
        let low = if is_exact { capacity } else { 0 };
        let mut incumbent = Incumbent::new(&items, Objective::Cheapest, Span { low: low.into(), high: capacity.into() });
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let (expected, turn) = (least.drain(low..).flatten().min(), &mut Turn::whole(&budget));
        if let Some(relaxation) = Relaxation::new(&items, &mut incumbent, turn).unwrap() {
            // The sides may give up, but the bound that they leave must be true.
            let mut sided = incumbent.clone();
            if CardinalityBound::default().run(&items, &relaxation, &mut sided, &mut Turn::new(&budget, 0.01)).is_err() {
                ExpandingCore::default().run(&items, &relaxation, &mut sided, turn).unwrap();
            }
            prop_assert_eq!(&score(sided, &items), &expected);
            ExpandingCore::default().run(&items, &relaxation, &mut incumbent, turn).unwrap();
        }
        prop_assert_eq!(score(incumbent, &items), expected);
    }

    #[test]
    fn the_lattice_agrees_with_residues_at_huge_targets(
        moves in prop::collection::vec((edgy(20_000), prop::option::of(edgy(1 << 50))), 1..6),
        unlimited in edgy(20_000),
        target in (1u128 << 60)..(1 << 100),
    ) {
        let stocked = moves.iter().map(|&(value, stock)| (value, stock.map_or(Bounds::ANY, Bounds::at_most)));
        let items = items(stocked.chain([(unlimited, Bounds::ANY)]), Bounds::ANY).unwrap();
        let start = Incumbent::new(&items, Objective::Shortest, Span { low: target.into(), high: target.into() });
        let (limits, mut tables) = (Limits::default(), Tables::default());
        let (budget, mut tabled, mut reduced) = (Budget::new(&limits), start.clone(), start);
        tables.credit = 1e3;
        prop_assume!(tables.run(&items, &mut tabled, &mut Turn::whole(&budget)).is_ok());
        Lattice::default().run(&items, &mut reduced, &mut Turn::whole(&budget)).unwrap();
        prop_assert_eq!(score(reduced, &items), score(tabled, &items));
    }
}

#[test]
fn a_long_search_says_once_what_a_table_would_save() {
    let items = items([(1 << 32, Bounds::ANY), (3, Bounds::at_most(9))], Bounds::ANY).unwrap();
    let (limits, heard) = listening(tight(1 << 20), CANCEL);
    let (budget, mut tables) = (Budget::new(&limits), Tables::default());
    let mut incumbent = Incumbent::new(&items, Objective::Shortest, Span { low: 999_999.into(), high: 999_999.into() });
    for (searched_seconds, notes) in [(0.5, 0), (5.0, 1), (50.0, 0)] {
        tables.credit = searched_seconds;
        assert!(tables.run(&items, &mut incumbent, &mut Turn::whole(&budget)).is_err());
        assert_eq!(heard.try_iter().filter(|text| text.ends_with("raise Limits::max_memory")).count(), notes);
    }
}
