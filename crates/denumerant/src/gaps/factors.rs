//! Dividing out each factor that all the moves but one share.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Summary;
use crate::arith::big;
use crate::arith::euclid::admit_euclid;
use crate::error::Result;
use crate::problem::Features;
use crate::runtime::Budget;

/// What dividing out handles, and with it the formulas for up to three moves.
pub(super) const HANDLES: Features = Features::NONE;

/// Every move but `exception` was divided by `divisor`.
pub(super) struct Factor {
    pub(super) divisor: UBig,
    pub(super) exception: UBig,
}

impl Factor {
    /// The gaps before the division, from those after it.
    pub(super) fn restore(&self, after: Summary) -> Summary {
        let others = &self.divisor - 1u8;
        Summary {
            largest: after.largest * &self.divisor + &others * &self.exception,
            count: after.count * &self.divisor + others * (&self.exception - 1u8) / 2u8,
        }
    }

    /// The total that is reached after the division exactly when `total` is before it; `None` if it is negative.
    /// `inverse` is the inverse of the exception, modulo the divisor.
    pub(super) fn divide(&self, total: UBig, inverse: &UBig) -> Option<UBig> {
        if total < self.exception {
            return (&total % &self.divisor).is_zero().then(|| total / &self.divisor);
        }
        let taken = &total * inverse % &self.divisor * &self.exception;
        (taken <= total).then(|| (total - taken) / &self.divisor)
    }
}

/// Leaves `moves`, which have no common factor, rising and without such factors: just 1, or three or more.
pub(super) fn divide_out(moves: &mut Vec<UBig>, budget: &Budget) -> Result<Vec<Factor>> {
    let mut factors = Vec::new();
    loop {
        moves.sort_unstable();
        moves.dedup();
        let smallest = moves[0].clone();
        moves.retain(|value| *value == smallest || !(value % &smallest).is_zero());
        if moves.len() > 2 {
            admit_euclid(smallest.bit_len(), 4.0, budget)?;
        }
        // The divisors found below are coprime to each other, so dividing by one of them leaves the others valid.
        let (before, after) = (running_divisors(moves.iter(), budget)?, running_divisors(moves.iter().rev(), budget)?);
        let known = factors.len();
        for (place, (before, after)) in before.iter().zip(after.iter().rev()).enumerate() {
            let divisor = if before.is_one() || after.is_one() { continue } else { big::gcd_of([before, after]) };
            if divisor > UBig::ONE {
                let exception = moves[place].clone();
                moves
                    .iter_mut()
                    .enumerate()
                    .filter(|(other, _)| *other != place)
                    .for_each(|(_, value)| *value /= &divisor);
                factors.push(Factor { divisor, exception });
            }
            budget.check()?;
        }
        if factors.len() == known {
            return Ok(factors);
        }
    }
}

/// Undoes [`divide_out`]: rising moves that reach the same totals as those that it was given.
pub(super) fn multiply_in(mut moves: Vec<UBig>, factors: &[Factor]) -> Vec<UBig> {
    for factor in factors.iter().rev() {
        moves.iter_mut().for_each(|value| *value *= &factor.divisor);
        moves.push(factor.exception.clone());
    }
    moves.sort_unstable();
    moves
}

/// For each move, the greatest common divisor of those before it.
fn running_divisors<'a>(moves: impl ExactSizeIterator<Item = &'a UBig>, budget: &Budget) -> Result<Vec<UBig>> {
    let (mut divisors, len) = (vec![UBig::ZERO], moves.len());
    for (place, value) in moves.take(len - 1).enumerate() {
        if divisors[place].is_one() {
            break;
        }
        divisors.push(big::gcd_of([&divisors[place], value]));
        budget.check()?;
    }
    divisors.resize(len, UBig::ONE);
    Ok(divisors)
}
