//! Targets, from words or from a stream of bytes.

mod decode;
mod split_number;
mod words;

use std::io::Read;

use denumerant::unstable::quote;
use denumerant::{Amount, Targets};

use self::decode::decode;
pub use self::split_number::SplitNumber;
use self::words::{Word, Words};
use crate::{Error, Result};

/// A short expression may stand for a vast number, so only this many wait in a batch.
const MOST_EXPRESSIONS_WAITING: usize = 64;

/// Reads the targets of one word, which has a space in it if the shell was told to keep it whole.
fn list(word: &str) -> Result<Vec<Targets>> {
    match word.trim().split_once(' ').and_then(|(before, after)| SplitNumber::between(before, after)) {
        Some(number) => Err(number.refusal()),
        None => Ok(Targets::parse_list(word)?),
    }
}

/// Reads one number or one range.
pub fn number_or_range(word: &str) -> Result<Targets> {
    match <[Targets; 1]>::try_from(list(word)?) {
        Ok([targets]) => Ok(targets),
        Err(_) => Err(Error::invalid(format!("{} is several targets; give one", quote(word.trim())))),
    }
}

/// Reads one number, or one range of totals, which needs no step even if it has decimals.
pub fn number_or_window(word: &str) -> Result<Targets> {
    // Only a range with a step can have its commas judged, so it is lent one.
    if word.matches("..").count() == 1 && number_or_range(&format!("{word}..1")).is_ok() {
        return Ok(word.replace(',', "").parse()?);
    }
    number_or_range(word)
}

/// Reads one number.
pub fn number(word: &str) -> Result<Amount> {
    let is_a_range = || Error::invalid(format!("{} is a range; give one target", quote(word.trim())));
    number_or_window(word)?.single().cloned().ok_or_else(is_a_range)
}

/// Targets that are at hand together, and so can share a plan.
pub enum Batch<'a> {
    /// Separate targets, in their order.
    Singles(&'a [Amount]),
    /// A range of targets.
    Range(&'a Targets),
    /// No targets. The next read may wait, so the answers so far must be shown now.
    Pause,
}

/// Gathers targets into batches.
pub struct TargetReader<'a> {
    singles: Vec<Amount>,
    /// How many of the waiting words had a power or an exponent.
    expressions: usize,
    answer: &'a mut dyn FnMut(Batch<'_>) -> Result,
}

impl TargetReader<'_> {
    /// Calls `answer` on all the targets that `feed` gives to the reader. Those before a bad one are still answered.
    pub fn run(feed: impl FnOnce(&mut TargetReader) -> Result, mut answer: impl FnMut(Batch<'_>) -> Result) -> Result {
        let mut reader = TargetReader { singles: Vec::new(), expressions: 0, answer: &mut answer };
        let fed = feed(&mut reader);
        reader.answer_singles().and(fed)
    }

    /// Takes the targets of one word, such as `20`, `0..100` or `20,13,0`.
    pub fn word(&mut self, word: &str) -> Result {
        self.word_at(word, None)
    }

    /// Takes the words of a stream, to its end. `name` is what a message calls the stream.
    pub fn stream(&mut self, source: impl Read, name: &str) -> Result {
        let mut words = Words::default();
        let mut take = |text: &str| {
            words.split(
                text,
                #[inline(always)]
                |word| match word {
                    Word::Plain(number) => {
                        self.singles.push(number.into());
                        Ok(())
                    }
                    Word::Other { text, line } => self.word_at(text, Some(line)),
                    Word::InDoubt { number, line } => {
                        // The first part is left unanswered, unless it came in an earlier read.
                        self.singles.pop();
                        Err(number.refusal().within(format_args!("line {line}")))
                    }
                },
            )?;
            self.answer_singles()?;
            (self.answer)(Batch::Pause)
        };
        decode(source, name, &mut take)?;
        take("\n")
    }

    fn word_at(&mut self, word: &str, line: Option<u64>) -> Result {
        let placed = |error: Error| match line {
            Some(line) => error.within(format_args!("line {line}")),
            None => error.concerning("target"),
        };
        for targets in list(word).map_err(placed)? {
            match targets.single() {
                Some(target) => self.singles.push(target.clone()),
                None => self.answer_singles().and_then(|()| (self.answer)(Batch::Range(&targets)))?,
            }
        }
        self.expressions += usize::from(word.contains(['^', 'e', 'E']));
        if self.expressions < MOST_EXPRESSIONS_WAITING { Ok(()) } else { self.answer_singles() }
    }

    fn answer_singles(&mut self) -> Result {
        if self.singles.is_empty() {
            return Ok(());
        }
        let answered = (self.answer)(Batch::Singles(&self.singles));
        self.singles.clear();
        self.expressions = 0;
        answered
    }
}
