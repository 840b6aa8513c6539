//! The product ∏ (1 − x^d) as a short list of terms, for inclusion–exclusion.
//!
//! Equal powers are merged as they arise, so s factors seldom give anything like 2^s terms.

use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::error::Result;
use crate::runtime::{Budget, Meter, costs};

/// Carrying one term through one factor: it is shifted, and then merged.
pub(super) const TERM_SECONDS: f64 = 2.0 * costs::BIG_OPERATION;

/// The factors are written out before their cost is known, and a short question can stand for many vast ones. With more
/// bits than this in all, their product is not attempted.
pub(super) const MOST_FACTOR_BITS: usize = 1 << 29;

pub(super) struct Term {
    pub(super) power: UBig,
    pub(super) coefficient: IBig,
}

/// The memory for each term of [`expand`]. It holds the old terms, the shifted ones and the merged ones together, but
/// the last take over their digits from the others.
pub(super) fn term_bytes(factors: &[UBig], largest: &UBig) -> f64 {
    size_of::<Term>() as f64 + 2.0 * (big::bytes(big::log2(largest)) + big::bytes(factors.len() as f64))
}

/// The terms with powers up to `largest`, in rising order.
pub(super) fn expand(factors: &[UBig], largest: &UBig, budget: &Budget<'_>) -> Result<Vec<Term>> {
    let mut terms = vec![Term { power: UBig::ZERO, coefficient: IBig::ONE }];
    let (most, mut meter) = (most_terms(factors, largest) as usize + 1, Meter::with_step(budget, TERM_SECONDS));
    for d in factors {
        let within = &terms[..terms.partition_point(|term| &term.power + d <= *largest)];
        let shift = |term: &Term| Term { power: &term.power + d, coefficient: -&term.coefficient };
        let shifted: Vec<Term> = within.iter().map(shift).collect();
        let merged = Vec::with_capacity(most.min(terms.len() + shifted.len()));
        let mut old = std::mem::replace(&mut terms, merged).into_iter().peekable();
        for mut term in shifted {
            meter.add(1)?;
            terms.extend(std::iter::from_fn(|| old.next_if(|old| old.power < term.power)));
            term.coefficient += old.next_if(|old| old.power == term.power).map_or(IBig::ZERO, |old| old.coefficient);
            terms.extend((!term.coefficient.is_zero()).then_some(term));
        }
        meter.add(old.len())?;
        terms.extend(old);
    }
    Ok(terms)
}

/// At least as many terms as [`expand`] ever holds. The factors are in rising order.
pub(super) fn most_terms(factors: &[UBig], largest: &UBig) -> f64 {
    let Some(first) = factors.first() else { return 1.0 };
    let by_choices: f64 = factors.chunk_by(|a, b| a == b).map(|equal| equal.len() as f64 + 1.0).product();
    let degree = factors.iter().sum::<UBig>().min(largest.clone());
    let by_powers = big::approx(&(degree / big::quick_common_divisor(factors))) + 1.0;

    // The sums of j factors lie between those of the j smallest and the j largest, a common step apart.
    let excesses: Vec<UBig> = factors.iter().map(|d| d - first).collect();
    let step = big::quick_common_divisor(&excesses);
    let (mut by_sizes, mut subsets, mut spread, mut least_sum) = (1.0, 1.0, 0.0, UBig::ZERO);
    for (j, (low, high)) in excesses.iter().zip(excesses.iter().rev()).enumerate() {
        least_sum += &factors[j];
        if least_sum > *largest || by_sizes > by_choices.min(by_powers) {
            break;
        }
        subsets *= (factors.len() - j) as f64 / (j + 1) as f64;
        spread += big::approx(&(high / &step)) - big::approx(&(low / &step));
        by_sizes += subsets.min(spread.abs() + 1.0);
    }
    by_choices.min(by_powers).min(by_sizes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Limits;
    use crate::testing::{cases, edgy};

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn matches_the_dense_product(mut factors in prop::collection::vec(edgy(90), 0..10), largest in edgy(400)) {
            factors.sort_unstable();
            let mut dense = vec![0i64; largest as usize + 1];
            dense[0] = 1;
            for &d in &factors {
                (d as usize..dense.len()).rev().for_each(|i| dense[i] -= dense[i - d as usize]);
            }
            let factors: Vec<UBig> = factors.into_iter().map(UBig::from).collect();
            let terms = expand(&factors, &largest.into(), &Budget::new(&Limits::default())).unwrap();
            prop_assert!(terms.len() as f64 <= most_terms(&factors, &largest.into()) + 0.5);
            let expected = dense.into_iter().enumerate().filter(|&(_, c)| c != 0).map(|(i, c)| (i.into(), c.into()));
            prop_assert!(terms.into_iter().map(|term| (term.power, term.coefficient)).eq(expected));
        }
    }
}
