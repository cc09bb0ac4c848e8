//! How the terrain scene looks.

use glam::{IVec2, Vec2, ivec2, vec2};
use hitmask::{Filter, snap};
use image::Rgba;

use super::{
    colliders::{GROUND, Key},
    land::Land,
    player::{self, BODY},
    weapons::{GRENADE_RADIUS, SHOT_SPEED},
    world::{BLAST_STEPS, World},
};
use crate::{
    canvas::{Canvas, VIEW},
    pen::Pen,
    rect::Rect,
};

const AIM_RANGE: f32 = 900.0;
const NORMAL_LENGTH: f32 = 30.0;
const FAR_HILLS: Rgba<u8> = Rgba([146, 190, 208, 255]);
const GRASS: Rgba<u8> = Rgba([96, 178, 76, 255]);
const STRATA: [Rgba<u8>; 3] = [Rgba([158, 112, 72, 255]), Rgba([146, 101, 66, 255]), Rgba([134, 92, 62, 255])];
const CAVE: Rgba<u8> = Rgba([66, 48, 46, 255]);
const BEDROCK: Rgba<u8> = Rgba([92, 96, 110, 255]);
const POST: Rgba<u8> = Rgba([90, 56, 36, 255]);
const SUIT: Rgba<u8> = Rgba([240, 110, 60, 255]);
const SKIN: Rgba<u8> = Rgba([255, 222, 184, 255]);
const HELMET: Rgba<u8> = Rgba([255, 200, 40, 255]);
const IRON: Rgba<u8> = Rgba([36, 42, 56, 255]);
const LASER: Rgba<u8> = Rgba([255, 50, 60, 170]);
const FLASH: Rgba<u8> = Rgba([255, 246, 170, 255]);
const NORMAL: Rgba<u8> = Rgba([255, 0, 255, 255]);

pub fn draw(canvas: &mut Canvas, world: &World, horizon: &[i32], show_contacts: bool) {
    let camera = world.camera();
    let scroll = camera.as_ivec2();
    canvas.paint(VIEW, |pixel| {
        let far_top = horizon[(pixel.x + scroll.x / 3) as usize];
        Some(if world.land.depth(pixel + scroll) >= 0 { CAVE } else { backdrop_color(pixel.y, far_top) })
    });
    draw_ground(canvas, world, scroll);

    let mut pen = Pen::at(canvas, -camera);
    let hand = player::center(&world.colliders);
    let reach = hand + world.aim * AIM_RANGE;
    let target = world.colliders.raycast(hand, reach, Filter::layers(GROUND)).map(|(_, hit)| hit);
    let end = target.map_or(reach, |hit| hand.lerp(reach, hit.t));
    pen.line(hand, end, 1.2, LASER);
    pen.disc(end, 3.0, LASER);
    draw_weapons(&mut pen, world);
    draw_player(&mut pen, hand, world.aim);

    if show_contacts {
        let touches = world.player.contacts().map(|(_, surface)| (surface.point, surface.normal));
        let bounces =
            world.grenades.iter().filter_map(|grenade| grenade.last_bounce).map(|hit| (snap(hit.point), hit.normal));
        for (pixel, normal) in touches.chain(bounces).chain(target.map(|hit| (hit.pixel, hit.normal))) {
            let point = IVec2::from(pixel).as_vec2() + 0.5;
            pen.line(point, point + Vec2::from(normal) * NORMAL_LENGTH, 2.0, NORMAL);
            pen.disc(point, 3.0, NORMAL);
        }
        for (line, (name, _)) in (0..).zip(world.player.contacts()) {
            canvas.text(name, ivec2(26, 36 + 18 * line), IRON);
        }
    }
}

fn backdrop_color(y: i32, far_top: i32) -> Rgba<u8> {
    if y >= far_top { FAR_HILLS } else { Rgba([(120 + y / 3) as u8, (184 + y / 6) as u8, 244, 255]) }
}

fn draw_ground(canvas: &mut Canvas, world: &World, scroll: IVec2) {
    for (key, collider) in world.colliders.keys().filter_map(|key| Some((key, world.colliders.get(key)?))) {
        let Some(mask) = collider.mask() else { continue };
        let corner = IVec2::from(snap(collider.position())) - scroll;
        let home = world.land.pieces.get(&key).map_or(IVec2::ZERO, |piece| piece.home);
        canvas.paint(Rect::new(corner, ivec2(mask.width() as i32, mask.height() as i32)), |pixel| {
            let color = || if key == Key::Bedrock { BEDROCK } else { soil_color(&world.land, home + pixel - corner) };
            mask.get(pixel - corner).then(color)
        });
    }
}

fn soil_color(land: &Land, pixel: IVec2) -> Rgba<u8> {
    match land.depth(pixel) {
        ..0 => POST,
        0..9 => GRASS,
        depth => STRATA[((depth + pixel.y) / 56) as usize % STRATA.len()],
    }
}

fn draw_weapons(pen: &mut Pen<'_>, world: &World) {
    for shot in &world.shots {
        pen.line(shot.position - shot.heading * SHOT_SPEED / 2.0, shot.position, 3.0, FLASH);
    }
    for grenade in &world.grenades {
        let Some(center) = world.colliders.position(grenade.key).map(Vec2::from) else { continue };
        pen.disc(center, GRENADE_RADIUS + 0.5, IRON);
        pen.disc(center, 2.0, if grenade.fuse % 16 < 8 { FLASH } else { SUIT });
    }
    for blast in &world.blasts {
        let left = 1.0 - blast.age as f32 / BLAST_STEPS as f32;
        pen.disc(blast.center, blast.radius * (1.2 - 0.3 * left), Rgba([255, 150, 50, (220.0 * left) as u8]));
        pen.disc(blast.center, blast.radius * 0.8 * left, FLASH);
    }
}

fn draw_player(pen: &mut Pen<'_>, center: Vec2, aim: Vec2) {
    let radius = BODY.x as f32 / 2.0;
    let half_spine = vec2(0.0, BODY.y as f32 / 2.0 - radius);
    let (head, forward) = (center - half_spine, vec2(aim.x.signum(), 0.0));
    pen.line(head, center + half_spine, 2.0 * radius, SUIT);
    pen.disc(head, radius, HELMET);
    pen.disc(head + 2.5 * forward + Vec2::Y, 6.0, SKIN);
    pen.disc(head + 5.0 * forward, 1.4, IRON);
    pen.line(center + 2.0 * Vec2::Y, center + aim * 15.0, 4.0, IRON);
}
