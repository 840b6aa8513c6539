//! Where the moves and the targets come from.

use std::fs::File;
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use denumerant::{Amount, Moves};
use denumerant_present::read::{self, Needs, Reading, Setting};
use denumerant_present::targets::{self, TargetReader};
use denumerant_present::{Error, Note, Result};

use super::parse;
use crate::arguments;
use crate::terminal::note;

const TABLES: &str = "Reading --moves-file";

#[derive(clap::Args)]
pub(crate) struct MoveOptions {
    /// The moves, separated by commas or spaces; each may be named (try=5), a range (1..50, or 1..n for up to the
    /// target), in stock (20:7) or priced (500@1.20) [default: 3,5,10]
    #[arg(short, long, value_name = "LIST")]
    moves: Option<String>,
    /// The stock of every move that has none of its own; 1 uses each at most once [default: unlimited]
    #[arg(long, value_name = "STOCK")]
    stock: Option<String>,
    /// The moves from a text, CSV, TSV, JSON, xlsx, xls or ods file (- is standard input): values, and perhaps stock, names and
    /// prices
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    moves_file: Option<PathBuf>,
    /// Which column holds the value, stock, name, price or credit, by heading or number from 1; may be repeated
    #[arg(long, value_name = "ROLE=HEADING", help_heading = TABLES)]
    column: Vec<String>,
    /// The sheet of a workbook [default: the one that has moves]
    #[arg(long, value_name = "NAME", help_heading = TABLES)]
    sheet: Option<String>,
    /// Only the rows that pass; also !=, and <, <=, > and >= for numbers and ISO dates; may be repeated
    #[arg(long = "where", value_name = "HEADING=TEXT", help_heading = TABLES)]
    filters: Vec<String>,
    /// Only these rows, as the file numbers them, such as 2..40,42..
    #[arg(long, value_name = "LIST", help_heading = TABLES)]
    rows: Option<String>,
    /// Leave out no totals and no zeros, and raise no doubt about rows
    #[arg(long, help_heading = TABLES)]
    all_rows: bool,
    /// Round each value to N decimals; none takes each exactly as stored
    #[arg(long, value_name = "N", help_heading = TABLES)]
    round: Option<String>,
    /// The decimal mark, point or comma, where a number such as 1.500 could have either
    #[arg(long, value_name = "MARK", help_heading = TABLES)]
    decimal: Option<String>,
}

impl MoveOptions {
    /// `input_is_taken` says that the targets come from standard input.
    pub(crate) fn read(&self, input_is_taken: bool, needs: Needs, notes: &mut Vec<Note>) -> Result<Moves> {
        let reading = self.reading(needs)?;
        let moves = match &self.moves_file {
            None => reading.refuse_options("--moves-file").and_then(|()| parse("-m", &self.moves))?.unwrap_or_default(),
            Some(path) if path != Path::new("-") => {
                read::file(File::open(path), &path.to_string_lossy(), &reading, notes)?
            }
            Some(_) if input_is_taken => {
                return Err(Error::invalid("`--moves-file -` takes standard input; give the targets as arguments"));
            }
            Some(_) => read::file(Ok(standard_input("moves, one a line,")), "standard input", &reading, notes)?,
        };
        let moves = reading.stock.clone().into_iter().fold(moves, Moves::with_stock);
        notes.extend(Note::on_equal_values(&moves, &reading));
        Ok(moves)
    }

    fn reading(&self, needs: Needs) -> Result<Reading> {
        let mut reading = Reading { all_rows: self.all_rows, needs, ..Reading::default() };
        let options: [(&str, &[String]); 7] = [
            ("stock", self.stock.as_slice()),
            ("column", &self.column),
            ("sheet", self.sheet.as_slice()),
            ("where", &self.filters),
            ("rows", self.rows.as_slice()),
            ("round", self.round.as_slice()),
            ("decimal", self.decimal.as_slice()),
        ];
        for (key, text) in options.into_iter().flat_map(|(key, texts)| texts.iter().map(move |text| (key, text))) {
            reading.set(Setting::parse(key, text).map_err(|error| error.within(format_args!("--{key}")))?);
        }
        Ok(reading)
    }
}

#[derive(clap::Args)]
pub(crate) struct TargetList {
    /// A number (20, 27.30, 3/8, 1e18, "2^64") or a range (0..100, 0..100..5); with none, they come from standard input
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
}

impl TargetList {
    pub(crate) fn are_on_standard_input(&self) -> bool {
        self.targets.is_empty()
    }

    /// The targets that are single numbers among the arguments.
    pub(crate) fn singles(&self) -> Vec<Amount> {
        self.targets.iter().filter_map(|word| targets::number(word).ok()).collect()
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
