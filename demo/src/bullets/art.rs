//! The pictures, drawn in code, and the masks that are made from them.

use std::{f32::consts::TAU, sync::Arc};

use anyhow::{Context, Result};
use fastrand::Rng;
use glam::{IVec2, UVec2, Vec2, uvec2, vec2};
use hitmask::{Collider, Mask, Pose};
use image::Rgba;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::{
    canvas::{Canvas, SIZE, VIEW},
    pen::{Pen, circle_path, closed_path},
};

const BOSS_FRAMES: u32 = 24;
/// Glows have a lower alpha than this, so they are visible but do not collide.
const SOLID_ALPHA: u8 = 127;
pub const WHITE: Rgba<u8> = Rgba([255, 255, 255, 255]);
pub const CYAN: Rgba<u8> = Rgba([110, 240, 255, 255]);
pub const GOLD: Rgba<u8> = Rgba([255, 205, 90, 255]);
pub const PINK: Rgba<u8> = Rgba([255, 80, 160, 255]);
const VIOLET: Rgba<u8> = Rgba([150, 105, 255, 255]);
const BLUE: Rgba<u8> = Rgba([60, 140, 255, 255]);
const INK: Rgba<u8> = Rgba([26, 14, 52, 255]);

pub fn faded(Rgba([red, green, blue, _]): Rgba<u8>, opacity: f32) -> Rgba<u8> {
    Rgba([red, green, blue, (255.0 * opacity) as u8])
}

/// A picture that turns about its centre, and its mask.
pub struct Figure {
    picture: Pixmap,
    pub mask: Arc<Mask>,
    pivot: Vec2,
}

impl Figure {
    fn new(size: UVec2, draw: impl FnOnce(&mut Pen)) -> Result<Self> {
        let mut picture = Pixmap::new(size.x, size.y).context("a figure has no area")?;
        let pivot = size.as_vec2() / 2.0;
        draw(&mut Pen::on(picture.as_mut(), pivot));
        let is_solid = |[x, y]: [i32; 2]| picture.pixel(x as u32, y as u32).is_some_and(|it| it.alpha() > SOLID_ALPHA);
        let mask = Mask::from_fn(size.x, size.y, is_solid)?.into();
        Ok(Self { picture, mask, pivot })
    }

    pub fn pose(&self, center: Vec2, angle: f32) -> Pose {
        Pose::new(center).with_pivot(self.pivot).with_rotation(angle)
    }

    pub fn collider(&self, center: Vec2, angle: f32) -> Collider {
        Collider::new(self.mask.clone()).with_pose(self.pose(center, angle))
    }

    pub fn draw(&self, canvas: &mut Canvas, center: Vec2, angle: f32) {
        let transform = Transform::from_translate(center.x, center.y)
            .pre_rotate(angle.to_degrees())
            .pre_translate(-self.pivot.x, -self.pivot.y);
        self.draw_transformed(canvas, transform);
    }

    /// Draws it where a collider lies.
    pub fn draw_on(&self, canvas: &mut Canvas, collider: &Collider) {
        let [a, b, c, d, x, y] = collider.transform();
        self.draw_transformed(canvas, Transform::from_row(a, b, c, d, x, y));
    }

    fn draw_transformed(&self, canvas: &mut Canvas, transform: Transform) {
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        canvas.pixmap().draw_pixmap(0, 0, self.picture.as_ref(), &paint, transform, None);
    }
}

/// All but the boss face along +x.
pub struct Art {
    pub sky: Canvas,
    pub ship: Figure,
    pub shot: Figure,
    pub shield: Figure,
    pub turret: Figure,
    pub boss: Vec<Figure>,
    /// Three colours of petal, and the dart.
    pub bullets: [Figure; 4],
}

impl Art {
    pub fn new() -> Result<Self> {
        let boss = (0..BOSS_FRAMES).map(|frame| moth(TAU * frame as f32 / BOSS_FRAMES as f32));
        Ok(Self {
            sky: sky(),
            ship: Figure::new(uvec2(28, 24), |pen| {
                pen.polygon(&[[12.0, 0.0], [-9.0, 9.0], [-5.0, 0.0], [-9.0, -9.0]], CYAN);
                pen.polygon(&[[12.0, 0.0], [-6.0, 3.5], [-6.0, -3.5]], WHITE);
                pen.disc(vec2(1.0, 0.0), 2.0, BLUE);
            })?,
            shot: Figure::new(uvec2(14, 6), |pen| leaf(pen, vec2(-6.0, 0.0), vec2(6.0, 0.0), 2.0, WHITE))?,
            shield: Figure::new(uvec2(26, 52), |pen| {
                let plate = [[10.0, 0.0], [5.0, 14.0], [-9.0, 24.0], [-3.0, 0.0], [-9.0, -24.0], [5.0, -14.0]];
                pen.polygon(&plate, Rgba([40, 110, 125, 255]));
                pen.stroke(&closed_path([&plate[..]]), 1.5, Rgba([150, 255, 220, 255]));
                pen.disc(vec2(3.0, 0.0), 3.0, GOLD);
            })?,
            turret: Figure::new(uvec2(48, 30), |pen| {
                pen.line(Vec2::ZERO, vec2(19.0, 0.0), 8.0, GOLD);
                pen.line(Vec2::ZERO, vec2(19.0, 0.0), 3.0, INK);
                for (radius, color) in [(13.0, GOLD), (11.0, INK), (6.0, PINK), (2.5, WHITE)] {
                    pen.disc(Vec2::ZERO, radius, color);
                }
            })?,
            boss: boss.collect::<Result<_>>()?,
            bullets: [bullet(PINK, 5.0)?, bullet(VIOLET, 5.0)?, bullet(BLUE, 5.0)?, bullet(GOLD, 8.0)?],
        })
    }
}

/// A pointed oval.
fn leaf(pen: &mut Pen, root: Vec2, tip: Vec2, half_width: f32, color: Rgba<u8>) {
    let across = (tip - root).normalize().perp() * half_width;
    let outline = (0..32).map(|index| {
        let (sin, cos) = (TAU * index as f32 / 32.0).sin_cos();
        (root.lerp(tip, 0.5 + 0.5 * cos) + across * sin * sin.abs().sqrt()).into()
    });
    pen.polygon(&outline.collect::<Vec<_>>(), color);
}

fn bullet(color: Rgba<u8>, reach: f32) -> Result<Figure> {
    Figure::new(uvec2(2 * reach as u32 + 4, 10), |pen| {
        for (reach, half_width, color) in
            [(reach + 1.5, 4.0, faded(color, 0.25)), (reach, 2.4, color), (reach / 2.0, 0.9, WHITE)]
        {
            leaf(pen, -Vec2::X * reach, Vec2::X * reach, half_width, color);
        }
    })
}

/// The boss, at one phase of its wing beat.
fn moth(phase: f32) -> Result<Figure> {
    Figure::new(uvec2(290, 250), |pen| {
        for side in [vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
            for (index, length) in [136.0, 128.0, 110.0, 86.0, 92.0, 112.0].into_iter().enumerate().rev() {
                let rank = index as f32;
                let tip = Vec2::from_angle(-0.62 + 0.34 * rank + 0.22 * (phase - 0.45 * rank).sin()) * length * side;
                let (root, width) = (tip * 0.02, 0.135 * length);
                let color = if index < 3 { Rgba([125, 50, 165, 255]) } else { Rgba([55, 65, 165, 255]) };
                leaf(pen, root, tip, width + 1.5, Rgba([245, 200, 255, 255]));
                leaf(pen, root, tip * 0.975, width, color);
                leaf(pen, root, tip * 0.62, 0.5 * width, faded(INK, 0.6));
                for (radius, color) in [(0.5, GOLD), (0.37, INK), (0.17, CYAN)] {
                    pen.disc(tip * 0.68, radius * width, color);
                }
            }
            let feeler = vec2(24.0 + 4.0 * phase.cos(), -84.0) * side;
            leaf(pen, vec2(4.0, -38.0) * side, feeler, 3.5, GOLD);
        }
        leaf(pen, vec2(0.0, -52.0), vec2(0.0, 78.0), 20.0, GOLD);
        leaf(pen, vec2(0.0, -49.0), vec2(0.0, 74.0), 18.0, INK);
        for (y, reach) in [(26.0, 12.0), (37.0, 10.0), (48.0, 7.0), (58.0, 4.0)] {
            pen.line(vec2(-reach, y), vec2(reach, y), 2.5, VIOLET);
        }
        pen.disc(Vec2::ZERO, 11.0 + phase.sin(), PINK);
        pen.stroke(&circle_path(Vec2::ZERO, 15.0), 1.5, GOLD);
        leaf(pen, vec2(0.0, -9.0), vec2(0.0, 9.0), 3.0, WHITE);
    })
}

fn sky() -> Canvas {
    let mut sky = Canvas::default();
    sky.paint(VIEW, |pixel: IVec2| {
        let glow = |center: Vec2, reach: f32| (-pixel.as_vec2().distance_squared(center) / (reach * reach)).exp();
        let (warm, cool) = (glow(vec2(400.0, 190.0), 270.0), glow(vec2(90.0, 560.0), 330.0));
        Some(Rgba([
            (6.0 + 38.0 * warm) as u8,
            (6.0 + 20.0 * cool) as u8,
            (18.0 + 36.0 * warm + 28.0 * cool) as u8,
            255,
        ]))
    });
    let (mut rng, mut pen) = (Rng::with_seed(1), Pen::at(&mut sky, Vec2::ZERO));
    for _ in 0..220 {
        pen.disc(vec2(rng.f32(), rng.f32()) * SIZE.as_vec2(), 0.5 + 0.6 * rng.f32(), faded(WHITE, 0.5 * rng.f32()));
    }
    sky
}
