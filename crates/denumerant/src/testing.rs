//! What the tests share: seeded settings, generators that favour edges, and oracles too plain to be wrong.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};

use dashu_int::UBig;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::runtime::Backend;
use crate::{Bounds, Event, Limits, Method, Move, Moves, Natural, Question};

/// Settings for so many seeded cases. `DENUMERANT_EFFORT=100` runs a hundred times as many, from another seed.
pub(crate) fn cases(cases: u32) -> ProptestConfig {
    let effort: u32 = std::env::var("DENUMERANT_EFFORT").ok().and_then(|text| text.parse().ok()).unwrap_or(1);
    let rng_seed = RngSeed::Fixed(effort.into());
    ProptestConfig { cases: cases * effort, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// So many seeded values, for a test that looks at its cases together.
pub(crate) fn samples<S: Strategy>(strategy: S, how_many: u32) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::new(cases(how_many));
    (0..runner.config().cases).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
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

/// A stock or a length of any form, with ends up to about `most`.
pub(crate) fn bounds(most: u64) -> impl Strategy<Value = Bounds> {
    let between = |least: u64, more: Option<u64>| Bounds::between(least.into(), more.map(|more| (least + more).into()));
    prop_oneof![
        3 => Just(Bounds::ANY),
        3 => (0..=most).prop_map(Bounds::at_most),
        1 => (0..=most).prop_map(Bounds::exactly),
        2 => (0..=most / 2, prop::option::of(0..=most)).prop_map(move |(least, more)| between(least, more)),
    ]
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

/// A question of any kind that is large enough for memory to matter, with one target or hundreds, in rising order.
pub(crate) fn large_question() -> impl Strategy<Value = (Question, Vec<UBig>)> {
    let values = prop_oneof![
        prop::collection::vec(edgy(40), 1..9),
        prop::collection::vec(edgy(100_000), 2..7),
        prop::collection::vec(edgy(3000), 5..200),
        (edgy(3), edgy(800)).prop_map(|(first, moves)| (first..first + moves).collect()),
    ];
    let stock = prop::option::weighted(0.35, (edgy(40), 1..4usize));
    let length = (0..7u8, edgy(600)).prop_map(|(kind, length)| match kind {
        0 => Bounds::exactly(length),
        1 => Bounds::at_most(length),
        2 => Bounds::new(length, None).unwrap(),
        _ => Bounds::ANY,
    });
    let first = (edgy(1 << 16), prop::sample::select(&[0, 0, 8, 40, 300][..]));
    let spacing = (prop_oneof![Just(1), 100..600u64], edgy(50));
    (values, stock, length, any::<bool>(), modulus(), first, spacing).prop_map(
        |(values, stock, length, ordered, modulus, (first, shift), (targets, step))| {
            let stocked = |(place, value)| match stock {
                Some((most, every)) if place % every == 0 => Move::new(value).with_stock(Bounds::at_most(most)),
                _ => Move::new(value),
            };
            let question = Question::new(Moves::new(values.into_iter().enumerate().map(stocked)).unwrap());
            let question = Question { modulus: modulus.map(Natural), ..question.length(length).ordered(ordered) };
            (question, (0..targets).map(|place| (UBig::from(first) << shift) + place * step).collect())
        },
    )
}

/// Enough of a question with many moves to tell what kind it is.
pub(crate) fn outline(question: &Question) -> String {
    let Question { moves, ordered, length, modulus, method, .. } = question;
    let (count, first) = (moves.as_slice().len(), moves.as_slice().iter().take(8));
    let first = Vec::from_iter(first.map(|item| format!("{}:{}", item.value(), item.stock()))).join(",");
    format!("{method} for {count} moves from {first}, length {length}, ordered: {ordered}, modulo {modulus:?}")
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

/// The number of sequences for each total up to `largest`.
pub(crate) fn plain_recurrence(moves: &[u64], largest: u64, modulus: Option<&UBig>) -> Vec<UBig> {
    let mut row = vec![crate::arith::big::reduce(UBig::ONE, modulus)];
    for total in 1..=largest {
        let earlier = moves.iter().filter_map(|&a| total.checked_sub(a)).map(|rest| &row[rest as usize]);
        row.push(crate::arith::big::reduce(earlier.sum(), modulus));
    }
    row
}

/// Holds `method` to the plain table at `targets`.
pub(crate) fn assert_agrees_with_plain_table(method: Method, moves: &[u64], targets: &[u64], modulus: Option<&UBig>) {
    let table = plain_table(moves, *targets.iter().max().unwrap());
    let table = Vec::from_iter(table.into_iter().map(|count| crate::arith::big::reduce(count, modulus)));
    assert_agrees_with(&table, &question(moves, method, modulus), targets, 20);
}

/// Holds a question to `table`, which ends at its largest target, on every back end: for that target alone, for `targets`
/// as a list and as a stream, and for a range of so many steps.
pub(crate) fn assert_agrees_with(table: &[UBig], question: &Question, targets: &[u64], range: u64) {
    let (largest, amounts) = (table.len() as u64 - 1, Vec::from_iter(targets.iter().map(|&target| target.into())));
    let (first, expected) =
        (largest.saturating_sub(range), targets.iter().map(|&target| table[target as usize].clone()));
    for limits in on_every_backend() {
        let (context, question) =
            (format!("{} on {:?}", outline(question), limits.backend), question.clone().limits(limits));
        let (mut counter, digits) = (question.counter().unwrap(), |count: crate::Result<Natural>| count.unwrap().0);
        assert_eq!(digits(question.count(largest)), table[largest as usize], "{context}, at {largest}");
        assert!(counter.each(&amounts).map(digits).eq(expected.clone()), "{context}, for the list {targets:?}");
        let range = counter.range(&crate::Targets::range(first, largest, 1).unwrap()).map(digits);
        assert!(range.eq(table[first as usize..].iter().cloned()), "{context}, from {first} to {largest}");
        let stream = targets.iter().map(|&target| digits(counter.count(target)));
        assert!(stream.eq(expected.clone()), "{context}, for the stream {targets:?}");
    }
}

/// The bytes of small buffers that no estimate needs to count.
pub(crate) const MEMORY_SLACK: f64 = (64 << 10) as f64;

/// Raises the limit of memory from next to nothing until `work` is no longer refused, and holds each peak to its limit.
pub(crate) fn assert_keeps_to_memory(question: &Question, work: impl Fn(&Question) -> crate::Result<()>) {
    for bytes in std::iter::successors(Some(1 << 14), |bytes| Some(bytes + bytes / 4)) {
        let limits = Limits::default().max_memory(Some(bytes)).threads(std::num::NonZeroUsize::new(1));
        let question = question.clone().limits(limits);
        let (result, peak) = with_peak_bytes(|| work(&question));
        assert!(peak <= bytes as f64 + MEMORY_SLACK, "{peak} bytes, not {bytes}: {}", outline(&question));
        let Err(error) = result else { return };
        assert!(error.is_over_limit() && bytes < 1 << 30, "{error}");
    }
}

/// What `work` gives, and the most bytes that it held at once on this thread.
pub(crate) fn with_peak_bytes<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
    (result.unwrap(), peak as f64)
}

/// Long work is cancelled at its first report of progress, to keep the tests quick.
pub(crate) const CANCEL: ControlFlow<()> = ControlFlow::Break(());

/// The same limits, with a watcher that passes on all that it is told, and answers each report of progress as given.
pub(crate) fn listening(limits: Limits, on_progress: ControlFlow<()>) -> (Limits, Receiver<String>) {
    let (sender, heard) = mpsc::channel();
    let limits = limits.watch(move |event| {
        drop(match event {
            Event::Progress { .. } => return on_progress,
            Event::Advice(advice) => sender.send(advice.to_string()),
            Event::Detail(text) | Event::Notice(text) => sender.send(text.to_string()),
        });
        ControlFlow::Continue(())
    });
    (limits, heard)
}

/// One thread and so much memory.
pub(crate) fn tight(bytes: u64) -> Limits {
    Limits::default().max_memory(Some(bytes)).threads(Some(NonZeroUsize::MIN))
}

thread_local! {
    /// While it is set, every problem has a feature that no method declares.
    pub(crate) static HAS_UNDECLARED_FEATURE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}
