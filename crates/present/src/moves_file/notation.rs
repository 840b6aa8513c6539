//! From the cells of a column to amounts. One cell may show how the others mark their decimals.

use denumerant::unstable::quote;
use denumerant::{Amount, Bounds};

use super::Role;
use super::delimited::Separator;
use super::numbers::{Figure, is_plain, is_unit_label, is_unlimited, without_pieces};
use super::rows::{Origin, Place, Row};
use crate::{Error, Result};

/// How the numbers of a column of values or prices are written.
pub(super) struct Notation {
    role: Role,
    column: usize,
    has_decimal_point: bool,
    has_decimal_comma: bool,
    has_plain_number: bool,
    /// The first currency or unit, with its cell and its row.
    label: Option<(String, String, Place)>,
}

impl Notation {
    pub(super) fn new(role: Role, column: usize) -> Self {
        Self { role, column, has_decimal_point: false, has_decimal_comma: false, has_plain_number: false, label: None }
    }

    /// Learns from a row. Fails if its amount is in another currency or unit than the amounts before it.
    pub(super) fn observe(&mut self, row: &Row) -> Result {
        let cell = row.cell(self.column);
        self.has_plain_number |= is_plain(cell);
        // A stored number says nothing of how the numbers in text were typed.
        let typed = Some(cell).filter(|cell| !is_plain(cell) && !row.is_stored_number(self.column));
        let Some(figure) = typed.and_then(Figure::of_any_form) else { return Ok(()) };
        self.has_decimal_point |= figure.with_comma.is_none();
        self.has_decimal_comma |= figure.with_point.is_none();
        match &self.label {
            _ if figure.label.is_empty() => {}
            Some((label, ..)) if *label != figure.label => return Err(self.mixed_units(cell)),
            Some(_) => {}
            None => self.label = Some((figure.label, cell.to_owned(), row.place())),
        }
        Ok(())
    }

    fn mixed_units(&self, cell: &str) -> Error {
        let (_, other, place) = self.label.as_ref().expect("a unit was seen");
        let (cell, other, role) = (quote(cell), quote(other), self.role);
        Error::invalid(format!("{cell} and {other} on {place} differ in unit; write all the {role}s in one"))
    }

    pub(super) fn amount(&self, row: &Row) -> Result<Amount> {
        let (cell, role) = (row.cell(self.column), self.role);
        let has_unit = self.label.as_ref().is_some_and(|(label, ..)| is_unit_label(label));
        if is_plain(cell) || row.is_stored_number(self.column) {
            return if has_unit { Err(self.mixed_units(cell)) } else { Ok(cell.parse()?) };
        }
        let Some(figure) = Figure::of_any_form(cell) else {
            return Err(Error::invalid(match cell {
                "" => format!("the {role} is blank; fill it in, or delete the row"),
                _ => {
                    format!("the {role} {} is not a number; write one like 20 or 0.25, or delete the row", quote(cell))
                }
            }));
        };
        if has_unit && figure.label.is_empty() {
            return Err(self.mixed_units(cell));
        }
        // Where commas separate the cells, a point marks decimals; but `1.500` beside `250` has a needless zero.
        let has_needless_zero = self.has_plain_number && cell.trim_end_matches(')').ends_with('0');
        let point_is_usual = match cell.contains(',') {
            true => ["$", "£", "¥"].contains(&figure.label.as_str()),
            false => row.origin == Origin::Text(Separator::Comma) && !has_needless_zero,
        };
        let is_negated = figure.is_negated;
        let amount: Amount = match &self.readings(figure)[..] {
            [only] => only.parse()?,
            [with_point, _] if point_is_usual && !self.has_decimal_comma => with_point.parse()?,
            both => return Err(in_doubt(cell, both)),
        };
        Ok(if is_negated { -amount } else { amount })
    }

    /// The stock in another column, whose decimal mark is taken to be this column's.
    pub(super) fn stock(&self, row: &Row, column: usize) -> Result<Bounds> {
        let cell = row.cell(column);
        if is_plain(cell) {
            return Ok(Bounds::at_most(cell.parse::<denumerant::Natural>()?));
        } else if cell.contains("..") {
            return Ok(cell.parse()?);
        } else if is_unlimited(cell) {
            return Ok(Bounds::default());
        }
        let figure = Figure::of(without_pieces(&cell.to_lowercase())).filter(|figure| figure.label.is_empty());
        let readings = match row.is_stored_number(column) {
            true => vec![cell.to_owned()],
            false => figure.map(|figure| self.readings(figure)).unwrap_or_default(),
        };
        let amounts = readings.iter().map(|reading| reading.parse()).collect::<Result<Vec<Amount>, _>>()?;
        let remedy = "write a whole number, a range such as 1..7, or `unlimited`";
        match &amounts.iter().filter_map(Amount::to_natural).collect::<Vec<_>>()[..] {
            [most] => Ok(Bounds::at_most(most.clone())),
            [] if cell.is_empty() => Err(Error::invalid(format!("a blank stock may be none or any; {remedy}"))),
            [] => Err(Error::invalid(format!("{} is no stock; {remedy}", quote(cell)))),
            _ => Err(in_doubt(cell, &readings)),
        }
    }

    /// One reading, or two if the other values do not settle the decimal mark.
    fn readings(&self, figure: Figure) -> Vec<String> {
        match (figure.with_point, figure.with_comma, self.has_decimal_point, self.has_decimal_comma) {
            (Some(point), Some(comma), ..) if point == comma => vec![point],
            (Some(only), Some(_), true, false) | (Some(_), Some(only), false, true) => vec![only],
            (point, comma, ..) => point.into_iter().chain(comma).collect(),
        }
    }
}

fn in_doubt(cell: &str, readings: &[String]) -> Error {
    // A fourth decimal cannot be taken for a group of thousands.
    let unmistakable = |reading: &String| match reading.contains('.') {
        true if reading.ends_with('0') => quote(reading.trim_end_matches('0').trim_end_matches('.')),
        true => quote(&format!("{reading}0")),
        false => quote(reading),
    };
    let remedies = readings.iter().map(unmistakable).collect::<Vec<_>>().join(" or ");
    Error::invalid(format!("{} may have decimals or thousands; write {remedies}", quote(cell)))
}
