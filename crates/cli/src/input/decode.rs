//! Bytes to text, as they arrive.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

const READ_BYTES: usize = 64 << 10;

/// Reads UTF-8 or UTF-16, with or without a byte order mark. Bytes that are neither become U+FFFD.
pub(crate) struct Decoder<R> {
    source: R,
    bytes: Vec<u8>,
    text: String,
    decoder: Option<encoding_rs::Decoder>,
    at_end: bool,
}

/// UTF-16 without a mark shows itself by the zero byte of its first ASCII character. A mark overrides this guess.
pub(crate) fn guess_encoding(start: &[u8]) -> &'static Encoding {
    match start {
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

impl<R: Read> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, bytes: vec![0; READ_BYTES], text: String::new(), decoder: None, at_end: false }
    }

    /// The text of one read, which may be empty; `None` at the end.
    pub(crate) fn read(&mut self) -> io::Result<Option<&str>> {
        if self.at_end {
            return Ok(None);
        }
        // The guess needs two bytes, and no complete word is shorter.
        let least = if self.decoder.is_none() { 2 } else { 1 };
        let mut filled = 0;
        while filled < least && !self.at_end {
            match self.source.read(&mut self.bytes[filled..]) {
                Ok(0) => self.at_end = true,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let bytes = &self.bytes[..filled];
        let decoder = self.decoder.get_or_insert_with(|| guess_encoding(bytes).new_decoder());
        self.text.clear();
        self.text.reserve(decoder.max_utf8_buffer_length(filled).expect("a read is small"));
        // With that much room, all the bytes are taken.
        let _ = decoder.decode_to_string(bytes, &mut self.text, self.at_end);
        Ok(Some(&self.text))
    }
}
