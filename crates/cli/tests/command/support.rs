//! Running the command.

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// `ways` with these arguments.
pub(crate) fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ways"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn run_with(arguments: &[&str], input: &[u8]) -> Run {
    finish(&mut command(arguments), input)
}

/// Runs any program to its end.
pub(crate) fn finish(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs a line of arguments, split at spaces.
pub(crate) fn run(line: &str) -> Run {
    run_with(&line.split_whitespace().collect::<Vec<_>>(), b"")
}

/// The output of a run that succeeds.
#[track_caller]
pub(crate) fn answer(line: &str) -> String {
    let run = run(line);
    assert_eq!(run.code, 0, "ways {line}: {}", run.stderr);
    run.stdout
}

/// Asserts a refusal with this exit code, no output, and a message that holds `words`.
#[track_caller]
pub(crate) fn assert_refused(line: &str, code: i32, words: &str) {
    let run = run(line);
    assert!(run.code == code && run.stdout.is_empty() && run.stderr.contains(words), "ways {line}: {run:?}");
}
