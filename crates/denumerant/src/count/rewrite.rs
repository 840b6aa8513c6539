//! Identities that turn a count with stock or length into a signed sum of simpler counts.
//!
//! Each [`Part`] of a sum is ± ∏ (1 − x^d) · G(x) / x^shift, where G is the generating function of a simpler problem.
//! That problem is planned like any other, so every method gains stock and length from here.

use dashu_int::ops::{BitTest, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::numerator::{self, Term};
use super::plan::Plan;
use super::planner::{Choice, Proposal};
use super::route::{Access, Demand, Estimate, Job, Prepared};
use crate::arith::big;
use crate::error::Result;
use crate::model::{Bounds, Method};
use crate::problem::{Problem, ScaledMove};
use crate::runtime::{Budget, costs};

/// The embedding gives each move a vast value, and only the methods for a few moves can take those.
const MOST_MOVES_TO_EMBED: usize = 16;
/// Each length is planned by itself.
const MOST_LENGTHS: u8 = 12;
/// Forming one term's target, sorting it among the others, and adding in its count.
const GATHER_SECONDS: f64 = 7.0 * costs::BIG_OPERATION;

/// One term of a sum: its sign, its shift and its factors.
pub(super) struct Part {
    negative: bool,
    shift: IBig,
    /// The exponent d of each factor 1 − x^d, in rising order.
    factors: Vec<UBig>,
    most_terms: f64,
}

/// The parts of a sum, each with its simpler problem.
type Parts = Vec<(Part, Problem)>;

/// Whether a problem is the one that was asked about, or a part of a sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Whole,
    Part,
}

/// Every identity that applies to the job.
pub(super) fn all<'a>(job: &'a Job<'_>, role: Role) -> impl Iterator<Item = Parts> + 'a {
    let identities: [fn(&Problem, &UBig) -> Option<Parts>; 6] =
        [without_stock, complement, conjugate, embedding, like_dice, lowered];
    let rewrites = identities.into_iter().filter_map(|identity| identity(job.problem, &job.demand.largest));
    // The embedding of a length makes close moves, so this identity would undo it again and again.
    rewrites.chain((role == Role::Whole).then(|| length_by_length(job.problem, &job.demand)).flatten())
}

/// A stock of c multiplies a move's 1 / (1 − x^a) by 1 − x^(a·(c + 1)).
fn without_stock(problem: &Problem, largest: &UBig) -> Option<Parts> {
    (problem.has_stock() && !problem.ordered && problem.length.is_any()).then(|| {
        let factors = problem.moves.iter().filter_map(|item| Some((item.stock.most()? + UBig::ONE) * &item.value));
        vec![(Part::new(false, IBig::ZERO, factors.collect(), largest), Problem::plain(problem.values().cloned()))]
    })
}

/// The ways of at least some length are all the ways, less the shorter ones.
fn complement(problem: &Problem, largest: &UBig) -> Option<Parts> {
    let least = problem.length.least();
    (!least.is_zero() && problem.length.most().is_none()).then(|| {
        let lengths = [(false, Bounds::ANY), (true, Bounds::between(UBig::ZERO, Some(least - UBig::ONE)))];
        let part = |(negative, length)| {
            (Part::new(negative, IBig::ZERO, vec![], largest), Problem { length, ..problem.clone() })
        };
        lengths.map(part).into()
    })
}

/// L moves from k evenly spaced ones are a partition in a box, which the Gaussian binomial counts: in steps of the
/// spacing, ∏ (1 − x^(long + i)) / (1 − x^i) for i up to the box's short side. The box is L by k − 1, or L by k − L
/// above a staircase if there is one of each move.
fn conjugate(problem: &Problem, largest: &UBig) -> Option<Parts> {
    let [first, second, ..] = &problem.moves[..] else { return None };
    let step = (second.value > first.value && !problem.ordered).then(|| &second.value - &first.value)?;
    let is_even = problem.moves.windows(2).all(|pair| &pair[0].value + &step == pair[1].value);
    let is_distinct =
        problem.moves.iter().all(|item| item.stock.most() == Some(&UBig::ONE) || &item.value * 2u8 > *largest);
    let (least, most, k) = (problem.length.least(), problem.length.most()?, UBig::from(problem.moves.len()));
    let (other_side, offset) = match () {
        () if !is_even => return None,
        () if least == most && !problem.has_stock() => (k - UBig::ONE, most * &first.value),
        () if least == most && is_distinct && *most <= k => {
            (k - most, most * &first.value + &step * (most * most - most) / 2u8)
        }
        // A move of value 0 continues the spacing, and makes up any length.
        () if least.is_zero() && !problem.has_stock() && step == first.value => (k, UBig::ZERO),
        () => return None,
    };
    let (short, long) = (usize::try_from(most.min(&other_side)).ok()?, most.max(&other_side));
    if short.saturating_mul(long.bit_len()) > numerator::MOST_FACTOR_BITS {
        return None;
    }
    let factors = (1..=short).map(|i| (long + i) * &step).collect();
    Some(vec![(
        Part::new(false, -IBig::from(offset), factors, largest),
        Problem::plain((1..=short).map(|i| &step * i)),
    )])
}

/// Moves that are close together leave a total only a few lengths, and each of those is a simpler problem.
fn length_by_length(problem: &Problem, Demand { smallest, largest, .. }: &Demand) -> Option<Parts> {
    let (least, most) = (problem.values().next()?, problem.values().next_back()?);
    (*most < least * 2u8 && problem.length.only().is_none()).then_some(())?;
    let shortest = ((smallest + most - 1u8) / most).max(problem.length.least().clone());
    let longest = problem.length.most().into_iter().cloned().fold(largest / least, UBig::min);
    let part = |more: u8| {
        let length = Some(&shortest + more).filter(|length| *length <= longest)?;
        let length = Bounds::between(length.clone(), Some(length));
        Some((Part::new(false, IBig::ZERO, vec![], largest), Problem { length, ..problem.clone() }))
    };
    (longest < &shortest + MOST_LENGTHS).then(|| (0..MOST_LENGTHS).map_while(part).collect())
}

/// Taking the same from each of L moves takes L times that from the total. The smallest move is lowered to the common
/// factor of the differences, which can then be divided out.
fn lowered(problem: &Problem, largest: &UBig) -> Option<Parts> {
    let (length, smallest) = (problem.length.only()?, problem.values().next()?);
    let differences = Vec::from_iter(problem.values().map(|value| value - smallest));
    let factor = big::quick_common_divisor(&differences);
    let excess = (*smallest > &factor * 2u8).then(|| smallest - factor)?;
    let part = Part::new(false, -IBig::from(&excess * length), vec![], largest);
    Some(vec![(part, problem.clone().with_values(|value| value - &excess))])
}

/// k equal moves with a stock of c are k dice of c + 1 faces: sequences of length k, whose counts are a power.
fn like_dice(problem: &Problem, largest: &UBig) -> Option<Parts> {
    let (first, dice) = (&problem.moves[0], problem.moves.len());
    let are_alike = !problem.ordered && problem.length.is_any() && problem.moves.iter().all(|item| item == first);
    let faces = usize::try_from(first.stock.most()? + 1u8).ok().filter(|&faces| are_alike && faces < dice)?;
    let rolls = Problem { length: Bounds::exactly(dice as u64), ordered: true, ..Problem::plain(1..=faces) };
    Some(vec![(Part::new(false, dice.into(), vec![], largest), rolls)])
}

/// Add to each move a B beyond every total in play: then the total n + B·L is reached just by L moves that totalled n.
/// A further move of B alone makes that "at most L".
fn embedding(problem: &Problem, largest: &UBig) -> Option<Parts> {
    let most = problem.length.most().filter(|_| !problem.ordered && problem.moves.len() <= MOST_MOVES_TO_EMBED)?;
    let base = (most * problem.values().next_back()?).max(largest.clone()) + UBig::ONE;
    let least = problem.length.least();
    let part = |negative, length: &UBig| {
        let raised =
            problem.moves.iter().map(|item| ScaledMove { value: &item.value + &base, stock: item.stock.clone() });
        let filler = (least != most).then(|| ScaledMove { value: base.clone(), stock: Bounds::ANY });
        let problem = Problem { moves: raised.chain(filler).collect(), length: Bounds::ANY, ordered: false };
        (Part::new(negative, (&base * length).into(), vec![], largest), problem)
    };
    let shorter = (least != most && !least.is_zero()).then(|| part(true, &(least - UBig::ONE)));
    Some([part(false, most)].into_iter().chain(shorter).collect())
}

impl Part {
    fn new(negative: bool, shift: IBig, mut factors: Vec<UBig>, largest: &UBig) -> Self {
        let largest = UBig::try_from(largest + &shift).unwrap_or_default();
        factors.retain(|d| *d <= largest);
        factors.sort_unstable();
        Self { negative, shift, most_terms: numerator::most_terms(&factors, &largest), factors }
    }

    /// What `demand` asks of the simpler problem.
    pub(super) fn demand(&self, demand: &Demand) -> Demand {
        let shifted = |target: &UBig, less: UBig| UBig::try_from(target + &self.shift - less).unwrap_or_default();
        let is_scattered = demand.access == Access::Rising && !self.factors.is_empty();
        Demand {
            smallest: shifted(&demand.smallest, self.factors.iter().sum()),
            largest: shifted(&demand.largest, UBig::ZERO),
            targets: (demand.targets * self.most_terms).min(1e100),
            access: if is_scattered { Access::Any } else { demand.access },
        }
    }

    /// Adds this part's cost to `total`, given the proposal for its simpler problem.
    pub(super) fn add_cost(&self, total: &mut Estimate, simpler: &Proposal, job: &Job<'_>) {
        let (factors, inner) = (self.factors.len() as f64, &simpler.estimate);
        let terms = self.most_terms * numerator::term_bytes(&self.factors, &simpler.demand.largest);
        let gathered = job.demand.at_once() * self.gathering_bytes(simpler, job.modulus);
        total.setup += inner.setup + self.most_terms * factors * numerator::TERM_SECONDS / 2.0;
        total.each += self.most_terms * (inner.each + GATHER_SECONDS);
        total.bytes += inner.bytes + terms + gathered;
        total.threads = total.threads.max(inner.threads);
    }

    /// The memory to gather one target's terms. Each term's target and count pass through three lists: as asked, in
    /// rising order, and reduced.
    fn gathering_bytes(&self, simpler: &Proposal, modulus: Option<&UBig>) -> f64 {
        let (target, count) = (big::log2(&simpler.demand.largest), answer_bits(simpler, modulus));
        self.most_terms * (3.0 * big::bytes(target) + big::bytes(count) + 2.0 * big::bytes(0.0))
    }
}

fn answer_bits(proposal: &Proposal, modulus: Option<&UBig>) -> f64 {
    match &proposal.choice {
        Choice::Trivial { .. } => 0.0,
        Choice::Route { bits, .. } => modulus.map_or(*bits, |modulus| big::log2(modulus).min(*bits)),
        Choice::Sum(parts) => parts.iter().map(|(_, simpler)| answer_bits(simpler, modulus)).fold(0.0, f64::max),
    }
}

/// The memory that each target of a call takes: its answer, its residues, and the same for every term of a sum.
pub(super) fn target_bytes(proposal: &Proposal, modulus: Option<&UBig>) -> f64 {
    let parts = if let Choice::Sum(parts) = &proposal.choice { &parts[..] } else { &[] };
    let of_part = |(part, simpler): &(Part, Proposal)| {
        part.gathering_bytes(simpler, modulus) + part.most_terms * target_bytes(simpler, modulus)
    };
    2.0 * big::bytes(answer_bits(proposal, modulus)) + parts.iter().map(of_part).sum::<f64>()
}

pub(super) fn prepare(
    parts: Vec<(Part, Plan)>,
    modulus: Option<UBig>,
    budget: &Budget<'_>,
) -> Result<Box<dyn Prepared>> {
    let expand =
        |(part, plan): (Part, Plan)| Ok((numerator::expand(&part.factors, &plan.demand.largest, budget)?, part, plan));
    Ok(Box::new(PreparedSum { parts: parts.into_iter().map(expand).collect::<Result<_>>()?, modulus }))
}

struct PreparedSum {
    parts: Vec<(Vec<Term>, Part, Plan)>,
    modulus: Option<UBig>,
}

impl Prepared for PreparedSum {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let mut sums = vec![IBig::ZERO; targets.len()];
        for (terms, part, plan) in &mut self.parts {
            let mut asked = Vec::with_capacity(targets.len() * terms.len());
            let (mut term_counts, mut found) = (Vec::with_capacity(targets.len()), Vec::new());
            for target in targets {
                let (shifted, before) = (target + &part.shift, asked.len());
                asked.extend(terms.iter().map_while(|term| UBig::try_from(&shifted - &term.power).ok()));
                term_counts.push(asked.len() - before);
            }
            if !asked.is_empty() {
                plan.count(&asked, &mut found, budget)?;
            }
            let mut found = found.into_iter();
            for (sum, used) in sums.iter_mut().zip(term_counts) {
                let value: IBig =
                    terms[..used].iter().zip(&mut found).map(|(term, count)| &term.coefficient * count).sum();
                *sum += if part.negative { -value } else { value };
            }
            budget.check()?;
        }
        counts.extend(sums.into_iter().map(|sum| match &self.modulus {
            Some(modulus) => sum.rem_euclid(IBig::from(modulus.clone())),
            None => sum.unsigned_abs(),
        }));
        Ok(())
    }

    fn stand_in(&self) -> Option<Method> {
        self.parts.iter().find_map(|(_, _, plan)| plan.method())
    }
}
