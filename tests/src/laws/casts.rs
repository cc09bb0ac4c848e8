//! The laws of casts, sweeps, rays and contacts.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{Collider, Events, Filter, Mask, Rect, Strike, World};

use super::actor::{Actor, add, dot, is_free};
use crate::{Point, scatter};

/// A few obstacles in a heap, and a mover that starts clear of them.
struct Course {
    obstacles: Vec<Actor>,
    world: World<usize>,
    mover: Actor,
    /// Toward the heap, at any speed from a crawl to a bullet's.
    motion: Point,
}

impl Course {
    fn random(count: usize, rng: &mut Rng) -> Self {
        let (center, angle) = (scatter([0.0; 2], 700.0, rng), TAU * rng.f32());
        let obstacles: Vec<Actor> = (0..count).map(|_| Actor::random(40.0, scatter(center, 18.0, rng), rng)).collect();
        let mut world = World::new();
        obstacles.iter().enumerate().for_each(|(key, it)| _ = world.insert(key, it.collider.clone()));
        let (size, speed) =
            (4.0 + 12.0 * rng.f32(), [0.4, 0.9, 3.4, 11.0, 90.0][rng.usize(..5)] * (1.0 + rng.f32() / 3.0));
        let mut mover = Actor::random(size, center, rng);
        while world.overlapping(mover.collider.shape(), Filter::ALL).next().is_some() {
            mover = mover.moved([-3.1 * angle.cos(), -3.1 * angle.sin()]);
        }
        let heading = angle + rng.f32() * 2.0 - 1.0;
        Self { obstacles, world, mover, motion: [speed * heading.cos(), speed * heading.sin()] }
    }

    fn cast(&self, motion: Point) -> Option<(usize, Strike)> {
        self.world.cast(self.mover.collider.shape(), motion, Filter::ALL)
    }

    /// Moves frame by frame, up to the first strike.
    fn approach(&mut self, mut check: impl FnMut(&Self)) -> Option<(usize, Strike)> {
        (0..30).find_map(|_| {
            let hit = self.cast(self.motion);
            self.mover = self.mover.moved(hit.map_or(self.motion, |(_, strike)| strike.moved));
            check(self);
            hit
        })
    }
}

pub fn a_cast_is_safe(rng: &mut Rng) {
    let mut course = Course::random(rng.usize(1..4), rng);
    for _ in 0..4 {
        let is_safe = |it: &Course| it.obstacles.iter().all(|obstacle| is_free(&it.mover, obstacle));
        let Some((_, strike)) = course.approach(|it| assert!(is_safe(it), "{:?}", it.mover)) else { return };
        assert!(!strike.started_inside);
        // Slide along the surface, pressing on it a little.
        let into = 0.9 * dot(course.motion, strike.normal);
        course.motion = add(course.motion, strike.normal.map(|along| -along * into));
    }
}

pub fn a_sweep_is_a_cast(rng: &mut Rng) {
    let (mut course, mut events, key) = (Course::random(rng.usize(1..4), rng), Events::new(), usize::MAX);
    let mut world = course.world.clone();
    world.insert(key, course.mover.collider.clone().swept());
    world.update(&mut events);
    for _ in 0..20 {
        let (start, end) = (course.mover.collider.position(), course.mover.moved(course.motion));
        let motion = [0, 1].map(|axis| end.collider.position()[axis] - start[axis]);
        world.set_position(key, end.collider.position());
        world.update(&mut events);
        assert!(events.strikes(key).all(|(_, strike)| !strike.started_inside));
        let (swept, cast) = (events.strikes(key).next(), course.cast(motion));
        assert_eq!(swept.map(|it| it.0), cast.map(|it| it.0), "{swept:?} and {cast:?}");
        if let Some(((_, swept), (_, cast))) = swept.zip(cast) {
            assert!((swept.t - cast.t).abs() < 1e-3 && dot(swept.normal, cast.normal) > 0.999, "{swept:?} {cast:?}");
            return;
        }
        course.mover = end;
    }
}

/// A closed room is one obstacle, so nothing that starts in its wall gets out through another.
pub fn a_sweep_strikes_again_after_leaving(rng: &mut Rng) {
    let room = Mask::from_fn(160, 160, |pixel| pixel.iter().any(|at| !(8..152).contains(at))).expect("it is small");
    let (mut world, mut events) = (World::new(), Events::new());
    let mut mover = Actor::random(4.0 + 8.0 * rng.f32(), scatter([40.0, 80.0], 20.0, rng), rng);
    while !mover.collider.shape().overlaps(room.at([0, 0])) {
        mover = mover.moved([-0.7, 0.0]);
    }
    world.insert(0, Collider::new(room));
    world.insert(1, mover.collider.clone().swept());
    world.update(&mut events);
    let angle = 2.0 * rng.f32() - 1.0;
    world.set_position(1, mover.moved([300.0 * angle.cos(), 300.0 * angle.sin()]).collider.position());
    world.update(&mut events);
    assert!(events.strikes(1).any(|(_, strike)| !strike.started_inside && strike.t > 0.05));
}

pub fn a_contact_frees(rng: &mut Rng) {
    let center = scatter([0.0; 2], 700.0, rng);
    let (a, b) =
        (Actor::random(40.0, center, rng), Actor::random(4.0 + 16.0 * rng.f32(), scatter(center, 22.0, rng), rng));
    let contact = a.collider.shape().contact(b.collider.shape());
    assert_eq!(contact.is_some(), a.collider.shape().overlaps(b.collider.shape()));
    if let Some(contact) = contact {
        assert!(is_free(&b.moved(contact.normal.map(|along| along * contact.depth)), &a), "{contact:?} {a:?} {b:?}");
        let frees = |by: Point| !b.moved(by).collider.shape().overlaps(a.collider.shape());
        let is_near = [[0.5, 0.0], [-0.5, 0.0], [0.0, 0.5], [0.0, -0.5]].into_iter().any(frees);
        assert!(!is_near || contact.depth < 3.5, "{contact:?}");
    }
}

pub fn a_normal_opposes(rng: &mut Rng) {
    let mut course = Course::random(rng.usize(1..4), rng);
    let (from, motion) = (course.mover.collider.position(), course.motion);
    let to = add(from, motion.map(|along| 200.0 * along));
    if let Some((_, hit)) = course.world.raycast(from, to, Filter::ALL).filter(|(_, hit)| !hit.started_inside) {
        assert!(dot(hit.normal, motion) < 0.0, "{hit:?}");
    }
    if let Some((_, strike)) = course.approach(|_| ()) {
        assert!(dot(strike.normal, motion) < 0.0, "{strike:?}");
    }
}

pub fn what_stops_can_leave(rng: &mut Rng) {
    let mut course = Course::random(1, rng);
    let (from, motion, obstacle) = (course.mover.collider.position(), course.motion, course.obstacles[0].clone());
    let reflected = |normal: Point| add(motion, normal.map(|along| -2.0 * along * dot(motion, normal)));
    let ray =
        |from: Point, along: Point| obstacle.collider.shape().raycast(from, add(from, along.map(|it| 200.0 * it)));
    if let Some(hit) = ray(from, motion).filter(|hit| !hit.started_inside && !obstacle.has_pixels) {
        assert!(ray(hit.point, reflected(hit.normal)).is_none_or(|next| next.t > 0.0), "{hit:?}");
    }
    if let Some((_, strike)) = course.approach(|_| ()) {
        let can_go = |way: Point| course.cast(way.map(|it| 5.0 * it)).is_none_or(|(_, next)| next.moved != [0.0; 2]);
        // In a slot of exactly its own width, there may be no way back at all.
        let ways = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
        let is_wedged = !ways.into_iter().any(|way| dot(way, motion) < 0.0 && can_go(way));
        let opposite = course.cast(strike.normal).map(|(_, next)| (next.normal, next.point));
        let is_other_wall = |(normal, point): (Point, Point)| {
            dot(normal, strike.normal) == -1.0 && dot(point, strike.normal) - dot(strike.point, strike.normal) >= 2.0
        };
        assert!(
            can_go(strike.normal) || is_wedged || opposite.is_some_and(is_other_wall),
            "{strike:?} {:?}",
            course.mover
        );
    }
}

pub fn no_seams(rng: &mut Rng) {
    let (mut whole, mut tiles) = (Mask::new(64, 64).expect("it is small"), World::new());
    let tile = Mask::from_fn(16, 16, |_| true).expect("it is small");
    for key in (0..16).filter(|_| rng.u8(..3) == 0) {
        let corner = [key % 4 * 16, key / 4 * 16];
        whole.draw(Rect::new(corner, [16, 16]));
        tiles.insert(key, Collider::new(tile.clone()).with_position(corner.map(|at| at as f32)));
    }
    for _ in 0..6 {
        let [from, to] = [(); 2].map(|()| match rng.bool() {
            true => scatter([32.0; 2], 50.0, rng),
            false => [(); 2].map(|()| 8.0 * rng.i32(-1..10) as f32),
        });
        let (ray, whole) = (tiles.raycast(from, to, Filter::ALL).map(|(_, hit)| hit), whole.at([0, 0]));
        assert_eq!(ray.map(|it| (it.t, it.normal)), whole.raycast(from, to).map(|it| (it.t, it.normal)));

        let mover = Actor::random(4.0 + 8.0 * rng.f32(), from, rng).collider;
        let (motion, outcome) = ([to[0] - from[0], to[1] - from[1]], |it: Strike| (it.moved, it.normal));
        let right = mover.shape().cast(motion, whole);
        assert_eq!(tiles.cast(mover.shape(), motion, Filter::ALL).map(|it| outcome(it.1)), right.map(outcome));

        let (mut world, mut events) = (tiles.clone(), Events::new());
        world.insert(99, mover.swept());
        world.set_position(99, to);
        world.update(&mut events);
        assert_eq!(events.strikes(99).next().map(|it| it.1.normal), right.map(|it| it.normal));
    }
}
