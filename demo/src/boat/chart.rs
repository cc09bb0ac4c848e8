//! Where the land, the piers and the buoys are.

use fastrand::Rng;
use glam::{Vec2, vec2};
use hitmask::{Error, Polygon};

/// The canvas between the bars of text.
pub const FRAME: [[f32; 2]; 4] = [[0.0, 26.0], [800.0, 26.0], [800.0, 574.0], [0.0, 574.0]];
pub const BERTH: Vec2 = vec2(322.0, 125.0);
/// The buoys in order. There is open water from each to the next.
pub const COURSE: [Vec2; 11] = [
    vec2(315.0, 300.0),
    vec2(175.0, 350.0),
    vec2(205.0, 530.0),
    vec2(430.0, 535.0),
    vec2(450.0, 410.0),
    vec2(645.0, 398.0),
    vec2(465.0, 390.0),
    vec2(495.0, 245.0),
    vec2(690.0, 195.0),
    vec2(470.0, 218.0),
    vec2(322.0, 190.0),
];
/// The top-left and bottom-right corners of each pier.
pub const PIERS: [[Vec2; 2]; 2] = [[vec2(272.0, 58.0), vec2(288.0, 156.0)], [vec2(356.0, 58.0), vec2(372.0, 142.0)]];

#[rustfmt::skip]
const COAST: &[[i16; 2]] = &[
    [-400, -400], [1200, -400], [1200, 110], [860, 110], [740, 140], [660, 70], [570, 90], [545, 180], [470, 190],
    [450, 100], [360, 72], [250, 78], [170, 120], [160, 190], [230, 225], [220, 280], [120, 280], [65, 350],
    [110, 440], [155, 500], [90, 560], [80, 650], [80, 1000], [-400, 1000],
];
/// A ring of land around a lagoon, open to the west.
#[rustfmt::skip]
const ATOLL: &[[i16; 2]] = &[
    [510, 362], [520, 312], [580, 272], [670, 268], [750, 325], [760, 430], [705, 518], [600, 530], [525, 495],
    [508, 440], [548, 436], [580, 464], [650, 466], [692, 420], [688, 362], [640, 330], [585, 338], [550, 366],
];
const ISLAND: &[[i16; 2]] = &[[228, 410], [285, 352], [365, 368], [400, 440], [355, 502], [262, 492]];
const POND: &[[i16; 2]] = &[[288, 420], [320, 406], [342, 436], [308, 456]];
const ISLET: &[[i16; 2]] = &[[372, 262], [415, 250], [436, 292], [390, 312]];

/// How far a seed moves each point of an outline: too little to close a channel.
const JITTER: f32 = 5.0;
const SMOOTHING_ROUNDS: usize = 3;

/// The mainland and the islands, a little different for each seed.
pub fn land(rng: &mut Rng) -> Result<Vec<Polygon>, Error> {
    Ok(vec![
        Polygon::new(shoreline(COAST, rng))?,
        Polygon::new(shoreline(ATOLL, rng))?,
        Polygon::with_holes(shoreline(ISLAND, rng), [shoreline(POND, rng)])?,
        Polygon::new(shoreline(ISLET, rng))?,
    ])
}

pub fn piers() -> Result<Vec<Polygon>, Error> {
    PIERS.into_iter().map(|[min, max]| Polygon::new([min, min.with_x(max.x), max, max.with_x(min.x)])).collect()
}

/// Moves each point of a rough outline at random, then smooths the outline by cutting its corners.
fn shoreline(sketch: &[[i16; 2]], rng: &mut Rng) -> Vec<Vec2> {
    let shake = |point: &[i16; 2]| Vec2::from(point.map(|value| f32::from(value) + JITTER * (2.0 * rng.f32() - 1.0)));
    let mut ring: Vec<Vec2> = sketch.iter().map(shake).collect();
    for _ in 0..SMOOTHING_ROUNDS {
        let sides = ring.iter().zip(ring.iter().cycle().skip(1));
        ring = sides.flat_map(|(&from, &to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]).collect();
    }
    ring
}
