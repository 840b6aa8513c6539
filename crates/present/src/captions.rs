//! Names, numbers and moves as the prose of lessons and charts shows them: printable, and cut short if they are long.

use std::fmt::Display;

use denumerant::{Move, Moves};

const MOST_NAME_CHARS: usize = 24;
const MOST_LISTED_MOVES: usize = 8;

/// Writes as escapes the control characters, and the characters that would reorder or hide text on a terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => shown.extend(c.escape_unicode()),
            _ if c.is_control() => shown.extend(c.escape_debug()),
            _ => shown.push(c),
        }
    }
    shown
}

/// A number in full if it has up to `most` characters, and otherwise by its first digits, as `≈1.23e45`.
pub(crate) fn brief(number: impl Display, most: usize) -> String {
    let text = number.to_string();
    let (sign, unsigned) = text.split_at(usize::from(text.starts_with('-')));
    let point = unsigned.find('.').unwrap_or(unsigned.len());
    let digits = unsigned.replace('.', "");
    let significant = digits.trim_matches('0');
    if text.len() <= most || significant.is_empty() {
        return if text.len() <= most { text } else { "0".into() };
    }
    let exponent = point as i64 - 1 - (digits.len() - digits.trim_start_matches('0').len()) as i64;
    let (about, shown) = if significant.len() > 3 { ("≈", &significant[..3]) } else { ("", significant) };
    format!("{about}{sign}{}{}{}e{exponent}", &shown[..1], if shown.len() > 1 { "." } else { "" }, &shown[1..])
}

/// A number for a sentence.
pub(crate) fn number(number: impl Display) -> String {
    brief(number, 40)
}

/// A count with its noun: `1 way`, `4 ways`.
pub(crate) fn several(count: impl Display, one: &str, many: &str) -> String {
    let count = number(count);
    format!("{count} {}", if count == "1" { one } else { many })
}

/// A move's name, or else its value.
pub(crate) fn label(item: &Move) -> String {
    match item.name().map(|name| (name, name.char_indices().nth(MOST_NAME_CHARS))) {
        Some((name, Some((end, _)))) => printable(&name[..end]) + "…",
        Some((name, None)) => printable(name),
        None => number(item.value()),
    }
}

/// `the moves 3, try=5 and 10`, with their stock. A long list shows its first few moves and its last.
pub(crate) fn the_moves(moves: &Moves) -> String {
    let spell = |item: &Move| {
        let value = item.name().map_or(String::new(), |_| format!("={}", number(item.value())));
        let stock = match item.stock().ends() {
            _ if item.stock().is_any() => String::new(),
            (least, Some(most)) if least == 0 => format!(":{most}"),
            _ => format!(":{}", item.stock()),
        };
        format!("{}{value}{stock}", label(item))
    };
    let list = |moves: &[Move]| moves.iter().map(spell).collect::<Vec<_>>().join(", ");
    match moves.as_slice() {
        all @ [.., last] if all.len() > MOST_LISTED_MOVES => {
            format!("the {} moves {}, …, {}", all.len(), list(&all[..3]), spell(last))
        }
        [others @ .., last] if !others.is_empty() => format!("the moves {} and {}", list(others), spell(last)),
        one => format!("the move {}", list(one)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_keep_their_first_digits_and_their_size() {
        let cases = [
            ("12345", "12345"),
            ("1234567", "≈1.23e6"),
            ("-2500000", "-2.5e6"),
            ("0.000010", "1e-5"),
            ("0.000000", "0"),
        ];
        for (number, expected) in cases {
            assert_eq!(brief(number, 6), expected);
        }
    }
}
