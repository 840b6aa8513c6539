//! A formula as JSON. It holds only numbers, so nothing needs escaping.

use super::text::joined;
use super::{Formula, Term};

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
        const BETWEEN_STRINGS: &str = r#"",""#;
        let object = |term @ Term { power, denominator, .. }: &Term| {
            let (period, numerators) = (term.period(), joined(&term.numerators, BETWEEN_STRINGS));
            format!(
                r#"{{"power":"{power}","period":"{period}","numerators":["{numerators}"],"denominator":"{denominator}"}}"#
            )
        };
        format!(
            r#"{{"moves":["{}"],"unit":"{}","terms":[{}],"rounded":{}}}"#,
            joined(self.values(), BETWEEN_STRINGS),
            self.unit(),
            joined(self.terms.iter().map(object), ","),
            self.rounded().map_or("null".into(), |terms| format!("[{}]", joined(terms.into_iter().map(object), ","))),
        )
    }
}
