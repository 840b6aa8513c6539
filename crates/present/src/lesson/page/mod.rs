//! One self-contained page that replays the traces of all six methods, for mixes and for sequences.

use std::collections::HashMap;

use denumerant::unstable::{Cell, Lesson, METHODS, Step};
use denumerant::{Amount, Method, Moves, Natural, Question, Way};
use serde_json::{Value, json};

use super::commentary;
use super::subject::{Subject, first_ways};
use crate::captions::{label, number, several};
use crate::{Error, Note, Result, targets};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str =
    concat!(include_str!("words.js"), include_str!("replay.js"), include_str!("ways.js"), include_str!("player.js"));

/// The largest table that a page holds.
const MOST_TOTAL: u64 = 250;
const MOST_CELLS: u64 = 2600;
/// For a larger target, the page works through a total of about this many units instead.
const STAND_IN: u64 = 40;
/// Enough steps for every table and memo. The recursion and the loops may be cut short.
const MOST_STEPS: usize = 3 * MOST_CELLS as usize;
const MOST_TRIES: usize = 600;
/// The most ways that are drawn for each cell.
const MOST_WAYS: usize = 12;

/// The page for the number `target`, which opens at `method`. `no_script` is HTML that tells a reader without
/// JavaScript what to do instead.
pub fn page(question: &Question, target: &str, method: Method, no_script: &str) -> Result<(String, Option<Note>)> {
    let subject = &Subject::new(question, targets::number(target)?)?;
    let (target, stand_in) = fitting_target(subject)?;
    let lesson = subject.lesson.clone().up_to(target);
    let mut page = Page { question, lesson, target, mixes: Vec::new(), known: HashMap::new() };

    let describe = |(place, item): (usize, &denumerant::Move)| {
        let full = item.name().map_or_else(|| label(item), |_| format!("{} = {}", label(item), number(item.value())));
        // Any move beyond the target acts like any other.
        let units = page.lesson.value(place).to_u64().filter(|&units| units <= target).unwrap_or(target + 1);
        json!({ "label": label(item), "full": full, "units": units })
    };
    let moves: Vec<Value> = question.moves().as_slice().iter().enumerate().map(describe).collect();
    let remarks: Vec<String> = stand_in.iter().cloned().chain(subject.unit_remark()).collect();
    let lesson = json!({
        "method": method.name(),
        "ordered": subject.ordered,
        "target": target,
        "totals": (0..=target).map(|total| subject.total(total)).collect::<Vec<_>>(),
        "moves": moves,
        "remark": remarks.join(" "),
        "notation": commentary::NOTATION,
        "seed": commentary::SEED,
        "mostWays": MOST_WAYS,
        "kinds": [page.kind(false)?, page.kind(true)?],
        "sequences": page.ways_by_total(&page.lesson.order(Method::Row), true)?,
        "mixes": page.mixes,
    });

    // Without a `<`, no name can end the script or open a comment. The lesson goes in last, so it is never searched.
    let lesson = lesson.to_string().replace('<', "\\u003c");
    let html =
        TEMPLATE.replace("/* STYLE */", STYLE).replace("/* SCRIPT */", SCRIPT).replace("/* NO SCRIPT */", no_script);
    Ok((html.replace("/* LESSON */", &lesson), stand_in.map(Note::SmallerTotal)))
}

/// The target in units; or, if its table is too large, a smaller total that has a way, and a remark that says so.
fn fitting_target(subject: &Subject) -> Result<(u64, Option<String>)> {
    let moves = subject.question.moves().as_slice().len();
    let most = (MOST_CELLS / (moves as u64 + 1)).checked_sub(1).map(|most| most.min(MOST_TOTAL));
    if let Some(target) = subject.lesson.target().to_u64().filter(|&target| Some(target) <= most) {
        return Ok((target, None));
    }
    let most = most.unwrap_or(0);
    let mut counter = subject.question.counter()?;
    for total in (1..=most.min(STAND_IN)).rev().chain(STAND_IN + 1..=most) {
        if counter.count(subject.lesson.amount(total))? != 0 {
            let (target, shown) = (number(&subject.target), subject.total(total));
            let ways = subject.ways(&subject.question.count(&subject.target)?);
            let remark =
                format!("{target} has {ways}, but its table is too large for a page, which works through {shown}.");
            return Ok((total, Some(remark)));
        }
    }
    Err(Error::over_limit(format!(
        "a page holds {MOST_CELLS} cells and totals up to {MOST_TOTAL}, and no way with these moves fits; \
         use fewer or smaller moves, or ask for the lesson as text"
    )))
}

struct Page<'a> {
    question: &'a Question,
    lesson: Lesson,
    target: u64,
    /// For each set of moves that a row allows, the mixes of each total.
    mixes: Vec<Value>,
    /// Where each such set is in `mixes`.
    known: HashMap<Vec<usize>, usize>,
}

impl Page<'_> {
    /// All that the page shows for mixes, or for sequences.
    fn kind(&mut self, ordered: bool) -> Result<Value> {
        let lesson = self.lesson.clone().ordered(ordered);
        let (count, _) = lesson.trace(Method::Row, drop)?;
        let ways = if ordered {
            several(&count, "sequence makes", "sequences make")
        } else {
            several(&count, "mix makes", "mixes make")
        };
        Ok(json!({
            "count": count.to_string(),
            "headline": format!("{ways} {}", number(lesson.amount(self.target))),
            "growth": commentary::on_growth(self.question.moves().as_slice().len(), ordered),
            "runs": METHODS.iter().map(|&method| self.run(&lesson, method, ordered)).collect::<Result<Vec<_>>>()?,
        }))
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
        let moves = self.question.moves().as_slice();
        let allowed = Moves::new(places.iter().map(|&place| moves[place].clone()))?;
        let question = Question::new(allowed).ordered(ordered).limits(self.question.given_limits());
        let terms = |way: &Way| -> Vec<(usize, u64)> {
            let times = |index: usize| if ordered { 1 } else { small(&way.uses()[index]) };
            way.terms().iter().map(|&index| (places[index], times(index))).collect()
        };
        let totals: Vec<Amount> = (0..=self.target).map(|total| self.lesson.amount(total)).collect();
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
        Step::Least { .. } => unreachable!("the page shows only counts"),
    };
    record["kind"] = kind.into();
    record
}
