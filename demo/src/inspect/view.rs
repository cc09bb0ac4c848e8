//! Draws the inspector. The cost depends on the size of the window, not on the size of the images.

use std::cell::OnceCell;

use anyhow::Result;
use glam::{IVec2, Vec2, ivec2};
use hitmask::{Mask, Polygon, Solid};
use image::Rgba;

use super::{
    state::{NAMES, STAGE, State},
    subject::{Placement, Subject},
};
use crate::{
    canvas::{Canvas, LINE_HEIGHT, SIZE, VIEW},
    hud,
    pen::{Pen, closed_path},
    rect::Rect,
};

const CHECK_SIZE: i32 = 20;
const CHECKS: [Rgba<u8>; 2] = [Rgba([44, 56, 86, 255]), Rgba([50, 63, 95, 255])];
const TINTS: [Rgba<u8>; 2] = [Rgba([90, 215, 255, 255]), Rgba([255, 150, 200, 255])];
const SHARED: Rgba<u8> = Rgba([255, 45, 70, 255]);
const OUTLINE: Rgba<u8> = Rgba([255, 255, 255, 255]);
const CONTACT: Rgba<u8> = Rgba([255, 225, 80, 255]);
const GAP: Rgba<u8> = Rgba([140, 255, 170, 255]);
const PANEL: Rgba<u8> = Rgba([24, 32, 52, 255]);
const TEXT: Rgba<u8> = Rgba([214, 222, 238, 255]);
const CARD_SIZE: IVec2 = ivec2(385, 58);
const MARGIN: i32 = 10;
const HELP: [&str; 2] = [
    "Drag or arrows move | Right-drag or Q E turn | Wheel or W S scale | H V flip",
    "A D alpha threshold | K top-left colour as the colour key",
];

/// A posed mask's pixels in the window.
struct Footprint {
    pixels: Mask,
    /// Traced when first drawn: speckled art makes that too slow to do at every step.
    outlines: OnceCell<Vec<Polygon>>,
    made_from: Option<(Placement, Solid)>,
}

pub struct Footprints([Footprint; 2]);

impl Footprints {
    pub fn new() -> Result<Self> {
        let pixels = Mask::new(SIZE.x as u32, SIZE.y as u32)?;
        Ok(Self([pixels.clone(), pixels].map(|pixels| Footprint {
            pixels,
            outlines: OnceCell::new(),
            made_from: None,
        })))
    }

    /// Redraws only what has changed.
    pub fn update(&mut self, subjects: &[Subject; 2]) {
        for (footprint, subject) in self.0.iter_mut().zip(subjects) {
            let source = (subject.placement, subject.solid());
            if footprint.made_from.replace(source) != Some(source) {
                footprint.pixels.clear();
                footprint.pixels.draw(subject.posed());
                footprint.outlines.take();
            }
        }
    }
}

/// An image's settings by name, for its card and the summary.
pub fn facts(subject: &Subject) -> [(&'static str, String); 6] {
    let (size, Placement { center, radians, scale }) = (subject.sprite.size(), subject.placement);
    [
        ("size", format!("{}x{}", size.x, size.y)),
        ("solid", subject.count.to_string()),
        ("rule", format!("Solid::{:?}", subject.solid())),
        ("at", format!("{:.0} {:.0}", center.x, center.y)),
        ("angle", (radians.to_degrees().round() as u32 % 360).to_string()),
        ("scale", format!("{:.3} {:.3}", scale.x, scale.y)),
    ]
}

pub fn draw(canvas: &mut Canvas, state: &State, Footprints(footprints): &Footprints) {
    canvas.paint(VIEW, |pixel| Some(CHECKS[(pixel / CHECK_SIZE).element_sum() as usize % 2]));
    for ((subject, footprint), tint) in state.subjects.iter().zip(footprints).zip(TINTS) {
        if state.show_masks {
            canvas.fill_where(bounds(subject), tint, |pixel| footprint.pixels.get(pixel));
        } else {
            draw_picture(canvas, subject, &footprint.pixels);
        }
    }
    let shared = if state.show_masks { SHARED } else { with_alpha(SHARED, 170) };
    let both = bounds(&state.subjects[0]).intersection(bounds(&state.subjects[1]));
    canvas.fill_where(both, shared, |pixel| footprints.iter().all(|footprint| footprint.pixels.get(pixel)));
    if state.show_outlines {
        let frame = closed_path([&state.subjects[state.selected].corners().map(Vec2::into)[..]]);
        Pen::at(canvas, Vec2::ZERO).stroke(&frame, 1.0, with_alpha(TINTS[state.selected], 150));
        for footprint in footprints {
            draw_outlines(canvas, footprint.outlines.get_or_init(|| footprint.pixels.outlines()));
        }
        draw_queries(canvas, state);
    }
    draw_panel(canvas, state);
}

/// Draws a line to each nearest point, and an arrow whose length is the contact's depth.
fn draw_queries(canvas: &mut Canvas, state: &State) {
    let mut pen = Pen::at(canvas, Vec2::ZERO);
    for &[from, to] in &state.gaps {
        pen.line(from, to, 1.0, GAP);
        pen.disc(to, 3.0, GAP);
    }
    if let Some(contact) = state.contact {
        let (from, normal) = (Vec2::from(contact.point), Vec2::from(contact.normal));
        let tip = from + normal * contact.depth;
        pen.disc(from, 3.0, CONTACT);
        if normal != Vec2::ZERO {
            pen.line(from, tip, 2.0, CONTACT);
            pen.polygon(
                &[tip + 9.0 * normal, tip + 5.0 * normal.perp(), tip - 5.0 * normal.perp()].map(Vec2::into),
                CONTACT,
            );
        }
    }
}

fn with_alpha(Rgba([red, green, blue, _]): Rgba<u8>, alpha: u8) -> Rgba<u8> {
    Rgba([red, green, blue, alpha])
}

fn bounds(subject: &Subject) -> Rect {
    let corners = subject.corners();
    let min = corners.into_iter().fold(Vec2::MAX, Vec2::min).floor().as_ivec2();
    let max = corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil().as_ivec2();
    Rect { min, max }
}

/// Only solid pixels are drawn, so that what is seen is what collides.
fn draw_picture(canvas: &mut Canvas, subject: &Subject, solid: &Mask) {
    let color_at = subject.sampler();
    canvas.paint(bounds(subject), |pixel| solid.get(pixel).then(|| color_at(pixel)).flatten());
}

/// Exact outlines run along the pixel grid, so each edge is a thin rectangle.
fn draw_outlines(canvas: &mut Canvas, outlines: &[Polygon]) {
    for edge in outlines.iter().flat_map(Polygon::edges) {
        let [start, end] = [edge.start(), edge.end()].map(|point| Vec2::from(point).as_ivec2());
        canvas.fill(Rect { min: start.min(end), max: start.max(end) + 1 }, OUTLINE);
    }
}

fn draw_panel(canvas: &mut Canvas, state: &State) {
    canvas.fill(Rect { min: ivec2(0, STAGE.max.y), max: SIZE }, PANEL);
    let top = STAGE.max.y + 6;
    for (index, subject) in state.subjects.iter().enumerate() {
        let corner = ivec2(MARGIN + index as i32 * (CARD_SIZE.x + MARGIN), top);
        let border = if index == state.selected { TINTS[index] } else { CHECKS[1] };
        canvas.outline(Rect::new(corner, CARD_SIZE), border);
        canvas.text(NAMES[index], corner + ivec2(MARGIN, 5), TINTS[index]);
        let [size, solid, rule, at, angle, scale] = facts(subject).map(|(fact, value)| format!("{fact} {value}"));
        for (row, line) in (0..).zip([format!("{size} | {solid}"), rule, format!("{at} | {angle} | {scale}")]) {
            canvas.text(&line, corner + ivec2(3 * MARGIN, 5 + row * LINE_HEIGHT), TEXT);
        }
    }
    for (row, line) in (0..).zip(HELP) {
        canvas.text(line, ivec2(MARGIN, top + CARD_SIZE.y + 6 + row * (LINE_HEIGHT + 2)), TEXT);
    }
    hud::draw_warnings(canvas, state.warnings());
}
