//! Evenly spaced moves that are not written out.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::{NormalForm, Problem, ScaledMove, Shift};
use crate::model::Bounds;

/// The positive moves `first`, `first + step` and so on, which share a stock that requires no use.
#[derive(Clone, Debug)]
pub(crate) struct Progression {
    pub(crate) first: UBig,
    pub(crate) step: UBig,
    /// `None` if they go on past every target.
    pub(crate) len: Option<UBig>,
    pub(crate) stock: Bounds,
}

impl Progression {
    /// The moves of a reduced problem, if they are evenly spaced and each is unlimited or, in a mix, each is used at
    /// most once.
    pub(crate) fn of(problem: &Problem, largest: &UBig) -> Option<Self> {
        let [first, second, ..] = &problem.moves[..] else { return None };
        let step = (second.value > first.value).then(|| &second.value - &first.value)?;
        problem.moves.windows(2).all(|pair| &pair[0].value + &step == pair[1].value).then_some(())?;
        let is_single = |item: &ScaledMove| item.stock.most() == Some(&UBig::ONE) || &item.value * 2u8 > *largest;
        let stock = match problem.moves.iter().any(|item| !item.stock.is_any()) {
            false => Bounds::ANY,
            true => (!problem.ordered && problem.moves.iter().all(is_single)).then(|| Bounds::at_most(1))?,
        };
        // Any two moves are evenly spaced, so an identity that leads to two must not apply again.
        let len = problem.moves.len();
        let is_endless = len > 2 && &first.value + &step * len > *largest;
        Some(Self { first: first.value.clone(), step, len: (!is_endless).then(|| len.into()), stock })
    }

    /// The unlimited moves `step`, `2·step` and so on.
    pub(crate) fn multiples(step: UBig, len: Option<UBig>) -> Self {
        Self { first: step.clone(), step, len, stock: Bounds::ANY }
    }

    /// Whether each move may be used just once.
    pub(crate) fn is_distinct(&self) -> bool {
        self.stock.most() == Some(&UBig::ONE)
    }

    /// How many of the moves can be used towards this total.
    fn usable(&self, total: &UBig) -> UBig {
        if self.first > *total || self.stock.most() == Some(&UBig::ZERO) {
            return UBig::ZERO;
        }
        self.len.iter().cloned().fold((total - &self.first) / &self.step + 1u8, UBig::min)
    }
}

impl NormalForm {
    /// The ways of these moves alone.
    pub(crate) fn of_range(range: Progression, length: Bounds, ordered: bool) -> Self {
        Self::new(Problem { moves: Vec::new(), length, ordered }).with_ranges(vec![range])
    }

    pub(crate) fn with_ranges(self, ranges: Vec<Progression>) -> Self {
        Self { ranges, ..self }
    }

    /// How many moves of its ranges can be used towards this total.
    pub(crate) fn moves_in_ranges(&self, total: &UBig) -> UBig {
        self.ranges.iter().map(|range| range.usable(total)).sum()
    }

    /// The same form for totals up to `largest`, with its ranges written out. The caller has admitted their memory.
    pub(crate) fn written_out(&self, largest: &UBig) -> Self {
        let mut form = self.clone().with_ranges(Vec::new());
        for range in &self.ranges {
            let len = usize::try_from(range.usable(largest)).expect("they fit in memory");
            let item =
                |steps: usize| ScaledMove { value: &range.first + &range.step * steps, stock: range.stock.clone() };
            form.free.moves.extend((0..len).map(item));
        }
        form
    }

    /// What [`reduce`](Self::reduce) gives, where the moves are just one range: that range, and a problem without moves.
    pub(crate) fn reduce_lone_range(&self, largest: &UBig) -> Option<(Progression, Problem, Shift)> {
        let ([range], []) = (&self.ranges[..], &self.free.moves[..]) else { return None };
        let Progression { first, step, len, stock } = range;
        let (length, longest, factor) = (&self.length, largest / first, first.gcd(step));
        let most = length.most().filter(|most| **most < longest).or(length.only());
        let stock_binds = stock.most().is_some_and(|stock| stock < most.unwrap_or(&longest));
        let range = Progression {
            first: first / &factor,
            step: step / &factor,
            len: len.clone().filter(|len| first + step * len <= *largest),
            stock: if stock_binds { stock.clone() } else { Bounds::ANY },
        };
        let length = Bounds::between(length.least().clone(), most.cloned());
        Some((range, Problem { length, ..self.free.clone() }, Shift::dividing_by(factor)))
    }
}
