//! Halving in two variables, for mixes of a given length at huge targets.
//!
//! The mixes of length L and total n are the coefficient of y^L·x^n in 1 / ∏ (1 − y·x^a). Multiplying above and below
//! by every 1 + y·x^a makes the denominator even in both variables, so n and L halve together. A step costs about
//! 3·k²·S additions for each modulus, for k moves of sum S.
//!
//! "At most L" is "exactly L" with a further move of value 0, and stock is inclusion–exclusion.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::arith::binomials::{self, Sign};
use crate::arith::residue_system::{ResidueSystem, Shape};
use crate::arith::ring::{Ring, Word};
use crate::count::numerator;
use crate::count::route::{Estimate, Job, Prepared, Route};
use crate::error::Result;
use crate::model::Method;
use crate::problem::Feature::{Length, Stock};
use crate::runtime::{Budget, Cost, Meter, costs};

pub(in crate::count) const MIXES_BY_LENGTH: Route = Route::new(Method::Halving, &[Length, Stock], estimate, prepare);

/// A count as a signed sum of counts of one exact length each, without stock.
struct Expansion {
    /// The values, each less `lowered`, in rising order.
    moves: Vec<usize>,
    lowered: UBig,
    /// Each length, and whether it is subtracted.
    lengths: Vec<(UBig, bool)>,
    /// For each stock, the factor 1 − y^uses·x^total, packed as total·2^packing + uses.
    factors: Vec<UBig>,
    packing: usize,
    /// The largest packed power that can matter.
    largest: UBig,
}

impl Expansion {
    fn of(job: &Job<'_>) -> Option<Self> {
        let (problem, smallest) = (job.problem, &job.problem.moves[0].value);
        let (least, most) = (problem.length.least(), problem.length.most());
        let is_exact = most == Some(least);
        let longest = most.cloned().unwrap_or_else(|| &job.demand.largest / smallest);
        let shorter = (!is_exact && !least.is_zero()).then(|| (least - UBig::ONE, true));

        // At an exact length, every move can be lowered by the smallest.
        let lowered = if is_exact { smallest.clone() } else { UBig::ZERO };
        let values = problem.values().map(|value| u32::try_from(value - &lowered).ok().map(|value| value as usize));
        let moves = (!is_exact).then_some(Some(0)).into_iter().chain(values).collect::<Option<_>>()?;

        let excesses = problem.moves.iter().filter_map(|item| Some((item.stock.most()? + UBig::ONE, &item.value)));
        let packing = excesses.clone().map(|(uses, _)| uses).sum::<UBig>().bit_len();
        let stocked = problem.moves.iter().filter(|item| item.stock.most().is_some()).count();
        if stocked.saturating_mul(packing) > numerator::MOST_FACTOR_BITS {
            return None;
        }
        let mut factors: Vec<UBig> = excesses.map(|(uses, value)| ((&uses * value) << packing) + uses).collect();
        factors.sort_unstable();
        let largest = ((&job.demand.largest + UBig::ONE) << packing) - UBig::ONE;
        Some(Self {
            moves,
            lowered,
            lengths: [(longest, false)].into_iter().chain(shorter).collect(),
            factors,
            packing,
            largest,
        })
    }

    /// The cost and the cells written, for one exact length and one modulus.
    fn work(&self, job: &Job<'_>, shape: Shape) -> (Cost, f64) {
        let (k, sum) = (self.moves.len() as f64, self.moves.iter().map(|&a| a as f64).sum::<f64>());
        let (row, steps) = (2.0 * sum + 2.0, big::log2(&job.demand.largest) + 1.0);
        let rows = big::approx(&self.lengths[0].0) + 1.0;
        let bytes = rows.min(2.0 * k + 1.0) * row * shape.word_bytes();
        let cells = steps * k * rows.min(1.5 * k) * row;
        let seconds = cells * shape.word_bytes() * costs::pass_byte(bytes);
        // Each step also picks out the cells of one parity singly, and starts a pass for each move.
        let picking = steps * k * (sum * costs::WORD_STEP + costs::BIG_OPERATION);
        (Cost { seconds: seconds + picking, bytes }, cells)
    }
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    if !job.features.has(Length) {
        return None;
    }
    let Some(expansion) = Expansion::of(job) else { return Some(Estimate::OUT_OF_REACH) };
    let shape = Shape::of(job.bits, job.modulus);
    let (one, terms) = (expansion.work(job, shape).0, numerator::most_terms(&expansion.factors, &expansion.largest));
    Some(Estimate {
        setup: shape.setup_seconds() + terms * expansion.factors.len() as f64 * numerator::TERM_SECONDS,
        each: shape.moduli * terms * expansion.lengths.len() as f64 * one.seconds + shape.combine_seconds(),
        bytes: one.bytes + terms * numerator::term_bytes(&expansion.factors, &expansion.largest),
        threads: shape.moduli * job.demand.targets,
    })
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let expansion = Expansion::of(job).expect("the estimate was finite");
    let terms = numerator::expand(&expansion.factors, &expansion.largest, budget)?;
    let (one, cells) = expansion.work(job, Shape::of(job.bits, job.modulus));
    Ok(Box::new(ByLength { expansion, terms, one, cells, system: ResidueSystem::new(job.bits, job.modulus) }))
}

struct ByLength {
    expansion: Expansion,
    terms: Vec<numerator::Term>,
    /// The cost of one exact length for one modulus, and the cells that are written for it.
    one: Cost,
    cells: f64,
    system: ResidueSystem,
}

impl Prepared for ByLength {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (system, cost) = (&self.system, Cost { seconds: self.one.seconds * self.terms.len() as f64, ..self.one });
        counts.extend(match system.is_narrow() {
            true => system.count_each::<u32, _>(targets, cost, budget, |ring, n| self.residue(ring, n, budget))?,
            false => system.count_each::<u64, _>(targets, cost, budget, |ring, n| self.residue(ring, n, budget))?,
        });
        Ok(())
    }
}

impl ByLength {
    fn residue<W: Word>(&self, ring: Ring<W>, target: &UBig, budget: &Budget<'_>) -> Result<W> {
        let Expansion { moves, lowered, lengths, packing, .. } = &self.expansion;
        let (mut sum, mut meter) = ([W::default()], Meter::with_step(budget, self.one.seconds / self.cells));
        for term in &self.terms {
            let (uses, total) = term.power.clone().split_bits(*packing);
            for (length, is_subtracted) in lengths.iter().filter(|(length, _)| *length >= uses) {
                let length = length - &uses;
                if let Ok(target) = UBig::try_from(IBig::from(target.clone()) - &total - &length * lowered) {
                    let coefficient = if *is_subtracted { -&term.coefficient } else { term.coefficient.clone() };
                    let count = exactly(ring, moves, &target, &length, &mut meter)?;
                    ring.add_multiple(&mut sum, &[count], ring.residue(&coefficient));
                }
            }
        }
        Ok(sum[0])
    }
}

/// The mixes of exactly `length` of `moves` that total `target`. Row j of the grid holds the coefficient of y^j.
fn exactly<W: Word>(ring: Ring<W>, moves: &[usize], target: &UBig, length: &UBig, meter: &mut Meter<'_>) -> Result<W> {
    let half = moves.iter().sum::<usize>() + 1;
    let width = 2 * half;
    let shifts: Vec<usize> = moves.iter().map(|a| width + a).collect();
    let rows = usize::try_from(length).unwrap_or(usize::MAX).min(2 * moves.len()) + 1;
    let mut grid = Vec::with_capacity(rows * width);
    grid.resize(width, W::default());
    grid[0] = ring.one();
    for bit in 0..target.bit_len().max(length.bit_len()) {
        let is_short = length.bit_len().saturating_sub(bit) < 32;
        let most_rows = if is_short { usize::try_from(length >> bit).expect("it is short") + 1 } else { usize::MAX };
        // A row's degree stays under its width, so nothing spills into the next.
        let cells = (grid.len() / width + moves.len()).min(most_rows) * width;
        binomials::multiply(&mut grid, ring, Sign::Plus, &shifts, cells, meter)?;
        let (row_parity, column_parity) = (usize::from(length.bit(bit)), usize::from(target.bit(bit)));
        let rows = (grid.len() / width - row_parity).div_ceil(2);
        for row in 0..rows {
            let from = (2 * row + row_parity) * width + column_parity;
            for column in 0..half {
                grid[row * width + column] = grid[from + 2 * column];
            }
            grid[row * width + half..][..half].fill(W::default());
        }
        grid.truncate(rows * width);
    }
    Ok(grid[0])
}
