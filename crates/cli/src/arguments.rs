//! From the words on the command line to a command.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin};

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};
use denumerant_present::{Error, Result};

use crate::commands::{Command, WithMoves, answers};
use crate::split_words;

const ABOUT: &str = "\
Count the ways to reach a total from given moves, exactly.

Examples:
  echo 20 | ways                    4 mixes of 3, 5 and 10 total 20
  ways 1e18 -m 1,2,5,10,20,50       other moves, and a vast target
  ways 1.00 -m 0.05,0.10,0.25       decimals are exact
  ways 0..100 --format csv          a whole range
  ways 20 --ordered                 sequences rather than mixes
  ways fewest 110 -m 50:4,20:9      the fewest, from a limited stock
  ways list 20                      the ways themselves
  ways list 9.90 --within 1% --stock 1 --moves-file invoices.csv
                                    rows that total near the target
  ways cheapest 14 -m 2@9.95,5@17   the least price
  ways chance 10 --dice 3d6         the probability of a total
  ways explain 20                   the working, step by step

Put a number that has ^ or * in double quotes, as in \"2*10^5\": cmd.exe drops a bare ^, and zsh refuses a bare *.";

/// What each exit code means, from 0 up.
pub(crate) const EXIT_CODES: [&str; 5] =
    ["answered", "no way exists", "bad input", "over a limit", "a read, write or --check failed"];

fn exit_codes() -> String {
    let codes: Vec<_> = EXIT_CODES.iter().enumerate().map(|(code, meaning)| format!("{code} {meaning}")).collect();
    format!("Exit codes: {}.", codes.join(", "))
}

#[derive(Parser)]
#[command(name = "ways", bin_name = "ways", version, about = ABOUT, after_help = exit_codes(), max_term_width = 110)]
#[command(args_conflicts_with_subcommands = true, override_usage = "ways [COMMAND] [TARGET]... [OPTIONS]")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: WithMoves<answers::Count>,
}

/// The definitions that help, completions and the manual page are made from.
pub(crate) fn definitions() -> clap::Command {
    Arguments::command()
}

/// `None` if the words asked for help or the version, which has been shown.
pub(crate) fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Option<Command>> {
    let mut words: Vec<OsString> = words.into_iter().collect();
    if words.len() <= 1 && stdin().is_terminal() {
        words = vec!["ways".into(), "-h".into()];
    }
    split_words::refuse(&words)?;
    let words = with_negatives_as_values(words);
    match Arguments::try_parse_from(&words) {
        Ok(arguments) => Ok(Some(arguments.command.unwrap_or(Command::Count(arguments.count)))),
        Err(help) if !help.use_stderr() => {
            help.print().map(|()| None).map_err(|error| Error::io("write the output", &error))
        }
        Err(error) => Err(explain(&error, &words)),
    }
}

/// No option starts with a digit, so `-5`, `-2^2..4` and `-1.svg` are values, which the parser must be told.
fn with_negatives_as_values(words: Vec<OsString>) -> Vec<OsString> {
    let mut marked: Vec<OsString> = Vec::with_capacity(words.len());
    for word in words {
        let is_negative = matches!(word.as_encoded_bytes(), [b'-', b'0'..=b'9' | b'.', ..]);
        match marked.last_mut() {
            // The value of an option may be a name, which has to stay as it is.
            Some(option) if is_negative && option.to_str().is_some_and(takes_a_value) => {
                option.extend(["=".into(), word]);
            }
            // What is left are targets and moves, whose readers pass over a space.
            Some(_) if is_negative => marked.push([" ".into(), word].into_iter().collect()),
            _ => marked.push(word),
        }
    }
    marked
}

/// Whether the word is a long option, of any command, that a value follows.
pub(crate) fn takes_a_value(option: &str) -> bool {
    let Some(long) = option.strip_prefix("--") else { return false };
    let mut definitions = definitions();
    definitions.build();
    let mut known = definitions.get_subcommands().flat_map(clap::Command::get_arguments);
    known.any(|known| known.get_long() == Some(long) && known.get_action().takes_values())
}

/// Says how to fix the mistake where that is known, and otherwise lets the parser print its own message.
fn explain(error: &clap::Error, words: &[OsString]) -> Error {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let option = context(ContextKind::InvalidArg);
    match error.kind() {
        ErrorKind::ArgumentConflict if option.starts_with("--moves ") && option == context(ContextKind::PriorArg) => {
            return Error::invalid("-m is given twice; put all the moves in one list, as in `-m 3,5,10`");
        }
        ErrorKind::UnknownArgument => {
            let mut definitions = definitions();
            definitions.build();
            let takes = |command: &&clap::Command| {
                command.get_arguments().any(|known| known.get_long().is_some_and(|long| option == format!("--{long}")))
            };
            let takers: Vec<_> = definitions.get_subcommands().filter(takes).map(clap::Command::get_name).collect();
            let named = words.get(1).and_then(|word| definitions.find_subcommand(word));
            if !takers.is_empty() {
                let (command, takers) = (named.map_or("count", clap::Command::get_name), takers.join(", "));
                return Error::invalid(format!(
                    "{command} does not take {option}, which is for {takers}; leave it out"
                ));
            }
        }
        _ => {}
    }
    // If standard error is gone, there is nobody left to tell.
    let _ = error.print();
    Error::invalid("")
}
