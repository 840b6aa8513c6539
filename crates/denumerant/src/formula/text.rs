//! A formula as plain text.

use std::fmt::{self, Display, Formatter};

use super::{Formula, Term};

/// The polynomial goes on to a new line rather than pass this width.
const WIDTH: usize = 80;

impl Display for Formula {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (variable, moves) = (self.variable(), joined(self.values(), ", "));
        match variable {
            'n' => write!(f, "With the moves {moves}, for every whole n ≥ 0,")?,
            _ => write!(
                f,
                "With the moves {moves}, the count is 0 unless m = n/{} is whole and ≥ 0. Then",
                self.divisor()
            )?,
        }
        write!(f, "\n\n  count(n) = ")?;
        write_sum(f, self.terms.iter(), variable, "  count(n) ".len())?;
        if let Some(terms) = self.rounded() {
            write!(f, "\n\nor, rounding to the nearest whole number,\n\n  count(n) = round(")?;
            write_sum(f, terms.into_iter(), variable, "  count(n) = round".len() - 1)?;
            write!(f, ")")?;
        }
        if self.terms.iter().any(|term| term.period() > 1) {
            write!(f, "\n\nwhere [a, b, …][0] is a, [a, b, …][1] is b, and so on.")?;
        }
        Ok(())
    }
}

/// Each periodic term takes a line of its own.
fn write_sum<'a>(
    f: &mut Formatter<'_>,
    terms: impl Iterator<Item = &'a Term>,
    variable: char,
    indent: usize,
) -> fmt::Result {
    let mut column = indent;
    for (index, term) in terms.enumerate() {
        let (sign, text) = signed(term, variable);
        column += text.len() + 3;
        match index {
            // The leading coefficient is positive.
            0 => write!(f, "{text}")?,
            _ if term.period() == 1 && column <= WIDTH => write!(f, " {sign} {text}")?,
            _ => {
                column = indent + text.len() + 3;
                write!(f, "\n{:indent$}{sign} {text}", "")?;
            }
        }
    }
    Ok(())
}

fn signed(term: &Term, variable: char) -> (char, String) {
    let power = match term.power {
        0 => String::new(),
        1 => variable.to_string(),
        power => format!("{variable}^{power}"),
    };
    let over = if term.denominator.is_one() { String::new() } else { format!("/{}", term.denominator) };
    let Some((is_negative, size)) = term.constant() else {
        let (list, gap) = (joined(&term.numerators, ", "), if term.power == 0 { "" } else { " " });
        return ('+', format!("[{list}][{variable} mod {}]{gap}{power}{over}", term.period()));
    };
    let size = if size.is_one() && term.power > 0 { String::new() } else { size.to_string() };
    (if is_negative { '-' } else { '+' }, format!("{size}{power}{over}"))
}

pub(super) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let mut text = String::new();
    for item in items {
        text.extend([if text.is_empty() { "" } else { separator }, &item.to_string()]);
    }
    text
}
