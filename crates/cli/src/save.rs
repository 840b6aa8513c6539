//! Output files, written whole or not at all wherever the system allows it.

use std::fs::{self, File, OpenOptions};
use std::io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use denumerant::unstable::quote;
use denumerant_present::{Error, Result};

use crate::terminal::print;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes `text` to a file, or to standard output for `-`. On failure an existing file is as it was, if its folder lets
/// it be replaced.
pub(crate) fn save(path: &Path, text: &str) -> Result {
    if path == Path::new("-") || path == Path::new("/dev/stdout") {
        return print(text);
    }
    write(path, text).map_err(|error| Error::io(format!("write {}", quote(&path.to_string_lossy())), &error))
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    // Opening it, which empties nothing, also finds out whether we may write it.
    let existing = match OpenOptions::new().append(true).open(path) {
        Ok(file) => Some((file.metadata()?, file)),
        Err(error) if error.kind() == NotFound => None,
        Err(error) => return Err(error),
    };
    match (existing, behind_links(path)) {
        (Some((metadata, file)), Some(path)) if metadata.is_file() => {
            // Windows refuses to replace a file that is open.
            drop(file);
            match replace(&path, text, Some(&metadata)) {
                // The file is ours to write, though its folder is not ours to change, a draft cannot be given its owner,
                // or it is mounted on its own.
                Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy) => {
                    fs::write(&path, text)
                }
                outcome => outcome,
            }
        }
        // A pipe, a device or an open descriptor cannot be replaced.
        (Some((_, mut stream)), _) => stream.write_all(text.as_bytes()),
        (None, Some(path)) => replace(&path, text, None),
        (None, None) => Err(NotFound.into()),
    }
}

/// Where symbolic links lead, whether or not a file is there yet; `None` if to an open descriptor.
fn behind_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { return Some(path) };
        path = folder_of(&path).join(next);
    }
    None
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a draft beside `path`, and renames it once it is whole. A draft that fails is removed.
fn replace(path: &Path, text: &str, replaced: Option<&fs::Metadata>) -> io::Result<()> {
    let draft = tempfile::Builder::new().prefix(".ways-").make_in(folder_of(path), |path| File::create_new(path))?;
    let mut file = draft.as_file();
    if let Some(replaced) = replaced {
        // The owner comes first, since a change of owner clears some permissions.
        #[cfg(unix)]
        keep_owner(file, replaced)?;
        file.set_permissions(replaced.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    draft.into_temp_path().persist(path).map_err(|failed| failed.error)
}

/// Gives `draft` the owner and the group of the file that it will replace.
#[cfg(unix)]
fn keep_owner(draft: &File, replaced: &fs::Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let own = draft.metadata()?;
    if (own.uid(), own.gid()) == (replaced.uid(), replaced.gid()) {
        return Ok(());
    }
    // File systems and containers refuse a change of owner with various errors.
    fchown(draft, Some(replaced.uid()), Some(replaced.gid())).map_err(|error| io::Error::new(PermissionDenied, error))
}
