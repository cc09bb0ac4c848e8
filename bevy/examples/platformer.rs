//! A platformer on a Tiled map. Left and Right run, Up jumps, Down drops through a ledge, and D shows what collides.

use std::f32::consts::TAU;

use bevy::image::{ImageArrayLayout, ImageLoaderSettings};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::sprite_render::{AlphaMode2d, TileData, TileOrientation, TilemapChunk, TilemapChunkTileData};
use bevy::window::WindowResolution;
use bevy_hitmask::hitmask::{Collides, Property, Solid, Tile};
use bevy_hitmask::prelude::*;

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../demo/assets/level");

/// It holds the place where the hero starts.
#[derive(Component)]
struct Hero(Vec3);

/// The hero's picture, which is wider than its body.
#[derive(Component)]
struct Look;

/// The lowest point of its path, and how far it rises.
#[derive(Component)]
struct Lift(f32, f32);

fn main() -> AppExit {
    let window = Window { title: "Platformer".into(), resolution: WindowResolution::new(800, 608), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { file_path: ART.into(), ..default() })
        .set(ImagePlugin::default_nearest());
    App::new()
        .add_plugins((plugins, HitmaskPlugin::new(FixedPostUpdate), HitmaskDebugPlugin))
        .insert_resource(ClearColor(Color::srgb(0.5, 0.74, 0.93)))
        .add_observer(draw_tiles)
        .add_observer(dress)
        .add_systems(Startup, spawn_level)
        .add_systems(FixedUpdate, (control, raise_lift, rescue))
        .add_systems(Update, (animate, follow, toggle_outlines))
        .run()
}

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
    const PIXELS: Collides = Collides::Art(Solid::Visible);
    commands.spawn((Camera2d, Msaa::Off, Transform::from_xyz(400.0, -304.0, 0.0)));
    commands.spawn(LevelColliders::new(assets.load("meadow.tmx"), |part| match (part.layer().name(), part.class()) {
        ("ground", _) | (_, "crate") => ColliderRole::Solid(PIXELS),
        ("ledges", _) | (_, "lift") => ColliderRole::OneWay(PIXELS),
        ("spikes", _) | (_, "coin") => ColliderRole::Sensor(PIXELS),
        (_, "spawn" | "flag") => ColliderRole::Marker,
        _ => ColliderRole::Ignored,
    }));
}

/// Gives the level's entities their pictures and their behaviour.
fn dress(
    added: On<Add<LevelInfo>>,
    parts: Query<(&Name, &LevelInfo, &Transform)>,
    assets: Res<AssetServer>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut commands: Commands,
) -> Result {
    let ((name, info, transform), mut entity) = (parts.get(added.entity)?, commands.entity(added.entity));
    if info.id.is_some() && info.class != "spawn" {
        entity.insert((Sprite::from_image(assets.load(format!("{}.png", info.class))), Anchor::TOP_LEFT));
    }
    match (name.as_str(), info.class.as_str()) {
        ("spikes", _) => _ = entity.observe(prick),
        (_, "coin") => _ = entity.observe(collect),
        (_, "lift") => {
            let rise = info.properties.get("rise").and_then(Property::as_float);
            entity.insert(Lift(transform.translation.y, rise.unwrap_or(0.0)));
        }
        (_, "spawn") => {
            let start = transform.translation + Vec3::new(12.0, -17.0, 1.0);
            let frames = layouts.add(TextureAtlasLayout::from_grid(UVec2::new(24, 32), 6, 1, None, None));
            let look = Sprite::from_atlas_image(assets.load("hero.png"), frames.into());
            entity.insert((
                Hero(start),
                Collider::rectangle(14.0, 30.0),
                Walker::new(4).with_max_slope(50_f32.to_radians()).with_corner_nudge(4).with_grounded_steps(),
                Transform::from_translation(start),
                Visibility::default(),
                children![(Look, look, Transform::from_xyz(0.0, 1.0, 0.0))],
            ));
        }
        _ => {}
    }
    Ok(())
}

/// Draws each tile layer as a `TilemapChunk`. A chunk is centred on its entity and counts its rows from the bottom, while
/// a level hangs from its top-left corner.
fn draw_tiles(
    spawned: On<LevelSpawned>,
    levels: Query<&LevelColliders>,
    old_chunks: Query<Entity, With<TilemapChunk>>,
    files: Res<Assets<LevelFile>>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    old_chunks.iter().for_each(|chunk| commands.entity(chunk).despawn());
    let level = files.get(levels.get(spawned.entity)?.file()).ok_or("the level has been unloaded")?.level();
    let as_array = |settings: &mut ImageLoaderSettings| {
        settings.array_layout = Some(ImageArrayLayout::GridCount { columns: 8, rows: 3 })
    };
    let tileset = assets.load_builder().with_settings(as_array).load("tiles.png");
    for layer in level.layers().filter(|layer| layer.has_tiles()) {
        let map = layer.tile_map(|_| Collides::Cell)?;
        let (chunk_size, tile_display_size) = (UVec2::from(map.cells().size), UVec2::from(map.cell_size()));
        let data = |tile: Tile| TileData {
            orientation: TileOrientation::from_bools(tile.is_flipped_x(), tile.is_flipped_y(), tile.is_transposed()),
            ..TileData::from_tileset_index(tile.index() as u16)
        };
        let cells = (0..chunk_size.y).rev().flat_map(|y| (0..chunk_size.x).map(move |x| UVec2::new(x, y).as_ivec2()));
        let half = (chunk_size * tile_display_size).as_vec2() / 2.0;
        commands.spawn((
            TilemapChunk { chunk_size, tile_display_size, tileset: tileset.clone(), alpha_mode: AlphaMode2d::Blend },
            TilemapChunkTileData(cells.map(|cell| map.get(cell).map(data)).collect()),
            Transform::from_xyz(half.x, -half.y, layer.z_index() as f32),
            ChildOf(spawned.entity),
        ));
    }
    Ok(())
}

fn control(hero: Single<(&mut Walker, &Surfaces)>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let (mut walker, surfaces) = hero.into_inner();
    let heading = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    walker.velocity = Vec2::new(200.0 * heading, (walker.velocity.y - 1800.0 * time.delta_secs()).max(-660.0));
    if surfaces.ground.is_some() && keys.pressed(KeyCode::ArrowUp) {
        walker.velocity.y = 560.0;
    }
    if keys.pressed(KeyCode::ArrowDown) {
        walker.drop_through();
    }
}

fn raise_lift(lift: Single<(&mut Transform, &Lift)>, time: Res<Time>) {
    let (mut transform, &Lift(lowest, rise)) = lift.into_inner();
    transform.translation.y = lowest + rise * (1.0 - (time.elapsed_secs() * TAU / 5.0).cos()) / 2.0;
}

fn collect(start: On<CollisionStart>, hero: Query<(), With<Hero>>, mut commands: Commands) {
    if hero.contains(start.collider2) {
        commands.entity(start.collider1).despawn();
    }
}

fn prick(start: On<CollisionStart>, heroes: Query<&Hero>, mut commands: Commands) {
    if let Ok(&Hero(place)) = heroes.get(start.collider2) {
        commands.entity(start.collider2).insert((Transform::from_translation(place), Teleported));
    }
}

fn rescue(hero: Single<(Entity, &Hero, &Transform, &Surfaces)>, mut commands: Commands) {
    let (entity, &Hero(place), transform, surfaces) = *hero;
    if surfaces.crushed || transform.translation.y < -700.0 {
        commands.entity(entity).insert((Transform::from_translation(place), Teleported));
    }
}

fn animate(hero: Single<(&Walker, &Surfaces)>, mut sprite: Single<&mut Sprite, With<Look>>, time: Res<Time>) {
    let (walker, surfaces) = *hero;
    if walker.velocity.x != 0.0 {
        sprite.flip_x = walker.velocity.x < 0.0;
    }
    if let Some(atlas) = &mut sprite.texture_atlas {
        atlas.index = match surfaces.ground {
            None if walker.velocity.y > 0.0 => 4,
            None => 5,
            Some(_) if walker.velocity.x == 0.0 => 0,
            Some(_) => 1 + (time.elapsed_secs() * 10.0) as usize % 3,
        };
    }
}

fn follow(mut camera: Single<&mut Transform, With<Camera>>, hero: Single<&Transform, (With<Hero>, Without<Camera>)>) {
    camera.translation.x = hero.translation.x.clamp(400.0, 1648.0);
}

fn toggle_outlines(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<HitmaskGizmos>().0.enabled ^= keys.just_pressed(KeyCode::KeyD);
}
