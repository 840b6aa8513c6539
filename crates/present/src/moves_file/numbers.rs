//! Numbers as spreadsheets show them: with a currency or a unit, groups of thousands, and a decimal point or comma.

use super::fractions::{self, is_numeral};

const CURRENCIES: &str = "eur euro euros usd gbp chf fr sfr jpy cny rmb inr rs cad aud nzd sek nok dkk kr pln zł czk \
                          kč huf ft ron lei brl mxn zar rub руб 円 元";
/// If some values have one of these units, a bare number may be in another unit, as `1` is beside `50p`.
const UNITS: &str = "¢ c ct cent cents p pence kg g mg lb lbs oz mm cm m ml cl l pt pts points";
const PIECES: &str = "x × pc pcs pieces stk";
const UNLIMITED: &str = "unlimited infinite inf any ∞";
/// The hyphen, the minus sign and the en dash.
const DASHES: [char; 3] = ['-', '−', '–'];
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

/// Which cells count as numbers while the columns are being found. In a column that has been found, all forms do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Forms {
    /// Whole numbers and decimals, with any minus at the very start.
    Decimal,
    /// Also fractions, and amounts as accountants write them: `($200.00)`, `€ -200` and the `$ -` of zero.
    All,
}

impl Forms {
    pub(super) fn is_number(self, cell: &str) -> bool {
        is_number(cell) || (self == Self::All && Figure::of_rarer_form(cell).is_some())
    }
}

/// A cell that holds a number.
pub(super) struct Figure {
    /// Its currency or unit in lower case, or nothing.
    pub(super) label: String,
    /// The number in the library's spelling, if it can be read with a decimal point.
    pub(super) with_point: Option<String>,
    /// The number in the library's spelling, if it can be read with a decimal comma.
    pub(super) with_comma: Option<String>,
    /// Whether the number is the negative of its spelling. The library has no spelling for `-1 3/8`.
    pub(super) is_negated: bool,
}

impl Figure {
    pub(super) fn of(cell: &str) -> Option<Self> {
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
        (with_point.is_some() || with_comma.is_some()).then_some(Self {
            label,
            with_point,
            with_comma,
            is_negated: false,
        })
    }

    pub(super) fn of_any_form(cell: &str) -> Option<Self> {
        Self::of(cell).or_else(|| Self::of_rarer_form(cell))
    }

    fn of_rarer_form(cell: &str) -> Option<Self> {
        let Some(start) = cell.find(is_numeral) else {
            // The accounting format shows zero as a dash beside the currency.
            let currency = cell.strip_prefix(DASHES).or_else(|| cell.strip_suffix(DASHES))?.trim();
            let is_sign = !currency.ends_with(char::is_alphabetic) && is_currency(&currency.to_lowercase());
            return Self::of(&format!("{currency}0")).filter(|_| is_sign);
        };
        let end = cell.trim_end_matches(|c| !is_numeral(c)).len();
        let (before, number, after) = (&cell[..start], &cell[start..end], &cell[end..]);
        let is_bracketed = before.contains('(') && after.contains(')');
        // A dash straight after a letter is part of a name, as in `RS-232`.
        let dash = before.split_once(DASHES).filter(|(start, _)| !start.ends_with(char::is_alphabetic));
        let (before, after) = match dash {
            _ if is_bracketed => (before.replacen('(', "", 1), after.replacen(')', "", 1)),
            Some((start, end)) => ([start, end].concat(), after.to_owned()),
            None => (before.to_owned(), after.to_owned()),
        };
        let is_negative = is_bracketed || dash.is_some();
        if before.contains(DASHES) || (is_negative && before.contains('+')) {
            return None;
        }
        let Some(fraction) = fractions::respell(number) else {
            // The sign would hold only for the first term of `(2^3+1)`.
            return Self::of(&format!("-{before}{number}{after}"))
                .filter(|_| is_negative && !number.contains(['^', '_']));
        };
        // A whole number in the fraction's place shows the currency or unit.
        let label = Self::of(&format!("{before}1{after}")).filter(|one| one.with_point.as_deref() == Some("1"))?.label;
        // `-1+3/8` keeps its sign, for the library to say why it is ambiguous.
        let keeps_sign = dash.is_some() && number.contains(['+', '-']);
        let spelling = Some(if keeps_sign { format!("-{fraction}") } else { fraction });
        Some(Self { label, with_point: spelling.clone(), with_comma: spelling, is_negated: is_negative && !keeps_sign })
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

pub(super) fn is_plain(cell: &str) -> bool {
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
    is_range || is_unlimited(cell) || is_number(without_pieces(&cell.to_lowercase()))
}

pub(super) fn is_unlimited(cell: &str) -> bool {
    is_among(UNLIMITED, &cell.to_lowercase())
}

/// Whether a figure's label is a unit, and not a currency.
pub(super) fn is_unit_label(label: &str) -> bool {
    is_among(UNITS, label)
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

pub(super) fn without_pieces(cell: &str) -> &str {
    let stripped = PIECES.split(' ').find_map(|word| cell.strip_suffix(word).or_else(|| cell.strip_prefix(word)));
    stripped.map_or(cell, str::trim)
}
