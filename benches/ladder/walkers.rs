//! Compares a thousand walkers on a large tile map with rapier's character controller on the same level.

use fastrand::Rng;
use hitmask::{Collider, Events, Filter, Mask, Tile, TileMap, Walker, World};
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, Pose, Vector};

use crate::table::Table;

const WALKERS: usize = 1000;
const COLUMNS: i32 = 4000;
const ROWS: i32 = 64;
const SIDE: i32 = 16;
const BODY: [i32; 2] = [12, 24];
const MAX_SLOPE: f32 = 0.9;
const STEP_HEIGHT: u32 = 3;

/// Runs to and fro, and jumps now and then.
#[derive(Clone, Copy)]
struct Runner {
    frame: u32,
    fall: f32,
}

impl Runner {
    /// `walk` makes a move, and says whether it ended on the ground.
    fn step(&mut self, walk: impl FnOnce([f32; 2]) -> bool) -> bool {
        (self.frame, self.fall) = (self.frame + 1, (self.fall + 0.4).min(8.0));
        let is_grounded = walk([if self.frame % 400 < 200 { 1.7 } else { -1.7 }, self.fall]);
        if is_grounded {
            self.fall = if self.frame.is_multiple_of(90) { -6.0 } else { 0.0 };
        }
        is_grounded
    }
}

/// Returns the ground's row at each border between columns. The ground is made of flat parts and 45° slopes.
fn hills(rng: &mut Rng) -> Vec<i32> {
    let mut row = ROWS / 2;
    let next = |_| {
        row = (row + [-1, 0, 0, 1][rng.usize(..4)]).clamp(8, ROWS - 8);
        row
    };
    (0..=COLUMNS).map(next).collect()
}

fn tile_map(hills: &[i32]) -> TileMap {
    let shapes: [fn(i32, i32) -> bool; 3] = [|_, _| true, |x, y| y >= x, |x, y| x + y >= SIDE - 1];
    let tile = |is_solid: fn(i32, i32) -> bool| {
        Mask::from_fn(SIDE as u32, SIDE as u32, |[x, y]| is_solid(x, y)).expect("the size is small")
    };
    let mut map = TileMap::new(Vec::from(shapes.map(tile)), [SIDE as u32; 2], [COLUMNS as u32, ROWS as u32])
        .expect("the size is within the limits");
    for (column, ends) in (0..).zip(hills.windows(2)) {
        let (top, surface) = (ends[0].min(ends[1]), [2, 0, 1][(ends[1] - ends[0] + 1) as usize]);
        for row in top..ROWS {
            map.set([column, row], Some(Tile::new(if row == top { surface } else { 0 }))).expect("both are there");
        }
    }
    map
}

pub fn run(table: &mut Table) {
    let rng = &mut Rng::with_seed(11);
    let hills = hills(rng);
    let start = |_| {
        let column = rng.i32(50..COLUMNS - 50);
        (Runner { frame: rng.u32(..400), fall: 0.0 }, [column * SIDE, (hills[column as usize] - 4) * SIDE])
    };
    let starts: Vec<(Runner, [i32; 2])> = (0..WALKERS).map(start).collect();
    table.row("walkers on a tile map", WALKERS);

    // One polyline is rapier's best form of this level: it has no seams, and nothing under the surface.
    let mut physics = PhysicsWorld::new();
    let outline = (0..).zip(&hills).map(|(column, row)| Vector::new(column as f32, *row as f32) * SIDE as f32);
    physics.insert_collider(ColliderBuilder::polyline(outline.collect(), None), None);
    physics.step();
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        offset: CharacterLength::Absolute(0.1),
        max_slope_climb_angle: MAX_SLOPE,
        min_slope_slide_angle: MAX_SLOPE,
        snap_to_ground: Some(CharacterLength::Absolute(STEP_HEIGHT as f32)),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(STEP_HEIGHT as f32),
            min_width: CharacterLength::Absolute(1.0),
            include_dynamic_bodies: false,
        }),
        ..KinematicCharacterController::default()
    };
    let half = Vector::from(BODY.map(|side| side as f32 / 2.0));
    let centered = |&(runner, at): &(Runner, [i32; 2])| (runner, Vector::from(at.map(|along| along as f32)) + half);
    let (cuboid, mut characters) = (Cuboid::new(half), starts.iter().map(centered).collect::<Vec<_>>());
    table.one_thread("rapier2d", move || {
        let queries = physics.query_pipeline();
        let step = |(runner, at): &mut (Runner, Vector)| {
            runner.step(|motion| {
                let pose = Pose::from_translation(*at);
                let moved = controller.move_shape(1.0 / 60.0, &queries, &cuboid, &pose, motion.into(), |_| {});
                *at += moved.translation;
                moved.grounded
            })
        };
        characters.iter_mut().map(step).filter(|&is_grounded| is_grounded).count()
    });

    let mut world = World::new();
    world.insert(0, Collider::new(tile_map(&hills)));
    world.update(&mut Events::new());
    let body = Mask::from_fn(BODY[0] as u32, BODY[1] as u32, |_| true).expect("the size is small");
    for (name, max_slope) in [("slope limit", MAX_SLOPE), ("no limit", f32::INFINITY)] {
        let walker =
            |&(runner, at): &(Runner, [i32; 2])| (runner, Walker::new(at, STEP_HEIGHT).with_max_slope(max_slope));
        let mut walkers: Vec<(Runner, Walker)> = starts.iter().map(walker).collect();
        table.one_thread(name, || {
            let step = |(runner, walker): &mut (Runner, Walker)| {
                runner.step(|motion| world.walk(walker, &body, motion, Filter::ALL).ground.is_some())
            };
            walkers.iter_mut().map(step).filter(|&is_grounded| is_grounded).count()
        });
    }

    // These are in a layer that they do not meet, so they pass through each other as the others do.
    let character = Collider::new(body).with_walker(Walker::new([0, 0], STEP_HEIGHT).with_max_slope(MAX_SLOPE));
    for (key, (_, at)) in (1..).zip(&starts) {
        world.insert(key, character.clone().with_position(at.map(|along| along as f32)).with_layers(2, 1));
    }
    let (mut runners, mut events) = (starts, Events::new());
    table.row_of_times("characters: a step and the update", WALKERS).one_thread("walk_collider", || {
        for (key, (runner, _)) in (1..).zip(&mut runners) {
            runner.step(|motion| world.walk_collider(key, motion).is_some_and(|it| it.ground.is_some()));
        }
        world.update(&mut events);
    });
}
