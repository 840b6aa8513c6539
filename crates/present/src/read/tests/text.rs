//! Text, however it is encoded, separated and headed.

use super::*;

const TILL: &str = "twenty=20:7,café=1500.50:1200,dime=0.10:0";

#[test]
fn one_till_as_it_is_saved() {
    let files = [
        "name,value,stock\ntwenty,20,7\ncafé,1500.50,1200\ndime,0.10,0",
        "twenty,20,7\rcafé,1500.50,1200\rdime,0.10,0\r",
        "Qty on hand\tFace value (€)\tLabel\n7\t20\ttwenty\n1,200\t1,500.50\tcafé\n0\t.10\tdime\n",
        "sep=;\nCoins;;\n\nName;Wert;Anzahl\ntwenty;20,- €;7\n;;\ncafé;1.500,50 €;1.200\ndime;0,10 €;0\nSumme;;1.207\n",
        "sep=~\nname~value~stock\ntwenty~20~7\ncafé~1,500.50~1200\ndime~0.10~0",
        "Till 3, Monday\nDenomination, Value, Count, Year,\ntwenty, $20, 7.0, 1999,\ncafé, \"$1,500.50\", 1200, 2001,\n\
         dime, \"$0.10\", 0, 2020,\n",
        "```\n# the till of 2026\ncoin   value    stock\ntwenty 2e1 7\ncafé   1'500.50 1200\ndime   1.0E-01  0\n```\n",
        "| name | value | stock |\n|---|---:|---|\n| twenty | 20 | 7 |\n| café | 1500.50 | 1200 |\n| dime | 0.10 | 0 |",
        "notes;item;size;price;number of items\nold;twenty\0\0;20;3;7 pcs\n\"a\nb\";café;1\u{a0}500,50;4;1 200\n;dime;0,10;5;0",
        "name,value,stock\ntwenty,20,7\nname,value,stock\ncafé,1500.50,1200\ndime,0.10,0",
    ];
    assert_read(&files.map(|file| (file, "", TILL)));
}

#[test]
fn every_encoding() {
    let text = "name;value;stock\r\ntwenty;€20;7\r\ncafé;€1500,50;1200\r\ndime;€0,10;0\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let encoded = |encoding: &'static encoding_rs::Encoding, text| encoding.encode(text).0.into_owned();
    let russian = "name;value\nСчёт на оплату услуг связи;100\nНакладная на поставку товара;50\n";
    assert_read(&[
        (text.into(), "", TILL),
        (marked.clone().into(), "", TILL),
        (utf16(&marked, u16::to_le_bytes), "", TILL),
        (utf16(&marked, u16::to_be_bytes), "", TILL),
        (encoded(encoding_rs::WINDOWS_1252, text), "", TILL),
        (encoded(encoding_rs::WINDOWS_1252, "value\n£1\n£2\n"), "", "1,2"),
        (
            encoded(encoding_rs::WINDOWS_1251, russian),
            "",
            "Счёт на оплату услуг связи=100,Накладная на поставку товара=50",
        ),
        (encoded(encoding_rs::SHIFT_JIS, "name,value\nりんごとみかん,5\n"), "", "りんごとみかん=5"),
    ]);
    assert_refused(&[
        (b"\xef\xbb\xbfvalue\n\xff5\n".to_vec(), "", "line 2 is not valid UTF-8"),
        (utf16(text, u16::to_le_bytes), "", "UTF-16 without a byte order mark"),
        (utf16("35\n7\n", u16::to_be_bytes), "", "UTF-16 without a byte order mark"),
        (b"\0\0\0\0".to_vec(), "", "not text"),
    ]);
}

#[test]
fn short_forms() {
    let cases = [
        ("3\n5\n\n10^1\n", "3,5,10"),
        ("5", "5"),
        ("２０\n０．５\n", "20,0.5"),
        ("size,count\n(kg),-\n5,2\n", "5:2"),
        ("0,25\n2,5\n1,000\n", "0.25,2.5,1.000"),
        ("20,00\n15,50\n", "20.00,15.50"),
        ("Weight in kg\n2,5\n1,25\n", "2.5,1.25"),
        ("My plates\n\n2.5 kg\n20 kg\n", "2.5,20"),
        ("My moves\n3\n5\n", "3,5"),
        ("My till\n20, 7\n10, 3\n", "20:7,10:3"),
        ("Valeur;Nombre de pièces\n50;1\n", "50:1"),
        ("nombre;valor\ngol;3\n", "gol=3"),
        ("coin,# of coins\n50,1\n", "50:1"),
        ("1 000\n2 500\n", "1000,2500"),
        ("20 7\n10 1..3\n5 unlimited\n", "20:7,10:1..3,5:unlimited"),
        ("value,stock\n20,7\n", "20:7"),
        ("# stock,value\n7,20\n", "20:7"),
        ("# stock value\n7 20\n", "20:7"),
        ("value,stock\n1.125,2\n3,1\n", "1.125:2,3:1"),
        ("value\n\"$1,000\"\n$500\n", "1000,500"),
        ("Value\nname,points\ntry,5\n", "try=5"),
        ("2024\n\nvalue\n5\n", "5"),
        ("[1] small,5\n[2] big,10\n", "[1] small=5,[2] big=10"),
        ("name,value\n\"=<b>&$_, \"\"x\"\"\",1\n#x,2\n20,3\n,4\n", "=<b>&$_, \"x\"=1,#x=2,20=3,4"),
        ("name,value\n\"Flat 2\nHigh St, 12\",5\nShop,3\n", "Flat 2\nHigh St, 12=5,Shop=3"),
    ];
    assert_read(&cases.map(|(file, moves)| (file, "", moves)));
}

#[test]
fn a_line_that_may_be_one_number_or_two_is_a_doubt() {
    assert_refused(&[
        (
            "50,4\n20,9\n",
            "",
            "line 1: `50,4` may be one number or several; to read a value and its stock, give <value=1;stock=2>",
        ),
        ("Coins\n50,4\n20,9\n", "stock 1", "line 2: `50,4` may be one number or several"),
        ("12,50\n15,75\n", "", "give <decimal comma>"),
        ("1,200\n250\n", "", "give <decimal point>"),
        ("100 995\n94 485\n", "knapsack 5", "<value=1;price=2>"),
        ("0,1\n20,7\n5,3\n", "", "one number or several"),
        ("3,5,10\n", "", "line 1: `3,5,10` may be several moves"),
        ("20\t7\n", "", "may be several moves"),
        ("3 5 10", "", "may be several moves"),
    ]);
    assert_read(&[
        ("12,50\n15,75\n", "decimal comma", "12.50,15.75"),
        ("1,200\n250\n", "decimal point", "1200,250"),
        ("5,52\n10,51\n", "value=1;stock=2", "5:52,10:51"),
        ("Net due\n1,5\n2,25\n", "value=Net due;stock 1", "1.5,2.25"),
    ]);
}

#[test]
fn the_header_is_found_below_titles_and_the_details_of_an_account() {
    let table = "Date;Text;Amount\n01.03.2026;Rent;-700,00\n02.03.2026;Wages;1.900,50\n";
    let preambles = [
        "Statement of amounts due\n\n",
        "Account:;12345678\nFrom:;01.03.2026\nBalance:;1.234,56 EUR\n\n",
        "IBAN;DE02 1203\nOpening balance;100,00\nClosing balance;1.300,50\n",
        "Text;Sum\nOpening balance;1,00\nTotal credits;2,00\nTotal debits;3,00\nEnding balance;0,00\n\n",
        "Opening balance;Closing balance\n100,00;1.300,50\n\n",
    ];
    for how in ["stock 1", "stock 1;value=Amount", "stock 1;value=3"] {
        assert_read(&preambles.map(|preamble| (format!("{preamble}{table}"), how, "-700.00,1900.50")));
    }
    assert_refused(&[
        ("5,1\nvalue,stock\n3,1\n", "", "line 1: `5,1` looks like a move above the header"),
        ("20\n10\n\ncoins\n5\n1\n", "", "line 1: `20` looks like a move above the header"),
        ("2O\n10\n", "", "line 1: `2O` is not a number"),
        ("a,1O\nb,5\nc,6\n", "stock 1", "no heading says"),
        ("value,stock\n", "", "no moves"),
        ("", "", "no moves"),
    ]);
}

#[test]
fn a_separator_in_a_cell_hides_no_part_of_an_amount() {
    let mut cases = vec![
        ("value,stock\n2,5,8\n3,1\n", "", "line 2: `2,5,8` does not fit"),
        ("value,stock,remark\n2,5,8,\n3,1,\n", "", "does not fit"),
        ("big,1,000\nhuge,2,000\n", "", "line 1: `1,000` may be one number"),
        ("a,300\nb,1,200\n", "value=2;stock 1", "does not fit"),
        ("stock,value,remark\n1,$1,200.50\n1,$5.00,hi\n", "", "`$1,200.50` may be one number"),
        ("a 5\n7\nb 6\n", "", "line 2"),
        ("name,value\na,5\nb;6\n", "", "line 3: `b;6` has a number"),
    ];
    for how in ["stock 1", "value=Amount;stock 1", "value=Amount;stock 1;rows 2.."] {
        cases.extend([
            ("Amount,Status\n1,200.50,open\n2,300.00,open\n", how, "line 2"),
            ("Ref,Amount,Note\nA,300\nB,1,200.50\n", how, "line 3"),
            ("Ref;Amount\n1;9001;5\n2;9002;6\n", how, "does not fit"),
            ("Ref,Amount,Note\nA,1,200\nB,5,hi\n", how, "line 2: `1,200` may be one number"),
            ("Ref,Amount,Note\nA,1,200\nB,5,\n", how, "line 2: `1,200` may be one number"),
        ]);
    }
    assert_refused(&cases);
    assert_read(&[
        ("Ref,Amount,Note\nA,$1.00,200.50\nB,$5.00,hi\n", "value=Amount;stock 1", "1.00,5.00"),
        ("a,900,171.00\nb,80.50,15.30\n", "value=2;stock 1", "900,80.50"),
        ("Ref,Amount\nA,5,\nB,6,\n", "stock 1", "5,6"),
    ]);
}

#[test]
fn a_quote_that_never_closes_is_refused_with_its_line() {
    let late = format!("value,name\n{}3,\"b\n", "5,a\n".repeat(500));
    for (file, line) in [
        ("value,name\n5,a\n2,\"b\n3\n", 3),
        ("value,name\n5,a\n\n2,\"b", 4),
        ("value;name;note\n5;\"a\nb\";\"c\n", 3),
        ("\"value\n5\n", 1),
        ("5\n3\n\"\n", 3),
        ("value,name\n5,a\n,Total,\"\n3,b\n", 3),
        ("value name\n5 \"a\n3 b\n", 2),
        ("name,note,value\na,\"x,5\nb,\"y\",6\n", 2),
        ("\"value\";\"name\"\n\"5\";\"a\n\"6\";\"b\"\n", 2),
        (&late, 502),
    ] {
        assert_refused(&[(file, "", &format!("line {line}: a quote opens here and never closes"))]);
    }
    assert_read(&[
        ("value,note\n5,\"a\n\"\n3,\"b\n\"\"c\"\" d\" \n2,6\" nail", "stock 2", "5,3,2"),
        ("value\tnote\n5\ta \"b\n3\tc,\"d", "stock 2", "5,3"),
    ]);
}

#[test]
fn a_row_beyond_the_sample_is_held_to_the_same_rules() {
    let rows: String = (1..1000).map(|value| format!("{value}\n")).collect();
    assert_read(&[(&rows, "", rows.trim().replace('\n', ",").as_str())]);
    assert_refused(&[(format!("{rows}7\t2\n"), "", "line 1000"), (format!("{rows}7,2\n"), "", "line 1000")]);
}

#[test]
fn what_is_too_large_is_refused() {
    assert_refused(&[
        ("1,".repeat(20_000), "", "over 16384 columns"),
        (format!("{}\n{}", "a,".repeat(16_000), "a,1\n".repeat(7000)), "", "16000 columns and 7001 rows"),
        ("\n".repeat(5_000_001), "", "over 5000000 lines"),
        (format!("1\n2\n{}", "x".repeat(5 << 20)), "", "a cell of over 4 MiB"),
        ("10^9999999\n".repeat(1000), "", "line 1: `10^9999999` is past the largest number"),
    ]);
}
