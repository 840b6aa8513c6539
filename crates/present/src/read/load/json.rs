//! From JSON to a table: an array of numbers or of flat objects, or one object a line.
//!
//! The items are taken one at a time, and a number keeps its digits, so that it is exact.

use std::collections::HashMap;
use std::fmt;

use denumerant::unstable::quote;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::MOST_COLUMNS;
use super::grid::{Cell, Grid, Origin, Place};
use crate::{Error, Result};

const SHAPES: &str = "write an array of numbers or of flat objects, or one object a line";

/// Whether the text starts as a JSON array or object does. A title such as `[coins]` does not, nor a name such as
/// `[1] small`.
pub(super) fn may_be_json(text: &str) -> bool {
    // JSON under a comment or a Markdown fence is not valid, but it is best refused as JSON.
    let has_lead = text.starts_with("//") || text.starts_with("```");
    let text = text.split_once('\n').filter(|_| has_lead).map_or(text, |(_, rest)| rest);
    let Some(rest) = text.trim_start().strip_prefix(['[', '{']) else { return false };
    let is_literal = ["null", "true", "false", "NaN"].iter().any(|word| rest.starts_with(word));
    let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(']');
    let is_name = after_number.is_some_and(|name| name.trim_start_matches(' ').starts_with(char::is_alphabetic));
    is_literal || !(is_name || rest.starts_with(char::is_alphabetic))
}

pub(super) fn grid(text: &str) -> Result<Grid> {
    let mut items = Items { grid: Grid::new(Origin::Json), columns: HashMap::new(), count: 0, refusal: None };
    let mut parser = serde_json::Deserializer::from_str(text);
    let parsed = match text.trim_start().starts_with('[') {
        true => parser.deserialize_seq(&mut items).and_then(|()| parser.end()),
        false => parser.into_iter().try_for_each(|item| items.take(item?)),
    };
    match (items.refusal, parsed) {
        (Some(refusal), _) => Err(refusal),
        (None, Err(error)) => Err(damaged(error)),
        (None, Ok(())) => Ok(items.grid),
    }
}

fn damaged(error: serde_json::Error) -> Error {
    Error::invalid(format!("this is not valid JSON: {error}; {SHAPES}"))
}

fn wrong_shape(fault: String) -> Error {
    Error::invalid(format!("this JSON is no table, since {fault}; {SHAPES}"))
}

struct Items {
    grid: Grid,
    /// The column of each key that has been seen.
    columns: HashMap<String, usize>,
    count: usize,
    /// Why the parser was stopped. Its own errors can carry only text.
    refusal: Option<Error>,
}

impl Items {
    fn take<E: de::Error>(&mut self, item: &RawValue) -> Result<(), E> {
        self.count += 1;
        self.add(item.get()).map_err(|error| {
            self.refusal = Some(error.within(Place(Origin::Json, self.count)));
            E::custom("refused")
        })
    }

    fn add(&mut self, item: &str) -> Result {
        let holds_objects = !self.columns.is_empty();
        match item.as_bytes()[0] {
            b'{' if holds_objects || self.count == 1 => self.add_object(item),
            b'-' | b'0'..=b'9' if !holds_objects => self.grid.add(self.count, 0, Cell::Number(item)),
            b'{' | b'-' | b'0'..=b'9' => Err(wrong_shape(format!("{} is unlike the items before it", quote(item)))),
            _ => Err(wrong_shape(format!("{} is neither a number nor an object", quote(item)))),
        }
    }

    fn add_object(&mut self, object: &str) -> Result {
        let mut cells = Vec::new();
        for (key, value) in serde_json::Deserializer::from_str(object).deserialize_map(Fields).map_err(damaged)? {
            if value.get().starts_with(['[', '{']) {
                return Err(wrong_shape(format!("{} holds an array or an object", quote(&key))));
            }
            let column = match self.columns.get(&key) {
                Some(&column) => column,
                None => {
                    let column = self.grid.add_heading(&key)?;
                    *self.columns.entry(key).or_insert(column)
                }
            };
            cells.push((column, value.get()));
        }
        cells.sort_by_key(|&(column, _)| column);
        if let Some(pair) = cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let key = quote(&self.grid.headings[pair[0].0]);
            return Err(Error::invalid(format!("the JSON object has the key {key} twice; delete one")));
        }
        cells.into_iter().try_for_each(|(column, value)| match value.as_bytes()[0] {
            b'"' => {
                let text: String = serde_json::from_str(value).map_err(damaged)?;
                self.grid.add(self.count, column, Cell::Text(&text))
            }
            b'n' => Ok(()),
            b't' | b'f' => self.grid.add(self.count, column, Cell::Text(value)),
            _ => self.grid.add(self.count, column, Cell::Number(value)),
        })
    }
}

impl<'a> Visitor<'a> for &mut Items {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<(), A::Error> {
        while let Some(item) = array.next_element()? {
            self.take(item)?;
        }
        Ok(())
    }
}

/// The keys and values of an object, in the order written, and with any key that repeats.
struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = object.next_entry()? {
            // One more than the most is enough for the table to refuse the object.
            if fields.len() <= MOST_COLUMNS {
                fields.push(field);
            }
        }
        Ok(fields)
    }
}
