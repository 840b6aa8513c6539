//! Lists of `[NAME=]VALUE[:STOCK]`.

use dashu_int::UBig;

use super::{comma_runs, has_leading_zero, is_grouped, range};
use crate::error::{Error, Result, quote};
use crate::model::moves::{MOST_MOVES, too_many_moves};
use crate::model::{Bounds, Move, Moves, Natural};

pub(in crate::model) fn moves(text: &str) -> Result<Moves> {
    refuse_grouped_thousands(text)?;
    let items = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty());
    // Lazily, so that `Moves::new` stops a vast list before it is built.
    let mut fault = None;
    let moves =
        Moves::new(items.map_while(|item| expand(item, text).map_err(|error| fault = Some(error)).ok()).flatten());
    fault.map_or(moves, Err)
}

/// Where spaces separate the moves, `1,500` is more likely one number than two.
fn refuse_grouped_thousands(text: &str) -> Result<()> {
    if text.split_whitespace().nth(1).is_none() {
        return Ok(());
    }
    for word in text.split_whitespace().map(|word| word.trim_matches(',')) {
        if comma_runs(word).any(|(run, after_point)| is_grouped(run) && !after_point) {
            let (one, several) = (quote(&word.replace(',', "")), quote(&word.replace(',', " ")));
            let word = quote(word);
            return Err(Error::invalid(format!(
                "{word} is in doubt; write {one} for one move, or {several} for several"
            )));
        }
    }
    Ok(())
}

/// The moves that one item of `list` stands for.
fn expand<'a>(item: &'a str, list: &str) -> Result<impl Iterator<Item = Move> + use<'a>> {
    let (name, rest) = item.split_once('=').map_or((None, item), |(name, rest)| (Some(name), rest));
    let (value, stock) = rest.split_once(':').map_or((rest, None), |(value, stock)| (value, Some(stock)));
    let within = |error: Error| if item == value { error } else { error.within(format_args!("in {}", quote(item))) };

    if name.is_some_and(|name| !is_name(name)) {
        return Err(within(Error::invalid("a name starts with a letter and holds only letters, digits, _ and -")));
    }
    if has_leading_zero(value) {
        let mend = "a comma always separates moves, so write 1000 for 1,000 and 0.05 for 0,05";
        return Err(Error::invalid(format!("{} in {} has a leading zero; {mend}", quote(value), quote(list))));
    }
    if value.is_empty() || stock == Some("") {
        return Err(within(Error::invalid("a number is missing; write [NAME=]VALUE[:STOCK] without spaces")));
    }
    let values = range(value).map_err(within)?;
    if name.is_some() && values.single().is_none() {
        return Err(within(Error::invalid("a name belongs to one move, not to a range; name each, or none")));
    }
    if values.len > UBig::from(MOST_MOVES) {
        return Err(too_many_moves().within(format_args!("in {}", quote(item))));
    }
    let stock = match stock {
        None => Bounds::ANY,
        Some(stock) if stock.contains("..") => stock.parse().map_err(within)?,
        Some(most) => Bounds::at_most(most.parse::<Natural>().map_err(within)?),
    };
    Ok(values.iter().map(move |value| {
        let item = Move::new(value).with_stock(stock.clone());
        match name {
            Some(name) => item.named(name),
            None => item,
        }
    }))
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}
