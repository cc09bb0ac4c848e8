//! Random sequences of changes to a world, and every query on pairs of shapes of any kind.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::{Bounce, Bounced, Circle, Collider, Events, Filter, Walker, World};
use hitmask_tests::{CheckedWorld, Habits, Specimen};

use crate::values::{Posture, Vector, floats};

#[derive(Arbitrary, Debug)]
pub struct History {
    seed: u64,
    frames: Vec<u8>,
    /// Colliders with any numbers at all, for which there is no oracle.
    wild: Vec<(u8, Posture, Vector)>,
    /// Calls on the colliders of a small scene, with any numbers at all.
    plays: Vec<(u8, Play)>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Play {
    Bounce(Vector, Vector),
    Walk([i8; 2]),
    Turn([i8; 3]),
    Attach(u8),
    Detach,
    Remove,
    Erase(Vector, u8),
    FindRoom(Vector, u8),
    Update,
    Aim(Vector, Vector),
    BouncePast(Vector, u8),
    WalkPast(Vector, u8),
    DropThrough,
    Reshape(u8, u16),
    Transform([i8; 6], [i8; 2]),
    Teleport(Vector),
    ForgetPairs,
    ClearCell([u8; 2]),
    Adjust([i8; 5]),
    CutOut,
    Reload,
    Clear,
}

impl Play {
    fn check(self, key: u8, world: &mut World<u8>) {
        let brush = |center, radius: u8| Circle::new(floats(center), f32::from(radius) / 4.0);
        match self {
            Self::Bounce(velocity, rules) => {
                let [restitution, friction] = floats(rules);
                let first = world.bounce(key, &mut floats(velocity), Bounce::new(restitution, friction));
                assert!(first.is_none_or(|(solid, strike)| solid != key && !strike.started_inside));
            }
            Self::Walk(motion) => _ = world.walk_collider(key, motion.map(|along| f32::from(along) / 4.0)),
            Self::Turn(numbers) => {
                let [x, y, angle] = numbers.map(f32::from);
                world.set_pose(key, hitmask::Pose::new([x / 3.0, y / 3.0]).with_rotation(angle / 20.0));
            }
            Self::Attach(parent) => {
                let is_attached = world.attach(key, parent % 5);
                assert_eq!(is_attached, world.parent(key) == Some(parent % 5));
            }
            Self::Detach => assert_eq!(world.parent(key).is_some(), world.detach(key)),
            Self::Remove => _ = world.remove(key),
            Self::Erase(center, radius) => {
                let mut dug = Vec::new();
                world.erase(brush(center, radius), Filter::ALL, &mut dug);
                assert!(dug.iter().all(|&(key, _)| !brush(center, radius).overlaps(world.shape(key))));
            }
            Self::FindRoom(center, radius) => {
                let by = world.nearest_room(brush(center, radius), 50.0, Filter::ALL);
                assert!(by.is_none_or(|[x, y]| x.hypot(y) <= 50.001));
            }
            Self::Update => update(world),
            Self::Aim(center, velocity) => {
                let bounce = Bounce::new(0.5, 0.2);
                let Bounced { moved, .. } =
                    world.bounce_shape(brush(center, 13), &mut floats(velocity), bounce, Filter::ALL);
                assert!(!moved[0].is_nan() && !moved[1].is_nan());
            }
            Self::BouncePast(velocity, other) => {
                let (bounce, filter) = (Bounce::new(1.0, 0.0).with_y_up(), Filter::ALL.except(other % 5));
                let first = world.bounce_filtered(key, &mut floats(velocity), bounce, filter);
                assert!(first.is_none_or(|(solid, _)| solid != other % 5));
            }
            Self::WalkPast(motion, other) => {
                let (motion, others) = (floats(motion).map(|along| along.clamp(-500.0, 500.0)), [other % 5]);
                let surfaces = world.walk_collider_filtered(key, motion, Filter::ALL.except_all(&others));
                assert!(surfaces.and_then(|it| it.ground).is_none_or(|ground| ground.obstacle != others[0]));
            }
            Self::DropThrough => _ = world.drop_through(key),
            Self::Reshape(kind, seed) => {
                let shape = Specimen::random(kind % Specimen::KINDS, 30, &mut Rng::with_seed(seed.into())).owned();
                let _ = (
                    world.has_room_for(key, shape.clone()),
                    world.has_room_as(key, Circle::new([0.0; 2], 5.0), Filter::ALL),
                );
                world.set_shape(key, Collider::new(shape).into_shape());
            }
            Self::Transform(numbers, pivot) => {
                let [a, b, c, d, x, y] = numbers.map(|number| f32::from(number) / 50.0);
                world.set_transform_about(key, pivot.map(|it| f32::from(it) / 8.0), [a, b, c, d, 20.0 * x, 20.0 * y]);
            }
            Self::Teleport(to) => _ = world.teleport(key, floats(to)),
            Self::ForgetPairs => {
                world.forget_pairs(key);
                assert_eq!(world.touching(key).count(), 0);
            }
            Self::ClearCell(cell) => {
                let cell = cell.map(|along| i32::from(along % 8));
                let _ = (world.tile_at(key, cell), world.tile_map_mut(key).map(|map| map.set(cell, None)));
            }
            Self::Adjust(numbers) => {
                let [x, y, angle, across, down] = numbers.map(|number| f32::from(number) / 40.0);
                world.move_by(key, [9.0 * x, 9.0 * y]);
                world.set_rotation(key, angle);
                let is_known = world.set_scale(key, [across, down]);
                assert_eq!(world.pose(key).map(|pose| world.has_room_at(key, pose)).is_some(), is_known);
            }
            Self::CutOut => {
                let region = world.mask_mut(key).and_then(|mask| mask.regions().pop());
                if let Some(piece) = region.and_then(|region| world.cut_out(key, &region)) {
                    world.insert(5, piece);
                }
            }
            Self::Reload => {
                let saved = postcard::to_stdvec(world).expect("every world can be saved");
                let mut loaded: World<u8> = postcard::from_bytes(&saved).expect("what was saved can be loaded");
                let mut events = [Events::new(), Events::new()];
                world.update(&mut events[0]);
                loaded.update(&mut events[1]);
                let [kept, reloaded] = events.each_ref().map(|it| (it.started(), it.stopped(), it.bumps()));
                assert_eq!(kept, reloaded);
                *world = loaded;
            }
            Self::Clear => world.clear(),
        }
    }
}

fn update(world: &mut World<u8>) {
    let (mut events, mut by_impact) = (Events::new(), Vec::new());
    world.update(&mut events);
    events.started_by_impact(&mut by_impact);
    assert_eq!(by_impact.len(), events.started().len());
    assert!(events.all_strikes().all(|(_, _, strike)| (0.0..=1.0).contains(&strike.t)));
}

impl History {
    pub fn check(&self) {
        let rng = &mut Rng::with_seed(self.seed);
        let (habits, mut checked) = (Habits { keys: 20, ..Habits::random(rng) }, CheckedWorld::default());
        for &changes in self.frames.iter().take(4) {
            (0..changes % 32).for_each(|_| checked.change(habits, rng));
            checked.query(habits, rng);
            checked.update();
        }
        let mut scene = World::new();
        for key in 0..5 {
            let collider = Collider::new(Specimen::random(rng.u8(..Specimen::KINDS), 30, rng).owned());
            scene.insert(key, collider.with_position(hitmask_tests::scatter([0.0; 2], 40.0, rng)));
            scene.set_walker(key, rng.bool().then(|| Walker::new([0, 0], 2)));
            let flags = [World::set_swept, World::set_turning, World::set_one_way, World::set_sensor];
            flags.iter().for_each(|set| _ = set(&mut scene, key, rng.u8(..3) == 0));
        }
        self.plays.iter().take(12).for_each(|&(key, play)| play.check(key % 6, &mut scene));

        let (mut world, mut events): (World<u32>, _) = (checked.world, Events::new());
        for (key, &(kind, posture, to)) in (0..3).zip(&self.wild) {
            let shape = Specimen::random(kind % Specimen::KINDS, 20, rng).owned();
            let collider = Collider::new(shape).with_pose(posture.pose());
            // Sweeping two huge shapes takes time for each step of a long move, so only small ones are swept.
            world.insert(key, if posture.is_small() { collider.swept() } else { collider });
            if posture.is_small() {
                world.set_position(key, floats(to))
            } else {
                world.teleport(key, floats(to))
            };
            let _ = (world.raycast(floats(to), [0.0; 2], Filter::ALL), world.nearest(floats(to), 99.0, Filter::ALL));
            world.update(&mut events);
            for &[a, b] in events.started().iter().filter(|_| posture.is_small()).take(2) {
                let overlaps = world.shape(a).is_some_and(|shape| shape.overlaps(world.shape(b)));
                assert_eq!(world.contact(a, b).is_some(), overlaps);
            }
        }
    }
}
