//! From a path to text whose lines end in `\n`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::failure::{Failure, Outcome};
use crate::input::guess_encoding;
use crate::messages;

/// Room for the most moves, each with a stock and a name.
const MOST_BYTES: usize = 64 << 20;
/// Room for a value and a stock of the most digits.
const MOST_LINE_BYTES: usize = 4 << 20;
/// Room for the most moves, with a blank line after each.
const MOST_LINES: usize = 5_000_000;
/// So much of the start tells text from other data.
const SAMPLE_BYTES: usize = 4096;

pub(super) fn read(path: &Path, name: &str) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut take = |source: &mut dyn Read| source.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    let taken = if super::is_standard_input(path) {
        if io::stdin().is_terminal() {
            messages::note("reading moves from the keyboard, one a line; end with Ctrl-D");
        }
        take(&mut io::stdin().lock())
    } else {
        File::open(path).and_then(|mut file| take(&mut file))
    };
    taken.map_err(|error| Failure::io(format_args!("read {name}"), &error))?;
    Ok(bytes)
}

pub(super) fn decode(bytes: Vec<u8>) -> Outcome<String> {
    let marked = Encoding::for_bom(&bytes);
    let (mut encoding, mark) = marked.unwrap_or((guess_encoding(&bytes), 0));
    let bytes = &bytes[mark..];
    refuse_binary(&encoding.decode_without_bom_handling(&bytes[..bytes.len().min(SAMPLE_BYTES)]).0)?;
    if mark + bytes.len() > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(Failure::over_limit(format!("the file is over {most} MiB; keep only the values, stock and names")));
    }
    if marked.is_none() && encoding == UTF_8 && str::from_utf8(bytes).is_err() {
        messages::note("the moves file is not UTF-8, so it is read as Windows-1252");
        encoding = WINDOWS_1252;
    }
    let (text, is_damaged) = encoding.decode_without_bom_handling(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.bytes().filter(|&byte| byte == b'\n').count() > MOST_LINES {
        return Err(Failure::over_limit(format!("the file has over {MOST_LINES} lines; use fewer moves")));
    }
    for (line, number) in text.lines().zip(1u64..) {
        if is_damaged && line.contains(char::REPLACEMENT_CHARACTER) {
            let name = encoding.name();
            return Err(Failure::bad_input(format!("line {number} is not valid {name}; save the file again as UTF-8")));
        }
        if line.len() > MOST_LINE_BYTES {
            let most = MOST_LINE_BYTES >> 20;
            return Err(Failure::over_limit(format!("line {number} is over {most} MiB long; put one move on a line")));
        }
    }
    Ok(text)
}

fn refuse_binary(start: &str) -> Outcome {
    /// Text has fewer control characters than one in so many.
    const CHARS_FOR_A_CONTROL: usize = 16;
    // Exports of fixed width pad their cells with NULs, but no text starts with one.
    let is_odd = |c: &char| c.is_control() && !matches!(c, '\0' | '\t'..='\r' | '\u{1a}' | '\u{1b}');
    let is_workbook = start.starts_with("PK\u{3}\u{4}") || start.chars().take(7).any(|c| c == '\u{11}');
    if is_workbook {
        return Err(Failure::bad_input("this is a workbook or an archive, not text; save the sheet as CSV"));
    }
    if start.starts_with('\0') || start.chars().filter(is_odd).count() * CHARS_FOR_A_CONTROL > start.chars().count() {
        return Err(Failure::bad_input("this is not text in UTF-8, UTF-16 or Windows-1252; save the moves as CSV"));
    }
    Ok(())
}
