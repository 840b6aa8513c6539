//! The native module of the Python package: arguments become a question, the library answers it without Python's
//! lock, and the answer becomes an object. The functions' comments are their docstrings, whose examples are tested.

mod asked;
mod best;
mod bounds;
mod counts;
mod errors;
mod floats;
mod formula;
mod frames;
mod gaps;
mod lists;
mod moves;
mod numbers;
mod one_move;
mod options;
mod tables;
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
    use super::best::{cheapest, fewest, knapsack};
    #[pymodule_export]
    use super::counts::{chance, count, counts};
    #[pymodule_export]
    use super::formula::{Formula, formula, restore_formula};
    #[pymodule_export]
    use super::gaps::{apery, frobenius, gaps, genus};
    #[pymodule_export]
    use super::way::{Way, restore_way};
    #[pymodule_export]
    use super::ways::{Ways, mixes, sample};
    #[pymodule_export]
    use super::{errors::LimitError, one_move::Move, run_command};

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
