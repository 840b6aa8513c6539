//! A workbook with any changes to it is read or refused, in each format.
//!
//! Random bytes are hardly ever a sound workbook, so this target starts from those that the tests read.

#![no_main]

use std::io::{Cursor, Read, Write};

use denumerant_present::read::{self, Reading};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use zip::write::SimpleFileOptions;

const SAVED: [&[u8]; 3] = [
    include_bytes!("../../crates/present/src/read/load/workbook/tests/libreoffice.xls"),
    include_bytes!("../../crates/present/src/read/load/workbook/tests/libreoffice.xlsx"),
    include_bytes!("../../crates/present/src/read/load/workbook/tests/libreoffice.ods"),
];

/// Replaces some bytes of a part.
#[derive(Arbitrary, Debug)]
struct Change<'a> {
    part: u8,
    place: u16,
    /// `None` keeps the length, as the sectors of an xls file need.
    removed: Option<u8>,
    bytes: &'a [u8],
}

impl Change<'_> {
    fn apply(&self, part: &mut Vec<u8>) {
        let start = usize::from(self.place) % (part.len() + 1);
        let end = part.len().min(start + self.removed.map_or(self.bytes.len(), usize::from));
        part.splice(start..end, self.bytes.iter().copied());
    }
}

/// The checksums of an archive would refuse any change, so its parts are changed and packed again.
fn changed(file: &[u8], changes: &[Change]) -> Vec<u8> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(file)) else {
        let mut file = file.to_vec();
        changes.iter().for_each(|change| change.apply(&mut file));
        return file;
    };
    let mut packed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let (options, parts) =
        (SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored), archive.len());
    for index in 0..parts {
        let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        changes
            .iter()
            .filter(|change| usize::from(change.part) % parts == index)
            .for_each(|change| change.apply(&mut bytes));
        packed.start_file(part.name().unwrap(), options).unwrap();
        packed.write_all(&bytes).unwrap();
    }
    packed.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|input: (u8, bool, Vec<Change>)| {
    let (format, names_sheet, changes) = input;
    let file = changed(SAVED[usize::from(format) % SAVED.len()], &changes);
    let reading = Reading { sheet: names_sheet.then(|| "Cells".into()), ..Reading::default() };
    if let Err(error) = read::file(Ok(&file[..]), "the file", &reading, &mut Vec::new()) {
        assert!(!error.worded(&denumerant_present::wording::Command).contains(char::is_control));
    }
});
