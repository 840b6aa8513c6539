//! Text in memory, to which numbers are added quickly.

use std::fmt::Display;
use std::io::Write;

use denumerant::{Amount, Natural};

/// The digits that are written at once.
pub(super) const SHORT_NUMBER: usize = 8;

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; SHORT_NUMBER]);

#[derive(Default)]
pub(super) struct Buffer(pub(super) Vec<u8>);

impl Buffer {
    #[inline]
    pub(super) fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(bytes.as_ref());
        self
    }

    pub(super) fn show(&mut self, value: impl Display) -> &mut Self {
        write!(self.0, "{value}").expect("writing to memory succeeds");
        self
    }

    #[inline]
    pub(super) fn number(&mut self, number: &Natural) -> &mut Self {
        match number.to_u64() {
            Some(word) => self.word(word),
            None => match number.to_u128() {
                Some(double) => self.bytes(itoa::Buffer::new().format(double)),
                None => self.show(number),
            },
        }
    }

    pub(super) fn amount(&mut self, amount: &Amount) -> &mut Self {
        match amount.to_short_decimal() {
            Some((whole, 0)) => self.word(whole),
            Some((digits, decimals @ ..19)) => {
                // A leading 1 keeps the zeros after the point, and then gives way to the point.
                let one = 10u64.pow(decimals);
                let point = self.word(digits / one).0.len();
                self.word(one + digits % one).0[point] = b'.';
                self
            }
            _ => self.show(amount),
        }
    }

    #[inline]
    pub(super) fn word(&mut self, word: u64) -> &mut Self {
        const BLOCK: u64 = 100_000_000;
        if word >= BLOCK * BLOCK {
            return self.bytes(itoa::Buffer::new().format(word));
        }
        // Copies of a fixed size, cut afterwards, leave the processor no length to guess.
        let (high, low) = (word / BLOCK, word % BLOCK);
        let (leading, len) = trimmed_digits(if high > 0 { high } else { low });
        self.0.extend_from_slice(&leading);
        self.0.truncate(self.0.len() - leading.len() + len);
        if high > 0 { self.bytes((digit_bytes(low) | ASCII_ZEROS).to_le_bytes()) } else { self }
    }
}

/// The digits of a number below 10^8, without leading zeros, and how many there are.
#[inline(always)]
pub(super) fn trimmed_digits(number: u64) -> ([u8; SHORT_NUMBER], usize) {
    let digits = digit_bytes(number);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    (((digits >> (8 * zeros)) | ASCII_ZEROS).to_le_bytes(), SHORT_NUMBER - zeros)
}

/// The eight digits of a number below 10^8, one in each byte, with the first digit in the lowest. The number is split in
/// halves, quarters, then eighths. Each multiplication and shift divides all the parts at once, by 100 and then by 10.
#[inline(always)]
fn digit_bytes(number: u64) -> u64 {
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
    fn amounts_print_as_the_library_has_them() {
        for text in [
            "0",
            "0.00",
            "12.05",
            "-0.5",
            "3/8",
            "1e-18",
            "1e-19",
            "18446744073709551.615",
            "18.446744073709551615",
            "1e30",
        ] {
            let amount: Amount = text.parse().unwrap();
            assert_eq!(Buffer::default().amount(&amount).0, amount.to_string().as_bytes());
        }
    }

    #[test]
    fn words_print_as_the_standard_library_has_them() {
        // The halves of eight digits are worked out apart, so this meets every value of each, both with leading zeros
        // (after the digits of 10^8) and without.
        let short = (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_001]);
        let long = (0..10_000).map(|half| half * 1_000_100_010_001);
        let near_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for word in short.flat_map(|word| [word, 100_000_000 + word]).chain(long).chain(near_powers).chain([u64::MAX]) {
            assert_eq!(Buffer::default().word(word).0, word.to_string().as_bytes());
        }
    }
}
