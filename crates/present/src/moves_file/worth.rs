//! In `coin,count,value` the last column is often what the whole row is worth, rather than the value of one move.

use denumerant::unstable::quote;

use super::Role;
use super::columns::Columns;
use super::headings::is_total;
use super::numbers::{is_number, rough_readings};
use super::rows::Row;
use super::sample::Sample;
use crate::{Note, Result};

/// A label's number may be in the value's unit, or in a hundredth or a thousandth of it, as `50p` and `500 g` are.
const UNITS: [f64; 3] = [1.0, 0.01, 0.001];
/// In fewer rows than this, the stock may well divide the value by chance.
const LEAST_DIVISIBLE_ROWS: usize = 2;

/// Refuses values that are another column times the stock, and notes values that may be such a product.
pub(super) fn check(sample: &Sample, columns: Columns, value: usize, stock: usize) -> Result<Option<Note>> {
    let Sample { header: Some(header), body, .. } = sample else { return Ok(None) };
    let is_move = |row: &&Row| is_number(row.cell(value)) && is_number(row.cell(stock)) && !row.cells().any(is_total);
    let rows: Vec<&Row> = body.iter().filter(is_move).collect();
    let telling = rows.iter().filter(|row| !matches!(row.cell(stock), "0" | "1")).count();
    let mut others =
        (0..header.len()).filter(|&column| ![value, stock].contains(&column) && columns[Role::Price] != Some(column));
    let is_factor = |&column: &usize| {
        let worth = |row: &Row, pieces: &[f64]| is_product(row.cell(column), pieces, row.cell(value));
        // Weights are often counted in pairs.
        let pieces = |row: &Row| rough_readings(row.cell(stock)).iter().flat_map(|&n| [n, 2.0 * n]).collect::<Vec<_>>();
        rows.iter().all(|row| worth(row, &pieces(row))) && !rows.iter().all(|row| worth(row, &[1.0]))
    };
    if let Some(factor) = others.clone().find(is_factor).filter(|_| telling > 0) {
        let offers = sample.offers(columns, Role::Value, [factor, value]);
        let [value, factor, stock] = [value, factor, stock].map(|column| quote(header.cell(column)));
        let remedy = format!("say which is the value of one move with {offers}");
        return Err(header.refuse(format!("{value} is {factor} times {stock} in every row; {remedy}")));
    }
    let is_laid_out_as_a_sum = others.next().is_some_and(|other| other < stock && stock < value);
    let is_divisible = rows.iter().all(|row| is_multiple(row.cell(value), row.cell(stock)));
    let may_be_a_sum = is_laid_out_as_a_sum && is_divisible && telling >= LEAST_DIVISIBLE_ROWS;
    Ok(may_be_a_sum.then(|| Note::MayBeRowWorth(header.cell(value).into(), header.cell(stock).into())))
}

/// Whether `stated` is about the number in `label` times one of `pieces`.
fn is_product(label: &str, pieces: &[f64], stated: &str) -> bool {
    let (one, stated) = (rough_readings(label), rough_readings(stated));
    let is_near = |found: f64| stated.iter().any(|stated| (found - stated).abs() <= 1e-9 * stated.min(f64::MAX));
    one.iter().any(|one| pieces.iter().any(|pieces| UNITS.iter().any(|unit| is_near(one * pieces * unit))))
}

/// Whether the stock divides the value, in units of its last digit.
fn is_multiple(value: &str, stock: &str) -> bool {
    let units = value.chars().filter(char::is_ascii_digit).collect::<String>().parse::<u128>();
    matches!((units, stock.parse()), (Ok(units), Ok(stock)) if units.is_multiple_of(stock))
}
