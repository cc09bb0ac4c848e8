//! A platformer on a Tiled map. Left and Right run, Up jumps, Down drops through a ledge, and D shows what collides.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::window::WindowResolution;
use bevy_hitmask::hitmask::{Solid, TileMap};
use bevy_hitmask::prelude::*;

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../demo/assets/level");
const START: Vec3 = Vec3::new(118.0, -433.0, 5.0);
const COINS: [[f32; 2]; 9] = [
    [5.0, 13.0],
    [7.0, 12.0],
    [10.0, 11.0],
    [15.0, 9.0],
    [18.0, 11.0],
    [21.0, 7.0],
    [29.0, 13.0],
    [36.0, 9.0],
    [53.0, 8.0],
];

#[derive(Component)]
struct Hero;

/// The hero's picture, which is wider than its body.
#[derive(Component)]
struct Look;

#[derive(Component)]
struct Lift;

fn main() -> AppExit {
    let window = Window { title: "Platformer".into(), resolution: WindowResolution::new(800, 608), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { file_path: ART.into(), ..default() })
        .set(ImagePlugin::default_nearest());
    App::new()
        .add_plugins((plugins, HitmaskPlugin::new(FixedPostUpdate), HitmaskDebugPlugin))
        .insert_resource(ClearColor(Color::srgb(0.5, 0.74, 0.93)))
        .add_systems(Startup, (spawn_level, spawn_things))
        .add_systems(FixedUpdate, (control, raise_lift, rescue))
        .add_systems(Update, (animate, follow, toggle_outlines))
        .run()
}

fn spawn_level(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
) -> Result {
    let (image, layout) =
        (assets.load("tiles.png"), layouts.add(TextureAtlasLayout::from_grid(UVec2::splat(32), 8, 3, None, None)));
    for (depth, name) in ["scenery", "ledges", "spikes", "ground"].into_iter().enumerate() {
        let map = TileMap::open_tiled(format!("{ART}/meadow.tmx"), name, Solid::Visible)?;
        let mut layer =
            commands.spawn((Name::new(name), Transform::from_xyz(0.0, 0.0, depth as f32), Visibility::default()));
        // Any tile renderer would do: the collider is the map, and not these sprites.
        let [columns, rows] = map.cells().size.map(|cells| cells as i32);
        for cell in (0..rows).flat_map(|y| (0..columns).map(move |x| IVec2::new(x, y))) {
            let Some(tile) = map.get(cell) else { continue };
            let atlas = TextureAtlas { layout: layout.clone(), index: tile.index() as usize };
            let sprite = Sprite::from_atlas_image(image.clone(), atlas);
            layer.with_child((
                Sprite { flip_x: tile.is_flipped_x(), flip_y: tile.is_flipped_y(), ..sprite },
                Anchor::TOP_LEFT,
                Transform::from_xyz(32.0 * cell.x as f32, -32.0 * cell.y as f32, 0.0),
            ));
        }
        match name {
            "ground" => layer.insert(Collider::tile_map(map)),
            "ledges" => layer.insert((Collider::tile_map(map), OneWay)),
            "spikes" => layer.insert((Collider::tile_map(map), Sensor)).observe(prick),
            _ => continue,
        };
    }
    Ok(())
}

fn spawn_things(mut commands: Commands, assets: Res<AssetServer>, mut layouts: ResMut<Assets<TextureAtlasLayout>>) {
    commands.spawn((Camera2d, Msaa::Off, Transform::from_xyz(400.0, -304.0, 0.0)));
    let frames = layouts.add(TextureAtlasLayout::from_grid(UVec2::new(24, 32), 4, 1, None, None));
    commands.spawn((
        Hero,
        Collider::rectangle(14.0, 30.0),
        Walker::new(4).with_max_slope(50_f32.to_radians()).with_corner_nudge(4).with_grounded_steps(),
        Transform::from_translation(START),
        Visibility::default(),
        children![(
            Look,
            Sprite::from_atlas_image(assets.load("hero.png"), frames.into()),
            Transform::from_xyz(0.0, 1.0, 0.0)
        )],
    ));
    let lift = Sprite::from_image(assets.load("lift.png"));
    commands.spawn((Lift, lift, Anchor::TOP_LEFT, SpriteCollider, OneWay, Transform::from_xyz(1120.0, -448.0, 4.0)));
    for [column, row] in COINS {
        let place = Transform::from_xyz(32.0 * column + 16.0, -32.0 * row - 16.0, 4.0);
        commands.spawn((Sprite::from_image(assets.load("coin.png")), SpriteCollider, Sensor, place)).observe(collect);
    }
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

fn raise_lift(mut lift: Single<&mut Transform, With<Lift>>, time: Res<Time>) {
    lift.translation.y = (-352.0 - 96.0 * (time.elapsed_secs() * TAU / 5.0).cos()).round();
}

fn collect(start: On<CollisionStart>, hero: Query<(), With<Hero>>, mut commands: Commands) {
    if hero.contains(start.collider2) {
        commands.entity(start.collider1).despawn();
    }
}

fn prick(start: On<CollisionStart>, hero: Query<(), With<Hero>>, mut commands: Commands) {
    if hero.contains(start.collider2) {
        commands.entity(start.collider2).insert((Transform::from_translation(START), Teleported));
    }
}

fn rescue(hero: Single<(Entity, &Transform, &Surfaces)>, mut commands: Commands) {
    let (entity, transform, surfaces) = *hero;
    if surfaces.crushed || transform.translation.y < -700.0 {
        commands.entity(entity).insert((Transform::from_translation(START), Teleported));
    }
}

fn animate(hero: Single<(&Walker, &Surfaces)>, mut sprite: Single<&mut Sprite, With<Look>>, time: Res<Time>) {
    let (walker, surfaces) = *hero;
    if walker.velocity.x != 0.0 {
        sprite.flip_x = walker.velocity.x < 0.0;
    }
    if let Some(atlas) = &mut sprite.texture_atlas {
        atlas.index = match surfaces.ground {
            None => 3,
            Some(_) if walker.velocity.x == 0.0 => 0,
            Some(_) => 1 + (time.elapsed_secs() * 10.0) as usize % 2,
        };
    }
}

fn follow(mut camera: Single<&mut Transform, With<Camera>>, hero: Single<&Transform, (With<Hero>, Without<Camera>)>) {
    camera.translation.x = hero.translation.x.clamp(400.0, 1648.0);
}

fn toggle_outlines(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<HitmaskGizmos>().0.enabled ^= keys.just_pressed(KeyCode::KeyD);
}
