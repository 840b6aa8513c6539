//! The class `Ways`.

use std::cell::RefCell;
use std::time::Duration;

use denumerant::Moves;
use parking_lot::ReentrantMutex;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::way::Way;

/// How long a thread waits for its turn at an iterator before it looks for Ctrl-C.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// The iterator that `mixes` gives. Threads may share it, and each way then goes to one of them.
#[pyclass(frozen, module = "denumerant")]
pub(crate) struct Ways {
    /// A signal's handler may ask for a way while its own thread is finding one. A plain mutex would then hang.
    rest: ReentrantMutex<RefCell<Rest>>,
    given: Option<Moves>,
}

/// The ways that are still to come, and how many of them `limit` allows.
struct Rest {
    ways: denumerant::Ways,
    left: u64,
}

impl Ways {
    pub(crate) fn new(ways: denumerant::Ways, left: u64, given: Option<Moves>) -> Self {
        Self { rest: ReentrantMutex::new(RefCell::new(Rest { ways, left })), given }
    }
}

impl Rest {
    fn next(&mut self) -> PyResult<Option<denumerant::Way>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.ways.next().transpose().or_raise()
    }
}

#[pymethods]
impl Ways {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Way>> {
        let next_in_turn = || {
            let rest = self.rest.try_lock_for(LONGEST_WAIT)?;
            let running = |_| PyValueError::new_err("the iterator is already running on this thread");
            Some(rest.try_borrow_mut().map_err(running).and_then(|mut rest| rest.next()))
        };
        loop {
            // A consumer written in C, such as `list`, would never look for Ctrl-C itself.
            py.check_signals()?;
            if let Some(way) = py.detach(next_in_turn) {
                return Ok(way?.map(|way| Way { way, given: self.given.clone() }));
            }
        }
    }
}
