//! The valley behind the game, and the rope across it.

use glam::ivec2;
use image::Rgba;
use tiny_skia::{Color, FillRule, GradientStop, LinearGradient, Paint, PathBuilder, Point, SpreadMode, Transform};

use crate::{
    canvas::{Canvas, SIZE},
    rect::Rect,
};

pub struct Palette {
    zenith: [u8; 3],
    horizon: [u8; 3],
    clouds: [u8; 3],
    /// From far to near.
    hills: [[u8; 3]; 3],
}

pub const CALM: Palette = Palette {
    zenith: [104, 176, 236],
    horizon: [230, 244, 246],
    clouds: [240, 248, 255],
    hills: [[172, 206, 220], [144, 196, 178], [112, 174, 138]],
};

pub const RED: Palette = Palette {
    zenith: [200, 16, 24],
    horizon: [255, 60, 48],
    clouds: [240, 68, 62],
    hills: [[208, 34, 38], [176, 22, 32], [144, 14, 26]],
};

const CLOUDS: [[f32; 2]; 4] = [[120.0, 130.0], [450.0, 84.0], [680.0, 190.0], [270.0, 240.0]];
/// The offset and the radius of each circle in a cloud.
const PUFFS: [[f32; 3]; 4] = [[-38.0, 8.0, 16.0], [-12.0, -2.0, 27.0], [20.0, 3.0, 22.0], [44.0, 11.0, 13.0]];
/// The height of each ridge at even steps across the canvas.
const RIDGES: [[f32; 6]; 3] = [
    [440.0, 385.0, 455.0, 405.0, 450.0, 390.0],
    [465.0, 500.0, 470.0, 510.0, 460.0, 485.0],
    [545.0, 515.0, 550.0, 540.0, 515.0, 535.0],
];
const ROPE: Rgba<u8> = Rgba([122, 84, 52, 255]);

/// Paints the valley, with the top of the rope at `rope_y`.
pub fn paint(palette: &Palette, rope_y: i32) -> Canvas {
    let mut canvas = Canvas::default();
    let size = SIZE.as_vec2();
    let stops = vec![GradientStop::new(0.0, color(palette.zenith)), GradientStop::new(0.8, color(palette.horizon))];
    let shader =
        LinearGradient::new(Point::zero(), Point::from_xy(0.0, size.y), stops, SpreadMode::Pad, Transform::identity())
            .expect("the gradient has a length and two stops");
    let sky = tiny_skia::Rect::from_xywh(0.0, 0.0, size.x, size.y).expect("the canvas has an area");
    canvas.pixmap().fill_rect(sky, &Paint { shader, ..Paint::default() }, Transform::identity(), None);

    let mut clouds = PathBuilder::new();
    for [x, y] in CLOUDS {
        for [right, down, radius] in PUFFS {
            clouds.push_circle(x + right, y + down, radius);
        }
    }
    fill(&mut canvas, clouds, palette.clouds);
    for (ridge, rgb) in RIDGES.iter().zip(palette.hills) {
        fill(&mut canvas, hill(ridge), rgb);
    }
    canvas.fill(Rect::new(ivec2(0, rope_y), ivec2(SIZE.x, 3)), ROPE);
    canvas
}

fn hill(ridge: &[f32]) -> PathBuilder {
    let size = SIZE.as_vec2();
    let stride = size.x / (ridge.len() - 1) as f32;
    let mut path = PathBuilder::new();
    path.move_to(0.0, size.y);
    path.line_to(0.0, ridge[0]);
    for (index, heights) in ridge.windows(2).enumerate() {
        let middle = (index as f32 + 0.5) * stride;
        path.cubic_to(middle, heights[0], middle, heights[1], middle + stride / 2.0, heights[1]);
    }
    path.line_to(size.x, size.y);
    path
}

fn fill(canvas: &mut Canvas, outline: PathBuilder, rgb: [u8; 3]) {
    let mut paint = Paint::default();
    paint.set_color(color(rgb));
    let path = outline.finish().expect("the outline has an area");
    canvas.pixmap().fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
}

fn color([red, green, blue]: [u8; 3]) -> Color {
    Color::from_rgba8(red, green, blue, 255)
}
