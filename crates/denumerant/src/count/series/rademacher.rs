//! Rademacher's series, for when every number up to the target is a move: the partition numbers.
//!
//! With C = π·√(24n − 1)/6 and U(x) = cosh x − sinh x / x,
//!
//! p(n) = 4/(24n − 1) · Σₖ U(C/k) · Σₗ (−1)ˡ·cos(π·(6l + 1)/6k),
//!
//! where l runs over 0..2k with l·(3l + 1)/2 + n ≡ 0 modulo k (Selberg's form). Under √n terms leave a remainder that
//! is proven to be below 1/2, so rounding gives p(n).
//!
//! Term k is found in fixed point, with as many fraction bits as e^(C/k) has whole ones, and [`GUARD_BITS`] more. Its
//! exponential is off by under 2^40 last places, relatively, and its cosines by under 2^40 in all. So the errors of
//! all the terms together are below 2^−32.

use std::f64::consts::{LOG2_E, PI};

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::count::route::{Estimate, Job, Prepared, Route};
use crate::error::{Error, Result};
use crate::model::Method;
use crate::runtime::{Budget, Cost, costs};

pub(in crate::count) const ROUTE: Route = Route::new(Method::Series, estimate, prepare);

/// The fraction bits of the sum.
const GUARD_BITS: usize = 96;
/// The errors above are bounded for targets up to this, which is more than there can be moves.
const LARGEST: u32 = 1 << 22;
/// The series stops once its remainder is proven to be below this.
const REMAINDER: f64 = 0.24;
/// The exponential's argument is brought below 2^−this, and the result squared back.
const HALVINGS: usize = 8;
/// A few dozen numbers, of under 8,000 bits each at the largest target.
const WORKING_BYTES: f64 = 1e5;

fn seconds(total: f64) -> f64 {
    const OPERATIONS_FOR_CONSTANTS: f64 = 5000.0;
    const OPERATIONS_A_TERM: f64 = 230.0;
    // There are about √n terms, each a few Taylor series on short numbers, and √n candidates for each term's cosines.
    (OPERATIONS_FOR_CONSTANTS + OPERATIONS_A_TERM * total.sqrt()) * costs::BIG_OPERATION
        + 2.0 * costs::WORD_STEP * total
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    let largest = u32::try_from(&job.demand.largest).ok().filter(|&largest| largest <= LARGEST)?;
    let has_every_move = job.problem.moves.len() == largest as usize
        && job.problem.is_plain()
        && job.problem.values().zip(1u32..).all(|(value, expected)| *value == UBig::from(expected));
    let typical = (big::approx(&job.demand.smallest) + f64::from(largest)) / 2.0;
    has_every_move.then(|| Estimate {
        setup: 0.0,
        each: seconds(typical),
        bytes: WORKING_BYTES,
        threads: job.demand.targets,
    })
}

fn prepare(job: &Job<'_>, _: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    Ok(Box::new(Partitions { modulus: job.modulus.cloned() }))
}

struct Partitions {
    modulus: Option<UBig>,
}

impl Prepared for Partitions {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let cost =
            Cost { seconds: targets.iter().map(|total| seconds(big::approx(total))).sum(), bytes: WORKING_BYTES };
        counts.extend(budget.map(targets.iter(), cost, |total| {
            let count = partitions(total.try_into().expect("it is at most the largest target"), budget)?;
            Ok(big::reduce(count, self.modulus.as_ref()))
        })?);
        Ok(())
    }
}

pub(super) fn partitions(n: u64, budget: &Budget<'_>) -> Result<UBig> {
    if n < 2 {
        return Ok(UBig::ONE);
    }
    let fraction_bits = |k: u64| (PI * ((24 * n) as f64).sqrt() / 6.0 * LOG2_E / k as f64) as usize + GUARD_BITS;
    let finest = fraction_bits(1);
    let pi = pi(finest);
    let c = ((&pi * IBig::from((UBig::from(24 * n - 1) << (2 * finest)).sqrt())) >> finest) / 6u8;

    let mut sum = IBig::ZERO;
    for k in 1..=terms(n as f64) {
        let bits = fraction_bits(k);
        let cosines = cosines(n, k, &(&pi >> (finest - bits)), bits);
        if !cosines.is_zero() {
            sum += (u(&((&c >> (finest - bits)) / k), bits) * cosines) >> (2 * bits - GUARD_BITS);
        }
        budget.check()?;
    }
    let sum = sum * 4u8 / (24 * n - 1);
    let nearest = (&sum + (IBig::ONE << (GUARD_BITS - 1))) >> GUARD_BITS;
    if (sum - (&nearest << GUARD_BITS)).unsigned_abs().bit_len() > GUARD_BITS - 2 {
        return Err(Error::disagreement("Rademacher's series is not near a whole number; please report this"));
    }
    Ok(nearest.unsigned_abs())
}

/// How many terms are enough, by Rademacher's bound on the remainder.
fn terms(n: f64) -> u64 {
    let remainder = |terms: f64| {
        44.0 * PI * PI / (225.0 * (3.0 * terms).sqrt())
            + PI / 75.0 * (2.0 * terms / (n - 1.0)).sqrt() * (PI / terms * (2.0 * n / 3.0).sqrt()).sinh()
    };
    (1..).find(|&terms| remainder(terms as f64) < REMAINDER).expect("the bound falls to zero")
}

/// The sum over l for term k, in fixed point with so many fraction bits.
fn cosines(n: u64, k: u64, pi: &IBig, bits: usize) -> IBig {
    let term = |l: u64| {
        let angle = pi * (6 * l + 1) / (6 * k);
        let cosine = taylor(&-((&angle * &angle) >> bits), bits, |j| 2 * j * (2 * j - 1));
        if l.is_multiple_of(2) { cosine } else { -cosine }
    };
    (0..2 * k).filter(|l| (l * (3 * l + 1) / 2 + n).is_multiple_of(k)).map(term).sum()
}

/// U(x) = cosh x − sinh x / x, in fixed point with so many fraction bits.
fn u(x: &IBig, bits: usize) -> IBig {
    let halvings = x.bit_len().saturating_sub(bits) + HALVINGS;
    let small = taylor(&(x >> halvings), bits, |j| j);
    let rising = (0..halvings).fold(small, |power, _| (&power * &power) >> bits);
    let falling = (IBig::ONE << (2 * bits)) / &rising;
    (&rising + &falling - ((rising - falling) << bits) / x) >> 1
}

/// 1 + x/d(1) + x²/(d(1)·d(2)) + …
fn taylor(x: &IBig, bits: usize, divisor: impl Fn(u64) -> u64) -> IBig {
    let (mut sum, mut term) = (IBig::ZERO, IBig::ONE << bits);
    for j in 1.. {
        sum += &term;
        // The division rounds towards zero, so the terms do end.
        term = ((term * x) >> bits) / divisor(j);
        if term.is_zero() {
            break;
        }
    }
    sum
}

/// Machin's formula, to within 2^15 last places.
fn pi(bits: usize) -> IBig {
    let arctangent_of_inverse = |x: i32| {
        let powers = std::iter::successors(Some((IBig::ONE << bits) / x), |power| Some(power / (-x * x)));
        powers
            .take_while(|power| !power.is_zero())
            .zip((1u32..).step_by(2))
            .map(|(power, odd)| power / odd)
            .sum::<IBig>()
    };
    arctangent_of_inverse(5) * 16u8 - arctangent_of_inverse(239) * 4u8
}
