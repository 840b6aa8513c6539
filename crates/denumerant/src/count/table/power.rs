//! Sequences of one length L without stock, as in a roll of many dice: the coefficients of Q = P^L, P = Σ x^a.
//!
//! Lower every move by the smallest, so that P has a constant term p, and call the others b. From P·Q′ = L·P′·Q,
//!
//! ```text
//! t·p·Q[t] = Σ ((L + 1)·b − t)·Q[t − b].
//! ```
//!
//! That is k small multiplications of a big number for each total, however long the sequences are. Modulo a prime that
//! exceeds p and every t, they are products of words.

use std::collections::VecDeque;
use std::ops::Range;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::arith::word::{inverse_mod, mul_mod, pow_mod};
use crate::arith::{big, primes};
use crate::count::route::{Estimate, Job, Prepared, Route};
use crate::error::Result;
use crate::model::Method;
use crate::problem::Feature::{Length, Order};
use crate::runtime::{Budget, Meter, costs};

pub(in crate::count) const SEQUENCES_OF_ONE_LENGTH: Route =
    Route::new(Method::Table, &[Order, Length], estimate, prepare);

/// This many divisors are inverted together.
const BATCH: u64 = 1024;

/// One term of the recurrence on words. The terms of a total are independent, so their products overlap.
const WORD_TERM_SECONDS: f64 = 0.5 * costs::MODULAR_PRODUCT;

/// One term of the recurrence on numbers that are `words` long: a product by a small weight, and an addition.
fn big_term_seconds(words: f64) -> f64 {
    2.0 * costs::BIG_OPERATION + (costs::WORD_PAIR + 0.5 * costs::BIG_WORD) * words
}

/// The length, and the least total that it can have.
fn length_and_offset<'a>(job: &Job<'a>) -> Option<(&'a UBig, UBig)> {
    let problem = job.problem;
    let length = problem.length.only().filter(|_| problem.ordered)?;
    Some((length, length * &problem.moves[0].value))
}

fn constant_term(job: &Job<'_>) -> usize {
    job.problem.values().take_while(|&value| *value == job.problem.moves[0].value).count()
}

/// The modulus, if it is a prime beyond every divisor of the recurrence, up to the lowered total `last`.
fn usable_prime(job: &Job<'_>, last: f64) -> Option<u64> {
    let modulus = u64::try_from(job.modulus?).ok().filter(|&modulus| modulus < 1 << 63)?;
    (modulus as f64 > last.max(constant_term(job) as f64) && last < 1e15 && primes::is_prime(modulus))
        .then_some(modulus)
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
    if usable_prime(job, totals - 1.0).is_some() {
        // The division takes as long as eight terms.
        let (setup, each) = (totals * (k + 8.0) * WORD_TERM_SECONDS, 4.0 * costs::INLINE_OPERATION);
        return Some(Estimate { setup, each, bytes: held * 48.0, threads: 1.0 });
    }
    // The division takes as long as three terms. Each answer is copied into fresh memory, and freed.
    let (setup, each) = (totals * (k + 3.0) * big_term_seconds(words), 12.0 * costs::FRESH_BYTE * words);
    Some(Estimate { setup, each, bytes: held * (8.0 * words + 64.0), threads: 1.0 })
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let (length, offset) = length_and_offset(job).expect("there was an estimate");
    let beyond = |target: &UBig| u64::try_from(target.max(&offset) - &offset).expect("the estimate was admitted");
    let (first, last, p) = (beyond(&job.demand.smallest), beyond(&job.demand.largest), constant_term(job));
    let lowered =
        job.problem.values().skip(p).map_while(|value| usize::try_from(value - &job.problem.moves[0].value).ok());
    let recurrence =
        PowerRecurrence { moves: lowered.filter(|&b| b as u64 <= last).collect(), p: p as u64, length, first, last };
    let mut meter = Meter::new(budget);
    let counts = match usable_prime(job, last as f64) {
        Some(prime) => recurrence.modulo_prime(prime, &mut meter)?,
        None => recurrence.exactly(job.modulus, &mut meter)?,
    };
    Ok(Box::new(Power { first: offset + first, counts }))
}

/// Finds `Q[t]` for t from `first` to `last`.
struct PowerRecurrence<'a> {
    /// The lowered moves b, in rising order.
    moves: Vec<usize>,
    p: u64,
    length: &'a UBig,
    first: u64,
    last: u64,
}

impl PowerRecurrence<'_> {
    /// `next` finds `Q[t]` from the latest coefficients, the newest first.
    fn run<C>(
        &self,
        start: C,
        mut next: impl FnMut(u64, &VecDeque<C>) -> Result<C>,
        count: impl Fn(&C) -> UBig,
    ) -> Result<Vec<UBig>> {
        let reach = self.moves.last().copied().unwrap_or(1);
        let mut recent = VecDeque::with_capacity(reach);
        let mut counts = Vec::with_capacity((self.last - self.first) as usize + 1);
        recent.push_front(start);
        for total in 0..=self.last {
            if total > 0 {
                let coefficient = next(total, &recent)?;
                recent.truncate(reach - 1);
                recent.push_front(coefficient);
            }
            if total >= self.first {
                counts.push(count(&recent[0]));
            }
        }
        Ok(counts)
    }

    fn exactly(&self, modulus: Option<&UBig>, meter: &mut Meter<'_>) -> Result<Vec<UBig>> {
        let weights: Vec<(usize, IBig)> = self.moves.iter().map(|&b| (b, ((self.length + 1u8) * b).into())).collect();
        let start = match self.p {
            1 => UBig::ONE,
            p => UBig::from(p).pow(self.length.try_into().expect("the estimate was admitted")),
        };
        let next = |total: u64, recent: &VecDeque<UBig>| {
            let within = weights.iter().take_while(|&&(b, _)| b <= recent.len());
            let sum: IBig = within.map(|(b, weight)| (weight - total) * &recent[b - 1]).sum();
            meter.spend((weights.len() + 3) as f64 * big_term_seconds(recent[0].as_words().len() as f64))?;
            Ok(sum.unsigned_abs() / (u128::from(total) * u128::from(self.p)))
        };
        self.run(start, next, |count| big::reduce(count.clone(), modulus))
    }

    fn modulo_prime(&self, prime: u64, meter: &mut Meter<'_>) -> Result<Vec<UBig>> {
        let weights: Vec<(usize, u64)> = self.moves.iter().map(|&b| (b, (self.length + 1u8) * b % prime)).collect();
        let mut inverses = Vec::new();
        let next = |total: u64, recent: &VecDeque<u64>| {
            if inverses.is_empty() {
                inverses = inverses_falling(total..(total + BATCH).min(self.last + 1), self.p, prime);
            }
            let within = weights.iter().take_while(|&&(b, _)| b <= recent.len());
            let sum: u128 =
                within.map(|&(b, weight)| u128::from(mul_mod(weight + prime - total, recent[b - 1], prime))).sum();
            meter.spend((weights.len() + 8) as f64 * WORD_TERM_SECONDS)?;
            Ok(mul_mod((sum % u128::from(prime)) as u64, inverses.pop().expect("it was just filled"), prime))
        };
        self.run(pow_mod(self.p, self.length % (prime - 1), prime), next, |&count| count.into())
    }
}

/// 1 / (t·p) for each t of `totals`, the last first. One inversion is enough, since 1 / t is the product of the totals
/// before t, divided by the product of the totals up to t.
fn inverses_falling(totals: Range<u64>, p: u64, prime: u64) -> Vec<u64> {
    let mut product = 1;
    let before = |total| {
        let next = mul_mod(product, total, prime);
        (total, std::mem::replace(&mut product, next))
    };
    let products: Vec<(u64, u64)> = totals.map(before).collect();
    let mut inverse = inverse_mod(mul_mod(product, p, prime), prime).expect("the prime exceeds every factor");
    let divide = |&(total, before): &(u64, u64)| {
        let next = mul_mod(inverse, total, prime);
        mul_mod(std::mem::replace(&mut inverse, next), before, prime)
    };
    products.iter().rev().map(divide).collect()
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Limits;
    use crate::testing::{cases, edgy};

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn words_give_the_exact_counts_modulo_a_prime(
            mut moves in prop::collection::vec(edgy(40).prop_map(|b| b as usize), 0..6),
            (p, length, last) in (1..4u64, edgy(300), edgy(2500)),
            prime in prop::sample::select(&[2u64, 5, 1031, 2053, 1_000_000_007, (1 << 63) - 25][..]),
        ) {
            moves.sort_unstable();
            let (p, last, length, limits) = (p.min(prime - 1), last.min(prime - 1), &length.into(), Limits::default());
            let (recurrence, budget) = (PowerRecurrence { moves, p, length, first: last / 3, last }, Budget::new(&limits));
            let mut meter = Meter::new(&budget);
            let expected = recurrence.exactly(Some(&prime.into()), &mut meter).unwrap();
            prop_assert_eq!(recurrence.modulo_prime(prime, &mut meter).unwrap(), expected);
        }
    }
}
