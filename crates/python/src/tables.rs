//! Moves from a table: a file, a data frame, or dicts. All are read by the rules of a moves file.

use std::fs::File;
use std::io::{self, Read, stdin};
use std::path::Path;

use denumerant::Moves;
use denumerant_present::Note;
use denumerant_present::binding::{Cell, Records};
use denumerant_present::read::{self, Column, Reading, Role, Setting};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyMapping, PyRange, PyString, PyTuple};

use crate::errors::{OrRaise, hear_signals, log, wrong_type};
use crate::numbers::{amount, imported_class, natural, saturated};
use crate::one_move::Move;
use crate::options::text;
use crate::{bounds, floats};

/// Reads `columns=`: a dict from each role to a heading, or to a column's number.
pub(crate) fn columns(given: &Bound<'_, PyAny>) -> PyResult<Vec<(Role, Column)>> {
    let pairs = given.cast::<PyMapping>().map_err(|_| wrong_type("columns is a dict of role to heading", given))?;
    let pair = |pair: Bound<'_, PyAny>| {
        let (role, column): (Bound<'_, PyAny>, Bound<'_, PyAny>) = pair.extract()?;
        let role = text("a role in columns", &role)?.parse::<Role>().map_err(|error| error.within("columns"));
        let column = match column.extract() {
            Ok(heading) => Column::Heading(heading),
            Err(_) => Column::Number(saturated(&natural("columns", &column)?).try_into().unwrap_or(usize::MAX)),
        };
        Ok((role.or_raise()?, column))
    };
    pairs.items()?.iter().map(pair).collect()
}

/// Reads a keyword whose value is written as for the command. `where=` may be a list, and `round=` a number.
pub(crate) fn set_option(reading: &mut Reading, key: &str, given: &Bound<'_, PyAny>) -> PyResult<()> {
    if key == "where" && (given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>()) {
        return given.try_iter()?.try_for_each(|filter| set_text(reading, key, &text("a filter in where", &filter?)?));
    }
    let is_number = key == "round" && !given.is_instance_of::<PyString>();
    set_text(reading, key, &if is_number { natural(key, given)?.to_string() } else { text(key, given)? })
}

fn set_text(reading: &mut Reading, key: &str, text: &str) -> PyResult<()> {
    Setting::parse(key, text).map(|setting| reading.set(setting)).map_err(|error| error.within(key)).or_raise()
}

/// Refuses the options of a table, for moves that are not one.
#[inline]
pub(crate) fn refuse_options(reading: &Reading) -> PyResult<()> {
    reading.refuse_options("moves_file=, a data frame or a list of dicts").or_else(|error| Err(error).or_raise())
}

pub(crate) fn read_file(py: Python<'_>, path: &Path, reading: &Reading) -> PyResult<Moves> {
    read_unlocked(py, reading, |reading, notes| match path == Path::new("-") {
        true => read::file(Ok(Interruptible(stdin())), "standard input", reading, notes),
        false => read::file(File::open(path).map(Interruptible), &path.to_string_lossy(), reading, notes),
    })
}

/// Lets other threads run while `read` does, and then logs its notes.
pub(crate) fn read_unlocked(
    py: Python<'_>,
    reading: &Reading,
    read: impl FnOnce(&Reading, &mut Vec<Note>) -> denumerant_present::Result<Moves> + Send,
) -> PyResult<Moves> {
    let mut notes = Vec::new();
    let moves = py.detach(|| read(reading, &mut notes)).or_raise();
    log(notes).and(moves)
}

/// A reader that Ctrl-C can stop while it waits for a pipe or a terminal.
struct Interruptible<R>(R);

impl<R: Read> Read for Interruptible<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            // The standard library would try again after an error of this kind.
            Err(error) if error.kind() == io::ErrorKind::Interrupted && hear_signals().is_break() => {
                Err(io::Error::other(error))
            }
            result => result,
        }
    }
}

pub(crate) fn is_record(given: &Bound<'_, PyAny>) -> bool {
    // The usual types are ruled out first, as that is much quicker than asking whether something is a mapping.
    let is_move =
        given.is_instance_of::<PyFloat>() || given.is_instance_of::<PyString>() || given.is_instance_of::<Move>();
    !is_move && given.cast::<PyMapping>().is_ok()
}

/// Each key is a heading. A dict that lacks one has a blank cell there.
pub(crate) fn read_records<'py>(
    py: Python<'py>,
    records: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reading: &Reading,
) -> PyResult<Moves> {
    let mut table = Records::default();
    for (row, record) in records.enumerate() {
        let record = record?;
        let record = record.cast::<PyMapping>().map_err(|_| wrong_type("each row of a table is a dict", &record))?;
        table.admit(row + 1, record.len()?).or_raise()?;
        for pair in record.items()? {
            let (key, cell): (Bound<'_, PyAny>, Bound<'_, PyAny>) = pair.extract()?;
            let column = table.column(key.str()?.extract()?);
            set(&mut table, row, column, &cell)?;
        }
    }
    read_unlocked(py, reading, |reading, notes| table.read("the list of dicts", reading, notes))
}

pub(crate) fn set(table: &mut Records, row: usize, column: usize, given: &Bound<'_, PyAny>) -> PyResult<()> {
    given.py().check_signals()?;
    let cell = cell(table, given)?;
    table.set(row, column, cell);
    Ok(())
}

/// What is neither text nor a number stands as its own text, since its column may well be ignored.
fn cell(table: &mut Records, given: &Bound<'_, PyAny>) -> PyResult<Option<Cell>> {
    if given.is_none() {
        return Ok(None);
    }
    if let Some(float) = floats::read(given)? {
        let refusal = float.refusal();
        return Ok(table.float(float.shortest, refusal));
    }
    let is_missing =
        |name| Ok::<_, PyErr>(imported_class(given.py(), "pandas", name)?.is_some_and(|missing| given.is(missing)));
    let known = if given.is_instance_of::<PyString>() {
        None
    } else if !given.is_instance_of::<PyInt>() && (is_missing("NA")? || is_missing("NaT")?) {
        return Ok(None);
    } else if given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyRange>() {
        bounds::stock(given).ok().flatten().map(|stock| Cell::Text(stock.to_string()))
    } else {
        amount(given).ok().map(|number| Cell::Number(number.to_string()))
    };
    known.map_or_else(|| Ok(Cell::Text(given.str()?.to_string_lossy().into())), Ok).map(Some)
}
