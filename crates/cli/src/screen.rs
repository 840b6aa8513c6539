//! The terminal that standard output reaches, if any: its size, its colours, and text laid out to fit.

use std::fmt::Display;
use std::io::stdout;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::Style;
use terminal_size::terminal_size_of;
use unicode_width::UnicodeWidthStr;

pub(crate) struct Screen {
    pub(crate) columns: usize,
    pub(crate) lines: usize,
    coloured: bool,
}

impl Screen {
    /// `COLUMNS` and `LINES` come first, then the terminal's own size, then 80 by 24.
    pub(crate) fn new() -> Self {
        let size = terminal_size_of(stdout()).map_or((80, 24), |(width, height)| (width.0, height.0));
        let setting = |name: &str, size: u16| {
            usize::from(std::env::var(name).ok().and_then(|text| text.parse().ok()).filter(|&n| n > 0).unwrap_or(size))
        };
        Self {
            columns: setting("COLUMNS", size.0).clamp(30, 500),
            lines: setting("LINES", size.1),
            coloured: AutoStream::auto(stdout()).current_choice() == ColorChoice::AlwaysAnsi,
        }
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
