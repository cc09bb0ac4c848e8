//! The ground: hills, caves and posts in one mask, which blasts carve.

use anyhow::Result;
use fastrand::Rng;
use glam::{IVec2, Vec2, ivec2, vec2};
use hitmask::{Circle, Mask, Placed};

use crate::canvas::SIZE;

pub const WORLD: IVec2 = ivec2(4 * SIZE.x, SIZE.y);
const BEDROCK_SIDE: i32 = 16;
const BEDROCK_TOP: i32 = WORLD.y - 44;
const POST_SPACING: i32 = 500;
const POST: IVec2 = ivec2(2, 64);
const CAVE_SPACING: usize = 520;

#[derive(Clone)]
pub struct Land {
    mask: Mask,
    bedrock: Mask,
    /// The y of the grass in each column, before any digging.
    skyline: Vec<i32>,
}

/// The floor and the two ends, which keep the player in the world.
pub fn is_bedrock(pixel: IVec2) -> bool {
    pixel.y >= BEDROCK_TOP || !(BEDROCK_SIDE..WORLD.x - BEDROCK_SIDE).contains(&pixel.x)
}

/// A height from 0 to `height` for each column, eased between random knots. A sine could differ between machines.
pub fn rolling(rng: &mut Rng, wavelength: i32, height: f32) -> impl Iterator<Item = i32> + use<> {
    let knots: Vec<f32> = (0..WORLD.x / wavelength + 2).map(|_| rng.f32() * height).collect();
    (0..WORLD.x).map(move |x| {
        let (knot, t) = ((x / wavelength) as usize, (x % wavelength) as f32 / wavelength as f32);
        (knots[knot] + (knots[knot + 1] - knots[knot]) * t * t * (3.0 - 2.0 * t)) as i32
    })
}

impl Land {
    pub fn new(rng: &mut Rng) -> Result<Self> {
        let hills = rolling(rng, 230, 160.0).zip(rolling(rng, 70, 22.0));
        let skyline: Vec<i32> = hills.map(|(hill, bump)| 230 + hill + bump).collect();
        let [width, height] = WORLD.as_uvec2().into();
        let bedrock = Mask::from_fn(width, height, |pixel| is_bedrock(pixel.into()))?;
        let mask = Mask::from_fn(width, height, |[x, y]| {
            let post = if x % POST_SPACING < POST.x { POST.y } else { 0 };
            y >= skyline[x as usize] - post
        })?;
        let mut land = Self { mask, bedrock, skyline };
        for x in (120..WORLD.x).step_by(CAVE_SPACING) {
            land.dig_cave(rng, x as f32);
        }
        Ok(land)
    }

    fn dig_cave(&mut self, rng: &mut Rng, left: f32) {
        let (mut center, mut slope, mut radius) = (vec2(left, 460.0 + 40.0 * rng.f32()), 0.0_f32, 22.0_f32);
        for _ in 0..rng.u32(35..60) {
            slope = (slope + 2.0 * rng.f32() - 1.0).clamp(-3.0, 3.0);
            radius = (radius + 4.0 * rng.f32() - 2.0).clamp(20.0, 34.0);
            center = vec2(center.x + 6.0, (center.y + slope).clamp(440.0, 515.0));
            self.carve(center, radius);
        }
    }

    pub fn carve(&mut self, center: Vec2, radius: f32) {
        self.mask.erase(Circle::new(center, radius));
        self.mask.draw(self.bedrock.at([0, 0]));
    }

    pub fn placed(&self) -> Placed<'_> {
        self.mask.at([0, 0])
    }

    pub fn count(&self) -> u64 {
        self.mask.count()
    }

    /// How far `pixel`, in one of the world's columns, is below the grass.
    pub fn depth(&self, pixel: IVec2) -> i32 {
        pixel.y - self.skyline[pixel.x as usize]
    }
}
