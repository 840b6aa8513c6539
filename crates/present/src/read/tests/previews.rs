use super::*;

fn previewed(text: &str, how: &str, wanted: std::ops::Range<usize>) -> Preview {
    let mut preview = Preview { wanted, ..Preview::default() };
    _ = with_preview(text.into(), &reading(how), &mut Vec::new(), &mut preview);
    preview
}

fn columns(preview: &Preview) -> Vec<String> {
    preview
        .columns
        .iter()
        .map(|column| format!("{} {:?} {}", column.name, column.roles, column.texts.join("|")))
        .collect()
}

#[test]
fn it_shows_the_roles_and_a_page_of_the_rows_that_pass() {
    let text = "Open\n\nRef;Who;Net\na;x;1,50\nb;y;2\nc;x;0\nd;x;4\ne;x;9\n";
    let preview = previewed(text, "where Who=x;untick 7;name=1", 1..3);
    assert_eq!(columns(&preview), ["Ref [Name] a|b|c|d|e", "Who [] x|y", "Net [Value] 1,50|2|0|4|9"]);
    let rows: Vec<_> = preview.rows.iter().map(|row| (row.number, row.cells.join("|"), row.left_out)).collect();
    assert_eq!(rows, [(6, "c|x|0".into(), Some(LeftOut::Zero)), (7, "d|x|4".into(), Some(LeftOut::NotChosen))]);
    assert!(preview.row_count == 4 && preview.has_decimal_comma);
}

#[test]
fn a_refused_table_still_shows_its_columns() {
    assert_eq!(columns(&previewed("Net,Gross\n1,3\n2,5\n", "", 0..9)), ["Net [] 1|2", "Gross [] 3|5"]);
    assert_eq!(columns(&previewed("Who,Net\nx,3\n", "where Who=y", 0..9)), ["Who [] x", "Net [] 3"]);
    assert!(["", "\0\0\0", "[{\"value\": 3,"].iter().all(|text| previewed(text, "", 0..9).columns.is_empty()));
}
