//! The commands that choose the best mixes for each target.

use denumerant::{Aim, Goal, Question};
use denumerant_present::read::Needs;
use denumerant_present::{Error, Result};

use super::Ask;
use super::answers::number_of_ways;
use crate::options::{FormatOption, TargetList, WindowOptions, needs, parse};

// What every goal takes.
#[derive(clap::Args)]
struct Choice {
    #[command(flatten)]
    targets: TargetList,
    /// How many moves the mix may have: N, A..B, A.. or ..B
    #[arg(long, value_name = "N")]
    length: Option<String>,
    /// Write the N best different mixes for each target, the best first [default: 1]
    #[arg(long, value_name = "N")]
    best: Option<String>,
    #[command(flatten)]
    format: FormatOption,
}

impl Choice {
    fn needs(&self, goal: Goal) -> Needs {
        let targets = if goal == Goal::Knapsack { self.targets.singles() } else { Vec::new() };
        Needs { targets, ..needs(goal.into(), &self.length) }
    }

    fn answer(self, question: Question, goal: Goal) -> Result {
        let question = question.length(parse("--length", &self.length)?.unwrap_or_default());
        let most = match number_of_ways("--best", &self.best)? {
            Some(0) => return Err(Error::invalid("--best: `0` asks for no mix; give 1 or more")),
            most => usize::try_from(most.unwrap_or(1)).unwrap_or(usize::MAX),
        };
        self.format.writer().best(&question, goal, most, |reader| self.targets.feed(reader))
    }
}

// The totals that may stand in for the target.
#[derive(clap::Args)]
struct OtherTotals {
    #[command(flatten)]
    window: WindowOptions,
    /// Any total meets the target, and the nearest wins; with --within, the nearest of those totals
    #[arg(long, group = "aim")]
    nearest: bool,
}

impl OtherTotals {
    fn apply(&self, question: Question) -> Result<Question> {
        self.window.apply(if self.nearest { question.aim(Aim::Nearest) } else { question })
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
The nearest total wins, then the fewest moves, then the lower total. With --within, the fewest moves come first, \
unless --nearest is given.")]
pub(crate) struct Fewest {
    #[command(flatten)]
    totals: OtherTotals,
    #[command(flatten)]
    choice: Choice,
}

impl Ask for Fewest {
    fn needs(&self) -> Needs {
        self.choice.needs(Goal::Fewest)
    }

    fn answer(self, question: Question) -> Result {
        self.choice.answer(self.totals.apply(question)?, Goal::Fewest)
    }

    fn reads_standard_input(&self) -> bool {
        self.choice.targets.are_on_standard_input()
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Every move needs a price, as in -m 100@0.40,250@0.75. The least price wins; with --nearest, the nearest total comes \
first.")]
pub(crate) struct Cheapest {
    #[command(flatten)]
    totals: OtherTotals,
    #[command(flatten)]
    choice: Choice,
}

impl Ask for Cheapest {
    fn needs(&self) -> Needs {
        self.choice.needs(Goal::Cheapest)
    }

    fn answer(self, question: Question) -> Result {
        self.choice.answer(self.totals.apply(question)?, Goal::Cheapest)
    }

    fn reads_standard_input(&self) -> bool {
        self.choice.targets.are_on_standard_input()
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
A move's value is its weight and its price is its worth, as in -m 4@10,23@4. If no move has a price, each price is \
the value. If no move has a stock, give --stock 1 to pack each at most once, or --stock unlimited.")]
pub(crate) struct Knapsack {
    #[command(flatten)]
    choice: Choice,
}

impl Ask for Knapsack {
    fn needs(&self) -> Needs {
        self.choice.needs(Goal::Knapsack)
    }

    fn answer(self, question: Question) -> Result {
        self.choice.answer(question, Goal::Knapsack)
    }

    fn reads_standard_input(&self) -> bool {
        self.choice.targets.are_on_standard_input()
    }
}
