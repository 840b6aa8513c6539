//! An answer as a file, written as the command writes it.

use std::io::{self, Write};
use std::time::Duration;

use denumerant_present::write::{Format, Sink, Writer};
use denumerant_present::{ErrorKind, Note};

use super::View;
use super::form::Form;
use crate::errors::{Failure, Result};
use crate::values::{object, or_null};

/// A list may have no end, and a spreadsheet is slow with much more than this.
const MOST_ROWS: usize = 100_000;
const MOST_BYTES: usize = 64 << 20;

pub(super) fn write(mut form: Form, format: &str, view: &View) -> Result {
    let format = Format::named(format, form.prepared.ask).ok_or_else(|| Failure::invalid("there is no such format"))?;
    let (answer, mut file) = (form.prepared.run()?, File { is_table: format == Format::Csv, ..File::default() });
    let outcome = Writer::new(format, Box::new(&mut file)).answer(&form.prepared, answer, |reader| form.feed(reader));
    // A target without a mix has a blank row.
    outcome.or_else(|error| if file.is_full || error.kind == ErrorKind::NoWay { Ok(()) } else { Err(error) })?;
    let (text, cut_after) = (String::from_utf8_lossy(&file.bytes), file.is_full.then(|| file.lines - 1));
    view.show("download", object([("text", (*text).into()), ("cutAfter", or_null(cut_after))]))
}

/// Of a table it takes a header and [`MOST_ROWS`] rows, and then fails, which stops the writer.
#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    is_table: bool,
    lines: usize,
    is_full: bool,
}

impl Write for File {
    /// The writer gives whole lines.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.is_full |=
                self.is_table && (self.lines > MOST_ROWS || (self.lines > 1 && self.bytes.len() > MOST_BYTES));
            if self.is_full {
                return Err(io::ErrorKind::FileTooLarge.into());
            }
            self.bytes.extend(line);
            self.lines += 1;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The notes were shown with the answer.
impl Sink for &mut File {
    fn note(&mut self, _: Note) {}

    fn wants_notes(&self) -> bool {
        false
    }

    fn progress(&mut self, _: Duration, _: f64) {}
}
