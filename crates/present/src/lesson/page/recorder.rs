//! The runs that a page replays, and the ways that its cells count, as the JSON of `player/lesson.d.ts`.

use std::collections::HashMap;

use denumerant::unstable::{Cell, Contest, Lesson, METHODS, Step};
use denumerant::{Amount, Method, Moves, Natural, Question, Way};
use serde_json::{Value, json};

use super::example::MOST_CELLS;
use crate::Result;
use crate::lesson::subject::{Subject, first_ways};
use crate::lesson::{commentary, fewest};

/// Enough steps for every table and memo. The recursion and the loops may be cut short.
const MOST_STEPS: usize = 3 * MOST_CELLS as usize;
const MOST_TRIES: usize = 600;
/// The most ways that are drawn for each cell.
pub(super) const MOST_WAYS: usize = 12;

pub(super) struct Recorder<'a> {
    subject: &'a Subject,
    /// In the lesson's units.
    target: u64,
    /// For each set of moves that a row allows, the mixes of each total.
    pub(super) mixes: Vec<Value>,
    /// Where each such set is in `mixes`.
    known: HashMap<Vec<usize>, usize>,
}

impl<'a> Recorder<'a> {
    /// The subject's table must fit a page.
    pub(super) fn new(subject: &'a Subject) -> Self {
        Self { subject, target: small(&subject.lesson.target()), mixes: Vec::new(), known: HashMap::new() }
    }

    /// The six methods, for mixes or for sequences.
    pub(super) fn counting(&mut self, ordered: bool) -> Result<Value> {
        let lesson = self.subject.lesson.clone().ordered(ordered);
        Ok(json!({
            "count": lesson.trace(Method::Row, drop)?.0.to_string(),
            "growth": commentary::on_growth(self.subject.question.moves().as_slice().len(), ordered),
            "runs": METHODS.iter().map(|&method| self.run(&lesson, method, ordered)).collect::<Result<Vec<_>>>()?,
        }))
    }

    /// The table of the fewest moves, and the greedy choice.
    pub(super) fn fewest(&self) -> Result<Value> {
        let mut steps = Vec::new();
        let found = self.subject.lesson.clone().ordered(false).fewest(|step| steps.push(record(&step)))?;
        let rising = self.subject.lesson.order(Method::Loops);
        let way = |uses: &Vec<usize>| -> Vec<_> {
            rising.iter().rev().map(|&place| (place, uses[place])).filter(|&(_, times)| times > 0).collect()
        };
        let contest = |Contest { total, best, greedy, left }: &Contest| {
            let (total, rest) = (self.subject.total(*total as u64), self.subject.total(*left as u64));
            json!({ "total": total, "best": best.as_ref().map(way), "greedy": way(greedy), "left": left, "rest": rest })
        };
        Ok(json!({
            "idea": commentary::FEWEST_IDEA,
            "code": commentary::FEWEST_PSEUDOCODE,
            "steps": steps,
            "target": contest(&found.target),
            "firstFault": found.first_fault.as_ref().map(contest),
            "onGreed": fewest::on_greed(self.subject, &found),
        }))
    }

    pub(super) fn sequences(&self) -> Result<Value> {
        self.ways_by_total(&self.subject.lesson.order(Method::Row), true)
    }

    fn run(&mut self, lesson: &Lesson, method: Method, ordered: bool) -> Result<Value> {
        let most = if method == Method::Loops { MOST_TRIES } else { MOST_STEPS };
        let (steps, effort, order) = (lesson.opening(method, most + 1)?, lesson.effort(method)?, lesson.order(method));
        Ok(json!({
            "method": method.name(),
            "idea": commentary::idea(method, ordered),
            "code": commentary::pseudocode(method, ordered),
            "mixes": (1..=order.len()).map(|i| self.mixes_of(&order[..i])).collect::<Result<Vec<_>>>()?,
            "order": order,
            "steps": steps.iter().take(most).map(record).collect::<Vec<_>>(),
            "complete": steps.len() <= most,
            "effort": effort.steps,
            "figures": commentary::figures(effort),
            "growth": commentary::growth(method, order.len(), ordered)[0],
        }))
    }

    fn mixes_of(&mut self, places: &[usize]) -> Result<usize> {
        let mut places = places.to_vec();
        places.sort_unstable();
        if !self.known.contains_key(&places) {
            self.mixes.push(self.ways_by_total(&places, false)?);
            self.known.insert(places.clone(), self.mixes.len() - 1);
        }
        Ok(self.known[&places])
    }

    /// For each total, the count and the first ways that use only the moves at `places`.
    fn ways_by_total(&self, places: &[usize], ordered: bool) -> Result<Value> {
        let moves = self.subject.question.moves().as_slice();
        let allowed = Moves::new(places.iter().map(|&place| moves[place].clone()))?;
        let question = Question::new(allowed).ordered(ordered).limits(self.subject.question.given_limits());
        let terms = |way: &Way| -> Vec<(usize, u64)> {
            let times = |index: usize| if ordered { 1 } else { small(&way.uses()[index]) };
            way.terms().iter().map(|&index| (places[index], times(index))).collect()
        };
        let totals: Vec<Amount> = (0..=self.target).map(|total| self.subject.lesson.amount(total)).collect();
        let entry = |(total, count): (&Amount, denumerant::Result<Natural>)| {
            let ways: Vec<_> = first_ways(&question, total, MOST_WAYS)?.iter().map(terms).collect();
            Ok(json!({ "count": count?.to_string(), "ways": ways }))
        };
        totals.iter().zip(question.counter()?.each(&totals)).map(entry).collect()
    }
}

fn small(number: &Natural) -> u64 {
    number.to_u64().expect("it is no more than the page's target")
}

/// Counts are strings, as they may be past JavaScript's exact numbers.
fn record(step: &Step) -> Value {
    let at =
        |cell: &Cell, ways: &Natural| json!({ "i": cell.moves, "total": small(&cell.total), "ways": ways.to_string() });
    let (kind, mut record) = match step {
        Step::Open { cell } => ("open", json!({ "i": cell.moves, "total": small(&cell.total) })),
        Step::Base { cell, ways } => ("base", at(cell, ways)),
        Step::Recall { cell, ways } => ("recall", at(cell, ways)),
        Step::Add { cell, without, with, ways } => {
            let mut record = at(cell, ways);
            record["without"] = without.to_string().into();
            if let Some((from, ways)) = with {
                record["used"] = at(from, ways);
            }
            ("add", record)
        }
        Step::Try { uses, rest, ways } => {
            let uses: Vec<u64> = uses.iter().map(small).collect();
            ("try", json!({ "uses": uses, "rest": small(rest), "ways": ways.to_string() }))
        }
        Step::Least { cell, without, with, fewest } => {
            let total = small(&cell.total);
            ("least", json!({ "i": cell.moves, "total": total, "without": without, "with": with, "fewest": fewest }))
        }
    };
    record["kind"] = kind.into();
    record
}
