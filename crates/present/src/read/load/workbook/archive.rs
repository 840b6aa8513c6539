//! The parts of a zip archive, unpacked within a budget.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use encoding_rs::Encoding;
use zip::ZipArchive;
use zip::result::ZipError;

use super::budget::Budget;
use super::{damaged, encrypted, too_large};
use crate::Result;

const MOST_PARTS: usize = 65_535;
/// An archive has one directory, and one more for each archive that it holds uncompressed.
const MOST_DIRECTORIES: usize = 32;
/// No part that is read has a longer path.
const MOST_PATH_BYTES: usize = 256;
/// Setting out to unpack a part takes about as long as reading this many bytes of it.
const LEAST_PART_BYTES: usize = 2048;

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each part, by its [`normal`] path.
    parts: HashMap<String, usize>,
}

impl<'a> Archive<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        if has_too_many_parts(bytes) {
            return Err(too_large(format_args!("has over {MOST_PARTS} parts")));
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let paths = zip.file_names_raw().enumerate().filter(|(_, path)| path.len() <= MOST_PATH_BYTES);
        let parts = paths.map(|(index, path)| (normal(&String::from_utf8_lossy(path)), index)).collect();
        Ok(Self { zip, parts })
    }

    pub(super) fn find(&self, path: &str) -> Option<usize> {
        self.parts.get(&normal(path)).copied()
    }

    pub(super) fn path(&self, part: usize) -> String {
        self.zip.name_for_index(part).and_then(|path| path.ok()).map(|path| normal(&path)).unwrap_or_default()
    }

    pub(super) fn text(&mut self, part: usize, budget: &mut Budget) -> Result<String> {
        let file = self.zip.by_index(part).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => encrypted(),
            error => damaged(error),
        })?;
        let size = file.size();
        budget.unpack(usize::try_from(size.max(file.compressed_size())).unwrap_or(usize::MAX).max(LEAST_PART_BYTES))?;
        // The declared size may be false. Asking for one byte more tells, and has the checksum checked.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        if file.take(size + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 > size {
            return Err(damaged("a part is longer than it says"));
        }
        match Encoding::for_bom(&bytes) {
            Some((encoding, _)) if encoding != encoding_rs::UTF_8 => Ok(encoding.decode(&bytes).0.into_owned()),
            Some((_, mark)) => String::from_utf8(bytes.split_off(mark)).map_err(damaged),
            None => String::from_utf8(bytes).map_err(damaged),
        }
    }
}

/// The zip reader tries every directory that it finds, and makes room for as many parts as each declares.
fn has_too_many_parts(bytes: &[u8]) -> bool {
    let (mut parts, mut directories) = (0, 0);
    (0..bytes.len()).filter(|&start| bytes[start] == b'P').any(|start| {
        match &bytes[start..] {
            [b'P', b'K', 1, 2, ..] => parts += 1,
            [b'P', b'K', 5, 6, ..] => directories += 1,
            [b'P', b'K', 6, 6, zip64 @ ..] => {
                let declared = zip64.get(28..).and_then(<[u8]>::first_chunk).map_or(0, |&n| u64::from_le_bytes(n));
                // The reader disbelieves more parts than bytes, and packed data may hold the signature by chance.
                return declared > MOST_PARTS as u64 && declared <= bytes.len() as u64;
            }
            _ => {}
        }
        parts > MOST_PARTS || directories > MOST_DIRECTORIES
    })
}

/// The path in lower case, without `.`, `..` or a leading slash. Some programs write backslashes.
fn normal(path: &str) -> String {
    let mut normal = String::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => normal.truncate(normal.rfind('/').unwrap_or(0)),
            _ => normal.extend([if normal.is_empty() { "" } else { "/" }, step]),
        }
    }
    normal.to_ascii_lowercase()
}
