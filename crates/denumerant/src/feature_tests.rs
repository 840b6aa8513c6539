//! Every question refuses a problem with a feature that no method declares, where it would otherwise answer.

use crate::error::Result;
use crate::testing::HAS_UNDECLARED_FEATURE;
use crate::{Aim, Bounds, Method, Question};

fn question(moves: &str) -> Question {
    Question::new(moves.parse().unwrap())
}

#[track_caller]
fn assert_refused<T>(ask: impl Fn() -> Result<T>) {
    assert!(ask().is_ok());
    HAS_UNDECLARED_FEATURE.set(true);
    let error = ask().err();
    HAS_UNDECLARED_FEATURE.set(false);
    assert!(
        error.as_ref().is_some_and(|error| error.is_invalid() && error.to_string().contains("method")),
        "{error:?}"
    );
}

/// One question for each kind of method.
fn varied_questions() -> [Question; 8] {
    [
        question("3,5,10"),
        question("3,5,10").ordered(true),
        question("3:2,5:1..4,10").length(Bounds::at_most(9)),
        question("3,5,10").within(8),
        question("3,5,10").aim(Aim::AtMost),
        question("3,5,-2:3"),
        question("3,5,-2:3").ordered(true),
        question("1..n").length(Bounds::exactly(3)),
    ]
}

#[test]
fn it_is_not_counted() {
    for question in varied_questions() {
        assert_refused(|| question.count(40));
    }
    assert_refused(|| question("1..n").count(5000));
    assert_refused(|| question("3,5,10").count(0));
    assert_refused(|| question("3:9,5:9").counter()?.all_ways());
    assert_refused(|| question("3:9,5:9").length(Bounds::exactly(4)).chance(14));
    for method in [Method::Table, Method::Waves, Method::Search, Method::Row] {
        assert_refused(|| question("3,5,10").method(method).count(40));
    }
}

#[test]
fn it_is_not_listed_or_sampled() {
    for question in varied_questions() {
        assert_refused(|| question.list(40));
        assert_refused(|| question.sample(40, 1, None));
    }
}

#[test]
fn it_is_not_optimised() {
    for moves in ["3@4,5@6,10@11", "3:2@4,5:1..4@6,-2:3@1"] {
        for target in [0, 1, 20] {
            assert_refused(|| question(moves).fewest(target));
            assert_refused(|| question(moves).length(Bounds::at_most(9)).cheapest(target));
        }
    }
    assert_refused(|| question("3:2@4,5:1..4@6").knapsack(20));
}

#[test]
fn it_has_no_gaps_and_no_formula() {
    for moves in ["3,5", "6,9,20", "11,13,17,19"] {
        assert_refused(|| question(moves).gaps());
        assert_refused(|| question(moves).formula());
    }
}
