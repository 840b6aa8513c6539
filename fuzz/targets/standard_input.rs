//! Any bytes give the same targets, and the same refusal, however the reads divide them.

#![no_main]

use std::io::{Read, Result};

use denumerant_cli::shared::read_targets;

struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let most = self.most.min(buffer.len());
        self.bytes.read(&mut buffer[..most])
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [whole, singly, in_threes] = [usize::MAX, 1, 3].map(|most| {
        let mut seen = Vec::new();
        let outcome =
            read_targets(Trickle { bytes, most }, |targets| seen.push((targets.iter().next(), targets.len())));
        (seen, outcome)
    });
    assert!(whole == singly && whole == in_threes);
});
