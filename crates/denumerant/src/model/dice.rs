//! Dice, as moves.
//!
//! A die is a move of 1 that is used as often as the die shows, so a roll is a mix.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::moves::MOST_MOVES;
use super::{Amount, Bounds, Move, Moves, Natural};
use crate::error::{Error, Result, quote};

/// A sum of dice and whole numbers, for [`Question::dice`](super::Question::dice).
///
/// It parses from text such as `2d6+1d8-1`. `d20` is one die, `d%` has 100 faces, and `dF` has the faces −1, 0 and 1.
/// Dice may be subtracted.
#[derive(Clone, Debug)]
pub struct Dice {
    text: Arc<str>,
    pub(super) moves: Moves,
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let terms = text.replace(['-', '−'], "+-");
        let (mut moves, mut constant) = (Vec::new(), IBig::ZERO);
        for term in terms.strip_prefix('+').unwrap_or(&terms).split('+') {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let Some((dice, faces)) = term.trim().split_once(['d', 'D']) else {
                constant += IBig::from(whole(term, text)?) * sign;
                continue;
            };
            let dice = if dice.is_empty() { UBig::ONE } else { whole(dice, text)? };
            let faces = match faces {
                // Such a die is one of three faces, less 2.
                "F" | "f" => {
                    constant -= IBig::from(&dice * 2u8) * sign;
                    3u8.into()
                }
                "%" => 100u8.into(),
                faces => whole(faces, text)?,
            };
            if faces.is_zero() {
                return Err(Error::invalid(format!("{} has no faces; give it one or more", quote(term.trim()))));
            }
            let Some(dice) = usize::try_from(dice).ok().filter(|&dice| dice < MOST_MOVES - moves.len()) else {
                return Err(Error::over_limit(format!("{} has {MOST_MOVES} dice or more; roll fewer", quote(text))));
            };
            let die = Move::new(sign).with_stock(Bounds::between(UBig::ONE, Some(faces)));
            moves.extend(std::iter::repeat_n(die, dice));
        }
        if moves.is_empty() {
            return Err(Error::invalid(format!("{} has no die; write dice like 3d6 or 2d6+1d8-1", quote(text))));
        }
        moves.extend((!constant.is_zero()).then(|| Move::new(Amount::new(constant, 0)).with_stock(Bounds::exactly(1))));
        Ok(Self { text: text.into(), moves: Moves::new(moves)? })
    }
}

/// A number among `dice`.
fn whole(number: &str, dice: &str) -> Result<UBig> {
    match number.parse::<Natural>() {
        Err(error) if error.is_invalid() => Err(Error::invalid(format!(
            "{} is no roll of dice; write one like 3d6, d20, 4dF or 2d6+1d8-1",
            quote(dice)
        ))),
        number => Ok(number?.0),
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
