//! The guards. Where each stands and looks depends only on the clock.

use fastrand::Rng;
use glam::{Vec2, vec2};
use hitmask::{Baked, Circle, Shape, Sight, World};

use super::museum::{self, Key};

pub const RADIUS: f32 = 9.0;
const RANGE: f32 = 170.0;
const CONE: f32 = 1.1;
const SPEED: f32 = 0.9;
const TURN_STEPS: f32 = 50.0;
/// The corners of each guard's round.
const ROUNDS: [&[Vec2]; 4] = [
    &[vec2(52.0, 160.0), vec2(170.0, 160.0), vec2(170.0, 372.0), vec2(52.0, 372.0)],
    &[vec2(258.0, 150.0), vec2(518.0, 150.0), vec2(518.0, 450.0), vec2(258.0, 450.0)],
    &[vec2(604.0, 414.0), vec2(604.0, 462.0), vec2(690.0, 462.0), vec2(690.0, 414.0)],
    &[vec2(660.0, 140.0), vec2(754.0, 140.0)],
];

#[derive(Clone)]
pub struct Guard {
    round: &'static [Vec2],
    /// How many steps it has patrolled when the clock is at zero.
    head_start: u32,
    pub position: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    pub view: Baked,
}

impl Guard {
    pub fn all(seed: u64) -> Vec<Self> {
        let mut rng = Rng::with_seed(seed);
        let on = |round| Self {
            round,
            head_start: rng.u32(..1500),
            position: Vec2::ZERO,
            heading: Vec2::X,
            view: Baked::default(),
        };
        ROUNDS.map(on).into()
    }

    /// Goes to its place at this time, and looks.
    pub fn patrol(&mut self, clock: u32, world: &World<Key>) {
        (self.position, self.heading) = self.place(clock);
        let sight = Sight::new(self.position, RANGE).with_cone(self.heading.to_angle(), CONE);
        world.visible(sight, museum::walls(), &mut self.view).expect("the range is small");
    }

    pub fn body(&self) -> Circle {
        Circle::new(self.position, RADIUS)
    }

    /// Whether it sees or touches any part of `thief`.
    pub fn notices(&self, thief: impl Shape) -> bool {
        self.view.placed().overlaps(thief) || self.body().overlaps(thief)
    }

    /// It walks each side of its round, and then turns on the spot.
    fn place(&self, clock: u32) -> (Vec2, Vec2) {
        let corner = |index: usize| self.round[index % self.round.len()];
        let walk_steps = |side| corner(side).distance(corner(side + 1)) / SPEED;
        let period: f32 = (0..self.round.len()).map(|side| walk_steps(side) + TURN_STEPS).sum();
        let (mut time, mut side) = ((self.head_start + clock) as f32 % period, 0);
        while time > walk_steps(side) + TURN_STEPS {
            time -= walk_steps(side) + TURN_STEPS;
            side += 1;
        }
        let [ahead, next] = [side, side + 1].map(|side| (corner(side + 1) - corner(side)).normalize());
        let turn = ahead.angle_to(next) * (time - walk_steps(side)).max(0.0) / TURN_STEPS;
        (corner(side) + ahead * SPEED * time.min(walk_steps(side)), Vec2::from_angle(turn).rotate(ahead))
    }
}
