//! Any bytes give the same targets, and the same refusal, however the reads divide them.

#![no_main]

use std::io::{Read, Result};

use denumerant_present::targets::{Batch, TargetReader};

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
        let outcome = TargetReader::run(
            |reader| reader.stream(Trickle { bytes, most }, "the stream"),
            |batch| {
                match batch {
                    Batch::Singles(targets) => seen.extend(targets.iter().map(|one| (Some(one.clone()), 1.into()))),
                    Batch::Range(range) => seen.push((range.iter().next(), range.len())),
                    Batch::Pause => {}
                }
                Ok(())
            },
        );
        let outcome = outcome.map_err(|error| error.worded(&denumerant_present::wording::Command));
        // The `1` of `1 3/8` has been answered only if a read ended after it.
        if outcome.as_ref().is_err_and(|message| message.contains("for one number")) {
            seen.clear();
        }
        (seen, outcome)
    });
    assert!(whole == singly && whole == in_threes);
});
