//! What the user should be told, although the work goes on.

use denumerant::unstable::{OptionKind, quote};
use denumerant::{Aim, Amount, Moves};

use crate::OptionNames;

/// A remark on the input or on an answer.
#[derive(Debug)]
pub enum Note {
    /// A moves file is not UTF-8, and is read as Windows-1252.
    Windows1252,
    /// This row of a moves file is taken as a title.
    Title(String),
    /// The values under the first heading may be what a whole row is worth, given the stock under the second.
    MayBeRowWorth(String, String),
    /// This value is given so many times without a name.
    EqualValues(Amount, usize),
    /// Moves of different values have this name, and so print alike.
    SharedName(String),
    /// A page works through a smaller total than the target, and bears this remark.
    SmallerTotal(String),
    /// No mix meets this target and aim. The nearest totals below and above it follow, unless finding them failed.
    NoMix(Amount, Aim, denumerant::Result<[Option<Amount>; 2]>),
}

impl Note {
    /// A note if unnamed moves have the same value, since whoever writes `20,20` may well mean a stock of two.
    pub fn on_equal_values(moves: &Moves) -> Option<Self> {
        let unnamed = moves.as_slice().iter().filter(|item| item.name().is_none());
        let mut values: Vec<_> = unnamed.map(|item| item.value()).collect();
        values.sort_unstable();
        let equal = values.chunk_by(PartialEq::eq).find(|equal| equal.len() > 1)?;
        Some(Self::EqualValues(equal[0].clone(), equal.len()))
    }

    /// The note, in a front end's words.
    pub fn worded(&self, names: OptionNames) -> String {
        match self {
            Self::Windows1252 => "the moves file is not UTF-8, so it is read as Windows-1252".into(),
            Self::Title(row) => format!("{} in the moves file is taken as a title", quote(row)),
            Self::MayBeRowWorth(value, stock) => {
                let (value, stock) = (quote(value), quote(stock));
                format!("{value} is taken as the value of one move; if it is a whole row's, divide it by {stock}")
            }
            Self::EqualValues(value, times) => format!(
                "{} is given {times} times, so it counts as {times} different moves; for one move with a :STOCK, write {}",
                quote(&value.to_string()),
                quote(&format!("{value}:{times}")),
            ),
            Self::SharedName(name) => format!("{} names moves of different values; rename them", quote(name)),
            Self::SmallerTotal(remark) => remark.clone(),
            Self::NoMix(target, aim, nearest) => {
                let side = match aim {
                    Aim::AtLeast => " or more",
                    Aim::AtMost => " or less",
                    _ => "",
                };
                let [at_most, at_least, length] =
                    [OptionKind::AtMost, OptionKind::AtLeast, OptionKind::Length].map(names);
                let reason = match nearest {
                    Ok([Some(low), Some(high)]) => {
                        format!("the nearest totals are {low} ({at_most}) and {high} ({at_least})")
                    }
                    Ok([Some(low), None]) => format!("the highest total is {low} ({at_most})"),
                    Ok([None, Some(high)]) => format!("the lowest total is {high} ({at_least})"),
                    Ok([None, None]) => format!("the stock and {length} allow no mix at all"),
                    Err(error) => format!("the nearest totals were not found: {}", error.message().worded(names)),
                };
                format!("no mix totals {target}{side}; {reason}")
            }
        }
    }
}
