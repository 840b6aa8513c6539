//! What a refusal shows of the search that it ended.

use crate::error::{Error, quote};
use crate::model::Way;

/// A message shows no more different moves.
const MOST_TERMS: usize = 200;

/// The same error, with the best mix so far if a limit stood in the way.
pub(super) fn with_best_so_far(error: Error, way: Option<Way>) -> Error {
    let Some(way) = way.filter(|_| error.is_over_limit()) else { return error };
    let term = |&index: &usize| {
        let (item, uses) = (&way.moves().as_slice()[index], &way.uses()[index]);
        let label = way.moves().label(item);
        let label = if item.name().is_some() { quote(&label) } else { label };
        if uses.0.is_one() { label } else { format!("{uses}×{label}") }
    };
    let mut terms = Vec::from_iter(way.terms().iter().take(MOST_TERMS).map(term));
    terms.extend((way.terms().len() > MOST_TERMS).then(|| "…".into()));
    let mix = if terms.is_empty() { way.to_string() } else { terms.join(" + ") };
    let price = way.price().map(|price| format!(", price {price}")).unwrap_or_default();
    error.followed_by(format_args!(
        "the best mix so far, which is unproven, is {mix} (length {}, total {}{price})",
        way.length(),
        way.total()
    ))
}
