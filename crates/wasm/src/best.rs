//! `fewest`, `cheapest` and `knapsack`. Each gives an array of ways, with at most one unless `best` asks for more.

use denumerant::Goal;
use denumerant_present::Note;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::asked::Asked;
use crate::errors::Result;
use crate::numbers::positive;
use crate::options::Options;
use crate::way;

/// The mixes with the fewest moves.
#[wasm_bindgen]
pub fn fewest(target: &JsValue, moves: &JsValue, options: &JsValue) -> Result<Array> {
    choose(Goal::Fewest, target, moves, options)
}

/// The mixes of the least price.
#[wasm_bindgen]
pub fn cheapest(target: &JsValue, moves: &JsValue, options: &JsValue) -> Result<Array> {
    choose(Goal::Cheapest, target, moves, options)
}

/// The mixes of the greatest price.
#[wasm_bindgen]
pub fn knapsack(target: &JsValue, moves: &JsValue, options: &JsValue) -> Result<Array> {
    choose(Goal::Knapsack, target, moves, options)
}

fn choose(goal: Goal, target: &JsValue, moves: &JsValue, options: &JsValue) -> Result<Array> {
    let options = Options::read(options, &["best"])?.serving(goal.into());
    let most = options.own("best", positive)?.unwrap_or(1).try_into().unwrap_or(usize::MAX);
    let (asked, target) = Asked::about(target, moves, options)?;
    let question = &*asked.question.up_to(&target)?;
    let mut chooser = question.chooser()?;
    let mut ways = chooser.best(goal, target)?.take(most).peekable();
    if let Some(Ok(first)) = ways.peek() {
        asked.listener.tell(Note::on_best(question, goal, first))?;
    }
    way::gather(&mut ways, asked.gatherer())
}
