//! From a file's bytes to text in which every line ends in `\n`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::MOST_LINES;
use crate::{Error, Note, Result};

/// How much of a file is examined to tell text from other data.
const SAMPLE_BYTES: usize = 4 << 10;
/// How much the detector is given, after the ASCII that it passes over quickly.
const DETECTED_BYTES: usize = 64 << 10;

pub(super) fn decode(bytes: Vec<u8>, notes: &mut Vec<Note>) -> Result<String> {
    let mut text = String::from_utf8(bytes).or_else(|error| transcode(error.as_bytes(), notes))?;
    refuse_binary(&text)?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.len() > MOST_LINES && text.bytes().filter(|&byte| byte == b'\n').count() > MOST_LINES {
        return Err(Error::over_limit(format!("the file has over {MOST_LINES} lines; use fewer moves")));
    }
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

fn transcode(bytes: &[u8], notes: &mut Vec<Note>) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
    detector.feed(&bytes[..end], end == bytes.len());
    // Without the hint, `£1` is taken for Polish. With it, Russian and Japanese are still found.
    let guess = detector.guess(Some(b"uk"), Utf8Detection::Deny);
    // A byte order mark overrides the guess.
    let (text, encoding, is_damaged) = guess.decode(bytes);
    refuse_binary(&text)?;
    if is_damaged {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
        return Err(Error::invalid(format!("line {line} is not valid {}; save the file as UTF-8", encoding.name())));
    }
    notes.extend((encoding == guess).then(|| Note::OnReading(format!("the file is read as {}", encoding.name()))));
    Ok(text.into_owned())
}

fn refuse_binary(text: &str) -> Result {
    /// Text has at least this many characters for each control character.
    const CHARS_FOR_A_CONTROL: usize = 16;
    let start = || text.chars().take(SAMPLE_BYTES);
    let is_odd = |c: &char| c.is_control() && !matches!(c, '\0' | '\t'..='\r' | '\u{1a}' | '\u{1b}');
    // Exports of fixed width pad their cells with NULs, but no text starts with one, or has one between two letters.
    let has_early_nul = matches!(text.as_bytes(), [0, ..] | [_, 0] | [_, 0, 1..=u8::MAX, ..]);
    if has_early_nul || start().filter(is_odd).count() * CHARS_FOR_A_CONTROL > start().count() {
        return Err(Error::invalid(
            "this is not text, or is UTF-16 without a byte order mark; save it as CSV in UTF-8",
        ));
    }
    Ok(())
}
