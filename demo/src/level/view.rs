//! The picture.

use glam::{IVec2, Vec2, ivec2, vec2};
use image::{Rgba, imageops};

use super::{Level, play::Key, stage::BODY};
use crate::{
    canvas::{Canvas, SIZE},
    hud,
    pen::Pen,
    rect::Rect,
};

const FRAME: IVec2 = ivec2(24, 32);

pub fn draw(level: &Level, canvas: &mut Canvas) {
    let Level { stage, play, .. } = level;
    let camera = level.camera.round().as_ivec2();
    draw_backdrop(canvas, camera.x as f32);
    let Some(((ground, ground_art), behind)) = stage.layers.split_last() else { return };
    behind.iter().for_each(|(map, art)| art.draw(canvas, map, camera));
    for (key, collider) in play.world.keys().filter_map(|key| Some((key, play.world.get(key)?))) {
        let sprite = match key {
            Key::Coin(_) => &stage.coin,
            Key::Beetle(_) => &stage.beetle,
            Key::Lift => &stage.lift,
            Key::Press => &stage.press,
            Key::Flag => &stage.flag,
            _ => continue,
        };
        canvas.overlay(&sprite.picture, Vec2::from(collider.position()).round().as_ivec2() - camera);
    }
    ground_art.draw(canvas, ground, camera);
    draw_hero(level, canvas, IVec2::from(play.hero.position()) - camera);
    if let Some(step) = play.tally.finished_at {
        hud::draw_banner(canvas, &format!("You made it in {:.1} s! R to play again", step as f32 / 60.0));
    }
}

fn draw_hero(level: &Level, canvas: &mut Canvas, at: IVec2) {
    let play = &level.play;
    if play.respawn_in > 0 {
        let (mut pen, left) = (Pen::at(canvas, (at + BODY / 2).as_vec2()), play.respawn_in as f32);
        for spark in 0..8 {
            let heading = Vec2::from_angle(spark as f32 * std::f32::consts::FRAC_PI_4);
            pen.disc(heading * (70.0 - 1.5 * left), 1.0 + left / 8.0, Rgba([240, 84, 72, 255]));
        }
        return;
    }
    let frame = match play.surfaces.ground {
        None => 3,
        Some(_) if play.controls.velocity.x == 0.0 => 0,
        Some(_) => 1 + play.clock / 6 % 2,
    };
    let [width, height] = FRAME.as_uvec2().to_array();
    let mut picture = imageops::crop_imm(&level.stage.hero, frame * width, 0, width, height).to_image();
    if level.faces_left {
        imageops::flip_horizontal_in_place(&mut picture);
    }
    canvas.overlay(&picture, at + (BODY - FRAME) / ivec2(2, 1));
}

/// The sky, clouds and three ranges of hills, which scroll the slower the farther they are.
fn draw_backdrop(canvas: &mut Canvas, scroll: f32) {
    for y in 0..SIZE.y {
        let color = [104 + y / 4, 176 + y / 9, 236, 255].map(|channel| channel as u8);
        canvas.fill(Rect::new(ivec2(0, y), ivec2(SIZE.x, 1)), Rgba(color));
    }
    let mut pen = Pen::at(canvas, Vec2::ZERO);
    for (x, y) in [(150.0, 110.0), (430.0, 170.0), (700.0, 90.0), (930.0, 150.0)] {
        let middle = vec2((x - scroll * 0.08).rem_euclid(1000.0) - 100.0, y);
        for (offset, radius) in [(-44.0, 14.0), (-22.0, 22.0), (6.0, 28.0), (36.0, 17.0)] {
            pen.disc(middle + vec2(offset, -radius), radius, Rgba([246, 250, 255, 255]));
        }
    }
    for (pace, height, color) in
        [(0.12, 290.0, [160, 198, 226, 255]), (0.25, 350.0, [134, 190, 196, 255]), (0.45, 410.0, [112, 176, 160, 255])]
    {
        let ridge = (0..=SIZE.x).step_by(8).map(|x| {
            let phase = (x as f32 + scroll * pace) / 110.0 + height;
            [x as f32, height + 34.0 * phase.sin() + 14.0 * (2.3 * phase).sin()]
        });
        let outline: Vec<_> = ridge.chain([SIZE, SIZE.with_x(0)].map(|it| it.as_vec2().to_array())).collect();
        pen.polygon(&outline, Rgba(color));
    }
}
