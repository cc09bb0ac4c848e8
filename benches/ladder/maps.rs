//! Compares a tile map with one big mask of the same level.

use std::hint::black_box;

use fastrand::Rng;
use hitmask::{AnyShape, Mask, Placed, Tile, TileMap};

use crate::sprites::{Sprite, pick};
use crate::table::Table;

type Case<'a> = (Placed<'a>, [f32; 2]);

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    let rng = &mut Rng::with_seed(10);
    let tiles: Vec<Mask> =
        sprites.iter().map(|sprite| sprite.mask.resized(16, 16).expect("the size is small")).collect();
    let count = tiles.len() as u32;
    let mut map = TileMap::new(tiles, [16, 16], [400, 100]).expect("the size is small");
    for _ in 0..5000 {
        map.set([rng.i32(0..400), rng.i32(0..100)], Some(Tile::new(rng.u32(..count)))).expect("both are there");
    }
    let mut flat = Mask::new(6400, 1600).expect("the size is within the limits");
    flat.draw(map.at([0, 0]));
    let case = |_| {
        (pick(sprites, rng).mask.at([rng.i32(0..6400), rng.i32(0..1600)]), [(); 2].map(|()| 400.0 * rng.f32() - 200.0))
    };
    let cases: Vec<Case> = (0..8192).map(case).collect();
    type Query = fn(AnyShape, Case) -> bool;
    let queries: [(&str, Query); 3] = [
        ("overlaps", |level, (sprite, _)| sprite.overlaps(level)),
        ("cast", |level, (sprite, by)| sprite.cast(by, level).is_some()),
        ("raycast", |level, (sprite, [dx, dy])| {
            let [x, y] = sprite.position().map(|along| along as f32 + 0.3);
            level.raycast([x, y], [x + dx, y + dy]).is_some()
        }),
    ];
    for (name, query) in queries {
        let count = |level: AnyShape| black_box(&cases).iter().filter(|&&case| query(level, case)).count();
        table
            .row(format!("tile map: {name}"), cases.len())
            .one_thread("one big mask", || count(flat.at([0, 0]).into()));
        table.one_thread("TileMap", || count(map.at([0, 0]).into()));
    }
}
