//! Prints the solid pixels of a Tiled layer, as a byte each: `tiled_alpha MAP LAYER LEFT TOP WIDTH HEIGHT`.

use std::io::Write;

use hitmask::{Solid, TileMap};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [path, layer, left, top, width, height] = &args[..] else {
        return Err("usage: tiled_alpha MAP LAYER LEFT TOP WIDTH HEIGHT".into());
    };
    let map = TileMap::open_tiled(path, layer, Solid::Visible).map_err(|error| error.to_string())?;
    let [left, top, width, height]: [i32; 4] = [left.parse()?, top.parse()?, width.parse()?, height.parse()?];
    let pixels = (top..top + height).flat_map(|y| (left..left + width).map(move |x| [x as f32 + 0.5, y as f32 + 0.5]));
    let bytes: Vec<u8> = pixels.map(|point| map.at([0, 0]).contains_point(point).into()).collect();
    Ok(std::io::stdout().write_all(&bytes)?)
}
