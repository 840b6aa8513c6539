//! Moves from a table: a file, a data frame, or dicts. All are read by the rules of a moves file.

use std::fs::File;
use std::io::{self, Read, stdin};
use std::path::{Path, PathBuf};

use denumerant_present::binding::{Cell, Records};
use denumerant_present::read::{self, Column, Role};
use denumerant_present::request::{Source, Value};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyMapping, PyRange, PyString, PyTuple};

use crate::errors::{OrRaise, hear_signals, wrong_type};
use crate::numbers::{amount, imported_class, natural, saturated};
use crate::one_move::Move;
use crate::options::text;
use crate::{bounds, floats};

/// Reads `columns=`: a dict from each role to a heading, or to a column's number.
pub(crate) fn columns(given: &Bound<'_, PyAny>) -> PyResult<Value<'static>> {
    let pairs = given.cast::<PyMapping>().map_err(|_| wrong_type("columns is a dict of role to heading", given))?;
    let pair = |pair: Bound<'_, PyAny>| {
        let (role, column): (Bound<'_, PyAny>, Bound<'_, PyAny>) = pair.extract()?;
        let role = text("a role in columns", &role)?.parse::<Role>().map_err(|error| error.within("columns"));
        let column = match column.extract() {
            Ok(heading) => Column::Heading(heading),
            Err(_) => Column::Number(saturated(&natural("columns", &column)?).try_into().unwrap_or(usize::MAX)),
        };
        Ok(Value::Column(role.or_raise()?, column))
    };
    pairs.items()?.iter().map(pair).collect::<PyResult<_>>().map(Value::Each)
}

/// Other threads run while the file is read.
pub(crate) fn file(py: Python<'_>, path: PathBuf) -> Source<'_> {
    Source::File(Box::new(move |reading, notes| {
        py.detach(|| match path == Path::new("-") {
            true => read::file(Ok(Interruptible(stdin())), "standard input", reading, notes),
            false => read::file(File::open(&path).map(Interruptible), &path.to_string_lossy(), reading, notes),
        })
    }))
}

/// `name` is what a message calls the table. `columns` hold for the roles that the caller leaves open.
pub(crate) fn table<'py>(
    py: Python<'py>,
    cells: Records,
    name: &'static str,
    columns: Vec<(Role, Column)>,
) -> Source<'py> {
    Source::Table(Box::new(move |reading, notes| {
        let mut reading = reading.clone();
        let is_open = |role| reading.columns.iter().all(|named| named.0 != role);
        let open = Vec::from_iter(columns.into_iter().filter(|&(role, _)| is_open(role)));
        reading.columns.extend(open);
        py.detach(|| cells.read(name, &reading, notes))
    }))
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
pub(crate) fn records<'py>(
    py: Python<'py>,
    records: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
) -> PyResult<Source<'py>> {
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
    Ok(self::table(py, table, "the list of dicts", Vec::new()))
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
