//! The forms of a number.

use super::*;

#[test]
fn credits_as_statements_write_them() {
    let credits = [
        "-200", "−200", "–200", "-$200", "$-200", "($200)", " $ (200)", "(200 $)", "-2E+02", "200-", "$200-", "200 CR",
        "200Cr.", "$200 cr", "200- $", "200 $-",
    ];
    assert_read(
        &credits.map(|cell| (format!("name;amount\nsale;$300\nrefund;{cell}\n"), "stock 1", "sale=300,refund=-200")),
    );
    assert_read(&credits.map(|cell| (format!("{cell}\n300\n"), "", "-200,300")));
    assert_read(&[
        ("$1,100.00\n($1,150.00)\n", "", "1100.00,-1150.00"),
        ("a;9,00 S\nb;1,50 H\nc;=\"7\"\n", "", "a=9.00,b=-1.50,c=7"),
        ("a;190.59 DR\nb;1,190.59 CR\nc;+5\nd;20.-\n", "", "a=190.59,b=-1190.59,c=5,d=20"),
        ("0\n$0.00\n $-   \n-0\n5\n", "", "0,0.00,0,0,5"),
    ]);
    let others =
        ["(-200)", "--200", "(200", "RS-232", "(2^3+1)", "-(200)", "(+200)", "-200 CR", "200-DR", "CR 200", "20%"];
    assert_refused(&others.map(|cell| (format!("name;amount\na;5\nb;{cell}\nc;7\n"), "stock 1", "is not a number")));
}

#[test]
fn fractions_as_people_type_them() {
    assert_read(&[
        ("92 5/8\n14 1/2\n", "", "92+5/8,14+1/2"),
        ("92 ⅝ 3\n1/2 4\n7 1\n", "", "92+5/8:3,1/2:4,7:1"),
        ("stud 92 5/8\nblock 14½\n", "", "stud=92+5/8,block=14+1/2"),
        ("3/8\n1+3/8\n1½\n¾\n2\n1⁄4\n0.5\n", "", "3/8,1+3/8,1+1/2,3/4,2,1/4,0.5"),
        ("Length,Qty\n92 5/8,3\n-1 3/8,2\n(1/2),1\n", "", "92+5/8:3,-1-3/8:2,-1/2:1"),
        ("weight\n1/2 kg\n1¼ kg\n", "", "1/2,1+1/4"),
        ("size,price\n1/2,5\n3/4,10\n", "", "1/2,3/4"),
    ]);
    assert_refused(&["92-5/8", "-1+3/8", "1/0"].map(|cell| (format!("{cell}\n3\n"), "", "line 1")));
    let others = ["01/02", "1/2/2026", "1 11/8", "1.5/2", "92 5/8\"", "about 3", "#N/A"];
    assert_refused(&others.map(|cell| (format!("length\n3\n{cell}\n"), "", "line 3")));
    assert_refused(&["1/2,5\n3/4,10\n", "(1),5\n(2),10\n"].map(|file| (file, "", "unclear")));
}

#[test]
fn a_mark_that_nothing_settles_is_a_doubt() {
    assert_refused(&[
        (
            "value;stock\n1.000;2\n500;1\n",
            "",
            "line 2: `1.000` may have decimals or thousands; to read it with decimals, give <decimal point>",
        ),
        ("value,stock\n1.500,2\n250,1\n", "", "decimals or thousands"),
        ("value;stock\n5;1,000\n", "", "decimals or thousands"),
        ("amount\n(1.000)\n5\n", "", "decimals or thousands"),
    ]);
    assert_read(&[
        ("value;stock\n1.000;2\n500;1\n", "decimal comma", "1000:2,500:1"),
        ("size;price\n1.000;2,50\n", "cheapest", "1000@2.50"),
    ]);
}

#[test]
fn stocks_prices_and_units_that_make_no_sense_are_refused_with_their_line() {
    assert_refused(&[
        ("value,stock\n\n\n10,\n5,4\n", "", "line 4: a blank stock"),
        ("value,stock\r\n3,2\r\n5,some\r\n", "", "line 3: `some` is no stock"),
        ("value,stock\n3,2.5\n", "", "`2.5` is no stock"),
        ("value,stock\n3,-2\n", "", "`-2` is no stock"),
        ("value,stock\n5,1/2\n", "", "`1/2` is no stock"),
        ("value\n£1\n50p\n", "", "line 3: `50p` and `£1` on line 2 differ in unit"),
        ("value\n1\n50p\n", "", "line 3: `50p` and `1` on line 2"),
        ("size,price\n5,\n6,1\n", "cheapest", "line 2: the price is blank"),
        ("size,price\n5,-1\n", "cheapest", "line 2: the price `-1`"),
        ("size,price\n5,1/2\n", "cheapest", "line 2: the price `1/2`"),
        ("size,price\n5,$1\n6,€1\n", "cheapest", "differ in unit"),
    ]);
    assert_read(&[("value,stock\n5,\n3,unlimited\n", "stock 1", "5,3:unlimited")]);
}

#[test]
fn binary_noise_is_dropped_and_true_digits_are_kept() {
    let cases = [
        ("64.09999999999999", "64.1"),
        ("0.30000000000000004", "0.3"),
        ("-34.559999999999945", "-34.56"),
        ("99.99999999999999", "100"),
        ("123456789012.34999", "123456789012.35"),
        ("1.0078250320722", "1.0078250320722"),
        ("0.3333333333333333", "0.3333333333333333"),
        ("0.100000000001", "0.100000000001"),
        ("0.100000000000000001", "0.100000000000000001"),
        ("1000000000000000.50", "1000000000000000.50"),
        ("5.551115123125783e-17", "0"),
    ];
    for (cell, value) in cases {
        assert_read(&[(format!("7\n{cell}\n"), "", format!("7,{value}").as_str())]);
    }
    assert_read(&[
        ("1.234567890123e-12\n", "", "0.000000000001234567890123"),
        ("64.09999999999999\n", "round none", "64.09999999999999"),
        ("value\n\"64,09999999999999\"\n", "", "64.1"),
    ]);
}

#[test]
fn rounding_takes_halves_away_from_zero_and_spares_the_prices() {
    assert_read(&[
        ("2.675\n-2.675\n0.0049\n7\n1/3\n1.5\n", "round 2", "2.68,-2.68,0.00,7,0.33,1.5"),
        ("2.6749999999999998\n", "round 2", "2.68"),
        ("size,price\n2.5,0.75\n", "round 0;cheapest", "3@0.75"),
    ]);
}
