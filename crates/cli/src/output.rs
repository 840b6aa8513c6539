//! Standard output, buffered.

use std::fmt::Display;
use std::io::{self, Write};

use denumerant::Natural;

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
        let leading = eight_digits(if high > 0 { high } else { low });
        let zeros = (leading | 1 << 56).trailing_zeros() / 8;
        self.buffer.extend_from_slice(&((leading >> (8 * zeros)) | ASCII_ZEROS).to_le_bytes());
        self.buffer.truncate(self.buffer.len() - zeros as usize);
        if high > 0 { self.bytes((eight_digits(low) | ASCII_ZEROS).to_le_bytes()) } else { self }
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

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The digits of a number below 10^8, one a byte and the first lowest: split in halves, quarters, then eighths. Each
/// multiplication and shift divides all the parts at once, by 100 and then by 10.
#[inline]
fn eight_digits(number: u64) -> u64 {
    let halves = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((halves * 10_486) >> 20) & 0x7f_0000_007f;
    let quarters = hundreds | ((halves - 100 * hundreds) << 16);
    let tens = ((quarters * 103) >> 10) & 0xf_000f_000f_000f;
    tens | ((quarters - 10 * tens) << 8)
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
