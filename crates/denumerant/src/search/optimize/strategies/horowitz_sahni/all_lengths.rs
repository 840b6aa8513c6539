//! One meeting for all the undecided items, whatever the objective.
//!
//! A narrow window is far quicker than a wide one. So where the score depends on the total, a pass assumes that the best
//! score is near the lower bound, which narrows the window and may leave fewer items. If it finds no such mix, the next
//! assumes less.

use std::rc::Rc;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, UnsignedAbs};

use super::reduced_costs::Departures;
use super::{Filling, Formulation, Job, MOST_BITS, formulating_seconds, narrow, word};
use crate::arith::big;
use crate::runtime::turns::{Attempt, Stop, Turn};
use crate::search::meet::{ChangeBounds, Choice, MeetingGoal, Quarter};
use crate::search::optimize::incumbent::{Incumbent, Objective, Span};
use crate::search::optimize::items::Items;
use crate::search::optimize::relaxation::Relaxation;
use crate::search::optimize::undecided::Undecided;
use crate::search::tuning::horowitz_sahni::{FEW_BITS, GAP_GROWTH, OUTER_SHARE_AT_ALL_LENGTHS, RARE_BITS, SPARE_BITS};

#[derive(Default)]
pub(super) struct AllLengths {
    /// A meeting that finds the best mix, if its score is at most this.
    pass: Option<(Job, IBig)>,
    /// How many scores its passes have ruled out.
    ruled_out: IBig,
}

/// Where the mixes up to some score lie.
struct Region {
    score: IBig,
    undecided: Undecided,
    totals: Span,
}

impl AllLengths {
    /// Makes the lists of the next pass, if the turn allows. Gives about the seconds that the pass will take.
    pub(super) fn prepare(
        &mut self,
        items: &Items,
        relaxation: Option<&Relaxation>,
        incumbent: &mut Incumbent,
        turn: &mut Turn,
    ) -> Attempt<Option<f64>> {
        // A pass that has not begun is planned anew, since the other strategies may have made it smaller.
        self.pass.take_if(|(job, _)| relaxation.is_some() && !job.meeting.has_begun());
        while !incumbent.is_proven() && self.pass.as_ref().is_none_or(|(_, score)| *score < incumbent.scores().low) {
            self.pass = None;
            let Region { score, undecided, totals } = self.next_region(items, relaxation, incumbent, turn)?;
            let lengths = undecided.lengths(items, &totals).filter(|_| !totals.is_empty());
            let Some(lengths) = lengths.filter(|lengths| !lengths.within(&incumbent.lengths).is_empty()) else {
                self.rule_out(score, incumbent);
                continue;
            };
            let undecided = Rc::new(undecided);
            let departures = relaxation.and_then(|relaxation| Departures::new(items, relaxation, &undecided, &score));
            let formulations = match departures.as_ref().and_then(|all| all.by_residues(&totals, incumbent)) {
                Some(formulation) => [Some(formulation), None],
                None => [
                    departures.and_then(|all| all.by_totals(&totals, incumbent)),
                    formulation(items, &undecided, &totals, &lengths, incumbent),
                ],
            };
            let mut jobs = Vec::new();
            for formulation in formulations.into_iter().flatten() {
                if !jobs.iter().any(Job::is_quick) {
                    jobs.extend(Job::new(formulation, &undecided, turn)?);
                }
            }
            let Some(job) = jobs.into_iter().min_by(|a, b| a.likely_seconds().total_cmp(&b.likely_seconds())) else {
                break;
            };
            self.pass = Some((job, score));
        }
        Ok(self.pass.as_ref().map(|(job, _)| job.likely_seconds()))
    }

    /// Finishes the pass that was prepared.
    pub(super) fn run(&mut self, items: &Items, incumbent: &mut Incumbent, turn: &mut Turn) -> Attempt {
        self.pass.as_mut().ok_or(Stop::Yielded)?.0.run(items, incumbent, turn)?;
        self.pass.take().into_iter().for_each(|(_, score)| self.rule_out(score, incumbent));
        Ok(())
    }

    fn rule_out(&mut self, score: IBig, incumbent: &mut Incumbent) {
        self.ruled_out += (&score + 1u8 - incumbent.scores().low).max(IBig::ZERO);
        incumbent.rule_out_below(score + 1u8);
    }

    fn next_region(
        &self,
        items: &Items,
        relaxation: Option<&Relaxation>,
        incumbent: &Incumbent,
        turn: &mut Turn,
    ) -> Attempt<Region> {
        let (open, seconds) = (incumbent.scores(), formulating_seconds(items, incumbent));
        let region = |gap: &IBig| Region::new(items, relaxation, incumbent, (&open.low + gap).min(open.high.clone()));
        let ruled_out = relaxation.map_or(self.ruled_out.clone(), |relaxation| &open.low - &relaxation.least_score);
        let mut gap = if incumbent.objective == Objective::Shortest { open.width() } else { &ruled_out / 2u8 };
        turn.spend(seconds)?;
        let mut chosen = region(&gap);
        let most_bits = FEW_BITS.max(chosen.bits() + SPARE_BITS);
        for growth in [GAP_GROWTH, 2] {
            while chosen.score < open.high && gap.bit_len() < MOST_BITS {
                turn.spend(seconds / 4.0)?;
                let wider = (&gap + 1u8) * growth;
                let next = region(&wider);
                if next.bits() > most_bits || !(wider <= &self.ruled_out * GAP_GROWTH || next.is_narrow(items)) {
                    break;
                }
                (chosen, gap) = (next, wider);
            }
        }
        Ok(chosen)
    }
}

impl Region {
    fn new(items: &Items, relaxation: Option<&Relaxation>, incumbent: &Incumbent, score: IBig) -> Self {
        let mut part = Incumbent { best: None, ..incumbent.clone() };
        part.keep_up_to(score.clone());
        let (undecided, totals) = match relaxation {
            None => (Undecided::fitting(items, &part), part.totals),
            Some(relaxation) => (
                Undecided::within(items, relaxation, relaxation.core(&score)),
                part.totals.within(&relaxation.totals_up_to(&score)),
            ),
        };
        Self { score, undecided, totals }
    }

    /// It has no more than 2^bits mixes.
    fn bits(&self) -> f64 {
        self.undecided.stocks.iter().map(|stock| size(stock).ln_1p()).sum::<f64>() / std::f64::consts::LN_2
    }

    fn is_narrow(&self, items: &Items) -> bool {
        let spread: f64 = self.undecided.moves(items).map(|(value, stock)| size(value) * size(stock)).sum();
        // No half that can be searched has more than 2^32 sums.
        let half_bits = (self.bits() / 2.0).min(32.0);
        self.bits() <= FEW_BITS || size(&self.totals.width()) * (half_bits + RARE_BITS).exp2() <= spread
    }
}

fn size(number: &IBig) -> f64 {
    big::approx(&number.unsigned_abs())
}

/// The changes to the mix of the lowest total, or to that of the highest if that is nearer. `lengths` are those that the
/// totals allow. `None` if the numbers are too long.
fn formulation(
    items: &Items,
    undecided: &Undecided,
    totals: &Span,
    lengths: &Span,
    incumbent: &Incumbent,
) -> Option<Formulation> {
    let extreme = |is_full: &dyn Fn(&IBig) -> bool| {
        let uses = undecided.moves(items).map(|(value, stock)| if is_full(value) { stock.clone() } else { IBig::ZERO });
        let uses = Vec::from_iter(uses);
        (undecided.mix(items, uses.clone()), uses)
    };
    let (lowest, highest) = (extreme(&|value| *value < IBig::ZERO), extreme(&|value| *value > IBig::ZERO));
    let (rise, fall) = (totals.less(&lowest.0.total), totals.less(&highest.0.total));
    let ((mix, uses), loads) =
        if rise.high <= -&fall.low { (lowest, [rise.low, rise.high]) } else { (highest, [-fall.high, -fall.low]) };
    let mut window = [narrow(&loads[0].clone().max(IBig::ZERO))?, narrow(&loads[1])?];

    let (weights, mut choices) = (incumbent.objective.weights(items), Vec::new());
    for (place, (value, stock)) in undecided.moves(items).enumerate().filter(|(_, (value, _))| value.abs() <= loads[1])
    {
        let (is_removal, load) = (!uses[place].is_zero(), narrow(&value.abs())?);
        let score = narrow(&weights[undecided.items[place]])? * if is_removal { -1 } else { 1 };
        choices.push(Choice { item: Some(place), is_removal, most: word(stock), key: load, load, score });
    }
    // A mix that is too long has too high a score to be taken for the shortest.
    let allowed = lengths.within(&Span { low: items.least_length.clone(), high: incumbent.lengths.high.clone() });
    let most_additions = word(&allowed.high - &undecided.fixed.length);
    let scope = ChangeBounds { loads: [0, window[1]], additions: [0, most_additions], most_removals: u64::MAX };
    if allowed.low > lengths.low || (allowed.high < lengths.high && incumbent.objective != Objective::Shortest) {
        // The keys count the moves too, in a unit beyond all loads. One more choice makes every length up to the longest.
        let unit = 4 * window[1] + 1;
        choices.push(Choice { item: None, is_removal: false, most: word(allowed.width()), key: 0, load: 0, score: 0 });
        choices.iter_mut().for_each(|choice| choice.key += if choice.is_removal { -unit } else { unit });
        let offset = narrow(&((&allowed.high - &mix.length) * unit))?;
        window = window.map(|end| end + offset);
    }
    let least_score = narrow(&(incumbent.scores().low - incumbent.objective.score(&mix))).unwrap_or(i128::MIN);
    let quarters = Quarter::share_out(choices, scope, OUTER_SHARE_AT_ALL_LENGTHS);
    let wanted = MeetingGoal::new(quarters, window, least_score);
    Some(Formulation { wanted, uses, filling: Filling::Nothing })
}
