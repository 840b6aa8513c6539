//! Operations on rows of residues, one prime in each lane.
//!
//! A *reduced* cell is within p/2 + 2, and a *loose* one within twice that. The product of a reduced and a loose cell
//! is within 0.7p, and a sum is exact up to 8p. Short loops go by index, since `zip` is not always inlined into a kernel.

use crate::arith::lanes::{Field, Lanes};
use crate::error::Result;
use crate::runtime::Meter;

/// This many products may be added to a loose cell before it must be reduced.
pub(super) const LAZY_PRODUCTS: usize = 9;
/// Cells that a plain pass handles before it tells the meter.
pub(super) const BLOCK: usize = 1 << 12;

pub(super) type Cell<L> = <L as Lanes>::Vector;

/// A whole number within 2^53, reduced.
#[inline(always)]
pub(super) fn number<L: Lanes>(field: Field<L>, value: f64) -> Cell<L> {
    field.reduce(field.lanes.splat(value))
}

/// a·b, reduced.
#[inline(always)]
pub(super) fn product<L: Lanes>(field: Field<L>, a: Cell<L>, b: Cell<L>) -> Cell<L> {
    field.reduce(field.mul(a, b))
}

#[inline(always)]
pub(super) fn zeros<L: Lanes>(field: Field<L>, len: usize, meter: &mut Meter<'_>) -> Result<Vec<Cell<L>>> {
    let mut cells = Vec::with_capacity(len);
    while cells.len() < len {
        let more = BLOCK.min(len - cells.len());
        cells.resize(cells.len() + more, field.lanes.splat(0.0));
        meter.add(more / 8)?;
    }
    Ok(cells)
}

#[inline(always)]
pub(super) fn reduce<L: Lanes>(field: Field<L>, cells: &mut [Cell<L>]) {
    for cell in cells {
        *cell = field.reduce(*cell);
    }
}

/// Adds factor·source to `cells`, as far as both reach, without reducing.
#[inline(always)]
pub(super) fn add_multiple<L: Lanes>(field: Field<L>, cells: &mut [Cell<L>], factor: Cell<L>, source: &[Cell<L>]) {
    for index in 0..cells.len().min(source.len()) {
        cells[index] = cells[index] + field.mul(factor, source[index]);
    }
}

/// Divides a power series by one that starts with 1. All cells are reduced, before and after.
#[inline(always)]
pub(super) fn divide_series<L: Lanes>(
    field: Field<L>,
    series: &mut [Cell<L>],
    divisor: &[Cell<L>],
    meter: &mut Meter<'_>,
) -> Result<()> {
    for power in 0..series.len() {
        let (done, rest) = series.split_at_mut(power + 1);
        done[power] = field.reduce(done[power]);
        add_multiple(field, rest, -done[power], &divisor[1..]);
        if (power + 1) % LAZY_PRODUCTS == 0 {
            reduce(field, rest);
        }
        meter.add(rest.len())?;
    }
    Ok(())
}
