//! The groups of options that commands share. Each turns its text into part of a question.
//!
//! Values stay text until here, so that a vast number ends as over a limit, not as a mistake in usage.

mod moves;
mod resources;

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use denumerant::{Method, Natural, Question};
pub(crate) use moves::MoveOptions;
pub(crate) use resources::Resources;
pub use resources::bytes;

use crate::failure::{Failure, Outcome};

/// Reads an option's value, if it was given; a failure names the option.
pub(crate) fn parse<T: FromStr<Err = denumerant::Error>>(option: &str, text: Option<&str>) -> Outcome<Option<T>> {
    text.map(str::parse).transpose().map_err(|error| Failure::from(error).within(option))
}

// What makes a way.
#[derive(clap::Args)]
pub(crate) struct WayOptions {
    /// Order matters: a way is a sequence, not a mix
    #[arg(long)]
    pub(crate) ordered: bool,
    /// How many moves a way has: N, A..B, A.. or ..B
    #[arg(long, value_name = "N")]
    pub(crate) length: Option<String>,
}

impl WayOptions {
    pub(crate) fn apply(&self, question: Question) -> Outcome<Question> {
        Ok(question.ordered(self.ordered).length(parse("--length", self.length.as_deref())?.unwrap_or_default()))
    }
}

// How a count is made.
#[derive(clap::Args)]
pub(crate) struct CountOptions {
    /// Count modulo M, prime or not
    #[arg(long = "mod", value_name = "M")]
    pub(crate) modulus: Option<String>,
    /// How to count; auto picks the cheapest, and those from recursion on are the textbook's
    #[arg(long, value_name = "NAME", default_value = "auto")]
    #[arg(value_parser = PossibleValuesParser::new(Method::all().map(Method::name)).try_map(|name| name.parse::<Method>()))]
    method: Method,
    /// Count again in an independent way, and fail if the two differ
    #[arg(long)]
    check: bool,
}

impl CountOptions {
    pub(crate) fn apply(&self, question: Question) -> Outcome<Question> {
        let question = question.method(self.method).check(self.check);
        Ok(match parse::<Natural>("--mod", self.modulus.as_deref())? {
            Some(modulus) => question.modulo(modulus),
            None => question,
        })
    }
}
