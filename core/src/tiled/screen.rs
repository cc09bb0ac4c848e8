//! Makes a file safe for the `tiled` crate, which trusts the sizes that a file states, requires some that Tiled does
//! not, and forgets global ids. Its own XML reader and decompressors do the work.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

use super::{damaged, unplaceable};
use crate::{Error, TileMap};

/// The crate recurses into groups.
const MAX_DEPTH: usize = 64;
const MAX_COORDINATE: u64 = 1 << 30;
/// Comes first, to catch the ids below every real set's, which the crate would take for empty cells.
const STRAYS: &[u8] = br#"<tileset firstgid="0" tilewidth="1" tileheight="1" tilecount="0" columns="0"></tileset>"#;

/// The file without what collision does not need. Adds the first global id of each tile set to `first_ids`.
pub(super) fn screened(bytes: &[u8], first_ids: &mut Vec<u32>) -> Result<Vec<u8>, Error> {
    let text = str::from_utf8(bytes).map_err(damaged)?.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('{') {
        return Err(unplaceable("Tiled's JSON formats are not read", "save maps as .tmx and tile sets as .tsx"));
    }
    let (mut reader, mut writer) = (Reader::from_str(text), Writer::new(Vec::new()));
    reader.expand_empty_elements(true).trim_text(true);
    let (mut depth, mut is_infinite, mut cells, mut format) = (0, false, 0, Default::default());
    // Whether the next event must be the data of `cells` cells.
    let mut awaits_data = false;
    loop {
        let mut event = reader.read_event().map_err(damaged)?;
        if std::mem::take(&mut awaits_data) {
            let data = if let Event::CData(data) = &event { &**data } else { &*event };
            check_data(data, matches!(event, Event::Text(_) | Event::CData(_)), &format, cells)?;
        }
        let mut is_map = false;
        match &mut event {
            Event::Eof if depth == 0 => return Ok(writer.into_inner()),
            Event::Eof => return Err(damaged("it is cut short")),
            Event::End(_) => depth = usize::saturating_sub(depth, 1),
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(damaged(format_args!("it nests past {MAX_DEPTH} deep")));
            }
            Event::Start(tag) => {
                match tag.name().as_ref() {
                    b"object" | b"properties" | b"wangsets" => {
                        reader.read_to_end(tag.name()).map_err(damaged)?;
                        continue;
                    }
                    b"map" => (is_map, is_infinite) = (true, value(tag, "infinite")? == "1"),
                    b"tileset" => {
                        if depth > 0 {
                            let first = u32::try_from(number(tag, "firstgid")?).ok().filter(|&first| first > 0);
                            first_ids.push(first.ok_or_else(|| damaged("a tile set has no valid firstgid"))?);
                        }
                        // The crate would take a reference's end tag for the map's.
                        if !value(tag, "source")?.is_empty() {
                            reader.read_to_end(tag.name()).map_err(damaged)?;
                            writer.write_event(Event::Empty(tag.clone())).map_err(damaged)?;
                            continue;
                        }
                        *tag = zeroed(tag, ["tilecount", "columns"])?;
                    }
                    b"image" => *tag = zeroed(tag, ["width", "height"])?,
                    b"layer" if number(tag, "x")? != 0 || number(tag, "y")? != 0 => {
                        return Err(unplaceable("a layer has a position in cells", "give it an offset instead"));
                    }
                    b"layer" if !is_infinite => cells = area(tag)?,
                    b"data" => {
                        format = [value(tag, "encoding")?, value(tag, "compression")?];
                        awaits_data = !is_infinite;
                    }
                    b"chunk" => (cells, awaits_data) = (area(tag)?, true),
                    _ => {}
                }
                depth += 1;
            }
            Event::Comment(_) => continue,
            _ => {}
        }
        writer.write_event(event).map_err(damaged)?;
        if is_map {
            writer.get_mut().extend(STRAYS);
            first_ids.push(0);
        }
    }
}

/// An attribute; empty if it is absent.
fn value(tag: &BytesStart<'_>, name: &str) -> Result<String, Error> {
    let attribute = tag.try_get_attribute(name).map_err(damaged)?;
    Ok(attribute.map(|attribute| String::from_utf8_lossy(&attribute.value).into()).unwrap_or_default())
}

fn number(tag: &BytesStart<'_>, name: &str) -> Result<i64, Error> {
    match value(tag, name)?.as_str() {
        "" => Ok(0),
        text => text.parse().map_err(|_| damaged(format_args!("{name} is {text:?}"))),
    }
}

fn zeroed(tag: &BytesStart<'_>, names: [&str; 2]) -> Result<BytesStart<'static>, Error> {
    let mut new = tag.to_owned();
    new.clear_attributes().extend_attributes(names.map(|name| (name, "0")));
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(damaged)?;
        if !names.iter().any(|name| name.as_bytes() == attribute.key.as_ref()) {
            // It may have been in single quotes, and is written in double ones.
            let text = String::from_utf8_lossy(&attribute.value).replace('"', "&quot;");
            new.push_attribute((attribute.key.as_ref(), text.as_bytes()));
        }
    }
    Ok(new)
}

/// The cells of a layer or a chunk.
fn area(tag: &BytesStart<'_>) -> Result<u64, Error> {
    let size = [number(tag, "width")?.unsigned_abs(), number(tag, "height")?.unsigned_abs()];
    TileMap::check([1, 1], size)?;
    let corner = [number(tag, "x")?, number(tag, "y")?];
    if corner.iter().any(|coordinate| coordinate.unsigned_abs() >= MAX_COORDINATE) {
        return Err(unplaceable(format!("a chunk is at {corner:?}"), "keep within 2^30 cells of the origin"));
    }
    Ok(size[0] * size[1])
}

/// Data must hold exactly its cells. Compressed data is measured without being kept.
fn check_data(data: &[u8], is_text: bool, [encoding, compression]: &[String; 2], cells: u64) -> Result<(), Error> {
    let measure = |source: &mut dyn Read| io::copy(&mut source.take(4 * cells + 1), &mut io::sink());
    let refusal = || {
        let reason = format!("layers with encoding {encoding:?} and compression {compression:?} are not read");
        unplaceable(reason, "set Tile Layer Format to CSV in the map's properties")
    };
    let length = match encoding.as_str() {
        "csv" | "base64" if !is_text => 0,
        "csv" => 4 * data.split(|&byte| byte == b',').count() as u64,
        "base64" => {
            let packed = &BASE64_STANDARD.decode(data.trim_ascii()).map_err(damaged)?[..];
            match compression.as_str() {
                "" => Ok(packed.len() as u64),
                "zlib" => measure(&mut flate2::bufread::ZlibDecoder::new(packed)),
                "gzip" => measure(&mut flate2::bufread::GzDecoder::new(packed)),
                #[cfg(not(target_family = "wasm"))]
                "zstd" => zstd::Decoder::with_buffer(packed).and_then(|mut decoder| measure(&mut decoder)),
                _ => return Err(refusal()),
            }
            .map_err(damaged)?
        }
        _ => return Err(refusal()),
    };
    if length != 4 * cells {
        let amount = if length < 4 * cells { "little" } else { "much" };
        return Err(damaged(format_args!("a layer has too {amount} data for its {cells} cells")));
    }
    Ok(())
}
