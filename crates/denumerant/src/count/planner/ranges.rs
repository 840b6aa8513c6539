//! Planning over ranges of moves, which are written out only if nothing quicker counts them as they stand.

use dashu_int::UBig;

use super::{Choice, MOVE_SECONDS, Proposal, Settings};
use crate::arith::big;
use crate::count::identities::Role;
use crate::count::route::{Demand, Estimate, Job, Route};
use crate::count::series;
use crate::model::moves::MOST_MOVES;
use crate::problem::{NormalForm, Shift};
use crate::runtime::{Budget, Limits};

/// The routes that need only a job's range, and not its moves.
const ROUTES: &[Route] = &[series::PARTITIONS, series::DISTINCT_OR_ODD_PARTS];
/// So few moves are written out at once. What applies to a range applies to them too.
const FEW_MOVES: f64 = 256.0;
/// While they are planned, the moves are held as written out, as reduced, and in a rewrite.
const COPIES: f64 = 3.0;

impl Settings {
    /// As [`cheapest`](Self::cheapest), for a form that has ranges.
    pub(super) fn cheapest_over_ranges(
        &self,
        role: Role,
        form: &NormalForm,
        demand: Demand,
        rival_seconds: f64,
        budget: &Budget<'_>,
    ) -> Option<Proposal> {
        let moves = big::approx(&form.moves_in_ranges(&demand.largest));
        let kept = (moves > FEW_MOVES).then(|| self.as_range(role, form, &demand, rival_seconds, budget)).flatten();
        let rank = |proposal: &Proposal| self.rank(proposal.method(), &proposal.estimate, &demand, budget);
        let rival_seconds = kept.iter().map(|kept| rank(kept).seconds_to_beat()).fold(rival_seconds, f64::min);

        let bytes = COPIES * moves * (big::bytes(big::log2(&demand.largest)) + size_of::<usize>() as f64);
        let writing = match moves <= MOST_MOVES as f64 {
            true => Estimate { setup: MOVE_SECONDS * moves, bytes, ..Estimate::FREE },
            false => Estimate::OUT_OF_REACH,
        };
        if kept.is_some() && writing.setup >= rival_seconds {
            return kept;
        }
        if !writing.setup.is_finite() || !budget.can_give(writing.first_answer(&demand, budget)) {
            let (shift, choice) = (Shift::dividing_by(UBig::ONE), Choice::TooManyMoves);
            return kept.or(Some(Proposal { demand, shift, choice, estimate: writing }));
        }
        let limits = Limits { held: budget.limits().held + bytes as u64, ..budget.limits().clone() };
        let (form, less_memory) = (form.written_out(&demand.largest), Budget::new(&limits));
        let mut written = self.cheapest_as(role, &form, demand.clone(), rival_seconds, &less_memory);
        if let Some(Proposal { estimate, .. }) = &mut written {
            (estimate.setup, estimate.bytes) = (estimate.setup + writing.setup, estimate.bytes + bytes);
        }
        kept.into_iter()
            .chain(written)
            .reduce(|kept, written| if rank(&written) < rank(&kept) { written } else { kept })
    }

    /// The best candidate that leaves a lone range as it is.
    fn as_range(
        &self,
        role: Role,
        form: &NormalForm,
        demand: &Demand,
        rival_seconds: f64,
        budget: &Budget<'_>,
    ) -> Option<Proposal> {
        let (range, problem, shift) = form.reduce_lone_range(&demand.largest)?;
        let reduced = demand.shifted(&shift);
        // Only the routes use the bound, and they count partitions.
        let bits = series::bits_of_partitions(big::approx(&reduced.largest));
        let job = Job::new(&problem, reduced, self.modulus.as_ref(), bits, budget);
        let job = Job { range: Some(range), rival_seconds, ..job };
        let (choice, estimate) = self.best_candidate(role, ROUTES, job, budget)?.with_problem(problem, bits);
        Some(Proposal { demand: demand.clone(), shift, choice, estimate })
    }
}
