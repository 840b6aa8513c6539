//! Vast targets, from smaller ones.
//!
//! Let P be the product of the k moves. For a fixed r, the count at r + q·P is a polynomial in q of degree below k, so
//! by Newton's formula it is Σ Δʲ·C(q, j), where Δʲ is the j-th difference of the counts at r, r + P, r + 2P, ….
//! That takes k counts below k·P, whose primes do not grow in number with the target. Nothing is divided modulo the
//! user's modulus, so any will do.

use dashu_int::ops::{DivRem, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::count::route::{Demand, Estimate, Job, Prepared};
use crate::error::Result;
use crate::problem::bound;
use crate::runtime::Budget;

/// The job for the smaller targets, if they are far smaller. They come in no order.
pub(super) fn smaller_job<'a>(job: &Job<'a>) -> Option<Job<'a>> {
    let moves = job.problem.moves.len();
    let period_bits: f64 = job.problem.values().map(big::log2).sum();
    (moves > 2 && big::log2(&job.demand.largest) > 2.0 * period_bits + 64.0).then(|| {
        let largest = job.problem.values().product::<UBig>() * moves;
        let bits = bound::bits(job.problem, &largest);
        let demand = Demand { smallest: UBig::ZERO, largest, targets: job.demand.targets * moves as f64, ..job.demand };
        Job { demand, bits, ..job.clone() }
    })
}

/// The cost of `job`, given that of its smaller job.
pub(super) fn estimate(job: &Job<'_>, smaller: Estimate) -> Estimate {
    let (moves, target_bits) = (job.problem.moves.len() as f64, big::log2(&job.demand.largest));
    let words = job.modulus.map_or(target_bits, |modulus| big::log2(modulus).min(target_bits)) / 64.0 + 1.0;
    let period_words = job.problem.values().map(big::log2).sum::<f64>() / 64.0 + 1.0;
    let newton = moves * (moves * 3e-8 + super::product_seconds(words * moves / 2.0, words + moves * period_words));
    let each = moves * smaller.each + newton + 3.0 * super::product_seconds(target_bits / 64.0, period_words);
    Estimate { each, bytes: smaller.bytes + 64.0 * moves * words, ..smaller }
}

pub(super) struct Extrapolation {
    smaller: Box<dyn Prepared>,
    moves: usize,
    period: UBig,
    modulus: Option<UBig>,
}

impl Extrapolation {
    pub(super) fn new(job: &Job<'_>, smaller: Box<dyn Prepared>) -> Self {
        let (moves, period) = (job.problem.moves.len(), job.problem.values().product());
        Self { smaller, moves, period, modulus: job.modulus.cloned() }
    }

    /// The polynomial with the values `counts` at 0, 1, 2, …, at `periods`.
    fn newton(&self, counts: &[UBig], periods: UBig, budget: &Budget<'_>) -> Result<UBig> {
        // Modulo M, every C(q, j) has the period M·k!.
        let cycle = self.modulus.as_ref().map(|modulus| (1..=self.moves).fold(modulus.clone(), |cycle, j| cycle * j));
        let periods = IBig::from(big::reduce(periods, cycle.as_ref()));
        let mut differences: Vec<IBig> = counts.iter().cloned().map(IBig::from).collect();
        let (mut sum, mut binomial) = (differences[0].clone(), IBig::ONE);
        for j in 1..self.moves {
            budget.check()?;
            differences = differences.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
            binomial = binomial * (&periods - (j - 1)) / j;
            sum += &differences[0] * &binomial;
        }
        Ok(match &self.modulus {
            Some(modulus) => sum.rem_euclid(IBig::from(modulus.clone())),
            None => sum.unsigned_abs(),
        })
    }
}

impl Prepared for Extrapolation {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (mut asked, mut periods, mut found) = (Vec::new(), Vec::new(), Vec::new());
        for target in targets {
            budget.check()?;
            let (whole, rest) = target.div_rem(&self.period);
            asked.extend(std::iter::successors(Some(rest), |last| Some(last + &self.period)).take(self.moves));
            periods.push(whole);
        }
        self.smaller.count(&asked, &mut found, budget)?;
        for (found, periods) in found.chunks(self.moves).zip(periods) {
            counts.push(self.newton(found, periods, budget)?);
        }
        Ok(())
    }
}
