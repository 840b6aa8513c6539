//! The short form: the count is a whole number, so terms that stay within ½ together can give way to rounding.

use dashu_int::IBig;

use super::{Formula, Term};

/// The most periodic coefficients that a short form may keep as its correction.
const MOST_IN_CORRECTION: usize = 24;

impl Formula {
    /// The terms whose sum rounds to the count, with never a tie; `None` if no term can be dropped, or if too
    /// many periodic coefficients would remain.
    pub fn rounded(&self) -> Option<Vec<&Term>> {
        // The least and the most that the dropped terms can add up to, over the shared denominator.
        let mut reach = [IBig::ZERO, IBig::ZERO];
        let half = IBig::from((&self.denominator - 1u8) / 2u8);
        let mut is_dropped = |term: &Term| {
            if term.power > 0 || term.period() == 1 {
                return false;
            }
            let scale = &self.denominator / &term.denominator;
            let widen = |end: &IBig, numerator: Option<&IBig>| end + numerator.expect("a term has a period") * &scale;
            let wider =
                [widen(&reach[0], term.numerators.iter().min()), widen(&reach[1], term.numerators.iter().max())];
            let fits = -&wider[0] <= half && wider[1] <= half;
            if fits {
                reach = wider;
            }
            fits
        };
        // The terms of longest period are tried first, since dropping them saves the most.
        let mut kept: Vec<&Term> = self.terms.iter().rev().filter(|term| !is_dropped(term)).collect();
        kept.reverse();
        let correction: usize = kept.iter().map(|term| term.period()).filter(|&period| period > 1).sum();
        (kept.len() < self.terms.len() && correction <= MOST_IN_CORRECTION).then_some(kept)
    }
}
