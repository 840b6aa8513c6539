//! The totals near the target that meet it too.

use denumerant::{Aim, Question, Tolerance};
use denumerant_present::Result;

use super::parse;

#[derive(clap::Args)]
pub(crate) struct WindowOptions {
    /// Totals at most D away meet the target too; D is a number, or a share of the target such as 0.1% or 5ppm
    #[arg(long, value_name = "D")]
    within: Option<String>,
    /// Totals above the target meet it too; with --within, only that side does
    #[arg(long, group = "aim")]
    at_least: bool,
    /// Totals below the target meet it too; with --within, only that side does
    #[arg(long, group = "aim")]
    at_most: bool,
}

impl WindowOptions {
    pub(crate) fn apply(&self, question: Question) -> Result<Question> {
        let question = match () {
            () if self.at_least => question.aim(Aim::AtLeast),
            () if self.at_most => question.aim(Aim::AtMost),
            () => question,
        };
        Ok(match parse::<Tolerance>("--within", &self.within)? {
            Some(tolerance) => question.within(tolerance),
            None => question,
        })
    }
}
