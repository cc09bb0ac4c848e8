//! The falling-tree game: the background is red while a tree touches the person.

mod backdrop;
mod collide;

use std::{
    ops::RangeInclusive,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use fastrand::Rng;
use glam::{IVec2, ivec2};
use image::Rgba;

use self::collide::{Grove, Method};
use crate::{
    canvas::{Canvas, SIZE, VIEW},
    hud,
    input::{Button, Input},
    rect::Rect,
    scene::{Captions, Scene},
    sprite::Sprite,
};

const PERSON_ART: &[u8] = include_bytes!("../../assets/person.png");
const TREE_ART: [&[u8]; 3] = [
    include_bytes!("../../assets/pine.png"),
    include_bytes!("../../assets/oak.png"),
    include_bytes!("../../assets/maple.png"),
];

const WALK_SPEED: i32 = 10;
const FALL_SPEED: i32 = 2;
const SPAWN_PROBABILITY: f64 = 0.05;
/// The number of trees in a band of sky as tall as one tree. It is the same for a storm of any size.
const STORM_DENSITY: i64 = 5;
/// Keeps a storm of the tallest art within `i32`.
const MAX_STORM_HEIGHT: i64 = 1 << 30;
/// How far above the person the autopilot looks.
const LOOKAHEAD: i32 = 60;

const VEIL: Rgba<u8> = Rgba([0, 0, 0, 110]);
const PERSON_MASK: Rgba<u8> = Rgba([90, 220, 255, 255]);
const TREE_MASK: Rgba<u8> = Rgba([70, 190, 110, 255]);
const BOX: Rgba<u8> = Rgba([255, 255, 255, 255]);
const SHARED_PIXELS: Rgba<u8> = Rgba([255, 255, 0, 255]);

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// An image to use for the person.
    pub player: Option<&'a Path>,
    /// An image to use for every tree.
    pub tree: Option<&'a Path>,
    /// A fixed number of trees, in place of those that appear at random.
    pub storm: Option<u32>,
    pub seed: u64,
}

pub struct Trees {
    person: Sprite,
    position: IVec2,
    groves: Vec<Grove>,
    storm: Option<u32>,
    seed: u64,
    rng: Rng,
    method: Method,
    show_masks: bool,
    calm_backdrop: Canvas,
    red_backdrop: Canvas,
    /// How many trees touch the person now.
    touching: usize,
    red_steps: u64,
    /// Trees that have left the screen since the last touch.
    score: u64,
    best_score: u64,
    /// What is wrong with the user's art.
    warnings: Vec<String>,
}

impl Trees {
    pub fn new(options: Options<'_>) -> Result<Self> {
        let person = options.player.map_or_else(|| Sprite::from_encoded(PERSON_ART), Sprite::open)?;
        let kinds = match options.tree {
            Some(path) => vec![Sprite::open(path)?],
            None => TREE_ART.into_iter().map(Sprite::from_encoded).collect::<Result<_>>()?,
        };
        let warnings = [(options.player, &person), (options.tree, &kinds[0])]
            .into_iter()
            .filter_map(|(path, sprite)| Some(format!("{} {}", path?.display(), sprite.warning()?)))
            .collect();
        let rope_y = person.bounds(centered(&person)).max.y;
        let mut scene = Self {
            groves: kinds.into_iter().map(|tree| Grove::new(&person, tree)).collect(),
            position: centered(&person),
            person,
            storm: options.storm,
            seed: options.seed,
            rng: Rng::with_seed(options.seed),
            method: Method::Hitmask,
            show_masks: false,
            calm_backdrop: backdrop::paint(&backdrop::CALM, rope_y),
            red_backdrop: backdrop::paint(&backdrop::RED, rope_y),
            touching: 0,
            red_steps: 0,
            score: 0,
            best_score: 0,
            warnings,
        };
        scene.restart();
        Ok(scene)
    }

    fn tree_count(&self) -> usize {
        self.groves.iter().map(|grove| grove.positions.len()).sum()
    }

    fn trees_in(&self, area: Rect) -> impl Iterator<Item = (&Sprite, IVec2)> {
        self.groves.iter().flat_map(move |grove| {
            let inside = grove.positions.iter().filter(move |&&tree| grove.sprite.bounds(tree).overlaps(area));
            inside.map(|&tree| (&grove.sprite, tree))
        })
    }

    /// Adds a tree of a random kind at a random x, with its bottom edge `altitude` above the top of the window.
    fn spawn(&mut self, altitude: i32) {
        let kind = self.rng.u32(..self.groves.len() as u32);
        let grove = &mut self.groves[kind as usize];
        let x = self.rng.i32(x_range(&grove.sprite));
        grove.positions.push(ivec2(x, -grove.sprite.size().y - altitude));
    }

    /// Returns the height of the column of sky through which a storm of `count` trees cycles.
    fn storm_height(&self, count: u32) -> i32 {
        let tallest = self.groves.iter().map(|grove| grove.sprite.size().y).fold(0, i32::max);
        let height = i64::from(count) * i64::from(tallest) / STORM_DENSITY;
        height.clamp((SIZE.y + tallest).into(), MAX_STORM_HEIGHT) as i32
    }

    fn walk(&mut self, input: &Input) {
        let (left, right) = x_range(&self.person).into_inner();
        self.position.x = (self.position.x + input.arrows().x * WALK_SPEED).clamp(left, right);
    }

    /// Lowers every tree. One that passes the bottom is removed, or goes back to the top of a storm.
    fn fall(&mut self) {
        let storm_height = self.storm.map(|count| self.storm_height(count));
        for grove in &mut self.groves {
            grove.positions.retain_mut(|tree| {
                tree.y += FALL_SPEED;
                if tree.y < SIZE.y {
                    return true;
                }
                self.score += 1;
                if let Some(height) = storm_height {
                    *tree = ivec2(self.rng.i32(x_range(&grove.sprite)), tree.y - height);
                }
                storm_height.is_some()
            });
        }
    }

    fn collide(&mut self) {
        self.touching =
            self.groves.iter_mut().map(|grove| grove.count_touching(self.method, &self.person, self.position)).sum();
    }

    fn draw_masks(&self, canvas: &mut Canvas) {
        let person = self.person.mask.at(self.position);
        let person_box = self.person.bounds(self.position);
        let trees: Vec<_> =
            self.trees_in(VIEW).map(|(sprite, tree)| (sprite.mask.at(tree), sprite.bounds(tree))).collect();
        canvas.fill(VIEW, VEIL);
        canvas.fill_where(person_box, PERSON_MASK, |pixel| person.contains(pixel));
        canvas.outline(person_box, BOX);
        for &(tree, tree_box) in &trees {
            canvas.fill_where(tree_box, TREE_MASK, |pixel| tree.contains(pixel));
            canvas.outline(tree_box, BOX);
        }
        for (tree, tree_box) in trees {
            canvas.fill_where(tree_box.intersection(person_box), SHARED_PIXELS, |pixel| {
                person.contains(pixel) && tree.contains(pixel)
            });
        }
    }
}

impl Scene for Trees {
    fn adjust(&mut self, input: &Input) {
        self.show_masks ^= input.was_pressed(Button::ShowModel);
        if input.was_pressed(Button::NextMethod) {
            self.method = self.method.next();
            // Collide again, so that the new method's result shows at once, even while paused.
            self.collide();
        }
    }

    fn step(&mut self, input: &Input) -> Duration {
        self.walk(input);
        self.fall();
        if self.storm.is_none() && self.rng.f64() < SPAWN_PROBABILITY {
            self.spawn(0);
        }
        let start = Instant::now();
        self.collide();
        let collision_time = start.elapsed();
        if self.touching > 0 {
            self.red_steps += 1;
            self.score = 0;
        }
        self.best_score = self.best_score.max(self.score);
        collision_time
    }

    fn restart(&mut self) {
        self.rng.seed(self.seed);
        self.position = centered(&self.person);
        self.touching = 0;
        self.score = 0;
        for grove in &mut self.groves {
            grove.positions.clear();
        }
        if let Some(count) = self.storm {
            let height = self.storm_height(count);
            for _ in 0..count {
                let altitude = self.rng.i32(0..height);
                self.spawn(altitude);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.copy_from(if self.touching > 0 { &self.red_backdrop } else { &self.calm_backdrop });
        if self.show_masks {
            self.draw_masks(canvas);
        } else {
            canvas.overlay(&self.person.picture, self.position);
            for (sprite, tree) in self.trees_in(VIEW) {
                canvas.overlay(&sprite.picture, tree);
            }
        }
        // Put each sentence on its own line, to leave room for the path.
        hud::draw_warnings(canvas, self.warnings.iter().flat_map(|warning| warning.split(". ")));
    }

    fn captions(&self) -> Captions {
        Captions {
            status: format!("Trees {} | {}", self.tree_count(), self.method.name()),
            score: format!("Score {}  Best {}", self.score, self.best_score),
            keys: "Left/Right move | M masks | C collision method",
        }
    }

    /// Heads for the nearest spot that has no tree's bounding box on it or just above it.
    fn autopilot(&self) -> Input {
        let lane = Rect::new(ivec2(0, self.position.y - LOOKAHEAD), ivec2(SIZE.x, self.person.size().y + LOOKAHEAD));
        let threats: Vec<Rect> = self.trees_in(lane).map(|(sprite, tree)| sprite.bounds(tree)).collect();
        let is_safe = |x: i32| {
            let spot = Rect::new(lane.min.with_x(x), ivec2(self.person.size().x, lane.max.y - lane.min.y));
            x_range(&self.person).contains(&x) && !threats.iter().any(|threat| threat.overlaps(spot))
        };
        let offset = (0..SIZE.x / WALK_SPEED)
            .flat_map(|steps| [-steps * WALK_SPEED, steps * WALK_SPEED])
            .find(|offset| is_safe(self.position.x + offset));
        match offset {
            Some(..0) => Input::tap(Button::Left),
            Some(1..) => Input::tap(Button::Right),
            Some(0) | None => Input::default(),
        }
    }

    fn summary(&self) -> String {
        let hit_maps = self.groves.iter().filter(|grove| grove.has_hit_map()).count();
        let mut lines = vec![
            format!("trees: {}", self.tree_count()),
            format!("person x: {}", self.position.x),
            format!("touching: {}", self.touching),
            format!("red steps: {}", self.red_steps),
            format!("score: {} (best {})", self.score, self.best_score),
            format!("hit maps: {hit_maps} of {}", self.groves.len()),
        ];
        lines.extend(self.warnings.iter().map(|warning| format!("warning: {warning}")));
        lines.join("\n")
    }
}

fn centered(sprite: &Sprite) -> IVec2 {
    (SIZE - sprite.size()) / 2
}

/// The x positions that keep `sprite` within the window, or across it if it is wider.
fn x_range(sprite: &Sprite) -> RangeInclusive<i32> {
    let room = SIZE.x - sprite.size().x;
    room.min(0)..=room.max(0)
}
