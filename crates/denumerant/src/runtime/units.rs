//! Estimates as people read them.

/// Two or three significant digits, in powers of ten from a million up.
pub(crate) fn rough(number: f64) -> String {
    let text = match number {
        1e6.. => return format!("{number:.1e}").replace(".0e", "e"),
        10.0.. => format!("{number:.0}"),
        _ => format!("{number:.1}"),
    };
    text.trim_end_matches(".0").to_owned()
}

pub(crate) fn bytes(bytes: f64) -> String {
    let size = |power: i32| 1024f64.powi(power);
    in_units(bytes, &[(1.0, "bytes"), (size(1), "KiB"), (size(2), "MiB"), (size(3), "GiB"), (size(4), "TiB")])
}

pub(crate) fn seconds(seconds: f64) -> String {
    in_units(seconds, &[(1e-6, "µs"), (1e-3, "ms"), (1.0, "s"), (3600.0, "h"), (31_557_600.0, "years")])
}

fn in_units(quantity: f64, units: &[(f64, &str)]) -> String {
    let (size, name) = units.iter().rfind(|(size, _)| *size <= quantity).unwrap_or(&units[0]);
    format!("{} {name}", rough(quantity / size))
}
