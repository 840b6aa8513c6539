//! One wave's coefficients, modulo one vector of primes.
//!
//! A function F of the root z is held as the row Σ_z z^−n·F(z), for n below the period. Multiplying F by z^a shifts its
//! row by a, and multiplying two functions convolves their rows. The series G of [`super::height`] has a row for each
//! power of t, and there are two ways to find them: dividing by one move after another, or, for a wave that is deep
//! and short, from the logarithm of G.

use super::cost::KernelWork;
use super::cycles::{LEAST_STRIDE, divide_by_shift};
use super::height::wrap;
use super::periods::{Anatomy, MoveInWave};
use super::rows::{self, BLOCK, LAZY_PRODUCTS, number, product};
use crate::arith::lanes::{Field, Lanes, MOST_LANES};
use crate::error::Result;
use crate::runtime::Meter;

/// Which coefficients of which wave to find, and modulo which primes.
pub(super) struct Request<'a> {
    pub(super) anatomy: &'a Anatomy,
    /// Remainders of the target.
    pub(super) places: &'a [usize],
    /// At most one prime for each lane. Each exceeds the depth and does not divide the period.
    pub(super) primes: &'a [u64],
    /// For each prime, what to multiply by in place of dividing by the poles.
    pub(super) scales: &'a [u64],
}

/// Residues of either sign: for each place, for each power of the target, one for each prime.
#[inline(always)]
pub(super) fn coefficients<L: Lanes>(lanes: L, request: &Request<'_>, meter: &mut Meter<'_>) -> Result<Vec<f64>> {
    let Request { anatomy, places, primes, scales } = *request;
    let (period, depth) = (anatomy.wave.period, anatomy.wave.depth);
    let kernel = Kernel::new(lanes, primes, period, depth);
    let field = kernel.field;
    let sum = number(field, anatomy.moves().iter().map(|shift| shift.value).sum::<u64>() as f64);
    let by_logarithm = KernelWork::prefers_logarithm(anatomy.wave, anatomy.moves().len());

    let one = [number(field, 1.0)];
    let cells = if depth == 1 || by_logarithm {
        let first = kernel.divide_move_by_move(anatomy, &one, meter)?;
        kernel.extend(first, anatomy.moves(), kernel.over_period, sum, meter)?
    } else {
        // The poles do not depend on the root, so their series is one of period 1.
        let series = kernel.extend(one.to_vec(), anatomy.poles(), one[0], sum, meter)?;
        kernel.divide_move_by_move(anatomy, &series, meter)?
    };

    let (place_stride, power_stride) = if by_logarithm { (depth, 1) } else { (1, period) };
    let scale = field.reduce(each_lane(lanes, scales));
    let mut found = Vec::with_capacity(places.len() * depth * primes.len());
    for &place in places {
        for power in 0..depth {
            let cell = cells[place * place_stride + (depth - 1 - power) * power_stride];
            let mut residues = [0.0; MOST_LANES];
            lanes.store(field.mul(cell, product(field, scale, kernel.over_factorial[power])), &mut residues);
            found.extend_from_slice(&residues[..primes.len()]);
        }
        meter.add(depth)?;
    }
    Ok(found)
}

/// As [`Field::new`] does, the last value fills the spare lanes.
#[inline(always)]
fn each_lane<L: Lanes>(lanes: L, values: &[u64]) -> L::Vector {
    lanes.load(&std::array::from_fn::<_, MOST_LANES, _>(|lane| values[lane.min(values.len() - 1)] as f64))
}

struct Kernel<L: Lanes> {
    field: Field<L>,
    depth: usize,
    over_period: L::Vector,
    /// 1 / s!, up to the depth.
    over_factorial: Vec<L::Vector>,
    /// 1 / s, for s from 1 up to the depth.
    over: Vec<L::Vector>,
}

impl<L: Lanes> Kernel<L> {
    /// One inversion, of the period times the last factorial, gives all the reciprocals.
    #[inline(always)]
    fn new(lanes: L, primes: &[u64], period: usize, depth: usize) -> Self {
        let field = Field::new(lanes, primes);
        let mut over = vec![number(field, 1.0); depth + 1];
        let mut factorial = over[0];
        for (s, smaller_factorial) in over.iter_mut().enumerate().skip(1) {
            *smaller_factorial = factorial;
            factorial = product(field, factorial, number(field, s as f64));
        }
        let over_both = field.inverse(product(field, factorial, number(field, period as f64)), primes.len());
        let over_both = field.reduce(over_both.expect("the primes suit the wave"));
        let mut over_factorial = vec![product(field, over_both, number(field, period as f64)); depth + 1];
        for s in (1..=depth).rev() {
            over[s] = product(field, over[s], over_factorial[s]);
            over_factorial[s - 1] = product(field, over_factorial[s], number(field, s as f64));
        }
        Self { field, depth, over_period: product(field, over_both, factorial), over_factorial, over }
    }

    /// The series of e^(rate·t), or with `skipped` = 1, that of (e^(rate·t) − 1) / (rate·t).
    #[inline(always)]
    fn exponential_series(&self, rate: f64, skipped: usize, len: usize) -> Vec<L::Vector> {
        let (rate, mut power) = (number(self.field, rate), number(self.field, 1.0));
        let mut series = self.over_factorial[skipped..skipped + len].to_vec();
        for cell in series.iter_mut().skip(1) {
            power = self.field.mul(power, rate);
            *cell = product(self.field, *cell, power);
        }
        series
    }

    /// The rows of `series` / ∏ (e^at − z^a) over the moves that are not poles, one power of t after another.
    #[inline(always)]
    fn divide_move_by_move(
        &self,
        anatomy: &Anatomy,
        series: &[L::Vector],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<L::Vector>> {
        let (field, period) = (self.field, anatomy.wave.period);
        let mut cells = rows::zeros(field, period * series.len(), meter)?;
        // Over all the d-th roots, Σ z^−n is d where d divides n, and else 0.
        for (d, times) in anatomy.root_sets() {
            let weight = product(field, number(field, d as f64), number(field, times as f64));
            for (row, &coefficient) in cells.chunks_exact_mut(period).zip(series) {
                let term = field.mul(weight, coefficient);
                for cell in row.iter_mut().step_by(d as usize) {
                    *cell = field.reduce(*cell + term);
                }
                meter.add(period / d as usize)?;
            }
        }
        let most_cycles = anatomy.splits.iter().map(|&(cycles, _)| cycles as usize).max();
        let mut means = Vec::with_capacity(most_cycles.unwrap_or(0) + LEAST_STRIDE);
        for shift in anatomy.others() {
            let growth = match series.len() {
                1 => Vec::new(),
                len => self.exponential_series(shift.value as f64, 0, len),
            };
            for power in 0..series.len() {
                let (lower, row) = cells[..(power + 1) * period].split_at_mut(power * period);
                for (index, block) in row.chunks_mut(BLOCK).enumerate() {
                    for gap in 1..=power {
                        let source = &lower[(power - gap) * period + index * BLOCK..];
                        rows::add_multiple(field, block, -growth[gap], source);
                        if gap % LAZY_PRODUCTS == 0 || gap == power {
                            rows::reduce(field, block);
                        }
                    }
                    meter.add(power * block.len())?;
                }
                divide_by_shift(field, row, shift, self.over_period, &mut means, meter)?;
            }
        }
        Ok(cells)
    }

    /// Extends the first row of the series of `moves` to all its rows.
    #[inline(always)]
    fn extend(
        &self,
        first: Vec<L::Vector>,
        moves: &[MoveInWave],
        over_period: L::Vector,
        sum: L::Vector,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<L::Vector>> {
        if self.depth == 1 {
            return Ok(first);
        }
        let slopes = self.logarithmic_derivative(moves, first.len(), over_period, sum, meter)?;
        self.exponential(&first, &slopes, meter)
    }

    /// t·G′/G for `moves`, one place after another. It is a sum over the moves, so those of equal step enter together,
    /// by the sums of their powers. With j the period and H_i(x) = x·e^−ix / (1 − e^−jx), a move adds
    /// at − Σ_i z^ai·H_i(at), for i below j, less its constant term. `sum` stands for all the first terms.
    #[inline(always)]
    fn logarithmic_derivative(
        &self,
        moves: &[MoveInWave],
        period: usize,
        over_period: L::Vector,
        sum: L::Vector,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<L::Vector>> {
        let (field, depth) = (self.field, self.depth);
        let mut bernoulli = rows::zeros(field, period * depth, meter)?;
        bernoulli[0] = over_period;
        let divisors = [self.exponential_series(-(period as f64), 1, depth), self.exponential_series(1.0, 0, depth)];
        for i in 0..period {
            bernoulli.copy_within(i.saturating_sub(1) * depth..i.max(1) * depth, i * depth);
            rows::divide_series(field, &mut bernoulli[i * depth..][..depth], &divisors[i.min(1)], meter)?;
        }

        let mut slopes = rows::zeros(field, period * depth, meter)?;
        slopes[1] = sum;
        let (mut power_sums, mut powers) = (vec![sum; depth], Vec::with_capacity(moves.len()));
        for class in moves.chunk_by(|a, b| a.step == b.step) {
            powers.clear();
            for shift in class {
                powers.push((number(field, shift.value as f64), number(field, 1.0)));
            }
            for power_sum in &mut power_sums[1..] {
                *power_sum = field.lanes.splat(0.0);
                for few in powers.chunks_mut(LAZY_PRODUCTS) {
                    let mut subtotal = field.lanes.splat(0.0);
                    for (value, power) in few {
                        *power = field.mul(*value, *power);
                        subtotal = subtotal + *power;
                    }
                    *power_sum = field.reduce(*power_sum + subtotal);
                }
                meter.add(class.len())?;
            }
            let mut place = 0;
            for series in bernoulli.chunks_exact(depth) {
                let slope = &mut slopes[place * depth..][..depth];
                for s in 1..depth {
                    slope[s] = field.reduce(slope[s] - field.mul(series[s], power_sums[s]));
                }
                place = wrap(place + class[0].step, period);
            }
            meter.add(period * depth)?;
        }
        Ok(slopes)
    }

    /// G from its first row and Λ = t·G′/G, by s·G_s = Σ Λ_i·G_(s−i), one place after another.
    #[inline(always)]
    fn exponential(&self, first: &[L::Vector], slopes: &[L::Vector], meter: &mut Meter<'_>) -> Result<Vec<L::Vector>> {
        let (field, depth, period) = (self.field, self.depth, first.len());
        let mut cells = rows::zeros(field, period * depth, meter)?;
        for (place, &cell) in first.iter().enumerate() {
            cells[place * depth] = cell;
        }
        for power in 0..depth {
            for from in 0..period {
                let known = product(field, field.reduce(cells[from * depth + power]), self.over[power]);
                cells[from * depth + power] = known;
                if power + 1 == depth {
                    continue;
                }
                let is_full = (power * period + from + 1) % LAZY_PRODUCTS == 0;
                let mut place = from;
                for slope in slopes.chunks_exact(depth) {
                    let later = &mut cells[place * depth + power + 1..(place + 1) * depth];
                    rows::add_multiple(field, later, known, &slope[1..]);
                    if is_full {
                        rows::reduce(field, later);
                    }
                    place = wrap(place + 1, period);
                }
                meter.add(period * (depth - 1 - power))?;
            }
        }
        Ok(cells)
    }
}
