//! The records of an xls stream. Each has a kind and a length, and may go on in `CONTINUE` records.

use super::super::damaged;
use crate::{Error, Result};

const CONTINUE: u16 = 0x3c;

/// A record, whose fields are taken off one by one.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) kind: u16,
    data: &'a [u8],
    /// The stream after `data`.
    pub(super) rest: &'a [u8],
}

fn cut_short() -> Error {
    damaged("a record is cut short")
}

impl<'a> Record<'a> {
    /// The record that `stream` starts with.
    pub(super) fn first(stream: &'a [u8]) -> Result<Self> {
        let (&[a, b, c, d], rest) = stream.split_first_chunk().ok_or_else(cut_short)?;
        let (data, rest) = rest.split_at_checked(u16::from_le_bytes([c, d]).into()).ok_or_else(cut_short)?;
        Ok(Self { kind: u16::from_le_bytes([a, b]), data, rest })
    }

    pub(super) fn at(stream: &'a [u8], offset: usize) -> Result<Self> {
        Self::first(stream.get(offset..).unwrap_or_default())
    }

    pub(super) fn next(self) -> Result<Self> {
        Self::first(self.rest)
    }

    /// The bytes that are left, without those of `CONTINUE` records.
    pub(super) fn len(self) -> usize {
        self.data.len()
    }

    pub(super) fn is_exhausted(self) -> bool {
        self.data.is_empty() && !self.rest.starts_with(&CONTINUE.to_le_bytes())
    }

    /// Takes off the next `len` bytes, as a record that nothing continues.
    pub(super) fn split_off(&mut self, len: usize) -> Result<Self> {
        let (data, after) = self.data.split_at_checked(len).ok_or_else(cut_short)?;
        self.data = after;
        Ok(Self { kind: self.kind, data, rest: &[] })
    }

    /// Moves on to the next `CONTINUE` record if this one is used up, and tells whether it did.
    fn go_on(&mut self) -> Result<bool> {
        let is_used_up = self.data.is_empty();
        while self.data.is_empty() {
            let next = Some(self.next()?).filter(|next| next.kind == CONTINUE).ok_or_else(cut_short)?;
            (self.data, self.rest) = (next.data, next.rest);
        }
        Ok(is_used_up)
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.go_on()?;
        let (&bytes, after) = self.data.split_first_chunk().ok_or_else(cut_short)?;
        self.data = after;
        Ok(bytes)
    }

    pub(super) fn u8(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn skip(&mut self, mut len: usize) -> Result<&mut Self> {
        while len > 0 {
            self.go_on()?;
            len -= self.split_off(len.min(self.len()))?.len();
        }
        Ok(self)
    }

    /// A text after its length in two bytes.
    pub(super) fn text(&mut self) -> Result<String> {
        let len = self.u16()?;
        self.text_of(len)
    }

    /// A text after its length in one byte.
    pub(super) fn short_text(&mut self) -> Result<String> {
        let len = self.u8()?;
        self.text_of(len.into())
    }

    /// A text of `len` units of UTF-16, which take one byte each if all their high bytes are 0.
    pub(super) fn text_of(&mut self, len: u16) -> Result<String> {
        const IS_WIDE: u8 = 1;
        const HAS_PHONETICS: u8 = 4;
        const HAS_FONTS: u8 = 8;
        if len == 0 && self.is_exhausted() {
            return Ok(String::new());
        }
        let mut flags = self.u8()?;
        let font_bytes = if flags & HAS_FONTS == 0 { 0 } else { usize::from(self.u16()?) * 4 };
        let phonetic_bytes = if flags & HAS_PHONETICS == 0 { 0 } else { self.u32()? as usize };
        let mut units = Vec::with_capacity(len.into());
        while units.len() < len.into() {
            // Each continuation of a text says anew how wide its units are.
            if self.go_on()? {
                flags = self.u8()?;
            } else {
                units.push(if flags & IS_WIDE == 0 { self.u8()?.into() } else { self.u16()? });
            }
        }
        self.skip(font_bytes)?.skip(phonetic_bytes)?;
        Ok(String::from_utf16_lossy(&units))
    }
}
