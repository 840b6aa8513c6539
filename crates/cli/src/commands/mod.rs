//! The commands, one a file.

mod captions;
pub(crate) mod count;
mod explain;
mod fewest;
mod formula;
mod gaps;
mod list;
mod manuals;
mod plot;
mod sample;

use crate::failure::Outcome;
use crate::output::Output;

// Only the chosen command's options are built, which shortens every start. A doc comment on a group of options would
// then replace the command's summary, so those groups have plain comments.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// How many ways reach each target (the default command)
    Count(count::Count),
    /// One mix with the fewest moves for each target
    Fewest(fewest::Fewest),
    /// Every way, streamed
    List(list::List),
    /// Ways drawn uniformly at random
    Sample(sample::Sample),
    /// The totals that no mix reaches
    Gaps(gaps::Gaps),
    /// The working of a textbook method, step by step
    Explain(explain::Explain),
    /// The counts of a range, as a chart
    Plot(plot::Plot),
    /// The count as a closed formula in the target n
    Formula(formula::Formula),
    /// A completion script for a shell
    Completions(manuals::Completions),
    /// The manual page, in roff
    Manpage,
}

impl Command {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        match self {
            Self::Count(command) => command.run(output),
            Self::Fewest(command) => command.run(output),
            Self::Gaps(command) => command.run(output),
            Self::List(command) => command.run(output),
            Self::Sample(command) => command.run(output),
            Self::Explain(command) => command.run(output),
            Self::Plot(command) => command.run(output),
            Self::Formula(command) => command.run(output),
            Self::Completions(command) => command.run(output),
            Self::Manpage => manuals::manpage(output),
        }
    }
}
