//! The recurrence c(n) = Σ c(n − a), on just the totals that some sequence reaches.
//!
//! Each such total is an earlier one plus a move. So merging one shifted copy of the list for each move gives them in
//! rising order, at k steps for each total. It is best where the moves are large and a way holds few of them.

use dashu_int::UBig;

use crate::arith::big;
use crate::count::route::{Estimate, Job, Prepared, Route};
use crate::error::Result;
use crate::model::Method;
use crate::problem::Feature::Order;
use crate::runtime::{Budget, Meter, costs};

pub(in crate::count) const ROUTE: Route = Route::new(Method::Table, &[Order], estimate, prepare);

/// With a smaller move, this many totals are reached that the window is quicker.
const LEAST_MOVE: u8 = 8;

/// One move at one total, where the total and its count together are `words` long: three comparisons and two sums.
fn step_seconds(words: f64) -> f64 {
    8.0 * costs::INLINE_OPERATION + costs::BIG_WORD * words
}

/// A bound on the number of totals up to the largest target that are reached.
fn most_reached(job: &Job<'_>) -> f64 {
    let (values, largest) = (job.problem.values(), &job.demand.largest);
    let smallest = &job.problem.moves[0].value;
    // The mixes' unit cubes fit in a simplex: its volume is (n + Σ a)^k / (k!·∏ a).
    let side = big::log2(&(values.clone().sum::<UBig>() + largest));
    let mixes: f64 = values.clone().zip(1u32..).map(|(a, i)| side - big::log2(a) - f64::from(i).log2()).sum();
    // The totals of l moves are multiples of the moves' spacing apart, and span at most l times the moves' span.
    let offsets: Vec<UBig> = values.map(|a| a - smallest).collect();
    let span = big::approx(&(&offsets[offsets.len() - 1] / big::quick_common_divisor(&offsets)));
    let longest = (big::log2(largest) - big::log2(smallest)).exp2();
    mixes.exp2().min((longest + 1.0) * (1.0 + longest * span / 2.0)).min(big::approx(largest) + 1.0)
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    if !job.problem.ordered || job.problem.moves[0].value < UBig::from(LEAST_MOVE) {
        return None;
    }
    let (totals, moves) = (most_reached(job), job.problem.moves.len() as f64);
    let bits = job.answer_bits() + big::log2(&job.demand.largest);
    let (bytes, printing) = ((totals + moves) * (112.0 + bits / 7.0), job.printing());
    let setup = totals * moves * step_seconds(bits / 64.0) + bytes * costs::FRESH_BYTE / 2.0;
    // A target is found by bisection.
    let each = 20.0 * costs::INLINE_OPERATION + printing.seconds;
    let estimate = Estimate { setup, each, bytes: bytes + printing.bytes, threads: 1.0 };
    Some(if setup.is_finite() { estimate } else { Estimate::OUT_OF_REACH })
}

fn prepare(job: &Job<'_>, _: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let copies = job.problem.values().map(|value| Shifted { value: value.clone(), place: 0, total: value.clone() });
    // A vector that grows is held twice for a moment, whereas spare room is never touched.
    let mut reached = Vec::with_capacity(most_reached(job) as usize + 1);
    reached.push((UBig::ZERO, big::reduce(UBig::ONE, job.modulus)));
    Ok(Box::new(Sparse { copies: copies.collect(), reached, modulus: job.modulus.cloned() }))
}

/// The list of totals, shifted by one move.
struct Shifted {
    value: UBig,
    /// The first entry that is not yet merged, and its total after the shift.
    place: usize,
    total: UBig,
}

struct Sparse {
    copies: Vec<Shifted>,
    /// Each total and its count, rising.
    reached: Vec<(UBig, UBig)>,
    modulus: Option<UBig>,
}

impl Sparse {
    fn extend_to(&mut self, target: &UBig, meter: &mut Meter<'_>) -> Result<()> {
        let Self { copies, reached, modulus } = self;
        while let Some(next) = copies.iter().map(|copy| &copy.total).min().filter(|&next| next <= target).cloned() {
            let count: UBig = copies.iter().filter(|copy| copy.total == next).map(|copy| &reached[copy.place].1).sum();
            meter.spend(copies.len() as f64 * step_seconds((count.as_words().len() + next.as_words().len()) as f64))?;
            reached.push((next.clone(), big::reduce(count, modulus.as_ref())));
            for copy in copies.iter_mut().filter(|copy| copy.total == next) {
                copy.place += 1;
                copy.total = &reached[copy.place].0 + &copy.value;
            }
        }
        Ok(())
    }
}

impl Prepared for Sparse {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let mut meter = Meter::new(budget);
        for target in targets {
            self.extend_to(target, &mut meter)?;
            let found = self.reached.binary_search_by(|(total, _)| total.cmp(target));
            counts.push(found.map_or(UBig::ZERO, |place| self.reached[place].1.clone()));
        }
        Ok(())
    }
}
