//! Ranges, and the readings of a comma in a target.

use super::{comma_runs, has_leading_zero, is_grouped, number};
use crate::error::{Error, Result, quote};
use crate::model::Targets;

/// The most bits in all the targets of one list. Each may be vast, however short its text.
const MOST_BITS_IN_LIST: usize = 1 << 28;

/// A number, or a range whose step is not in doubt.
pub(super) fn range(text: &str) -> Result<Targets> {
    let targets = window(text)?;
    targets.require_step().map(|()| targets)
}

/// A number, `FIRST..LAST` or `FIRST..LAST..STEP`.
pub(in crate::model) fn window(text: &str) -> Result<Targets> {
    if !text.contains("..") {
        return number(text).map(Targets::from);
    }
    let parts: Vec<&str> = text.splitn(4, "..").collect();
    if parts.len() > 3 || parts.contains(&"") || text.contains("...") {
        return Err(Error::invalid(format!("{} is no range; write FIRST..LAST or FIRST..LAST..STEP", quote(text))));
    }
    let (first, last) = (number(parts[0])?, number(parts[1])?);
    match parts.get(2) {
        Some(step) => Targets::range(first, last, number(step)?),
        None => Targets::without_step(first, last),
    }
}

/// A word whose commas may group thousands, mark decimals or separate targets.
pub(in crate::model) fn target_list(word: &str) -> Result<Vec<Targets>> {
    // The comma in `20, 13` can only separate.
    let word = word.strip_suffix(',').filter(|rest| !rest.is_empty()).unwrap_or(word);
    if !word.contains(',') {
        return Ok(vec![range(word)?]);
    }
    let is_sound = |text: &String| !range(text).is_err_and(|error| error.is_invalid());
    let grouped = comma_runs(word).all(|(run, after_point)| is_grouped(run) && !after_point);
    let thousands = grouped.then(|| word.replace(',', "")).filter(is_sound);
    let decimal = (word.matches(',').count() == 1).then(|| with_decimal_point(word)).filter(is_sound);
    let decimal = decimal.filter(|text| !text.starts_with('.') && !word.contains(".,") && !word.contains(",."));
    let list = separate(word);
    let is_list = !list.as_ref().is_err_and(Error::is_invalid);

    match (&thousands, &decimal) {
        (Some(number), None) if !is_list => return Ok(vec![range(number)?]),
        (None, None) => return list,
        _ => {}
    }
    let readings = [
        thousands.map(|text| format!("{} for thousands", quote(&text))),
        decimal.map(|text| format!("{} for decimals", quote(&text))),
        is_list.then(|| format!("{} for separate targets", quote(&word.replace(',', " ")))),
    ];
    let readings = readings.into_iter().flatten().collect::<Vec<_>>().join(", or ");
    Err(Error::invalid(format!("the comma in {} is in doubt; write {readings}", quote(word))))
}

/// A word whose one comma marks decimals, with a point in its place. Points that group the thousands before the comma,
/// as in `3.316,12`, are left out.
fn with_decimal_point(word: &str) -> String {
    let (before, decimals) = word.split_once(',').unwrap_or((word, ""));
    let last_number = before.rsplit("..").next().unwrap_or(before);
    let whole = &last_number[last_number.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len()..];
    match is_grouped(&whole.replace('.', ",")) {
        true => format!("{}{}.{decimals}", &before[..before.len() - whole.len()], whole.replace('.', "")),
        false => word.replace(',', "."),
    }
}

fn separate(word: &str) -> Result<Vec<Targets>> {
    use dashu_int::ops::BitTest;
    let mut bits = 0;
    let parts = word.split(',').map(|part| {
        if part.is_empty() || has_leading_zero(part) {
            let mend = "leave out commas within a number, and put spaces between targets";
            return Err(Error::invalid(format!("the commas in {} fit no reading; {mend}", quote(word))));
        }
        let targets = range(part).map_err(|error| error.within(format_args!("in {}", quote(word))))?;
        bits += targets.first.units.bit_len() + targets.step.bit_len() + targets.len.bit_len();
        if bits > MOST_BITS_IN_LIST {
            return Err(Error::over_limit(format!("the list {} is vast; put spaces between its targets", quote(word))));
        }
        Ok(targets)
    });
    parts.collect()
}
