//! A way as text, JSON or CSV.
//!
//! Neighbours in a list differ in their last few terms, so the text of the way before is kept and only its end is
//! written again. Short pieces are copied at a fixed width and then cut, which spares a call for each.

use std::collections::HashMap;

use denumerant::{Amount, Move, Moves, Natural, Way};

use crate::digits::{SHORT_NUMBER, trimmed_digits};
use crate::failure::Outcome;
use crate::messages;
use crate::output::{Format, Output};
use crate::text::{printable, quote};

const PLUS: &str = " + ";
const TIMES: &str = "×";
/// A piece of up to so many bytes is copied at this width.
const SHORT_PIECE: usize = 16;

pub(crate) struct WayWriter {
    format: Format,
    moves: Moves,
    ordered: bool,
    /// The header waits for the first way, so that a refusal leaves the output empty.
    header_is_due: bool,
    /// For each move that has been written, the start and the length of its piece, such as `×10 + `.
    pieces: Vec<(usize, usize)>,
    /// The pieces, and then room for a short one.
    piece_bytes: Vec<u8>,
    /// The terms of the last way, each followed by a plus, and then spare room.
    line: Vec<u8>,
    /// Where each term starts, and then spare room.
    starts: Vec<usize>,
    /// The last total, and its text.
    total: (Amount, String),
}

impl WayWriter {
    pub(crate) fn new(moves: &Moves, ordered: bool, format: Format) -> Self {
        if format != Format::Json {
            note_shared_names(moves);
        }
        Self {
            format,
            moves: moves.clone(),
            ordered,
            header_is_due: format == Format::Csv,
            pieces: vec![(0, 0); moves.as_slice().len()],
            piece_bytes: Vec::new(),
            line: Vec::new(),
            starts: vec![0],
            total: (Amount::default(), "0".into()),
        }
    }

    /// In CSV, writes the header unless that is done. `first` names the caller's own columns, as in `target,`.
    pub(crate) fn header(&mut self, first: &str, output: &mut Output) -> Outcome {
        if !std::mem::take(&mut self.header_is_due) {
            return Ok(());
        }
        output.bytes(first).bytes("total,length");
        for heading in headings(&self.moves) {
            csv_cell(heading.as_bytes(), output.bytes(","));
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
                    csv_cell(self.terms(way, 0).unwrap_or_default(), output.bytes(","));
                }
            }
            (Format::Text, None) => _ = output.bytes("none"),
            (Format::Json, None) => _ = output.bytes(r#""total":null,"length":null,"uses":null"#),
            (Format::Csv, None) => _ = output.bytes(",".repeat(1 + self.pieces.len())),
        }
    }

    fn total(&mut self, way: &Way) -> &str {
        if *way.total() != self.total.0 || way.total().decimals() != self.total.0.decimals() {
            self.total = (way.total().clone(), way.total().to_string());
        }
        &self.total.1
    }

    #[inline(always)]
    fn text(&mut self, way: &Way, unchanged: usize, output: &mut Output) {
        output.bytes(self.terms(way, unchanged).unwrap_or(b"(no moves)"));
    }

    /// The text of a way that has terms.
    #[inline(always)]
    fn terms(&mut self, way: &Way, unchanged: usize) -> Option<&[u8]> {
        let (terms, all_uses) = (way.terms(), way.uses());
        if self.starts.len() <= terms.len() {
            self.starts.resize(terms.len() + 1, 0);
        }
        let mut end = self.starts[unchanged];
        for (place, &index) in (unchanged + 1..).zip(&terms[unchanged..]) {
            let uses = if self.ordered { Some(1) } else { all_uses[index].to_u64() };
            let (start, len) = self.pieces[index];
            let room = self.line.get_mut(end..).and_then(<[u8]>::first_chunk_mut::<{ SHORT_NUMBER + SHORT_PIECE }>);
            end += match (uses, room) {
                (Some(uses @ ..100_000_000), Some(room)) if (1..=SHORT_PIECE).contains(&len) => {
                    let (text, digits) =
                        if uses < 10 { ((u64::from(b'0') + uses).to_le_bytes(), 1) } else { trimmed_digits(uses) };
                    let (digits, dropped) = if uses == 1 { (0, TIMES.len()) } else { (digits, 0) };
                    room[..SHORT_NUMBER].copy_from_slice(&text);
                    room[digits..][..SHORT_PIECE].copy_from_slice(&self.piece_bytes[start + dropped..][..SHORT_PIECE]);
                    digits + len - dropped
                }
                _ => self.any_term(end, index, Some(&all_uses[index]).filter(|_| uses != Some(1))),
            };
            self.starts[place] = end;
        }
        Some(&self.line[..end.checked_sub(PLUS.len())?])
    }

    /// Writes a term of any size at `end`, and says how long it is.
    #[inline(never)]
    fn any_term(&mut self, end: usize, index: usize, uses: Option<&Natural>) -> usize {
        if self.pieces[index].1 == 0 {
            let piece = [TIMES, &label(&self.moves.as_slice()[index]), PLUS].concat();
            self.piece_bytes.truncate(self.piece_bytes.len().saturating_sub(SHORT_PIECE));
            self.pieces[index] = (self.piece_bytes.len(), piece.len());
            self.piece_bytes.extend(piece.bytes().chain([0; SHORT_PIECE]));
        }
        let (mut buffer, long) =
            (itoa::Buffer::new(), uses.filter(|uses| uses.to_u128().is_none()).map(Natural::to_string));
        let digits = match uses.map(|uses| (uses.to_u64(), uses.to_u128())) {
            None => "",
            Some((Some(word), _)) => buffer.format(word),
            Some((_, Some(double))) => buffer.format(double),
            Some(_) => long.as_deref().unwrap_or_default(),
        };
        let (start, len) = self.pieces[index];
        let piece = &self.piece_bytes[start..][..len][if digits.is_empty() { TIMES.len() } else { 0 }..];
        let len = digits.len() + piece.len();
        if self.line.len() < end + len + SHORT_NUMBER + SHORT_PIECE {
            self.line.resize(end + len + 4096, 0);
        }
        let (first, second) = self.line[end..][..len].split_at_mut(digits.len());
        first.copy_from_slice(digits.as_bytes());
        second.copy_from_slice(piece);
        len
    }
}

fn label(item: &Move) -> String {
    item.name().map_or_else(|| item.value().to_string(), printable)
}

/// The moves' labels, with a number after any that would repeat: a reader of CSV keeps one column of each name.
fn headings(moves: &Moves) -> impl Iterator<Item = String> {
    let mut times: HashMap<String, usize> = ["target", "total", "length", "sequence"].map(|own| (own.into(), 1)).into();
    moves.as_slice().iter().map(move |item| {
        let mut heading = label(item);
        while let Some(times) = times.get_mut(&heading) {
            *times += 1;
            heading = format!("{heading} ({times})");
        }
        times.insert(heading.clone(), 1);
        heading
    })
}

/// Such moves print alike.
fn note_shared_names(moves: &Moves) {
    let mut values = HashMap::new();
    let mut named = moves.as_slice().iter().filter_map(|item| Some((item.name()?, item.value())));
    if let Some((name, _)) = named.find(|&(name, value)| *values.entry(name).or_insert(value) != value) {
        messages::note(format!("{} names moves of different values; rename them, or use --format json", quote(name)));
    }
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
