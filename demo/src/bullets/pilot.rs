//! The autopilot.

use glam::{IVec2, Vec2, ivec2, vec2};
use hitmask::{Circle, Filter};

use super::{
    battle::{BULLETS, Battle, Key, SHIP_SPEED},
    controls::{LASER, REWIND},
};
use crate::input::{Button, Input};

const SIGHT: f32 = 110.0;
/// A bullet is a threat if its centre comes nearer than this.
const CLEARANCE: f32 = 22.0;

/// Chooses the input for one step. `steps` includes the steps that were rewound.
pub fn fly(battle: &Battle, steps: u32) -> Input {
    if battle.lives == 0 {
        return Input::tap(Button::Restart);
    }
    if (400..412).contains(&(steps % 600)) {
        return Input::tap(REWIND);
    }
    let near = battle.world.overlapping(Circle::new(battle.ship, SIGHT), Filter::layers(BULLETS));
    let threats: Vec<(Vec2, Vec2)> = near
        .filter_map(|key| if let Key::Bullet(id) = key { battle.bullets.get(&id) } else { None })
        .map(|bullet| (bullet.center, bullet.velocity()))
        .collect();
    let goal = vec2(400.0 + 230.0 * (battle.clock as f32 / 130.0).sin(), 470.0);
    // The cost of holding `arrows` for `held` steps, and then staying still.
    let cost = |arrows: IVec2, held: f32| {
        let ship_at = |time: f32| battle.ship + arrows.as_vec2().normalize_or_zero() * SHIP_SPEED * time.min(held);
        let danger = [1.0, 3.0, 6.0, 10.0, 15.0, 21.0].into_iter().flat_map(|time| {
            let gaps = threats.iter().map(move |&(center, velocity)| ship_at(time).distance(center + velocity * time));
            gaps.map(move |gap| (CLEARANCE - gap).max(0.0).powi(3) / time)
        });
        danger.sum::<f32>() + 0.2 * ship_at(held).distance(goal)
    };
    let plans = (0..9).map(|index| ivec2(index % 3 - 1, index / 3 - 1));
    let plans = plans.flat_map(|arrows| [2.0, 7.0, 16.0].map(|held| (arrows, cost(arrows, held))));
    let mut input = Input::from_arrows(plans.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(IVec2::ZERO, |plan| plan.0));
    if steps % 300 >= 255 || steps.is_multiple_of(300) && steps > 0 {
        input.press(LASER);
    }
    input
}
