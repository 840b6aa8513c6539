//! Any bytes, read in any way, are moves or a refusal, and a terminal would obey nothing in a message or a note.

#![no_main]

use denumerant_present::ErrorKind;
use denumerant_present::moves_file::{self, Reading, Role};
use libfuzzer_sys::arbitrary::{self, Arbitrary};

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    /// The columns of the value, the stock, the name and the price.
    columns: [Option<&'a str>; 4],
    sheet: Option<&'a str>,
    has_default_stock: bool,
    wants_prices: bool,
    bytes: &'a [u8],
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let columns = [Role::Value, Role::Stock, Role::Name, Role::Price].into_iter().zip(input.columns);
    let reading = Reading {
        columns: columns.filter_map(|(role, column)| Some((role, column?.into()))).collect(),
        sheet: input.sheet.map(str::to_owned),
        has_default_stock: input.has_default_stock,
        wants_prices: input.wants_prices,
        ..Reading::default()
    };
    let mut notes = Vec::new();
    match moves_file::read(Ok(input.bytes), "the file", &reading, &mut notes) {
        Ok(moves) => assert!(!input.wants_prices || moves.is_priced()),
        Err(error) => {
            assert!(matches!(error.kind, ErrorKind::Invalid | ErrorKind::OverLimit));
            assert!(!error.worded(|_| "an option").contains(char::is_control));
        }
    }
    assert!(notes.iter().all(|note| !note.worded(|_| "an option").contains(char::is_control)));
});
