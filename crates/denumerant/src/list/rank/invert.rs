//! Where a rising function passes a value.
//!
//! A running count is nearly a polynomial, so the secant method doubles the right digits every two probes or so, where
//! bisection would take one probe a bit. Bisection stays as the guard.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::error::Result;

/// A bracket of up to this many bits is simply bisected.
const NARROW_BITS: usize = 10;

/// An argument and the function's value there.
type Point = (UBig, UBig);

/// The last point whose value is at most `level`, given such a point and a later one above it.
pub(super) fn invert(
    level: &UBig,
    mut low: Point,
    mut high: Point,
    mut function: impl FnMut(&UBig) -> Result<UBig>,
) -> Result<Point> {
    let miss = |point: &Point| (IBig::from(point.1.clone()) - level).unsigned_abs();
    // The nearest point that is no longer an end, and how many secant steps in a row have not halved the miss.
    let (mut outer, mut failures): (Option<Point>, u32) = (None, 0);
    let mut stride = UBig::ONE;
    loop {
        let width = &high.0 - &low.0;
        if width.is_one() {
            return Ok(low);
        }
        let (low_bits, high_bits) = (low.0.bit_len(), high.0.bit_len());
        let (mut probe, mut to_beat) = (&low.0 + (&width >> 1), None);
        if width.bit_len() > NARROW_BITS && high_bits > low_bits + 2 {
            probe = UBig::ONE << usize::midpoint(low_bits, high_bits);
        } else if width.bit_len() > NARROW_BITS {
            let is_low = miss(&low) < miss(&high);
            let (near, far) = if is_low { (&low, &high) } else { (&high, &low) };
            let other = outer.as_ref().filter(|outer| outer.1 != near.1 && miss(outer) < miss(far)).unwrap_or(far);
            let distance = |a: &UBig, b: &UBig| a.max(b) - a.min(b);
            // On a plateau the secant creeps, so each failure lengthens the stride by more than the last.
            stride = match failures {
                0 => miss(near) * distance(&near.0, &other.0) / distance(&near.1, &other.1) + UBig::ONE,
                _ => stride << (1 << failures.min(20)),
            };
            stride = stride.min(&width >> 1);
            (probe, to_beat) = (if is_low { &low.0 + &stride } else { &high.0 - &stride }, Some(miss(near) >> 1));
        }
        let point = (probe.clone(), function(&probe)?);
        if let Some(to_beat) = to_beat {
            failures = if miss(&point) < to_beat { 0 } else { failures + 1 };
        }
        outer = Some(std::mem::replace(if point.1 <= *level { &mut low } else { &mut high }, point));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_arguments_take_few_probes() {
        let end = UBig::from(10u8).pow(300);
        for (degree, plateau) in [(1, 1u8), (2, 1), (5, 6), (40, 1), (3, 200)] {
            let function = |x: &UBig| (x / plateau).pow(degree);
            for answer in [&end / 3u8, &end - 1000u16, UBig::from(7u8).pow(100), UBig::from(12u8)] {
                let mut probes = 0;
                let probe = |x: &UBig| {
                    probes += 1;
                    Ok(function(x))
                };
                let level = function(&answer);
                let found = invert(&level, Point::default(), (end.clone(), function(&end)), probe).unwrap();
                assert_eq!(found, (answer / plateau * plateau + plateau - 1u8, level));
                assert!(probes < 70, "{probes} probes at degree {degree}");
            }
        }
    }
}
