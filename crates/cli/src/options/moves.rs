//! Where the moves come from.

use std::path::PathBuf;

use denumerant::{Moves, Question};

use super::{Resources, parse};
use crate::failure::{Failure, Outcome};
use crate::text::quote;
use crate::{messages, moves_file};

#[derive(clap::Args)]
pub(crate) struct MoveOptions {
    /// The moves, separated by commas or spaces; each may be named (try=5), a range (1..50) or in stock (20:7)
    /// [default: 3,5,10]
    #[arg(short, long, value_name = "LIST")]
    moves: Option<String>,
    /// The moves from a text, CSV or TSV file (- is standard input): values, and perhaps stock and names
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
}

impl MoveOptions {
    /// A question with these moves and limits. `input_is_taken` says that the targets come from standard input.
    pub(crate) fn question(&self, resources: &Resources, input_is_taken: bool) -> Outcome<Question> {
        let limits = resources.limits()?;
        let moves = match &self.moves_file {
            Some(path) if input_is_taken && moves_file::is_standard_input(path) => {
                return Err(Failure::bad_input("`--moves-file -` takes standard input; give the targets as arguments"));
            }
            Some(path) => moves_file::read(path)?,
            None => parse("-m", self.moves.as_deref())?.unwrap_or_default(),
        };
        note_equal_values(&moves);
        Ok(Question::new(moves).limits(limits))
    }
}

/// Whoever writes `20,20` may well mean a stock of two.
fn note_equal_values(moves: &Moves) {
    let unnamed = moves.as_slice().iter().filter(|item| item.name().is_none());
    let mut values: Vec<_> = unnamed.map(|item| item.value()).collect();
    values.sort_unstable();
    if let Some(pair) = values.windows(2).find(|pair| pair[0] == pair[1]) {
        let (value, times) = (pair[0].to_string(), values.iter().filter(|&value| *value == pair[0]).count());
        messages::note(format!(
            "{} is given {times} times, so it counts as {times} different moves; for one move with a :STOCK, write {}",
            quote(&value),
            quote(&format!("{value}:{times}")),
        ));
    }
}
