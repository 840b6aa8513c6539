//! Dice, as moves.
//!
//! A die is a move that is used as often as the die shows, so a roll is a mix. The move is 1, unless the die is
//! multiplied or subtracted.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_int::{IBig, UBig};

use super::moves::MOST_MOVES;
use super::{Amount, Bounds, Move, Moves, Natural};
use crate::error::{Error, Result, quote};

/// The letter between the number of dice and their faces.
const DIE: [char; 2] = ['d', 'D'];

/// A sum of dice and whole numbers, for [`Question::dice`](super::Question::dice).
///
/// It parses from text such as `2d6+1d8-1`. `d20` is one die, `d%` has 100 faces, and `dF` has the faces −1, 0 and 1.
/// Dice may be subtracted, and `3d6*10` or `10*3d6` is ten times the total of three dice.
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
        let (mut pools, mut all_dice, mut constant) = (Vec::new(), 0, IBig::ZERO);
        for term in terms.strip_prefix('+').unwrap_or(&terms).split('+') {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let (pool, factor) = match term.split_once('*') {
                Some((pool, factor)) if pool.contains(DIE) => (pool, whole(factor, text)?),
                Some((factor, pool)) => (pool, whole(factor, text)?),
                None => (term, UBig::ONE),
            };
            let Some((dice, faces)) = pool.trim().split_once(DIE) else {
                constant += IBig::from(whole(term, text)?) * sign;
                continue;
            };
            let factor = IBig::from(factor) * sign;
            let dice = if dice.is_empty() { UBig::ONE } else { whole(dice, text)? };
            let Some(dice) = usize::try_from(dice).ok().filter(|&dice| dice < MOST_MOVES - all_dice) else {
                return Err(Error::over_limit(format!("{} has {MOST_MOVES} dice or more; roll fewer", quote(text))));
            };
            let faces = match faces {
                // Such a die is one of three faces, less 2.
                "F" | "f" => {
                    constant -= &factor * dice * 2u8;
                    3u8.into()
                }
                "%" => 100u8.into(),
                faces => whole(faces, text)?,
            };
            if faces.is_zero() {
                return Err(Error::invalid(format!("{} has no faces; give it one or more", quote(term.trim()))));
            }
            let die = Move::new(Amount::new(factor, 0)).with_stock(Bounds::between(UBig::ONE, Some(faces)));
            pools.push(std::iter::repeat_n(die, dice));
            all_dice += dice;
        }
        if all_dice == 0 {
            return Err(Error::invalid(format!("{} has no die; write dice like 3d6 or 2d6+1d8-1", quote(text))));
        }
        let added = (!constant.is_zero()).then(|| Move::new(Amount::new(constant, 0)).with_stock(Bounds::exactly(1)));
        Ok(Self { text: text.into(), moves: Moves::new(pools.into_iter().flatten().chain(added))? })
    }
}

/// A number among `dice`. Only plain digits are read, since other dice notations give `e`, `/` and the like meanings of
/// their own.
fn whole(number: &str, dice: &str) -> Result<UBig> {
    let digits = number.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Error::invalid(format!(
            "{} is an unsupported form of dice; write a sum in plain digits, like 3d6, d20, 4dF, 3d6*10 or 2d6+1d8-1",
            quote(dice)
        )));
    }
    Ok(digits.parse::<Natural>()?.0)
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each die as its value times its faces, and then the number that is added.
    fn read(text: &str) -> String {
        let dice: Dice = text.parse().unwrap();
        let moves = dice.moves.as_slice().iter().map(|item| format!("{}×{}", item.value(), item.stock()));
        Vec::from_iter(moves).join(" ")
    }

    #[test]
    fn a_factor_multiplies_the_total_of_its_dice() {
        for text in ["2d6*10", "10*2d6", "2D6 * 10", "d6*10+10*d6"] {
            assert_eq!(read(text), "10×1..6 10×1..6", "{text}");
        }
        assert_eq!(read("d%-3*dF+1"), "1×1..100 -3×1..3 7×1..1");
    }

    #[test]
    fn every_other_form_is_unsupported() {
        let forms = "2d8/2 d6e6 1e1d6 2^2d6 d2^3 d6+1e1 d6+2*3 d6+4/2 d6.0 d1_0 2*d6*2 d6*d6 d6*-1 d6*1.5 d6* *d6 3d6x10 \
                     (d6+1)*2 4d6kh3 2d6! 4d6r1 d{1,2} 4d6d1 d6+ 3d";
        for text in forms.split(' ') {
            let error = text.parse::<Dice>().unwrap_err();
            assert!(error.is_invalid() && error.to_string().contains("unsupported"), "{text}: {error}");
        }
    }
}
