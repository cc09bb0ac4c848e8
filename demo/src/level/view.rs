//! Draws the level.

use glam::{Affine2, IVec2, UVec2, Vec2, ivec2, vec2};
use hitmask::Collider;
use image::{Rgba, RgbaImage};

use super::{animation::FRAME_SIZE, colliders::Key, play::Play, stage::Stage};
use crate::{
    canvas::{Canvas, SIZE},
    hud,
    pen::Pen,
    rect::Rect,
};

pub fn draw(canvas: &mut Canvas, stage: &Stage, play: &Play, camera: Vec2, show_colliders: bool) {
    let camera = camera.round().as_ivec2();
    draw_backdrop(canvas, camera.x as f32);
    let [behind, in_front] = &stage.art;
    behind.draw(canvas, camera);
    for (key, collider) in play.world.keys().filter_map(|key| Some((key, play.world.get(key)?))) {
        let sprite = match key {
            Key::Coin(_) => &stage.coin,
            Key::Beetle(_) => &stage.beetle,
            Key::Lift => &stage.lift,
            Key::Press => &stage.press,
            Key::Plank => &stage.plank,
            Key::Crate => &stage.steel_crate,
            Key::Flag => &stage.flag,
            _ => continue,
        };
        draw_posed(canvas, &sprite.picture, &collider, camera);
    }
    in_front.draw(canvas, camera);
    if let Some(map) = &stage.own_map {
        map.bodies.iter().filter(|_| show_colliders).for_each(|body| body.draw(canvas, camera));
        hud::draw_warnings(canvas, map.warnings.iter());
    }
    draw_hero(canvas, stage, play, play.hero() - camera);
    if let Some(step) = play.tally.finished_at {
        hud::draw_banner(canvas, &format!("You made it in {:.1} s! R to play again", step as f32 / 60.0));
    }
}

/// Draws a picture with its collider's position and turn.
fn draw_posed(canvas: &mut Canvas, picture: &RgbaImage, collider: &Collider, camera: IVec2) {
    let Some(bounds) = collider.shape().bounds() else { return };
    let to_picture = Affine2::from_cols_array(&collider.transform()).inverse();
    let area = Rect::new(IVec2::from(bounds.position) - camera, UVec2::from(bounds.size).as_ivec2());
    canvas.paint(area, |pixel| {
        let source = to_picture.transform_point2((pixel + camera).as_vec2() + 0.5).floor().as_ivec2();
        picture.get_pixel_checked(source.x.try_into().ok()?, source.y.try_into().ok()?).copied()
    });
}

fn draw_hero(canvas: &mut Canvas, stage: &Stage, play: &Play, at: IVec2) {
    if play.respawn_in > 0 {
        let (mut pen, left) = (Pen::at(canvas, (at + FRAME_SIZE / 2).as_vec2()), play.respawn_in as f32);
        for spark in 0..8 {
            let heading = Vec2::from_angle(spark as f32 * std::f32::consts::FRAC_PI_4);
            pen.disc(heading * (70.0 - 1.5 * left), 1.0 + left / 8.0, Rgba([240, 84, 72, 255]));
        }
        return;
    }
    canvas.overlay(&play.hero_frame(stage).picture, at);
}

/// Draws the sky, the clouds and three ranges of hills. The more distant ones scroll more slowly.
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
