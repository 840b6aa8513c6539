//! Any text is a list of moves or a refusal, and a list reads back when written out in full: with its names, signs,
//! fractions, stock and prices.

#![no_main]

use denumerant::{Move, Moves};

fn written(item: &Move) -> String {
    let name = item.name().map_or(String::new(), |name| format!("{name}="));
    let price = item.price().map_or(String::new(), |price| format!("@{price}"));
    format!("{name}{}:{}{price}", item.value(), item.stock())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(moves) = text.parse::<Moves>() else { return };
    let first = &moves.as_slice()[..moves.as_slice().len().min(20)];
    assert!(first.iter().filter_map(Move::price).all(|price| !price.is_negative() && !price.is_fraction()));
    // The outer brackets keep a first name such as `[a` whole.
    let in_full = format!("[{}]", first.iter().map(written).collect::<Vec<_>>().join(","));
    assert_eq!(in_full.parse::<Moves>().unwrap().as_slice(), first);
});
