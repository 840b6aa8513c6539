//! Moves from a table: a file, a pandas `DataFrame`, or dicts. All are read by the rules of a moves file.

use std::fs::File;
use std::io::{self, Read, stdin};
use std::path::Path;

use denumerant::Moves;
use denumerant_present::Note;
use denumerant_present::binding::Records;
use denumerant_present::moves_file::{self, Cell, Column, Reading, Role, Wording};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyMapping, PyRange, PyString, PyTuple};

use crate::errors::{OrRaise, hear_signals, log, wrong_type};
use crate::numbers::{amount, imported_class, natural, saturated};
use crate::one_move::Move;
use crate::options::text;
use crate::{bounds, floats};

const WORDING: Wording = Wording { columns: columns_keyword, sheet: "sheet=", stock_of_one: "stock=1" };

fn columns_keyword(columns: &[(Role, Column)]) -> String {
    let pair = |(role, column): &(Role, Column)| match column {
        Column::Heading(heading) => format!("\"{role}\": {heading:?}"),
        Column::Number(number) => format!("\"{role}\": {number}"),
    };
    format!("columns={{{}}}", Vec::from_iter(columns.iter().map(pair)).join(", "))
}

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

/// Refuses the options of a table, for moves that are not one.
#[inline]
pub(crate) fn refuse_options(reading: &Reading) -> PyResult<()> {
    if !reading.columns.is_empty() {
        return Err(PyValueError::new_err("columns= needs a table: moves_file=, a DataFrame or a list of dicts"));
    }
    reading.sheet.as_ref().map_or(Ok(()), |_| Err(PyValueError::new_err("sheet= needs a workbook as moves_file=")))
}

pub(crate) fn read_file(py: Python<'_>, path: &Path, reading: &Reading) -> PyResult<Moves> {
    read_unlocked(py, reading, |reading, notes| match path == Path::new("-") {
        true => moves_file::read(Ok(Interruptible(stdin())), "standard input", reading, notes),
        false => moves_file::read(File::open(path).map(Interruptible), &path.to_string_lossy(), reading, notes),
    })
}

/// Lets other threads run while `read` does, and then logs its notes.
fn read_unlocked(
    py: Python<'_>,
    reading: &Reading,
    read: impl FnOnce(&Reading, &mut Vec<Note>) -> denumerant_present::Result<Moves> + Send,
) -> PyResult<Moves> {
    let (reading, mut notes) = (Reading { wording: WORDING, ..reading.clone() }, Vec::new());
    let moves = py.detach(|| read(&reading, &mut notes)).or_raise();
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

pub(crate) fn is_data_frame(given: &Bound<'_, PyAny>) -> PyResult<bool> {
    imported_class(given.py(), "pandas", "DataFrame")?.map_or(Ok(false), |class| given.is_instance(&class))
}

pub(crate) fn is_record(given: &Bound<'_, PyAny>) -> bool {
    // The usual types are ruled out first, as that is much quicker than asking whether something is a mapping.
    let is_move =
        given.is_instance_of::<PyFloat>() || given.is_instance_of::<PyString>() || given.is_instance_of::<Move>();
    !is_move && given.cast::<PyMapping>().is_ok()
}

pub(crate) fn read_data_frame(frame: &Bound<'_, PyAny>, reading: &Reading) -> PyResult<Moves> {
    // An index that has a name was a column once, as after `set_index("invoice")`.
    let (levels, mut frame) = (frame.getattr("index")?.getattr("names")?, frame.clone());
    for name in levels.try_iter()? {
        let name = name?;
        if !name.is_none() && !frame.contains(&name)? {
            frame = frame.call_method1("reset_index", (name,))?;
        }
    }
    let (mut table, (rows, columns)) = (Records::default(), frame.getattr("shape")?.extract()?);
    table.admit(rows, columns).or_raise()?;
    for column in frame.call_method0("items")?.try_iter()? {
        let (label, series): (Bound<'_, PyAny>, Bound<'_, PyAny>) = column?.extract()?;
        let column = table.add_column(label.str()?.extract()?);
        // Unlike the series, its array gives a narrow float as it is stored.
        let cells = series.getattr("array")?.try_iter()?.zip(series.call_method0("isna")?.try_iter()?);
        for (row, (cell, is_missing)) in cells.enumerate() {
            if !is_missing?.is_truthy()? {
                set(&mut table, row, column, &cell?)?;
            }
        }
    }
    read_unlocked(frame.py(), reading, |reading, notes| table.read("the DataFrame", reading, notes))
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

fn set(table: &mut Records, row: usize, column: usize, given: &Bound<'_, PyAny>) -> PyResult<()> {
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
    let known = if given.is_instance_of::<PyString>() {
        None
    } else if given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyRange>() {
        bounds::stock(given).ok().flatten().map(|stock| Cell::Text(stock.to_string()))
    } else {
        amount(given).ok().map(|number| Cell::Number(number.to_string()))
    };
    known.map_or_else(|| Ok(Cell::Text(given.str()?.to_string_lossy().into())), Ok).map(Some)
}
