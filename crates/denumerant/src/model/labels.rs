//! How a move is shown in a way.

use std::collections::{HashMap, HashSet};

use super::{Move, Moves, Scale};

impl Moves {
    /// How a way shows `item`, one of these moves: by its name, or else by its value, in brackets if that has a sign in
    /// it. An [ambiguous name](Self::has_ambiguous_name) is followed by the value.
    pub fn label(&self, item: &Move) -> String {
        let value = item.value();
        match item.name() {
            Some(name) if self.has_ambiguous_name(item) => format!("{name} ({value})"),
            Some(name) => name.into(),
            None if value.is_negative() || matches!(value.scale, Scale::Mixed(_)) => format!("({value})"),
            None => value.to_string(),
        }
    }

    /// Whether a move of another value has the same name as `item`.
    pub fn has_ambiguous_name(&self, item: &Move) -> bool {
        item.name().is_some_and(|name| self.list.ambiguous_names.get_or_init(|| ambiguous_names(self)).contains(name))
    }
}

fn ambiguous_names(moves: &Moves) -> HashSet<Box<str>> {
    let mut first_values = HashMap::new();
    let named = moves.leading().iter().filter_map(|item| Some((item.name()?, item.value())));
    let ambiguous = named.filter(|&(name, value)| *first_values.entry(name).or_insert(value) != value);
    ambiguous.map(|(name, _)| name.into()).collect()
}
