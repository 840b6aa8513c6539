//! Moves from the frames and series of pandas and polars.

use denumerant_present::binding::Records;
use denumerant_present::read::{Column, Role, heads_a_stock};
use denumerant_present::request::Source;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::floats::Float;
use crate::numbers::{class, imported_class};
use crate::tables::{self, set};

/// `None` if `given` is no frame and no series. `has_columns` says that the caller has named columns.
pub(crate) fn read<'py>(given: &Bound<'py, PyAny>, has_columns: bool) -> PyResult<Option<Source<'py>>> {
    let is =
        |module, name| imported_class(given.py(), module, name)?.map_or(Ok(false), |class| given.is_instance(&class));
    let (mut table, mut columns) = (Records::default(), Vec::new());
    let name = if is("pandas", "DataFrame")? {
        add_pandas_frame(&mut table, given).map(|()| "the DataFrame")
    } else if is("pandas", "Series")? {
        columns = add_pandas_series(&mut table, given, has_columns)?;
        Ok("the Series")
    } else if is("polars", "DataFrame")? {
        admit(&table, given)?;
        given
            .call_method0("get_columns")?
            .try_iter()?
            .try_for_each(|series| add_polars(&mut table, &series?, true))
            .map(|()| "the DataFrame")
    } else if is("polars", "Series")? {
        add_polars(&mut table, given, given.getattr("name")?.is_truthy()?).map(|()| "the Series")
    } else {
        return Ok(None);
    }?;
    Ok(Some(tables::table(given.py(), table, name, columns)))
}

fn admit(table: &Records, frame: &Bound<'_, PyAny>) -> PyResult<()> {
    let (rows, columns) = frame.getattr("shape")?.extract()?;
    table.admit(rows, columns).or_raise()
}

fn add_pandas_frame(table: &mut Records, frame: &Bound<'_, PyAny>) -> PyResult<()> {
    admit(table, frame)?;
    for column in frame.call_method0("items")?.try_iter()? {
        let (label, series): (Bound<'_, PyAny>, Bound<'_, PyAny>) = column?.extract()?;
        add_pandas(table, Some(&label), &series)?;
    }
    // An index that has a name was a column once, as after `set_index("invoice")`. It comes last, so that the other
    // columns keep their numbers.
    let index = frame.getattr("index")?;
    for (level, name) in index.getattr("names")?.try_iter()?.enumerate() {
        let name = name?;
        if !name.is_none() && !frame.contains(&name)? {
            add_pandas(table, Some(&name), &index.call_method1("get_level_values", (level,))?)?;
        }
    }
    Ok(())
}

/// Gives the column of each role, which holds unless the caller names another.
fn add_pandas_series(
    table: &mut Records,
    series: &Bound<'_, PyAny>,
    has_columns: bool,
) -> PyResult<Vec<(Role, Column)>> {
    let (name, index) = (series.getattr("name")?, series.getattr("index")?);
    let numbering = class(series.py(), "pandas", "RangeIndex")?.call1((series.len()?,))?;
    let has_own_index =
        !index.getattr("name")?.is_none() || !index.call_method1("equals", (numbering,))?.is_truthy()?;
    // `value_counts()` may happen to give the values 0, 1 and 2 in that order, but not as a range.
    let is_range = index.is_instance(&class(series.py(), "pandas", "RangeIndex")?)?;
    if name.is_none() {
        let refusal = "a Series without a name may have its values in its index; \
                       give series.to_dict() for values and their stock, or series.tolist() for values alone";
        return if has_own_index {
            Err(PyValueError::new_err(refusal))
        } else {
            add_pandas(table, None, series).map(|()| Vec::new())
        };
    }
    let heading: String = name.str()?.extract()?;
    if !heads_a_stock(&heading) || (is_range && !has_own_index) || has_columns {
        add_pandas_frame(table, &series.call_method0("to_frame")?)?;
        // Its index can only name the values.
        let index_name: Option<String> = index.getattr("name")?.extract().ok().filter(|name| *name != heading);
        let names = index_name.map(|name| (Role::Name, Column::Heading(name)));
        return Ok([(Role::Value, Column::Heading(heading))].into_iter().chain(names).collect());
    }
    let label = Some(index.getattr("name")?)
        .filter(|label| !label.is_none())
        .unwrap_or("value".into_pyobject(series.py())?.into_any());
    add_pandas(table, Some(&name), series)?;
    add_pandas(table, Some(&label), &index)?;
    Ok(vec![(Role::Value, Column::Heading(label.str()?.extract()?)), (Role::Stock, Column::Heading(heading))])
}

/// Adds a series or an index as a column. Without a label it is the only column.
fn add_pandas(table: &mut Records, label: Option<&Bound<'_, PyAny>>, series: &Bound<'_, PyAny>) -> PyResult<()> {
    let column = label.map(|label| label.str()?.extract()).transpose()?.map_or(0, |heading| table.add_column(heading));
    table.admit(series.len()?, 1).or_raise()?;
    // Unlike the series, its array gives a narrow float as it is stored.
    let cells = series.getattr("array")?.try_iter()?.zip(series.call_method0("isna")?.try_iter()?);
    for (row, (cell, is_missing)) in cells.enumerate() {
        if !is_missing?.is_truthy()? {
            set(table, row, column, &cell?)?;
        }
    }
    Ok(())
}

fn add_polars(table: &mut Records, series: &Bound<'_, PyAny>, is_headed: bool) -> PyResult<()> {
    /// Every decimal of this many digits survives the round trip through a 32-bit float.
    const NARROW_DIGITS: usize = 6;
    let column = if is_headed { table.add_column(series.getattr("name")?.extract()?) } else { 0 };
    table.admit(series.len()?, 1).or_raise()?;
    let dtype = |name| class(series.py(), "polars", name);
    if series.getattr("dtype")?.ne(dtype("Float32")?)? {
        return series.try_iter()?.enumerate().try_for_each(|(row, cell)| set(table, row, column, &cell?));
    }
    // Python would widen a narrow float, and so give it digits that were never written.
    for (row, text) in series.call_method1("cast", (dtype("String")?,))?.try_iter()?.enumerate() {
        let Some(text) = text?.extract::<Option<String>>()? else { continue };
        let float = Float::of_type(text.trim_end_matches(".0").into(), "Float32", NARROW_DIGITS);
        let cell = table.float(float.shortest.clone(), float.refusal());
        table.set(row, column, cell);
    }
    Ok(())
}
