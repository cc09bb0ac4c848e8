//! Compares updating a `World` each frame with finding every pair from scratch.

use std::sync::Arc;

use fastrand::Rng;
use hitmask::{Collider, Events, Filter, Mask, PairFinder, World};

use crate::sprites::Sprite;
use crate::table::Table;

const COUNT: usize = 100_000;

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    let rng = &mut Rng::with_seed(9);
    let masks: Vec<Arc<Mask>> = sprites.iter().map(|sprite| sprite.mask.clone().into()).collect();
    let side = 2.5 * sprites.iter().map(|it| ((it.width * it.height) as f32).sqrt()).sum::<f32>()
        / sprites.len() as f32
        * (COUNT as f32).sqrt();
    let homes: Vec<[f32; 2]> = (0..COUNT).map(|_| [(); 2].map(|()| (side * rng.f32()).floor())).collect();
    let mask = |key: usize| &masks[key % masks.len()];
    let at = |key: usize, frame: usize| homes[key].map(|home| home + ((frame + key) % 8).abs_diff(4) as f32 * 2.0);
    let (mut world, mut events, mut finder) = (World::new(), Events::new(), PairFinder::new());
    let fill = |world: &mut World<usize>| {
        (0..COUNT).for_each(|key| _ = world.insert(key, Collider::new(mask(key).clone()).with_position(homes[key])));
    };
    let keys: Vec<usize> = (0..COUNT).collect();
    fill(&mut world);
    for every in [1, 20, COUNT] {
        let mut frame = 0;
        let afresh = || finder.within(&keys, |&key| mask(key).at(homes[key].map(|home| home as i32))).len();
        let mut step = || {
            frame += 1;
            (0..COUNT).step_by(every).for_each(|key| _ = world.set_position(key, at(key, frame)));
            world.update(&mut events);
        };
        table.row(format!("world: {COUNT}, {} moving", COUNT / every), COUNT).one_thread("PairFinder", afresh);
        table.one_thread("World", &mut step).all_threads("parallel", step);
    }

    let probes = || homes.iter().step_by(50).map(|&[x, y]| [y, x]);
    let shape = |point: [f32; 2]| masks[0].at(point.map(|along| along as i32));
    table
        .row_of_times("world: one query", probes().count())
        .one_thread("overlapping", || {
            probes().map(|at| world.overlapping(shape(at), Filter::ALL).count()).sum::<usize>()
        })
        .one_thread("raycast", || {
            probes().filter_map(|at @ [x, y]| world.raycast(at, [x + 300.0, y + 99.0], Filter::ALL)).count()
        })
        .one_thread("cast", || probes().filter_map(|at| world.cast(shape(at), [300.0, 99.0], Filter::ALL)).count())
        .one_thread("nearest", || probes().filter_map(|at| world.nearest(at, 300.0, Filter::ALL)).count());
    table.row("world: clone, a collider", COUNT).one_thread("time", || world.clone());

    let mut measured = World::new();
    let used = allocation_counter::measure(|| {
        fill(&mut measured);
        measured.update(&mut events);
        measured.at_point([0.0; 2], Filter::ALL).count();
    });
    table.note(format!("A world of {COUNT} takes {} bytes a collider.", used.bytes_current / COUNT as i64));
}
