//! Images that are loaded, changed and removed, and images that cannot be read.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::sprite::Anchor;
use bevy_hitmask::image_mask;
use bevy_hitmask::prelude::*;

use crate::game::{Game, assert_logs_once, image};

fn row(game: &mut Game) -> String {
    game.picture([0.0, 0.0], [3, 1], 1.0)
}

fn images(game: &mut Game) -> Mut<'_, Assets<Image>> {
    game.world_mut().resource_mut()
}

#[test]
fn a_sprite_follows_its_image_as_it_loads_reloads_and_goes() {
    // A slow fixed step must not miss any asset event.
    for (plugin, frames) in [(HitmaskPlugin::default(), 1), (HitmaskPlugin::new(FixedUpdate), 12)] {
        let mut game = Game::with(plugin);
        game.insert_resource(Time::<Fixed>::from_hz(8.0));
        let handle = images(&mut game).reserve_handle();
        game.spawn((Sprite::from_image(handle.clone()), Anchor::TOP_LEFT, SpriteCollider));
        for rows in ["...", "#.#", ".##", "...", "##."] {
            match rows {
                "..." => _ = images(&mut game).remove(&handle),
                _ => images(&mut game).insert(&handle, image(rows)).unwrap(),
            }
            game.steps(frames);
            assert_eq!(row(&mut game), rows);
        }
    }
}

#[test]
fn a_sprite_waits_for_its_atlas_and_follows_it() {
    let mut game = Game::new();
    let layout = game.world().resource::<Assets<TextureAtlasLayout>>().reserve_handle();
    let sprite = Sprite { texture_atlas: Some(layout.clone().into()), ..game.sprite("#.##") };
    game.spawn((sprite, Anchor::TOP_LEFT, SpriteCollider));
    assert_eq!(row(&mut game), "...");
    for (textures, expected) in
        [(vec![URect::new(1, 0, 4, 1)], ".##"), (vec![URect::new(0, 0, 2, 1)], "#.."), (vec![], "...")]
    {
        let frames = TextureAtlasLayout { size: UVec2::new(4, 1), textures };
        game.world_mut().resource_mut::<Assets<TextureAtlasLayout>>().insert(&layout, frames).unwrap();
        game.update();
        assert_eq!(row(&mut game), expected);
    }
}

#[test]
fn a_mask_is_built_once_and_dropped_with_its_image() {
    let mut game = Game::new();
    let sprite = game.sprite("#.#");
    let first = game.spawn((sprite.clone(), Anchor::TOP_LEFT, SpriteCollider));
    game.steps(3);
    game.world_mut().despawn(first);
    game.steps(3);
    // This change sends no event, so it shows only if the mask is rebuilt.
    *images(&mut game).get_mut_untracked(&sprite.image).unwrap() = image(".#.");
    game.spawn((sprite.clone(), Anchor::TOP_LEFT, SpriteCollider));
    assert_eq!(row(&mut game), "#.#");

    let changed = images(&mut game).remove(&sprite.image).unwrap();
    game.steps(2);
    images(&mut game).insert(&sprite.image, changed).unwrap();
    game.update();
    assert_eq!(row(&mut game), ".#.");
}

#[test]
fn every_readable_format_gives_the_same_mask() {
    let expected = image_mask(&image("#+. ..#")).unwrap();
    assert_eq!(expected.count(), 3);
    use TextureFormat::*;
    for format in [Rgba8Unorm, Bgra8UnormSrgb, Rgba16Unorm, Rgba16Float, Rgba32Float] {
        let mut other = Image::new_target_texture(3, 2, format, None);
        for [x, y] in [[0, 0], [1, 0], [2, 1]] {
            other.set_color_at(x, y, Color::WHITE.with_alpha(0.01)).unwrap();
        }
        assert_eq!(image_mask(&other).unwrap(), expected, "{format:?}");
        other.data.as_mut().unwrap().extend([255; 16]);
        assert_eq!(image_mask(&other).unwrap(), expected, "{format:?} with a mip level");
        other.data.as_mut().unwrap().truncate(7);
        assert!(image_mask(&other).is_err(), "{format:?} cut short");
    }
}

#[test]
fn an_image_that_cannot_be_read_logs_the_cause_and_the_cure() {
    let spoilers: [(&[&str], fn(&mut Image)); 4] = [
        (&["only on the GPU", "MAIN_WORLD"], |it| it.asset_usage = RenderAssetUsages::RENDER_WORLD),
        (&["only on the GPU", "MAIN_WORLD"], |it| it.data = None),
        (&["Bc7RgbaUnorm", "compressed", "PNG"], |it| it.texture_descriptor.format = TextureFormat::Bc7RgbaUnorm),
        (&["Depth24Plus", "PNG"], |it| it.texture_descriptor.format = TextureFormat::Depth24Plus),
    ];
    for (words, spoil) in spoilers {
        let (mut game, mut spoilt) = (Game::new(), image("###"));
        spoil(&mut spoilt);
        let sprite = Sprite::from_image(game.world_mut().add_asset(spoilt));
        for _ in [0, 1] {
            game.spawn((Name::new("ghost"), sprite.clone(), Anchor::TOP_LEFT, SpriteCollider));
        }
        assert_logs_once(&[words, &["ghost"]].concat(), || game.steps(3));
        assert_eq!(row(&mut game), "...");
    }
}

#[test]
fn a_server_needs_no_other_plugin() {
    let mut game = Game(App::new());
    game.add_plugins(HitmaskPlugin::default());
    game.spawn(Collider::circle(1.0));
    game.spawn((Collider::circle(1.0), Sensor));
    game.spawn((Sprite::default(), SpriteCollider));
    assert_eq!(game.step(), (1, 0));
}

#[test]
fn a_missing_layout_is_warned_of() {
    let mut game = Game::new();
    let sprite = Sprite { texture_atlas: Some(TextureAtlas::default()), ..game.sprite("#.##") };
    game.spawn((Name::new("sheet"), sprite, SpriteCollider));
    assert_logs_once(&["sheet", "layout"], || game.steps(3));
}

#[test]
fn every_layer_of_an_array_texture_is_read() {
    let flat = image("#. .. .# ## +. .+");
    let mut layered = flat.clone();
    layered.reinterpret_stacked_2d_as_array(3).unwrap();
    assert_eq!(image_mask(&layered).unwrap(), image_mask(&flat).unwrap());
    layered.data.as_mut().unwrap().truncate(40);
    assert!(matches!(image_mask(&layered), Err(bevy_hitmask::ImageError::ShortData { .. })));
}
