//! A formula as JSON. It holds only numbers, so nothing needs escaping.

use std::fmt::{self, Display};

use super::text::joined;
use super::{Formula, Term};

/// The fields of a formula, which [`Formula::to_json`] prints and `serde` serializes.
pub(crate) enum Json<'a> {
    Number(String),
    /// At least one.
    Numbers(Vec<&'a dyn Display>),
    List(Vec<Self>),
    Optional(Option<Box<Self>>),
    /// The name of a type, and its fields.
    Object(#[cfg_attr(not(feature = "serde"), expect(dead_code))] &'static str, Vec<(&'static str, Self)>),
}

impl Formula {
    /// One JSON object on one line, with every number a string.
    ///
    /// With m the target divided by `unit`, the count is the sum over `terms` of `numerators[m mod period]` times
    /// m^`power` over `denominator`. `rounded` holds the terms of the short form, or is `null`.
    ///
    /// # Example
    ///
    /// ```
    /// let json = denumerant::Question::new("1,2".parse()?).formula()?.to_json();
    /// assert!(json.contains(r#"{"power":"0","period":"2","numerators":["1","-1"],"denominator":"4"}"#));
    /// # Ok::<(), denumerant::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    pub(crate) fn json(&self) -> Json<'_> {
        let rounded = self.rounded().map(|terms| Box::new(Json::List(terms.into_iter().map(Term::json).collect())));
        let fields = vec![
            ("moves", Json::Numbers(self.values().map(|value| value as _).collect())),
            ("unit", Json::Number(self.unit().to_string())),
            ("terms", Json::List(self.terms.iter().map(Term::json).collect())),
            ("rounded", Json::Optional(rounded)),
        ];
        Json::Object("Formula", fields)
    }
}

impl Term {
    pub(crate) fn json(&self) -> Json<'_> {
        let fields = vec![
            ("power", Json::Number(self.power.to_string())),
            ("period", Json::Number(self.period().to_string())),
            ("numerators", Json::Numbers(self.numerators.iter().map(|numerator| numerator as _).collect())),
            ("denominator", Json::Number(self.denominator.to_string())),
        ];
        Json::Object("Term", fields)
    }
}

impl Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, r#""{number}""#),
            Self::Numbers(numbers) => write!(f, r#"["{}"]"#, joined(numbers, r#"",""#)),
            Self::List(items) => write!(f, "[{}]", joined(items, ",")),
            Self::Optional(Some(value)) => value.fmt(f),
            Self::Optional(None) => f.write_str("null"),
            Self::Object(_, fields) => {
                write!(f, "{{{}}}", joined(fields.iter().map(|(name, value)| format!(r#""{name}":{value}"#)), ","))
            }
        }
    }
}
