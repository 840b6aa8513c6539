//! The method `halving`: Bostan and Mori's algorithm, which shrinks the target by a small factor at each step.
//!
//! 1 / (1 − x^a) = (1 + x^a) / (1 − x^2a). Once that is done for each odd move, the denominator has only even powers,
//! so only the numerator's terms of the target's parity matter, and every exponent can be halved. The same works with
//! any prime q for 2, which pays when most moves are multiples of q, as in 1, 3, 9, 27, ….
//!
//! It only adds, so it suits any modulus and any target. A step costs about k·S additions a modulus, where S is the
//! sum of the k moves' odd parts, and there are log₂ n steps.

mod lengths;
mod schedule;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
pub(super) use lengths::MIXES_BY_LENGTH;

use self::schedule::{MOST_SAMPLED, RadixStep, Schedule};
use super::route::{Estimate, Job, Prepared, Route};
use crate::arith::binomials::{self, Sign};
use crate::arith::residue_system::{ResidueSystem, Shape};
use crate::arith::ring::{Ring, Word};
use crate::error::Result;
use crate::model::Method;
use crate::runtime::{Budget, Cost, Meter};

pub(super) const MIXES: Route = Route::new(Method::Halving, &[], estimate, prepare);

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    let shape = Shape::of(job.bits, job.modulus);
    let Some(work) = Schedule::forecast(job) else { return Some(Estimate::OUT_OF_REACH) };
    let per_modulus = work.cost(shape);
    // A forecast from a sample of the moves may find the numerator too short.
    let margin = if job.problem.moves.len() > MOST_SAMPLED { 1.3 } else { 1.0 };
    Some(Estimate {
        setup: shape.setup_seconds() + work.planning_seconds,
        each: shape.moduli * per_modulus.seconds + shape.combine_seconds(),
        bytes: margin * per_modulus.bytes + work.schedule_bytes,
        threads: shape.moduli * job.demand.targets,
    })
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let schedule = Schedule::new(job, budget)?;
    let per_modulus = schedule.work.cost(Shape::of(job.bits, job.modulus));
    Ok(Box::new(BostanMori { schedule, per_modulus, system: ResidueSystem::new(job.bits, job.modulus) }))
}

struct BostanMori {
    schedule: Schedule,
    system: ResidueSystem,
    /// For one target and one modulus.
    per_modulus: Cost,
}

impl Prepared for BostanMori {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (system, cost) = (&self.system, self.per_modulus);
        let meter = || Meter::with_step(budget, cost.seconds / self.schedule.work.cells);
        counts.extend(match system.is_narrow() {
            true => system.count_each::<u32, _>(targets, cost, budget, |ring, n| self.residue(ring, n, meter()))?,
            false => system.count_each::<u64, _>(targets, cost, budget, |ring, n| self.residue(ring, n, meter()))?,
        });
        Ok(())
    }
}

impl BostanMori {
    fn residue<W: Word>(&self, ring: Ring<W>, target: &UBig, mut meter: Meter<'_>) -> Result<W> {
        let mut numerator = Vec::with_capacity(self.schedule.work.longest as usize);
        numerator.push(ring.one());
        let mut rest = target.clone();
        for step in &self.schedule.opening {
            let cells = usize::try_from(&rest).map_or(usize::MAX, |rest| rest.saturating_add(1));
            let (quotient, digit) = rest.div_rem(step.radix);
            advance(&mut numerator, ring, step, digit, cells, &mut meter)?;
            rest = quotient;
        }
        // From here every move is odd, so each step is the same, and takes one bit of the target.
        for bit in 0..rest.bit_len() {
            let is_short = rest.bit_len() - bit < usize::BITS as usize;
            let cells = if is_short { usize::try_from(&rest >> bit).expect("it is short") + 1 } else { usize::MAX };
            advance(&mut numerator, ring, &self.schedule.steady, rest.bit(bit).into(), cells, &mut meter)?;
        }
        Ok(numerator.first().copied().unwrap_or_default())
    }
}

/// Multiplies by 1 + x^a + … + x^((q−1)·a) for each move of the step, within `cells` terms, then keeps the terms whose
/// power is `digit` modulo q.
fn advance<W: Word>(
    numerator: &mut Vec<W>,
    ring: Ring<W>,
    step: &RadixStep,
    digit: usize,
    cells: usize,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let q = step.radix;
    let moves = &step.moves[..step.moves.partition_point(|&a| a < cells)];
    if q == 2 {
        binomials::multiply(numerator, ring, Sign::Plus, moves, cells, meter)?;
    } else {
        for &a in moves {
            numerator.resize(a.saturating_mul(q - 1).saturating_add(numerator.len()).min(cells), W::default());
            ring.multiply_by_one_minus(numerator, a.saturating_mul(q));
            ring.divide_by_one_minus(numerator, a);
            meter.add(numerator.len())?;
        }
    }
    let kept = numerator.len().saturating_sub(digit).div_ceil(q);
    for i in 0..kept {
        numerator[i] = numerator[q * i + digit];
    }
    numerator.truncate(kept);
    meter.add(kept + 1)
}
