//! One table gives the same moves as CSV, as JSON and as a workbook; and a workbook with any XML in it is read or refused.
//!
//! Random bytes are hardly ever a sound archive, so this target packs the archive itself.

#![no_main]

use std::io::{Cursor, Write};

use denumerant::{Amount, Move, Moves};
use denumerant_present::moves_file::{self, Reading};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use zip::write::SimpleFileOptions;

const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    /// Values in cents, and how each is written.
    rows: Vec<(i32, Form)>,
    /// Text to put into the workbook: in which part, and how far into it.
    damage: Vec<(u8, u16, &'a str)>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Form {
    Stored,
    Accounting,
    Fraction,
}

fn decimal(cents: i32) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.unsigned_abs() / 100, cents.unsigned_abs() % 100)
}

/// The value as a person would type it, or `None` if it is stored as a number.
fn typed(cents: i32, form: Form) -> Option<String> {
    let (whole, part) = (cents.unsigned_abs() / 100, cents.unsigned_abs() % 100);
    match form {
        Form::Stored => None,
        Form::Accounting if cents < 0 => Some(format!("(${whole}.{part:02})")),
        Form::Accounting => Some(format!("${whole}.{part:02}")),
        Form::Fraction => Some(format!("{}{whole} {part}/100", if cents < 0 { "−" } else { "" })),
    }
}

fn workbook(rows: &str, damage: &[(u8, u16, &str)]) -> Vec<u8> {
    let relation = |kind, target| {
        format!(r#"<Relationships><Relationship Id="1" Type="{RELATION}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let header = r#"<row r="1"><c r="A1" t="s"><v>0</v></c></row>"#;
    let mut parts = [
        (
            "xl/sheet.xml",
            format!(r#"<worksheet><dimension ref="A1:A9"/><sheetData>{header}{rows}</sheetData></worksheet>"#),
        ),
        ("xl/sharedStrings.xml", "<sst><si><t>Amount</t></si></sst>".into()),
        ("xl/styles.xml", r#"<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>"#.into()),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Open" r:id="1"/></sheets></workbook>"#.into()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "sheet.xml")),
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
    ]
    .map(|(name, xml)| (name, xml.into_bytes()));
    for &(part, place, text) in damage {
        let xml = &mut parts[usize::from(part) % parts.len()].1;
        let place = usize::from(place) % xml.len();
        xml.splice(place..place, text.bytes());
    }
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
    let moves = moves_file::read(Ok(bytes), "the file", &Reading::default(), &mut Vec::new());
    moves.map_err(|error| error.worded(|_| "an option"))
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (mut csv, mut json, mut sheet) = (String::from("Amount\n"), String::new(), String::new());
    for &(cents, form) in &input.rows {
        let (number, text) = (decimal(cents), typed(cents, form));
        csv += &format!("{}\n", text.as_ref().unwrap_or(&number));
        json += &format!("{{\"Amount\": {}}}\n", text.as_ref().map_or(number.clone(), |text| format!("\"{text}\"")));
        sheet += &match text {
            Some(text) => format!(r#"<row><c t="inlineStr"><is><t>{text}</t></is></c></row>"#),
            None => format!(r#"<row><c s="0"><v>{number}</v></c></row>"#),
        };
    }
    let moves: Vec<_> = input.rows.iter().map(|row| Move::new(decimal(row.0).parse::<Amount>().unwrap())).collect();
    for file in [csv.into_bytes(), json.into_bytes(), workbook(&sheet, &[])] {
        assert_eq!(read(&file).as_ref().map_or(&[][..], Moves::as_slice), moves);
    }
    if let Err(message) = read(&workbook(&sheet, &input.damage)) {
        assert!(!message.contains(char::is_control));
    }
});
