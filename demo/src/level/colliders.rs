//! The keys and the layers of the level's colliders.

use hitmask::{Collider, Walker};

pub const SOLID: u32 = 1;
pub const HERO: u32 = 2;
pub const BEETLE: u32 = 4;
pub const HAZARD: u32 = 8;
pub const PRIZE: u32 = 16;
pub const CRATE: u32 = 32;
pub const CHARACTERS: u32 = HERO | BEETLE | CRATE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Ground,
    Edge(i32),
    Ledges,
    Spikes,
    Lift,
    Plank,
    Press,
    Crate,
    Flag,
    Coin(u32),
    Beetle(usize),
    Hero,
    /// The colliders of the user's own map, after the first, which is `Ground`.
    Solid(usize),
}

/// Makes a collider a character, in `layer`.
pub fn character(collider: Collider, layer: u32) -> Collider {
    let walker = Walker::new([0, 0], 4).with_max_slope(50_f32.to_radians()).with_corner_nudge(4);
    collider.with_walker(walker.with_grounded_steps()).with_layers(layer, u32::MAX)
}
