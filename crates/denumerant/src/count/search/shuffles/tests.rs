use proptest::prelude::*;

use super::*;
use crate::testing::{bounds, cases, edgy, modulus};
use crate::{Amount, Limits, Method, Move, Moves, Natural, Question, Targets};

/// One use at a time, after those of the most frequent move.
fn plain_shuffles(uses: &[UBig]) -> UBig {
    let mut uses = uses.to_vec();
    uses.sort();
    let (mut length, mut count) = (uses.pop().unwrap(), UBig::ONE);
    for used in uses.iter().flat_map(|uses| 1..=u64::try_from(uses).unwrap()) {
        length += 1u8;
        count = count * &length / used;
    }
    count
}

/// Moduli with repeated primes, and with large primes that only a factor of a ratio brings to light.
fn any_modulus() -> impl Strategy<Value = UBig> {
    let primes = prop::sample::select(&[2u64, 2, 2, 3, 3, 5, 7, 61, 101, 257, 65_537, (1 << 61) - 1][..]);
    let product = prop::collection::vec(primes, 0..9).prop_map(|primes| primes.into_iter().map(UBig::from).product());
    prop_oneof![3 => product, 1 => modulus().prop_map(|modulus| modulus.unwrap_or(UBig::from(10u8).pow(40)))]
}

/// Mixes that are mostly near one another. The first move's uses may be about a large prime, a word's end or beyond.
fn mixes() -> impl Strategy<Value = Vec<Vec<UBig>>> {
    let lift = prop::sample::select(&[0u128, 0, 65_500, (1 << 61) - 40, (1 << 64) - 200, 1 << 100][..]);
    let change = prop_oneof![6 => -2..3i64, 1 => -150..150i64];
    let changes = prop::collection::vec(prop::collection::vec(change, 4), 1..25);
    (lift, prop::collection::vec(edgy(300), 1..5), changes).prop_map(|(lift, mut uses, changes)| {
        let next = |change: Vec<i64>| {
            uses.iter_mut().zip(change).for_each(|(uses, change)| *uses = uses.saturating_add_signed(change));
            let mut mix = Vec::from_iter(uses.iter().map(|&uses| UBig::from(uses)));
            mix[0] += lift;
            mix
        };
        changes.into_iter().map(next).collect()
    })
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_arithmetic_adds_up_the_same_shuffles(mixes in mixes(), modulus in any_modulus()) {
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let meter = &mut Meter::new(&budget);
        let wilson = Wilson::new(&modulus, &UBig::from(u128::MAX), 4).filter(|wilson| wilson.cost.seconds < 1e-3);
        let wilson = wilson.map(|mut wilson| {
            wilson.factors_of_a_start = 20.0;
            wilson
        });
        let mut sums = [ShuffleSum::exact(), ShuffleSum::modulo(&modulus, None), ShuffleSum::modulo(&modulus, wilson)];
        for total in mixes.chunks(10) {
            let expected: UBig = total.iter().map(|uses| plain_shuffles(uses)).sum();
            for (sum, modulus) in sums.iter_mut().zip([None, Some(&modulus), Some(&modulus)]) {
                total.iter().for_each(|uses| sum.add(uses.clone(), meter).unwrap());
                prop_assert_eq!(sum.take(meter).unwrap(), big::reduce(expected.clone(), modulus));
            }
        }
    }

    #[test]
    fn the_walk_agrees_with_the_table(
        moves in prop::collection::vec((edgy(9), bounds(40)), 1..4),
        length in bounds(150),
        target in 0..200u64,
        modulus in prop::option::of(any_modulus()),
    ) {
        let moves = Moves::new(moves.into_iter().map(|(value, stock)| Move::new(value).with_stock(stock))).unwrap();
        let question = Question { modulus: modulus.map(Natural), ..Question::new(moves).length(length).ordered(true) };
        let targets = Targets::range(target, target + 3, 1).unwrap();
        let [walked, tabled] = [Method::Search, Method::Table].map(|method| {
            Vec::from_iter(question.clone().method(method).counter().unwrap().range(&targets).map(Result::unwrap))
        });
        prop_assert_eq!(walked, tabled);
    }
}

fn count(target: &str, moves: &str, length: &str, modulus: Option<u64>) -> UBig {
    let question = Question::new(moves.parse().unwrap()).length(length.parse().unwrap()).ordered(true);
    let question = Question { modulus: modulus.map(Natural::from), ..question };
    question.count(target.parse::<Amount>().unwrap()).unwrap().0
}

#[test]
fn few_mixes_are_counted_at_any_target() {
    let target = UBig::from(10u8).pow(18);
    let with_twos = |twos: u8| plain_shuffles(&[&target - 2 * twos, twos.into()]);
    assert_eq!(count("10^18", "1,2:5", "0..", None), (0..=5).map(with_twos).sum());
    assert_eq!(count("10^18", "1,2", "10^18-7..10^18-3", None), (3..=7).map(with_twos).sum());
    assert_eq!(count("10^18", "1,2", "5*10^17+3", None), plain_shuffles(&[6u8.into(), &target / 2u8 - 3u8]));
    assert_eq!(
        count("10^18", "1,2:900", "0..", Some(720)),
        count("10^18", "1,2:900", "0..", None) % UBig::from(720u16)
    );
    // C(2pᵏ, pᵏ) ≡ 2 modulo p³, by the theorems of Wolstenholme and Ljunggren.
    assert_eq!(count("3*7^30", "1,2", "2*7^30", Some(343)), 2u8.into());
}
