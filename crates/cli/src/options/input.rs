//! Where the moves and the targets come from.

use std::fs::File;
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use denumerant::Moves;
use denumerant_present::answers::Sink;
use denumerant_present::targets::TargetReader;
use denumerant_present::{Error, Note, Result, moves_file};

use super::parse;
use crate::arguments;
use crate::terminal::{Terminal, note};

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
    /// `input_is_taken` says that the targets come from standard input.
    pub(crate) fn read(&self, input_is_taken: bool) -> Result<Moves> {
        let mut notes = Vec::new();
        let moves = match &self.moves_file {
            None => parse("-m", &self.moves).map(Option::unwrap_or_default),
            Some(path) if path != Path::new("-") => {
                moves_file::read(File::open(path), &path.to_string_lossy(), &mut notes)
            }
            Some(_) if input_is_taken => {
                Err(Error::invalid("`--moves-file -` takes standard input; give the targets as arguments"))
            }
            Some(_) => moves_file::read(Ok(standard_input("moves, one a line,")), "standard input", &mut notes),
        };
        notes.extend(moves.as_ref().ok().and_then(Note::on_equal_values));
        notes.into_iter().for_each(|note| Terminal.note(note));
        moves
    }
}

#[derive(clap::Args)]
pub(crate) struct TargetList {
    /// A number (20, 27.30, 1e18, 10^9+7) or a range (0..100, 0..100..5); with none, they come from standard input
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
}

impl TargetList {
    pub(crate) fn are_on_standard_input(&self) -> bool {
        self.targets.is_empty()
    }

    pub(crate) fn feed(&self, reader: &mut TargetReader) -> Result {
        if self.are_on_standard_input() {
            return reader.stream(standard_input("targets"), "standard input");
        }
        self.targets.iter().try_for_each(|word| {
            // The parser takes a command's name for a target if it comes after an option.
            if word.starts_with(char::is_alphabetic) && arguments::definitions().find_subcommand(word).is_some() {
                return Err(Error::invalid(format!("the command `{word}` must come first, as in `ways {word} …`")));
            }
            reader.word(word)
        })
    }
}

/// Tells a user at the keyboard what to type.
fn standard_input(wanted: &str) -> std::io::StdinLock<'static> {
    if stdin().is_terminal() {
        note(format!("reading {wanted} from the keyboard; end with Ctrl-D"));
    }
    stdin().lock()
}
