mod columns;
mod doubts;
mod json;
mod previews;
mod text;
mod workbooks;

use super::*;

/// A reading from words such as `value=Amount`, `prices` and `stocked`. Its advice on columns is in the same form.
fn reading(words: &str) -> Reading {
    let columns = words.split(';').filter_map(|word| word.split_once('='));
    let advice = |columns: &[(Role, Column)]| {
        let words: Vec<_> = columns.iter().map(|(role, column)| format!("{role}={column}")).collect();
        format!("<{}>", words.join(";"))
    };
    Reading {
        columns: columns.map(|(role, column)| (role.parse().unwrap(), column.into())).collect(),
        sheet: None,
        has_default_stock: words.split(';').any(|word| word == "stocked"),
        takes_no_stock: words.split(';').any(|word| word == "stockless"),
        wants_prices: words.split(';').any(|word| word == "prices"),
        wording: Wording { columns: advice, ..Wording::default() },
    }
}

fn read_as(bytes: &[u8], reading: &Reading) -> Result<Moves, String> {
    read(Ok(bytes), "till.csv", reading, &mut Vec::new()).map_err(|error| error.worded(|_| "an option"))
}

fn notes(file: impl AsRef<[u8]>, how: &str) -> Vec<String> {
    let mut notes = Vec::new();
    read(Ok(file.as_ref()), "till.csv", &reading(how), &mut notes).unwrap();
    notes.iter().map(|note| note.worded(|_| "an option")).collect()
}

#[track_caller]
fn assert_noted(file: impl AsRef<[u8]>, how: &str, words: &str) {
    let notes = notes(file, how);
    assert!(notes.iter().any(|note| note.contains(words)), "{notes:?}");
}

fn read_bytes(bytes: &[u8]) -> Result<Moves, String> {
    read_as(bytes, &reading(""))
}

#[track_caller]
fn assert_reads_as(file: impl AsRef<[u8]>, how: &str, moves: &str) {
    let shown = String::from_utf8_lossy(file.as_ref());
    let (outcome, moves) = (read_as(file.as_ref(), &reading(how)), moves.parse::<Moves>().unwrap());
    assert_eq!(outcome.as_ref().map(Moves::as_slice), Ok(moves.as_slice()), "{shown:?} as {how:?}");
}

#[track_caller]
fn assert_refused_as(file: impl AsRef<[u8]>, how: &str, words: &str) {
    let (outcome, shown) = (read_as(file.as_ref(), &reading(how)), String::from_utf8_lossy(file.as_ref()));
    assert!(outcome.as_ref().is_err_and(|message| message.contains(words)), "{shown:.200} gave {outcome:?}");
}

#[track_caller]
fn assert_reads(file: &str, moves: &str) {
    assert_reads_as(file, "", moves);
}

#[track_caller]
fn assert_refused(file: &str, words: &str) {
    assert_refused_as(file, "", words);
}
