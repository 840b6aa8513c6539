//! Doubling on residues: any target modulo any number, or exactly on many primes.
//!
//! With S = Σ x^a and a block as wide as the largest move, advancing A passes the counts q = A/Q modulo x^block, and
//! leaves the second block of A + S·q. So a doubling is three products, whatever the number of moves, and a target n
//! takes log₂n doublings. A few targets that lie far apart are each quicker to find [alone](super::lone).

use dashu_int::UBig;

use super::tail::{Pace, Tail, TailReader};
use super::{lags, lone};
use crate::arith::big;
use crate::arith::ntt::{Product, Spectrum};
use crate::arith::polynomial::power_series::{Recurrence, Workspace};
use crate::arith::polynomial::{Algebra, Big, Domain, Extent, Moduli, Small};
use crate::count::route::{Access, Estimate, Job, Prepared, Route};
use crate::error::Result;
use crate::model::Method;
use crate::problem::Feature::Order;
use crate::runtime::{Budget, Cost, costs};

pub(in crate::count) const ROUTE: Route = Route::new(Method::Halving, &[Order], estimate, prepare);

/// A long range slides at least this far at a time, so that the cost of a call is shared.
const RANGE_BLOCK: usize = 128;
/// What a doubling or a slide takes besides its transforms: calls, copies and looks at the clock.
const STEP_SECONDS: f64 = 400.0 * costs::WORD_STEP;
/// The roots of unity for one modulus.
const TABLE_SECONDS: f64 = 3300.0 * costs::MODULAR_PRODUCT;
/// Finding a target's place among the counts that a reader holds.
const READ_SECONDS: f64 = 10.0 * costs::INLINE_OPERATION;

struct ResidueScheme {
    domain: Domain,
    extent: Extent,
    /// Whether each target is found alone, with no tail.
    is_lone: bool,
    /// The pace and the set-up, each for one modulus.
    pace: Pace,
    per_modulus: Cost,
    estimate: Estimate,
}

impl ResidueScheme {
    fn cheapest(job: &Job<'_>) -> Option<Self> {
        let domains = [Some(Domain::Exact { bits: job.bits }), job.modulus.cloned().map(Domain::Modulo)];
        let seconds = |scheme: &Self| scheme.estimate.seconds(job.demand.targets);
        let schemes = domains
            .into_iter()
            .flatten()
            .flat_map(|domain| [Self::of(job, domain.clone(), false), Self::of(job, domain, true)]);
        schemes.flatten().min_by(|a, b| seconds(a).total_cmp(&seconds(b)))
    }

    fn of(job: &Job<'_>, domain: Domain, is_lone: bool) -> Option<Self> {
        let demand = Some(&job.demand).filter(|demand| !is_lone || demand.access == Access::Once)?;
        let largest_move = u32::try_from(job.problem.values().next_back()?).ok()? as usize;
        let is_long_range = demand.access == Access::Rising && demand.targets > 1e4 && domain.is_small();
        let block = if is_lone {
            lone::block(largest_move)
        } else {
            largest_move.max(if is_long_range { RANGE_BLOCK } else { 2 })
        };
        let extent = Extent { block, products: block.checked_mul(4)?.max(64) };
        let prices = domain.prices(extent, job.backend)?;
        let extent = Extent { block: prices.block, ..extent };

        let doublings = (big::log2(&demand.largest) - (prices.block as f64).log2() + 0.5).max(0.0);
        let (pace, setup_transforms, spectra) = if is_lone {
            // The sums of products take as long as one more transform. The last halvings shrink, to one in all.
            let halving = 7.0 * prices.transform;
            let jump = doublings * halving + (big::log2(&demand.largest).max(0.0) + 1.0) * 2.0 * STEP_SECONDS;
            (Pace { jump: jump + halving, slide: f64::INFINITY }, 1.0, lone::SPECTRA + 1.5)
        } else {
            let slide = 4.0 * prices.transform + STEP_SECONDS;
            let doubling = 6.0 * prices.transform + STEP_SECONDS;
            (Pace { jump: doublings * doubling + 2.0 * slide, slide: slide / prices.block as f64 }, 10.0, 6.5)
        };
        let per_modulus = Cost {
            seconds: setup_transforms * prices.transform + TABLE_SECONDS,
            bytes: spectra * prices.spectrum_bytes + 5.0 * prices.block as f64 * prices.coefficient_bytes,
        };
        let held = if demand.access == Access::Once { 1.0 } else { prices.moduli };
        let results = prices.moduli * prices.coefficient_bytes * 2.0 * demand.targets.min(4096.0);
        let printing = job.printing();
        let (shared, each) = pace.seconds(demand);
        let fresh_memory = held * per_modulus.bytes * costs::FRESH_BYTE;
        let estimate = Estimate {
            setup: prices.setup + prices.moduli * (per_modulus.seconds + shared) + fresh_memory,
            each: prices.moduli * (each + READ_SECONDS) + prices.combine + printing.seconds,
            bytes: held * per_modulus.bytes + results + printing.bytes + prices.setup_bytes,
            threads: prices.threads,
        };
        Some(Self { domain, extent, is_lone, pace, per_modulus, estimate })
    }
}

fn estimate(job: &Job<'_>) -> Option<Estimate> {
    job.problem.ordered.then(|| ResidueScheme::cheapest(job).map_or(Estimate::OUT_OF_REACH, |scheme| scheme.estimate))
}

fn prepare(job: &Job<'_>, budget: &Budget<'_>) -> Result<Box<dyn Prepared>> {
    let (scheme, lags) = ResidueScheme::cheapest(job).zip(lags(job)).expect("the estimate was finite");
    let (moduli, access) = (scheme.domain.moduli(job.modulus, budget)?, job.demand.access);
    let target_seconds = scheme.pace.seconds(&job.demand).1;
    Ok(match scheme.domain.is_small() {
        true => Box::new(Doubling::<Small> { scheme, lags, moduli, access, target_seconds, readers: Vec::new() }),
        false => Box::new(Doubling::<Big> { scheme, lags, moduli, access, target_seconds, readers: Vec::new() }),
    })
}

struct Doubling<A: Algebra> {
    scheme: ResidueScheme,
    lags: Vec<usize>,
    moduli: Moduli,
    access: Access,
    /// The time for one target and one modulus.
    target_seconds: f64,
    /// A reader for each modulus, from the first call on. None is kept for [`Access::Once`].
    readers: Vec<TailReader<ResidueTail<A>>>,
}

impl<A: Algebra> Prepared for Doubling<A> {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (ResidueScheme { extent, is_lone, pace, per_modulus, .. }, moduli) = (&self.scheme, &self.moduli.each);
        let begin = |modulus| TailReader::new(ResidueTail::new(&self.lags, modulus, *extent, budget)?, pace, budget);
        let read =
            |reader: &mut TailReader<ResidueTail<A>>| targets.iter().map(|total| reader.read(total, budget)).collect();
        let first = if self.readers.is_empty() { per_modulus.seconds + pace.jump } else { 0.0 };
        let seconds = moduli.len() as f64 * (first + self.target_seconds * targets.len() as f64);
        let rows = if self.access == Access::Once {
            let cost = Cost { seconds, bytes: budget.job_bytes(per_modulus.bytes, self.scheme.estimate.bytes) };
            budget.map_alike(moduli.iter(), cost, |modulus| {
                if !is_lone {
                    return read(&mut begin(modulus)?);
                }
                let algebra = A::new(modulus, *extent, budget.backend());
                targets.iter().map(|total| lone::count(&algebra, &self.lags, total, budget)).collect()
            })?
        } else {
            if self.readers.is_empty() {
                self.readers = budget.map(moduli.iter(), Cost { seconds, bytes: 0.0 }, begin)?;
            }
            budget.map(self.readers.iter_mut(), Cost { seconds, bytes: 0.0 }, read)?
        };
        self.moduli.combine::<A>(&rows, 0..targets.len(), counts, budget)
    }
}

struct ResidueTail<A: Algebra> {
    algebra: A,
    block: usize,
    /// The transforms of S and of the first block of 1/Q.
    moves: Spectrum,
    reciprocal: Spectrum,
    work: Spectrum,
    /// It has two blocks. Between steps, the first block holds the tail.
    numerator: Vec<A::Coefficient>,
    passed: Vec<A::Coefficient>,
}

impl<A: Algebra> ResidueTail<A> {
    fn new(lags: &[usize], modulus: &UBig, extent: Extent, budget: &Budget<'_>) -> Result<Self> {
        let (algebra, block) = (A::new(modulus, extent, budget.backend()), extent.block);
        let (mut moves, mut reciprocal) = (Spectrum::default(), Spectrum::default());
        let mut numerator = vec![A::Coefficient::default(); 2 * block];
        for equal in lags.chunk_by(|a, b| a == b) {
            numerator[equal[0]] = algebra.coefficient(equal.len() as i64);
        }
        algebra.transform(&numerator[..=block], block, None, &mut moves, budget)?;
        let mut passed = numerator[..block].to_vec();
        Workspace::default().solve(&algebra, Recurrence::Reciprocal, &mut passed, block, budget)?;
        algebra.transform(&passed, block, None, &mut reciprocal, budget)?;
        Ok(Self { algebra, block, moves, reciprocal, work: Spectrum::default(), numerator, passed })
    }

    /// Advances both blocks of the numerator by one block.
    fn advance(&mut self, budget: &Budget<'_>) -> Result<()> {
        let Self { algebra, block, moves, reciprocal, work, numerator, passed } = self;
        let (low, high) = numerator.split_at_mut(*block);
        algebra.transform(low, *block, Some(Product::Times(reciprocal)), work, budget)?;
        algebra.read(work, 0, passed, budget)?;
        algebra.transform(passed, *block, Some(Product::Times(moves)), work, budget)?;
        algebra.read(work, *block, low, budget)?;
        algebra.add(low, high);
        budget.check()
    }
}

impl<A: Algebra> Tail for ResidueTail<A> {
    type Count = A::Coefficient;

    fn width(&self) -> usize {
        self.block
    }

    fn restart(&mut self, total: usize, budget: &Budget<'_>) -> Result<()> {
        self.numerator.fill(A::Coefficient::default());
        if total == 0 {
            self.numerator[0] = self.algebra.coefficient(1);
            return Ok(());
        }
        self.numerator[self.block - total] = self.algebra.coefficient(1);
        self.advance(budget)
    }

    fn double(&mut self, by: usize, budget: &Budget<'_>) -> Result<()> {
        let Self { algebra, block, work, numerator, .. } = self;
        algebra.transform(&numerator[..*block], *block, Some(Product::Square), work, budget)?;
        // To advance by one less is to multiply by x first.
        numerator[0] = A::Coefficient::default();
        algebra.read(work, 0, &mut numerator[*block - by..], budget)?;
        self.advance(budget)
    }

    fn slide(&mut self, budget: &Budget<'_>) -> Result<Vec<A::Coefficient>> {
        self.numerator[self.block..].fill(A::Coefficient::default());
        self.advance(budget)?;
        Ok(self.passed.clone())
    }
}
