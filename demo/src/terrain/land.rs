//! The ground: hills, caves and posts in one mask, which blasts carve, and the pieces that they cut loose.

use std::collections::BTreeMap;

use anyhow::Result;
use fastrand::Rng;
use glam::{IVec2, ivec2, vec2};
use hitmask::{Bounce, Circle, Collider, Filter, Mask, Region, snap};

use super::colliders::{BEDROCK, Colliders, Key, SOIL};
use crate::canvas::SIZE;

pub const WORLD: IVec2 = ivec2(4 * SIZE.x, SIZE.y);
/// Pulls everything toward the ground, in pixels per step squared.
pub const GRAVITY: f32 = 0.3;
const BEDROCK_SIDE: i32 = 16;
const BEDROCK_TOP: i32 = WORLD.y - 44;
const POST_SPACING: i32 = 500;
const POST: IVec2 = ivec2(2, 64);
const CAVE_SPACING: usize = 520;
/// A region with more pixels than this stays where it is.
const LARGEST_PIECE: u64 = 20_000;
/// A region with fewer pixels than this crumbles away.
const SMALLEST_PIECE: u64 = 12;
const THUD: Bounce = Bounce::new(0.2, 1.5);

#[derive(Clone)]
pub struct Land {
    pub pieces: BTreeMap<Key, Piece>,
    pub pieces_cut: u32,
    /// The y of the grass in each column, before any digging.
    skyline: Vec<i32>,
}

#[derive(Clone)]
pub struct Piece {
    /// Where its corner was in the land, which decides its colours.
    pub home: IVec2,
    velocity: [f32; 2],
}

/// The floor and the two ends, which keep the player in the world.
fn is_bedrock(pixel: IVec2) -> bool {
    pixel.y >= BEDROCK_TOP || !(BEDROCK_SIDE..WORLD.x - BEDROCK_SIDE).contains(&pixel.x)
}

/// Returns a height from 0 to `height` for each column, interpolated smoothly between random values. It avoids `sin`,
/// whose result can differ between machines.
pub fn rolling(rng: &mut Rng, wavelength: i32, height: f32) -> impl Iterator<Item = i32> + use<> {
    let knots: Vec<f32> = (0..WORLD.x / wavelength + 2).map(|_| rng.f32() * height).collect();
    (0..WORLD.x).map(move |x| {
        let (knot, t) = ((x / wavelength) as usize, (x % wavelength) as f32 / wavelength as f32);
        (knots[knot] + (knots[knot + 1] - knots[knot]) * t * t * (3.0 - 2.0 * t)) as i32
    })
}

impl Land {
    pub fn new(rng: &mut Rng, colliders: &mut Colliders) -> Result<Self> {
        let hills = rolling(rng, 230, 160.0).zip(rolling(rng, 70, 22.0));
        let skyline: Vec<i32> = hills.map(|(hill, bump)| 230 + hill + bump).collect();
        let [width, height] = WORLD.as_uvec2().into();
        let bedrock = Mask::from_fn(width, height, |pixel| is_bedrock(pixel.into()))?;
        let mut mask = Mask::from_fn(width, height, |[x, y]| {
            let post = if x % POST_SPACING < POST.x { POST.y } else { 0 };
            y >= skyline[x as usize] - post
        })?;
        for x in (120..WORLD.x).step_by(CAVE_SPACING) {
            dig_cave(&mut mask, rng, x as f32);
        }
        mask.erase(bedrock.at([0, 0]));
        colliders.insert(Key::Land, Collider::new(mask).with_layers(SOIL, u32::MAX));
        colliders.insert(Key::Bedrock, Collider::new(bedrock).with_layers(BEDROCK, u32::MAX));
        Ok(Self { pieces: BTreeMap::new(), pieces_cut: 0, skyline })
    }

    /// Digs a crater, and turns whatever that cuts loose into pieces. A piece that is hit is replaced by what is left.
    pub fn carve(&mut self, colliders: &mut Colliders, crater: Circle) {
        let mut dug = Vec::new();
        colliders.erase(crater, Filter::layers(SOIL), &mut dug);
        for (key, area) in dug {
            let corner = IVec2::from(snap(colliders.position(key).unwrap_or_default()));
            let Some(mask) = colliders.mask_mut(key) else { continue };
            let loose = mask.islands_near(area, LARGEST_PIECE);
            loose.iter().for_each(|region| mask.erase(region.to_mask().at(region.bounds().position)));
            let whole = self.pieces.remove(&key).inspect(|_| _ = colliders.remove(key));
            let whole = whole.unwrap_or(Piece { home: IVec2::ZERO, velocity: [0.0; 2] });
            for region in loose.iter().filter(|region| region.count() >= SMALLEST_PIECE) {
                self.add_piece(colliders, region, corner, &whole);
            }
        }
    }

    /// `region` was a part of `whole`, whose top-left corner is at `corner`.
    fn add_piece(&mut self, colliders: &mut Colliders, region: &Region, corner: IVec2, whole: &Piece) {
        let (key, offset) = (Key::Piece(self.pieces_cut), IVec2::from(region.bounds().position));
        let collider = Collider::new(region.to_mask()).with_position((corner + offset).as_vec2());
        colliders.insert(key, collider.with_layers(SOIL, u32::MAX));
        self.pieces.insert(key, Piece { home: whole.home + offset, ..*whole });
        self.pieces_cut += 1;
    }

    pub fn drop_pieces(&mut self, colliders: &mut Colliders) {
        for (&key, piece) in &mut self.pieces {
            piece.velocity[1] += GRAVITY;
            colliders.bounce(key, &mut piece.velocity, THUD);
        }
    }

    /// How far `pixel`, in one of the world's columns, is below the grass.
    pub fn depth(&self, pixel: IVec2) -> i32 {
        pixel.y - self.skyline[pixel.x as usize]
    }
}

fn dig_cave(land: &mut Mask, rng: &mut Rng, left: f32) {
    let (mut center, mut slope, mut radius) = (vec2(left, 460.0 + 40.0 * rng.f32()), 0.0_f32, 22.0_f32);
    for _ in 0..rng.u32(35..60) {
        slope = (slope + 2.0 * rng.f32() - 1.0).clamp(-3.0, 3.0);
        radius = (radius + 4.0 * rng.f32() - 2.0).clamp(20.0, 34.0);
        center = vec2(center.x + 6.0, (center.y + slope).clamp(440.0, 515.0));
        land.erase(Circle::new(center, radius));
    }
}
