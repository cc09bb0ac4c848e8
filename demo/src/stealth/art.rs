//! How the stealth scene looks.

use glam::{IVec2, UVec2, Vec2, vec2};
use hitmask::World;
use image::Rgba;

use super::{
    guard,
    heist::Heist,
    museum::{self, ENTRANCE, JEWEL, Key, THIEF_RADIUS},
};
use crate::{
    canvas::{Canvas, VIEW},
    hud,
    pen::Pen,
    rect::Rect,
};

const TILE: i32 = 32;
const MARBLE: [Rgba<u8>; 2] = [Rgba([122, 142, 172, 255]), Rgba([108, 128, 160, 255])];
const GROUT: Rgba<u8> = Rgba([94, 112, 144, 255]);
const WALL: Rgba<u8> = Rgba([236, 242, 255, 255]);
const MAT: Rgba<u8> = Rgba([70, 160, 120, 255]);
const CARPET: Rgba<u8> = Rgba([150, 52, 78, 255]);
const GOLD: Rgba<u8> = Rgba([240, 196, 90, 255]);
const DUSK: Rgba<u8> = Rgba([14, 18, 40, 150]);
const FOG: Rgba<u8> = Rgba([10, 12, 26, 255]);
const FOGGED_WALL: Rgba<u8> = Rgba([28, 33, 58, 255]);
const TORCH: Rgba<u8> = Rgba([255, 222, 90, 140]);
const ALARM: Rgba<u8> = Rgba([255, 60, 60, 170]);
const UNIFORM: Rgba<u8> = Rgba([44, 84, 200, 255]);
const CAP: Rgba<u8> = Rgba([200, 216, 255, 255]);
const CLOAK: Rgba<u8> = Rgba([26, 26, 36, 255]);
const HOOD: Rgba<u8> = Rgba([240, 90, 70, 255]);
const SKIN: Rgba<u8> = Rgba([255, 222, 184, 255]);
const GEM: [Rgba<u8>; 2] = [Rgba([60, 220, 230, 255]), Rgba([200, 252, 255, 255])];

/// The empty museum in each of its three lights.
pub struct Backdrops {
    seen: Canvas,
    remembered: Canvas,
    fogged: Canvas,
}

impl Backdrops {
    pub fn new(world: &World<Key>) -> Self {
        let is_wall = |pixel: IVec2| world.at_point(pixel.as_vec2() + 0.5, museum::walls()).next().is_some();
        let [mut seen, mut remembered, mut fogged] = [(); 3].map(|()| Canvas::default());
        fogged.paint(VIEW, |pixel| Some(if is_wall(pixel) { FOGGED_WALL } else { FOG }));
        seen.paint(VIEW, |pixel| Some(if color_at(&fogged, pixel) == FOG { floor_color(pixel) } else { WALL }));
        let mut pen = Pen::at(&mut seen, Vec2::ZERO);
        for (center, radius, color) in [(ENTRANCE, 20.0, MAT), (JEWEL, 30.0, GOLD), (JEWEL, 27.0, CARPET)] {
            pen.disc(center, radius, color);
        }
        remembered.copy_from(&seen);
        remembered.fill(VIEW, DUSK);
        Self { seen, remembered, fogged }
    }
}

fn color_at(canvas: &Canvas, pixel: IVec2) -> Rgba<u8> {
    *canvas.image().get_pixel(pixel.x as u32, pixel.y as u32)
}

fn floor_color(pixel: IVec2) -> Rgba<u8> {
    if (pixel % TILE).min_element() == 0 { GROUT } else { MARBLE[(pixel / TILE).element_sum() as usize % 2] }
}

pub fn draw(canvas: &mut Canvas, backdrops: &Backdrops, heist: &Heist) {
    canvas.copy_from(&backdrops.fogged);
    canvas.paint(VIEW, |pixel| {
        let light = || if heist.view.contains(pixel) { &backdrops.seen } else { &backdrops.remembered };
        (!heist.fog.get(pixel)).then(|| color_at(light(), pixel))
    });
    for guard in &heist.guards {
        let size = UVec2::new(guard.view.mask().width(), guard.view.mask().height());
        let color = if guard.notices(heist.world.shape(Key::Thief)) { ALARM } else { TORCH };
        let is_lit = |pixel| guard.view.contains(pixel) && !heist.fog.get(pixel);
        canvas.fill_where(Rect::new(guard.view.position().into(), size.as_ivec2()), color, is_lit);
        if !heist.fog.at([0, 0]).covers(guard.body()) {
            draw_person(Pen::facing(canvas, guard.position, guard.heading), guard::RADIUS, [UNIFORM, CAP]);
        }
    }
    draw_person(Pen::facing(canvas, heist.thief(), heist.heading), THIEF_RADIUS, [CLOAK, HOOD]);
    // The jewel shows through the fog, so that the player knows where to go.
    draw_jewel(Pen::at(canvas, if heist.has_jewel { heist.thief() - vec2(0.0, 18.0) } else { JEWEL }));
    if heist.has_jewel {
        hud::draw_banner(canvas, "The jewel is yours! R to play again");
    } else if heist.alarm > 0 {
        hud::draw_banner(canvas, "Caught!");
    }
}

fn draw_person(mut pen: Pen, radius: f32, [coat, hat]: [Rgba<u8>; 2]) {
    for side in [-0.65, 0.65] {
        pen.disc(vec2(0.7, side) * radius, 2.4, SKIN);
    }
    pen.disc(Vec2::ZERO, radius, coat);
    pen.disc(vec2(0.35 * radius, 0.0), 0.45 * radius, SKIN);
    pen.disc(Vec2::ZERO, 0.58 * radius, hat);
}

fn draw_jewel(mut pen: Pen) {
    pen.polygon(&[[-6.0, -8.0], [6.0, -8.0], [11.0, -2.0], [0.0, 10.0], [-11.0, -2.0]], GEM[0]);
    pen.polygon(&[[0.0, -8.0], [4.5, -2.0], [0.0, 10.0], [-4.5, -2.0]], GEM[1]);
}
