use std::io::{BufRead, BufReader, Write};

use crate::support::{answer, assert_refused, command, run, run_with};

#[test]
fn targets_of_every_kind_are_answered_in_order() {
    assert_eq!(answer("20 -5 7.5 -2^2+17 0..30..10 20,13,0 -1..0"), "4\n0\n0\n2\n1\n2\n4\n7\n4\n2\n1\n0\n1\n");
}

#[test]
fn formats() {
    assert_eq!(answer("count 1e1 20.0 --format csv"), "target,count\n10,2\n20.0,4\n");
    assert_eq!(answer("20 --format json"), "{\"target\":\"20\",\"count\":\"4\"}\n");
    assert_eq!(answer("--format csv"), "target,count\n");
}

#[test]
fn standard_input_in_every_encoding() {
    let text = "20 # a game\r\n\r\n13\t1e1";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{text}");
    for input in [text.into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()] {
        assert_eq!(run_with(&[], &input).stdout, "4\n2\n2\n");
    }
}

#[test]
fn answers_before_a_failure_are_written() {
    let bad = run_with(&[], b"20\n\n13 1x3\n0\n");
    assert!(bad.code == 2 && bad.stdout == "4\n2\n" && bad.stderr.contains("line 3: `1x3`"), "{bad:?}");
    let vast = run("20 13 10^17 0 --method table");
    assert!(vast.code == 3 && vast.stdout == "4\n2\n", "{vast:?}");
}

#[test]
fn each_answer_comes_before_the_next_read() {
    let mut child = command(&[]).spawn().unwrap();
    let (mut stdin, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (target, count) in [("5", "1"), ("20", "4"), ("10^4", "334334"), ("7", "0")] {
        stdin.write_all(format!("{target}\n").as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), count);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for (line, start) in [("0..10^30", "1\n"), ("list 10^18", "1000"), ("sample 6 --draws 10^30", "2×3\n")] {
        let mut child = command(&line.split(' ').collect::<Vec<_>>()).spawn().unwrap();
        let mut first = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(first.starts_with(start) && output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failed_write() {
    for arguments in [&["20"][..], &["0..10^6"], &["manpage"], &["--help"]] {
        let output = command(arguments).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(4), "{arguments:?}");
    }
}

#[test]
fn bad_input_is_named_with_its_remedy() {
    assert_refused("20 -m 3 5 10", 2, "`-m 3,5,10`");
    assert_refused("20 -m3, 5", 2, "`-m 3,5`");
    assert_refused("20 -m 3,5 -m 10", 2, "one list");
    assert_refused("20 -m -3,5", 2, "`-3`");
    assert_refused("20 --mod 0", 2, "--mod");
    assert_refused("20 --mod 1.5", 2, "--mod: `1.5`");
    assert_refused("20 --threads 0", 2, "--threads");
    assert_refused("20 --max-memory lots", 2, "512MiB");
    assert_refused("-m 3,5 count 20", 2, "must come first");
    assert_refused("manpage --ordered", 2, "manpage does not take --ordered");
    assert_refused("\u{1b}[2J", 2, "`\\u{1b}[2J`");
    assert_refused("20 --mod 10^99999999", 3, "--mod");
}

#[test]
fn equal_unnamed_moves_get_one_note() {
    assert_eq!(run("12 9 -m 3,3,3,5,5").stderr.matches("3 different moves").count(), 1);
    for moves in ["penalty=3,drop=3", "1:1..6,1:1..6", "3,3 --stock 1", "3@1,3@2"] {
        assert_eq!(run(&format!("12 -m {moves}")).stderr, "", "{moves}");
    }
}

#[test]
fn quiet_leaves_out_notes_but_not_errors_or_details() {
    let none = run("fewest 7 -m 3,3 -q");
    assert_eq!((none.code, none.stdout.as_str(), none.stderr.as_str()), (1, "none\n", ""));
    assert_refused("list 7 --quiet", 1, "no way reaches");
    let both = run("12 -m 3,3 -qv").stderr;
    assert!(both.contains("took") && !both.contains("is given"), "{both}");
}

#[test]
fn verbose_names_the_method() {
    let run = run("1000 -v --method table");
    assert!(run.stderr.contains("method table, estimated") && run.stderr.contains("took"), "{run:?}");
}

#[test]
fn manuals_hold_the_options() {
    for line in ["--help", "manpage", "completions bash", "completions zsh", "completions fish"] {
        let manual = answer(line);
        assert!(["threads", "knapsack", "within", "dice"].iter().all(|word| manual.contains(word)), "{line}");
    }
}

#[test]
fn the_moves_count_towards_the_limit_of_memory() {
    for command in ["count 2*10^5", "fewest 10^5", "list 10^5", "sample 10^5", "gaps"] {
        assert_refused(&format!("{command} -m 1..10^5 --max-memory 8MiB"), 3, "over the limit of 8 MiB");
    }
    // The moves beyond the target are never written out.
    assert_eq!(answer("100 -m 1..10^5 --max-memory 1MiB"), "190569292\n");
}

#[test]
fn advice_on_a_column_can_be_pasted_into_any_shell() {
    for (heading, advice) in [("Key", "name=Key"), ("Key no", "\"name=Key no\""), ("Key $", "'name=Key $'")] {
        let run =
            run_with(&["8", "--stock", "1", "--moves-file", "-"], format!("{heading},Amount\nA1,3\nA2,5\n").as_bytes());
        assert!(run.stdout == "1\n" && run.stderr.contains(&format!("give --column {advice}\n")), "{run:?}");
    }
}
