//! A basis of the lattice of mixes, and its reduction by Lenstra, Lenstra and Lovász, in de Weger's integral form.
//!
//! `volumes[i]` is the Gram determinant of the first i vectors, and `shadows[i][j]` is `volumes[j + 1]` times the
//! Gram–Schmidt coefficient of vector i on vector j. Both are whole, and every division is exact.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid};

use crate::mixes::fewest::hunt::{Attempt, Turn, product_seconds};

/// Neighbours are swapped if that shrinks a volume to this many sixteenths.
const SHRINK: u8 = 15;
/// The bits to which the weights of the forms are rounded, and by which a form of width 0 outweighs one of width 1.
const WEIGHT_BITS: usize = 3;

#[derive(Default)]
pub(super) struct Basis {
    /// For each vector, its forms: the uses of each move, the total and the length.
    vectors: Vec<Vec<IBig>>,
    /// The inverse: for each vector, the combination of a mix's uses that gives its coefficient.
    coordinates: Vec<Vec<IBig>>,
}

struct Orthogonal {
    volumes: Vec<IBig>,
    shadows: Vec<Vec<IBig>>,
}

impl Basis {
    /// One use of each move.
    pub(super) fn new(values: &[IBig]) -> Self {
        let unit = |place: usize| (0..values.len()).map(move |other| IBig::from(place == other));
        let vector = |(place, value): (usize, &IBig)| unit(place).chain([value.clone(), IBig::ONE]).collect();
        let coordinates = (0..values.len()).map(|place| unit(place).collect()).collect();
        Self { vectors: values.iter().enumerate().map(vector).collect(), coordinates }
    }

    pub(super) fn len(&self) -> usize {
        self.vectors.len()
    }

    pub(super) fn form(&self, vector: usize, form: usize) -> &IBig {
        &self.vectors[vector][form]
    }

    pub(super) fn coordinate(&self, vector: usize) -> &[IBig] {
        &self.coordinates[vector]
    }

    /// Reduces the first `count` vectors, measuring each form by its width. It stays a basis if the turn ends.
    pub(super) fn reduce(&mut self, count: usize, widths: &[IBig], turn: &mut Turn) -> Attempt {
        // Only the leading bits of the widths matter, so each squared weight is a short number shifted.
        let most_bits = widths.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let weights = widths.iter().map(|width| match width.bit_len() {
            0 => IBig::ONE << (2 * (most_bits + 2 * WEIGHT_BITS)),
            bits => ((IBig::ONE << (bits + WEIGHT_BITS)) / width).pow(2) << (2 * (most_bits - bits)),
        });
        let weights: Vec<IBig> = weights.collect();
        let mut orthogonal = Orthogonal { volumes: vec![IBig::ONE], shadows: Vec::new() };
        let mut next = 1;
        while next < count {
            while orthogonal.shadows.len() <= next {
                orthogonal.extend(&self.vectors, &weights, turn)?;
            }
            let bits = orthogonal.volumes[next].bit_len();
            let product = product_seconds(bits, bits);
            turn.spend(4.0 * product)?;
            self.shorten(next, next - 1, &mut orthogonal, turn)?;
            let Orthogonal { volumes, shadows } = &orthogonal;
            let swapped = (&volumes[next - 1] * &volumes[next + 1] + shadows[next][next - 1].pow(2)) / &volumes[next];
            if &swapped * 16u8 < &volumes[next] * SHRINK {
                turn.spend(6.0 * (shadows.len() - next - 1) as f64 * product)?;
                self.vectors.swap(next - 1, next);
                self.coordinates.swap(next - 1, next);
                orthogonal.swap(next, swapped);
                next = (next - 1).max(1);
            } else {
                (0..next - 1).rev().try_for_each(|other| self.shorten(next, other, &mut orthogonal, turn))?;
                next += 1;
            }
        }
        Ok(())
    }

    /// Takes from `vector` the nearest multiple of the earlier vector `by`.
    fn shorten(&mut self, vector: usize, by: usize, orthogonal: &mut Orthogonal, turn: &mut Turn) -> Attempt {
        let Orthogonal { volumes, shadows } = orthogonal;
        let volume = &volumes[by + 1];
        let times = (&shadows[vector][by] + (volume >> 1)).div_euclid(volume);
        if times.is_zero() {
            return Ok(());
        }
        let short_products = 2.0 * self.len() as f64 * product_seconds(0, 0);
        turn.spend(short_products + (by + 3) as f64 * product_seconds(volume.bit_len(), times.bit_len()))?;
        subtract(&mut self.vectors, vector, by, &times);
        subtract(&mut self.coordinates, by, vector, &-&times);
        subtract(shadows, vector, by, &times);
        shadows[vector][by] -= times * volume;
        Ok(())
    }
}

impl Orthogonal {
    /// Takes in the next vector.
    fn extend(&mut self, vectors: &[Vec<IBig>], weights: &[IBig], turn: &mut Turn) -> Attempt {
        let new = self.shadows.len();
        let weighted: Vec<IBig> = vectors[new].iter().zip(weights).map(|(form, weight)| form * weight).collect();
        let bits = weighted.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let mut row: Vec<IBig> = Vec::with_capacity(new + 1);
        for (old, vector) in vectors[..=new].iter().enumerate() {
            let volume_bits = self.volumes[old].bit_len();
            let projections = 3.0 * old as f64 * product_seconds(volume_bits, volume_bits);
            turn.spend(projections + weights.len() as f64 * product_seconds(bits, bits / 4))?;
            let product = weighted.iter().zip(vector).fold(IBig::ZERO, |sum, (a, b)| sum + a * b);
            let shadows = self.shadows.get(old).unwrap_or(&row);
            let projected = (0..old)
                .fold(product, |rest, i| (rest * &self.volumes[i + 1] - &row[i] * &shadows[i]) / &self.volumes[i]);
            row.push(projected);
        }
        self.volumes.extend(row.pop());
        self.shadows.push(row);
        Ok(())
    }

    /// Follows the swap of the vectors `second − 1` and `second`, which leaves the volume `swapped` between them.
    fn swap(&mut self, second: usize, swapped: IBig) {
        let (first, Self { volumes, shadows }) = (second - 1, self);
        let shadow = shadows[second].pop().expect("it has a shadow on each earlier vector");
        shadows.swap(first, second);
        for row in &mut shadows[second + 1..] {
            let old = std::mem::take(&mut row[second]);
            row[second] = (&volumes[second + 1] * &row[first] - &shadow * &old) / &volumes[second];
            row[first] = (&swapped * old + &shadow * &row[second]) / &volumes[second + 1];
        }
        shadows[second].push(shadow);
        volumes[second] = swapped;
    }
}

fn subtract(rows: &mut [Vec<IBig>], from: usize, other: usize, times: &IBig) {
    let [from, other] = rows.get_disjoint_mut([from, other]).expect("they are two rows");
    from.iter_mut().zip(&*other).for_each(|(entry, other)| *entry -= other * times);
}
