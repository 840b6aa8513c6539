//! The commands whose output is for programs as much as for people.

use denumerant::{Dice, Natural, Question};
use denumerant_present::answers::{self, Notation};
use denumerant_present::read::{Needs, Purpose};
use denumerant_present::{Error, Result};

use super::Ask;
use crate::options::{CountOptions, DiceOption, FormatOption, MethodOptions, TargetList, WayOptions, needs, parse};
use crate::terminal::print;

#[derive(clap::Args)]
pub(crate) struct Count {
    #[command(flatten)]
    targets: TargetList,
    #[command(flatten)]
    dice: DiceOption,
    #[command(flatten)]
    way: WayOptions,
    #[command(flatten)]
    counting: CountOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Ask for Count {
    fn needs(&self) -> Needs {
        needs(Purpose::Ways, &self.way.length)
    }

    fn answer(self, question: Question) -> Result {
        let question = self.counting.apply(self.way.apply(question)?)?;
        self.format.writer().counts(&question, |reader| self.targets.feed(reader))
    }

    fn reads_standard_input(&self) -> bool {
        self.targets.are_on_standard_input()
    }

    fn dice(&self) -> Result<Option<Dice>> {
        self.dice.read()
    }
}

#[derive(clap::Args)]
#[command(after_help = "\
Moves with a stock are physical copies, such as cards, which are drawn without being put back. Moves without a stock \
are drawn independently, --length times.")]
pub(crate) struct Chance {
    #[command(flatten)]
    targets: TargetList,
    #[command(flatten)]
    dice: DiceOption,
    #[command(flatten)]
    way: WayOptions,
    #[command(flatten)]
    method: MethodOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Ask for Chance {
    fn needs(&self) -> Needs {
        needs(Purpose::Shares, &self.way.length)
    }

    fn answer(self, question: Question) -> Result {
        let question = self.method.apply(self.way.apply(question)?);
        self.format.writer().chances(&question, |reader| self.targets.feed(reader))
    }

    fn reads_standard_input(&self) -> bool {
        self.targets.are_on_standard_input()
    }

    fn dice(&self) -> Result<Option<Dice>> {
        self.dice.read()
    }
}

#[derive(clap::Args)]
#[command(mut_arg("format", FormatOption::for_ways))]
pub(crate) struct List {
    /// A number (20, 27.30, 3/8, 1e18), or a range (99.50..101) for every total in it
    target: String,
    #[command(flatten)]
    way: WayOptions,
    /// Write no more than N ways
    #[arg(long, value_name = "N")]
    limit: Option<String>,
    /// Leave out the first N ways, without going through them
    #[arg(long, value_name = "N")]
    skip: Option<String>,
    #[command(flatten)]
    format: FormatOption,
}

impl Ask for List {
    fn needs(&self) -> Needs {
        needs(Purpose::Ways, &self.way.length)
    }

    fn answer(self, question: Question) -> Result {
        let (limit, skip) = (number_of_ways("--limit", &self.limit)?, parse("--skip", &self.skip)?.unwrap_or_default());
        self.format.writer().list(&self.way.apply(question)?, &self.target, skip, limit.unwrap_or(u64::MAX))
    }
}

#[derive(clap::Args)]
#[command(mut_arg("format", FormatOption::for_ways))]
pub(crate) struct Sample {
    /// A number (20, 27.30, 3/8, 1e18)
    target: String,
    #[command(flatten)]
    way: WayOptions,
    /// How many ways to draw, each from all of them [default: 1]
    #[arg(long, value_name = "N")]
    draws: Option<String>,
    /// A whole number; the same one gives the same draws [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    #[command(flatten)]
    format: FormatOption,
}

impl Ask for Sample {
    fn needs(&self) -> Needs {
        needs(Purpose::Ways, &self.way.length)
    }

    fn answer(self, question: Question) -> Result {
        let (draws, seed) = (number_of_ways("--draws", &self.draws)?.unwrap_or(1), parse("--seed", &self.seed)?);
        self.format.writer().sample(&self.way.apply(question)?, &self.target, draws, seed)
    }
}

/// No run is long enough to write more ways than a word counts.
pub(super) fn number_of_ways(option: &str, text: &Option<String>) -> Result<Option<u64>> {
    Ok(parse::<Natural>(option, text)?.map(|ways| ways.to_u64().unwrap_or(u64::MAX)))
}

#[derive(clap::Args)]
pub(crate) struct Gaps {
    /// Only the largest gap (the Frobenius number), or -1 if there is none
    #[arg(long, conflicts_with = "count")]
    largest: bool,
    /// Only the number of gaps (the genus)
    #[arg(long)]
    count: bool,
    /// The least total for each remainder modulo the smallest move (the Apéry set)
    #[arg(long, conflicts_with_all = ["largest", "count"])]
    apery: bool,
    /// Speak only of the multiples of the moves' common factor
    #[arg(long)]
    multiples: bool,
    #[command(flatten)]
    format: FormatOption,
}

impl Ask for Gaps {
    fn needs(&self) -> Needs {
        needs(Purpose::Stockless, &None)
    }

    fn answer(self, question: Question) -> Result {
        let gaps = if self.multiples { question.gaps_among_multiples() } else { question.gaps() }?;
        match self.format.writer() {
            writer if self.largest => writer.largest_gap(&gaps),
            writer if self.count => writer.gap_count(&gaps),
            writer if self.apery => writer.apery(&gaps),
            writer => writer.gaps(&gaps),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct Formula {
    /// How to write the formula
    #[arg(long, value_enum, default_value = "text")]
    format: Form,
}

#[derive(Clone, clap::ValueEnum)]
enum Form {
    Text,
    /// One object, with the terms
    Json,
    /// A whole document
    Latex,
    /// A module that defines count(n)
    Python,
    /// Other commands take it, so it is refused by name.
    #[value(hide = true)]
    Csv,
}

impl Ask for Formula {
    fn needs(&self) -> Needs {
        needs(Purpose::Stockless, &None)
    }

    fn answer(self, question: Question) -> Result {
        let notation = match self.format {
            Form::Text => Notation::Text,
            Form::Json => Notation::Json,
            Form::Latex => Notation::LatexDocument,
            Form::Python => Notation::Python,
            Form::Csv => return Err(Error::invalid("formula does not take --format csv, as it is no table; use json")),
        };
        print(answers::formula(&question, notation)?)
    }
}
