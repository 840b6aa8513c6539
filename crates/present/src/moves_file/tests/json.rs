use super::*;

#[test]
fn arrays_and_lines_of_objects() {
    assert_reads(" [0.01, 5,\n-2, 1E+2]", "0.01,5,-2,100");
    assert_reads("[7]", "7");
    let objects = [r#"{"name":"a","value":1.500,"stock":2}"#, r#"{"stock":"1..3","value":"$5","name":null,"ok":true}"#];
    for file in
        [format!("[{}]", objects.join(",")), objects.join("\r\n"), format!("\u{feff}{}\n", objects.join("\n\n"))]
    {
        assert_reads(&file, "a=1.5:2,5:1..3");
    }
    assert_reads_as(r#"[{"id":"A\u00e9","n":3,"gross":12}]"#, "value=GROSS;name=1", "Aé=12");
    assert_reads_as(r#"[{"value":55,"weight":95}]"#, "prices", "95@55");
}

#[test]
fn numbers_are_exact() {
    let moves = read_bytes(b"[0.10, 12345678901234567890123.000000000000000001]").unwrap();
    let values: Vec<_> = moves.as_slice().iter().map(|item| item.value().to_string()).collect();
    assert_eq!(values, ["0.10", "12345678901234567890123.000000000000000001"]);
}

#[test]
fn another_shape_or_damage_is_refused_as_json() {
    for file in [
        r#"{"coins": {"common": [1, 2]}}"#,
        r#"{"penny": 1, "nickel": 5}"#,
        r#"[{"value": 1, "tags": []}]"#,
        r#"[{"value": 1}, 2]"#,
        r#"[2, {"value": 1}]"#,
        r#"[{"value": 1, "value": 2}]"#,
        r#"[{"value": 1}, {"name": "a"}]"#,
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
    ] {
        assert_refused(file, "JSON");
    }
    assert_refused_as("[1,2,3", "value=2", "JSON");
    let keys: Vec<_> = (0..20_000).map(|key| format!("\"k{key}\":1")).collect();
    assert_refused(&format!("{{{}}}", keys.join(",")), "over 16384 columns");
}

#[test]
fn json_may_be_one_long_line() {
    let memo = "x".repeat(1 << 20);
    let objects: Vec<_> = (1..=5).map(|value| format!(r#"{{"value":{value},"memo":"{memo}"}}"#)).collect();
    assert_reads(&format!("[{}]", objects.join(",")), "1..5");
}
