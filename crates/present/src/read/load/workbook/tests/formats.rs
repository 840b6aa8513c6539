use ssfmt::DateSystem;

use super::super::formats::{Format, Formats};
use super::*;

/// What a sheet shows, or `None` for the General format.
fn shown(code: &str, number: f64, dates: DateSystem) -> Option<String> {
    let (mut formats, mut budget) = (Formats::default(), Budget::new());
    formats.dates = dates;
    formats.define(200, code, &mut budget).and_then(|()| formats.add_style(200, &mut budget)).unwrap();
    match formats.of_style(0) {
        Format::General => None,
        Format::Moment(moment) => Some(moment.show(number)),
        Format::Number(sections) => Some(sections.show(number).text.trim().into()),
    }
}

#[test]
fn a_number_is_shown_with_its_words_and_sign() {
    let accounting = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;
    let lakhs = r"[>=10000000]##\,##\,##\,##0;[>=100000]##\,##\,##0;##,##0";
    for (code, number, text) in [
        (accounting, 1200.5, "$1,200.50"),
        (accounting, -3.0, "$(3.00)"),
        (accounting, 0.0, "$-"),
        (r"#,##0.00\ [$€-407]", -1200.5, "-1,200.50 €"),
        ("[$CHF]\\ #,##0.00", 5.0, "CHF 5.00"),
        ("0.00 USD", 5.0, "5.00 USD"),
        (r#""Rs."0.00"#, 5.0, "Rs.5.00"),
        (r#"0.00" DR";0.00" CR""#, -190.59, "190.59 CR"),
        (r#"0" days; net""#, 30.0, "30 days; net"),
        ("0.00;@", -1.0, "-1.00"),
        ("0.00;;", -1.0, ""),
        ("#.00", 0.5, ".50"),
        ("0.0%", 0.075, "7.5%"),
        (r#"#,##0,"k""#, 12_000.0, "12k"),
        ("0.00E+00", -12_300.0, "-1.23E+04"),
        ("# ??/??", 1.5, "1 1/2"),
        (r##""$"#\ ?/16\""##, -0.1875, "-$3/16\""),
        ("?/?", 2.5, "5/2"),
        (r"000\-00\/0000", 123_452_026.0, "123-45/2026"),
        (r#""$"General"#, -0.123_456_789_012_5, "-$0.1234567890125"),
        (lakhs, 250_000.0, "2,50,000"),
        (lakhs, -1000.0, "-1,000"),
        ("[<0](0);0", -4.0, "(4)"),
        ("[<10]0.0;0", -4.0, "-4.0"),
        ("0.000000000000", 0.123_456_789_012, "0.123456789012"),
        ("0", 1e20, "100000000000000000000"),
    ] {
        assert_eq!(shown(code, number, DateSystem::Date1900).as_deref(), Some(text), "{code}");
    }
    for code in ["General", "GENERAL", "@", "[Blue]General", "[$-409]General", ""] {
        assert_eq!(shown(code, 1.5, DateSystem::Date1900), None, "{code}");
    }
}

#[test]
fn dates_and_times_are_in_iso_form() {
    for (code, days, text) in [
        ("m/d/yy;@", 46310.75, "2026-10-15"),
        ("[$-F800]dddd\\,\\ mmmm\\ dd", 46310.0, "2026-10-15"),
        ("mmm", 46310.0, "2026-10-15"),
        ("DD.MM.YYYY HH:MM", 46_310.999_999_9, "2026-10-16 00:00:00"),
        ("h:mm AM/PM", 0.75, "18:00:00"),
        ("mm:ss.0", 0.001, "00:01:26"),
        ("[mm]", -1.5, "-36:00:00"),
        ("yyyy", 1e300, "#####"),
    ] {
        assert_eq!(shown(code, days, DateSystem::Date1900).as_deref(), Some(text), "{code}");
    }
    assert_eq!(shown("d/m/y", 44848.0, DateSystem::Date1904).as_deref(), Some("2026-10-15"));
}

#[test]
fn any_short_code_shows_a_bounded_text() {
    let pieces = ["0", "?", "#", ".", ",", "/", " ", "%", "E+", "7", ";", "€", "\"", "\\", "[", "]", "General", "s"];
    for mut index in 0..pieces.len().pow(3) {
        let mut code = String::new();
        for _ in 0..3 {
            code += pieces[index % pieces.len()];
            index /= pieces.len();
        }
        for number in [0.0, -1e-300, 123_456_789.000_000_1, f64::MAX] {
            assert!(shown(&code, number, DateSystem::Date1900).is_none_or(|text| text.len() < 400), "{code}");
        }
    }
}
