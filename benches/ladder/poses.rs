//! Rotated sprites, and carving terrain.

use std::f32::consts::TAU;
use std::hint::black_box;

use fastrand::Rng;
use glam::{Affine2, Vec2};
use hitmask::{Baked, Circle, Mask, Pose, Posed};

use crate::sprites::{Sprite, pick};
use crate::table::Table;

#[derive(Clone, Copy)]
struct Drawn<'a> {
    sprite: &'a Sprite,
    position: Vec2,
    rotation: f32,
}

pub fn run(table: &mut Table, sprites: &[Sprite]) {
    let rng = &mut Rng::with_seed(5);
    let mut drawn = || {
        let sprite = pick(sprites, rng);
        Drawn {
            sprite,
            position: Vec2::new(rng.f32(), rng.f32()) * sprite.width as f32 * 2.0,
            rotation: TAU * rng.f32(),
        }
    };
    let pairs: Vec<[Drawn; 2]> = (0..4096).map(|_| [drawn(), drawn()]).collect();
    let count = |hits: fn(Drawn, Drawn) -> bool| black_box(&pairs).iter().filter(|&&[a, b]| hits(a, b)).count();
    table
        .row("pose: both rotated", pairs.len())
        .one_thread("per-pixel loop", || count(loop_overlaps))
        .each_backend(|| count(|a, b| a.posed().overlaps(b.posed())));
    let baked = &mut Baked::default();
    table
        .row("pose: bake", 256)
        .one_thread("time", || pairs[..256].iter().try_for_each(|[a, _]| a.posed().bake_into(baked)));

    let mut crater = Mask::new(64, 64).expect("the size is small");
    crater.draw(Circle::new([32.0, 32.0], 32.0));
    for side in [1024, 8192] {
        let mut terrain = Mask::new(side, side).expect("the size is within the limits");
        terrain.fill();
        let places: Vec<[i32; 2]> = (0..1024).map(|_| [(); 2].map(|()| rng.i32(0..side as i32 - 64))).collect();
        let carve = || places.iter().for_each(|&at| black_box(&mut terrain).erase(crater.at(at)));
        table.row(format!("64 px crater in {side}² terrain"), places.len()).one_thread("time", carve);
    }
}

impl<'a> Drawn<'a> {
    fn size(self) -> Vec2 {
        Vec2::new(self.sprite.width as f32, self.sprite.height as f32)
    }

    fn posed(self) -> Posed<'a> {
        self.sprite.mask.posed(Pose::new(self.position).with_pivot(self.size() / 2.0).with_rotation(self.rotation))
    }

    /// Returns the sprite's bounding box in the world, and a function that tests whether a world point is solid.
    fn sampler(self) -> ([Vec2; 2], impl Fn(Vec2) -> bool) {
        let to_world = Affine2::from_angle_translation(self.rotation, self.position)
            * Affine2::from_translation(-self.size() / 2.0);
        let (half, to_image) = (to_world.matrix2.abs() * self.size() / 2.0, to_world.inverse());
        let is_solid = move |point: Vec2| {
            let at = to_image.transform_point2(point);
            at.cmpge(Vec2::ZERO).all()
                && at.cmplt(self.size()).all()
                && self.sprite.row(at.y as i32)[at.x as usize][3] != 0
        };
        ([self.position - half, self.position + half], is_solid)
    }
}

/// The per-pixel loop over the intersection of the bounding boxes. It stops at the first shared pixel.
fn loop_overlaps(a: Drawn, b: Drawn) -> bool {
    let ((a_box, in_a), (b_box, in_b)) = (a.sampler(), b.sampler());
    let (min, max) = (a_box[0].max(b_box[0]).floor().as_ivec2(), a_box[1].min(b_box[1]).ceil().as_ivec2());
    (min.y..max.y)
        .any(|y| (min.x..max.x).map(|x| Vec2::new(x as f32, y as f32) + 0.5).any(|point| in_a(point) && in_b(point)))
}
