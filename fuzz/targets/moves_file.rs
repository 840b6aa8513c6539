//! Any bytes, read in any way, are moves or a refusal, and a terminal would obey nothing in a message or a note. The
//! same holds after each choice that a doubt offers, and the choice is written as it can be read back.

#![no_main]

use denumerant_present::ErrorKind;
use denumerant_present::read::{self, Needs, Preview, Purpose, Reading, Setting};
use libfuzzer_sys::arbitrary::{self, Arbitrary};

const KEYS: [&str; 8] = ["column", "sheet", "where", "rows", "all-rows", "round", "decimal", "stock"];
const PURPOSES: [Purpose; 5] =
    [Purpose::Ways, Purpose::Shares, Purpose::Cheapest, Purpose::Knapsack, Purpose::Stockless];
/// Random bytes seldom spell the words that the reader looks for.
const WORDS: &str = "value|price|stock|name|Amount|Debit|Credit|Invoice No|Date|Currency|Total|Balance due|INV-1|\
                     2026-10-01|2026|EUR|USD|CR|DR|0|1|2|3|5|12.50|1,200|0.30000000000000004|1/3|(5)|$|10^9|value=|\
                     credit=|price=|stock=|name=|=|<|..|none|comma|,|,|,|,|;|\t| |\"|\n|\n|\n|\n|# |sep=";

#[derive(Arbitrary, Debug)]
enum Text<'a> {
    Bytes(&'a [u8]),
    Words(&'a [u8]),
}

impl Text<'_> {
    fn to_bytes(&self) -> Vec<u8> {
        let words = Vec::from_iter(WORDS.split('|'));
        match self {
            Self::Bytes(bytes) => bytes.to_vec(),
            Self::Words(picks) => {
                picks.iter().flat_map(|&pick| words[usize::from(pick) % words.len()].bytes()).collect()
            }
        }
    }
}

#[derive(Arbitrary, Debug)]
struct Input<'a> {
    settings: Vec<(u8, Text<'a>)>,
    purpose: u8,
    is_for_the_page: bool,
    file: Text<'a>,
}

fn check(bytes: &[u8], reading: &Reading, steps: usize) {
    let (mut notes, mut preview) = (Vec::new(), Preview { wanted: 0..9, ..Preview::default() });
    let outcome = read::with_preview(bytes.to_vec(), reading, &mut notes, &mut preview);
    assert!(notes.iter().all(|note| !note.worded(&denumerant_present::wording::Command).contains(char::is_control)));
    let error = match outcome {
        Ok(moves) => return assert!(reading.needs.purpose != Purpose::Cheapest || moves.is_priced()),
        Err(error) => error,
    };
    assert!(matches!(error.kind, ErrorKind::Invalid | ErrorKind::OverLimit));
    assert!(!error.worded(&denumerant_present::wording::Command).contains(char::is_control), "{error:?}");
    for choice in error.doubt().into_iter().flat_map(|doubt| &doubt.choices).filter(|_| steps > 0) {
        for setting in &choice.settings {
            let written = Setting::parse(setting.key(), &setting.text().unwrap_or_default());
            assert_eq!(written.ok().as_ref(), Some(setting), "{error:?}");
        }
        let mut settled = reading.clone();
        settled.settle(&choice.settings);
        check(bytes, &settled, steps - 1);
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (purpose, page) = (PURPOSES[usize::from(input.purpose) % PURPOSES.len()], input.is_for_the_page);
    let needs = Needs { purpose, targets: vec![5.into()], always_names: page, keeps_prices: page, ..Needs::default() };
    let mut reading = Reading { needs, ..Reading::default() };
    for (key, text) in &input.settings {
        let key = KEYS[usize::from(*key) % KEYS.len()];
        _ = Setting::parse(key, &String::from_utf8_lossy(&text.to_bytes())).map(|setting| reading.set(setting));
    }
    check(&input.file.to_bytes(), &reading, 2);
});
