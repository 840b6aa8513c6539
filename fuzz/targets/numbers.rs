//! Any text is a number, a stock, a tolerance, dice, a list of targets, or a refusal; and each reads back as it prints.

#![no_main]

use denumerant::{Amount, Bounds, Dice, Targets, Tolerance};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(amount) = text.parse::<Amount>() {
        let read: Amount = amount.to_string().parse().expect("what was read can be read again");
        assert!(read == amount && read.decimals() == amount.decimals());
        assert_eq!(read.to_string(), amount.to_string());
    }
    if let Ok(tolerance) = text.parse::<Tolerance>() {
        assert_eq!(tolerance.to_string().parse::<Tolerance>().unwrap().to_string(), tolerance.to_string());
    }
    if let Ok(dice) = text.parse::<Dice>() {
        assert_eq!(dice.to_string().parse::<Dice>().unwrap().to_string(), dice.to_string());
    }
    for bounds in [text.parse(), Bounds::parse_stock(text)].into_iter().flatten() {
        assert_eq!(bounds.to_string().parse::<Bounds>().unwrap(), bounds);
    }
    for targets in Targets::parse_list(text).unwrap_or_default() {
        assert!(targets.iter().take(3).is_sorted_by(|a, b| a < b));
    }
});
