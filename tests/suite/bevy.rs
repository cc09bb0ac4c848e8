//! The Bevy recipe of `docs/engines.md`, against the formula by which Bevy places and textures a sprite's quad.

use fastrand::Rng;
use hitmask::{Grid, Mask, Pose};

/// The numbers of a Bevy `Sprite`, its `Anchor` and its transform.
struct Look {
    translation: [f32; 2],
    angle: f32,
    scale: [f32; 2],
    anchor: [f32; 2],
    flip: [bool; 2],
    custom_size: Option<[f32; 2]>,
}

fn pose(mask: &Mask, look: &Look) -> Pose {
    let frame = [mask.width() as f32, mask.height() as f32];
    let size = look.custom_size.unwrap_or(frame);
    // Image rows run down and Bevy's y runs up, so y is mirrored unless the sprite is flipped.
    let sign = [if look.flip[0] { -1.0 } else { 1.0 }, if look.flip[1] { 1.0 } else { -1.0 }];
    Pose::new(look.translation)
        .with_pivot([0, 1].map(|i| frame[i] * (0.5 + sign[i] * look.anchor[i])))
        .with_rotation(look.angle)
        .with_scale([0, 1].map(|i| sign[i] * look.scale[i] * size[i] / frame[i]))
}

/// The world position of a corner of the unit quad.
fn corner(look: &Look, frame: [f32; 2], unit: [f64; 2]) -> [f64; 2] {
    let size = look.custom_size.unwrap_or(frame);
    let [x, y] = [0, 1].map(|i| (unit[i] - f64::from(look.anchor[i]) - 0.5) * f64::from(size[i] * look.scale[i]));
    let (sin, cos) = f64::from(look.angle).sin_cos();
    [f64::from(look.translation[0]) + cos * x - sin * y, f64::from(look.translation[1]) + sin * x + cos * y]
}

/// The point of the atlas drawn at a point of the unit quad. Flips change only this, not the corners.
fn atlas_point(look: &Look, min: [f64; 2], frame: [f64; 2], unit: [f64; 2]) -> [f64; 2] {
    let (start, span) = ([min[0], min[1] + frame[1]], [frame[0], -frame[1]]);
    [0, 1].map(|i| start[i] + span[i] * if look.flip[i] { 1.0 - unit[i] } else { unit[i] })
}

fn random_look(rng: &mut Rng) -> Look {
    let mut pair = |low: f32, high: f32| [0; 2].map(|_| low + rng.f32() * (high - low));
    let (translation, scale, anchor, size) = (pair(-20.0, 20.0), pair(0.5, 2.0), pair(-0.5, 0.5), pair(6.0, 20.0));
    Look {
        translation,
        angle: rng.f32() * 7.0,
        scale: scale.map(|scale| if rng.bool() { scale } else { -scale }),
        anchor,
        flip: [rng.bool(), rng.bool()],
        custom_size: rng.bool().then_some(size),
    }
}

#[test]
fn the_recipe_covers_what_bevys_quad_shows() {
    let mut rng = Rng::with_seed(1);
    let atlas = Mask::from_fn(39, 20, |_| rng.bool()).unwrap();
    let frame = [13.0, 10.0];
    let mut solid = 0;
    for case in 0..300 {
        let look = random_look(&mut rng);
        let cell = [rng.u32(0..3), rng.u32(0..2)];
        let min = [0, 1].map(|i| f64::from(cell[i]) * f64::from(frame[i]));
        let mask = atlas.cropped(Grid::new([13, 10]).cell(cell)).unwrap();
        let posed = mask.posed(pose(&mask, &look));

        let [origin, right, top] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(|unit| corner(&look, frame, unit));
        let side = |to: [f64; 2]| [to[0] - origin[0], to[1] - origin[1]];
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let (across, up) = (side(right), side(top));
        for pixel in (-80..80).flat_map(|y| (-80..80).map(move |x| [x, y])) {
            let center = side(pixel.map(|v| f64::from(v) + 0.5));
            let unit = [cross(center, up), cross(across, center)].map(|area| area / cross(across, up));
            let point = atlas_point(&look, min, frame.map(f64::from), unit);
            // On a texel border either answer is right.
            if point.iter().any(|v| (v - v.round()).abs() < 0.005) {
                continue;
            }
            let shown = unit.iter().all(|v| (0.0..1.0).contains(v)) && atlas.get(point.map(|v| v.floor() as i32));
            assert_eq!(posed.contains(pixel), shown, "case {case}, pixel {pixel:?}");
            solid += u32::from(shown);
        }
    }
    assert!(solid > 10_000, "only {solid} solid pixels were compared");
}

#[test]
fn the_page_shows_the_recipe_that_is_tested() {
    let (page, test) = (include_str!("../../docs/engines.md"), include_str!("bevy.rs"));
    let recipe = &test[test.find("/// The numbers of").unwrap()..test.find("\n/// The world position").unwrap()];
    assert!(page.contains(recipe));
}
