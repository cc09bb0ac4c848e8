//! Each field of a sprite.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy::sprite::{Anchor, SpriteAlphaMode};
use bevy_hitmask::prelude::*;

use crate::game::{Game, assert_logs_once, at, logged};

/// Applies `change` to a sprite whose top-left corner is at the origin, and returns the 6 × 4 pixels that start there.
/// The change is tried both before and after the sprite is spawned.
fn drawn(rows: &str, change: impl Fn(&mut Sprite)) -> String {
    let [early, late] = [true, false].map(|is_early| {
        let mut game = Game::new();
        let sprite = game.sprite(rows);
        let entity = game.spawn((sprite, Anchor::TOP_LEFT, SpriteCollider));
        game.steps(usize::from(!is_early));
        change(&mut game.entity(entity).get_mut().unwrap());
        let mut picture = String::new();
        assert_eq!(logged(|| picture = game.picture([0.0, 0.0], [6, 4], 1.0)), [""; 0]);
        picture
    });
    assert_eq!(early, late);
    late
}

fn sized(size: [f32; 2], mode: SpriteImageMode) -> impl Fn(&mut Sprite) {
    move |sprite| (sprite.custom_size, sprite.image_mode) = (Some(size.into()), mode.clone())
}

#[test]
fn flips_rect_and_size_are_followed() {
    let art = "##. #..";
    assert_eq!(drawn(art, |_| {}), "##.... #..... ...... ......");
    assert_eq!(drawn(art, |it| it.flip_x = true), ".##... ..#... ...... ......");
    assert_eq!(drawn(art, |it| it.flip_y = true), "#..... ##.... ...... ......");
    assert_eq!(drawn(art, |it| it.rect = Some(Rect::new(1.0, 0.0, 3.0, 2.0))), "#..... ...... ...... ......");
    assert_eq!(drawn(art, sized([6.0, 4.0], default())), "####.. ####.. ##.... ##....");
    assert_eq!(drawn(art, sized([0.0, 4.0], default())), "...... ...... ...... ......");
    assert_eq!(drawn(art, sized([f32::NAN, 4.0], default())), "...... ...... ...... ......");
}

#[test]
fn a_rect_may_cut_a_texel() {
    let half =
        |it: &mut Sprite| (it.rect, it.custom_size) = (Some(Rect::new(0.5, 0.0, 3.0, 1.0)), Some([5.0, 1.0].into()));
    assert_eq!(drawn("#.#", half), "#..##. ...... ...... ......");
}

#[test]
fn image_modes_are_followed() {
    use SpriteImageMode::{Scale, Sliced, Tiled};
    use SpriteScalingMode::{FillCenter, FillEnd, FitCenter, FitEnd};
    let tiled = Tiled { tile_x: true, tile_y: false, stretch_value: 1.0 };
    assert_eq!(drawn("#. .#", sized([5.0, 4.0], tiled)), "#.#.#. #.#.#. .#.#.. .#.#..");
    // Bevy anchors the fitted picture, and not the box that it is fitted in.
    assert_eq!(drawn("#. .#", sized([6.0, 2.0], Scale(FitCenter))), "#..... .#.... ...... ......");
    assert_eq!(drawn("#. .#", sized([6.0, 2.0], Scale(FitEnd))), "..#... ...#.. ...... ......");
    assert_eq!(drawn("#. .#", sized([4.0, 2.0], Scale(FillCenter))), "##.... ..##.. ...... ......");
    assert_eq!(drawn("#. .#", sized([4.0, 3.0], Scale(FillEnd))), "##.... ..##.. ..##.. ......");
    let slicer = TextureSlicer { border: BorderRect::all(1.0), ..default() };
    assert_eq!(drawn(".#. #.# .##", sized([6.0, 4.0], Sliced(slicer.clone()))), ".####. #....# #....# .#####");
    let sides_tiled = TextureSlicer { sides_scale_mode: SliceScaleMode::Tile { stretch_value: 1.0 }, ..slicer };
    assert_eq!(drawn("##.# .#.. ....", sized([6.0, 3.0], Sliced(sides_tiled))), "##.#.# .##... ...... ......");
}

#[test]
fn the_alpha_mode_says_what_is_solid() {
    let with = |mode, tint| drawn("#+.", move |it| (it.alpha_mode, it.color) = (mode, Color::WHITE.with_alpha(tint)));
    assert_eq!(with(SpriteAlphaMode::Blend, 0.0)[..3], *"##.");
    assert_eq!(with(SpriteAlphaMode::Opaque, 1.0)[..3], *"###");
    assert_eq!(with(SpriteAlphaMode::Mask(0.5), 1.0)[..3], *"##.");
    assert_eq!(with(SpriteAlphaMode::Mask(0.5), 0.9)[..3], *"#..");
    assert_eq!(with(SpriteAlphaMode::Mask(0.5), 0.0)[..3], *"...");
}

#[test]
fn atlas_frames_are_followed_and_an_index_past_the_end_is_the_last() {
    let mut game = Game::new();
    let layout = game.world_mut().add_asset(TextureAtlasLayout::from_grid(UVec2::new(2, 1), 3, 1, None, None));
    let sprite = Sprite { texture_atlas: Some(layout.into()), ..game.sprite("#..###") };
    let entity = game.spawn((sprite, Anchor::TOP_LEFT, SpriteCollider));
    for (index, expected) in [(0, "#.."), (1, ".#."), (2, "##."), (0, "#.."), (99, "##.")] {
        game.entity(entity).get_mut::<Sprite>().unwrap().texture_atlas.as_mut().unwrap().index = index;
        assert_eq!(game.picture([0.0, 0.0], [3, 1], 1.0), expected);
    }
}

#[test]
fn anchors_and_transforms_are_followed() {
    let mut game = Game::new();
    let sprite = game.sprite("## #.");
    let entity = game.spawn((sprite, SpriteCollider));
    let mut with = |anchor: Anchor, transform: Transform| {
        game.entity(entity).insert((anchor, transform));
        game.picture([-2.0, 2.0], [4, 4], 1.0)
    };
    assert_eq!(with(Anchor::CENTER, default()), ".... .##. .#.. ....");
    assert_eq!(with(Anchor::BOTTOM_LEFT, default()), "..## ..#. .... ....");
    assert_eq!(with(Anchor::CENTER, at(-1.0, -1.0)), ".... .... ##.. #...");
    assert_eq!(with(Anchor::CENTER, Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2))), ".... .#.. .##. ....");
    assert_eq!(with(Anchor::CENTER, Transform::from_rotation(Quat::from_rotation_y(PI))), ".... .##. ..#. ....");
    assert_eq!(with(Anchor::CENTER, Transform::from_scale(Vec3::new(2.0, -2.0, 0.0))), "##.. ##.. #### ####");
    assert_eq!(with(Anchor::CENTER, at(f32::NAN, 0.0)), ".... .... .... ....");
    assert_eq!(with(Anchor::CENTER, default()), ".... .##. .#.. ....");
}

#[test]
fn a_plain_colour_is_a_rectangle() {
    let mut game = Game::new();
    game.spawn((Sprite::from_color(Color::BLACK, Vec2::new(2.0, 1.0)), Anchor::TOP_LEFT, SpriteCollider));
    assert_eq!(game.picture([0.0, 0.0], [3, 2], 1.0), "##. ...");
}

#[test]
fn other_units_give_the_same_pixels() {
    for pixels_per_unit in [0.25, 3.0, 16.0, 100.0] {
        let (mut game, texel) =
            (Game::with(HitmaskPlugin::default().with_pixels_per_unit(pixels_per_unit)), 1.0 / pixels_per_unit);
        let sprite = Sprite { custom_size: Some(Vec2::splat(3.0 * texel)), ..game.sprite("#.# .#. ##.") };
        let entity = game.spawn((sprite, SpriteCollider));
        // An odd-sized sprite that is centred on a pixel's corner is a rounding tie. It must round the same way
        // everywhere.
        for pixel in (-9_000..9_000).step_by(1237).map(|pixel| pixel as f32) {
            game.move_to(entity, pixel * texel, pixel * texel);
            assert_eq!(game.picture([(pixel - 2.0) * texel, (pixel + 2.0) * texel], [3, 3], texel), "#.# .#. ##.");
        }
    }
}

#[test]
fn what_cannot_be_exact_is_warned_of_once_by_name() {
    let warns = |words: &[&str], change: fn(&mut Sprite)| {
        let mut game = Game::new();
        let mut sprite = game.sprite("#.# .#.");
        change(&mut sprite);
        let entities = [false, true]
            .map(|flip_x| game.spawn((Name::new("fence"), Sprite { flip_x, ..sprite.clone() }, SpriteCollider)));
        assert_logs_once(words, || game.steps(3));
        game.ask(move |space, _| {
            space.project_point(Vec2::ZERO, 99.0, &default()).is_some_and(|it| entities.contains(&it.entity))
        })
    };
    assert!(warns(&["fence", "past the image"], |it| it.rect = Some(Rect::new(-1.0, 0.0, 9.0, 2.0))));
    assert!(warns(&["fence", "unevenly"], |it| {
        sized(
            [700.0 * PI, 300.0 * PI],
            SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: PI.sqrt() },
        )(it);
    }));
    assert!(!warns(&["fence", "will not collide", "65536"], |it| {
        sized([1e9, 2.0], SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 })(it);
    }));
}

#[test]
fn mistakes_about_units_are_pointed_out() {
    let mut game = Game::new();
    let sprite =
        Sprite { custom_size: Some(Vec2::ONE), ..game.sprite(&["#".repeat(16)].map(|row| vec![row; 16].join(" "))[0]) };
    game.spawn((Name::new("crate"), sprite, SpriteCollider));
    assert_logs_once(&["crate", "with_pixels_per_unit"], || game.steps(2));
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_logs_once(&["pixels_per_unit"], || _ = Game::with(HitmaskPlugin::default().with_pixels_per_unit(bad)));
    }
}

#[test]
fn no_sprite_panics_or_hangs() {
    let (mut game, rng) = (Game::new(), &mut fastrand::Rng::with_seed(1));
    let sprite = game.sprite("#.#. .#.. ##.#");
    let odd = [0.0, -1.0, 0.3, 1.0, 2.0, 7.0, 1e-9, 1e9, -1e30, f32::INFINITY, f32::NAN];
    let mut number = || odd[rng.usize(..odd.len())];
    let (entity, _other) = (game.spawn(SpriteCollider), game.spawn((sprite.clone(), SpriteCollider)));
    let mut starts = 0;
    for round in 0..600 {
        let mut pair = || Vec2::new(number(), number());
        let scale_mode = SliceScaleMode::Tile { stretch_value: pair().x };
        let image_mode = match round % 3 {
            0 => SpriteImageMode::Scale(SpriteScalingMode::FillEnd),
            1 => SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: pair().x },
            _ => SpriteImageMode::Sliced(TextureSlicer {
                border: BorderRect { min_inset: pair(), max_inset: pair() },
                center_scale_mode: scale_mode,
                sides_scale_mode: scale_mode,
                max_corner_scale: pair().x,
            }),
        };
        let rect = (round % 2 == 0).then(|| Rect { min: pair(), max: pair() });
        game.entity(entity).insert(Sprite { image_mode, rect, custom_size: Some(pair()), ..sprite.clone() });
        starts += game.step().0;
    }
    assert!(starts > 0);
}
