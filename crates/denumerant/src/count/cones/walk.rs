//! One walk over the tree, for all the primes and all the targets.
//!
//! Twigs are grown, weighed, summed and dropped one at a time, so a tree of any size takes little memory. When more
//! targets are to come and there is room, the weighed twigs are kept instead.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use dashu_int::UBig;

use super::cost::WalkPlan;
use super::multiplier::UnitChooser;
use super::tree::{Cone, Twig};
use super::weights::{Draw, LaneResidues, Weights};
use crate::arith::big;
use crate::arith::crt::Crt;
use crate::arith::primes::lane_primes;
use crate::count::route::{Job, Prepared};
use crate::error::Result;
use crate::runtime::{Backend, Budget, Cost, Meter, entropy};

/// Branches differ in size, so each thread needs several to even out the work.
const BRANCHES_A_THREAD: usize = 12;
/// The user's prime is given up after this many failures, which suggest that it divides some cone's modulus.
const TRIES_OF_USERS_PRIME: usize = 3;

pub(super) struct TreeWalk {
    auction: UnitChooser,
    /// Cones that together cover the tree.
    branches: Vec<Cone>,
    forecast: WalkPlan,
    backend: Backend,
    bits: f64,
    modulus: Option<UBig>,
    /// How many draws have failed.
    pub(super) failures: usize,
    crt: Crt,
    pub(super) draws: Vec<Draw>,
    /// The twigs of each branch.
    kept: Option<Vec<Vec<Weighed>>>,
}

struct Weighed {
    cone: Cone,
    twig: Twig,
    /// One for each draw.
    weights: Vec<Box<dyn Weights>>,
}

/// What the branches of one walk share.
struct Shared<'a> {
    targets: &'a [UBig],
    /// For each draw, a sum for each target.
    sums: Mutex<Vec<LaneResidues>>,
    /// The bytes that may yet be kept; 0 once they have run out.
    room: AtomicUsize,
    has_failed: AtomicBool,
}

impl TreeWalk {
    pub(super) fn new(job: &Job<'_>, forecast: WalkPlan, budget: &Budget<'_>) -> Result<Self> {
        let moves = &job.problem.moves;
        let auction = UnitChooser::new(moves.len() - 1, &moves[moves.len() - 1].value);
        let threads = budget.threads_for(forecast.estimate.seconds(job.demand.targets));
        let mut branches = Cone::roots(job.problem.values().cloned());
        loop {
            branches.sort_by(|a, b| b.modulus().cmp(a.modulus()));
            if threads == 1 || branches.len() >= BRANCHES_A_THREAD * threads || branches[0].modulus().is_one() {
                break;
            }
            let children = branches.swap_remove(0).fork(&auction, |_| budget.check())?;
            branches.extend(children);
        }
        let (crt, draws) = draw(&forecast, job.bits, 0, moves.len(), job.backend)?;
        let (backend, bits, modulus) = (job.backend, job.bits, job.modulus.cloned());
        let mut walk =
            Self { auction, branches, forecast, backend, bits, modulus, failures: 0, crt, draws, kept: None };
        if walk.forecast.room > 0 {
            walk.sum(&[], walk.forecast.room, budget)?;
        }
        Ok(walk)
    }

    /// For each draw, the count at each target. Keeps the tree if it fits in `room` bytes.
    fn sum(&mut self, targets: &[UBig], room: usize, budget: &Budget<'_>) -> Result<Vec<LaneResidues>> {
        loop {
            let sums = vec![LaneResidues::default(); self.draws.len() * targets.len()];
            let WalkPlan { rates, leaves, thread_bytes, estimate, .. } = &self.forecast;
            let shared = Shared { targets, sums: sums.into(), room: room.into(), has_failed: false.into() };
            let setup = if self.kept.is_some() { 0.0 } else { rates.grow + rates.weigh * self.draws.len() as f64 };
            let leaf_seconds = setup + rates.add * (self.draws.len() * targets.len()) as f64;
            let cost = Cost { seconds: leaf_seconds * leaves, bytes: budget.job_bytes(*thread_bytes, estimate.bytes) };
            let kept = budget.map(0..self.branches.len(), cost, |branch| self.sum_branch(branch, &shared, budget))?;
            if !shared.has_failed.into_inner() {
                if shared.room.into_inner() > 0 {
                    self.kept = Some(kept);
                }
                return Ok(shared.sums.into_inner().unwrap_or_else(PoisonError::into_inner));
            }
            self.failures += 1;
            let moves = self.auction.dimension + 1;
            (self.crt, self.draws) = draw(&self.forecast, self.bits, self.failures, moves, self.backend)?;
        }
    }

    /// Adds one branch to the sums, and returns those of its twigs that are newly kept.
    fn sum_branch(&self, branch: usize, shared: &Shared<'_>, budget: &Budget<'_>) -> Result<Vec<Weighed>> {
        let (targets, rates) = (shared.targets, &self.forecast.rates);
        let (mut sums, mut kept) = (vec![LaneResidues::default(); self.draws.len() * targets.len()], Vec::new());
        let mut meter = Meter::new(budget);
        let mut add = |cone: &Cone, twig: &Twig, draw: usize, weights: &dyn Weights, meter: &mut Meter<'_>| {
            let each = rates.add * twig.leaves.len() as f64 + rates.reach;
            let stretch = Meter::steps_at_a_stretch(each);
            let mut stretches = targets.chunks(stretch).zip(sums[draw * targets.len()..].chunks_mut(stretch));
            stretches.try_for_each(|(targets, sums)| {
                weights.add(cone, twig, targets, sums);
                meter.spend(each * targets.len() as f64)
            })
        };

        let mut pending = Vec::new();
        match &self.kept {
            None => pending.push(self.branches[branch].clone()),
            Some(kept) => {
                for Weighed { cone, twig, weights } in &kept[branch] {
                    let mut weights = weights.iter().enumerate();
                    weights.try_for_each(|(draw, weights)| add(cone, twig, draw, &**weights, &mut meter))?;
                }
            }
        }
        while let Some(cone) = pending.pop().filter(|_| !shared.has_failed.load(Relaxed)) {
            let Some(twig) = cone.twig(&self.auction, self.forecast.twig_limits) else {
                pending.extend(cone.fork(&self.auction, |seconds| meter.spend(seconds))?);
                continue;
            };
            meter.spend(rates.grow * twig.leaves.len() as f64)?;
            let mut weights = Vec::with_capacity(if shared.room.load(Relaxed) > 0 { self.draws.len() } else { 0 });
            for (index, draw) in self.draws.iter().enumerate() {
                let Some(weighed) = draw.weigh(self.backend, &cone, &twig) else {
                    shared.has_failed.store(true, Relaxed);
                    break;
                };
                meter.spend(rates.weigh * twig.leaves.len() as f64)?;
                add(&cone, &twig, index, &*weighed, &mut meter)?;
                weights.extend(shared.has_room_for(weighed.bytes()).then_some(weighed));
            }
            if shared.has_room_for(twig.bytes() + cone.bytes() + 3 * size_of::<Weighed>()) {
                kept.push(Weighed { cone, twig, weights });
            }
        }
        meter.report()?;
        self.merge(&sums, shared);
        Ok(kept)
    }

    /// Adds reduced sums to the shared ones, which stay within their primes.
    fn merge(&self, sums: &[LaneResidues], shared: &Shared<'_>) {
        let mut totals = shared.sums.lock().unwrap_or_else(PoisonError::into_inner);
        for (index, (total, sum)) in totals.iter_mut().zip(sums).enumerate() {
            for (lane, &prime) in self.draws[index / shared.targets.len()].primes.iter().enumerate() {
                total[lane] = ((total[lane] + sum[lane]) as i64 % prime as i64) as f64;
            }
        }
    }
}

impl Shared<'_> {
    fn has_room_for(&self, bytes: usize) -> bool {
        let take = |room: usize| (room > 0).then(|| room.saturating_sub(bytes));
        self.room.fetch_update(Relaxed, Relaxed, take).is_ok_and(|room| room > bytes)
    }
}

/// Fresh slacks, and after a failure other primes too.
fn draw(forecast: &WalkPlan, bits: f64, failures: usize, moves: usize, backend: Backend) -> Result<(Crt, Vec<Draw>)> {
    let crt = match forecast.users_prime.filter(|_| failures < TRIES_OF_USERS_PRIME) {
        Some(prime) => Crt::new(vec![prime]),
        None => Crt::covering(bits, lane_primes().skip(failures * (bits as usize / 48 + 2)))?,
    };
    let random = entropy::words(moves)?;
    let draws = crt.moduli().chunks(backend.width()).map(|primes| Draw::new(primes, &random)).collect();
    Ok((crt, draws))
}

impl Prepared for TreeWalk {
    fn count(&mut self, targets: &[UBig], counts: &mut Vec<UBig>, budget: &Budget<'_>) -> Result<()> {
        let (mut residues, mut meter) =
            (Vec::new(), Meter::with_step(budget, Crt::seconds(self.crt.moduli().len() as f64)));
        for targets in targets.chunks(self.forecast.slice_length) {
            let sums = self.sum(targets, 0, budget)?;
            for index in 0..targets.len() {
                residues.clear();
                for (draw, sum) in self.draws.iter().zip(sums[index..].iter().step_by(targets.len())) {
                    let least = |(&prime, &sum): (&u64, &f64)| (sum as i64).rem_euclid(prime as i64) as u64;
                    residues.extend(draw.primes.iter().zip(sum).map(least));
                }
                counts.push(big::reduce(self.crt.combine(&residues)?, self.modulus.as_ref()));
                meter.add(1)?;
            }
        }
        Ok(())
    }
}
