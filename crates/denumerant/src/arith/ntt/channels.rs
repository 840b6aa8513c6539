//! How a product is split into channels, and the memory that holds them.
//!
//! With y = x^h, a product of m·h terms is a polynomial in y of degree below m, and so is known from its values at m
//! points. Channel j holds its remainder modulo x^h − rⱼ, where rⱼ is 1, −1, i, −i and an eighth root of unity in turn.
//! Two channels make a cyclic convolution. Three or five fit a product whose length lies between powers of two.

use super::transform::{SHORTEST, balanced};
use crate::arith::lanes::MOST_LANES;
use crate::arith::word::{inverse_mod, mul_mod};

/// The numbers of channels besides two. With more, reading the product would take what the closer fit saves.
pub(super) const ODD_PARTS: [usize; 2] = [3, 5];
/// Up to this length, the calls for further channels take what the closer fit saves.
pub(super) const LONGEST_PADDED: usize = 1 << 11;

/// The length for a cyclic convolution of at least `2 * half` terms: a power of two, which is that of its channels.
pub(crate) fn channel_length(half: usize) -> usize {
    half.next_power_of_two().max(SHORTEST)
}

/// The same for a product that does not wrap round. It may be three or five times a power of two.
pub(crate) fn tight_length(half: usize) -> usize {
    let padded = channel_length(half);
    let shorter = ODD_PARTS.iter().map(|parts| padded / parts.next_power_of_two() * parts);
    shorter.filter(|&length| length >= half && half > LONGEST_PADDED).fold(padded, usize::min)
}

/// The channels for one prime.
#[derive(Clone, Copy, Default)]
pub(super) struct ChannelLayout {
    pub(super) parts: usize,
    /// The length of each: a power of two.
    pub(super) length: usize,
}

impl ChannelLayout {
    /// For a [`channel_length`] or a [`tight_length`].
    pub(super) fn of(half: usize) -> Self {
        let parts = (half >> half.trailing_zeros()).max(2);
        Self { parts, length: 2 * half / parts }
    }

    pub(super) fn terms(self) -> usize {
        self.parts * self.length
    }
}

/// A transformed polynomial, or a product that is ready to read. Reusing one saves the cost of fresh memory.
#[derive(Default)]
pub(crate) struct Spectrum {
    storage: Vec<f64>,
    /// The values start on a cache line, so that no vector straddles two.
    start: usize,
    pub(super) split: ChannelLayout,
}

impl Spectrum {
    /// With room for so many values, so that it need not move as it grows.
    pub(crate) fn with_room(values: usize) -> Self {
        let mut spectrum = Self::default();
        spectrum.room(values);
        spectrum
    }

    /// Grows if need be, and then forgets what it held.
    pub(super) fn room(&mut self, values: usize) -> &mut [f64] {
        if self.storage.len() < values + MOST_LANES {
            self.storage = Vec::new();
            self.storage = vec![0.0; values + MOST_LANES];
            self.start = self.storage.as_ptr().addr().wrapping_neg() / size_of::<f64>() % MOST_LANES;
        }
        &mut self.storage[self.start..][..values]
    }

    #[inline]
    pub(crate) fn channels(&self) -> Channels<'_> {
        Channels { values: &self.storage[self.start..], split: self.split }
    }
}

/// The channels of each prime in turn.
#[derive(Clone, Copy)]
pub(crate) struct Channels<'a> {
    pub(super) values: &'a [f64],
    pub(super) split: ChannelLayout,
}

impl<'a> Channels<'a> {
    #[inline(always)]
    pub(super) fn get(self, index: usize) -> &'a [f64] {
        &self.values[index * self.split.length..][..self.split.length]
    }
}

/// For each power of y and then each point, what the value there adds to that coefficient (Lagrange's formula).
pub(super) fn interpolation(points: &[u64], prime: u64) -> Vec<f64> {
    let minus = |a: u64, b: u64| (a + prime - b) % prime;
    let mut weights = vec![0.0; points.len() * points.len()];
    for (index, &point) in points.iter().enumerate() {
        let (mut product, mut value) = (vec![1], 1);
        for &other in points.iter().filter(|&&other| other != point) {
            product.insert(0, 0);
            for power in 1..product.len() {
                product[power - 1] = minus(product[power - 1], mul_mod(product[power], other, prime));
            }
            value = mul_mod(value, minus(point, other), prime);
        }
        let scale = inverse_mod(value, prime).expect("the points differ");
        for (power, coefficient) in product.into_iter().enumerate() {
            weights[power * points.len() + index] = balanced(mul_mod(coefficient, scale, prime), prime);
        }
    }
    weights
}
