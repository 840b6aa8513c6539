//! The totals that no mix makes.

use denumerant::{Amount, Gaps};
use denumerant_present::captions::number;

use super::form::Form;
use super::{View, words};
use crate::errors::Result;
use crate::values::array;

const MOST_TOTALS: usize = 500;

pub(super) fn find(form: &Form) -> Result<Gaps> {
    let question = &form.question;
    Ok(if form.given("multiples").is_some() { question.gaps_among_multiples() } else { question.gaps() }?)
}

pub(super) fn show(form: &Form, view: &View) -> Result {
    let (gaps, wanted) = (find(form)?, form.text("show"));
    let among = if form.given("multiples").is_some() { " among the multiples of the common factor" } else { "" };
    if wanted == "apery" {
        view.headline(None, "The least total for each remainder modulo the smallest move")?;
        return first_totals(&mut gaps.apery()?, view);
    }
    let Some(largest) = gaps.largest() else { return view.headline(None, format!("There are no gaps{among}")) };
    if wanted == "largest" {
        return view.headline(Some(largest.to_string()), format!("is the largest total{among} that no mix makes"));
    }
    let count = gaps.count();
    let totals = if count == 1 { "total" } else { "totals" };
    view.headline(Some(form.digits(&count)?), format!("{totals}{among} cannot be made"))?;
    if wanted == "count" {
        return Ok(());
    }
    view.show("detail", format!("The largest is {}.", number(largest)))?;
    first_totals(&mut gaps.iter()?, view)
}

fn first_totals(totals: &mut dyn Iterator<Item = Amount>, view: &View) -> Result {
    view.show("totals", array(totals.take(MOST_TOTALS).map(|total| total.to_string())))?;
    match totals.next() {
        Some(_) => view.show("note", words::only_the_first(MOST_TOTALS, "totals")),
        None => Ok(()),
    }
}
