//! The sizes of limits, as people write them.

use denumerant::Amount;

/// Any spelling of a positive number. A limit need not be exact.
pub fn positive(text: &str) -> Option<f64> {
    text.parse::<Amount>().ok()?.to_string().parse().ok().filter(|&number| number > 0.0)
}

/// A size of memory. As in GNU tools, `K` and `KiB` are 1024 bytes, and `KB` is 1000.
pub fn bytes(text: &str) -> Option<u64> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text[number.len()..].to_ascii_lowercase();
    let size = match unit.as_bytes() {
        [] | [b'b'] => 1.0,
        [prefix, rest @ ..] => {
            let power = b"kmgt".iter().position(|known| known == prefix)? as i32 + 1;
            match rest {
                b"" | b"ib" => 1024f64.powi(power),
                b"b" => 1000f64.powi(power),
                _ => return None,
            }
        }
    };
    Some((positive(number)? * size) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        for (text, size) in [("512MiB", 512 << 20), ("2G", 2 << 30), ("1.5 kb", 1500), ("1e6", 1_000_000), ("7B", 7)] {
            assert_eq!(bytes(text), Some(size), "{text}");
        }
        for text in ["", "G", "0", "-1G", "2X", "2Gx", "lots"] {
            assert_eq!(bytes(text), None, "{text}");
        }
    }
}
