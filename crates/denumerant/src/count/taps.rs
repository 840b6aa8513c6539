//! The sum Σ c(n − a) over the moves, in as few terms as their spacing allows.
//!
//! For a run a, a + d, …, b − d of evenly spaced moves, the sum at n is the sum at n − d, plus c(n − a), less c(n − b).

/// A run costs three additions, so a shorter one saves nothing.
const SHORTEST_RUN: usize = 5;

/// The moves `first`, `first + step`, … below `end`.
#[derive(Clone, Copy)]
pub(super) struct EvenRun {
    pub(super) first: usize,
    pub(super) step: usize,
    pub(super) end: usize,
}

/// The terms that the sum reads, as the taps of a filter: every move, either alone or in a run.
pub(super) struct Taps {
    /// The moves that are in no run, in rising order.
    pub(super) singles: Vec<usize>,
    pub(super) runs: Vec<EvenRun>,
}

impl Taps {
    /// For values in rising order.
    pub(super) fn new(values: &[usize]) -> Self {
        // Equal values go to different layers, so that they do not break one another's runs.
        let mut layers: Vec<Vec<usize>> = Vec::new();
        for equal in values.chunk_by(|a, b| a == b) {
            layers.resize(layers.len().max(equal.len()), Vec::new());
            layers.iter_mut().zip(equal).for_each(|(layer, &value)| layer.push(value));
        }
        let (mut singles, mut runs) = (Vec::new(), Vec::new());
        for layer in &layers {
            let mut rest = &layer[..];
            while let Some(&first) = rest.first() {
                let step = rest.get(1).map_or(0, |second| second - first);
                let length = 1 + rest.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
                if length < SHORTEST_RUN {
                    singles.push(first);
                    rest = &rest[1..];
                } else {
                    runs.push(EvenRun { first, step, end: first + length * step });
                    rest = &rest[length..];
                }
            }
        }
        singles.sort_unstable();
        Self { singles, runs }
    }

    /// How far back the sum looks.
    pub(super) fn reach(&self) -> usize {
        self.runs.iter().map(|run| run.end).chain(self.singles.last().copied()).max().unwrap_or(0)
    }
}
