//! A way as text, JSON or CSV.
//!
//! Neighbours in a list differ in their last few terms, so the text of the way before is kept and only its end is
//! written again. Short pieces are copied at a fixed width and then cut, which spares a call for each.

use denumerant::{Amount, Move, Moves, Natural, Way};

use crate::failure::Outcome;
use crate::output::{Format, Output};
use crate::text::printable;

const PLUS: &[u8] = b" + ";
/// A label of up to so many bytes is copied at this width.
const SHORT_LABEL: usize = 16;

pub(crate) struct WayWriter {
    format: Format,
    moves: Moves,
    ordered: bool,
    /// The header waits for the first way, so that a refusal leaves the output empty.
    header_is_due: bool,
    /// For each move that has been written, where its label is in `label_bytes`.
    labels: Vec<(usize, usize)>,
    /// Each label is followed by room for a short one.
    label_bytes: Vec<u8>,
    /// The terms of the last way, each led by a plus, and where each ends.
    line: Vec<u8>,
    ends: Vec<usize>,
    /// The last total, and its text.
    total: (Amount, String),
}

impl WayWriter {
    pub(crate) fn new(moves: &Moves, ordered: bool, format: Format) -> Self {
        Self {
            format,
            moves: moves.clone(),
            ordered,
            header_is_due: format == Format::Csv,
            labels: vec![(0, 0); moves.as_slice().len()],
            label_bytes: Vec::new(),
            line: Vec::new(),
            ends: Vec::new(),
            total: (Amount::default(), "0".into()),
        }
    }

    /// In CSV, writes the header unless that is done. `first` names the caller's own columns, as in `target,`.
    pub(crate) fn header(&mut self, first: &str, output: &mut Output) -> Outcome {
        if !std::mem::take(&mut self.header_is_due) {
            return Ok(());
        }
        output.bytes(first).bytes("total,length");
        for item in self.moves.as_slice() {
            csv_cell(label(item).as_bytes(), output.bytes(","));
        }
        output.bytes(if self.ordered { ",sequence" } else { "" }).end_line()
    }

    /// A whole line. The first `unchanged` terms are those of the way written last; text may show the total first.
    #[inline]
    pub(crate) fn line(&mut self, way: &Way, unchanged: usize, with_total: bool, output: &mut Output) -> Outcome {
        match self.format {
            Format::Text => {
                if with_total {
                    output.bytes(self.total(way)).bytes(" = ");
                }
                self.text(way, unchanged, output);
            }
            Format::Json => {
                self.fields(Some(way), output.bytes("{"));
                output.bytes("}");
            }
            Format::Csv => {
                self.header("", output)?;
                self.fields(Some(way), output);
            }
        }
        output.end_line()
    }

    /// Part of a line: `2×10 + 5` in text, the members of a JSON object, or the cells of a CSV row.
    /// Where there is no way, they are `none`, `null` or empty.
    pub(crate) fn fields(&mut self, way: Option<&Way>, output: &mut Output) {
        match (self.format, way) {
            (Format::Text, Some(way)) => self.text(way, 0, output),
            (Format::Json, Some(way)) => {
                output.bytes(r#""total":""#).bytes(self.total(way)).bytes(r#"","length":""#).number(&way.length());
                output.bytes(r#"","uses":[""#);
                join(way.uses(), b"\",\"", output).bytes(r#""]"#);
                if let Some(sequence) = way.sequence() {
                    output.bytes(r#","sequence":["#);
                    for (place, &index) in sequence.iter().enumerate() {
                        output.bytes(if place == 0 { "\"" } else { ",\"" }).number(&(index as u64).into()).bytes("\"");
                    }
                    output.bytes("]");
                }
            }
            (Format::Csv, Some(way)) => {
                output.bytes(self.total(way)).bytes(",").number(&way.length()).bytes(",");
                join(way.uses(), b",", output);
                if self.ordered {
                    self.write_terms(way, 0);
                    csv_cell(self.line.get(PLUS.len()..).unwrap_or_default(), output.bytes(","));
                }
            }
            (Format::Text, None) => _ = output.bytes("none"),
            (Format::Json, None) => _ = output.bytes(r#""total":null,"length":null,"uses":null"#),
            (Format::Csv, None) => _ = output.bytes(",".repeat(1 + self.labels.len())),
        }
    }

    fn total(&mut self, way: &Way) -> &str {
        if *way.total() != self.total.0 || way.total().decimals() != self.total.0.decimals() {
            self.total = (way.total().clone(), way.total().to_string());
        }
        &self.total.1
    }

    #[inline]
    fn text(&mut self, way: &Way, unchanged: usize, output: &mut Output) {
        self.write_terms(way, unchanged);
        output.bytes(self.line.get(PLUS.len()..).unwrap_or(b"(no moves)"));
    }

    #[inline]
    fn write_terms(&mut self, way: &Way, unchanged: usize) {
        self.ends.truncate(unchanged);
        self.line.truncate(self.ends.last().copied().unwrap_or(0));
        for &index in &way.terms()[self.ends.len()..] {
            self.line.extend_from_slice(PLUS);
            if !self.ordered && way.uses()[index] != 1 {
                push_number(&mut self.line, &way.uses()[index]);
                self.line.extend_from_slice("×".as_bytes());
            }
            let (start, len) = match self.labels[index] {
                (_, 0) => self.add_label(index),
                known => known,
            };
            let end = self.line.len() + len;
            if len <= SHORT_LABEL {
                self.line.extend_from_slice(&self.label_bytes[start..][..SHORT_LABEL]);
                self.line.truncate(end);
            } else {
                self.line.extend_from_slice(&self.label_bytes[start..][..len]);
            }
            self.ends.push(end);
        }
    }

    #[cold]
    fn add_label(&mut self, index: usize) -> (usize, usize) {
        let label = label(&self.moves.as_slice()[index]);
        let start = self.label_bytes.len().saturating_sub(SHORT_LABEL);
        self.label_bytes.truncate(start);
        self.label_bytes.extend(label.bytes().chain([0; SHORT_LABEL]));
        self.labels[index] = (start, label.len());
        self.labels[index]
    }
}

fn label(item: &Move) -> String {
    item.name().map_or_else(|| item.value().to_string(), printable)
}

fn join<'a, const N: usize>(uses: &[Natural], separator: &[u8; N], output: &'a mut Output) -> &'a mut Output {
    for (place, uses) in uses.iter().enumerate() {
        if place > 0 {
            output.bytes(separator);
        }
        match uses.to_u64() {
            Some(digit @ ..10) => output.bytes([b'0' + digit as u8]),
            _ => output.number(uses),
        };
    }
    output
}

/// Printable text as a cell. An apostrophe keeps a spreadsheet from running it as a formula.
fn csv_cell(text: &[u8], output: &mut Output) {
    let guard = if matches!(text.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]) { "'" } else { "" };
    // Some spreadsheets split at semicolons too.
    if !text.iter().any(|byte| b",;\"".contains(byte)) {
        output.bytes(guard).bytes(text);
        return;
    }
    output.bytes("\"").bytes(guard);
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        output.bytes(piece).bytes(if piece.ends_with(b"\"") { "\"" } else { "" });
    }
    output.bytes("\"");
}

/// Appends a positive number.
#[inline]
fn push_number(line: &mut Vec<u8>, number: &Natural) {
    match number.to_u64() {
        Some(small @ ..100_000_000) => {
            // Split into halves, quarters and digits side by side, with the first digit in the lowest byte.
            let halves = (small / 10_000) | ((small % 10_000) << 32);
            let hundreds = ((halves * 10_486) >> 20) & 0x0000_007f_0000_007f;
            let quarters = hundreds | ((halves - 100 * hundreds) << 16);
            let tens = ((quarters * 103) >> 10) & 0x000f_000f_000f_000f;
            let digits = tens | ((quarters - 10 * tens) << 8);
            let zeros = digits.trailing_zeros() / 8;
            let end = line.len() + 8 - zeros as usize;
            line.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
            line.truncate(end);
        }
        Some(word) => line.extend_from_slice(itoa::Buffer::new().format(word).as_bytes()),
        None => line.extend_from_slice(number.to_string().as_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_those_of_the_standard_library() {
        // The two halves are worked out apart, so this meets every value of each.
        for number in (1..10_000).flat_map(|half| [half, half * 10_000, half * 10_001]).chain([100_000_000, u64::MAX]) {
            let mut line = b"x".to_vec();
            push_number(&mut line, &number.into());
            assert_eq!(line, format!("x{number}").as_bytes());
        }
    }
}
