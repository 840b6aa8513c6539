//! The columns that the user has not named, by their headings or, without a header, by their cells.

use denumerant::unstable::quote;

use super::columns::Columns;
use super::headings::{Heading, is_name_or_stock, is_pieces, is_price, is_weight, is_worth};
use super::numbers::{Forms, counted_things, is_measure, is_ordinal, is_stock, is_times};
use super::rows::Row;
use super::sample::Sample;
use super::{Role, worth};
use crate::{Note, Result};

pub(super) fn by_headings(sample: &Sample, header: &Row, named: Columns, notes: &mut Vec<Note>) -> Result<Columns> {
    let free: Vec<usize> = (0..header.len()).filter(|&column| !named.reads(column)).collect();
    let looks_for_prices = sample.reading.wants_prices && named[Role::Price].is_none();
    let prices = if looks_for_prices { price_claims(sample, &free) } else { Vec::new() };
    let headings = free.iter().filter(|column| !prices.contains(column));
    let mut headings: Vec<_> =
        headings.filter_map(|&column| Some((Heading::of(header.cell(column))?, column))).collect();
    headings.sort_unstable();
    let under = |wanted: Heading| headings.iter().filter(move |known| known.0 == wanted).map(|known| known.1);

    let values = value_claims(sample, &headings);
    let mut stocks: Vec<_> = under(Heading::Stock).filter(|column| !values.contains(column)).collect();
    stocks.retain(|_| named[Role::Stock].is_none());
    let value = values.first().copied();

    let is_text = |&column: &usize| Some(column) != value && !sample.holds_only_numbers(column);
    let is_remark = |&column: &usize| header.cell(column).to_lowercase().starts_with("note");
    let things = under(Heading::Thing).filter(|column| !is_remark(column));
    let labels = under(Heading::Value).filter(|&column| sample.body.iter().all(|row| !row.cell(column).is_empty()));
    let is_stock_in_french = |column| is_name_or_stock(header.cell(column)) && sample.holds_numbers(column);
    let names = under(Heading::Name).filter(|&column| !is_stock_in_french(column));
    let name = names.chain(things.chain(labels).filter(is_text)).next();

    let mut columns = named;
    columns[Role::Name] = named[Role::Name].or(name);
    let claims = [(Role::Value, &values), (Role::Stock, &stocks), (Role::Price, &prices)];
    for (role, claims) in claims {
        columns[role] = named[role].or(claims.first().copied());
    }
    let rivals = |role: Role, first: usize, second: usize| {
        let offers = sample.offers(columns, role, [first, second]);
        let (first, second) = (quote(header.cell(first)), quote(header.cell(second)));
        header.refuse(format!("either {first} or {second} could be the {role}; use {offers}"))
    };
    if let Some((role, claims)) = claims.iter().find(|(_, claims)| claims.len() > 1) {
        return Err(rivals(*role, claims[0], claims[1]));
    }
    let Some(value) = value else {
        let offers = sample.offers(columns, Role::Value, sample.spare_numbers(columns).chain(stocks));
        return Err(header.refuse(format!("no heading says which column holds the values; name it with {offers}")));
    };
    // Numbers under `pack` are as likely to be the values as the numbers under `price` are.
    let is_rival = |&column: &usize| column != value && sample.holds_only_numbers(column);
    if let Some(rival) = under(Heading::Thing).find(is_rival).filter(|_| headings.contains(&(Heading::Price, value))) {
        return Err(rivals(Role::Value, rival, value));
    }
    if let Some(column) = under(Heading::Minimum).find(|&column| sample.holds_numbers(column)) {
        let (heading, options) = (quote(header.cell(column)), sample.options(columns));
        let remedy = format!("write those in the stock, as in `1..7`, and ignore this column with {options}");
        return Err(header.refuse(format!("{heading} may be the least uses; {remedy}")));
    }
    if let Some(stock) = columns[Role::Stock] {
        notes.extend(worth::check(sample, columns, value, stock)?);
    }
    Ok(columns)
}

/// The columns with the best claim to be the values. `headings` has the better claims first.
fn value_claims(sample: &Sample, headings: &[(Heading, usize)]) -> Vec<usize> {
    let mut claims: Vec<_> = headings.iter().filter(|(heading, _)| heading.may_be_values()).collect();
    let holds_amounts = |column: usize| sample.body.iter().any(|row| Forms::All.is_number(row.cell(column)));
    if sample.reading.wants_prices && !claims.iter().any(|&&(_, column)| holds_amounts(column)) {
        return headings
            .iter()
            .map(|&(_, column)| column)
            .filter(|&column| is_pieces(sample.heading(column)))
            .collect();
    }
    // A column of text, such as `denomination` beside `value`, gives way to a column of numbers.
    if claims.iter().any(|&&(_, column)| sample.holds_numbers(column)) {
        claims.retain(|&&(_, column)| sample.holds_numbers(column));
    }
    claims.iter().take_while(|claim| claim.0 == claims[0].0).map(|claim| claim.1).collect()
}

/// The columns that are headed as prices. Failing those, `value` is the price where there is a `weight`.
fn price_claims(sample: &Sample, free: &[usize]) -> Vec<usize> {
    let headed = |test: fn(&str) -> bool| -> Vec<usize> {
        free.iter().copied().filter(|&column| test(sample.heading(column))).collect()
    };
    match headed(is_price) {
        prices if prices.is_empty() && !headed(is_weight).is_empty() => headed(is_worth),
        prices => prices,
    }
}

/// Without a header, the first column of numbers is the values, a second the stock, and a column of text the names.
pub(super) fn by_cells(sample: &Sample, named: Columns) -> Result<Columns> {
    let (body, first) = (&sample.body, &sample.body[0]);
    let columns_with = |test: fn(&Row, usize) -> bool| {
        let free = (0..sample.width()).filter(|&column| !named.reads(column));
        free.filter(|&column| body.iter().any(|row| test(row, column))).collect::<Vec<_>>()
    };
    let numeric = columns_with(|row, column| row.is_number(column) || is_stock(row.cell(column)));
    let mut texts = columns_with(|row, column| !row.cell(column).is_empty());
    texts.retain(|column| numeric.binary_search(column).is_err());

    let mut guessed = named;
    guessed[Role::Name] = named[Role::Name].or(texts.first().copied());
    guessed[Role::Value] = numeric.first().copied();
    guessed[Role::Stock] = named[Role::Stock].or(numeric.get(1).copied());
    if body.len() == 1 && numeric.iter().filter(|&&column| first.is_number(column)).count() > 1 {
        let (row, options) = (first.quoted(), sample.options(guessed));
        let remedy = format!("put one move on a line, or name the columns above it or with {options}");
        return Err(first.refuse(format!("{row} may be several moves, or one with its stock; {remedy}")));
    }
    // The text after the number in `7 x 20` or `500 g 3` is no name.
    let qualifies = |&column: &usize| {
        let is_sign = |row: &Row| is_times(row.cell(column)) || is_measure(row.cell(column));
        numeric.first().is_some_and(|&value| value < column) && body.iter().all(is_sign)
    };
    // The `2 pairs` of `25, 2 pairs` is no name either, and the `1.` of `1. 3` is no value.
    let counts = |&column: &usize| {
        let is_count = |row: &Row| counted_things(row.cell(column)).is_some_and(|count| count != row.cell(numeric[0]));
        numeric.len() == 1 && body.iter().any(is_count)
    };
    let is_numbering = || numeric.len() > 1 && body.iter().all(|row| is_ordinal(row.cell(numeric[0])));
    let most_numeric = if named[Role::Stock].is_some() { 1 } else { 2 };
    if (1..=most_numeric).contains(&numeric.len())
        && texts.len() <= 1
        && !texts.iter().any(|column| qualifies(column) || counts(column))
        && !is_numbering()
    {
        return Ok(guessed);
    }
    let widest = body.iter().rev().max_by_key(|row| row.filled()).unwrap_or(first);
    let offers = sample.offers(named, Role::Value, numeric);
    let remedy = format!("name the columns in a first line, such as `name,value,stock`, or with {offers}");
    Err(widest.refuse(format!("it is unclear what the cells of {} are; {remedy}", widest.quoted())))
}
