//! `list`, `sample` and `--moves-file`.

use crate::support::{answer, assert_refused, run_with};

#[test]
fn lines_are_those_that_the_library_prints() {
    for (moves, ordered) in [("1..9,a-rather-long-name-for-a-move=4:1..2", false), ("b=2,3,7:1..2", true)] {
        let ways = denumerant::Question::new(moves.parse().unwrap()).ordered(ordered);
        let ways = ways.list("0..25".parse::<denumerant::Targets>().unwrap()).unwrap().map(Result::unwrap);
        let expected: String = ways.map(|way| format!("{} = {way}\n", way.total())).collect();
        assert_eq!(answer(&format!("list 0..25 -m {moves} {}", if ordered { "--ordered" } else { "" })), expected);
    }
    assert_eq!(answer("list 0"), "(no moves)\n");
    assert_eq!(answer("list 10^30 --limit 1"), format!("1{}×10\n", "0".repeat(29)));
}

#[test]
fn formats() {
    let json = r#"{"total":"13.0","length":"2","uses":["1","0","1"],"sequence":["2","0"]}"#;
    assert_eq!(answer("list 13.0 --ordered --limit 1 --format json"), format!("{json}\n"));
    assert_eq!(answer("list 50 --skip 13 --format csv"), "total,length,3,5,10\n50,16,15,1,0\n");
    assert_eq!(answer("sample 6 --ordered --format csv"), "total,length,3,5,10,sequence\n6,2,2,0,0,3 + 3\n");
}

#[test]
fn exit_1_means_that_no_way_exists() {
    for line in
        ["list 7", "list 7 --skip 3 --format csv", "list 7 --limit 0", "list -9..-1", "sample 7", "sample 7 --draws 0"]
    {
        assert_refused(line, 1, "no way reaches");
    }
    for line in ["list 20 --skip 4", "list 20 --skip 10^40", "list 20 --limit 0", "sample 20 --draws 0"] {
        assert_eq!(answer(line), "");
    }
}

#[test]
fn options_that_do_not_apply_are_refused_by_name() {
    assert_refused("list 20 --mod 7", 2, "list does not take --mod");
    assert_refused("list 20 --method table", 2, "list does not take --method");
    assert_refused("sample 20 --check", 2, "sample does not take --check");
    assert_refused("sample 10..20", 2, "one target");
    assert_refused("list 20 --skip -1", 2, "--skip");
    assert_refused("list 10^18 --ordered", 3, "one sequence");
    assert_refused("20 -m 3,5 --moves-file m.csv", 2, "--moves-file");
    assert_refused("--moves-file -", 2, "give the targets as arguments");
    assert_refused("20 --moves-file no/such/file", 4, "cannot read no/such/file");
}

#[test]
fn a_name_from_a_file_stays_text() {
    let file = "name;value\n=1+\"x\";2\n\u{1b}[31mred;1\n".as_bytes();
    let list =
        |format| run_with(&["list", "3", "--ordered", "--limit", "1", "--moves-file", "-", "--format", format], file);
    assert_eq!(list("text").stdout, "=1+\"x\" + \\u{1b}[31mred\n");
    let (formula, red) = (r#""'=1+""x"""#, r"\u{1b}[31mred");
    assert_eq!(list("csv").stdout, format!("total,length,{formula}\",{red},sequence\n3,2,1,1,{formula} + {red}\"\n"));
}

#[test]
fn a_full_width_sign_is_guarded_too() {
    assert_eq!(answer("list 5 -m ＠A1=5 --ordered --format csv"), "total,length,'＠A1,sequence\n5,1,1,'＠A1\n");
}

#[test]
fn a_sequence_of_long_names_is_held_to_the_memory_limit() {
    let name = "a".repeat(5000);
    for command in ["list", "sample"] {
        let line = format!("{command} 1000 --ordered -m {name}=1");
        assert_refused(&format!("{line} --max-memory 8MiB"), 3, "the text of one sequence");
        assert_eq!(answer(&line), format!("{}\n", [name.as_str(); 1000].join(" + ")));
    }
}

#[test]
fn a_common_factor_that_takes_too_long_is_refused() {
    for command in ["list 1", "sample 1", "fewest 1", "gaps --count"] {
        assert_refused(&format!("{command} -m 2^3000000,2^2999999+1 --max-seconds 1"), 3, "Euclid");
    }
}

#[test]
fn moves_that_print_alike_can_be_told_apart() {
    assert_eq!(answer("list 2 -m 3,3,3,total=2 --format csv"), "total,length,3,3 (2),3 (3),total (2)\n2,1,0,0,0,1\n");
    assert_eq!(answer("list 9 --stock 1 -m fee=3,fee=5,rent=1"), "fee (5) + fee (3) + rent\n");
    assert!(answer("explain 7 -m fee=3,fee=4").contains("fee (4)"));
}
