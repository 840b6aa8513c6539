//! The columns that the user has not named, by their headings or, without a header, by their cells.

use super::header::may_be_numbered_header;
use super::{Columns, Content, Table, names, worth};
use crate::Result;
use crate::read::load::Row;
use crate::read::words::headings::{
    Heading, is_credit, is_debit, is_note, is_pieces, is_stock_itself, is_weight, is_worth,
};
use crate::read::words::labels::is_year;
use crate::read::words::units::{is_measure, is_times};
use crate::read::{Column, Doubt, Purpose, Role, Rows, Setting};

pub(super) fn by_headings(table: &Table, named: Columns) -> Result<Columns> {
    let headed = |heading: Heading| -> Vec<usize> {
        (0..table.width())
            .filter(|&column| !named.reads(column) && table.profiles[column].heading == Some(heading))
            .collect()
    };
    let guess = Guess { table, named, stocks: headed(Heading::Stock), prices: headed(Heading::Price) };
    let prices =
        if table.reading.looks_for_prices() && named[Role::Price].is_none() { guess.prices() } else { Vec::new() };
    let values = guess.values(&prices);
    let either =
        |columns: &[usize]| Vec::from_iter(columns.iter().take(4).map(|&column| table.describe(column))).join(" or ");
    let doubt = |cause: String, readings: Vec<Columns>| Err(table.offer_columns(Doubt::new(cause), readings).into());
    let is_lone_column = table.width() == 1 && table.profiles[0].has_numbers && named == Columns::default();
    let values = if is_lone_column { vec![0] } else { values };
    let [value] = values[..] else {
        return match values.is_empty() {
            true => doubt(
                "no heading says which column holds the values".into(),
                guess.readings(table.amounts_beside(named), &prices),
            ),
            false => doubt(format!("the values could be {}", either(&values)), guess.readings(values, &prices)),
        };
    };
    let mut columns = guess.around(value);
    columns[Role::Price] = columns[Role::Price].or(prices.first().copied());
    let stocks = guess.stocks_of(value);
    if let Some((role, rivals)) =
        [(Role::Price, &prices), (Role::Stock, &stocks)].into_iter().find(|claims| claims.1.len() > 1)
    {
        let readings = rivals.iter().map(|&column| columns.with(role, column)).collect();
        return doubt(format!("the {role} could be {}", either(rivals)), readings);
    }
    if let Some(&column) = headed(Heading::Minimum).iter().find(|&&column| table.profiles[column].has_numbers) {
        let cause =
            format!("{} may be the least uses, which belong in the stock, as in `1..7`", table.describe(column));
        return doubt(cause, vec![columns]);
    }
    if let Some(cause) = worth::doubt(table, columns).filter(|_| named[Role::Stock].is_none()) {
        return doubt(cause, vec![columns]);
    }
    if table.reading.needs.keeps_prices && columns[Role::Price].is_none() {
        columns[Role::Price] = guess.prices.iter().copied().find(|&column| column != value);
    }
    Ok(columns)
}

struct Guess<'a> {
    table: &'a Table<'a>,
    named: Columns,
    /// The columns that are headed so, and that the user has not named.
    stocks: Vec<usize>,
    prices: Vec<usize>,
}

impl Guess<'_> {
    /// The columns that are headed as prices. Failing those, `value` is the price where there is a `weight`.
    fn prices(&self) -> Vec<usize> {
        let headed = |test: fn(&str) -> bool| -> Vec<usize> {
            (0..self.table.width())
                .filter(|&column| !self.named.reads(column) && test(self.table.heading(column)))
                .collect()
        };
        let is_only_amount = self.table.reading.needs.purpose == Purpose::Knapsack
            && self.table.amounts_beside(self.named) == self.prices;
        match self.prices.len() {
            0 if !headed(is_weight).is_empty() => headed(is_worth),
            // What fits a budget best is asked of costs alone.
            1 if is_only_amount => Vec::new(),
            _ => self.prices.clone(),
        }
    }

    /// The columns that could be meant as the values, the likeliest first.
    fn values(&self, prices: &[usize]) -> Vec<usize> {
        let (table, heading) = (self.table, |column: usize| self.table.profiles[column].heading);
        let mut amounts = table.amounts_beside(self.named);
        // A column that is mostly mistyped still has its claim.
        let is_mistyped = |&column: &usize| {
            let profile = &table.profiles[column];
            let is_of_text = matches!(profile.content, Content::Text | Content::Counts | Content::Identifiers);
            is_of_text
                && profile.has_numbers
                && profile.heading.is_some_and(|heading| heading.claims_values() && heading != Heading::Thing)
        };
        amounts.extend((0..table.width()).filter(|&column| !self.named.reads(column)).filter(is_mistyped));
        amounts.retain(|column| !prices.contains(column));
        let is_money = |column| heading(column).is_none() && table.content(column) == Content::Money;
        let mut claims = amounts.clone();
        claims.retain(|&column| heading(column).is_some_and(Heading::claims_values) || is_money(column));
        // Beside another claim, `note` is a remark and no banknote.
        if claims.len() > 1 {
            claims.retain(|&column| !is_note(table.heading(column)));
        }
        if let Some(&size) = claims.iter().find(|&&column| heading(column) == Some(Heading::Value)) {
            // Neither its price nor the worth of its whole stock is a rival to a thing's size.
            let is_product = |column| self.stocks.iter().any(|&stock| worth::is_product(table, size, stock, column));
            claims.retain(|&column| {
                heading(column) != Some(Heading::Price)
                    && !(heading(column) == Some(Heading::Money) && is_product(column))
            });
        }
        if !claims.is_empty() {
            return claims;
        }
        // A heading with a digit at its start, or a spreadsheet's error, is more likely a mistyped move.
        let is_word = |column| table.heading(column).starts_with(char::is_alphabetic);
        let without_numbers = |&column: &usize| {
            matches!(heading(column), Some(Heading::Value | Heading::Money | Heading::Price))
                && table.content(column) != Content::Dates
                && !self.named.reads(column)
                && !prices.contains(&column)
        };
        match (&amounts[..], (0..table.width()).find(without_numbers)) {
            (&[only], None) if (heading(only).is_none() && is_word(only)) || is_pieces(table.heading(only)) => amounts,
            ([], Some(column)) => vec![column],
            _ => amounts.into_iter().filter(|&column| !prices.is_empty() && is_pieces(table.heading(column))).collect(),
        }
    }

    /// Beside the amount of an entry, a quantity says what was sold, and is no stock.
    fn stocks_of(&self, value: usize) -> Vec<usize> {
        let are_kinds = self.table.are_kinds(self.named.with(Role::Value, value));
        let is_stock = |&column: &usize| column != value && (are_kinds || is_stock_itself(self.table.heading(column)));
        self.stocks.iter().copied().filter(is_stock).filter(|_| self.named[Role::Stock].is_none()).collect()
    }

    /// The columns that go with these values, apart from a price.
    fn around(&self, value: usize) -> Columns {
        let (table, mut columns) = (self.table, self.named.with(Role::Value, value));
        columns[Role::Stock] = columns[Role::Stock].or(self.stocks_of(value).first().copied());
        let is_name = |wanted: Heading, column: usize| {
            let (profile, heading) = (&table.profiles[column], table.heading(column).to_lowercase());
            let is_text = !matches!(profile.content, Content::Numbers | Content::Money | Content::Blank);
            // `nombre` is a name in Spanish, but a number of things in French.
            let is_fit = match wanted {
                Heading::Name => !(heading.starts_with("nombre") && profile.has_numbers),
                _ => is_text && !is_note(&heading),
            };
            profile.heading == Some(wanted) && is_fit && !columns.reads(column)
        };
        let under = |wanted| (0..table.width()).find(|&column| is_name(wanted, column));
        let name = [Heading::Name, Heading::Thing, Heading::Value].into_iter().find_map(under);
        columns[Role::Name] = columns[Role::Name].or(name);
        columns
    }

    /// A way to read the table for each of `values`, the likeliest first.
    fn readings(&self, values: Vec<usize>, prices: &[usize]) -> Vec<Columns> {
        let (table, mut readings) = (self.table, Vec::new());
        let headed = |test: fn(&str) -> bool| values.iter().copied().find(|&column| test(table.heading(column)));
        if let (Some(debit), Some(credit), None) = (headed(is_debit), headed(is_credit), self.named[Role::Credit]) {
            readings.extend((debit != credit).then(|| self.around(debit).with(Role::Credit, credit)));
        }
        for &value in values.iter().take(4) {
            let mut columns = self.around(value);
            if table.reading.looks_for_prices() && columns[Role::Price].is_none() {
                columns[Role::Price] =
                    prices.iter().copied().chain(table.amounts_beside(columns)).find(|&column| column != value);
            }
            // Where the one price is all that could be the value, a reading would have to use it twice.
            readings.extend(
                (columns[Role::Price].is_some() || table.reading.needs.purpose != Purpose::Cheapest).then_some(columns),
            );
        }
        // Naming the values leaves the names unguessed, so each reading brings its own.
        readings.into_iter().map(|columns| names::for_offer(table, columns)).collect()
    }
}

/// Without a header, the first column of numbers is the values, a second the stock, and a column of text the names.
pub(super) fn by_cells(table: &Table, named: Columns) -> Result<Columns> {
    let free = || table.filled_columns().filter(|&column| !named.reads(column));
    let is_numeric = |&column: &usize| match table.content(column) {
        Content::Dates | Content::Identifiers | Content::Text => table.sample().all(|row| row.is_number(column)),
        _ => true,
    };
    let (mut numeric, texts): (Vec<usize>, Vec<usize>) = free().partition(is_numeric);
    let Some(first) = table.sample().next() else {
        let row = table.body().find(|row| !row.is_remark()).expect("a table has a row");
        return Err(Doubt::at(row, format!("{} has no number; put a value in each row", row.quoted())).into());
    };
    if numeric.is_empty() {
        numeric.extend(free().find(|&column| table.profiles[column].has_numbers));
    }
    let mut guessed = named;
    guessed[Role::Name] = named[Role::Name].or(texts.iter().copied().find(|column| !numeric.contains(column)));
    guessed[Role::Value] = numeric.first().copied();
    guessed[Role::Stock] = named[Role::Stock].or(numeric.get(1).copied());

    let mut doubt = Doubt::at(first, format!("it is unclear what the cells of {} are", first.quoted()));
    let is_unsettled = table.reading.rows.is_none() && !table.reading.all_rows;
    let years = table.sample().nth(1).filter(|&second| is_unsettled && may_be_numbered_header(first, second));
    if years.is_some() && numeric.iter().all(|&column| is_year(first.text(column))) {
        return Err(doubt_of_years(table, first, guessed, &numeric).into());
    } else if numeric.len() > 1
        && table.sample().count() == 1
        && !first.text(numeric[1]).contains(|c: char| !c.is_ascii_digit())
    {
        doubt =
            Doubt::at(first, format!("{} may be several moves, which belong on lines of their own", first.quoted()));
    } else if is_plain(table, guessed, &numeric, &texts) {
        return Ok(guessed);
    }
    let mut amounts = table.amounts_beside(named);
    if amounts.is_empty() {
        amounts.clone_from(&numeric);
    }
    let mut bare = named;
    bare[Role::Name] = named[Role::Name]
        .or(table.labels().into_iter().find(|column| !named.reads(*column) && !amounts.contains(column)));
    let mut readings = Vec::new();
    for &value in amounts.iter().take(4) {
        let (columns, others) =
            (bare.with(Role::Value, value), amounts.iter().copied().filter(|&other| other != value));
        match table.reading.looks_for_prices() && named[Role::Price].is_none() && amounts.len() > 1 {
            true => readings.extend(others.take(2).map(|price| columns.with(Role::Price, price))),
            false => readings.push(columns),
        }
    }
    let may_be_stock =
        |column| matches!(table.content(column), Content::Numbers | Content::Numbering | Content::Counts);
    if numeric.len() == 2 && may_be_stock(numeric[1]) && !table.reading.looks_for_prices() {
        readings.insert(usize::from(!amounts.contains(&numeric[0])).min(readings.len()), guessed);
    }
    Err(table.offer_columns(doubt, readings).into())
}

/// Whether a table without a header can only be meant as `guessed` has it.
fn is_plain(table: &Table, guessed: Columns, numeric: &[usize], texts: &[usize]) -> bool {
    let all_rows = |test: &dyn Fn(Row) -> bool| table.sample().all(test);
    // The text after the number in `7 x 20` or `500 g 3` is no name.
    let qualifies = |&column: &usize| {
        let is_sign = |text: &str| is_times(text) || is_measure(text);
        column > numeric[0] && all_rows(&|row| is_sign(&row.text(column).to_lowercase()))
    };
    let is_stock = |value: usize, stock: usize| {
        // `1001,5` is more likely an invoice and its amount, and `1. 3` an item of a list. So are `1/2,5` and `(1),5`.
        let is_value = !matches!(table.content(value), Content::Identifiers | Content::Dates)
            && !all_rows(&|row| row.text(value).ends_with(['.', ')']) || row.text(value).contains('/'));
        let is_count = table.content(stock) != Content::Money;
        // Whoever gives a stock to a table in which every move has one does not take that column for a stock.
        let is_unasked = table.reading.stock.is_some() || table.reading.looks_for_prices();
        is_value && is_count && guessed[Role::Stock] == Some(stock) && !is_unasked
    };
    let has_plain_numbers = match *numeric {
        [_] => true,
        [value, stock] => is_stock(value, stock),
        _ => false,
    };
    has_plain_numbers && texts.len() <= 1 && !texts.iter().any(qualifies)
}

/// Naming the values by their year makes the first row the header.
fn doubt_of_years(table: &Table, first: Row, guessed: Columns, years: &[usize]) -> Doubt {
    let mut doubt = Doubt::at(first, format!("{} may be a header of years, or a move", first.quoted()));
    for year in years.iter().rev().take(3).map(|&column| first.text(column)) {
        let name = guessed[Role::Name].map(|column| Setting::Column(Role::Name, Column::Number(column + 1)));
        let settings = [Setting::Column(Role::Value, year.into())].into_iter().chain(name);
        doubt = doubt.offer(format!("take the values from under {year}"), settings);
    }
    let settings = table.settings(guessed).into_iter().chain([Setting::Rows(Rows::starting_at(first.number()))]);
    doubt.offer("read it as a move", settings)
}
