//! Which text a spreadsheet would run as a formula.

/// The signs that start a formula, in their plain, full-width and small forms. Spreadsheets in East Asian locales turn
/// the other forms into the plain ones.
const FORMULA_SIGNS: [char; 12] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '﹦', '﹢', '﹣', '﹫'];
/// The characters without width that are not white space.
const INVISIBLE: [char; 6] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}'];

/// Whether a cell with this text needs a guard. A negative number starts with a sign, but is only a number.
#[inline]
pub(super) fn is_formula(text: &[u8]) -> bool {
    if text.first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || INVISIBLE.contains(&c));
    visible.starts_with(FORMULA_SIGNS) && !is_negative_number(&text)
}

fn is_negative_number(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('-').is_some_and(|unsigned| unsigned.splitn(2, ['.', '/']).all(is_digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_sign_starts_a_formula_even_after_blanks() {
        for sign in "=+-@＝＋－＠﹦﹢﹣﹫".chars() {
            for blank in ["", " ", "\u{a0}", "\u{3000}", " \u{200b}"] {
                assert!(is_formula(format!("{blank}{sign}1+A1").as_bytes()), "{blank:?} {sign}");
            }
        }
        for text in ["-", "-1+1", "-1/2/3", "-1.", "-A1", "-100 (2)", "+5"] {
            assert!(is_formula(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn numbers_and_ordinary_text_are_no_formulas() {
        for text in ["", "-100", "-0.25", "-3/8", "1+3/8", "(-100) + 5", "a=b", "été", "＃1"] {
            assert!(!is_formula(text.as_bytes()), "{text}");
        }
    }
}
