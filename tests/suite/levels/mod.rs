//! Levels from Tiled and LDtk. `.ci/tiled` also checks them against Tiled itself.

mod flaws;
mod formats;
mod ldtk;
mod objects;
mod properties;
mod tiles;

use std::fmt::Debug;
use std::path::Path;

use hitmask::{Collider, Collides, Error, Layer, Level, LevelObject, LevelTile, Mask, Shape, Solid};

const ART: Collides = Collides::Art(Solid::Visible);
const SHEET: &[u8] = include_bytes!("../../maps/sheet.png");
const SET: &str =
    r#"<tileset firstgid="1" name="s" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#;
const LAYER: &str = r#"<layer name="g" width="2" height="1"><data encoding="csv">1,2</data></layer>"#;

/// The side of the picture in which colliders are compared.
const SIDE: u32 = 128;

/// Opens the first of `files`. `sheet.png` is always there.
fn try_open(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Level<'static>, Error> {
    let mut all = Vec::from_iter(files.iter().map(|(name, bytes)| (name.to_string(), bytes.as_ref().to_vec())));
    all.push(("sheet.png".into(), SHEET.into()));
    Level::open_with(files[0].0, move |path| {
        let file = all.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.clone()).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

fn open(text: &str) -> Level<'static> {
    try_open(&[("level", text)]).unwrap()
}

fn map(contents: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">{contents}</map>"#)
}

fn picture(shape: impl Shape) -> Mask {
    let mut picture = Mask::new(SIDE, SIDE).unwrap();
    picture.draw(shape);
    picture
}

fn layer_picture(level: &Level, name: &str, collides: Collides) -> Mask {
    picture(level.layer(name).unwrap().tile_map(|_| collides).unwrap().at([0, 0]))
}

fn sheet() -> Mask {
    let pixels = image::load_from_memory(SHEET).unwrap().into_rgba8();
    Mask::from_rgba(pixels.width(), pixels.height(), &pixels, Solid::Visible).unwrap()
}

/// Holds each pixel to `is_inside` at its centre, unless that is on an edge. Returns how many were solid.
#[track_caller]
fn assert_covers(collider: &Collider, is_inside: impl Fn([f64; 2]) -> bool, what: &str) -> u64 {
    let picture = picture(collider.shape());
    for pixel in (0..SIDE as i32).flat_map(|y| (0..SIDE as i32).map(move |x| [x, y])) {
        let ([x, y], is_solid) = (pixel.map(|along| f64::from(along) + 0.5), picture.get(pixel));
        // An oval is a polygon of many sides, which strays a little further from its curve.
        let by = if what.contains("ellipse") || what.contains("capsule") { 0.07 } else { 0.01 };
        let nudges = [[0.0, 0.0], [by, by], [-by, by], [by, -by], [-by, -by]];
        assert!(nudges.iter().any(|[dx, dy]| is_inside([x + dx, y + dy]) == is_solid), "{pixel:?} of {what}");
    }
    picture.count()
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, impl ToString>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message} should have {words:?}");
}

#[test]
fn a_level_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let level = shared(open(&map(&format!("{SET}{LAYER}"))));
    let _ = shared(None::<(Layer, LevelObject, LevelTile)>);
    let there = std::thread::scope(|scope| scope.spawn(|| layer_picture(&level, "g", ART)).join().unwrap());
    assert_eq!(there, layer_picture(&level, "g", ART));
}
