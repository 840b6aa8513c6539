//! From a cell to an amount. One cell may show how the others mark their decimals.

use denumerant::unstable::quote;
use denumerant::{Amount, Bounds};

use super::figure::{Figure, short_decimal};
use super::noise::{self, LEAST_SIZE};
use crate::read::choose::Table;
use crate::read::load::{Cell, Origin, Row, Separator};
use crate::read::words::units::{is_unlimited, without_pieces};
use crate::read::{Doubt, Mark, Rounding, Setting};
use crate::{Error, Result};

/// How the numbers in some columns are written.
pub(crate) struct Notation {
    /// The decimal mark, if the user has given it, or if the cells show one and only one.
    pub(crate) mark: Option<Mark>,
    has_comma: bool,
    has_whole_number: bool,
    /// The columns that have a number which is too large to be noise.
    sizeable: Vec<usize>,
}

/// An amount, and its currency or unit in lower case.
pub(crate) type Labelled = (Amount, String);

impl Notation {
    pub(crate) fn of(table: &Table, columns: impl IntoIterator<Item = usize>) -> Self {
        let (mut has_point, mut has_comma, mut has_whole_number, mut sizeable) = (false, false, false, Vec::new());
        for column in columns {
            let mut is_sizeable = false;
            for row in table.body() {
                let text = || match row.cell(column) {
                    Cell::Text(text) | Cell::Number(text) | Cell::Formatted { stored: text, .. } => text,
                    Cell::Uncomputed => "",
                };
                is_sizeable = is_sizeable || is_over_noise(text());
                match row.short_decimal(column) {
                    Some(((_, 0), _)) => has_whole_number = true,
                    Some(((_, decimals), true)) if decimals != 3 => has_point = true,
                    // A stored number says nothing of how the numbers in text were typed.
                    _ if !matches!(row.cell(column), Cell::Text(_)) => {}
                    // Nothing is learnt from a cell that has only the mark which has been seen, in its place.
                    _ if (has_point && ends_in_cents(text(), b'.')) || (has_comma && ends_in_cents(text(), b',')) => {}
                    _ => {
                        let Some(figure) = Figure::of(text()) else { continue };
                        has_point |= figure.with_comma.is_none();
                        has_comma |= figure.with_point.is_none();
                    }
                }
            }
            sizeable.extend(is_sizeable.then_some(column));
        }
        let shown = (has_point != has_comma).then_some(if has_point { Mark::Point } else { Mark::Comma });
        Self { mark: table.reading.decimal.or(shown), has_comma, has_whole_number, sizeable }
    }

    /// The digits and the decimals of a cell that is a short decimal, and can be read in no other way.
    #[inline(always)]
    pub(super) fn short(&self, row: Row, column: usize) -> Option<(i64, u32)> {
        let (short, is_text) = row.short_decimal(column)?;
        (short.1 != 3 || !is_text || self.mark == Some(Mark::Point)).then_some(short)
    }

    /// The amount in a cell that is not blank.
    pub(crate) fn amount(&self, row: Row, column: usize, rounding: Option<Rounding>) -> Result<Labelled> {
        let (amount, label) = match self.short(row, column) {
            Some((digits, decimals)) => (Amount::from_decimal(digits, decimals), String::new()),
            None => self.rare_amount(row, column, rounding)?,
        };
        match rounding {
            Some(Rounding::Decimals(decimals)) => Ok((amount.rounded(decimals.into()), label)),
            _ => Ok((amount, label)),
        }
    }

    fn rare_amount(&self, row: Row, column: usize, rounding: Option<Rounding>) -> Result<Labelled> {
        let is_exact = rounding == Some(Rounding::None);
        let clean = |amount: Amount| {
            Some(&amount)
                .filter(|_| !is_exact && self.sizeable.contains(&column))
                .and_then(noise::denoised)
                .unwrap_or(amount)
        };
        let stored = |text: &str| -> Result<Amount> {
            let held = Some(text).filter(|_| !is_exact && row.origin() == Origin::Sheet);
            let amount = clean(text.parse()?);
            Ok(held.filter(|_| amount.decimals() > 4).and_then(noise::as_a_sheet_holds).unwrap_or(amount))
        };
        match row.cell(column) {
            Cell::Text(text) => self.typed(text, row).map(|(amount, label)| (clean(amount), label)),
            Cell::Number(text) => Ok((stored(text)?, String::new())),
            Cell::Formatted { stored: text, .. } => self.formatted(stored(text)?, row, column, rounding),
            Cell::Uncomputed => Err(Error::invalid(
                "a formula was never computed; recalculate the workbook in a spreadsheet, and save it",
            )),
        }
    }

    fn typed(&self, text: &str, row: Row) -> Result<Labelled> {
        let figure = Figure::of(text).ok_or_else(|| not_a_number(text))?;
        // Where commas separate the cells, a point marks decimals; but `1.500` beside `250` has a needless zero.
        let point_is_usual = match text.contains(',') {
            true => ["$", "£", "¥"].contains(&figure.label.as_str()),
            false => {
                let has_needless_zero = self.has_whole_number && text.trim_end_matches(')').ends_with('0');
                row.origin() == Origin::Text(Separator::COMMA) && !has_needless_zero
            }
        };
        let amount: Amount = match self.spellings(&figure)[..] {
            [only] => parsed(only)?,
            [with_point, _] if point_is_usual && !self.has_comma => parsed(with_point)?,
            ref both => return Err(decimals_or_thousands(text, both, row)),
        };
        Ok((if figure.is_negative == Some(true) { -amount } else { amount }, figure.label))
    }

    /// One spelling, or two if nothing settles the decimal mark.
    pub(crate) fn spellings<'a>(&self, figure: &'a Figure) -> Vec<&'a str> {
        match (&Vec::from_iter(figure.spellings())[..], self.mark) {
            (&[point, comma], _) if point == comma => vec![point],
            (&[only, _], Some(Mark::Point)) | (&[_, only], Some(Mark::Comma)) => vec![only],
            (spellings, _) => spellings.to_vec(),
        }
    }

    /// What the sheet shows, if that is the stored number.
    fn formatted(&self, stored: Amount, row: Row, column: usize, rounding: Option<Rounding>) -> Result<Labelled> {
        let shown = row.text(column);
        let figure = Figure::of_shown(shown);
        let is_negative = figure.as_ref().and_then(|figure| figure.is_negative).unwrap_or(stored.is_negative());
        // A format may show the sign by colour alone, or show a credit's sign although it is stored without one.
        let signed = |amount: Amount| if amount.is_negative() == is_negative { amount } else { -amount };
        let (stored, spellings) = (signed(stored), figure.iter().flat_map(Figure::spellings));
        let seen: Vec<Amount> = spellings.filter_map(|spelling| spelling.parse().ok().map(signed)).collect();
        let label = figure.map(|figure| figure.label).unwrap_or_default();
        let may_have_noise = rounding != Some(Rounding::None) && self.sizeable.contains(&column);
        let is_right = |seen: &&Amount| **seen == stored || (may_have_noise && noise::are_near(&stored, seen));
        if let Some(seen) = seen.iter().find(is_right) {
            return Ok((seen.clone(), label));
        } else if seen.is_empty() && shown.contains(|c: char| c.is_ascii_digit()) {
            return Err(not_a_number(shown));
        } else if rounding.is_some() || stored == Amount::default() {
            return Ok((stored, label));
        }
        let mut doubt = Doubt::at(row, format!("{} is shown as {}", quote(&stored.to_string()), quote(shown)));
        let shown_decimals = seen.iter().map(Amount::decimals).find(|&places| seen.contains(&stored.rounded(places)));
        let stored_decimals = Some(stored.decimals()).filter(|&places| places <= 4 && shown_decimals.is_some());
        for (places, what) in [(shown_decimals, "shown"), (stored_decimals, "stored")] {
            let Some(places) = places.and_then(|places| u8::try_from(places).ok()) else { continue };
            let meaning = format!("round to {}, as {what}", crate::captions::several(places, "decimal", "decimals"));
            doubt = doubt.offer(meaning, [Setting::Round(Rounding::Decimals(places))]);
        }
        Err(doubt.offer("take every stored digit", [Setting::Round(Rounding::None)]).into())
    }

    /// The stock in a cell that is not empty.
    pub(super) fn stock(&self, row: Row, column: usize) -> Result<Bounds> {
        let cell = row.text(column);
        if let Some((most @ 0.., 0)) = short_decimal(cell).filter(|_| matches!(row.cell(column), Cell::Text(_))) {
            return Ok(Bounds::at_most(most as u64));
        }
        let lower_case = cell.to_lowercase();
        let amounts: Vec<Amount> = match row.cell(column) {
            Cell::Text(_) if cell.contains("..") => return Ok(cell.parse()?),
            Cell::Text(_) if is_unlimited(&lower_case) => return Ok(Bounds::default()),
            Cell::Text(_) => {
                let figure = Figure::of(without_pieces(&lower_case));
                let figure = figure.filter(|figure| figure.label.is_empty() && figure.is_negative != Some(true));
                let spellings = figure.as_ref().map(|figure| self.spellings(figure)).unwrap_or_default();
                let amounts = spellings.iter().map(|spelling| spelling.parse()).collect::<Result<Vec<Amount>, _>>()?;
                if amounts.iter().filter_map(Amount::to_natural).count() > 1 {
                    return Err(decimals_or_thousands(cell, &spellings, row));
                }
                amounts
            }
            Cell::Number(stored) | Cell::Formatted { stored, .. } => {
                let stored = stored.parse()?;
                vec![noise::denoised(&stored).unwrap_or(stored)]
            }
            Cell::Uncomputed => vec![self.amount(row, column, None)?.0],
        };
        amounts.iter().find_map(Amount::to_natural).map(Bounds::at_most).ok_or_else(|| {
            let forms = "a whole number, a range such as 1..7, or `unlimited`";
            Error::invalid(format!("{} is no stock, which is {forms}", quote(cell)))
        })
    }
}

fn ends_in_cents(text: &str, mark: u8) -> bool {
    matches!(text.as_bytes(), [.., last_mark, b'0'..=b'9', b'0'..=b'9'] if *last_mark == mark)
}

/// Whether the text is a number that is too large to be noise.
fn is_over_noise(text: &str) -> bool {
    let is_over = |spelling: &str| !spelling.parse().is_ok_and(|size: f64| size.abs() < LEAST_SIZE);
    Figure::of(text).is_some_and(|figure| figure.spellings().any(is_over))
}

fn parsed(spelling: &str) -> Result<Amount> {
    short_decimal(spelling)
        .map_or_else(|| Ok(spelling.parse()?), |(digits, places)| Ok(Amount::from_decimal(digits, places)))
}

fn not_a_number(text: &str) -> Error {
    Error::invalid(format!("{} is not a number", quote(text)))
}

/// `spellings` are those with a decimal point and with a decimal comma.
fn decimals_or_thousands(text: &str, spellings: &[&str], row: Row) -> Error {
    let doubt = Doubt::at(row, format!("{} may have decimals or thousands", quote(text)));
    let offer = |doubt: Doubt, (spelling, mark): (&&str, Mark)| {
        let meaning = if spelling.contains('.') { "read it with decimals" } else { "read it as thousands" };
        doubt.offer(meaning, [Setting::Decimal(mark)])
    };
    spellings.iter().zip([Mark::Point, Mark::Comma]).fold(doubt, offer).into()
}
