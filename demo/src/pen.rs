//! Smooth shapes on a canvas.

use glam::Vec2;
use image::Rgba;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, PixmapMut, Stroke, Transform};

use crate::canvas::Canvas;

/// One closed outline for each ring. A ring within another is a hole.
pub fn closed_path<'a>(rings: impl IntoIterator<Item = &'a [[f32; 2]]>) -> Path {
    let mut path = PathBuilder::new();
    for ring in rings {
        path.move_to(ring[0][0], ring[0][1]);
        for &[x, y] in &ring[1..] {
            path.line_to(x, y);
        }
        path.close();
    }
    path.finish().expect("a ring has several points")
}

pub fn circle_path(center: Vec2, radius: f32) -> Path {
    PathBuilder::from_circle(center.x, center.y, radius).expect("the circle is finite and has a radius")
}

/// Draws on a canvas, in a local coordinate system.
pub struct Pen<'a> {
    pixmap: PixmapMut<'a>,
    transform: Transform,
}

impl<'a> Pen<'a> {
    pub fn at(canvas: &'a mut Canvas, origin: Vec2) -> Self {
        Self::facing(canvas, origin, Vec2::X)
    }

    /// A pen for a picture other than the canvas.
    pub fn on(pixmap: PixmapMut<'a>, origin: Vec2) -> Self {
        Self { pixmap, transform: Transform::from_translate(origin.x, origin.y) }
    }

    /// A pen whose x axis is the unit vector `heading`.
    pub fn facing(canvas: &'a mut Canvas, origin: Vec2, heading: Vec2) -> Self {
        let transform = Transform::from_row(heading.x, heading.y, -heading.y, heading.x, origin.x, origin.y);
        Self { pixmap: canvas.pixmap(), transform }
    }

    pub fn fill(&mut self, path: &Path, color: Rgba<u8>) {
        self.pixmap.fill_path(path, &paint(color), FillRule::EvenOdd, self.transform, None);
    }

    pub fn polygon(&mut self, points: &[[f32; 2]], color: Rgba<u8>) {
        self.fill(&closed_path([points]), color);
    }

    pub fn disc(&mut self, center: Vec2, radius: f32, color: Rgba<u8>) {
        self.fill(&circle_path(center, radius), color);
    }

    pub fn stroke(&mut self, path: &Path, width: f32, color: Rgba<u8>) {
        self.pixmap.stroke_path(path, &paint(color), &round_stroke(width), self.transform, None);
    }

    /// Paints what lies inside `path` and within `depth` of it.
    pub fn rim(&mut self, path: &Path, depth: f32, color: Rgba<u8>) {
        let mut inside = Mask::new(self.pixmap.width(), self.pixmap.height()).expect("the canvas has an area");
        inside.fill_path(path, FillRule::EvenOdd, true, self.transform);
        self.pixmap.stroke_path(path, &paint(color), &round_stroke(2.0 * depth), self.transform, Some(&inside));
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Rgba<u8>) {
        let mut path = PathBuilder::new();
        path.move_to(from.x, from.y);
        path.line_to(to.x, to.y);
        self.stroke(&path.finish().expect("the ends are finite"), width, color);
    }
}

fn paint(Rgba([red, green, blue, alpha]): Rgba<u8>) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn round_stroke(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}
