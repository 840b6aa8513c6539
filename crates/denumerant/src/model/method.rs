//! The names of the methods.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quote};

/// How to count. Every method gives the same answer; they differ in the questions that they answer quickly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The one with the least estimated cost.
    #[default]
    Auto,
    /// The table of counts for every total: small targets and whole ranges.
    Table,
    /// Sylvester's waves: any target, moves up to millions.
    Waves,
    /// Halve the target again and again: any target and modulus, small moves or chains of them.
    Halving,
    /// Lattice reduction: a few moves of any size.
    Cones,
    /// Power series by fast transforms: very many moves.
    Series,
    /// Textbook: use the largest allowed move again, or never again.
    Recursion,
    /// Textbook: the recursion, remembered.
    Memo,
    /// Textbook: the table over moves and totals.
    Grid,
    /// Textbook: one row, with the moves in the outer loop.
    Row,
    /// Textbook: only the last few totals.
    Window,
    /// Textbook: loop over the uses of all moves but one, and test the remainder.
    Loops,
    /// Walk the mixes, or meet in the middle: few mixes, as of a few dozen amounts, however large those are.
    Search,
}

const NAMES: [(Method, &str); 13] = [
    (Method::Auto, "auto"),
    (Method::Table, "table"),
    (Method::Waves, "waves"),
    (Method::Halving, "halving"),
    (Method::Cones, "cones"),
    (Method::Series, "series"),
    (Method::Search, "search"),
    (Method::Recursion, "recursion"),
    (Method::Memo, "memo"),
    (Method::Grid, "grid"),
    (Method::Row, "row"),
    (Method::Window, "window"),
    (Method::Loops, "loops"),
];

impl Method {
    /// Every method, [`Auto`](Self::Auto) first.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|&(method, _)| method)
    }

    /// The name that it parses from and prints as.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(method, _)| *method == self).map_or("", |(_, name)| name)
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::all().find(|method| method.name() == text).ok_or_else(|| {
            let names = NAMES.map(|(_, name)| name).join(", ");
            Error::invalid(format!("there is no method {}; choose one of {names}", quote(text)))
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
