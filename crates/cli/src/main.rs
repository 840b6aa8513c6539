//! The command `ways`.

fn main() -> std::process::ExitCode {
    denumerant_cli::run(std::env::args_os()).into()
}
