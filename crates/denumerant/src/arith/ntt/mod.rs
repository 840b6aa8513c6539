//! Convolutions of whole numbers, by transforms modulo one, two or three primes.
//!
//! A cyclic convolution of length 2h is found modulo x^h − 1 and modulo x^h + 1, for each prime. These *channels* share
//! nothing until the result is read, so they can run on different cores. The cost is h·log h for each channel.
//! A product that does not wrap round may take [more channels](channels), to fit its length more closely.

mod channels;
pub(crate) mod decimal;
pub(crate) mod digits;
mod reading;
pub(crate) mod squaring;
#[cfg(test)]
mod tests;
mod transform;

use self::channels::{ChannelLayout, Channels, LONGEST_PADDED, ODD_PARTS};
pub(crate) use self::channels::{Spectrum, channel_length, tight_length};
pub(crate) use self::reading::TILE;
use self::transform::Twiddles;
pub(crate) use self::transform::balanced;
use super::lanes::{Field, Lanes, on_lanes};
use super::primes::{LANE_TWO_POWER, lane_primes};
use super::word::inverse_mod;
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost, Meter, costs};

/// The longest channel that lane primes allow.
pub(crate) const LONGEST: usize = 1 << (LANE_TWO_POWER - 1);
/// The most primes of one [`Convolver`].
const MOST_PRIMES: usize = 3;
/// With n lane primes, sums of products come out right while they are within 2^(n·this).
pub(crate) const BITS_A_PRIME: u32 = 49;
/// What a transform takes however short it is: its calls, and the few levels that work within a vector.
pub(crate) const TRANSFORM_START: f64 = 115.0 * costs::VECTOR_PRODUCT;

/// About how long one channel's transform takes, with its share of loading, multiplying and reading.
pub(crate) fn channel_seconds(length: f64, backend: Backend) -> f64 {
    let slowness = match backend.width() {
        1 => 9.0,
        2 => 2.0,
        _ => 1.0,
    };
    // On each level, a vector of four values takes about one product.
    TRANSFORM_START + slowness * costs::VECTOR_PRODUCT * length / 4.0 * (length.log2() + 2.0)
}

/// Where each vector of a row starts. Kernels index by these, as zipped chunks are not reliably inlined.
#[inline(always)]
fn places<L: Lanes>(length: usize) -> impl Iterator<Item = usize> {
    (0..length / L::WIDTH).map(|vector| vector * L::WIDTH)
}

/// What [`Convolver::multiply`] makes of a spectrum.
#[derive(Clone, Copy)]
pub(crate) enum Product<'a> {
    Square,
    Times(&'a Spectrum),
    /// It is replaced by the sum of the products of these pairs, of which there is at least one.
    Sum(&'a [(&'a Spectrum, &'a Spectrum)]),
}

/// The tables for convolutions up to some length.
pub(crate) struct Convolver {
    primes: Vec<u64>,
    /// For each prime, forward and then back.
    twiddles: Vec<[Twiddles; 2]>,
    /// The inverse of each earlier prime, modulo each prime.
    inverses: [[f64; MOST_PRIMES]; MOST_PRIMES],
    /// For each prime and each of the [`ODD_PARTS`], the weights that read a product. Short transforms need none.
    weights: Vec<[Vec<f64>; ODD_PARTS.len()]>,
    backend: Backend,
}

impl Convolver {
    /// On the first few lane primes, for lengths up to `longest`.
    pub(crate) fn new(primes: usize, longest: usize, backend: Backend) -> Self {
        Self::on_primes(lane_primes().take(primes).collect(), longest.next_power_of_two(), backend)
    }

    /// Each prime is below 2^50, and 1 modulo `2 * longest`, which is a power of two.
    pub(crate) fn on_primes(primes: Vec<u64>, longest: usize, backend: Backend) -> Self {
        let both = |&prime: &u64| [false, true].map(|inverted| Twiddles::new(prime, longest, inverted, backend));
        let twiddles: Vec<_> = primes.iter().map(both).collect();
        let weigh = |(&prime, [forward, _]): (&u64, &[Twiddles; 2])| {
            let point = |node| (forward.point(node) as i64).rem_euclid(prime as i64) as u64;
            ODD_PARTS.map(|parts| channels::interpolation(&Vec::from_iter((0..parts).map(point)), prime))
        };
        let weights = primes.iter().zip(&twiddles).filter(|_| longest > LONGEST_PADDED).map(weigh).collect();
        let mut inverses = [[0.0; MOST_PRIMES]; MOST_PRIMES];
        for (i, &prime) in primes.iter().enumerate() {
            for (inverse, &earlier) in inverses[i].iter_mut().zip(&primes[..i]) {
                *inverse = balanced(inverse_mod(earlier, prime).expect("the primes differ"), prime);
            }
        }
        Self { primes, twiddles, inverses, weights, backend }
    }

    /// Transforms at most `2 * length` whole numbers, each within half the least prime, give or take a little.
    /// With a `product`, it goes on to [`multiply`](Self::multiply), while each channel is still in its core's cache.
    pub(crate) fn transform(
        &self,
        terms: &[f64],
        length: usize,
        product: Option<Product<'_>>,
        spectrum: &mut Spectrum,
        budget: &Budget<'_>,
    ) -> Result<()> {
        let split = ChannelLayout::of(length);
        self.on_each_channel(spectrum, split, 1 + usize::from(product.is_some()), budget, |channel, values| {
            channel.forward(terms, values);
            if let Some(product) = product {
                channel.multiply(values, product);
                channel.inverse(values);
            }
        })
    }

    /// Multiplies spectra of one length, and transforms the result back, ready to read.
    pub(crate) fn multiply(&self, spectrum: &mut Spectrum, product: Product<'_>, budget: &Budget<'_>) -> Result<()> {
        let split = if let Product::Sum(pairs) = product { pairs[0].0.split } else { spectrum.split };
        self.on_each_channel(spectrum, split, 1, budget, |channel, values| {
            channel.multiply(values, product);
            channel.inverse(values);
        })
    }

    /// Sets `spectrum` to the transform of a product, which can be a factor again. The sums of the whole product, with
    /// all its factors, must still fit the primes.
    pub(crate) fn multiply_values(
        &self,
        spectrum: &mut Spectrum,
        a: &Spectrum,
        b: &Spectrum,
        budget: &Budget<'_>,
    ) -> Result<()> {
        self.on_each_channel(spectrum, a.split, 0, budget, |channel, values| {
            channel.multiply(values, Product::Sum(&[(a, b)]))
        })
    }

    fn channel(&self, index: usize, split: ChannelLayout) -> Channel<'_> {
        let (prime, node) = (index / split.parts, index % split.parts);
        Channel { index, node, prime: self.primes[prime], twiddles: &self.twiddles[prime], backend: self.backend }
    }

    /// `work` takes about as long as so many transforms.
    fn on_each_channel(
        &self,
        spectrum: &mut Spectrum,
        split: ChannelLayout,
        transforms: usize,
        budget: &Budget<'_>,
        work: impl Fn(Channel<'_>, &mut [f64]) + Sync,
    ) -> Result<()> {
        spectrum.split = split;
        let channels = spectrum.room(self.primes.len() * split.terms()).chunks_exact_mut(split.length).enumerate();
        let seconds = (channels.len() * transforms) as f64 * channel_seconds(split.length as f64, self.backend);
        // A short transform is a single step of its caller, which checks the limits.
        if Meter::steps_at_a_stretch(seconds) > 1 {
            channels.for_each(|(index, values)| work(self.channel(index, split), values));
            return Ok(());
        }
        let checked = |(index, values)| {
            work(self.channel(index, split), values);
            budget.check()
        };
        budget.map(channels, Cost { seconds, bytes: 0.0 }, checked).map(drop)
    }
}

/// The steps of a convolution on one channel.
#[derive(Clone, Copy)]
struct Channel<'a> {
    /// Its place among the channels of all the primes, and among those of its own.
    index: usize,
    node: usize,
    prime: u64,
    twiddles: &'a [Twiddles; 2],
    backend: Backend,
}

impl Channel<'_> {
    fn forward(self, terms: &[f64], values: &mut [f64]) {
        let (mut blocks, point) = (terms.chunks(values.len()).rev(), self.twiddles[0].point(self.node));
        let top = blocks.next().unwrap_or_default();
        values[..top.len()].copy_from_slice(top);
        on_lanes!(self.backend, _ => for value in &mut values[top.len()..] {
            *value = 0.0;
        });
        for block in blocks {
            on_lanes!(self.backend, lanes => horner_step(Field::uniform(lanes, self.prime), values, point, block));
        }
        self.twiddles[0].forward(values, self.node);
    }

    fn multiply(self, values: &mut [f64], product: Product<'_>) {
        on_lanes!(self.backend, lanes => pointwise(Field::uniform(lanes, self.prime), values, product, self.index));
    }

    fn inverse(self, values: &mut [f64]) {
        self.twiddles[1].inverse(values, self.node);
    }
}

/// Multiplies by `point` and adds `block`. The values stay within 1.3p.
#[inline(always)]
fn horner_step<L: Lanes>(field: Field<L>, values: &mut [f64], point: f64, block: &[f64]) {
    let (lanes, block) = (field.lanes, &block[..values.len()]);
    for i in places::<L>(values.len()) {
        let product = field.mul_by(lanes.load(&values[i..]), lanes.splat(point));
        lanes.store(product + lanes.load(&block[i..]), &mut values[i..]);
    }
}

/// Values come within 7p, so one factor is reduced first, and the product is within 2p.
#[inline(always)]
fn pointwise<L: Lanes>(field: Field<L>, values: &mut [f64], product: Product<'_>, channel: usize) {
    /// A sum is gathered so many values at a time, which stay in the first-level cache.
    const GATHERED: usize = 1024;
    let (lanes, length) = (field.lanes, values.len());
    match product {
        Product::Square => {
            for i in places::<L>(length) {
                let value = field.reduce(lanes.load(&values[i..]));
                lanes.store(field.mul(value, value), &mut values[i..]);
            }
        }
        Product::Times(other) => {
            let factors = &other.channels().get(channel)[..length];
            for i in places::<L>(length) {
                let value = field.reduce(lanes.load(&values[i..]));
                lanes.store(field.mul(value, lanes.load(&factors[i..])), &mut values[i..]);
            }
        }
        Product::Sum(pairs) => {
            for (part, sums) in values.chunks_mut(GATHERED).enumerate() {
                for (pair, (a, b)) in pairs.iter().enumerate() {
                    let a = &a.channels().get(channel)[part * GATHERED..][..sums.len()];
                    let b = &b.channels().get(channel)[part * GATHERED..][..sums.len()];
                    for i in places::<L>(sums.len()) {
                        let product = field.mul(field.reduce(lanes.load(&a[i..])), lanes.load(&b[i..]));
                        let sum = if pair == 0 { product } else { field.reduce(lanes.load(&sums[i..]) + product) };
                        lanes.store(sum, &mut sums[i..]);
                    }
                }
            }
        }
    }
}
