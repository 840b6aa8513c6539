//! The moves, from whichever field holds them: typed text, a table, a file or dice.

use denumerant::{Amount, Bounds, Move, Moves, Question};
use denumerant_present::read::Setting;
use denumerant_present::{Error, Note};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::{View, commas, file};
use crate::errors::{Concerning, Result};
use crate::options::{Options, Source};
use crate::values::{self, array, object, or_null};

/// The most moves that the page's table, and so a link, is filled with.
const MOST_ROWS: usize = 500;

/// The question with its moves and their stock, and no other option; and whether the moves have decimal commas.
pub(super) fn question(options: &mut Options, view: &View) -> Result<(Question, bool)> {
    let Source { file, dice, reading } = std::mem::take(&mut options.source);
    if let Some(dice) = dice {
        return Ok((Question::dice(dice), false));
    }
    let stock = reading.stock.clone();
    let has_commas = options.own("comma", values::text)?.is_some();
    let table = options.own("table", |rows| table(rows, has_commas))?;
    let is_table = table.is_some();
    let (moves, has_commas) = match (file, table) {
        (Some(bytes), _) if cfg!(feature = "full") => file::read(bytes, reading.clone(), options, view)?,
        (_, Some(moves)) => (moves, has_commas),
        _ => (options.own("moves", values::text)?.unwrap_or_default().parse().concerning("moves")?, false),
    };
    // A long range is not written out, so it has no rows to show.
    let fits_table = is_table || (moves.leading().len() <= MOST_ROWS && moves.range_ends().next().is_none());
    view.show("rows", or_null(fits_table.then(|| array(moves.leading().iter().map(to_row)))))?;
    if stock.is_none() {
        options.listener.tell(Note::on_equal_values(&moves, &reading))?;
    }
    Ok((Question::new(stock.into_iter().fold(moves, Moves::with_stock)), has_commas))
}

/// Each row has the cells of [`to_row`], in its order. A blank row is no move, but counts in the messages.
fn table(rows: &JsValue, has_commas: bool) -> Result<Moves> {
    let mut moves = Vec::new();
    for (row, number) in Array::from(rows).iter().zip(1..) {
        let cells = Vec::from_iter(Array::from(&row).iter().filter_map(|cell| cell.as_string()));
        let cells: [&str; 4] = std::array::from_fn(|column| cells.get(column).map_or("", |cell| cell.trim()));
        if cells != [""; 4] {
            moves.push(to_move(cells, has_commas).map_err(|error| error.within(format_args!("row {number}")))?);
        }
    }
    Ok(Moves::new(moves)?)
}

fn to_move([name, value, stock, price]: [&str; 4], has_commas: bool) -> denumerant_present::Result<Move> {
    fn filled(cell: &str) -> Option<&str> {
        Some(cell).filter(|cell| !cell.is_empty())
    }
    let amount = |cell: &str| -> denumerant_present::Result<Amount> {
        Ok(if has_commas { commas::with_points(cell)?.parse()? } else { cell.parse()? })
    };
    let value = filled(value).ok_or_else(|| Error::invalid("give it a value, or remove it"))?;
    let (stock, price) = (filled(stock).map(Bounds::parse_stock), filled(price).map(amount));
    Ok(Move::from_parts(amount(value)?, filled(name), stock.transpose()?, price.transpose()?))
}

fn to_row(item: &Move) -> JsValue {
    let stock = item.has_own_stock().then(|| Setting::Stock(item.stock().clone()).text()).flatten();
    object([
        ("name", item.name().unwrap_or_default().into()),
        ("value", item.value().to_string().into()),
        ("stock", stock.unwrap_or_default().into()),
        ("price", item.price().map(ToString::to_string).unwrap_or_default().into()),
    ])
}
