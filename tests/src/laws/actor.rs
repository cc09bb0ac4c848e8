//! Random colliders with untidy numbers, and what it means for two to be free of each other.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitmask::{Capsule, Circle, Collider, Mask, OwnedShape, Polygon, Pose, Rect, Tile, TileMap};

use crate::{Point, scatter, star};

#[derive(Clone, Debug)]
pub struct Actor {
    pub collider: Collider,
    pub has_pixels: bool,
}

impl Actor {
    /// Of any kind and at any pose, about `size` across, with its middle near `center`.
    pub fn random(size: f32, center: Point, rng: &mut Rng) -> Self {
        let kind = rng.u8(..7);
        Self::of_kind(kind, size, center, rng)
    }

    /// Kinds 0 to 2 are made of pixels.
    pub fn of_kind(kind: u8, size: f32, center: Point, rng: &mut Rng) -> Self {
        let (side, half) = (size as u32, size / 2.0);
        let shape: OwnedShape = match kind {
            0 => blob(side, rng).into(),
            1 => Mask::from_fn(side, rng.u32(side / 2..=side), |_| true).expect("it is small").into(),
            2 => {
                let (cell, tiles) = (side.div_ceil(3), vec![blob(side.div_ceil(3), rng)]);
                let mut map = TileMap::new(tiles, [cell; 2], [3, 3]).expect("it is small");
                for cell in [[1, 1], [rng.i32(0..3), 1], [1, rng.i32(0..3)], [rng.i32(0..3), rng.i32(0..3)]] {
                    map.set(cell, Some(Tile::new(0))).expect("the cell is there");
                }
                map.into()
            }
            3 => Rect::new([0, 0], [side, rng.u32(side / 2..=side)]).into(),
            4 => Circle::new([half; 2], half * (0.5 + 0.5 * rng.f32())).into(),
            5 => Capsule::new([half; 2], scatter([half; 2], half, rng), 1.0 + half * rng.f32() / 2.0).into(),
            _ => {
                let points = star([half; 2], rng.u32(3..9) as usize, |_| half * (0.6 + 0.5 * rng.f32()));
                Polygon::new(points).expect("a star is valid").into()
            }
        };
        let mut pose = Pose::new(center).with_pivot(scatter([half; 2], 1.0, rng));
        if rng.bool() {
            let scale = [1.0, 1.0, 0.8, 1.3][rng.usize(..4)];
            pose = pose.with_rotation(TAU * rng.f32()).with_scale([if rng.bool() { scale } else { -scale }, scale]);
        }
        Self { collider: Collider::new(shape).with_pose(pose), has_pixels: kind < 3 }
    }

    /// As a game moves it.
    pub fn moved(&self, by: Point) -> Self {
        Self { collider: self.collider.clone().with_position(add(self.collider.position(), by)), ..*self }
    }
}

fn blob(side: u32, rng: &mut Rng) -> Mask {
    let half = side as f32 / 2.0;
    let outline = Polygon::new(star([half; 2], rng.u32(5..12) as usize, |_| half * (0.7 + 0.3 * rng.f32())));
    let mut mask = Mask::new(side, side).expect("it is small");
    mask.draw(&outline.expect("a star is valid"));
    mask
}

/// Between two geometric shapes, touching is free, within rounding.
pub fn is_free(a: &Actor, b: &Actor) -> bool {
    let overlaps = |by: Point| a.moved(by).collider.shape().overlaps(b.collider.shape());
    let around = (0..64).map(|step| TAU * step as f32 / 64.0).map(|angle| [2e-3 * angle.cos(), 2e-3 * angle.sin()]);
    !overlaps([0.0; 2]) || !a.has_pixels && !b.has_pixels && around.into_iter().any(|by| !overlaps(by))
}

pub fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}
