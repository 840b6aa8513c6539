//! Fractions as people type them: `3/8`, `1 3/8`, `1+3/8` and `1½`.

const VULGAR: [(char, &str); 18] = [
    ('½', "1/2"),
    ('⅓', "1/3"),
    ('⅔', "2/3"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅕', "1/5"),
    ('⅖', "2/5"),
    ('⅗', "3/5"),
    ('⅘', "4/5"),
    ('⅙', "1/6"),
    ('⅚', "5/6"),
    ('⅐', "1/7"),
    ('⅛', "1/8"),
    ('⅜', "3/8"),
    ('⅝', "5/8"),
    ('⅞', "7/8"),
    ('⅑', "1/9"),
    ('⅒', "1/10"),
];
/// The ordinary slash, and the one that typesets a fraction.
const SLASHES: [char; 2] = ['/', '⁄'];

fn spelled_out(symbol: char) -> Option<&'static str> {
    VULGAR.iter().find(|&&(known, _)| known == symbol).map(|&(_, fraction)| fraction)
}

/// Whether a character is a digit, or a whole fraction such as `½`.
pub(super) fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || (!c.is_ascii() && spelled_out(c).is_some())
}

/// Whether a word is just a fraction, perhaps with a unit after it.
pub(super) fn is_bare_fraction(word: &str) -> bool {
    let number = word.trim_end_matches(|c| !is_numeral(c));
    !number.bytes().all(|byte| byte.is_ascii_digit()) && split(number).is_some_and(|(whole, ..)| whole.is_empty())
}

/// What precedes the fraction at the end of the text, its numerator and its denominator.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let last = text.chars().next_back()?;
    if let Some((numerator, denominator)) = spelled_out(last).and_then(|fraction| fraction.split_once('/')) {
        return Some((text.strip_suffix(last)?, numerator, denominator));
    }
    let (start, denominator) = text.split_once(SLASHES)?;
    let whole = start.trim_end_matches(|c: char| c.is_ascii_digit());
    let numerator = &start[whole.len()..];
    // `01/02` is a date.
    (is_whole(numerator) && is_whole(denominator)).then_some((whole, numerator, denominator))
}

fn is_whole(digits: &str) -> bool {
    digits == "0"
        || (digits.starts_with(|c| matches!(c, '1'..='9')) && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A fraction in the library's spelling. `92-5/8` is passed on as it is, for the library to say why it is ambiguous.
pub(super) fn respell(number: &str) -> Option<String> {
    let (whole, numerator, denominator) = split(number)?;
    let is_proper = (numerator.len(), numerator) < (denominator.len(), denominator);
    match whole.strip_suffix(['+', '-']) {
        Some(digits) => is_whole(digits).then(|| format!("{whole}{numerator}/{denominator}")),
        None if whole.is_empty() => Some(format!("{numerator}/{denominator}")),
        None => {
            (is_proper && is_whole(whole.trim_end())).then(|| format!("{}+{numerator}/{denominator}", whole.trim_end()))
        }
    }
}
