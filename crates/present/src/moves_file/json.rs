//! From JSON to a table: an array of numbers or of flat objects, or one object a line.
//!
//! The items are taken one at a time, and a number keeps its digits, so that it is exact.

use std::collections::HashMap;
use std::fmt;

use denumerant::unstable::quote;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::rows::{MOST_COLUMNS, Origin, Place};
use super::table::{Cell, Grid};
use crate::{Error, Result};

const SHAPES: &str = "write an array of numbers or of flat objects, or one object a line";

/// Whether the text starts as a JSON array or object does. A title such as `[coins]` does not.
pub(super) fn may_be_json(text: &str) -> bool {
    // JSON under a comment or a Markdown fence is not valid, but it is best refused as JSON.
    let has_lead = text.starts_with("//") || text.starts_with("```");
    let text = text.split_once('\n').filter(|_| has_lead).map_or(text, |(_, rest)| rest);
    let Some(rest) = text.trim_start().strip_prefix(['[', '{']) else { return false };
    let is_literal = ["null", "true", "false", "NaN"].iter().any(|word| rest.starts_with(word));
    is_literal || !rest.starts_with(char::is_alphabetic)
}

pub(super) fn read(text: &str) -> Result<Grid> {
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
            self.refusal = Some(error.within(Place(Origin::Json, self.count as u64)));
            E::custom("refused")
        })
    }

    fn add(&mut self, item: &str) -> Result {
        let holds_objects = !self.columns.is_empty();
        match item.as_bytes()[0] {
            b'{' if holds_objects || self.count == 1 => self.add_object(item),
            b'-' | b'0'..=b'9' if !holds_objects => self.grid.add(self.count, 0, &Cell::Number(item.to_owned())),
            b'{' | b'-' | b'0'..=b'9' => Err(wrong_shape(format!("{} is unlike the items before it", quote(item)))),
            _ => Err(wrong_shape(format!("{} is neither a number nor an object", quote(item)))),
        }
    }

    fn add_object(&mut self, object: &str) -> Result {
        let mut cells = Vec::new();
        for (key, value) in serde_json::Deserializer::from_str(object).deserialize_map(Fields).map_err(damaged)? {
            let cell = match value.get().as_bytes()[0] {
                b'[' | b'{' => return Err(wrong_shape(format!("{} holds an array or an object", quote(&key)))),
                b'"' => Cell::Text(serde_json::from_str(value.get()).map_err(damaged)?),
                b'n' => Cell::Text(String::new()),
                b't' | b'f' => Cell::Text(value.get().to_owned()),
                _ => Cell::Number(value.get().to_owned()),
            };
            let column = match self.columns.get(&key) {
                Some(&column) => column,
                None => {
                    let column = self.grid.add_heading(&key)?;
                    *self.columns.entry(key).or_insert(column)
                }
            };
            cells.push((column, cell));
        }
        cells.sort_by_key(|&(column, _)| column);
        if let Some(pair) = cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let key = quote(&self.grid.headings[pair[0].0]);
            return Err(Error::invalid(format!("the JSON object has the key {key} twice; delete one")));
        }
        cells.iter().try_for_each(|(column, cell)| self.grid.add(self.count, *column, cell))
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
