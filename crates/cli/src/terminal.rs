//! The standard streams: answers go to one, and notes and errors to the other, in the command's own words.

use std::fmt::Display;
use std::io::{self, Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use denumerant_present::wording::Command;
use denumerant_present::write::Sink;
use denumerant_present::{Error, Note, Result, Screen};

use crate::progress;

/// There is one standard error, so there is one switch for the notes on it.
static IS_QUIET: AtomicBool = AtomicBool::new(false);

pub(crate) struct Terminal;

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear_before_output();
        stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        progress::clear_before_output();
        stdout().flush()
    }
}

impl Sink for Terminal {
    fn note(&mut self, remark: Note) {
        note(remark.worded(&Command));
    }

    fn wants_notes(&self) -> bool {
        !IS_QUIET.load(Ordering::Relaxed)
    }

    fn progress(&mut self, elapsed: Duration, done: f64) {
        progress::show_between_answers(elapsed, done);
    }
}

pub(crate) fn print(text: impl AsRef<[u8]>) -> Result {
    let written = Terminal.write_all(text.as_ref()).and_then(|()| Terminal.flush());
    written.map_err(|error| Error::io("write the output", &error))
}

/// Its size is that of `COLUMNS` and `LINES`, or else the terminal's own, or else 80 by 24.
pub(crate) fn screen() -> Screen {
    let size = terminal_size::terminal_size_of(stdout()).map_or((80, 24), |(width, height)| (width.0, height.0));
    let setting = |name: &str, size: u16| {
        usize::from(std::env::var(name).ok().and_then(|text| text.parse().ok()).filter(|&n| n > 0).unwrap_or(size))
    };
    let coloured = AutoStream::auto(stdout()).current_choice() == ColorChoice::AlwaysAnsi;
    Screen::new(setting("COLUMNS", size.0), setting("LINES", size.1), coloured)
}

pub(crate) fn error(message: impl Display) {
    say("error", AnsiColor::Red.on_default().bold(), message);
}

pub(crate) fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Ordering::Relaxed);
}

pub(crate) fn note(message: impl Display) {
    if Terminal.wants_notes() {
        detail(message);
    }
}

/// A note that the user asked for, which `--quiet` does not leave out.
pub(crate) fn detail(message: impl Display) {
    say("note", Style::new().bold(), message);
}

/// Colour appears only on a terminal, and not under `NO_COLOR`.
fn say(label: &str, style: Style, message: impl Display) {
    progress::clear();
    let line = format!("{style}{label}:{style:#} {message}\n");
    // If standard error is gone, there is nobody left to tell.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
