//! Ranges that are kept as ranges, against the same moves written out.

use dashu_int::UBig;
use proptest::prelude::*;

use crate::count::Solver;
use crate::count::identities::{self, Role};
use crate::count::route::{Access, Demand, Job};
use crate::problem::{NormalForm, Progression};
use crate::runtime::Budget;
use crate::testing::{cases, edgy};
use crate::{Aim, Bounds, Limits, Method, Moves, Natural, Question, Way};

fn question(moves: &str) -> Question {
    Question::new(moves.parse().unwrap())
}

fn length() -> impl Strategy<Value = Bounds> {
    (0..5u8, 0..7u64, 0..5u64).prop_map(|(kind, least, more)| match kind {
        0 => Bounds::exactly(least),
        1 => Bounds::at_most(least),
        2 => Bounds::new(least, None).unwrap(),
        3 => Bounds::new(least, Some((least + more).into())).unwrap(),
        _ => Bounds::ANY,
    })
}

fn stock() -> impl Strategy<Value = Bounds> {
    prop_oneof![3 => Just(Bounds::ANY), 2 => Just(Bounds::at_most(1)), 1 => (0..4u64).prop_map(Bounds::at_most)]
}

proptest! {
    #![proptest_config(cases(300))]

    /// The planner prefers a table for such small targets, so each identity is applied here by hand.
    #[test]
    fn every_identity_keeps_the_counts(
        (first, step, len) in (edgy(6), edgy(4), prop::option::weighted(0.3, edgy(30))),
        (stock, length, ordered, largest) in (stock(), length(), any::<bool>(), 0..50u64),
    ) {
        let range = Progression { first: first.into(), step: step.into(), len: len.map(UBig::from), stock };
        let (form, limits) = (NormalForm::of_range(range, length, ordered), Limits::default());
        let (budget, largest) = (Budget::new(&limits), UBig::from(largest));
        let (range, problem, shift) = form.reduce_lone_range(&largest).unwrap();
        let demand = Demand { smallest: UBig::ZERO, largest: largest.clone(), targets: 1.0, access: Access::Any };
        let job = Job::new(&problem, demand.shifted(&shift), None, 0.0, &budget).over(range);
        let mut table = Solver::new(form.written_out(&largest), None, Method::Table);
        let fitting = identities::all(Role::Whole).filter(|identity| identity.handles.covers(job.features));
        for parts in fitting.filter_map(|identity| (identity.parts)(&job)) {
            let mut sum = identities::tests::by_table(parts, &job.demand, &budget);
            for target in [UBig::ZERO, &largest / 2u8, largest.clone()] {
                let mut counts = Vec::new();
                sum.count(&Vec::from_iter(shift.apply(&target)), &mut counts, &budget).unwrap();
                prop_assert_eq!(counts.pop().unwrap_or_default(), table.count(&target, &budget).unwrap());
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn a_range_in_n_counts_as_one_that_ends_at_the_greatest_total(
        (first, step, beside) in (0..5u64, edgy(3), prop::sample::select(&["", "", "", ",7:2", ",0:1", ",3..n..5"][..])),
        (stock, length, ordered) in (stock(), length(), any::<bool>()),
        (target, aim, within) in (edgy(700), prop::sample::select(&[Aim::Exactly, Aim::AtMost][..]), 0..12u8),
    ) {
        let target = if ordered || aim == Aim::AtMost { target % 40 } else { target };
        let ask = |end: &str| {
            let moves: Moves = format!("{first}..n..{step}{beside}").replace('n', end).parse().unwrap();
            let question = Question::new(moves.with_stock(stock.clone())).length(length.clone()).ordered(ordered).aim(aim);
            let question = if within < 3 { question.within(within) } else { question };
            question.modulo(1_000_000_007).count(target).map_err(|error| error.to_string())
        };
        let expected = ask(&(target + 12).to_string());
        prop_assert_eq!(&ask("n"), &expected);
        prop_assert_eq!(&ask("10^12"), &expected);
    }
}

#[test]
fn huge_targets_need_no_list_of_the_moves() {
    let count = |question: Question, target: &str| question.count(target.parse::<Natural>().unwrap()).unwrap().0;
    let n = UBig::from(10u8).pow(30);
    assert_eq!(count(question("1..n").length(Bounds::exactly(3)), "10^30"), (&n * &n + 6u8) / 12u8);
    assert_eq!(count(question("1..n:1").length(Bounds::at_most(2)), "10^30"), &n / 2u8);
    assert_eq!(
        count(question("1..n").length(Bounds::exactly(3)).ordered(true), "10^30"),
        (&n - 1u8) * (&n - 2u8) / 2u8
    );
    assert_eq!(count(question("1..n").ordered(true).modulo(1000), "10^30+1"), UBig::from(376u16));
    assert_eq!(count(question("1..n").length(Bounds::exactly(10u64.pow(15))), "10^15+100"), UBig::from(190_569_292u32));
    let long = |most: &str| question("1..n").length(format!("10^7-5..{most}").parse().unwrap());
    assert_eq!([count(long("10^7-1"), "10^7"), count(long("10^7"), "10^7")], [18u8, 19].map(UBig::from));
    let all = |target| count(question("1..10^9"), target);
    assert_eq!(count(question("2..n"), "3*10^6"), all("3*10^6") - all("3*10^6-1"));
    assert_eq!(count(question("0.5..n..0.5").within(0), "1500000"), all("3*10^6"));
    let refusal = question("1..n..3").count(10u64.pow(9)).unwrap_err();
    assert!(refusal.is_over_limit() && refusal.to_string().contains("one by one"), "{refusal}");
}

#[test]
fn a_stream_of_targets_moves_the_end_along() {
    let targets = [2, 6, 4, 9].map(crate::Amount::from);
    for (question, expected) in [
        (question("0..n").length(Bounds::exactly(3)).ordered(true), [6, 28, 15, 55]),
        (question("1..n").method(crate::unstable::METHODS[1]), [2, 11, 5, 30]),
    ] {
        let mut counter = question.counter().unwrap();
        assert_eq!(targets.each_ref().map(|target| counter.count(target).unwrap()), expected);
        assert!(question.counter().unwrap().each(&targets).map(Result::unwrap).eq(expected));
    }
}

#[test]
fn a_wide_tolerance_reaches_farthest_from_the_most_negative_target() {
    let question = question("0..n").length(Bounds::exactly(1)).within("200%".parse::<crate::Tolerance>().unwrap());
    assert_eq!(question.count(-10).unwrap(), 11);
    let targets = [-10, 1].map(crate::Amount::from);
    assert!(question.counter().unwrap().each(&targets).map(Result::unwrap).eq([11, 4]));
    let range = "-10..0..5".parse().unwrap();
    assert!(question.counter().unwrap().range(&range).map(Result::unwrap).eq([11, 6, 1]));
}

#[test]
fn the_other_questions_end_a_range_at_the_greatest_total() {
    let shown = |way: Result<Way, _>| way.map_err(|error: crate::Error| error.to_string()).unwrap().to_string();
    assert!(question("2..n").list(4).unwrap().map(shown).eq(["4", "2×2"]));
    assert_eq!(question("1..n..2").fewest(9).unwrap().unwrap().uses().len(), 5);
    assert_eq!(question("5..10^9").list(3).unwrap().count(), 0);
    let open = question("1..n");
    let refusals = [
        (open.clone().length(Bounds::exactly(2)).chance(5).map(drop), "a chance"),
        (open.clone().aim(Aim::AtLeast).count(5).map(drop), "no greatest total"),
        (open.formula().map(drop), "no greatest total"),
        (open.gaps().map(drop), "no greatest total"),
        (question("1..n,-1:1").count(5).map(drop), "negative moves"),
        (question("1..n:1..2").list(5).map(drop), "a least stock"),
    ];
    for (result, cause) in refusals {
        assert!(
            result.as_ref().is_err_and(|error| error.is_invalid() && error.to_string().contains(cause)),
            "{result:?}"
        );
    }
}

#[test]
fn a_long_range_is_still_its_moves() {
    let (range, listed) = ("7,0..5000,9".parse::<Moves>().unwrap(), [7].into_iter().chain(0..=5000).chain([9]));
    let listed = Moves::new(listed).unwrap();
    assert!(range == listed && range.as_slice() == listed.as_slice());
    assert!(range.with_stock(Bounds::exactly(1)).as_slice() == listed.with_stock(Bounds::exactly(1)).as_slice());
    let thirds: Moves = "1/3..2000..1/3:2@5".parse().unwrap();
    let item = &thirds.as_slice()[5];
    assert_eq!(format!("{}:{}@{}", item.value(), item.stock(), item.price().unwrap()), "2:0..2@5");
}
