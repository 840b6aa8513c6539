//! Any text is a number, a list of targets, or a refusal; and a number reads back as it prints.

#![no_main]

use denumerant::{Amount, Bounds, Targets};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(amount) = text.parse::<Amount>() {
        let read: Amount = amount.to_string().parse().expect("what was read can be read again");
        assert!(read == amount && read.decimals() == amount.decimals());
    }
    if let Ok(bounds) = text.parse::<Bounds>() {
        assert_eq!(bounds.to_string().parse::<Bounds>().unwrap(), bounds);
    }
    for targets in Targets::parse_list(text).unwrap_or_default() {
        assert!(targets.iter().take(3).is_sorted_by(|a, b| a < b));
    }
});
