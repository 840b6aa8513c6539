//! One self-contained page that replays the six methods, for mixes and for sequences, and the table of fewest moves.
//!
//! This side records everything as JSON, whose shape `player/lesson.d.ts` gives. The player only draws it.

mod example;
mod recorder;

use denumerant::unstable::{Audit, METHODS, Outcome, Sought};
use denumerant::{Amount, Move, Question};
use serde_json::{Map, Value, json};

use self::example::Example;
use self::recorder::{MOST_WAYS, Recorder};
use super::got::{ADVICE, Got, statement};
use super::mistakes::{Slip, describe};
use super::sheet::in_cell;
use super::subject::Subject;
use super::{Topic, commentary, fewest};
use crate::captions::{label, number, short_name};
use crate::{Note, Result, targets};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("player/words.js"),
    include_str!("player/ways.js"),
    include_str!("player/counting.js"),
    include_str!("player/fewest.js"),
    include_str!("player/view.js"),
    include_str!("player/board.js"),
    include_str!("player/got.js"),
    include_str!("player/player.js"),
];

/// A page holds a number in full if it has up to this many digits.
const MOST_DIGITS: usize = 10_000;
/// The heading names at most this many moves.
const MOST_NAMED_MOVES: usize = 16;

/// The page for the number `target`. It opens at `topic`, with `got` in its field for a learner's own answer.
/// `no_script` is HTML that tells a reader without JavaScript what to do instead.
pub fn page(
    question: &Question,
    target: &str,
    topic: Topic,
    got: Option<&Got>,
    no_script: &str,
) -> Result<(String, Option<Note>)> {
    let own = &Subject::new(question, targets::number(target)?)?;
    let (question, example) = (&own.question, Example::instead_of(own)?);
    let audit = Audit::new(question, &own.target, topic.sought(question))?;
    let remark = example.as_ref().map(|example| example.remark(own));
    let worked = example.as_ref().map_or(own, |example| &example.subject);
    let mut recorder = Recorder::new(worked);

    let last = worked.lesson.target().to_u64().expect("the table fits a page");
    let worked_move = |(place, item): (usize, &Move)| {
        let colour = example.as_ref().map_or(place, |example| example.places[place]);
        // It may be far beyond the table, where only its rough size matters.
        let units = worked.lesson.value(place).to_u64().map_or(u32::MAX.into(), |units| units.min(u32::MAX.into()));
        json!({ "label": label(worked.question.moves(), item), "units": units, "colour": colour })
    };
    let in_full = |item: &Move| match short_name(item) {
        Some(name) => format!("{name} = {}", number(item.value())),
        None => label(question.moves(), item),
    };
    let moves = question.moves().as_slice();
    let lesson = json!({
        "opening": { "sought": key(topic.sought(question)), "method": topic.method().name() },
        "got": got.map(|got| got.0.to_string()),
        "own": {
            "target": number(&own.target),
            "moves": moves.iter().take(MOST_NAMED_MOVES).map(in_full).collect::<Vec<_>>(),
            "moreMoves": moves.len().saturating_sub(MOST_NAMED_MOVES),
            "mixes": answers(&audit, Sought::Mixes, &own.target)?,
            "sequences": answers(&audit, Sought::Sequences, &own.target)?,
            "fewest": answers(&audit, Sought::Fewest, &own.target)?,
        },
        "example": remark,
        "ownGreed": example.as_ref().and_then(|_| fewest::on_greed_in_brief(&audit, &own.target)),
        "target": last,
        "totals": (0..=last).map(|total| worked.total(total)).collect::<Vec<_>>(),
        "headings": (0..=last).map(|total| in_cell(worked.lesson.amount(total))).collect::<Vec<_>>(),
        "moves": worked.question.moves().as_slice().iter().enumerate().map(worked_move).collect::<Vec<_>>(),
        "words": { "unit": worked.unit_remark(), "notation": commentary::NOTATION, "seed": commentary::SEED, "advice": ADVICE },
        "mostWays": MOST_WAYS,
        "mostDigits": MOST_DIGITS,
        "counting": { "mixes": recorder.counting(false)?, "sequences": recorder.counting(true)? },
        "fewest": recorder.fewest()?,
        "sequences": recorder.sequences()?,
        "mixes": recorder.mixes,
    });

    // Without a `<`, no name can end the script or open a comment. The lesson goes in last, so it is never searched.
    let lesson = lesson.to_string().replace('<', "\\u003c");
    let script = MODULES.map(without_imports).concat();
    let html =
        TEMPLATE.replace("/* STYLE */", STYLE).replace("/* SCRIPT */", &script).replace("/* NO SCRIPT */", no_script);
    Ok((html.replace("/* LESSON */", &lesson), remark.map(Note::SmallerTotal)))
}

/// The modules are joined into one, so that the page needs no other file and the build needs no bundler.
fn without_imports(module: &str) -> String {
    let mut parts = module.split("\nimport ");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| kept + part.split_once(';').map_or(part, |(_, rest)| rest))
}

fn key(sought: Sought) -> &'static str {
    match sought {
        Sought::Mixes => "mixes",
        Sought::Sequences => "sequences",
        Sought::Fewest => "fewest",
    }
}

/// The right answer for the user's own target, and what each mistake gives.
fn answers(audit: &Audit, sought: Sought, target: &Amount) -> Result<Value> {
    let definition = commentary::definition(sought == Sought::Sequences);
    let Some(right) = audit.answer(sought) else { return Ok(json!({ "definition": definition, "answer": null })) };
    let too_long: Amount = format!("10^{MOST_DIGITS}").parse()?;
    let digits = |number: &Amount| (*number < too_long).then(|| number.to_string());
    let methods = if sought == Sought::Fewest { &[Topic::Fewest.method()][..] } else { &METHODS };
    let mistake = |Outcome { mistake, gives }: Outcome| {
        let (name, why) = describe(mistake, sought);
        let slip = |&method| {
            let slip = Slip::new(mistake, sought, method);
            (method.to_string(), json!({ "place": slip.place(), "lines": slip.lines }))
        };
        let gives = gives.map(|numbers| numbers.iter().filter_map(digits).collect::<Vec<_>>());
        json!({ "name": name, "why": why, "gives": gives, "slips": methods.iter().map(slip).collect::<Map<_, _>>() })
    };
    let answer = json!({
        "statement": statement(sought, right, target),
        "digits": digits(right),
        "mistakes": audit.outcomes(sought)?.into_iter().map(mistake).collect::<Vec<_>>(),
    });
    Ok(json!({ "definition": definition, "answer": answer }))
}
