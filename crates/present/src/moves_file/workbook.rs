//! From a sheet of an xlsx workbook to a table.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{DataRef, ExcelDateTime, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxFormulaMetadata};
use denumerant::unstable::{MOST_MOVES, quote};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::rows::Origin;
use super::sample::listed;
use super::source::{MOST_BYTES, check_size};
use super::table::{Cell, Grid};
use super::{Preview, Reading};
use crate::{Error, Result};

/// How a zip archive starts, and so how a workbook does.
pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";
/// How each entry of an archive's directory starts.
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";
const MOST_ENTRIES: usize = 65_535;
/// About the memory that a style or a sheet takes, apart from its texts.
const BYTES_A_RECORD: usize = 512;
/// Room for as many styles as a spreadsheet allows.
const MOST_RECORD_BYTES: usize = 128 << 20;
/// As many rows as a spreadsheet has.
const MOST_ROWS: usize = 1 << 20;
/// Room for a name for every move. All the sheets share these texts, and even an empty text takes memory.
const MOST_SHARED_TEXTS: usize = MOST_MOVES;

/// Gives what a refusal should call the sheet, and its cells.
pub(super) fn read(bytes: &[u8], reading: &Reading, preview: &mut Preview) -> Result<(String, Grid)> {
    check_size(bytes)?;
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    preview.sheets = sheets_of_cells(workbook.sheets_metadata()).map(|sheet| sheet.name.clone()).collect();
    let name = pick_sheet(workbook.sheets_metadata(), reading)?;
    preview.sheet = Some(name.clone());
    let place = match workbook.sheets_metadata().len() {
        sheets @ 2.. if reading.sheet.is_none() => {
            format!("sheet {} (of {sheets}; {} picks another)", quote(&name), reading.wording.sheet)
        }
        _ => format!("sheet {}", quote(&name)),
    };
    // The cells are streamed, since a whole range would take room for every blank cell between them.
    let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
    let mut grid = Grid::new(Origin::Sheet);
    while let Some(stored) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let cell = match stored.value {
            // A program that writes a formula need not work it out. As a blank, its row could be passed over.
            DataRef::Empty if stored.formula.is_some() => Cell::Text("=(a formula with no saved result)".into()),
            value => to_cell(value),
        };
        let (line, column) = (stored.pos.0 as usize + 1, stored.pos.1 as usize);
        grid.add(line, column, &cell)?;
        if stored.formula.as_ref().is_some_and(is_sum) {
            grid.sum_formulas.push((line as u64, column));
        }
    }
    Ok((place, grid))
}

fn is_sum(formula: &XlsxFormulaMetadata) -> bool {
    let (XlsxFormulaMetadata::Normal { formula, .. } | XlsxFormulaMetadata::Shared { formula, .. }) = formula else {
        return false;
    };
    formula.starts_with("SUM(") || formula.starts_with("SUBTOTAL(")
}

fn damaged(cause: impl Display) -> Error {
    let cause = quote(&cause.to_string());
    Error::invalid(format!("this is a damaged workbook, or another archive ({cause}); save it again as xlsx or CSV"))
}

fn too_large(excess: impl Display) -> Error {
    Error::over_limit(format!("the workbook {excess}; save the sheet by itself, or as CSV"))
}

/// Unpacks every part once without keeping it, since the sizes that an archive declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result {
    if bytes.windows(ENTRY_SIGNATURE.len()).filter(|&window| window == ENTRY_SIGNATURE).count() > MOST_ENTRIES {
        return Err(too_large(format_args!("has over {MOST_ENTRIES} parts")));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut room, mut records) = (MOST_BYTES as u64 + 1, Records::default());
    for index in 0..archive.len() {
        let mut part = BufReader::new(archive.by_index(index).map_err(damaged)?.take(room));
        records.count_in(&mut part)?;
        io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = part.get_ref().limit();
        if room == 0 {
            return Err(too_large(format_args!("unpacks to over {} MiB", MOST_BYTES >> 20)));
        }
    }
    match records.count.saturating_mul(BYTES_A_RECORD + records.longest_text) > MOST_RECORD_BYTES {
        true => Err(too_large("has too many styles or sheets")),
        false => Ok(()),
    }
}

/// The styles and sheets of a workbook. The reader keeps each with its own copy of the texts that it refers to, so a
/// few bytes of them can take much memory.
#[derive(Default)]
struct Records {
    count: usize,
    longest_text: usize,
    shared_texts: usize,
}

impl Records {
    /// Stops where the part is not XML, as a picture is not. Fails at the first row or shared text too many.
    fn count_in(&mut self, part: impl io::BufRead) -> Result {
        let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(part), Vec::new());
        xml.config_mut().check_end_names = false;
        xml.config_mut().allow_unmatched_ends = true;
        let mut rows = 0;
        loop {
            if rows > MOST_ROWS {
                return Err(Error::over_limit(format!("a sheet has over {MOST_ROWS} rows; save it as CSV")));
            }
            if self.shared_texts > MOST_SHARED_TEXTS {
                return Err(too_large(format_args!("has over {MOST_SHARED_TEXTS} texts")));
            }
            buffer.clear();
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(tag) | Event::Empty(tag)) => match tag.local_name().as_ref() {
                    "row" => rows += 1,
                    "si" => self.shared_texts += 1,
                    "xf" | "font" | "fill" | "border" | "sheet" => self.count += 1,
                    "numFmt" | "name" | "Relationship" => self.longest_text = self.longest_text.max(tag.len()),
                    _ => {}
                },
                Err(quick_xml::Error::Io(error)) => return Err(damaged(error)),
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(_) => {}
            }
        }
    }
}

fn sheets_of_cells(sheets: &[Sheet]) -> impl Iterator<Item = &Sheet> + Clone {
    sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
}

/// The sheet that the user named, or else the first sheet of cells that the user can see.
fn pick_sheet(sheets: &[Sheet], reading: &Reading) -> Result<String> {
    let sheets = sheets_of_cells(sheets);
    let Some(wanted) = &reading.sheet else {
        let first = sheets.min_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        return first.map(|sheet| sheet.name.clone()).ok_or_else(|| damaged("it has no sheet of cells"));
    };
    let (names, lower_case) = (sheets.map(|sheet| &sheet.name), wanted.trim().to_lowercase());
    let matches = names.clone().filter(|name| name.trim().to_lowercase() == lower_case);
    matches.min_by_key(|&name| name != wanted).cloned().ok_or_else(|| {
        let (wanted, option, names) = (quote(wanted), reading.wording.sheet, listed(names.map(|name| quote(name))));
        Error::invalid(format!("there is no sheet {wanted}; give {option} one of {names}"))
    })
}

fn to_cell(value: DataRef) -> Cell {
    Cell::Text(match value {
        DataRef::Int(number) => return Cell::Number(number.to_string()),
        DataRef::Float(number) => return rounded(number),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.to_owned(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::DateTime(moment) => date(&moment),
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    })
}

/// A spreadsheet shows 15 significant digits, and the digits after them are the noise of binary fractions.
fn rounded(number: f64) -> Cell {
    match format!("{number:.14e}").parse::<f64>() {
        // Adding zero drops the sign of a negative zero.
        Ok(rounded) if rounded.is_finite() => Cell::Number((rounded + 0.0).to_string()),
        _ => Cell::Text("#NUM!".into()),
    }
}

/// A date is stored as a count of days, but it is no number to the user.
fn date(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let (date, days) = (format!("{year}-{month:02}-{day:02}"), moment.as_f64());
    match () {
        () if moment.is_duration() || days < 1.0 => {
            format!("{}:{minute:02}:{second:02}", days.floor() * 24.0 + f64::from(hour))
        }
        () if days.fract() == 0.0 => date,
        () => format!("{date} {hour:02}:{minute:02}:{second:02}"),
    }
}
