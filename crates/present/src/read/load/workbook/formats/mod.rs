//! The number formats of xlsx and xls, such as `"$"#,##0.00;[Red]("$"#,##0.00)`.
//!
//! `ssfmt` renders the digits. The sections, signs and words around the digits are handled here, since `ssfmt` loses
//! the words beside a fraction and some minus signs, and can panic on brackets.

mod code;

use std::collections::HashMap;

use ssfmt::date_serial::serial_to_date;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use self::code::{Draft, PLAIN_SLASH};
use super::budget::Budget;
use super::too_large;
use crate::Result;

/// Room for the 255 characters that a spreadsheet allows.
const MOST_CODE_BYTES: usize = 1024;
/// Longer patterns of digits would be slow to render, so they show the stored number.
const MOST_PATTERN_BYTES: usize = 48;
/// `ssfmt` renders no more decimals than these.
const MOST_DECIMALS: usize = 10;
/// The first day of the year 10000.
const END_OF_DAYS: f64 = 2_958_466.0;

/// The format of each cell style.
#[derive(Default)]
pub(super) struct Formats {
    by_id: HashMap<u32, Format>,
    ids_by_style: Vec<u32>,
    /// Must be set before any format is defined.
    pub(super) dates: DateSystem,
}

impl Formats {
    pub(super) fn define(&mut self, id: u32, code: &str, budget: &mut Budget) -> Result {
        if code.len() > MOST_CODE_BYTES {
            return Err(too_large(format_args!("has a number format of over {MOST_CODE_BYTES} bytes")));
        }
        // Each character may be parsed into a record.
        budget.keep(1 + code.len())?;
        self.by_id.insert(id, Format::parse(code, self.dates));
        Ok(())
    }

    /// Styles are numbered in the order in which they are added.
    pub(super) fn add_style(&mut self, id: u32, budget: &mut Budget) -> Result {
        self.ids_by_style.push(id);
        self.by_id.entry(id).or_insert_with(|| Format::parse(built_in(id), self.dates));
        budget.keep(1)
    }

    pub(super) fn of_style(&self, style: usize) -> &Format {
        self.ids_by_style.get(style).and_then(|id| self.by_id.get(id)).unwrap_or(&Format::General)
    }
}

/// The formats that a file need not define. Their currency depends on the computer that opens it, so none is shown.
fn built_in(id: u32) -> &'static str {
    match id {
        5 | 6 | 41 | 42 => "#,##0;(#,##0)",
        7 | 8 | 43 | 44 => "#,##0.00;(#,##0.00)",
        // East Asian and Thai dates and times.
        27..=31 | 36 | 50..=58 | 71..=74 | 81 => "yyyy-mm-dd",
        32..=35 | 75..=80 => "yyyy-mm-dd hh:mm",
        _ => ssfmt::format_code_from_id(id).unwrap_or("General"),
    }
}

pub(super) enum Format {
    General,
    Moment(Moment),
    Number(Sections),
}

impl Format {
    fn parse(mut code: &str, dates: DateSystem) -> Self {
        // A fourth section is for text.
        let mut drafts = vec![Draft::take(&mut code)];
        while let Some(rest) = code.strip_prefix(';').filter(|_| drafts.len() < 3) {
            code = rest;
            drafts.push(Draft::take(&mut code));
        }
        if drafts.len() > 1 {
            drafts.pop_if(|last| last.is_for_text);
        }
        // The only digits that a time has are the decimals of its seconds.
        let is_moment = |draft: &&Draft| {
            let pattern = draft.pattern.trim_end_matches('0');
            !draft.date_letters.is_empty() && (draft.pattern.is_empty() || pattern == ".")
        };
        if let Some(Draft { date_letters, .. }) = drafts.iter().find(is_moment) {
            let has_time = date_letters.contains(['h', 's', '[']);
            return Self::Moment(Moment { dates, has_time, has_date: !has_time || date_letters.contains(['y', 'd']) });
        }
        match &drafts[..] {
            [only] if only.pattern.is_empty() && only.before.is_empty() && only.after.is_empty() => Self::General,
            _ => Self::Number(Sections(drafts.into_iter().map(Section::new).collect())),
        }
    }
}

/// A format of dates or times. Whatever its order and language, the text is in ISO form.
pub(super) struct Moment {
    dates: DateSystem,
    has_date: bool,
    has_time: bool,
}

impl Moment {
    pub(super) fn show(&self, days: f64) -> String {
        let seconds = (days * 86_400.0).round();
        let day = (seconds / 86_400.0).floor();
        if !(-END_OF_DAYS..END_OF_DAYS).contains(&day) {
            return "#####".into();
        }
        match serial_to_date(day, self.dates).filter(|_| self.has_date) {
            Some((year, month, date)) if self.has_time => {
                format!("{year}-{month:02}-{date:02} {}", clock(seconds - day * 86_400.0))
            }
            Some((year, month, date)) => format!("{year}-{month:02}-{date:02}"),
            None => clock(seconds),
        }
    }
}

/// A moment that is stored as in `2026-10-15T09:30:00.25`, written as [`Moment::show`] does.
pub(super) fn iso_moment(stored: &str, has_time: bool) -> String {
    match stored.split_once('T') {
        Some((date, time)) if has_time => format!("{date} {}", time.get(..8).unwrap_or(time)),
        Some((date, _)) => date.into(),
        None => stored.into(),
    }
}

/// A time of day or a duration, to the nearest second.
pub(super) fn clock(seconds: f64) -> String {
    let (sign, seconds) = (if seconds < 0.0 { "-" } else { "" }, seconds.abs().round() as u64);
    format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A number as a sheet shows it.
pub(super) struct Shown {
    pub(super) text: String,
    /// A colour may stand in for a minus sign.
    pub(super) is_coloured: bool,
}

/// One to three sections: unless they have conditions, for positive numbers, negative numbers and zero.
pub(super) struct Sections(Vec<Section>);

impl Sections {
    /// Whether no section shows the number, as in `"TRUE";"TRUE";"FALSE"`, by which LibreOffice saves a boolean.
    pub(super) fn are_words(&self) -> bool {
        self.0.iter().all(|section| !section.draft.shows_number())
    }

    pub(super) fn show(&self, number: f64) -> Shown {
        let (sections, last) = (&self.0, self.0.len() - 1);
        let applies = |&index: &usize| match (sections[index].draft.condition, index, last) {
            (Some(condition), ..) => condition.holds(number),
            (None, 0, 1) => number >= 0.0,
            (None, 0, _) => number > 0.0,
            (None, ..) => number < 0.0,
        };
        let index = (0..last).find(applies).unwrap_or(last);
        let Draft { before, after, condition, is_coloured, .. } = &sections[index].draft;
        // A section that is only for negative numbers spells their sign itself.
        let is_for_negatives = match condition {
            Some(condition) => condition.bound <= 0.0 && !condition.holds(f64::MAX),
            None => index == 1 && (last == 2 || sections[0].draft.condition.is_none_or(|first| first.bound == 0.0)),
        };
        let sign = if number < 0.0 && !is_for_negatives { "-" } else { "" };
        Shown { text: [sign, before, &sections[index].digits(number.abs()), after].concat(), is_coloured: *is_coloured }
    }
}

struct Section {
    draft: Draft,
    digits: Option<NumberFormat>,
    /// From this size on, `ssfmt` would overflow.
    limit: f64,
}

impl Section {
    fn new(draft: Draft) -> Self {
        let pattern = &draft.pattern;
        let decimals = pattern.split_once('.').map_or(0, |(_, decimals)| decimals.matches(['0', '#', '?']).count());
        let is_usable = !draft.is_general && pattern.len() <= MOST_PATTERN_BYTES && decimals <= MOST_DECIMALS;
        let limit = match pattern.split_once('/') {
            // It works out a numerator in 32 bits, and a whole part apart from that.
            Some((numerator, denominator)) if !numerator.contains(' ') || numerator.contains('\\') => {
                9e8 / 10f64.powi(denominator.len() as i32)
            }
            _ => 1e15,
        };
        Self { digits: is_usable.then(|| NumberFormat::parse(pattern).ok()).flatten(), limit, draft }
    }

    fn digits(&self, size: f64) -> String {
        match &self.digits {
            Some(digits) if size < self.limit => {
                let text = digits.format(size, &FormatOptions::default());
                // A fraction is padded with spaces, to line up with its neighbours.
                match text.contains([' ', PLAIN_SLASH]) {
                    true => text.split_whitespace().collect::<Vec<_>>().join(" ").replace(PLAIN_SLASH, "/"),
                    false => text,
                }
            }
            _ if !self.draft.shows_number() => String::new(),
            _ => size.to_string(),
        }
    }
}
