//! From a function's arguments to a question.

use denumerant::{Amount, Moves, Question};
use denumerant_present::Note;
use denumerant_present::read::Purpose;
use wasm_bindgen::JsValue;

use crate::errors::{Concerning, Failure, Result};
use crate::listener::Listener;
use crate::lists::Gatherer;
use crate::options::{Options, Source};
use crate::values::given;
use crate::{moves, numbers, tables};

/// A question with its options applied.
pub(crate) struct Asked {
    pub(crate) question: Question,
    pub(crate) listener: Listener,
    memory: u64,
}

impl Asked {
    /// For a question about one target, which is given back as an amount.
    pub(crate) fn about(target: &JsValue, moves: &JsValue, mut options: Options) -> Result<(Self, Amount)> {
        let target = numbers::amount(target).concerning("target")?;
        let needs = &mut options.source.reading.needs;
        if needs.purpose == Purpose::Knapsack {
            needs.targets.push(target.clone());
        }
        Ok((Self::new(moves, options)?, target))
    }

    pub(crate) fn new(moves: &JsValue, mut options: Options) -> Result<Self> {
        let (listener, memory) = (options.listener.clone(), options.memory);
        let question = bare_question(given(moves), std::mem::take(&mut options.source), &listener)?;
        Ok(Self { question: options.apply(question), listener, memory })
    }

    /// An empty array of answers.
    pub(crate) fn gatherer(&self) -> Gatherer {
        Gatherer::new(self.memory, self.listener.clone())
    }
}

fn bare_question(moves: Option<&JsValue>, source: Source, listener: &Listener) -> Result<Question> {
    let Source { file, dice, reading } = source;
    let stock = reading.stock.clone();
    if let Some(dice) = dice {
        let others =
            [(moves.is_some(), "moves"), (file.is_some(), "options.movesFile"), (stock.is_some(), "options.stock")];
        if let Some((_, other)) = others.into_iter().find(|other| other.0) {
            return Err(Failure::invalid(format!("dice take the place of the moves; leave out {other}")))
                .concerning("dice");
        }
        tables::refuse_options(&reading)?;
        return Ok(Question::dice(dice));
    }
    // Only in text or in a file may a value that repeats be meant as a stock.
    let is_written = moves.is_none_or(JsValue::is_string);
    let moves = match (moves, file) {
        (Some(_), Some(_)) => {
            Err(Failure::invalid("give either the moves or a file, not both")).concerning("movesFile")
        }
        (Some(moves), None) => moves::read(moves, &reading, listener).concerning("moves"),
        (None, Some(bytes)) => tables::read_file(&bytes, &reading, listener).concerning("movesFile"),
        (None, None) => tables::refuse_options(&reading).map(|()| Moves::default()),
    }?;
    if stock.is_none() && is_written {
        listener.tell(Note::on_equal_values(&moves, &reading))?;
    }
    Ok(Question::new(stock.into_iter().fold(moves, Moves::with_stock)))
}
