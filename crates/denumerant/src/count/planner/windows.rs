//! The ways of positive moves whose total lies in a span.
//!
//! A narrow span is counted total by total. A wide one is the difference of two *cumulative* counts S(n), the ways of
//! all totals up to n, which take no longer at a huge n than a plain count f(n) does:
//!
//! - For mixes, S(n) is the plain count with one more move of 1, which fills the total up to n.
//! - That move must not count towards a length of L₀ to L₁. So add to each other move a B beyond all totals in play, add
//!   a move B with the stock L₁ − L₀, and count the total n + B·L₁.
//! - For sequences of k moves a, S(n) = 1 + Σ S(n − a). Subtract that from k·S(n) to get
//!   (k − 1)·S(n) = Σₐ (f(n) + … + f(n − a + 1)) − 1.
//!
//! Where the mixes are few, meeting in the middle counts a span of any width at once.

use std::ops::Range;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use crate::arith::big;
use crate::count::route::Estimate;
use crate::count::search::Meet;
use crate::count::{Access, Check, Demand, Settings, Solver};
use crate::error::{Error, Remedy, Result};
use crate::model::{Bounds, Method};
use crate::problem::{NormalForm, Problem, ScaledMove};
use crate::runtime::{Budget, Cost, costs, units};

/// So many totals are counted in one call.
const BATCH: usize = 4096;
/// So few totals are counted without asking whether another way is quicker.
const FEW_TOTALS: u8 = 4;

/// Meeting in the middle is weighed first if that would pay against a count of this length.
const FIRST_LOOK_SECONDS: f64 = 0.01;

enum SpanMethod {
    EachTotal,
    Cumulative,
    Meet(Box<Meet>),
}

pub(in crate::count) struct WindowSolver {
    plain: Totals,
    settings: Settings,
    /// Each free total is a multiple of the step, and from the floor to the ceiling.
    step: UBig,
    floor: UBig,
    ceiling: Option<UBig>,
    /// The last span that was counted total by total, in steps and without its end, and its count. The span of the
    /// next target often differs from it by just a few totals.
    last: (Range<UBig>, IBig),
    cumulative: Option<Cumulative>,
    /// The cumulative counts were the quicker way for a span of so many totals.
    is_cumulative_from: Option<UBig>,
}

impl WindowSolver {
    pub(in crate::count) fn new(form: NormalForm, settings: Settings, check: Option<&Check>) -> Self {
        let firsts = form.ranges.iter().map(|range| &range.first);
        let values = || form.in_stock().map(|(_, item)| &item.value).chain(firsts.clone());
        let floor = values().min().map_or(UBig::ZERO, |smallest| smallest * form.free.length.least());
        let step = big::gcd_of(values().chain(form.ranges.iter().map(|range| &range.step))).max(UBig::ONE);
        let ceiling = form.free_ceiling();
        let plain = Totals::new(form, settings.clone(), check);
        Self {
            plain,
            settings,
            step,
            floor,
            ceiling,
            last: Default::default(),
            cumulative: None,
            is_cumulative_from: None,
        }
    }

    /// The ways whose free total is from `low` to `high`, reduced by the modulus.
    pub(in crate::count) fn count(&mut self, low: IBig, high: IBig, budget: &Budget<'_>) -> Result<UBig> {
        let low = low.max(self.floor.clone().into());
        let high = self.ceiling.iter().map(|ceiling| ceiling.clone().into()).fold(high, IBig::min);
        if low > high {
            return Ok(UBig::ZERO);
        }
        let span = (low.unsigned_abs() + &self.step - 1u8) / &self.step..high.unsigned_abs() / &self.step + 1u8;
        let distance = |a: &UBig, b: &UBig| (a.as_ibig() - b).unsigned_abs();
        if distance(&span.start, &self.last.0.start) + distance(&span.end, &self.last.0.end) > &span.end - &span.start {
            self.last = (span.start.clone()..span.start.clone(), IBig::ZERO);
        }
        let totals = distance(&span.start, &self.last.0.start) + distance(&span.end, &self.last.0.end);
        let ends = [&span.start * &self.step, (&span.end - 1u8) * &self.step];
        let method =
            if totals > FEW_TOTALS.into() { self.choose(&ends, totals, budget)? } else { SpanMethod::EachTotal };
        let count = match method {
            SpanMethod::EachTotal => self.slide_to(span, budget)?,
            SpanMethod::Cumulative => self.cumulative.as_mut().expect("it was weighed").between(ends, budget)?,
            SpanMethod::Meet(meet) => self.count_by_meeting(*meet, &ends, budget)?.into(),
        };
        Ok(big::reduce_signed(count, self.settings.modulus.as_ref()))
    }

    /// Weighs the methods, unless the cumulative counts won for a span like this one. It fails if none will do.
    fn choose(&mut self, ends: &[UBig; 2], totals: UBig, budget: &Budget<'_>) -> Result<SpanMethod> {
        if self.cumulative.as_ref().is_none_or(|cumulative| !cumulative.serves(&ends[1])) {
            self.is_cumulative_from = None;
            self.cumulative = Cumulative::new(&self.plain, &self.settings, &ends[1]);
        } else if self.is_cumulative_from.as_ref().is_some_and(|least| &totals * 2u8 >= *least) {
            return Ok(SpanMethod::Cumulative);
        }
        // Few moves are split sooner than the planner can weigh them, so they give it a time to beat.
        let meet = self.meet(ends, FIRST_LOOK_SECONDS);
        let cost = |estimate: &Estimate| Cost {
            seconds: estimate.on_threads(estimate.seconds(1.0), budget),
            bytes: estimate.bytes,
        };
        let is_usable = |(_, estimate): &(Meet, Estimate)| budget.can_give(cost(estimate));
        let rival =
            meet.as_ref().filter(|meet| is_usable(meet)).map_or(f64::INFINITY, |(_, estimate)| estimate.seconds(1.0));
        let each_total = self.plain.foresee(ends, big::approx(&totals), rival, budget);
        let best =
            match (self.cumulative.as_ref().map(|cumulative| cumulative.foresee(ends, rival, budget)), each_total) {
                (Some(Ok(seconds)), other) if other.as_ref().ok().is_none_or(|&other| seconds < other) => {
                    Ok((SpanMethod::Cumulative, seconds))
                }
                (Some(Err(error)), Err(other)) if other.is_invalid() || totals > BATCH.into() => Err(error),
                (_, each_total) => each_total.map(|seconds| (SpanMethod::EachTotal, seconds)),
            };
        let rival = best.as_ref().map_or(f64::INFINITY, |(_, seconds)| *seconds);
        match meet.or_else(|| self.meet(ends, rival)).filter(|(_, estimate)| estimate.seconds(1.0) < rival) {
            // The other methods can be checked against one another, so a check prefers them.
            Some(found) if is_usable(&found) && (self.plain.check.is_none() || best.is_err()) => {
                budget.detail(|| format!("method search, estimated {}", units::seconds(found.1.seconds(1.0))));
                budget.expect(found.1.seconds(1.0));
                return Ok(SpanMethod::Meet(found.0.into()));
            }
            Some((_, estimate)) if best.is_err() && cost(&estimate).seconds <= budget.seconds() => {
                return Err(budget.refusal("the method search", cost(&estimate), &[Remedy::FewerMoves]));
            }
            _ => {}
        }
        let (method, _) = best?;
        self.is_cumulative_from = matches!(method, SpanMethod::Cumulative).then_some(totals);
        Ok(method)
    }

    fn meet(&self, ends: &[UBig; 2], rival_seconds: f64) -> Option<(Meet, Estimate)> {
        let form = [Method::Auto, Method::Search].contains(&self.settings.method).then_some(&self.plain.solver.form)?;
        let meet = Meet::new(form.ranges.is_empty().then_some(form)?, ends.each_ref(), rival_seconds)?;
        let estimate = meet.estimate(big::approx(&(&ends[1] - &ends[0])) + 1.0, &ends[1]);
        Some((meet, estimate))
    }

    /// Its check counts the two halves of the span apart.
    fn count_by_meeting(&self, meet: Meet, [low, high]: &[UBig; 2], budget: &Budget<'_>) -> Result<UBig> {
        let met = meet.set_up(None, budget)?;
        let count = met.count_window([low, high], budget)?;
        let Some(check) = &self.plain.check else { return Ok(count) };
        check.give_notice(Method::Search, Check::BY_REPEATING, budget);
        let middle = (low + high) / 2u8;
        let again = met.count_window([low, &middle], budget)? + met.count_window([&(middle + 1u8), high], budget)?;
        match again == count {
            true => Ok(count),
            false => Err(Error::disagreement(format!(
                "the check failed: search gives {count} and {again}; please report this"
            ))),
        }
    }

    /// Adds the totals that the last span lacks, and subtracts those that only it has.
    fn slide_to(&mut self, span: Range<UBig>, budget: &Budget<'_>) -> Result<IBig> {
        let (last, mut count) = std::mem::take(&mut self.last);
        for (from, to) in [(&span.start, &last.start), (&last.end, &span.end)] {
            let (first, totals) = (from.min(to) * &self.step, from.max(to) - from.min(to));
            let mut sum = UBig::ZERO;
            self.plain.for_each(first, &self.step, &totals, budget, |count| sum += count)?;
            count += IBig::from(sum) * if from < to { 1 } else { -1 };
        }
        self.last = (span, count.clone());
        Ok(count)
    }
}

/// A solver that is asked about free totals, and its check.
struct Totals {
    solver: Solver,
    check: Option<Check>,
}

impl Totals {
    fn new(form: NormalForm, settings: Settings, check: Option<&Check>) -> Self {
        let check = check.map(|check| check.sibling(settings.modulus.as_ref()));
        Self { solver: Solver::auxiliary(form, settings), check }
    }

    fn demand(&self, ends: &[UBig; 2], targets: f64) -> Demand {
        let [smallest, largest] = ends.each_ref().map(|end| end + &self.solver.form.required_total);
        let access = if targets > BATCH as f64 { Access::Rising } else { Access::Once };
        Demand { smallest, largest, targets: targets.min(1e100), access }
    }

    /// The seconds for so many totals between two ends. They make one answer, so they share the limit of time.
    fn foresee(&self, ends: &[UBig; 2], totals: f64, rival_seconds: f64, budget: &Budget<'_>) -> Result<f64> {
        let seconds = self.solver.foresee_against(self.demand(ends, totals), rival_seconds, budget)?
            + totals * costs::BIG_OPERATION;
        let cost = Cost { seconds: seconds / budget.threads_for(seconds) as f64, bytes: 0.0 };
        match budget.allows(cost) {
            true => Ok(seconds),
            false => Err(budget.refusal("a count for each total", cost, &[Remedy::SmallerTarget])),
        }
    }

    /// Gives `take` the count of each of so many evenly spaced totals.
    fn for_each(
        &mut self,
        first: UBig,
        step: &UBig,
        totals: &UBig,
        budget: &Budget<'_>,
        mut take: impl FnMut(UBig),
    ) -> Result<()> {
        if *totals > BATCH.into() {
            let ends = [first.clone(), &first + step * (totals - 1u8)];
            self.solver.expect(self.demand(&ends, big::approx(totals)), budget)?;
        }
        let first = first + &self.solver.form.required_total;
        let all = std::iter::successors(Some(first), |total| Some(total + step));
        let mut all = all.take(totals.try_into().unwrap_or(usize::MAX));
        loop {
            let batch = Vec::from_iter(all.by_ref().take(BATCH));
            self.counts(&batch, budget)?.into_iter().for_each(&mut take);
            if batch.len() < BATCH {
                return Ok(());
            }
            budget.check()?;
        }
    }

    /// The targets include the required total.
    fn counts(&mut self, targets: &[UBig], budget: &Budget<'_>) -> Result<Vec<UBig>> {
        let mut counts = Vec::with_capacity(targets.len());
        while counts.len() < targets.len() {
            let done = counts.len();
            self.solver.count_some(&targets[done..], &mut counts, budget)?;
            if let Some(check) = &mut self.check {
                let Solver { form, last_method, .. } = &self.solver;
                check.verify(form, *last_method, &targets[done..counts.len()], &counts[done..], budget)?;
            }
        }
        Ok(counts)
    }
}

/// The counts of all free totals up to a given one.
struct Cumulative {
    totals: Totals,
    kind: CumulativeKind,
}

enum CumulativeKind {
    /// S(n) is the count of n + `shift`, for any n up to the `limit`.
    Mixes { shift: UBig, limit: Option<UBig> },
    /// The moves, in rising order.
    Sequences(Vec<UBig>),
}

impl Cumulative {
    /// For totals up to `largest` at least; `None` if there is no identity for these ways.
    fn new(plain: &Totals, settings: &Settings, largest: &UBig) -> Option<Self> {
        let (form, check) = (&plain.solver.form, plain.check.as_ref());
        let Problem { moves, length, ordered } = &form.free;
        if !form.ranges.is_empty() && (*ordered || !length.is_any()) {
            return None;
        }
        if *ordered && moves.len() > 1 {
            let is_plain = length.is_any() && form.required.is_empty() && !form.free.has_stock();
            let mut values = is_plain.then(|| Vec::from_iter(form.free.values().cloned()))?;
            values.sort_unstable();
            // The sum is divided by k − 1, so it must be known modulo that multiple of the modulus.
            let modulus = settings.modulus.as_ref().map(|modulus| modulus * (moves.len() - 1));
            let totals = Totals::new(form.clone(), Settings { modulus, ..settings.clone() }, check);
            return Some(Self { totals, kind: CumulativeKind::Sequences(values) });
        }
        let (mut moves, mut shift, mut limit) = (moves.clone(), UBig::ZERO, None);
        if !length.is_any() {
            let (longest, highest) = (length.most()?, largest * 2u8);
            let base = longest * form.free.values().max()? + &highest + 1u8;
            moves.iter_mut().for_each(|item| item.value += &base);
            (shift, limit) = (&base * longest, Some(highest));
            moves.push(ScaledMove { value: base, stock: Bounds::between(UBig::ZERO, Some(longest - length.least())) });
        }
        moves.push(ScaledMove { value: UBig::ONE, stock: Bounds::between(UBig::ZERO, limit.clone()) });
        let form =
            NormalForm::new(Problem { moves, length: Bounds::ANY, ordered: false }).with_ranges(form.ranges.clone());
        Some(Self { totals: Totals::new(form, settings.clone(), check), kind: CumulativeKind::Mixes { shift, limit } })
    }

    fn serves(&self, total: &UBig) -> bool {
        !matches!(&self.kind, CumulativeKind::Mixes { limit: Some(limit), .. } if total > limit)
    }

    fn foresee(&self, ends: &[UBig; 2], rival_seconds: f64, budget: &Budget<'_>) -> Result<f64> {
        match &self.kind {
            CumulativeKind::Mixes { shift, .. } => {
                self.totals.foresee(&ends.each_ref().map(|end| end + shift), 2.0, rival_seconds, budget)
            }
            CumulativeKind::Sequences(values) => {
                let (first, totals) = recent_totals(values, &ends[1]);
                Ok(2.0 * self.totals.foresee(&[first, ends[1].clone()], big::approx(&totals), rival_seconds, budget)?)
            }
        }
    }

    /// The ways from one end to the other. The result may differ from that by a multiple of the modulus.
    fn between(&mut self, [low, high]: [UBig; 2], budget: &Budget<'_>) -> Result<IBig> {
        let ends = (!low.is_zero()).then(|| low - 1u8).into_iter().chain([high]);
        let counts: Vec<IBig> = match &self.kind {
            CumulativeKind::Mixes { shift, .. } => {
                let counts = self.totals.counts(&Vec::from_iter(ends.map(|end| end + shift)), budget)?;
                counts.into_iter().map(IBig::from).collect()
            }
            CumulativeKind::Sequences(values) => {
                let up_to = |end: UBig| {
                    let (first, totals) = recent_totals(values, &end);
                    let (mut sum, mut distance) = (IBig::NEG_ONE, totals.clone());
                    self.totals.for_each(first, &UBig::ONE, &totals, budget, |count| {
                        sum += count * (values.len() - values.partition_point(|value| *value < distance));
                        distance -= 1u8;
                    })?;
                    Ok(sum / (values.len() - 1))
                };
                ends.map(up_to).collect::<Result<_>>()?
            }
        };
        Ok(counts.into_iter().fold(IBig::ZERO, |below, count| count - below))
    }
}

/// The totals whose sequences make up the cumulative count at `end`: the first of them, and their number.
fn recent_totals(values: &[UBig], end: &UBig) -> (UBig, UBig) {
    let totals = values[values.len() - 1].clone().min(end + 1u8);
    (end + 1u8 - &totals, totals)
}
