//! Sequences of one length L without stock, as in a roll of many dice: the coefficients of Q = P^L, P = Σ x^a.
//!
//! Lower every move by the smallest, so that P has a constant term p, and call the others b. From P·Q′ = L·P′·Q,
//!
//! ```text
//! t·p·Q[t] = Σ ((L + 1)·b − t)·Q[t − b].
//! ```
//!
//! That is k small multiplications of a big number for each total, however long the sequences are.

use std::collections::VecDeque;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::budget::{Budget, Meter};
use crate::count::route::{Estimate, Job, Prepared, Route};
use crate::error::Result;
use crate::model::Method;

pub(in crate::count) const SEQUENCES_OF_ONE_LENGTH: Route = Route { method: Method::Table, estimate, prepare };

/// The length, and the least total that it can have.
fn length_and_offset<'a>(job: &Job<'a>) -> Option<(&'a UBig, UBig)> {
    let problem = job.problem;
    let length = problem
        .length
        .most()
        .filter(|&most| most == problem.length.least() && problem.ordered && !problem.has_stock())?;
    Some((length, length * &problem.moves[0].value))
}

fn constant_term(job: &Job<'_>) -> usize {
    job.problem.values().take_while(|&value| *value == job.problem.moves[0].value).count()
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    let (length, offset) = length_and_offset(job)?;
    let beyond = |target: &UBig| big::approx(&(target.max(&offset) - &offset));
    let (totals, k) = (beyond(&job.demand.largest) + 1.0, job.problem.moves.len() as f64);
    // At most `totals` of the moves are not the smallest.
    let by_smallest =
        if constant_term(job) > 1 { big::approx(length) * (constant_term(job) as f64).log2() } else { 0.0 };
    let words = job.bits.min(by_smallest + totals * (big::log2(length) + k.log2() + 1.0)) / 64.0 + 1.0;
    let spread = job.problem.values().next_back()? - &job.problem.moves[0].value;
    let held = big::approx(&spread).min(totals) + totals - beyond(&job.demand.smallest);
    let setup = totals * (k + 3.0) * (6e-8 + 1.5e-9 * words);
    Some(Estimate { setup, each: 1e-8 * words, bytes: held * (8.0 * words + 64.0), threads: 1.0 })
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let (length, offset) = length_and_offset(job).expect("there was an estimate");
    let beyond = |target: &UBig| u64::try_from(target.max(&offset) - &offset).expect("the estimate was admitted");
    let (first, last, p) = (beyond(&job.demand.smallest), beyond(&job.demand.largest), constant_term(job));
    let lowered =
        job.problem.values().skip(p).map_while(|value| usize::try_from(value - &job.problem.moves[0].value).ok());
    let moves: Vec<(usize, IBig)> =
        lowered.filter(|&b| b as u64 <= last).map(|b| (b, ((length + UBig::ONE) * b).into())).collect();
    let reach = moves.last().map_or(1, |&(b, _)| b);

    let start =
        if p > 1 { UBig::from(p).pow(length.try_into().expect("the estimate was admitted")) } else { UBig::ONE };
    let (mut recent, mut counts) = (VecDeque::from([start]), Vec::new());
    let mut meter = Meter::new(budget, 0.0, 1.0);
    for total in 0..=last {
        if total > 0 {
            let within = moves.iter().take_while(|&&(b, _)| b <= recent.len());
            let sum: IBig = within.map(|(b, weight)| (weight - total) * &recent[b - 1]).sum();
            recent.truncate(reach - 1);
            recent.push_front(sum.unsigned_abs() / (u128::from(total) * p as u128));
            meter.add((moves.len() + 1) * (300 + 8 * recent[0].as_words().len()))?;
        }
        if total >= first {
            counts.push(big::reduce(recent[0].clone(), job.modulus));
        }
    }
    Ok(Box::new(Power { first: offset + first, counts }))
}

struct Power {
    /// The total of `counts[0]`. No smaller target of the demand has a way.
    first: UBig,
    counts: Vec<UBig>,
}

impl Prepared for Power {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, _: &Budget<'_>) -> Result<()> {
        let place = |target: &UBig| usize::try_from(IBig::from(target.clone()) - &self.first).ok();
        counts
            .extend(targets.iter().map(|target| place(target).map_or(UBig::ZERO, |place| self.counts[place].clone())));
        Ok(())
    }
}
