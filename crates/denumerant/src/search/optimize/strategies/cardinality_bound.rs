//! The cardinality bound: a bound on the length, for prices that follow the values closely (Martello and Toth, 1997).
//!
//! The relaxation's mix has a fractional length ℓ, and every true mix is on one *side* of it: no longer than ⌊ℓ⌋, or no
//! shorter than ⌈ℓ⌉. Where each price is about a rate times the value plus a fixed charge, the relaxation gains a part of
//! that charge, which no mix can. The relaxation of a side cannot either, so its bound is much tighter and its core much
//! smaller. Each side is a search of its own, and the one with the lower bound goes on.

use dashu_int::IBig;

use super::{Declared, Kept, Progress, Search, Switch};
use crate::problem::Feature;
use crate::runtime::Cost;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::optimize::incumbent::{Incumbent, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;
use crate::search::tuning::cardinality_bound::{FIRST_TURN_SHARE, LEAST_CORE, PASSES_TO_BEGIN};
use crate::search::tuning::shares;

#[derive(Default)]
pub(super) struct CardinalityBound {
    /// The sides that may still hold a better mix, once they are made.
    open: Option<Vec<(Items, Progress)>>,
    is_useless: bool,
}

impl CardinalityBound {
    pub(super) fn run(
        &mut self,
        items: &Items,
        relaxation: &Relaxation,
        incumbent: &mut Incumbent,
        turn: &mut Turn,
    ) -> Attempt {
        let has_room = turn.budget().can_give(Cost { seconds: 0.0, bytes: 4.0 * relaxation.bytes });
        let is_due = has_room && !self.is_useless && items.values.len() >= LEAST_CORE;
        let shorter = relaxation.length_rounded_down(items).filter(|_| is_due);
        let shorter = shorter.ok_or(Stop::Yielded)?;
        // A relaxation that its turn cuts short is lost.
        if self.open.is_none() && turn.left() < PASSES_TO_BEGIN * relaxation.pass_seconds {
            return Err(Stop::Yielded);
        }
        turn.spend(2.0 * relaxation.pass_seconds)?;
        let open = self.open.get_or_insert_with(|| {
            let longer = Span { low: &shorter + 1u8, high: incumbent.lengths.high.clone() };
            let sides = [Span { low: items.least_length.clone(), high: shorter }, longer];
            sides
                .into_iter()
                .filter(|lengths| !lengths.is_empty())
                .map(|lengths| side(items, incumbent, lengths))
                .collect()
        });
        loop {
            for (items, progress) in open.iter_mut() {
                progress.incumbent.keep_up_to(incumbent.scores().high);
                progress.incumbent.rule_out_below(incumbent.scores().low);
                if !progress.incumbent.is_proven() && progress.relaxed(items, turn)?.is_none() {
                    progress.incumbent.rule_out_all();
                }
            }
            open.retain(|(_, progress)| !progress.incumbent.is_proven());
            let Some((items, progress)) = open.iter_mut().min_by_key(|(_, side)| side.incumbent.scores().low) else {
                incumbent.rule_out_all();
                return Ok(());
            };
            incumbent.rule_out_below(progress.incumbent.scores().low);
            let is_gain = |least: &IBig| *least > relaxation.least_score && relaxation.core(least).len() >= LEAST_CORE;
            if !progress.relaxation.as_ref().is_some_and(|side| is_gain(&side.least_score)) {
                (self.open, self.is_useless) = (None, true);
                return Err(Stop::Yielded);
            }
            let attempt = search_side(Search { items, kept: &mut Kept::default(), progress }, turn);
            progress.incumbent.best.take().into_iter().for_each(|mix| incumbent.offer(mix));
            attempt?;
            progress.incumbent.rule_out_all();
        }
    }
}

fn search_side(mut search: Search<'_>, turn: &mut Turn) -> Attempt {
    let (features, switch) = (search.features(), Switch::of(turn)?);
    let shares = [
        (Declared::BALAS_ZEMEL, shares::BALAS_ZEMEL_ON_A_SIDE),
        (Declared::EXPANDING_CORE, shares::EXPANDING_CORE_ON_A_SIDE),
        (Declared::SUBSTITUTION, shares::SUBSTITUTION_ON_A_SIDE),
        (Declared::HOROWITZ_SAHNI, shares::HOROWITZ_SAHNI_ON_A_SIDE),
    ];
    let strategies =
        Vec::from_iter(shares.iter().filter_map(|(declared, share)| declared.offered(features, *share, switch)));
    turn.share(&strategies, &mut search, FIRST_TURN_SHARE * turn.left()).map(|_| ())
}

fn side(items: &Items, incumbent: &Incumbent, lengths: Span) -> (Items, Progress) {
    let mut items = items.clone();
    let most_length: Option<IBig> = (lengths.high < incumbent.lengths.high).then(|| lengths.high.clone());
    (items.least_length, items.most_length) = (lengths.low.clone(), most_length.or(items.most_length.take()));
    items.features = items.features.and(&[Feature::Length]);
    let incumbent = Incumbent { lengths, best: None, ..incumbent.clone() };
    (items, Progress::new(incumbent))
}
