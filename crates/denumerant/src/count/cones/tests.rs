//! Cones against the plain table, and at sizes beyond it against other methods and against identities.

use dashu_int::UBig;
use proptest::prelude::*;

use super::Approach;
use super::walk::TreeWalk;
use super::weights::Draw;
use crate::arith::big;
use crate::arith::primes::lane_primes;
use crate::count::route::{Job, Prepared};
use crate::count::{Access, Demand, Solver};
use crate::problem::{NormalForm, Problem};
use crate::runtime::Budget;
use crate::testing::{assert_agrees_with_plain_table, cases, edgy, modulus, on_every_backend, plain_table};
use crate::{Limits, Method};

fn count_by(method: Method, moves: &[UBig], target: &UBig, modulus: Option<&UBig>, limits: &Limits) -> UBig {
    let mut solver = Solver::new(NormalForm::new(Problem::plain(moves.iter().cloned())), modulus.cloned(), method);
    solver.count(target, &Budget::new(limits)).unwrap()
}

fn count(moves: &[UBig], target: &UBig) -> UBig {
    count_by(Method::Cones, moves, target, None, &Limits::default())
}

fn numbers(words: &[u64]) -> Vec<UBig> {
    words.iter().map(|&word| word.into()).collect()
}

fn ten_to(power: usize) -> UBig {
    UBig::from(10u8).pow(power)
}

/// A mix either uses the last move or does not. The two sides have quite different trees.
fn assert_last_move_is_used_or_not(moves: &[UBig], target: &UBig) {
    let (last, others) = moves.split_last().unwrap();
    let (all, using) = (count(moves, &(target + last)), count(moves, target));
    assert_eq!(all, using + count(others, &(target + last)), "{moves:?} at {target}");
}

/// A number that is about `bits` long, often with a large smooth factor.
fn large(bits: usize) -> impl Strategy<Value = UBig> {
    let factor = prop::sample::select(vec![1u64, 1, 1, 6, 1 << 20, 30030, 3u64.pow(12)]);
    (prop::collection::vec(any::<u8>(), bits.div_ceil(8)), factor)
        .prop_map(|(bytes, factor)| (UBig::from_le_bytes(&bytes) / factor + UBig::ONE) * factor)
}

#[test]
fn many_small_moves_keep_their_sums_exact() {
    let moves: Vec<u64> = (0..22).map(|i| 1 + i % 4).collect();
    assert_agrees_with_plain_table(Method::Cones, &moves, &[0, 7, 500], None);
}

#[test]
fn a_prime_that_divides_a_modulus_is_replaced() {
    let primes: Vec<u64> = lane_primes().take(2).collect();
    assert_last_move_is_used_or_not(&numbers(&[7, 1000, primes[0], primes[1]]), &ten_to(20));

    // The user's prime divides no move, but it is a step of the largest.
    let (prime, limits) = (1_000_000_007, Limits::default());
    let moves = numbers(&[1, 2, 3, 2 * prime + 1, prime + 1]);
    for moves in [&moves[..], &numbers(&[1, 2, 3, prime])] {
        let residue = count_by(Method::Cones, moves, &ten_to(30), Some(&prime.into()), &limits);
        assert_eq!(residue, count(moves, &ten_to(30)) % UBig::from(prime));
    }
}

#[test]
fn slacks_that_vanish_are_drawn_again() {
    let (problem, limits) = (Problem::plain(numbers(&[2, 3, 5, 7])), Limits::default());
    let (budget, targets, exact) =
        (Budget::new(&limits), [1000u16.into()], plain_table(&[2, 3, 5, 7], 1000).pop().unwrap());
    for modulus in [None, Some(&UBig::from((1u64 << 50) - 27))] {
        let job = Job::new(&problem, Demand::of(&targets, Access::Once), modulus, 30.0, &budget);
        let mut walk = TreeWalk::new(&job, Approach::best(&job).forecast.unwrap(), &budget).unwrap();
        walk.draws[0] = Draw::new(&walk.draws[0].primes, &[0; 4]);
        let mut counts = Vec::new();
        walk.count(&targets, &mut counts, &budget).unwrap();
        assert_eq!((walk.failures, &counts[0]), (1, &exact));
    }
}

#[test]
fn three_moves_of_a_thousand_digits() {
    let moves = [UBig::from(3u8).pow(2095) + 2u8, UBig::from(7u8).pow(1183) * 6u8, UBig::from(11u8).pow(960) * 4u8];
    assert_last_move_is_used_or_not(&moves, &ten_to(2100));
}

#[test]
fn related_moves_are_found_to_be_easy() {
    // As many random moves of this size would be out of reach.
    let (base, other) = (UBig::from(3u8).pow(400), UBig::from(7u8).pow(220));
    let pairs = [(1u64, 0u64), (1, 1), (2, 1), (3, 5), (4, 1), (7, 2)];
    let moves = pairs.map(|(x, y)| &base * x + &other * y);
    // With a total this small the two parts do not mix, just as they do not for 100 and 1.
    let expected = &plain_table(&pairs.map(|(x, y)| 100 * x + y), 3017)[3017];
    assert_eq!(&count(&moves, &(&base * 30u8 + &other * 17u8)), expected);
    assert_last_move_is_used_or_not(&moves, &ten_to(400));
}

#[test]
fn one_vast_move_among_small_ones() {
    for small in [[3, 5, 7, 11], [6, 10, 14, 22]] {
        assert_last_move_is_used_or_not(&[numbers(&small), vec![ten_to(300) + UBig::ONE]].concat(), &ten_to(310));
    }
}

#[test]
fn a_hopeless_tree_is_refused() {
    for (moves, digits) in [(12, 1000), (9, 20), (70, 3)] {
        let values = (0..moves).map(|i| UBig::from(1009u32 + 2 * i).pow(digits) % ten_to(digits) + UBig::ONE);
        let mut solver = Solver::new(NormalForm::new(Problem::plain(values)), None, Method::Cones);
        let error = solver.count(&ten_to(3 * digits), &Budget::new(&Limits::default())).unwrap_err();
        assert!(error.is_over_limit() && !error.to_string().contains("no answer within"), "{error}");
    }
}

#[test]
fn threads_and_memory_change_no_count() {
    let moves = numbers(&[100_003, 123_457, 199_999, 141_421, 173_205, 161_803]);
    let targets: Vec<UBig> = [30, 7, 12, 6].map(ten_to).into();
    let expected: Vec<UBig> = targets.iter().map(|target| count(&moves, target)).collect();
    // The last limit is too tight to keep the tree, or to grow twigs of the usual size.
    for (threads, memory) in [(1, 1 << 30), (3, 1 << 30), (2, 1 << 20)] {
        let limits = Limits::default().threads(std::num::NonZeroUsize::new(threads)).max_memory(Some(memory));
        let (budget, mut solver) =
            (Budget::new(&limits), Solver::new(NormalForm::new(Problem::plain(moves.clone())), None, Method::Cones));
        solver.expect(Demand::of(&targets, Access::Any), &budget).unwrap();
        assert!(targets.iter().map(|target| solver.count(target, &budget).unwrap()).eq(expected.iter().cloned()));
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn agrees_with_other_methods_at_huge_targets(
        moves in prop::collection::vec(edgy(3000), 1..7),
        target in prop_oneof![large(60), large(130), large(500)],
        modulus in modulus(),
    ) {
        let moves = numbers(&moves);
        let expected = count_by(Method::Halving, &moves, &target, modulus.as_ref(), &Limits::default());
        for limits in on_every_backend() {
            prop_assert_eq!(&count_by(Method::Cones, &moves, &target, modulus.as_ref(), &limits), &expected);
        }
    }

    #[test]
    fn large_moves_at_small_multiples(
        moves in prop::sample::select(&[20usize, 44, 48, 56, 64, 72][..])
            .prop_flat_map(|bits| prop::collection::vec(large(bits), 2..5)),
        uses in prop::array::uniform4(0..4u8),
        modulus in modulus(),
    ) {
        fn by_trial(moves: &[UBig], target: &UBig) -> usize {
            let [_, .., last] = moves else { return usize::from((target % &moves[0]).is_zero()) };
            let rests = std::iter::successors(Some(target.clone()), |rest| (rest >= last).then(|| rest - last));
            rests.map(|rest| by_trial(&moves[..moves.len() - 1], &rest)).sum()
        }
        let mut moves = moves;
        moves.sort();
        let target: UBig = moves.iter().zip(uses).map(|(value, uses)| value * uses).sum();
        if &target / &moves[1] < 40u8.into() {
            let counted = count_by(Method::Cones, &moves, &target, modulus.as_ref(), &Limits::default());
            prop_assert_eq!(counted, big::reduce(by_trial(&moves, &target).into(), modulus.as_ref()));
        }
        assert_last_move_is_used_or_not(&moves, &(target.sqr() + UBig::ONE));
    }
}
