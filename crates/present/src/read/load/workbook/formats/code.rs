//! The grammar of one section of a number format.

use std::cmp::Ordering;

/// Stands for a slash between digits that is no fraction bar, which `ssfmt` would take for one.
pub(super) const PLAIN_SLASH: char = '\u{e000}';

/// As in `[>=100]`.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    /// Whether it holds below, at and above the bound.
    holds_at: [bool; 3],
    pub(super) bound: f64,
}

impl Condition {
    fn parse(text: &str) -> Option<Self> {
        let bound = text.trim_start_matches(['<', '=', '>']);
        let holds_at = ['<', '=', '>'].map(|relation| text.contains(relation));
        Some(Self { holds_at, bound: bound.trim().parse().ok()? })
    }

    pub(super) fn holds(self, number: f64) -> bool {
        self.holds_at[(number.partial_cmp(&self.bound).unwrap_or(Ordering::Equal) as i8 + 1) as usize]
    }
}

/// The code of a section, taken apart.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) before: String,
    /// From the first place for a digit to the last, as `ssfmt` reads it.
    pub(super) pattern: String,
    pub(super) after: String,
    /// Whether the stored number stands between `before` and `after`.
    pub(super) is_general: bool,
    pub(super) is_for_text: bool,
    pub(super) is_coloured: bool,
    pub(super) condition: Option<Condition>,
    /// In lower case, with `[` for a duration.
    pub(super) date_letters: String,
}

impl Draft {
    /// Takes the first section off `code`, up to its semicolon.
    pub(super) fn take(code: &mut &str) -> Self {
        let mut draft = Self::default();
        while let Some(first) = code.chars().next().filter(|&first| first != ';') {
            let rest = &code[first.len_utf8()..];
            let (second, after_second) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
            let follows_digit = !draft.pattern.is_empty() && draft.after.is_empty();
            let leads_digit = || rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || matches!(c, '#' | '?'));
            *code = match first {
                '"' | '[' => {
                    let (inside, rest) = rest.split_once(if first == '"' { '"' } else { ']' }).unwrap_or((rest, ""));
                    if first == '"' {
                        draft.push_words(inside)
                    } else {
                        draft.push_bracket(inside)
                    }
                    rest
                }
                '\\' | '_' | '*' => {
                    // The last two only pad the cell.
                    draft.push_words(if first == '\\' { second } else { "" });
                    after_second
                }
                'G' | 'g' if code.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("General")) => {
                    draft.is_general = true;
                    &code[7..]
                }
                _ => {
                    let is_in_pattern = match first {
                        '0' | '#' | '?' | '%' => true,
                        '.' => follows_digit || (draft.pattern.is_empty() && second == "0") || second == "#",
                        ',' => follows_digit,
                        '/' => !draft.pattern.is_empty() && draft.after.trim().is_empty() && leads_digit(),
                        '1'..='9' => draft.pattern.contains('/') && draft.after.trim().is_empty(),
                        'E' | 'e' => follows_digit && matches!(second, "+" | "-"),
                        '+' | '-' => draft.pattern.ends_with(['E', 'e']),
                        _ => false,
                    };
                    draft.push_character(first, is_in_pattern);
                    rest
                }
            };
        }
        draft
    }

    pub(super) fn shows_number(&self) -> bool {
        self.is_general || !self.pattern.is_empty()
    }

    fn push_character(&mut self, character: char, is_in_pattern: bool) {
        match character.to_ascii_lowercase() {
            _ if is_in_pattern => {
                // What seemed to follow the digits stands between them. A fraction has no room for spaces at its bar.
                let is_at_bar = character == '/' || self.pattern.ends_with('/');
                for between in self.after.drain(..).filter(|_| !is_at_bar) {
                    self.pattern.extend((between != ' ').then_some('\\'));
                    self.pattern.push(if between == '/' { PLAIN_SLASH } else { between });
                }
                return self.pattern.push(character);
            }
            '@' => return (self.is_general, self.is_for_text) = (true, true),
            letter @ ('y' | 'm' | 'd' | 'h' | 's') => self.date_letters.push(letter),
            _ => {}
        }
        self.push_words(character.encode_utf8(&mut [0; 4]));
    }

    fn push_words(&mut self, words: &str) {
        let side = if self.shows_number() { &mut self.after } else { &mut self.before };
        side.push_str(words);
    }

    fn push_bracket(&mut self, inside: &str) {
        match inside.to_ascii_lowercase().as_bytes() {
            // A currency and a locale, as in `[$€-407]`.
            [b'$', ..] => self.push_words(inside[1..].split('-').next().unwrap_or_default()),
            [b'<' | b'=' | b'>', ..] => self.condition = Condition::parse(inside),
            b"h" | b"hh" | b"m" | b"mm" | b"s" | b"ss" => self.date_letters.push('['),
            _ => self.is_coloured = true,
        }
    }
}
