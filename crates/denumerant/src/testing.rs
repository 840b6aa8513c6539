//! What the tests share: seeded settings, generators that favour edges, and oracles too plain to be wrong.

use dashu_int::UBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::runtime::Backend;
use crate::{Limits, Method, Moves, Natural, Question};

/// Settings for so many seeded cases. `DENUMERANT_EFFORT=100` runs a hundred times as many, from another seed.
pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let effort: u32 = std::env::var("DENUMERANT_EFFORT").ok().and_then(|text| text.parse().ok()).unwrap_or(1);
    let rng_seed = RngSeed::Fixed(effort.into());
    ProptestConfig { cases: cases * effort, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The default limits on each back end that this machine has.
pub(crate) fn on_every_backend() -> impl Iterator<Item = Limits> {
    Backend::all().map(|backend| Limits { backend: Some(backend), ..Limits::default() })
}

/// A number in `1..=most`: often tiny, near a power of two, or rich in divisors.
pub(crate) fn edgy(most: u64) -> impl Strategy<Value = u64> + Clone {
    let near_power = (0..=most.ilog2(), 0..3u64).prop_map(|(power, offset)| (1 << power) + offset - 1);
    let smooth = (0..4u32, 0..3u32, 0..2u32).prop_map(|(a, b, c)| 2u64.pow(a) * 3u64.pow(b) * 5u64.pow(c));
    prop_oneof![3 => 1..=most, 1 => 1..=6u64, 1 => near_power, 1 => smooth].prop_map(move |n| n.clamp(1, most))
}

/// No modulus, or one at the edge of some word size.
pub(crate) fn modulus() -> impl Strategy<Value = Option<UBig>> {
    let near_power = (prop::sample::select(&[1, 30, 31, 32, 50, 62, 63, 64, 100][..]), 0..3u8);
    prop::option::of(prop_oneof![
        near_power.prop_map(|(power, offset)| (UBig::ONE << power) + offset - 1u8),
        prop::sample::select(&[6u64, 7, 30, 998_244_353, 1_000_000_007][..]).prop_map(UBig::from),
    ])
}

/// A plain question, to be answered by `method`.
pub(crate) fn question(moves: &[u64], method: Method, modulus: Option<&UBig>) -> Question {
    let question = Question::new(Moves::new(moves.iter().copied()).unwrap()).method(method);
    Question { modulus: modulus.cloned().map(Natural), ..question }
}

/// The number of mixes for each total up to `largest`.
pub(crate) fn plain_table(moves: &[u64], largest: u64) -> Vec<UBig> {
    let mut row = vec![UBig::ZERO; largest as usize + 1];
    row[0] = UBig::ONE;
    for &a in moves {
        for total in a as usize..row.len() {
            row[total] = &row[total] + &row[total - a as usize];
        }
    }
    row
}

/// Holds `method` to the plain table at `targets`: on every back end, one by one, as a list and as a range.
pub(crate) fn assert_agrees_with_plain_table(method: Method, moves: &[u64], targets: &[u64], modulus: Option<&UBig>) {
    let largest = *targets.iter().max().unwrap();
    let table = plain_table(moves, largest);
    let expected = |target: u64| Natural(crate::arith::big::reduce(table[target as usize].clone(), modulus));
    let amounts: Vec<crate::Amount> = targets.iter().map(|&target| target.into()).collect();
    let range = crate::Targets::range(largest.saturating_sub(20), largest, 1).unwrap();
    for limits in on_every_backend() {
        let context = format!("{method} on {:?} for {moves:?} modulo {modulus:?}", limits.backend);
        let question = question(moves, method, modulus).limits(limits);
        let mut counter = question.counter().unwrap();
        assert_eq!(question.count(largest).unwrap(), expected(largest), "{context}, at {largest}");
        for (&target, count) in targets.iter().zip(counter.each(&amounts)) {
            assert_eq!(count.unwrap(), expected(target), "{context}, at {target} in a list");
        }
        for (target, count) in (largest.saturating_sub(20)..).zip(counter.range(&range)) {
            assert_eq!(count.unwrap(), expected(target), "{context}, at {target} in a range");
        }
        for &target in targets {
            assert_eq!(counter.count(target).unwrap(), expected(target), "{context}, at {target} in a stream");
        }
    }
}

/// What `work` gives, and the most bytes that it held at once on this thread.
pub(crate) fn with_peak_bytes<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
    (result.unwrap(), peak as f64)
}
