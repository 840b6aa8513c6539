//! A lesson in text, built whole before any of it is written.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::screen::{Screen, padding};

/// For what a step changed or found.
pub(super) const NEW: Style = AnsiColor::Green.on_default().bold();
pub(super) const WASTED: Style = AnsiColor::Yellow.on_default();
pub(super) const FAINT: Style = Style::new().dimmed();

pub(super) struct Report {
    pub(super) screen: Screen,
    pub(super) text: String,
}

impl Report {
    pub(super) fn heading(&mut self, heading: &str) {
        let rule = "─".repeat(self.screen.columns.min(80).saturating_sub(heading.width() + 4));
        self.gap();
        self.text += &self.screen.paint(Style::new().bold(), format!("── {heading} {rule}"));
        self.text.push('\n');
    }

    /// A paragraph.
    pub(super) fn say(&mut self, text: &str) {
        self.gap();
        self.text += &self.screen.wrap(text);
    }

    /// Indented lines, which are not wrapped.
    pub(super) fn block(&mut self, lines: impl IntoIterator<Item: Display>) {
        self.gap();
        for line in lines {
            self.text += format!("  {line}").trim_end();
            self.text.push('\n');
        }
    }

    /// Rows in aligned columns; `right` lists those that hold numbers.
    pub(super) fn columns<const N: usize>(&mut self, rows: &[[String; N]], right: &[usize]) {
        let widths: [usize; N] = std::array::from_fn(|i| rows.iter().map(|row| row[i].width()).max().unwrap_or(0));
        let align = |(i, cell): (usize, &String)| match padding(cell, widths[i]) {
            spaces if right.contains(&i) => spaces + cell,
            spaces => cell.clone() + &spaces,
        };
        self.block(rows.iter().map(|row| row.iter().enumerate().map(align).collect::<Vec<_>>().join("  ")));
    }

    fn gap(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }
}
