//! The smooth part of the count: the polynomial that is left when the periodic terms are taken away.
//!
//! With k moves it is [t^(k−1)] e^nt·G(t) / ∏ a, where G = ∏ at / (1 − e^−at). Since t·G′/G = −Σ B_s·(Σ a^s)·t^s / s!
//! over s ≥ 1, with B the Bernoulli numbers, it takes about k² products, for moves of any size.

use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::arith::primes::is_prime;
use crate::error::{Remedy, Result};
use crate::problem::Problem;
use crate::runtime::{Budget, Cost, costs};

/// A polynomial with rational coefficients, not in lowest terms.
pub(crate) struct Polynomial {
    /// From the constant term up.
    pub(crate) numerators: Vec<IBig>,
    pub(crate) denominator: UBig,
}

/// The smooth part for a problem's values, of which there is at least one; stock, length and order play no part.
pub(crate) fn smooth(problem: &Problem, budget: &Budget<'_>) -> Result<Polynomial> {
    let count = problem.moves.len();
    let (moves, largest) = (count as f64, problem.values().map(big::log2).fold(1.0, f64::max));
    let words = moves * (largest + 2.0 * moves.log2()) / 64.0 + 1.0;
    let product_and_sum = costs::big_product(words / 2.0, words / 2.0) + 2.0 * costs::BIG_OPERATION;
    let cost = Cost { seconds: moves * moves * product_and_sum, bytes: 6.0 * moves * big::bytes(64.0 * words) };
    budget.admit("the smooth part", cost, &[Remedy::FewerMoves])?;

    // Todd's number ∏ p^⌊k / (p − 1)⌋ clears the denominators of every series here.
    let primes = (2..=count + 1).filter(|&n| is_prime(n as u64));
    let todd = big::product(primes.map(|prime| UBig::from(prime).pow(count / (prime - 1))));
    let mut over_factorial = vec![IBig::from(todd.clone())];
    for s in 1..=count {
        over_factorial.push(&over_factorial[s - 1] / s);
    }
    let convolve = |a: &[IBig], b: &[IBig]| a.iter().zip(b.iter().rev()).map(|(a, b)| a * b).sum::<IBig>() / &todd;

    let (mut bernoulli, mut series) = (vec![over_factorial[0].clone()], vec![over_factorial[0].clone()]);
    let (mut slopes, mut powers) = (Vec::new(), vec![UBig::ONE; count]);
    for s in 1..count {
        bernoulli.push(-convolve(&over_factorial[2..], &bernoulli));
        powers.iter_mut().zip(problem.values()).for_each(|(power, value)| *power *= value);
        slopes.push(-&bernoulli[s] * powers.iter().sum::<UBig>());
        series.push(convolve(&slopes, &series) / s);
        budget.spend(cost.seconds / moves)?;
    }
    let numerators = series.iter().rev().zip(&over_factorial).map(|(term, over)| term * over / &todd).collect();
    Ok(Polynomial { numerators, denominator: todd * big::product(problem.values().cloned()) })
}
