//! Rows that may not be the moves that they seem to be.

use super::*;

const NAMED: &str = "value=2;name=1;stocked";

#[test]
fn a_sum_that_stands_out_is_noted() {
    for label in ["", "Total for Acme", "Acme Total", "Total due", "Total (2)", "Gesamtsumme"] {
        let file = format!("Invoice,Amount\nA,100.50\nB,-5\n{label},95.5\n");
        for how in [NAMED, "value=Amount", ""] {
            assert_noted(&file, how, &format!("line 4: `{label},95.5` is read as a move, but it equals the sum"));
        }
    }
    assert_noted("Who,Amount\nA,7\nA Total,7\nB,1\nB,2\nB Total,3\nTotal due,10\n", NAMED, "and 2 more like it");
    assert_noted("Who,Amount\nA,7\n,7\nB,1\nB,2\n,3\n", NAMED, "line 6");
    assert_noted(r#"[{"name":"a","value":1},{"name":"b","value":2},{"value":3}]"#, "", "item 3");
}

#[test]
fn ordinary_moves_raise_no_doubt() {
    for rows in
        ["a,1\nb,2\nc,3", "a,1\nb,2\nSummer,3", ",1\n,2\n,3", "a,2\n,2", "a,1\nb,2\nTotal Wine,4", "a,10^99\nb,1"]
    {
        assert_eq!(notes(format!("name,value\n{rows}\n"), NAMED), [""; 0], "{rows}");
    }
    for file in ["a,2000\nb,1000\n", "a,2025\nb,2026\n", "a,2025,7\nb,5,2\n", "a,900,171.00\nb,80.50,15.30\n"] {
        assert_eq!(notes(file, NAMED), [""; 0], "{file}");
    }
}

#[test]
fn years_may_be_headings() {
    let file = "Account,2025,2026\nA,100,7\nB,5,2\n";
    assert_noted(file, "value=3;name=1", "if it is the header, use <value=2026;name=1>");
    assert_reads_as(file, "value=2026;name=1", "A=7,B=2");
    assert_reads_as("Invoice,Amount,2026\nA,100,7\nB,5,2\n", "value=2", "100,5");
    assert_refused_as("Invoice,Net,2026\nA,open,7\nB,5,2\n", "value=2", "is not a number");
}

#[test]
fn an_amount_that_spills_into_a_column_of_text_is_not_cut_short() {
    for how in ["value=Amount", "stocked", "value=2;name=3"] {
        assert_refused_as("Invoice,Amount,Note\nA,$1,200.50\nB,$5.00,hi\n", how, "line 2: `$1,200.50` may be one");
    }
    assert_reads_as("Invoice,Amount,Note\nA,$1.00,200.50\nB,$5.00,hi\n", "value=Amount", "1.00,5.00");
    for rows in ["A,1,200\nB,5,hi", "A,1,200.50\nB,5.00,", "A,$1,200.50\nB,$2,300.00"] {
        assert_noted(format!("Invoice,Amount,Note\n{rows}\n"), "value=Amount", "may be one number");
    }
    assert_noted("stock,value,remark\n1,$1,200.50\n1,$5.00,hi\n", "", "it is read as `$1`");
}

#[test]
fn reading_stops_at_the_limit_on_moves() {
    let unfinished = format!("[{}", "1,".repeat(2_001_000));
    assert_refused(&unfinished, "more than 2000000 moves");
}
