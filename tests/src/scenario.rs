//! One fixed run of the whole library. Lockstep games need its answers to be the same on every platform.

use std::fmt::{self, Debug, Write};

use fastrand::Rng;
use hitmask::{Arena, Circle, HitMap, Hits, Mask, PairFinder, Polygon, Pose, Walker};

use crate::{CheckedWorld, Habits, Picture, Specimen, near, rectangle, scatter, star};

/// The expected result of [`scenario_hash`]. It may change only when an answer or the scenario changes.
pub const SCENARIO_HASH: u64 = 5_080_252_989_400_271_122;

/// An FNV-1a hash of the answers' `Debug` text, which distinguishes any two floats. The standard hashers are not used,
/// because they depend on the width of `usize`.
struct Answers(u64);

impl Write for Answers {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(())
    }
}

impl Answers {
    fn add(&mut self, answer: impl Debug) {
        write!(self, "{answer:?}").expect("hashing cannot fail");
    }
}

/// Runs the scenario and hashes its answers. It uses no random `usize`, since those differ between 32 and 64 bits.
pub fn scenario_hash() -> u64 {
    let (answers, rng) = (&mut Answers(0xcbf2_9ce4_8422_2325), &mut Rng::with_seed(7));
    let masks: Vec<Mask> = [20, 60, 170].repeat(8).into_iter().map(|side| Picture::random(side, rng).mask()).collect();
    sprites(&masks, answers, rng);
    crowds(&masks, answers, rng);
    slides(&masks, answers, rng);
    motion(answers, rng);
    shapes(answers, rng);
    world(answers, rng);
    answers.0
}

fn pose(reach: f32, rng: &mut Rng) -> Pose {
    let pose = Pose::new(scatter([0.0; 2], reach, rng)).with_pivot(scatter([10.0; 2], 10.0, rng));
    pose.with_rotation(20.0 * rng.f32()).with_scale(scatter([0.5; 2], 1.5, rng))
}

fn sprites(masks: &[Mask], answers: &mut Answers, rng: &mut Rng) {
    for a in masks {
        let baked = a.posed(pose(1e6, rng)).bake().expect("the pose is small");
        answers.add((baked.position(), Picture::of(baked.mask()).solid().collect::<Vec<_>>()));
        answers.add((a.centroid(), a.orientation(), a.grown(3).map(|grown| grown.count()).ok()));
        answers.add(a.simplified_outlines(1.5).iter().map(Polygon::area).collect::<Vec<_>>());
        for b in masks {
            let (placed, other) = (a.at(near([0, 0], 40, rng)), b.at([0, 0]));
            answers.add((placed.overlaps(other), placed.overlap_area(other), placed.first_overlap(other)));
            let (posed, other) = (a.posed(pose(30.0, rng)), b.posed(pose(30.0, rng)));
            answers.add((posed.overlaps(other), posed.overlap_area(other), posed.first_overlap(placed)));
        }
    }
}

/// The crowds are large enough for the work to be divided between threads.
fn crowds(masks: &[Mask], answers: &mut Answers, rng: &mut Rng) {
    let (mut finder, mut hits) = (PairFinder::new(), Hits::new());
    let placed: Vec<_> = masks.iter().cycle().take(20_000).map(|mask| mask.at(near([0, 0], 5000, rng))).collect();
    let posed: Vec<_> = masks.iter().cycle().take(3000).map(|mask| mask.posed(pose(2000.0, rng))).collect();
    answers.add(finder.within(&placed, |&placed| placed));
    answers.add(finder.between(&posed, |&posed| posed, &placed, |&placed| placed));

    let player = Picture::from_fn(90, 90, |[x, y]| x < y).mask();
    let trees: Vec<[i32; 2]> = (0..150_000).map(|_| near([0, 0], 300, rng)).collect();
    player.at([0, 0]).hits(&trees, |&at| masks[at[0].unsigned_abs() as usize % masks.len()].at(at), &mut hits);
    answers.add(&hits);
    HitMap::new(&player, &player).expect("the map is small").hits([0, 0], &trees, |&at| at, &mut hits);
    answers.add(&hits);
}

fn slides(masks: &[Mask], answers: &mut Answers, rng: &mut Rng) {
    let islands = [3, 5, 9, 40, 300].repeat(4).into_iter().map(|count| {
        let mut island = Polygon::new(star([0.0; 2], count, |_| 30.0 + 30.0 * rng.f32())).expect("a star is valid");
        island.place(scatter([0.0; 2], 250.0, rng), 7.0 * rng.f32());
        island
    });
    let frame = Polygon::new(rectangle(-300.0, -300.0, 300.0, 300.0)).expect("a rectangle is valid");
    let (arena, mut ball) = (Arena::new(islands).with_frame(frame), Circle::new([0.0; 2], 6.5));
    for (island, mask) in arena.obstacles().iter().cycle().zip(masks.iter().cycle()).take(1500) {
        let motion = scatter([0.0; 2], 90.0, rng);
        let slide = arena.slide(ball, motion);
        ball = Circle::new(slide.center, ball.radius());
        answers.add((slide.center, slide.walls(), island.signed_distance(slide.center)));
        answers.add((island.contact(Circle::new(slide.center, 150.0)), island.sweep_circle(ball, motion)));
        let sprite = mask.at(hitmask::snap(slide.center));
        answers.add((sprite.overlap_area(island), sprite.overlap_area(ball)));
    }
}

fn motion(answers: &mut Answers, rng: &mut Rng) {
    let hills = |[x, y]: [i32; 2]| y > 120 + (x % 140 - 70).abs() / 2 || !(9..491).contains(&x);
    let (mut ground, body) = (Picture::from_fn(500, 300, hills).mask(), Picture::full(7, 12).mask());
    let mut walker = Walker::new([250, 50], 3);
    for _ in 0..600 {
        let (at, [x, y]) = (ground.at([0, 0]), walker.position());
        answers.add(walker.walk(&body, scatter([0.0, 2.0], 5.0, rng), at));
        answers.add(body.at([x, y]).sweep(near([0, 0], 200, rng), at));
        answers.add(body.at(near([x, y], 25, rng)).push_out(at, 40));
        let hit = at.raycast([x as f32, y as f32], scatter([250.0, 150.0], 250.0, rng));
        answers.add(hit);
        if let Some(hit) = hit {
            ground.erase(Circle::new(hit.pixel.map(|value| value as f32), 4.3));
        }
    }
}

fn shapes(answers: &mut Answers, rng: &mut Rng) {
    let specimens: Vec<_> = (0..21).map(|index| Specimen::random(index % Specimen::KINDS, 50, rng)).collect();
    for a in specimens.iter().map(Specimen::shape) {
        let point = scatter([0.0; 2], 90.0, rng);
        answers.add((a.bounds(), a.raycast(point, [0.0; 2]), a.nearest_to(point, 99.0)));
        specimens.iter().for_each(|b| answers.add((a.cast(point, b.shape()), a.contact(b.shape()))));
    }
}

fn world(answers: &mut Answers, rng: &mut Rng) {
    let (habits, mut checked) = (Habits { keys: 40, reach: 90.0, classes: 3, swept: 20 }, CheckedWorld::default());
    for changes in [90, 4, 60, 1, 30] {
        (0..changes).for_each(|_| checked.change(habits, rng));
        checked.update();
        answers.add((&checked.events, checked.world.raycast([-90.0; 2], [90.0; 2], hitmask::Filter::ALL)));
    }
}
