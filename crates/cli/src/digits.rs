//! The digits of a number below 10^8, without a loop or a branch.

/// The digits that are written at once.
pub(crate) const SHORT_NUMBER: usize = 8;

const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; SHORT_NUMBER]);

/// With leading zeros.
#[inline(always)]
pub(crate) fn padded_digits(number: u64) -> [u8; SHORT_NUMBER] {
    (one_a_byte(number) | ASCII_ZEROS).to_le_bytes()
}

/// Without leading zeros, and how many there are.
#[inline(always)]
pub(crate) fn trimmed_digits(number: u64) -> ([u8; SHORT_NUMBER], usize) {
    let digits = one_a_byte(number);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    (((digits >> (8 * zeros)) | ASCII_ZEROS).to_le_bytes(), SHORT_NUMBER - zeros)
}

/// The first digit lowest. The number is split in halves, quarters, then eighths; each multiplication and shift
/// divides all the parts at once, by 100 and then by 10.
#[inline(always)]
fn one_a_byte(number: u64) -> u64 {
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
    fn digits_are_those_of_the_standard_library() {
        // The two halves are worked out apart, so this meets every value of each.
        for number in (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_001]) {
            let (text, len) = trimmed_digits(number);
            assert_eq!(&text[..len], number.to_string().as_bytes());
            assert_eq!(padded_digits(number), format!("{number:08}").as_bytes());
        }
    }
}
