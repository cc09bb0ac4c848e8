//! The encodings of a tile layer's cells.

use std::io::Read;

use serde_json::Value;

use crate::level::art::from_base64;
use crate::level::document::{Cells, Chunk, Decode};
use crate::level::files::{damaged, unplaceable};
use crate::level::json::{Fields, whole_of};
use crate::{Error, Rect};

pub(super) fn of(layer: &Value, is_infinite: bool) -> Result<Cells, Error> {
    let size = layer.counts(["width", "height"])?;
    let chunk = |cells: Rect, data: &Value| Chunk { cells, decode: decoder(layer, data) };
    let mut chunks = Vec::new();
    for part in layer.list("chunks") {
        chunks.push(chunk(Rect::new(part.wholes(["x", "y"])?, part.counts(["width", "height"])?), &part["data"]));
    }
    let has_data = !layer.list("data").is_empty() || !layer.text("data").trim().is_empty();
    let is_infinite = is_infinite || !chunks.is_empty();
    if chunks.is_empty() && (has_data || !is_infinite && layer.has("data")) {
        chunks.push(chunk(Rect::new([0, 0], size), &layer["data"]));
    }
    Ok(Cells::Grid { size: (!is_infinite).then_some(size), chunks })
}

fn decoder(layer: &Value, data: &Value) -> Decode {
    let not_an_id = |word: &str| damaged(format_args!("{word:.40} is not a tile's id"));
    let Some(text) = data.as_str().map(String::from) else {
        let listed = data.as_array().ok_or_else(|| damaged("its data is neither text nor a list"));
        let id = |id: &Value| whole_of(id).ok_or_else(|| not_an_id(&id.to_string()));
        let ids: Result<Vec<u32>, Error> = listed.and_then(|ids| ids.iter().map(id).collect());
        return Box::new(move |_| ids.clone());
    };
    let [encoding, compression] = ["encoding", "compression"].map(|name| layer.text(name).into_owned());
    Box::new(move |count| match &*encoding {
        "csv" | "" => {
            let words =
                text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
            words.take(count + 1).map(|word| word.parse().map_err(|_| not_an_id(word))).collect()
        }
        "base64" => unpacked(&from_base64(&text)?, &compression, count),
        _ => Err(unplaceable(format!("the encoding {encoding:?} is not read"), "save the map with CSV layers")),
    })
}

fn unpacked(packed: &[u8], compression: &str, count: usize) -> Result<Vec<u32>, Error> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
        _ => {
            return Err(unplaceable(
                format!("the compression {compression:?} is not read"),
                "save the map with CSV layers",
            ));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
    match bytes.as_chunks() {
        (ids, []) => Ok(ids.iter().map(|&id| u32::from_le_bytes(id)).collect()),
        _ => Err(damaged("its data ends in the middle of a cell")),
    }
}
