//! The count at a lone target, by halving the target (Bostan and Mori, 2021).
//!
//! P(x)/Q(x) = P(x)·Q(−x) / (Q(x)·Q(−x)), and that denominator has only even powers. So the coefficient of x^n is that of
//! x^⌊n/2⌋ in a new fraction of the same degrees, made of the terms whose powers have the parity of n.
//!
//! Both polynomials are held with −x in place of x, and split as Q(−x) = E(−x²) + x·O(−x²) and P(−x) = A(−x²) + x·B(−x²).
//! The next denominator is then E² + x·O², and the next numerator A·E + x·B·O for even n, or A·O − B·E for odd n. That
//! takes six transforms, each half as long as the six that double a [tail](super::tail), but it gives no other count.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::arith::ntt::{Product, Spectrum};
use crate::arith::polynomial::Algebra;
use crate::error::Result;
use crate::runtime::Budget;

/// How many spectra [`count`] holds.
pub(super) const SPECTRA: f64 = 7.0;

/// The block that the algebra needs: the longer half of Q.
pub(super) fn block(largest_move: usize) -> usize {
    largest_move / 2 + 1
}

/// The coefficient of x^total in 1 / (1 − Σ x^lag). The lags are rising.
pub(super) fn count<A: Algebra>(
    algebra: &A,
    lags: &[usize],
    total: &UBig,
    budget: &Budget<'_>,
) -> Result<A::Coefficient> {
    let mut denominator = vec![A::Coefficient::default(); lags[lags.len() - 1] + 1];
    let mut numerator = denominator.clone();
    (numerator[0], denominator[0]) = (algebra.coefficient(1), algebra.coefficient(1));
    for equal in lags.chunk_by(|a, b| a == b) {
        denominator[equal[0]] = algebra.coefficient(equal.len() as i64 * if equal[0] % 2 == 0 { -1 } else { 1 });
    }
    let [mut e, mut o, mut a, mut b, mut x, mut x_o, mut work] = <[Spectrum; SPECTRA as usize]>::default();
    let (convolver, mut half, mut block) = (algebra.convolver(), Vec::new(), 0);
    for bit in 0..total.bit_len() {
        // Powers past what is left of the target no longer matter.
        if total.bit_len() - bit < u32::BITS as usize {
            let terms = usize::try_from(total >> bit).expect("it is short") + 1;
            numerator.truncate(terms);
            denominator.truncate(terms);
        }
        let needed = algebra.widen(self::block(denominator.len() - 1));
        if needed != block {
            block = needed;
            algebra.transform(&[0, 1].map(|number| algebra.coefficient(number)), block, None, &mut x, budget)?;
        }
        let is_odd = total.bit(bit);
        let mut transform_half = |terms: &[A::Coefficient], is_negated: bool, spectrum: &mut Spectrum| {
            half.clear();
            half.extend((0..terms.len().div_ceil(2)).map(|place| terms[2 * place].clone()));
            for place in 0..(half.len() + usize::from(is_negated)) / 2 {
                algebra.negate(std::slice::from_mut(&mut half[2 * place + usize::from(!is_negated)]));
            }
            algebra.transform(&half, block, None, spectrum, budget)
        };
        transform_half(&denominator, false, &mut e)?;
        transform_half(&denominator[1..], false, &mut o)?;
        transform_half(&numerator, false, &mut a)?;
        transform_half(&numerator[1..], is_odd, &mut b)?;
        convolver.multiply_values(&mut x_o, &x, &o, budget)?;

        let for_numerator = if is_odd { [(&a, &o), (&b, &e)] } else { [(&a, &e), (&b, &x_o)] };
        for (pairs, terms) in [(for_numerator, &mut numerator), ([(&e, &e), (&o, &x_o)], &mut denominator)] {
            convolver.multiply(&mut work, Product::Sum(&pairs), budget)?;
            algebra.read(&work, 0, terms, budget)?;
        }
        budget.check()?;
    }
    Ok(numerator.swap_remove(0))
}
