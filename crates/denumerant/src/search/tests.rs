//! The strategies for the best mix, each against the others. `best` holds the optimizer as a whole to brute force.

use dashu_int::IBig;
use proptest::prelude::*;

use super::branch_and_bound::BranchAndBound;
use super::incumbent::{Goal, Incumbent, Span};
use super::items::Items;
use super::lattice::Lattice;
use super::tables::{TableKind, Tables};
use crate::problem::NormalQuestion;
use crate::runtime::Budget;
use crate::runtime::turns::{Stop, Turn};
use crate::testing::{CANCEL, bounds, cases, edgy, listening, on_every_backend, tight};
use crate::{Bounds, Limits, Move, Moves, Question};

fn items(moves: impl IntoIterator<Item = (u64, Bounds)>, length: Bounds) -> Option<Items> {
    let moves = Moves::new(moves.into_iter().map(|(value, stock)| Move::new(value).with_stock(stock))).unwrap();
    Items::new(&NormalQuestion::new(&Question::new(moves).length(length)).unwrap().form)
}

/// The best score that a finished search found, after checking its mix.
fn score(incumbent: Incumbent, items: &Items) -> Option<IBig> {
    let mix = incumbent.best?;
    assert_eq!(mix.uses.iter().map(|(item, uses)| uses * &items.values[*item]).sum::<IBig>(), mix.total);
    assert_eq!(mix.uses.iter().map(|(_, uses)| uses.as_ibig()).sum::<IBig>(), mix.length);
    assert!(
        mix.uses.iter().all(|(item, uses)| items.stocks[*item].as_ref().is_none_or(|stock| uses.as_ibig() <= stock))
    );
    Some(if incumbent.goal == Goal::Shortest { mix.length } else { mix.total })
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_strategies_agree(
        moves in prop::collection::vec((edgy(150), bounds(12)), 1..7),
        length in bounds(30),
        searches in prop::collection::vec((0..900u32, 0..60u32, prop::sample::select(&[Goal::Shortest, Goal::Lowest, Goal::Highest][..])), 4),
        pivot in 0..3usize,
    ) {
        let Some(items) = items(moves, length).filter(|items| !items.values.is_empty()) else { return Ok(()) };
        let pivot = pivot.min(items.stocks.iter().position(Option::is_none).unwrap_or(items.stocks.len() - 1));
        let (limits, mut branching, mut lattice) = (Limits::default(), BranchAndBound::default(), Lattice::default());
        let budget = Budget::new(&limits);
        for (above_least, width, goal) in searches {
            let low = &items.least_total + above_least;
            let high = &low + if goal == Goal::Shortest { 0 } else { width };
            let start = Incumbent::new(&items, goal, Span { low, high });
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

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_lattice_agrees_with_residues_at_huge_targets(
        moves in prop::collection::vec((edgy(20_000), prop::option::of(edgy(1 << 50))), 1..6),
        unlimited in edgy(20_000),
        target in (1u128 << 60)..(1 << 100),
    ) {
        let stocked = moves.iter().map(|&(value, stock)| (value, stock.map_or(Bounds::ANY, Bounds::at_most)));
        let items = items(stocked.chain([(unlimited, Bounds::ANY)]), Bounds::ANY).unwrap();
        let start = Incumbent::new(&items, Goal::Shortest, Span { low: target.into(), high: target.into() });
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
    let mut incumbent = Incumbent::new(&items, Goal::Shortest, Span { low: 999_999.into(), high: 999_999.into() });
    for (searched_seconds, notes) in [(0.5, 0), (5.0, 1), (50.0, 0)] {
        tables.credit = searched_seconds;
        assert!(tables.run(&items, &mut incumbent, &mut Turn::whole(&budget)).is_err());
        assert_eq!(heard.try_iter().filter(|text| text.ends_with("raise Limits::max_memory")).count(), notes);
    }
}
