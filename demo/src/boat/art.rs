//! The look of the harbour, the buoys and the boat.

use fastrand::Rng;
use glam::{Vec2, vec2};
use hitmask::Polygon;
use image::Rgba;

use super::chart::PIERS;
use crate::{
    canvas::{Canvas, SIZE, VIEW},
    pen::{Pen, circle_path, closed_path},
    rect::Rect,
};

const SEA: Rgba<u8> = Rgba([30, 112, 176, 255]);
const SHALLOWS: Rgba<u8> = Rgba([96, 214, 214, 62]);
const RIPPLE: Rgba<u8> = Rgba([255, 255, 255, 45]);
const SURF: Rgba<u8> = Rgba([214, 244, 250, 255]);
const SAND: Rgba<u8> = Rgba([240, 220, 160, 255]);
const GRASS: Rgba<u8> = Rgba([128, 186, 96, 255]);
const LEAVES: Rgba<u8> = Rgba([54, 128, 72, 255]);
const LIGHT: Rgba<u8> = Rgba([255, 255, 220, 60]);
const SHADOW: Rgba<u8> = Rgba([0, 30, 40, 60]);
const WOOD: Rgba<u8> = Rgba([176, 126, 78, 255]);
const RED: Rgba<u8> = Rgba([214, 66, 50, 255]);
const WHITE: Rgba<u8> = Rgba([255, 255, 255, 255]);
const GOLD: Rgba<u8> = Rgba([255, 204, 48, 255]);

const BEACH_WIDTH: f32 = 9.0;
/// The cell size of the scenery grid. Each cell holds at most one ripple, tree or house.
const SCENERY_SPACING: i32 = 25;
/// Houses stand within this distance of the first pier.
const VILLAGE_RADIUS: f32 = 170.0;
const ROOF: [[f32; 2]; 4] = [[-8.0, -6.0], [8.0, -6.0], [8.0, 6.0], [-8.0, 6.0]];
const SUNNY_SLOPE: [[f32; 2]; 4] = [[-8.0, -6.0], [8.0, -6.0], [8.0, 0.0], [-8.0, 0.0]];

/// The bow points along +x. The hull fits inside the boat's collision circle.
#[rustfmt::skip]
const HULL: [[f32; 2]; 9] = [
    [14.0, 0.0], [9.0, 4.8], [2.0, 7.2], [-6.0, 7.2], [-12.5, 5.5], [-12.5, -5.5], [-6.0, -7.2], [2.0, -7.2], [9.0, -4.8],
];
const CABIN: [[f32; 2]; 4] = [[-7.0, -3.5], [3.0, -3.5], [3.0, 3.5], [-7.0, 3.5]];

pub fn paint_harbour(land: &[Polygon], rng: &mut Rng) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.fill(VIEW, SEA);
    let mut pen = Pen::at(&mut canvas, Vec2::ZERO);
    let shore = closed_path(land.iter().flat_map(Polygon::rings));
    for width in [76.0, 48.0, 24.0] {
        pen.stroke(&shore, width, SHALLOWS);
    }
    pen.stroke(&shore, 4.0, SURF);
    pen.fill(&shore, GRASS);
    pen.rim(&shore, BEACH_WIDTH, SAND);
    paint_scenery(&mut canvas, land, rng);
    for [min, max] in PIERS {
        let pier = Rect::new(min.as_ivec2(), (max - min).as_ivec2());
        canvas.fill(pier, WOOD);
        canvas.fill_where(pier, SHADOW, |pixel| pixel.y % 5 == 0);
        canvas.outline(pier, SHADOW);
    }
    canvas
}

fn paint_scenery(canvas: &mut Canvas, land: &[Polygon], rng: &mut Rng) {
    for cell in Rect::new(VIEW.min, SIZE / SCENERY_SPACING).pixels() {
        let spot = (cell.as_vec2() + 0.25 + vec2(rng.f32(), rng.f32()) / 2.0) * SCENERY_SPACING as f32;
        let offshore = land.iter().map(|polygon| polygon.signed_distance(spot)).fold(f32::INFINITY, f32::min);
        let is_inland = offshore < -BEACH_WIDTH - 7.0;
        let chance = rng.f32();
        let mut pen = Pen::at(canvas, spot);
        if offshore > 24.0 && chance < 0.2 {
            pen.line(vec2(-7.0, 0.0), vec2(4.0, 0.0), 1.5, RIPPLE);
            pen.line(vec2(0.0, 4.0), vec2(8.0, 4.0), 1.5, RIPPLE);
        } else if is_inland && chance < 0.75 && spot.distance(PIERS[0][0]) < VILLAGE_RADIUS {
            pen.polygon(&ROOF.map(|[x, y]| [x + 2.0, y + 3.0]), SHADOW);
            pen.polygon(&ROOF, RED);
            pen.polygon(&SUNNY_SLOPE, LIGHT);
        } else if is_inland && chance < 0.6 {
            let radius = 6.0 + 4.0 * rng.f32();
            pen.disc(vec2(2.0, 3.0), radius, SHADOW);
            pen.disc(Vec2::ZERO, radius, LEAVES);
            pen.disc(Vec2::splat(-radius / 4.0), radius / 2.0, LIGHT);
        }
    }
}

/// `reach` is how near the boat must come.
pub fn draw_buoy(canvas: &mut Canvas, position: Vec2, reach: f32) {
    let mut pen = Pen::at(canvas, position);
    pen.disc(Vec2::ZERO, reach, RIPPLE);
    for (radius, color) in [(8.0, GOLD), (5.0, RED), (2.0, WHITE)] {
        pen.disc(Vec2::ZERO, radius, color);
    }
}

/// The foam spreads and fades along `trail`, which starts at the boat.
pub fn draw_wake(canvas: &mut Canvas, trail: impl ExactSizeIterator<Item = Vec2>) {
    let mut pen = Pen::at(canvas, Vec2::ZERO);
    let length = trail.len() as f32;
    for (index, point) in trail.enumerate() {
        let age = index as f32 / length;
        pen.disc(point, 4.0 + 6.0 * age, Rgba([255, 255, 255, (40.0 * (1.0 - age)) as u8]));
    }
}

pub fn draw_boat(canvas: &mut Canvas, position: Vec2, heading: Vec2) {
    Pen::facing(canvas, position + vec2(2.0, 3.0), heading).polygon(&HULL, SHADOW);
    let mut pen = Pen::facing(canvas, position, heading);
    pen.polygon(&HULL, RED);
    pen.polygon(&HULL.map(|[x, y]| [x * 0.82, y * 0.72]), WOOD);
    pen.polygon(&CABIN, WHITE);
    pen.line(vec2(1.5, -2.0), vec2(1.5, 2.0), 2.0, SEA);
}

/// Outlines the collision shapes: the obstacles, and the boat's circle.
pub fn draw_model(canvas: &mut Canvas, obstacles: &[Polygon], position: Vec2, radius: f32) {
    let mut pen = Pen::at(canvas, Vec2::ZERO);
    pen.stroke(&closed_path(obstacles.iter().flat_map(Polygon::rings)), 2.0, RED);
    pen.stroke(&circle_path(position, radius), 1.5, GOLD);
}
