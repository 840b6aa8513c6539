//! Targets, from the arguments or from standard input.

mod decode;
mod words;

use std::io::{IsTerminal, Read, stdin};

pub(crate) use decode::{Decoder, guess_encoding};
use denumerant::{Amount, Targets};

use self::words::{Word, Words};
use crate::failure::{Failure, Outcome};
use crate::output::Output;
use crate::text::quote;
use crate::{arguments, messages};

/// A short expression may stand for a vast number, so only this many wait in a batch.
const MOST_EXPRESSIONS_WAITING: usize = 64;

#[derive(clap::Args)]
pub(crate) struct TargetList {
    /// A number (20, 27.30, 1e18, 10^9+7) or a range (0..100, 0..100..5); with none, they come from standard input
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
}

/// Targets that are at hand together, and so can share a plan.
pub(crate) enum Batch<'a> {
    Singles(&'a [Amount]),
    Range(&'a Targets),
}

impl TargetList {
    pub(crate) fn uses_standard_input(&self) -> bool {
        self.targets.is_empty()
    }

    /// Calls `answer` on every target, in order. Those before a bad one are still answered, and the output is flushed
    /// before each read.
    pub(crate) fn answer(&self, output: &mut Output, answer: impl FnMut(Batch<'_>, &mut Output) -> Outcome) -> Outcome {
        if self.uses_standard_input() {
            if stdin().is_terminal() {
                messages::note("reading targets from the keyboard; end with Ctrl-D");
            }
            return answer_stream(stdin().lock(), output, answer);
        }
        Batcher::run(output, answer, |batcher| {
            self.targets.iter().try_for_each(|word| refuse_command(word).and_then(|()| batcher.push(word, None)))
        })
    }
}

/// As [`TargetList::answer`], for the targets of a stream.
pub(crate) fn answer_stream(
    source: impl Read,
    output: &mut Output,
    answer: impl FnMut(Batch<'_>, &mut Output) -> Outcome,
) -> Outcome {
    Batcher::run(output, answer, |batcher| batcher.read(source))
}

/// Reads the TARGET of a command that takes just one number or range.
pub(crate) fn one_target(word: &str) -> Outcome<Targets> {
    match <[Targets; 1]>::try_from(Targets::parse_list(word)?) {
        Ok([targets]) => Ok(targets),
        Err(_) => Err(Failure::bad_input(format!("{} is several targets; give one", quote(word.trim())))),
    }
}

/// A command's name after an option is taken for a target.
fn refuse_command(word: &str) -> Outcome {
    if word.starts_with(char::is_alphabetic) && arguments::definitions().find_subcommand(word).is_some() {
        return Err(Failure::bad_input(format!("the command `{word}` must come first, as in `ways {word} …`")));
    }
    Ok(())
}

struct Batcher<'a, F> {
    singles: Vec<Amount>,
    /// How many of the waiting words were more than plain digits.
    expressions: usize,
    output: &'a mut Output,
    answer: F,
}

impl<'a, F: FnMut(Batch<'_>, &mut Output) -> Outcome> Batcher<'a, F> {
    /// Answers all that `feed` pushes, even if it then fails.
    fn run(output: &'a mut Output, answer: F, feed: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let mut batcher = Self { singles: Vec::new(), expressions: 0, output, answer };
        let fed = feed(&mut batcher);
        batcher.finish().and(fed)
    }

    fn read(&mut self, source: impl Read) -> Outcome {
        let (mut decoder, mut words) = (Decoder::new(source), Words::default());
        loop {
            let text = decoder.read().map_err(|error| Failure::io("read standard input", &error))?;
            let at_end = text.is_none();
            words.split(text.unwrap_or("\n"), |word| match word {
                Word::Plain(number) => {
                    self.singles.push(number.into());
                    Ok(())
                }
                Word::Other { text, line } => self.push(text, Some(line)),
            })?;
            if at_end {
                return Ok(());
            }
            self.finish()?;
            self.output.flush()?;
        }
    }

    fn push(&mut self, word: &str, line: Option<u64>) -> Outcome {
        let place = || line.map_or_else(|| "target".to_owned(), |line| format!("line {line}"));
        for targets in Targets::parse_list(word).map_err(|error| Failure::from(error).within(place()))? {
            match targets.single() {
                Some(target) => self.singles.push(target.clone()),
                None => {
                    self.finish()?;
                    (self.answer)(Batch::Range(&targets), self.output)?;
                }
            }
        }
        self.expressions += usize::from(word.contains(['^', 'e', 'E']));
        if self.expressions < MOST_EXPRESSIONS_WAITING { Ok(()) } else { self.finish() }
    }

    /// Answers the targets that wait.
    fn finish(&mut self) -> Outcome {
        if self.singles.is_empty() {
            return Ok(());
        }
        let answered = (self.answer)(Batch::Singles(&self.singles), self.output);
        self.singles.clear();
        self.expressions = 0;
        answered
    }
}
