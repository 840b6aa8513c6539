//! The figures that were chosen by measurement. They decide how long a search takes, and never what it proves.
//!
//! The limits that keep numbers from overflowing, and the sizes of data in memory, stand beside the code that needs them.

/// The length of each strategy's turns, relative to those of the others.
pub(super) mod shares {
    /// A share of 0 means that other strategies are better at such searches.
    pub(crate) struct Shares {
        /// For up to [`FEW_MOVES`] positive moves without prices.
        pub(crate) few_moves: f64,
        /// For more positive moves without prices.
        pub(crate) many_moves: f64,
        /// For prices or signs.
        pub(crate) relaxed: f64,
    }

    /// A lattice of this many moves is soon searched, whatever their size, so it gets the turns of the meetings.
    pub(crate) const FEW_MOVES: usize = 6;

    pub(crate) const TABLES: Shares = Shares { few_moves: 1.0, many_moves: 1.0, relaxed: 0.0 };
    pub(crate) const BRANCH_AND_BOUND: Shares = Shares { few_moves: 1.0, many_moves: 1.0, relaxed: 0.5 };
    pub(crate) const CARDINALITY_BOUND: Shares = Shares { few_moves: 0.0, many_moves: 0.0, relaxed: 8.0 };
    pub(crate) const EXPANDING_CORE: Shares = Shares { few_moves: 0.0, many_moves: 0.0, relaxed: 2.0 };
    pub(crate) const SUBSTITUTION: Shares = Shares { few_moves: 0.0, many_moves: 0.0, relaxed: 1.0 };
    pub(crate) const LATTICE: Shares = Shares { few_moves: 12.0, many_moves: 4.0, relaxed: 2.0 };
    pub(crate) const BALAS_ZEMEL: Shares = Shares { few_moves: 0.0, many_moves: 2.0, relaxed: 2.0 };
    pub(crate) const HOROWITZ_SAHNI: Shares = Shares { few_moves: 0.0, many_moves: 8.0, relaxed: 8.0 };

    /// The shares within one side of the cardinality bound.
    pub(crate) const BALAS_ZEMEL_ON_A_SIDE: f64 = 3.0;
    pub(crate) const EXPANDING_CORE_ON_A_SIDE: f64 = 1.5;
    pub(crate) const SUBSTITUTION_ON_A_SIDE: f64 = 0.5;
    pub(crate) const HOROWITZ_SAHNI_ON_A_SIDE: f64 = 2.0;
}

/// Meeting in the middle.
pub(super) mod meet {
    use crate::runtime::costs;

    /// Counting one change of a list, before the list is made.
    pub(crate) const COUNTED_CHANGE_SECONDS: f64 = 4.0 * costs::WORD_STEP;
    /// Making one change of a list, and sorting it.
    pub(crate) const LISTED_CHANGE_SECONDS: f64 = 40.0 * costs::WORD_STEP;
    /// One sum of a half that the filter drops.
    pub(crate) const FILTERED_SUM_SECONDS: f64 = 2.5 * costs::WORD_STEP;
    /// One sum of a half that passes the filter, and so is sorted.
    pub(crate) const SORTED_SUM_SECONDS: f64 = 12.0 * costs::WORD_STEP;
    /// The sums that pass the filter, for each mix that is found.
    pub(crate) const SORTED_SUMS_A_MIX: f64 = 8.0;
    /// Finding where the run of one outer key begins, with no earlier run to go by.
    pub(crate) const SEEK_SECONDS: f64 = 60.0 * costs::WORD_STEP;
    /// The fixed cost of beginning a search, in such runs.
    pub(crate) const RUNS_TO_BEGIN: f64 = 50.0;
    /// Finding the run of one outer key in the next slice, and starting on it.
    pub(crate) const RUN_SECONDS: f64 = 100.0 * costs::WORD_STEP;

    /// The sums of a slice, of both halves together. They and their filter fit the core's own cache.
    pub(crate) const LEAST_SLICE: f64 = (1 << 15) as f64;
    /// A slice grows until its runs are this long, since shorter runs do not repay finding them.
    pub(crate) const SUMS_A_RUN: f64 = 40.0;
    /// A slice may exceed the sums that were meant for it by this factor.
    pub(crate) const SLICE_LEEWAY: usize = 3;

    /// When all the mixes are sought, an outer list is about this long.
    pub(crate) const USUAL_OUTER: f64 = 400.0;
    /// The outer list grows further only to keep the inner list below this length, which is a few megabytes.
    pub(crate) const USUAL_INNER: f64 = (1 << 18) as f64;
    /// The shares of an outer list that are tried are the powers of this ratio, up to `OUTER_SHARES` of them.
    pub(crate) const OUTER_SHARE_RATIO: f64 = 0.8;
    pub(crate) const OUTER_SHARES: i32 = 31;
}
