//! The battle on screen.

use glam::{IVec2, Vec2, ivec2};
use image::Rgba;

use super::{
    art::{Art, CYAN, GOLD, PINK, WHITE, faded},
    battle::{BOSS_HEALTH, Battle, FULL_CHARGE, HALO_RADIUS, Key, LASER_RADIUS, SHIELDS, SPARK_LIFE, TURRETS},
};
use crate::{
    canvas::{Canvas, SIZE, VIEW},
    hud,
    pen::{Pen, circle_path},
    rect::Rect,
};

pub fn draw(canvas: &mut Canvas, art: &Art, battle: &Battle, is_rewinding: bool) {
    canvas.copy_from(&art.sky);
    for bullet in battle.bullets.values() {
        art.bullets[bullet.kind].draw(canvas, bullet.center, bullet.angle);
    }
    battle.boss_frame(art).draw(canvas, battle.boss(), 0.0);
    let shields = (0..SHIELDS).map(|index| (Key::Shield(index), &art.shield));
    for (key, figure) in shields.chain((0..TURRETS.len()).map(|index| (Key::Turret(index), &art.turret))) {
        if let Some(collider) = battle.world.get(key) {
            figure.draw_on(canvas, &collider);
        }
    }
    draw_lights(battle, &mut Pen::at(canvas, Vec2::ZERO));
    draw_ship(battle, art, canvas);
    draw_gauge(canvas, ivec2(10, 32), "boss", battle.boss_health as f32 / BOSS_HEALTH as f32, PINK);
    draw_gauge(canvas, ivec2(10, SIZE.y - 48), "laser", battle.charge as f32 / FULL_CHARGE as f32, CYAN);
    if is_rewinding {
        canvas.fill_where(VIEW, faded(CYAN, 0.14), |pixel| pixel.y % 4 < 2);
        hud::draw_banner(canvas, "<< Rewinding");
    } else if battle.lives == 0 {
        hud::draw_banner(canvas, "Shot down: hold Z to rewind, or R to restart");
    }
}

fn draw_lights(battle: &Battle, pen: &mut Pen) {
    for shot in battle.shots.values() {
        pen.line(shot.center - shot.heading * 44.0, shot.center, 4.0, faded(CYAN, 0.35));
        pen.line(shot.center - shot.heading * 6.0, shot.center + shot.heading * 6.0, 3.0, WHITE);
    }
    if let Some(end) = battle.laser_end {
        let flicker = (battle.clock % 3) as f32;
        for (width, color) in [(3.6, faded(CYAN, 0.15)), (2.0, faded(CYAN, 0.6)), (0.7, WHITE)] {
            pen.line(battle.ship + battle.heading * 18.0, end, width * LASER_RADIUS, color);
            pen.disc(end, width * (LASER_RADIUS + flicker), color);
        }
    }
    for spark in &battle.sparks {
        let age = (battle.clock - spark.born) as f32 / SPARK_LIFE as f32;
        pen.stroke(&circle_path(spark.center, spark.radius * age.sqrt()), 2.0, faded(spark.color, 1.0 - age));
    }
    pen.stroke(&circle_path(battle.ship, HALO_RADIUS), 1.0, faded(CYAN, 0.4));
    for bullet in battle.bullets.values().filter(|bullet| bullet.is_grazing) {
        pen.line(battle.ship, bullet.center, 1.0, faded(GOLD, 0.6));
        pen.disc(bullet.center, 3.0, GOLD);
    }
}

fn draw_ship(battle: &Battle, art: &Art, canvas: &mut Canvas) {
    let is_blinking = battle.clock < battle.safe_until && battle.clock % 8 < 3;
    if battle.lives > 0 && !is_blinking {
        let flame = [[-5.0, 3.0], [-15.0 - 2.0 * (battle.clock % 4) as f32, 0.0], [-5.0, -3.0]];
        Pen::facing(canvas, battle.ship, battle.heading).polygon(&flame, faded(GOLD, 0.8));
        art.ship.draw(canvas, battle.ship, battle.heading.to_angle());
    }
}

fn draw_gauge(canvas: &mut Canvas, corner: IVec2, name: &str, share: f32, color: Rgba<u8>) {
    canvas.fill(Rect::new(corner - ivec2(4, 1), ivec2(212, 18)), Rgba([16, 24, 40, 220]));
    canvas.text(name, corner, color);
    for (share, color) in [(1.0, faded(color, 0.25)), (share, color)] {
        canvas.fill(Rect::new(corner + ivec2(42, 5), ivec2((160.0 * share) as i32, 6)), color);
    }
}
