use denumerant::Move;

use super::*;

const TILL: &str = "twenty=20:7, café=1500.50:1200, dime=0.10:0";

#[test]
fn one_till_as_it_is_saved() {
    for file in [
        "name,value,stock\ntwenty,20,7\ncafé,1500.50,1200\ndime,0.10,0",
        "twenty,20,7\rcafé,1500.50,1200\rdime,0.10,0\r",
        "Qty on hand\tFace value (€)\tLabel\n7\t20\ttwenty\n1,200\t1,500.50\tcafé\n0\t.10\tdime\n",
        "sep=;\nCoins;;\n\nName;Wert;Anzahl\ntwenty;20,- €;7\n;;\ncafé;1.500,50 €;1.200\ndime;0,10 €;0\nSumme;;1.207\n",
        "Till 3, Monday\nDenomination, Value, Count, Year,\ntwenty, $20, 7.0, 1999,\ncafé,\"$1,500.50\", 1200, 2001,\n\
         dime, \"$0.10\", 0, 2020,\n",
        "```\n# the till\ncoin   value    stock\ntwenty 2e1 7\ncafé   1'500.50 1200\ndime   1.0E-01  0\n```\n",
        "notes;item;size;price;number of items\nold;twenty\0\0;20;3;7 pcs\n\"a\nb\";café;1\u{a0}500,50;4;1 200\n;dime;0,1;5;0",
    ] {
        assert_reads(file, TILL);
    }
}

#[test]
fn every_encoding() {
    let text = "name;value;stock\r\ntwenty;€20;7\r\ncafé;€1500,50;1200\r\ndime;€0,10;0\r\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let mut files = vec![encoding_rs::WINDOWS_1252.encode(text).0.into_owned()];
    for text in [text, &format!("\u{feff}{text}")] {
        files.extend([text.as_bytes().to_vec(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    }
    for file in files {
        assert_eq!(read_bytes(&file), Ok(TILL.parse().unwrap()), "{file:?}");
    }
    assert!(read_bytes(b"\xef\xbb\xbfvalue\n\xff5\n").unwrap_err().contains("line 2 is not valid UTF-8"));
}

#[test]
fn short_forms() {
    assert_reads("3\n5\n\n10^1\n", "3,5,10");
    assert_reads("5", "5");
    assert_reads("２０\n０．５\n", "20,0.5");
    assert_reads("size,count\n(kg),-\n5,2\n", "5:2");
    assert_reads("0,25\n2,5\n1,000\n", "0.25,2.5,1.000");
    assert_reads("Weight in kg\n2,5\n1,25\n", "2.5,1.25");
    assert_reads("My plates\n\n2.5 kg\n20 kg\n", "2.5,20");
    assert_reads("My moves\n3\n5\n", "3,5");
    assert_reads("Valeur;Nombre de pièces\n50;1\n", "50:1");
    assert_reads("nombre;valor\ngol;3\n", "gol=3");
    assert_reads("coin,# of coins\n50,1\n", "50:1");
    assert_reads("1 000\n2 500\n", "1000,2500");
    assert_reads("20, 7\n10, 3\n", "20:7,10:3");
    assert_reads("20 7\n10 1..3\n5 unlimited\n", "20:7,10:1..3,5");
    assert_reads("value,stock\n20,7\n", "20:7");
    assert_reads("# stock,value\n7,20\n", "20:7");
    assert_reads("value,stock\n1.125,2\n3,1\n", "1.125:2,3:1");
    assert_reads("value\n\"$1,000\"\n$500\n", "1000,500");
    assert_reads("Value\nplay,points\ntry,5\n", "5");
}

#[test]
fn a_name_is_any_text() {
    let moves = read_bytes("name,value\n\"=<b>&$_, \"\"x\"\"\",1\n#1,2\n20,3\n,4\n".as_bytes()).unwrap();
    let names: Vec<_> = moves.as_slice().iter().map(Move::name).collect();
    assert_eq!(names, [Some("=<b>&$_, \"x\""), Some("#1"), Some("20"), None]);
}

#[test]
fn doubt_is_refused_with_its_line_and_cause() {
    for (file, words) in [
        ("value,stock\n\n\n10,\n5,4\n", "line 4: a blank stock"),
        ("value\tstock\n10\t\n", "line 2: a blank stock"),
        ("value,stock\r\n3,2\r\n5,some\r\n", "line 3: `some` is no stock"),
        ("value,stock\n3,2.5\n", "`2.5` is no stock"),
        ("value,stock\n0.5,1.500\n", "`1.500` is no stock"),
        ("value,boxes\n3,2\n", "line 2: `2` in the column `boxes` may be a stock"),
        ("3,5,10\n", "line 1: `3,5,10` may be several moves"),
        ("20\t7\n", "may be several moves"),
        ("3 5 10", "may be several moves"),
        ("50,4\n20,9\n", "line 1: `50,4` may be one number or several"),
        ("Coins\n50,4\n20,9\n", "line 2: `50,4` may be one number or several"),
        ("1;2;3\n4;5;6\n", "unclear"),
        ("value;stock\n1.000;2\n500;1\n", "line 2: `1.000` may have decimals or thousands; write `1` or `1000`"),
        ("value,stock\n1.500,2\n250,1\n", "decimals or thousands"),
        ("value;stock\n5;1,000\n", "decimals or thousands"),
        ("value\n£1\n50p\n", "line 3: `50p` and `£1` on line 2 differ in unit"),
        ("value\n1\n50p\n", "line 2: `1` and `50p`"),
        ("value,stock\n2,5,8\n3,1\n", "line 2: `2,5,8` does not fit"),
        ("value,stock,remark\n2,5,8,\n3,1,\n", "does not fit"),
        ("weight,value\n1,2\n", "either `weight` or `value`"),
        ("value,count,stock\n1,2,3\n", "either `count` or `stock`"),
        ("value,min,max\n1,2,3\n", "least uses"),
        ("name,value\na,1\nb,2\nTotal,3\n", "line 4: `Total` looks like a sum"),
        ("value,name\n1,\"a\n2,b\n", "line 2: a quote opens"),
        ("value,name\n1,\"a\n2,b\"\n", "line 2: the cell"),
        ("5,1\nvalue,stock\n3,1\n", "line 1: `5,1` looks like a move above the header"),
        ("2O\n10\n", "line 1: `2O` is neither"),
        ("foo,bar\n1,2\n", "line 1: `foo,bar` is neither"),
        ("value\n1,5\n2024-01-05\n", "line 3: the value `2024-01-05` is not a number"),
        ("value\nabout 3\n5\n", "line 2: the value `about 3` is not a number"),
        ("value\n5\n#N/A\n", "`#N/A` is not a number"),
        ("name,value\na,\n", "line 2: the value is blank"),
        ("value,stock\n", "no moves"),
        ("", "no moves"),
        ("PK\u{3}\u{4}", "workbook"),
        ("\0\0\0\0", "not text"),
    ] {
        assert_refused(file, words);
    }
}

#[test]
fn what_only_looks_like_a_till_is_refused() {
    for (file, words) in [
        ("coin,count,value\n20,3,60\n10,2,20\n", "line 1: `value` is `coin` times `count`"),
        ("price;qty;value\n0,10;3;€0,30\n2;0;€0\nTotal;3;€0,30\n", "`value` is `price` times `qty`"),
        ("Coin,Count,Value\n50p,8,4.00\n£1,7,7.00\n", "`Value` is `Coin` times `Count`"),
        ("Denomination,Count,Amount\n$20 bill,8,160\n$10 bill,7,70\n", "`Amount` is `Denomination` times"),
        ("Plate,Quantity,Weight\n20,2,80\n10,1,20\n", "`Weight` is `Plate` times"),
        ("Valeur;Nombre\n50;1\n20;9\n", "line 2: `1` in the column `Nombre` may be a stock"),
        ("Weight,Have\n25,2 pairs\n", "line 2: `2 pairs` in the column `Have` may be a stock"),
        ("25,2 pairs\n20,4 pairs\n", "unclear"),
        ("1. 3\n2. 5\n", "unclear"),
        ("My till\n20,7\n10,3\n", "line 1: `My till` is neither"),
        ("pack,price,stock\n250,3,4\n500,5,2\n", "either `pack` or `price`"),
        ("value,left\n20,7 pcs\n", "line 2: `7 pcs` in the column `left` may be a stock"),
        ("value,uses\n20,1..7\n", "may be a stock"),
        ("value,unit,stock\n50,p,2\n1,£,3\n", "line 3: `£` and `p` on line 2 differ in unit"),
        ("7 x 20\n3 x 10\n", "unclear"),
        ("1 kg 2\n500 g 4\n", "unclear"),
        ("big,1,000\nhuge,2,000\n", "line 1: `big,1,000` does not fit"),
        ("20\n10\n\ncoins\n5\n1\n", "line 2: `10` looks like a move above the header"),
        ("name,value,stock\na,5,1\n# b,10,2\n", "line 3: `# b,10,2` may be a comment"),
    ] {
        assert_refused(file, words);
    }
    assert_reads("coin,count,value\n20,3,0.20\n10,2,0.10\n", "0.20:3,0.10:2");
    assert_reads("name,value,stock\nc5,5,100\nc2,2,100\n", "c5=5:100,c2=2:100");
    assert_reads("value,stock,total\n20,1,20\n10,1,10\n", "20:1,10:1");
    assert_reads("value,stock,total\n20,3,60\n10,2,20\n", "20:3,10:2");
    assert_reads("value,unit,stock\n50,kg,2\n1,KG,3\n", "50:2,1:3");
    assert_reads("2024\n\nvalue\n5\n", "5");
}

#[test]
fn a_row_beyond_the_sample_is_held_to_the_same_rules() {
    let rows: String = (1..1000).map(|value| format!("{value}\n")).collect();
    assert_reads(&rows, "1..999");
    assert_refused(&format!("{rows}7\t2\n"), "line 1000");
    assert_refused(&format!("{rows}7,2\n"), "line 1000");
    assert_refused(&"1,".repeat(20_000), "cells");
    assert_refused(&"1\n".repeat(5_000_001), "over 5000000 lines");
}

#[test]
fn a_quote_that_never_closes_is_refused_with_its_line() {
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
        (&format!("value,name\n{}3,\"b\n", "5,a\n".repeat(500)), 502),
    ] {
        assert_refused(file, &format!("line {line}: a quote opens here and never closes"));
    }
    assert_reads("value,note\n5,\"a\n\"\n3,\"b\n\"\"c\"\" d\" \n2,6\" nail", "5,3,2");
    assert_reads("value\tnote\n5\ta \"b\n3\tc,\"d", "5,3");
}

#[test]
fn credits_and_zeros_as_spreadsheets_save_them() {
    for credit in ["-200", "−200", "–200", "-$200", "$-200", "($200.00)", " $ (200.00)", "(200,00 $)", "-2E+02"] {
        assert_reads(&format!("name;amount\nsale;$300\nrefund;{credit}\n"), "sale=300,refund=-200");
        assert_reads(&format!("{credit}\n300\n"), "-200,300");
    }
    assert_reads("$1,100.00\n($1,150.00)\n", "1100,-1150");
    assert_reads("a,(200)\nb,(300)\n", "a=-200,b=-300");
    assert_reads("amount\n0\n$0.00\n $-   \n-0\n5\n", "0,0,0,0,5");
    for cell in ["(-200)", "--200", "(200", "200-", "RS-232", "(2^3+1)", "-", "-(200)", "(+200)"] {
        assert_refused(&format!("name;amount\na;5\nb;{cell}\n"), "is not a number");
    }
    assert_refused("amount\n(1.000)\n5\n", "write `-1` or `-1000`");
}

#[test]
fn fractions_as_people_type_them() {
    assert_reads("92 5/8\n14 1/2\n", "92+5/8,14+1/2");
    assert_reads("92 5/8", "92+5/8");
    assert_reads("92 ⅝ 3\n1/2 4\n7 1\n", "92+5/8:3,1/2:4,7:1");
    assert_reads("stud 92 5/8\nblock 14½\n", "stud=92+5/8,block=14+1/2");
    assert_reads("3/8\n1+3/8\n1½\n¾\n2\n1⁄4\n0.5\n", "3/8,11/8,3/2,3/4,2,1/4,0.5");
    assert_reads("Length,Qty\n92 5/8,3\n-1 3/8,2\n(1/2),1\n", "92+5/8:3,-11/8:2,-1/2:1");
    assert_reads("weight\n1/2 kg\n1¼ kg\n", "1/2,5/4");
    for cell in ["92-5/8", "-1+3/8", "1/0"] {
        assert_refused(&format!("{cell}\n3\n"), &format!("line 1: `{cell}`"));
    }
    for cell in ["01/02", "1/2/2026", "1 11/8", "1.5/2", "92 5/8\""] {
        assert_refused(&format!("length\n3\n{cell}\n"), "line 3");
    }
    assert_refused("92 5/8\"\n14 1/2\"\n", "line 1");
    assert_refused("value,stock\n5,1/2\n", "`1/2` is no stock");
}

#[test]
fn fractions_and_brackets_do_not_claim_a_column() {
    for (file, name) in [
        ("size,price\n1/2,5\n3/4,10\n", "1/2"),
        ("2026/7,5\n2026/8,10\n", "2026/7"),
        ("(1),5\n(2),10\n", "(1)"),
        ("5 2026/7\n10 2026/8\n", "2026/7"),
        ("[1] small,5\n[2] big,10\n", "[1] small"),
        ("name,value,page\na,5,1/2\nb,10,2/2\nTotal,(15)\n", "a"),
    ] {
        let moves = read_bytes(file.as_bytes()).unwrap();
        let values: Vec<_> = moves.as_slice().iter().map(|item| item.value().to_string()).collect();
        assert_eq!((values.join(","), moves.as_slice()[0].name()), ("5,10".into(), Some(name)), "{file:?}");
    }
}
