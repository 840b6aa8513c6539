//! What the user has said about how to read a table of moves.

use std::fmt;
use std::str::FromStr;

use denumerant::unstable::quote;

use crate::{Error, Result};

/// How to read a table of moves. By default its headings decide.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The columns that the user has named. Once the value's column is among them, the others are ignored.
    pub columns: Vec<(Role, Column)>,
    /// The sheet of a workbook, if not the first.
    pub sheet: Option<String>,
    /// Whether the user has given a stock for the moves that have none. The caller applies that stock to the moves.
    pub has_default_stock: bool,
    /// Whether the question takes no stock, as a formula and the gaps do not. Then nothing advises one.
    pub takes_no_stock: bool,
    /// Whether the question needs prices, so that a column of them is looked for.
    pub wants_prices: bool,
    /// How refusals and notes write the options that they advise.
    pub wording: Wording,
}

impl Reading {
    pub(super) fn column(&self, role: Role) -> Option<&Column> {
        self.columns.iter().find(|named| named.0 == role).map(|named| &named.1)
    }

    pub(super) fn names_headings(&self) -> bool {
        self.columns.iter().any(|(_, column)| matches!(column, Column::Heading(_)))
    }

    pub(super) fn has_numbered_columns(&self) -> bool {
        self.columns.iter().any(|(_, column)| matches!(column, Column::Number(_)))
    }

    /// Whether the columns that the user has named cannot all be the first.
    pub(super) fn needs_several_columns(&self) -> bool {
        self.columns.iter().any(|(_, column)| matches!(column, Column::Number(2..)) || *column != self.columns[0].1)
    }
}

/// How a front end's user writes the options of a [`Reading`].
#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// The options that name these columns, as in `--column value=Amount --column stock=3`.
    pub columns: fn(&[(Role, Column)]) -> String,
    /// The name of the option that picks a sheet.
    pub sheet: &'static str,
    /// The option, with its value, that lets each move be used at most once.
    pub stock_of_one: &'static str,
}

impl Default for Wording {
    fn default() -> Self {
        let columns = |columns: &[(Role, Column)]| {
            let pairs: Vec<_> = columns.iter().map(|(role, column)| format!("{role}={column}")).collect();
            format!("the columns {}", pairs.join(", "))
        };
        Self { columns, sheet: "the choice of a sheet", stock_of_one: "a stock of 1" }
    }
}

/// The part of a move that a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the part of a move with the same name")]
pub enum Role {
    Value,
    Stock,
    Name,
    Price,
}

impl Role {
    pub(super) const ALL: [Self; 4] = [Self::Value, Self::Stock, Self::Name, Self::Price];

    /// The word by which the user names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Stock => "stock",
            Self::Name => "name",
            Self::Price => "price",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let role = Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(text.trim()));
        role.ok_or_else(|| Error::invalid(format!("{} is no role; write value, stock, name or price", quote(text))))
    }
}

/// A column, as the user names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its heading, in any case.
    Heading(String),
    /// By its place, counted from 1.
    Number(usize),
}

impl Column {
    /// Stands for any column, in advice that has none to offer.
    pub fn any() -> Self {
        Self::Heading("HEADING".into())
    }
}

impl From<&str> for Column {
    /// Digits are a number, and any other text is a heading.
    fn from(text: &str) -> Self {
        let number = text.trim().parse().ok().filter(|_| !text.contains('+'));
        number.map_or_else(|| Self::Heading(text.to_owned()), Self::Number)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heading(heading) => f.write_str(heading),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}
