//! The options of a table, as each language writes them.

use crate::read::{Column, Setting, Wording};

/// As in `columns={"value": "Amount"}, stock=1`.
pub const PYTHON: Wording = Wording(|settings| {
    let columns = columns(settings, |role, column| format!("\"{role}\": {column}"));
    let others = others(settings)
        .map(|(key, value)| format!("{}={}", key.replace('-', "_"), value.as_deref().unwrap_or("True")));
    Vec::from_iter(columns.map(|columns| format!("columns={{{columns}}}")).into_iter().chain(others)).join(", ")
});

/// As in `options.columns = { value: "Amount" } and options.stock = 1`.
pub const JAVASCRIPT: Wording = Wording(|settings| {
    let columns = columns(settings, |role, column| format!("{role}: {column}"));
    let others = others(settings)
        .map(|(key, value)| format!("options.{} = {}", key.replace("-r", "R"), value.as_deref().unwrap_or("true")));
    Vec::from_iter(columns.map(|columns| format!("options.columns = {{ {columns} }}")).into_iter().chain(others))
        .join(" and ")
});

/// The fields of the object from roles to columns, if any column is named.
fn columns(settings: &[Setting], field: fn(&str, String) -> String) -> Option<String> {
    let field = |setting: &Setting| match setting {
        Setting::Column(role, Column::Heading(heading)) => Some(field(role.name(), literal(heading))),
        Setting::Column(role, Column::Number(number)) => Some(field(role.name(), number.to_string())),
        _ => None,
    };
    Some(Vec::from_iter(settings.iter().filter_map(field)).join(", ")).filter(|fields| !fields.is_empty())
}

/// The key and the written value of each other setting. A flag has no value.
fn others(settings: &[Setting]) -> impl Iterator<Item = (&'static str, Option<String>)> {
    settings.iter().filter(|setting| !matches!(setting, Setting::Column(..))).map(|setting| {
        let is_number =
            |text: &str| matches!(setting, Setting::Round(_) | Setting::Stock(_)) && text.parse::<u32>().is_ok();
        (setting.key(), setting.text().map(|text| if is_number(&text) { text } else { literal(&text) }))
    })
}

/// JSON's strings are those of both languages.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
