//! The number of sequences of one mix, (Σ uses)! / ∏ uses!, and the sum of those over many mixes.
//!
//! The factorial of the most frequent move cancels, so a first term costs in proportion to the uses of the *others*.
//! Mixes that follow one another in a walk differ in few uses, so each further term is the last one times a short ratio,
//! however large the uses are.

mod exact;
mod forecast;
mod residues;
#[cfg(test)]
mod tests;
mod wilson;

use dashu_int::UBig;

use self::exact::ExactSum;
pub(super) use self::forecast::Forecast;
use self::residues::ResidueSum;
use self::wilson::Wilson;
use crate::arith::big;
use crate::error::{Remedy, Result};
use crate::problem::{NormalForm, ScaledMove, Uses};
use crate::runtime::{Budget, Cost, Meter, costs};

/// Comparing one move's uses with those in the last mix.
const MOVE_SECONDS: f64 = 4.0 * costs::INLINE_OPERATION;

/// The most that it takes to count the shuffles of any one mix of up to this free total.
pub(super) fn greatest_cost(form: &NormalForm, total: &UBig) -> Cost {
    let most_uses = |item: &ScaledMove| item.stock.most().into_iter().cloned().fold(total / &item.value, UBig::min);
    let (uses, longest) = (Vec::from_iter(form.free.moves.iter().map(most_uses)), form.longest(total));
    let others = uses.iter().sum::<UBig>() - uses.iter().max().unwrap_or(&UBig::ZERO) + &form.required_length;
    let Cost { seconds, bytes } = exact::cost((&others).min(&longest), &longest, uses.len());
    Cost { seconds: seconds + uses.len() as f64 * costs::BIG_OPERATION, bytes }
}

/// The exact number, for the mix with these free uses.
pub(super) fn of_mix(form: &NormalForm, free: &Uses, budget: &Budget<'_>) -> Result<UBig> {
    let mix = Mix::new(form.all_uses(free));
    let cost = exact::cost(&mix.others(), &mix.length, mix.uses.len());
    if !budget.can_give(cost) {
        return Err(budget.refusal("counting the shuffles", cost, &[Remedy::SmallerTarget]));
    }
    budget.spend(cost.seconds)?;
    exact::shuffles(&mix, &mut Meter::new(budget))
}

/// The uses of every move, and their sum.
struct Mix {
    uses: Vec<UBig>,
    length: UBig,
}

impl Mix {
    fn new(uses: Vec<UBig>) -> Self {
        Self { length: uses.iter().sum(), uses }
    }

    /// The place of the most frequent move.
    fn commonest(&self) -> usize {
        (0..self.uses.len()).max_by_key(|&place| &self.uses[place]).unwrap_or(0)
    }

    fn others(&self) -> UBig {
        &self.length - self.uses.iter().max().unwrap_or(&UBig::ZERO)
    }

    /// Only the uses of the most frequent move: the nearest mix that has a single sequence.
    fn without_others(&self) -> Self {
        let commonest = self.commonest();
        let kept = |(place, uses): (usize, &UBig)| if place == commonest { uses.clone() } else { UBig::ZERO };
        Self::new(self.uses.iter().enumerate().map(kept).collect())
    }

    /// The shuffles of `next` over those of this mix, as runs of factors.
    fn ratio_to<'a>(&'a self, next: &'a Self) -> impl Iterator<Item = Run<'a>> + Clone {
        // Each pair stands for the factorial of its first number over that of its second.
        let pairs = std::iter::once((&next.length, &self.length)).chain(self.uses.iter().zip(&next.uses));
        pairs.filter(|(above, below)| above != below).map(|(above, below)| match above > below {
            true => Run { after: below, last: above, divides: false },
            false => Run { after: above, last: below, divides: true },
        })
    }
}

/// The consecutive numbers from `after` + 1 to `last`, as factors of a numerator or of a denominator.
#[derive(Clone, Copy)]
struct Run<'a> {
    after: &'a UBig,
    last: &'a UBig,
    divides: bool,
}

impl Run<'_> {
    fn len(self) -> f64 {
        big::approx(&(self.last - self.after))
    }

    /// Numbers with the same product: the factors themselves, or as many at a time as fit a word.
    fn pieces(self) -> impl Iterator<Item = UBig> {
        let words = u64::try_from(self.after).ok().zip(u64::try_from(self.last).ok());
        let (after, last) = words.unwrap_or_default();
        let mut short = packed((after..last).map(|before| before + 1));
        let mut long = if words.is_some() { self.last } else { self.after }.clone();
        std::iter::from_fn(move || {
            short.next().or_else(|| {
                (long < *self.last).then(|| {
                    long += 1u8;
                    long.clone()
                })
            })
        })
    }
}

/// Words with the same product as `factors`, but fewer.
fn packed(factors: impl Iterator<Item = u64>) -> impl Iterator<Item = UBig> {
    let mut factors = factors.peekable();
    std::iter::from_fn(move || {
        let mut word = factors.next()?;
        while let Some(product) = factors.peek().and_then(|&factor| word.checked_mul(factor)) {
            word = product;
            factors.next();
        }
        Some(word.into())
    })
}

/// An arithmetic that holds a sum and its last term.
trait Terms: Send + Sync {
    /// How many factors of a ratio take as long as finding the term of `mix` afresh.
    fn factors_of_a_start(&self, mix: &Mix) -> f64;
    /// Adds the term of `mix`, found afresh.
    fn start(&mut self, mix: &Mix, meter: &mut Meter<'_>) -> Result<()>;
    /// Adds the term of `next`, found from that of `last`.
    fn step(&mut self, last: &Mix, next: &Mix, meter: &mut Meter<'_>) -> Result<()>;
    /// Gives the sum, and begins a new one.
    fn take(&mut self, meter: &mut Meter<'_>) -> Result<UBig>;
}

/// A sum of the shuffles of mixes. It is quickest if each mix is near the last.
pub(super) struct ShuffleSum {
    terms: Box<dyn Terms>,
    last: Option<Mix>,
}

impl ShuffleSum {
    fn exact() -> Self {
        Self { terms: Box::new(ExactSum::default()), last: None }
    }

    fn modulo(modulus: &UBig, wilson: Option<Wilson>) -> Self {
        Self { terms: Box::new(ResidueSum::new(modulus, wilson)), last: None }
    }

    /// Adds the mix with these uses of every move.
    pub(super) fn add(&mut self, uses: Vec<UBig>, meter: &mut Meter<'_>) -> Result<()> {
        meter.spend(uses.len() as f64 * MOVE_SECONDS)?;
        let mix = Mix::new(uses);
        let is_near = |last: &Mix| last.ratio_to(&mix).map(Run::len).sum::<f64>() < self.terms.factors_of_a_start(&mix);
        match self.last.take().filter(is_near) {
            Some(last) => self.terms.step(&last, &mix, meter)?,
            None => self.terms.start(&mix, meter)?,
        }
        self.last = Some(mix);
        Ok(())
    }

    /// Gives the sum, and begins a new one. The last term is kept, since the mixes of the next total may be near it.
    pub(super) fn take(&mut self, meter: &mut Meter<'_>) -> Result<UBig> {
        self.terms.take(meter)
    }
}
