//! JSON, and the tables that programs hold.

use super::*;
use crate::binding::{self, Records};

#[test]
fn arrays_and_lines_of_objects() {
    let objects = [r#"{"name":"a","value":1.500,"stock":2}"#, r#"{"stock":"1..3","value":"$5","name":null,"ok":true}"#];
    let files =
        [format!("[{}]", objects.join(",")), objects.join("\r\n"), format!("\u{feff}{}\n", objects.join("\n\n"))];
    assert_read(&files.map(|file| (file, "", "a=1.500:2,5:1..3")));
    assert_read(&[
        (" [0.01, 5,\n-2, 1E+2]", "", "0.01,5,-2,100"),
        ("[7]", "", "7"),
        ("[0.10, 12345678901234567890123.000000000000000001]", "", "0.10,12345678901234567890123.000000000000000001"),
        (r#"[{"id":"A\u00e9","n":3,"gross":12}]"#, "value=GROSS;name=1;stock 1", "Aé=12"),
        (r#"[{"value":55,"weight":95}]"#, "cheapest", "95@55"),
        (r#"[{"value": 1}, {"name": "a"}]"#, "", "1"),
    ]);
    assert_refused(&[(r#"[{"name":"a","value":1},{"name":"b","value":2},{"value":3}]"#, "", "item 3")]);
}

#[test]
fn another_shape_or_damage_is_refused_as_json() {
    let files = [
        r#"{"coins": {"common": [1, 2]}}"#,
        r#"{"penny": 1, "nickel": 5}"#,
        r#"[{"value": 1, "tags": []}]"#,
        r#"[{"value": 1}, 2]"#,
        r#"[2, {"value": 1}]"#,
        r#"[{"value": 1, "value": 2}]"#,
        r#"[{"value": "\ud800"}]"#,
        r#"["1", "2"]"#,
        "{\"value\": 1}\n{\"value\": 2",
        "[[1, 2], [3, 4]]",
        "[null, 1]",
        "[1, 2] [3]",
        "[1, 2, 3",
        "[1, 2,]",
        "[]",
        "// exported\n[1, 2]",
        "{}",
        &"[".repeat(100_000),
    ];
    assert_refused(&files.map(|file| (file, "", "JSON")));
    let keys: Vec<_> = (0..20_000).map(|key| format!("\"k{key}\":1")).collect();
    assert_refused(&[(format!("{{{}}}", keys.join(",")), "", "over 16384 columns")]);
}

#[test]
fn json_may_be_one_long_line() {
    let memo = "x".repeat(1 << 20);
    let objects: Vec<_> = (1..=5).map(|value| format!(r#"{{"value":{value},"memo":"{memo}"}}"#)).collect();
    assert_read(&[(format!("[{}]", objects.join(",")), "stock 2", "1,2,3,4,5")]);
}

#[test]
fn reading_stops_at_the_limit_on_moves() {
    let unfinished = format!("[{}", "1,".repeat(2_001_000));
    assert!(outcome(unfinished.as_bytes(), "").unwrap_err().contains("more than 2000000 moves"));
}

#[test]
fn labels_that_are_numbers_are_offered_and_taken_as_labels() {
    let read = |how: &str| {
        let mut table = Records::default();
        for (label, cells) in [("0", ["7", "2"]), ("1", ["5", "5"])] {
            let column = table.add_column(label.into());
            (0..2).for_each(|row| table.set(row, column, Some(binding::Cell::Number(cells[row].into()))));
        }
        table.read("the table", &reading(how), &mut Vec::new()).map_err(|error| error.worded(&Terse))
    };
    assert!(read("").unwrap_err().contains("<value=0>, or <value=1>"));
    assert_eq!(read("value=0;stock=1"), Ok("7:5,2:5".parse().unwrap()));
    assert!(read("value=2").unwrap_err().contains("the headings are `0`, `1`"));
}
