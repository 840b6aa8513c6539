//! A basis of the lattice of whole points, and its exact reduction by Lenstra, Lenstra and Lovász, in de Weger's integral form.
//!
//! `volumes[i]` is the Gram determinant of the first i vectors, and `shadows[i][j]` is `volumes[j + 1]` times the
//! Gram–Schmidt coefficient of vector i on vector j. Both are whole, and every division is exact.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivEuclid};

use crate::runtime::costs::multiply_add;
use crate::runtime::turns::{Attempt, Turn};

/// Neighbours are swapped if that shrinks a volume to this many sixteenths.
const SHRINK: u8 = 15;
/// The bits to which the weights of the forms are rounded, and by which a form of width 0 outweighs one of width 1.
const WEIGHT_BITS: usize = 3;
/// Vectors of so many bits are first reduced by their leading ones.
const LONG_BITS: usize = 256;
const LEADING_BITS: usize = 60;

#[derive(Default)]
pub(crate) struct Basis {
    /// For each vector, the values of some linear forms at it. The first forms are its own entries.
    vectors: Vec<Vec<IBig>>,
    /// The inverse: for each vector, the combination of a point's entries that gives its coefficient.
    coordinates: Vec<Vec<IBig>>,
}

struct Orthogonal {
    volumes: Vec<IBig>,
    shadows: Vec<Vec<IBig>>,
}

impl Basis {
    /// The unit vectors, each followed by its further forms.
    pub(crate) fn new(forms: impl ExactSizeIterator<Item = Vec<IBig>>) -> Self {
        let len = forms.len();
        let unit = |place: usize| (0..len).map(move |other| IBig::from(place == other));
        let vectors = forms.enumerate().map(|(place, forms)| unit(place).chain(forms).collect()).collect();
        Self { vectors, coordinates: (0..len).map(|place| unit(place).collect()).collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.vectors.len()
    }

    pub(crate) fn form(&self, vector: usize, form: usize) -> &IBig {
        &self.vectors[vector][form]
    }

    pub(crate) fn coordinate(&self, vector: usize) -> &[IBig] {
        &self.coordinates[vector]
    }

    /// Reduces the first `count` vectors, measuring each form by its width. It stays a basis if the turn ends.
    pub(crate) fn reduce(&mut self, count: usize, widths: &[IBig], turn: &mut Turn) -> Attempt {
        // Only the leading bits of the widths matter, so each scale is a short number shifted.
        let most_bits = widths.iter().map(BitTest::bit_len).max().unwrap_or(0);
        let scales = widths.iter().map(|width| match width.bit_len() {
            0 => (IBig::ONE, most_bits + 2 * WEIGHT_BITS),
            bits => ((IBig::ONE << (bits + WEIGHT_BITS)) / width, most_bits - bits),
        });
        let scales: Vec<(IBig, usize)> = scales.collect();
        for count in (2..=count).rev() {
            self.reduce_by_leading_bits(count, &scales, turn)?;
        }
        let weights: Vec<IBig> = scales.iter().map(|(factor, shift)| factor.pow(2) << (2 * shift)).collect();
        self.reduce_exactly(count, &weights, turn)
    }

    /// As in Lehmer's form of Euclid's algorithm: the steps that shorten long vectors are found from their leading bits,
    /// and then applied at once, for as long as that helps.
    fn reduce_by_leading_bits(&mut self, count: usize, scales: &[(IBig, usize)], turn: &mut Turn) -> Attempt {
        let size = |vector: &Vec<IBig>| {
            let forms = vector.iter().zip(scales).filter(|(form, _)| !form.is_zero());
            forms.map(|(form, (factor, shift))| form.bit_len() + factor.bit_len() + shift).max().unwrap_or(0)
        };
        let mut last_sum = usize::MAX;
        loop {
            let sizes = self.vectors[..count].iter().map(size);
            let (sum, most) = (sizes.clone().sum::<usize>(), sizes.max().unwrap_or(0));
            if most < LONG_BITS || sum + count >= last_sum {
                return Ok(());
            }
            last_sum = sum;
            turn.spend((2 * count * (count + 1) * scales.len()) as f64 * multiply_add(most, LEADING_BITS))?;
            let leading = |vector: &[IBig]| -> Vec<IBig> {
                let forms = vector.iter().zip(scales);
                forms.map(|(form, (factor, shift))| ((form * factor) << *shift) >> (most - LEADING_BITS)).collect()
            };
            let mut steps = Self::new(self.vectors[..count].iter().map(|vector| leading(vector)));
            steps.reduce_exactly(count, &vec![IBig::ONE; count + scales.len()], turn)?;
            combine(&mut self.vectors[..count], &steps.vectors);
            combine(&mut self.coordinates[..count], &steps.coordinates);
        }
    }

    /// A vector's squared length is the sum of its forms' squares times their weights.
    fn reduce_exactly(&mut self, count: usize, weights: &[IBig], turn: &mut Turn) -> Attempt {
        let mut orthogonal = Orthogonal { volumes: vec![IBig::ONE], shadows: Vec::new() };
        let mut next = 1;
        while next < count {
            while orthogonal.shadows.len() <= next {
                orthogonal.extend(&self.vectors, weights, turn)?;
            }
            let bits = orthogonal.volumes[next].bit_len();
            let product = multiply_add(bits, bits);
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
        let short_products = 2.0 * self.len() as f64 * multiply_add(0, 0);
        turn.spend(short_products + (by + 3) as f64 * multiply_add(volume.bit_len(), times.bit_len()))?;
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
            let projections = 3.0 * old as f64 * multiply_add(volume_bits, volume_bits);
            turn.spend(projections + weights.len() as f64 * multiply_add(bits, bits / 4))?;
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

/// Replaces `rows` by the combinations of them that the first columns of `factors` give.
fn combine(rows: &mut [Vec<IBig>], factors: &[Vec<IBig>]) {
    let entry =
        |factors: &[IBig], column: usize| rows.iter().zip(factors).map(|(row, factor)| &row[column] * factor).sum();
    let row = |factors: &Vec<IBig>| (0..rows[0].len()).map(|column| entry(factors, column)).collect();
    let mut combined: Vec<Vec<IBig>> = factors.iter().map(row).collect();
    rows.swap_with_slice(&mut combined);
}
