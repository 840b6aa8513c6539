//! Which sheet of a workbook holds the moves.

use denumerant::unstable::quote;

use super::{Content, Table, listed};
use crate::read::load::{Grid, Workbook};
use crate::read::words::is_same;
use crate::read::{Doubt, Reading, Setting};
use crate::{Error, Result};

/// The most sheets that a doubt offers.
const MOST_OFFERS: usize = 12;

/// The name and the cells of the sheet that the user has named, or else of the one visible sheet that has moves.
pub(crate) fn sheet(workbook: &mut Workbook, reading: &Reading) -> Result<(String, Grid)> {
    let sheets = workbook.sheets();
    let names = || sheets.iter().map(|sheet| sheet.name.as_str());
    let mut load = |name: &str| workbook.load(name).map_err(|error| error.within(format!("sheet {}", quote(name))));
    if let Some(wanted) = &reading.sheet {
        return match names().filter(|name| is_same(name, wanted)).min_by_key(|name| name != wanted) {
            Some(name) => Ok((name.into(), load(name)?)),
            None => Err(doubt(format!("there is no sheet {}", quote(wanted)), names())),
        };
    }
    let has_visible = sheets.iter().any(|sheet| sheet.is_visible);
    let visible: Vec<&str> =
        sheets.iter().filter(|sheet| sheet.is_visible == has_visible).map(|sheet| &*sheet.name).collect();
    let (mut best, mut with_moves): (Option<(&str, Grid)>, _) = (None, Vec::new());
    for &name in &visible {
        let grid = load(name)?;
        let has_moves = visible.len() > 1 && has_moves(&grid, reading);
        // Failing a sheet with moves, the first that has anything shows best what is wrong.
        if with_moves.is_empty() && (has_moves || best.as_ref().is_none_or(|(_, best)| best.len() == 0)) {
            best = Some((name, grid));
        }
        with_moves.extend(has_moves.then_some(name));
    }
    if with_moves.len() > 1 {
        return Err(doubt(
            format!("the sheets {} all have moves", listed(with_moves.iter().copied())),
            with_moves.into_iter(),
        ));
    }
    best.map(|(name, grid)| (name.into(), grid)).ok_or_else(|| Error::invalid("the workbook has no sheet of cells"))
}

/// Whether a sheet has amounts. Its headings do not matter, since the next sheet may have the same under other words.
fn has_moves(grid: &Grid, reading: &Reading) -> bool {
    Table::of(grid, reading).is_ok_and(|table| {
        table.profiles.iter().any(|profile| profile.has_numbers && profile.content != Content::Dates)
    })
}

fn doubt<'a>(cause: String, sheets: impl Iterator<Item = &'a str>) -> Error {
    let offer = |doubt: Doubt, name: &str| {
        doubt.offer(format!("read the sheet {}", quote(name)), [Setting::Sheet(name.into())])
    };
    sheets.take(MOST_OFFERS).fold(Doubt::new(cause), offer).into()
}
