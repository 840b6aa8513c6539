//! The moves, from whichever field holds them: typed text, a table, a file or dice.

use denumerant::{Bounds, Move, Moves, Question};
use denumerant_present::Note;
use denumerant_present::read::{self, Preview, PreviewColumn, Reading};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::View;
use crate::errors::{Concerning, Result};
use crate::listener::Listener;
use crate::options::{Options, Source};
use crate::values::{self, array, object, or_null};

/// The most moves that the page's table, and so a link, is filled with.
const MOST_ROWS: usize = 500;

/// The question with its moves and their stock, and no other option.
pub(super) fn question(options: &mut Options, view: &View) -> Result<Question> {
    let Source { file, dice, reading } = std::mem::take(&mut options.source);
    if let Some(dice) = dice {
        return Ok(Question::dice(dice));
    }
    let stock = reading.stock.clone();
    let moves = match (file, options.own("table", table)?) {
        (Some(bytes), _) if cfg!(feature = "full") => {
            read_file(bytes, &reading, &options.listener, view).concerning("movesFile")?
        }
        (_, Some(moves)) => moves,
        _ => options.own("moves", values::text)?.unwrap_or_default().parse().concerning("moves")?,
    };
    let listed = moves.leading();
    // A long range is not written out, so it has no rows to show.
    let fits_table = listed.len() <= MOST_ROWS && moves.range_ends().next().is_none();
    view.show("rows", or_null(fits_table.then(|| array(listed.iter().map(to_row)))))?;
    if stock.is_none() {
        options.listener.tell(Note::on_equal_values(&moves, &reading))?;
    }
    Ok(Question::new(stock.into_iter().fold(moves, Moves::with_stock)))
}

fn read_file(bytes: Vec<u8>, reading: &Reading, listener: &Listener, view: &View) -> Result<Moves> {
    let (mut notes, mut preview) = (Vec::new(), Preview::default());
    let moves = read::with_preview(bytes, reading, &mut notes, &mut preview);
    let count = moves.as_ref().ok().map(|moves| moves.as_slice().len());
    let column = |column: PreviewColumn| {
        object([
            ("name", column.name.to_string().into()),
            ("heading", column.heading.into()),
            ("roles", array(column.roles.iter().map(|role| role.name()))),
            ("texts", array(column.texts)),
        ])
    };
    let Preview { sheets, sheet, columns, .. } = preview;
    let columns = array(columns.into_iter().map(column));
    let parts = [("sheets", array(sheets)), ("sheet", or_null(sheet)), ("columns", columns), ("moves", or_null(count))];
    view.show("preview", object(parts))?;
    listener.tell(notes)?;
    Ok(moves?)
}

/// Each row has the cells of [`to_row`], in its order. A blank row is no move, but counts in the messages.
fn table(rows: &JsValue) -> Result<Moves> {
    let mut moves = Vec::new();
    for (row, number) in Array::from(rows).iter().zip(1..) {
        let cells = Vec::from_iter(Array::from(&row).iter().filter_map(|cell| cell.as_string()));
        let cells: [&str; 4] = std::array::from_fn(|column| cells.get(column).map_or("", |cell| cell.trim()));
        if cells != [""; 4] {
            moves.push(to_move(cells).map_err(|error| error.within(format_args!("row {number}")))?);
        }
    }
    Ok(Moves::new(moves)?)
}

fn to_move([name, value, stock, price]: [&str; 4]) -> denumerant_present::Result<Move> {
    fn filled(cell: &str) -> Option<&str> {
        Some(cell).filter(|cell| !cell.is_empty())
    }
    let value = filled(value).ok_or_else(|| denumerant_present::Error::invalid("give it a value, or remove it"))?;
    let (stock, price) = (filled(stock).map(Bounds::parse_stock), filled(price).map(str::parse));
    Ok(Move::from_parts(value.parse()?, filled(name), stock.transpose()?, price.transpose()?))
}

fn to_row(item: &Move) -> JsValue {
    let stock = match item.stock().ends() {
        _ if !item.has_own_stock() => String::new(),
        _ if item.stock().is_any() => "unlimited".into(),
        (least, Some(most)) if least == 0 => most.to_string(),
        _ => item.stock().to_string(),
    };
    object([
        ("name", item.name().unwrap_or_default().into()),
        ("value", item.value().to_string().into()),
        ("stock", stock.into()),
        ("price", item.price().map(ToString::to_string).unwrap_or_default().into()),
    ])
}
