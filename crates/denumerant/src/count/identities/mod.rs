//! Identities that turn a count with stock or length into a signed sum of simpler counts.
//!
//! Each [`Part`] of a sum is ± ∏ (1 − x^d) · G(x) / x^shift, where G is the generating function of a simpler problem.
//! That problem is planned like any other, so every method gains stock and length from here.

mod ranges;
mod tally;

use dashu_int::{IBig, UBig};

pub(crate) use self::tally::Tally;
use super::numerator::{self, Term};
use super::plan::Plan;
use super::planner::{Choice, Proposal};
use super::route::{Access, Demand, Estimate, Job, Prepared};
use crate::arith::big;
use crate::error::Result;
use crate::model::{Bounds, Method};
use crate::problem::{NormalForm, Problem, ScaledMove};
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
type Parts = Vec<(Part, NormalForm)>;
/// The same, where the moves are written out.
type Listed = Vec<(Part, Problem)>;

/// Whether a problem is the one that was asked about, or a part of a sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Whole,
    Part,
}

/// Every identity that applies to the job.
pub(super) fn all<'a>(job: &'a Job<'_>, role: Role) -> impl Iterator<Item = Parts> + 'a {
    let for_range = job.range.iter().flat_map(|range| ranges::IDENTITIES.map(|identity| identity(range, job)));
    let identities: [fn(&Problem, &UBig) -> Option<Listed>; 4] = [without_stock, embedding, like_dice, lowered];
    let for_list = identities.into_iter().map(|identity| identity(job.problem, &job.demand.largest));
    // The embedding of a length makes close moves, so this identity would undo it again and again.
    let for_list = for_list.chain((role == Role::Whole).then(|| length_by_length(job.problem, &job.demand)));
    let for_list = (!job.problem.moves.is_empty()).then_some(for_list).into_iter().flatten().flatten();
    let normal = |parts: Listed| parts.into_iter().map(|(part, problem)| (part, NormalForm::new(problem))).collect();
    complement(job).into_iter().chain(for_range.flatten()).chain(for_list.map(normal))
}

/// A stock of c multiplies a move's 1 / (1 − x^a) by 1 − x^(a·(c + 1)).
fn without_stock(problem: &Problem, largest: &UBig) -> Option<Listed> {
    (problem.has_stock() && !problem.ordered && problem.length.is_any()).then(|| {
        let factors = problem.moves.iter().filter_map(|item| Some((item.stock.most()? + UBig::ONE) * &item.value));
        vec![(Part::new(false, IBig::ZERO, factors.collect(), largest), Problem::plain(problem.values().cloned()))]
    })
}

/// The ways of at least some length are all the ways, less the shorter ones.
fn complement(job: &Job<'_>) -> Option<Parts> {
    let (problem, least) = (job.problem, job.problem.length.least());
    let with_length = |length| match &job.range {
        Some(range) if problem.moves.is_empty() => NormalForm::of_range(range.clone(), length, problem.ordered),
        _ => NormalForm::new(Problem { length, ..problem.clone() }),
    };
    let part = |(negative, length)| (Part::new(negative, IBig::ZERO, vec![], &job.demand.largest), with_length(length));
    (!least.is_zero() && problem.length.most().is_none())
        .then(|| [(false, Bounds::ANY), (true, Bounds::between(UBig::ZERO, Some(least - UBig::ONE)))].map(part).into())
}

/// Moves that are close together leave a total only a few lengths, and each of those is a simpler problem.
fn length_by_length(problem: &Problem, Demand { smallest, largest, .. }: &Demand) -> Option<Listed> {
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
fn lowered(problem: &Problem, largest: &UBig) -> Option<Listed> {
    let (length, smallest) = (problem.length.only()?, problem.values().next()?);
    let differences = Vec::from_iter(problem.values().map(|value| value - smallest));
    let factor = big::quick_common_divisor(&differences);
    let excess = (*smallest > &factor * 2u8).then(|| smallest - factor)?;
    let part = Part::new(false, -IBig::from(&excess * length), vec![], largest);
    Some(vec![(part, problem.clone().with_values(|value| value - &excess))])
}

/// k equal moves with a stock of c are k dice of c + 1 faces: sequences of length k, whose counts are a power.
fn like_dice(problem: &Problem, largest: &UBig) -> Option<Listed> {
    let (first, dice) = (&problem.moves[0], problem.moves.len());
    let are_alike = !problem.ordered && problem.length.is_any() && problem.moves.iter().all(|item| item == first);
    let faces = usize::try_from(first.stock.most()? + 1u8).ok().filter(|&faces| are_alike && faces < dice)?;
    let rolls = Problem { length: Bounds::exactly(dice as u64), ordered: true, ..Problem::plain(1..=faces) };
    Some(vec![(Part::new(false, dice.into(), vec![], largest), rolls)])
}

/// Add to each move a B beyond every total in play: then the total n + B·L is reached just by L moves that totalled n.
/// A further move of B alone makes that "at most L".
fn embedding(problem: &Problem, largest: &UBig) -> Option<Listed> {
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
        Choice::Trivial { .. } | Choice::TooManyMoves => 0.0,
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
        counts.extend(sums.into_iter().map(|sum| big::reduce_signed(sum, self.modulus.as_ref())));
        Ok(())
    }

    fn stand_in(&self) -> Option<Method> {
        self.parts.iter().find_map(|(_, _, plan)| plan.method())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::count::Settings;

    /// The sum, with each of its parts counted by a table.
    pub(in crate::count) fn by_table(parts: Parts, demand: &Demand, budget: &Budget<'_>) -> Box<dyn Prepared> {
        let settings = Settings::new(None, Method::Table);
        let plan = |(part, form): (Part, NormalForm)| {
            let proposal = settings.propose(&form, part.demand(demand), budget).unwrap();
            (part, Plan::new(proposal, &settings, budget).unwrap())
        };
        prepare(parts.into_iter().map(plan).collect(), None, budget).unwrap()
    }
}
