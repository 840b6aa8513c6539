//! The command `ways`, as a function, so that other packages can ship it.
//!
//! Arguments become a [`denumerant::Question`], the library answers it, and a command writes the answer.

#![warn(clippy::print_stdout, clippy::print_stderr)]

mod arguments;
mod commands;
mod digits;
mod failure;
mod input;
mod messages;
mod moves_file;
mod options;
mod output;
mod progress;
mod save;
mod screen;
#[doc(hidden)]
pub mod shared;
mod text;
mod way;

use std::ffi::OsString;

use crate::output::Output;

/// Runs `ways` on the process's standard streams, and returns its exit code. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut output = Output::new();
    let outcome = arguments::parse(arguments).and_then(|command| command.run(&mut output));
    // Answers that were due are written even after a failure, and before its message.
    match output.flush().and(outcome) {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}
