//! The totals that are still to be listed.

use dashu_int::ops::{DivEuclid, Gcd, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::inventory::Setting;
use crate::arith::big;
use crate::model::{Amount, Targets};

/// Evenly spaced free totals: what a way's free uses add up to.
#[derive(Clone, Debug)]
pub(super) struct Window {
    /// The first, unless the window is empty.
    pub(super) total: UBig,
    pub(super) step: UBig,
    /// None is greater.
    pub(super) last: UBig,
}

impl Window {
    const EMPTY: Self = Self { total: UBig::ONE, step: UBig::ONE, last: UBig::ZERO };

    /// The targets that the required uses and a multiple of the free moves' common factor add up to.
    pub(super) fn new(targets: &Targets, setting: &Setting) -> Self {
        let (inventory, unit) = (&setting.inventory, setting.unit.amount(1, targets.first.decimals));
        let step = Amount::new(targets.step.clone(), targets.first.decimals).units_at(unit.decimals);
        let free = |total: &Amount| total.units_at(unit.decimals) - &unit.units * &inventory.required_total;
        let (first, last) = (free(&targets.first), free(&targets.last()).div_euclid(&unit.units));
        let Some(last) = UBig::try_from(last).ok().filter(|_| !inventory.is_overfull()) else { return Self::EMPTY };

        // Solve first + i·step ≡ 0 for the least i that makes it no less than 0.
        let factor = big::gcd_of(inventory.usable(&last).map(|(_, item)| &item.value)).max(UBig::ONE);
        let modulus = &unit.units * factor;
        let shared = IBig::from((&step).gcd(&modulus));
        if !(&first % &shared).is_zero() {
            return Self::EMPTY;
        }
        let period = modulus / &shared;
        let inverse = big::inverse_mod(&(&step / &shared).unsigned_abs(), &(&period).unsigned_abs());
        let least = (-(&first).div_euclid(&step)).max(IBig::ZERO);
        let index = (-(&first / &shared) * inverse - &least).rem_euclid(&period) + least;
        let scaled = |units: IBig| (units / &unit.units).unsigned_abs();
        Self { total: scaled(first + index * &step), step: scaled(period * step), last }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.total > self.last
    }

    /// How many totals there are.
    pub(super) fn len(&self) -> UBig {
        if self.is_empty() { UBig::ZERO } else { (&self.last - &self.total) / &self.step + UBig::ONE }
    }

    pub(super) fn drop_first(&mut self) {
        self.total += &self.step;
    }

    /// Drops the totals below `least`, which is not below the first.
    pub(super) fn drop_below(&mut self, least: &UBig) {
        self.total += (least - &self.total + &self.step - UBig::ONE) / &self.step * &self.step;
    }

    pub(super) fn drop_all(&mut self) {
        *self = Self::EMPTY;
    }
}
