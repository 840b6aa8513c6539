//! `ways formula`: the count as a closed formula.

use crate::failure::{Failure, Outcome};
use crate::options::{MoveOptions, Resources};
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Formula {
    #[command(flatten)]
    moves: MoveOptions,
    /// How to write the formula
    #[arg(long, value_enum, default_value_t)]
    format: Form,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Form {
    #[default]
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

impl Formula {
    pub(crate) fn run(self, output: &mut Output) -> Outcome {
        let _timer = self.resources.timer();
        let write: fn(&denumerant::Formula) -> String = match self.format {
            Form::Text => ToString::to_string,
            Form::Json => denumerant::Formula::to_json,
            Form::Latex => denumerant::Formula::to_latex_document,
            Form::Python => denumerant::Formula::to_python,
            Form::Csv => {
                return Err(Failure::bad_input("formula does not take --format csv, as it is no table; use json"));
            }
        };
        let formula = self.moves.question(&self.resources, false)?.formula()?;
        write(&formula).lines().try_for_each(|line| output.bytes(line).end_line())
    }
}
