//! Every fast method against the plain table.

mod options;
mod ranges;
pub(super) mod routes;

use proptest::prelude::*;

use crate::arith::big;
use crate::problem::{Problem, bound};
use crate::testing::{assert_agrees_with_plain_table, cases, edgy, modulus, plain_table, question};
use crate::{Method, Targets};

const METHODS: &[Method] =
    &[Method::Auto, Method::Table, Method::Waves, Method::Halving, Method::Series, Method::Cones];

#[test]
fn all_small_inputs() {
    let targets: Vec<u64> = (0..=30).collect();
    for &method in METHODS {
        for subset in 1..1u32 << 6 {
            let moves: Vec<u64> = (1..=6).filter(|a| subset >> (a - 1) & 1 == 1).collect();
            assert_agrees_with_plain_table(method, &moves, &targets, None);
        }
    }
}

#[test]
fn a_long_range_slides_its_window() {
    let moves = [3, 17, 64, 1000, 2049, 5000];
    let table = plain_table(&moves, 70_000);
    for &method in &[Method::Auto, Method::Table] {
        let mut counter = question(&moves, method, None).counter().unwrap();
        let counts = counter.range(&Targets::range(5, 70_000, 3).unwrap()).map(|count| count.unwrap().0);
        assert!(counts.eq(table[5..].iter().step_by(3).cloned()));
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn few_moves(
        moves in prop::collection::vec(edgy(300), 1..7),
        targets in prop::collection::vec(edgy(30_000), 1..5),
        modulus in modulus(),
    ) {
        for &method in METHODS {
            assert_agrees_with_plain_table(method, &moves, &targets, modulus.as_ref());
        }
    }

    #[test]
    fn the_bound_holds_and_is_close(mut moves in prop::collection::vec(edgy(2000), 1..60), largest in edgy(3000)) {
        moves.sort_unstable();
        let most = plain_table(&moves, largest).iter().map(big::log2).fold(0.0, f64::max);
        let bits = bound::bits(&Problem::plain(moves), &largest.into());
        prop_assert!(most <= bits && bits < most + 24.0, "{most} against {bits}");
    }
}

#[test]
fn a_common_factor_that_would_overrun_is_refused() {
    let hasty = crate::Limits::default().max_time(Some(std::time::Duration::from_millis(100)));
    let question = crate::Question::new("2^2000000+1, 2^1900000+3".parse().unwrap()).limits(hasty);
    for error in [question.count(5).unwrap_err(), question.formula().unwrap_err()] {
        assert!(error.is_over_limit() && error.to_string().contains("Euclid"), "{error}");
    }
}

#[test]
fn words_and_single_counts_take_turns() {
    let scattered: Vec<crate::Amount> = (0..30_000u64).map(|i| (i * 7919 % 20_000).into()).collect();
    for (moves, modulus) in [
        (&[3, 5, 10][..], None),
        (&[1, 2, 3, 4, 5, 6, 7, 9], None),
        (&[1, 2, 3], Some(1000u32.into())),
        (&[4, 6], None),
    ] {
        let table: Vec<_> =
            plain_table(moves, 20_000).into_iter().map(|count| big::reduce(count, modulus.as_ref())).collect();
        let drain = |mut counts: crate::Counts<'_>| {
            let mut found: Vec<dashu_int::UBig> = Vec::new();
            loop {
                found.extend(counts.next_words().unwrap().into_iter().flatten().map(Into::into));
                let Some(count) = counts.next() else { return found };
                found.push(count.unwrap().0);
            }
        };
        let mut counter = question(moves, Method::Table, modulus.as_ref()).counter().unwrap();
        assert!(drain(counter.range(&Targets::range(0, 20_000, 1).unwrap())) == table, "{moves:?}");
        assert!(drain(counter.each(&scattered)).iter().eq((0..30_000).map(|i| &table[i * 7919 % 20_000])), "{moves:?}");
    }
}
