//! Notes and errors, on standard error. Colour appears only on a terminal, and not under `NO_COLOR`.

use std::fmt::Display;
use std::io::Write;

use clap::builder::styling::{AnsiColor, Style};

use crate::progress;

pub(crate) fn error(message: impl Display) {
    say("error", AnsiColor::Red.on_default().bold(), message);
}

pub(crate) fn note(message: impl Display) {
    say("note", Style::new().bold(), message);
}

fn say(label: &str, style: Style, message: impl Display) {
    progress::clear();
    let line = format!("{style}{label}:{style:#} {message}\n");
    // If standard error is gone, there is nobody left to tell.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
