//! Draws seeded poses, reads the screen back and compares it with the baked masks.

use hitmask_macroquad::{CELL, Sheet, Sprite};
use macroquad::{prelude::*, rand::gen_range};
use std::f32::consts::{FRAC_PI_2, PI};

const SIDE: i32 = 192;
const POSES: usize = 300;
/// Rasterisers snap vertices to a fraction of a pixel, at worst this one. A larger error is a real disagreement.
const TOLERANCE: f64 = 1.0 / 16.0;

#[derive(Default)]
struct Tally {
    drawn: u64,
    differing: u64,
    farthest: f64,
}

impl Tally {
    fn add(&mut self, sprite: &Sprite, sheet: &Sheet, screen: &Image) {
        let baked = sheet.masks[sprite.frame].posed(sprite.pose()).bake().expect("the pose is small and finite");
        for (index, &[r, g, b, _]) in screen.get_image_data().iter().enumerate() {
            // OpenGL's rows run upward.
            let pixel = ivec2(index as i32 % SIDE, SIDE - 1 - index as i32 / SIDE);
            let drawn = [r, g, b] != [0; 3];
            self.drawn += u64::from(drawn);
            if drawn != baked.placed().contains(pixel) {
                self.differing += 1;
                self.farthest = self.farthest.max(border_distance(sprite, pixel));
            }
        }
    }
}

/// Returns the distance from a pixel's centre to the nearest texel border, in screen pixels.
fn border_distance(sprite: &Sprite, pixel: IVec2) -> f64 {
    let scale = sprite.scale.as_dvec2();
    let offset = pixel.as_dvec2() + 0.5 - sprite.center.as_dvec2();
    let texel =
        DVec2::from_angle(-f64::from(sprite.rotation)).rotate(offset) / scale + UVec2::from(CELL).as_dvec2() / 2.0;
    ((texel - texel.round()) * scale).abs().min_element()
}

fn pair(mut value: impl FnMut() -> f32) -> Vec2 {
    vec2(value(), value())
}

fn flips() -> Vec2 {
    pair(|| if gen_range(0, 2) == 0 { 1.0 } else { -1.0 })
}

fn free(frame: usize) -> Sprite {
    let center = pair(|| gen_range(88.0, 104.0));
    Sprite { frame, center, rotation: gen_range(-PI, PI), scale: flips() * pair(|| gen_range(0.5, 6.0)) }
}

/// Texel borders lie on pixel borders.
fn aligned(frame: usize) -> Sprite {
    let scale = flips() * pair(|| gen_range(1, 6) as f32);
    let corner = pair(|| gen_range(30, 60) as f32);
    let turns = gen_range(0, 4);
    let size = Sheet::source(frame).size() * scale.abs();
    let size = if turns % 2 == 0 { size } else { vec2(size.y, size.x) };
    Sprite { frame, center: corner + size / 2.0, rotation: turns as f32 * FRAC_PI_2, scale }
}

/// The odd side puts every pixel centre on a texel border: the worst case.
fn tied(frame: usize) -> Sprite {
    let center = pair(|| gen_range(88, 104) as f32);
    Sprite { frame, center, rotation: gen_range(0, 4) as f32 * FRAC_PI_2, scale: flips() }
}

fn window() -> Conf {
    // Multisampling would blend the edges.
    Conf { window_width: SIDE, window_height: SIDE, window_resizable: false, sample_count: 0, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    let sheet = Sheet::load().expect("the built-in sheet fits its grid");
    rand::srand(1);
    let mut agreed = true;
    for (name, pose) in [("free", free as fn(usize) -> Sprite), ("aligned", aligned), ("tied", tied)] {
        let mut tally = Tally::default();
        for index in 0..POSES {
            let sprite = pose(index % sheet.masks.len());
            clear_background(BLACK);
            sprite.draw(&sheet, WHITE);
            let screen = get_screen_data();
            assert_eq!([screen.width, screen.height], [SIDE as u16; 2], "the window was resized");
            tally.add(&sprite, &sheet, &screen);
            next_frame().await;
        }
        let Tally { drawn, differing, farthest } = tally;
        let percent = 100.0 * differing as f64 / drawn as f64;
        println!(
            "{name}: {POSES} poses, {differing} of {drawn} drawn pixels differ ({percent:.3}%), \
             at most {farthest:.4} px from a texel border"
        );
        agreed &= drawn > 0 && farthest <= TOLERANCE;
    }
    assert!(agreed, "nothing was drawn, or a pixel differs more than {TOLERANCE} px from a texel border");
}
