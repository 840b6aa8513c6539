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
