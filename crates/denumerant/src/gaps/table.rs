//! The table of the least total in each residue class of the smallest move. Moves are in rising order, and have no
//! common factor.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::Summary;
use crate::arith::big;
use crate::error::{Remedy, Result};
use crate::problem::Features;
use crate::runtime::{Budget, Cost, Meter, costs, units};
use crate::search::residues::Residues;

pub(super) const HANDLES: Features = Features::NONE;

/// The moves without those that are too large to matter.
pub(super) fn useful(moves: &[UBig]) -> &[UBig] {
    // Once the first few moves have no common factor, they reach every total past the product of their least and
    // their largest. So a move beyond that product adds nothing.
    let mut divisor = UBig::ZERO;
    let last_needed = moves.iter().find(|&value| {
        divisor = big::gcd_of([&divisor, value]);
        divisor.is_one()
    });
    let beyond = &moves[0] * last_needed.expect("the moves have no common factor");
    &moves[..moves.partition_point(|value| *value <= beyond)]
}

pub(super) fn cost(moves: &[UBig]) -> Cost {
    let (modulus, largest) = (big::approx(&moves[0]), &moves[moves.len() - 1]);
    // At most one move in each class is of use.
    let mut cost = Residues::cost(modulus, moves.len().min(modulus as usize) - 1, largest);
    // A table of big integers is copied, in whole or in part, while a move is added.
    cost.bytes *= if largest.bit_len() < u128::BITS as usize { 1.0 } else { 2.0 };
    cost
}

/// Refuses a table that would pass a limit.
pub(super) fn vet(moves: &[UBig], budget: &Budget) -> Result<()> {
    let cost = cost(moves);
    // The number of moves changes the table's time, but not its size.
    let remedies = [Remedy::SmallerLeastMove, Remedy::FewerMoves];
    budget.vet("the table of residues", cost, &remedies[..if cost.bytes <= budget.memory() { 2 } else { 1 }])
}

pub(super) fn new(moves: &[UBig], budget: &Budget) -> Result<Residues> {
    vet(moves, budget)?;
    let cost = cost(moves);
    budget.expect(cost.seconds);
    budget.detail(|| format!("a table of {} residues, estimated at {}", moves[0], units::seconds(cost.seconds)));
    let (mut residues, mut meter) = (Residues::new(&moves[0], budget)?, Meter::new(budget));
    for value in &moves[1..] {
        // The table meters its own passes, but not the look-up by which it passes over a move.
        meter.spend(costs::SCATTERED_READ + costs::MODULAR_PRODUCT * value.as_words().len() as f64)?;
        residues.add(value, budget)?;
    }
    Ok(residues)
}

pub(super) fn summary(residues: &Residues) -> Summary {
    let (highest, count) = residues.highest_and_gaps();
    Summary { largest: IBig::from(highest) - residues.modulus(), count }
}
