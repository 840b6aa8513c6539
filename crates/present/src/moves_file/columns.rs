//! Which columns hold the values, the stock and the names.

use denumerant::unstable::quote;

use super::headings::{Heading, is_name_or_stock};
use super::numbers::{counted_things, is_measure, is_number, is_ordinal, is_stock, is_times};
use super::rows::Row;
use super::worth;
use crate::{Note, Result};

const ADD_A_HEADER: &str = "name the columns in a first line, such as `name,value,stock`";

#[derive(Debug)]
pub(super) struct Columns {
    pub(super) value: usize,
    pub(super) stock: Option<usize>,
    pub(super) name: Option<usize>,
}

impl Columns {
    pub(super) fn is_read(&self, column: usize) -> bool {
        [Some(self.value), self.stock, self.name].contains(&Some(column))
    }

    /// Refuses a column of currencies or units that are not all the same.
    pub(super) fn check_units(&self, body: &[Row]) -> Result {
        for column in (0..body[0].len()).filter(|&column| !self.is_read(column)) {
            let rows = || body.iter().filter(|row| !row.cell(column).is_empty());
            let Some(first) = rows().next().filter(|_| rows().all(|row| is_measure(row.cell(column)))) else {
                continue;
            };
            if let Some(row) = rows().find(|row| !row.cell(column).eq_ignore_ascii_case(first.cell(column))) {
                let (unit, other, line) = (quote(row.cell(column)), quote(first.cell(column)), first.line);
                let remedy = "write all the values in one, or delete that column";
                return Err(row.refuse(format!("{unit} and {other} on line {line} differ in unit; {remedy}")));
            }
        }
        Ok(())
    }

    /// Finds the columns by their headings. At least one heading must be a possible name for the values.
    pub(super) fn named(header: &Row, body: &[Row], notes: &mut Vec<Note>) -> Result<Self> {
        let headings = header.cells().enumerate().filter_map(|(column, cell)| Some((Heading::of(cell)?, column)));
        let mut headings: Vec<_> = headings.collect();
        headings.sort_unstable();
        let holds_numbers = |column: usize| body.iter().any(|row| is_number(row.cell(column)));
        let holds_only_numbers = |column: usize| body.iter().all(|row| is_number(row.cell(column)));
        let rivals = |first: usize, second: usize, what: &str| {
            let (first, second) = (quote(header.cell(first)), quote(header.cell(second)));
            header.refuse(format!("either {first} or {second} could be the {what}; rename or delete the other"))
        };

        // A column of text, such as `denomination` beside `value`, gives way to a column of numbers.
        let mut claims: Vec<_> = headings.iter().filter(|(heading, _)| heading.may_be_values()).collect();
        if claims.iter().any(|&&(_, column)| holds_numbers(column)) {
            claims.retain(|&&(_, column)| holds_numbers(column));
        }
        let &(claim, value) = claims[0];
        if let Some(&&(_, rival)) = claims.get(1).filter(|(heading, _)| *heading == claim) {
            return Err(rivals(value, rival, "values"));
        }

        let under = |wanted: Heading| headings.iter().filter(move |named| named.0 == wanted).map(|named| named.1);
        if let Some(column) = under(Heading::Minimum).find(|&column| holds_numbers(column)) {
            let heading = quote(header.cell(column));
            let remedy = "write those in the stock, as in `1..7`, and rename or delete this column";
            return Err(header.refuse(format!("{heading} may be the least uses; {remedy}")));
        }
        let mut stocks = under(Heading::Stock);
        let stock = stocks.next();
        if let Some((stock, rival)) = stock.zip(stocks.next()) {
            return Err(rivals(stock, rival, "stock"));
        }

        // Numbers under `pack` are as likely to be the values as the numbers under `price` are.
        let is_rival = |&column: &usize| column != value && holds_only_numbers(column);
        if let Some(rival) = under(Heading::Thing).find(is_rival).filter(|_| claim == Heading::Price) {
            return Err(rivals(rival, value, "values"));
        }
        notes.extend(stock.map_or(Ok(None), |stock| worth::check(header, body, value, stock))?);

        let is_text = |&column: &usize| column != value && !holds_only_numbers(column);
        let is_remark = |&column: &usize| header.cell(column).to_lowercase().starts_with("note");
        let things = under(Heading::Thing).filter(|column| !is_remark(column));
        let labels = under(Heading::Value).filter(|&column| body.iter().all(|row| !row.cell(column).is_empty()));
        let names =
            under(Heading::Name).filter(|&column| !(is_name_or_stock(header.cell(column)) && holds_numbers(column)));
        Ok(Self { value, stock, name: names.chain(things.chain(labels).filter(is_text)).next() })
    }

    /// Without a header, the first column of numbers is the values, a second the stock, and a column of text the names.
    pub(super) fn unnamed(body: &[Row]) -> Result<Self> {
        let first = &body[0];
        if body.len() == 1 && first.numbers() > 1 {
            let (row, remedy) = (first.quoted(), "put one move on a line, or name the columns above it");
            return Err(first.refuse(format!("{row} may be several moves, or one with its stock; {remedy}")));
        }
        let width = body.iter().map(Row::len).max().unwrap_or(0);
        let columns_with = |test: fn(&str) -> bool| {
            (0..width).filter(move |&column| body.iter().any(|row| test(row.cell(column)))).collect::<Vec<_>>()
        };
        let numeric = columns_with(|cell| is_number(cell) || is_stock(cell));
        let mut texts = columns_with(|cell| !cell.is_empty());
        texts.retain(|column| !numeric.contains(column));
        let widest = body.iter().rev().max_by_key(|row| row.filled()).unwrap_or(first);
        // The text after the number in `7 x 20` or `500 g 3` is no name.
        let qualifies = |&column: &usize| {
            let is_sign = |row: &Row| is_times(row.cell(column)) || is_measure(row.cell(column));
            numeric.first().is_some_and(|&value| value < column) && body.iter().all(is_sign)
        };
        // The `2 pairs` of `25, 2 pairs` is no name either, and the `1.` of `1. 3` is no value.
        let counts = |&column: &usize| {
            let is_count =
                |row: &Row| counted_things(row.cell(column)).is_some_and(|count| count != row.cell(numeric[0]));
            numeric.len() == 1 && body.iter().any(is_count)
        };
        let is_numbering = |&column: &usize| numeric.len() > 1 && body.iter().all(|row| is_ordinal(row.cell(column)));
        match (&numeric[..], &texts[..]) {
            ([value] | [value, _], [] | [_])
                if !texts.iter().any(|column| qualifies(column) || counts(column)) && !is_numbering(value) =>
            {
                Ok(Self { value: *value, stock: numeric.get(1).copied(), name: texts.first().copied() })
            }
            _ => Err(widest.refuse(format!("it is unclear what the cells of {} are; {ADD_A_HEADER}", widest.quoted()))),
        }
    }
}
