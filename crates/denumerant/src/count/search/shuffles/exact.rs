//! Sums of shuffles in whole numbers.
//!
//! A term is far longer than the ratio to the next, so to multiply and divide it for each mix would be slow. The ratios
//! are first joined in pairs, and pairs of pairs, until they are as long as the term (binary splitting).

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{Mix, Run, Terms, packed};
use crate::arith::big;
use crate::error::Result;
use crate::problem::bound;
use crate::runtime::{Cost, Meter, costs};

/// With up to this many other uses, one division is quicker than cancelling prime by prime.
const FEW_OTHERS: u64 = 64;
/// Cancelling the primes of one factor.
const CANCELLING_SECONDS: f64 = 5.0 * costs::MODULAR_PRODUCT;
/// A tree of products takes as long as this many products of two numbers of its whole length.
const PRODUCTS_A_TREE: f64 = 2.0;
/// The same for joining ratios that are twice as long as the term, and applying them to it.
const PRODUCTS_A_STRETCH: f64 = 10.0;
/// The bytes for each word of a term: its factors one by one, the ratios, and the room that long products take.
const BYTES_A_WORD: f64 = 256.0;

/// What it takes to find one term afresh.
pub(super) fn cost(others: &UBig, length: &UBig, moves: usize) -> Cost {
    cost_of_bits(others, length, bound::bits_of_shuffles(others, length, moves))
}

/// The same, for a term that is known to be at most `bits` long.
pub(super) fn cost_of_bits(others: &UBig, length: &UBig, bits: f64) -> Cost {
    let (factors, words) = (big::approx(others), (bits / 64.0).max(1.0) + big::words(length));
    let seconds = PRODUCTS_A_TREE * costs::big_product(words, words) + 8.0 * costs::BIG_OPERATION;
    Cost { seconds: seconds + factors * CANCELLING_SECONDS, bytes: BYTES_A_WORD * words + 9.0 * factors }
}

/// What one factor of a ratio takes, for terms that are `bits` long.
pub(super) fn factor_seconds(length: &UBig, bits: f64) -> f64 {
    let words = (bits / 64.0).max(1.0);
    big::words(length) * PRODUCTS_A_STRETCH / 2.0 * costs::big_product(words, words) / words + costs::BIG_OPERATION
}

/// The number of sequences of a mix.
pub(super) fn shuffles(mix: &Mix, meter: &mut Meter<'_>) -> Result<UBig> {
    let words = mix.uses.iter().chain([&mix.length]).map(|uses| u64::try_from(uses).ok());
    let words = (mix.others() > FEW_OTHERS.into()).then(|| words.collect::<Option<Vec<_>>>()).flatten();
    if let Some(mut uses) = words {
        let length = uses.pop().expect("it was put last");
        let most = uses.swap_remove(mix.commonest());
        return Ok(big::product(packed(cancelled((most..length).map(|before| before + 1).collect(), &uses, meter)?)));
    }
    let Stretch { times, over, .. } = Stretch::between(&mix.without_others(), mix);
    Ok(times / over)
}

/// Divides the product of some consecutive numbers by the factorial of each of `uses`, one prime at a time.
fn cancelled(mut factors: Vec<u64>, uses: &[u64], meter: &mut Meter<'_>) -> Result<impl Iterator<Item = u64> + use<>> {
    let mut uses = Vec::from_iter(uses.iter().map(|&uses| uses as usize));
    uses.sort_unstable_by(|a, b| b.cmp(a));
    let (first, mut is_composite) = (factors[0], vec![false; uses[0] + 1]);
    for prime in 2..=uses[0] {
        if is_composite[prime] {
            continue;
        }
        is_composite.iter_mut().step_by(prime).for_each(|multiple| *multiple = true);
        // Legendre: the prime divides u! as often as the sum of u / p, u / p², and so on.
        let quotients = |&uses: &usize| std::iter::successors(Some(uses / prime), |&n| (n > 0).then_some(n / prime));
        let mut owed: usize = uses.iter().take_while(|&&uses| uses >= prime).flat_map(quotients).sum();
        let divisor = prime as u64;
        for factor in factors.iter_mut().skip(((divisor - first % divisor) % divisor) as usize).step_by(prime) {
            while owed > 0 && factor.is_multiple_of(divisor) {
                (*factor, owed) = (*factor / divisor, owed - 1);
            }
        }
        meter.spend((factors.len() / prime) as f64 * 2.0 * costs::MODULAR_PRODUCT)?;
    }
    Ok(factors.into_iter())
}

/// Some terms in a row, as multiples of the term before them: the last is `times / over`, and together they are
/// `sum / over`.
struct Stretch {
    times: UBig,
    over: UBig,
    sum: UBig,
}

impl Stretch {
    fn between(last: &Mix, next: &Mix) -> Self {
        let product =
            |divides| big::product(last.ratio_to(next).filter(|run| run.divides == divides).flat_map(Run::pieces));
        let times = product(false);
        Self { sum: times.clone(), times, over: product(true) }
    }

    fn then(self, later: Self) -> Self {
        let sum = self.sum * &later.over + &self.times * later.sum;
        Self { times: self.times * later.times, over: self.over * later.over, sum }
    }

    fn bits(&self) -> usize {
        self.times.bit_len().max(self.over.bit_len())
    }
}

#[derive(Default)]
pub(super) struct ExactSum {
    sum: UBig,
    /// The last term that is in `sum`.
    term: UBig,
    /// The terms after it, each stretch less than half as long as the one before.
    pending: Vec<Stretch>,
}

impl ExactSum {
    /// Brings the pending terms into the sum.
    fn settle(&mut self, meter: &mut Meter<'_>) -> Result<()> {
        let Some(all) = self.pending.drain(..).rev().reduce(|later, earlier| earlier.then(later)) else {
            return Ok(());
        };
        meter.spend(4.0 * costs::multiply_add(self.term.bit_len(), all.bits()))?;
        self.sum += &self.term * all.sum / &all.over;
        self.term = &self.term * all.times / all.over;
        Ok(())
    }
}

impl Terms for ExactSum {
    fn factors_of_a_start(&self, mix: &Mix) -> f64 {
        (self.term.bit_len() / mix.length.bit_len().max(1)) as f64
    }

    fn start(&mut self, mix: &Mix, meter: &mut Meter<'_>) -> Result<()> {
        self.settle(meter)?;
        self.term = shuffles(mix, meter)?;
        self.sum += &self.term;
        meter.spend(costs::multiply_add(self.term.bit_len(), self.term.bit_len()))
    }

    fn step(&mut self, last: &Mix, next: &Mix, meter: &mut Meter<'_>) -> Result<()> {
        let mut stretch = Stretch::between(last, next);
        loop {
            meter.spend(3.0 * costs::multiply_add(stretch.bits(), stretch.bits()))?;
            let Some(earlier) = self.pending.pop_if(|earlier| earlier.bits() <= 2 * stretch.bits()) else { break };
            stretch = earlier.then(stretch);
        }
        let is_long = 2 * stretch.bits() >= self.term.bit_len();
        self.pending.push(stretch);
        if is_long { self.settle(meter) } else { Ok(()) }
    }

    fn take(&mut self, meter: &mut Meter<'_>) -> Result<UBig> {
        self.settle(meter)?;
        Ok(std::mem::take(&mut self.sum))
    }
}
