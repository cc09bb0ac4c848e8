//! Reading a level's files, and the errors that name them.

use std::fmt::Display;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::mask::file::{io_error, unreadable};
use crate::{Error, ErrorKind};

/// Gives the bytes of a file.
pub(super) type Read<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

pub(super) fn text_of(path: &Path, read: Read<'_>) -> Result<String, Error> {
    match encoding_rs::UTF_8.decode(&read(path).map_err(io_error)?) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => Err(damaged(format_args!("it is not {} text", encoding.name()))),
    }
}

/// The path of a file that `file` calls `name`.
pub(super) fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(name)
}

/// The path without `.`, and without `..` wherever that follows a folder.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        match (parts.last(), part) {
            (Some(Component::Normal(_)), Component::ParentDir) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}

pub(super) fn in_file(path: &Path, cause: Error) -> Error {
    Error::File { path: path.into(), cause: cause.into() }
}

pub(super) fn in_part(part: impl Display, cause: Error) -> Error {
    Error::LevelPart { part: part.to_string(), cause: cause.into() }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    unreadable(format_args!("not a whole level, tile set or template ({cause})"))
}

pub(super) fn unplaceable(reason: impl Into<String>, remedy: &'static str) -> Error {
    Error::Unplaceable { reason: reason.into(), remedy, kind: ErrorKind::Malformed }
}

/// For a call that does not suit its layer.
pub(super) fn misused(reason: &str, remedy: &'static str) -> Error {
    Error::Unplaceable { reason: reason.into(), remedy, kind: ErrorKind::InvalidInput }
}

pub(super) fn too_large(reason: String, remedy: &'static str) -> Error {
    Error::Unplaceable { reason, remedy, kind: ErrorKind::TooLarge }
}
