//! The text over a scene.

use glam::{IVec2, ivec2};
use image::Rgba;

use crate::{
    canvas::{Canvas, LINE_HEIGHT, SIZE, text_width},
    rect::Rect,
    scene::Captions,
};

const PADDING: IVec2 = ivec2(10, 5);
const BAR_HEIGHT: i32 = LINE_HEIGHT + 2 * PADDING.y;
const PANEL: Rgba<u8> = Rgba([16, 24, 40, 205]);
const TEXT: Rgba<u8> = Rgba([255, 255, 255, 255]);
const SCORE: Rgba<u8> = Rgba([255, 220, 110, 255]);
const WARNING: Rgba<u8> = Rgba([255, 205, 90, 255]);
const WARNING_TEXT: Rgba<u8> = Rgba([24, 32, 52, 255]);

/// Draws the status and the score along the top, and the keys along the bottom.
pub fn draw_bars(canvas: &mut Canvas, captions: &Captions) {
    let bottom = ivec2(0, SIZE.y - BAR_HEIGHT);
    for corner in [IVec2::ZERO, bottom] {
        canvas.fill(Rect::new(corner, ivec2(SIZE.x, BAR_HEIGHT)), PANEL);
    }
    canvas.text(&captions.status, PADDING, TEXT);
    let score_x = SIZE.x - PADDING.x - text_width(&captions.score);
    canvas.text(&captions.score, ivec2(score_x, PADDING.y), SCORE);
    let keys = format!("{} | Tab next scene | P pause | R restart | Esc quit", captions.keys);
    canvas.text(&keys, bottom + PADDING, TEXT);
}

/// Draws each line on a strip of its own, under the top bar.
pub fn draw_warnings(canvas: &mut Canvas, lines: impl Iterator<Item = impl AsRef<str>>) {
    let size = ivec2(SIZE.x, LINE_HEIGHT + 6);
    for (row, line) in (0..).zip(lines) {
        let corner = ivec2(0, BAR_HEIGHT + row * size.y);
        canvas.fill(Rect::new(corner, size), WARNING);
        canvas.text(line.as_ref(), corner + ivec2(PADDING.x, 3), WARNING_TEXT);
    }
}

/// Draws a short message, away from the middle of the scene.
pub fn draw_banner(canvas: &mut Canvas, message: &str) {
    let size = ivec2(text_width(message), LINE_HEIGHT);
    let corner = ivec2((SIZE.x - size.x) / 2, 3 * BAR_HEIGHT);
    canvas.fill(Rect::new(corner - 2 * PADDING, size + 4 * PADDING), PANEL);
    canvas.text(message, corner, TEXT);
}
