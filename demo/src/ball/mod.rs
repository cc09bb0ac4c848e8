//! A ball in a frame, with a square and a triangle that it cannot enter.

mod edges;
mod layout;

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::{Vec2, vec2};
use hitmask::{Arena, Circle, Polygon};
use image::Rgba;

use self::layout::{FRAME, INK, ORIGIN, OUTLINE, RADIUS, SQUARE, START, TRIANGLE};
use crate::{
    canvas::{Canvas, VIEW},
    input::{Button, Input},
    pen::{Pen, circle_path, closed_path},
    scene::{Captions, Scene},
};

const SPEED: f32 = 5.0;

/// A spot that is free, though the edge-line test blocks it. The autopilot shows the edges on its way there.
const PAST_THE_CORNER: Vec2 = vec2(275.0, 90.0);
/// The points that the autopilot heads for, in order. Some are out of reach, so that it runs into the walls.
const TOUR: [Vec2; 7] = [
    vec2(95.0, 90.0),
    PAST_THE_CORNER,
    vec2(600.0, -50.0),
    vec2(600.0, 450.0),
    vec2(100.0, 300.0),
    vec2(250.0, 220.0),
    vec2(420.0, 180.0),
];
const STEPS_PER_LEG: usize = 60;

const TABLE: Rgba<u8> = Rgba([222, 229, 238, 255]);
const FLOOR: Rgba<u8> = Rgba([253, 251, 245, 255]);
const OBSTACLE: Rgba<u8> = Rgba([250, 222, 216, 255]);
const BALL: Rgba<u8> = Rgba([40, 110, 220, 255]);
const SHINE: Rgba<u8> = Rgba([255, 255, 255, 50]);
const CONTACT: Rgba<u8> = Rgba([255, 200, 40, 255]);

pub struct Ball {
    arena: Arena,
    center: Vec2,
    /// Where the last step met a wall.
    contacts: Vec<Vec2>,
    show_edges: bool,
    plain_backdrop: Canvas,
    edges_backdrop: Canvas,
    steps: usize,
    wall_steps: u64,
}

impl Ball {
    pub fn new() -> Result<Self> {
        let arena = Arena::new([Polygon::new(SQUARE)?, Polygon::new(TRIANGLE)?]).with_frame(Polygon::new(FRAME)?);
        let mut plain_backdrop = paint_floor();
        paint_walls(&mut plain_backdrop, &arena);
        let mut edges_backdrop = paint_floor();
        edges::shade(&mut edges_backdrop, &arena);
        paint_walls(&mut edges_backdrop, &arena);
        Ok(Self {
            arena,
            center: START,
            contacts: Vec::new(),
            show_edges: false,
            plain_backdrop,
            edges_backdrop,
            steps: 0,
            wall_steps: 0,
        })
    }

    fn edge_line_verdict(&self) -> &'static str {
        if edges::is_wrongly_blocked(&self.arena, self.center) { "wrongly blocked" } else { "free" }
    }
}

impl Scene for Ball {
    fn adjust(&mut self, input: &Input) {
        self.show_edges ^= input.was_pressed(Button::ShowModel);
    }

    fn step(&mut self, input: &Input) -> Duration {
        let start = Instant::now();
        let slide = self.arena.slide(Circle::new(self.center, RADIUS), input.arrows().as_vec2() * SPEED);
        let collision_time = start.elapsed();
        self.center = slide.center.into();
        self.contacts = slide.walls().iter().map(|wall| wall.point.into()).collect();
        self.steps += 1;
        self.wall_steps += u64::from(!self.contacts.is_empty());
        collision_time
    }

    fn restart(&mut self) {
        self.center = START;
        self.contacts.clear();
        self.steps = 0;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.copy_from(if self.show_edges { &self.edges_backdrop } else { &self.plain_backdrop });
        let mut pen = Pen::at(canvas, ORIGIN);
        if self.show_edges {
            // The ball is drawn hollow, because the shading applies to the position of its centre.
            pen.stroke(&circle_path(self.center, RADIUS), 2.0, BALL);
            pen.disc(self.center, 3.5, BALL);
        } else {
            pen.disc(self.center, RADIUS, BALL);
            for size in [0.75, 0.5, 0.25] {
                pen.disc(self.center - RADIUS * 0.5 * (1.0 - size), RADIUS * size, SHINE);
            }
        }
        for &contact in &self.contacts {
            pen.disc(contact, 4.0, CONTACT);
        }
        if self.show_edges {
            edges::annotate(canvas, &self.arena, self.center);
        }
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("Ball of radius {RADIUS} at ({:.0}, {:.0})", self.center.x, self.center.y),
            score: format!("Edge-line test: {}", self.edge_line_verdict()),
            keys: "Arrows move | M directed edges",
        }
    }

    fn autopilot(&self) -> Input {
        let target = TOUR[self.steps / STEPS_PER_LEG % TOUR.len()];
        let mut input = Input::from_arrows(((target - self.center) / SPEED).round().as_ivec2());
        if self.show_edges != (target == PAST_THE_CORNER) {
            input.press(Button::ShowModel);
        }
        input
    }

    fn summary(&self) -> String {
        format!(
            "ball: {:.2} {:.2}\nwall steps: {}\nedge-line test: {}",
            self.center.x,
            self.center.y,
            self.wall_steps,
            self.edge_line_verdict(),
        )
    }
}

fn paint_floor() -> Canvas {
    let mut canvas = Canvas::default();
    canvas.fill(VIEW, TABLE);
    Pen::at(&mut canvas, ORIGIN).polygon(&FRAME, FLOOR);
    canvas
}

fn paint_walls(canvas: &mut Canvas, arena: &Arena) {
    let mut pen = Pen::at(canvas, ORIGIN);
    pen.stroke(&closed_path([&FRAME[..]]), 2.0, INK);
    for obstacle in arena.obstacles() {
        let path = closed_path(obstacle.rings());
        pen.fill(&path, OBSTACLE);
        pen.stroke(&path, 2.0, OUTLINE);
    }
}
