//! The native module of the Python package: arguments become a question, the library answers it without Python's
//! lock, and the answer becomes an object. The functions' comments are their docstrings, whose examples are tested.

mod asked;
mod counts;
mod errors;
mod formula;
mod gaps;
mod lists;
mod moves;
mod numbers;
mod way;
mod ways;

use pyo3::prelude::*;

/// Runs the command `ways` on these arguments, of which the first is its name, and gives its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| denumerant_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::counts::{count, counts};
    #[pymodule_export]
    use super::formula::{Formula, formula};
    #[pymodule_export]
    use super::gaps::{frobenius, gaps, genus};
    #[pymodule_export]
    use super::ways::{Ways, fewest, mixes, sample};
    #[pymodule_export]
    use super::{errors::LimitError, run_command, way::Way};

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
