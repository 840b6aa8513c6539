//! The commands, and what all those that ask a question have in common.

pub(crate) mod answers;
mod best;
mod manuals;
mod teaching;

use std::time::Instant;

use denumerant::{Dice, Moves, Question};
use denumerant_present::Result;
use denumerant_present::answers::Sink;
use denumerant_present::read::Needs;

use crate::options::{MoveOptions, Resources};
use crate::terminal::{self, Terminal};

// Only the chosen command's options are built, which shortens every start. A doc comment on a group of options would
// then replace the command's summary, so those groups have plain comments.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// How many ways reach each target (the default command)
    Count(WithMoves<answers::Count>),
    /// The probability that a roll or a random draw meets each target
    Chance(WithMoves<answers::Chance>),
    /// A mix with the fewest moves for each target
    Fewest(WithMoves<best::Fewest>),
    /// A mix of the least price for each target
    Cheapest(WithMoves<best::Cheapest>),
    /// A mix of the greatest price whose total is at most the target
    Knapsack(WithMoves<best::Knapsack>),
    /// Every way, streamed
    List(WithMoves<answers::List>),
    /// Ways drawn uniformly at random
    Sample(WithMoves<answers::Sample>),
    /// The totals that no mix reaches
    Gaps(WithMoves<answers::Gaps>),
    /// The working of a textbook method, step by step
    Explain(WithMoves<teaching::Explain>),
    /// The counts of a range, as a chart
    Plot(WithMoves<teaching::Plot>),
    /// The count as a closed formula in the target n
    Formula(WithMoves<answers::Formula>),
    /// A completion script for a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// The manual page, in roff
    Manpage,
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Count(command) => command.run(),
            Self::Chance(command) => command.run(),
            Self::Fewest(command) => command.run(),
            Self::Cheapest(command) => command.run(),
            Self::Knapsack(command) => command.run(),
            Self::Gaps(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Plot(command) => command.run(),
            Self::Formula(command) => command.run(),
            Self::Completions { shell } => terminal::print(manuals::completions(shell)),
            Self::Manpage => terminal::print(manuals::manpage().expect("writing to memory succeeds")),
        }
    }
}

/// The arguments of a command that asks a question, other than the moves and the resources.
pub(crate) trait Ask: clap::Args {
    /// Adds its own options to `question`, which has the moves and the limits, and writes the answer.
    fn answer(self, question: Question) -> Result;

    fn reads_standard_input(&self) -> bool {
        false
    }

    /// What the question needs of a moves file.
    fn needs(&self) -> Needs;

    /// The dice that take the place of the moves.
    fn dice(&self) -> Result<Option<Dice>> {
        Ok(None)
    }
}

#[derive(clap::Args)]
pub(crate) struct WithMoves<A: Ask> {
    #[command(flatten)]
    moves: MoveOptions,
    #[command(flatten)]
    own: A,
    #[command(flatten)]
    resources: Resources,
}

impl<A: Ask> WithMoves<A> {
    fn run(self) -> Result {
        terminal::set_quiet(self.resources.quiet);
        let (started, limits) = (Instant::now(), self.resources.limits()?);
        let question = match self.own.dice()? {
            Some(dice) => Question::dice(dice),
            None => Question::new(self.read_moves()?),
        };
        let outcome = self.own.answer(question.limits(limits));
        if self.resources.verbose {
            terminal::detail(format!("took {:.2?}", started.elapsed()));
        }
        outcome
    }

    fn read_moves(&self) -> Result<Moves> {
        let mut notes = Vec::new();
        let moves = self.moves.read(self.own.reads_standard_input(), self.own.needs(), &mut notes);
        notes.into_iter().for_each(|note| Terminal.note(note));
        moves
    }
}
