//! The waves against halving, where the table cannot reach.

use dashu_int::UBig;
use proptest::prelude::*;

use super::cost::Sizes;
use super::cycles::MOST_WALKED;
use super::kernel::{self, Request};
use super::periods::{Anatomy, waves_of};
use super::roots;
use crate::arith::lanes::on_lanes;
use crate::runtime::{Backend, Budget, Meter};
use crate::testing::{
    assert_agrees_with_plain_table, assert_keeps_to_memory, cases, edgy, modulus, on_every_backend, plain_table,
    question,
};
use crate::{Amount, Method, Natural, Targets};

/// One by one, which picks from each wave, and then in a stream and a range, which keep them all.
fn assert_agrees_with_halving(moves: &[u64], target: &UBig, modulus: Option<&UBig>) {
    let amount = |more: u32| Amount::from(Natural(target + more));
    let expected = question(moves, Method::Halving, modulus).count(amount(7)).unwrap();
    for limits in on_every_backend() {
        let question = question(moves, Method::Waves, modulus).limits(limits);
        assert_eq!(question.count(amount(7)).unwrap(), expected, "{moves:?} at {target} modulo {modulus:?}");
        let (mut counter, range) = (question.counter().unwrap(), Targets::range(amount(0), amount(5000), 1).unwrap());
        assert_eq!(counter.range(&range).nth(7).unwrap().unwrap(), expected, "{moves:?} from {target}, {modulus:?}");
    }
}

/// For each wave that has one pole, at the remainder of `target`.
fn assert_roots_agree_with_rows(moves: &[u64], target: usize) {
    for wave in waves_of(moves).into_iter().filter(|wave| wave.depth == 1) {
        let (anatomy, place) = (Anatomy::new(wave, moves), target % wave.period);
        let prime = roots::primes(wave.period).next().unwrap();
        let request = Request { anatomy: &anatomy, places: &[place], primes: &[prime], scales: &[1] };
        for limits in on_every_backend() {
            let budget = Budget::new(&limits);
            let meter = &mut Meter::new(&budget);
            let row = on_lanes!(budget.backend(), lanes => kernel::coefficients(lanes, &request, meter)).unwrap();
            let sum = on_lanes!(budget.backend(), lanes => roots::sum(lanes, &anatomy, place, prime, meter)).unwrap();
            assert_eq!(sum as i64, (row[0] as i64).rem_euclid(prime as i64), "{moves:?} at {target}, {wave:?}");
        }
    }
}

#[test]
fn roots_agree_with_rows_for_small_moves_and_at_the_ends_of_blocks() {
    for largest in (2..=12).chain(2 * roots::BLOCK as u64 - 2..=2 * roots::BLOCK as u64 + 2) {
        for (step, target) in (1..largest.min(7)).zip(0..) {
            assert_roots_agree_with_rows(&[step, largest], target);
            assert_roots_agree_with_rows(&[1, step, largest], 1000 + target);
        }
    }
}

#[test]
fn long_waves_are_summed_by_roots_for_few_targets_and_in_little_memory() {
    let moves = [200_003, 310_000, 465_030, 524_288];
    let longest = waves_of(&moves).pop().unwrap();
    let by_roots = |targets| Sizes::new(&moves).plan(longest, targets, None, Backend::best()).by_roots;
    assert!(by_roots(1.0) && !by_roots(1000.0));
    let target = 10u64.pow(17) + 3;
    for modulus in [None, Some(&1_000_003u32.into()), Some(&1000u16.into())] {
        let expected = question(&moves, Method::Cones, modulus).count(target).unwrap();
        let limits = crate::Limits::default().max_memory(Some(4 << 20));
        assert_eq!(question(&moves, Method::Waves, modulus).limits(limits).count(target).unwrap(), expected);
    }
}

#[test]
fn the_periods_are_the_common_divisors_of_sets_of_moves() {
    let waves: Vec<_> = waves_of(&[4, 6, 6, 9, 20]).iter().map(|wave| (wave.period, wave.depth)).collect();
    assert_eq!(waves, [(1, 5), (2, 4), (3, 3), (4, 2), (6, 2), (9, 1), (20, 1)]);
}

#[test]
fn deep_poles_and_high_peaks_keep_to_their_bounds() {
    let repeated = |pattern: &[(u64, usize)]| pattern.iter().flat_map(|&(value, times)| vec![value; times]).collect();
    let lists: [Vec<u64>; 7] = [
        (1..=60).collect(),
        repeated(&[(1, 40), (2, 30)]),
        repeated(&[(1, 30), (16, 12), (81, 11)]),
        repeated(&[(1, 1), (64, 25)]),
        repeated(&[(3, 25), (499, 1)]),
        (0..10).map(|power| 1 << power).collect(),
        (300..325).collect(),
    ];
    for moves in lists {
        assert_agrees_with_plain_table(Method::Waves, &moves, &[3001], None);
    }
}

#[test]
fn waves_that_the_table_would_beat_still_keep_to_the_limit_of_memory() {
    let (moves, range) = (Vec::from_iter(1..=90), Targets::range(60, 110, 1).unwrap());
    let table = plain_table(&moves, 110);
    for modulus in [None, Some(&1009u16.into()), Some(&1000u16.into())] {
        assert_keeps_to_memory(&question(&moves, Method::Waves, modulus), |question| {
            for (count, exact) in question.counter()?.range(&range).zip(&table[60..]) {
                assert_eq!(count?.0, crate::arith::big::reduce(exact.clone(), modulus));
            }
            Ok(())
        });
    }
}

#[test]
fn a_prime_modulus_may_be_barely_above_the_depth() {
    for prime in [2u8, 3, 5, 7, 11, 13] {
        for moves in [&[1, 1, 1, 1][..], &[1, 2, 4, 8, 8, 16], &[2, 3], &[1]] {
            assert_agrees_with_plain_table(Method::Waves, moves, &[0, 97, 250], Some(&prime.into()));
        }
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn roots_agree_with_rows(mut moves in prop::collection::vec(edgy(1500), 2..12), target in 0..1usize << 30) {
        moves.sort_unstable();
        assert_roots_agree_with_rows(&moves, target);
    }

    #[test]
    fn huge_targets(
        moves in prop::collection::vec(edgy(120), 1..9),
        (bits, less) in (prop::sample::select(&[20usize, 32, 42, 63, 64, 65, 127, 128, 200][..]), 0..16u8),
        modulus in modulus(),
    ) {
        assert_agrees_with_halving(&moves, &((UBig::ONE << bits) - less), modulus.as_ref());
    }
}

proptest! {
    #![proptest_config(cases(12))]

    /// A factor gives steps several cycles, and a repeated move makes a long wave deep.
    #[test]
    fn rows_long_enough_to_fold(
        long in MOST_WALKED as u64..5 * MOST_WALKED as u64,
        others in prop::collection::vec(edgy(40_000), 1..4),
        factor in prop::sample::select(&[1u64, 2, 6, 35, 4096][..]),
        is_deep in any::<bool>(),
    ) {
        let mut moves: Vec<u64> = [long].iter().chain(&others).map(|value| value.next_multiple_of(factor)).collect();
        moves.extend([long / 3].into_iter().chain(is_deep.then_some(moves[0])));
        let expected = Natural(plain_table(&moves, 150_001).pop().unwrap());
        for limits in on_every_backend() {
            // One target would be summed root by root, so it is asked as the last of many.
            let mut counter = question(&moves, Method::Waves, None).limits(limits).counter().unwrap();
            let range = Targets::range(149_901, 150_001, 1).unwrap();
            prop_assert_eq!(&counter.range(&range).last().unwrap().unwrap(), &expected);
        }
    }
}
