//! Any bytes are positive moves, or a refusal whose message a terminal would not obey.

#![no_main]

use denumerant::Amount;
use denumerant_cli::shared::decode_moves_file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match decode_moves_file(bytes.to_vec()) {
        Ok(moves) => assert!(moves.as_slice().iter().all(|item| *item.value() > Amount::from(0))),
        Err((code, message)) => {
            assert!(matches!(code, 2 | 3) && !message.is_empty() && !message.contains(char::is_control))
        }
    }
});
