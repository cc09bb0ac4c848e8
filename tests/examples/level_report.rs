//! Lists a level's layers and objects, with their properties and a summary of their colliders: `level_report LEVEL`.

use std::hash::{DefaultHasher, Hash, Hasher};

use hitmask::{Collider, Collides, Error, Level, Mask, Rect, Solid};

const WAYS: [Collides; 3] = [Collides::Cell, Collides::Shapes, Collides::Art(Solid::Visible)];

fn main() -> Result<(), String> {
    report(&std::env::args().nth(1).ok_or("usage: level_report LEVEL")?).map_err(|error| error.to_string())
}

fn report(path: &str) -> Result<(), Error> {
    let level = Level::open(path)?;
    for layer in level.layers() {
        println!("{layer:?} at {:?} {:?}", layer.position(), Vec::from_iter(layer.properties()));
        for collides in WAYS.into_iter().filter(|_| layer.has_tiles()) {
            println!("  {collides:?}: {}", summary(&Collider::new(layer.tile_map(|_| collides)?)));
        }
        if layer.has_image() {
            println!("  {}", summary(&Collider::new(layer.mask(Solid::Visible)?)));
        }
        for object in layer.objects() {
            let properties = Vec::from_iter(object.properties());
            println!("  {object:?} {:?} at {:?} {properties:?}", object.class(), object.position());
            for collides in WAYS {
                println!("    {collides:?}: {}", object.collider(collides)?.as_ref().map_or("none".into(), summary));
            }
        }
    }
    Ok(())
}

/// A collider's bounds, and a hash of how many pixels it has in each square of them.
fn summary(collider: &Collider) -> String {
    const SIDE: u32 = 61;
    let Some(bounds @ Rect { position: [left, top], size: [width, height], .. }) = collider.shape().bounds() else {
        return "empty".into();
    };
    let (mut hasher, at) = (DefaultHasher::new(), collider.position());
    for y in (0..height).step_by(SIDE as usize) {
        for x in (0..width).step_by(SIDE as usize) {
            let corner = [left.saturating_add_unsigned(x), top.saturating_add_unsigned(y)];
            let mut part = Mask::new(SIDE, SIDE).expect("a small mask can be made");
            part.draw(collider.clone().with_position([at[0] - corner[0] as f32, at[1] - corner[1] as f32]).shape());
            part.count().hash(&mut hasher);
        }
    }
    format!("{bounds:?} {:016x}", hasher.finish())
}
