//! The commands, one a file.

pub(crate) mod count;
mod manuals;

use crate::failure::Outcome;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// How many ways reach each target (the default command)
    Count(count::Count),
    /// A completion script for a shell
    Completions(manuals::Completions),
    /// The manual page, in roff
    Manpage,
}

impl Command {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        match self {
            Self::Count(command) => command.run(output),
            Self::Completions(command) => command.run(output),
            Self::Manpage => manuals::manpage(output),
        }
    }
}
