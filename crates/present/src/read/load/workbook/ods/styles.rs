//! The little that is needed of the styles of ods, since its cells store the text that they show.

use std::collections::{HashMap, HashSet};

use super::super::budget::Budget;
use super::super::xml::{Tag, Xml};
use crate::Result;

/// A style inherits from no more ancestors than these. A damaged one may be its own ancestor.
const MOST_ANCESTORS: usize = 16;
/// A style with a longer name is passed over, since its name would be looked up for cell after cell.
const MOST_NAME_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Styles {
    cells: HashMap<String, CellStyle>,
    numbers: HashMap<String, NumberStyle>,
    hidden_sheets: HashSet<String>,
    flat_rows: HashSet<String>,
}

struct CellStyle {
    parent: String,
    number_style: String,
}

#[derive(Clone, Copy, Default)]
pub(super) struct NumberStyle {
    /// Whether it is anything but General.
    pub(super) is_formatted: bool,
    pub(super) is_coloured: bool,
}

impl Styles {
    /// Reads the styles that are listed in `list`.
    pub(super) fn read(&mut self, xml: &mut Xml, list: &Tag, budget: &mut Budget) -> Result {
        while let Some(style) = xml.child(list)? {
            budget.keep(2)?;
            let [name, family, parent, number_style] =
                style.attributes(["name", "family", "parent-style-name", "data-style-name"])?;
            let mut number = NumberStyle::default();
            while let Some(tag) = xml.child(&style)? {
                let [display, height, decimals, grouping, digits, colour] = tag.attributes([
                    "display",
                    "row-height",
                    "decimal-places",
                    "grouping",
                    "min-integer-digits",
                    "color",
                ])?;
                match tag.name() {
                    "table-properties" if display.text() == "false" => {
                        self.hidden_sheets.insert(name.text().into());
                    }
                    "table-row-properties"
                        if height.text().trim_end_matches(char::is_alphabetic).parse() == Ok(0.0) =>
                    {
                        self.flat_rows.insert(name.text().into());
                    }
                    "text-properties" => number.is_coloured = colour.get().is_some(),
                    "number" => {
                        let is_padded = digits.number::<u32>()? > Some(1);
                        number.is_formatted |= decimals.get().is_some() || grouping.is_true() || is_padded;
                    }
                    "text" | "currency-symbol" | "fraction" | "scientific-number" => number.is_formatted = true,
                    _ => {}
                }
            }
            if matches!(style.name(), "number-style" | "currency-style" | "percentage-style") {
                self.numbers.insert(name.text().into(), number);
            } else if family.text() == "table-cell" {
                let [parent, number_style] = [parent, number_style].map(|name| short(name.text()).to_owned());
                self.cells.insert(name.text().into(), CellStyle { parent, number_style });
            }
        }
        Ok(())
    }

    pub(super) fn of_cell(&self, name: &str) -> NumberStyle {
        let lineage = std::iter::successors(self.cells.get(name), |style| self.cells.get(&style.parent));
        let own = lineage.take(MOST_ANCESTORS).find(|style| !style.number_style.is_empty());
        own.and_then(|style| self.numbers.get(&style.number_style)).copied().unwrap_or_default()
    }

    pub(super) fn hides_sheet(&self, name: &str) -> bool {
        self.hidden_sheets.contains(name)
    }

    /// Whether the style gives a row no height.
    pub(super) fn hides_row(&self, name: &str) -> bool {
        self.flat_rows.contains(name)
    }
}

fn short(name: &str) -> &str {
    if name.len() > MOST_NAME_BYTES { "" } else { name }
}
