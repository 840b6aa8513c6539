use proptest::prelude::*;

use crate::testing::cases;
use crate::{Amount, Bounds, Error, Moves, Targets};

fn targets(word: &str) -> Result<String, Error> {
    let all: Vec<String> = Targets::parse_list(word)?.iter().flat_map(Targets::iter).map(|t| t.to_string()).collect();
    Ok(all.join(" "))
}

fn moves(text: &str) -> Result<String, Error> {
    let moves: Moves = text.parse()?;
    let shown = moves.as_slice().iter().map(|item| {
        let name = item.name().map_or(String::new(), |name| format!("{name}="));
        let stock = if item.stock().is_any() { String::new() } else { format!(":{}", item.stock()) };
        format!("{name}{}{stock}", item.value())
    });
    Ok(shown.collect::<Vec<_>>().join(" "))
}

#[test]
fn every_spelling_of_a_number() {
    for (text, value) in [
        ("10_000", "10000"),
        ("007", "7"),
        ("+5", "5"),
        ("27.30", "27.30"),
        (".5", "0.5"),
        ("-0.05", "-0.05"),
        ("−3", "-3"),
        ("1E4", "10000"),
        ("1.5e+3", "1500"),
        ("25e-2", "0.25"),
        ("10^9+7", "1000000007"),
        ("2*10^5", "200000"),
        ("2^64", "18446744073709551616"),
        ("-2^2", "-4"),
        ("0.5^2+1", "1.25"),
        ("0^0", "1"),
        ("1^99999999999999999999999", "1"),
        ("3-5*2", "-7"),
        ("2/4", "2/4"),
        ("-3/8", "-3/8"),
        ("92+5/8", "92+5/8"),
        ("-1-3/8", "-1-3/8"),
        ("1/2+1/3+1/6", "1"),
        ("10^3-1/2", "1999/2"),
        ("0.5+1/2^3", "5/8"),
    ] {
        assert_eq!(text.parse::<Amount>().unwrap().to_string(), value, "{text}");
    }
}

#[test]
fn malformed_numbers_are_named() {
    for text in [
        "", "twenty", "1x3", "2^3^2", "1_", "_1", "1__0", "5.", "1e", "2^-1", "2^0.5", "--1", "1+", "10**3", "٣",
        "1/0", "1/2/3", "1/2*3", "1.5/2", "1/", "92-5/8", "-1+3/8",
    ] {
        let error = text.parse::<Amount>().unwrap_err();
        assert!(error.is_invalid() && error.to_string().contains(text), "{text}: {error}");
    }
}

#[test]
fn vast_numbers_are_over_the_limit() {
    let long_sum = ["10^99999"; 200].join("+");
    for text in ["10^99999999999", "1e1000001", "1e-99999", "0.1^99999", "10^900000*10^900000", "1/10^10001", &long_sum]
    {
        assert!(text.parse::<Amount>().unwrap_err().is_over_limit(), "{text}");
    }
}

#[test]
fn commas_with_one_reading() {
    for (word, read) in [
        ("1,000,000", "1000000"),
        ("-1,000.50", "-1000.50"),
        ("20,13,0", "20 13 0"),
        ("20,", "20"),
        ("1.5,2.5", "1.5 2.5"),
        ("1..3,7", "1 2 3 7"),
        ("0.125,3", "0.125 3"),
        ("3.316,1.2", "3.316 1.2"),
        ("0..2,000,000..1,000,000", "0 1000000 2000000"),
    ] {
        assert_eq!(targets(word).unwrap(), read);
    }
}

#[test]
fn commas_in_doubt_show_each_reading() {
    for (word, readings) in [
        ("1,000", &["`1000`", "`1.000`"][..]),
        ("27,30", &["`27.30`", "`27 30`"]),
        ("27,05", &["`27.05`"]),
        ("3.316,12", &["`3316.12`", "`3.316 12`"]),
        ("-1.234.567,05", &["`-1234567.05`"]),
        ("1.000,500", &["`1000.500`", "`1.000 500`"]),
        ("100,200,300", &["`100200300`", "`100 200 300`"]),
        ("1,00,000", &["no reading"]),
        ("1,,2", &["no reading"]),
    ] {
        let message = targets(word).unwrap_err().to_string();
        assert!(readings.iter().all(|reading| message.contains(reading)), "{message}");
    }
}

#[test]
fn ranges() {
    assert_eq!(targets("-2..2").unwrap(), "-2 -1 0 1 2");
    assert_eq!(targets("0..11..5").unwrap(), "0 5 10");
    assert_eq!(targets("1..2..0.5").unwrap(), "1.0 1.5 2.0");
    for text in ["9..3", "0..5..0", "0..5..-1", "0.0..1.0", "1...5", "1..", "..1", "1..2..3..4"] {
        assert!(targets(text).unwrap_err().is_invalid(), "{text}");
    }
}

#[test]
fn lists_of_moves() {
    assert_eq!(moves("10, 5 3,").unwrap(), "10 5 3");
    assert_eq!(moves("100,200,300").unwrap(), "100 200 300");
    assert_eq!(moves("try=5,drop-goal=3:2").unwrap(), "try=5 drop-goal=3:0..2");
    assert_eq!(moves("1..5..2:1..,0.10:1..7").unwrap(), "1:1.. 3:1.. 5:1.. 0.10:1..7");
    for text in
        ["", "1,000", "250 500 1,500", "a=1..3", "a=", "=3", "3:", "3:1.5", "3:5..2", "3@", "3@-1", "3@1/2", "[3"]
    {
        assert!(moves(text).unwrap_err().is_invalid(), "{text}");
    }
    assert_eq!(moves("[6pack=6, INV/7=-7:1@0.50, 0:unlimited]").unwrap(), "6pack=6 INV/7=-7:0..1 0");
    assert_eq!(moves("1/4..1..1/4 1+1/2 1/2").unwrap(), "1/4 1/2 3/4 1 1+1/2 1/2");
    for (text, mended) in
        [("20=7", "`20:7`"), ("1 3/8", "`1+3/8`"), ("2,a=-1 3/8:2", "`-1-3/8`"), ("92-5/8", "`92+5/8`")]
    {
        assert!(moves(text).unwrap_err().to_string().contains(mended), "{text}");
    }
    for text in ["1..10^15", "10^99999..10^99999+9999"] {
        assert!(text.parse::<Moves>().and_then(|moves| moves.all().map(drop)).unwrap_err().is_over_limit(), "{text}");
    }
}

#[test]
fn a_stock_of_zero_takes_a_value_out_of_the_ranges() {
    for (text, read) in [
        ("1..5,4:0", "1 2 3 5"),
        ("5:0,1.0:0..0,1..5:2", "2:0..2 3:0..2 4:0..2"),
        ("1..4,3..6,3..4:0,4:2", "1 2 5 6 4:0..2"),
        ("-1..1..1/2,0:0,0.5:0", "-1 -1/2 1"),
        ("1..5..2,2:0,9:0", "1 3 5 2:0..0 9:0..0"),
        ("1..2,two=2:0,7,7:0", "1 2 two=2:0..0 7 7:0..0"),
        // Of a long range, the first two moves are listed.
        ("1..n,2:0,4:0", "1 3 5 6"),
        ("1..10^9,10^6:0", "1 2 1000001 1000002"),
    ] {
        assert_eq!(moves(text).unwrap(), read, "{text}");
    }
    for text in ["1..2,1..2:0", "1..n,2..n..2:0"] {
        assert!(moves(text).unwrap_err().is_invalid(), "{text}");
    }
    let overlapping = format!("1..10^5:0{}", ",0..10^5..10^5".repeat(1000));
    assert!(moves(&overlapping).unwrap_err().is_over_limit());
}

#[test]
fn a_time_is_refused_with_the_advice_to_write_seconds() {
    for error in [targets("10:00"), targets("1:02:03..2:00:00"), moves("3:53,4:05"), moves("4:00"), moves("1:10:30")] {
        assert!(error.unwrap_err().to_string().contains("write all times in seconds"));
    }
}

#[test]
fn bounds() {
    for (text, shown) in [("3", "3..3"), ("2..5", "2..5"), ("2..", "2.."), ("..5", "0..5")] {
        assert_eq!(text.parse::<Bounds>().unwrap().to_string(), shown);
    }
    for text in ["..", "5..2", "-1", "1.5", "1..2..3", "1...3"] {
        assert!(text.parse::<Bounds>().unwrap_err().is_invalid(), "{text}");
    }
}

#[test]
fn equal_amounts_hash_alike() {
    let amounts = ["1.5", "1.50", "3/2", "6/4", "1+1/2", "2"].map(|text| text.parse::<Amount>().unwrap());
    assert_eq!(std::collections::HashSet::from(amounts).len(), 2);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn an_amount_reads_back_as_it_prints(units: i128, dropped_bits in 0..128u32, decimals in 0..50u32) {
        let units = units >> dropped_bits;
        let amount = Amount::new(units, decimals);
        let read: Amount = amount.to_string().parse().unwrap();
        prop_assert_eq!((read.decimals(), read.units), (decimals, amount.units));
    }
}

#[test]
fn a_stock_after_the_price_is_shown_in_its_place() {
    assert!("10@60:1".parse::<crate::Moves>().unwrap_err().to_string().ends_with("write `10:1@60`"));
}
