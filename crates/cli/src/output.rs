//! Standard output, buffered.

use std::fmt::Display;
use std::io::{self, Write};

use denumerant::Natural;

use crate::digits::{padded_digits, trimmed_digits};
use crate::failure::{Failure, Outcome};
use crate::progress;

/// The buffer is written out once it holds this much: what a pipe takes at a time.
const FLUSH_BYTES: usize = 64 << 10;

/// The formats of a command that writes records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// Lines are built in a buffer, which cannot fail; ending one may write the buffer out.
pub(crate) struct Output {
    buffer: Vec<u8>,
}

impl Output {
    pub(crate) fn new() -> Self {
        Self { buffer: Vec::new() }
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.buffer.extend_from_slice(bytes.as_ref());
        self
    }

    pub(crate) fn show(&mut self, value: impl Display) -> &mut Self {
        write!(self.buffer, "{value}").expect("writing to memory succeeds");
        self
    }

    #[inline]
    pub(crate) fn number(&mut self, number: &Natural) -> &mut Self {
        match number.to_u64() {
            Some(word) => self.word(word),
            None => match number.to_u128() {
                Some(double) => self.bytes(itoa::Buffer::new().format(double)),
                None => self.show(number),
            },
        }
    }

    #[inline]
    pub(crate) fn word(&mut self, word: u64) -> &mut Self {
        const BLOCK: u64 = 100_000_000;
        if word >= BLOCK * BLOCK {
            return self.bytes(itoa::Buffer::new().format(word));
        }
        // Copies of a fixed size, cut afterwards, leave the processor no length to guess.
        let (high, low) = (word / BLOCK, word % BLOCK);
        let (leading, len) = trimmed_digits(if high > 0 { high } else { low });
        self.buffer.extend_from_slice(&leading);
        self.buffer.truncate(self.buffer.len() - leading.len() + len);
        if high > 0 { self.bytes(padded_digits(low)) } else { self }
    }

    #[inline]
    pub(crate) fn end_line(&mut self) -> Outcome {
        self.buffer.push(b'\n');
        if self.buffer.len() < FLUSH_BYTES { Ok(()) } else { self.flush() }
    }

    /// Call it before anything that may block or take long, and before a note that should follow the output.
    pub(crate) fn flush(&mut self) -> Outcome {
        progress::clear_before_output();
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.buffer).and_then(|()| stdout.flush());
        self.buffer.clear();
        written.map_err(|error| Failure::io("write to standard output", &error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_print_as_the_standard_library_has_them() {
        let every_half = (0..10_000).flat_map(|half| [half, half * 10_001, half * 1_000_100_010_001]);
        let near_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for word in every_half.chain(near_powers).chain([u64::MAX]) {
            assert_eq!(Output::new().word(word).buffer, word.to_string().as_bytes());
        }
    }
}
