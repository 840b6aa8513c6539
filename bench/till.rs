//! How long the library takes to pay from a till, set-up included: `cargo bench -p denumerant-bench --bench till`.
//!
//! Each trial is a fresh till of ten denominations with seeded stock, and a target up to 500.00. The clock covers reading
//! the moves and the target from text, the set-up and the answer. A plain dynamic program answers the same trial, and
//! must agree. The run fails if a median misses the goal.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use denumerant::{Amount, Question};

const TRIALS: usize = 400;
const MOST_CENTS: usize = 50_000;
const GOAL: Duration = Duration::from_micros(100);

/// The denominations in cents, and what prices are rounded to.
const CURRENCIES: [(&str, [usize; 10], usize); 3] = [
    ("dollars", [10_000, 5000, 2000, 1000, 500, 100, 25, 10, 5, 1], 1),
    ("euros", [5000, 2000, 1000, 500, 200, 100, 50, 20, 10, 5], 5),
    ("odd values", [9973, 4999, 2003, 997, 499, 211, 97, 23, 7, 3], 1),
];

/// The most in stock of each denomination, and one in how many has run out.
const DRAWERS: [(&str, usize, usize); 2] = [("full", 40, 20), ("low", 8, 4)];

/// A linear congruential generator, so that every run has the same trials.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }
}

fn money(cents: usize) -> String {
    format!("{}.{:02}", cents / 100, cents % 100)
}

fn by_library(moves: &str, target: &str) -> denumerant::Result<Option<u64>> {
    let way = Question::new(moves.parse()?).fewest(target.parse::<Amount>()?)?;
    Ok(way.and_then(|way| way.length().to_u64()))
}

/// The usual table, with each stock split into batches of 1, 2, 4, …. It finds the length alone.
fn by_table(till: &[(usize, usize)], target: usize) -> Option<u64> {
    let mut fewest = vec![u32::MAX; target + 1];
    fewest[0] = 0;
    for &(value, mut stock) in till {
        let mut batch = 1;
        while stock > 0 {
            batch = batch.min(stock);
            for total in (batch * value..=target).rev() {
                fewest[total] = fewest[total].min(fewest[total - batch * value].saturating_add(batch as u32));
            }
            (stock, batch) = (stock - batch, 2 * batch);
        }
    }
    (fewest[target] != u32::MAX).then_some(fewest[target].into())
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    times.push(started.elapsed());
    result
}

fn main() -> denumerant::Result<ExitCode> {
    let (mut dice, mut is_met) = (Dice(1), true);
    println!("| till | payable | median | 99th percentile | plain table's median | ratio |\n|---|--:|--:|--:|--:|--:|");
    for (currency, values, rounding) in CURRENCIES {
        for (drawer, most, one_in) in DRAWERS {
            let (mut ours, mut plain, mut payable) = (Vec::new(), Vec::new(), 0);
            for _ in 0..TRIALS {
                let till = values.map(|value| (value, if dice.below(one_in) == 0 { 0 } else { 1 + dice.below(most) }));
                let target = (1 + dice.below(MOST_CENTS / rounding)) * rounding;
                let moves = till.map(|(value, stock)| format!("{}:{stock}", money(value))).join(",");
                let target_text = money(target);
                let length = timed(&mut ours, || by_library(&moves, &target_text))?;
                assert_eq!(length, timed(&mut plain, || by_table(&till, target)), "{target_text} from {moves}");
                payable += usize::from(length.is_some());
            }
            ours.sort_unstable();
            plain.sort_unstable();
            let (median, slow, table) = (ours[TRIALS / 2], ours[TRIALS * 99 / 100], plain[TRIALS / 2]);
            let (share, ratio) = (100 * payable / TRIALS, table.div_duration_f64(median));
            println!("| {currency}, {drawer} | {share}% | {median:.1?} | {slow:.0?} | {table:.0?} | {ratio:.0}× |");
            is_met &= median < GOAL;
        }
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
