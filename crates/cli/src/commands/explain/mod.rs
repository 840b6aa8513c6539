//! `ways explain`: a textbook method's working, in the terminal or as a page.

mod calls;
mod fewest;
mod notes;
mod page;
mod report;
mod sheet;
mod subject;
mod working;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use denumerant::Method;
use denumerant::unstable::METHODS;

use self::report::Report;
use self::subject::Subject;
use crate::failure::{Failure, Outcome};
use crate::input::one_target;
use crate::options::{MoveOptions, Resources};
use crate::output::Output;
use crate::save::save;
use crate::text::quote;

#[derive(clap::Args)]
pub(crate) struct Explain {
    /// The total to reach; a small one shows the most
    #[arg(value_name = "TARGET")]
    target: String,
    #[command(flatten)]
    moves: MoveOptions,
    /// The textbook method whose working is shown
    #[arg(long, value_name = "NAME", default_value = "row")]
    #[arg(value_parser = PossibleValuesParser::new(METHODS.map(Method::name)).try_map(|name| name.parse::<Method>()))]
    method: Method,
    /// Explain the count of sequences, where order matters
    #[arg(long)]
    ordered: bool,
    /// Explain the fewest moves, and where the greedy choice goes wrong
    #[arg(long)]
    fewest: bool,
    /// Write a self-contained page to step through; - is standard output
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

impl Explain {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        self.refuse_clashes()?;
        let targets = one_target(&self.target)?;
        let Some(target) = targets.single() else {
            let range = quote(self.target.trim());
            return Err(Failure::bad_input(format!("{range} is a range; explain takes one target")));
        };
        let question = self.moves.question(&self.resources, false)?.ordered(self.ordered);
        let mut report = Report::new();
        if target.is_negative() && self.html.is_none() {
            // Options are refused as for any other target.
            Subject::new(question, &0.into(), self.ordered)?;
            report.say("There are 0 ways: every move is positive, so no way has a negative total.");
            return report.write(output);
        }
        let subject = Subject::new(question, target, self.ordered)?;
        match &self.html {
            Some(path) => return save(path, &page::render(&subject, self.method, &self.resources.limits()?)?, output),
            None if self.fewest => fewest::explain(&subject, &mut report)?,
            None => working::explain(&subject, self.method, &mut report)?,
        }
        report.write(output)
    }

    fn refuse_clashes(&self) -> Outcome {
        let (option, reason) = match () {
            () if !self.fewest => return Ok(()),
            () if self.ordered => ("--ordered".into(), "order does not change the number of moves"),
            () if self.html.is_some() => ("--html".into(), "the page is about counting"),
            () if self.method != Method::Row => (format!("--method {}", self.method), "it is worked in one row"),
            () => return Ok(()),
        };
        Err(Failure::bad_input(format!("explain --fewest does not take {option}, as {reason}; leave one out")))
    }
}
