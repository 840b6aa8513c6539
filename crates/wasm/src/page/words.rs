//! The page's own words. The labels are those of web/playground/src/question/labels.ts.

use denumerant::unstable::quote;
use denumerant::{Amount, Bounds, OptionKind, Remedy};
use denumerant_present::captions::{number, totals_meeting};
use denumerant_present::read::{Choice, Column, Role, Setting, Wording};
use denumerant_present::{Error, ErrorKind};
use wasm_bindgen::JsValue;

use super::form::Form;
use crate::values::{array, object, or_null};

pub(super) const WORDING: Wording = Wording(|settings| Vec::from_iter(settings.iter().map(control)).join(" and "));

/// The control that stands for a setting, and what to set it to.
fn control(setting: &Setting) -> String {
    let label = match setting {
        Setting::Column(Role::Value, _) => "“Value from”",
        Setting::Column(Role::Credit, _) => "“Credit from”",
        Setting::Column(Role::Stock, _) => "“Stock from”",
        Setting::Column(Role::Name, _) => "“Name from”",
        Setting::Column(Role::Price, _) => "“Price from”",
        Setting::Sheet(_) => "“Sheet”",
        Setting::Where(_) => "“Filter the rows by”",
        Setting::Rows(_) => "“Rows to read”",
        Setting::AllRows => return "“Read totals and zeros too”".into(),
        Setting::Round(_) => "“Rounding”",
        Setting::Decimal(_) => "“Decimal mark”",
        Setting::Stock(stock) if stock.is_any() => return "“Many times”".into(),
        Setting::Stock(stock) if *stock == Bounds::at_most(1) => return "“At most once”".into(),
        Setting::Stock(_) => "“Stock of each move”",
    };
    match setting {
        Setting::Column(_, Column::Heading(heading)) => format!("{label} set to {}", quote(heading)),
        Setting::Column(_, Column::Number(number)) => format!("{label} set to column {number}"),
        _ => format!("{label} set to {}", quote(&setting.text().unwrap_or_default())),
    }
}

/// The field of an option, and its label.
#[warn(clippy::wildcard_enum_match_arm, reason = "every option of the library needs a field here")]
fn field(option: OptionKind) -> (&'static str, &'static str) {
    match option {
        OptionKind::Ordered => ("ordered", "“Order matters”"),
        OptionKind::Length => ("length", "“Number of moves”"),
        OptionKind::Stock => ("anyStock", "the moves’ stock"),
        OptionKind::Modulus => ("mod", "“Remainder modulo”"),
        OptionKind::Method => ("method", "“Method”"),
        OptionKind::Check => ("check", "“Check by a second method”"),
        OptionKind::Multiples => ("multiples", "“Only multiples of the common factor”"),
        OptionKind::AtLeast => ("aim", "“The target or more”"),
        OptionKind::AtMost => ("aim", "“The target or less”"),
        OptionKind::Nearest => ("aim", "“The nearest total”"),
        OptionKind::Within => ("within", "“Give or take”"),
        OptionKind::Dice => ("dice", "“Dice”"),
        OptionKind::DefaultStock => ("stock", "“Stock of each move”"),
        OptionKind::MaxMemory => ("maxMemory", "“Memory limit”"),
        OptionKind::MaxTime => ("maxSeconds", "“Time limit”"),
        _ => ("moves", "another option"),
    }
}

pub(super) fn label(option: OptionKind) -> &'static str {
    field(option).1
}

/// The message, and the field beside which it stands: the one that was being read, or else the first that would help.
pub(super) fn refusal(error: &Error, being_read: Option<&str>) -> JsValue {
    if let Some(doubt) = error.doubt() {
        return question("movesFile", &error.cause(), &doubt.choices, &doubt.rows);
    }
    if remedies(error) == [Remedy::StockOfOne, Remedy::UnlimitedStock] {
        let choices = [("use each move at most once", Bounds::at_most(1)), ("let moves repeat", Bounds::default())]
            .map(|(meaning, stock)| Choice { meaning: meaning.into(), settings: vec![Setting::Stock(stock)] });
        return question("uses", &error.cause(), &choices, &[]);
    }
    let of_remedy = |remedy: &Remedy| match *remedy {
        Remedy::LeaveOut(option) | Remedy::Give(option) | Remedy::Raise(option) => field(option).0,
        Remedy::RaiseBothLimits => "maxSeconds",
        Remedy::CountModulo | Remedy::PrimeModulus => "mod",
        Remedy::AmongMultiples => "multiples",
        Remedy::StockOfOne | Remedy::UnlimitedStock => "stock",
        Remedy::OneLength => "length",
        Remedy::SmallerTarget | Remedy::FewerTargets => "target",
        _ => "moves",
    };
    let field = being_read.or(remedies(error).first().map(of_remedy));
    let field = field.or((error.kind == ErrorKind::Invalid).then_some("moves"));
    object([("field", or_null(field)), ("message", error.worded(label).into())])
}

/// A refusal that the page shows with a button for each choice.
fn question(field: &str, cause: &str, choices: &[Choice], rows: &[usize]) -> JsValue {
    let setting = |setting: &Setting| array([setting.key().into(), setting.text().unwrap_or_default()]);
    let choice = |Choice { meaning, settings }: &Choice| {
        object([("meaning", meaning.into()), ("settings", array(settings.iter().map(setting)))])
    };
    let doubt = object([("choices", array(choices.iter().map(choice))), ("rows", array(rows.iter().copied()))]);
    object([("field", field.into()), ("message", cause.into()), ("doubt", doubt)])
}

fn remedies(error: &Error) -> &[Remedy] {
    error.refusal().map(denumerant::Error::remedies).unwrap_or_default()
}

/// What the question's ways are called: `mix`, `sequences of length 3`.
pub(super) fn ways(form: &Form, is_one: bool) -> String {
    let (one, many) = match form.question.given_dice() {
        Some(_) => ("roll", "rolls"),
        None if form.question.is_ordered() => ("sequence", "sequences"),
        None => ("mix", "mixes"),
    };
    let length = form.given("length").map(|length| format!(" of length {length}")).unwrap_or_default();
    format!("{}{length}", if is_one { one } else { many })
}

/// The totals that meet the target: `20`, `20 or more`.
pub(super) fn totals(form: &Form, target: &Amount) -> String {
    totals_meeting(&form.question, number(target))
}

/// What follows the number of ways that have these totals: `mixes make 20`.
pub(super) fn ways_make(form: &Form, is_one: bool, totals: &str) -> String {
    format!("{} {} {totals}", ways(form, is_one), if is_one { "makes" } else { "make" })
}

/// Says that only the first of some things are on the page.
pub(super) fn only_the_first(shown: usize, things: &str) -> String {
    format!("The first {shown} {things} are shown. The download has more.")
}
