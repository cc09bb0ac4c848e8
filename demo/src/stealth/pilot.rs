//! The autopilot. It keeps to one route, and works out beforehand when to wait so that no guard sees it.

use glam::{IVec2, Vec2, vec2};
use hitmask::Circle;

use super::{
    guard::Guard,
    museum::{self, ENTRANCE, JEWEL, THIEF_RADIUS, THIEF_SPEED},
};

/// Each side runs along an axis, and is a whole number of steps long.
const ROUTE: [Vec2; 10] = [
    ENTRANCE,
    vec2(170.0, 500.0),
    vec2(170.0, 98.0),
    vec2(350.0, 98.0),
    vec2(350.0, 502.0),
    vec2(730.0, 502.0),
    vec2(730.0, 290.0),
    vec2(616.0, 290.0),
    vec2(616.0, 90.0),
    JEWEL,
];
/// How far it keeps from what a guard sees.
const MARGIN: f32 = 4.0;
const MAX_STEPS: u32 = 5000;

/// The arrows to hold at each step of an attempt. There are none if the route cannot be walked unseen.
pub fn plan(seed: u64) -> Vec<IVec2> {
    let (world, mut guards, places) = (museum::build(), Guard::all(seed), places());
    // For each step, the places that the thief can be in without having been seen.
    let mut history = vec![Vec::from_iter((0..places.len()).map(|index| index == 0))];
    for clock in 1..MAX_STEPS {
        guards.iter_mut().for_each(|guard| guard.patrol(clock, &world));
        let is_hidden = |place| !guards.iter().any(|guard| guard.notices(Circle::new(place, THIEF_RADIUS + MARGIN)));
        let before = &history[history.len() - 1];
        let can_be_at = |index: usize| (before[index] || before[index.saturating_sub(1)]) && is_hidden(places[index]);
        let now = Vec::from_iter((0..places.len()).map(can_be_at));
        if now[places.len() - 1] {
            return trace_back(&history, &places);
        }
        history.push(now);
    }
    Vec::new()
}

/// The route, one step at a time.
fn places() -> Vec<Vec2> {
    let mut places = vec![ENTRANCE];
    for side in ROUTE.windows(2) {
        let (stride, steps) = ((side[1] - side[0]).normalize() * THIEF_SPEED, side[0].distance(side[1]) / THIEF_SPEED);
        places.extend((1..=steps as u32).map(|step| (side[0] + stride * step as f32).round()));
    }
    places
}

fn trace_back(history: &[Vec<bool>], places: &[Vec2]) -> Vec<IVec2> {
    let (mut index, mut arrows) = (places.len() - 1, vec![IVec2::ZERO; history.len()]);
    for (arrow, could_be_at) in arrows.iter_mut().zip(history).rev() {
        if !could_be_at[index] {
            *arrow = (places[index] - places[index - 1]).as_ivec2().signum();
            index -= 1;
        }
    }
    arrows
}
