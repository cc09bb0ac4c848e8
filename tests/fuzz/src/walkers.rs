//! A walker with any options, among colliders of any kind that move.

use arbitrary::Arbitrary;
use fastrand::Rng;
use hitmask::{Collider, Events, Filter, Walker, World};
use hitmask_tests::Specimen;

use crate::masks::Sprites;
use crate::values::Number;

#[derive(Arbitrary, Debug)]
pub struct Trip {
    seed: u64,
    start: [i8; 2],
    step_height: u8,
    options: [Option<Setting>; 3],
    colliders: [(u8, [i8; 2], bool); 4],
    /// For each step: which body to use, the walker's motion in quarter pixels, and a collider with its move.
    steps: Vec<(bool, [i8; 2], u8, [i8; 2])>,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Setting {
    Slope(Number),
    Push(u8),
    Nudge(u8),
    YUp,
    TopDown,
    GroundedSteps,
}

impl Trip {
    pub fn check(&self, sprites: &Sprites) {
        let (rng, mut world, mut events) = (&mut Rng::with_seed(self.seed), World::new(), Events::new());
        for (key, &(kind, at, is_one_way)) in (0_u8..).zip(&self.colliders) {
            let collider = Collider::new(Specimen::random(kind % Specimen::KINDS, 50, rng).owned());
            let collider = collider.with_position(at.map(|along| f32::from(along) / 2.0));
            world.insert(key, if is_one_way { collider.one_way() } else { collider });
        }
        let walker = Walker::new(self.start.map(|along| i32::from(along) / 2), u32::from(self.step_height % 20));
        let mut walker = self.options.into_iter().flatten().fold(walker, |walker, setting| match setting {
            Setting::Slope(radians) => walker.with_max_slope(radians.get()),
            Setting::Push(pixels) => walker.with_max_push(pixels.into()),
            Setting::Nudge(pixels) => walker.with_corner_nudge(pixels.into()),
            Setting::YUp => walker.with_y_up(),
            Setting::TopDown => walker.top_down(),
            Setting::GroundedSteps => walker.with_grounded_steps(),
        });
        for &(is_large, motion, key, by) in self.steps.iter().take(6) {
            if let Some([x, y]) = world.get(key % 8).map(|collider| collider.position()) {
                world.set_position(key % 8, [x + f32::from(by[0] / 4), y + f32::from(by[1] / 4)]);
            } else if key % 2 == 0 {
                walker.drop_through();
            }
            let body = &sprites.get(is_large.into()).mask;
            let surfaces = world.walk(&mut walker, body, motion.map(|along| f32::from(along) / 4.0), Filter::ALL);
            assert!(surfaces.crushed || world.has_room(body, walker.position(), Filter::ALL), "{walker:?}");
            world.update(&mut events);
        }
    }
}
