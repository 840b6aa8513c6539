//! `ways formula`.

use std::process::Command;

use crate::support::{answer, assert_refused, finish, run_with};

/// What python3 prints for a program.
fn python(program: &str) -> String {
    let run = finish(Command::new("python3").arg("-"), program.as_bytes());
    assert_eq!(run.code, 0);
    run.stdout.replace('\r', "")
}

#[test]
fn the_printed_python_agrees_with_the_table_and_at_a_huge_target() {
    let mut state = 1u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % bound
    };
    let (mut program, mut expected) = (String::new(), String::new());
    for round in 0..24 {
        let factor = 1 + u64::from(round % 4 == 0);
        let moves: Vec<_> = (0..=below(7)).map(|_| (factor * (1 + below(45))).to_string()).collect();
        let moves = moves.join(",");
        let module = answer(&format!("formula --format python -m {moves}"));
        program += &format!("exec('''{module}''')\nfor n in [*range(-60, 201), 10**20]: print(count(n))\n");
        expected += &answer(&format!("-60..200 --method table -m {moves}"));
        expected += &answer(&format!("10^20 --method halving -m {moves}"));
    }
    assert_eq!(python(&program), expected);
}

#[test]
fn the_printed_python_takes_decimals_and_vast_numbers() {
    let module = answer("formula --format python -m 0.3,0.50,1");
    assert_eq!(
        python(&format!("{module}print(count(2), count('1.3'), count(1.3), count(Decimal('2.05')))")),
        "4 2 2 0\n"
    );
    let module = answer("formula --format python -m 10^5000,2*10^5000");
    assert_eq!(python(&format!("{module}print(count(10**5001), count(10**5001 + 1))")), "6 0\n");
}

#[test]
fn the_json_holds_the_whole_formula() {
    let program = format!(
        "import json\nfrom fractions import Fraction\nformula = json.loads('{}')\n\
         def at(terms, m): return sum(Fraction(int(t['numerators'][m % int(t['period'])]) * m ** int(t['power']), \
         int(t['denominator'])) for t in terms)\n\
         print(formula['moves'], formula['unit'], at(formula['terms'], 20), round(at(formula['rounded'], 20)))",
        answer("formula -m 6,10,20 --format json").trim_end(),
    );
    assert_eq!(python(&program), "['6', '10', '20'] 2 4 4\n");
}

#[test]
fn names_play_no_part() {
    for format in ["text", "json", "latex", "python"] {
        let named =
            run_with(&["formula", "--moves-file", "-", "--format", format], b"name,value\n=<b>&$_,3\nb,5\nc,10\n");
        assert_eq!(named.stdout, answer(&format!("formula --format {format}")), "{}", named.stderr);
    }
}

#[test]
fn what_it_cannot_do_is_refused_by_name() {
    assert_refused("formula -m 3:2,5", 2, "stock");
    assert_refused("formula --format csv", 2, "'csv' for '--format");
    for option in ["--ordered", "--length 3", "--mod 7", "--method waves", "--check"] {
        assert_refused(&format!("formula {option}"), 2, option.split(' ').next().unwrap());
    }
    assert_refused("formula -m 3,10^6", 3, "1000003 coefficients");
    assert_refused("formula -m 3,10^1000", 3, "10^1000 coefficients");
    assert_refused("formula -m 1..1400", 3, "digits");
    assert_refused("formula -m 99991,99989 --max-memory 1M", 3, "--max-memory");
}
