use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;

const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// The style 1 is a date.
const STYLES: &str = r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>"#;

/// A workbook with these styles, and with sheets of these attributes and cells.
fn workbook(styles: &str, sheets: &[(&str, &str)]) -> Vec<u8> {
    let (mut list, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (attributes, cells)) in sheets.iter().enumerate() {
        list += &format!(r#"<sheet {attributes} r:id="{id}"/>"#);
        relations += &format!(r#"<Relationship Id="{id}" Type="{RELATION}/worksheet" Target="{id}.xml"/>"#);
        parts.push((format!("xl/{id}.xml"), format!("<worksheet><sheetData>{cells}</sheetData></worksheet>")));
    }
    let root = format!(r#"<Relationship Id="1" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/>"#);
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{list}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{relations}</Relationships>")),
        ("xl/styles.xml".into(), format!("<styleSheet>{styles}</styleSheet>")),
    ]);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn one_sheet(cells: &str) -> Vec<u8> {
    workbook(STYLES, &[(r#"name="Open""#, cells)])
}

/// Rows end in `;` and cells in `|`. A cell is XML if it starts as XML, a number if it can be one, and otherwise text.
fn rows(table: &str) -> String {
    let cell = |cell: &str| match cell {
        _ if cell.starts_with('<') => cell.to_owned(),
        _ if cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
        _ => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    table.split(';').map(|row| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>())).collect()
}

#[test]
fn a_sheet_is_read_as_its_user_sees_it() {
    let table = "|Open items;;|Name|Amount|Qty;|a|0.30000000000000004|2;|b|1.125|1E3;|c|($2.50)|unlimited;|Total||1002";
    assert_reads_as(one_sheet(&rows(table)), "", "a=0.3:2,b=1.125:1000,c=-2.50");
    assert_reads_as(one_sheet(&rows("1234567890123456789;1E-7;-0")), "", "1234567890123460000,0.0000001,0");
    assert_reads_as(one_sheet(&rows("Ref|Net;A|<c><f>2+3</f><v>5</v></c>")), "value=net;name=1", "A=5");
}

#[test]
fn a_formula_marks_out_a_sum() {
    assert_noted(
        one_sheet(&rows("value;10;20;<c><f>SUM(A2:A3)</f><v>30</v></c>")),
        "",
        "row 4: `30` is read as a move",
    );
    assert_eq!(notes(one_sheet(&rows("value;10;20;<c><f>A2*3</f><v>30</v></c>")), "stocked"), [""; 0]);
}

#[test]
fn only_numbers_are_numbers() {
    assert_reads_as(one_sheet(&rows(r#"Due|Amount;<c s="1"><v>46310</v></c>|5"#)), "", "5");
    for (cell, words) in [
        (r#"<c s="1"><v>46310</v></c>"#, "sheet `Open`: row 3: the value `2026-10-15` is not a number"),
        (r#"<c t="b"><v>1</v></c>"#, "`TRUE` is not a number"),
        (r#"<c t="e"><v>#N/A</v></c>"#, "`#N/A` is not a number"),
        ("<c><f>A2*2</f><v></v></c>", "no saved result"),
        ("<c><v>1e999</v></c>", "not a number"),
        (r#"<c t="inlineStr"><is><t>1.500</t></is></c>"#, "decimals or thousands"),
    ] {
        assert_refused_as(one_sheet(&rows(&format!("Amount;0.5;{cell}"))), "", words);
    }
}

#[test]
fn the_sheet_is_the_first_that_shows_or_the_one_named() {
    let sheets = [(r#"name="Lists" state="hidden""#, "1"), (r#"name="May""#, "2"), (r#"name="June""#, "3")];
    let cells = sheets.map(|sheet| rows(sheet.1));
    let file = workbook(STYLES, &[0, 1, 2].map(|place| (sheets[place].0, cells[place].as_str())));
    let read_sheet = |file: &[u8], name: &str| read_as(file, &Reading { sheet: Some(name.into()), ..reading("") });
    assert_reads_as(&file, "", "2");
    assert_refused_as(&file, "value=Net", "sheet `May` (of 3; the choice of a sheet picks another)");
    assert_eq!(read_sheet(&file, "JUNE"), Ok("3".parse().unwrap()));
    assert!(read_sheet(&file, "July").unwrap_err().contains("`Lists`, `May`, `June`"));
    assert!(read_sheet(b"5\n", "May").unwrap_err().contains("only a workbook has sheets"));
}

#[test]
fn cells_far_apart_take_little_memory() {
    let file = one_sheet(r#"<row><c r="A1"/></row><row><c r="XFD1048576"><v>5</v></c></row>"#);
    let used = allocation_counter::measure(|| assert_reads_as(&file, "", "5"));
    assert!(used.bytes_max < 4 << 20, "{used:?}");
    let last_column: String = (1..5000).map(|row| format!(r#"<c r="XFD{row}"><v>5</v></c>"#)).collect();
    assert_refused_as(one_sheet(&last_column), "", "over 64 MiB of cells");
}

#[test]
fn what_would_grow_too_large_is_refused() {
    assert_refused_as(one_sheet(&" ".repeat(64 << 20)), "", "unpacks to over 64 MiB");
    assert_refused_as(one_sheet(&"<row/>".repeat(1_048_577)), "", "over 1048576 rows");
    assert_refused_as(one_sheet(&"<si/>".repeat(2_000_001)), "", "over 2000000 texts");
    let format = format!(r#"<numFmts><numFmt numFmtId="200" formatCode="{}"/></numFmts>"#, "0".repeat(100_000));
    let styles = format!("{format}<cellXfs>{}</cellXfs>", r#"<xf numFmtId="200"/>"#.repeat(10_000));
    assert_refused_as(workbook(&styles, &[(r#"name="Open""#, "")]), "", "too many styles");
}

#[test]
fn damage_is_refused_and_never_misread() {
    let file = one_sheet(&rows("value;5;3"));
    for place in (4..file.len()).step_by(7) {
        assert_refused_as(&file[..place.min(file.len() - 22)], "", "damaged workbook");
        let mut changed = file.clone();
        changed[place] ^= 0x10;
        assert!(read_bytes(&changed).ok().is_none_or(|moves| moves == "5,3".parse().unwrap()), "byte {place}");
    }
    assert_refused_as(one_sheet(r#"<c r="A2"><v>5</v></c><c r="A1"><v>3</v></c>"#), "", "out of order");
    assert_refused_as(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "", "xls");
}
