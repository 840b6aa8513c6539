//! From a file's bytes to text whose lines end in `\n`.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::decode::decode;
use crate::{Error, Note, Result};

/// Room for the most moves, each with a stock and a name.
pub(super) const MOST_BYTES: usize = 64 << 20;
/// Room for a value and a stock of the most digits.
const MOST_LINE_BYTES: usize = 4 << 20;
/// Room for the most moves, with a blank line after each.
const MOST_LINES: usize = 5_000_000;
/// The length of the start that is examined to tell text from other data.
const SAMPLE_BYTES: usize = 4096;

pub(super) fn text(bytes: Vec<u8>, notes: &mut Vec<Note>) -> Result<String> {
    // The start is judged first, so that a large file of other data is refused for what it is.
    refuse_binary(&decode_whole(&bytes[..bytes.len().min(SAMPLE_BYTES)])?.0)?;
    if bytes.len() > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(Error::over_limit(format!("the file is over {most} MiB; keep only the values, stock and names")));
    }
    let (mut text, mut invalid_as) = decode_whole(&bytes)?;
    if invalid_as.take_if(|encoding| *encoding == UTF_8 && Encoding::for_bom(&bytes).is_none()).is_some() {
        notes.push(Note::Windows1252);
        text = WINDOWS_1252.decode(&bytes).0.into_owned();
    }
    drop(bytes);
    text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.bytes().filter(|&byte| byte == b'\n').count() > MOST_LINES {
        return Err(Error::over_limit(format!("the file has over {MOST_LINES} lines; use fewer moves")));
    }
    for (line, number) in text.lines().zip(1u64..) {
        if let Some(name) = invalid_as.map(Encoding::name).filter(|_| line.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(Error::invalid(format!("line {number} is not valid {name}; save the file again as UTF-8")));
        }
        if line.len() > MOST_LINE_BYTES {
            let most = MOST_LINE_BYTES >> 20;
            return Err(Error::over_limit(format!("line {number} is over {most} MiB long; put one move on a line")));
        }
    }
    Ok(text)
}

fn decode_whole(bytes: &[u8]) -> Result<(String, Option<&'static Encoding>)> {
    let mut text = String::with_capacity(bytes.len());
    let invalid_as = decode(bytes, "the file", |piece| {
        text.push_str(piece);
        Ok(())
    })?;
    Ok((text, invalid_as))
}

fn refuse_binary(start: &str) -> Result {
    /// Text has at least this many characters for each control character.
    const CHARS_FOR_A_CONTROL: usize = 16;
    // Exports of fixed width pad their cells with NULs, but no text starts with a NUL.
    let is_odd = |c: &char| c.is_control() && !matches!(c, '\0' | '\t'..='\r' | '\u{1a}' | '\u{1b}');
    let is_workbook = start.starts_with("PK\u{3}\u{4}") || start.chars().take(7).any(|c| c == '\u{11}');
    if is_workbook {
        return Err(Error::invalid("this is a workbook or an archive, not text; save the sheet as CSV"));
    }
    if start.starts_with('\0') || start.chars().filter(is_odd).count() * CHARS_FOR_A_CONTROL > start.chars().count() {
        return Err(Error::invalid("this is not text in UTF-8, UTF-16 or Windows-1252; save the moves as CSV"));
    }
    Ok(())
}
