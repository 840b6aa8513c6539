//! The commands that show a lesson or a chart, in the terminal or in a file.

use std::path::PathBuf;

use denumerant::unstable::METHODS;
use denumerant::{Dice, Method, Question};
use denumerant_present::answers::Sink;
use denumerant_present::chart::{self, Written};
use denumerant_present::lesson::{self, Got, Topic};
use denumerant_present::read::{Needs, Purpose};
use denumerant_present::{Error, Result};

use super::Ask;
use crate::options::{CountOptions, DiceOption, WayOptions, needs, one_of};
use crate::save::save;
use crate::terminal::{Terminal, print, screen};

#[derive(clap::Args)]
pub(crate) struct Explain {
    /// The total to reach; a small one shows the most
    target: String,
    /// The textbook method whose working is shown
    #[arg(long, value_name = "NAME", default_value = "row", value_parser = one_of(METHODS, Method::name))]
    method: Method,
    /// Explain the count of sequences, where order matters
    #[arg(long)]
    ordered: bool,
    /// Explain the fewest moves, and where the greedy choice goes wrong
    #[arg(long)]
    fewest: bool,
    /// Say which of the usual mistakes gives N, the answer of your own program
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    got: Option<String>,
    /// Write a self-contained page to step through; - is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Ask for Explain {
    fn needs(&self) -> Needs {
        needs(Purpose::Stockless, &None)
    }

    fn answer(self, question: Question) -> Result {
        let (question, topic) = (question.ordered(self.ordered), self.topic()?);
        let got = self.got.as_deref().map(str::parse::<Got>).transpose().map_err(|error| error.within("--got"))?;
        let Some(path) = &self.html else {
            return print(match &got {
                Some(got) => lesson::diagnosis(&question, &self.target, topic, got, screen())?,
                None => lesson::text(&question, &self.target, topic, screen())?,
            });
        };
        let no_script = "Without --html, the command explains in the terminal.";
        let (page, note) = lesson::page(&question, &self.target, topic, got.as_ref(), no_script)?;
        note.into_iter().for_each(|note| Terminal.note(note));
        save(path, &page)
    }
}

impl Explain {
    fn topic(&self) -> Result<Topic> {
        let (option, reason) = match () {
            () if !self.fewest => return Ok(Topic::Count(self.method)),
            () if self.ordered => ("--ordered".into(), "order does not change the number of moves"),
            () if self.method != Method::Row => (format!("--method {}", self.method), "it is worked in one row"),
            () => return Ok(Topic::Fewest),
        };
        Err(Error::invalid(format!("explain --fewest does not take {option}, as {reason}; leave one out")))
    }
}

#[derive(clap::Args)]
pub(crate) struct Plot {
    /// The targets, as 0..100 or 0..100..5
    #[arg(value_name = "A..B")]
    range: String,
    #[command(flatten)]
    dice: DiceOption,
    #[command(flatten)]
    way: WayOptions,
    #[command(flatten)]
    counting: CountOptions,
    /// Write the chart as SVG, with the smooth polynomial part; - is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Ask for Plot {
    fn needs(&self) -> Needs {
        needs(Purpose::Shares, &self.way.length)
    }

    fn answer(self, question: Question) -> Result {
        let question = self.counting.apply(self.way.apply(question)?)?;
        let (length, modulus) = (self.way.length.as_deref(), self.counting.modulus.as_deref());
        let written = Written { range: &self.range, length, modulus };
        match &self.svg {
            Some(path) => save(path, &chart::svg(&question, &written)?),
            None => print(chart::bars(&question, &written, &screen())?),
        }
    }

    fn dice(&self) -> Result<Option<Dice>> {
        self.dice.read()
    }
}
