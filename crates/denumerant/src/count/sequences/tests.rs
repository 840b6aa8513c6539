//! Every route against the plain recurrence.

use dashu_int::UBig;
use proptest::prelude::*;

use crate::arith::big;
use crate::testing::{cases, edgy, modulus, on_every_backend, question};
use crate::{Amount, Method, Targets};

const METHODS: &[Method] = &[Method::Table];

fn plain_recurrence(moves: &[u64], largest: u64, modulus: Option<&UBig>) -> Vec<UBig> {
    let mut row = vec![big::reduce(UBig::ONE, modulus)];
    for total in 1..=largest {
        let earlier = moves.iter().filter_map(|&a| total.checked_sub(a)).map(|rest| &row[rest as usize]);
        row.push(big::reduce(earlier.sum(), modulus));
    }
    row
}

/// Checks `targets` alone, as a list, as a stream and as the end of a range long enough to be planned as one.
fn assert_agrees(moves: &[u64], targets: &[u64], modulus: Option<&UBig>) {
    let largest = *targets.iter().max().unwrap();
    let row = plain_recurrence(moves, largest, modulus);
    let expected: Vec<UBig> = targets.iter().map(|&target| row[target as usize].clone()).collect();
    let amounts: Vec<Amount> = targets.iter().map(|&target| target.into()).collect();
    let first = largest.saturating_sub(if modulus.is_some() { 4200 } else { 70 });
    for (&method, limits) in METHODS.iter().flat_map(|method| on_every_backend().map(move |limits| (method, limits))) {
        let context = format!("{method} on {:?} for {moves:?} modulo {modulus:?}", limits.backend);
        let question = question(moves, method, modulus).ordered(true).limits(limits);
        let mut counter = question.counter().unwrap();
        assert_eq!(question.count(largest).unwrap().0, row[largest as usize], "{context}");
        assert_eq!(counter.each(&amounts).map(|count| count.unwrap().0).collect::<Vec<_>>(), expected, "{context}");
        let stream: Vec<UBig> = targets.iter().map(|&target| counter.count(target).unwrap().0).collect();
        assert_eq!(stream, expected, "{context}");
        let range = counter.range(&Targets::range(first, largest, 1).unwrap()).map(|count| count.unwrap().0);
        assert!(range.eq(row[first as usize..].iter().cloned()), "{context}");
    }
}

#[test]
fn all_small_inputs() {
    let targets: Vec<u64> = (0..=40).collect();
    for subset in 1..1u32 << 6 {
        let moves: Vec<u64> = (1..=6).filter(|a| subset >> (a - 1) & 1 == 1).collect();
        assert_agrees(&moves, &targets, None);
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn lone_moves_and_runs(
        mut moves in prop::collection::vec(edgy(300), 1..5),
        runs in prop::collection::vec((edgy(100), edgy(9), edgy(12)), 0..3),
        targets in prop::collection::vec(edgy(6000), 1..5),
        modulus in modulus(),
    ) {
        moves.extend(runs.iter().flat_map(|&(first, step, length)| (0..length).map(move |i| first + i * step)));
        assert_agrees(&moves, &targets, modulus.as_ref());
    }
}
