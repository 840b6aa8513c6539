//! A formula as a Python module.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::Formula;
use crate::model::Amount;

/// Python may be set to refuse decimal literals past 640 digits. It takes hexadecimal ones of any length.
const MOST_DECIMAL_BITS: usize = 2000;
const WIDTH: usize = 88;

const COUNT: &str = r#"

def count(n: int | float | str | Decimal | Fraction) -> int:
    """How many mixes of the moves total exactly n. A float means its shortest decimal."""
    units = Fraction(str(n) if isinstance(n, float) else n) / UNIT
    if units < 0 or units.denominator != 1:
        return 0
    m = int(units)
    return int(
        sum(
            Fraction(numerators[m % len(numerators)] * m**power, denominator)
            for power, denominator, numerators in TERMS
        )
    )"#;

impl Formula {
    /// A Python module that needs only the standard library, and defines `count(n)` in exact arithmetic.
    ///
    /// # Example
    ///
    /// ```
    /// assert!(denumerant::Question::default().formula()?.to_python().contains("def count(n"));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn to_python(&self) -> String {
        let mut module = String::from("\"\"\"The number of ways to reach a total from the moves\n");
        module += &wrapped(self.values().map(Amount::to_string), "    ");
        module += "\n\"\"\"\n\nfrom __future__ import annotations\n\n";
        module += "from decimal import Decimal\nfrom fractions import Fraction\n\n";
        let unit = self.unit();
        let scale = match unit.decimals() {
            0 if unit.is_fraction() => format!(", {}", literal(&unit.scale.denominator().into())),
            0 => String::new(),
            decimals => format!(", 10**{decimals}"),
        };
        module +=
            &format!("# Every total is a multiple of this.\nUNIT = Fraction({}{scale})\n\n", literal(&unit.units));
        module += "# (power, denominator, numerators): the numerators repeat as the total grows.\n";
        module += "TERMS: list[tuple[int, int, list[int]]] = [\n";
        for term in &self.terms {
            let opening = format!("    ({}, {}, [", term.power, literal(&term.denominator.clone().into()));
            let list = wrapped(term.numerators.iter().map(literal), "        ");
            module += &match opening.len() + list.len() <= WIDTH {
                true => format!("{opening}{}]),\n", list.trim_start()),
                false => format!("{opening}{list}\n    ]),\n"),
            };
        }
        module + "]\n" + COUNT
    }
}

fn literal(number: &IBig) -> String {
    if number.bit_len() <= MOST_DECIMAL_BITS { number.to_string() } else { format!("{number:#x}") }
}

/// The items with commas between, on as many new lines as they need.
fn wrapped(items: impl Iterator<Item = String>, indent: &str) -> String {
    let (mut text, mut column) = (String::new(), WIDTH);
    for item in items {
        text += if text.is_empty() { "" } else { "," };
        column += item.len() + 2;
        if column < WIDTH {
            text.push(' ');
        } else {
            text.extend(["\n", indent]);
            column = indent.len() + item.len();
        }
        text += &item;
    }
    text
}
