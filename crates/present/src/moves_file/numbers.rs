//! Numbers as spreadsheets show them: with a currency or a unit, groups of thousands, and a decimal point or comma.

use denumerant::unstable::quote;
use denumerant::{Amount, Bounds};

use crate::{Error, Result};

const CURRENCIES: &str = "eur euro euros usd gbp chf fr sfr jpy cny rmb inr rs cad aud nzd sek nok dkk kr pln zł czk \
                          kč huf ft ron lei brl mxn zar rub руб 円 元";
/// If some values have one of these units, a bare number may be in another unit, as `1` is beside `50p`.
const UNITS: &str = "¢ c ct cent cents p pence kg g mg lb lbs oz mm cm m ml cl l pt pts points";
const PIECES: &str = "x × pc pcs pieces stk";
const UNLIMITED: &str = "unlimited infinite inf any ∞";
/// These separate thousands, and never decimals.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether a label is a currency: a code, or a sign that may follow its country, as in `US$`.
fn is_currency(label: &str) -> bool {
    let is_sign = |c| matches!(c, '$' | '£' | '¤' | '¥' | '฿' | '\u{20a0}'..='\u{20c0}' | '￥');
    let is_country = |rest: &str| rest.len() <= 2 && rest.bytes().all(|byte| byte.is_ascii_alphabetic());
    label.strip_suffix(is_sign).is_some_and(is_country) || is_among(CURRENCIES, label)
}

/// A cell that holds a number.
struct Figure {
    /// Its currency or unit in lower case, or nothing.
    label: String,
    /// The number in the library's spelling, if it can be read with a decimal point.
    with_point: Option<String>,
    /// The number in the library's spelling, if it can be read with a decimal comma.
    with_comma: Option<String>,
}

impl Figure {
    fn of(cell: &str) -> Option<Self> {
        // East Asian keyboards type full-width forms of ASCII.
        let narrow = |c: char| matches!(c, '！'..='～').then(|| char::from((u32::from(c) - 0xfee0) as u8));
        if cell.chars().any(|c| narrow(c).is_some()) {
            return Self::of(&cell.chars().map(|c| narrow(c).unwrap_or(c)).collect::<String>());
        }
        let (sign, cell) = cell.strip_prefix(['-', '−']).map_or(("", cell), |rest| ("-", rest));
        let mut start = cell.find(|c: char| c.is_ascii_digit())?;
        let end = cell.rfind(|c: char| c.is_ascii_digit())? + 1;
        // The point in `$.25` belongs to the number, but the point in `Fr.25` belongs to the currency.
        if cell[..start].strip_suffix(['.', ',']).is_some_and(|before| !before.ends_with(char::is_alphabetic)) {
            start -= 1;
        }
        let no_cents = [".-", ",-", ".–", ",–"].iter().find_map(|dash| cell[end..].strip_prefix(dash));
        let label = match (cell[..start].trim_start_matches('+').trim(), no_cents.unwrap_or(&cell[end..]).trim()) {
            ("", label) => label,
            // `P1` and `L2` are names.
            (label, "") if !is_among(UNITS, &label.to_lowercase()) => label,
            _ => return None,
        };
        let label = label.trim_end_matches('.').to_lowercase();
        if !(label.is_empty() || is_currency(&label) || is_among(UNITS, &label)) {
            return None;
        }
        let read = |decimal, group| Some(sign.to_owned() + &respell(&cell[start..end], decimal, group)?);
        let (with_point, with_comma) = (read('.', ','), read(',', '.'));
        (with_point.is_some() || with_comma.is_some()).then_some(Self { label, with_point, with_comma })
    }
}

/// The number in the library's spelling, if it is well formed with these marks.
fn respell(number: &str, decimal: char, group: char) -> Option<String> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    // A sum without a power is more likely a date or a span.
    if number.contains(['^', '_']) && number.chars().all(|c| c.is_ascii_digit() || "^_*+-".contains(c)) {
        return Some(number.to_owned());
    }
    let (mantissa, exponent) = number.split_at(number.find(['e', 'E']).unwrap_or(number.len()));
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let groups: Vec<&str> = whole.split(|c| c == group || GROUP_MARKS.contains(&c)).collect();
    let is_grouped = match &groups[..] {
        // In India the inner groups have two digits.
        [first, inner @ .., last] => {
            let sizes = [2, 3].iter().any(|&size| first.len() <= size && inner.iter().all(|group| group.len() == size));
            sizes && !first.is_empty() && !first.starts_with('0') && last.len() == 3 && exponent.is_empty()
        }
        _ => true,
    };
    let power = exponent.get(1..).unwrap_or_default().trim_start_matches(['+', '-']);
    let point = if fraction.is_empty() { "" } else { "." };
    (is_grouped && groups.iter().chain([&fraction, &power]).all(|digits| is_digits(digits)))
        .then(|| [&groups.concat(), point, fraction, exponent].concat())
}

fn is_plain(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_number(cell: &str) -> bool {
    is_plain(cell) || Figure::of(cell).is_some()
}

/// Whether a cell is just a currency or a unit, or says that there is none.
pub(super) fn is_unit(cell: &str) -> bool {
    let label = cell.trim_matches(['(', ')', '[', ']', '-']).to_lowercase();
    label.is_empty() || is_currency(&label) || is_among(UNITS, &label) || is_among(PIECES, &label)
}

/// Whether a cell is a stock in one of the forms that are not a bare number.
pub(super) fn is_stock(cell: &str) -> bool {
    let is_range = cell.contains("..") && cell.contains(|c: char| c.is_ascii_digit());
    is_range || is_among(UNLIMITED, &cell.to_lowercase()) || is_number(without_pieces(&cell.to_lowercase()))
}

/// Whether a cell is the sign of `7 x 20`.
pub(super) fn is_times(cell: &str) -> bool {
    is_among("x X × * @", cell)
}

/// Whether a cell is a currency or a unit that a value could be in.
pub(super) fn is_measure(cell: &str) -> bool {
    let label = cell.to_lowercase();
    is_currency(&label) || is_among(UNITS, &label)
}

/// Whether a cell numbers a line of a list, as `1.` does.
pub(super) fn is_ordinal(cell: &str) -> bool {
    cell.strip_suffix('.').is_some_and(is_plain)
}

/// The whole number of a cell such as `2 pairs`.
pub(super) fn counted_things(cell: &str) -> Option<&str> {
    let (number, word) = cell.split_once(' ')?;
    (is_plain(number) && word.chars().all(char::is_alphabetic)).then_some(number)
}

/// The number in a cell, whatever stands round it, with either decimal mark. It serves to raise doubts, never as a value.
pub(super) fn rough_readings(cell: &str) -> Vec<f64> {
    let figure =
        Figure::of(without_pieces(cell)).or_else(|| Figure::of(cell.trim_matches(|c: char| !c.is_ascii_digit())));
    let readings = figure.into_iter().flat_map(|figure| [figure.with_point, figure.with_comma]).flatten();
    readings.filter_map(|reading| reading.parse().ok()).collect()
}

fn without_pieces(cell: &str) -> &str {
    let stripped = PIECES.split(' ').find_map(|word| cell.strip_suffix(word).or_else(|| cell.strip_prefix(word)));
    stripped.map_or(cell, str::trim)
}

/// How the numbers of a file are written, as far as the column of values shows.
#[derive(Default)]
pub(super) struct Notation {
    commas_separate_cells: bool,
    has_decimal_point: bool,
    has_decimal_comma: bool,
    has_plain_number: bool,
    /// The first currency or unit, with its cell and line.
    label: Option<(String, String, u64)>,
}

impl Notation {
    pub(super) fn new(commas_separate_cells: bool) -> Self {
        Self { commas_separate_cells, ..Self::default() }
    }

    /// Learns from a value. Fails if it is in another currency or unit than the values before it.
    pub(super) fn observe(&mut self, cell: &str, line: u64) -> Result {
        self.has_plain_number |= is_plain(cell);
        let Some(figure) = Some(cell).filter(|cell| !is_plain(cell)).and_then(Figure::of) else { return Ok(()) };
        self.has_decimal_point |= figure.with_comma.is_none();
        self.has_decimal_comma |= figure.with_point.is_none();
        match &self.label {
            _ if figure.label.is_empty() => {}
            Some((label, ..)) if *label != figure.label => return Err(self.mixed_units(cell)),
            Some(_) => {}
            None => self.label = Some((figure.label, cell.to_owned(), line)),
        }
        Ok(())
    }

    fn mixed_units(&self, cell: &str) -> Error {
        let (_, other, line) = self.label.as_ref().expect("a unit was seen");
        let (cell, other) = (quote(cell), quote(other));
        Error::invalid(format!("{cell} and {other} on line {line} differ in unit; write all the values in one"))
    }

    pub(super) fn value(&self, cell: &str) -> Result<Amount> {
        let has_unit = self.label.as_ref().is_some_and(|(label, ..)| is_among(UNITS, label));
        if is_plain(cell) && !has_unit {
            return Ok(cell.parse()?);
        }
        let Some(figure) = Figure::of(cell) else {
            return Err(Error::invalid(match cell {
                "" => "the value is blank; fill it in, or delete the row".to_owned(),
                _ => format!("the value {} is not a number; write one like 20 or 0.25, or delete the row", quote(cell)),
            }));
        };
        if has_unit && figure.label.is_empty() {
            return Err(self.mixed_units(cell));
        }
        // Where commas separate the cells, a point marks decimals; but `1.500` beside `250` has a needless zero.
        let point_is_usual = match cell.contains(',') {
            true => ["$", "£", "¥"].contains(&figure.label.as_str()),
            false => self.commas_separate_cells && !(self.has_plain_number && cell.ends_with('0')),
        };
        match &self.readings(figure)[..] {
            [only] => Ok(only.parse()?),
            [with_point, _] if point_is_usual && !self.has_decimal_comma => Ok(with_point.parse()?),
            both => Err(in_doubt(cell, both)),
        }
    }

    pub(super) fn stock(&self, cell: &str) -> Result<Bounds> {
        let lower = cell.to_lowercase();
        if is_plain(cell) {
            return Ok(Bounds::at_most(cell.parse::<denumerant::Natural>()?));
        } else if cell.contains("..") {
            return Ok(cell.parse()?);
        } else if is_among(UNLIMITED, &lower) {
            return Ok(Bounds::default());
        }
        let figure = Figure::of(without_pieces(&lower)).filter(|figure| figure.label.is_empty());
        let readings = figure.map(|figure| self.readings(figure)).unwrap_or_default();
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
