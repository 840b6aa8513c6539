//! From a workbook in xlsx, xls or ods to a grid for each sheet.
//!
//! Libraries open the containers and render digits. The cells are read here, because a sheet must be read as its user
//! sees it: with its hidden rows, its formats and its totals, and in memory that follows what the sheet holds.

mod archive;
mod budget;
mod cells;
mod formats;
mod ods;
mod sums;
#[cfg(test)]
mod tests;
mod xls;
mod xlsx;
mod xml;

use std::fmt::Display;

use denumerant::unstable::quote;

use self::archive::Archive;
use self::budget::Budget;
use self::cells::Cells;
use self::ods::Ods;
use self::xls::Xls;
use self::xlsx::Xlsx;
use super::Grid;
use crate::{Error, Result};

/// How xlsx and ods start.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How xls starts, and xlsx that is encrypted.
const COMPOUND_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
const MOST_SHEETS: usize = 4096;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(COMPOUND_SIGNATURE)
}

/// A sheet of cells, as opposed to a chart or a macro.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) is_visible: bool,
}

pub(crate) struct Workbook<'a> {
    file: File<'a>,
    /// Each sheet, with where its file keeps the cells: a part of the archive, or an offset.
    sheets: Vec<(Sheet, usize)>,
    is_loaded: Vec<bool>,
    /// What is left for the sheets that have not been loaded.
    budget: Budget,
}

enum File<'a> {
    Xlsx(Xlsx<'a>),
    Xls(Xls),
    Ods(Ods),
}

impl<'a> Workbook<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self> {
        let (mut budget, mut sheets) = (Budget::new(), Vec::new());
        let file = if bytes.starts_with(COMPOUND_SIGNATURE) {
            File::Xls(Xls::open(bytes, &mut sheets, &mut budget)?)
        } else {
            let archive = Archive::open(bytes)?;
            match ods::is_open_document(&archive) {
                true => File::Ods(Ods::open(archive, &mut sheets, &mut budget)?),
                false => File::Xlsx(Xlsx::open(archive, &mut sheets, &mut budget)?),
            }
        };
        match sheets.len() {
            0 => Err(Error::invalid("the workbook has no sheet of cells")),
            count if count > MOST_SHEETS => Err(too_large(format_args!("has over {MOST_SHEETS} sheets"))),
            count => Ok(Self { file, sheets, is_loaded: vec![false; count], budget }),
        }
    }

    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        self.sheets.iter().map(|(sheet, _)| sheet.clone()).collect()
    }

    /// The limits on size hold for all the sheets that are loaded, together. A sheet counts once.
    pub(crate) fn load(&mut self, sheet: &str) -> Result<Grid> {
        let index = self.sheets.iter().position(|(known, _)| known.name == sheet);
        let index = index.ok_or_else(|| Error::invalid(format!("there is no sheet {}", quote(sheet))))?;
        let (place, mut spare) = (self.sheets[index].1, Budget::new());
        let is_repeat = std::mem::replace(&mut self.is_loaded[index], true);
        let mut cells = Cells::new(if is_repeat { &mut spare } else { &mut self.budget });
        match &mut self.file {
            File::Xlsx(file) => file.load(sheet, place, &mut cells),
            File::Xls(file) => file.load(place, &mut cells),
            File::Ods(file) => file.load(sheet, place, &mut cells),
        }?;
        Ok(cells.grid)
    }
}

fn damaged(cause: impl Display) -> Error {
    let cause = quote(&cause.to_string());
    Error::invalid(format!("this is a damaged workbook ({cause}); save it again as xlsx or CSV"))
}

fn encrypted() -> Error {
    Error::invalid("the file is encrypted; save it again without a password, or as CSV")
}

fn not_a_workbook() -> Error {
    Error::invalid("this is an archive or a document, but no xlsx, xls or ods workbook; save the table as xlsx or CSV")
}

fn unread_format(format: &str) -> Error {
    Error::invalid(format!("a workbook in the format {format} cannot be read; save it as xlsx or CSV"))
}

fn too_large(excess: impl Display) -> Error {
    Error::over_limit(format!("the workbook {excess}; save the sheet by itself, or as CSV"))
}
