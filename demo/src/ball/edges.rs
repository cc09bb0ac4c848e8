//! Draws the directed edges, and shows where the edge-line test is wrong. That test reports a hit when the signed
//! distance from the ball's centre to each edge's line is at most the radius.

use glam::{IVec2, Vec2, ivec2};
use hitmask::{Arena, Circle, Edge, Polygon};
use image::Rgba;

use super::layout::{FRAME, INK, ORIGIN, OUTLINE, RADIUS};
use crate::{
    canvas::{Canvas, LINE_HEIGHT, text_width},
    pen::Pen,
    rect::Rect,
};

const BLOCKED: Rgba<u8> = Rgba([205, 214, 226, 255]);
const WRONGLY_BLOCKED: Rgba<u8> = Rgba([255, 150, 0, 255]);
const ARROWHEAD: [[f32; 2]; 3] = [[8.0, 0.0], [-7.0, 6.0], [-7.0, -6.0]];
/// How far a distance is written from its edge.
const LABEL_GAP: f32 = 10.0;
const LEGEND_CORNER: IVec2 = ivec2(125, 518);
const LEGEND: [(Rgba<u8>, &str); 2] = [
    (BLOCKED, "With its centre here, the ball touches the polygon"),
    (WRONGLY_BLOCKED, "No edge's distance exceeds the radius, yet the ball touches nothing"),
];

fn is_blocked(arena: &Arena, center: Vec2) -> bool {
    arena.obstacles().iter().any(|obstacle| obstacle.overlaps_circle(Circle::new(center, RADIUS)))
}

/// Whether the edge-line test reports a hit for a ball that touches nothing.
pub fn is_wrongly_blocked(arena: &Arena, center: Vec2) -> bool {
    let lines_block = |obstacle: &Polygon| obstacle.edges().all(|edge| edge.signed_distance(center) <= RADIUS);
    arena.obstacles().iter().any(lines_block) && !is_blocked(arena, center)
}

/// Colours each pixel of the floor by whether a ball centred there is blocked, and adds the legend.
pub fn shade(canvas: &mut Canvas, arena: &Arena) {
    let floor = Rect::new(ORIGIN.as_ivec2(), Vec2::from(FRAME[2]).as_ivec2());
    let center = |pixel: IVec2| pixel.as_vec2() + 0.5 - ORIGIN;
    canvas.fill_where(floor, BLOCKED, |pixel| is_blocked(arena, center(pixel)));
    canvas.fill_where(floor, WRONGLY_BLOCKED, |pixel| is_wrongly_blocked(arena, center(pixel)));
    for (row, (color, meaning)) in (0..).zip(LEGEND) {
        let corner = LEGEND_CORNER + ivec2(0, row * (LINE_HEIGHT + 6));
        let swatch = Rect::new(corner, IVec2::splat(LINE_HEIGHT));
        canvas.fill(swatch, color);
        canvas.outline(swatch, INK);
        canvas.text(meaning, corner + ivec2(LINE_HEIGHT + 8, 0), INK);
    }
}

/// Marks each edge with its direction and its signed distance to `center`.
pub fn annotate(canvas: &mut Canvas, arena: &Arena, center: Vec2) {
    // Labels go where the ball cannot: inside an obstacle, and outside the frame.
    for edge in arena.obstacles().iter().flat_map(Polygon::edges) {
        annotate_edge(canvas, edge, center, -1.0, OUTLINE);
    }
    for edge in arena.frame().into_iter().flat_map(Polygon::edges) {
        annotate_edge(canvas, edge, center, 1.0, INK);
    }
}

/// The label goes on the side of the edge where distances have the sign of `side`.
fn annotate_edge(canvas: &mut Canvas, edge: Edge, center: Vec2, side: f32, color: Rgba<u8>) {
    let (start, end) = (Vec2::from(edge.start()), Vec2::from(edge.end()));
    let middle = ORIGIN + start.midpoint(end);
    let direction = (end - start).normalize();
    Pen::facing(canvas, middle, direction).polygon(&ARROWHEAD, color);

    let label = format!("{:+.0}", edge.signed_distance(center));
    let half_size = ivec2(text_width(&label), LINE_HEIGHT).as_vec2() / 2.0;
    let away = -direction.perp() * side;
    let label_center = middle + away * (LABEL_GAP + half_size.dot(away.abs()));
    canvas.text(&label, (label_center - half_size).as_ivec2(), INK);
}
