//! Chooses the reader for a file.

use std::path::Path;

#[cfg(not(all(feature = "tiled", feature = "ldtk")))]
use serde_json::Value;

use super::document::Document;
use super::files::{Read, in_file, text_of, unplaceable};
use super::json::{self, Fields};
use crate::Error;

pub(super) fn document(path: &Path, read: Read<'_>) -> Result<Document, Error> {
    text_of(path, read).and_then(|text| of_text(&text, path, read)).map_err(|cause| in_file(path, cause))
}

fn of_text(text: &str, path: &Path, read: Read<'_>) -> Result<Document, Error> {
    if text.trim_start().starts_with('<') {
        #[cfg(feature = "tiled")]
        return of_tiled(&super::tiled::xml::parse(text)?, path, read);
        #[cfg(not(feature = "tiled"))]
        return of_tiled(&Value::Null, path, read);
    }
    let root = json::parse(text)?;
    if root.get("layerInstances").is_some() {
        return Err(unplaceable("this is one level of an LDtk project", "open the project's .ldtk file"));
    }
    if root.has("defs") { of_ldtk(&root, path, read) } else { of_tiled(&root, path, read) }
}

#[cfg(feature = "ldtk")]
use super::ldtk::document as of_ldtk;
#[cfg(feature = "tiled")]
use super::tiled::document as of_tiled;

#[cfg(not(feature = "tiled"))]
fn of_tiled(_: &Value, _: &Path, _: Read<'_>) -> Result<Document, Error> {
    Err(unplaceable("this is not an LDtk project", "to open Tiled's maps, turn on hitmask's `tiled` feature"))
}

#[cfg(not(feature = "ldtk"))]
fn of_ldtk(_: &Value, _: &Path, _: Read<'_>) -> Result<Document, Error> {
    Err(unplaceable("this is an LDtk project", "turn on hitmask's `ldtk` feature"))
}
