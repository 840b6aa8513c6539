use proptest::prelude::*;

use super::{Descent, IBig, Lattice, Relation, Summary, Turn, UBig, complete, prove, summary};
use crate::arith::big;
use crate::gaps::{table, three};
use crate::runtime::turns::{Attempt, Stop};
use crate::runtime::{Budget, Limits};
use crate::testing::{cases, edgy};

fn with_turn<T>(work: impl FnOnce(&mut Turn) -> Attempt<T>) -> Attempt<T> {
    work(&mut Turn::whole(&Budget::new(&Limits::default())))
}

/// Holds both kinds of completion to the table, if the moves have no common factor.
fn assert_agrees_with_the_table(mut moves: Vec<UBig>) {
    moves.sort_unstable();
    if !big::gcd_of(&moves).is_one() {
        return;
    }
    let expected = table::summary(&table::new(table::useful(&moves), &Budget::new(&Limits::default())).unwrap());
    assert_eq!(with_turn(|turn| summary(&moves, turn)).unwrap(), expected, "{moves:?}");
    assert_eq!(by_levels(&moves), expected, "{moves:?}");
}

fn by_levels(moves: &[UBig]) -> Summary {
    let summary = with_turn(|turn| {
        let steps = Descent::new(Lattice::new(moves, turn)?, &moves[1..]).by_levels(turn)?;
        prove(steps, moves, turn)
    });
    summary.unwrap()
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn even_moves_agree_with_the_table(moves in prop::collection::vec(prop_oneof![edgy(3000), 1000..3000u64], 3..7)) {
        assert_agrees_with_the_table(moves.into_iter().map(UBig::from).collect());
    }

    #[test]
    fn many_small_moves_agree_with_the_table(moves in prop::collection::vec(8..70u8, 7..13)) {
        assert_agrees_with_the_table(moves.into_iter().map(UBig::from).collect());
    }

    #[test]
    fn uneven_moves_agree_with_the_table(
        least in edgy(2000),
        others in prop::collection::vec((edgy(5000), prop::sample::select(&[0usize, 0, 5, 20, 62, 90][..]), edgy(2000)), 2..5),
    ) {
        let others = others.into_iter().map(|(high, shift, low)| (UBig::from(high) << shift) + low);
        assert_agrees_with_the_table(others.chain([least.into()]).collect());
    }

    #[test]
    fn close_and_redundant_moves_agree_with_the_table(
        base in 50..5000u64,
        near in prop::collection::vec((1..4u64, 0..12u64), 2..5),
        sums in prop::collection::vec(prop::array::uniform2(0..30u64), 1..3),
    ) {
        let near: Vec<u64> = near.iter().map(|(times, offset)| times * base + offset).collect();
        let sums = sums.iter().map(|[first, second]| (first + 1) * near[0] + second * near[1]);
        assert_agrees_with_the_table(sums.chain(near.iter().copied()).map(UBig::from).collect());
    }

    #[test]
    fn huge_moves_with_a_redundant_one_agree_with_rodseth(
        digits in prop::array::uniform3(prop::collection::vec(any::<u8>(), 5..40)),
        uses in edgy(1000),
    ) {
        let mut moves = digits.map(|bytes| UBig::from_le_bytes(&bytes) + 2u8).to_vec();
        moves.sort_unstable();
        if (0..3).all(|place| big::gcd_of([&moves[place], &moves[(place + 1) % 3]]).is_one()) {
            let expected = three::summary(&moves[0], &moves[1], &moves[2], &Budget::new(&Limits::default())).unwrap();
            moves.push(&moves[1] * uses + &moves[2]);
            prop_assert_eq!(with_turn(|turn| summary(&moves, turn)).unwrap(), expected);
        }
    }
}

#[test]
fn huge_moves_that_are_close_do_not_crawl() {
    let moves = [2_000_000_000_001u64, 4_000_000_000_003, 4_000_000_000_006, 7_000_000_000_001, 7_000_000_000_010];
    let (moves, limits) = (moves.map(UBig::from), Limits::default());
    assert_eq!(summary(&moves, &mut Turn::new(&Budget::new(&limits), 0.1)).unwrap(), by_levels(&moves));
}

#[test]
fn the_proof_fails_if_any_one_step_is_missing_or_false() {
    let moves = [1009u16, 1523, 2111, 2671, 3041].map(UBig::from);
    let steps =
        with_turn(|turn| complete(&Lattice::new(&moves, turn)?.generators(0, turn)?, &moves[1..], turn)).unwrap();
    assert!(with_turn(|turn| prove(steps.clone(), &moves, turn)).unwrap().largest > IBig::ZERO);
    for place in 0..steps.len() {
        let others: Vec<Relation> = [&steps[..place], &steps[place + 1..]].concat();
        let mut with_a_false_one = steps.clone();
        with_a_false_one[place][moves.len() - 1] += 1;
        for faulty in [others, with_a_false_one] {
            let outcome = with_turn(|turn| prove(faulty, &moves, turn));
            assert!(matches!(outcome, Err(Stop::Failed(error)) if error.is_disagreement()));
        }
    }
}
