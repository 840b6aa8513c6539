//! Records as text, JSON or CSV. An answer names its fields, and only this file knows how each format spells them.

use std::borrow::Borrow;
use std::io::Write;
use std::time::Duration;

use denumerant::Natural;
use denumerant::unstable::Ask;

use super::buffer::Buffer;
use super::spreadsheet::is_formula;
use crate::{Error, Note, Result};

/// The buffer is written out once it holds this much, which is what a pipe takes at a time.
const FLUSH_BYTES: usize = 64 << 10;

/// How an answer is written. Each record takes one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people.
    Text,
    /// An object for each record. Numbers are strings, as they may be of any size.
    Json,
    /// A header, and a row for each record.
    Csv,
    /// A formula as a whole document.
    Latex,
    /// A formula as a module that defines `count(n)`.
    Python,
}

impl Format {
    /// The formats that the answer to a question has. There are none for a chart or a lesson.
    pub fn of(ask: Ask) -> &'static [Self] {
        match ask {
            Ask::Formula => &[Self::Text, Self::Json, Self::Latex, Self::Python],
            Ask::Plot | Ask::Explain => &[],
            _ => &[Self::Text, Self::Json, Self::Csv],
        }
    }

    /// The format with this [name](Self::name), among those of a question.
    pub fn named(name: &str, ask: Ask) -> Option<Self> {
        Self::of(ask).iter().copied().find(|format| format.name() == name)
    }

    /// What a user calls it.
    pub fn name(self) -> &'static str {
        ["text", "json", "csv", "latex", "python"][self as usize]
    }
}

/// Where a front end takes its answers, and hears what happens between them.
pub trait Sink: Write {
    /// The note belongs after the answers that have been written.
    fn note(&mut self, note: Note);
    /// If not, the writer spares the work of those notes that take a search.
    fn wants_notes(&self) -> bool {
        true
    }
    /// A run of answers has taken `elapsed`, and the share `done` of it is written.
    fn progress(&mut self, elapsed: Duration, done: f64);
}

/// Writes answers to a [`Sink`] as they come.
pub struct Writer<'a> {
    pub(super) format: Format,
    pub(super) buffer: Buffer,
    pub(super) sink: Box<dyn Sink + 'a>,
    /// A CSV header waits here for the first record, so that a refusal leaves the output empty.
    header: Option<Buffer>,
}

impl<'a> Writer<'a> {
    /// A writer for one question.
    pub fn new(format: Format, sink: Box<dyn Sink + 'a>) -> Self {
        Self { format, buffer: Buffer::default(), sink, header: None }
    }

    /// Lets `write` add records with these columns. The records before a failure are written too.
    pub(super) fn table(
        mut self,
        headings: impl IntoIterator<Item: AsRef<str>>,
        write: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        if self.format == Format::Csv {
            headings.into_iter().for_each(|heading| self.cell(heading.as_ref().as_bytes()));
            self.replace_last_comma("\n");
            self.header = Some(std::mem::take(&mut self.buffer));
        }
        let written = write(&mut self).map(|()| self.write_header());
        self.flush().and(written)
    }

    /// One line. In text `write` adds what it likes to the buffer; otherwise it adds one field or more.
    #[inline(always)]
    pub(super) fn record(&mut self, write: impl FnOnce(&mut Self)) -> Result {
        match self.format {
            Format::Json => self.buffer.0.push(b'{'),
            Format::Csv => self.write_header(),
            _ => {}
        }
        write(self);
        match self.format {
            Format::Json => self.replace_last_comma("}\n"),
            Format::Csv => self.replace_last_comma("\n"),
            _ => self.buffer.0.push(b'\n'),
        }
        if self.buffer.0.len() < FLUSH_BYTES { Ok(()) } else { self.flush() }
    }

    /// A field that holds one number, which `write` adds. Text has the bare number.
    #[inline(always)]
    pub(super) fn field(&mut self, name: &str, write: impl FnOnce(&mut Buffer) -> &mut Buffer) {
        if self.format == Format::Json {
            self.buffer.bytes("\"").bytes(name).bytes("\":\"");
        }
        write(&mut self.buffer);
        match self.format {
            Format::Json => _ = self.buffer.bytes("\","),
            Format::Csv => self.buffer.0.push(b','),
            _ => {}
        }
    }

    /// A field that holds several numbers: an array in JSON, and a cell for each in CSV.
    #[inline(always)]
    pub(super) fn array(&mut self, name: &str, numbers: impl IntoIterator<Item: Borrow<Natural>>) {
        let (is_json, buffer) = (self.format == Format::Json, &mut self.buffer);
        if is_json {
            buffer.bytes("\"").bytes(name).bytes("\":[");
        }
        for number in numbers {
            match number.borrow().to_u64() {
                Some(digit @ ..10) if is_json => buffer.bytes([b'"', b'0' + digit as u8, b'"', b',']),
                Some(digit @ ..10) => buffer.bytes([b'0' + digit as u8, b',']),
                _ if is_json => buffer.bytes("\"").number(number.borrow()).bytes("\","),
                _ => buffer.number(number.borrow()).bytes(","),
            };
        }
        if is_json {
            self.replace_last_comma("],");
        }
    }

    /// A field of JSON that holds several texts, each of which is already a JSON string.
    #[inline(always)]
    pub(super) fn strings<'t>(&mut self, name: &str, strings: impl Iterator<Item = &'t str>) {
        self.buffer.bytes("\"").bytes(name).bytes("\":[");
        strings.for_each(|string| self.buffer.bytes(string).0.push(b','));
        self.replace_last_comma("],");
    }

    /// A field without a value: `null` in JSON, and `cells` empty cells in CSV.
    pub(super) fn blank(&mut self, name: &str, cells: usize) {
        match self.format {
            Format::Json => self.buffer.bytes("\"").bytes(name).bytes("\":null,"),
            _ => self.buffer.bytes(",".repeat(cells)),
        };
    }

    /// Printable text as a cell of CSV. An apostrophe keeps a spreadsheet from running the text as a formula.
    pub(super) fn cell(&mut self, text: &[u8]) {
        let guard = if is_formula(text) { "'" } else { "" };
        // Some spreadsheets split at semicolons too.
        if !text.iter().any(|byte| b",;\"".contains(byte)) {
            self.buffer.bytes(guard).bytes(text).bytes(",");
            return;
        }
        self.buffer.bytes("\"").bytes(guard);
        for piece in text.split_inclusive(|&byte| byte == b'"') {
            self.buffer.bytes(piece).bytes(if piece.ends_with(b"\"") { "\"" } else { "" });
        }
        self.buffer.bytes("\",");
    }

    /// Gives a note after the records so far.
    pub(super) fn note(&mut self, note: Note) -> Result {
        self.flush().map(|()| self.sink.note(note))
    }

    /// Call this before anything that may block or take long.
    pub(super) fn flush(&mut self) -> Result {
        let written = self.sink.write_all(&self.buffer.0).and_then(|()| self.sink.flush());
        self.buffer.0.clear();
        written.map_err(|error| Error::io("write the output", &error))
    }

    #[inline]
    fn write_header(&mut self) {
        if let Some(header) = self.header.take() {
            self.buffer = header;
        }
    }

    /// Every field is written with a comma after it, so that it need not know whether it is the last.
    #[inline(always)]
    fn replace_last_comma(&mut self, end: &str) {
        self.buffer.0.pop_if(|byte| *byte == b',');
        self.buffer.bytes(end);
    }
}
