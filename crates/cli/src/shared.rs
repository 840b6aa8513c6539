//! The readers that the Python package and the fuzz targets share with the command. No promise covers them.

use std::io::Read;
use std::path::Path;

use denumerant::{Moves, Targets};

use crate::failure::Failure;
use crate::input::{self, Batch};
use crate::moves_file;
pub use crate::options::bytes;
use crate::output::Output;

/// The exit code that the command would end with, and its message.
pub type Refusal = (u8, String);

/// As `--moves-file` reads them.
pub fn read_moves_file(path: &Path) -> Result<Moves, Refusal> {
    moves_file::read(path).map_err(Failure::into_parts)
}

/// As `--moves-file` reads a file of these bytes.
pub fn decode_moves_file(bytes: Vec<u8>) -> Result<Moves, Refusal> {
    moves_file::decode(bytes).map_err(Failure::into_parts)
}

/// Gives `take` each target, as if `source` were standard input.
pub fn read_targets(source: impl Read, mut take: impl FnMut(Targets)) -> Result<(), Refusal> {
    let read = input::answer_stream(source, &mut Output::new(), |batch, _| {
        match batch {
            Batch::Singles(targets) => targets.iter().for_each(|target| take(target.into())),
            Batch::Range(targets) => take(targets.clone()),
        }
        Ok(())
    });
    read.map_err(Failure::into_parts)
}
