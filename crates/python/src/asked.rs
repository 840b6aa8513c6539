//! From a function's arguments to a question.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use denumerant::{Amount, Moves, Question, Way};
use denumerant_present::Note;
use denumerant_present::read::Purpose;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::log;
use crate::moves::{self, Given};
use crate::numbers::{amount, is_endless_fraction};
use crate::options::{Options, Source};
use crate::{tables, way};

/// A question with its options applied.
pub(crate) struct Asked {
    pub(crate) question: Cow<'static, Question>,
    /// The moves as the caller gave them, if those of the question differ.
    pub(crate) given: Option<Moves>,
    pub(crate) memory: Option<u64>,
}

impl Asked {
    /// For a question about one target, which is given back as an amount.
    pub(crate) fn about(
        target: &Bound<'_, PyAny>,
        moves: Option<&Bound<'_, PyAny>>,
        mut options: Options,
    ) -> PyResult<(Self, Amount)> {
        let (number, needs) = (amount(target)?, &mut options.source.reading.needs);
        if needs.purpose == Purpose::Knapsack {
            needs.targets.push(number.clone());
        }
        let asked = Self::build(target.py(), moves, options, is_endless_fraction(target, &number))?;
        Ok((asked, number))
    }

    pub(crate) fn new(py: Python<'_>, moves: Option<&Bound<'_, PyAny>>, options: Options) -> PyResult<Self> {
        Self::build(py, moves, options, false)
    }

    fn build(
        py: Python<'_>,
        moves: Option<&Bound<'_, PyAny>>,
        mut options: Options,
        target_is_fraction: bool,
    ) -> PyResult<Self> {
        let memory = options.memory;
        if moves.is_none() && options.are_default() {
            // Making the question would take a quarter of the time of a call such as `count(20)`.
            static DEFAULT: OnceLock<Question> = OnceLock::new();
            let question = DEFAULT.get_or_init(|| options.apply(Question::new(Moves::default())));
            return Ok(Self { question: Cow::Borrowed(question), given: None, memory });
        }
        if let Some(dice) = options.source.dice.take() {
            refuse_beside_dice(moves.is_some(), &options.source)?;
            return Ok(Self { question: Cow::Owned(options.apply(Question::dice(dice))), given: None, memory });
        }
        let Given { mut moves, has_fraction, is_written } = read_moves(py, moves, &options.source)?;
        let mut given = None;
        if has_fraction || target_is_fraction {
            let fractions = moves::as_fractions(&moves)?;
            given = Some(std::mem::replace(&mut moves, fractions));
        }
        if let Some(stock) = options.source.reading.stock.take() {
            given.get_or_insert_with(|| moves.clone());
            moves = moves.with_stock(stock);
        } else if is_written {
            log(Note::on_equal_values(&moves, &options.source.reading))?;
        }
        Ok(Self { question: Cow::Owned(options.apply(Question::new(moves))), given, memory })
    }

    pub(crate) fn way(&self, way: Way) -> way::Way {
        way::Way { way, given: self.given.clone().filter(|given| !given.need_a_target()) }
    }
}

fn read_moves(py: Python<'_>, moves: Option<&Bound<'_, PyAny>>, source: &Source) -> PyResult<Given> {
    static DEFAULT: LazyLock<Moves> = LazyLock::new(Moves::default);
    match (moves, &source.file) {
        (Some(_), Some(_)) => Err(PyValueError::new_err("give either the moves or moves_file, not both")),
        (Some(moves), None) => moves::read(moves, &source.reading),
        (None, Some(path)) => tables::read_file(py, path, &source.reading).map(Given::written),
        (None, None) => tables::refuse_options(&source.reading).map(|()| Given::plain(DEFAULT.clone())),
    }
}

fn refuse_beside_dice(has_moves: bool, source: &Source) -> PyResult<()> {
    let others =
        [("the moves", has_moves), ("moves_file=", source.file.is_some()), ("stock=", source.reading.stock.is_some())];
    match others.into_iter().find(|&(_, is_given)| is_given) {
        Some((other, _)) => {
            Err(PyValueError::new_err(format!("dice= takes the place of the moves; leave out {other}")))
        }
        None => tables::refuse_options(&source.reading),
    }
}
