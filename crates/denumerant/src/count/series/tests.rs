//! The series against the table, where its own difficulties lie. The tests of all methods cover the rest.

use std::num::NonZeroUsize;

use proptest::prelude::*;

use crate::testing::{cases, edgy, on_every_backend};
use crate::{Limits, Method, Moves, Natural, Question, Targets};

/// Moduli that share factors with the exponents, that suit a transform, or that lie at the edge of a kind of
/// coefficient.
fn moduli() -> Vec<&'static str> {
    let sharing = ["1", "2", "3", "4", "97", "30030", "10^9", "2^32", "2^64", "3^40", "101*103", "1009^2", "6*10^40"];
    let suiting = ["257", "7681", "998244353"];
    let edges = ["10^9+7", "2^50-27", "2^50-1", "2^50", "2^61-1", "2^127-1"];
    [&sharing[..], &suiting, &edges].concat()
}

fn counts(question: &Question, method: Method, largest: u64) -> Vec<Natural> {
    let range = Targets::range(0, largest, 1).unwrap();
    question.clone().method(method).counter().unwrap().range(&range).collect::<Result<_, _>>().unwrap()
}

#[test]
fn every_kind_of_modulus() {
    // Repeated moves make the counts so large that no modulus gives way to counting exactly.
    let moves = Moves::new((1..=1100u64).chain((0..3000).map(|i| 1 + i % 7))).unwrap();
    let exact = counts(&Question::new(moves.clone()), Method::Table, 1100);
    for (modulus, limits) in moduli().into_iter().flat_map(|text| on_every_backend().map(move |limits| (text, limits)))
    {
        let modulus: Natural = modulus.parse().unwrap();
        let found = counts(&Question::new(moves.clone()).modulo(modulus.clone()).limits(limits), Method::Series, 1100);
        assert!(
            found.iter().map(|count| count.0.clone()).eq(exact.iter().map(|count| &count.0 % &modulus.0)),
            "{modulus}"
        );
    }
}

#[test]
fn a_long_series_on_several_threads() {
    let question = Question::new("1..40:3,7,500..70000..997".parse().unwrap()).modulo(1000);
    let question = question.limits(Limits::default().threads(NonZeroUsize::new(3)));
    let [series, table] = [Method::Series, Method::Table].map(|method| question.clone().method(method).count(400_000));
    assert_eq!(series.unwrap(), table.unwrap());
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn many_moves_with_stock(
        runs in prop::collection::vec((edgy(30), edgy(600), edgy(4), prop::option::of(edgy(5))), 1..4),
        largest in edgy(2500),
        modulus in prop::option::weighted(0.8, prop::sample::select(moduli())),
    ) {
        let run = |&(first, span, step, stock): &(u64, u64, u64, Option<u64>)| {
            format!("{first}..{}..{step}{}", first + span * step, stock.map_or(String::new(), |most| format!(":{most}")))
        };
        let question = Question::new(runs.iter().map(run).collect::<Vec<_>>().join(",").parse().unwrap());
        let question = Question { modulus: modulus.map(|text| text.parse().unwrap()), ..question };
        prop_assert!(counts(&question, Method::Series, largest) == counts(&question, Method::Table, largest));
    }
}
