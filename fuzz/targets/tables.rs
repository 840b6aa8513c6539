//! One table gives the same moves as CSV, as JSON and as a workbook, however each of its amounts is written.

#![no_main]

use std::io::{Cursor, Write};

use denumerant::{Amount, Bounds, Move, Moves};
use denumerant_present::read::{self, Reading};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use zip::write::SimpleFileOptions;

const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

#[derive(Arbitrary, Debug)]
struct Input {
    /// Values in cents, and how each is written.
    rows: Vec<(i32, Form)>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Form {
    Stored,
    Formatted,
    Accounting,
    Statement,
    Fraction,
}

fn decimal(cents: i32) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.unsigned_abs() / 100, cents.unsigned_abs() % 100)
}

/// The value as a person would type it, or `None` if it is stored as a number.
fn typed(cents: i32, form: Form) -> Option<String> {
    let (whole, part) = (cents.unsigned_abs() / 100, cents.unsigned_abs() % 100);
    match form {
        Form::Stored | Form::Formatted => None,
        Form::Statement => Some(format!("{whole}.{part:02} {}", if cents < 0 { "CR" } else { "DR" })),
        Form::Accounting if cents < 0 => Some(format!("(${whole}.{part:02})")),
        Form::Accounting => Some(format!("${whole}.{part:02}")),
        Form::Fraction => Some(format!("{}{whole} {part}/100", if cents < 0 { "−" } else { "" })),
    }
}

fn workbook(rows: &str) -> Vec<u8> {
    let relation = |kind, target| {
        format!(r#"<Relationships><Relationship Id="1" Type="{RELATION}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let header = r#"<row r="1"><c r="A1" t="s"><v>0</v></c></row>"#;
    let parts = [
        (
            "xl/sheet.xml",
            format!(r#"<worksheet><dimension ref="A1:A9"/><sheetData>{header}{rows}</sheetData></worksheet>"#),
        ),
        ("xl/sharedStrings.xml", "<sst><si><t>Amount</t></si></sst>".into()),
        ("xl/styles.xml", r#"<styleSheet><cellXfs><xf/><xf numFmtId="40"/></cellXfs></styleSheet>"#.into()),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Open" r:id="1"/></sheets></workbook>"#.into()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "sheet.xml")),
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
    ]
    .map(|(name, xml)| (name, xml.into_bytes()));
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive
            .start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        archive.write_all(&xml).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn read(bytes: &[u8]) -> Result<Moves, String> {
    let reading = Reading { all_rows: true, stock: Some(Bounds::at_most(1)), ..Reading::default() };
    let moves = read::file(Ok(bytes), "the file", &reading, &mut Vec::new());
    moves.map_err(|error| error.worded(&denumerant_present::wording::Command))
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (mut csv, mut json, mut sheet) = (String::from("Amount\n"), String::new(), String::new());
    for &(cents, form) in &input.rows {
        let (number, text) = (decimal(cents), typed(cents, form));
        csv += &format!("{}\n", text.as_ref().unwrap_or(&number));
        json += &format!("{{\"Amount\": {}}}\n", text.as_ref().map_or(number.clone(), |text| format!("\"{text}\"")));
        sheet += &match text {
            Some(text) => format!(r#"<row><c t="inlineStr"><is><t>{text}</t></is></c></row>"#),
            None => format!(r#"<row><c s="{}"><v>{number}</v></c></row>"#, u8::from(matches!(form, Form::Formatted))),
        };
    }
    let moves: Vec<_> = input.rows.iter().map(|row| Move::new(decimal(row.0).parse::<Amount>().unwrap())).collect();
    for file in [csv.into_bytes(), json.into_bytes(), workbook(&sheet)] {
        assert_eq!(read(&file).as_ref().map_or(&[][..], Moves::as_slice), moves);
    }
});
