//! Any bytes are positive moves, or a refusal whose message a terminal would not obey.

#![no_main]

use denumerant::Amount;
use denumerant_present::{ErrorKind, moves_file};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match moves_file::read(Ok(bytes), "the file", &Default::default(), &mut Vec::new()) {
        Ok(moves) => assert!(moves.as_slice().iter().all(|item| *item.value() > Amount::from(0))),
        Err(error) => {
            assert!(matches!(error.kind, ErrorKind::Invalid | ErrorKind::OverLimit));
            assert!(!error.worded(|_| "an option").contains(char::is_control));
        }
    }
});
