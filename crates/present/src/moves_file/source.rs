//! From a file's bytes to text whose lines end in `\n`.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::decode::decode;
use crate::{Error, Note, Result};

/// Room for the most moves, each with a stock and a name.
pub const MOST_BYTES: usize = 64 << 20;
/// Room for a value and a stock of the most digits.
pub(super) const MOST_LINE_BYTES: usize = 4 << 20;
/// Room for the most moves, with a blank line after each.
pub(super) const MOST_LINES: usize = 5_000_000;
/// The length of the start that is examined to tell text from other data.
const SAMPLE_BYTES: usize = 4096;

pub(super) fn text(bytes: Vec<u8>, notes: &mut Vec<Note>) -> Result<String> {
    // The start is judged first, so that a large file of other data is refused for what it is.
    refuse_binary(&decode_whole(&bytes[..bytes.len().min(SAMPLE_BYTES)])?.0)?;
    check_size(&bytes)?;
    let (mut text, mut invalid_as) = decode_whole(&bytes)?;
    if invalid_as.take_if(|encoding| *encoding == UTF_8 && Encoding::for_bom(&bytes).is_none()).is_some() {
        notes.push(Note::Windows1252);
        text = WINDOWS_1252.decode(&bytes).0.into_owned();
    }
    drop(bytes);
    text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some((encoding, place)) =
        invalid_as.and_then(|encoding| Some((encoding, text.find(char::REPLACEMENT_CHARACTER)?)))
    {
        let (name, line) = (encoding.name(), text[..place].matches('\n').count() + 1);
        return Err(Error::invalid(format!("line {line} is not valid {name}; save the file again as UTF-8")));
    }
    Ok(text)
}

pub(super) fn check_size(bytes: &[u8]) -> Result {
    if bytes.len() > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(Error::over_limit(format!("the file is over {most} MiB; keep only the values, stock and names")));
    }
    Ok(())
}

/// The limits of a text that has one move on a line.
pub(super) fn check_lines(text: &str) -> Result {
    if text.bytes().filter(|&byte| byte == b'\n').count() > MOST_LINES {
        return Err(Error::over_limit(format!("the file has over {MOST_LINES} lines; use fewer moves")));
    }
    if let Some(place) = text.lines().position(|line| line.len() > MOST_LINE_BYTES) {
        let (line, most) = (place + 1, MOST_LINE_BYTES >> 20);
        return Err(Error::over_limit(format!("line {line} is over {most} MiB long; put one move on a line")));
    }
    Ok(())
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
    // The container of older and of encrypted workbooks has this character in its signature.
    if start.chars().take(7).any(|c| c == '\u{11}') {
        return Err(Error::invalid("this is an xls workbook, or has a password; save it as plain xlsx or as CSV"));
    }
    if start.starts_with('\0') || start.chars().filter(is_odd).count() * CHARS_FOR_A_CONTROL > start.chars().count() {
        return Err(Error::invalid("this is not text in UTF-8, UTF-16 or Windows-1252; save the moves as CSV"));
    }
    Ok(())
}
