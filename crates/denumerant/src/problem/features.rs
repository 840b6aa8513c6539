//! What a problem asks for beyond plain mixes: any number of each positive move, in no order, at one total.
//!
//! Every method declares the features that it handles, and is offered only the problems that have no others. A new
//! feature is therefore refused until some method declares it.

use super::{NormalForm, Problem, ScaledMove};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The ways are sequences.
    Order,
    /// The number of moves in a way has a bound.
    Length,
    /// Some move has a greatest number of uses.
    Stock,
    /// Some move has a least number of uses.
    Required,
    /// Some evenly spaced moves are not written out.
    Ranges,
    /// A use of some move shortens the way, or adds nothing to its total.
    Signs,
    /// Several totals make one answer. The caller adds this, since a problem has no target.
    Window,
    /// The moves have prices. The caller adds this too.
    Prices,
}

/// A set of features. There is no set of all of them, since a method that declared it would accept future ones too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn of(features: &[Feature]) -> Self {
        Self::NONE.and(features)
    }

    pub(crate) const fn and(self, features: &[Feature]) -> Self {
        match features {
            [] => self,
            [first, rest @ ..] => self.with_if(true, *first).and(rest),
        }
    }

    pub(crate) const fn with_if(self, condition: bool, feature: Feature) -> Self {
        Self(self.0 | (condition as u32) << feature as u32)
    }

    pub(crate) fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 == 1
    }

    /// Whether a method that declares these features may take a problem with the features `needed`.
    pub(crate) fn covers(self, needed: Self) -> bool {
        needed.0 & !self.0 == 0
    }
}

// These two name every field, so that a new field does not compile until it has been given a feature.

impl Problem {
    pub(crate) fn features(&self) -> Features {
        let Self { moves, length, ordered } = self;
        let features = Features::NONE.with_if(*ordered, Feature::Order).with_if(!length.is_any(), Feature::Length);
        moves.iter().fold(features, |features, ScaledMove { value: _, stock }| {
            features
                .with_if(stock.most().is_some(), Feature::Stock)
                .with_if(!stock.least().is_zero(), Feature::Required)
        })
    }
}

impl NormalForm {
    pub(crate) fn features(&self) -> Features {
        let Self { free, ranges, required, required_total: _, required_length: _, length, signs: _ } = self;
        free.features()
            .with_if(!required.is_empty(), Feature::Required)
            .with_if(!ranges.is_empty(), Feature::Ranges)
            .with_if(ranges.iter().any(|range| !range.stock.is_any()), Feature::Stock)
            .with_if(self.is_signed(), Feature::Signs)
            .with_if(self.is_signed() && !length.is_any(), Feature::Length)
    }
}
