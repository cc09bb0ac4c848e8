//! Makes a collider from each tile layer and each object of a level, and says what a falling ray hits first.
//!
//! `cargo run -p hitmask --features tiled --example level -- demo/assets/level/meadow.tmx`

use std::error::Error;

use hitmask::{Collider, Collides, Filter, Level, World};

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::open(std::env::args_os().nth(1).ok_or("give the path of a map from Tiled")?)?;
    let (mut world, mut names) = (World::new(), Vec::new());
    for layer in level.layers().filter(|layer| layer.has_tiles()) {
        world.insert(names.len(), Collider::new(layer.tile_map(|_| Collides::Cell)?));
        names.push(layer.name());
    }
    for object in level.objects() {
        if let Some(collider) = object.collider(Collides::Cell)? {
            world.insert(names.len(), collider);
            names.push(object.name());
        }
    }

    let [width, height] = level.size().map(|side| side as f32);
    for x in [0.25, 0.5, 0.75].map(|share| share * width) {
        match world.raycast([x, 0.0], [x, height], Filter::ALL) {
            Some((key, hit)) => println!("at x = {x}, the ray hits {:?} at y = {}", names[key], hit.point[1]),
            None => println!("at x = {x}, the ray hits nothing"),
        }
    }
    Ok(())
}
