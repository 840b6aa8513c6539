//! `cheapest`, `knapsack`, `--best`, and the prices and names of ways.

use crate::support::{answer, assert_refused, run, run_with};

const PACKS: &str = "-m 100@0.40,250@0.75,500@1";

#[test]
fn a_line_leads_with_what_is_ranked() {
    assert_eq!(answer(&format!("cheapest 1050 {PACKS}")), "2.95: 500 + 250 + 3×100\n");
    assert_eq!(answer(&format!("cheapest 1050 --at-least {PACKS}")), "2.40 for 1100 (+50): 2×500 + 100\n");
    assert_eq!(answer(&format!("cheapest 260 --nearest {PACKS}")), "0.75 for 250 (-10): 250\n");
    assert_eq!(answer(&format!("knapsack 620 --stock 1 {PACKS}")), "1.40 for 600 (-20): 500 + 100\n");
    assert_eq!(answer(&format!("fewest 600 0 {PACKS}")), "2 moves: 500 + 100 @ 1.40\n0 moves @ 0.00\n");
}

#[test]
fn a_knapsack_needs_a_stock_but_no_prices() {
    for remedy in ["--stock 1 ", "--stock unlimited "] {
        assert_refused("knapsack 50 -m 10@60,20@100,30@120 --format csv", 2, remedy);
    }
    assert_eq!(answer("knapsack 50 --stock unlimited -m 10@60,20@100,30@120"), "300: 5×10\n");
    assert_eq!(
        answer("knapsack 20 --stock 1 -m 5,7,12 --format csv"),
        "target,total,length,price,5,7,12\n20,19,2,19,0,1,1\n"
    );
}

#[test]
fn ways_show_a_price_only_if_every_move_has_one() {
    assert_eq!(answer("list 13 -m 3@0.9,10@1.50"), "10 + 3 @ 2.40\n");
    assert_eq!(answer("sample 13 -m 3@0.9,10@1.50"), "10 + 3 @ 2.40\n");
    assert_eq!(answer("list 13 -m 3@0.9,10"), "10 + 3\n");
    assert_refused("cheapest 13 -m 3@0.9,10 --format csv", 2, "`10`");
}

#[test]
fn records_have_the_price_after_the_length() {
    let records = |format| run(&format!("cheapest 6..7 -m price=3@1.5,b=5@2 --format {format}")).stdout;
    assert_eq!(records("csv"), "target,total,length,price,price (2),b\n6,6,2,3.0,2,0\n7,,,,,\n");
    assert!(records("json").lines().eq([
        r#"{"target":"6","total":"6","length":"2","price":"3.0","uses":["2","0"],"names":["price"]}"#,
        r#"{"target":"7","total":null,"length":null,"price":null,"uses":null,"names":null}"#,
    ]));
    assert_eq!(answer("list 3 -m price=3 --format csv"), "total,length,price\n3,1,1\n");
}

#[test]
fn names_in_json_are_escaped_and_in_the_order_given() {
    let file = "name;value\na\\\"b;1\nunused;9\n\u{1b}é;2\n".as_bytes();
    let run = run_with(&["list", "3", "--stock", "1", "--moves-file", "-", "--format", "json"], file);
    assert!(run.stdout.ends_with(concat!(r#""names":["a\\\"b","\u001bé"]}"#, "\n")), "{run:?}");
    assert!(answer("list 0 -m a=1 --format json").contains(r#""names":[]"#));
}

#[test]
fn the_best_few_come_in_order_for_each_target() {
    assert_eq!(answer("fewest 13 10 --best 5"), "2 moves: 10 + 3\n3 moves: 2×5 + 3\n1 move: 10\n2 moves: 2×5\n");
    assert_eq!(answer(&format!("cheapest 500 --best 2 {PACKS}")), "1.00: 500\n1.50: 2×250\n");
    assert_eq!(answer("knapsack 5 --best 10^30 -m 2:1@3,4:1@5"), "5 for 4 (-1): 4\n3 for 2 (-3): 2\n0 for 0 (-5)\n");
    assert_refused("fewest 20 --best 0", 2, "--best");
}

#[test]
fn an_empty_mix_that_wins_gets_one_note() {
    let cheapest = run(&format!("cheapest 600 700 --at-most {PACKS}"));
    assert_eq!(cheapest.stdout, "0.00 for 0 (-600)\n0.00 for 0 (-700)\n");
    assert!(cheapest.stderr.lines().count() == 1 && cheapest.stderr.contains("empty"), "{cheapest:?}");
    for line in ["cheapest 0 -m 1@1", "fewest 0 --stock 1 -m 5,-5", "fewest 3 --within 3"] {
        assert!(run(line).stderr.contains("--length 1.."), "{line}");
    }
    assert_eq!(run("fewest 0").stderr, "");
}

#[test]
fn none_names_only_options_that_would_help() {
    for (line, words) in [
        ("cheapest 7 -m 3@1,5@2", "are 6 and 8 (--at-least and --nearest allow another)\n"),
        ("cheapest 7 -m 3:1@1", "is 3 (--nearest)\n"),
        ("knapsack 7 -m 9:1..@1", "no mix totals 7 or less; the lowest total is 9\n"),
        ("fewest 7 --within 0.5", "raise --within, or give --nearest in its place\n"),
    ] {
        let run = run(line);
        assert!(run.code == 1 && run.stdout == "none\n" && run.stderr.ends_with(words), "{line}: {run:?}");
    }
}
