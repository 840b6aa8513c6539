//! The object behind a formula.

use denumerant::Term;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::errors::{Concerning, Result};
use crate::numbers::{amount, to_bigint, to_signed_bigint};
use crate::values::object;

/// The `FormulaHandle` of web/package/src/engine.ts.
#[wasm_bindgen]
pub struct Formula(pub(crate) denumerant::Formula);

#[wasm_bindgen]
impl Formula {
    /// A `bigint`.
    pub fn count(&self, target: &JsValue) -> Result<JsValue> {
        to_bigint(&self.0.count(amount(target).concerning("target")?)?)
    }

    /// An object for each term.
    pub fn terms(&self) -> Result<Array> {
        self.0.terms().iter().map(to_term).collect()
    }

    /// The moves' greatest common divisor.
    pub fn unit(&self) -> String {
        self.0.unit().to_string()
    }

    /// As the command prints it.
    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// Without a document round it.
    pub fn latex(&self) -> String {
        self.0.to_latex()
    }

    /// The source of a module.
    pub fn python(&self) -> String {
        self.0.to_python()
    }
}

fn to_term(term: &Term) -> Result<JsValue> {
    let numerators: Array = term.numerators().map(|numerator| to_signed_bigint(&numerator)).collect::<Result<_>>()?;
    Ok(object([
        ("power", term.power().into()),
        ("period", term.period().into()),
        ("numerators", numerators.into()),
        ("denominator", to_bigint(&term.denominator())?),
    ]))
}
