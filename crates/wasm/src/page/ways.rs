//! The answers that are ways: a page of a list, random draws, and the best mixes.

use denumerant::unstable::log10;
use denumerant::{Amount, Goal, Natural, Way};
use denumerant_present::captions::{number, several, shortened};
use denumerant_present::{Note, targets};
use wasm_bindgen::JsValue;

use super::form::Form;
use super::{View, words};
use crate::errors::{Concerning, Result};
use crate::values::{array, object, or_null};

/// The ways on one page of a list. web/playground/src/engine/protocol.ts has the same number.
const PAGE_SIZE: u64 = 20;
/// The most draws, or best mixes, that are shown.
const MOST_WAYS: usize = 100;
/// A long sequence is cut short.
const MOST_TERMS: usize = 300;
const MOST_NAME_CHARS: usize = 120;

/// Shows one more way. `caption` tells it from the others.
pub(super) fn show(form: &Form, way: &Way, caption: Option<String>, view: &View) -> Result {
    let term = |&index: &usize| -> Result<JsValue> {
        let item = &way.moves().as_slice()[index];
        let uses = if way.sequence().is_some() { 1.into() } else { way.uses()[index].clone() };
        Ok(object([
            ("move", index.into()),
            ("name", or_null(item.name().map(|name| shortened(name, MOST_NAME_CHARS)))),
            ("value", item.value().to_string().into()),
            ("uses", form.digits(&uses)?.into()),
            ("logSize", (log10(item.value()) + log10(&uses.into())).into()),
        ]))
    };
    let terms = way.terms().iter().take(MOST_TERMS).map(term).collect::<Result<Vec<_>>>()?;
    let parts = [
        ("caption", or_null(caption)),
        ("termsLeftOut", (way.terms().len() - terms.len()).into()),
        ("terms", array(terms)),
        ("total", way.total().to_string().into()),
        ("length", several(way.length(), "move", "moves").into()),
        ("price", or_null(way.price().map(|price| price.to_string()))),
    ];
    view.show("way", object(parts))
}

pub(super) fn list(form: &Form, view: &View) -> Result {
    let range = targets::number_or_window(form.target_text()?).concerning("target")?;
    let totals = match range.single() {
        Some(target) => words::totals(form, target),
        None => format!("a total in {}", shortened(form.text("target"), MOST_NAME_CHARS)),
    };
    let start = Amount::from(form.positive("start")?);
    let plus = |ways: i64| &start - &Amount::from(-ways);
    let skip = plus(-1).to_natural().unwrap_or_default();
    let mut ways = form.question.list(range.clone())?;
    view.headline(None, format!("The {} that make {totals}", words::ways(form, false)))?;
    ways.jump(skip.clone())?;

    let mut shown = 0;
    for way in ways.by_ref().take(PAGE_SIZE as usize) {
        show(form, &way?, Some(number(plus(shown))), view)?;
        shown += 1;
    }
    let page = |has_next: bool| {
        let previous = (skip != 0).then(|| plus(-(PAGE_SIZE as i64)).max(1.into()).to_string());
        let next = has_next.then(|| plus(shown).to_string());
        view.show(
            "page",
            object([("skip", skip.to_string().into()), ("previous", or_null(previous)), ("next", or_null(next))]),
        )
    };
    // The search for one more way may be long, and the user may turn back meanwhile.
    page(false)?;
    let has_next = shown == PAGE_SIZE as i64 && ways.next().transpose()?.is_some();
    page(has_next)?;
    drop(ways);

    let is_past_the_end = shown == 0 && skip != 0;
    if is_past_the_end {
        view.show("detail", format!("The list ends before way number {}.", number(&start)))?;
    }
    let count: Option<Natural> = match has_next || is_past_the_end {
        true => range.single().and_then(|target| form.in_haste().count(target).ok()),
        false => plus(shown - 1).to_natural(),
    };
    let Some(count) = count else { return Ok(()) };
    view.headline(Some(form.digits(&count)?), words::ways_make(form, count == 1, &totals))
}

pub(super) fn sample(form: &Form, view: &View) -> Result {
    let (target, draws) = (form.target()?, form.how_many("draws")?);
    let totals = words::totals(form, &target);
    let mut samples = form.question.sample(target, draws, form.natural("seed")?)?.take(MOST_WAYS).peekable();
    if samples.peek().is_none() {
        return view.headline(Some("0".into()), words::ways_make(form, false, &totals));
    }
    let ways = words::ways(form, false);
    view.headline(None, format!("{} from all the {ways} that make {totals}", several(draws, "draw", "draws")))?;
    if draws > MOST_WAYS as u64 {
        view.show("detail", words::only_the_first(MOST_WAYS, "draws"))?;
    }
    samples.try_for_each(|way| show(form, &way?, None, view))
}

pub(super) fn best(form: &Form, goal: Goal, view: &View) -> Result {
    let ((targets, has_more), wanted) = (form.targets(MOST_WAYS, view)?, form.how_many("best")?);
    let wanted = usize::try_from(wanted).unwrap_or(usize::MAX);
    let question = &*form.question.up_to(&form.question.farthest(targets.iter().cloned()))?;
    let (mut chooser, is_alone) = (question.chooser()?, targets.len() == 1);
    if !is_alone {
        view.headline(None, format!("The best {} for each target", if wanted == 1 { "mix" } else { "mixes" }))?;
    }
    let (mut shown, mut without_mix, mut is_cut) = (0, Vec::new(), has_more);
    'targets: for target in &targets {
        let shown_before = shown;
        for (way, rank) in chooser.best(goal, target)?.take(wanted).zip(1..) {
            if shown == MOST_WAYS {
                is_cut = true;
                break 'targets;
            }
            let way = way?;
            if is_alone && rank == 1 {
                best_headline(form, goal, target, &way, view)?;
                form.listener.tell(Note::on_best(question, goal, &way))?;
            }
            let caption = if is_alone { (wanted > 1).then(|| format!("{rank}")) } else { Some(number(target)) };
            show(form, &way, caption, view)?;
            shown += 1;
        }
        if shown == shown_before {
            without_mix.push(number(target));
        }
    }
    if let ([target], 0) = (&targets[..], shown) {
        let totals = if goal == Goal::Knapsack { number(target) + " or less" } else { words::totals(form, target) };
        view.headline(None, format!("No {}", words::ways_make(form, true, &totals)))?;
        return form.listener.tell([Note::on_no_mix(question, goal, target, &mut chooser)]);
    }
    let none = (!without_mix.is_empty()).then(|| format!("There is no mix for {}.", without_mix.join(", ")));
    let cut = is_cut.then(|| words::only_the_first(shown, "mixes"));
    view.show("detail", Vec::from_iter(none.into_iter().chain(cut)).join(" "))
}

/// It leads with what the goal ranks by, and names the mix's own total, which need not be the target.
fn best_headline(form: &Form, goal: Goal, target: &Amount, way: &Way, view: &View) -> Result {
    let total = match way.total() - target {
        _ if way.total() == target => number(way.total()),
        short if short.is_negative() => {
            format!("{}, which is {} under the target", number(way.total()), number(-short))
        }
        over => format!("{}, which is {} over the target", number(way.total()), number(over)),
    };
    match way.price().filter(|_| goal != Goal::Fewest) {
        Some(price) => {
            view.headline(Some(price.to_string()), format!("is the price of the best mix. It makes {total}"))
        }
        None => {
            let moves = if way.length() == 1 { "move makes" } else { "moves make" };
            view.headline(Some(form.digits(&way.length())?), format!("{moves} {total}"))
        }
    }
}
