use super::*;

/// Whether the file was read, and each column as `NAME [ROLES] CELLS`.
fn previewed(text: &str, words: &str) -> (bool, Vec<String>) {
    let mut preview = Preview::default();
    let is_read = read_with_preview(text.into(), &reading(words), &mut Vec::new(), &mut preview).is_ok();
    let describe = |column: &PreviewColumn| format!("{} {:?} {}", column.name, column.roles, column.cells.join("|"));
    (is_read, preview.columns.iter().map(describe).collect())
}

#[track_caller]
fn assert_preview(text: &str, words: &str, is_read: bool, columns: &[&str]) {
    assert_eq!(previewed(text, words), (is_read, columns.iter().map(ToString::to_string).collect()));
}

#[test]
fn it_shows_the_roles_and_the_first_rows_below_the_titles() {
    let text = "The till\n\nCoin;Value;Qty\na;1;9\nb;2;8\nc;3;7\nd;4;6\ne;5;5\n";
    let named = ["Coin [Name] a|b|c|d", "Value [] 1|2|3|4", "Qty [Value, Price] 9|8|7|6"];
    assert_preview(text, "value=Qty;price=3;name=Coin", true, &named);
    assert_preview(r#"[{"value": 3, "name": "a\nb"}]"#, "", true, &["value [Value] 3", r"name [Name] a\nb"]);
    assert_preview("3\n5\n", "", true, &["1 [Value] 3|5"]);
}

#[test]
fn a_refused_table_still_shows_the_columns_that_would_settle_it() {
    assert_preview("Foo,Bar\nx,3\ny,5\n", "", false, &["Foo [] x|y", "Bar [] 3|5"]);
    assert_preview("value,amount\n1,3\n2,5\n", "", false, &["value [Value] 1|2", "amount [] 3|5"]);
    assert_preview("value,Days\n1.5,3\n2.5,5\n", "", false, &["value [Value] 1.5|2.5", "Days [] 3|5"]);
    assert_preview("1,200\n2,500\n", "", false, &["1 [] 1|2", "2 [] 200|500"]);
}

#[test]
fn what_is_no_table_has_no_columns() {
    for text in ["", "\0\0\0", "[{\"value\": 3,"] {
        assert_preview(text, "", false, &[]);
    }
}
