//! Moves from a table: a file, a pandas `DataFrame`, or dicts. All are read by the rules of a moves file.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Read, stdin};
use std::path::Path;

use denumerant::{Amount, Moves};
use denumerant_present::Note;
use denumerant_present::moves_file::{self, Cell, Column, Reading, Role, Wording};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyMapping, PyRange, PyString, PyTuple};

use crate::errors::{LimitError, OrRaise, hear_signals, log, wrong_type};
use crate::numbers::{amount, imported_class, natural, saturated};
use crate::one_move::Move;
use crate::options::text;
use crate::{bounds, floats};

/// The most cells of a data frame or of dicts, which take about a gigabyte while they are read.
const MOST_CELLS: usize = 20_000_000;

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
    let (mut table, (rows, columns)) = (Table::default(), frame.getattr("shape")?.extract()?);
    admit(rows, columns)?;
    for column in frame.call_method0("items")?.try_iter()? {
        let (label, series): (Bound<'_, PyAny>, Bound<'_, PyAny>) = column?.extract()?;
        let column = table.add_column(label.str()?.extract()?);
        // Unlike the series, its array gives a narrow float as it is stored.
        let cells = series.getattr("array")?.try_iter()?.zip(series.call_method0("isna")?.try_iter()?);
        for (row, (cell, is_missing)) in cells.enumerate() {
            if !is_missing?.is_truthy()? {
                table.set(row, column, &cell?)?;
            }
        }
    }
    table.read(frame.py(), "the DataFrame", reading)
}

/// Each key is a heading. A dict that lacks one has a blank cell there.
pub(crate) fn read_records<'py>(
    py: Python<'py>,
    records: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    reading: &Reading,
) -> PyResult<Moves> {
    let (mut table, mut columns) = (Table::default(), HashMap::new());
    for (row, record) in records.enumerate() {
        let record = record?;
        let record = record.cast::<PyMapping>().map_err(|_| wrong_type("each row of a table is a dict", &record))?;
        admit(row + 1, columns.len().max(record.len()?))?;
        for pair in record.items()? {
            let (key, cell): (Bound<'_, PyAny>, Bound<'_, PyAny>) = pair.extract()?;
            let column = columns.entry(key.str()?.extract::<String>()?);
            let column = *column.or_insert_with_key(|heading| table.add_column(heading.clone()));
            table.set(row, column, &cell)?;
        }
    }
    table.read(py, "the list of dicts", reading)
}

fn admit(rows: usize, columns: usize) -> PyResult<()> {
    if rows.saturating_mul(columns) <= MOST_CELLS {
        return Ok(());
    }
    Err(LimitError::new_err(format!("the table has over {MOST_CELLS} cells; keep only the columns of the moves")))
}

#[derive(Default)]
struct Table {
    headings: Vec<String>,
    /// The blank cells at the end of a row may be left out.
    rows: Vec<Vec<Cell>>,
    /// The floats that look like rounding errors, each with its refusal. They matter only if a move is made of one.
    doubtful: BTreeMap<Amount, String>,
}

impl Table {
    const BLANK: Cell = Cell::Text(String::new());

    /// Gives the new column's index.
    fn add_column(&mut self, heading: String) -> usize {
        self.headings.push(heading);
        self.headings.len() - 1
    }

    fn set(&mut self, row: usize, column: usize, given: &Bound<'_, PyAny>) -> PyResult<()> {
        given.py().check_signals()?;
        let cell = self.cell(given)?;
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(column + 1), Self::BLANK);
        cells[column] = cell;
        Ok(())
    }

    /// What is neither text nor a number stands as its own text, since its column may well be ignored.
    fn cell(&mut self, given: &Bound<'_, PyAny>) -> PyResult<Cell> {
        if given.is_none() {
            return Ok(Self::BLANK);
        }
        if let Some(float) = floats::read(given)? {
            let Ok(number) = float.shortest.parse() else {
                return Ok(if float.is_nan() { Self::BLANK } else { Cell::Text(float.shortest) });
            };
            self.doubtful.extend(float.refusal().map(|refusal| (number, refusal)));
            return Ok(Cell::Number(float.shortest));
        }
        let known = if given.is_instance_of::<PyString>() {
            None
        } else if given.is_instance_of::<PyTuple>() || given.is_instance_of::<PyRange>() {
            bounds::stock(given).ok().flatten().map(|stock| Cell::Text(stock.to_string()))
        } else {
            amount(given).ok().map(|number| Cell::Number(number.to_string()))
        };
        known.map_or_else(|| Ok(Cell::Text(given.str()?.to_string_lossy().into())), Ok)
    }

    fn read(self, py: Python<'_>, name: &str, reading: &Reading) -> PyResult<Moves> {
        let Self { headings, rows, doubtful } = self;
        let moves =
            read_unlocked(py, reading, |reading, notes| moves_file::read_table(&headings, rows, name, reading, notes))?;
        let doubt = |item: &denumerant::Move| doubtful.get(item.value()).or_else(|| doubtful.get(item.price()?));
        match moves.as_slice().iter().find_map(doubt) {
            Some(refusal) => Err(PyValueError::new_err(format!("{name}: {refusal}"))),
            None => Ok(moves),
        }
    }
}
