//! `ways chance` and `--dice`.

use crate::support::{answer, assert_refused, run_with};

#[test]
fn text_is_in_lowest_terms_and_records_are_not() {
    assert_eq!(answer("chance 10 2 --dice 3d6"), "1/8 = 0.125\n0/1 = 0\n");
    assert_eq!(
        answer("chance 10..11 --dice 3d6 --format csv"),
        "target,count,of,chance\n10,27,216,0.125\n11,27,216,0.125\n"
    );
    let json = r#"{"target":"7","count":"6","of":"36","chance":"0.166666666666667"}"#;
    assert_eq!(run_with(&["chance", "--dice", "2d6", "--format", "json"], b"7").stdout, format!("{json}\n"));
}

#[test]
fn dice_may_be_subtracted_and_reach_negative_totals() {
    assert_eq!(answer("-2..2 --dice 2dF"), "1\n2\n3\n2\n1\n");
    assert_eq!(answer("-3..0 --dice -d2+d2-1"), "0\n1\n2\n1\n");
    assert!(answer("plot 2..12 --dice 2d6 --at-least").starts_with("Rolls of 2d6, that total the target or more\n"));
}

#[test]
fn a_chance_is_that_of_a_real_draw() {
    for (line, chance) in [
        ("100 --at-least --dice 3d6*10", "5/8 "),
        ("10 -m 1..6 --length 3", "1/8 "),
        ("20 -m 1..9:4,10:16 --length 2", "20/221 "),
        ("20 -m 1..9:4,10:16 --length 2 --ordered --check", "20/221 "),
    ] {
        assert!(answer(&format!("chance {line}")).starts_with(chance), "{line}");
    }
}

#[test]
fn what_has_no_chance_is_refused() {
    assert_refused("chance 20 --format csv", 2, "--length");
    assert_refused("chance 6 -m 1..6 --length ..3", 2, "--ordered");
    assert_refused("chance 6 -m 1:2,2,3 --length 3", 2, "--stock");
    assert_refused("chance 4 --dice 2d8/2", 2, "unsupported");
    assert_refused("chance 5 -m 5:1 --length 2", 2, "no way");
    assert_refused("chance 7 --dice 2d6 --mod 5", 2, "--mod");
}

#[test]
fn dice_take_the_place_of_the_moves_and_their_options() {
    for option in ["-m 1,2", "--moves-file x", "--stock 1", "--column value=1", "--length 2", "--ordered"] {
        assert_refused(&format!("7 --dice 2d6 {option}"), 2, option.split(' ').next().unwrap());
    }
    for split in ["--dice 2d6 +3", "--dice=2d6 -1", "--dice 2d6 + 3", "--dice 2d6 *10", "--dice 2d6 / 2"] {
        assert_refused(&format!("7 {split}"), 2, "leave out the spaces");
    }
}
