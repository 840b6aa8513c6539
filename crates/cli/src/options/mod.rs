//! The groups of options that commands share. Each turns its text into part of a question.
//!
//! Values stay text until here, so that a vast number ends as over a limit, not as a mistake in usage.

mod input;
mod resources;
mod window;

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use denumerant::{Bounds, Dice, Method, Natural, Question};
use denumerant_present::answers::{Format, Writer};
use denumerant_present::read::{Needs, Purpose};
use denumerant_present::{Error, Result};
pub(crate) use input::{MoveOptions, TargetList};
pub(crate) use resources::Resources;
pub(crate) use window::WindowOptions;

use crate::terminal::Terminal;

/// Reads an option's value, if it was given; a failure names the option.
pub(crate) fn parse<T: FromStr<Err = denumerant::Error>>(option: &str, text: &Option<String>) -> Result<Option<T>> {
    text.as_deref().map(str::parse).transpose().map_err(|error| Error::from(error).within(option))
}

/// What a question with this `--length` needs of a moves file. A malformed length is refused later.
pub(crate) fn needs(purpose: Purpose, length: &Option<String>) -> Needs {
    let length: Bounds = parse("--length", length).ok().flatten().unwrap_or_default();
    Needs { purpose, has_least_length: length.ends().0 != 0, ..Needs::default() }
}

/// A parser that takes the name of one of `choices`.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<T> = choices.into_iter().collect();
    let parser = PossibleValuesParser::new(choices.iter().copied().map(name));
    parser.map(move |given| *choices.iter().find(|&&choice| name(choice) == given).expect("the name is among them"))
}

#[derive(clap::Args)]
pub(crate) struct FormatOption {
    /// How to write the answers; JSON is one object a line
    #[arg(long, default_value = "text", value_parser = one_of(Format::ALL, Format::name))]
    format: Format,
}

impl FormatOption {
    pub(crate) fn for_ways(format: clap::Arg) -> clap::Arg {
        format.help("How to write the ways; JSON is one object a line")
    }

    pub(crate) fn writer(&self) -> Writer<'static> {
        Writer::new(self.format, Box::new(Terminal))
    }
}

// What makes a way, and which totals meet the target.
#[derive(clap::Args)]
pub(crate) struct WayOptions {
    /// Order matters: a way is a sequence, not a mix
    #[arg(long)]
    ordered: bool,
    /// How many moves a way has: N, A..B, A.. or ..B
    #[arg(long, value_name = "N")]
    pub(crate) length: Option<String>,
    #[command(flatten)]
    window: WindowOptions,
}

impl WayOptions {
    pub(crate) fn apply(&self, question: Question) -> Result<Question> {
        self.window.apply(question.ordered(self.ordered).length(parse("--length", &self.length)?.unwrap_or_default()))
    }
}

// Dice, in place of every option about the moves.
#[derive(clap::Args)]
pub(crate) struct DiceOption {
    /// Dice in place of moves, such as 3d6, 2d6+1d8-1, d20-d4 or 4dF; a way is one roll
    #[arg(long, value_name = "DICE", allow_hyphen_values = true, conflicts_with = "MoveOptions")]
    dice: Option<String>,
}

impl DiceOption {
    pub(crate) fn read(&self) -> Result<Option<Dice>> {
        parse("--dice", &self.dice)
    }
}

// How a count is made.
#[derive(clap::Args)]
pub(crate) struct CountOptions {
    /// Count modulo M, prime or not
    #[arg(long = "mod", value_name = "M")]
    pub(crate) modulus: Option<String>,
    #[command(flatten)]
    method: MethodOptions,
}

impl CountOptions {
    pub(crate) fn apply(&self, question: Question) -> Result<Question> {
        let question = self.method.apply(question);
        Ok(match parse::<Natural>("--mod", &self.modulus)? {
            Some(modulus) => question.modulo(modulus),
            None => question,
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct MethodOptions {
    /// How to count; auto picks the cheapest, and those from recursion on are the textbook's
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = one_of(Method::all(), Method::name))]
    method: Method,
    /// Count again, by another method if one fits, and fail if the two differ
    #[arg(long)]
    check: bool,
}

impl MethodOptions {
    pub(crate) fn apply(&self, question: Question) -> Question {
        question.method(self.method).check(self.check)
    }
}
