//! The strategies for the best mix, and what each keeps from one turn to the next.

mod balas_zemel;
mod branch_and_bound;
mod cardinality_bound;
mod expanding_core;
mod horowitz_sahni;
mod lattice;
mod substitution;
mod tables;
#[cfg(test)]
mod tests;

use dashu_int::IBig;

use self::balas_zemel::BalasZemel;
pub(super) use self::{branch_and_bound::BranchAndBound, lattice::Lattice, tables::Tables};

use self::cardinality_bound::CardinalityBound;
use self::expanding_core::ExpandingCore;
use self::horowitz_sahni::HorowitzSahni;
use self::substitution::Substitution;
use super::Optimizer;
use super::incumbent::{Incumbent, Objective};
use super::items::Items;
use super::relaxation::Relaxation;
use crate::runtime::turns::{Attempt, Strategy, Turn};

/// One search, and what it inherits from the earlier ones.
pub(super) struct Optimization<'a> {
    pub(super) optimizer: &'a mut Optimizer,
    pub(super) progress: &'a mut Progress,
}

/// What one search has done so far.
pub(super) struct Progress {
    pub(super) incumbent: Incumbent,
    /// Most searches end before a strategy needs these.
    methods: Option<Box<Methods>>,
    relaxation: Option<Box<Relaxation>>,
}

#[derive(Default)]
struct Methods {
    states: ExpandingCore,
    filler: Substitution,
    sides: CardinalityBound,
    meetings: HorowitzSahni,
    core: BalasZemel,
}

impl Progress {
    pub(super) fn new(incumbent: Incumbent) -> Self {
        Self { incumbent, methods: None, relaxation: None }
    }

    /// The relaxation, which is solved only once in a search. `None` if it shows that there is no better mix.
    pub(super) fn relax(&mut self, items: &Items, turn: &mut Turn) -> Attempt<Option<&Relaxation>> {
        if self.relaxation.is_none() {
            self.relaxation = Relaxation::new(items, &mut self.incumbent, turn)?.map(Box::new);
        }
        Ok(self.relaxation.as_deref())
    }

    /// The relaxation's bound, once it is solved.
    pub(super) fn least_score(&self) -> Option<&IBig> {
        self.relaxation.as_ref().map(|relaxation| &relaxation.least_score)
    }
}

/// What a strategy works on.
struct Work<'a> {
    items: &'a Items,
    incumbent: &'a mut Incumbent,
    methods: &'a mut Methods,
}

impl<'a> Optimization<'a> {
    /// For positive values without prices. A table goes first, since one that is already made answers at once.
    pub(super) const PLAIN: [Strategy<Self>; 5] =
        [Self::TABLE, Self::BRANCH_AND_BOUND, Self::LATTICE, Self::CORE, Self::MEETINGS];

    /// The same, for up to [`FEW_MOVES`](Self::FEW_MOVES). The lattice of so few is soon searched, whatever their size, so
    /// it gets the turns of the meetings.
    pub(super) const PLAIN_AND_FEW: [Strategy<Self>; 3] =
        [Self::TABLE, Self::BRANCH_AND_BOUND, Strategy { share: 12.0, ..Self::LATTICE }];
    pub(super) const FEW_MOVES: usize = 6;

    /// For any values and prices.
    pub(super) const GENERAL: [Strategy<Self>; 7] = [
        Strategy { share: 0.5, ..Self::BRANCH_AND_BOUND },
        Self::SIDES,
        Self::STATES,
        Self::FILLER,
        Self::LATTICE_ON_CORE,
        Self::CORE,
        Self::MEETINGS,
    ];

    /// For one of the [`CardinalityBound`].
    pub(super) const ON_A_SIDE: &'a [Strategy<Self>] = &[
        Strategy { share: 3.0, ..Self::CORE },
        Strategy { share: 1.5, ..Self::STATES },
        Strategy { share: 0.5, ..Self::FILLER },
        Strategy { share: 2.0, ..Self::MEETINGS },
    ];

    /// For small moves, however many.
    const TABLE: Strategy<Self> = Strategy {
        name: "a table",
        share: 1.0,
        run: |Self { optimizer, progress }, turn| optimizer.tables.run(&optimizer.items, &mut progress.incumbent, turn),
    };

    /// For everyday questions, and for short mixes with credits.
    const BRANCH_AND_BOUND: Strategy<Self> = Strategy {
        name: "branch and bound",
        share: 1.0,
        run: |Self { optimizer, progress }, turn| {
            let allowed = turn.left();
            let attempt = optimizer.branch_and_bound.run(&optimizer.items, &mut progress.incumbent, turn);
            // A turn that it has no memory for counts too, so that a table is still made in the end.
            optimizer.tables.credit += if attempt.is_ok() { allowed - turn.left() } else { allowed };
            attempt
        },
    };

    /// For few moves, however large. Where it takes a turn at all, it is likely to finish.
    const LATTICE: Strategy<Self> = Strategy {
        name: "lattice reduction",
        share: 4.0,
        run: |task, turn| {
            task.earning_credit(turn, |Self { optimizer, progress }, turn| {
                optimizer.lattice.run(&optimizer.items, &mut progress.incumbent, turn)
            })
        },
    };

    /// Lattice reduction on a core: for few moves that are nearly as good as the best.
    const LATTICE_ON_CORE: Strategy<Self> = Strategy {
        share: 2.0,
        run: |Self { optimizer, progress }, turn| {
            progress.relax(&optimizer.items, turn)?;
            let Some(relaxation) = &progress.relaxation else { return Ok(()) };
            optimizer.lattice.run_on_core(&optimizer.items, relaxation, &mut progress.incumbent, turn)
        },
        ..Self::LATTICE
    };

    /// For moves that are not too large, however many.
    const STATES: Strategy<Self> = Strategy {
        name: "dynamic programming",
        share: 2.0,
        run: |task, turn| {
            task.relaxed(turn, |work, relaxation, turn| {
                work.methods.states.run(work.items, relaxation, work.incumbent, turn)
            })
        },
    };

    /// Dynamic programming with one move making up the length: for long mixes whose length binds.
    const FILLER: Strategy<Self> = Strategy {
        name: "dynamic programming on differences",
        share: 1.0,
        run: |task, turn| {
            task.relaxed(turn, |work, relaxation, turn| {
                work.methods.filler.run(work.items, relaxation, work.incumbent, turn)
            })
        },
    };

    /// For prices that follow the values closely.
    const SIDES: Strategy<Self> = Strategy {
        name: "a bound on the length",
        share: 8.0,
        run: |task, turn| {
            task.relaxed(turn, |work, relaxation, turn| {
                work.methods.sides.run(work.items, relaxation, work.incumbent, turn)
            })
        },
    };

    /// For so many moves that many mixes meet the lower bound.
    const CORE: Strategy<Self> = Strategy {
        name: "meeting in the middle on a core",
        share: 2.0,
        run: |task, turn| {
            task.relaxed_if_priced(turn, |work, relaxation, turn| {
                work.methods.core.run(work.items, relaxation, work.incumbent, turn)
            })
        },
    };

    /// For few mixes of large moves. It knows its cost, and leaves a turn unused if it cannot finish soon.
    const MEETINGS: Strategy<Self> = Strategy {
        name: "meeting in the middle",
        share: 8.0,
        run: |task, turn| {
            task.relaxed_if_priced(turn, |work, relaxation, turn| {
                work.methods.meetings.run(work.items, relaxation, work.incumbent, turn)
            })
        },
    };

    /// What `run` spends goes towards a table.
    fn earning_credit(&mut self, turn: &mut Turn, run: impl FnOnce(&mut Self, &mut Turn) -> Attempt) -> Attempt {
        let spent_before = turn.spent();
        let attempt = run(self, turn);
        self.optimizer.tables.credit += turn.spent() - spent_before;
        attempt
    }

    fn work(&mut self) -> (Work<'_>, Option<&Relaxation>) {
        let Progress { incumbent, methods, relaxation } = &mut *self.progress;
        let work = Work { items: &self.optimizer.items, incumbent, methods: methods.get_or_insert_default() };
        (work, relaxation.as_deref())
    }

    fn relaxed(&mut self, turn: &mut Turn, run: fn(Work<'_>, &Relaxation, &mut Turn) -> Attempt) -> Attempt {
        self.progress.relax(&self.optimizer.items, turn)?;
        let (work, Some(relaxation)) = self.work() else { return Ok(()) };
        run(work, relaxation, turn)
    }

    fn relaxed_if_priced(
        &mut self,
        turn: &mut Turn,
        run: fn(Work<'_>, Option<&Relaxation>, &mut Turn) -> Attempt,
    ) -> Attempt {
        let is_priced = self.progress.incumbent.objective == Objective::Cheapest;
        if is_priced && self.progress.relax(&self.optimizer.items, turn)?.is_none() {
            return Ok(());
        }
        self.earning_credit(turn, |task, turn| {
            let (work, relaxation) = task.work();
            run(work, relaxation.filter(|_| is_priced), turn)
        })
    }
}
