//! Bytes to text, for files and streams alike.

use std::io::{ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Result};

const READ_BYTES: usize = 64 << 10;

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and gives `take` the text of each read before the next
/// read can wait. If some bytes were not valid, they became U+FFFD, and the encoding that was tried is returned.
pub(crate) fn decode(
    mut source: impl Read,
    name: &str,
    mut take: impl FnMut(&str) -> Result,
) -> Result<Option<&'static Encoding>> {
    let (mut bytes, mut text) = (vec![0; READ_BYTES], String::new());
    let (mut decoder, mut filled, mut is_damaged) = (None, 0, false);
    loop {
        let read = match source.read(&mut bytes[filled..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.map_err(|error| Error::io(format_args!("read {name}"), &error))?,
        };
        filled += read;
        // UTF-16 without a mark shows itself by the zero byte of its first ASCII character. A mark overrides that.
        let decoder = match (&mut decoder, &bytes[..filled]) {
            (Some(decoder), _) => decoder,
            (None, [_]) if read > 0 => continue,
            (None, [1..=0x7f, 0, ..]) => decoder.insert(UTF_16LE.new_decoder()),
            (None, [0, 1..=0x7f, ..]) => decoder.insert(UTF_16BE.new_decoder()),
            (None, _) => decoder.insert(UTF_8.new_decoder()),
        };
        text.clear();
        // With this much room, the decoder takes all the bytes.
        text.reserve(decoder.max_utf8_buffer_length(filled).expect("a read is small"));
        is_damaged |= decoder.decode_to_string(&bytes[..std::mem::take(&mut filled)], &mut text, read == 0).2;
        take(&text)?;
        if read == 0 {
            return Ok(is_damaged.then(|| decoder.encoding()));
        }
    }
}
