//! An answer as a file, written as the command writes it.

use std::io::{self, Write};
use std::time::Duration;

use denumerant_present::answers::{self, Format, Notation, Sink, Writer};
use denumerant_present::{ErrorKind, Note};

use super::form::Form;
use super::{View, gaps};
use crate::errors::Result;
use crate::values::{object, or_null};

/// A list may have no end, and a spreadsheet is slow with much more than this.
const MOST_ROWS: usize = 100_000;
const MOST_BYTES: usize = 64 << 20;

pub(super) fn write(form: &Form, format: &str, view: &View) -> Result {
    let mut file = File::default();
    let text = match format {
        "txt" => answers::formula(&form.question, Notation::Text)?,
        "tex" => answers::formula(&form.question, Notation::LatexDocument)?,
        "py" => answers::formula(&form.question, Notation::Python)?,
        _ => {
            let outcome = write_csv(form, Writer::new(Format::Csv, Box::new(&mut file)))?;
            // A target without a mix has a blank row.
            outcome
                .or_else(|error| if file.is_full || error.kind == ErrorKind::NoWay { Ok(()) } else { Err(error) })?;
            String::from_utf8_lossy(&file.bytes).into_owned()
        }
    };
    let cut_after = file.is_full.then(|| file.lines - 1);
    view.show("download", object([("text", text.into()), ("cutAfter", or_null(cut_after))]))
}

/// The outer failure is the form's, and the inner is the writer's.
fn write_csv(form: &Form, writer: Writer) -> Result<denumerant_present::Result> {
    let (question, target) = (&form.question, form.text("target"));
    Ok(match (form.text("ask"), form.goal) {
        (_, Some(goal)) => {
            let wanted = usize::try_from(form.how_many("best")?).unwrap_or(usize::MAX);
            writer.best(question, goal, wanted, |reader| form.feed(reader))
        }
        ("chance", _) => writer.chances(question, |reader| form.feed(reader)),
        ("list", _) => writer.list(question, target, 0.into(), u64::MAX),
        ("sample", _) => writer.sample(question, target, form.how_many("draws")?, form.natural("seed")?),
        ("gaps", _) if form.text("show") == "apery" => writer.apery(&gaps::find(form)?),
        ("gaps", _) => writer.gaps(&gaps::find(form)?),
        _ => writer.counts(question, |reader| form.feed(reader)),
    })
}

/// Takes a header and [`MOST_ROWS`] rows, and then fails, which stops the writer.
#[derive(Default)]
struct File {
    bytes: Vec<u8>,
    lines: usize,
    is_full: bool,
}

impl Write for File {
    /// The writer gives whole lines.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.is_full |= self.lines > MOST_ROWS || (self.lines > 1 && self.bytes.len() > MOST_BYTES);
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
