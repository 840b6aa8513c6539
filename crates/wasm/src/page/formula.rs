//! A formula in the pieces that the page sets as mathematics.

use denumerant::{Formula, Term};
use wasm_bindgen::JsValue;

use super::View;
use crate::errors::Result;
use crate::values::{array, object, or_null};

/// A formula may have a million coefficients, which only a download can hold.
const MOST_TERMS: usize = 60;
const MOST_NUMERATORS: usize = 12;
const MOST_DIGITS: usize = 200;

pub(super) fn show(formula: &Formula, view: &View) -> Result {
    let unit = formula.unit();
    let mut is_cut = false;
    let exact = sum(&mut formula.terms().iter(), &mut is_cut);
    let rounded = formula.rounded().map(|terms| sum(&mut terms.into_iter(), &mut is_cut));
    let unit = (unit != 1.into()).then(|| unit.to_string());
    view.show("formula", object([("unit", or_null(unit)), ("exact", exact), ("rounded", or_null(rounded))]))?;
    match is_cut {
        true => view.show("detail", "Dots stand for what is too long for the page. Each download has all of it."),
        false => Ok(()),
    }
}

/// Sets `is_cut` if it leaves anything out.
fn sum(terms: &mut dyn Iterator<Item = &Term>, is_cut: &mut bool) -> JsValue {
    let to_term = |term: &Term| {
        let mut digits = |text: String| match text.get(MOST_DIGITS..).is_some_and(|rest| !rest.is_empty()) {
            true => {
                *is_cut = true;
                format!("{}…", &text[..MOST_DIGITS / 10])
            }
            false => text,
        };
        let numerators = array(term.numerators().take(MOST_NUMERATORS).map(|numerator| digits(numerator.to_string())));
        let denominator = digits(term.denominator().to_string());
        *is_cut |= term.period() > MOST_NUMERATORS;
        object([
            ("power", term.power().into()),
            ("period", term.period().into()),
            ("numerators", numerators),
            ("denominator", denominator.into()),
        ])
    };
    let first = array(terms.take(MOST_TERMS).map(to_term));
    let goes_on = terms.next().is_some();
    *is_cut |= goes_on;
    object([("terms", first), ("goesOn", goes_on.into())])
}
