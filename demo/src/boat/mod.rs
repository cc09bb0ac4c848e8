//! A boat that rounds the buoys of a harbour, and slides along any shore that it meets.

mod art;
mod chart;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use anyhow::Result;
use fastrand::Rng;
use glam::{Vec2, ivec2, vec2};
use hitmask::{Arena, Circle, Polygon};

use self::chart::{BERTH, COURSE, FRAME};
use crate::{
    canvas::Canvas,
    input::{Button, Input},
    scene::{Captions, Scene},
};

const RADIUS: f32 = 14.0;
const BUOY_RADIUS: f32 = 14.0;
/// The tangent of the angle turned in one step. Turning avoids `sin`, whose result can differ between machines.
const TURN: f32 = 0.06;
const THRUST_AHEAD: f32 = 0.14;
const THRUST_ASTERN: f32 = 0.07;
/// The fraction of its velocity that the boat keeps from one step to the next.
const GLIDE: f32 = 0.95;
const WAKE_STEPS: usize = 36;
/// The autopilot opens the throttle once the cosine of its angle to the buoy exceeds this.
const ON_COURSE: f32 = 0.8;

pub struct Boat {
    arena: Arena,
    backdrop: Canvas,
    show_model: bool,
    voyage: Voyage,
    shore_steps: u64,
}

/// The state that a restart resets.
struct Voyage {
    position: Vec2,
    heading: Vec2,
    velocity: Vec2,
    /// The latest positions, newest first.
    wake: VecDeque<Vec2>,
    buoys: usize,
}

impl Voyage {
    const START: Self =
        Self { position: BERTH, heading: Vec2::Y, velocity: Vec2::ZERO, wake: VecDeque::new(), buoys: 0 };

    fn next_buoy(&self) -> Vec2 {
        COURSE[self.buoys % COURSE.len()]
    }

    fn hull(&self) -> Circle {
        Circle::new(self.position, RADIUS)
    }

    fn steer(&mut self, input: &Input) {
        let arrows = input.arrows().as_vec2();
        self.heading = self.heading.rotate(vec2(1.0, arrows.x * TURN)).normalize();
        let thrust = if arrows.y < 0.0 { THRUST_AHEAD } else { THRUST_ASTERN };
        self.velocity = self.velocity * GLIDE - self.heading * arrows.y * thrust;
    }

    fn move_to(&mut self, position: Vec2) {
        // The shore takes away the part of the velocity that ran into it.
        self.velocity = position - self.position;
        self.position = position;
        self.wake.push_front(position);
        self.wake.truncate(WAKE_STEPS);
        self.buoys += usize::from(self.hull().overlaps_circle(Circle::new(self.next_buoy(), BUOY_RADIUS)));
    }
}

impl Boat {
    pub fn new(seed: u64) -> Result<Self> {
        let mut rng = Rng::with_seed(seed);
        let land = chart::land(&mut rng)?;
        let backdrop = art::paint_harbour(&land, &mut rng);
        let arena = Arena::new(land.into_iter().chain(chart::piers()?)).with_frame(Polygon::new(FRAME)?);
        Ok(Self { arena, backdrop, show_model: false, voyage: Voyage::START, shore_steps: 0 })
    }
}

impl Scene for Boat {
    fn adjust(&mut self, input: &Input) {
        self.show_model ^= input.was_pressed(Button::ShowModel);
    }

    fn step(&mut self, input: &Input) -> Duration {
        self.voyage.steer(input);
        let start = Instant::now();
        let slide = self.arena.slide(self.voyage.hull(), self.voyage.velocity);
        let collision_time = start.elapsed();
        self.voyage.move_to(slide.center.into());
        self.shore_steps += u64::from(slide.walls().iter().any(|wall| wall.obstacle.is_some()));
        collision_time
    }

    fn restart(&mut self) {
        self.voyage = Voyage::START;
    }

    fn draw(&self, canvas: &mut Canvas) {
        let voyage = &self.voyage;
        canvas.copy_from(&self.backdrop);
        art::draw_wake(canvas, voyage.wake.iter().copied());
        art::draw_buoy(canvas, voyage.next_buoy(), BUOY_RADIUS);
        art::draw_boat(canvas, voyage.position, voyage.heading);
        if self.show_model {
            art::draw_model(canvas, self.arena.obstacles(), voyage.position, RADIUS);
        }
    }

    fn captions(&self) -> Captions {
        let edges = self.arena.obstacles().iter().flat_map(Polygon::edges).count();
        let buoys = self.voyage.buoys;
        Captions {
            status: format!("Harbour of {edges} edges"),
            score: format!("Lap {}  Buoys {} of {}", buoys / COURSE.len() + 1, buoys % COURSE.len(), COURSE.len()),
            keys: "Left/Right steer | Up/Down throttle | M outlines",
        }
    }

    /// Turns toward the next buoy, and goes ahead when roughly facing it.
    fn autopilot(&self) -> Input {
        let voyage = &self.voyage;
        let bearing = (voyage.next_buoy() - voyage.position).normalize_or_zero();
        let (ahead, starboard) = (voyage.heading.dot(bearing), voyage.heading.perp_dot(bearing));
        let must_turn = ahead < 0.0 || starboard.abs() > TURN;
        let rudder = if must_turn { starboard.signum() as i32 } else { 0 };
        Input::from_arrows(ivec2(rudder, -i32::from(ahead > ON_COURSE)))
    }

    fn summary(&self) -> String {
        let Voyage { position, buoys, .. } = &self.voyage;
        format!("boat: {:.2} {:.2}\nbuoys: {buoys}\nshore steps: {}", position.x, position.y, self.shore_steps)
    }
}
