//! Prints the pixels of a layer's colliders, as a byte each: `level_pixels MAP LAYER HOW LEFT TOP WIDTH HEIGHT`, where
//! `HOW` is `cell`, `shapes` or `art`.

use std::io::Write;

use hitmask::{Collider, Collides, Level, Mask, Solid};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [path, layer, how, left, top, width, height] = &args[..] else {
        return Err("usage: level_pixels MAP LAYER HOW LEFT TOP WIDTH HEIGHT".into());
    };
    let collides = match &**how {
        "cell" => Collides::Cell,
        "shapes" => Collides::Shapes,
        "art" => Collides::Art(Solid::Visible),
        _ => return Err("HOW is cell, shapes or art".into()),
    };
    let colliders = colliders(path, layer, collides).map_err(|error| error.to_string())?;
    let ([left, top], [width, height]): ([f32; 2], [u16; 2]) =
        ([left.parse()?, top.parse()?], [width.parse()?, height.parse()?]);
    let mut picture = Mask::new(width.into(), height.into())?;
    for collider in colliders {
        let [x, y] = collider.position();
        picture.draw(collider.with_position([x - left, y - top]).shape());
    }
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| [x, y].map(i32::from)));
    Ok(std::io::stdout().write_all(&Vec::from_iter(pixels.map(|pixel| u8::from(picture.get(pixel)))))?)
}

fn colliders(path: &str, layer: &str, collides: Collides) -> Result<Vec<Collider>, hitmask::Error> {
    let level = Level::open(path)?;
    let layer = level.layer(layer)?;
    if layer.has_tiles() {
        Ok(vec![Collider::new(layer.tile_map(|_| collides)?)])
    } else if layer.has_image() {
        Ok(vec![Collider::new(layer.mask(Solid::Visible)?).with_position(layer.position())])
    } else {
        layer.objects().filter_map(|object| object.collider(collides).transpose()).collect()
    }
}
