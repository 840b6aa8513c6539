//! Iterative deepening: the shortest mix, by trying the lengths in rising order. Each length takes the quicker of the two
//! meetings of a [`FixedLength`].

use std::rc::Rc;

use dashu_int::IBig;

use super::fixed_length::FixedLength;
use super::{Job, formulating_seconds};
use crate::runtime::turns::{Attempt, Turn};
use crate::search::optimize::incumbent::Incumbent;
use crate::search::optimize::items::Items;
use crate::search::optimize::undecided::Undecided;

#[derive(Default)]
pub(super) struct Deepening {
    /// The length that is being searched, and its meetings by positions and by departures, once their lists are made.
    length: IBig,
    jobs: [Option<Job>; 2],
    spent_seconds: f64,
}

impl Deepening {
    /// Ends once the best mix is proven, or if it cannot go on within `most_seconds` for all lengths together.
    pub(super) fn run(
        &mut self,
        items: &Items,
        incumbent: &mut Incumbent,
        most_seconds: f64,
        turn: &mut Turn,
    ) -> Attempt {
        while !incumbent.is_proven() && self.spent_seconds < most_seconds {
            let spent_before = turn.spent();
            let attempt = self.settle_shortest(items, incumbent, most_seconds - self.spent_seconds, turn);
            self.spent_seconds += turn.spent() - spent_before;
            if !attempt? {
                break;
            }
        }
        Ok(())
    }

    /// Says whether it has found a mix of the least open length, or ruled that length out.
    fn settle_shortest(
        &mut self,
        items: &Items,
        incumbent: &mut Incumbent,
        most_seconds: f64,
        turn: &mut Turn,
    ) -> Attempt<bool> {
        turn.spend(formulating_seconds(items, incumbent))?;
        let undecided = Rc::new(Undecided::fitting(items, incumbent));
        let lengths = undecided.lengths(items, &incumbent.totals).map(|lengths| lengths.within(&incumbent.lengths));
        let Some(length) = lengths.filter(|lengths| !lengths.is_empty()).map(|lengths| lengths.low) else {
            incumbent.rule_out_all();
            return Ok(true);
        };
        incumbent.rule_out_below(length.clone());
        if self.length != length {
            (self.length, self.jobs) = (length.clone(), Default::default());
        }
        let Some(pool) = FixedLength::new(items, &undecided, &length, &incumbent.totals) else { return Ok(false) };
        let formulations: [&dyn Fn() -> _; 2] = [&|| pool.by_positions(), &|| Some(pool.by_departures())];
        for (index, formulation) in formulations.into_iter().enumerate() {
            if self.jobs[index].is_none()
                && !self.jobs.iter().flatten().any(Job::is_quick)
                && let Some(formulation) = formulation()
            {
                self.jobs[index] = Job::new(formulation, &undecided, turn)?;
            }
        }
        let quickest = self.jobs.iter_mut().flatten().min_by(|a, b| a.likely_seconds().total_cmp(&b.likely_seconds()));
        let Some(job) = quickest.filter(|job| job.likely_seconds() <= most_seconds) else { return Ok(false) };
        job.run(items, incumbent, turn)?;
        incumbent.rule_out_below(length + 1u8);
        Ok(true)
    }
}
