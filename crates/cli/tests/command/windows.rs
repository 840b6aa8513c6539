//! `--within`, `--at-least`, `--at-most`, and ranges of totals.

use crate::support::{answer, assert_refused};

const ITEMS: &str = "-m A=99.50:1,B=60.25:1,C=40.10:1";

#[test]
fn a_count_takes_in_every_total_that_meets_the_target() {
    assert_eq!(answer("0..6 --at-most"), "1\n1\n1\n2\n2\n3\n4\n");
    assert_eq!(answer(&format!("100 --within 1% {ITEMS}")), "2\n");
    assert_eq!(answer(&format!("100 --within 1 --at-least {ITEMS}")), "1\n");
}

#[test]
fn a_way_shows_its_total_wherever_totals_may_differ() {
    for window in ["99..101", "99.5..100.35", "100 --within 0.5"] {
        assert_eq!(answer(&format!("list {window} {ITEMS}")), "99.50 = A\n100.35 = B + C\n", "{window}");
    }
    assert_eq!(answer("list 1,250.00..1,260.00 -m 1255.50"), "1255.50 = 1255.50\n");
    assert_eq!(answer("list 7 --at-least --limit 2"), "8 = 5 + 3\n9 = 3×3\n");
    assert_eq!(answer(&format!("sample 100 --within 1 --at-most {ITEMS}")), "99.50 = A\n");
}

#[test]
fn a_range_with_a_step_has_only_those_totals() {
    assert_refused(&format!("list 99..101..1 {ITEMS}"), 1, "no way reaches");
    assert_refused("list 7 --within 0.5 --at-most", 1, "no way reaches `7` or up to 0.5 less");
}

#[test]
fn a_tolerance_puts_length_before_distance_unless_the_nearest_is_asked_for() {
    assert_eq!(answer(&format!("fewest 100.30 --within 1 {ITEMS}")), "1 move for 99.50 (-0.80): A\n");
    assert_eq!(answer(&format!("fewest 100.30 --within 1 --nearest {ITEMS}")), "2 moves for 100.35 (+0.05): B + C\n");
}

#[test]
fn what_does_not_combine_is_refused_by_name() {
    for command in ["count", "chance", "sample"] {
        assert_refused(&format!("{command} 20 --at-least"), 2, "--stock");
    }
    assert_refused("list 10..20 --within 1", 2, "--within");
    assert_refused("20 --at-least --at-most", 2, "--at-most");
    assert_refused("20 --within -1", 2, "--within");
    assert_refused("0.5..1.5", 2, "step");
    assert_refused("sample 0.5..1.5", 2, "one target");
}
