//! Reaching a far total by doubling.
//!
//! The counts from total n on are the coefficients of Pₙ/Q, for one polynomial Pₙ of lower degree than Q: the *tail*.
//! To *advance* a numerator A by t is to write A/Q as t coefficients plus xᵗ·A′/Q; then A′ ≡ A/xᵗ modulo Q. So
//! Pₙ ≡ x⁻ⁿ, and advancing Pₙ² by t gives P₂ₙ₊ₜ, provided that t is large enough to bring the degree down.
//! This is Fiduccia's method, with the division done from the low end.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::count::route::{Access, Demand};
use crate::error::Result;
use crate::runtime::Budget;

/// Pₙ, for some total n.
pub(super) trait Tail {
    type Count: Clone;

    /// At least 2, and at least the largest move.
    fn width(&self) -> usize;
    /// Goes to a total that is at most the width.
    fn restart(&mut self, total: usize, budget: &Budget<'_>) -> Result<()>;
    /// Squares and advances by `by`, which is the width or one less.
    fn double(&mut self, by: usize, budget: &Budget<'_>) -> Result<()>;
    /// Advances by the width, and gives the counts that it passes.
    fn slide(&mut self, budget: &Budget<'_>) -> Result<Vec<Self::Count>>;

    /// Goes to any total. A doubling appends one bit to n + width − 1, so the bits of that number say how to advance.
    fn jump(&mut self, total: &UBig, budget: &Budget<'_>) -> Result<()> {
        let lead = self.width() - 1;
        let measure = total + lead;
        let leading = |dropped: usize| usize::try_from(&measure >> dropped).expect("it is near the width");
        let mut doublings = measure.bit_len() - lead.bit_len();
        doublings -= usize::from(leading(doublings) < lead);
        self.restart(leading(doublings) - lead, budget)?;
        (0..doublings).rev().try_for_each(|bit| self.double(lead + usize::from(measure.bit(bit)), budget))
    }
}

/// Reads counts from a tail: by sliding if they are a little ahead, else by a jump.
pub(super) struct TailReader<T: Tail> {
    pub(super) tail: T,
    /// The furthest that it pays to slide.
    reach: UBig,
    /// The counts from `start` on, which the tail has just passed.
    counts: Vec<T::Count>,
    start: UBig,
}

impl<T: Tail> TailReader<T> {
    pub(super) fn new(mut tail: T, pace: &Pace, budget: &Budget<'_>) -> Result<Self> {
        tail.restart(0, budget)?;
        let reach = UBig::from(pace.reach() as u64) + 2 * tail.width();
        Ok(Self { tail, reach, counts: Vec::new(), start: UBig::ZERO })
    }

    pub(super) fn read(&mut self, total: &UBig, budget: &Budget<'_>) -> Result<T::Count> {
        if *total < self.start || total - &self.start > self.reach {
            self.tail.jump(total, budget)?;
            (self.start, self.counts) = (total.clone(), Vec::new());
        }
        loop {
            if let Some(count) = usize::try_from(total - &self.start).ok().and_then(|place| self.counts.get(place)) {
                return Ok(count.clone());
            }
            self.start += std::mem::take(&mut self.counts).len();
            self.counts = self.tail.slide(budget)?;
        }
    }
}

/// The seconds that a reader's two ways of moving take.
pub(super) struct Pace {
    /// The time to jump to the largest target and to read its count.
    pub(super) jump: f64,
    /// The time to slide past one total.
    pub(super) slide: f64,
}

impl Pace {
    fn reach(&self) -> f64 {
        self.jump / self.slide
    }

    /// Whether most targets are reached by sliding from the one before.
    pub(super) fn slides(&self, demand: &Demand) -> bool {
        demand.access != Access::Any && demand.targets > 1.0 && gap(demand) < self.reach()
    }

    /// The seconds that the targets share, and the further seconds for each target.
    pub(super) fn seconds(&self, demand: &Demand) -> (f64, f64) {
        if self.slides(demand) { (self.jump, gap(demand) * self.slide) } else { (0.0, self.jump) }
    }
}

fn gap(demand: &Demand) -> f64 {
    demand.span() / demand.targets
}
