//! Which columns hold the values, the stock and the names.

use super::headings::Heading;
use super::numbers::{is_number, is_stock};
use super::rows::Row;
use crate::failure::Outcome;
use crate::text::quote;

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

    /// By their headings, of which one may be that of the values.
    pub(super) fn named(header: &Row, body: &[Row]) -> Outcome<Self> {
        let headings = header.cells().enumerate().filter_map(|(column, cell)| Some((Heading::of(cell)?, column)));
        let mut headings: Vec<_> = headings.collect();
        headings.sort_unstable();
        let holds_numbers = |column: usize| body.iter().any(|row| is_number(row.cell(column)));
        let holds_only_numbers = |column: usize| body.iter().all(|row| is_number(row.cell(column)));
        let rivals = |first: usize, second: usize, what: &str| {
            let (first, second) = (quote(header.cell(first)), quote(header.cell(second)));
            header.refuse(format!("either {first} or {second} could be the {what}; rename or delete the other"))
        };

        // A column of text, such as `denomination` beside `value`, gives way to one of numbers.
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
            let mend = "write those in the stock, as in `1..7`, and rename or delete this column";
            return Err(header.refuse(format!("{heading} may be the least uses; {mend}")));
        }
        let mut stocks = under(Heading::Stock);
        let stock = stocks.next();
        if let Some((stock, rival)) = stock.zip(stocks.next()) {
            return Err(rivals(stock, rival, "stock"));
        }

        let is_text = |&column: &usize| column != value && !holds_only_numbers(column);
        let is_remark = |&column: &usize| header.cell(column).to_lowercase().starts_with("note");
        let things = under(Heading::Thing).filter(|column| !is_remark(column));
        let labels = under(Heading::Value).filter(|&column| body.iter().all(|row| !row.cell(column).is_empty()));
        Ok(Self { value, stock, name: under(Heading::Name).chain(things.chain(labels).filter(is_text)).next() })
    }

    /// By what they hold: the first column of numbers is the values, a second the stock, and one of text the names.
    pub(super) fn unnamed(body: &[Row]) -> Outcome<Self> {
        let first = &body[0];
        if body.len() == 1 && first.numbers() > 1 {
            let (row, mend) = (first.quoted(), "put one move on a line, or name the columns above it");
            return Err(first.refuse(format!("{row} may be several moves, or one with its stock; {mend}")));
        }
        let width = body.iter().map(Row::len).max().unwrap_or(0);
        let columns_with = |test: fn(&str) -> bool| {
            (0..width).filter(move |&column| body.iter().any(|row| test(row.cell(column)))).collect::<Vec<_>>()
        };
        let numeric = columns_with(|cell| is_number(cell) || is_stock(cell));
        let mut texts = columns_with(|cell| !cell.is_empty());
        texts.retain(|column| !numeric.contains(column));
        let widest = body.iter().rev().max_by_key(|row| row.filled()).unwrap_or(first);
        match (&numeric[..], &texts[..]) {
            ([value] | [value, _], [] | [_]) => {
                Ok(Self { value: *value, stock: numeric.get(1).copied(), name: texts.first().copied() })
            }
            _ => Err(widest.refuse(format!("it is unclear what the cells of {} are; {ADD_A_HEADER}", widest.quoted()))),
        }
    }
}
