//! Splits a stream of text into words, dropping `#` comments. A line may be of any length.

use denumerant::unstable::quote;

use super::SplitNumber;
use crate::{Error, Result};

/// Room for a range of three numbers of the most digits.
const MOST_WORD_BYTES: usize = 4 << 20;
/// A number of this many digits always fits a `u64`.
const MOST_PLAIN_DIGITS: usize = 19;

pub(super) enum Word<'a> {
    /// A number of only a few digits, as nearly all words are.
    Plain(u64),
    Other {
        text: &'a str,
        line: u64,
    },
    /// A fraction or a group of thousands that may belong to the word before it.
    InDoubt {
        number: SplitNumber<'a>,
        line: u64,
    },
}

#[derive(Default)]
pub(super) struct Words {
    /// The start of a word that the last piece cut off.
    partial: String,
    /// The last word, unless it was plain.
    last_other: String,
    /// The last word, if it was plain.
    last_plain: Option<u64>,
    /// The line of the last word.
    last_line: u64,
    in_comment: bool,
    after_carriage_return: bool,
    lines_ended: u64,
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | b'#')
}

impl Words {
    /// Calls `take` on each word that `piece` completes. The last piece must end in a line break.
    #[inline]
    pub(super) fn split(&mut self, piece: &str, mut take: impl FnMut(Word<'_>) -> Result) -> Result {
        let (bytes, mut place) = (piece.as_bytes(), 0);
        while place < bytes.len() {
            let start = place;
            if self.in_comment {
                place += bytes[place..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            } else {
                let mut number = 0u64;
                while let Some(digit @ 0..=9) = bytes.get(place).map(|byte| byte.wrapping_sub(b'0')) {
                    number = number.wrapping_mul(10).wrapping_add(digit.into());
                    place += 1;
                }
                let is_plain = (1..=MOST_PLAIN_DIGITS).contains(&(place - start)) && self.partial.is_empty();
                let may_be_thousands = place - start == 3 && bytes[start] == b'0';
                if is_plain && !may_be_thousands && bytes.get(place).copied().is_some_and(ends_word) {
                    take(Word::Plain(number))?;
                    (self.last_plain, self.last_line) = (Some(number), self.lines_ended + 1);
                } else {
                    place += bytes[place..].iter().take_while(|&&byte| !ends_word(byte)).count();
                    self.other(&piece[start..place], place < bytes.len(), &mut take)?;
                }
            }
            self.after_carriage_return &= place == start;
            if let Some(&separator) = bytes.get(place) {
                let breaks_line = separator == b'\r' || separator == b'\n';
                self.lines_ended += u64::from(breaks_line && !(separator == b'\n' && self.after_carriage_return));
                self.after_carriage_return = separator == b'\r';
                self.in_comment = separator == b'#';
                place += 1;
            }
        }
        Ok(())
    }

    fn other(&mut self, text: &str, is_complete: bool, take: &mut impl FnMut(Word<'_>) -> Result) -> Result {
        let line = self.lines_ended + 1;
        self.partial.push_str(text);
        if self.partial.len() > MOST_WORD_BYTES {
            let (word, most) = (quote(&self.partial), MOST_WORD_BYTES >> 20);
            let message = format!("line {line}: {word} is over {most} MiB long; put white space between targets");
            return Err(Error::over_limit(message));
        }
        if is_complete {
            // Files that were joined bring their byte order marks along.
            let text = self.partial.trim_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
            if !text.is_empty() {
                if line == self.last_line && (text.contains('/') || text.starts_with('0')) {
                    let before = self.last_plain.map_or_else(|| self.last_other.clone(), |number| number.to_string());
                    if let Some(number) = SplitNumber::between(&before, text) {
                        return take(Word::InDoubt { number, line });
                    }
                }
                take(Word::Other { text, line })?;
                text.clone_into(&mut self.last_other);
                // A plain word that two pieces share is remembered as any other plain word is.
                self.last_plain = text.parse().ok().filter(|_| !text.starts_with('+'));
                self.last_line = line;
            }
            self.partial.clear();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_after_a_space_are_in_doubt_wherever_the_pieces_break() {
        for (text, is_in_doubt) in
            [("1 050\n", true), ("7\n-12\t000.50\n", true), ("1\n050\n", false), ("050 100 200 0.5 0500 05\n", false)]
        {
            for size in 1..=text.len() {
                let (mut words, mut doubts) = (Words::default(), 0);
                for piece in text.as_bytes().chunks(size) {
                    let count = |word: Word<'_>| {
                        doubts += usize::from(matches!(word, Word::InDoubt { .. }));
                        Ok(())
                    };
                    words.split(str::from_utf8(piece).unwrap(), count).unwrap();
                }
                assert_eq!(doubts > 0, is_in_doubt, "{text:?} in pieces of {size}");
            }
        }
    }

    #[test]
    fn the_words_do_not_depend_on_where_the_pieces_break() {
        let text = "# 1 # 2\r\n 20 \r\n\r\n1x3\t0#c\r99999999999999999999 7\n\u{feff}-4\n1/2 01 3/8\n";
        for size in 1..text.len() {
            let (mut words, mut seen) = (Words::default(), Vec::new());
            for piece in text.chars().collect::<Vec<_>>().chunks(size) {
                let record = |word: Word<'_>| {
                    seen.push(match word {
                        Word::Plain(number) => number.to_string(),
                        Word::Other { text, line } => {
                            text.parse().map_or(format!("{text}@{line}"), |n: u64| n.to_string())
                        }
                        Word::InDoubt { number, line } => format!("{}@{line}", &number.refusal().cause()[..7]),
                    });
                    Ok(())
                };
                words.split(&piece.iter().collect::<String>(), record).unwrap();
            }
            assert_eq!(
                seen,
                ["20", "1x3@4", "0", "99999999999999999999@5", "7", "-4@6", "1/2@7", "1", "`1 3/8`@7"],
                "pieces of {size}"
            );
        }
    }
}
