//! A walk through XML by nested loops. Names are compared without their prefixes.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::damaged;
use crate::Result;

/// The parser keeps the name of every open element.
const MOST_DEPTH: usize = 256;

pub(super) struct Xml<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    /// The number of open elements.
    depth: usize,
}

/// The start of an element.
pub(super) struct Tag<'a> {
    start: BytesStart<'a>,
    depth: usize,
    /// Where the tag starts in the text.
    pub(super) offset: usize,
}

pub(super) enum Node<'a> {
    Tag(Tag<'a>),
    Text(Cow<'a, str>),
}

impl<'a> Xml<'a> {
    /// Starts a walk inside the first element of `text`.
    pub(super) fn root(text: &'a str) -> Result<(Self, Tag<'a>)> {
        let mut xml = Self { reader: quick_xml::Reader::from_str(text), depth: 0 };
        loop {
            if let Some(Node::Tag(root)) = xml.next_within(0)? {
                return Ok((xml, root));
            }
        }
    }

    /// The next element or text at any depth inside `parent`, or `None` at its end.
    pub(super) fn node(&mut self, parent: &Tag) -> Result<Option<Node<'a>>> {
        self.next_within(parent.depth)
    }

    fn next_within(&mut self, depth: usize) -> Result<Option<Node<'a>>> {
        while self.depth >= depth {
            let (offset, inner) = (self.reader.buffer_position() as usize, self.depth + 1);
            return Ok(Some(match self.reader.read_event().map_err(damaged)? {
                Event::Start(_) if inner > MOST_DEPTH => return Err(damaged("its XML is nested too deeply")),
                Event::Start(start) => {
                    self.depth = inner;
                    Node::Tag(Tag { start, depth: inner, offset })
                }
                Event::Empty(start) => Node::Tag(Tag { start, depth: inner, offset }),
                Event::Text(text) => Node::Text(text.xml10_content()),
                Event::CData(text) => Node::Text(text.xml10_content()),
                Event::GeneralRef(name) => Node::Text(match name.resolve_char_ref().map_err(damaged)? {
                    Some(character) => character.to_string().into(),
                    None => resolve_xml_entity(&name).ok_or_else(|| damaged("its XML has an unknown entity"))?.into(),
                }),
                Event::End(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    continue;
                }
                Event::Eof => return Err(damaged("its XML ends early")),
                _ => continue,
            }));
        }
        Ok(None)
    }

    /// The next element at any depth inside `parent`.
    pub(super) fn descendant(&mut self, parent: &Tag) -> Result<Option<Tag<'a>>> {
        loop {
            match self.node(parent)? {
                Some(Node::Text(_)) => {}
                Some(Node::Tag(tag)) => return Ok(Some(tag)),
                None => return Ok(None),
            }
        }
    }

    /// The next element directly inside `parent`.
    pub(super) fn child(&mut self, parent: &Tag) -> Result<Option<Tag<'a>>> {
        loop {
            match self.descendant(parent)? {
                Some(tag) if tag.depth > parent.depth + 1 => {}
                child => return Ok(child),
            }
        }
    }

    /// Passes over the rest of `element`.
    pub(super) fn skip(&mut self, element: &Tag) -> Result {
        while self.node(element)?.is_some() {}
        Ok(())
    }

    /// Appends all the text inside `element`.
    pub(super) fn append_text(&mut self, element: &Tag, text: &mut String) -> Result {
        while let Some(node) = self.node(element)? {
            if let Node::Text(piece) = node {
                text.push_str(&piece);
            }
        }
        Ok(())
    }
}

impl Tag<'_> {
    pub(super) fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    /// The values of the attributes with these names. Of two that differ only in their prefix, the last counts.
    pub(super) fn attributes<const N: usize>(&self, names: [&str; N]) -> Result<[Value<'_>; N]> {
        let mut values = [const { Value(None) }; N];
        // The check for repeated names would take quadratic time.
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let name = attribute.key.local_name().into_inner();
            if let Some(index) = names.iter().position(|&wanted| wanted == name) {
                values[index].0 = Some(match attribute.value {
                    value if value.contains('&') => unescape(&value).map_err(damaged)?.into_owned().into(),
                    value => value,
                });
            }
        }
        Ok(values)
    }
}

/// The value of an attribute that may be absent.
pub(super) struct Value<'a>(Option<Cow<'a, str>>);

impl Value<'_> {
    pub(super) fn get(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// Empty if the attribute is absent.
    pub(super) fn text(&self) -> &str {
        self.get().unwrap_or_default()
    }

    pub(super) fn is_true(&self) -> bool {
        matches!(self.text(), "1" | "true")
    }

    pub(super) fn number<T: FromStr>(&self) -> Result<Option<T>> {
        let text = Some(self.text().trim()).filter(|text| !text.is_empty());
        text.map(|text| text.parse().map_err(|_| damaged(format_args!("a bad number, {text}")))).transpose()
    }
}
