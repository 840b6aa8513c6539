//! Moves, and validated lists of them.

use std::str::FromStr;
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::{Amount, Bounds, syntax};
use crate::error::{Error, Result, quote};

/// The most moves in one question.
pub(crate) const MOST_MOVES: usize = 2_000_000;
/// The most digits in all the moves together, once they are written with equally many decimals.
const MOST_DIGITS_IN_ALL: usize = 100_000_000;

/// One move: its value, and perhaps a name and a stock.
///
/// ```
/// use denumerant::{Bounds, Move, Moves, Question};
///
/// let till = Moves::new([Move::new(50).named("fifty"), Move::new(20).with_stock(Bounds::at_most(4))])?;
/// assert_eq!(Question::new(till).count(100)?, 1);
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    value: Amount,
    name: Option<Arc<str>>,
    stock: Bounds,
}

impl Move {
    /// A move without a name, to be used any number of times.
    pub fn new(value: impl Into<Amount>) -> Self {
        Self { value: value.into(), name: None, stock: Bounds::ANY }
    }

    /// Gives it a name, which may be any text.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Bounds how often a way uses it.
    #[must_use]
    pub fn with_stock(self, stock: Bounds) -> Self {
        Self { stock, ..self }
    }

    /// What one use adds to the total.
    pub fn value(&self) -> &Amount {
        &self.value
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How often a way may use it.
    pub fn stock(&self) -> &Bounds {
        &self.stock
    }

    /// Refuses a value that is not positive.
    pub(crate) fn validate(&self) -> Result<()> {
        if self.value.units > IBig::ZERO {
            return Ok(());
        }
        let reason = match self.value.is_negative() {
            true => "it could cancel other moves without end",
            false => "it could be added to any way without end",
        };
        let value = quote(&self.value.to_string());
        Err(Error::invalid(format!("the move {value} is not positive, so {reason}; leave it out")))
    }
}

impl<T: Into<Amount>> From<T> for Move {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

/// One or more positive moves, in the order given. Moves of equal value are different moves. Cheap to clone.
///
/// It parses from a list of `[NAME=]VALUE[:STOCK]`, separated by commas or spaces. VALUE may be a range, and STOCK
/// is the most uses or a range of uses. The default is 3, 5 and 10.
///
/// ```
/// let moves: denumerant::Moves = "try=5, 1..3, 20:7".parse()?;
/// assert_eq!(moves.as_slice().len(), 5);
/// # Ok::<(), denumerant::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves {
    list: Arc<Vec<Move>>,
    decimals: u32,
}

impl Moves {
    /// Collects and validates moves, or bare values.
    ///
    /// # Errors
    ///
    /// If there is no move, one is not positive, or there are over two million (or 10^8 digits in all).
    pub fn new(moves: impl IntoIterator<Item: Into<Move>>) -> Result<Self> {
        let moves = moves.into_iter();
        let mut list = Vec::with_capacity(moves.size_hint().0.min(MOST_MOVES));
        let (mut decimals, mut digits) = (0, 0);
        for item in moves {
            let item: Move = item.into();
            item.validate()?;
            decimals = decimals.max(item.value.decimals);
            digits += (item.value.units.bit_len() + item.stock.least().bit_len()) * 3 / 10;
            digits += item.stock.most().map_or(0, |most| most.bit_len() * 3 / 10);
            list.push(item);
            if list.len() > MOST_MOVES {
                return Err(too_many_moves());
            }
            if digits + list.len() * decimals as usize > MOST_DIGITS_IN_ALL {
                let message =
                    format!("the moves have over {MOST_DIGITS_IN_ALL} digits in all; use fewer or shorter ones");
                return Err(Error::over_limit(message));
            }
        }
        if list.is_empty() {
            return Err(Error::invalid("there are no moves; give at least one, as in `3,5,10`"));
        }
        Ok(Self { list: Arc::new(list), decimals })
    }

    /// The moves, in the order given.
    pub fn as_slice(&self) -> &[Move] {
        &self.list
    }

    /// About the memory that they take while a question is planned: as given, scaled and reduced.
    pub(crate) fn working_bytes(&self) -> u64 {
        const BYTES_A_MOVE: usize = 120;
        const BYTES_A_STOCK: usize = 80;
        const COPIES: usize = 3;
        let digits =
            self.list.iter().map(|item| item.value.units.bit_len()).filter(|&bits| bits > 128).sum::<usize>() / 8;
        // The moves of a range share their stock.
        let stocks = self.list.windows(2).filter(|pair| !pair[1].stock.is_shared_with(&pair[0].stock)).count();
        (self.list.len() * BYTES_A_MOVE + stocks * BYTES_A_STOCK + COPIES * digits) as u64
    }

    /// The most decimals that any move shows.
    pub(crate) fn decimals(&self) -> u32 {
        self.decimals
    }
}

pub(crate) fn too_many_moves() -> Error {
    Error::over_limit(format!("there are more than {MOST_MOVES} moves; leave out those that are beyond the target"))
}

impl Default for Moves {
    fn default() -> Self {
        Self { list: Arc::new([3, 5, 10].map(Move::new).into()), decimals: 0 }
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        syntax::moves(text)
    }
}
