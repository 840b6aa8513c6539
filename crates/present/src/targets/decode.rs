//! From a stream of bytes to text.

use std::io::{ErrorKind, Read};

use encoding_rs::UTF_8;

use crate::{Error, Result};

const READ_BYTES: usize = 64 << 10;

/// Reads UTF-8, or UTF-16 with its byte order mark, and gives `take` the text of each read before the next read can
/// wait. That rules out `encoding_rs_io`, which waits for three bytes, and so would not answer a first line of `5`.
pub(super) fn decode(mut source: impl Read, name: &str, mut take: impl FnMut(&str) -> Result) -> Result {
    let (mut bytes, mut text, mut decoder) = (vec![0; READ_BYTES], String::new(), UTF_8.new_decoder());
    loop {
        let read = match source.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.map_err(|error| Error::io(format_args!("read {name}"), &error))?,
        };
        text.clear();
        // With this much room, the decoder takes all the bytes.
        text.reserve(decoder.max_utf8_buffer_length(read).expect("a read is small"));
        _ = decoder.decode_to_string(&bytes[..read], &mut text, read == 0);
        take(&text)?;
        if read == 0 {
            return Ok(());
        }
    }
}
