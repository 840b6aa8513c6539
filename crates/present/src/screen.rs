//! Text laid out to fit a screen.

use std::fmt::Display;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// The room for a lesson or a chart in text.
pub struct Screen {
    pub(crate) columns: usize,
    pub(crate) lines: usize,
    coloured: bool,
}

impl Screen {
    /// `coloured` says whether the screen obeys ANSI colour codes.
    pub fn new(columns: usize, lines: usize, coloured: bool) -> Self {
        Self { columns: columns.clamp(30, 500), lines, coloured }
    }

    pub(crate) fn paint(&self, style: Style, text: impl Display) -> String {
        if self.coloured { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// A paragraph, broken at spaces, with a line end after it.
    pub(crate) fn wrap(&self, text: &str) -> String {
        const LONGEST_LINE: usize = 100;
        let (mut wrapped, mut used) = (String::new(), 0);
        for word in text.split(' ') {
            if used > 0 && used + 1 + word.width() > self.columns.min(LONGEST_LINE) {
                wrapped.push('\n');
                used = 0;
            } else if used > 0 {
                wrapped.push(' ');
                used += 1;
            }
            wrapped.push_str(word);
            used += word.width();
        }
        wrapped + "\n"
    }
}

/// The spaces that fill `text` out to `width` columns.
pub(crate) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}
