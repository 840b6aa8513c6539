//! One, two or three moves, by Euclid's algorithm alone.
//!
//! For coprime a and b, take a·α − b·γ = 1. The mixes of total m use a just m·α − b·t times and b just a·t − m·γ times,
//! for each whole t that makes neither negative: there are ⌊m·α / b⌋ − ⌈m·γ / a⌉ + 1. A third move sums this over an
//! arithmetic progression of m, and a sum of floors takes one step for each step of Euclid's algorithm.

use dashu_int::ops::{DivRem, ExtendedGcd, RemEuclid};
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::count::route::{Estimate, Job, Prepared};
use crate::error::Result;
use crate::runtime::Budget;

pub(super) const MOST_MOVES: usize = 3;
/// Euclid's algorithm takes 12·ln²2 / π² steps a bit, on average.
const STEPS_A_BIT: f64 = 0.584;
/// The budget is asked after about this many words have been multiplied by one another.
const WORK_BETWEEN_CHECKS: usize = 1 << 18;

pub(super) fn estimate(job: &Job<'_>) -> Estimate {
    let bits = |index: usize| job.problem.moves.get(index).map_or(0.0, |item| big::log2(&item.value));
    let (words, target_words) = (bits(1) / 64.0, big::log2(&job.demand.largest).max(0.0) / 64.0);
    let division = 1e-7 + 3.0 * super::product_seconds(target_words, words.max(bits(2) / 64.0));
    let each = match job.problem.moves.len() {
        MOST_MOVES => {
            let uses = (target_words - bits(2) / 64.0).max(0.0);
            let step = 8e-8 + 2e-8 * (uses + words) + 1.5 * super::product_seconds(uses, uses + words);
            division + (4.0 + STEPS_A_BIT * (bits(0) + bits(1)).min(128.0 * uses)) * step
        }
        _ => division,
    };
    Estimate { setup: 1e-6 + 5e-9 * words * bits(0) / 64.0, each, bytes: 200.0 * target_words, threads: 1.0 }
}

pub(super) struct Few {
    /// `None` for the lone move 1.
    pair: Option<Pair>,
    third: Option<Third>,
    modulus: Option<UBig>,
}

/// The two smallest moves, over their common factor.
struct Pair {
    a: UBig,
    b: UBig,
    alpha: UBig,
    gamma: UBig,
}

struct Third {
    value: UBig,
    /// The pair's common factor.
    factor: UBig,
    /// Of the value, modulo that factor.
    inverse: UBig,
}

/// The common factor of a and b, and the inverse of a over it modulo b over it, which is at least 1.
fn factor_and_inverse(a: &UBig, b: &UBig) -> (UBig, UBig) {
    let (factor, inverse, _) = a.gcd_ext(b);
    let inverse = (inverse - IBig::ONE).rem_euclid(IBig::from(b / &factor)) + UBig::ONE;
    (factor, inverse)
}

impl Few {
    pub(super) fn new(job: &Job<'_>) -> Self {
        let (values, modulus): (Vec<_>, _) = (job.problem.values().collect(), job.modulus.cloned());
        let [a, b, ..] = values[..] else { return Self { pair: None, third: None, modulus } };
        let (factor, alpha) = factor_and_inverse(a, b);
        let (a, b) = (a / &factor, b / &factor);
        let pair = Pair { gamma: (&a * &alpha - UBig::ONE) / &b, a, b, alpha };
        let third =
            |&value: &&UBig| Third { value: value.clone(), inverse: factor_and_inverse(value, &factor).1, factor };
        Self { pair: Some(pair), third: values.get(2).map(third), modulus }
    }

    fn exact(&self, target: &UBig, clock: &mut Clock<'_>) -> Result<UBig> {
        let Some(Pair { a, b, alpha, gamma }) = &self.pair else { return Ok(UBig::ONE) };
        let Some(Third { value, factor, inverse }) = &self.third else {
            return Ok(UBig::ONE + target * alpha / b - (target * gamma + a - UBig::ONE) / a);
        };
        // What the third move leaves must be a multiple of the factor, which fixes its uses modulo the factor.
        let least_total = target % factor * inverse % factor * value;
        if least_total > *target {
            return Ok(UBig::ZERO);
        }
        let (more_uses, least) = ((target - least_total) / factor).div_rem(value);
        let terms = more_uses + UBig::ONE;
        let floors = floor_sum(terms.clone(), value * alpha, &least * alpha, b.clone(), clock)?;
        let ceilings = floor_sum(terms.clone(), value * gamma, least * gamma + a - UBig::ONE, a.clone(), clock)?;
        Ok(terms + floors - ceilings)
    }
}

/// Σ ⌊(slope·i + start) / divisor⌋ over i below `terms`: the points under a line, counted by columns and rows in turn.
fn floor_sum(
    mut terms: UBig,
    mut slope: UBig,
    mut start: UBig,
    mut divisor: UBig,
    clock: &mut Clock<'_>,
) -> Result<UBig> {
    let mut twice = UBig::ZERO;
    while !terms.is_zero() {
        clock.note(terms.as_words().len() + divisor.as_words().len())?;
        let ((rise, slope_left), (height, start_left)) = (slope.div_rem(&divisor), start.div_rem(&divisor));
        twice += ((&terms - UBig::ONE) * rise + (height << 1)) * &terms;
        (terms, start) = (terms * &slope_left + start_left).div_rem(&divisor);
        (slope, divisor) = (divisor, slope_left);
    }
    Ok(twice >> 1)
}

struct Clock<'a> {
    budget: &'a Budget<'a>,
    work: usize,
}

impl Clock<'_> {
    /// Notes a step on numbers of so many words.
    fn note(&mut self, words: usize) -> Result<()> {
        self.work += (words.min(1 << 12) + 8).pow(2);
        if self.work < WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        self.budget.check()
    }
}

impl Prepared for Few {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let mut clock = Clock { budget, work: 0 };
        for target in targets {
            clock.note(target.as_words().len())?;
            counts.push(big::reduce(self.exact(target, &mut clock)?, self.modulus.as_ref()));
        }
        Ok(())
    }
}
