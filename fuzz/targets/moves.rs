//! Any text is a list of positive moves or a refusal, and a list reads back when written out in full.

#![no_main]

use denumerant::{Amount, Move, Moves};

fn written(item: &Move) -> String {
    let name = item.name().map_or(String::new(), |name| format!("{name}="));
    format!("{name}{}:{}", item.value(), item.stock())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(moves) = text.parse::<Moves>() else { return };
    let first = &moves.as_slice()[..moves.as_slice().len().min(20)];
    assert!(first.iter().all(|item| *item.value() > Amount::from(0)));
    let in_full = first.iter().map(written).collect::<Vec<_>>().join(" ");
    assert_eq!(in_full.parse::<Moves>().unwrap().as_slice(), first);
});
