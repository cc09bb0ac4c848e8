//! Compares pairs of sprites with parry2d's `Voxels`, using one voxel for each solid pixel.

use std::f32::consts::TAU;
use std::hint::black_box;

use fastrand::Rng;
use hitmask::{Mask, Pose};
use parry2d::math::{self, IVector, Vector};
use parry2d::query::intersection_test;
use parry2d::shape::Voxels;

use crate::sprites::{Offset, Set, Sprite};
use crate::table::Table;

const PAIRS: usize = 1024;

/// One sprite, as each library holds it.
struct Collider<'a> {
    sprite: &'a Sprite,
    voxels: Voxels,
}

/// `fixed` is unrotated at the origin. `other` is placed at `offset`, and then rotated about its centre.
struct Pair<'a> {
    fixed: &'a Collider<'a>,
    other: &'a Collider<'a>,
    offset: Offset,
    pose: Pose,
    parry_pose: math::Pose,
}

pub fn run(table: &mut Table, sets: &[Set]) {
    let rng = &mut Rng::with_seed(6);
    // On large sprites, parry2d's samples would take minutes.
    for set in sets.iter().filter(|set| set.name != "large") {
        let colliders: Vec<_> =
            set.sprites.iter().map(|sprite| Collider { sprite, voxels: voxels(&sprite.mask) }).collect();
        let upright: Vec<_> = (0..PAIRS).map(|_| Pair::random(&colliders, 0.0, rng)).collect();
        race(table, &format!("{}, upright", set.name), &upright, |pair| {
            pair.fixed.sprite.mask.at([0, 0]).overlaps(pair.other.sprite.mask.at(pair.offset))
        });
        let rotated: Vec<_> = (0..PAIRS).map(|_| Pair::random(&colliders, TAU * rng.f32(), rng)).collect();
        race(table, &format!("{}, one rotated", set.name), &rotated, |pair| {
            pair.fixed.sprite.mask.at([0, 0]).overlaps(pair.other.sprite.mask.posed(pair.pose))
        });
    }
}

fn race(table: &mut Table, name: &str, pairs: &[Pair], overlaps: impl Fn(&Pair) -> bool + Sync) {
    table
        .row(format!("voxels: {name}"), pairs.len())
        .one_thread("parry2d", || black_box(pairs).iter().filter(|pair| pair.voxels_intersect()).count())
        .one_thread("hitmask", || black_box(pairs).iter().filter(|pair| overlaps(pair)).count());
}

fn voxels(mask: &Mask) -> Voxels {
    let mut solid = Vec::new();
    for (y, row) in (0..).zip(mask.bit_rows()) {
        solid.extend(row.iter_ones().map(|x| IVector::new(x as i32, y)));
    }
    Voxels::new(Vector::ONE, &solid)
}

impl<'a> Pair<'a> {
    fn random(colliders: &'a [Collider<'a>], radians: f32, rng: &mut Rng) -> Self {
        let [fixed, other] = [(); 2].map(|()| &colliders[rng.usize(..colliders.len())]);
        let offset = fixed.sprite.near(other.sprite, rng);
        let pivot = Vector::new(other.sprite.width as f32, other.sprite.height as f32) / 2.0;
        let middle = Vector::new(offset[0] as f32, offset[1] as f32) + pivot;
        let pose = Pose::new(middle).with_pivot(pivot).with_rotation(radians);
        let parry_pose = math::Pose::new(middle, radians) * math::Pose::new(-pivot, 0.0);
        Self { fixed, other, offset, pose, parry_pose }
    }

    fn voxels_intersect(&self) -> bool {
        intersection_test(&math::Pose::IDENTITY, &self.fixed.voxels, &self.parry_pose, &self.other.voxels)
            .expect("parry2d tests voxels against any shape")
            .intersecting
    }
}
