//! Convolutions of whole numbers, by transforms modulo one, two or three primes.
//!
//! A cyclic convolution of length 2h is found modulo x^h − 1 and modulo x^h + 1, for each prime. These *channels* share
//! nothing until the result is read, so they can run on different cores. The cost is h·log h for each channel.

pub(crate) mod decimal;
pub(crate) mod digits;
mod reading;
#[cfg(test)]
mod tests;
mod transform;

pub(crate) use self::reading::TILE;
pub(crate) use self::transform::balanced;
use self::transform::{SHORTEST, Twiddles};
use super::lanes::{Field, Lanes, MOST_LANES, on_lanes};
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

/// The length of the channels for a convolution of `2 * half` terms.
pub(crate) fn channel_length(half: usize) -> usize {
    half.next_power_of_two().max(SHORTEST)
}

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

/// Floats that start on a cache line, so that no vector straddles two.
#[derive(Default)]
struct Channel {
    storage: Vec<f64>,
    start: usize,
}

impl Channel {
    fn values(&self, length: usize) -> &[f64] {
        &self.storage[self.start..][..length]
    }

    /// Grows if need be, and then forgets what it held.
    fn values_mut(&mut self, length: usize) -> &mut [f64] {
        if self.storage.len() < length + MOST_LANES {
            self.storage = Vec::new();
            self.storage = vec![0.0; length + MOST_LANES];
            self.start = self.storage.as_ptr().addr().wrapping_neg() / size_of::<f64>() % MOST_LANES;
        }
        &mut self.storage[self.start..][..length]
    }
}

/// A transformed polynomial, or a product that is ready to read. Reusing one saves the cost of fresh memory.
#[derive(Default)]
pub(crate) struct Spectrum {
    channels: [Channel; 2 * MOST_PRIMES],
    length: usize,
}

impl Spectrum {
    /// With room for channels of this length, so that it need not move as it grows.
    pub(crate) fn with_room(primes: usize, length: usize) -> Self {
        let mut spectrum = Self::default();
        for channel in &mut spectrum.channels[..2 * primes] {
            channel.values_mut(length);
        }
        spectrum
    }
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
    backend: Backend,
}

impl Convolver {
    /// On the first few lane primes, for channels up to `longest`.
    pub(crate) fn new(primes: usize, longest: usize, backend: Backend) -> Self {
        Self::on_primes(lane_primes().take(primes).collect(), longest, backend)
    }

    /// Each prime is below 2^50, and 1 modulo `2 * longest`.
    pub(crate) fn on_primes(primes: Vec<u64>, longest: usize, backend: Backend) -> Self {
        let both = |&prime: &u64| [false, true].map(|inverted| Twiddles::new(prime, longest, inverted, backend));
        let twiddles = primes.iter().map(both).collect();
        let mut inverses = [[0.0; MOST_PRIMES]; MOST_PRIMES];
        for (i, &prime) in primes.iter().enumerate() {
            for (inverse, &earlier) in inverses[i].iter_mut().zip(&primes[..i]) {
                *inverse = balanced(inverse_mod(earlier, prime).expect("the primes differ"), prime);
            }
        }
        Self { primes, twiddles, inverses, backend }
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
        let (lows, highs) = terms.split_at(terms.len().min(length));
        self.on_each_channel(spectrum, length, 1 + usize::from(product.is_some()), budget, |index, values| {
            let sign = if index % 2 == 0 { 1.0 } else { -1.0 };
            let (sums, paired) = (&mut values[..highs.len()], &lows[..highs.len()]);
            on_lanes!(self.backend, _ => for i in 0..highs.len() {
                sums[i] = paired[i] + sign * highs[i];
            });
            values[highs.len()..lows.len()].copy_from_slice(&lows[highs.len()..]);
            values[lows.len()..].fill(0.0);
            self.twiddles[index / 2][0].forward(values, index % 2);
            product.into_iter().for_each(|product| self.multiply_channel(index, values, product));
        })
    }

    /// Multiplies spectra of one length, and transforms the result back, ready to read.
    pub(crate) fn multiply(&self, spectrum: &mut Spectrum, product: Product<'_>, budget: &Budget<'_>) -> Result<()> {
        let length = if let Product::Sum(pairs) = product { pairs[0].0.length } else { spectrum.length };
        self.on_each_channel(spectrum, length, 1, budget, |index, values| self.multiply_channel(index, values, product))
    }

    fn multiply_channel(&self, index: usize, values: &mut [f64], product: Product<'_>) {
        let prime = self.primes[index / 2];
        on_lanes!(self.backend, lanes => pointwise(Field::uniform(lanes, prime), values, product, index));
        self.twiddles[index / 2][1].inverse(values, index % 2);
    }

    /// `work` takes about as long as so many transforms.
    fn on_each_channel(
        &self,
        spectrum: &mut Spectrum,
        length: usize,
        transforms: usize,
        budget: &Budget<'_>,
        work: impl Fn(usize, &mut [f64]) + Sync,
    ) -> Result<()> {
        spectrum.length = length;
        let channels = spectrum.channels[..2 * self.primes.len()].iter_mut().enumerate();
        let seconds = (channels.len() * transforms) as f64 * channel_seconds(length as f64, self.backend);
        // A short transform is a single step of its caller, which checks the limits.
        if Meter::steps_at_a_stretch(seconds) > 1 {
            channels.for_each(|(index, channel)| work(index, channel.values_mut(length)));
            return Ok(());
        }
        let checked = |(index, channel): (usize, &mut Channel)| {
            work(index, channel.values_mut(length));
            budget.check()
        };
        budget.map(channels, Cost { seconds, bytes: 0.0 }, checked).map(drop)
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
            let factors = other.channels[channel].values(length);
            for i in places::<L>(length) {
                let value = field.reduce(lanes.load(&values[i..]));
                lanes.store(field.mul(value, lanes.load(&factors[i..])), &mut values[i..]);
            }
        }
        Product::Sum(pairs) => {
            for (part, sums) in values.chunks_mut(GATHERED).enumerate() {
                sums.fill(0.0);
                for (a, b) in pairs {
                    let a = &a.channels[channel].values(length)[part * GATHERED..][..sums.len()];
                    let b = &b.channels[channel].values(length)[part * GATHERED..][..sums.len()];
                    for i in places::<L>(sums.len()) {
                        let product = field.mul(field.reduce(lanes.load(&a[i..])), lanes.load(&b[i..]));
                        lanes.store(field.reduce(lanes.load(&sums[i..]) + product), &mut sums[i..]);
                    }
                }
            }
        }
    }
}
